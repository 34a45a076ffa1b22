"""A question about a hand, and the shape of its answer.

A person gives their cards, the bids so far, the score and the rules. Whoever asks is in seat 0.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from fivehundred_words import Message, Said, m

from .auction import Auction
from .bids import Bid
from .cards import Card, Suit, cards
from .deal import HAND_SIZE
from .errors import IllegalMove, InvalidDeal, InvalidQuestion
from .hand import Phase
from .knowledge import Knowledge
from .moves import Call, PileView
from .ranking import Ranking
from .rules import Rules
from .scoring import target_of
from .tricks import Tricks
from .typed_question import read_bids, read_scores
from .variants import BySide

ASKER = 0
# Text as a person types it, or a list of such texts.
Typed = str | Sequence[str]
# A hand that may ask for a redeal, for another player, whose cards are not known.
_WEAK = (Card.SEVEN_OF_SPADES,)


@dataclass(frozen=True, slots=True)
class Question:
    """`known` is the asker's turn to bid. With a `kitty` they ask for the discard too, in any `contract`."""

    known: Knowledge
    kitty: tuple[Card, ...] = ()
    contract: Bid | None = None

    @classmethod
    def read(
        cls,
        hand: Typed,
        bids: Typed = "",
        scores: str | Sequence[int] = "",
        rules: Rules | None = None,
        *,
        kitty: Typed = "",
        contract: str = "",
        piles: Typed = "",
        their_piles: Typed = "",
        played: int = 0,
    ) -> Question:
        """Raises a `FiveHundredError` that names the cause, unless a game could have come to this."""
        rules = rules or Rules()
        held, taken, *tops = _cards_seen(rules, *map(read_cards, (hand, kitty, piles, their_piles)))
        *earlier, auction = auctions(rules, bids)
        chosen = Bid.parse(contract) if contract.strip() else None
        if auction.to_act is None:
            if not (taken and auction.contract and chosen in (None, auction.contract.bid)):
                raise InvalidQuestion(m.ask.auction_over())
            # With a kitty it is the contractor who asks, about the bid that won.
            chosen = auction.contract.bid
            auction = earlier[[call.bid for call in auction.calls].index(chosen)]
        if rules.hands and not 0 <= played < rules.hands:
            raise InvalidQuestion(m.ask.no_hands_left(hands=rules.hands))
        known = Knowledge(
            seat=ASKER,
            phase=Phase.AUCTION,
            to_act=ASKER,
            held=held,
            auction=seen_by_asker(auction),
            tricks=Tricks(rules),
            scores=_scores(rules, scores),
            hands_played=played if rules.hands else 0,
            piles=tuple(tuple(PileView(card, True) for card in own) for own in tops if own),
        )
        if chosen and not taken:
            raise InvalidQuestion(m.ask.contract_needs_kitty())
        if taken:
            _check_exchange(known, chosen)
        return cls(known, taken, chosen)

    def exchange(self, contract: Bid) -> Knowledge:
        """The asker's turn to discard, had nobody bid over this contract."""
        auction = won_with(self.known.auction, contract)
        tricks = Tricks(self.known.rules, auction.contract)
        held = tricks.ranking.sorted((*self.known.held, *self.kitty))
        return replace(
            self.known, phase=Phase.EXCHANGE, held=held, auction=auction, tricks=tricks, kitty=self.kitty
        )


@dataclass(frozen=True, slots=True)
class BidChance:
    """`makes` is from 0 to 1, and is null for a pass or a redeal."""

    bid: Bid
    makes: float | None


@dataclass(frozen=True, slots=True)
class DiscardAdvice:
    """`makes` is the contract's chance after this discard. An estimate has none."""

    contract: Bid
    cards: tuple[Card, ...]
    joker_suit: Suit | None
    call: Card | None
    reason: Said
    makes: float | None


@dataclass(frozen=True, slots=True)
class HandAdvice:
    """`choices` go up from a pass, and have `bid` among them. `assumes` says what their chances mean."""

    bid: Bid
    reason: Said
    choices: tuple[BidChance, ...]
    assumes: Said
    estimate: bool
    discard: DiscardAdvice | None


def read_cards(typed: Typed) -> tuple[Card, ...]:
    return Ranking.of().sorted(card for text in _texts(typed) for card in cards(text))


def auctions(rules: Rules, bids: Typed) -> Iterator[Auction]:
    """The auction before any of these calls, and after each. Seat 0 speaks first."""
    yield (auction := Auction(rules, rules.players - 1))
    for number, bid in enumerate((bid for text in _texts(bids) for bid in read_bids(text)), 1):
        if auction.to_act is None:
            raise InvalidQuestion(m.ask.call_after_auction(number=number, bid=bid))
        try:
            auction = auction.after(Call(auction.to_act, bid), _WEAK)
        except IllegalMove as error:
            why = error.message
            if why.id == "error.bid_does_not_beat":  # Its usual words are for a player whose turn it is.
                why = m.ask.does_not_beat(bid=bid, standing=why.arguments["standing"])
            raise InvalidQuestion(m.ask.impossible_call(number=number, why=why)) from None
        yield auction


