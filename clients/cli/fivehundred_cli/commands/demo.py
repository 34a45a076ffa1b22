"""`fivehundred demo`: programs play a whole game over real sockets, and the user watches."""

import asyncio
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterable
from contextlib import AsyncExitStack
from pathlib import Path
from typing import cast

import typer

from fivehundred.bots import Steady
from fivehundred.bots.protocol_adapter import KnowledgeTracker, command_for
from fivehundred.records.record import winners_of
from fivehundred_client import Client, Refused, create_guest
from fivehundred_client.protocol import (
    GameRecord,
)

from ..errors import Problem
from ..options import Plain, Players, Rules, run
from ..screens import show
from ..session.choices import Choices
from ..session.profile import Profile
from ..session.session import PROTOCOL, Session, with_players
from ..words.language import language
from ..words.text import bid_words, counted, listed
from .solo import private_server

_PLAYERS = ("Ada", "Ben", "Cleo", "Dev", "Eli", "Fay")
_SECONDS = 45
# Each move takes this share of the time that is left, so that a game of any length fits.
_SHARE = 1 / 180
_ARCHIVE_SECONDS = 15


def demo(context: typer.Context, players: Players = None, plain: Plain = False, rules: Rules = None) -> None:
    """Watch programs play a game, with no server to start."""
    choices = context.obj.updated(None, None, plain, rules)
    run(_show_demo(choices._replace(rules=with_players(choices.rules, players))))


async def _show_demo(choices: Choices) -> None:
    async with AsyncExitStack() as stack:
        directory = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="fivehundred-demo-")))
        url = await stack.enter_async_context(private_server(directory / "server"))

        async def connect(token: str) -> Client:
            return await stack.enter_async_context(
                Client(url, token, protocol=PROTOCOL, language=language(), prompts=True)
            )

        async def new_player(name: str) -> Client:
            return await connect((await create_guest(url, name, bot=True))["token"])

        table, players = await _set_up_table(new_player, choices.rules)
        visitor = await create_guest(url, "Visitor")
        spectator = await connect(visitor["token"])
        await spectator.send("table.watch", table=table)
        session = Session(
            spectator, visitor["user"], Profile(directory / "profile.json"), url, lambda _: None
        )

        ends_at = time.monotonic() + (_SECONDS if sys.stdout.isatty() else 0)

        def thinking_time() -> float:
            return max(0, ends_at - time.monotonic()) * _SHARE

        async def play_game() -> None:
            await asyncio.gather(*(_play(player, table, thinking_time) for player in players))

        playing = asyncio.create_task(play_game())
        showing = asyncio.create_task(show(session, table, plain=choices.plain, leave_after_game=True))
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
        print("", *describe_record(await _archived(spectator, table)), sep="\n")
        print("\nTo play a game yourself: fivehundred solo")


async def _set_up_table(
    new_player: Callable[[str], Awaitable[Client]], rules: str | None
) -> tuple[str, list[Client]]:
    settings: dict[str, object] = {"name": "Demo", "turn_seconds": 0, "pace": "instant"}
    if rules:
        settings["rules"] = rules
    host = await new_player(_PLAYERS[0])
    table: str = (await host.send("table.create", **settings))["table"]
    await host.send("table.watch", table=table)
    seats = len(host.tables[table]["view"]["seats"])
    players = [host, *[await new_player(name) for name in _PLAYERS[1:seats]]]
    for seat, player in enumerate(players):
        await player.send("table.join", table=table, seat=seat)
    return table, players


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
        try:
            return cast(GameRecord, await client.get(f"/api/games/{table}"))
        except Refused:
            await asyncio.sleep(0.1)
    raise Problem("The game ended, but did not reach the archive.")


def describe_record(record: GameRecord) -> list[str]:
    names = [player["name"] for player in record["players"]]
    teams = [listed([names[seat] for seat in seats]) for seats in record["sides"]]
    width = 2 + max(len("Total"), *map(len, teams))

    def row(number: object, contract: str, cells: Iterable[object]) -> str:
        return f"{number:>4}  {contract:<24}" + "".join(f"{cell:>{width}}" for cell in cells)

    lines = [f"From the archive (GET /api/games/{record['id']}):", row("Hand", "Contract", teams)]
    for number, hand in enumerate(record["hands"], 1):
        bids = [call for call in hand["bids"] if call["bid"] != "PASS"]
        contract = f"{names[bids[-1]['seat']]}, {bid_words(bids[-1]['bid'])}" if bids else "nobody bid"
        lines.append(row(number, contract, (f"{points:+}" for points in hand["points"])))
    lines.append(row("", "Total", record["scores"]))
    winners = [names[seat] for side in winners_of(dict(record)) for seat in record["sides"][side]]
    result = f"{listed(winners)} won" if winners else "The game was tied"
    return [*lines, f"{result} after {counted(len(record['hands']), 'hand')}."]
