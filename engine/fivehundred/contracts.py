"""A contract as data: its place on the ladder, its value, its goal, who plays and what is shown.

The house rules on contracts are read here alone. Both engines, the bots and the score sheet take `Terms`.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple

from .bids import Bid
from .cards import Suit

TRICKS = 10
_SLAM_POINTS, _SLAM_BONUS = 250, 100
# The bid of tricks that each fixed place is just below.
_ABOVE = {
    "below_eight": Bid.EIGHT_SPADES,
    "below_nine": Bid.NINE_SPADES,
    "below_ten": Bid.TEN_SPADES,
    "below_ten_hearts": Bid.TEN_HEARTS,
    "below_ten_no_trumps": Bid.TEN_NO_TRUMPS,
}

Shown = Literal["never", "after_first_trick", "before_lead"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Terms:
    """What one bid means under one table's rules. Get them from `Rules.terms`."""

    bid: Bid
    rank: int  # Its place in `Rules.ladder`.
    value: int
    slam_value: int  # With all ten tricks.
    trumps: Suit | None
    # It is made if the contractor's side takes from `least` to `most` tricks, and ends once it is past that.
    least: int
    most: int
    partner_plays: bool = True
    # How many discard: nobody, the contractor, or the contractor and then the partner, who takes those cards.
    exchanges: int = 1
    jokers_go: bool = False  # Whoever discards must put away every joker.
    shown: Shown = "never"  # When the contractor's cards are laid down.

    @property
    def is_misere(self) -> bool:
        return self.most == 0

    def is_made(self, taken: int) -> bool:
        return self.least <= taken <= self.most


class ContractOptions(NamedTuple):
    """Those of `Rules` that bear on a contract."""

    minimum_bid: int
    no_trumps: bool
    misere: str
    misere_rank: str
    misere_value: int
    open_misere: str
    open_misere_value: int
    open_hand: Shown
    double_misere: bool
    misere_kitty: bool
    misere_joker: str
    slam: bool
    slam_score: str


def value_of(options: ContractOptions, bid: Bid) -> int:
    """What a bid is worth, whether or not it is in play."""
    chosen = {Bid.MISERE: options.misere_value, Bid.OPEN_MISERE: options.open_misere_value}
    return chosen.get(bid, bid.points)


def terms_for(options: ContractOptions) -> dict[Bid, Terms]:
    """Every bid in play, lowest first."""
    of_tricks = [
        bid for bid in Bid if bid.tricks >= options.minimum_bid and (bid.trumps or options.no_trumps)
    ]
    # By the bid of tricks that it comes just below, and within one gap in this order.
    miseres = {
        Bid.MISERE: "off" if options.misere == "off" else options.misere_rank,
        Bid.OPEN_MISERE: options.open_misere,
        Bid.DOUBLE_MISERE: "below_ten_hearts" if options.double_misere else "off",
    }
    places = {bid: 2 * below + 1 for below, bid in enumerate(of_tricks)}
    for bid, place in miseres.items():
        if place != "off":
            value = value_of(options, bid)
            worth = value if place == "by_points" else _ABOVE[place].points if place in _ABOVE else None
            places[bid] = 2 * sum(worth is None or other.points < worth for other in of_tricks)
    ladder = enumerate(sorted(places, key=places.__getitem__))
    return {bid: (_misere if bid in miseres else _tricks)(options, bid, rank) for rank, bid in ladder}


def _tricks(options: ContractOptions, bid: Bid, rank: int) -> Terms:
    value = slam = bid.points
    if options.slam and options.slam_score == "plus_100":
        slam += _SLAM_BONUS * (bid.tricks < TRICKS)
    elif options.slam:
        slam = max(value, _SLAM_POINTS)
    return Terms(
        bid=bid, rank=rank, value=value, slam_value=slam, trumps=bid.trumps, least=bid.tricks, most=TRICKS
    )


def _misere(options: ContractOptions, bid: Bid, rank: int) -> Terms:
    value, is_double = value_of(options, bid), bid is Bid.DOUBLE_MISERE
    return Terms(
        bid=bid,
        rank=rank,
        value=value,
        slam_value=value,
        trumps=None,
        least=0,
        most=0,
        partner_plays=is_double,
        exchanges=2 if is_double else int(options.misere_kitty),
        jokers_go=options.misere_joker == "discarded",
        shown=options.open_hand if bid is Bid.OPEN_MISERE else "never",
    )
