"""The commands that find a game, and those that work anywhere."""

import re
from collections.abc import Awaitable, Iterator

from fivehundred_client import Refused
from fivehundred_client.protocol import Catalogue, Rulebook, Section
from fivehundred_words import joined, m

from ..errors import Problem
from ..session.addresses import find_table, is_tournament, same_server_key
from ..session.bot_games import choose_opponents, play_now
from ..session.daily import describe_daily, open_daily
from ..session.exercises import is_new
from ..session.session import grouped
from ..words.about import describe_server
from ..words.language import find_language, is_typed, language_choices, no_such_language, t
from ..words.lobby import describe_places, describe_refusal
from ..words.table import describe_house_rules
from ..words.text import as_lines
from .arguments import read_seat, read_settings, read_switch, spelt_value
from .registry import Commands, fold, shown, spellings
from .screen import MOST_LINES, PlainScreen, say, transcript
from .tournament_descriptions import introduce

LOBBY = Commands()
ANYWHERE = Commands()

_POINTS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")


@LOBBY.command(m.typed_lobby.tables(), m.command.tables())
async def list_tables(screen: PlainScreen, _: str) -> None:
    lines = describe_places(await screen.session.all_tables(), await screen.session.tournaments.listed())
    screen.listing = list(lines)
    say(*(f"{number}. {line}" for number, line in enumerate(lines.values(), 1)))
    say(t.lobby.what_to_type(any=bool(lines)), t.lobby.not_four())
    say(t.lobby.type_learn() if is_new(screen.session) else None)


@LOBBY.command(m.typed_lobby.play_now(), m.help.play_now())
async def play_with_bots(screen: PlainScreen, _: str) -> None:
    await go_to(screen, play_now(screen.session))


@LOBBY.command(m.typed_lobby.opponents(), m.help.opponents(), m.help.optional_level())
async def opponents(screen: PlainScreen, typed: str) -> None:
    say(t.lobby.opponents_are(level=await choose_opponents(screen.session, typed)))
    say(None if typed else t.lobby.levels_are(levels=await screen.session.level_names()))


@LOBBY.command(m.typed_lobby.quick(), m.help.quick(), m.help.optional_rules())
async def quick(screen: PlainScreen, typed: str) -> None:
    await go_to(screen, screen.session.quick_play(typed))


@LOBBY.command(m.typed_lobby.daily(), m.help.daily(), m.help.optional_day())
async def daily(screen: PlainScreen, typed: str) -> None:
    async def enter() -> None:
        say(*describe_daily(screen.session, await open_daily(screen.session, typed)))

    await go_to(screen, enter())


@LOBBY.command(m.typed_lobby.create(), m.help.create(), m.help.optional_settings())
async def create(screen: PlainScreen, typed: str) -> None:
    session = screen.session
    settings, change = read_settings(typed, (await session.catalogue())["settings"])
    if is_typed(change, m.typed_lobby.default()) or session.profile.set_named(change):
        await session.choose_rules(change)
    elif change:
        session.profile.keep(rules=(await session.rulebook(session.profile.rules, change))["rules"])
    await go_to(screen, session.create(settings))


@LOBBY.command(m.typed_lobby.join(), m.help.join(), m.help.table_and_seat())
async def join(screen: PlainScreen, typed: str) -> None:
    table, seat = _without_seat(typed)
    if screen.update and not table:
        await screen.send("table.join", **({"seat": read_seat(seat, screen.view)} if seat else {}))
    elif is_tournament(place := read_table(screen, table)):
        await go_to_tournament(screen, place, enter=True)
    else:
        await go_to(screen, screen.session.enter(place, seat), table)


@LOBBY.command(m.typed_lobby.watch(), m.command.watch(), m.help.which_table())
async def watch(screen: PlainScreen, typed: str) -> None:
    if is_tournament(place := read_table(screen, typed)):
        await go_to_tournament(screen, place)
    else:
        await go_to(screen, screen.session.watch(place), typed)


@ANYWHERE.command(m.typed_lobby.rules(), m.help.rules(), m.help.optional_word())
async def rules(screen: PlainScreen, word: str) -> None:
    book = await _rulebook(screen)
    if word:
        parts = book["sections"] + book["glossary"]
        found = [part for part in parts if fold(word) in fold(part["title"])]
        found = found or [part for part in parts if fold(word) in fold(part["text"])]
        say(*_lines(found) or [t.lobby.not_mentioned(word=word)])
    else:
        bids = joined((m.lobby.bid_value(**rung) for rung in book["bids"]), "list.comma")
        say(describe_house_rules(book["house_rules"]), *_lines(book["sections"]), t.lobby.ladder(bids=bids))


@ANYWHERE.command(m.typed_lobby.glossary(), m.help.glossary())
async def glossary(screen: PlainScreen, _: str) -> None:
    say(*_lines((await _rulebook(screen))["glossary"]))


