"""The house rules, declared once: their values and words, when each applies, and how a form groups them."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from fivehundred_words import Message, Text, m

Value = str | int | bool | None
# It holds when each option that it names has one of the values beside it.
Condition = dict[str, tuple[Value, ...]]

MOST_HANDS = 100
_MISERE_VALUES = range(50, 1001, 10)

_NOT_FOUR: Condition = {"players": (2, 3, 5, 6)}
_NO_MISERE: Condition = {"misere": ("off",)}
_NO_OPEN_MISERE: Condition = {"open_misere": ("off",)}
_NO_MISERES = _NO_MISERE | _NO_OPEN_MISERE
_NO_MISERE_KITTY: Condition = {"misere_kitty": (False,)}
_ALWAYS_TRUMPS = _NO_MISERES | {"no_trumps": (False,)}
_NEVER_THROWN_IN: Condition = {"all_pass": ("no_trumps", "dealer_bids"), "weak_hand": ("played",)}


class Choice(NamedTuple):
    value: Value
    label: Message
    description: Message


class Option(NamedTuple):
    name: str
    title: Message
    choices: tuple[Choice, ...]
    # It may take more numbers than those that are listed.
    numbers: range = range(0)
    word: Callable[[Any], Choice] | None = None
    # Where any of these holds, its other values are refused or change no game.
    unless: tuple[Condition, ...] = ()

    @property
    def classic(self) -> Value:
        return self.choices[0].value

    def applies(self, values: Mapping[str, object]) -> bool:
        """A condition on an option that `values` lacks does not hold."""
        return not any(
            all(name in values and values[name] in among for name, among in condition.items())
            for condition in self.unless
        )

    def choice(self, value: object) -> Choice | None:
        if self.word and type(value) is int and value in self.numbers:
            return self.word(value)
        # True equals 1 in Python, but a number is no answer to a yes-or-no option.
        return next((c for c in self.choices if c.value == value and type(c.value) is type(value)), None)

    def numbers_in_words(self, none: Text) -> Message:
        """`none` is how to write that there is no number, if that is a choice."""
        least, most, step = self.numbers[0], self.numbers[-1], self.numbers.step
        return m.error.numbers(least=least, most=most, step=step, none=none if self.choice(None) else None)


class Group(NamedTuple):
    name: str
    options: tuple[str, ...]

    @property
    def title(self) -> Message:
        return m.option.group(group=self.name)


class Preset(NamedTuple):
    name: str
    options: dict[str, Any]

    @property
    def label(self) -> Message:
        return m.form.preset(value=self.name)

    @property
    def description(self) -> Message:
        return m.option.preset_help(preset=self.name)


def _option(
    name: str,
    values: tuple[Value, ...],
    title: Message,
    label: Callable[..., Message],
    description: Callable[..., Message],
    numbers: range = range(0),
    unless: tuple[Condition, ...] = (),
) -> Option:
    def choice(value: Value) -> Choice:
        key = value if numbers or isinstance(value, bool) else str(value)  # A select takes a flag or text.
        return Choice(value, label(value=key), description(value=key))

    return Option(name, title, tuple(map(choice, values)), numbers, choice, unless)


# The first choice of each option is the classic one.
OPTIONS = (
    _option("players", (4, 2, 3, 5, 6), m.option.players(), m.option.players_label, m.option.players_help),
    _option(
        "teams",
        (2, 3),
        m.option.teams(),
        m.option.teams_label,
        m.option.teams_help,
        unless=({"players": (2, 3, 4, 5)},),
    ),
    _option(
        "misere",
        ("any", "after_seven", "off"),
        m.option.misere(),
        m.option.misere_label,
        m.option.misere_help,
    ),
    _option(
        "misere_rank",
        ("below_eight", "by_points"),
        m.option.misere_rank(),
        m.option.misere_rank_label,
        m.option.misere_rank_help,
        unless=(_NO_MISERE,),
    ),
    _option(
        "open_misere",
        ("below_nine", "below_ten_hearts", "highest", "off", "below_ten", "below_ten_no_trumps", "by_points"),
        m.option.open_misere(),
        m.option.open_misere_label,
        m.option.open_misere_help,
    ),
    _option(
        "open_misere_after",
        ("any", "seven"),
        m.option.open_misere_after(),
        m.option.open_misere_after_label,
        m.option.open_misere_after_help,
        unless=(_NO_OPEN_MISERE,),
    ),
    _option(
        "open_misere_value",
        (500, 330, 430, 520, 230),
        m.option.open_misere_value(),
        m.option.open_misere_value_label,
        m.option.open_misere_value_help,
        _MISERE_VALUES,
        unless=(_NO_OPEN_MISERE,),
    ),
    _option(
        "open_hand",
        ("after_first_trick", "before_lead"),
        m.option.open_hand(),
        m.option.open_hand_label,
        m.option.open_hand_help,
        unless=(_NO_OPEN_MISERE,),
    ),
    _option("target", (500, 1000, "none"), m.option.target(), m.option.target_label, m.option.target_help),
    _option(
        "win",
        ("any", "contract", "contract_capped"),
        m.option.win(),
        m.option.win_label,
        m.option.win_help,
        unless=({"target": ("none",)}, {"failed": ("to_defenders",), "hands": (None,)}),
    ),
    _option(
        "joker_lead",
        ("any", "unled", "not_renounced", "led"),
        m.option.joker_lead(),
        m.option.joker_lead_label,
        m.option.joker_lead_help,
        unless=(_ALWAYS_TRUMPS,),
    ),
    _option(
        "joker_follow",
        ("void", "any", "not_renounced"),
        m.option.joker_follow(),
        m.option.joker_follow_label,
        m.option.joker_follow_help,
        unless=(_ALWAYS_TRUMPS,),
    ),
    _option(
        "joker_nomination",
        (False, True),
        m.option.joker_nomination(),
        m.option.joker_nomination_label,
        m.option.joker_nomination_help,
        unless=({"kitty": (6,)}, _ALWAYS_TRUMPS, _NO_MISERE_KITTY | {"no_trumps": (False,)}),
    ),
    _option(
        "joker_forced",
        (False, True),
        m.option.joker_forced(),
        m.option.joker_forced_label,
        m.option.joker_forced_help,
        unless=(_NO_MISERES,),
    ),
    _option(
        "kitty",
        (3, 5, 6),
        m.option.kitty(),
        m.option.kitty_label,
        m.option.kitty_help,
        unless=(_NOT_FOUR,),
    ),
    _option(
        "auction",
        ("open", "one_round", "reentry", "suit_change"),
        m.option.auction(),
        m.option.auction_label,
        m.option.auction_help,
    ),
    _option(
        "minimum_bid", (6, 7), m.option.minimum_bid(), m.option.minimum_bid_label, m.option.minimum_bid_help
    ),
    _option(
        "no_trumps", (True, False), m.option.no_trumps(), m.option.no_trumps_label, m.option.no_trumps_help
    ),
    _option(
        "inkles",
        (False, True),
        m.option.inkles(),
        m.option.inkles_label,
        m.option.inkles_help,
        unless=(
            {"auction": ("open", "reentry", "suit_change")},
            {"minimum_bid": (7,)},
            {"all_pass": ("dealer_bids",)},
        ),
    ),
    _option(
        "last_raise",
        (False, True),
        m.option.last_raise(),
        m.option.last_raise_label,
        m.option.last_raise_help,
    ),
    _option(
        "all_pass",
        ("redeal", "no_trumps", "dealer_bids"),
        m.option.all_pass(),
        m.option.all_pass_label,
        m.option.all_pass_help,
    ),
    _option("slam", (True, False), m.option.slam(), m.option.slam_label, m.option.slam_help),
    _option(
        "trick_points",
        (True, False),
        m.option.trick_points(),
        m.option.trick_points_label,
        m.option.trick_points_help,
    ),
    _option(
        "failed", ("subtract", "to_defenders"), m.option.failed(), m.option.failed_label, m.option.failed_help
    ),
    _option(
        "thrown_in",
        ("free", "counts"),
        m.option.thrown_in(),
        m.option.thrown_in_label,
        m.option.thrown_in_help,
        unless=({"hands": (None,)}, _NEVER_THROWN_IN),
    ),
    _option(
        "hands",
        (None, 1, 2, 4, 6, 8, 12),
        m.option.hands(),
        m.option.hands_label,
        m.option.hands_help,
        range(1, MOST_HANDS + 1),
    ),
    _option(
        "misere_value",
        (250, 130, 150, 210, 270),
        m.option.misere_value(),
        m.option.misere_value_label,
        m.option.misere_value_help,
        _MISERE_VALUES,
        unless=(_NO_MISERE,),
    ),
    _option(
        "misere_kitty",
        (True, False),
        m.option.misere_kitty(),
        m.option.misere_kitty_label,
        m.option.misere_kitty_help,
        unless=(_NO_MISERES,),
    ),
    _option(
        "misere_joker",
        ("kept", "discarded"),
        m.option.misere_joker(),
        m.option.misere_joker_label,
        m.option.misere_joker_help,
        unless=(_NO_MISERES, _NO_MISERE_KITTY),
    ),
    _option(
        "double_misere",
        (False, True),
        m.option.double_misere(),
        m.option.double_misere_label,
        m.option.double_misere_help,
        unless=(_NOT_FOUR, _NO_MISERE, _NO_MISERE_KITTY),
    ),
    _option(
        "raise_to",
        ("same_suit", "any"),
        m.option.raise_to(),
        m.option.raise_to_label,
        m.option.raise_to_help,
        unless=({"last_raise": (False,)}, {"auction": ("one_round",)}),
    ),
    _option(
        "weak_hand",
        ("played", "redeal"),
        m.option.weak_hand(),
        m.option.weak_hand_label,
        m.option.weak_hand_help,
    ),
    _option(
        "redealer",
        ("next", "same"),
        m.option.redealer(),
        m.option.redealer_label,
        m.option.redealer_help,
        unless=(_NEVER_THROWN_IN,),
    ),
    _option(
        "slam_score",
        ("at_least_250", "plus_100"),
        m.option.slam_score(),
        m.option.slam_score_label,
        m.option.slam_score_help,
        unless=({"slam": (False,)},),
    ),
)

# In the order in which a form shows them. One that may not apply comes before those that depend on it.
GROUPS = (
    Group("players", ("players", "teams")),
    Group("deal", ("kitty", "weak_hand", "all_pass", "redealer")),
    Group("auction", ("auction", "inkles", "minimum_bid", "no_trumps", "last_raise", "raise_to")),
    Group(
        "misere", ("misere", "misere_value", "misere_rank", "misere_kitty", "misere_joker", "double_misere")
    ),
    Group("open_misere", ("open_misere", "open_misere_value", "open_misere_after", "open_hand")),
    Group("joker", ("joker_lead", "joker_follow", "joker_nomination", "joker_forced")),
    Group("scoring", ("trick_points", "failed", "slam", "slam_score")),
    Group("end", ("target", "win", "hands", "thrown_in")),
)

PRESETS = (
    Preset("classic", {}),
    Preset(
        "australian",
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
        {
            "misere": "off",
            "open_misere": "off",
            "auction": "suit_change",
            "all_pass": "no_trumps",
            "last_raise": True,
            "raise_to": "any",
            "win": "contract_capped",
        },
    ),
    Preset(
        "quebec",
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
