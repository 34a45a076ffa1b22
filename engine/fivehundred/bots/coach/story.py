"""Why a contract failed, in hindsight. It looks at every card, so no grade may rest on it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...bids import Bid
from ...deal import HAND_SIZE
from ...game import ScoredHand
from ...hand import Hand, Phase
from ...knowledge import Knowledge
from ...moves import Discard, Move, Play
from ...records.review import Chance, Shown, Story, move_made
from ..fast.play import apply
from ..fast.primitives import Ints
from ..fast.translation import actions_of, as_known, dealt, move_of
from ..policy.network import networks_for
from ..policy.plans import Plan, likeliest_plans
from ..search.batches import MADE, Batch
from ..search.playouts import Goal, Playouts, play_out
from ..solver import Solver, can_solve

_DEALS, _DISCARDS = 256, 6
# A contract wins about what it loses, so it should make half of the time. This allows for the deals' noise.
_FAIR = 0.45
# Below this, a chance that needed the defence's help is not the main story.
_LONG_SHOT = 1 / 3


class _Position(NamedTuple):
    """One moment of the true deal, in both engines."""

    hand: Hand
    state: Ints

    def after(self, move: Move) -> "_Position":
        state = self.state.copy()
        for action in actions_of(state, move):
            apply(state, action)
        return _Position(self.hand.apply(move), state)

    def likeliest(self, most: int) -> list[Move]:
        """The policy's moves, on what the seat to act can see."""
        return [move_of(self.state, plan.actions) for plan in likeliest_plans(self.state, most)]


class _Turn(NamedTuple):
    """A position after so many `steps`, and the move that was `made` there. A hand's last has none."""

    steps: int
    position: _Position
    made: Move | None


def story_of(scored: ScoredHand, earlier: int) -> Story | None:
    """None unless the contract failed, or its side conceded the game before making it."""
    played, before = scored.hand, scored.result.before
    if not _has_failed(scored):
        return None
    turns = list(_turns(played, before, earlier))
    after_auction = turns[len(played.auction.calls) :]
    chance = (_solved_chance if can_solve(played.rules) else _played_chance)(after_auction)
    bid = max(turn.steps for turn in turns if isinstance(turn.made, Bid) and turn.made is not Bid.PASS)
    made, deals = _odds(turns[bid].position.hand, played, before, earlier)
    story: Story = {
        "kind": "unlucky" if made >= _FAIR * deals else "overbid",
        "step": bid + 1,
        "made": made,
        "deals": deals,
        "solved": can_solve(played.rules) and after_auction[-1].position.hand.phase is Phase.PLAY,
    }
    if chance:
        story["chance"] = chance
        if _is_the_cause(chance, turns[chance["step"] - 1], is_long_shot=made < _LONG_SHOT * deals):
            story["kind"] = "lost"
    return story


def _is_the_cause(chance: Chance, turn: _Turn, *, is_long_shot: bool) -> bool:
    """Some odd move often happens to work. That is no cause, unless it is a card and the solver proves it."""
    if turn.made is None:
        return True
    if is_long_shot and chance["shown"] != "always":
        return False
    return (chance["at"] == "card" and chance["shown"] != "against_bots") or not _is_usual(turn)


def _is_usual(turn: _Turn) -> bool:
    return _is_alike(turn.position.hand, turn.position.likeliest(1)[0], turn.made)


def _has_failed(scored: ScoredHand) -> bool:
    hand = scored.hand
    if hand.contract is None:
        return False
    if hand.ended_by == "concession" and not _is_settled(hand):
        return hand.rules.variant.side_of[hand.contract.seat] not in scored.result.winners
    return _is_settled(hand) and not _is_made(hand)


def _contractors(hand: Hand) -> set[int]:
    """Their seats, with the holder of a called card even before it is played."""
    assert hand.contract is not None
    seat, called = hand.contract.seat, hand.tricks.called
    holders = (each for each, cards in enumerate(hand.deal.hands) if called and called.card in cards)
    return {seat, *hand.rules.variant.partners_of(seat), *holders}


