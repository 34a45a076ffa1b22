"""Sentences on a tournament: its progress, standings, tables, hands and ladder."""

import math
from collections.abc import Iterable, Iterator

from fivehundred_client.protocol import (
    Boards,
    Entrant,
    Ladder,
    Placing,
    RoundTable,
    Standing,
    Tournament,
    TournamentRow,
    TournamentUpdate,
)

from .text import bid_words, counted, day_of, harmless, listed, upper_first

NO_STANDINGS = "No round has been scored, so there are no standings."
_LEADERS = 3


class Names(dict[str, str]):
    """The entrants' names, by id."""

    def __init__(self, tournament: Tournament) -> None:
        super().__init__((each["id"], harmless(each["name"])) for each in tournament["entrants"])

    def of(self, users: Iterable[str]) -> str:
        return listed([self[user] for user in users])


def people_in(tournament: Tournament) -> list[Entrant]:
    """Those who are in now, without the server's bots."""
    return [each for each in tournament["entrants"] if not each.get("withdrawn") and "level" not in each]


def ranked(tournament: Tournament) -> list[Standing]:
    """The standings, which say nothing until a round is over."""
    return [row for row in tournament["standings"] if row["rounds"]]


def rounds_over(tournament: Tournament) -> int:
    return tournament["round"] - (tournament["status"] == "playing")


def still_playing(tournament: Tournament) -> list[RoundTable]:
    return [table for table in tournament["tables"] if not table["over"]]


def ordinal(number: int) -> str:
    return f"{number}{'th' if 10 < number % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def duration(seconds: float) -> str:
    return counted(round(seconds / 60), "minute") if seconds > 90 else counted(math.ceil(seconds), "second")


def clock_face(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(math.ceil(seconds), 60))


def describe_time_left(seconds: float) -> str:
    return (
        f"Time left in the round: {duration(seconds)}." if seconds else "Time is up: this hand is the last."
    )


def describe_progress(tournament: Tournament | TournamentRow) -> str:
    of = f"{tournament['round']} of {tournament['rounds']}"
    stages = {"entering": "taking entries", "playing": f"round {of}", "between": f"after round {of}"}
    return stages.get(tournament["status"], "finished")


def describe_settings(tournament: Tournament) -> str:
    settings = tournament["settings"]
    pause = settings["break_seconds"]
    return f"{', '.join(settings['summary'])}." + (
        f" Later rounds start by themselves, after {duration(pause)}." if pause else ""
    )


def format_label(name: str) -> str:
    return name.replace("_", " ")


def describe_listed(row: TournamentRow) -> str:
    facts = [
        *["yours"] * row["yours"],
        *["you are invited"] * row.get("invited", False),
        describe_progress(row),
        counted(row["entrants"], "entrant"),
    ]
    about = f"A {format_label(row['format'])} tournament, directed by {row['director']}."
    return f"{row['id']}  {row['name']} ({'; '.join(facts)}). {about}"


def describe_invitation(name: str) -> str:
    return f"{name} is new to this series, so is invited, and can enter from their list of games."


def score_label(format_name: str, score: float) -> str:
    return f"{score}%" if format_name == "duplicate" else str(score)


def describe_placing(placing: Placing) -> str:
    place = f"{ordinal(placing['rank'])} of {placing['out_of']}"
    score = score_label(placing["format"], placing["score"]).replace(".0", "")
    return f"{placing['id']}  {day_of(placing['finished_at'])}  {placing['name']}: {place}, scoring {score}"


def describe_standing(tournament: Tournament, row: Standing, names: Names) -> str:
    notes = [score_label(tournament["format"], row["score"])]
    notes += [f"difference {row['difference']:+}"] if "difference" in row else []
    for how, words in (("bye", "a bye in round"), ("missed", "missed round"), ("void", "no play in round")):
        rounds = [str(number) for number, each in enumerate(row["how"], 1) if each == how]
        notes += [f"{words} {listed(rounds)}"] * bool(rounds)
    place = "Unranked" if row.get("bot") else ordinal(row["rank"])
    return f"{place}: {names.of(row['players'])}, {', '.join(notes)}."


def standings_title(tournament: Tournament) -> str:
    is_over = tournament["status"] == "over"
    return "Final standings" if is_over else f"Standings after round {rounds_over(tournament)}"


def describe_standings(tournament: Tournament) -> list[str]:
    names = Names(tournament)
    lines = [describe_standing(tournament, row, names) for row in ranked(tournament)]
    return [f"{standings_title(tournament)}:", *lines] if lines else [NO_STANDINGS]


def describe_leaders(tournament: Tournament, user: str) -> list[str]:
    """The top of the standings, and the user's own place."""
    names, rows = Names(tournament), [row for row in ranked(tournament) if not row.get("bot")]
    if not rows:
        return []
    top = " ".join(describe_standing(tournament, row, names) for row in rows[:_LEADERS])
    return [f"{standings_title(tournament)}. {top}", *filter(None, [describe_own_place(tournament, user)])]


def describe_own_place(tournament: Tournament, user: str) -> str | None:
    rows = [row for row in ranked(tournament) if not row.get("bot")]
    if not (own := next((row for row in rows if user in row["players"]), None)):
        return None
    score = score_label(tournament["format"], own["score"])
    return f"You are {ordinal(own['rank'])} of {len(rows)}, on {score}."


