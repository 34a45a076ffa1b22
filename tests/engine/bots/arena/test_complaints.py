import pytest

from fivehundred.bots.arena.complaints import COMPLAINTS, judge
from fivehundred.bots.levels import make_bot
from tests.engine.bots.arena.families import FAMILIES, Careless, in_auction, in_play

TRUSTED = [("steady", 0), ("seasoned", 0), ("expert", 0), ("expert", None)]


def verdicts(bot, complaint, games):
    """For each position: whether the bot offended, or None if it had no chance to."""
    found = []
    for game in games:
        known = game.knowledge(game.to_act)
        move = bot.choose(known)
        game.apply(move)
        found.append(judge(known, move).get(complaint))
    return found


@pytest.mark.parametrize("complaint", COMPLAINTS)
@pytest.mark.parametrize(("level", "think"), TRUSTED)
def test_a_trusted_level_never_offends(level, think, complaint):
    bot = make_bot(level, think=think, samples=24, seed=1)
    assert verdicts(bot, complaint, FAMILIES[complaint]) == [False] * len(FAMILIES[complaint])


@pytest.mark.parametrize("complaint", COMPLAINTS)
def test_a_careless_bot_always_offends(complaint):
    assert set(verdicts(Careless(complaint), complaint, FAMILIES[complaint])) == {True}


NO_SPADES = "4H 5H 5C 6C 7C 8C 4D 5D 6D 7D"
EXCUSED = {
    "the contractor heads the trick": (
        "joker_in_misere",
        in_play("MIS", "9S 6S", north="9S", east="6S", west="JK AC KC QC AD KD QD AH KH 4H"),
    ),
    "the open hand can duck every lead": (
        "open_misere_lead",
        in_play("OMIS", "4S 9S AS", north="4S 5S 6S 7S 4C 5C 6C 7C 8C 4H", east="9S", west="AS 4D 7H"),
    ),
    "the last player may beat the partner": (
        "partners_winner",
        in_play("7H", "KS 5S", north="KS", east="5S", south=NO_SPADES),
    ),
    "the two cards are equals": (
        "partners_winner",
        in_play("7H", "5S KS 6S", north="5S", east="KS", south="6S", west="AS QS 4H 5H 5C 6C 7C 4D 5D 6D"),
    ),
    "a long suit is waiting to be run": (
        "partners_winner",
        in_play("7NT", "5S KS 6S", north="5S", east="KS", south="6S", west="AS 7S AH KH QH JH TH 4D 5D 6D"),
    ),
    "the top trumps are out": ("low_trump_lead", in_play("7H", north="JD AH 7H 6H 5H", east="JK JH")),
    "three trumps": ("raise_without_support", in_auction("4H 5H 6H 5S 6S 7S 5C 6C 5D 6D", "6H PASS")),
    "its own suit": ("raise_without_support", in_auction("AH KH 5S 6S 7S 5C 6C 7C 5D 6D", "6H PASS 7H PASS")),
    "the joker": ("ten_without_joker", in_auction("JK JH JD AH KH QH TH 9H AS AC")),
    "the last sacrifice": ("ten_without_joker", in_auction("JH JD AH KH QH TH 9H 8H AS AC", "9NT", (100, 0))),
    "every suit stopped": ("unfit_no_trumps", in_auction("AS 5S KC 6C QD 7D 6D AH 5H 6H")),
    "the bid falls short": ("overbid_of_winning_bid", in_auction("JK", "6H PASS", (390, 0))),
    "the bid is the others'": ("overbid_of_winning_bid", in_auction("JK", "6H", (460, 460))),
}


@pytest.mark.parametrize("reason", EXCUSED)
def test_a_move_with_a_reason_is_not_counted(reason):
    complaint, games = EXCUSED[reason]
    assert set(verdicts(Careless(complaint), complaint, games)) == {None}
