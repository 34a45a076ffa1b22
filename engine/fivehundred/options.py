"""The house rules, declared once: their values, and the messages that word each."""

from collections.abc import Callable
from typing import Any, NamedTuple

from fivehundred_words import Message, m

Value = str | int | bool | None

MOST_HANDS = 100

_o = m.option


class Choice(NamedTuple):
    value: Value
    label: Message
    description: Message


class Option(NamedTuple):
    name: str
    title: Message
    choices: tuple[Choice, ...]

    def choice(self, value: object) -> Choice | None:
        if self.name == "hands" and type(value) is int and 1 <= value <= MOST_HANDS:
            return _hand_limit(value)
        # True equals 1 in Python, but a number is no answer to a yes-or-no option.
        return next((c for c in self.choices if c.value == value and type(c.value) is type(value)), None)


class Preset(NamedTuple):
    name: str
    options: dict[str, Any]

    @property
    def label(self) -> Message:
        return m.form.preset(value=self.name)

    @property
    def description(self) -> Message:
        return _o.preset_help(preset=self.name)


def _hand_limit(hands: int | None) -> Choice:
    return Choice(hands, _o.hands_label(value=hands), _o.hands_help(value=hands))


def _option(
    name: str,
    values: tuple[Value, ...],
    title: Message,
    label: Callable[..., Message],
    description: Callable[..., Message],
) -> Option:
    def choice(value: Value) -> Choice:
        key = value if isinstance(value, bool) else str(value)  # A pattern selects on a flag or on text.
        return Choice(value, label(value=key), description(value=key))

    return Option(name, title, tuple(map(choice, values)))


# The first choice of each option is the classic one.
OPTIONS = (
    _option("players", (4, 2, 3, 5, 6), _o.players(), _o.players_label, _o.players_help),
    _option("teams", (2, 3), _o.teams(), _o.teams_label, _o.teams_help),
    _option("misere", ("any", "after_seven", "off"), _o.misere(), _o.misere_label, _o.misere_help),
    _option(
        "misere_rank",
        ("below_eight", "by_points"),
        _o.misere_rank(),
        _o.misere_rank_label,
        _o.misere_rank_help,
    ),
    _option(
        "open_misere",
        ("below_nine", "below_ten_hearts", "highest", "off", "below_ten", "below_ten_no_trumps"),
        _o.open_misere(),
        _o.open_misere_label,
        _o.open_misere_help,
    ),
    _option(
        "open_misere_after",
        ("any", "seven"),
        _o.open_misere_after(),
        _o.open_misere_after_label,
        _o.open_misere_after_help,
    ),
    _option(
        "open_misere_value",
        (500, 330, 430, 520),
        _o.open_misere_value(),
        _o.open_misere_value_label,
        _o.open_misere_value_help,
    ),
    _option(
        "open_hand",
        ("after_first_trick", "before_lead"),
        _o.open_hand(),
        _o.open_hand_label,
        _o.open_hand_help,
    ),
    _option("target", (500, 1000, "none"), _o.target(), _o.target_label, _o.target_help),
    _option("win", ("any", "contract", "contract_capped"), _o.win(), _o.win_label, _o.win_help),
    _option(
        "joker_lead",
        ("any", "unled", "not_renounced", "led"),
        _o.joker_lead(),
        _o.joker_lead_label,
        _o.joker_lead_help,
    ),
    _option(
        "joker_follow",
        ("void", "any", "not_renounced"),
        _o.joker_follow(),
        _o.joker_follow_label,
        _o.joker_follow_help,
    ),
    _option(
        "joker_nomination",
        (False, True),
        _o.joker_nomination(),
        _o.joker_nomination_label,
        _o.joker_nomination_help,
    ),
    _option("joker_forced", (False, True), _o.joker_forced(), _o.joker_forced_label, _o.joker_forced_help),
    _option("kitty", (3, 5, 6), _o.kitty(), _o.kitty_label, _o.kitty_help),
    _option(
        "auction",
        ("open", "one_round", "reentry", "suit_change"),
        _o.auction(),
        _o.auction_label,
        _o.auction_help,
    ),
    _option("minimum_bid", (6, 7), _o.minimum_bid(), _o.minimum_bid_label, _o.minimum_bid_help),
    _option("no_trumps", (True, False), _o.no_trumps(), _o.no_trumps_label, _o.no_trumps_help),
    _option("inkles", (False, True), _o.inkles(), _o.inkles_label, _o.inkles_help),
    _option("last_raise", (False, True), _o.last_raise(), _o.last_raise_label, _o.last_raise_help),
    _option(
        "all_pass", ("redeal", "no_trumps", "dealer_bids"), _o.all_pass(), _o.all_pass_label, _o.all_pass_help
    ),
    _option("slam", (True, False), _o.slam(), _o.slam_label, _o.slam_help),
    _option("trick_points", (True, False), _o.trick_points(), _o.trick_points_label, _o.trick_points_help),
    _option("failed", ("subtract", "to_defenders"), _o.failed(), _o.failed_label, _o.failed_help),
    _option("thrown_in", ("free", "counts"), _o.thrown_in(), _o.thrown_in_label, _o.thrown_in_help),
    Option("hands", _o.hands(), tuple(map(_hand_limit, (None, 1, 2, 4, 6, 8, 12)))),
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
