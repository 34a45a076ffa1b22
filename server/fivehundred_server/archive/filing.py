"""Writing finished games to SQL, with their results and ratings, in the caller's transaction."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import Any, get_args

from sqlalchemy import delete, exists, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from fivehundred import Bid, Game
from fivehundred.deal import HAND_SIZE
from fivehundred.records.record import as_corrected, outcome_of, winners_of, with_sides
from fivehundred.scoring import contracting_sides, is_made

from ..db.database import upsert
from ..db.schema import PARTNER_COLUMNS, PEOPLE, daily_tries, games, ratings, results, users
from ..protocol.users import DELETED_NAME
from ..tables.entries import Correction
from ..tables.model.house_bots import is_house_bot
from . import ratings as rating
from .daily_tries import file_try
from .shapes import Kind, Result

Json = dict[str, Any]


async def archive_games(connection: AsyncConnection, finished: Sequence[tuple[Json, Game]]) -> list[str]:
    """Insert games, their results and their rating changes. Gives the ids of those that were not there.

    A record is changed to what is stored, where its players have since signed in or been deleted.
    """
    # In the order of their ids, so that processes which file the same games cannot deadlock.
    rows = [
        {"id": record["id"], "finished_at": record["finished_at"], **_stored(record)}
        for record, _ in sorted(finished, key=lambda each: each[0]["id"])
    ]
    inserted = upsert(connection, games).on_conflict_do_nothing().returning(games.c.id)
    ids = list(await connection.scalars(inserted, rows))
    new = sorted((each for each in finished if each[0]["id"] in ids), key=lambda each: each[0]["finished_at"])
    known = await _lock_users(connection, {user for record, _ in new for user in _seats_in(record)})
    rows = []
    for record, game in new:
        own = {user: known[user] for user in _seats_in(record) if user in known}
        rows += await _results(connection, record, game, own)
    if rows:
        await connection.execute(insert(results), rows)
    return ids


async def _results(
    connection: AsyncConnection, record: Json, game: Game, known: dict[str, str | None]
) -> list[Json]:
    """Settle who played a game that has just been inserted, rate it, and give its rows of results."""
    # A guest may have signed in after they left the table, or after its game ended.
    merged = {user: account for user, account in known.items() if account}
    present = known.keys() - merged.keys()
    for guest, account in merged.items():
        if await _lock_users(connection, [account]):
            present.add(account if await _replace_player(connection, record, guest, account) else guest)
    seats = _seats_in(record)
    present &= seats.keys()
    if gone := [user for user in seats if user not in present and not is_house_bot(user)]:
        await anonymise_players(connection, record, gone)
    if "daily" in record:
        await file_try(connection, record, game)
        return []
    changes = await _rate(connection, record, present) if record["rated"] else {}
    return [result_of(record, game, user, seats[user]) | changes.get(user, {}) for user in present]


async def correct_game(connection: AsyncConnection, game: str, correction: Correction) -> None:
    """Put the director's result in a filed game's record, and in its players' histories."""
    record = await connection.scalar(select(games.c.record).where(games.c.id == game).with_for_update())
    if record is None:
        return
    record["correction"] = outcome_of(Game().corrected(correction.scores)) | {"note": correction.note}
    await _rewrite(connection, record)
    for user, seat in _seats_in(record).items():
        theirs = update(results).where(results.c.game_id == game, results.c.user_id == user)
        await connection.execute(theirs.values(result=_result(record, user, seat % len(record["sides"]))))


async def move_games(connection: AsyncConnection, guest: str, account: str, limit: int) -> int:
    """Give an account up to `limit` of a guest's games, and say how many. Any that both played stay."""
    await _lock_users(connection, [guest, account])
    theirs = results.alias()
    shared = exists().where(theirs.c.game_id == games.c.id, theirs.c.user_id == account)
    some = select(games.c.record).join(results).where(results.c.user_id == guest, ~shared)
    moved = 0
    for record in list(
        await connection.scalars(some.order_by(games.c.id).limit(limit).with_for_update(of=games))
    ):
        if await _replace_player(connection, record, guest, account):
            moved += 1
            for column in (results.c.user_id, *PARTNER_COLUMNS):
                rows = update(results).where(results.c.game_id == record["id"], column == guest)
                await connection.execute(rows.values({column: account}))
    return moved


