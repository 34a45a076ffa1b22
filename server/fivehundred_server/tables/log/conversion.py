"""Between the model's changes and their stored forms, in both directions."""

from collections.abc import Iterable
from typing import Any, assert_never

import msgspec

from fivehundred import Bid, Card, Deal, Discard, Move, Pile, Play, Rules, Suit
from fivehundred.scoring import Result

from ...protocol.users import Person
from ..model import changes as e
from ..model.table import Fixture, Practice, Reserved, Settings
from . import entries as s


def store_change(change: e.Change) -> s.Change:
    match change:
        case e.Moved(seat, move, by_bot, result):
            return s.Moved(seat, *store_move(move), by_bot, store_result(result))
        case e.Dealt(deal):
            return s.Dealt(store_deal(deal))
        case e.Created(
            host, settings, rematch_id, secret, deals, quick, earlier_wins, reserved, wins, banned, fixture
        ):
            seats = tuple(_store_reserved(seat) if seat else None for seat in reserved)
            set_deals = tuple(map(store_deal, deals))
            return s.Created(
                store_anyone(host),
                store_settings(settings),
                rematch_id,
                secret,
                set_deals,
                quick,
                earlier_wins,
                seats,
                wins,
                tuple(map(store_person, banned)),
                store_fixture(fixture) if fixture else None,
                daily=change.daily,
                practice=store_practice(change.practice),
            )
        case e.Directed(fixture):
            return s.Directed(store_fixture(fixture))
        case e.Stopped():
            return s.Stopped()
        case e.Configured(settings):
            return s.Configured(store_settings(settings))
        case e.Seated(seat, person, ready, withdraws):
            return s.Seated(seat, store_person(person), ready, withdraws)
        case e.BotsSeated(bots, level):
            return s.BotsSeated(tuple((seat, store_person(bot)) for seat, bot in bots), level)
        case e.SeatChanged(seat, to, key, by_host):
            return s.SeatChanged(seat, to, key, by_host)
        case e.Readied(seat, entropy):
            return s.Readied(seat, entropy)
        case e.Renamed(seat, person):
            return s.Renamed(seat, store_person(person))
        case e.Drawn(order, key):
            return s.Drawn(order, key)
        case e.Removed(seat, ban, remover, bot):
            return s.Removed(seat, ban, remover, store_anyone(bot))
        case e.SpectatorRemoved(person, ban):
            return s.SpectatorRemoved(store_person(person), ban)
        case e.Knocked(person):
            return s.Knocked(store_person(person))
        case e.KnockAnswered(larger):
            return s.KnockAnswered(store_settings(larger) if larger else None)
        case e.Readmitted(user):
            return s.Readmitted(user)
        case e.Transferred(user, person):
            return s.Transferred(user, store_person(person))
        case e.Left(user, host, bot):
            return s.Left(user, store_anyone(host), store_anyone(bot))
        case e.WentOn(seat):
            return s.WentOn(seat)
        case e.Offered(seat, kind, waiting_for):
            return s.Offered(seat, kind, waiting_for)
        case e.Answered(seat, accept, result):
            return s.Answered(seat, accept, store_result(result))
        case e.OfferLapsed():
            return s.OfferLapsed()
        case e.PresenceChanged(seat, present, excused_until):
            return s.PresenceChanged(seat, present, excused_until)
        case e.AudienceChanged(watched):
            return s.AudienceChanged(watched)
        case e.StandInChanged(seat, stand_in, by):
            return s.StandInChanged(seat, stand_in, store_anyone(by))
        case e.PauseChanged(pauser, paused):
            return s.PauseChanged(pauser, paused)
        case e.SeatPromised(seat, person, withdraws):
            return s.SeatPromised(seat, store_person(person), withdraws)
        case e.SeatAsked(seat, person):
            return s.SeatAsked(seat, store_person(person))
        case e.SeatAnswered(seat, accept):
            return s.SeatAnswered(seat, accept)
        case e.ClockRestarted():
            return s.ClockRestarted()
        case e.Stalled():
            return s.Stalled()
        case e.Abandoned(by_operator):
            return s.Expired(by_operator)
        case e.Rematched(seat, new_partners):
            return s.Rematched(seat, new_partners)
        case _:
            assert_never(change)


