"""A tournament's four lists, as columns that fit a width."""

from functools import partial

from fivehundred_client.protocol import Entrant, RoundTable, Standing, Tournament

from ...words import tournaments as words
from ...words.language import t
from ..canvas import Span, clip, wrap
from ..palette import GOLD, QUIET, TEXT
from ..sheet import Column, Sheet

_NAME_WIDTH, _ROUND_WIDTH = 30, 8
_MOST_LINES = 20


def standings(state: Tournament, user: str, width: int) -> Sheet:
    rows, names = state["standings"], words.names_in(state)
    ends = [Column(t.night.difference_short(), 8, "right")] * any("difference" in row for row in rows)
    ends.append(Column(t.common.score(), 10, "right"))
    spare = width - 6 - sum(column.width for column in ends)
    over = words.rounds_over(state)
    shown = range(max(0, over - (spare - _NAME_WIDTH) // _ROUND_WIDTH), over)
    who = Column(words.standings_title(state), spare - len(shown) * _ROUND_WIDTH)
    rounds = (Column(t.night.round_short(round=index + 1), _ROUND_WIDTH, "right") for index in shown)

    def line(row: Standing) -> list[Span]:
        cells = [
            "–" if row.get("bot") else str(row["rank"]),
            _sharing(names(row["players"]), who.width),
            *(t.night.marked(score=row["rounds"][index], how=row["how"][index]) for index in shown),
            *([t.form.signed(value=row["difference"])] if "difference" in row else []),
            t.night.score(score=row["score"], format=state["format"]),
        ]
        return _inked(cells, GOLD if user in row["players"] else QUIET if row.get("bot") else TEXT)

    lines = {user if user in row["players"] else row["players"][0]: partial(line, row) for row in rows}
    return Sheet([Column("", 6), who, *rounds, *ends], lines, t.night.no_standings(), user)


def tables(state: Tournament, user: str, width: int) -> Sheet:
    names, side = words.names_in(state), (width - 42) // 2
    widths = {"round": 3, "number": 4, "pair": side, "against": side, "progress": 20}
    columns = [Column(t.night.column(column=name), each) for name, each in widths.items()]

    def line(table: RoundTable) -> list[Span]:
        sides = (_sharing(names(table["seats"][first::2]), side) for first in (0, 1))
        note = table.get("note")
        stage = t.night.corrected_note(note=note) if note else words.table_state(state, table)
        cells = [str(table["round"]), str(table["number"]), *sides, stage, words.table_score(table)]
        return _inked(cells, GOLD if user in table["seats"] else QUIET if table["over"] else TEXT)

    latest_first = sorted(state["tables"], key=lambda table: -table["round"])
    lines = {table["table"]: partial(line, table) for table in latest_first}
    own = next((table["table"] for table in latest_first if user in table["seats"]), "")
    return Sheet([*columns, Column(t.common.score(), 15, "right")], lines, t.night.no_tables(), own)


def players(state: Tournament, user: str, width: int) -> Sheet:
    seated = {each: table["number"] for table in words.still_playing(state) for each in table["seats"]}

    def line(entrant: Entrant) -> list[Span]:
        ink = GOLD if entrant["id"] == user else QUIET if entrant.get("withdrawn") or entrant["bot"] else TEXT
        return _inked([entrant["name"], words.entrant_notes(state, entrant, seated.get(entrant["id"]))], ink)

    title, first = t.lobby.players(count=len(words.people_in(state))), min(42, width * 3 // 5)
    lines = {each["id"]: partial(line, each) for each in state["entrants"]}
    return Sheet([Column(title, first), Column("", width - first)], lines, t.night.nobody_yet(), user)


def news(state: Tournament, _user: str, width: int) -> Sheet:
    about = [t.night.directed_by(name=state["director"]["name"]), words.describe_settings(state)]
    about += [t.night.scoring(scoring=state["settings"]["scoring"]), t.night.marks()]
    texts = [(each["text"], TEXT) for each in reversed(state["announcements"])] + _inked(about, QUIET)
    lines = {
        f"{index}.{number}": partial(_inked, ["•" * (number == 0), line], ink)
        for index, (text, ink) in enumerate(texts)
        for number, line in enumerate(wrap(text, width - 3, _MOST_LINES))
    }
    return Sheet([Column("", 2), Column(t.night.column(column="news"), width - 2)], lines)


def _inked(cells: list[str], ink: str) -> list[Span]:
    return [(cell, ink) for cell in cells]


def _sharing(names: list[str], width: int) -> str:
    """A pair's names, each cut to fit, so that a long one does not hide the other."""
    room = width - 1 - 3 * (len(names) - 1)
    longest = [max(room // len(names), room - len("".join(names)) + len(name)) for name in names]
    return " & ".join(map(clip, names, longest))


SHEETS = {sheet.__name__: sheet for sheet in (standings, tables, players, news)}