def seen_by_asker(auction: Auction) -> Auction:
    """The same, with the seats turned so that the asker is next to speak, or else has won it."""
    seat, players = auction.to_act, auction.rules.players
    if seat is None:
        seat = auction.contract.seat if auction.contract else ASKER
    calls = tuple(Call((call.seat - seat) % players, call.bid) for call in auction.calls)
    return Auction(auction.rules, (auction.dealer - seat) % players, calls)


def won_with(auction: Auction, bid: Bid) -> Auction:
    """The auction once the asker has made this bid, unless it stands already, and all have passed."""
    if not (auction.is_last_raise and auction.contract == (ASKER, bid)):
        auction = auction.after(Call(ASKER, bid))
    while auction.to_act is not None:
        auction = auction.after(Call(auction.to_act, Bid.PASS))
    return auction


def seat_labels(rules: Rules) -> tuple[Message, ...]:
    """What the asker calls each seat."""
    partners, players = rules.variant.partners_of(ASKER), rules.players

    def place(seat: int) -> str:
        if players == 2 or partners == (seat,):
            return "only"
        if 2 * seat == players:
            return "across"
        return {1: "left", 2: "second_left", players - 1: "right"}.get(seat, "second_right")

    sides = {seat: "partner" if seat in partners else "opponent" for seat in range(1, players)}
    if rules.variant.calls_partner:
        sides = dict.fromkeys(sides, "either")
    return (m.ask.you(), *(m.ask.seat(side=side, place=place(seat)) for seat, side in sides.items()))


def side_labels(rules: Rules) -> tuple[Message, ...]:
    """Whose each score is."""
    if len(rules.sides) == rules.players:
        return seat_labels(rules)
    return tuple(m.ask.side(side=side, of_two=len(rules.sides) == 2) for side in range(len(rules.sides)))


def _texts(typed: Typed) -> Iterable[str]:
    return (typed,) if isinstance(typed, str) else typed


def _cards_seen(rules: Rules, *groups: tuple[Card, ...]) -> tuple[tuple[Card, ...], ...]:
    held, kitty, *tops = groups
    for card, times in Counter(sum(groups, ())).items():
        if card not in rules.pack:
            raise InvalidDeal(m.error.not_in_pack(card=card))
        if times > 1:
            raise InvalidDeal(m.ask.card_twice(card=card))
    if len(held) != HAND_SIZE:
        with_kitty = len(held) == HAND_SIZE + rules.kitty
        raise InvalidDeal(m.ask.hand_size(count=len(held), wanted=HAND_SIZE, with_kitty=with_kitty))
    if kitty and len(kitty) != rules.kitty:
        raise InvalidDeal(m.error.kitty_dealt(wanted=rules.kitty, count=len(kitty)))
    if any(len(own) != rules.variant.piles for own in tops):
        wanted = rules.variant.piles
        raise InvalidDeal(m.ask.piles_needed(wanted=wanted) if wanted else m.error.no_piles())
    return groups


def _scores(rules: Rules, given: str | Sequence[int]) -> BySide:
    sides, target = len(rules.sides), target_of(rules)
    scores = (read_scores(given, sides) if isinstance(given, str) else tuple(given)) or rules.variant.zeros
    if len(scores) != sides:
        raise InvalidQuestion(m.ask.score_count(count=len(scores), sides=sides))
    if min(scores) <= -target:
        raise InvalidQuestion(m.ask.game_over(score=min(scores)))
    # A shared top score may play on.
    if rules.win == "any" and max(scores) >= target and scores.count(max(scores)) == 1:
        raise InvalidQuestion(m.ask.game_over(score=max(scores)))
    return scores


def _check_exchange(known: Knowledge, contract: Bid | None) -> None:
    if contract is None:
        if not contracts_with_kitty(known.auction):
            raise InvalidQuestion(m.ask.nothing_to_win())
    elif not contract.is_contract or not won_with(known.auction, contract).contract:
        raise InvalidQuestion(m.ask.not_a_contract(bid=contract))
    elif not known.rules.terms[contract].exchanges:
        raise InvalidQuestion(m.ask.no_exchange(bid=contract))


def contracts_with_kitty(auction: Auction) -> list[Bid]:
    """Those that the asker could win now, and would take the kitty for. The lowest is first."""
    rules, is_over = auction.rules, auction.to_act is None
    own = [auction.contract.bid] if auction.contract and (is_over or auction.is_last_raise) else []
    higher = () if is_over else auction.legal_bids()
    bids = (bid for bid in (*own, *higher) if bid.is_contract and not rules.is_inkle(bid))
    return [bid for bid in bids if rules.terms[bid].exchanges]
