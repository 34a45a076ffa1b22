"""Decisions that make a table or change its settings."""

import secrets
from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from fivehundred import Deal, InvalidDeal, Rules
from fivehundred.seats import SEATS
from fivehundred.shuffle import SECRET_BYTES

from ...protocol import commands as c
from ...protocol import limits
from ...protocol.ids import new_table_id
from ...protocol.refusals import BadRequest, Forbidden
from ...protocol.users import Person
from . import changes as e
from . import guards
from .table import Settings, Table

PUBLIC_TURN_SECONDS = 45


def create(host: Person, command: c.Create, default_rules: Rules) -> e.Created:
    private, suffix = bool(command.private), "'s table"
    defaults = Settings(
        name=host.name[: limits.NAME_LENGTH - len(suffix)] + suffix,
        private=private,
        rules=default_rules,
        turn_seconds=0 if private else PUBLIC_TURN_SECONDS,
        pace="normal",
        spectators=True,
        take_backs=private,
    )
    settings = _chosen(defaults, command)
    deals = tuple(Deal(deal.dealer, deal.hands, deal.kitty) for deal in command.deals or ())
    _check_deals(deals, settings)
    return _created(host, settings, deals=deals)


def configure(table: Table, user: Person, command: c.Configure) -> e.Change | None:
    if not table.is_host(user.id):
        raise Forbidden("Only the host can change the table's settings.")
    settings = _chosen(table.settings, command)
    if settings == table.settings:
        return None
    if replace(settings, spectators=table.settings.spectators) != table.settings:
        guards.not_started(table)
    _check_deals(table.set_deals, settings)
    if settings.rated and not table.started and (unfit := _unfit_for_rating(table)):
        raise Forbidden(f"A rated game is for four people with accounts, and {unfit.name} is not one.")
    return e.Configured(settings)


def rematch(table: Table, user: Person) -> e.Change | None:
    number = guards.own_seat(table, user)
    if not (table.started and table.over):
        raise Forbidden("A rematch can be asked for when the game is over.")
    return None if table.rematched else e.Rematched(number)


def next_table(table: Table, user: Person) -> e.Created:
    host = table.host if table.host and table.seat_of(table.host.id) is not None else user
    reserved = tuple(e.Reserved(table.at(number).person, table.at(number).level) for number in SEATS)
    settings = replace(table.settings, rated=False) if _unfit_for_rating(table) else table.settings
    return _created(host, settings, earlier_wins=table.tally, reserved=reserved)


def _created(host: Person, settings: Settings, **more: Any) -> e.Created:
    return e.Created(host, settings, new_table_id(), secrets.token_hex(SECRET_BYTES), **more)


def _unfit_for_rating(table: Table) -> Person | None:
    return next((seat.person for seat in table.seats if seat and not seat.person.can_be_rated), None)


def _chosen(settings: Settings, choices: c.Choices) -> Settings:
    given = {name: getattr(choices, name) for name in c.Choices.__struct_fields__}
    if choices.rules:
        given["rules"] = choices.rules.rules
    if choices.turn_seconds is not None and choices.turn_seconds % 1 == 0:
        given["turn_seconds"] = int(choices.turn_seconds)
    settings = replace(settings, **{name: value for name, value in given.items() if value is not None})
    if settings.rated:
        if choices.hints is True or choices.take_backs:
            raise BadRequest("A rated game has no hints or take-backs.")
        return replace(settings, hints=False, take_backs=False)
    return replace(settings, hints=None) if choices.hints == "auto" else settings


def _check_deals(deals: Iterable[Deal], settings: Settings) -> None:
    for number, deal in enumerate(deals, 1):
        if settings.rated:
            raise BadRequest("A game with set deals cannot be rated.")
        try:
            deal.check(settings.rules)
        except InvalidDeal as error:
            raise BadRequest(f"Set deal {number}: {error}") from None
