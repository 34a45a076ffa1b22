"""For each complaint, positions that invite it, and a bot that falls for every one.

Each position is played in all four suits: a family is written once, and its suits are then swapped.
"""

import re

from fivehundred import Bid, Card, Discard, Phase, Play, Rules
from tests.engine.positions import bid, dealt, play, playing

# These keep the colours paired, so that a left bower stays one. They need the pack that has every four.
_SWAPS = [str.maketrans("SCDH", order) for order in ("SCDH", "CSHD", "DHSC", "HDCS")]
RULES = Rules.of(kitty=5)
_SEATS = ("north", "east", "south", "west")


def _swapped(text, swap):
    return re.sub(r"(?<=[\dTJQKA])[SCDH]\b", lambda suit: suit[0].translate(swap), text)


def in_play(contract, plays="", **hands):
    """North is the contractor, and led first."""
    games = []
    for swap in _SWAPS:
        held = {seat: _swapped(cards, swap) for seat, cards in hands.items()}
        games.append(play(playing(_swapped(contract, swap), RULES, **held), _swapped(plays, swap)))
    return games


def in_auction(hand, calls="", scores=(0, 0)):
    """North spoke first, and the next to speak holds `hand`."""
    games = []
    for swap in _SWAPS:
        said = _swapped(calls, swap)
        seat = _SEATS[bid(dealt(RULES), said).to_act]
        games.append(bid(dealt(RULES, scores, **{seat: _swapped(hand, swap)}), said))
    return games


_MISERE = "5S 7S 9S 5C 6C 7C 8C 4D 5D 8H"
_JOKER_AND_NO_SPADES = "JK AC KC QC AD KD QD AH KH 4H"
_OPEN = "4S 5S 6S 7S 4C 5C 6C 7C 8C AH"
_NO_SPADES = "4H 5H 5C 6C 7C 8C 4D 5D 6D 7D"
_NO_HEARTS = "AS KS 5S AC KC 6C AD KD 7D 5D"
_STRONG = "JK JD 8H 5H AS 6S AC 6C 7D 8D"

FAMILIES = {
    "joker_in_misere": [
        *in_play("MIS", "5S TS", north=_MISERE, east="TS", west=_JOKER_AND_NO_SPADES),
        *in_play("MIS", "7S AS", north=_MISERE, east="AS", west="JK 4C 9C TC 6D 7D 8D 5H 6H 4H"),
        *in_play("OMIS", "5S TS", north=_MISERE, east="TS", west=_JOKER_AND_NO_SPADES),
    ],
    "open_misere_lead": [
        *in_play("OMIS", "4S 9S AS", north=_OPEN, east="9S", west="AS 4D 5D 6D 7D 8D AC KC KH 7H"),
        *in_play("OMIS", "4S AS 9S", north=_OPEN, east="AS AD KD QD JD TD 9D 8D 7D QH", west="9S"),
    ],
    "partners_winner": [
        *in_play("7H", "5S AS 6S", north="5S", east="AS", south="6S", west=_NO_SPADES),
        *in_play(
            "7H", "5S KS 6S", north="5S", east="KS", south="6S QS", west="AS 7S 4H 5H 5C 6C 7C 4D 5D 6D"
        ),
        *in_play("7H", "JH 4H", north="JH", east="4H", south="JK 5H 5S 6S 7S 5C 6C 7C 5D 6D"),
        *in_play("7NT", "AS 5S", north="AS", east="5S", south="JK 5H 5C 6C 7C 8C 4D 5D 6D 7D"),
    ],
    "low_trump_lead": [
        *in_play("7H", north="JK JH 7H 6H 5H AS 5S 6C 7C 5D"),
        *in_play("8H", north="JK JH JD 6H 5H 4H AS KS AC 5D"),
        *in_play(
            "7H", "JK 8H 4H TH", north="JK JH JD 7H 6H 5H AS 5S 6C 5D", east="8H 9H", south="4H", west="TH QH"
        ),
    ],
    "raise_without_support": [
        *in_auction(_NO_HEARTS, "6H PASS"),
        *in_auction("AS KS 5S AC KC 6C AD KD 7D 5H", "6H 7S", scores=(0, 400)),
        *in_auction("KS 5S 6S QC 7C 6C 9D 7D 5H 6H", "6NT PASS"),
    ],
    "ten_without_joker": [
        *in_auction("JH JD AH KH QH TH 9H 8H AS AC"),
        *in_auction("JH JD AH KH QH TH 9H 8H AS AC", "8NT"),
        *in_auction("JD AH KH 9H AS KS AC KC AD KD", "8H PASS"),
    ],
    "unfit_no_trumps": [
        *in_auction("AS KS QS JS AC KC QC 5D 5H 6H"),
        *in_auction("JK AH KH QH JH TH 9H 5S 6C 7D", "7S"),
        *in_auction("KS QS 5S KC QC 6C KD QD KH QH"),
    ],
    "overbid_of_winning_bid": [
        *in_auction(_STRONG, "6H PASS", scores=(460, 0)),
        *in_auction(_STRONG, "7S PASS", scores=(380, 450)),
        *in_auction("4S 5S 7S 4C 6C 4D 6D 4H 5H 7H", "7H PASS", scores=(400, 0)),
    ],
}


class Careless:
    """Makes its partner's life as hard as it can, in the way named."""

    def __init__(self, complaint):
        self.complaint = complaint

    def choose(self, known):
        if known.phase is Phase.AUCTION:
            return self._bid(known)
        if known.phase is Phase.EXCHANGE:
            return Discard(known.held[-known.rules.kitty :])
        ranking, cards = known.tricks.ranking, known.legal_cards
        if known.tricks.current:
            led = ranking.suit_led(known.tricks.current)
            return Play(max(cards, key=lambda card: ranking.strength(card, led)))
        shown = {card.suit for card in known.open_hand or ()}
        card = min(
            cards, key=lambda c: (c.suit in shown, ranking.suit_of(c) != ranking.trumps, ranking.height(c))
        )
        return Play(card, known.joker_suits[0] if card is Card.JOKER and known.joker_suits else None)

    def _bid(self, known):
        bids = [bid for bid in known.legal_bids if bid.tricks]
        if self.complaint == "ten_without_joker":
            bids = [bid for bid in bids if bid.tricks == 10]
        elif self.complaint == "unfit_no_trumps":
            bids = [bid for bid in bids if bid.trumps is None]
        elif self.complaint == "raise_without_support":
            partners = {call.bid.trumps for call in known.auction.calls if call.seat == (known.seat + 2) % 4}
            bids = [bid for bid in bids if bid.trumps in partners]
        return bids[0] if bids else Bid.PASS
