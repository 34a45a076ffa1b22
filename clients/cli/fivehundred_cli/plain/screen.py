"""Prints what happens at the player's table, and what is wanted of them."""

import asyncio
import shlex
import sys
import time
from collections import deque

from fivehundred_client import Message, Refused, Unreachable
from fivehundred_client.protocol import (
    ActionName,
    ChatMessage,
    Event,
    HandScored,
    Invite,
    Legal,
    RecentPartner,
    Update,
    View,
    You,
)

from ..console.keyboard import Keyboard
from ..errors import Problem
from ..session.forced_card import PAUSE_SECONDS, ForcedCard
from ..session.session import Session
from ..session.tournaments import FollowedTournament
from ..updates import find_action, is_banned, moved_by_bot
from ..words.invites import describe_invite
from ..words.narration import describe_ending, narrate, worth_telling
from ..words.seating import describe_sides, describe_wins, player_name, seat_name
from ..words.text import card_words, harmless
from ..words.tournaments import describe_time_left
from . import descriptions
from .moves import Question
from .prompts import prompts_due
from .transcript import Transcript

_MOST_SPEAKERS = 200
_MOST_CHAT_IDS = 500

# One for the process, as is the output that it remembers.
transcript = Transcript()


def say(*lines: str | None, remember: bool = True) -> None:
    """All of plain mode's output passes through here, so none of it can carry an escape."""
    for line in lines:
        if line is not None:
            print(harmless(line), flush=True)
            if remember:
                transcript.add(line)


