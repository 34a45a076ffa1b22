"""Made-up rows of a season of duplicates, which are the dearest format to score."""

from random import Random

from msgspec import Raw
from msgspec.json import encode

from fivehundred import Rules
from fivehundred_server.db import schema
from fivehundred_server.logs.codec import Entry
from fivehundred_server.protocol.tournament_commands import Create
from fivehundred_server.protocol.users import Person
from fivehundred_server.tournaments import entries as e
from fivehundred_server.tournaments.archive import SCORING
from fivehundred_server.tournaments.model import creation
from fivehundred_server.tournaments.model.apply import apply
from fivehundred_server.tournaments.model.rounds import next_round
from fivehundred_server.tournaments.model.scoring import placings
from fivehundred_server.tournaments.model.tournament import Tournament

from .games import PAST, Rows, game_id
from .sizes import USUAL, Size

_NAME = "Friday"


def night_id(number: int) -> str:
    return game_id(number)[1:]


def season_rows(size: Size, entrants: list[str]) -> Rows:
    """The earlier nights are one short night, with its places dealt out afresh."""
    random = Random(1)
    earlier = _played(entrants, USUAL.rounds, USUAL.hands)
    for number, (t, log) in enumerate(
        [earlier] * (size.nights - 1) + [_played(entrants, size.rounds, size.hands)]
    ):
        night = {"id": night_id(number), "series": t.series, "finished_at": PAST + number, "seq": t.seq}
        settings = {"name": _NAME, "format": t.settings.format, "private": False, "best": t.settings.best}
        yield schema.tournaments, {**night, **settings, "log": log, "scoring": SCORING}
        if number in (0, size.nights - 1):
            placed, out_of = placings(t)
        for (entrant, row), user in zip(placed.items(), random.sample(entrants, len(entrants)), strict=True):
            who = {"tournament_id": night["id"], "entrant": entrant, "user_id": user, "name": user}
            yield schema.tournament_players, {**who, "rank": row.rank, "out_of": out_of, "score": row.score}


def _played(entrants: list[str], rounds: int, hands: int) -> tuple[Tournament, Raw]:
    """A night and its log, in which each table reports once."""
    random, command = Random(1), Create(format="duplicate", rounds=rounds, hands=hands, name=_NAME)
    created = creation.create(Person(entrants[0], ""), command, Rules(), night_id(0))
    t, log = apply(night_id(0), None, "", created, PAST), [Entry[e.Change](e.FORMAT, PAST, created)]
    results = [e.HandResult((points, 30), (7, 3), "7H", 0) for points in range(-300, 300, 20)]

    def make(change: e.Change) -> None:
        nonlocal t
        t = apply(t.id, t, "", change, PAST)
        log.append(Entry(e.FORMAT, PAST, change))

    for user in entrants:
        make(e.Entered(e.User(user)))
    while not t.over:
        make(started := next_round(t, random))
        for each in started.tables:
            make(e.Reported((e.Progress(each.table, tuple(random.choices(results, k=hands)), True, True),)))
            make(e.Synced(t.seq))
    return t, Raw(encode(log))
