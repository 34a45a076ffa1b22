"""The commands that read a server's archive."""

import json
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from urllib.parse import quote

from fivehundred_client import Json

from ..addresses import find_table
from ..choices import Choices
from ..errors import Problem
from ..member import Member
from ..text import counted, harmless

_KINDS = {"suit": "suits", "no_trumps": "no-trumps", "misere": "misère", "open_misere": "open misère"}


async def history(choices: Choices, player: str | None, before: str | None) -> None:
    member = await Member.find(choices)
    path = f"/api/players/{quote(player or member.known['user']['id'], safe='')}"
    page = await member.look_up(f"{path}/games" + (f"?before={quote(before)}" if before else ""))
    lines = [] if before else [*_statistics(await member.look_up(path)), ""]
    lines += map(_describe_game, page["games"])
    if page["next"]:
        lines.append(f"For older games, add: --before {page['next']}")
    if page["games"]:
        lines.append(f"To see one: {member.url}/g/ID, or: fivehundred export ID --output game.json")
    print(*map(harmless, lines), sep="\n")


async def leaderboard(choices: Choices) -> None:
    leaders = (await (await Member.find(choices)).look_up("/api/leaderboard"))["leaders"]
    for place, leader in enumerate(leaders, 1):
        print(harmless(f"{place:>3}. {leader['player']['name']}: {_rating(leader)}"))
    if not leaders:
        print("Nobody has played a rated game yet. To start one: fivehundred create --rated")


async def export(choices: Choices, typed: str | None, output: Path | None) -> None:
    server, table = find_table(typed) if typed else (None, None)
    member = await Member.find(choices._replace(server=server or choices.server))
    if table is None:
        document = await member.ask("/api/me/export")
    else:
        document = await member.look_up(f"/api/games/{quote(table, safe='')}")
    text = json.dumps(document) + "\n"
    if output is None or str(output) == "-":
        print(text, end="")
    else:
        _save(text, output)


def _save(text: str, path: Path) -> None:
    try:
        with path.expanduser().open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise Problem(f"{path} exists already. Choose another name, or remove it.") from None
    except OSError as error:
        raise Problem(f"Cannot write {path}: {error.strerror}.") from None


def _statistics(profile: Json) -> Iterator[str]:
    yield f"{profile['player']['name']}: {_won(profile)}, with {counted(profile['slams'], 'slam')}."
    if profile["rating"]:
        yield f"Rating: {_rating(profile['rating'])}."
    if contracts := [kind for kind in profile["contracts"] if kind["bid"]]:
        made = (f"{_KINDS.get(c['kind'], c['kind'])} {c['made']} of {c['bid']}" for c in contracts)
        yield f"Contracts made: {', '.join(made)}."
    for partnership in profile["partners"][:5]:
        yield f"With {partnership['partner']['name']}: {_won(partnership)}."


def _won(tally: Json) -> str:
    return f"won {tally['won']} of {counted(tally['games'], 'game')}"


def _rating(rating: Json) -> str:
    return f"{rating['rating']} after {counted(rating['games'], 'game')}" + " (provisional)" * bool(
        rating["provisional"]
    )


def _describe_game(game: Json) -> str:
    seat, names = game["seat"], [player["name"] for player in game["players"]]
    partner, others = names[(seat + 2) % 4], " and ".join(names[1 - seat % 2 :: 2])
    ours, theirs = game["scores"][seat % 2], game["scores"][1 - seat % 2]
    day = datetime.fromtimestamp(game["finished_at"] / 1000).strftime("%Y-%m-%d")
    change = f", rating {game['rating_change']:+}" if "rating_change" in game else ""
    return (
        f"{game['id']}  {day}  {game['result']}, {ours} to {theirs}, with {partner} against {others}{change}"
    )