def _taken(hand: Hand) -> int:
    return sum(hand.tricks_won[side] for side in {hand.rules.variant.side_of[s] for s in _contractors(hand)})


def _is_made(hand: Hand) -> bool:
    assert hand.tricks.terms is not None
    return hand.tricks.terms.is_made(_taken(hand))


def _is_settled(hand: Hand) -> bool:
    """Whether the tricks that are left can no longer make or break the contract."""
    terms = hand.tricks.terms
    assert terms is not None
    taken, left = _taken(hand), HAND_SIZE - sum(hand.tricks_won)
    return len({terms.is_made(taken + more) for more in range(left + 1)}) == 1


def _turns(played: Hand, before: tuple[int, ...], earlier: int) -> Iterator[_Turn]:
    deal, rules = played.deal, played.rules
    position = _Position(Hand.dealt(deal, rules), dealt(deal, rules, before, earlier))
    for steps, (_, move, _) in enumerate(played.moves):
        yield _Turn(steps, position, move)
        position = position.after(move)
    if position.hand.to_act is not None:
        yield _Turn(len(played.moves), position, None)


def _odds(at_the_bid: Hand, played: Hand, before: tuple[int, ...], earlier: int) -> tuple[int, int]:
    """How often the contract makes, and on how many deals that fit what its bidder knew."""
    assert played.contract is not None
    state = as_known(Knowledge.of(at_the_bid, played.contract.seat, before, earlier))
    calls = played.auction.calls[len(at_the_bid.auction.calls) :]
    rest = Plan(tuple(action for call in calls for action in actions_of(state, call.bid)), 0)
    (outcomes,) = Playouts(state, np.random.default_rng(0), Goal()).outcomes([rest], _DEALS)
    return int(outcomes[:, MADE].sum()), len(outcomes)


def _open_turns(turns: list[_Turn]) -> Iterator[_Turn]:
    """Where the contractors could still have changed the result, latest first."""
    for turn in reversed(turns):
        hand = turn.position.hand
        if (turn.made is None or hand.to_act in _contractors(hand)) and not _is_settled(hand):
            yield turn


def _chance(turn: _Turn, line: list[Move], shown: Shown) -> Chance:
    return {
        "at": "end" if turn.made is None else "discard" if isinstance(turn.made, Discard) else "card",
        "step": turn.steps + 1,
        "trick": len(turn.position.hand.tricks.completed) + 1,
        "shown": shown,
        "line": [move_made(move) for move in line],
    }


def _solved_chance(turns: list[_Turn]) -> Chance | None:
    """The last moment at which the contract could be made against any defence."""
    solver = Solver()
    for turn in _open_turns(turns):
        if move := _sure_move(solver, turn.position, turn.made):
            leads = (each.position for each in turns if each.position.hand.phase is Phase.PLAY)
            is_play = turn.position.hand.phase is Phase.PLAY
            slipped = is_play and not _can_make(solver, next(leads))
            return _chance(turn, _line(turn.position, move, solver), "after_a_slip" if slipped else "always")
    return None


def _can_make(solver: Solver, position: _Position) -> bool:
    """With open cards, against any defence. A partner who has yet to discard does so as the policy would."""
    hand = position.hand
    if hand.phase is Phase.EXCHANGE:
        return _can_make(solver, position.after(position.likeliest(1)[0]))
    if _is_settled(hand):
        return _is_made(hand)
    assert hand.contract and hand.tricks.terms and hand.to_act is not None
    solver.set_up(hand.tricks, hand.to_act, hand.contract.seat, hand.held)
    need = 1 if hand.tricks.is_misere else hand.tricks.terms.least - _taken(hand)
    return solver.tricks(low=need - 1, high=need, guess=need) == need


