"""The open-cards search, compiled by Numba. It is one file, since Numba's cache watches only one.

It asks yes or no: can the side of seats 0 and 2 take `need` more tricks, or in a misère lose them all?

A hand is an integer with a lane of 14 bits for each suit, trumps first. A card's bit is its rank among the
cards still in play, counted down from the top of its lane, so positions that differ only in the cards
already gone are equal. With each answer comes the set of cards whose rank mattered. The answer is
remembered for every position with the same suit lengths and the same holders of those cards
(Ginsberg's partition search).
"""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar, cast

import numpy as np
from numba import int64
from numba.core.cgutils import false_bit
from numba.extending import intrinsic
from numpy.typing import NDArray

from ..numba_cache import jit

Ints = NDArray[np.int64]
F = TypeVar("F", bound=Callable[..., int])

TRUMPS, NO_TRUMPS, MISERE = 0, 1, 2
ANY_SUIT, UNLED, NOT_RENOUNCED = 0, 1, 2
JOKER_LANE = 4
# Whose a card is, beyond the four seats.
GONE, ON_TABLE = 4, 5

# One array holds the settings, the moves of each ply and the remembered positions.
# If ALONE, seat 2 sits out.
KIND, ALONE, JOKER_FORCED, JOKER_LEAD, _USED = range(5)
_MOVES = 16
_HEADS = _MOVES + 48 * 16
_HEAD_COUNT = 1 << 15
_ENTRIES = _HEADS + _HEAD_COUNT
MEMORY_SIZE = _ENTRIES + 8 * (1 << 18)

_WIDTH = 14
_LANE = (1 << _WIDTH) - 1
_TOP = 1 << (_WIDTH - 1)
_JOKER_PLACE = 57
_JOKER = 1 << _JOKER_PLACE
_YES = 1 << 60
_CARDS = _JOKER - 1
_NONE = -1


def _inner(function: F, signature: str | None = None) -> F:
    return jit(function, signature, _nrt=False)  # Without reference counting, the search is twice as fast.


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typed(context: Any, cards: Any) -> Any:
        return int64(int64), lambda context, builder, signature, values: emit(builder, values[0])

    return cast(Callable[[int], int], intrinsic(typed))


_count = _instruction(lambda builder, cards: builder.ctpop(cards))
_leading_zeros = _instruction(lambda builder, cards: builder.ctlz(cards, false_bit))


@_inner
def _highest(cards: int) -> int:
    """The place of the top card, or -1."""
    return 63 - _leading_zeros(cards)


@_inner
def _suit(hand: int, lane: int) -> int:
    return (hand >> (_WIDTH * lane)) & _LANE


@_inner
def _masters(suit: int) -> int:
    """How many of a suit's top cards these are."""
    return _WIDTH - 1 - _highest(~suit & _LANE)


@_inner
def _top(number: int, lane: int) -> int:
    return (_LANE & ~(_LANE >> number)) << (_WIDTH * lane)


