"""A player's habits, with the way to the hands and to the puzzles."""

from datetime import datetime

from fivehundred_client.protocol import Habit, Habits

from .language import t
from .text import as_lines


def describe_habit(habit: Habit) -> str:
    return t.list.labelled(first=habit["label"], last=habit["evidence"])


def describe_habits(found: Habits, url: str | None) -> list[str]:
    """Solo games have no `url`."""
    # `fivehundred review` keeps nothing, which is easy to miss.
    lines = [found["summary"], *([] if found["habits"] else [t.habit.to_count()])]
    for habit in found["habits"]:
        puzzles = f"fivehundred puzzle {habit['theme']}" + ("" if url else " --solo")
        lines += [describe_habit(habit), f"  {t.habit.for_puzzles(command=puzzles)}"]
        for each in habit["hands"]:
            game, hand, move = each["game"], each["hand"], each["step"] - 1
            where = f"{url}/g/{game}#hand-{hand}-move-{move}"
            where = where if url else f"fivehundred replay {game} --hand {hand} --move {move}"
            day = t.history.date(day=datetime.fromtimestamp(each["finished_at"] / 1000))
            lines += [f"  {day}  {each['text']}", f"    {where}"]
    return as_lines([(t.habit.title(), lines)])
