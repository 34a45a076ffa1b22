"""Prints what happens at the player's table, and what is wanted of them."""

import asyncio
import sys

from fivehundred_client import Message
from fivehundred_client.protocol import (
    ActionName,
    ChatMessage,
    Event,
    HandScored,
    Legal,
    Update,
    View,
    You,
)

from ..errors import Problem
from ..session.session import Session
from ..updates import find_action, moved_by_bot
from ..words.narration import describe_ending, describe_offer, describe_scores, narrate, player_name
from ..words.text import SEAT_NAMES, harmless
from . import descriptions
from .moves import Question

_MOST_SPEAKERS = 200


def say(*lines: str | None) -> None:
    """All of plain mode's output passes through here, so none of it can carry an escape."""
    for line in lines:
        if line is not None:
            print(harmless(line), flush=True)


class PlainScreen:
    """The lobby, or one table. `update` is the last that the player was told of; moves answer that one."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.client = session.client
        self.update: Update | None = None
        self.sheet: list[HandScored] = []
        self.speakers: dict[str, str] = {}
        self.listing: list[str] = []
        self.question: Question | None = None
        self.missed_turn = False
        self.dismissal: str | None = None
        self.finished = False
        self.changed = asyncio.Event()
        self._last_chat = -1
        self._prompts: list[tuple[object, ...]] = []
        self._bot_suggestion: asyncio.TimerHandle | None = None

    @property
    def shown(self) -> Update:
        if not self.update:
            raise Problem(
                "You are in the lobby, and that is for a table. Type help for what you can do here."
            )
        return self.update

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
        while self.client.tables and not any(self.update is heard for heard in self.client.tables.values()):
            self.changed.clear()
            await self.changed.wait()

    def leave_table(self) -> None:
        self.update = self.question = None
        self._suggest_bots_later()

    def receive(self, message: Message) -> None:
        here = self.update is not None and message.data.get("table") == self.update["table"]
        if (update := message.update) and "history" in update:
            self._start_afresh(update, arriving=not here)
        elif update and here:
            self._follow(update)
        elif message.chat and here:
            self._show_chat(message.chat)
        elif message.dismissal and here:
            self.dismissal = message.dismissal["message"]
            self.leave_table()
        elif message.kind == "offline":
            say("The connection is lost. Trying again.")
        elif message.kind == "online":
            say("Connected again.")
        self.changed.set()

    def show_table(self) -> None:
        view, table = self.view, self.shown["table"]
        say(f"Table {table}: {view['settings']['name']}.", *descriptions.describe_settings(view))
        if view["phase"] == "waiting" and (link := self.session.invite(table)):
            say(f"To invite someone: fivehundred join {link}", self.session.invite_caveat)
        say(*descriptions.describe_seats(view, self.seat))
        self.show_play()

    def show_play(self) -> None:
        view = self.view
        if view["phase"] == "over":
            say(describe_ending(view, view))
        elif view["phase"] != "waiting":
            say(*descriptions.describe_play(view))
        if view["phase"] in ("auction", "exchange", "play") and not self.my_turn:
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
        if arriving:
            self._last_chat, self.missed_turn, self.question = -1, False, None
        for message in update["history"]["chat"]:
            self._show_chat(message)
        if arriving:
            self.show_table()
        elif before and before["view"]["turn"] != update["view"]["turn"]:
            self.question = None
            self.show_play()
        else:
            self._prompt()
        self._suggest_bots_later()

    def _follow(self, update: Update) -> None:
        before, seat_before = self.view, self.seat
        self.update = update
        if before["turn"] != self.view["turn"]:
            self.question = None
        for event in update["events"]:
            say("" if event["type"] == "dealt" else None)
            say(narrate(event, self.view), *self._details(event))
            if self.seat is not None and moved_by_bot(event) == self.seat:
                self.missed_turn = True
        if self.view["open_hand"] and not before["open_hand"]:
            say(descriptions.describe_open_hand(self.view))
        if self.seat != seat_before:
            say("You are now watching." if self.seat is None else f"You sit {SEAT_NAMES[self.seat]}.")
        self._prompt()
        self._suggest_bots_later()

    def _details(self, event: Event) -> list[str]:
        view = self.view
        match event["type"]:
            case "dealt" if self.you and not self.my_turn:
                return [descriptions.describe_my_hand(self.you)]
            case "auction_won" if view["contract"]:
                return [descriptions.describe_contract(view)]
            case "trick_won":
                return [f"Tricks: {describe_scores(view, view['tricks'])}."]
            case "hand_scored":
                self.sheet.append(event)
                return descriptions.describe_points(event, view)
            case "game_over" if sum(view["tally"]) > 1:
                return [f"Games won: {describe_scores(view, view['tally'])}."]
            case "settings":
                return descriptions.describe_settings(view)
        return []

    def _prompt(self) -> None:
        """Say what is wanted of the player, once for each thing."""
        wanted = self._prompts_due()
        for key, lines in wanted.items():
            if key not in self._prompts:
                say(*lines)
                if key[0] in ("turn", "answer") and self.session.profile.bell and sys.stdout.isatty():
                    print("\a", end="", flush=True)
        self._prompts = list(wanted)

    def _prompts_due(self) -> dict[tuple[object, ...], list[str]]:
        view, seat = self.view, self.seat
        wanted: dict[tuple[object, ...], list[str]] = {}
        if offer := view.get("offer"):
            words = describe_offer(offer, view, seat)
            if seat in offer["waiting_for"]:
                wanted["answer", offer["id"]] = [f"{words} Type yes or no."]
            else:
                wanted["offer", offer["id"]] = [words]
        for place, player in enumerate(view["seats"]):
            if player and (asker := player.get("asked_by")) and self.may("table.answer_seat", seat=place):
                point = SEAT_NAMES[place].lower()
                wanted["asked", place, asker["id"]] = [
                    f"{asker['name']} would like {player['name']}'s seat. Type give {point} or deny {point}."
                ]
        if not (you := self.you) or not (me := view["seats"][you["seat"]]):
            return wanted
        if self.may("table.ready"):
            wanted["ready",] = ["Type ready when you are."]
        if self.may("table.fill") and not view.get("offer_bots_at"):
            wanted["fill",] = ["Wait for others, or type bots to fill the empty seats."]
        if self.may("table.rematch"):
            wanted["over",] = ["Type rematch to play again, or lobby, or quit."]
        elif self.may("table.resume"):
            wanted["paused",] = ["The game is paused. Type resume to go on."]
        elif me.get("stand_in") and self.may("table.back"):
            wanted["stand-in",] = ["A bot is playing for you. Type back to take over."]
        elif self.may("table.go_on"):
            wanted["go on", view["turn"]] = ["Type go, or press Enter, when you have read this."]
        elif self.my_turn and not offer:
            wanted["turn", view["turn"]] = descriptions.describe_turn(self.shown, you, self.legal)
        elif (mover := view["to_act"]) is not None and not view["deadline"]:
            player = view["seats"][mover]
            if player and not player["present"] and self.may("table.stand_in", seat=mover):
                how = f"Wait, or type standin {SEAT_NAMES[mover].lower()} to have a bot play for them."
                wanted["away", mover] = [f"It is {player['name']}'s turn, and they are away. {how}"]
        return wanted

    def _suggest_bots_later(self) -> None:
        if self._bot_suggestion:
            self._bot_suggestion.cancel()
        if self.seat is None or not self.may("table.fill"):
            return
        if when := self.view.get("offer_bots_at"):
            delay = max(0, when - self.shown["now"]) / 1000
            words = "Nobody else has come. Type bots to fill the empty seats, or keep waiting."
            self._bot_suggestion = asyncio.get_running_loop().call_later(delay, say, words)

    def _show_chat(self, message: ChatMessage) -> None:
        if message["id"] <= self._last_chat:
            return
        self._last_chat = message["id"]
        self.speakers[message["user"]] = message["name"]
        if len(self.speakers) > _MOST_SPEAKERS:
            del self.speakers[next(iter(self.speakers))]
        if message["user"] not in self.session.profile.muted:
            # The prefix keeps a name or a message from passing for one of the table's own lines.
            role = " (watching)" if message["spectator"] else ""
            say(f"Chat from {message['name']}{role}: {message['text']}")
