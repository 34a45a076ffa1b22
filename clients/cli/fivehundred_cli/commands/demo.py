"""`fivehundred demo`: programs play a whole game over real sockets, and the user watches."""

import asyncio
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from typing import Any, cast

from fivehundred.bots import Steady
from fivehundred.bots.protocol_adapter import KnowledgeTracker, command_for
from fivehundred.records.record import winners_of
from fivehundred_client import Client, Refused
from fivehundred_client.protocol import GameRecord
from fivehundred_words import joined

from ..errors import Problem
from ..options import Players, command
from ..screens import show
from ..session.choices import Choices
from ..session.connecting import passing_session
from ..session.profile import Profile
from ..session.session import Session, with_players
from ..words.language import t, text_of
from .solo import private_server

_PLAYERS = ("Ada", "Ben", "Cleo", "Dev", "Eli", "Fay")
_SECONDS = 45
# Each move takes this share of the time that is left, so that a game of any length fits.
_SHARE = 1 / 180
_ARCHIVE_SECONDS = 15


@command("plain", "rules")
async def demo(choices: Choices, players: Players = None) -> None:
    async with AsyncExitStack() as stack:
        directory = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="fivehundred-demo-")))
        url = await stack.enter_async_context(private_server(directory / "server"))

        async def arrive(name: str, *, bot: bool = True) -> Session:
            profile = Profile(directory / "profile.json")
            return await stack.enter_async_context(passing_session(url, name, profile, bot=bot))

        host = await arrive(_PLAYERS[0])
        rules = await host.choose_rules(with_players(choices.rules, players) or None)
        settings = {"name": t.command.demo_table(), "turn_seconds": 0, "pace": "instant"}
        table = await host.create(settings | rules)
        seats = len(host.client.tables[table]["view"]["seats"])
        seated = [host, *[await arrive(name) for name in _PLAYERS[1:seats]]]
        for seat in range(1, seats):
            await seated[seat].sit(table, seat)
        visitor = await arrive(t.command.demo_visitor(), bot=False)
        await visitor.watch(table)
        ends_at = time.monotonic() + (_SECONDS if sys.stdout.isatty() else 0)

        def thinking_time() -> float:
            return max(0, ends_at - time.monotonic()) * _SHARE

        playing: asyncio.Future[Any] = asyncio.gather(
            *(_play(player.client, table, thinking_time) for player in seated)
        )
        showing = asyncio.create_task(show(visitor, table, plain=choices.plain, leave_after_game=True))
        try:
            await asyncio.wait([playing, showing], return_when=asyncio.FIRST_COMPLETED)
            if playing.done():
                playing.result()
            await showing
            ends_at = 0  # A visitor who leaves early still gets the result.
            await playing
        finally:
            showing.cancel()
            playing.cancel()
            await asyncio.gather(playing, showing, return_exceptions=True)
        print("", *describe_record(await _archived(visitor.client, table)), sep="\n")
        print("", t.command.demo_end(), sep="\n")


async def _play(client: Client, table: str, thinking_time: Callable[[], float]) -> None:
    tracker, bot, answered = KnowledgeTracker(), Steady(), None
    await client.send("table.ready", table=table)
    async for message in client:
        if not (update := message.update):
            continue
        tracker.see(message.data)
        view, you = update["view"], update["you"]
        if view["phase"] == "over":
            return
        if you and you["legal"] and view["turn"] != answered and (knowledge := tracker.knowledge):
            answered = view["turn"]
            command, fields = command_for(bot.choose(knowledge))
            await asyncio.sleep(thinking_time())
            await client.send(command, table=table, turn=answered, **fields)


async def _archived(client: Client, table: str) -> GameRecord:
    """The archive is written a moment after the game ends."""
    give_up_at = time.monotonic() + _ARCHIVE_SECONDS
    while time.monotonic() < give_up_at:
        with suppress(Refused):
            return cast(GameRecord, await client.get(f"/api/games/{table}"))
        await asyncio.sleep(0.1)
    raise Problem(t.command.demo_lost())


def describe_record(record: GameRecord) -> list[str]:
    names = [player["name"] for player in record["players"]]
    teams = [text_of(joined(names[seat] for seat in seats)) for seats in record["sides"]]
    width = 2 + max(5, *map(len, teams))

    def row(number: object, contract: str, cells: Iterable[object]) -> str:
        return f"{number:>6}  {contract:<24}" + "".join(f"{cell:>{width}}" for cell in cells)

    lines = [t.command.demo_archive(table=record["id"]), row(t.replay.hand(), t.table.contract(), teams)]
    for number, hand in enumerate(record["hands"], 1):
        last = next((call for call in reversed(hand["bids"]) if call["bid"] != "PASS"), None)
        contract = (
            t.command.demo_bid(name=names[last["seat"]], bid=last["bid"]) if last else t.command.demo_no_bid()
        )
        lines.append(row(number, contract, (t.form.signed(value=points) for points in hand["points"])))
    lines.append(row("", t.table.total(), (t.form.points(value=score) for score in record["scores"])))
    winners = [names[seat] for side in winners_of(dict(record)) for seat in record["sides"][side]]
    return [*lines, t.command.demo_result(winners=winners, count=len(winners), hands=len(record["hands"]))]
