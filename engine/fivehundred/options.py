"""The house rules, declared once: their values and the words for each."""

from typing import Any, NamedTuple

Value = str | int | bool | None

MOST_HANDS = 100


class Choice(NamedTuple):
    value: Value
    label: str
    description: str


class Option(NamedTuple):
    name: str
    title: str
    choices: tuple[Choice, ...]

    def choice(self, value: object) -> Choice | None:
        if self.name == "hands" and type(value) is int and 1 <= value <= MOST_HANDS:
            return _hand_limit(value)
        # True equals 1 in Python, but a number is no answer to a yes-or-no option.
        return next((c for c in self.choices if c.value == value and type(c.value) is type(value)), None)


class Preset(NamedTuple):
    name: str
    description: str
    options: dict[str, Any]


def _hand_limit(hands: int) -> Choice:
    count = "1 hand" if hands == 1 else f"{hands} hands"
    return Choice(
        hands,
        f"at most {count}",
        f"The game also ends after {count} played. The higher score wins, and a tie stands.",
    )


def _option(name: str, title: str, *choices: tuple[Value, str, str]) -> Option:
    return Option(name, title, tuple(Choice(*choice) for choice in choices))


# The first choice of each option is the classic one.
OPTIONS = (
    _option(
        "players",
        "How many of you?",
        (4, "four players", "Two pairs of partners."),
        (2, "two players", "Each plays from a hand and from five piles on the table."),
        (3, "three players", "Each for themselves, and two against whoever wins the auction."),
        (5, "five players", "The contractor calls a card, and its holder is a secret partner for the hand."),
        (6, "six players", "Two teams of three, or three pairs, with 11s, 12s and 13s in the pack."),
    ),
    _option(
        "teams",
        "Teams of six players",
        (2, "two teams", "Six play as two teams of three, sitting alternately."),
        (3, "three teams", "Six play as three pairs, with partners opposite."),
    ),
    _option(
        "misere",
        "Misère",
        ("any", "misère at any time", "Misère may open the auction."),
        (
            "after_seven",
            "misère only over a seven",
            "Misère may be bid only over a standing bid of seven.",
        ),
        ("off", "no misère", "Misère is not played."),
    ),
    _option(
        "misere_rank",
        "Misère's place",
        ("below_eight", "misère below 8♠", "Misère ranks between 7NT and 8♠."),
        ("by_points", "misère above 8♠", "Misère ranks by its points, between 8♠ and 8♣."),
    ),
    _option(
        "open_misere",
        "Open misère",
        ("below_nine", "open misère below 9♠", "Open misère ranks between 8NT and 9♠."),
        ("below_ten_hearts", "open misère below 10♥", "Open misère ranks between 10♦ and 10♥."),
        ("highest", "open misère is the highest bid", "Open misère outranks every other bid."),
        ("off", "no open misère", "Open misère is not played."),
        ("below_ten", "open misère below 10♠", "Open misère ranks between 9NT and 10♠."),
        (
            "below_ten_no_trumps",
            "open misère below 10NT",
            "Open misère ranks between 10♥ and 10NT.",
        ),
    ),
    _option(
        "open_misere_after",
        "Bidding open misère",
        ("any", "open misère at any time", "Open misère may open the auction."),
        (
            "seven",
            "open misère only over a seven",
            "Open misère may be bid only over a bid of seven or more, or a misère.",
        ),
    ),
    _option(
        "open_misere_value",
        "Open misère's value",
        (500, "open misère scores 500", "Open misère is worth 500."),
        (330, "open misère scores 330", "Open misère is worth 330."),
        (430, "open misère scores 430", "Open misère is worth 430."),
        (520, "open misère scores 520", "Open misère is worth 520."),
    ),
    _option(
        "open_hand",
        "Showing an open misère",
        (
            "after_first_trick",
            "open misère is shown after a trick",
            "In open misère their cards are shown after the first trick.",
        ),
        (
            "before_lead",
            "open misère is shown at once",
            "In open misère their cards are shown before the first lead.",
        ),
    ),
    _option(
        "target",
        "Playing to",
        (500, "a game to 500", "The game is played to 500."),
        (1000, "a game to 1000", "The game is played to 1000, and is lost at −1000."),
        ("none", "no target score", "The whole number of hands is played, whatever the score."),
    ),
    _option(
        "win",
        "Winning",
        ("any", "any 500 wins", "A team wins on reaching 500. If both do, the contracting team wins."),
        (
            "contract",
            "win only on a contract",
            "A team with 500 or more wins only in a hand in which it makes its contract.",
        ),
        (
            "contract_capped",
            "win only on a contract, trick points stop at 490",
            "A team wins only by making a contract that leaves it on 500 or more. Trick points stop at 490.",
        ),
    ),
    _option(
        "joker_lead",
        "Leading the joker",
        ("any", "a led joker names any suit", "Without trumps, who leads the joker names any suit."),
        (
            "unled",
            "a led joker names an unled suit",
            "Without trumps, who leads the joker names a suit not yet led. With none left to name, "
            "it can be led only as the last card.",
        ),
        (
            "not_renounced",
            "a led joker names no renounced suit",
            "Without trumps, who leads the joker names a suit that they have never failed to follow. "
            "With none left to name, it can be led only as the last card.",
        ),
        (
            "led",
            "a led joker names a suit led before",
            "Without trumps, who leads the joker names a suit that has been led before. Until one has, it"
            " cannot be led.",
        ),
    ),
    _option(
        "joker_follow",
        "Following with the joker",
        (
            "void",
            "the joker follows only when void",
            "It may follow only when you have none of the suit led.",
        ),
        (
            "any",
            "the joker follows at any time",
            "It may be played to any trick, even when you could follow suit.",
        ),
        (
            "not_renounced",
            "the joker follows no renounced suit",
            "It may follow when you have none of the suit led, but not on a suit that you have already "
            "failed to follow, unless you have no other card.",
        ),
    ),
    _option(
        "joker_nomination",
        "Nominating the joker",
        (False, "no joker nomination", "The joker cannot be given a suit before play."),
        (
            True,
            "the joker may be nominated",
            "With the discard, a contractor without trumps may give the joker a suit, announced to all. "
            "It is then that suit's top card.",
        ),
    ),
    _option(
        "joker_forced",
        "The joker in a misère",
        (False, "the joker is never forced", "In a misère, who cannot follow suit may keep the joker back."),
        (
            True,
            "the joker is forced in a misère",
            "In a misère, who cannot follow suit and holds a suitless joker must play it.",
        ),
    ),
    _option(
        "kitty",
        "Kitty",
        (3, "three-card kitty", "The pack has 43 cards, without the black fours, and the kitty has three."),
        (5, "five-card kitty", "The pack has 45 cards, with the black fours, and the kitty has five."),
        (
            6,
            "six-card kitty and two jokers",
            "The pack has 46 cards, with the black fours and a second, low joker, and the kitty has six.",
        ),
    ),
    _option(
        "auction",
        "Auction",
        ("open", "open auction", "Bidding goes round until all but one have passed. Who passes is out."),
        ("one_round", "one round of bidding", "Each player speaks once, and the highest bid wins."),
        (
            "reentry",
            "a pass is not final",
            "Who passes may bid later. The auction ends when all the others pass in a row.",
        ),
        (
            "suit_change",
            "a change of suit reopens the auction",
            "Who passes is out, until someone bids a suit other than that of their own last bid. That "
            "lets everyone back in.",
        ),
    ),
    _option(
        "minimum_bid",
        "Lowest bid",
        (6, "bidding starts at six", "A bid is six to ten tricks and a trump suit."),
        (7, "bidding starts at seven", "A bid is seven to ten tricks and a trump suit: nobody may bid six."),
    ),
    _option(
        "no_trumps",
        "No-trumps",
        (True, "no-trumps may be bid", "No-trumps ranks above hearts."),
        (False, "suit bids only", "No-trumps cannot be bid."),
    ),
    _option(
        "inkles",
        "Inkles",
        (False, "no inkles", "A bid of six is a real bid."),
        (
            True,
            "six-bids are inkles",
            "A bid of six is a signal: only the first two to speak may make one, and it is never played.",
        ),
    ),
    _option(
        "last_raise",
        "Last raise",
        (False, "no last raise", "The winning bid is the contract as it stands."),
        (
            True,
            "the winner may raise",
            "Before seeing the kitty, the auction's winner may raise the number of tricks once, "
            "though not in a misère.",
        ),
    ),
    _option(
        "all_pass",
        "When all pass",
        ("redeal", "all pass: deal again", "A hand with no contract is thrown in, with no score."),
        (
            "no_trumps",
            "all pass: play no-trumps",
            "A hand with no contract is played at no-trumps without the kitty, at 10 a trick to each side.",
        ),
        (
            "dealer_bids",
            "all pass: the dealer must bid",
            "If all the others pass, the dealer must bid.",
        ),
    ),
    _option(
        "slam",
        "Slam",
        (True, "a slam scores 250", "Contractors who take all ten tricks score at least 250."),
        (False, "no slam bonus", "All ten tricks earn no more than the bid."),
    ),
    _option(
        "trick_points",
        "Trick points",
        (True, "defenders score 10 a trick", "Defenders score 10 a trick, except against a misère."),
        (False, "no trick points", "Defenders score nothing for their tricks."),
    ),
    _option(
        "failed",
        "A failed contract",
        (
            "subtract",
            "a failed contract is subtracted",
            "A contract that is made gains its value, and one that fails loses it.",
        ),
        (
            "to_defenders",
            "a failed contract goes to the defenders",
            "A contract that is made gains its value. If it fails nobody loses any, and each defending "
            "side gains it.",
        ),
    ),
    _option(
        "thrown_in",
        "Thrown-in hands",
        ("free", "thrown-in hands do not count", "A hand that is thrown in is not one of them."),
        ("counts", "thrown-in hands count", "A hand that is thrown in is one of them."),
    ),
    _option(
        "hands",
        "Length",
        (None, "no limit of hands", "The game has as many hands as it takes."),
        *(_hand_limit(hands) for hands in (1, 2, 4, 6, 8, 12)),
    ),
)

