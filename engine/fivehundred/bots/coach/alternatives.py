"""The moves worth weighing against the one that was made."""

from itertools import groupby

from ...bids import Bid
from ...cards import Card
from ...hand import Phase
from ...knowledge import Knowledge
from ...moves import Discard, Move, Play
from ..expert.bidding import advise_bid
from ..expert.discarding import likely_discards
from ..expert.playing import equivalence_key
from ..heuristics.memory import Memory
from ..steady import Steady

_MOST_DISCARDS = 4


def alternatives(known: Knowledge, made: Move) -> list[Move]:
    """The moves to compare with `made`: every card that plays differently, or the likely bids or discards."""
    natural = Steady().choose(known)
    if known.phase is Phase.PLAY:
        assert isinstance(made, Play) and isinstance(natural, Play)
        return _cards(known, made, natural)
    if known.phase is Phase.EXCHANGE:
        assert isinstance(made, Discard) and isinstance(natural, Discard)
        likely = likely_discards(known, natural)[:_MOST_DISCARDS]
        return [d for d in likely if (set(d.cards), d.joker_suit) != (set(made.cards), made.joker_suit)]
    assert isinstance(made, Bid)
    bids = [natural, advise_bid(known).move, Bid.PASS]
    if made.tricks:
        bids += (b for b in known.legal_bids if b.tricks == made.tricks - 1 and b.trumps is made.trumps)
    return [bid for bid in dict.fromkeys(bids) if bid is not made]


def _cards(known: Knowledge, made: Play, natural: Play) -> list[Move]:
    memory, plays = Memory(known), list[Move]()
    for _, equals in groupby(memory.legal, lambda card: equivalence_key(memory, card)):
        cards = list(equals)
        card = next((play.card for play in (made, natural) if play.card in cards), cards[-1])
        suits = known.joker_suits if card is Card.JOKER else ()
        plays += (Play(card, suit) for suit in suits or (None,))
    return [play for play in plays if play != made]
