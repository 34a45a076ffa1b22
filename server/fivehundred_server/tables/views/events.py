"""What just happened, for narration and animation. All of it is public."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import asdict, replace

from fivehundred import Phase
from fivehundred_words import m

from ...protocol import summaries, updates
from .. import entries as e
from ..model.table import Offer, Table
from .news import answerer, text_of
from .view import hand_scored, names_at


def events(before: Table, change: e.Change, after: Table) -> list[updates.Event]:
    found = (
        of_move(before, change, after) if type(change) is e.Moved else list(_of_table(before, change, after))
    )
    if before.offer:
        found[:0] = _of_offer(before, before.offer, change, after)
    if after.host is not before.host and after.host and not before.is_host(after.host.id):
        found.append(updates.HostChanged(after.host.name))
    game = after.game
    if len(game.sheet) > len(before.game.sheet):
        found.append(hand_scored(game.sheet[-1], names_at(after)))
    if game.outcome and not before.over:
        found.append(updates.GameOver(game.winner, game.scores, game.outcome, game.winners))
    if after.setup_seq == before.setup_seq and type(change) is e.Moved:
        return found
    return [_with_text(event, before, change, after) for event in found]


def _with_text(event: updates.Event, before: Table, change: e.Change, after: Table) -> updates.Event:
    text = text_of(event, before, change, after)
    return replace(event, text=text) if text else event


def _of_offer(before: Table, offer: Offer, change: e.Change, after: Table) -> Iterator[updates.Event]:
    about = (offer.id, offer.kind, offer.seat)
    if isinstance(change, e.Answered):
        name = answerer(before, change.seat)
        # Released programs look for this one first.
        if not after.offer:
            yield updates.OfferClosed(*about, change.accept, "accepted" if change.accept else "declined")
        yield updates.OfferAnswered(offer.id, offer.kind, change.seat, name, change.accept)
    elif not after.offer:
        yield updates.OfferClosed(
            *about, False, "lapsed" if isinstance(change, e.OfferLapsed) else "overtaken"
        )


def of_move(before: Table, change: e.Moved, after: Table) -> list[updates.Event]:
    number, hand = change.seat, after.game.hand
    assert hand is not None
    tricks, for_person = hand.tricks, change.by_bot and after.at(number).level is None
    timeout = for_person and not before.at(number).stand_in
    found: list[updates.Event]
    if play := change.play:
        trick = tricks.current or tricks.completed[-1].plays
        found = [updates.CardPlayed(number, play.card, play.suit, for_person, timeout, trick[-1].source)]
        if tricks.called and tricks.called.card is play.card:
            found.append(_with_text(updates.PartnerShown(number), before, change, after))
        if not tricks.current:
            found.append(updates.TrickWon(tricks.completed[-1].winner))
            for owner, piles in enumerate(hand.deal.piles):
                found += (
                    updates.Turned(owner, under) for under, top in piles if any(p.card is top for p in trick)
                )
    elif change.bid:
        found = [updates.BidMade(number, change.bid, for_person, timeout)]
        if hand.contract:
            found.append(updates.AuctionWon(*hand.contract))
        elif hand.phase is Phase.PLAY:
            found.append(_with_text(updates.NoContract(), before, change, after))
    else:
        discard = change.discard
        assert discard is not None
        passes = hand.phase is Phase.EXCHANGE
        alone = hand.rules.variant.calls_partner and not (discard.call or tricks.is_misere)
        found = [
            updates.Discarded(number, discard.joker_suit, for_person, timeout, discard.call, alone, passes)
        ]
    if after.seats is not before.seats and after.at(number).stand_in != before.at(number).stand_in:
        found.append(_about("stand_in" if after.at(number).stand_in else "back", after, number))
    return found


def _of_table(before: Table, change: e.Change, after: Table) -> Iterator[updates.Event]:
    host = before.host.name if before.host else ""
    match change:
        case e.Dealt(deal):
            yield from (_about("seated", after, n) for n in after.people if before.at(n).successor)
            late = (n for n, seat in after.people.items() if seat.stand_in and not before.at(n).stand_in)
            yield from (_about("stand_in", after, number) for number in late)
            if before.knocking:
                yield updates.KnockLapsed(before.knocking.name)
            yield updates.Dealt(deal.dealer)
        case e.Restored(_, deal):
            yield updates.Restored()
            if deal:
                yield from _of_table(before, e.Dealt(deal), after)
        case e.Directed():
            yield from _of_fixture(before, after)
        case e.Configured(settings):
            yield updates.SettingsChanged(
                host, summaries.of_changes(_named(before, before.settings), _named(after, settings))
            )
        case e.Knocked(person):
            yield updates.Knocked(person.name)
        case e.KnockAnswered(None) if before.knocking:
            yield updates.KnockRefused(before.knocking.name)
        case e.KnockAnswered():
            yield from _of_table(before, e.Configured(after.settings), after)
            yield _about("seated", after, len(before.seats))
        case e.Seated(number):
            yield _about("seated", after, number)
        case e.SeatChanged(one, other, by_host=by_host):
            if by_host:
                yield updates.Swapped((one, other), host)
            yield from (_about("seated", after, n) for n in (other, one) if n in after.people)
        case e.Drawn(order):
            yield updates.Drawn(host)
            yield from (_about("seated", after, n) for n in after.people if order[n] != n)
        case e.BotsSeated(bots):
            yield from (_about("seated", after, number) for number, _ in bots)
        case e.Readied(number):
            yield _about("ready", after, number)
        case e.Removed(number, by=remover):
            person = before.at(number).person
            yield updates.SeatEvent(
                "removed", number, person.name, remover, person.id, after.is_banned(person.id)
            )
        case e.SpectatorRemoved(person, ban):
            yield updates.SpectatorRemoved(person.id, person.name, host, ban)
        case e.Readmitted(user):
            yield from (
                updates.Readmitted(person.name, host) for person in before.banned if person.id == user
            )
        case e.Transferred(user) if (moved := before.seat_of(user)) is not None:
            yield _about("seat_given", after, moved)
        case e.Left(user) if (left := before.seat_of(user)) is not None:
            yield _about("left", before, left)
        case e.WentOn(number):
            yield _about("went_on", after, number)
        case e.Offered(number, kind):
            yield updates.Offered(after.seq, kind, number)
        case e.PresenceChanged(number, present) if present != before.at(number).present:
            yield _about("returned" if present else "away", after, number)
        case e.StandInChanged(number, stand_in, by):
            yield _about("stand_in" if stand_in else "back", after, number, by.name if by else None)
        case e.PauseChanged(None, paused):
            yield updates.HostPaused(host) if paused else updates.HostResumed(host)
        case e.PauseChanged(int(number), paused):
            yield _about("paused" if paused else "resumed", after, number)
        case e.SeatPromised(number, person):
            yield updates.SeatEvent("seat_promised", number, person.name)
        case e.SeatAsked(number, person):
            yield updates.SeatEvent("seat_asked", number, person.name)
        case e.SeatAnswered(number, accept) if asker := before.at(number).asked_by:
            given: updates.SeatEventType = "seat_promised" if after.at(number).successor else "seat_given"
            yield updates.SeatEvent(given if accept else "seat_refused", number, asker.name)
        case e.Abandoned(by_operator=True):
            yield updates.Closed()
        case e.Rematched(number, new_partners):
            yield updates.SeatEvent(
                "rematch", number, after.at(number).person.name, new_partners=new_partners
            )


def _named(table: Table, settings: e.Settings) -> dict[str, Any]:
    return asdict(settings) | {"name": table.name}


def _of_fixture(before: Table, after: Table) -> Iterator[updates.Event]:
    for number in range(len(after.seats)):
        was, seat = before.at(number), after.at(number)
        if seat.person.id != was.person.id:
            yield _about("seat_given", after, number)
        elif seat.stand_in and not was.stand_in:
            yield _about("stand_in", after, number)
    if after.paused != before.paused and not after.over:
        yield (updates.HostPaused if after.paused else updates.HostResumed)(m.name.director())


def _about(
    kind: updates.SeatEventType, table: Table, number: int, by: str | None = None
) -> updates.SeatEvent:
    return updates.SeatEvent(kind, number, table.at(number).person.name, by)
