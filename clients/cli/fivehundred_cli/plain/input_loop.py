"""Reads typed lines and runs each one. A piped move waits for the player's turn."""

import asyncio

from fivehundred_client import Refused, Unreachable
from fivehundred_words import Message, m
from fivehundred_words.typed import terms

from ..console.keyboard import Line
from ..errors import Problem
from ..session.addresses import is_tournament
from ..session.moves import Question
from ..session.session import Session
from ..words.about import describe_failure
from ..words.language import t, text_of
from ..words.table import describe_turn_of
from ..words.text import spoken
from .director_commands import DIRECTING
from .lobby_commands import ANYWHERE, LOBBY, go_to_tournament, list_tables
from .message_loop import listen
from .moves import ask, read_move
from .practice_commands import AFTER_THE_GAME, PRACTICE, teach
from .registry import Command, find, is_word, shown
from .screen import PlainScreen, say, transcript
from .seating_commands import BEFORE, PEOPLE
from .table_commands import DURING, LOOKING, go_on
from .tournament_commands import TOURNAMENT

_typed = m.typed_command
_COMMANDS = [*LOBBY, *PRACTICE, *LOOKING, *BEFORE, *DURING, *AFTER_THE_GAME, *PEOPLE, *ANYWHERE]
_AT_A_TOURNAMENTS_TABLE = (
    _typed.ready(), _typed.claim(), _typed.yes(), _typed.no(), _typed.go(), _typed.stand_in(), _typed.back(),
    _typed.say(), _typed.mute(), _typed.unmute(), _typed.report(),
)  # fmt: skip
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
    await screen.keyboard.until(lambda: not screen.update or screen.view["phase"] == "over")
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
            say(None if screen.my_turn else t.plain.type_help())
        else:
            say(t.plain.welcome(url=screen.session.url, name=screen.session.user["name"]))
            await list_tables(screen, "")
        while not screen.finished:
            await screen.catch_up()
            screen.changed.clear()
            if screen.dismissal:
                say(t.plain.dismissed(reason=screen.dismissal, in_lobby=not screen.tournament))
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
            say(t.plain.kept(tournament=False))
        elif screen.tournament and screen.tournament.is_own and screen.tournament.state["status"] != "over":
            say(t.plain.kept(tournament=True))

    def _next_line(self) -> str | None:
        screen, lines = self._screen, self._keyboard.lines
        if not lines:
            return None
        first = lines[0]
        self._typed_at = first.arrived
        if not self._must_wait(first):
            return self._keyboard.take(first).strip()
        if screen.may("table.go_on"):
            return shown(_typed.go())
        if first is not self._kept:
            self._kept = first
            say(t.plain.move_kept(typed=first.text.strip()))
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
            say(spoken(describe_failure(error)))
        except Unreachable as error:
            if not self._keyboard.is_terminal:
                raise  # The lines that follow were written for a table at which this one was heard.
            say(t.plain.maybe_unheard(error=str(error)))

    async def _dispatch(self, text: str) -> None:
        screen = self._screen
        found = find(text, self._commands())
        is_answer = found is not None and found[0].names in (_typed.yes(), _typed.no())
        if not text:
            if screen.may("table.go_on"):
                await go_on(screen, "")
        elif is_word(text.split()[0].removeprefix("/"), _typed.help()):
            self._help()
        elif found and is_answer and screen.update and screen.view.get("offer"):
            self._check_it_answers_the_offer(text)
            await found[0].handler(screen, found[1])
        elif screen.question and not screen.view.get("offer") and (not found or is_answer):
            await self._move(text)
        elif found:
            await found[0].handler(screen, found[1])
        elif screen.update and (terms(text) or screen.question):
            await self._move(text)
        else:
            raise Problem(t.plain.not_understood(typed=text[:60], at_table=screen.update is not None))

    def _commands(self) -> list[Command]:
        """Of two with one name, the first is meant."""
        screen = self._screen
        if not screen.tournament:
            return _COMMANDS
        if screen.update and not screen.tournament.is_director:
            return [*TOURNAMENT, *_COMMANDS, *DIRECTING]
        return [*TOURNAMENT, *DIRECTING, *_COMMANDS]

    def _check_it_answers_the_offer(self, text: str) -> None:
        word = text.removeprefix("/")
        if self._screen.question and not (is_word(word, _typed.agree()) or is_word(word, _typed.refuse())):
            raise Problem(t.plain.offer_interrupts())
        if self._keyboard.is_terminal and self._typed_at < self._screen.asked_at + _READING_SECONDS:
            raise Problem(t.plain.offer_unread())

    async def _move(self, text: str) -> None:
        screen = self._screen
        missed, screen.missed_turn = screen.missed_turn, False
        if not ((you := screen.state.you) and you["legal"]):
            raise Problem(t.plain.too_late() if missed else self._why_not_now())
        asked, screen.question = screen.question, None
        move = read_move(text, you, asked)
        if isinstance(move, Question):
            screen.question = move
            say(ask(move, you))
        else:
            await screen.send(move.command, turn=screen.view["turn"], **move.fields)

    def _why_not_now(self) -> str:
        state = self._screen.state
        if state.seat is None:
            return t.plain.only_watching()
        statuses = [prompt["text"] for prompt in state.prompts if prompt["role"] == "status"]
        why = statuses[0] if statuses else describe_turn_of(state.view, state.seat)
        return t.plain.not_your_turn(why=why)

    def _help(self) -> None:
        say(t.help.moves() if self._screen.update else None)
        for title, commands in (self._groups() | {m.help.anywhere(): ANYWHERE}).items():
            say(text_of(title), *(f"  {command.help}" for command in commands))

    def _groups(self) -> dict[Message, list[Command]]:
        at_a_table, followed = self._screen.update, self._screen.tournament
        groups: dict[Message, list[Command]] = {m.help.to_look(): LOOKING} if at_a_table else {}
        if followed:
            if at_a_table:
                groups[m.help.in_the_game()] = [c for c in _COMMANDS if c.names in _AT_A_TOURNAMENTS_TABLE]
            groups[m.help.in_the_tournament()] = TOURNAMENT
            return groups | {m.help.as_director(): DIRECTING} if followed.is_director else groups
        if not at_a_table:
            leave = [command for command in PEOPLE if command.names == _typed.leave()]
            return {m.help.in_the_lobby(): [*LOBBY, *PRACTICE, *leave]}
        return groups | {
            m.help.before_the_game(): BEFORE,
            m.help.in_the_game(): DURING,
            m.help.after_the_game(): AFTER_THE_GAME,
            m.help.people(): PEOPLE,
        }


def _is_move(text: str) -> bool:
    return terms(text) is not None and find(text.strip(), _COMMANDS) is None