def _sure_move(solver: Solver, position: _Position, failed: Move | None = None) -> Move | None:
    """The most natural move after which the contract can still be made, if there is one."""
    if position.hand.phase is Phase.EXCHANGE:
        moves = [move for move in position.likeliest(_DISCARDS) if not _is_alike(position.hand, move, failed)]
    elif _can_make(solver, position):
        moves = [*position.likeliest(HAND_SIZE), *_plays(position.hand)]
    else:
        return None
    return next((move for move in moves if _can_make(solver, position.after(move))), None)


def _played_chance(turns: list[_Turn]) -> Chance | None:
    """The last moment at which the policy, playing on in every seat, makes it only after another move.

    One where the policy would have moved otherwise comes first.
    """
    tries = [(turn, move) for turn in _open_turns(turns) for move in _tries(turn)]
    if not tries:
        return None
    states = np.array([turn.position.state for turn, _ in tries])
    batch = Batch(states, [actions_of(turn.position.state, move) for turn, move in tries])
    play_out(batch, networks_for(turns[0].position.hand.rules.players))
    making = [each for each, made in zip(tries, batch.results()[:, 0, MADE], strict=True) if made]
    sound = {turn.steps for turn, move in making if move == turn.made}
    turning = [(turn, move) for turn, move in making if turn.steps not in sound]
    for turn, move in sorted(turning, key=lambda each: _is_usual(each[0])):
        if line := _line(turn.position, move):
            return _chance(turn, line, "against_bots")
    return None


def _tries(turn: _Turn) -> list[Move]:
    """The move that was made, and its rivals. Where play stopped, only the policy's."""
    position, hand = turn.position, turn.position.hand
    if turn.made is None:
        return position.likeliest(1)
    moves = position.likeliest(_DISCARDS) if hand.phase is Phase.EXCHANGE else _plays(hand)
    rivals = [move for move in moves if not _is_alike(hand, move, turn.made)]
    return [turn.made, *rivals] if rivals else []


def _plays(hand: Hand) -> list[Move]:
    assert hand.to_act is not None
    suits = hand.tricks.joker_suits(hand.to_act, hand.playable(hand.to_act))
    return [Play(card, suit) for card in hand.legal_cards for suit in (card.is_joker and suits) or [None]]


def _is_alike(hand: Hand, move: Move, other: Move | None) -> bool:
    """Whether they are one move, or touching cards, between which only a quirk of the policy could tell."""
    if isinstance(move, Discard) and isinstance(other, Discard):
        return (set(move.cards), move.joker_suit, move.call) == (
            set(other.cards),
            other.joker_suit,
            other.call,
        )
    if not (isinstance(move, Play) and isinstance(other, Play)):
        return False
    ranking, called = hand.tricks.ranking, hand.tricks.called
    suit = ranking.suit_of(move.card)
    # Which pile is uncovered matters, and so does playing the called card.
    if hand.tricks.source == "piles" or suit is None or (called and called.card in (move.card, other.card)):
        return move == other
    assert hand.to_act is not None
    gone = {each.card for trick in hand.tricks.completed for each in trick.plays}
    others = set(hand.rules.pack) - gone - {*hand.held[hand.to_act], *hand.aside}
    low, high = sorted(map(ranking.height, (move.card, other.card)))
    between = any(ranking.suit_of(card) is suit and low < ranking.height(card) < high for card in others)
    return ranking.suit_of(other.card) is suit and not between


def _line(position: _Position, first: Move, solver: Solver | None = None) -> list[Move]:
    """The policy's play to the end, put right by the solver if there is one. Empty if the contract fails."""
    line = [first]
    while (position := position.after(line[-1])).hand.to_act is not None:
        hand = position.hand
        is_guided = hand.phase is Phase.PLAY and hand.to_act in _contractors(hand)
        sure = _sure_move(solver, position) if solver and is_guided else None
        line.append(sure or position.likeliest(1)[0])
    return line if _is_made(position.hand) else []