def table_progress(tournament: Tournament, table: RoundTable) -> str:
    if "note" in table:
        return "corrected"
    if table["over"]:
        return "not played" if not table["started"] else "stopped" if table.get("stopped") else "finished"
    hands = tournament["settings"]["hands"]
    # A hand that is thrown in is reported, and need not count towards the round's.
    return f"hand {min(table['hands'] + 1, hands)} of {hands}" if table["started"] else "not started"


def scores_at(table: RoundTable) -> list[int]:
    """There are none for a table at which no hand was finished and no result entered, once it is over."""
    has_score = "note" in table or table["hands"] or (table["started"] and not table["over"])
    return list(table.get("scores", ())) if has_score else []


def describe_sides(table: RoundTable, names: Names) -> str:
    return f"{names.of(table['seats'][::2])} against {names.of(table['seats'][1::2])}"


def describe_table(tournament: Tournament, table: RoundTable, names: Names) -> str:
    state = upper_first(table_progress(tournament, table))
    score = ", {} to {}".format(*scores) if (scores := scores_at(table)) else ""
    note = f" Note: {table['note']}" if "note" in table else ""
    return f"Table {table['number']}: {describe_sides(table, names)}. {state}{score}.{note}"


def entrant_notes(tournament: Tournament, entrant: Entrant, names: Names) -> list[str]:
    notes = {
        "director": entrant["id"] == tournament["director"]["id"],
        "a bot": entrant["bot"],
        "withdrawn": entrant.get("withdrawn"),
        "a bye": entrant["id"] in tournament["byes"],
        f"names {names.get(entrant.get('partner', ''))} as partner": entrant.get("partner") in names,
    }
    return [note for note, true in notes.items() if true]


def partner_requests(tournament: Tournament, user: str) -> list[str]:
    """The names of those who have named the user as partner, and have not been named back."""
    wishes = {each["id"]: each for each in people_in(tournament)}
    wanted = wishes[user].get("partner") if user in wishes else None
    return [each["name"] for other, each in wishes.items() if each.get("partner") == user and other != wanted]


def describe_partnering(tournament: Tournament, user: str, awaited: str | None) -> str:
    """For someone whose pair is not yet made. `awaited` is a partner who has yet to enter."""
    names, wishes = Names(tournament), {each["id"]: each.get("partner") for each in people_in(tournament)}
    wanted = wishes.get(user) or ""
    if wishes.get(wanted) == user:
        return f"You and {names[wanted]} are a pair."
    if asking := partner_requests(tournament, user):
        return f"{listed(asking)} would like to be your partner."
    if wanted in wishes:
        return f"You have named {names[wanted]}, who must name you too."
    if awaited:
        return f"{awaited} has not entered yet. Keep this open, and they are named when they do."
    return "You will be given a partner, unless you name one."


def describe_boards(tournament: Tournament, boards: Boards) -> Iterator[str]:
    """A duplicate's round, hand by hand."""
    names = Names(tournament)
    for board in boards["boards"]:
        yield f"Round {boards['round']}, hand {board['hand']}, for {counted(board['top'], 'matchpoint')}:"
        for result in board["results"]:
            seats, bidder, play = result["seats"], result["bidder"], "nobody bid"
            if result["bid"] and bidder is not None:
                tricks = counted(result["tricks"][bidder % 2], "trick")
                play = f"{names[seats[bidder]]} bid {bid_words(result['bid'])}, and took {tricks}"
            sides = "; ".join(
                f"{names.of(seats[side::2])} {result['points'][side]}, for {counted(won, 'matchpoint')}"
                for side, won in enumerate(result["matchpoints"])
            )
            yield f"  Table {result['number']} ({result['table']}): {play}. {sides}."
    if boards["boards"]:
        yield "To see a hand, with its table's id: fivehundred export ID | fivehundred replay - --hand N"
        yield "With review in place of replay, the coach grades it."
    else:
        yield f"No hand was finished in round {boards['round']}."


def describe_ladder(ladder: Ladder) -> Iterator[str]:
    nights = counted(len(ladder["nights"]), "night")
    yield f"The ladder of {ladder['name']}, after {nights}. Each player's best {ladder['best']} count."
    for row in ladder["ladder"]:
        played = counted(sum(each is not None for each in row["nights"]), "night")
        yield f"{ordinal(row['rank'])}: {row['player']['name']}, {row['points']} from {played}."


def tournament_news(
    before: TournamentUpdate, after: TournamentUpdate, *, at_its_table: bool
) -> Iterator[str]:
    """What everyone should hear, in the middle of a hand too. A table tells of its own pauses."""
    heard = {each["id"] for each in before["announcements"]}
    yield from (f"Announcement: {each['text']}" for each in after["announcements"] if each["id"] not in heard)
    if after["director"]["id"] != before["director"]["id"]:
        yield f"{after['director']['name']} is now the director."
    if after["paused"] != before["paused"] and after["status"] != "over" and not at_its_table:
        yield f"The director has {'paused' if after['paused'] else 'resumed'} the tournament."
    old, new = before["ends_at"], after["ends_at"]
    if old and new and new > old and after["round"] == before["round"]:
        yield f"The director has added time. {describe_time_left(max(0, new - after['now']) / 1000)}"
