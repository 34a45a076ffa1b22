"""`fivehundred history`."""

import sys
from collections.abc import Iterator
from typing import Annotated, cast
from urllib.parse import quote

import typer

from fivehundred_client import Refused, Unreachable
from fivehundred_client.protocol import (
    Partnership,
    PastGame,
    PastGames,
    Placing,
    Placings,
    PointsLost,
    Profile,
)

from ..errors import Problem
from ..options import Name, Server, run
from ..session.choices import Choices
from ..session.http_user import HttpUser
from ..words.narration import describe_rating
from ..words.review import describe_points_lost
from ..words.text import counted, day_of, harmless, listed
from ..words.tournaments import describe_placing
from .solo_archive import solo_history, solo_player, solo_points

_NO_SOLO_GAMES = "No solo game has been finished yet."
_KINDS = {"suit": "suits", "no_trumps": "no-trumps", "misere": "misère", "open_misere": "open misère"}


def history(
    context: typer.Context,
    player: Annotated[str | None, typer.Argument(metavar="[USERNAME]", help="The default is you.")] = None,
    server: Server = None,
    name: Name = None,
    before: Annotated[str | None, typer.Option(metavar="MARK", help="Go on from an earlier page.")] = None,
    solo: Annotated[bool, typer.Option("--solo", help="Only the solo games on this computer.")] = False,
) -> None:
    """List finished games, with statistics."""
    run(_history(context.obj.updated(server, name), player, before, solo))


async def _history(choices: Choices, player: str | None, before: str | None, only_solo: bool) -> None:
    if only_solo:
        if player:
            raise Problem("Solo games have no usernames. For another player's, add --name NAME.")
        lines = await _solo_games(choices, before) or [_NO_SOLO_GAMES]
    elif player or before:
        lines = await _server_games(choices, player, before)
    else:
        lines = await _all_games(choices)
    print(*map(harmless, lines), sep="\n")


async def _all_games(choices: Choices) -> list[str]:
    """Either kind is shown even if the other cannot be read."""
    solo: list[str] = []
    has_played_solo = False
    try:
        solo = await _solo_games(choices, None)
        has_played_solo = await solo_player(choices.name) is not None
    except Problem as problem:
        print(harmless(str(problem)), file=sys.stderr)
    me = await HttpUser.find(choices)
    if has_played_solo and me.guest is None:
        return solo or [_NO_SOLO_GAMES]
    try:
        served = await _server_games(choices, None, None)
    except (Refused, Unreachable) as error:
        if not solo:
            raise
        print(harmless(f"{error} Only your solo games are listed."), file=sys.stderr)
        return solo
    return [f"At {me.url}", *served, "", *solo] if solo else served


async def _solo_games(choices: Choices, before: str | None) -> list[str]:
    if (player := await solo_player(choices.name)) is None:
        return []
    statistics, page = await solo_history(player, before)
    if not page["games"]:
        return []
    lines = (
        []
        if before
        else ["Solo games", *_statistics(statistics), *describe_points_lost(await solo_points(player)), ""]
    )
    lines += map(describe_game, page["games"])
    if page["next"]:
        lines.append(f"For older games, add: --solo --before {page['next']}")
    return [*lines, "To see one: fivehundred replay ID, or: fivehundred review ID"]


async def _server_games(choices: Choices, player: str | None, before: str | None) -> list[str]:
    me = await HttpUser.find(choices)
    path = f"/api/players/{quote(player or me.known['user']['id'], safe='')}"
    page = cast(PastGames, await me.look_up(f"{path}/games" + (f"?before={quote(before)}" if before else "")))
    lines = (
        []
        if before
        else [*_statistics(cast(Profile, await me.look_up(path))), *await _points_lost(me, path), ""]
    )
    if not before and (placings := await _placings(me, path)):
        lines += ["Tournaments:", *map(describe_placing, placings), "", *["Games:"] * bool(page["games"])]
    lines += map(describe_game, page["games"])
    if page["next"]:
        lines.append(f"For older games, add: --before {page['next']}")
    if page["games"]:
        lines.append(f"To see one: {me.url}/g/ID, fivehundred replay ID, or: fivehundred review ID")
    return lines


async def _placings(me: HttpUser, path: str) -> list[Placing]:
    try:
        return cast(Placings, await me.look_up(f"{path}/tournaments"))["tournaments"]
    except Refused as refusal:
        if refusal.code != "not_found":
            raise
        return []  # An older server has no tournaments.


async def _points_lost(me: HttpUser, path: str) -> list[str]:
    try:
        return list(describe_points_lost(cast(PointsLost, await me.look_up(f"{path}/points"))))
    except Refused as refusal:
        if refusal.code != "not_found":
            raise
        return []  # An older server does not say.


def _statistics(profile: Profile) -> Iterator[str]:
    yield f"{profile['player']['name']}: {_won(profile)}, with {counted(profile['slams'], 'slam')}."
    if profile["rating"]:
        yield f"Rating: {describe_rating(profile['rating'])}."
    # An older server rates only the game for four, and sends no `ratings`.
    for rating in profile.get("ratings", ()):
        if rating["players"] != 4:
            yield f"Rating with {rating['players']} players: {describe_rating(rating)}."
    if contracts := [kind for kind in profile["contracts"] if kind["bid"]]:
        made = (f"{_KINDS.get(c['kind'], c['kind'])} {c['made']} of {c['bid']}" for c in contracts)
        yield f"Contracts made: {', '.join(made)}."
    for partnership in profile["partners"][:5]:
        yield f"With {partnership['partner']['name']}: {_won(partnership)}."


def _won(tally: Profile | Partnership) -> str:
    return f"won {tally['won']} of {counted(tally['games'], 'game')}"


def describe_game(game: PastGame) -> str:
    def holders(seat: int) -> str:
        later = [each["name"] for each in game["substitutes"] if each["seat"] == seat]
        return game["players"][seat]["name"] + (f" (then {', then '.join(later)})" if later else "")

    seat, sides = game["seat"], game["sides"]
    own = next(side for side, seats in enumerate(sides) if seat in seats)
    others = [side for side in range(len(sides)) if side != own]
    score = f"{game['scores'][own]} to {listed([str(game['scores'][side]) for side in others])}"
    partners = listed([holders(each) for each in sides[own] if each != seat])
    teams = [listed([holders(each) for each in sides[side]]) for side in others]
    against = ", and ".join(teams) if partners else listed(teams)
    company = f"with {partners} " * bool(partners) + f"against {against}"
    conceded = game["outcome"] == "conceded" and game["result"] in ("won", "lost")
    notes = [game["result"] + " by concession" * conceded, score, company]
    if any(each["seat"] == seat for each in game["substitutes"]):
        notes.append(f"in the seat of {holders(seat)}")
    if "note" in game:
        notes.append(f"as corrected by the director ({game['note']})")
    if "rating_change" in game:
        notes.append(f"rating {game['rating_change']:+}")
    return f"{game['id']}  {day_of(game['finished_at'])}  {', '.join(notes)}"
