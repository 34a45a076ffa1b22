"""How a hand or a game ended, and why, in words."""

from collections.abc import Callable, Iterable
from functools import partial

from fivehundred import Bid, Hand, Rules
from fivehundred.scoring import Result, Tally, contracting_sides, is_made, target_of
from fivehundred_words import Message, Text, m

from ...protocol import summaries
from ..model.absence import leaver
from ..model.practice import comparison
from ..model.table import Table

# Who made a seat's move, from the mark that the move carries.
NameOf = Callable[[int, str | None], Text]


def was_made(hand: Hand) -> bool | None:
    """None without a contract that was played out."""
    if hand.contract and hand.ended_by in ("play", "claim"):
        return is_made(hand.rules, hand.contract, hand.tricks_won, hand.tricks.partner)
    return None


def bidder(hand: Hand, name_of: NameOf) -> Text | None:
    calls = (call for call in reversed(hand.auction.calls) if (call.seat, call.bid) == hand.contract)
    return next((name_of(call.seat, call.by) for call in calls), None)


def headline(hand: Hand, name_of: NameOf) -> Message:
    contract, partner, made = hand.contract, hand.tricks.partner, was_made(hand)
    if (seat := hand.auction.redealer) is not None:
        return m.result.redeal(name=name_of(seat, None))
    if contract is None:
        has_bids = hand.ended_by not in ("passes", "play", "claim")
        return m.result.ended_in_auction() if has_bids else m.result.nobody_bid()
    who = [bidder(hand, name_of) or name_of(contract.seat, None)]
    if made is None:
        return m.result.hand_cut_short(who=who, bid=contract.bid)
    for helper in hand.exchangers[1:] if partner is None else [partner]:
        who.append(name_of(helper, next(by for seat, _, by in reversed(hand.moves) if seat == helper)))
    taken = sum(hand.tricks_won[side] for side in contracting_sides(hand.rules, contract, partner))
    return played(who, contract.bid, made, taken)


def played(who: list[Text], bid: Bid, made: bool, taken: int) -> Message:
    tricks = None if bid.is_misere else taken
    return m.result.hand_played(who=who, count=len(who), made=made, bid=bid, tricks=tricks)


def result(table: Table) -> Message:
    game = table.result
    if table.practice:
        return m.result.practice()
    if game.outcome == "abandoned":
        return m.result.abandoned()
    if table.daily:  # What counts there is how others did with the same cards.
        return m.result.daily()
    names = _names(table, game.winners)
    return m.result.won(names=names, count=len(names)) if names else m.result.tied()


def why_over(table: Table) -> Message | None:
    game = table.game
    if table.fixture and (correction := table.fixture.correction):
        names = [table.at(number).person.name for number in range(len(table.seats))]
        return m.result.corrected(
            result=summaries.of_result(names, correction.scores), note=correction.note or None
        )
    if table.closed_by_operator:
        return m.result.closed()
    if table.practice:
        return comparison(table, table.practice)
    if table.stopped and table.fixture and table.fixture.stop:
        return m.result.ended_by_director()
    if table.stopped:
        return m.result.nobody_came() if table.nobody_came else m.result.time_is_up()
    if game.outcome == "abandoned":
        return m.result.daily_unfinished() if table.daily else None
    if game.outcome == "conceded":
        return m.result.conceded(names=_names(table, {0, 1}.difference(game.winners)))
    hand, last = game.sheet[-1]
    return by_the_score(game.rules, hand.tally, last, game.hands_played, partial(_names, table))


def by_the_score(
    rules: Rules, tally: Tally, last: Result, hands: int, names_of: Callable[[Iterable[int]], list[Text]]
) -> Message | None:
    """Why the last of so many hands ended a game. `names_of` takes sides."""
    (contract, tricks, partner), target = tally, target_of(rules)
    made = contract and is_made(rules, contract, tricks, partner)
    contractors = contracting_sides(rules, contract, partner) if made else ()
    out = [side for side in last.winners if last.scores[side] >= target]
    if out and ((by_contract := out[0] in contractors) or rules.win == "any"):
        return m.result.reached(names=names_of(out), target=int(target), by_contract=by_contract)
    if (lowest := min(last.scores)) <= -target:
        fallen = (side for side, score in enumerate(last.scores) if score == lowest)
        return m.result.fell(names=names_of(fallen), score=lowest, limit=-int(target))
    return m.result.last_hand(hands=hands) if hands == rules.hands else None


def why_unrated(table: Table) -> Message | None:
    if not (table.settings.rated and table.started):
        return None
    left = leaver(table) if table.over else next(filter(table.has_changed_hands, table.deserted), None)
    if left is not None:
        return m.result.unrated_left(name=table.holders[left][1].name)
    return m.result.unrated_abandoned() if table.game.outcome == "abandoned" else None


def _names(table: Table, sides: Iterable[int]) -> list[Text]:
    return [table.name_at(seat) for side in sides for seat in table.settings.rules.sides[side]]
