"""The commands that find a game, and those that work anywhere."""

import re
from collections.abc import Awaitable

from fivehundred_client import Refused
from fivehundred_client.protocol import (
    Rulebook,
    Section,
)

from ..errors import Problem
from ..session.addresses import find_table, is_tournament, same_server_key
from ..session.bot_games import choose_opponents, play_now
from ..session.course import is_new
from ..session.daily import describe_daily, open_daily
from ..words.seating import describe_house_rules, describe_refusal
from ..words.text import bid_words, listed
from ..words.tournaments import describe_listed
from .arguments import amended_rules, read_seat, read_settings, read_switch, spelt_value
from .descriptions import describe_row
from .registry import Commands
from .screen import PlainScreen, say, transcript
from .tournament_descriptions import introduce
from .transcript import MOST_LINES

LOBBY = Commands()
ANYWHERE = Commands()

_SEAT = r"(?:north|south)(?:[ -]?(?:east|west))?|east|west|extra"


@LOBBY.add("tables", "list", "ls")
async def list_tables(screen: PlainScreen, _: str) -> None:
    """List your tables and tournaments, and the public ones."""
    rows, tournaments = await screen.session.all_tables(), await screen.session.tournaments.listed()
    lines = {row["id"]: describe_listed(row) for row in tournaments if row["yours"]}
    lines |= {row["table"]: describe_row(row) for row in rows}
    lines |= {row["id"]: describe_listed(row) for row in tournaments}
    screen.listing = list(lines)
    say(*(f"{number}. {line}" for number, line in enumerate(lines.values(), 1)))
    if lines:
        say("Type join, watch or leave with a table's number, or play now, quick, create or help.")
    else:
        say("No tables yet. Type play now for bots, quick for people, create to make a table, or help.")
    say("Not four of you? Add the number, as in create 5 players, or quick 2 players.")
    say("New to the game? Type learn." if is_new(screen.session) else None)


@LOBBY.add("play now")
async def play_with_bots(screen: PlainScreen, _: str) -> None:
    """Play at once, with bots."""
    await go_to(screen, play_now(screen.session))


@LOBBY.add("opponents", arguments="[LEVEL]")
async def opponents(screen: PlainScreen, typed: str) -> None:
    """Say or choose how well your opponents play in play now: opponents novice"""
    level = await choose_opponents(screen.session, typed)
    levels = listed(await screen.session.level_names())
    say(f"In play now, your opponents are {level}." + f" The levels are {levels}." * (not typed))


@LOBBY.add("quick", "quick play", arguments="[RULES]")
async def quick(screen: PlainScreen, typed: str) -> None:
    """Sit with whoever else wants a game now, or only with those who want these rules: quick 3 players"""
    await go_to(screen, screen.session.quick_play(typed))


@LOBBY.add("daily", "daily deal", arguments="[DAY]")
async def daily(screen: PlainScreen, typed: str) -> None:
    """Play the same hands as everyone else today, or see a result: daily yesterday"""

    async def enter() -> None:
        say(*describe_daily(screen.session, await open_daily(screen.session, typed)))

    await go_to(screen, enter())


@LOBBY.add("create", "new", arguments="[SETTINGS]")
async def create(screen: PlainScreen, typed: str) -> None:
    """Make a table and sit down. For example: create 5 players private clock=60 name="Friday" australian"""
    session, catalogue = screen.session, await screen.session.catalogue()
    settings, phrases = read_settings(typed, catalogue["settings"])
    if phrases:
        presets = [preset["name"] for preset in catalogue["presets"]]
        await session.choose_rules(amended_rules(session.profile.rules or {}, phrases, presets))
    await go_to(screen, session.create(settings))


@LOBBY.add("join", arguments="TABLE [SEAT]")
async def join(screen: PlainScreen, typed: str) -> None:
    """Sit at a table or enter a tournament, given its number, id or link."""
    if screen.update and re.fullmatch(f"({_SEAT})?", typed, re.IGNORECASE):
        await screen.send("table.join", **({"seat": read_seat(typed, screen.view)} if typed else {}))
        return
    with_seat = re.fullmatch(f"(.+?) ({_SEAT}|[1-6])", typed, re.IGNORECASE)
    table, seat = with_seat.groups() if with_seat else (typed, None)
    if is_tournament(place := read_table(screen, table)):
        await go_to_tournament(screen, place, enter=True)
    else:
        await go_to(screen, screen.session.sit_at(place, seat), table)