class PlainScreen:
    """The lobby, a tournament, or one table.

    `update` is the last that the player was told of; moves answer that one.
    """

    def __init__(self, session: Session) -> None:
        self.session = session
        self.client = session.client
        self.update: Update | None = None
        # The one that the player is in, at one of its tables or between them.
        self.tournament: FollowedTournament | None = None
        # While a message is being acted on, a typed line waits.
        self.busy = False
        self.sheet: list[HandScored] = []
        self.speakers: dict[str, str] = {}
        self.listing: list[str] = []
        # As last listed, so that a number means what the player heard.
        self.partners: list[RecentPartner] = []
        self.question: Question | None = None
        self.missed_turn = False
        # On the way from a seat to the lobby, the player is briefly a spectator, which is no news.
        self.leaving = False
        self.dismissal: str | None = None
        self.finished = False
        self.keyboard = Keyboard()
        self.changed = self.keyboard.changed
        # Held while a table is being entered, so that the steps on the way in are not told.
        self.entering = asyncio.Lock()
        self.asked_at = 0.0
        self._sitting_down = False
        self._notice = ""
        self._chat_ids: deque[int] = deque(maxlen=_MOST_CHAT_IDS)
        self._prompts: list[tuple[object, ...]] = []
        self._bot_suggestion: asyncio.TimerHandle | None = None
        self._time_up: asyncio.TimerHandle | None = None
        self._forced = ForcedCard()
        # The turn and the card that are about to be played for the player, and the task that will.
        self._forcing: tuple[tuple[int, str], asyncio.Task[None]] | None = None

    @property
    def shown(self) -> Update:
        if not self.update:
            where = "not at a table now" if self.tournament else "in the lobby"
            raise Problem(f"You are {where}, and that is for a table. Type help for what you can do here.")
        return self.update

    @property
    def followed(self) -> FollowedTournament:
        if not self.tournament:
            raise Problem("That is for a tournament. Type join and its link.")
        return self.tournament

    @property
    def view(self) -> View:
        return self.shown["view"]

    @property
    def you(self) -> You | None:
        return self.update["you"] if self.update else None

    @property
    def seat(self) -> int | None:
        return self.you["seat"] if self.you else None

    @property
    def legal(self) -> Legal:
        """The moves open to the player, which is empty unless it is their turn."""
        return (self.you["legal"] if self.you else None) or {}

    @property
    def my_turn(self) -> bool:
        return bool(self.legal)

    def may(self, command: ActionName, **fields: object) -> bool:
        """Whether the server lists this among what the player may do now."""
        return self.update is not None and find_action(self.update, command, **fields) is not None

    async def send(self, command: str, **fields: object) -> None:
        """Send a command about this table."""
        await self.client.send(command, table=self.shown["table"], **fields)

    async def catch_up(self) -> None:
        """Wait until the player has been told of all that the client has heard."""
        while self.busy or self._is_behind or not self.session.tournaments.is_up_to_date:
            self.changed.clear()
            await self.changed.wait()

    @property
    def _is_behind(self) -> bool:
        return bool(self.client.tables) and not any(
            self.update is heard for heard in self.client.tables.values()
        )

    async def stop_watching(self) -> None:
        """Leave any table that is shown, and keep any seat at it."""
        if self.update:
            table = self.update["table"]
            self.leave_table()
            await self.client.send("table.unwatch", table=table)

    def leave_table(self) -> None:
        self.update = self.question = None
        self.reconsider_forced_card()
        self._suggest_bots_later()
        self._call_time_later()

    def receive(self, message: Message) -> None:
        here = self.update is not None and message.data.get("table") == self.update["table"]
        if (update := message.update) and "history" in update:
            if here or update["table"] in self.client.tables:
                self._start_afresh(update, arriving=not here or self._sitting_down)
        elif update and here and self._sitting_down:
            self.update = update
            self._arrive()
        elif update and here:
            self._follow(update)
        elif message.chat and here:
            self._show_chat(message.chat)
        elif message.dismissal and self.tournament and message.dismissal["table"] == self.tournament.id:
            self.dismissal, self.tournament = message.dismissal["message"], None
        elif message.dismissal and here:
            self.dismissal = message.dismissal["message"]
            self.leave_table()
        elif message.notice is not None:
            # It is sent again after each reconnection.
            if message.notice not in ("", self._notice):
                say(f"Notice from the server's operator: {message.notice}")
            self._notice = message.notice
        elif message.invite:
            self._hear_invite(message.invite)
        elif message.kind == "offline":
            say("The connection is lost. Trying again.")
        elif message.kind == "online":
            say("Connected again.")
        if message.update:
            self._call_time_later()
            self.reconsider_forced_card()
            self._pass_on_invite()
        self.changed.set()

    @property
    def forced_card(self) -> str | None:
        """The card that will be played for the player."""
        card = self._forced.at(self.update) if self.update else None
        return card if self.session.profile.play_forced else None

    def reconsider_forced_card(self) -> None:
        wanted = (self.view["turn"], card) if (card := self.forced_card) else None
        if self._forcing and self._forcing[0] != wanted:
            self._forcing[1].cancel()
            self._forcing = None
            if self.update and not wanted:
                self._prompt()
        if wanted and not self._forcing:
            say(f"Only the {card_words(wanted[1])} can be played, so it is played for you.")
            self._forcing = wanted, asyncio.create_task(self._play_forced(*wanted))

    async def _play_forced(self, turn: int, card: str) -> None:
        await asyncio.sleep(PAUSE_SECONDS)
        try:
            await self.send("play", turn=turn, card=card)
        except (Refused, Unreachable) as failure:
            say(None if getattr(failure, "code", None) == "stale" else str(failure))

    @property
    def _in_a_game(self) -> bool:
        return self.seat is not None and self.view["phase"] not in ("waiting", "over")

    def _hear_invite(self, invite: Invite) -> None:
        if invite["inviter"]["id"] not in self.session.profile.muted:
            self.session.invites.keep(invite)
            if self._in_a_game:
                say(f"{self._invite_line(invite)} You will be reminded after this game.")
            self._pass_on_invite()

    def _pass_on_invite(self) -> None:
        if not self._in_a_game and (invite := self.session.invites.take()):
            say(self._invite_line(invite))

    def _invite_line(self, invite: Invite) -> str:
        # The prefix keeps a name from passing for one of the table's own lines.
        return f"Invite: {describe_invite(invite)} To go, type join {invite['table']}."

    def show_table(self) -> None:
        view, table = self.view, self.shown["table"]
        say(f"Table {table}: {view['settings']['name']}.", *descriptions.describe_settings(view))
        if self.tournament:
            say(self.tournament.state["standing"] if self.you else None, self._time_left())
        elif view["phase"] == "waiting" and (link := self.session.invite(table)):
            say(f"To invite someone: fivehundred join {shlex.quote(link)}", self.session.invite_caveat)
        say(*descriptions.describe_seats(view, self.seat))
        say(f"{wins}." if view["phase"] == "waiting" and (wins := describe_wins(view)) else None)
        self.show_play()

    def show_play(self) -> None:
        view = self.view
        if view["phase"] == "over":
            say(describe_ending(view, view), view.get("why_over"))
        elif view["phase"] != "waiting":
            say(*descriptions.describe_play(view))
        if view["phase"] in ("auction", "exchange", "play") and not self.my_turn:
            say(*descriptions.describe_secret(view, self.you), *descriptions.describe_piles(view, self.seat))
            say(descriptions.describe_my_hand(self.you) if self.you else None)
            say(descriptions.describe_open_hand(view))
            say(
                f"On the table: {descriptions.describe_trick(view['trick'], view)}."
                if view["trick"]
                else None
            )
            say(None if view["to_act"] is None else f"Waiting for {player_name(view, view['to_act'])}.")
        self._prompts = []
        self._prompt()

    def _start_afresh(self, update: Update, *, arriving: bool) -> None:
        before, self.update, self.sheet = self.update, update, list(update["history"]["sheet"])
        if arriving and not (before and before["table"] == update["table"]):
            self.missed_turn, self.question = False, None
            self._chat_ids.clear()
        for message in update["history"]["chat"]:
            self._show_chat(message)
        if arriving:
            self._arrive()
        elif before and before["view"]["turn"] != update["view"]["turn"]:
            self.question = None
            self.show_play()
        else:
            self._prompt()
        self._suggest_bots_later()

    def _arrive(self) -> None:
        """Show the table, unless an update that is already on its way has the player sit down."""
        latest = self.client.tables.get(self.shown["table"], self.shown)
        self._sitting_down = self.view["phase"] == "waiting" and not self.you and bool(latest["you"])
        if not self._sitting_down:
            self.show_table()
            self._suggest_bots_later()

    def _follow(self, update: Update) -> None:
        before, seat_before = self.view, self.seat
        self.update = update
        if before["turn"] != self.view["turn"]:
            self.question = None
        for event in worth_telling(update["events"]):
            say("" if event["type"] == "dealt" else None)
            if not (event["type"] == "offered" and "offer" in self.view):  # Its prompt says it all.
                say(narrate(event, self.view), *self._details(event))
            if event["type"] == "dealt":
                say(self._time_left())
            if self.seat is not None and moved_by_bot(event) == self.seat:
                self.missed_turn = True
        if self.view.get("unrated") != before.get("unrated"):
            say(self.view.get("unrated"))
        if self.view["open_hand"] and not before["open_hand"]:
            say(descriptions.describe_open_hand(self.view))
        if self.leaving or is_banned(self.view, self.session.user["id"]):
            return  # The lobby or the dismissal comes next, and says the rest.
        if self.seat != seat_before:
            say(
                "You are now watching."
                if self.seat is None
                else f"You sit {seat_name(self.view, self.seat)}."
            )
        self._prompt()
        self._suggest_bots_later()

    def _details(self, event: Event) -> list[str]:
        view = self.view
        match event["type"]:
            case "dealt" if not self.my_turn:
                hand = [descriptions.describe_my_hand(self.you)] if self.you else []
                return [*descriptions.describe_piles(view, self.seat), *hand]
            case "auction_won" if view["contract"]:
                return [descriptions.describe_contract(view)]
            case "trick_won":
                return [descriptions.describe_tricks(view)]
            case "discarded" if not self.my_turn:
                return descriptions.describe_secret(view, self.you)
            case "hand_scored":
                self.sheet.append(event)
                return descriptions.describe_points(event, view)
            case "game_over":
                limit, wins = view.get("why_over"), describe_wins(view)
                return [line for line in (limit, wins and f"{wins}.") if line]
            case "seated" if view["phase"] == "waiting" and None not in view["seats"]:
                return [f"It is {describe_sides(view)}."] if event is self.shown["events"][-1] else []
        return []

    def _prompt(self) -> None:
        """Say what is wanted of the player, once for each thing."""
        if self.view["phase"] == "waiting" and self.client.tables.get(self.shown["table"]) is not self.update:
            return  # Quick play says ready in a second step, whose update is next.
        wanted = dict(prompts_due(self.shown, self.session.user["id"], question_open=bool(self.question)))
        for key, lines in wanted.items():
            if key not in self._prompts and not (key[0] == "turn" and self.forced_card):
                say(*lines)
                if key[0] == "answer":
                    self.asked_at = time.monotonic()
                if key[0] in ("turn", "answer") and self.session.profile.bell and sys.stdout.isatty():
                    print("\a", end="", flush=True)
        self._prompts = [key for key in wanted if not (key[0] == "turn" and self.forced_card)]

    def _suggest_bots_later(self) -> None:
        if self._bot_suggestion:
            self._bot_suggestion.cancel()
        if self.seat is None or not self.may("table.fill"):
            return
        if when := self.view.get("offer_bots_at"):
            delay = max(0, when - self.shown["now"]) / 1000
            words = "Nobody else has come. Type bots to fill the empty seats, or keep waiting."
            self._bot_suggestion = asyncio.get_running_loop().call_later(delay, say, words)

    @property
    def _seconds_left(self) -> float | None:
        """In a tournament's round, as the last update had it."""
        part_of = self.update["view"].get("tournament") if self.update else None
        if part_of and "ends_at" in part_of:
            return max(0, part_of["ends_at"] - self.shown["now"]) / 1000
        return None

    def _time_left(self) -> str | None:
        return None if self._seconds_left is None else describe_time_left(self._seconds_left)

    def _call_time_later(self) -> None:
        if self._time_up:
            self._time_up.cancel()
        if seconds := self._seconds_left:
            self._time_up = asyncio.get_running_loop().call_later(seconds, say, describe_time_left(0))

    def _show_chat(self, message: ChatMessage) -> None:
        # Not by the highest id: what spectators said during the game comes when it ends.
        if message["id"] in self._chat_ids:
            return
        self._chat_ids.append(message["id"])
        self.speakers[message["user"]] = message["name"]
        if len(self.speakers) > _MOST_SPEAKERS:
            del self.speakers[next(iter(self.speakers))]
        if message["user"] not in self.session.profile.muted:
            # The prefix keeps a name or a message from passing for one of the table's own lines.
            role = " (watching)" if message["spectator"] else ""
            say(f"Chat from {message['name']}{role}: {message['text']}")
