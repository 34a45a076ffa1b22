"""What a seat knows as an array, and its moves as numbers. docs/api/pettingzoo.md specifies both."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple, TypedDict

import numpy as np
from numpy.typing import NDArray

from ..bids import Bid
from ..cards import Card, Suit
from ..contracts import TRICKS
from ..errors import IllegalMove
from ..hand import Phase
from ..knowledge import Knowledge
from ..moves import Discard, Move, Play
from ..rules import Rules

STEPS = ("bid", "discard", "nominate", "call", "play", "name_suit")
_SUITS = {suit: number for number, suit in enumerate(Suit)}
_MOST_SCORE = 1000


class Observation(TypedDict):
    observation: NDArray[np.float32]
    action_mask: NDArray[np.int8]


class Step(NamedTuple):
    """A choice that a move still needs."""

    name: str
    actions: list[int]


class Encoding:
    """The actions and the observation under one set of rules. `chosen` is a move's actions so far."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        # A card may equal a bid, as text, so each kind is numbered by itself.
        self._pack, self._bids = rules.pack, (Bid.PASS, *rules.ladder, Bid.REDEAL)
        self._card_number = {card: number for number, card in enumerate(self._pack)}
        self._bid_number = {bid: number for number, bid in enumerate(self._bids)}
        self._first_suit = len(self._pack) + len(self._bids)
        self._none = self._first_suit + len(Suit)
        kinds = {"card": self._pack, "bid": self._bids, "suit": tuple(Suit)}
        self.actions = (*(f"{kind} {each}" for kind, values in kinds.items() for each in values), "none")
        sizes = self._sizes()
        ends = accumulate(sizes.values())
        self.layout = {name: slice(end - sizes[name], end) for name, end in zip(sizes, ends, strict=True)}
        self.size = sum(sizes.values())

    def _sizes(self) -> dict[str, int]:
        cards, bids, seats, variant = (
            len(self._pack),
            len(self._bids),
            self._rules.players,
            self._rules.variant,
        )
        return {
            **{"step": len(STEPS), "chosen": len(self.actions)},
            **dict.fromkeys(("hand", "kitty", "discards", "open_hand"), cards),
            **dict.fromkeys(("dealer", "to_act", "contractor", "leader"), seats),
            **{"bids": seats * bids, "contract": bids},
            **dict.fromkeys(("trumps", "joker_suit", "suit_led"), len(Suit)),
            **{"trick": seats * cards, "played": seats * cards, "voids": seats * len(Suit)},
            **{"tricks": len(variant.sides), "scores": len(variant.sides), "hands_played": 1},
            **({"called": cards, "partner": seats} if variant.calls_partner else {}),
            **({"piles": seats * cards, "covering": cards, "from_piles": 1} if variant.piles else {}),
        }

    def decide(self, known: Knowledge, chosen: Sequence[int]) -> Move | Step:
        """The move of the seat to act, if these actions complete one, or else its next step."""
        if known.phase is Phase.AUCTION:
            if chosen:
                return self._bids[chosen[0] - len(self._pack)]
            return Step("bid", [len(self._pack) + self._bid_number[bid] for bid in known.legal_bids])
        if known.phase is Phase.EXCHANGE:
            return self._discard(known, chosen)
        if not chosen:
            return Step("play", self._cards(known.legal_cards))
        card = self._pack[chosen[0]]
        if not (card.is_joker and known.joker_suits):
            return Play(card)
        return Play(card, self._suit(chosen[1])) if chosen[1:] else Step("name_suit", self._suits(known))

    def _discard(self, known: Knowledge, chosen: Sequence[int]) -> Discard | Step:
        count = self._rules.kitty
        cards, later = tuple(self._pack[each] for each in chosen[:count]), list(chosen[count:])
        if len(cards) < count:
            owed = [card for card in known.must_discard if card not in cards]
            spare = (card for card in known.held if card not in cards)
            return Step("discard", self._cards(owed if len(owed) == count - len(cards) else spare))
        suit = call = None
        if known.joker_suits and Card.JOKER not in cards:
            if not later:
                return Step("nominate", [*self._suits(known), self._none])
            suit = self._suit(later.pop(0))
        if calls := known.legal_calls:
            if not later:
                return Step("call", [*self._cards(calls), self._none])
            call = None if later[0] == self._none else self._pack[later[0]]
        return Discard(cards, suit, call)

    def checked(self, known: Knowledge, chosen: Sequence[int], action: object) -> int:
        """The action as a plain number, or `IllegalMove` if the mask does not have it."""
        step = self.decide(known, chosen)
        assert isinstance(step, Step)
        if np.ndim(action) or action not in step.actions:  # type: ignore[arg-type]
            legal = ", ".join(f"{each} ({self.actions[each]})" for each in sorted(step.actions))
            raise IllegalMove(
                f"Action {action!s:.40} is not legal at the step '{step.name}'. Choose {legal}."
            )
        return step.actions[step.actions.index(action)]

    def observe(self, known: Knowledge, chosen: Sequence[int] = ()) -> Observation:
        values, mask = np.zeros(self.size, np.float32), np.zeros(len(self.actions), np.int8)
        flags = self._flags(known)
        if known.to_act == known.seat and isinstance(step := self.decide(known, chosen), Step):
            mask[step.actions] = 1
            flags |= {"step": [STEPS.index(step.name)], "chosen": list(chosen)}
        values[[self.layout[name].start + each for name, places in flags.items() for each in places]] = 1
        own = self._rules.variant.side_of[known.seat]
        won, scores = ((*by_side[own:], *by_side[:own]) for by_side in (known.tricks.won, known.scores))
        values[self.layout["tricks"]] = [each / TRICKS for each in won]
        values[self.layout["scores"]] = [max(-1, min(1, each / _MOST_SCORE)) for each in scores]
        values[self.layout["hands_played"]] = (
            known.hands_played / self._rules.hands if self._rules.hands else 0
        )
        return {"observation": values, "action_mask": mask}

    def _flags(self, known: Knowledge) -> dict[str, list[int]]:
        """The places that are 1 in each part, but for those of the move in progress."""
        tricks, contract, variant = known.tricks, known.contract, self._rules.variant
        place = [(seat - known.seat) % len(variant.seats) for seat in variant.seats]

        def seat(number: int | None) -> list[int]:
            return [] if number is None else [place[number]]

        def suit(value: Suit | None) -> list[int]:
            return [_SUITS[value]] if value else []

        def by_seat(cards: Iterable[tuple[int, Card]]) -> list[int]:
            return [place[owner] * len(self._pack) + self._card_number[card] for owner, card in cards]

        flags = {
            "hand": self._cards(known.held),
            "kitty": self._cards(known.kitty),
            "discards": self._cards(known.discards or known.passed),
            "open_hand": self._cards(known.open_hand or ()),
            "dealer": seat(known.auction.dealer),
            "to_act": seat(known.to_act),
            "contractor": seat(contract.seat if contract else None),
            "leader": seat(tricks.current[0].seat if tricks.current else None),
            "bids": [
                place[by] * len(self._bids) + self._bid_number[bid] for by, bid, _ in known.auction.calls
            ],
            "contract": [self._bid_number[contract.bid]] if contract else [],
            "trumps": suit(tricks.ranking.trumps),
            "joker_suit": suit(tricks.joker_suit),
            "suit_led": suit(tricks.ranking.suit_led(tricks.current)),
            "trick": by_seat(each[:2] for each in tricks.current),
            "played": by_seat(each[:2] for trick in tricks.completed for each in trick.plays),
            "voids": [
                place[s] * len(Suit) + _SUITS[void] for s in variant.seats for void in tricks.renounced(s)
            ],
        }
        if tricks.called:
            flags["called"] = self._cards([tricks.called.card])
            flags["partner"] = seat(known.seat if known.is_called_partner else tricks.partner)
        if known.piles:
            tops = [
                (s, pile.card, pile.covered) for s, own in enumerate(known.piles) for pile in own if pile.card
            ]
            flags["piles"] = by_seat((owner, card) for owner, card, _ in tops)
            flags["covering"] = self._cards(card for _, card, covers in tops if covers)
            flags["from_piles"] = [0] if tricks.source == "piles" else []
        return flags

    def _cards(self, cards: Iterable[Card]) -> list[int]:
        return [self._card_number[card] for card in cards]

    def _suits(self, known: Knowledge) -> list[int]:
        return [self._first_suit + _SUITS[suit] for suit in known.joker_suits]

    def _suit(self, action: int) -> Suit | None:
        return (*Suit, None)[action - self._first_suit]


encoding_for = lru_cache(maxsize=32)(Encoding)


class PolicyBot:
    """A bot made of `policy(observation) -> action`, as learnt in the environment under the same rules."""

    def __init__(self, policy: Callable[[Observation], int]) -> None:
        self._policy = policy

    def choose(self, knowledge: Knowledge) -> Move:
        encoding = encoding_for(knowledge.rules)
        chosen: list[int] = []
        while isinstance(move := encoding.decide(knowledge, chosen), Step):
            chosen.append(
                encoding.checked(knowledge, chosen, self._policy(encoding.observe(knowledge, chosen)))
            )
        return move