def load_change(change: s.Change) -> e.Change:
    match change:
        case s.Moved(seat, by_bot=by_bot, result=result):
            return e.Moved(seat, load_move(change), by_bot, load_result(result) if result else None)
        case s.Dealt(deal):
            return e.Dealt(load_deal(deal))
        case s.Created(
            host, settings, rematch_id, secret, deals, quick, earlier_wins, reserved, wins, banned, fixture
        ):
            seats = tuple(_load_reserved(seat) if seat else None for seat in reserved)
            set_deals = tuple(map(load_deal, deals))
            return e.Created(
                load_anyone(host),
                load_settings(settings),
                rematch_id,
                secret,
                set_deals,
                quick,
                earlier_wins,
                seats,
                wins,
                tuple(map(load_person, banned)),
                load_fixture(fixture) if fixture else None,
                daily=change.daily,
                practice=load_practice(change.practice),
            )
        case s.Directed(fixture):
            return e.Directed(load_fixture(fixture))
        case s.Stopped():
            return e.Stopped()
        case s.Configured(settings):
            return e.Configured(load_settings(settings))
        case s.Seated(seat, person, ready, withdraws):
            return e.Seated(seat, load_person(person), ready, withdraws)
        case s.BotsSeated(bots, level):
            return e.BotsSeated(tuple((seat, load_person(bot)) for seat, bot in bots), level)
        case s.SeatChanged(seat, to, key, by_host):
            return e.SeatChanged(seat, to, key, by_host)
        case s.Readied(seat, entropy):
            return e.Readied(seat, entropy)
        case s.Renamed(seat, person):
            return e.Renamed(seat, load_person(person))
        case s.Drawn(order, key):
            return e.Drawn(order, key)
        case s.Removed(seat, ban, remover, bot):
            return e.Removed(seat, ban, remover, load_anyone(bot))
        case s.SpectatorRemoved(person, ban):
            return e.SpectatorRemoved(load_person(person), ban)
        case s.Knocked(person):
            return e.Knocked(load_person(person))
        case s.KnockAnswered(larger):
            return e.KnockAnswered(load_settings(larger) if larger else None)
        case s.Readmitted(user):
            return e.Readmitted(user)
        case s.Transferred(user, person):
            return e.Transferred(user, load_person(person))
        case s.Left(user, host, bot):
            return e.Left(user, load_anyone(host), load_anyone(bot))
        case s.WentOn(seat):
            return e.WentOn(seat)
        case s.Offered(seat, kind, waiting_for):
            return e.Offered(seat, kind, waiting_for)
        case s.Answered(seat, accept, result):
            return e.Answered(seat, accept, load_result(result) if result else None)
        case s.OfferLapsed():
            return e.OfferLapsed()
        case s.PresenceChanged(seat, present, excused_until):
            return e.PresenceChanged(seat, present, excused_until)
        case s.AudienceChanged(watched):
            return e.AudienceChanged(watched)
        case s.StandInChanged(seat, stand_in, by):
            return e.StandInChanged(seat, stand_in, load_anyone(by))
        case s.PauseChanged(pauser, paused):
            return e.PauseChanged(pauser, paused)
        case s.SeatPromised(seat, person, withdraws):
            return e.SeatPromised(seat, load_person(person), withdraws)
        case s.SeatAsked(seat, person):
            return e.SeatAsked(seat, load_person(person))
        case s.SeatAnswered(seat, accept):
            return e.SeatAnswered(seat, accept)
        case s.ClockRestarted():
            return e.ClockRestarted()
        case s.Stalled():
            return e.Stalled()
        case s.Expired(by_operator):
            return e.Abandoned(by_operator)
        case s.Rematched(seat, new_partners):
            return e.Rematched(seat, new_partners)
        case _:
            assert_never(change)


def store_person(person: Person) -> s.Person:
    return s.Person(person.id, person.name, person.bot, person.username)


def load_person(person: s.Person) -> Person:
    return Person(person.id, person.name, person.bot, person.username)


def store_anyone(person: Person | None) -> s.Person | None:
    return store_person(person) if person else None


def load_anyone(person: s.Person | None) -> Person | None:
    return load_person(person) if person else None


def _store_reserved(seat: Reserved) -> s.Reserved:
    return s.Reserved(store_person(seat.person), seat.level)


def _load_reserved(seat: s.Reserved) -> Reserved:
    return Reserved(load_person(seat.person), seat.level)


def store_fixture(fixture: Fixture) -> s.Fixture:
    return msgspec.convert(fixture, s.Fixture, from_attributes=True)


def load_fixture(fixture: s.Fixture) -> Fixture:
    return msgspec.convert(fixture, Fixture, from_attributes=True)


def store_practice(practice: Practice | None) -> s.Practice | None:
    if practice is None:
        return None
    moves = tuple(s.Move(seat, *store_move(move)) for seat, move in practice.moves)
    return s.Practice(practice.scores, moves, practice.step)


def load_practice(practice: s.Practice | None) -> Practice | None:
    if practice is None:
        return None
    moves = tuple((move.seat, load_move(move)) for move in practice.moves)
    return Practice(practice.scores, moves, practice.step)


def store_settings(settings: Settings) -> s.Settings:
    return s.Settings(rules=settings.rules.to_dict(), **_plain_settings(settings))


def load_settings(settings: s.Settings) -> Settings:
    return Settings(rules=Rules.from_dict(settings.rules), **_plain_settings(settings))


def _plain_settings(settings: Settings | s.Settings) -> dict[str, Any]:
    return {name: getattr(settings, name) for name in s.Settings.__struct_fields__ if name != "rules"}


def store_deal(deal: Deal) -> s.Deal:
    # A card is its own notation, as is a bid or a suit.
    return s.Deal(deal.dealer, deal.hands, deal.kitty, deal.piles)


def load_deal(deal: s.Deal) -> Deal:
    piles = tuple(tuple(Pile(*_cards(pile)) for pile in own) for own in deal.piles)
    return Deal(deal.dealer, tuple(map(_cards, deal.hands)), _cards(deal.kitty), piles)


def store_move(move: Move) -> tuple[str | None, s.Discard | None, s.Play | None]:
    if isinstance(move, Play):
        return None, None, s.Play(move.card, move.suit)
    if isinstance(move, Discard):
        return None, s.Discard(move.cards, move.joker_suit, move.call), None
    return move, None, None


def load_move(move: s.Moved | s.Move) -> Move:
    match move.bid, move.discard, move.play:
        case None, None, s.Play(card, suit):
            return Play(Card(card), None if suit is None else Suit(suit))
        case None, s.Discard(cards, suit, call), None:
            return Discard(
                _cards(cards), None if suit is None else Suit(suit), None if call is None else Card(call)
            )
        case str(bid), None, None:
            return Bid(bid)
    raise ValueError("A move is one bid, discard or card.")


def store_result(result: Result | None) -> s.Result | None:
    return s.Result(result.points, result.scores, result.outcome, winners=result.winners) if result else None


def load_result(result: s.Result) -> Result:
    winners = result.winners if result.winner is None else (result.winner,)
    return Result(result.points, result.scores, result.outcome, winners)


def _cards(cards: Iterable[str]) -> tuple[Card, ...]:
    return tuple(map(Card, cards))