async def move_tries(connection: AsyncConnection, guest: str, account: str, limit: int) -> int:
    """Give an account up to `limit` of a guest's daily deals, and say how many. None displaces its own."""
    await _lock_users(connection, [guest, account])
    taken = select(daily_tries.c.day).where(daily_tries.c.user_id == account).correlate(None)
    some = select(daily_tries.c.table_id).where(
        daily_tries.c.user_id == guest, daily_tries.c.day.not_in(taken)
    )
    tables = list(await connection.scalars(some.limit(limit)))
    await connection.execute(
        update(daily_tries).where(daily_tries.c.table_id.in_(tables)).values(user_id=account)
    )
    for record in list(await connection.scalars(select(games.c.record).where(games.c.id.in_(tables)))):
        await _replace_player(connection, record, guest, account)
    return len(tables)


async def delete_tries(connection: AsyncConnection, user: str, limit: int) -> int:
    """Delete up to `limit` of a user's daily deals, take their name off the records, and say how many."""
    some = select(daily_tries.c.table_id).where(daily_tries.c.user_id == user)
    tables = list(await connection.scalars(some.limit(limit)))
    for record in list(await connection.scalars(select(games.c.record).where(games.c.id.in_(tables)))):
        # Not by `user`: a guest's try that was filed after they signed in bears the account's name.
        people = [player["id"] for player in record["players"] if not is_house_bot(player["id"])]
        await anonymise_players(connection, record, people)
    await connection.execute(delete(daily_tries).where(daily_tries.c.table_id.in_(tables)))
    return len(tables)


async def anonymise_players(connection: AsyncConnection, record: Json, deleted: Collection[str]) -> None:
    """Replace deleted users' names in a stored record. The game stays whole for the others."""
    for player in (*record["players"], *record["substitutes"]):
        if player["id"] in deleted:
            player["name"] = DELETED_NAME
            player.pop("username", None)
    await _rewrite(connection, record)


def summary_of(record: Json) -> Json:
    shown = ("players", "substitutes", "sides", "scores", "winner", "outcome", "private", "rated")
    record = as_corrected(with_sides(record))
    derived = {"hands": len(record["hands"]), "winners": list(winners_of(record))}
    return {field: record[field] for field in (*shown, "note") if field in record} | derived


def result_of(record: Json, game: Game, user: str, seat: int) -> Json:
    counts = Counter[str]()
    for (hand, _), recorded in zip(game.sheet, record["hands"], strict=True):
        if (contract := hand.contract) and contract.seat == seat and hand.ended_by in ("play", "claim"):
            bidder = next(
                call.get("by") for call in reversed(recorded["bids"]) if call["bid"] == contract.bid
            )
            if (bidder or record["players"][seat]["id"]) == user:
                counts[f"{_kind(contract.bid)}_bid"] += 1
                counts[f"{_kind(contract.bid)}_made"] += is_made(
                    hand.rules, contract, hand.tricks_won, hand.tricks.partner
                )
                ours = contracting_sides(hand.rules, contract, hand.tricks.partner)
                counts["slams"] += sum(hand.tricks_won[side] for side in ours) == HAND_SIZE
    variant = game.rules.variant
    partner, second, *_ = *(record["players"][other]["id"] for other in variant.partners_of(seat)), "", ""
    tallies = ["slams", *(f"{kind}_{count}" for kind in get_args(Kind) for count in ("bid", "made"))]
    return {name: counts[name] for name in tallies} | {
        "game_id": record["id"],
        "user_id": user,
        "finished_at": record["finished_at"],
        "private": record["private"],
        "practice": record.get("practice", False),
        "seat": seat,
        "result": _result(record, user, variant.side_of[seat]),
        "players": game.rules.players,
        "partner_id": partner,
        "second_partner_id": second or None,
        "rating": None,
        "rating_change": None,
    }


