"""Asking the server about the daily deal, and its result in words."""

from datetime import date, datetime
from typing import cast
from urllib.parse import quote

from fivehundred_client.protocol import Daily, DailyHand, DailyRow

from ..words.language import t
from ..words.text import Section, as_lines, spoken
from .session import Session


async def daily_of(session: Session, day: str) -> Daily:
    """`day` is today, yesterday or a date."""
    return cast(Daily, await session.client.get(f"/api/daily/{quote(day.strip() or 'today', safe='')}"))


async def open_daily(session: Session, day: str = "today", pace: str = "normal") -> Daily:
    """Begin the try if the day is today, and watch its table if it is under way."""
    daily = await daily_of(session, day)
    if daily["today"] and (daily["you"] is None or table_of(daily)):
        daily = cast(Daily, await session.client.post("/api/daily", {"pace": pace}))
    if table := table_of(daily):
        await session.watch(table)
    return daily


def table_of(daily: Daily) -> str | None:
    """The table of a try that is under way."""
    return you["table"] if (you := daily["you"]) and you["status"] == "playing" else None


def share_lines(session: Session, daily: Daily) -> list[str]:
    lines = (daily["share"] or "").splitlines()
    return [*lines, f"{session.reach}/daily"] if lines and session.reach else lines


def daily_sections(session: Session, daily: Daily) -> list[Section]:
    finished = t.daily.finished(count=daily["finished"], today=daily["today"])
    return [
        (t.daily.dated(day=date.fromisoformat(daily["day"])), [daily["standing"], finished, *_next(daily)]),
        (t.daily.to_share(), share_lines(session, daily)),
        *((t.replay.hand_number(hand=n), _hand(hand)) for n, hand in enumerate(daily["hands"], 1)),
        (t.common.standings(), list(map(_row, daily["standings"]))),
    ]


def describe_daily(session: Session, daily: Daily) -> list[str]:
    """Its result, or what it is if the try is under way."""
    if daily["today"] and table_of(daily):
        return [daily["about"], *_next(daily)]
    lines, you = list(map(spoken, as_lines(daily_sections(session, daily)))), daily["you"]
    return [*lines, t.daily.to_review(game=you["table"])] if daily["share"] and you else lines


def _next(daily: Daily) -> list[str]:
    """By this computer's clock, whose zone need not be the server's."""
    at = datetime.fromtimestamp(daily["ends_at"] / 1000)
    return [t.daily.next_at(day=at.date(), at=at)] if daily["today"] else []


def _hand(hand: DailyHand) -> list[str]:
    expert, how = hand["expert"]["points"], hand["expert_text"]
    lines = [t.daily.expert_hand(points=expert, how=how, best=hand["best"], mean=hand["average"])]
    if yours := hand["yours"]:
        how, won = hand["yours_text"] or "", hand["matchpoints"] or 0
        lines.insert(0, t.daily.your_hand(points=yours["points"], how=how, matchpoints=won, top=hand["top"]))
    return lines


def _row(row: DailyRow) -> str:
    name = row["name"] if row["table"] else t.daily.expert_bot()
    name = t.daily.own_name(name=name) if row["you"] else name
    return t.daily.row(rank=row["rank"], name=name, score=row["score"], game=row["table"])
