"""Programs that were written against a release keep working."""

import copy

import pytest

from tests.released import fixtures, replay, surface
from tests.released.fixtures import RELEASES
from tests.released.programs import call

TRANSCRIPTS = [(path.parent.name, path.name) for path in sorted(fixtures.HERE.glob("*/program_*"))]
FIRST_COMMANDS = {
    "lobby.watch", "lobby.unwatch", "rules.describe", "table.mine", "table.create", "table.quick",
    "table.join", "table.watch", "table.unwatch", "table.leave", "table.ready", "table.change_seat",
    "table.add_bot", "table.fill", "table.remove", "table.configure", "table.go_on", "table.rematch",
    "table.back", "table.stand_in", "table.pause", "table.resume", "table.ask_seat", "table.answer_seat",
    "bid", "discard", "play", "hint", "offer", "answer", "chat",
}  # fmt: skip


@pytest.mark.parametrize(("release", "name"), TRANSCRIPTS)
async def test_what_released_programs_send_gets_the_answers_that_it_got(club, release, name):
    await replay.replay(club, fixtures.load(release, name))


def test_the_first_releases_programs_had_every_command_accepted():
    steps = [step for release, name in TRANSCRIPTS if release == "1" for step in fixtures.load(release, name)]
    assert {step["command"] for step in steps if "command" in step and step["answer"]["ok"]} == FIRST_COMMANDS


@pytest.mark.parametrize("release", RELEASES)
async def test_every_export_command_flag_and_route_is_still_there(club, release):
    now = surface.describe() | surface.describe_routes(await call(club.url, "GET /api/openapi.json"))
    assert list(surface.breaks(fixtures.load(release, "surface.json"), now)) == []


FAULTS = {
    "view.to_act is gone": lambda update: update["view"].pop("to_act"),
    "view.set was False, and is 0": lambda update: update["view"].update(set=0),
    r"view.scores\[\] was 0, and is 10": lambda update: update["view"].update(scores=[10, 0]),
    "view.seats had 4 items, and has 5": lambda update: update["view"]["seats"].append(None),
    "rules.players is an option": lambda update: update["view"]["settings"]["rules"].update(players=4),
    "level was left out here": lambda update: update["view"]["seats"][0].update(level=None),
    "view.host was": lambda update: update["view"].update(host="0123456789abcdef"),
    "seq went from": lambda update: update.update(seq=update["seq"] * 2),
}


def tamper(monkeypatch, change):
    """The server's updates are changed as they arrive."""
    parse_frame = replay.parse_frame

    def tampered(frame):
        kind, content = parse_frame(frame)
        if kind == "event" and content[0] == "update":
            change(content[1])
        return kind, content

    monkeypatch.setattr(replay, "parse_frame", tampered)


@pytest.mark.parametrize("fault", FAULTS)
async def test_a_change_that_would_break_a_program_is_named(club, monkeypatch, fault):
    tamper(monkeypatch, lambda update: update["view"]["seats"][0] and FAULTS[fault](update))
    with pytest.raises(replay.Incompatible, match=fault):
        await replay.replay(club, fixtures.load("1", "program_seating.json.xz"))


async def test_fields_and_kinds_of_event_may_be_added(club, monkeypatch):
    tamper(
        monkeypatch,
        lambda update: update.update(weather="fine", events=[{"type": "rain"}, *update["events"]]),
    )
    await replay.replay(club, fixtures.load("1", "program_seating.json.xz"))


async def test_a_command_that_is_no_longer_accepted_is_named(club):
    steps = fixtures.load("1", "program_seating.json.xz")
    next(step for step in steps if step.get("command") == "table.join")["fields"]["cushion"] = True
    with pytest.raises(replay.Incompatible, match=r"table\.join"):
        await replay.replay(club, steps)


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
    old = fixtures.load("1", "surface.json")
    new = copy.deepcopy(old)
    if change:
        new[name] = change(old.get(name))
    else:
        del new[name]
    assert (list(surface.breaks(old, new)) == []) == allowed