@_inner
def _lane_of(card: int) -> int:
    return _LANE << (_WIDTH * (_highest(card) // _WIDTH))


@_inner
def _sure_trumps(one: int, other: int, opponents: int, target: int) -> int:
    """The cards that prove that a side takes `target` tricks with its trumps, whoever leads; or _NONE."""
    if max(_count(one), _count(other)) - _count(opponents) >= target:
        return 0
    for number in range(target, _masters(one | other) + 1):
        top = _top(number, 0)
        if max(_count(one & top), _count(other & top)) >= target:
            return top
    return _NONE


@_inner
def _cashable(me: int, left: int, partner: int, right: int, trumps: int, target: int) -> int:
    """The cards that prove that the leader can cash `target` tricks at once; or _NONE.

    `trumps` is every card that wins out of its suit: the trump lane, or else the joker.
    """
    proof, left_ruffs, right_ruffs = 0, _count(left & trumps), _count(right & trumps)
    if trumps == _JOKER:
        tricks = _count((me | partner) & trumps)
    else:
        tricks, rounds = _masters(me & trumps), max(left_ruffs, right_ruffs)
        if tricks >= rounds:
            tricks, proof, left_ruffs, right_ruffs = _count(me & trumps), _top(rounds, 0), 0, 0
        else:
            proof = _top(min(tricks, target), 0)
    # A partner with nothing left but trumps would have to take the lead away.
    if partner & trumps and tricks + _count(partner & ~trumps) < target:
        return _NONE
    for lane in range(0 if trumps == _JOKER else 1, 4):
        if tricks >= target:
            break
        mine = _suit(me, lane)
        lefts, rights = _count(_suit(left, lane)), _count(_suit(right, lane))
        masters, rounds = _masters(mine), max(lefts, rights, _count(_suit(partner, lane)))
        winners = min(_count(mine) if masters >= rounds else masters, target - tricks)
        if left_ruffs:
            winners = min(winners, lefts)
        if right_ruffs:
            winners = min(winners, rights)
        tricks += winners
        proof |= _top(min(winners, rounds), lane)
    return proof if tricks >= target else _NONE


@_inner
def _safe_misere(contractor: int, defenders: int) -> int:
    """The cards that prove that the contractor is under the defenders in every suit; or _NONE."""
    proof = 0
    for lane in range(4):
        mine, theirs = _suit(contractor, lane), _suit(defenders, lane)
        if mine and theirs:
            if mine > theirs & -theirs:
                return _NONE
            proof |= theirs << (_WIDTH * lane)
    return proof


@_inner
def _plain_answer(kind: int, me: int, left: int, partner: int, right: int, seat: int, need: int) -> int:
    """The answer at the start of a trick, where it takes no search; or _NONE."""
    tricks = _count(me)
    if kind == MISERE:
        contractor = left | right if seat & 1 else me | partner
        if tricks == 0 or contractor & _JOKER:
            return 0 if tricks else _YES
        proof = _safe_misere(contractor, me | partner) if seat & 1 else _NONE
        return _NONE if proof == _NONE else proof | _YES
    if need <= 0 or need > tricks:
        return _YES if need <= 0 else 0
    ours, theirs = (0, _YES) if seat & 1 else (_YES, 0)
    target = tricks - need + 1 if seat & 1 else need
    trumps = _LANE if kind == TRUMPS else _JOKER
    if kind == TRUMPS:
        proof = _sure_trumps(left & trumps, right & trumps, (me | partner) & trumps, tricks - target + 1)
        if proof != _NONE:
            return proof | theirs
        proof = _sure_trumps(me & trumps, partner & trumps, (left | right) & trumps, target)
        if proof != _NONE:
            return proof | ours
    elif target == tricks and (left | right) & _JOKER:
        return theirs
    proof = _cashable(me, left, partner, right, trumps, target)
    return _NONE if proof == _NONE else proof | ours


@_inner
def _strength(place: int, led: int, kind: int) -> int:
    lane = place // _WIDTH
    if lane == JOKER_LANE or (lane == 0 and kind == TRUMPS):
        return 100 + place
    return place if lane == led else 0


@_inner
def _best_reply(hand: int, led: int, kind: int) -> int:
    cards = hand & (_LANE << (_WIDTH * led)) or hand & (_LANE if kind == TRUMPS else _JOKER)
    return _strength(_highest(cards), led, kind) if cards else 0


@_inner
def _lead_merit(place: int, me: int, left: int, partner: int, right: int, kind: int) -> int:
    lane, depth = place // _WIDTH, _WIDTH - 1 - place % _WIDTH
    mine, lefts = _suit(me, lane), _suit(left, lane)
    partners, rights = _suit(partner, lane), _suit(right, lane)
    trumps = _JOKER if kind != TRUMPS else _LANE if lane else 0
    # The fewer the replies, the sooner it is settled.
    merit = 200 - 4 * (_count(lefts) or 4) - 4 * (_count(rights) or 4)
    ruff = max(0 if lefts else left & trumps, 0 if rights else right & trumps)
    if not partners and partner & trumps > ruff:
        return merit + 55 + depth
    if ruff:
        return merit - 25 + depth
    if depth == 0:
        return merit + 50 + (10 if kind == TRUMPS and lane == 0 and lefts | rights else 0)
    if partners > lefts | rights:
        return merit + 45 + depth
    if not lefts | rights:
        return merit + (0 if kind == TRUMPS and lane == 0 else 40)
    if partners > rights:
        return merit + 15 + depth
    sequence = depth <= 2 and mine >> (place % _WIDTH - 1) & 1
    return merit + (22 if sequence else depth) - (15 if mine & _TOP else 0)


@_inner
def _reply_merit(place: int, me: int, strength: int, best: int, ours: bool, threat: int, help_: int) -> int:
    """`threat` and `help_` are the best that an opponent and the partner have yet to play."""
    depth, trumping = _WIDTH - 1 - place % _WIDTH, strength >= 100 > best
    low = (
        100
        + 2 * depth
        + (_count(_suit(me, place // _WIDTH)) if strength == 0 else 0)
        - 40 * (strength >= 100)
    )
    if (ours and best > threat) or help_ > max(best, threat):
        return low
    if strength > max(best, threat):
        return 200 + depth
    if strength > best and not trumping and help_ < 0 and not ours:
        return 150 + depth
    return low


@_inner
def _misere_merit(place: int, seat: int, contractor: int, strength: int, best: int, leading: bool) -> int:
    depth, theirs = _WIDTH - 1 - place % _WIDTH, _suit(contractor, min(place // _WIDTH, 3))
    if seat & 1 == 0:
        return 100 + depth if leading else 50 + depth if strength > best else 150 - depth
    if leading:
        forcing = theirs and (theirs & -theirs) >> (place % _WIDTH) > 0
        return 100 + (60 + depth if forcing else 30 - depth if theirs else 0)
    return 100 + (depth if strength and _count(contractor) else -depth)


@_inner
def _close_ranks(hand: int, card: int) -> int:
    """With `card` gone, those below it in its suit move up."""
    below = (card - 1) & _lane_of(card)
    return (hand & ~below) | ((hand & below) << 1)


@_inner
def _shape(hand: int) -> int:
    shape = 0
    for lane in range(4):
        shape = shape << 4 | _count(_suit(hand, lane))
    return shape


@partial(_inner, signature="int64(int64[::1]" + ", int64" * 12 + ")")
def _search(
    memory: Ints, me: int, left: int, partner: int, right: int, seat: int, need: int, barred: int,
    table: int, led: int, best: int, winner: int, only: int,
) -> int:  # fmt: skip
    """`table` is the cards of this trick, of which `winner` has played the strongest, of strength `best`.

    `barred` is the suits that a led joker may not name. `only` is a move to make first, or _NONE.
    """
    kind, played = memory[KIND], _count(table)
    head = shape = situation = 0
    odd, far = left | right, partner | right
    remembers = played == 0 and only == _NONE
    if remembers:
        answer = _plain_answer(kind, me, left, partner, right, seat, need)
        if answer != _NONE:
            return answer
        shape = _shape(me) << 48 | _shape(left) << 32 | _shape(partner) << 16 | _shape(right)
        situation = seat | (odd >> _JOKER_PLACE) << 2 | (far >> _JOKER_PLACE) << 3 | (me >> _JOKER_PLACE) << 4
        situation |= barred << 5 if (me | odd | far) & _JOKER else 0
        head = _HEADS + (((shape + situation) * 0x2545F4914F6CDD1D >> 40) & (_HEAD_COUNT - 1))
        entry = memory[head]
        while entry:
            cards, bound = memory[entry + 2] & _CARDS, memory[entry + 5]
            if (
                memory[entry + 3] == odd & cards and memory[entry + 4] == far & cards
                and memory[entry] == shape and memory[entry + 1] == situation
                and (bound >= need if memory[entry + 2] & _YES else bound <= need)
            ):  # fmt: skip
                return int(memory[entry + 2])
            entry = memory[entry + 6]

    legal = me & (_LANE << (_WIDTH * led)) if played else me
    if not legal:
        legal = _JOKER if me & _JOKER and memory[JOKER_FORCED] else me
    moves = end = _MOVES + 16 * (4 * _count(me) + played)
    contractor = left | right if seat & 1 else me | partner
    last = played == 3 - memory[ALONE]
    threat = _best_reply(left, led, kind) if played and not last else 0
    help_ = _best_reply(partner, led, kind) if played == 1 else -1
    # Of touching cards, one stands for all.
    choices = legal & ~(legal >> 1) if only == _NONE else 0
    while choices:
        place = _highest(choices)
        choices ^= 1 << place
        strength = _strength(place, led, kind)
        if place == _JOKER_PLACE and not played:
            for lane in range(4):
                if not barred >> lane & 1 or (barred == 15 and me == _JOKER):
                    memory[end] = (150 + _count(_suit(me, lane))) << 9 | lane << 6 | place
                    end += 1
            continue
        if kind == MISERE:
            merit = _misere_merit(place, seat, contractor, strength, best, played == 0)
        elif played:
            merit = _reply_merit(place, me, strength, best, (winner ^ seat) & 1 == 0, threat, help_)
        else:
            merit = _lead_merit(place, me, left, partner, right, kind)
        memory[end] = merit << 9 | place // _WIDTH << 6 | place
        end += 1
    if only != _NONE:
        memory[end] = only
        end += 1

    wanted = 0 if seat & 1 else _YES
    answer, as_good_as_tried = wanted ^ _YES, 0
    while end > moves:
        pick = moves
        for other in range(moves + 1, end):
            if memory[other] > memory[pick]:
                pick = other
        end -= 1
        move, memory[pick] = memory[pick], memory[end]
        place = move & 63
        card = 1 << place
        if card & as_good_as_tried:
            continue
        now_led = led if played else move >> 6 & 7
        now_barred, rest, now_table = barred, me ^ card, table | card
        renounces = played and place // _WIDTH != led and me & _JOKER
        if memory[JOKER_LEAD] == UNLED or (memory[JOKER_LEAD] == NOT_RENOUNCED and renounces):
            now_barred |= 1 << now_led
        strength = _strength(place, now_led, kind)
        now_best, now_winner = (strength, seat) if strength > best else (best, winner)
        mattered = gone = 0
        if last:
            # The trick's winner matters by its rank only if it beat another of its suit.
            top = 1 << (now_best % 100)
            if top != _JOKER and now_table & _lane_of(top) != top:
                mattered = _lane_of(top) & -top
            gone = now_table & _CARDS
        hands = (rest, left, partner, right)
        closing = gone
        while closing:
            lowest = closing & -closing
            closing ^= lowest
            hands = (
                _close_ranks(hands[0], lowest), _close_ranks(hands[1], lowest),
                _close_ranks(hands[2], lowest), _close_ranks(hands[3], lowest),
            )  # fmt: skip
        following = now_winner if last else 3 if memory[ALONE] and seat == 1 else (seat + 1) & 3
        found = 0
        if not (last and kind == MISERE and now_winner & 1 == 0):
            step = following - seat
            # Every argument is a variable: with a literal, a cached recursive call aborts the next process.
            found = _search(
                memory, hands[step & 3], hands[(step + 1) & 3], hands[(step + 2) & 3], hands[(step + 3) & 3],
                following, need - (last and kind != MISERE and now_winner & 1 == 0), now_barred,
                0 if last else now_table, now_led, 0 if last else now_best, now_winner, min(only, _NONE),
            )  # fmt: skip
        while gone:
            highest = 1 << _highest(gone)
            gone ^= highest
            if found & highest:
                found |= (found & _lane_of(highest)) >> 1
        found |= mattered
        if found & _YES == wanted:
            answer = found
            break
        answer |= found & _CARDS
        if card != _JOKER and not card & found:
            as_good_as_tried |= _lane_of(card) & ~found
    if answer & _YES != wanted:
        # Touching cards were tried as one, so if any of them matters, all do.
        while (answer & legal) >> 1 & legal & ~answer:
            answer |= (answer & legal) >> 1 & legal

    if remembers and memory[_USED] < MEMORY_SIZE:
        entry, cards = memory[_USED], answer & _CARDS
        memory[_USED] += 8
        memory[entry], memory[entry + 1], memory[entry + 2] = shape, situation, answer
        memory[entry + 3], memory[entry + 4], memory[entry + 5] = odd & cards, far & cards, need
        memory[entry + 6], memory[head] = memory[head], entry
    return answer


@jit
def forget(memory: Ints) -> None:
    memory[_HEADS:_ENTRIES] = 0
    memory[_USED] = _ENTRIES


@jit
def solve(
    memory: Ints, order: Ints, lanes: Ints, owners: Ints, state: Ints, card: int, named: int, low: int,
    high: int, guess: int,
) -> int:  # fmt: skip
    """The tricks to come for seats 0 and 2 if `card` (or -1, the best) is played, held within low..high.

    `order` has the cards from the top of each suit down, and `lanes` and `owners` say where each belongs.
    `state` is the seat to act, the barred suits, and this trick's suit, best card and its player.
    """
    seat, barred, led, best_card, winner = state[0], state[1], state[2], state[3], state[4]
    hands, depths = np.zeros(ON_TABLE + 1, np.int64), np.zeros(JOKER_LANE + 1, np.int64)
    only, best = _NONE, 0
    for each in order:
        if owners[each] != GONE:
            lane = lanes[each]
            place = _JOKER_PLACE if lane == JOKER_LANE else _WIDTH * lane + _WIDTH - 1 - depths[lane]
            depths[lane] += 1
            hands[owners[each]] |= 1 << place
            if each == card:
                only = (named if lane == JOKER_LANE else lane) << 6 | place
            if each == best_card:
                best = _strength(place, led, memory[KIND])
    while low < high:
        guess = min(max(guess, low + 1), high)
        found = _search(
            memory, hands[seat], hands[(seat + 1) & 3], hands[(seat + 2) & 3], hands[(seat + 3) & 3], seat,
            guess, barred, hands[ON_TABLE], led, best, winner, only,
        )  # fmt: skip
        low, high = (guess, high) if found & _YES else (low, guess - 1)
    return low
