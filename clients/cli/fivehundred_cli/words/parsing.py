"""Parses what is typed for a bot's level, for a clock, and for a tournament's players, tables and fields."""

import re
from collections.abc import Sequence

from fivehundred_client.protocol import Entrant, RoundTable, Tournament
from fivehundred_words import either, m
from fivehundred_words.typed import fold_text, spellings

from ..errors import Problem
from .language import is_typed, t

_MOST_LISTED = 6
_SECONDS_IN = {"second": 1, "minute": 60, "hour": 3600, "day": 86_400, "week": 604_800}


def folded(name: str) -> str:
    """Without case, accents or spare spaces."""
    return " ".join(fold_text(name).split())


def find_entrant(night: Tournament, typed: str) -> Entrant | None:
    """By the whole name or the username, or else by the first words of a name. Two that fit are an error."""
    word, entrants = folded(typed).strip(' "“”«»'), night["entrants"]
    if not word:
        raise Problem(t.night.whom())
    found = (
        [each for each in entrants if each["name"] == typed]
        or [each for each in entrants if word in (folded(each["name"]), folded(each.get("username", "")))]
        or [each for each in entrants if folded(each["name"]).startswith(f"{word} ")]
    )
    if len(found) > 1:
        raise Problem(t.night.which(names=either(each["name"] for each in found[:_MOST_LISTED])))
    return found[0] if found else None


def read_entrant(night: Tournament, typed: str) -> Entrant:
    if (entrant := find_entrant(night, typed)) is None:
        raise Problem(t.night.not_an_entrant(name=typed[:40]))
    return entrant


def read_round(night: Tournament, number: int | None) -> list[RoundTable]:
    """The tables of that round, or of the latest."""
    wanted = night["round"] if number is None else number
    if tables := [table for table in night["tables"] if table["round"] == wanted]:
        return tables
    raise Problem(t.night.round_not_begun(round=wanted or 1))


def read_round_table(night: Tournament, number: int, round_number: int | None = None) -> RoundTable:
    tables = read_round(night, round_number)
    if not 1 <= number <= len(tables):
        raise Problem(t.night.no_table_numbered(round=tables[0]["round"], table=number, last=len(tables)))
    return tables[number - 1]


def read_whole_number(field: str, typed: str) -> int:
    if not re.fullmatch(r"[-+]?[0-9]{1,7}", text := typed.strip().replace("−", "-")):
        raise Problem(t.night.takes(field=m.director.field(field=field), kind="whole"))
    return int(text)


def time_units() -> dict[str, int]:
    return {word: each for unit, each in _SECONDS_IN.items() for word in spellings(f"typed_setting.{unit}")}


def read_clock(typed: str) -> dict[str, object]:
    """The settings for `60`, `12h`, `1 day` or `none`. Only a slow game has turns of an hour or more."""
    if is_typed(typed, m.typed_setting.no()):
        return {"turn_seconds": 0}
    found, units = (
        re.fullmatch(r"([0-9]{1,7}(?:[.,][0-9]{1,3})?) ?(\D*)", folded(typed)),
        time_units() | {"": 1},
    )
    if not (found and found[2] in units):
        raise Problem(t.lobby.bad_clock())
    seconds = round(float(found[1].replace(",", ".")) * units[found[2]])
    return {"turn_seconds": seconds} | ({"slow": True} if seconds >= _SECONDS_IN["hour"] else {})


def read_call_link(typed: str) -> str:
    return "" if is_typed(typed, m.typed_setting.no()) else typed


def read_field(field: str, typed: str) -> object:
    """Its value in a director's command. `added` is the minutes that a round is given."""
    is_off = is_typed(typed, m.typed_setting.no())
    if field in ("name", "text", "note"):
        return typed
    if field in ("byes", "accounts_only"):
        if is_off or is_typed(typed, m.typed_setting.yes()):
            return not is_off
    elif field not in ("minutes", "added", "break_seconds"):
        return read_whole_number(field, typed)
    elif is_off or re.fullmatch(r"[0-9]{1,6}([.,][0-9]{1,6})?", typed):
        return 0 if is_off else float(typed.replace(",", "."))
    raise Problem(t.night.takes(field=m.director.field(field=field), kind=field))


def read_level(typed: str, names: Sequence[str]) -> str:
    shown = {t.form.level(value=name): name for name in names}
    for label, name in shown.items():
        if folded(typed) in (name, folded(label)):
            return name
    raise Problem(t.night.no_level(typed=typed[:40], levels=either(shown)))
