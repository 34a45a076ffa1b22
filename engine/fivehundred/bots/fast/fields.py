"""Where each fact lies in a state's row.

A place is what a card is played from: a seat's hand or, with two players, places 2 and 3 for their piles.
A place's side is always `place % state[SIDES]`.
"""

from .tables import BID_COUNT, STRAINS

MOST_PLACES, PILES = 6, 10
_widths: list[int] = []


def _field(width: int = 1) -> int:
    _widths.append(width)
    return sum(_widths) - width


# The rules. A TARGET or HANDS_LEFT of 0 means no limit.
PLAYERS, PLACES, SIDES, PACK, KITTY_SIZE, CALLS_PARTNER = (_field() for _ in range(6))
AUCTION_KIND, INKLES, LAST_RAISE, ANY_RAISE, ALL_PASS, WEAK_REDEALS = (_field() for _ in range(6))
MISERE_AFTER_SEVEN, OPEN_AFTER_SEVEN, OPEN_BEFORE_LEAD = (_field() for _ in range(3))
JOKER_LEAD, JOKER_FOLLOW, JOKER_FORCED, NOMINATION = (_field() for _ in range(4))
WIN, TRICK_POINTS, TO_DEFENDERS, TARGET, HANDS_LEFT = (_field() for _ in range(5))
THROWN_IN_COUNTS, SAME_DEALER = _field(), _field()
# Each bid's `Terms`. LADDER is its rank, or NONE. PASS has those of a hand that is played without a contract.
LADDER, VALUE, SLAM_VALUE, LEAST, MOST = (_field(BID_COUNT) for _ in range(5))
PARTNER_PLAYS, EXCHANGES, JOKERS_GO, SHOWN = (_field(BID_COUNT) for _ in range(4))
SCORES = _field(MOST_PLACES)

# The cards. A pile has a TOP and an UNDER, each a card, NONE or UNKNOWN.
# DISCARDS are the DISCARDER's. Those that a contractor gave to a partner are PASSED_ON.
PHASE, TO_ACT, LAYOUT, KITTY, DISCARDS, DISCARDS_LEFT, DISCARDER, PASSED_ON = (_field() for _ in range(8))
HELD, TOP, UNDER = _field(MOST_PLACES), _field(PILES), _field(PILES)
UNKNOWN = -2

# The auction. BID and BIDDER end as the contract. In a hand played without one they are PASS and the leader.
# It is REOPENED while the bid that stands is a last raise.
DEALER, CALLS, OUT, PASSED_FIRST, BID, BIDDER, DECIDED, REOPENED = (_field() for _ in range(8))
FIRST_BID, LAST_BID = _field(MOST_PLACES), _field(MOST_PLACES)
HIGHEST = _field(MOST_PLACES * STRAINS)  # By seat and strain: the tricks bid, or 1 for a misère.
NAMED_FIRST = _field(MOST_PLACES * STRAINS)  # By side and strain: one more than the seat, or 0.

# The play. LACKS has the cards that everyone knows a place not to hold. WON is by seat.
CALLED, PARTNER, PLAYED, SUITS_LED, TRICKS_DONE = (_field() for _ in range(5))
ON_TABLE, ACTED, LEADER, LED, BEST, BEST_PLACE = (_field() for _ in range(6))
PLAYED_BY, LED_BY, SHED_BY, RENOUNCED, LACKS, WON = (_field(MOST_PLACES) for _ in range(6))
WIDTH = sum(_widths)

# The values of PHASE. The exchange is several small decisions.
BIDDING, DISCARDING, NOMINATING, CALLING, PLAYING, PLAYED_OUT, THROWN_IN = range(7)
# The values of the options, in the order of `translation.CHOICES`.
OPEN, ONE_ROUND, REENTRY, SUIT_CHANGE = range(4)
THROW_IN, PLAY_NO_TRUMPS, DEALER_BIDS = range(3)
LEAD_ANY, LEAD_UNLED, LEAD_NOT_RENOUNCED, LEAD_LED = range(4)
FOLLOW_VOID, FOLLOW_ANY, FOLLOW_NOT_RENOUNCED = range(3)
WIN_ANY, WIN_CONTRACT, WIN_CAPPED = range(3)
# The values of SHOWN.
NEVER, AFTER_FIRST_TRICK, BEFORE_LEAD = range(3)

# An action is a bid, a card, NONE, or a joker that names a suit: `card + NAMING * (suit + 1)`.
NAMING = 64
