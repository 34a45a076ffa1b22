"""A table's rules, as a value. The pack and the ladder come from it."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from operator import attrgetter
from typing import Any, Literal

from fivehundred_words import Message, either, m

from .bids import Bid
from .cards import Card
from .contracts import ContractOptions, Terms, terms_for, value_of
from .errors import InvalidRules
from .notation import quoted
from .options import GROUPS, OPTIONS, PRESETS, Option, Preset, Value
from .typed_rules import read_rules
from .variants import Variant, variant_for

_CONTRACT_OPTIONS = attrgetter(*ContractOptions._fields)
# Every release has written these when it stored rules. Earlier ones left out others that were classic,
# and a terminal's profile may lack the kitty.
_FIRST_OPTIONS = frozenset((
    "misere", "open_misere", "win", "joker_lead", "joker_nomination", "joker_forced", "auction",
    "inkles", "last_raise", "all_pass", "slam", "trick_points", "hands",
))  # fmt: skip


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """A preset and the value of every option.

    `Rules()` is classic, and `Rules.of("australian", slam=False)` makes any other.
    """

    preset: str = "classic"
    misere: Literal["any", "after_seven", "off"] = "any"
    open_misere: Literal[
        "below_nine", "below_ten_hearts", "highest", "off", "below_ten", "below_ten_no_trumps", "by_points"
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
    misere_value: int = 250
    misere_kitty: bool = True
    misere_joker: Literal["kept", "discarded"] = "kept"
    double_misere: bool = False
    raise_to: Literal["same_suit", "any"] = "same_suit"
    weak_hand: Literal["played", "redeal"] = "played"
    redealer: Literal["next", "same"] = "next"
    slam_score: Literal["at_least_250", "plus_100"] = "at_least_250"

    def __post_init__(self) -> None:
        _preset_named(self.preset)
        for option in OPTIONS:
            value = getattr(self, option.name)
            if option.choice(value) is None:
                raise InvalidRules(
                    m.error.wrong_value(option=option.name, typed=quoted(value), choices=_values_of(option))
                )
        if conflict := _conflict(self) or _conflict_of_contracts(self):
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
        chosen = {**preset, **fixed_by_players(given.get("players", 4)), **given}
        # The preset's own gives way to a conflict, and to rules that were spelt out before there was one.
        if "raise_to" not in given and (
            given.keys() >= _FIRST_OPTIONS
            or not chosen.get("last_raise")
            or chosen.get("auction") == "one_round"
        ):
            chosen.pop("raise_to", None)
        return cls(**chosen)

    @classmethod
    def parse(cls, text: str) -> Rules:
        """Read `australian, slam=no, hands=8`, or `australian, no slam, 8 hands`, or a link to rules."""
        return cls.from_dict(read_rules(text))

    def changed(self, text: str) -> Rules:
        """These rules with typed changes. A preset starts afresh, but for who plays.

        An option that stops applying goes back to classic, unless it was typed.
        """
        typed = read_rules(text)
        preset = Rules.of(str(typed.get("preset", self.preset))).to_dict()
        before = self.to_dict()
        if "preset" in typed:
            before = preset | {"players": self.players, "teams": self.teams}
        values = {o.name: (before if o.applies(before) else preset)[o.name] for o in OPTIONS} | typed
        for option in (_option_named(name) for group in GROUPS for name in group.options):
            if option.name not in typed and not option.applies(values):
                values[option.name] = option.classic
        return Rules.from_dict(values | {"preset": preset["preset"]})

    def to_text(self) -> str:
        """The preset and what differs from it, as a link has them. `parse` reads it back."""
        preset = Rules.of(self.preset).to_dict()
        changed = (
            f"{name}:{value}".lower() for name, value in self.to_dict().items() if value != preset[name]
        )
        return ",".join((self.preset, *changed))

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
        return tuple(self.terms)

    @property
    def terms(self) -> Mapping[Bid, Terms]:
        """What each bid in play means, lowest first."""
        return _terms(_CONTRACT_OPTIONS(self))

    def is_inkle(self, bid: Bid) -> bool:
        """Whether a bid is only a signal, which never becomes the contract."""
        return self.inkles and bid.tricks == 6

    def value_of(self, bid: Bid) -> int:
        """What a contract is worth. `Bid.points` is its value under the classic rules."""
        return value_of(ContractOptions(*_CONTRACT_OPTIONS(self)), bid)

    @property
    def differences(self) -> tuple[Message, ...]:
        """How these rules differ from classic, in a few words each."""
        return self._unlike({option.name: option.classic for option in OPTIONS})

    @property
    def changes(self) -> tuple[Message, ...]:
        """How they differ from their own preset, for this number of players."""
        return self._unlike(Rules.of(self.preset, players=self.players).to_dict())

    def _unlike(self, usual: Mapping[str, Value]) -> tuple[Message, ...]:
        values = self.to_dict()
        changed = (each for each in OPTIONS if values[each.name] != usual[each.name] and each.applies(values))
        return tuple(choice.label for option in changed if (choice := option.choice(values[option.name])))


def fixed_by_players(players: object) -> dict[str, Value]:
    """The options that leave no choice with this many players, whatever the preset."""
    return {option.name: option.classic for option in OPTIONS if not option.applies({"players": players})}


def _preset_named(name: object) -> Preset:
    for preset in PRESETS:
        if preset.name == name:
            return preset
    raise InvalidRules(m.error.no_such_preset(typed=quoted(name), presets=either(p.name for p in PRESETS)))


def _option_named(name: str) -> Option:
    for option in OPTIONS:
        if option.name == name:
            return option
    if like := get_close_matches(str(name)[:40].lower(), [option.name for option in OPTIONS], 1):
        raise InvalidRules(m.error.misspelt_option(typed=quoted(name), like=like[0]))
    raise InvalidRules(m.error.no_such_option(typed=quoted(name)))


def _values_of(option: Option) -> Message:
    """What an option takes, as a program writes it."""
    if option.numbers:
        return option.numbers_in_words("null")
    return either(json.dumps(choice.value).strip('"') for choice in option.choices)


def _conflict(rules: Rules) -> Message | None:
    if rules.inkles and rules.auction != "one_round":
        return m.error.inkles_and_auction()
    if rules.inkles and rules.minimum_bid > 6:
        return m.error.inkles_and_minimum_bid()
    if rules.inkles and rules.all_pass == "dealer_bids":
        return m.error.inkles_and_all_pass()
    if rules.raise_to == "any" and not rules.last_raise:
        return m.error.raise_to_and_last_raise()
    if rules.raise_to == "any" and rules.auction == "one_round":
        return m.error.raise_to_and_auction()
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


def _conflict_of_contracts(rules: Rules) -> Message | None:
    rank = {bid: terms.rank for bid, terms in rules.terms.items()}
    misere = rank.get(Bid.MISERE)
    if rules.slam_score == "plus_100" and not rules.slam:
        return m.error.slam_score_and_slam()
    if not rules.misere_kitty and (rules.misere_joker == "discarded" or rules.double_misere):
        return m.error.misere_kitty_and(other="double_misere" if rules.double_misere else "misere_joker")
    if rules.double_misere and rules.players != 4:
        return m.error.double_misere_and_players()
    if misere is None:
        return m.error.double_misere_and_misere() if rules.double_misere else None
    if rank.get(Bid.OPEN_MISERE, misere) < misere:
        return m.error.open_misere_and_misere()
    if rank.get(Bid.DOUBLE_MISERE, misere) < misere:
        return m.error.double_misere_and_value()
    if rules.misere == "after_seven" and misere < rank[Bid.SEVEN_SPADES]:
        return m.error.after_seven_and_value()
    return None


@lru_cache(maxsize=1024)
def _terms(options: tuple[Any, ...]) -> dict[Bid, Terms]:
    return terms_for(ContractOptions(*options))
