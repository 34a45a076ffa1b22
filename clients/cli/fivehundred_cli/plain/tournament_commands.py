"""The commands of anyone in a tournament, or looking on at one."""

import re
import shlex
from pathlib import Path

from ..console.qr_code import print_qr_code
from ..errors import Problem
from ..session.tournaments import save_standings
from ..words.parsing import read_round, read_round_table, read_whole_number
from ..words.text import counted, listed
from ..words.tournaments import (
    Names,
    describe_boards,
    describe_ladder,
    describe_leaders,
    describe_standings,
    describe_table,
    entrant_notes,
    rounds_over,
)
from . import lobby_commands
from .arguments import without_ending
from .lobby_commands import go_to, go_to_tournament
from .registry import Commands
from .screen import PlainScreen, say
from .tournament_descriptions import describe_clock, introduce, suggestions

TOURNAMENT = Commands()


@TOURNAMENT.add("standings", "results", arguments="[top]")
async def standings(screen: PlainScreen, typed: str) -> None:
    """Everyone's place, or only the top three and yours."""
    followed = screen.followed
    brief = describe_leaders(followed.state, followed.user) if typed.lower() == "top" else None
    say(*(brief or describe_standings(followed.state)))


@TOURNAMENT.add("tables", arguments="[ROUND]")
async def tables(screen: PlainScreen, typed: str) -> None:
    """Who is at each table, and how far they have got."""
    state = screen.followed.state
    found, names = read_round(state, _round(typed)), Names(state)
    say(f"Round {found[0]['round']}:", *(describe_table(state, table, names) for table in found))
    if state["byes"] and found[0]["round"] == state["round"]:
        say(f"Sitting out: {names.of(state['byes'])}.")


@TOURNAMENT.add("entrants", "players")
async def entrants(screen: PlainScreen, _: str) -> None:
    """Who has entered."""
    state = screen.followed.state
    names, each = Names(state), []
    for entrant in state["entrants"]:
        notes = entrant_notes(state, entrant, names)
        each.append(entrant["name"] + f" ({', '.join(notes)})" * bool(notes))
    say(f"{counted(len(each), 'name')}: {listed(each)}." if each else "Nobody has entered yet.")


@TOURNAMENT.add("tournament", "about")
async def about(screen: PlainScreen, _: str) -> None:
    """Its settings and scoring, and where you stand."""
    say(*introduce(screen.followed), f"Scoring: {screen.followed.state['settings']['scoring']}")


@TOURNAMENT.add("time", "clock")
async def clock(screen: PlainScreen, _: str) -> None:
    """The time left in the round, or until the next."""
    say(*list(describe_clock(screen.followed)) or ["No clock is running."])


@TOURNAMENT.add("announcements", "news")
async def announcements(screen: PlainScreen, _: str) -> None:
    """What the director has announced."""
    made = screen.followed.state["announcements"]
    say(*[f"Announcement: {each['text']}" for each in made] or ["Nothing has been announced."])


@TOURNAMENT.add("watch", arguments="NUMBER")
async def watch(screen: PlainScreen, typed: str) -> None:
    """Look on at a table of this round. Type leave to come back."""
    if number := re.fullmatch(r"(?:table )?([0-9]{1,3})", typed, re.IGNORECASE):
        table = read_round_table(screen.followed.state, int(number[1]))
        if table["over"]:
            raise Problem(describe_table(screen.followed.state, table, Names(screen.followed.state)))
        await go_to(screen, screen.session.watch(table["table"]))
    else:
        await lobby_commands.watch(screen, typed)


@TOURNAMENT.add("play", "my table")
async def play(screen: PlainScreen, _: str) -> None:
    """Go to your own table."""
    if not screen.followed.state["you"]:
        raise Problem(f"You have no table now. {screen.followed.state['standing']}")
    await go_to(screen, screen.followed.take_seat())


