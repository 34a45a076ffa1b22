"""Sentences on a tournament: its progress, standings, tables, hands and ladder."""

import math
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime

from fivehundred_client import protocol as wire
from fivehundred_client.protocol import Entrant, RoundTable, Standing, Tournament, TournamentRow
from fivehundred_words import joined, m, sentences

from .language import t, text_of
from .text import Section, commas

Names = Callable[[Iterable[str]], list[str]]
_LEADERS = 3


def names_in(night: Tournament) -> Names:
    names = {each["id"]: each["name"] for each in night["entrants"]}
    return lambda users: [names[user] for user in users]


def people_in(night: Tournament) -> list[Entrant]:
    """Those who are in now, without the server's bots."""
    return [each for each in night["entrants"] if not each.get("withdrawn") and "level" not in each]


def is_a_hall(night: Tournament) -> bool:
    return night["settings"]["cards"] == "real"


def rounds_over(night: Tournament) -> int:
    return night["round"] - (night["status"] == "playing")


def still_playing(night: Tournament) -> list[RoundTable]:
    return [table for table in night["tables"] if not table["over"]]


def clock_face(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(math.ceil(seconds), 60))


def describe_clock(state: str, seconds: float, next_round: int = 0) -> str:
    exact, rough = m.form.seconds(value=math.ceil(seconds)), m.night.in_minutes(minutes=round(seconds / 60))
    return t.night.clock_sentence(state=state, left=rough if seconds > 90 else exact, round=next_round)


def describe_time_left(seconds: float) -> str:
    return describe_clock("running" if seconds else "up", seconds)


def describe_progress(night: Tournament | TournamentRow) -> str:
    return t.night.progress(status=night["status"], round=night["round"], rounds=night["rounds"])


def describe_settings(night: Tournament) -> str:
    return t.plain.sentence(text=commas(night["settings"]["summary"]))


def describe_listed(row: TournamentRow) -> str:
    progress, kind = describe_progress(row), m.night.format(format=row["format"])
    facts = m.night.listed(progress=progress, format=kind, count=row["entrants"], director=row["director"])
    whose = "yours" if row["yours"] else "invited" if row.get("invited") else ""
    return t.night.row(id=row["id"], name=row["name"], whose=whose, facts=facts)


def describe_placing(placing: wire.Placing) -> str:
    day = datetime.fromtimestamp(placing["finished_at"] / 1000).date()
    place = m.history.placing(rank=placing["rank"], out_of=placing["out_of"])
    score = m.night.score(score=placing["score"], format=placing["format"])
    return t.night.placing(id=placing["id"], day=day, name=placing["name"], place=place, score=score)


def standings_title(night: Tournament) -> str:
    return t.night.standings(status=night["status"], round=rounds_over(night))


def describe_standings(night: Tournament, rows: list[Standing] | None = None) -> list[str]:
    names, lines = names_in(night), [t.plain.sentence(text=standings_title(night))]
    for row in night["standings"] if rows is None else rows:
        rounds = {how: [n for n, each in enumerate(row["how"], 1) if each == how] for how in row["how"]}
        line = t.night.standing(
            bot=row.get("bot", False), rank=row["rank"], names=names(row["players"]),
            score=m.night.score(score=row["score"], format=night["format"]), difference=row.get("difference"),
            bye=rounds.get("bye"), missed=rounds.get("missed"), void=rounds.get("void"),
        )  # fmt: skip
        lines.append(line)
    return lines if night["standings"] else [t.night.no_standings()]


def describe_leaders(night: wire.TournamentUpdate) -> list[str]:
    """The top of the standings, and the user's own place."""
    top = [row for row in night["standings"] if not row.get("bot")][:_LEADERS]
    lines = text_of(sentences(*describe_standings(night, top))), night["place"]
    return [line for line in lines if top and line]


