"""A tournament's four lists, as columns that fit a width."""

from collections.abc import Callable
from typing import NamedTuple

from fivehundred_client.protocol import Standing, Tournament

from ...words.tournaments import (
    NO_STANDINGS,
    Names,
    describe_settings,
    entrant_notes,
    people_in,
    ranked,
    score_label,
    scores_at,
    standings_title,
    table_progress,
)
from ..canvas import Align, clip, wrap
from ..palette import GOLD, QUIET, TEXT
from ..table.scene import points

_NAME_WIDTH, _ROUND_WIDTH = 30, 8
_MOST_LINES = 20
_MARKS = {"played": "", "bye": "b", "missed": "m", "void": "x"}


class Column(NamedTuple):
    title: str
    width: int
    align: Align = "left"


class Line(NamedTuple):
    """`key` names it from one version of the list to the next."""

    key: str
    cells: list[str]
    ink: str = TEXT


class Sheet(NamedTuple):
    columns: list[Column]
    lines: list[Line]
    when_empty: str = ""

    @property
    def own_key(self) -> str | None:
        """The viewer's own line, or else the first."""
        return next((line.key for line in sorted(self.lines, key=lambda line: line.ink != GOLD)), None)


def standings(state: Tournament, user: str, width: int) -> Sheet:
    rows, names = ranked(state), Names(state)
    if not rows:
        return Sheet([], [], NO_STANDINGS)
    ends = [*[Column("Diff.", 8, "right")] * ("difference" in rows[0]), Column("Score", 9, "right")]
    spare = width - 6 - sum(column.width for column in ends)
    fitting = max(0, (spare - _NAME_WIDTH) // _ROUND_WIDTH)
    shown = range(len(rows[0]["rounds"]))[-fitting:] if fitting else range(0)
    columns = [
        Column("", 6),
        Column(standings_title(state), spare - len(shown) * _ROUND_WIDTH),
        *(Column(f"Rd {index + 1}", _ROUND_WIDTH, "right") for index in shown),
        *ends,
    ]

    def line(row: Standing) -> Line:
        cells = [
            "bot" if row.get("bot") else str(row["rank"]),
            _sharing([names[player] for player in row["players"]], columns[1].width),
            *(f"{row['rounds'][index]}{_MARKS[row['how'][index]]}".replace("-", "−") for index in shown),
            *([f"{row['difference']:+}".replace("-", "−")] if "difference" in row else []),
            score_label(state["format"], row["score"]).replace("-", "−"),
        ]
        return Line(
            row["players"][0], cells, GOLD if user in row["players"] else QUIET if row.get("bot") else TEXT
        )

    return Sheet(columns, list(map(line, rows)))


def tables(state: Tournament, user: str, width: int) -> Sheet:
    names, side = Names(state), (width - 34) // 2
    columns = [
        Column("Rd", 3), Column("No.", 4), Column("North–South", side), Column("East–West", side),
        Column("Progress", 14), Column("Score", 13, "right"),
    ]  # fmt: skip
    lines = []
    for table in sorted(state["tables"], key=lambda table: (-table["round"], table["number"])):
        cells = [
            str(table["round"]),
            str(table["number"]),
            *(_sharing([names[player] for player in table["seats"][first::2]], side) for first in (0, 1)),
            table_progress(state, table),
            " to ".join(map(points, scores_at(table))),
        ]
        lines.append(
            Line(table["table"], cells, GOLD if user in table["seats"] else QUIET if table["over"] else TEXT)
        )
    return Sheet(columns, lines, "The tables are drawn when the first round starts.")


def players(state: Tournament, user: str, width: int) -> Sheet:
    names, count = Names(state), len(people_in(state))
    seated = {
        each: table["number"] for table in state["tables"] if not table["over"] for each in table["seats"]
    }
    lines = []
    for entrant in state["entrants"]:
        notes = entrant_notes(state, entrant, names)
        notes += [f"table {seated[entrant['id']]}"] if entrant["id"] in seated else []
        ink = GOLD if entrant["id"] == user else QUIET if entrant.get("withdrawn") or entrant["bot"] else TEXT
        lines.append(Line(entrant["id"], [entrant["name"], ", ".join(notes)], ink))
    first = min(42, width * 3 // 5)
    return Sheet(
        [Column(f"{count} entered", first), Column("", width - first)], lines, "Nobody has entered yet."
    )


def news(state: Tournament, _user: str, width: int) -> Sheet:
    about = [
        f"{state['director']['name']} directs. {describe_settings(state)}",
        f"Scoring: {state['settings']['scoring']} In the standings, b marks a bye, m a missed round, "
        "and x one that nobody played.",
    ]
    texts = [
        *((each["text"], TEXT) for each in reversed(state["announcements"])),
        *((text, QUIET) for text in about),
    ]
    lines = [
        Line(f"{index}.{number}", ["•" * (number == 0), line], ink)
        for index, (text, ink) in enumerate(texts)
        for number, line in enumerate(wrap(text, width - 3, _MOST_LINES))
    ]
    return Sheet(
        [Column("", 2), Column("Announcements, the latest first, and the settings", width - 2)], lines
    )


def _sharing(names: list[str], width: int) -> str:
    """A pair's names, each cut to fit, so that a long one does not hide the other."""
    room = width - 1 - 3 * (len(names) - 1)
    return " & ".join(
        clip(name, max(room // len(names), room - len("".join(names)) + len(name))) for name in names
    )


SHEETS: dict[str, Callable[[Tournament, str, int], Sheet]] = {
    "Standings": standings,
    "Tables": tables,
    "Players": players,
    "News": news,
}