@TOURNAMENT.add("leave", arguments="[for good]")
async def leave(screen: PlainScreen, _: str) -> None:
    """Stop watching a table."""
    if screen.seat is not None or not screen.update:
        raise Problem("To leave the tournament, type withdraw. Typing lobby or quit keeps your place.")
    await return_from_table(screen)


@TOURNAMENT.add("enter", "re-enter")
async def enter(screen: PlainScreen, _: str) -> None:
    """Play, from the next round."""
    was_in = screen.followed.is_entered
    await screen.followed.send("enter")
    say("You have entered already." if was_in else None)


@TOURNAMENT.add("partner", arguments="NAME|none")
async def partner(screen: PlainScreen, typed: str) -> None:
    """With fixed pairs, name your partner. You are a pair once they name you too."""
    if not typed:
        raise Problem("Whom? Add a name, or none.")
    followed = screen.followed
    await followed.name_partner(None if typed.lower() in ("none", "nobody") else typed)
    if followed.awaited_partner:
        say(f"Nobody called {typed} has entered yet. Keep this open, and they are named when they do.")


@TOURNAMENT.add("withdraw", arguments="[now]")
async def withdraw(screen: PlainScreen, typed: str) -> None:
    """Drop out. You keep your score, and can enter again."""
    followed = screen.followed
    if not followed.is_entered:
        raise Problem(followed.state["standing"])
    if followed.state["you"] and not without_ending(typed, "now", "for good")[1]:
        raise Problem("A bot would finish this game for you. Type withdraw now if you mean it.")
    await followed.send("withdraw")


@TOURNAMENT.add("hands", "boards", arguments="[ROUND]")
async def hands(screen: PlainScreen, typed: str) -> None:
    """In a duplicate, what every table bid and made on each hand of a finished round."""
    followed = screen.followed
    boards = await followed.boards(max(0, _round(typed) or rounds_over(followed.state)))
    say(*describe_boards(followed.state, boards))


@TOURNAMENT.add("ladder")
async def ladder(screen: PlainScreen, _: str) -> None:
    """The season's ladder."""
    say(*describe_ladder(await screen.followed.ladder()))


@TOURNAMENT.add("csv", arguments="[FILE]")
async def csv(screen: PlainScreen, typed: str) -> None:
    """Save the standings as a new file, for a spreadsheet."""
    path = Path(typed.strip("\"'") or f"standings-{screen.followed.id}.csv")
    await save_standings(screen.session.client.download, screen.followed.id, path)
    say(f"The standings are saved in {path}.")


@TOURNAMENT.add("invite", "link", arguments="[qr]")
async def invite(screen: PlainScreen, typed: str) -> None:
    """The link by which players enter, with a QR code if you ask."""
    link = screen.session.invite(screen.followed.id) or screen.followed.id
    say(f"To enter, open the link, or: fivehundred join {shlex.quote(link)}", screen.session.invite_caveat)
    if typed.lower().startswith("qr"):
        print_qr_code(link)


@TOURNAMENT.add("next night")
async def next_night(screen: PlainScreen, _: str) -> None:
    """Enter the tournament that follows this one."""
    if not (following := screen.followed.state["next"]):
        raise Problem("The director has not made another night.")
    await go_to_tournament(screen, following, enter=True)


@TOURNAMENT.add("lobby")
async def lobby(screen: PlainScreen, _: str) -> None:
    """Go to the lobby. A new round still takes you to your table."""
    await screen.stop_watching()
    screen.tournament = None
    await lobby_commands.list_tables(screen, "")


async def return_from_table(screen: PlainScreen) -> None:
    followed, was_playing = screen.followed, screen.seat is not None
    await screen.stop_watching()
    say(f"You are back at {followed.state['name']}.")
    # Otherwise the tournament has yet to hear that their game is over, and its news will say what is next.
    if not (was_playing and followed.state["you"]):
        say(*suggestions(followed, followed.state))


def _round(typed: str) -> int | None:
    return read_whole_number("The round", typed.lower().removeprefix("round")) if typed else None
