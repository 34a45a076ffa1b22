"""The daily deal's result, in words."""

from fivehundred_client.protocol import Daily, DailyHand, DailyResult, DailyRow

from .text import SEAT_NAMES, bid_words, counted

SEAT_IS_KEPT = "The daily deal cannot be given up. Go to the lobby or quit, and it waits for you."


def describe_day(daily: Daily) -> str:
    finished = f"{counted(daily['finished'], 'player')} finished{' so far' * daily['today']}."
    return f"{daily['standing']} {finished}"


def describe_hand(hand: DailyHand) -> list[str]:
    yours = hand["yours"]
    return [
        *([f"You: {_result(yours)}. {hand['matchpoints']} of {hand['top']} matchpoints."] if yours else []),
        f"Expert: {_result(hand['expert'])}. Best {hand['best']:+}, mean {hand['average']:+}.",
    ]


def describe_row(row: DailyRow) -> str:
    name = row["name"] + " (you)" * row["you"] if row["table"] else "Expert, the bot"
    place = f"{row['rank']}." if row["rank"] else "Unranked:"
    return f"{place} {name}, {row['score']}%" + (f", game {row['table']}" if row["table"] else "")


def describe_daily(daily: Daily, share: str | None) -> list[str]:
    lines = [f"The daily deal of {daily['day']}.", describe_day(daily)]
    for number, hand in enumerate(daily["hands"], 1):
        lines.append(" ".join((f"Hand {number}.", *describe_hand(hand))))
    lines += ["Standings:", *map(describe_row, daily["standings"])] if daily["standings"] else []
    if share and daily["you"]:
        lines.append(f"To go over it: fivehundred review {daily['you']['table']}")
        lines += ["To share, with nothing given away:", *share.splitlines()]
    return lines


def _result(result: DailyResult) -> str:
    if result["bid"] is None or result["seat"] is None:
        return "0, as nobody bid"
    tricks = counted(result["tricks"] or 0, "trick")
    return f"{result['points']:+}, {bid_words(result['bid'])} by {SEAT_NAMES[result['seat']]} with {tricks}"
