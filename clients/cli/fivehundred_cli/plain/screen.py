"""Prints what happens at the player's table, and what is wanted of them."""

import asyncio
import shlex
import sys
import time
from collections import deque
from collections.abc import Hashable

from fivehundred_client import Message, Refused, Unreachable
from fivehundred_client.protocol import (
    ActionName,
    ChatMessage,
    Event,
    HandScored,
    Invite,
    RecentPartner,
    Update,
    View,
)

from ..console.keyboard import Keyboard
from ..errors import Problem
from ..session.heard import ChatLog
from ..session.moves import PAUSE_SECONDS, ForcedCard, Question
from ..session.session import Session
from ..session.tournaments import FollowedTournament
from ..updates import TableState
from ..words.language import t
from ..words.lobby import describe_invite
from ..words.table import (
    describe_ending,
    describe_missed,
    describe_score,
    describe_sides,
    describe_speaker,
    describe_turn_of,
    describe_wins,
    narrate,
    seat_name,
)
from ..words.text import card_words, commas, harmless, spoken
from ..words.tournaments import describe_time_left
from . import descriptions
from .prompts import lines_due

MOST_LINES = 200


class Transcript:
    """A passage is all that one message from the server, or one typed line, caused to be said."""

    def __init__(self) -> None:
        self._lines: deque[str] = deque(maxlen=MOST_LINES)
        self._in_passage = 0
        self._passage_ended = True

    def add(self, line: str) -> None:
        if line:
            self._lines.append(line)
            self._in_passage = 1 if self._passage_ended else self._in_passage + 1
            self._passage_ended = False

    def end_passage(self) -> None:
        self._passage_ended = True

    def latest(self, count: int | None = None) -> list[str]:
        """That many lines, or else the last passage."""
        return list(self._lines)[-(count or self._in_passage) :]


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
    """The lobby, a tournament, or one table."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.client = session.client
        # The last that the player was told of. Moves answer that one.
        self._state: TableState | None = None
        # The one that the player is in, at one of its tables or between them.
        self.tournament: FollowedTournament | None = None
        # While a message is being acted on, a typed line waits.
        self.busy = False
        self.sheet: list[HandScored] = []
        self.chat = ChatLog()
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
        self._said: set[Hashable] = set()
        self._alarm: asyncio.TimerHandle | None = None
        self._forced = ForcedCard()
        # The turn and the card that are about to be played for the player, and the task that will.
        self._forcing: tuple[tuple[int, str], asyncio.Task[None]] | None = None

    @property
    def update(self) -> Update | None:
        return self._state.update if self._state else None

    @property
    def state(self) -> TableState:
        if not self._state:
            raise Problem(t.plain.needs_a_table(tournament=self.tournament is not None))
        return self._state

    @property
    def table(self) -> str:
        return self.state.update["table"]

    @property
    def followed(self) -> FollowedTournament:
        if not self.tournament:
            raise Problem(t.plain.needs_a_tournament())
        return self.tournament

    @property
    def view(self) -> View:
        return self.state.view

    @property
    def seat(self) -> int | None:
        return self._state.seat if self._state else None

    @property
    def my_turn(self) -> bool:
        return bool(self._state and self._state.legal)

    def may(self, command: ActionName) -> bool:
        """Whether the server lists this among what the player may do now."""
        return bool(self._state and self._state.action(command))

    async def send(self, command: str, **fields: object) -> None:
        """Send a command about this table."""
        await self.client.send(command, table=self.table, **fields)

    async def catch_up(self) -> None:
        """Wait until the player has been told of all that the client has heard."""
        tournaments = self.session.tournaments
        await self.keyboard.until(lambda: tournaments.is_up_to_date and not (self.busy or self._is_behind))

    @property
    def _is_behind(self) -> bool:
        heard = self.client.tables.values()
        return bool(heard) and not any(self.update is update for update in heard)

    async def stop_watching(self) -> None:
        """Leave any table that is shown, and keep any seat at it."""
        if self.update:
            table = self.update["table"]
            self.leave_table()
            await self.client.send("table.unwatch", table=table)

    def leave_table(self) -> None:
        self._state = self.question = None
        self.reconsider_forced_card()

    def receive(self, message: Message) -> None:
        here = self.update is not None and message.data.get("table") == self.update["table"]
        if (update := message.update) and "history" in update:
            if here or update["table"] in self.client.tables:
                self._start_afresh(update, arriving=not here or self._sitting_down)
        elif update and here and self._sitting_down:
            self._state = TableState(update)
            self._arrive()
        elif update and here:
            self._follow(update)
        elif message.turn:
            self._prompt()
        elif message.chat and here:
            self._show_chat(message.chat)
        elif message.dismissal and self.tournament and message.dismissal["table"] == self.tournament.id:
            self.dismissal, self.tournament = message.dismissal["message"], None
        elif message.dismissal and here:
            self.dismissal = message.dismissal["message"]
            self.leave_table()
        elif (news := self.session.news).hear(message):
            if message.invite:
                say(_invite_line(message.invite, later=True) if self._in_a_game else None)
            elif message.kind == "notice":
                say(t.lobby.from_the_server(text=news.notice) if news.notice else None)
            else:
                say(t.plain.connection(lost=news.offline))
        self.reconsider_forced_card()
        if not self._in_a_game and (invite := self.session.news.take_invite()):
            say(_invite_line(invite, later=False))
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
            say(t.table.forced_card(card=wanted[1]))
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

    def show_table(self) -> None:
        view, table = self.view, self.table
        say(t.plain.table(table=table, name=view["settings"]["name"]), *descriptions.describe_settings(view))
        if self.tournament:
            say(self.tournament.state["standing"] if self.state.you else None, self._time_left())
        elif view["phase"] == "waiting":
            self.show_link()
        say(*(descriptions.describe_seat(view, seat, self.seat) for seat in range(len(view["seats"]))))
        say(describe_wins(view) if view["phase"] == "waiting" else None)
        self._show_play()

    def show_link(self) -> None:
        if link := self.session.invite(self.table):
            say(t.plain.to_invite(link=shlex.quote(link)), self.session.invite_caveat)

    def _show_play(self) -> None:
        view = self.view
        if view["phase"] == "over":
            say(describe_ending(view))
        elif view["phase"] != "waiting":
            say(*descriptions.describe_play(view))
        if view["phase"] in ("auction", "exchange", "play") and not self.my_turn:
            say(*descriptions.describe_seen(view, self.state.you))
            say(None if view.get("paused") else describe_turn_of(view, self.seat))
        self._said.clear()
        self._prompt()

    def _start_afresh(self, update: Update, *, arriving: bool) -> None:
        before, self._state, self.sheet = self.update, TableState(update), list(update["history"]["sheet"])
        if not (before and before["table"] == update["table"]):
            self.missed_turn, self.question, self.chat = False, None, ChatLog()
        for message in update["history"]["chat"]:
            self._show_chat(message)
        if cards := update["history"].get("played_for_you"):
            say(t.table.played_for_you(cards=commas(map(card_words, cards))))
        missed = describe_missed(update["history"].get("missed", ()), self.view, card_words)
        if missed and (arriving or not before or before["view"]["turn"] != self.view["turn"]):
            say(t.list.labelled(first=t.slow.since_you_left(), last="").rstrip(), *map(spoken, missed))
        if arriving:
            self._arrive()
        elif before and before["view"]["turn"] != update["view"]["turn"]:
            self.question = None
            self._show_play()
        else:
            self._prompt()

    def _arrive(self) -> None:
        """Show the table, unless an update that is already on its way has the player sit down."""
        latest = self.client.tables.get(self.table, self.state.update)
        self._sitting_down = self.view["phase"] == "waiting" and not self.state.you and bool(latest["you"])
        if not self._sitting_down:
            self.show_table()

    def _follow(self, update: Update) -> None:
        before, self._state, view = self.state, TableState(update), update["view"]
        if before.view["turn"] != view["turn"]:
            self.question = None
        for event in update["events"]:
            say(*self._tell(event))
            if event.get("by_bot") and event.get("seat") == self.seat:
                self.missed_turn = True
        if view.get("unrated") != before.view.get("unrated"):
            say(view.get("unrated"))
        if not before.view["open_hand"]:
            say(descriptions.describe_open_hand(view, self.seat))
        if self.leaving or any(each["id"] == self.session.user["id"] for each in view.get("removed", ())):
            return  # The lobby or the dismissal comes next, and says the rest.
        if self.seat != before.seat:
            say(t.table.watching() if self.seat is None else t.plain.you_sit(seat=seat_name(view, self.seat)))
        self._prompt()

    def _tell(self, event: Event) -> list[str | None]:
        view, news = self.view, narrate(event, self.view)
        match event["type"]:
            case "dealt":
                seen = [] if self.my_turn else descriptions.describe_seen(view, self.state.you)
                return ["", news, *seen, self._time_left()]
            case "auction_won" if view["contract"]:
                no_exchange = t.plain.no_exchange() if view["phase"] == "play" else None
                return [news, descriptions.describe_contract(view), no_exchange]
            case "trick_won":
                return [news, descriptions.describe_tricks(view)]
            case "discarded" if not self.my_turn:
                return [news, descriptions.describe_secret(view, self.state.you)]
            case "hand_scored":
                self.sheet.append(event)
                score = None if view["phase"] == "over" else describe_score(view)
                return [spoken(news or ""), *descriptions.describe_points(event, view), score]
            case "game_over":
                return [describe_ending(view), describe_wins(view)]
            case "seated" | "swapped" if view["phase"] == "waiting" and None not in view["seats"]:
                return [news, describe_sides(view) if event is self.state.update["events"][-1] else None]
            case "offered" | "knocked" if "offer" in view or "knocking" in view:
                return []  # Its prompt says it all.
        return [news]

    def _prompt(self) -> None:
        """Say what is wanted of the player, once for each thing."""
        if not (state := self._state):
            return
        if state.view["phase"] == "waiting" and self._is_behind:
            return  # Quick play says ready in a second step, whose update is next.
        due: set[Hashable] = set()
        next_game = self.session.next_game(self.table)
        for line in lines_due(state, is_choosing=bool(self.question), next_game=next_game):
            say(" ".join(text for key, text in line.items() if key not in self._said | due) or None)
            due.update(line)
        offer = state.view.get("offer")
        is_held = offer or any(prompt["role"] == "status" for prompt in state.prompts)
        if offer and self.seat in offer["waiting_for"]:
            due.add(asked := ("offer", offer["id"]))
            if asked not in self._said:
                self.asked_at = time.monotonic()
                self._ring()
        elif state.you and state.legal and not is_held and not self.forced_card:
            due.add(asked := ("turn", state.view["turn"]))
            if asked not in self._said:
                say(*descriptions.describe_turn(state.update, state.you, state.legal))
                self._ring()
        self._said = due
        self._prompt_later(state)

    def _prompt_later(self, state: TableState) -> None:
        """When time alone brings a prompt, or ends a tournament's round."""
        if self._alarm:
            self._alarm.cancel()
        moments = [prompt.get("after", 0) for prompt in state.update.get("prompts", ())]
        if waits := list(filter(None, map(state.seconds_until, [*moments, state.round_ends_at]))):
            self._alarm = asyncio.get_running_loop().call_later(min(waits), self._prompt)

    def _ring(self) -> None:
        if self.session.profile.bell and sys.stdout.isatty():
            print("\a", end="", flush=True)

    def _time_left(self) -> str | None:
        seconds = self.state.seconds_until(self.state.round_ends_at)
        return describe_time_left(seconds) if seconds else None

    def _show_chat(self, message: ChatMessage) -> None:
        if self.chat.add(message) and message["user"] not in self.session.profile.muted:
            # Its prefix keeps a name or a message from passing for one of the table's own lines.
            say(t.table.chat_from(name=describe_speaker(message), text=message["text"]))


def _invite_line(invite: Invite, *, later: bool) -> str:
    # Its prefix keeps a name from passing for one of the table's own lines.
    return t.plain.invite(invite=describe_invite(invite), table=invite["table"], later=later)
