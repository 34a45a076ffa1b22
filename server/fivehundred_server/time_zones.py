"""Time zones by name: as an operator types one, and as the machine has it."""

import os
import re
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta, tzinfo
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from fivehundred_words.typed import fold_text

from .clock import DAY, SECOND

_OTHER_NAMES_OF_UTC = re.compile(r"(Etc/)?(UTC|UCT|Universal|Zulu|Greenwich|GMT([+-]?0)?)")
_OFFSET = re.compile(r"(?:utc|gmt)?([+-])(\d\d?)(?::?(\d\d))?")
_ADVICE = "Give a name such as Australia/Sydney, America/Toronto or UTC"


class UnknownZone(Exception):
    pass


def zone_named(name: str) -> tzinfo:
    # A container that mounts /etc/localtime writes over the file that it links to, which is UTC's.
    if name == "UTC":
        return UTC
    try:
        return ZoneInfo(name)
    except ZoneInfoNotFoundError:
        raise UnknownZone(f"This machine does not know the time zone {name}. Upgrade tzdata.") from None


def find_zone(typed: str) -> str:
    """The IANA name for `Australia/Sydney`, `sydney`, `New York` or `UTC+10`."""
    typed = typed.strip().strip("\"':")
    if offset := _OFFSET.fullmatch("".join(typed.lower().replace("−", "-").split())):
        # IANA's signs are the wrong way round, and it has only whole hours.
        sign, hours, minutes = offset.groups()
        name = f"Etc/GMT{'-' if sign == '+' else '+'}{int(hours)}"
        if int(minutes or 0) or name not in _names():
            raise UnknownZone(f"No time zone is always at {typed}. {_ADVICE}.")
        return _usual(name)
    if typed in _names():
        return _usual(typed)
    wanted = _folded(typed)
    found = [name for name in _names() if _folded(name) == wanted]
    found = found or [name for name in _names() if _folded(_city(name)) == wanted]
    if found and all(_offsets(name) == _offsets(found[0]) for name in found):
        return _usual(found[0])
    if found:
        raise UnknownZone(f"{typed!r} could be {' or '.join(found)}. Give the whole name.")
    cities = {_folded(_city(name)): name for name in reversed(_names()) if "/" in name}
    near = get_close_matches(_folded(_city(typed)), cities, 1, 0.75)
    advice = f"Did you mean {cities[near[0]]}?" if near else f"{_ADVICE}."
    raise UnknownZone(f"There is no time zone called {typed[:60]!r}. {advice}")


def machine_zone() -> str:
    """The zone that this machine's clock shows, or UTC if no named zone is like it."""
    import tzlocal

    shown = [timedelta(seconds=time.localtime(at).tm_gmtoff) for at in _sample_times()]
    if not any(shown):  # The C library shows UTC for a TZ that it cannot find, as with no database.
        with suppress(UnknownZone):
            return find_zone(os.getenv("TZ", ""))
    with suppress(LookupError, ValueError, OSError, UnknownZone):
        name = find_zone(tzlocal.get_localzone_name() or "")
        if _offsets(name)[0] == shown[0]:
            return name
    # It has rules and no name, as with a copied or mounted /etc/localtime.
    return next((_usual(name) for name in ("UTC", *_names()) if _offsets(name) == shown), "UTC")


@cache
def _names() -> tuple[str, ...]:
    """Those in current use come first, and then their older names."""
    package = files("tzdata")
    table = (package / "zoneinfo" / "zone1970.tab").read_text("utf-8").splitlines()
    current = [line.split("\t")[2] for line in table if not line.startswith("#")]
    cities_first = sorted(current, key=lambda name: name.startswith("Antarctica/"))
    return tuple(dict.fromkeys([*cities_first, *(package / "zones").read_text("utf-8").split()]))


def _usual(name: str) -> str:
    return "UTC" if _OTHER_NAMES_OF_UTC.fullmatch(name) else name


def _city(name: str) -> str:
    return name.rpartition("/")[2]


def _folded(name: str) -> str:
    return re.sub(r"[\W_]", "", re.sub(r"-(?=\d)", "minus", fold_text(name)))


def _sample_times() -> range:
    """In seconds: now, and each week of the coming year."""
    now, week = int(time.time()), 7 * DAY // SECOND
    return range(now, now + 53 * week, week)


def _offsets(name: str) -> list[timedelta | None]:
    zone = zone_named(_usual(name))
    return [datetime.fromtimestamp(at, zone).utcoffset() for at in _sample_times()]
