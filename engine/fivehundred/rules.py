"""A table's rules, as a value. The pack and the ladder come from it."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from fivehundred_words import Message, either, m

from .bids import Bid
from .cards import Card
from .errors import InvalidRules
from .notation import quoted
from .options import MOST_HANDS, OPTIONS, PRESETS, Option, Preset, Value
from .typed_rules import read_rules
from .variants import Variant, variant_for

_ABOVE_OPEN_MISERE = {
    "below_nine": "9S",
    "below_ten": "10S",
    "below_ten_hearts": "10H",
    "below_ten_no_trumps": "10NT",
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """A preset and the value of every option.

    `Rules()` is classic, and `Rules.of("australian", slam=False)` makes any other.
    """

    preset: str = "classic"
    misere: Literal["any", "after_seven", "off"] = "any"
    open_misere: Literal[
        "below_nine", "below_ten_hearts", "highest", "off", "below_ten", "below_ten_no_trumps"
    ] = "below_nine"
    win: Literal["any", "contract", "contract_capped"] = "any"
    joker_lead: Literal["any", "unled", "not_renounced", "led"] = "any"
    joker_nomination: bool = False
    joker_forced: bool = False
    kitty: int = 3
    auction: Literal["open", "one_round", "reentry", "suit_change"] = "open"
    minimum_bid: int = 6
    inkles: bool = False
    last_raise: bool = False
    all_pass: Literal["redeal", "no_trumps", "dealer_bids"] = "redeal"
    slam: bool = True
    trick_points: bool = True
    hands: int | None = None
    players: int = 4
    teams: int = 2
    no_trumps: bool = True
    misere_rank: Literal["below_eight", "by_points"] = "below_eight"
    open_misere_after: Literal["any", "seven"] = "any"
    open_misere_value: int = 500
    open_hand: Literal["after_first_trick", "before_lead"] = "after_first_trick"
    joker_follow: Literal["void", "any", "not_renounced"] = "void"
    failed: Literal["subtract", "to_defenders"] = "subtract"
    target: int | Literal["none"] = 500
    thrown_in: Literal["free", "counts"] = "free"

    def __post_init__(self) -> None:
        _preset_named(self.preset)
        for option in OPTIONS:
            value = getattr(self, option.name)
            if option.choice(value) is None:
                raise InvalidRules(
                    m.error.wrong_value(option=option.name, typed=quoted(value), choices=_values_of(option))
                )
        if conflict := _conflict(self):
            raise InvalidRules(conflict)

    @classmethod
    def of(cls, preset: str = "classic", **options: Any) -> Rules:
        """A preset, with any options changed."""
        return cls.from_dict({"preset": preset, **options})

    @classmethod
    def from_dict(cls, given: Mapping[str, Any]) -> Rules:
        for name in given:
            if name != "preset":
                _option_named(name)
        preset = _preset_named(given.get("preset", "classic")).options
        return cls(**{**preset, **fixed_by_players(given.get("players", 4)), **given})

    @classmethod
    def parse(cls, text: str) -> Rules:
        """Read `australian, slam=no, hands=8`, or as it is said: `australian, no slam, 8 hands`."""
        return cls.from_dict(read_rules(text))

    def to_dict(self) -> dict[str, Value]:
        """The preset and the options, as JSON. `from_dict` reads it back."""
        return {"preset": self.preset, **{option.name: getattr(self, option.name) for option in OPTIONS}}

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """The seats that share each score."""
        return self.variant.sides

    @property
    def variant(self) -> Variant:
        return variant_for(self.players, self.teams, self.kitty)

    @property
    def pack(self) -> tuple[Card, ...]:
        return self.variant.pack

    @property
    def ladder(self) -> tuple[Bid, ...]:
        """Every bid in play, lowest first."""
        return _ladder(self.minimum_bid, self.no_trumps, self.misere, self.misere_rank, self.open_misere)

    def value_of(self, bid: Bid) -> int:
        """What a contract is worth. `Bid.points` is its value under the classic rules."""
        return self.open_misere_value if bid is Bid.OPEN_MISERE else bid.points

    @property
    def differences(self) -> tuple[Message, ...]:
        """How these rules differ from classic, in a few words each."""
        return self._unlike({option.name: option.choices[0].value for option in OPTIONS})

    @property
    def changes(self) -> tuple[Message, ...]:
        """How they differ from their own preset, for this number of players."""
        return self._unlike(Rules.of(self.preset, players=self.players).to_dict())

    def _unlike(self, usual: Mapping[str, Value]) -> tuple[Message, ...]:
        changed = (option for option in OPTIONS if getattr(self, option.name) != usual[option.name])
        return tuple(
            choice.label for option in changed if (choice := option.choice(getattr(self, option.name)))
        )


def fixed_by_players(players: object) -> dict[str, Value]:
    """The options that leave no choice with this many players, whatever the preset."""
    fixed: dict[str, Value] = {} if players == 4 else {"kitty": 3}
    return fixed if players == 6 else fixed | {"teams": 2}


def _preset_named(name: object) -> Preset:
    for preset in PRESETS:
        if preset.name == name:
            return preset
    raise InvalidRules(m.error.no_such_preset(typed=quoted(name), presets=either(p.name for p in PRESETS)))


def _option_named(name: str) -> Option:
    for option in OPTIONS:
        if option.name == name:
            return option
    raise InvalidRules(m.error.no_such_option(typed=quoted(name), options=[o.name for o in OPTIONS]))


def _values_of(option: Option) -> Message:
    """What an option takes, as a program writes it."""
    if option.name == "hands":
        return m.error.number_of_hands(most=MOST_HANDS, none="null")
    return either(json.dumps(choice.value).strip('"') for choice in option.choices)


def _conflict(rules: Rules) -> Message | None:
    if rules.inkles and rules.auction != "one_round":
        return m.error.inkles_and_auction()
    if rules.inkles and rules.minimum_bid > 6:
        return m.error.inkles_and_minimum_bid()
    if rules.inkles and rules.all_pass == "dealer_bids":
        return m.error.inkles_and_all_pass()
    if rules.all_pass == "no_trumps" and not rules.no_trumps:
        return m.error.all_pass_and_no_trumps()
    if rules.joker_nomination and rules.kitty == 6:
        return m.error.nomination_and_kitty()
    if rules.teams != 2 and rules.players != 6:
        return m.error.teams_and_players()
    if rules.players != 4 and rules.kitty != 3:
        return m.error.kitty_and_players(players=rules.players)
    if rules.hands is None and rules.target == "none":
        return m.error.target_and_hands()
    if rules.hands is None and rules.failed == "to_defenders" and rules.win != "any":
        return m.error.failed_and_win()
    return None


@cache
def _ladder(
    minimum_bid: int, no_trumps: bool, misere: str, misere_rank: str, open_misere: str
) -> tuple[Bid, ...]:
    ladder = [bid for bid in Bid if bid.tricks >= minimum_bid]
    if misere != "off":
        ladder.insert(ladder.index(Bid("8S" if misere_rank == "below_eight" else "8C")), Bid.MISERE)
    if open_misere == "highest":
        ladder.append(Bid.OPEN_MISERE)
    elif open_misere != "off":
        ladder.insert(ladder.index(Bid(_ABOVE_OPEN_MISERE[open_misere])), Bid.OPEN_MISERE)
    return tuple(bid for bid in ladder if no_trumps or bid.trumps or bid.is_misere)