async def _lock_users(connection: AsyncConnection, ids: Collection[str]) -> dict[str, str | None]:
    """Those who exist, each with the account that they have signed in to, if any.

    They are locked in one order, so that games that end together neither lose a rating nor deadlock.
    """
    known = select(users.c.id, users.c.merged_into).where(users.c.id.in_(ids)).order_by(users.c.id)
    return {row.id: row.merged_into for row in await connection.execute(known.with_for_update())}


def _seats_in(record: Json) -> dict[str, int]:
    seats = {player["id"]: seat for seat, player in enumerate(record["players"])}
    return seats | {player["id"]: player["seat"] for player in record["substitutes"]}


def _credits_in(record: Json) -> Iterator[tuple[Json, str]]:
    """Each object and field that says who made a move for a seat's first player."""
    for hand in record["hands"]:
        yield from ((move, "by") for move in (*hand["bids"], *hand["plays"]) if "by" in move)
        yield from ((hand, name) for name in ("discarded_by", "partner_discarded_by") if name in hand)


async def _replace_player(connection: AsyncConnection, record: Json, guest: str, account: str) -> bool:
    """Put an account in a guest's place in a stored record. False if they had different seats."""
    seats = _seats_in(record)
    if len({seats[user] for user in (guest, account) if user in seats}) > 1:
        return False
    # It is another guest, where a link has made a second device theirs.
    _, name, _, username = (await connection.execute(PEOPLE.where(users.c.id == account))).one()
    theirs = [p for p in (*record["players"], *record["substitutes"]) if p["id"] in (guest, account)]
    # Going from one id to the other is not leaving.
    absences = {player.pop("absence", None) for player in theirs}
    for player in theirs:
        player.update({"id": account, "name": name} | ({"username": username} if username else {}))
        if None not in absences:
            player["absence"] = min(absences)
    # A substitute who signed in during the game is listed under both ids.
    first = {player["id"] for player in record["players"]}
    record["substitutes"] = list({p["id"]: p for p in record["substitutes"] if p["id"] not in first}.values())
    for move, field in _credits_in(record):
        if move[field] == guest:
            move[field] = account
    await _rewrite(connection, record)
    return True


async def _rewrite(connection: AsyncConnection, record: Json) -> None:
    await connection.execute(update(games).where(games.c.id == record["id"]).values(_stored(record)))


def _stored(record: Json) -> Json:
    return {"summary": summary_of(record), "record": record}


def _kind(bid: Bid) -> Kind:
    if bid.is_misere:
        return "open_misere" if bid is Bid.OPEN_MISERE else "misere"
    return "suit" if bid.trumps else "no_trumps"


def _result(record: Json, user: str, side: int) -> Result:
    record = as_corrected(record)
    player = next(each for each in (*record["players"], *record["substitutes"]) if each["id"] == user)
    # A game that all gave up has no result to lose, unless it is rated.
    if "absence" in player and (record["outcome"] != "abandoned" or record["leavers"]):
        absence: Result = player["absence"]
        return absence
    if record["outcome"] == "tied":
        return "tied" if record["scores"][side] == max(record["scores"]) else "lost"
    if winners := winners_of(record):
        return "won" if side in winners else "lost"
    return "abandoned"


async def _rate(connection: AsyncConnection, record: Json, present: set[str]) -> dict[str, Json]:
    players = [player["id"] for player in record["players"]]
    theirs = select(ratings).where(ratings.c.user_id.in_(players), ratings.c.players == len(players))
    stored = await connection.execute(theirs)
    skills = {row.user_id: rating.Skill(row.mu, row.sigma, row.games) for row in stored}
    before, changes = [skills.get(user, rating.Skill()) for user in players], {}
    for seat, skill in rating.new_skills(record, before).items():
        is_unearned = "absence" in record["players"][seat] and skill.mu > before[seat].mu
        if players[seat] in present and not is_unearned:
            row = upsert(connection, ratings).values(
                user_id=players[seat], players=len(players), **skill._asdict()
            )
            await connection.execute(
                row.on_conflict_do_update(index_elements=["user_id", "players"], set_=skill._asdict())
            )
            now = rating.shown(skill.mu)
            change = now - rating.shown(before[seat].mu)
            changes[players[seat]] = {"rating": now, "rating_change": change}
    return changes