@LOBBY.add("watch", arguments="TABLE")
async def watch(screen: PlainScreen, typed: str) -> None:
    """Look on at a table or a tournament."""
    if is_tournament(place := read_table(screen, typed)):
        await go_to_tournament(screen, place)
    else:
        await go_to(screen, screen.session.watch(place), typed)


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
    """List the house rules, or choose those for the tables that you make: house australian, no slam"""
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
    say(f"For the tables that you make. {describe_house_rules(described['house_rules'])}")


@ANYWHERE.add("repeat", "r", "pardon", arguments="[LINES]")
async def repeat(screen: PlainScreen, typed: str) -> None:
    """Say the last thing again, or that many of the last lines."""
    asked = re.fullmatch(r"(?:(\d{1,3})(?: lines?)?|that)?[.!]?", typed.casefold())
    if not asked or not 1 <= int(asked[1] or 1) <= MOST_LINES:
        raise Problem(f"Type repeat, or repeat and a number of lines from 1 to {MOST_LINES}.")
    say(*transcript.latest(int(asked[1]) if asked[1] else None), remember=False)


@ANYWHERE.add("bell", arguments="[on|off]")
async def bell(screen: PlainScreen, typed: str) -> None:
    """Ring when it is your turn."""
    profile = screen.session.profile
    profile.bell = read_switch("The bell", typed) if typed else not profile.bell
    profile.save()
    say(f"The bell is {'on' if profile.bell else 'off'}.")


@ANYWHERE.add("auto", "autoplay", "forced", arguments="[on|off]")
async def auto(screen: PlainScreen, typed: str) -> None:
    """When you have only one card that you can play, have it played for you."""
    profile = screen.session.profile
    profile.play_forced = read_switch("Auto", typed) if typed else not profile.play_forced
    profile.save()
    say(f"A forced card is {'played for you' if profile.play_forced else 'yours to play'}.")
    screen.reconsider_forced_card()


@ANYWHERE.add("quit", "exit", "bye")
async def quit_program(screen: PlainScreen, _: str) -> None:
    """Close the program. Your seat is kept."""
    screen.finished = True


async def go_to(screen: PlainScreen, entering: Awaitable[object], typed: str = "TABLE") -> None:
    """Enter a table, and stop watching the last one. `typed` is what the player called it."""
    try:
        async with screen.entering:
            before = set(screen.client.tables)
            await entering
    except Refused as refusal:
        raise Problem(describe_refusal(refusal, f"join {typed}")) from None
    if set(screen.client.tables) - before:
        for table in before:
            await screen.client.send("table.unwatch", table=table)


async def go_to_tournament(screen: PlainScreen, tournament: str, *, enter: bool = False) -> None:
    """Turn to a tournament, and go on to the player's table if they have one."""
    async with screen.entering:
        followed = await screen.session.tournaments.open(tournament, enter=enter)
        await screen.stop_watching()
        screen.tournament = followed
        say(*introduce(followed))
        await followed.take_seat()


def read_table(screen: PlainScreen, typed: str) -> str:
    if not typed:
        raise Problem("Which table? Add its number in the list, its id or its link.")
    if typed.isdecimal() and len(typed) <= 3:
        if not 1 <= int(typed) <= len(screen.listing):
            raise Problem(f"The list has no table {typed}. Type tables to see it.")
        return screen.listing[int(typed) - 1]
    server, table = find_table(typed)
    if server and same_server_key(server) != same_server_key(screen.session.url):
        raise Problem(f"That is on another server. Quit, and run: fivehundred join {typed}")
    return table


async def _rulebook(screen: PlainScreen) -> Rulebook:
    usual = (
        screen.tournament.state["settings"]["rules"] if screen.tournament else screen.session.profile.rules
    )
    rules = screen.view["settings"]["rules"] if screen.update else usual
    return await screen.session.rulebook(rules)


def _say_parts(parts: list[Section]) -> None:
    for part in parts:
        say(*f"{part['title']}: {part['text']}".splitlines())
