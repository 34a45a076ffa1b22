"""Three phones on one pad, with commands, repeats, late commands and restarts in any order."""

from random import Random

from fivehundred import Bid, Rules
from fivehundred.moves import Contract
from fivehundred.scoring import Tally, score
from tests.server.simulation import DEPTH, simulated

RULES = Rules()


def sheet_of(hands):
    """The scores after each hand that counts, and the winners."""
    scores, winners = [], ()
    for bid, seat, tricks in hands:
        if not winners:
            tally = Tally(None if bid == "PASS" else Contract(seat, Bid(bid)), tricks)
            result = score(RULES, tally, tuple(scores[-1]) if scores else (0, 0), 0)
            scores, winners = [*scores, list(result.scores)], result.winners
    return scores, list(winners)


def any_command(random, games):
    """As a phone would make it, from what it now sees."""
    game, hands, tricks = len(games), len(games[-1]), random.randint(8, 10)
    played = random.choice(
        [("PASS", None, (0, 0)), *[("9H", random.randrange(4), (tricks, 10 - tricks))] * 4]
    )
    entered = dict(zip(("bid", "seat", "tricks"), played, strict=True))
    name, fields = random.choice(
        [("score", entered | {"hand": hands + 1})] * 6
        + [("score", entered | {"hand": random.randint(1, hands + 1), "correct": True})] * 2
        + [("undo", {"hand": max(hands, 1)}), ("next", {}), ("back", {})]
    )
    return name, fields | {"game": game, "key": str(random.random())}


def carry_out(games, name, game, hand=0, correct=False, key=None, **entered):
    """Whether it should be taken. `games` has each game's hands, and is changed."""
    if game > len(games):
        return name == "back"
    hands, is_current, played = games[game - 1], game == len(games), tuple(entered.values())
    counted, winners = sheet_of(hands)
    if name == "next":
        games += [[]] * (is_current and bool(hands))
    elif name == "back" and len(games) > 1:
        if hands or not is_current:
            return False
        games.pop()
    elif name == "undo":
        if hand < len(counted):
            return False
        del hands[hand - 1 :]
    elif name == "score" and hand <= len(hands):
        if hands[hand - 1] != played and not correct:
            return False
        hands[hand - 1] = played
    elif name == "score":
        if winners or hand > len(hands) + 1 or not (is_current or correct):
            return False
        hands.append(played)
    return True


def test_every_command_in_any_order(embedded):
    random, outcomes = Random(26), set()
    with simulated(embedded, "pads") as world:
        phones = [world.user(name) for name in ("Nan", "Pop", "Max")]
        for _ in range(4 * DEPTH):
            pad = phones[0].do("pad.create", names=list("ABCD"), rules=RULES.to_dict())["pad"]
            games, waiting, done = [[]], [], set()
            for _ in range(80):
                waiting.append(any_command(random, games))
                name, fields = waiting[-1] if random.random() < 0.7 else random.choice(waiting[-6:])
                before = repr(games)
                is_taken = fields["key"] in done or carry_out(games, name, **fields)
                done |= {fields["key"]} if repr(games) != before else set()
                if random.random() < 0.01:
                    world.restart(down_for=60)
                if not (watcher := phones[0]).connected or len(waiting) == 1:
                    watcher.do("pad.watch", pad=pad)
                ack = random.choice(phones).send(f"pad.{name}", pad=pad, **fields)
                assert ack["ok"] == is_taken, (name, fields, before, ack)
                outcomes.add((name, is_taken))

                seen = [message for event, message in watcher.connection.unread if event == "pad"][-1]
                assert ([line["scores"] for line in seen["sheet"]], seen["winners"]) == sheet_of(games[-1])
                assert len(seen["sheet"] + seen["uncounted"]) == len(games[-1])
                winners = [side for hands in games for side in sheet_of(hands)[1]]
                assert (seen["game"], seen["wins"]) == (len(games), [winners.count(0), winners.count(1)])
            assert world.get(f"/api/pads/{pad}") | {"seq": 0} == seen | {"seq": 0}
            watcher.do("pad.unwatch", pad=pad)
    assert outcomes >= {(name, taken) for name in ("score", "back") for taken in (True, False)} | {
        ("undo", True)
    }
