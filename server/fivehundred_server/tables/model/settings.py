"""Decisions on a table's settings. Their defaults, and what each forces, are those of the catalogue."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import asdict, replace

from fivehundred import Deal, InvalidDeal, Rules
from fivehundred.rules import fixed_by_players
from fivehundred_words import m

from ...protocol import commands as c
from ...protocol import limits
from ...protocol.catalogue import SETTINGS, Choice
from ...protocol.refusals import BadRequest, Forbidden, Stale
from ...protocol.users import Person
from .. import entries as e
from ..entries import Settings
from . import guards
from .decisions import decides
from .names import chosen_name, told_apart
from .seating import check_may_hold
from .table import Table

_ALL: tuple[str, ...] = c.Choices.__struct_fields__
_IN_A_GROUP = tuple(name for name in _ALL if name != "private")
_ONCE_STARTED = ("spectators", "call_link")


def for_new_table(rules: Rules, choices: c.Choices) -> Settings:
    given = _given(choices)
    return _chosen({"name": "", "rules": rules, **_defaults(given)}, given)


def with_choices(settings: Settings, choices: c.Choices) -> Settings:
    current, given = asdict(settings), _given(choices)
    if choices.slow not in (None, settings.slow):  # Neither kind's clock suits the other.
        current["turn_seconds"] = _defaults(current | given)["turn_seconds"]
    return _chosen(current, given)


@decides(c.Configure)
def configure(table: Table, caller: Person, command: c.Configure) -> e.Change | None:
    guards.host(table, caller, "configure")
    return reconfigured(table, command)


def reconfigured(table: Table, command: c.Choices) -> e.Change | None:
    settings = with_choices(table.settings, command)
    if command.name is not None and settings.name != table.settings.name:
        settings = replace(settings, name=chosen_name(settings.name, table.host))
    changed = {name for name in _ALL if getattr(settings, name) != getattr(table.settings, name)}
    if not changed:
        return None
    if changed.difference(changeable(table)):
        guards.not_started(table)
        raise Forbidden(m.group_refusal.stays_private())
    check_deals(table.set_deals, settings)
    if settings.rated and not table.started and (unfit := unfit_for_rating(table)):
        raise Forbidden(m.refusal.unfit_for_rating(name=unfit.name))
    if "rules" in changed:
        _check_all_fit(table, settings.rules)
    return e.Configured(settings)


@decides(c.Knock, stages=["waiting"])
def knock(table: Table, caller: Person, _: c.Knock) -> e.Change | None:
    if table.is_knocking(caller.id) or table.seat_of(caller.id) is not None:
        return None
    guards.not_started(table)
    if table.knocking or table.seat_awaited_by(caller.id) is not None:
        raise Forbidden(m.refusal.request_waiting())
    _one_larger(table, caller)  # Refuses what the host could not accept.
    return e.Knocked(told_apart(caller, table.everyone))


@decides(c.AnswerKnock, stages=["waiting"])
def answer_knock(table: Table, caller: Person, command: c.AnswerKnock) -> e.Change | None:
    guards.host_or_deputy(table, caller, "add_seat")
    if table.knocking and table.is_knocking(command.user):
        guards.not_started(table)
        return e.KnockAnswered(_one_larger(table, table.knocking) if command.accept else None)
    if (table.seat_of(command.user) is not None) == command.accept:
        return None
    raise Stale(m.refusal.request_gone())


def changeable(table: Table) -> tuple[str, ...]:
    if table.started or table.over:
        return _ONCE_STARTED
    return _IN_A_GROUP if table.group else _ALL


def unfit_for_rating(table: Table) -> Person | None:
    return next((seat.person for seat in table.seats if seat and not seat.person.can_be_rated), None)


def check_deals(deals: Iterable[Deal], settings: Settings) -> None:
    for number, deal in enumerate(deals, 1):
        if settings.rated:
            raise BadRequest(m.refusal.rated_set_deals())
        try:
            deal.check(settings.rules)
        except InvalidDeal as error:
            raise BadRequest(m.error.set_deal(number=number, problem=error.message)) from None


def _one_larger(table: Table, newcomer: Person) -> Settings:
    players = len(table.seats) + 1
    if None in table.seats:
        raise Forbidden(m.refusal.seat_is_free())
    if players > limits.MOST_PLAYERS or table.quick or table.set_deals:
        raise Forbidden(m.refusal.cannot_grow())
    check_may_hold(table, newcomer, players - 1)
    rules = Rules.from_dict(table.settings.rules.to_dict() | fixed_by_players(players) | {"players": players})
    _check_all_fit(table, rules)
    return replace(table.settings, rules=rules)


def _check_all_fit(table: Table, rules: Rules) -> None:
    if len(table.people) > rules.players:
        raise Forbidden(m.refusal.too_many_people(people=len(table.people), seats=rules.players))


def _given(choices: c.Choices) -> dict[str, Any]:
    return choices.given(_ALL) | ({"rules": choices.rules.rules} if choices.rules else {})


def _defaults(given: Mapping[str, Any]) -> dict[str, Any]:
    values: dict[str, Any] = {setting["name"]: setting["choices"][0]["value"] for setting in SETTINGS}
    for choice in _catalogued({**values, **given}):
        values |= choice.get("suggests", {})
    return values


def _check_clock(seconds: float, slow: bool) -> None:
    least, most = (limits.SHORTEST_SLOW_TURN, limits.LONGEST_SLOW_TURN) if slow else (0, limits.TURN_SECONDS)
    if seconds and not least <= seconds <= most:
        raise BadRequest(m.request.turn_seconds(slow=slow, least=least, most=most))


def _chosen(current: dict[str, Any], given: dict[str, Any]) -> Settings:
    values = current | given
    for choice in _catalogued(values):
        required = choice.get("requires", {})
        if any(given.get(name, "auto") not in ("auto", value) for name, value in required.items()):
            raise BadRequest(m.refusal.rated_no_help())
        values |= required
    _check_clock(values["turn_seconds"], values["slow"])
    return Settings(**values | {"hints": None} if values["hints"] == "auto" else values)


def _catalogued(values: Mapping[str, Any]) -> list[Choice]:
    return [choice for s in SETTINGS for choice in s["choices"] if choice["value"] == values[s["name"]]]
