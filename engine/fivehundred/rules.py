"""A table's rules, as a value. The pack and the ladder come from it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, Literal

from .bids import Bid
from .cards import Card
from .errors import InvalidRules
from .notation import quoted
from .options import OPTIONS, PRESETS, Option, Preset, Value
from .seats import TEAMS, seats_of
from .typed_rules import choices_of, no_such_option, no_such_preset, read_rules

_SIDES = tuple(seats_of(team) for team in TEAMS)


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """A preset and the value of every option.

    `Rules()` is classic, and `Rules.of("australian", slam=False)` makes any other.
    """

    preset: str = "classic"
    misere: Literal["any", "after_seven", "off"] = "any"
    open_misere: Literal["below_nine", "below_ten_hearts", "highest", "off"] = "below_nine"
    win: Literal["any", "contract", "contract_capped"] = "any"
    joker_lead: Literal["any", "unled", "not_renounced"] = "any"
    joker_nomination: bool = False
    joker_forced: bool = False
    kitty: int = 3
    auction: Literal["open", "one_round"] = "open"
    minimum_bid: int = 6
    inkles: bool = False
    last_raise: bool = False
    all_pass: Literal["redeal", "no_trumps"] = "redeal"
    slam: bool = True
    trick_points: bool = True
    hands: int | None = None

    def __post_init__(self) -> None:
        _preset_named(self.preset)
        for option in OPTIONS:
            value = getattr(self, option.name)
            if option.choice(value) is None:
                raise InvalidRules(f"{option.name} cannot be {quoted(value)}. Choose {choices_of(option)}.")
        if self.inkles and self.auction != "one_round":
            raise InvalidRules(
                "Inkles need a one-round auction: set auction to one_round, or turn inkles off."
            )
        if self.inkles and self.minimum_bid > 6:
            raise InvalidRules("Inkles are bids of six: set minimum_bid to 6, or turn inkles off.")

    @classmethod
    def of(cls, preset: str = "classic", **options: Any) -> Rules:
        """A preset, with any options changed."""
        return cls.from_dict({"preset": preset, **options})

    @classmethod
    def from_dict(cls, given: Mapping[str, Any]) -> Rules:
        for name in given:
            if name != "preset":
                _option_named(name)
        return cls(**{**_preset_named(given.get("preset", "classic")).options, **given})

    @classmethod
    def parse(cls, text: str) -> Rules:
        """Read `australian, slam=no, hands=8`, or as it is said: `australian, no slam, 8 hands`."""
        return cls.from_dict(read_rules(text))

    def to_dict(self) -> dict[str, Value]:
        """The preset and the options, as JSON. `from_dict` reads it back.

        Older programs refuse an option that they do not know. So one that is newer than the first protocol
        is written only where it differs from its classic value or from its preset's.
        """
        preset = _preset_named(self.preset)
        written: dict[str, Value] = {"preset": self.preset}
        for option in OPTIONS:
            value, classic = getattr(self, option.name), option.choices[0].value
            if option.protocol == 1 or value != classic or value != preset.options.get(option.name, classic):
                written[option.name] = value
        return written

    @property
    def protocol(self) -> int:
        """The oldest protocol whose programs can read `to_dict()`, and so play by these rules."""
        return _protocol(self)

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """The seats that share each score."""
        return _SIDES

    @property
    def pack(self) -> tuple[Card, ...]:
        return _pack(self.kitty)

    @property
    def ladder(self) -> tuple[Bid, ...]:
        """Every bid in play, lowest first."""
        return _ladder(self.minimum_bid, self.misere, self.open_misere)

    @property
    def differences(self) -> tuple[str, ...]:
        """How these rules differ from classic, in a few words each."""
        chosen = ((option, option.choice(getattr(self, option.name))) for option in OPTIONS)
        return tuple(choice.label for option, choice in chosen if choice and choice != option.choices[0])


def _preset_named(name: object) -> Preset:
    for preset in PRESETS:
        if preset.name == name:
            return preset
    raise InvalidRules(no_such_preset(name))


def _option_named(name: str) -> Option:
    for option in OPTIONS:
        if option.name == name:
            return option
    raise InvalidRules(no_such_option(name))


@lru_cache(maxsize=256)
def _protocol(rules: Rules) -> int:
    written = rules.to_dict()
    needs = [_preset_named(rules.preset).protocol]
    for option in OPTIONS:
        if option.name in written and (choice := option.choice(written[option.name])):
            needs += (option.protocol, choice.protocol)
    return max(needs)


@cache
def _pack(kitty: int) -> tuple[Card, ...]:
    left_out = () if kitty == 5 else (Card.FOUR_OF_SPADES, Card.FOUR_OF_CLUBS)
    return tuple(card for card in Card if card not in left_out)


@cache
def _ladder(minimum_bid: int, misere: str, open_misere: str) -> tuple[Bid, ...]:
    ladder = [bid for bid in Bid if bid.tricks >= minimum_bid]
    if misere != "off":
        ladder.insert(ladder.index(Bid.EIGHT_SPADES), Bid.MISERE)
    if open_misere == "highest":
        ladder.append(Bid.OPEN_MISERE)
    elif open_misere != "off":
        above = Bid.NINE_SPADES if open_misere == "below_nine" else Bid.TEN_HEARTS
        ladder.insert(ladder.index(above), Bid.OPEN_MISERE)
    return tuple(ladder)
