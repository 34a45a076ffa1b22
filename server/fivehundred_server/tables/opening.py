"""Decisions that make a table or change its settings."""

from collections.abc import Iterable

from msgspec.structs import replace

from fivehundred import Deal, InvalidDeal, Rules
from fivehundred.seats import SEATS

from .. import limits
from ..refusals import BadRequest, Forbidden
from . import commands as c
from . import entries as e
from . import guards
from .table import Person, Settings, Table

PUBLIC_TURN_SECONDS = 45


def create(host: Person, command: c.Create, default_rules: Rules, rematch_id: str) -> e.Created:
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
    _check_deals(deals, settings.rules)
    return e.Created(host, settings, rematch_id, deals)


def configure(table: Table, user: Person, command: c.Configure) -> e.Change | None:
    if not table.is_host(user.id):
        raise Forbidden("Only the host can change the table's settings.")
    settings = _chosen(table.settings, command)
    if settings == table.settings:
        return None
    if replace(settings, spectators=table.settings.spectators) != table.settings:
        guards.not_started(table)
    _check_deals(table.set_deals, settings.rules)
    return e.Configured(settings)


def rematch(table: Table, user: Person) -> e.Change | None:
    number = guards.own_seat(table, user)
    if not (table.started and table.over):
        raise Forbidden("A rematch can be asked for when the game is over.")
    return None if table.rematched else e.Rematched(number)


def next_table(table: Table, user: Person, rematch_id: str) -> e.Created:
    host = table.host if table.host and table.seat_of(table.host.id) is not None else user
    reserved = tuple(e.Reserved(table.at(number).person, table.at(number).level) for number in SEATS)
    return e.Created(host, table.settings, rematch_id, earlier_wins=table.tally, reserved=reserved)


def _chosen(settings: Settings, choices: c.Choices) -> Settings:
    given = {name: getattr(choices, name) for name in c.Choices.__struct_fields__}
    if choices.rules:
        given["rules"] = choices.rules.rules
    if choices.turn_seconds is not None and choices.turn_seconds % 1 == 0:
        given["turn_seconds"] = int(choices.turn_seconds)
    settings = replace(settings, **{name: value for name, value in given.items() if value is not None})
    return replace(settings, hints=None) if choices.hints == "auto" else settings


def _check_deals(deals: Iterable[Deal], rules: Rules) -> None:
    for number, deal in enumerate(deals, 1):
        try:
            deal.check(rules)
        except InvalidDeal as error:
            raise BadRequest(f"Set deal {number}: {error}") from None
