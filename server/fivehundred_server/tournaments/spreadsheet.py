"""The standings as CSV, for a spreadsheet."""

import csv
import re
from io import StringIO

from fivehundred_words import Text, joined, m

from ..protocol import tournaments as wire

# A spreadsheet that splits at semicolons does not see the quotes, so there a cell may start inside a name.
_STARTS_A_FORMULA = re.compile(r"""(?:^|(?<=[;,]))(?=[\s"]*[-=+@＝＋－＠])""")


def standings_csv(t: wire.Tournament, language: str) -> bytes:
    """With a byte order mark, without which Excel misreads accents."""
    shown = {each.id: m.night.bot_named(name=each.name) if each.bot else each.name for each in t.entrants}
    names, sheet = {user: _as_text(name, language) for user, name in shown.items()}, StringIO()
    rounds = range(1, max((len(row.rounds) for row in t.standings), default=0) + 1)
    has_difference = t.format in ("round_robin", "swiss")
    writer = csv.writer(sheet, quoting=csv.QUOTE_NONNUMERIC)
    headings = (
        m.night.rank(),
        m.common.player(),
        *[m.common.partner()] * t.settings.pairs,
        m.common.score(),
        *[m.night.difference()] * has_difference,
        *(m.night.round(round=number) for number in rounds),
        m.hall.notes(),
    )
    writer.writerow(heading.text(language) for heading in headings)
    for row in t.standings:
        rank, who = "" if row.bot else row.rank, [names[user] for user in row.players]
        who += [""] * (t.settings.pairs and len(who) == 1)  # In a hall, someone may still lack a partner.
        # The scores stay numbers, so that they can be added up.
        notes = [m.hall.csv_note(how=how, round=n) for n, how in enumerate(row.how, 1) if how != "played"]
        figures = (row.score, *[row.difference] * has_difference, *row.rounds)
        writer.writerow([rank, *who, *figures, joined(notes, "list.comma").text(language)])
    return sheet.getvalue().encode("utf-8-sig")


def _as_text(name: Text, language: str) -> str:
    return _STARTS_A_FORMULA.sub("'", name if isinstance(name, str) else name.text(language))
