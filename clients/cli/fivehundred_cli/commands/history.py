"""`fivehundred history` and `leaderboard`."""

import sys
from datetime import datetime
from typing import Annotated, cast
from urllib.parse import quote

import typer

from fivehundred_client import Refused, Unreachable
from fivehundred_client.protocol import Habits, Leaderboard, PastGame, PastGames, PointsLost, Profile, Rating
from fivehundred_words import m

from ..console.help_pages import h
from ..console.output import print_lines
from ..errors import Problem
from ..options import command
from ..session.choices import Choices
from ..session.connecting import Identity
from ..words.habits import describe_habits
from ..words.language import t
from ..words.text import as_lines, commas
from ..words.tournaments import describe_placing
from .solo import SoloHistory, solo_history


@command("server", "name")
async def history(
    choices: Choices,
    player: Annotated[str | None, typer.Argument(metavar="USERNAME", help=h.history.player_help())] = None,
    before: Annotated[str | None, typer.Option(metavar="MARK", help=h.history.before_help())] = None,
    solo: Annotated[bool, typer.Option("--solo", help=h.history.solo_help())] = False,
) -> None:
    if solo and player:
        raise Problem(t.history.solo_has_no_usernames())
    if solo:
        print_lines(*_solo_games(await solo_history(choices.name, before), before))
    elif player or before:
        print_lines(*await _server_games(await Identity.find(choices), player, before))
    else:
        print_lines(*await _all_games(choices))


async def _all_games(choices: Choices) -> list[str]:
    """Either kind is shown even if the other cannot be read."""
    me, solo = await Identity.find(choices), None
    try:
        solo = await solo_history(choices.name)
    except Problem as problem:
        print_lines(str(problem), file=sys.stderr)
    if solo and me.guest is None:
        return _solo_games(solo)
    if not (solo and solo.page["games"]):
        return await _server_games(me)
    try:
        return [t.history.at_server(url=me.url), *await _server_games(me), "", *_solo_games(solo)]
    except (Refused, Unreachable) as error:
        print_lines(str(error), t.history.only_solo(), file=sys.stderr)
        return _solo_games(solo)


def _solo_games(solo: SoloHistory | None, before: str | None = None) -> list[str]:
    if not (solo and solo.page["games"]):
        return [t.history.no_solo_games()]
    opening = [
        t.history.solo_games(),
        *_statistics(solo.profile, solo.lost),
        *describe_habits(solo.habits, None),
    ]
    return [*(() if before else opening), *_games(solo.page, None)]


async def _server_games(me: Identity, player: str | None = None, before: str | None = None) -> list[str]:
    path = f"/api/players/{quote(player or me.known['user']['id'], safe='')}"
    page = cast(PastGames, await me.look_up(f"{path}/games" + (f"?before={quote(before)}" if before else "")))
    if before:
        return _games(page, me.url)
    profile, lost, nights = [await me.look_up(path + part) for part in ("", "/points", "/tournaments")]
    placings = as_lines([(t.history.nights(), list(map(describe_placing, nights["tournaments"])))])
    lines = _statistics(cast(Profile, profile), cast(PointsLost, lost))
    if me.guest and me.guest["user"]["id"] == profile["player"]["id"]:
        lines += describe_habits(cast(Habits, await me.look_up("/api/me/habits")), me.url)
    return [*lines, *placings, *_games(page, me.url)]


def _statistics(profile: Profile, lost: PointsLost) -> list[str]:
    name, won, games = profile["player"]["name"], profile["won"], profile["games"]
    lines = [t.history.tally(name=name, won=won, games=games, slams=profile["slams"])]
    lines += (_describe_rating(t.history.rating_for(players=r["players"]), r) for r in profile["ratings"])
    for each in profile["contracts"]:
        if each["bid"]:
            kind = m.history.kind(kind=each["kind"])
            lines.append(t.history.contract_tally(kind=kind, made=each["made"], bid=each["bid"]))
    for pair in profile["partners"][:5]:
        partner = pair["partner"]["name"]
        lines.append(t.history.partner_tally(name=partner, won=pair["won"], games=pair["games"]))
    areas = [
        t.history.area_line(
            area=m.history.area(area=area["area"]),
            rate=area["per_hand"],
            earlier=area.get("earlier", 0),
            lately=area.get("lately", 0),
            trend=m.history.trend(trend=area["trend"]) if "trend" in area else None,
        )
        for area in lost["areas"]
    ]
    return [*lines, *as_lines([(t.history.points_go(), [lost["summary"], *areas])])]


def _games(page: PastGames, url: str | None) -> list[str]:
    """Solo games have no `url`."""
    lines = as_lines([(t.history.games(), list(map(_game, page["games"])))])
    if page["next"]:
        lines.append(t.history.for_older(solo=url is None, mark=page["next"]))
    return [*lines, t.history.to_see_one(url=url)] if lines else []


def _game(game: PastGame) -> str:
    day, facts = datetime.fromtimestamp(game["finished_at"] / 1000), [game["text"], *game["notes"]]
    return t.history.game_line(id=game["id"], day=day, heading=game["heading"], facts=commas(facts))


@command("server")
async def leaderboard(
    choices: Choices, players: Annotated[int, typer.Option(metavar="N", help=h.history.players_help())] = 4
) -> None:
    me = await Identity.find(choices)
    leaders = cast(Leaderboard, await me.look_up(f"/api/leaderboard?players={players}"))["leaders"]
    for place, leader in enumerate(leaders, 1):
        print_lines(_describe_rating(f"{place:>3}. {leader['player']['name']}", leader))
    if not leaders:
        print(t.history.no_leaders(players=players), t.history.start_rated(players=players))


def _describe_rating(name: str, rating: Rating) -> str:
    value, games, provisional = str(rating["rating"]), rating["games"], rating["provisional"]
    return t.history.rating_after(name=name, rating=value, games=games, provisional=provisional)
