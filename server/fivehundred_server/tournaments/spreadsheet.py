"""The standings as CSV, for a spreadsheet."""

import csv
import re
from io import StringIO

from ..protocol import tournaments as wire

# A spreadsheet that splits at semicolons does not see the quotes, so there a cell may start inside a name.
_STARTS_A_FORMULA = re.compile(r"""(?:^|(?<=[;,]))(?=[\s"]*[-=+@＝＋－＠])""")


def standings_csv(t: wire.Tournament) -> bytes:
    """With a byte order mark, without which Excel misreads accents."""
    names, sheet = {each.id: _as_text(each.name) for each in t.entrants}, StringIO()
    rounds = range(1, max((len(row.rounds) for row in t.standings), default=0) + 1)
    has_difference = t.format in ("round_robin", "swiss")
    writer = csv.writer(sheet, quoting=csv.QUOTE_NONNUMERIC)
    players = ("Player", "Partner") if t.settings.pairs else ("Player",)
    writer.writerow(
        ["Rank", *players, "Score", *["Difference"] * has_difference, *(f"Round {n}" for n in rounds)]
    )
    for row in t.standings:
        rank, who = "" if row.bot else row.rank, (names[user] for user in row.players)
        writer.writerow([rank, *who, row.score, *[row.difference] * has_difference, *row.rounds])
    return sheet.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    return _STARTS_A_FORMULA.sub("'", name)
