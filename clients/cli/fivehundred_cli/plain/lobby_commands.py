"""Finding a game, and the commands that work anywhere."""

from fivehundred_client import Json

from ..addresses import find_table, same_server_key
from ..errors import Problem
from ..house_rules import choose_rules, chosen_rules
from ..text import SEAT_NAMES, bid_words
from .arguments import amended_rules, read_seat, read_settings, read_switch, spelt_value
from .commands import Commands
from .room import Room, say
from .wording import describe_house_rules, describe_row

LOBBY = Commands()
ANYWHERE = Commands()


@LOBBY.add("tables", "list", "ls")
async def list_tables(room: Room, _: str) -> None:
    """List your tables and the public ones."""
    mine = (await room.client.send("table.mine"))["tables"]
    public = (await room.client.send("lobby.watch"))["tables"]
    await room.client.send("lobby.unwatch")
    rows = {row["table"]: row for row in mine + public}
    room.listing = list(rows)
    say(*(f"{number}. {describe_row(row)}" for number, row in enumerate(rows.values(), 1)))
    if rows:
        say("Type join or watch with a table's number, or quick, create or help.")
    else:
        say("No tables yet. Type quick to play, create to make a table, or help.")


@LOBBY.add("quick", "quick play")
async def quick(room: Room, _: str) -> None:
    """Sit at an open table with your rules, or at a new one."""
    await go_to(room, "table.quick", **chosen_rules(room.sitting))


@LOBBY.add("create", "new", arguments="[SETTINGS]")
async def create(room: Room, typed: str) -> None:
    """Make a table and sit down. For example: create private relaxed clock=60 name="Friday" australian"""
    settings, rules = read_settings(typed)
    if rules:
        await choose_rules(room.sitting, amended_rules(room.sitting.profile.rules or {}, rules))
    answer = await room.client.send("table.create", **settings, **chosen_rules(room.sitting))
    await go_to(room, "table.join", table=answer["table"])


@LOBBY.add("join", arguments="TABLE [SEAT]")
async def join(room: Room, typed: str) -> None:
    """Sit at a table, given its number, id or link."""
    table, _, last = typed.rpartition(" ")
    seat = {"seat": read_seat(last)} if table and last.title() in SEAT_NAMES else {}
    if not seat:
        table = typed
    here = room.update and (not table or table.title() in SEAT_NAMES)
    if here:
        await room.ask("table.join", **({"seat": read_seat(table)} if table else {}))
    else:
        await go_to(room, "table.join", table=_table(room, table), **seat)


@LOBBY.add("watch", arguments="TABLE")
async def watch(room: Room, typed: str) -> None:
    """Look on at a table."""
    await go_to(room, "table.watch", table=_table(room, typed))


@ANYWHERE.add("rules", arguments="[WORD]")
async def rules(room: Room, word: str) -> None:
    """This table's rules, or only the parts and terms that mention a word."""
    described = await _described(room)
    if word:
        parts = described["sections"] + described["glossary"]
        found = [part for part in parts if word.casefold() in part["title"].casefold()]
        found = found or [part for part in parts if word.casefold() in part["text"].casefold()]
        _say_parts(found)
        say(None if found else f"The rules do not mention “{word}”.")
        return
    say(describe_house_rules(described["house_rules"]))
    _say_parts(described["sections"])
    ladder = ", ".join(f"{bid_words(step['bid'])} {step['value']}" for step in described["bids"])
    say(f"The bids, from the lowest, with their values: {ladder}.")


@ANYWHERE.add("glossary")
async def glossary(room: Room, _: str) -> None:
    """What the game's words mean."""
    _say_parts((await _described(room))["glossary"])


@ANYWHERE.add("house", "house rules", "options", arguments="[RULES]")
async def house(room: Room, typed: str) -> None:
    """List the house rules, or choose those for your next tables: house australian, slam=no"""
    if typed:
        await choose_rules(room.sitting, typed)
    else:
        published = await room.client.get("/api/rules")
        say(*(f"Preset {preset['name']}: {preset['description']}" for preset in published["presets"]))
        for option in published["options"]:
            say(f"{option['title']}:")
            for choice in option["choices"]:
                say(f"  {option['name']}={spelt_value(choice['value'])}: {choice['description']}")
    described = await room.client.send("rules.describe", **chosen_rules(room.sitting))
    say(f"For your next tables. {describe_house_rules(described['house_rules'])}")


@ANYWHERE.add("bell", arguments="[on|off]")
async def bell(room: Room, typed: str) -> None:
    """Ring when it is your turn."""
    profile = room.sitting.profile
    profile.bell = read_switch("The bell", typed) if typed else not profile.bell
    profile.save()
    say(f"The bell is {'on' if profile.bell else 'off'}.")


@ANYWHERE.add("quit", "exit", "bye")
async def quit_program(room: Room, _: str) -> None:
    """Close the program. Your seat is kept."""
    room.finished = True


async def go_to(room: Room, command: str, **fields: object) -> None:
    """Send a command that watches a table, and stop watching the last one."""
    before = set(room.client.tables)
    await room.client.send(command, **fields)
    if set(room.client.tables) != before:
        for table in before:
            await room.client.send("table.unwatch", table=table)


def _table(room: Room, typed: str) -> str:
    if not typed:
        raise Problem("Which table? Add its number in the list, its id or its link.")
    if typed.isdecimal() and len(typed) <= 3:
        if not 1 <= int(typed) <= len(room.listing):
            raise Problem(f"The list has no table {typed}. Type tables to see it.")
        return room.listing[int(typed) - 1]
    server, table = find_table(typed)
    if server and same_server_key(server) != same_server_key(room.sitting.url):
        raise Problem(f"That table is on another server. Quit, and run: fivehundred join {typed}")
    return table


async def _described(room: Room) -> Json:
    choice = {"rules": room.view["settings"]["rules"]} if room.update else chosen_rules(room.sitting)
    return await room.client.send("rules.describe", **choice)


def _say_parts(parts: list[Json]) -> None:
    for part in parts:
        say(*f"{part['title']}: {part['text']}".splitlines())
