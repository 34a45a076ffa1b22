"""Takes the client's messages to the screen, and moves the player as a tournament's rounds come and go."""

from fivehundred_client import Message, Refused, Unreachable
from fivehundred_client.protocol import Update

from ..errors import Problem
from ..session.daily import daily_of, describe_daily
from ..session.finished_game import FinishedGame
from ..session.heard import changes_turns
from ..session.tournaments import FollowedTournament
from ..words.language import t
from .lobby_commands import go_to
from .screen import PlainScreen, say, transcript
from .tournament_commands import return_from_table
from .tournament_descriptions import news


async def listen(screen: PlainScreen) -> None:
    async for message in screen.client:
        screen.busy = True
        transcript.end_passage()
        try:
            if not message.tournament:
                await _take(screen, message)
            elif followed := screen.session.tournaments.get(message.tournament["id"]):
                await _take_news(screen, followed)
        except (Problem, Refused, Unreachable) as failure:
            say(str(failure))
        screen.busy = False
        screen.changed.set()


async def _take(screen: PlainScreen, message: Message) -> None:
    update, verdict, result, rating = message.update, None, [], None
    ended = update and any(event["type"] == "game_over" for event in update["events"])
    # Fetched first, as a player may quit the moment that they hear of the end.
    if update and ended and update["view"]["dealer"] is not None:
        verdict = await screen.session.fairness(update["table"])
        result = await _daily_result(screen, day) if (day := update["view"].get("daily")) else []
        if update["view"]["settings"]["rated"]:
            rating = await FinishedGame(screen.session, update["table"]).new_rating()
    if changes_turns(message):
        await screen.session.own_tables()
    if message.turn and not screen.update and (row := screen.session.next_game(None)):
        say(t.slow.type_next(table=row["name"]))
    async with screen.entering:
        try:
            if update and "history" in update and update["table"] in screen.client.tables:
                await _note_tournament(screen, update)
        finally:
            screen.receive(message)
    say(rating, verdict.message if verdict else None, *result)
    if screen.tournament and screen.update and screen.view["phase"] == "over":
        await return_from_table(screen)


async def _daily_result(screen: PlainScreen, day: str) -> list[str]:
    try:
        daily = await daily_of(screen.session, day)
    except (Refused, Unreachable) as failure:
        return [t.plain.daily_failed(failure=str(failure), day=day)]
    return describe_daily(screen.session, daily)


async def _note_tournament(screen: PlainScreen, update: Update) -> None:
    """However the player came to a tournament's table, they are in the tournament."""
    part_of = update["view"].get("tournament")
    screen.tournament = await screen.session.tournaments.follow(part_of["id"]) if part_of else None


async def _take_news(screen: PlainScreen, followed: FollowedTournament) -> None:
    async with screen.entering:
        before = followed.refresh()
        if followed is screen.tournament:
            say(*news(followed, before, at_a_table=screen.update is not None))
    if verdict := await followed.late_verdict():
        say(verdict.message)
    await followed.name_awaited_partner()
    if followed.is_called:
        await go_to(screen, followed.take_seat())
    elif screen.update and followed.has_dropped_out(before, screen.update["table"]):
        await return_from_table(screen)
