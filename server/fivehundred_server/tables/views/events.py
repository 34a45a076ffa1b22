"""What just happened, for narration and animation. All of it is public."""

from collections.abc import Iterator

from fivehundred import Discard, Phase, Play

from ...protocol import updates
from ..model import changes as e
from ..model.table import Table
from .view import hand_scored


def events(before: Table, change: e.Change, after: Table) -> list[updates.Event]:
    found: list[updates.Event] = []
    if (offer := before.offer) and not after.offer:
        accepted = isinstance(change, e.Answered) and change.accept
        found.append(updates.OfferClosed(offer.id, offer.kind, offer.seat, accepted))
    found += (
        _of_move(before, change, after) if isinstance(change, e.Moved) else _of_table(before, change, after)
    )
    if after.host and not before.is_host(after.host.id):
        found.append(updates.HostChanged(after.host.name))
    game = after.game
    if len(game.sheet) > len(before.game.sheet):
        found.append(hand_scored(game.sheet[-1]))
    if game.outcome and not before.over:
        found.append(updates.GameOver(game.winner, game.scores, game.outcome))
    return found


def _of_move(before: Table, change: e.Moved, after: Table) -> Iterator[updates.Event]:
    number, hand = change.seat, after.game.hand
    assert hand is not None
    was, seat = before.at(number), after.at(number)
    for_person = change.by_bot and seat.level is None
    if isinstance(move := change.move, Play):
        yield updates.CardPlayed(number, move.card, move.suit, for_person)
        if not hand.tricks.current:
            yield updates.TrickWon(hand.tricks.completed[-1].winner)
    elif isinstance(move, Discard):
        yield updates.Discarded(number, move.joker_suit, for_person)
    else:
        yield updates.BidMade(number, move, for_person)
        if hand.contract and hand.phase is Phase.EXCHANGE:
            yield updates.AuctionWon(*hand.contract)
    if seat.stand_in != was.stand_in:
        yield _about("stand_in" if seat.stand_in else "back", after, number)


def _of_table(before: Table, change: e.Change, after: Table) -> Iterator[updates.Event]:
    match change:
        case e.Dealt(deal):
            yield from (_about("seated", after, n) for n in after.people if before.at(n).successor)
            yield updates.Dealt(deal.dealer)
        case e.Configured():
            yield updates.SettingsChanged()
        case e.Seated(number):
            yield _about("seated", after, number)
        case e.SeatChanged(one, other):
            yield from (_about("seated", after, n) for n in (other, one) if n in after.people)
        case e.BotsSeated(bots):
            yield from (_about("seated", after, number) for number, _ in bots)
        case e.Readied(number):
            yield _about("ready", after, number)
        case e.Removed(number):
            yield _about("removed", before, number)
        case e.Left(user) if (left := before.seat_of(user)) is not None:
            yield _about("left", before, left)
        case e.WentOn(number):
            yield _about("went_on", after, number)
        case e.Offered(number, kind):
            yield updates.Offered(after.seq, kind, number)
        case e.PresenceChanged(number, present) if present != before.at(number).present:
            yield _about("returned" if present else "away", after, number)
        case e.StandInChanged(number, stand_in):
            yield _about("stand_in" if stand_in else "back", after, number)
        case e.PauseChanged(number, paused):
            yield _about("paused" if paused else "resumed", after, number)
        case e.SeatPromised(number, person):
            yield updates.SeatEvent("seat_promised", number, person.name)
        case e.SeatAsked(number, person):
            yield updates.SeatEvent("seat_asked", number, person.name)
        case e.SeatAnswered(number, accept) if asker := before.at(number).asked_by:
            given: updates.SeatEventType = "seat_promised" if after.at(number).successor else "seat_given"
            yield updates.SeatEvent(given if accept else "seat_refused", number, asker.name)
        case e.Rematched(number):
            yield _about("rematch", after, number)


def _about(kind: updates.SeatEventType, table: Table, number: int) -> updates.SeatEvent:
    return updates.SeatEvent(kind, number, table.at(number).person.name)
