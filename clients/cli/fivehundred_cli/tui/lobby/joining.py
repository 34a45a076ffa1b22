"""Joins a table or a tournament from the lobby, and offers the other ways in when that is refused."""

from collections.abc import Awaitable, Callable
from functools import partial

from fivehundred_client import Refused
from fivehundred_client.protocol import Action

from ...errors import Problem
from ...session.addresses import find_table, normal_id, same_server_key
from ...updates import action_fields, may_knock, ways_in
from ...words.language import t
from ..base_screen import BaseScreen
from ..buttons import Button
from ..dialogs import Menu, Question

Way = Callable[[str], Awaitable[str]]


def way_to(screen: BaseScreen, key: str, label: str, place: str, way: Way) -> Button:
    return Button(key, label, partial(screen.start, lambda: screen.go(_try(screen, place, way))))


async def join_by_link(screen: BaseScreen) -> None:
    async def follow(link: str) -> str:
        server, place = find_table(link)
        try:
            return await _try(screen, normal_id(place), screen.session.enter)
        except Refused as refusal:
            if server and same_server_key(server) != same_server_key(screen.session.url):
                raise Problem(
                    t.list.sentences(first=refusal.message, last=t.connection.elsewhere(link=link))
                ) from None
            raise

    if link := await screen.app.push_screen_wait(Question(t.lobby.join_question(), t.lobby.join_example())):
        await screen.go(follow(link))


async def _try(screen: BaseScreen, place: str, way: Way) -> str:
    """The id to show, or nothing once the other ways are on offer."""
    session = screen.session

    async def act(action: Action, table: str) -> str:
        await session.client.send(action["command"], table=table, **action_fields(action))
        return table

    try:
        return await way(place)
    except Refused as refusal:
        actions = {str(action["seat"] + 1): action for action in ways_in(refusal.actions)}
        if may_knock(refusal.actions):
            actions["k"] = Action(command="table.knock", label=t.action.one_more())
        items = [
            way_to(screen, key, each["label"], place, partial(act, each)) for key, each in actions.items()
        ]
        if not items and way != session.look_at and refusal.code in ("seat_taken", "forbidden"):
            items = [way_to(screen, "w", t.lobby.watch(), place, session.look_at)]
        if not items:
            raise
        screen.app.push_screen(
            Menu(t.lobby.players_only() if actions else t.lobby.no_seat(), items, refusal.message)
        )
        return ""
