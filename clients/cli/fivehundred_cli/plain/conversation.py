"""Taking typed lines one at a time, each when its moment has come."""

import asyncio

from fivehundred_client import Refused, Unreachable

from ..errors import Problem
from ..keyboard import Keyboard, Line
from ..narration import player_name
from ..sitting import Sitting
from .commands import Command, find
from .lobby_commands import ANYWHERE, LOBBY, list_tables
from .moves import Question, read_move, terms
from .room import Room, say
from .table_commands import BEFORE, COMPANY, DURING, LOOKING, go_on

_COMMANDS = [*LOBBY, *LOOKING, *BEFORE, *DURING, *COMPANY, *ANYWHERE]
_AT_A_TABLE: dict[str, list[Command]] = {
    "To look": LOOKING,
    "Before the game": BEFORE,
    "In the game": DURING,
    "People": COMPANY,
    "Anywhere": ANYWHERE,
}
_MOVES = (
    "To move, type a bid (7 hearts, 7nt, misere, pass), a card (10h, jack of diamonds, joker), "
    "or the cards to discard (4h 5c 6c)."
)
# A command that comes this many seconds after a waiting move was not written with it, and need not wait.
_AFTERTHOUGHT = 1.0


async def run(sitting: Sitting, table: str | None, *, leave_after_game: bool = False) -> None:
    """Show the table that the client watches, or else the lobby, until the player quits."""
    room = Room(sitting)
    talk = _follow_to_the_end(room) if leave_after_game else Conversation(room).hold(table)
    tasks = [asyncio.create_task(_listen(room)), asyncio.create_task(talk)]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            task.result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        room.step_out()


async def _listen(room: Room) -> None:
    async for message in room.client:
        kind, update = message
        ended = kind == "update" and any(event["type"] == "game_over" for event in update["events"])
        # Fetched first, as a player may quit the moment that they hear of the end.
        verdict = (
            await room.sitting.fairness(update["table"])
            if ended and update["view"]["dealer"] is not None
            else None
        )
        room.hear(message)
        say(verdict.message if verdict else None)


async def _follow_to_the_end(room: Room) -> None:
    await room.catch_up()
    while room.update and room.view["phase"] != "over":
        room.changed.clear()
        await room.changed.wait()
    if room.dismissal:
        raise Problem(room.dismissal)


class Conversation:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._keyboard = Keyboard(room.changed.set)
        self._kept: Line | None = None

    async def hold(self, table: str | None) -> None:
        room, keyboard = self._room, self._keyboard
        keyboard.start()
        if table:
            await room.catch_up()
            say(None if room.my_turn else "Type help for the commands.")
        else:
            say(f"Five Hundred at {room.sitting.url}. You are {room.sitting.user['name']}.")
            await list_tables(room, "")
        while not room.finished:
            await room.catch_up()
            room.changed.clear()
            if room.dismissal:
                say(f"{room.dismissal} You are in the lobby: type tables to see it.")
                room.dismissal = None
            if (text := self._next_line()) is not None:
                await self._try(text)
            elif keyboard.ended and not keyboard.lines:
                break
            else:
                await room.changed.wait()
        if not room.finished and not keyboard.is_terminal and room.update and room.seat is None:
            await _follow_to_the_end(room)
        elif room.seat is not None and room.view["phase"] != "over":
            say("Your seat is kept. Start again to come back to it.")

    def _next_line(self) -> str | None:
        room, lines = self._room, self._keyboard.lines
        if not lines:
            return None
        first = lines[0]
        if not self._must_wait(first):
            return self._keyboard.take(first).strip()
        if room.seat in room.view.get("waiting_for", ()) and not room.view.get("paused"):
            return "go"
        if first is not self._kept:
            self._kept = first
            say(f"It is not your turn yet, so “{first.text.strip()}” is kept until it is.")
        for line in lines:
            if line.arrived - first.arrived > _AFTERTHOUGHT and not _is_move(line.text):
                return self._keyboard.take(line).strip()
        return None

    def _must_wait(self, line: Line) -> bool:
        """From a pipe, an early move is for the next turn. One that comes after a missed turn is late."""
        room = self._room
        if self._keyboard.is_terminal or room.seat is None or room.my_turn or not _is_move(line.text):
            return False
        if room.view["phase"] == "waiting":
            return bool(room.view["seats"][room.seat]["ready"])
        return room.view["phase"] != "over" and not room.missed_turn

    async def _try(self, text: str) -> None:
        try:
            await self._obey(text)
        except (Problem, Refused) as error:
            say(str(error))
        except Unreachable as error:
            if not self._keyboard.is_terminal:
                raise  # The lines that follow were written for a table at which this one was heard.
            say(f"{error} That may not have been heard.")

    async def _obey(self, text: str) -> None:
        room = self._room
        found = find(text, _COMMANDS)
        if not text:
            if room.update and room.seat in room.view.get("waiting_for", ()):
                await go_on(room, "")
        elif text.casefold().split()[0] in ("help", "/help", "?"):
            self._help()
        elif (
            room.question and not room.view.get("offer") and (not found or found[0].names[0] in ("yes", "no"))
        ):
            await self._move(text)
        elif found:
            await found[0].action(room, found[1])
        elif room.update and (terms(text) or room.question):
            await self._move(text)
        else:
            hint = ", or say and your words to chat" if room.update else ""
            raise Problem(
                f"“{text[:60]}” is not a {'move or a ' if room.update else ''}command. Type help{hint}."
            )

    async def _move(self, text: str) -> None:
        room = self._room
        missed, room.missed_turn = room.missed_turn, False
        if not room.my_turn:
            raise Problem("Too late: a bot has made that move for you." if missed else self._why_not_now())
        asked, room.question = room.question, None
        move = read_move(text, room.shown["you"], asked)
        if isinstance(move, Question):
            room.question = move
            say(move.text)
        else:
            await room.ask(move.command, turn=room.view["turn"], **move.fields)

    def _why_not_now(self) -> str:
        view = self._room.view
        if self._room.seat is None:
            return "You are watching, so you have no move to make."
        if view.get("paused"):
            return "The game is paused. Type resume to go on."
        if view["to_act"] is not None:
            return f"It is not your turn: {player_name(view, view['to_act'])} is to move."
        reasons = {"waiting": "The game has not started.", "over": "The game is over."}
        return reasons.get(view["phase"], "It is not your turn.")

    def _help(self) -> None:
        groups = _AT_A_TABLE if self._room.update else {"In the lobby": LOBBY, "Anywhere": ANYWHERE}
        say(_MOVES if self._room.update else None)
        for title, commands in groups.items():
            say(f"{title}:", *(f"  {command.help}" for command in commands))


def _is_move(text: str) -> bool:
    return terms(text) is not None and find(text.strip(), _COMMANDS) is None
