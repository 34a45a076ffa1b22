"""Reads typed lines and runs each one. A piped move waits for the player's turn."""

import asyncio

from fivehundred_client import Refused, Unreachable

from ..console.keyboard import Line
from ..errors import Problem
from ..session.addresses import is_tournament
from ..session.session import Session
from ..words.seating import player_name
from .director_commands import DIRECTING
from .lobby_commands import ANYWHERE, LOBBY, go_to_tournament, list_tables
from .message_loop import listen
from .moves import NO, YES, Question, read_move, terms
from .practice_commands import AFTER_THE_GAME, PRACTICE, teach
from .registry import Command, find
from .screen import PlainScreen, say, transcript
from .seating_commands import BEFORE, PEOPLE
from .table_commands import DURING, LOOKING, accept, decline, go_on
from .tournament_commands import TOURNAMENT

_COMMANDS = [*LOBBY, *PRACTICE, *LOOKING, *BEFORE, *DURING, *AFTER_THE_GAME, *PEOPLE, *ANYWHERE]
_AT_A_TABLE: dict[str, list[Command]] = {
    "To look": LOOKING,
    "Before the game": BEFORE,
    "In the game": DURING,
    "After the game": AFTER_THE_GAME,
    "People": PEOPLE,
    "Anywhere": ANYWHERE,
}
_IN_THE_LOBBY: dict[str, list[Command]] = {
    "In the lobby": [
        *LOBBY,
        *PRACTICE,
        *(command for command in PEOPLE if "leave" in str(command.names)),
    ],
    "Anywhere": ANYWHERE,
}
_AT_A_TOURNAMENTS_TABLE: dict[str, list[Command]] = {
    "To look": LOOKING,
    "In the game": [
        command
        for command in (*BEFORE, *DURING, *AFTER_THE_GAME, *PEOPLE)
        if str(command.names).partition(",")[0]
        in ("ready", "claim", YES[0], NO[0], "go", "standin", "back", "say", "mute", "unmute")
    ],
}
_MOVES = (
    "To move, type a bid (7 hearts, 7nt, misere, pass), a card (10h, jack of diamonds, joker), "
    "or the cards to discard (4h 5c 6c, or spades: A K J). With five players, then a card to call, or alone."
)
# A command that comes this many seconds after a waiting move was not written with it, and need not wait.
_SAME_BATCH_SECONDS = 1.0
# A person who answers an offer sooner than this was typing something else.
_READING_SECONDS = 0.7


async def run(
    session: Session, table: str | None, *, leave_after_game: bool = False, course: bool = False
) -> None:
    """Show the table or the tournament that the client watches, or else the lobby, until the player quits."""
    screen = PlainScreen(session)
    talk = _follow_to_the_end(screen) if leave_after_game else InputLoop(screen).run(table, course=course)
    tasks = [asyncio.create_task(listen(screen)), asyncio.create_task(talk)]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            task.result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        screen.leave_table()


async def _follow_to_the_end(screen: PlainScreen) -> None:
    await screen.catch_up()
    while screen.update and screen.view["phase"] != "over":
        screen.changed.clear()
        await screen.changed.wait()
    if screen.dismissal:
        raise Problem(screen.dismissal)


