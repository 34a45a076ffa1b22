"""Plays a bot at a real table. The engine is imported late, since no other part of the client needs it."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from fivehundred_words import ENGLISH, m

from .client import Client
from .errors import TRANSIENT, Refused, Unreachable, refused
from .messages import Json
from .protocol import OfferView, SeatView, Update, View
from .web import create_guest

if TYPE_CHECKING:
    from fivehundred.bots import Bot

_PROTOCOL = 3
# The table has moved on, and an update will say how.
_OVERTAKEN = ("stale", "forbidden", "not_your_turn")
_RETRY_SECONDS = 1
_LEAVING_SECONDS = 2


async def play_as_bot(
    bot: Bot,
    url: str,
    table: str,
    *,
    name: str | None = None,
    seat: int | None = None,
    code: str | None = None,
    language: str = ENGLISH,
    token: str | None = None,
    rematches: bool = False,
    wait: float = 600,
    on_game: Callable[[Json], object] | None = None,
) -> Json:
    """Sit at a table and play one game, or with `rematches` each that follows. Gives the last `view`.

    It is the user of `token`, or else a new guest who is labelled as a bot. A rematch must begin within
    `wait` seconds. `on_game` is given the last `view` of each game.
    `bot.choose(knowledge)` runs in a thread. If it raises, or this is cancelled, the seat is given up.
    """
    if token is None:
        guest = await create_guest(url, name or type(bot).__name__, bot=True, code=code, language=language)
        token = guest["token"]
    async with Client(url, token, protocol=_PROTOCOL, language=language) as client:
        player = _Player(client, bot, (await client.get("/api/me"))["user"]["id"], table)
        await client.send("table.join", table=table, **({} if seat is None else {"seat": seat}))
        try:
            await player.read()
            while True:
                view = await player.play()
                if on_game:
                    on_game(view)
                if not (rematches and await player.follow_rematch(wait)):
                    return view
        finally:
            # The others must not be left waiting for it.
            with contextlib.suppress(Refused, Unreachable, TimeoutError):
                async with asyncio.timeout(_LEAVING_SECONDS):
                    await client.send("table.leave", table=player.table)


class _Player:
    _update: Update

    def __init__(self, client: Client, bot: Bot, user: str, table: str) -> None:
        from fivehundred.bots.protocol_adapter import KnowledgeTracker

        self._client, self._bot, self._user, self._tracker = client, bot, user, KnowledgeTracker()
        self.table, self._last_table = table, ""

    async def read(self) -> None:
        """Take in this table's next update."""
        while True:
            message = await self._client.next()
            if message.data.get("table") == self._last_table:
                continue
            if dismissal := message.dismissal:
                raise Refused(dismissal["code"], dismissal["message"], id=message.data.get("id", ""))
            if update := message.update:
                self._tracker.see(message.data)
                self._update = update
                return

    async def play(self) -> Json:
        while self._update["view"]["phase"] != "over":
            await self._go_on()
        return dict(self._update["view"])

    async def follow_rematch(self, wait: float) -> bool:
        """Whether another player asked for a rematch, and it began in time with this bot in it."""
        with contextlib.suppress(Refused, TimeoutError):
            async with asyncio.timeout(wait):
                while not (next_table := self._update.get("next_table")):
                    await self.read()
                self._last_table, self.table = self._update["table"], next_table
                await self._send_until_answered("table.unwatch", table=self._last_table)
                await self._send_until_answered("table.rematch", table=self._last_table, ready=False)
                await self.read()
                while self._update["view"]["phase"] == "waiting":
                    await self._go_on()
                return self._update["view"]["dealer"] is not None
        return False

    async def _go_on(self) -> None:
        if self._update is self._client.tables.get(self._update["table"]):
            await self._act(self._update)
        await self.read()

    async def _act(self, update: Update) -> None:
        view, you = update["view"], update["you"]
        if you is None:
            if not any(
                seat and (next_up := seat.get("successor")) and next_up["id"] == self._user
                for seat in view["seats"]
            ):
                raise refused("forbidden", m.connection.bot_lost_seat(), self._client.language)
            return
        own = view["seats"][you["seat"]]
        assert own is not None
        if view["phase"] == "waiting" and not own["ready"]:
            await self._send(update, "table.ready")
        elif own.get("stand_in"):
            await self._send(update, "table.back")
        elif offer := view.get("offer"):
            if you["seat"] in offer["waiting_for"]:
                await self._send(
                    update, "answer", offer=offer["id"], accept=self._accepts(offer, view, you["seat"])
                )
        elif you["legal"]:
            await self._move(update)

    async def _move(self, update: Update) -> None:
        from fivehundred import Card, Move, Play
        from fivehundred.bots.protocol_adapter import command_for

        knowledge = self._tracker.knowledge
        assert knowledge is not None
        chosen: object = await asyncio.to_thread(self._bot.choose, knowledge)
        move = Play(chosen) if isinstance(chosen, Card) else chosen
        if not isinstance(move, Move):
            raise TypeError(f"choose must return a Bid, a Discard, a Play or a Card, not {move!r}.")
        # A move would decline an offer that was made meanwhile.
        if not self._client.tables.get(update["table"], update)["view"].get("offer"):
            command, fields = command_for(move)
            await self._send(update, command, turn=update["view"]["turn"], **fields)

    def _accepts(self, offer: OfferView, view: View, seat: int) -> bool:
        """A claim needs proof, unless a person on this team is there to judge it."""
        from fivehundred import Card
        from fivehundred.bots.claims import is_proven

        knowledge = self._tracker.knowledge
        partners = [other for side in view["sides"] if seat in side for other in side if other != seat]
        if offer["kind"] != "claim" or any(_is_present_person(view["seats"][other]) for other in partners):
            return True
        return knowledge is not None and is_proven(knowledge, offer["seat"], tuple(map(Card, offer["cards"])))

    async def _send(self, update: Update, command: str, /, **fields: Any) -> None:
        try:
            await self._send_until_answered(command, table=update["table"], **fields)
        except Refused as refusal:
            if refusal.code not in _OVERTAKEN:
                raise

    async def _send_until_answered(self, command: str, /, **fields: Any) -> None:
        """Retry without limit, since the client reconnects until it is closed."""
        while True:
            try:
                await self._client.send(command, **fields)
                return
            except Unreachable:
                pass
            except Refused as refusal:
                if refusal.code not in TRANSIENT:
                    raise
            await asyncio.sleep(_RETRY_SECONDS)


def _is_present_person(player: SeatView | None) -> bool:
    return player is not None and player["present"] and not (player["bot"] or player.get("stand_in"))
