"""The commands that find a game, and those that work anywhere."""

from fivehundred_client.protocol import (
    Rulebook,
    Section,
)

from ..errors import Problem
from ..session.addresses import find_table, same_server_key
from ..words.text import SEAT_NAMES, bid_words
from .arguments import amended_rules, read_seat, read_settings, read_switch, spelt_value
from .descriptions import describe_house_rules, describe_row
from .registry import Commands
from .screen import PlainScreen, say

LOBBY = Commands()
ANYWHERE = Commands()


@LOBBY.add("tables", "list", "ls")
async def list_tables(screen: PlainScreen, _: str) -> None:
    """List your tables and the public ones."""
    rows = await screen.session.all_tables()
    screen.listing = [row["table"] for row in rows]
    say(*(f"{number}. {describe_row(row)}" for number, row in enumerate(rows, 1)))
    if rows:
        say("Type join or watch with a table's number, or quick, create or help.")
    else:
        say("No tables yet. Type quick to play, create to make a table, or help.")


@LOBBY.add("quick", "quick play")
async def quick(screen: PlainScreen, _: str) -> None:
    """Sit at an open table with your rules, or at a new one."""
    await go_to(screen, "table.quick", **screen.session.rules_field)


@LOBBY.add("create", "new", arguments="[SETTINGS]")
async def create(screen: PlainScreen, typed: str) -> None:
    """Make a table and sit down. For example: create private relaxed clock=60 name="Friday" australian"""
    settings, rules = read_settings(typed, (await screen.session.catalogue())["settings"])
    if rules:
        await screen.session.choose_rules(amended_rules(screen.session.profile.rules or {}, rules))
    answer = await screen.client.send("table.create", **settings, **screen.session.rules_field)
    await go_to(screen, "table.join", table=answer["table"])


@LOBBY.add("join", arguments="TABLE [SEAT]")
async def join(screen: PlainScreen, typed: str) -> None:
    """Sit at a table, given its number, id or link."""
    table, _, last = typed.rpartition(" ")
    seat = {"seat": read_seat(last)} if table and last.title() in SEAT_NAMES else {}
    if not seat:
        table = typed
    here = screen.update and (not table or table.title() in SEAT_NAMES)
    if here:
        await screen.send("table.join", **({"seat": read_seat(table)} if table else {}))
    else:
        await go_to(screen, "table.join", table=_table(screen, table), **seat)


@LOBBY.add("watch", arguments="TABLE")
async def watch(screen: PlainScreen, typed: str) -> None:
    """Look on at a table."""
    await go_to(screen, "table.watch", table=_table(screen, typed))


@ANYWHERE.add("rules", arguments="[WORD]")
async def rules(screen: PlainScreen, word: str) -> None:
    """This table's rules, or only the parts and terms that mention a word."""
    described = await _rulebook(screen)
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
async def glossary(screen: PlainScreen, _: str) -> None:
    """What the game's words mean."""
    _say_parts((await _rulebook(screen))["glossary"])


@ANYWHERE.add("house", "house rules", "options", arguments="[RULES]")
async def house(screen: PlainScreen, typed: str) -> None:
    """List the house rules, or choose those for your next tables: house australian, slam=no"""
    if typed:
        await screen.session.choose_rules(typed)
    else:
        published = await screen.session.catalogue()
        say(*(f"Preset {preset['name']}: {preset['description']}" for preset in published["presets"]))
        for option in published["options"]:
            say(f"{option['title']}:")
            for choice in option["choices"]:
                say(f"  {option['name']}={spelt_value(choice['value'])}: {choice['description']}")
    described = await screen.session.rulebook(screen.session.profile.rules)
    say(f"For your next tables. {describe_house_rules(described['house_rules'])}")


@ANYWHERE.add("bell", arguments="[on|off]")
async def bell(screen: PlainScreen, typed: str) -> None:
    """Ring when it is your turn."""
    profile = screen.session.profile
    profile.bell = read_switch("The bell", typed) if typed else not profile.bell
    profile.save()
    say(f"The bell is {'on' if profile.bell else 'off'}.")


@ANYWHERE.add("quit", "exit", "bye")
async def quit_program(screen: PlainScreen, _: str) -> None:
    """Close the program. Your seat is kept."""
    screen.finished = True


async def go_to(screen: PlainScreen, command: str, **fields: object) -> None:
    """Send a command that watches a table, and stop watching the last one."""
    before = set(screen.client.tables)
    await screen.client.send(command, **fields)
    if set(screen.client.tables) != before:
        for table in before:
            await screen.client.send("table.unwatch", table=table)


def _table(screen: PlainScreen, typed: str) -> str:
    if not typed:
        raise Problem("Which table? Add its number in the list, its id or its link.")
    if typed.isdecimal() and len(typed) <= 3:
        if not 1 <= int(typed) <= len(screen.listing):
            raise Problem(f"The list has no table {typed}. Type tables to see it.")
        return screen.listing[int(typed) - 1]
    server, table = find_table(typed)
    if server and same_server_key(server) != same_server_key(screen.session.url):
        raise Problem(f"That table is on another server. Quit, and run: fivehundred join {typed}")
    return table


async def _rulebook(screen: PlainScreen) -> Rulebook:
    rules = screen.view["settings"]["rules"] if screen.update else screen.session.profile.rules
    return await screen.session.rulebook(rules)


def _say_parts(parts: list[Section]) -> None:
    for part in parts:
        say(*f"{part['title']}: {part['text']}".splitlines())
