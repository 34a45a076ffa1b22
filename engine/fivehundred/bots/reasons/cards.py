"""Why to play a card."""

from ...cards import Card, Suit
from ...moves import Play
from ..heuristics.memory import Memory
from .wording import counted, number, one_of


def why_card(memory: Memory, play: Play) -> str:
    if len(memory.legal) == 1 and len(memory.known.joker_suits) <= 1:
        return "it is the only card that you may play"
    if memory.known.tricks.is_misere:
        return _in_misere(memory, play)
    return _to_follow(memory, play.card) if memory.trick else _to_lead(memory, play)


def _to_lead(memory: Memory, play: Play) -> str:
    card, suit = play.card, memory.ranking.suit_of(play.card)
    if suit is None:
        assert play.suit
        out = len(memory.unseen[play.suit])
        why = f"to draw the {number(out)} that you have not seen" if out else "which nobody else can follow"
        return f"lead the joker as a {one_of(play.suit)}, {why}"
    if suit is memory.trumps:
        return _to_lead_trumps(memory, card, suit)
    ruffers = [seat for seat in memory.partners if memory.will_trump(seat, suit)]
    if ruffers and not memory.is_master(card):
        if memory.known.piles:
            return f"your other place has no {suit.label}, and can trump"
        return f"{_name(memory, ruffers[0])} has no {suit.label}, and may be able to trump"
    if not any(memory.may_beat(seat, card) for seat in memory.opponents):
        if not any(memory.may_hold(seat, suit) for seat in memory.opponents):
            if any(memory.may_trump(seat) for seat in memory.opponents):
                return f"they have no {suit.label} left, so it takes a trump to beat this"
            return f"run your {suit.label}: they have none left"
        return f"cash your winner: no opponent has a higher {one_of(suit)}"
    partners = memory.known.rules.variant.partners_of(memory.known.seat)
    if any(seat in partners and bid.trumps is suit for seat, bid, _ in memory.known.auction.calls):
        return f"lead the {suit.label} that partner bid"
    leads = (trick.plays for trick in memory.known.tricks.completed)
    if any(plays[0].seat in partners and memory.ranking.suit_led(plays) is suit for plays in leads):
        return f"return the {suit.label} that partner led"
    if short := [s for s in memory.opponents if memory.will_trump(s, suit) and not memory.known.piles]:
        return f"{_name(memory, short[0])} has no {suit.label}, so they must trump this or let it go"
    mine = memory.mine[suit]
    if len(mine) == 1 and memory.trumps and memory.mine[memory.trumps]:
        return f"lead your last {one_of(suit)}, so that you can trump the next"
    if memory.above(card) == 1:
        return f"drive out the one higher {one_of(suit)} that you have not seen"
    if card is mine[-1]:
        return f"lead your lowest {one_of(suit)}, and let the higher cards come to you"
    higher = counted(memory.above(card), f"higher {one_of(suit)}")
    return f"work on {suit.label}: you hold {number(len(mine))}, and {higher} may be out"


def _to_lead_trumps(memory: Memory, card: Card, trumps: Suit) -> str:
    holders, out = [seat for seat in memory.opponents if memory.may_trump(seat)], len(memory.unseen[trumps])
    if not holders:
        return "no opponent has a trump left"
    if any(memory.may_beat(seat, card) for seat in holders):
        return f"lead a trump, to flush out the {counted(memory.above(card), 'higher trump')} still unseen"
    if out > 1:
        return f"draw trumps from the top: up to {number(out)} are still out"
    # Only the contractor knows that it was not discarded, and with piles it may lie under one.
    is_held = memory.known.discards and not memory.known.piles and not memory.partner_may_hold(trumps)
    if is_held and len(holders) == 1:
        return f"draw the last trump: {_name(memory, holders[0])} still has one"
    return "draw the last trump: one is still unseen"


