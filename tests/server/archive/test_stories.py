"""What a reader is told of a failed contract, and which verdicts make a headline."""

import pytest

from fivehundred import Bid, Game, to_record
from fivehundred.records.review import COACH, gather, move_made
from fivehundred_server.archive.descriptions import verdict, with_verdicts
from fivehundred_server.archive.replays import line_of
from fivehundred_server.practice.mistakes import mistakes_of
from fivehundred_words import m, sentences
from tests.deals import as_json, deal
from tests.engine.positions import bid, card_move, play, playing
from tests.server.archive.test_reviews import coach, until_done  # noqa: F401
from tests.server.club import NAMES, concede, win_the_auction

# North makes 10♥ by drawing trumps, and loses the ace of spades to a ruff by leading it first.
HANDS = {
    "north": "JK JH JD AH KH QH TH 9H 8H AS",
    "east": "4H 5C 6C 7C 8C 9C TC JC QC KC",
    "south": "5S 6S 7S 8S 9S 4D 5D 6D 7D 8D",
    "west": "TS JS QS KS AC 9D TD QD KD AD",
    "kitty": "5H 6H 7H",
}
RUFFED = "AS 4H 5S TS"
LINE = (
    "JK 4H 4D 9D JH 5C 5D TD JD 6C 6D QD AH 7C 7D KD KH 8C 8D AD "
    "QH 9C 5S AC TH TC 6S TS 9H JC 7S JS 8H QC 8S QS AS KC 9S KS"
)
CHANCE = {"at": "card", "step": 6, "trick": 1, "shown": "always"}
STORY = {"kind": "lost", "step": 1, "made": 250, "deals": 256, "solved": True}
STORY["chance"] = CHANCE | {"line": [move_made(card_move(card)) for card in LINE.split()]}
LED = {
    "hand": 1,
    "step": 6,
    "seat": 0,
    "move": move_made(card_move("AS")),
    "grade": "sound",
    "reason": "Cash.",
}
LOST = {
    "hand": 1,
    "coach": COACH,
    "decisions": [LED | {"cost": 0, "noise": 0, "deals": 64}],
    "open_cards": None,
    "story": STORY,
}
HEADLINE = "10♥ by {}: lost at trick 1, by the ace of spades."


async def lost_to_a_ruff(club, players):
    table = await club.begun(players, deals=[as_json(deal(**HANDS))])
    await win_the_auction(players, "10H", HANDS["kitty"].split())
    for player, card in zip(players, RUFFED.split(), strict=True):
        await player.do("play", card=card)
    await concede(players, 0)
    return table


async def test_a_stored_story_is_told_and_its_line_can_be_stepped_through(club, coach):  # noqa: F811
    players = [await club.guest(name) for name in NAMES]
    game = f"/api/games/{await lost_to_a_ruff(club, players)}"
    assert (await club.api(f"GET {game}/hands/1/line"))[0] == 404
    coach.will(LOST)
    await club.api(f"POST {game}/review")
    (hand,) = (await until_done(club, f"{game}/review"))["hands"]
    assert hand["told"]["headline"] == HEADLINE.format("North")

    _, line = await club.api(f"GET {game}/hands/1/line")
    assert [step["move"]["card"] for step in line["steps"][line["line_from"] :]] == LINE.split()
    assert line["steps"][-1]["tricks"] == [10, 0] and "ending" not in line
    for number in (0, 2, 10**12):
        assert (await club.api(f"GET {game}/hands/{number}/line"))[0] in (400, 404)


def ruffed(by=None):
    return to_record(play(playing("10H", **HANDS).apply(card_move("AS"), by=by), RUFFED[3:]).abandon())


def test_a_side_that_failed_never_reads_only_that_it_made_no_mistake():
    record = ruffed()
    passed = LED | {"step": 2, "seat": 1, "move": move_made(Bid.PASS), "cost": 0}
    review = gather(record, [LOST | {"decisions": [passed, *LOST["decisions"]]}])
    for user in ("north", "south"):
        found = mistakes_of(record, review, user)
        assert found.summary == sentences(m.exercise.no_mistakes(praise=False), m.story.own_failed(count=1))
        assert found.stories[0]["blame"] == m.story.blame(kind="card", name="North", grade="sound")
    defender = mistakes_of(record, review, "east")
    assert (defender.summary, defender.stories) == (m.exercise.no_mistakes(praise=True), [])


def test_a_stand_ins_card_is_not_put_down_to_the_player():
    record = ruffed(by="bot")
    (hand,) = with_verdicts(record, gather(record, [LOST]))["hands"]
    stand_in = m.name.stand_in(name="North")
    assert hand["told"]["text"].arguments["name"] == hand["told"]["blame"].arguments["name"] == stand_in
    assert line_of(record, 1, STORY).steps[6].name == "North"


@pytest.mark.parametrize(
    ("cost", "chance", "is_headline", "quoted"),
    [(38, None, False, 38), (60, None, True, 60), (300, 0.462, False, 300), (38, 0.3, True, None)],
)
def test_a_verdict_barely_above_its_noise_is_no_headline(cost, chance, is_headline, quoted):
    record = to_record(bid(Game().deal(deal()), "PASS"))
    mistake = LED | {"step": 1, "move": move_made(Bid.PASS), "better": move_made(Bid.SIX_SPADES)}
    mistake |= {"grade": "mistake", "cost": cost, "noise": 37}
    if chance:
        mistake["win_chance"] = {"better": 0.5, "made": chance, "noise": 0.037}
    review = gather(record, [{"hand": 1, "decisions": [mistake]}])
    found, said = mistakes_of(record, review, "north"), verdict(mistake, "North")
    assert len(review["costliest"]) == len(found.mistakes) == is_headline
    if not is_headline:
        assert found.summary == m.exercise.only_close_calls(count=1)
        assert said.arguments["last"] == m.review.close_call()
        said = said.arguments["first"]
    assert said.arguments["cost"] == quoted
