"""The commands of anyone in a tournament, or looking on at one."""

import shlex
from functools import partial

from fivehundred_words import Message, m

from ..console.output import print_qr_code
from ..errors import Problem
from ..words import tournaments as words
from ..words.language import t
from ..words.parsing import read_round, read_round_table, read_whole_number
from ..words.text import as_lines
from . import lobby_commands
from .lobby_commands import go_to, go_to_tournament
from .registry import Commands, after_word, is_word, shown
from .screen import PlainScreen, say
from .tournament_descriptions import describe_clock, introduce, suggestions

TOURNAMENT = Commands()
_command, _typed, _usage = TOURNAMENT.command, m.typed_night, m.night.usage


@_command(_typed.standings(), m.night.help_standings(), _usage(what="top"))
async def standings(screen: PlainScreen, typed: str) -> None:
    brief = is_word(typed, _typed.top()) and words.describe_leaders(screen.followed.state)
    say(*(brief or words.describe_standings(screen.followed.state)))


@_command(_typed.tables(), m.night.help_tables(), _usage(what="round"))
async def tables(screen: PlainScreen, typed: str) -> None:
    state = screen.followed.state
    found, names = read_round(state, _round(typed)), words.names_in(state)
    say(*(words.describe_table(state, table, names) for table in found))
    if state["byes"] and found[0]["round"] == state["round"]:
        say(t.night.sitting_out(names=names(state["byes"])))


@_command(_typed.entrants(), m.night.help_entrants())
async def entrants(screen: PlainScreen, _: str) -> None:
    state = screen.followed.state
    notes = partial(words.entrant_notes, state)
    names = [m.night.with_notes(name=each["name"], notes=notes(each)) for each in state["entrants"]]
    say(t.night.entrants(count=len(names), names=names))


@_command(_typed.about(), m.night.help_about())
async def about(screen: PlainScreen, _: str) -> None:
    say(*introduce(screen.followed), t.night.scoring(scoring=screen.followed.state["settings"]["scoring"]))


@_command(_typed.clock(), m.night.help_clock())
async def clock(screen: PlainScreen, _: str) -> None:
    say(describe_clock(screen.followed))


@_command(_typed.announcements(), m.night.help_announcements())
async def announcements(screen: PlainScreen, _: str) -> None:
    made = screen.followed.state["announcements"]
    say(*[t.night.announcement(text=each["text"]) for each in made] or [t.night.no_announcements()])


@_command(_typed.watch(), m.night.help_watch(), m.help.number())
async def watch(screen: PlainScreen, typed: str) -> None:
    state, number = screen.followed.state, after_word(typed, _typed.table())
    if not (number.isdecimal() and len(number) <= 3):
        await lobby_commands.watch(screen, typed)
    elif (table := read_round_table(state, int(number)))["over"] or words.is_a_hall(state):
        say(words.describe_table(state, table, words.names_in(state)))
    else:
        await go_to(screen, screen.session.watch(table["table"]))


@_command(_typed.play(), m.night.help_play())
async def play(screen: PlainScreen, _: str) -> None:
    if not screen.followed.state["you"]:
        raise Problem(t.night.no_table_now(standing=screen.followed.state["standing"]))
    await go_to(screen, screen.followed.take_seat())


@_command(m.typed_command.leave(), m.night.help_leave(), m.help.optional_for_good())
async def leave(screen: PlainScreen, _: str) -> None:
    if screen.seat is not None or not screen.update:
        raise Problem(t.night.how_to_leave())
    await return_from_table(screen)


@_command(_typed.enter(), m.night.help_enter())
async def enter(screen: PlainScreen, _: str) -> None:
    say(t.night.entered_already() if screen.followed.is_entered else None)
    await screen.followed.send("enter")


@_command(_typed.partner(), m.night.help_partner(), _usage(what="partner"))
async def partner(screen: PlainScreen, typed: str) -> None:
    await screen.followed.name_partner(None if is_word(typed, _typed.nobody()) else typed)
    say(screen.followed.pairing if screen.followed.awaited_partner else None)


@_command(_typed.withdraw(), m.night.help_withdraw(), _usage(what="now"))
async def withdraw(screen: PlainScreen, typed: str) -> None:
    if not screen.followed.is_entered:
        raise Problem(screen.followed.state["standing"])
    if screen.followed.state["you"]:
        check_it_is_meant(screen, "withdraw", _typed.withdraw(), typed)
    await screen.followed.send("withdraw")


@_command(_typed.hands(), m.night.help_hands(), _usage(what="round"))
async def hands(screen: PlainScreen, typed: str) -> None:
    number = _round(typed) or words.rounds_over(screen.followed.state)
    say(*as_lines(await screen.followed.results.hands(number)))


@_command(_typed.ladder(), m.night.help_ladder())
async def ladder(screen: PlainScreen, _: str) -> None:
    say(*as_lines(await screen.followed.results.ladder()))


@_command(_typed.csv(), m.night.help_csv(), _usage(what="file"))
async def csv(screen: PlainScreen, typed: str) -> None:
    say(await screen.followed.results.save(typed.strip("\"'")))


@_command(m.typed_command.invite(), m.night.help_invite(), _usage(what="qr"))
async def invite(screen: PlainScreen, typed: str) -> None:
    link = screen.session.invite(screen.followed.id) or screen.followed.id
    say(t.night.how_to_enter(link=shlex.quote(link)), screen.session.invite_caveat)
    if "qr" in typed.lower():
        print_qr_code(link)


@_command(_typed.next_night(), m.night.help_next_night())
async def next_night(screen: PlainScreen, _: str) -> None:
    if not (following := screen.followed.state["next"]):
        raise Problem(t.night.no_next_night())
    await go_to_tournament(screen, following, enter=True)


@_command(m.typed_command.lobby(), m.night.help_lobby())
async def lobby(screen: PlainScreen, _: str) -> None:
    await screen.stop_watching()
    screen.tournament = None
    await lobby_commands.list_tables(screen, "")


async def return_from_table(screen: PlainScreen) -> None:
    state, was_playing = screen.followed.state, screen.seat is not None
    await screen.stop_watching()
    say(t.night.back_at(name=state["name"]))
    # Otherwise the tournament has yet to hear that their game is over, and its news will say what is next.
    if not (was_playing and state["you"]):
        say(*suggestions(state))


def check_it_is_meant(screen: PlainScreen, verb: str, command: Message, typed: str) -> None:
    """Even if it is not listed: the player may be a second behind the server."""
    caution = action["caution"] if (action := screen.followed.actions.get(verb)) else ""
    if screen.followed.state["status"] != "over" and not is_word(typed, _typed.now()):
        raise Problem(t.night.if_you_mean_it(caution=caution, command=shown(command)).lstrip())


def _round(typed: str) -> int | None:
    return read_whole_number("round", after_word(typed, _typed.round())) if typed else None