class InputLoop:
    def __init__(self, screen: PlainScreen) -> None:
        self._screen = screen
        self._keyboard = screen.keyboard
        self._kept: Line | None = None
        self._typed_at = 0.0

    async def run(self, table: str | None, *, course: bool = False) -> None:
        screen, keyboard = self._screen, self._keyboard
        keyboard.start()
        if course:
            screen.finished = not await teach(screen)
        elif table:
            if is_tournament(table):
                await go_to_tournament(screen, table)
            await screen.catch_up()
            say(None if screen.my_turn else "Type help for the commands.")
        else:
            say(f"Five Hundred at {screen.session.url}. You are {screen.session.user['name']}.")
            await list_tables(screen, "")
        while not screen.finished:
            await screen.catch_up()
            screen.changed.clear()
            if screen.dismissal:
                in_the_lobby = " You are in the lobby: type tables to see it."
                say(screen.dismissal + in_the_lobby * (not screen.tournament))
                screen.dismissal = None
            if (text := self._next_line()) is not None:
                await self._try(text)
            elif keyboard.ended and not keyboard.lines:
                break
            else:
                await screen.changed.wait()
        if not screen.finished and not keyboard.is_terminal and screen.update and screen.seat is None:
            await _follow_to_the_end(screen)
        elif screen.seat is not None and screen.view["phase"] != "over":
            say("Your seat is kept. Start again to come back to it.")
        elif screen.tournament and screen.tournament.is_own and screen.tournament.state["status"] != "over":
            say("Your place in the tournament is kept. Start again to come back to it.")

    def _next_line(self) -> str | None:
        screen, lines = self._screen, self._keyboard.lines
        if not lines:
            return None
        first = lines[0]
        self._typed_at = first.arrived
        if not self._must_wait(first):
            return self._keyboard.take(first).strip()
        if screen.may("table.go_on"):
            return "go"
        if first is not self._kept:
            self._kept = first
            say(f"It is not your turn yet, so “{first.text.strip()}” is kept until it is.")
        for line in lines:
            if line.arrived - first.arrived > _SAME_BATCH_SECONDS and not _is_move(line.text):
                return self._keyboard.take(line).strip()
        return None

    def _must_wait(self, line: Line) -> bool:
        """From a pipe, an early move is for the next turn. One that comes after a missed turn is late."""
        screen = self._screen
        asked = screen.my_turn and not screen.forced_card
        if self._keyboard.is_terminal or screen.seat is None or asked or not _is_move(line.text):
            return False
        if screen.view["phase"] == "waiting":
            return not screen.may("table.ready")
        return screen.view["phase"] != "over" and not screen.missed_turn

    async def _try(self, text: str) -> None:
        transcript.end_passage()
        try:
            await self._dispatch(text)
        except (Problem, Refused) as error:
            say(str(error))
        except Unreachable as error:
            if not self._keyboard.is_terminal:
                raise  # The lines that follow were written for a table at which this one was heard.
            say(f"{error} That may not have been heard.")

    async def _dispatch(self, text: str) -> None:
        screen = self._screen
        found = find(text, self._commands())
        if not text:
            if screen.may("table.go_on"):
                await go_on(screen, "")
        elif text.casefold().split()[0] in ("help", "/help", "?"):
            self._help()
        elif found and found[0].handler in (accept, decline) and screen.update and screen.view.get("offer"):
            self._check_it_answers_the_offer(text)
            await found[0].handler(screen, found[1])
        elif (
            screen.question
            and not screen.view.get("offer")
            and (not found or found[0].handler in (accept, decline))
        ):
            await self._move(text)
        elif found:
            await found[0].handler(screen, found[1])
        elif screen.update and (terms(text) or screen.question):
            await self._move(text)
        else:
            hint = ", or say and your words to chat" if screen.update else ""
            raise Problem(
                f"“{text[:60]}” is not a {'move or a ' if screen.update else ''}command. Type help{hint}."
            )

    def _commands(self) -> list[Command]:
        """Of two with one name, the first is meant."""
        screen = self._screen
        if not screen.tournament:
            return _COMMANDS
        if screen.update and not screen.tournament.is_director:
            return [*TOURNAMENT, *_COMMANDS, *DIRECTING]
        return [*TOURNAMENT, *DIRECTING, *_COMMANDS]

    def _check_it_answers_the_offer(self, text: str) -> None:
        if self._screen.question and text.strip("/.!").casefold() not in (
            "agree",
            "accept",
            "refuse",
            "decline",
        ):
            raise Problem("An offer came while you were choosing. For the offer, type agree or refuse.")
        if self._keyboard.is_terminal and self._typed_at < self._screen.asked_at + _READING_SECONDS:
            raise Problem("That offer came as you typed. Read it, and then answer again.")

    async def _move(self, text: str) -> None:
        screen = self._screen
        missed, screen.missed_turn = screen.missed_turn, False
        if not (screen.you and screen.my_turn):
            raise Problem("Too late: a bot has made that move for you." if missed else self._why_not_now())
        asked, screen.question = screen.question, None
        move = read_move(text, screen.you, asked)
        if isinstance(move, Question):
            screen.question = move
            say(move.text)
        else:
            await screen.send(move.command, turn=screen.view["turn"], **move.fields)

    def _why_not_now(self) -> str:
        view = self._screen.view
        if self._screen.seat is None:
            return "You are watching, so you have no move to make."
        if view.get("paused"):
            return "The game is paused." + " Type resume to go on." * self._screen.may("table.resume")
        if view["to_act"] is not None:
            return f"It is not your turn: {player_name(view, view['to_act'])} is to move."
        reasons = {"waiting": "The game has not started.", "over": "The game is over."}
        return reasons.get(view["phase"], "It is not your turn.")

    def _help(self) -> None:
        groups = _AT_A_TABLE if self._screen.update else _IN_THE_LOBBY
        if followed := self._screen.tournament:
            groups = {
                **(_AT_A_TOURNAMENTS_TABLE if self._screen.update else {}),
                "In the tournament": TOURNAMENT,
                **({"As director": DIRECTING} if followed.is_director else {}),
                "Anywhere": ANYWHERE,
            }
        say(_MOVES if self._screen.update else None)
        for title, commands in groups.items():
            say(f"{title}:", *(f"  {command.help}" for command in commands))


def _is_move(text: str) -> bool:
    return terms(text) is not None and find(text.strip(), _COMMANDS) is None
