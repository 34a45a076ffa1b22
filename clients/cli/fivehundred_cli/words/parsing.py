"""Parses what is typed for a bot's level, a tournament's player or table, and a number."""

import re
import unicodedata
from collections.abc import Sequence

from fivehundred_client.protocol import Entrant, RoundTable, Tournament

from ..errors import Problem
from .text import listed

_MOST_LISTED = 6


def folded(name: str) -> str:
    """Without case, accents or spare spaces."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return " ".join("".join(char for char in letters if not unicodedata.combining(char)).split())


def find_entrant(tournament: Tournament, typed: str) -> Entrant | None:
    """By the whole name or the username, or else by the first words of a name. Two that fit are an error."""
    word, entrants = folded(typed.strip(' "“”')), tournament["entrants"]
    if not word:
        raise Problem("Whom? Add a name.")
    found = (
        [each for each in entrants if each["name"] == typed]
        or [each for each in entrants if word in (folded(each["name"]), folded(each.get("username", "")))]
        or [each for each in entrants if folded(each["name"]).startswith(f"{word} ")]
    )
    if len(found) > 1:
        raise Problem(f"Which? {listed([each['name'] for each in found[:_MOST_LISTED]], 'or')}.")
    return found[0] if found else None


def read_entrant(tournament: Tournament, typed: str) -> Entrant:
    if (entrant := find_entrant(tournament, typed)) is None:
        raise Problem(f"Nobody called “{typed[:40]}” has entered.")
    return entrant


def read_round(tournament: Tournament, number: int | None) -> list[RoundTable]:
    """The tables of that round, or of the latest."""
    wanted = tournament["round"] if number is None else number
    if tables := [table for table in tournament["tables"] if table["round"] == wanted]:
        return tables
    raise Problem(f"Round {wanted or 1} has not begun.")


def read_round_table(tournament: Tournament, number: int, round_number: int | None = None) -> RoundTable:
    tables = read_round(tournament, round_number)
    if table := next((table for table in tables if table["number"] == number), None):
        return table
    raise Problem(f"Round {tables[0]['round']} has no table {number}. Its last is table {len(tables)}.")


def read_whole_number(what: str, typed: str) -> int:
    text = typed.strip().replace("−", "-")
    if not re.fullmatch(r"[-+]?[0-9]{1,7}", text):
        raise Problem(f"{what} must be a whole number.")
    return int(text)


def read_amount(what: str, typed: str) -> float:
    """Of minutes or seconds. `off` is 0."""
    text = typed.strip().lower().replace(",", ".")
    if text in ("off", "no", "none"):
        return 0
    if not re.fullmatch(r"[0-9]{1,6}(\.[0-9]{1,6})?", text):
        raise Problem(f"{what} must be a number.")
    return float(text)


def read_level(typed: str, names: Sequence[str]) -> str:
    if (name := typed.strip().casefold()) not in names:
        raise Problem(f"There is no level of bot “{typed[:40]}”. Choose {listed(list(names), 'or')}.")
    return name
