"""A series' ladder. SQL adds it up, since a big season has a hundred thousand placings."""

from sqlalchemy import String, case, cast, exists, func, select

from fivehundred_words import m

from ..db.database import AnySelect, Database
from ..db.schema import series_people, tournament_players, tournaments, users
from ..protocol import tournaments as wire
from ..protocol.refusals import NotFound
from ..protocol.updates import Named
from ..protocol.users import shown_name
from ..tables.model.names import without_number
from .model.creation import title
from .model.scoring import ranks

_MOST_NIGHTS, _MOST_RUNGS = 100, 1000
_players = tournament_players
_PLACED = _players.c.rank.is_not(None)
# 100 for first, and down in even steps, so that nights of any size and format compare. A half rounds up.
_POINTS = (200 * (_players.c.out_of - _players.c.rank + 1) + _players.c.out_of) // (2 * _players.c.out_of)
# The name of a filed night's director, or null once they are deleted.
_directors = tournament_players.alias()
DIRECTOR = (
    select(users.c.name)
    .join_from(_directors, users)
    .where(_directors.c.tournament_id == tournaments.c.id, _directors.c.entrant == tournaments.c.director)
    .scalar_subquery()
    .label("director")
)


async def ladder_of(database: Database, named: str) -> wire.Ladder:
    """A series is `named` by any night of it that is filed, or by its own id, which is its first night's."""
    filed = await database.first(select(tournaments.c.series).where(tournaments.c.id == named))
    series = filed.series if filed else named
    played = exists().where(_players.c.tournament_id == tournaments.c.id, _PLACED)
    latest = select(
        tournaments.c.id, tournaments.c.name, DIRECTOR, tournaments.c.finished_at, tournaments.c.best
    )
    latest = latest.where(tournaments.c.series == series, played).order_by(tournaments.c.finished_at.desc())
    nights = (await database.rows(latest.limit(_MOST_NIGHTS)))[::-1]
    if not nights:
        raise NotFound(m.night.no_ladder())
    ids, rungs = [night.id for night in nights], list[wire.LadderRow]()
    totals = await database.rows(_totals(series, ids, nights[-1].best))
    places = ranks((row.total, True) for row in totals)
    for rank, (user, name, label, is_given, total, listed) in zip(places, totals, strict=True):
        # The series' name for someone who has since chosen another is out of date.
        name = label if label and (is_given or without_number(label) == name) else name
        words = listed.split()
        points = dict(zip(words[::2], map(int, words[1::2]), strict=True))
        by_night = [points.get(night) for night in ids]
        rungs.append(
            wire.LadderRow(rank=rank, player=Named(user, shown_name(name)), points=total, nights=by_night)
        )
    shown = [wire.Night(id=n.id, name=title(n.name, n.director), finished_at=n.finished_at) for n in nights]
    return wire.Ladder(id=series, name=shown[-1].name, best=nights[-1].best, nights=shown, ladder=rungs)


def _totals(series: str, nights: list[str], best: int) -> AnySelect:
    """Each player's id, names and total, and their nights as text: an id and its points, and so on."""
    user, night, points = _players.c.user_id, _players.c.tournament_id, func.max(_POINTS)
    order = func.row_number().over(partition_by=user, order_by=points.desc())
    each = select(user, night, points.label("points"), order.label("order")).where(night.in_(nights), _PLACED)
    own = each.group_by(user, night).subquery()
    total = cast(func.sum(case((own.c.order <= best, own.c.points), else_=0)), _players.c.rank.type)
    listed = func.aggregate_strings(own.c.tournament_id + " " + cast(own.c.points, String), " ")
    summed = (
        select(own.c.user_id, total.label("total"), listed.label("listed")).group_by(own.c.user_id).subquery()
    )
    names = (users.c.name, series_people.c.name, series_people.c.named_by_director)
    return (
        select(users.c.id, *names, summed.c.total, summed.c.listed)
        .join_from(summed, users, users.c.id == summed.c.user_id)
        .outerjoin(
            series_people, (series_people.c.user_id == users.c.id) & (series_people.c.series == series)
        )
        .where(~users.c.banned)
        .order_by(summed.c.total.desc(), users.c.name, series_people.c.name, users.c.id)
        .limit(_MOST_RUNGS)
    )
