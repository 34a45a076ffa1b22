"""Writing a finished game to SQL, with its results and ratings, in the caller's transaction."""

from collections import Counter
from collections.abc import Collection
from typing import Any, get_args

from sqlalchemy import insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from fivehundred import Bid, Game
from fivehundred.deal import HAND_SIZE
from fivehundred.records.record import with_sides
from fivehundred.scoring import is_made
from fivehundred.seats import partner_of, team_of

from ..db.database import upsert
from ..db.schema import games, ratings, results, users
from ..tables.model.seating import is_house_bot
from . import ratings as rating
from .shapes import Kind, Result

DELETED_NAME = "Deleted player"

Json = dict[str, Any]


async def archive_game(connection: AsyncConnection, record: Json, game: Game) -> bool:
    """Insert a game, its results and its rating changes. False, with nothing changed, if it is there."""
    row = {"id": record["id"], "finished_at": record["finished_at"], **_stored(record)}
    if not (await connection.execute(upsert(connection, games).on_conflict_do_nothing(), row)).rowcount:
        return False
    seats = {player["id"]: seat for seat, player in enumerate(record["players"])}
    seats |= {player["id"]: player["seat"] for player in record["substitutes"]}
    # Locked in one order, so that games that end together neither lose a rating nor deadlock.
    known = select(users.c.id).where(users.c.id.in_(seats)).order_by(users.c.id).with_for_update()
    present = set(await connection.scalars(known))
    if gone := [user for user in seats if user not in present and not is_house_bot(user)]:
        await anonymise_players(connection, record, gone)
    changes = await _rate(connection, record, present) if record["rated"] else {}
    rows = [result_of(record, game, user, seats[user]) | changes.get(user, {}) for user in present]
    if rows:
        await connection.execute(insert(results), rows)
    return True


async def anonymise_players(connection: AsyncConnection, record: Json, deleted: Collection[str]) -> None:
    """Replace deleted users' names in a stored record. The game stays whole for the others."""
    for player in (*record["players"], *record["substitutes"]):
        if player["id"] in deleted:
            player["name"] = DELETED_NAME
            player.pop("username", None)
    await connection.execute(update(games).where(games.c.id == record["id"]).values(_stored(record)))


def summary_of(record: Json) -> Json:
    shown = ("players", "substitutes", "sides", "scores", "winner", "outcome", "private", "rated")
    record = with_sides(record)
    return {field: record[field] for field in shown} | {"hands": len(record["hands"])}


def result_of(record: Json, game: Game, user: str, seat: int) -> Json:
    counts = Counter[str]()
    for hand, _ in game.sheet:
        if (contract := hand.contract) and contract.seat == seat and hand.ended_by in ("play", "claim"):
            bidder = next(call.by for call in reversed(hand.auction.calls) if call.bid is contract.bid)
            if (bidder or record["players"][seat]["id"]) == user:
                counts[f"{_kind(contract.bid)}_bid"] += 1
                counts[f"{_kind(contract.bid)}_made"] += is_made(contract, hand.tricks_won)
                counts["slams"] += hand.tricks_won[team_of(seat)] == HAND_SIZE
    tallies = ["slams", *(f"{kind}_{count}" for kind in get_args(Kind) for count in ("bid", "made"))]
    return {name: counts[name] for name in tallies} | {
        "game_id": record["id"],
        "user_id": user,
        "finished_at": record["finished_at"],
        "private": record["private"],
        "seat": seat,
        "result": _result(record, user, seat),
        "partner_id": record["players"][partner_of(seat)]["id"],
        "rating": None,
        "rating_change": None,
    }


def _stored(record: Json) -> Json:
    return {"summary": summary_of(record), "record": record}


def _kind(bid: Bid) -> Kind:
    if bid.is_misere:
        return "misere" if bid is Bid.MISERE else "open_misere"
    return "suit" if bid.trumps else "no_trumps"


def _result(record: Json, user: str, seat: int) -> Result:
    if seat in record["leavers"] and record["players"][seat]["id"] == user:
        return "left"
    if record["winner"] is None:
        return "tied" if record["outcome"] == "tied" else "abandoned"
    return "won" if record["winner"] == team_of(seat) else "lost"


async def _rate(connection: AsyncConnection, record: Json, present: set[str]) -> dict[str, Json]:
    players = [player["id"] for player in record["players"]]
    stored = await connection.execute(select(ratings).where(ratings.c.user_id.in_(players)))
    skills = {row.user_id: rating.Skill(row.mu, row.sigma, row.games) for row in stored}
    before, changes = [skills.get(user, rating.Skill()) for user in players], {}
    for seat, skill in rating.new_skills(record, before).items():
        if players[seat] in present:
            row = upsert(connection, ratings).values(user_id=players[seat], **skill._asdict())
            await connection.execute(
                row.on_conflict_do_update(index_elements=["user_id"], set_=skill._asdict())
            )
            now = rating.shown(skill.mu)
            changes[players[seat]] = {"rating": now, "rating_change": now - rating.shown(before[seat].mu)}
    return changes
