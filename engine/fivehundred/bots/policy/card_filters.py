"""Card filters: the cards that `expert` lets itself play, discard or call.

It leaves out what a partner would not forgive, even where it costs nothing, and all but one of equal cards.
"""

from ..fast import fields as f
from ..fast.play import (
    beaters,
    callable_cards,
    has_piles,
    legal_cards,
    must_discard,
    nameable_suits,
    trump_cards,
)
from ..fast.primitives import Ints, Number, count
from ..fast.tables import ABOVE, BID_STRAIN, HIGH_JOKER, IN_SUIT, NONE, ORDER, SUIT_OF, SUITLESS
from ..fast.terms import is_misere
from .visible_cards import (
    VisibleCards,
    has_fixed_partners,
    held_by_any,
    is_contracting,
    is_shown,
    masters,
    may_hold,
)


def all_masters(state: Ints, mine: int, against: int) -> int:
    found = 0
    for suit in range(SUITLESS + 1):
        found |= masters(state[f.LAYOUT], suit, mine, against)
    return found


def candidate_cards(state: Ints, visible: VisibleCards, actions: Ints) -> int:
    """Write the actions worth weighing into `actions`, and return how many there are."""
    phase = state[f.PHASE]
    if phase == f.DISCARDING:
        jokers = must_discard(state)
        return distinct_cards(state, visible, jokers if jokers else visible.mine, actions)
    if phase == f.PLAYING:
        legal = legal_cards(state)
        sound = legal & (
            _sound_leads(state, visible) if state[f.LED] == NONE else _sound_follows(state, visible)
        )
        return distinct_cards(state, visible, sound if sound else legal, actions)
    actions[0], listed = NONE, 1
    for suit in range(4):
        if phase == f.NOMINATING:
            actions[listed] = HIGH_JOKER[state[f.PACK]] + f.NAMING * (suit + 1)
            listed += 1
            continue
        for card in ORDER[state[f.LAYOUT], suit]:
            if card != NONE and callable_cards(state) >> card & 1:
                actions[listed] = card
                listed += 1
                break
    return listed


def distinct_cards(state: Ints, visible: VisibleCards, cards: int, actions: Ints) -> int:
    """Of each run of equals, write the top one to lead and otherwise the bottom one."""
    layout, listed = state[f.LAYOUT], 0
    is_lead = state[f.PHASE] == f.PLAYING and state[f.LED] == NONE
    between = visible.others | (0 if state[f.LED] == NONE else 1 << state[f.BEST])
    # Which pile is uncovered matters, and so does playing the called card.
    alone = (
        cards
        if state[f.TO_ACT] >= state[f.PLAYERS]
        else 0
        if state[f.CALLED] == NONE
        else 1 << state[f.CALLED]
    )
    for suit in range(SUITLESS + 1):
        in_run = False
        for card in ORDER[layout, suit]:
            if card == NONE or not cards & IN_SUIT[layout, suit]:
                break
            if not cards >> card & 1:
                in_run = in_run and not between >> card & 1
            elif is_lead and suit == SUITLESS:
                for named in range(4):
                    if nameable_suits(state) >> named & 1:
                        actions[listed] = card + f.NAMING * (named + 1)
                        listed += 1
            elif not in_run or alone >> card & 1:
                actions[listed] = card
                listed += 1
                in_run = not alone >> card & 1
            elif not is_lead:
                actions[listed - 1] = card
    return listed


def _sound_leads(state: Ints, visible: VisibleCards) -> Number:
    me, trumps = state[f.TO_ACT], trump_cards(state)
    if is_misere(state):
        beating = beating_leads(state, visible) if me != state[f.BIDDER] else 0
        return beating if beating else visible.mine
    if has_piles(state) or not trumps & visible.theirs:
        return visible.mine
    top = masters(state[f.LAYOUT], BID_STRAIN[state[f.BID]], visible.mine, visible.theirs)
    losers = visible.mine & ~trumps & ~all_masters(state, visible.mine, visible.theirs)
    if losers == 0 and count(top) >= count(trumps & visible.theirs):
        return top
    if me == state[f.BIDDER] and count(top) >= 2 and has_fixed_partners(state):
        return top | ~trumps
    return visible.mine


def beating_leads(state: Ints, visible: VisibleCards) -> int:
    """Leads that an open misère must overtake, and that no other defender can be made to win."""
    layout, bidder = state[f.LAYOUT], state[f.BIDDER]
    partners, leads = held_by_any(state, visible, visible.allies), 0
    if not is_shown(state, bidder) or (state[f.JOKER_FORCED] and partners & IN_SUIT[layout, SUITLESS]):
        return 0
    for suit in range(4):
        theirs, is_beaten = state[f.HELD + bidder] & IN_SUIT[layout, suit], False
        for card in ORDER[layout, suit]:
            if card == NONE:
                break
            if theirs >> card & 1:
                is_beaten = ABOVE[layout, card] & partners == 0
            elif is_beaten and theirs & ~ABOVE[layout, card] == 0:
                leads |= visible.mine & 1 << card
    return leads


def _sound_follows(state: Ints, visible: VisibleCards) -> Number:
    layout, best, me = state[f.LAYOUT], state[f.BEST], state[f.TO_ACT]
    if not has_fixed_partners(state) or (state[f.BEST_PLACE] - me) % state[f.SIDES]:
        return visible.mine
    if is_misere(state):
        return (
            ~IN_SUIT[layout, SUITLESS] if visible.waiting == 0 and count(visible.mine) > 2 else visible.mine
        )
    winners = all_masters(state, visible.mine, visible.theirs)
    blocker = _blocker(state, visible, winners)
    if blocker:
        return blocker
    over = beaters(state, best)
    if over & held_by_any(state, visible, visible.waiting & ~visible.allies):
        return visible.mine
    sound = under = legal_cards(state) & ~over
    for card in range(f.NAMING - 1):
        bit = 1 << card
        if visible.mine & over & bit:
            # Taking a partner's trick is for getting the lead with winners to cash, or for unblocking.
            left = winners & ~bit
            cashes = left == visible.mine & ~bit or (count(left) >= 2 and not trump_cards(state))
            unblocks = winners & bit != 0 and under & ~(winners & IN_SUIT[layout, SUIT_OF[layout, card]]) == 0
            if cashes or unblocks:
                sound |= bit
    return sound


def _blocker(state: Ints, visible: VisibleCards, winners: int) -> int:
    """The card that would strand this seat on lead while a partner runs a suit that only they still hold."""
    layout, led = state[f.LAYOUT], state[f.LED]
    suit = IN_SUIT[layout, led]
    mine = visible.mine & suit
    if (suit | trump_cards(state)) & visible.theirs or winners & ~suit or trump_cards(state) & suit:
        return 0
    partners = may_hold(state, visible.unseen, state[f.BEST_PLACE]) & suit
    # A defender cannot tell the partner's cards from those that the contractor put aside.
    aside = 0 if is_contracting(state, state[f.TO_ACT]) else state[f.KITTY_SIZE]
    if count(partners) - aside < count(mine):
        return 0
    for card in ORDER[layout, led]:
        if card != NONE and mine >> card & 1:
            return 1 << card if ABOVE[layout, card] & partners != partners else 0
    return 0