def _to_follow(memory: Memory, card: Card) -> str:
    best, led, suit = memory.ranking.winning(memory.trick), memory.led, memory.ranking.suit_of(card)
    assert led
    winner, beats = memory.seat_of(best), memory.strength(card) > memory.strength(best.card)
    beaters = [other for other in memory.legal if memory.strength(other) > memory.strength(best.card)]
    is_ours, is_lowest = (
        winner in memory.partners,
        card is memory.mine[suit][-1] or _equals_lowest(memory, card),
    )
    threats = [seat for seat in memory.yet_to_play if seat in memory.opponents]
    if beats and is_ours:
        if any(_may_beat(memory, seat, best.card) for seat in threats):
            how = "trump" if suit is memory.trumps and suit is not led else "go over"
            return f"{how} the {best.card.label}, which a later player might beat"
        return f"overtake the {best.card.label}, so that the next lead is yours"
    if beats:
        if suit is not led:
            return (
                f"you have no {led.label}, so trump" if suit else "the joker takes this trick, and the lead"
            )
        if not any(_may_beat(memory, seat, card) for seat in threats):
            return "win it as cheaply as you can" if card is beaters[-1] else "no opponent can beat this card"
        if not any(memory.may_beat(seat, card) for seat in threats):
            return f"no opponent has a higher {one_of(led)}, so it wins unless they cannot follow"
        return f"cover the {best.card.label}, so that it costs them a higher card to win"
    if suit is not led:
        spare = (
            f"the {card.label}" if suit is None or len(memory.mine[suit]) > 1 else f"your last {one_of(suit)}"
        )
        if is_ours:
            return f"{_name(memory, winner)} is winning, so let go of {spare}"
        return (
            f"keep the {beaters[-1].label} for a later trick, and let go of {spare}"
            if beaters
            else f"you cannot win this trick, so let go of {spare}"
        )
    if is_ours:
        if is_lowest:
            return f"{_name(memory, winner)} is winning, so play low"
        return f"unblock under the {best.card.label}, and keep a low {one_of(led)} that is not in the way"
    if beaters:
        return f"duck, and keep the {beaters[0].label} for a later trick"
    return f"you cannot beat the {best.card.label}" + (", so play low" if is_lowest else "")


def _in_misere(memory: Memory, play: Play) -> str:
    known, card, suit = memory.known, play.card, memory.ranking.suit_of(play.card)
    assert known.contract
    is_mine, who = known.contract.seat == known.seat, _name(memory, known.contract.seat)
    if suit is None:
        return "the joker wins any trick that it is in" + (
            "" if is_mine else ", so be rid of it before it spoils one"
        )
    if not memory.trick:
        theirs = [other for other in known.open_hand or () if memory.ranking.suit_of(other) is suit]
        if not is_mine and theirs and theirs[-1].rank > card.rank:
            return f"{who} cannot duck it: their lowest {one_of(suit)} is the {theirs[-1].label}"
        if not is_mine and memory.is_master(card) and not any(other.rank > card.rank for other in theirs):
            return f"take a round of {suit.label} from the top, and keep the lead"
        under = counted(memory.below(card), f"unseen {one_of(suit)}")
        return f"it can be ducked by {under}, and beaten by {number(memory.above(card))}"
    best = memory.ranking.winning(memory.trick)
    if suit is not memory.led:
        return (
            f"you cannot follow, so be rid of a {one_of(suit)} that could win a trick later"
            if memory.below(card)
            else f"you cannot follow, so shorten your {suit.label}"
        )
    is_under = memory.strength(card) < memory.strength(best.card)
    if is_mine:
        return (
            f"stay under the {best.card.label}"
            if is_under
            else f"it is winning, and {counted(memory.above(card), 'unseen card')} could beat it"
        )
    if best.seat == known.contract.seat:
        return f"stay under {who}'s {best.card.label}" if is_under else f"overtake {who}'s {best.card.label}"
    if known.contract.seat not in memory.yet_to_play:
        return f"{who} has ducked this trick, so any {one_of(suit)} is safe to be rid of"
    if is_under:
        return f"it stays under the {best.card.label}, so {who} has no more room to duck"
    return f"win this round of {suit.label}, unless {who} has to go higher"


def _may_beat(memory: Memory, seat: int, card: Card) -> bool:
    return any(
        memory.strength(other) > memory.strength(card)
        for suit, others in memory.unseen.items()
        if memory.may_hold(seat, suit)
        for other in others
    )


def _equals_lowest(memory: Memory, card: Card) -> bool:
    return memory.above(card) == memory.above(memory.mine[memory.ranking.suit_of(card)][-1])


def _name(memory: Memory, seat: int) -> str:
    variant, me = memory.known.rules.variant, memory.known.seat
    if seat % len(variant.seats) == me:
        return "your other card"
    return "partner" if variant.partners_of(me) == (seat,) else variant.seat_names[seat % len(variant.seats)]