PRESETS = (
    Preset("classic", "The simplest rules: either misère at any time, and the first to 500 wins.", {}),
    Preset(
        "australian",
        "Misère only over a seven, stricter joker rules, and you must make a contract to win.",
        {
            "misere": "after_seven",
            "open_misere": "below_ten_hearts",
            "win": "contract",
            "joker_lead": "unled",
            "joker_nomination": True,
            "joker_forced": True,
        },
    ),
    Preset(
        "american",
        "A five-card kitty and one round of bidding, in which sixes are only signals.",
        {
            "open_misere": "off",
            "joker_lead": "not_renounced",
            "kitty": 5,
            "auction": "one_round",
            "inkles": True,
        },
    ),
    Preset(
        "new_zealand",
        "The clubs' game: no misères, a change of suit reopens the auction, and only a contract wins.",
        {
            "misere": "off",
            "open_misere": "off",
            "auction": "suit_change",
            "all_pass": "no_trumps",
            "last_raise": True,
            "win": "contract_capped",
        },
    ),
    Preset(
        "quebec",
        "Two jokers, a kitty of six and one round of bidding. A failed contract goes to the others.",
        {
            "misere": "off",
            "open_misere": "off",
            "auction": "one_round",
            "joker_lead": "led",
            "kitty": 6,
            "failed": "to_defenders",
            "trick_points": False,
            "target": 1000,
        },
    ),
)