@ANYWHERE.command(m.typed_lobby.house(), m.help.house(), m.help.optional_rules())
async def house(screen: PlainScreen, typed: str) -> None:
    session, (verb, _, name) = screen.session, typed.partition(" ")
    if is_typed(verb, m.typed_lobby.keep()):
        session.profile.keep_rules(name, (await session.rulebook(session.profile.rules))["text"])
    elif is_typed(verb, m.typed_lobby.delete()):
        session.profile.keep_rules(name, None)
    elif typed:
        await session.choose_rules(typed)
    else:
        say(*_choices(await session.catalogue()))
    book = await session.rulebook(session.profile.rules)
    say(t.lobby.for_your_tables(rules=describe_house_rules(book["house_rules"])), *session.about_sets(book))


def _choices(published: Catalogue) -> Iterator[str]:
    for preset in published["presets"]:
        yield t.lobby.preset(name=preset["name"], description=preset["description"])
    for option in (option for _, options in grouped(published) for option in options):
        yield t.list.labelled(first=option["title"], last="").rstrip()
        for choice in option["choices"]:
            spelt = f"  {option['name']}={spelt_value(choice['value'])}"
            yield t.list.labelled(first=spelt, last=choice["description"])


@ANYWHERE.command(m.typed_lobby.server(), m.command.about())
async def about_server(screen: PlainScreen, _: str) -> None:
    say(*as_lines(describe_server(await screen.session.about())))


@ANYWHERE.command(m.typed_lobby.repeat(), m.help.repeat(), m.help.optional_lines())
async def repeat(screen: PlainScreen, typed: str) -> None:
    number = " ".join(word for word in fold(typed).split() if not is_typed(word, m.typed_lobby.lines()))
    if number and not (re.fullmatch("[0-9]{1,3}", number) and 1 <= int(number) <= MOST_LINES):
        raise Problem(t.lobby.bad_repeat(most=MOST_LINES))
    say(*transcript.latest(int(number) if number else None), remember=False)


@ANYWHERE.command(m.typed_lobby.bell(), m.help.bell(), m.help.on_or_off())
async def bell(screen: PlainScreen, typed: str) -> None:
    profile = screen.session.profile
    profile.keep(bell=read_switch(shown(m.typed_lobby.bell()), typed) if typed else not profile.bell)
    say(t.lobby.bell_is(on=profile.bell))


@ANYWHERE.command(m.typed_lobby.auto(), m.help.auto(), m.help.on_or_off())
async def auto(screen: PlainScreen, typed: str) -> None:
    profile, at_the_server = screen.session.profile, screen.update and screen.state.action("table.auto_play")
    toggled = at_the_server["on"] if at_the_server else not profile.play_forced
    is_on = read_switch(shown(m.typed_lobby.auto()), typed) if typed else toggled
    if at_the_server:
        await screen.send("table.auto_play", on=is_on)
    else:
        profile.keep(play_forced=is_on)
    say(t.lobby.forced_is(on=is_on), t.action.auto_play_note() if at_the_server and is_on else None)
    screen.reconsider_forced_card()


@ANYWHERE.command(m.typed_lobby.language(), m.help.language(), m.help.optional_language())
async def language(screen: PlainScreen, typed: str) -> None:
    if tag := find_language(typed):
        await screen.session.choose_language(tag)
    elif typed:
        raise Problem(no_such_language(typed))
    say(t.lobby.language_is(languages=None if typed else language_choices()))


@ANYWHERE.command(m.typed_lobby.quit(), m.help.quit())
async def quit_program(screen: PlainScreen, _: str) -> None:
    screen.finished = True


async def go_to(screen: PlainScreen, entering: Awaitable[object], typed: str | None = None) -> None:
    """Enter a table, and stop watching the last one. `typed` is what the player called it."""
    try:
        async with screen.entering:
            before = set(screen.client.tables)
            await entering
    except Refused as refusal:
        table = typed or t.help.which_table()
        join, watch = (f"{shown(verb)} {table}" for verb in (m.typed_lobby.join(), m.typed_lobby.watch()))
        raise Problem(describe_refusal(refusal, join, typed and watch)) from None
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
        raise Problem(t.lobby.which_table())
    if typed.isdecimal() and len(typed) <= 3:
        if not 1 <= int(typed) <= len(screen.listing):
            raise Problem(t.lobby.not_listed(typed=typed))
        return screen.listing[int(typed) - 1]
    server, table = find_table(typed)
    if server and same_server_key(server) != same_server_key(screen.session.url):
        raise Problem(t.connection.elsewhere(link=typed))
    return table


def _without_seat(typed: str) -> tuple[str, str | None]:
    """`2 south east` as a table and a seat. A number alone is a table's."""
    words = [*(m.form.compass(value=point) for point in _POINTS), m.typed_lobby.extra()]
    seats = "|".join(name.replace("-", "[ -]?") for word in words for name in spellings(word))
    found = re.fullmatch(f"(?:(.+?) )??({seats}|(?<= )[1-6])", typed, re.IGNORECASE)
    return (found[1] or "", found[2]) if found else (typed, None)


async def _rulebook(screen: PlainScreen) -> Rulebook:
    usual = (
        screen.tournament.state["settings"]["rules"] if screen.tournament else screen.session.profile.rules
    )
    return await screen.session.rulebook(screen.view["settings"]["rules"] if screen.update else usual)


def _lines(parts: list[Section]) -> list[str]:
    return [
        line
        for part in parts
        for line in t.list.labelled(first=part["title"], last=part["text"]).splitlines()
    ]
