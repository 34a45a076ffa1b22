"""Sentences about finding a game: the lobby's tables, the other ways in when one is refused, and invites."""

import time
from collections.abc import Sequence
from datetime import datetime

from fivehundred_client import Refused
from fivehundred_client.protocol import Invite, RecentPartner, Row, RowSeat, TournamentRow
from fivehundred_words import Message, Text, either, joined, m

from ..updates import may_knock, ways_in
from .language import t
from .table import describe_changes, time_left
from .tournaments import describe_listed


def seated(row: Row, seat: RowSeat | None) -> Message:
    if seat is None:
        return m.lobby.empty()
    return m.lobby.seated(
        name=seat["name"],
        state="bot" if seat["bot"] else "" if seat["present"] or row.get("slow") else "away",
    )


def progress_at(row: Row) -> Message:
    if row["status"] == "waiting":
        return (
            m.lobby.free_seats(count=len(row["free_seats"])) if row["free_seats"] else m.lobby.not_started()
        )
    scores = [m.form.points(value=score) for score in row["scores"]]
    return joined(scores, "list.versus" if len(scores) == 2 else "list.comma")


def turn_at(row: Row) -> Message | None:
    """For whom one of the player's own tables waits."""
    if row.get("your_turn"):
        left = time_left(max(0, row["deadline"] / 1000 - time.time())) if "deadline" in row else None
        return m.slow.your_turn_in_row(left=left)
    names = [seat["name"] for n, seat in enumerate(row["seats"]) if seat and n in row.get("waiting_for", ())]
    return m.slow.waiting_for(names=names) if names else None


def facts_of(row: Row) -> Message:
    """What a stranger would want to know before sitting."""
    facts: list[Text | None] = [
        turn_at(row),
        m.lobby.private() if row["private"] else None,
        m.lobby.rated() if row.get("rated") else None,
        progress_at(row),
        m.lobby.free_seats(count=len(row["free_seats"])) if row["free_seats"] else None,
        *row["summary"],
        m.lobby.set_deals() if row["set"] else None,
    ]
    return joined(dict.fromkeys(filter(None, facts)), "list.comma")


def describe_places(rows: Sequence[Row], tournaments: Sequence[TournamentRow]) -> dict[str, str]:
    """A line for each table and tournament, by id. The player's own tournaments come first."""
    lines = {row["id"]: describe_listed(row) for row in tournaments if row["yours"]}
    for row in rows:
        players = [seated(row, seat) for seat in row["seats"] if seat] or m.lobby.nobody_seated()
        rules = describe_changes(row["changes"]) if row["changes"] else ""
        line = t.lobby.row(
            table=row["table"], name=row["name"], players=players, facts=facts_of(row), rules=rules
        )
        lines[row["table"]] = line.rstrip()
    return lines | {row["id"]: describe_listed(row) for row in tournaments}


def describe_refusal(refusal: Refused, join: str, watch: str | None = None) -> str:
    """With what can be typed instead. A seat completes `join`: by number, as there is no view to name it."""
    ways = ways_in(refusal.actions)
    free = [way for way in ways if way["command"] == "table.join"]
    seats = [str(way["seat"] + 1) for way in free or ways]
    if may_knock(refusal.actions):
        return t.lobby.way_in(refusal=refusal.message, way="knock", command=f"{join} extra")
    if seats:
        way, others = "take" if free else "ask", either(seats[1:]) if seats[1:] else None
        return t.lobby.way_in(refusal=refusal.message, way=way, command=f"{join} {seats[0]}", others=others)
    if watch and refusal.code == "seat_taken":
        return t.lobby.way_in(refusal=refusal.message, way="watch", command=watch)
    return refusal.message


def describe_partner(partner: RecentPartner) -> str:
    day, name = datetime.fromtimestamp(partner["last_played"] / 1000), partner["name"]
    return t.invite.partner(name=name, online=partner["online"], games=partner["games"], day=day)


def describe_invite(invite: Invite) -> str:
    words = t.invite.let_back if invite.get("readmitted") else t.invite.to_table
    return words(name=invite["inviter"]["name"], table=invite["name"])
