"""Decisions that make a table: a new one, or a rematch."""

from collections.abc import Collection
from itertools import starmap
from typing import Any

from msgspec.structs import replace

from fivehundred import Deal, Pile, Rules
from fivehundred_words import m

from ...protocol import commands as c
from ...protocol.ids import new_secret, new_table_id
from ...protocol.refusals import Forbidden
from ...protocol.terms import Partners
from ...protocol.users import Person
from .. import entries as e
from ..entries import Reserved, Settings
from . import guards, practice
from .decisions import decides
from .names import chosen_name
from .settings import check_deals, for_new_table, unfit_for_rating
from .table import Table


def create(host: Person, command: c.Create, default_rules: Rules) -> e.Created:
    choices = replace(command, private=True, slow=None) if command.practice else command
    settings = for_new_table(default_rules, choices)
    deals = tuple(_as_deal(deal) for deal in command.deals or ())
    check_deals(deals, settings)
    created = _created(host, settings, deals=deals)
    if command.practice:
        created = practice.arranged(created, host, command.practice, command.seat)
    return created


def for_group(host: Person, settings: Settings, group: str) -> e.Created:
    """Its host has a seat from the outset, so that those who come at the same moment cannot take them all."""
    reserved = (Reserved(host, None), *[None] * (settings.rules.players - 1))
    return _created(host, settings, reserved=reserved, group=group)


@decides(c.Rematch, stages=["over"])
def rematch(table: Table, caller: Person, command: c.Rematch) -> e.Change | None:
    number = guards.own_seat(table, caller)
    if not (table.started and table.over):
        raise Forbidden(m.refusal.rematch_too_soon())
    if table.closed_by_operator:
        raise Forbidden(m.refusal.rematch_closed())
    if table.practice and command.partners == "rotate":
        raise Forbidden(m.refusal.practice_same_seats())
    return None if table.rematched else e.Rematched(number, command.partners == "rotate")


def next_table(table: Table, caller: Person, partners: Partners, gone: Collection[str]) -> e.Created:
    """The rematch, for all but those who are `gone`."""
    reserved = [
        Reserved(seat.person, seat.level, seat.auto_play)
        if seat and seat.person.id not in gone and table.seat_of(seat.person.id) == number
        else None
        for number, seat in enumerate(table.seats)
    ]
    if table.practice:
        again = {"deals": table.set_deals, "practice": table.practice, "reserved": tuple(reserved)}
        return _created(caller, table.settings, **again)
    if partners == "rotate" and table.settings.rules.variant.partners_of(0):
        # One stays while the rest move round, so that each in turn partners every other.
        reserved = [reserved[0], reserved[-1], *reserved[1:-1]]
    wins = {seat.person.id: count for seat, count in zip(table.seats, table.wins, strict=True) if seat}
    own = table.at(guards.own_seat(table, caller)).person
    host = table.host if table.host and table.host.id not in gone else own
    return _created(
        host,
        replace(
            table.settings,
            name=chosen_name(table.settings.name, table.host),
            rated=table.settings.rated and not unfit_for_rating(table),
        ),
        reserved=tuple(reserved),
        personal_wins=tuple(wins.items()),
        banned=table.banned,
        group=table.group,
    )


def _as_deal(given: c.SetDeal) -> Deal:
    piles = tuple(tuple(starmap(Pile, own)) for own in given.piles)
    return Deal(given.dealer, given.hands, given.kitty, piles)


def _created(host: Person, settings: Settings, **more: Any) -> e.Created:
    return e.Created(host, settings, new_table_id(), new_secret(), **more)
