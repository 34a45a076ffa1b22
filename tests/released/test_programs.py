"""What a release exported is still there. Its example programs are run with today's: see `each_manual`."""

import copy
import re

import pytest

from fivehundred_client.web import request
from tests.released import fixtures, surface

# The changelog has an upgrade step for each.
REMOVED = re.compile(
    r"^fivehundred\.Rules\.protocol |^GET /api/rules protocol |(view|you)[. ](tally|sitting_out|next_table)"
    r"|^fivehundred\.Variant\(\) "  # It takes `compass`.
    r"|(games/{table} 200|export 200\S+)\.rules \w+ is gone"  # Optional now.
)


async def test_every_export_command_flag_and_route_is_still_there(club):
    now = surface.describe() | surface.describe_routes(await request(club.url, "/api/openapi.json"))
    breaks = surface.breaks(fixtures.load("2", "surface.json"), now)
    assert [each for each in breaks if not REMOVED.search(each)] == []


@pytest.mark.parametrize(
    ("name", "change", "allowed"),
    [
        ("fivehundred_client.sign_in()", lambda was: [*was, "KEYWORD_ONLY device=None"], True),
        ("fivehundred_client.sign_in()", lambda was: [*was, "KEYWORD_ONLY device"], False),
        ("fivehundred_client.sign_in()", lambda was: was[::-1], False),
        ("fivehundred_client.sign_in()", lambda was: was[:-1], False),
        ("fivehundred_client.sign_in", lambda _: "function", False),
        ("fivehundred.Bid.parse", None, False),
        ("fivehundred create --clock", None, False),
        ("fivehundred create --colour", lambda _: "optional", True),
        ("fivehundred create --colour", lambda _: "required", False),
        ("GET /api/games/{table}/review", None, False),
        ("POST /api/guests body age", lambda _: "required", False),
    ],
)
def test_which_changes_to_the_surface_are_breaks(name, change, allowed):
    old = fixtures.load("2", "surface.json")
    new = copy.deepcopy(old)
    if change:
        new[name] = change(old.get(name))
    else:
        del new[name]
    assert (list(surface.breaks(old, new)) == []) == allowed