def table_state(night: Tournament, table: RoundTable) -> str:
    if table.get("void") or table.get("result_by") == "director":
        return t.hall.table_state(state="void" if table.get("void") else "entered")
    if is_a_hall(night) and not table["hands"]:
        return t.hall.table_state(state="ended" if table["over"] else "missing")
    flags = {"over": table["over"], "started": table["started"], "stopped": table.get("stopped", False)}
    hands = night["settings"]["hands"]
    return t.night.table_state(note=table.get("note"), played=table["hands"], hands=hands, **flags)


def table_score(table: RoundTable) -> str:
    """There is none for a table at which no hand was finished and no result entered, once it is over."""
    has_score = (
        "note" in table or "result_by" in table or table["hands"] or (table["started"] and not table["over"])
    )
    scores = [m.form.points(value=score) for score in table.get("scores", ()) if has_score]
    return text_of(joined(scores, "list.versus"))


def describe_sides(night: Tournament, table: RoundTable, names: Names) -> str:
    first, last = (names(table["seats"][side::2]) for side in (0, 1))
    earlier = table["round"] if table["round"] != night["round"] else None
    return t.night.table_sides(table=table["number"], round=earlier, first=first, last=last)


def describe_table(night: Tournament, table: RoundTable, names: Names) -> str:
    sides, state = describe_sides(night, table, names), table_state(night, table)
    return t.night.table_line(sides=sides, state=state, scores=table_score(table), note=table.get("note"))


def entrant_notes(night: Tournament, entrant: Entrant, table: int | None = None) -> str:
    role = t.night.note_director() if entrant["id"] == night["director"]["id"] else None
    seat = t.night.at_table_numbered(table=table) if table else None
    return commas(filter(None, [role, entrant.get("note"), seat]))


def board_sections(night: Tournament, boards: wire.Boards) -> list[Section]:
    """A duplicate's round, hand by hand."""
    names, number = names_in(night), boards["round"]

    def line(each: wire.BoardResult) -> str:
        seats, bidder = names(each["seats"]), each["bidder"] or 0
        bid, tricks = each["bid"] and m.form.spoken(value=each["bid"]), each["tricks"][bidder % 2]
        result = m.night.board_result(table=each["number"], bid=bid, name=seats[bidder], tricks=tricks)
        first, last = (
            m.night.board_side(names=seats[side::2], points=each["points"][side], won=won)
            for side, won in enumerate(each["matchpoints"])
        )
        return t.night.board_line(result=result, id=each["table"], first=first, last=last)

    return [
        (t.night.board(round=number, hand=board["hand"], top=board["top"]), list(map(line, board["results"])))
        for board in boards["boards"]
    ] or [(t.night.round(round=number), [t.night.no_hands()])]


def ladder_section(ladder: wire.Ladder) -> Section:
    def rung(row: wire.LadderRow) -> str:
        nights = sum(each is not None for each in row["nights"])
        return t.night.rung(rank=row["rank"], name=row["player"]["name"], points=row["points"], nights=nights)

    title = t.night.ladder_about(name=ladder["name"], nights=len(ladder["nights"]), best=ladder["best"])
    return title, list(map(rung, ladder["ladder"]))


def tournament_news(before: Tournament, after: wire.TournamentUpdate, *, at_its_table: bool) -> Iterator[str]:
    """What everyone should hear, in the middle of a hand too. A table tells of its own pauses."""
    heard = {each["id"] for each in before["announcements"]}
    yield from (t.night.announcement(text=a["text"]) for a in after["announcements"] if a["id"] not in heard)
    if after["director"]["id"] != before["director"]["id"]:
        yield t.night.new_director(name=after["director"]["name"])
    if after["paused"] != before["paused"] and after["status"] != "over" and not at_its_table:
        yield t.night.pause_changed(paused=after["paused"])
    was, left = before["time_left"], after["time_left"]
    if was is not None and left is not None and left > was:
        yield t.night.time_added(left=describe_time_left(left / 1000))
    old, new = before["ends_at"], after["ends_at"]
    if old and new and new > old and after["round"] == before["round"]:
        yield t.night.time_added(left=describe_time_left(max(0, new - after["now"]) / 1000))
