"""Asking the server about the daily deal."""

from typing import cast
from urllib.parse import quote

from fivehundred_client.protocol import Daily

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


def share_text(session: Session, daily: Daily) -> str | None:
    return daily["share"] and daily["share"] + (f"\n{session.reach}/daily" if session.reach else "")
