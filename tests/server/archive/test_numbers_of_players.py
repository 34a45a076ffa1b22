"""Results, ratings and replays of games for other than four."""

import pytest

from fivehundred import Bid, Card, Deal, Discard, Game, Play, Rules, cards, to_record
from fivehundred_server.archive.filing import result_of
from fivehundred_server.archive.ratings import Skill, new_skills
from fivehundred_server.archive.replays import replay_of
from tests.records import served_record
from tests.server.guests import play_until

FILED = {"finished_at": 0, "private": False, "leavers": [], "substitutes": []}


async def test_each_number_has_its_own_rating_and_partners(either_club):
    club = either_club
    members = [await club.member(name) for name in ("Ada", "Ben", "Cy", "Di", "Eve", "Fay")]
    await club.finished(members[:4], rated=True)
    players = [await club.window(member, watch=False, protocol=2) for member in members]
    for number in (2, 6):
        rules = {"players": number, "hands": 1, "all_pass": "dealer_bids"}
        table = await club.begun(players[:number], rated=True, rules=rules, pace="instant")
        await play_until(players[:number], "over")
        await club.server.runtime.deliver()
        _, replay = await club.api(f"GET /api/games/{table}/hands/1")
        assert replay["seat_names"] == players[0].view["settings"]["seat_names"]
        assert replay["winners"] == players[0].view["winners"]
        assert (await club.record(table))[1]["format"] == 2
        assert (await club.api(f"GET /api/games/{table}/review"))[0] != 403

    _, profile = await club.api("GET /api/players/Ada")
    assert [(r["players"], r["games"], len(r["graph"])) for r in profile["ratings"]] == [
        (number, 1, 1) for number in (2, 4, 6)
    ]
    assert profile["rating"]["rating"] == profile["graph"][0]["rating"] == 1539
    assert {each["partner"]["name"]: each["games"] for each in profile["partners"]} == {"Cy": 2, "Eve": 1}
    _, page = await club.api("GET /api/players/Ada/games")
    assert [game["winners"] for game in page["games"]] == [[game["winner"]] for game in page["games"]]
    for query, count in {"": 4, "?players=2": 2, "?players=3": 0, "?players=6": 6}.items():
        assert len((await club.api(f"GET /api/leaderboard{query}"))[1]["leaders"]) == count
    assert [(await club.api(f"GET /api/leaderboard?players={n}"))[0] for n in (7, "x")] == [400, 400]


@pytest.mark.parametrize(
    ("ending", "results"),
    [
        ({"outcome": "won", "scores": [-540, 140, 140], "winners": [1, 2]}, ["lost", "won", "won"]),
        ({"outcome": "tied", "scores": [90, 10, 90], "winners": []}, ["tied", "lost", "tied"]),
    ],
)
def test_sides_can_share_a_win_or_a_tie(ending, results):
    game = Game(Rules(players=3))
    record = to_record(game) | FILED | ending
    assert [
        result_of(record, game, record["players"][seat]["id"], seat)["result"] for seat in range(3)
    ] == results
    gains = [skill.mu > Skill().mu for skill in new_skills(record, [Skill()] * 3).values()]
    assert gains == [result != "lost" for result in results]


def test_the_winner_is_rated_first_and_the_others_by_score_unless_somebody_left():
    ending = {"outcome": "won", "scores": [520, 500, 10], "winners": [1]}
    record = to_record(Game(Rules(players=3))) | FILED | ending
    after = new_skills(record, [Skill()] * 3)
    assert after[1].mu > after[0].mu > after[2].mu
    ((seat, skill),) = new_skills(record | {"leavers": [1]}, [Skill()] * 3).items()
    assert seat == 1 and skill.mu < Skill().mu


def test_a_called_partners_trick_counts_towards_a_slam_and_is_replayed():
    rules, held = Rules(players=5, hands=1), cards("JK JH JD AH KH QH TH 9H 8H 2S")
    # Seat 1 has the called ace, and must win the contractor's one loser with it.
    partner = cards("AS 2D 3D 4D 5D 6D 7D 8D 9D TD")
    rest = sorted((card for card in rules.pack if card not in (*held, *partner)), key=lambda c: c.suit == "C")
    game = Game(rules).deal(Deal.from_pack([*held, *partner, *rest], 4, rules))
    for move in (Bid.SEVEN_HEARTS, *[Bid.PASS] * 4, Discard(tuple(rest[-3:]), call=Card("AS"))):
        game = game.apply(move)
    for lead in held:
        game = game.apply(Play(lead))
        while game.hand.tricks.current:
            legal = game.knowledge(game.to_act).legal_cards
            game = game.apply(Play(next((card for card in legal if card != "AS"), legal[0])))
    assert game.hand.tricks_won == (9, 1, 0, 0, 0)
    record = to_record(game) | FILED
    row = result_of(record, game, "north", 0)
    assert (row["slams"], row["suit_made"], row["partner_id"]) == (1, 1, "")
    steps = replay_of(record, 1).steps
    assert [step.partner for step in steps[-5:]] == [None, 1, 1, 1, 1] and steps[-1].called == "AS"


def test_a_replay_shows_the_piles():
    record = served_record(1, players=2) | FILED
    dealt, *_, last = replay_of(record, len(record["hands"])).steps
    tops = [[(top, True) for _, top in piles] for piles in record["hands"][-1]["piles"]]
    assert [[(pile.card, pile.covered) for pile in piles] for piles in dealt.piles] == tops
    assert sorted(played.source for played in last.trick) == ["hand", "hand", "piles", "piles"]
