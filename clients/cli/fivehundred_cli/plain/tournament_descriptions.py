"""What plain mode says of a tournament: on arrival, at each change, and what may be typed now."""

from collections.abc import Iterator

from fivehundred_client.protocol import TournamentUpdate

from ..session.tournaments import FollowedTournament, actions_in
from ..words import tournaments as words
from ..words.language import t
from ..words.tournaments import describe_leaders, describe_settings, people_in, still_playing

_MOST_NAMES = 5


def introduce(followed: FollowedTournament) -> Iterator[str]:
    state = followed.state
    director = None if followed.is_director else state["director"]["name"]
    yield t.night.introduction(id=followed.id, name=state["name"], director=director)
    yield describe_settings(state)
    yield t.night.stage(progress=words.describe_progress(state), count=len(people_in(state)))
    yield from (t.night.announcement(text=each["text"]) for each in state["announcements"][-1:])
    yield from describe_leaders(state)
    if not state["you"]:
        yield from filter(None, (state["standing"], followed.pairing))
        yield from [describe_clock(followed)] if followed.clock()[0] else ()
        yield from suggestions(state)


def describe_clock(followed: FollowedTournament) -> str:
    return words.describe_clock(*followed.clock(), followed.state["round"] + 1)


def news(followed: FollowedTournament, before: TournamentUpdate, *, at_a_table: bool) -> Iterator[str | None]:
    """Only what has changed. At a table, only what cannot wait."""
    state = followed.state
    yield from words.tournament_news(before, state, at_its_table=at_a_table)
    if state["settings"]["summary"] != before["settings"]["summary"]:
        yield t.night.settings_now(settings=describe_settings(state))
    if not at_a_table:
        yield from _for_the_director(state, before) if followed.is_director else ()
        if state["round"] > before["round"] and state["status"] == "playing" and not state["you"]:
            yield t.night.round_begun(round=state["round"], count=len(still_playing(state)))
    # A new table says its own when the player gets there.
    if state["standing"] != before["standing"] and not followed.is_called:
        yield state["standing"]
    if (leaders := describe_leaders(state)) != describe_leaders(before):
        yield from leaders
    if state["starts_at"] and state["starts_at"] != before["starts_at"]:
        yield describe_clock(followed)
    if not (at_a_table or followed.is_called):
        yield state["pairing"] if state["pairing"] != before["pairing"] else None
        yield from (line for line in suggestions(state) if line not in suggestions(before))


def _for_the_director(state: TournamentUpdate, before: TournamentUpdate) -> Iterator[str]:
    """Who has come or gone, and which tables have finished."""
    old, new = ({each["id"]: each["name"] for each in people_in(each)} for each in (before, state))
    for came, one, other in ((True, new, old), (False, old, new)):
        if names := [name for user, name in one.items() if user not in other]:
            who = names if len(names) <= _MOST_NAMES else t.lobby.players(count=len(names))
            yield t.night.came_or_went(came=came, names=who, count=len(new))
    playing = {table["table"] for table in still_playing(state)}
    done = [table["number"] for table in still_playing(before) if table["table"] not in playing]
    if done and playing and state["round"] == before["round"]:
        yield t.night.tables_done(tables=done, count=len(playing))


def suggestions(state: TournamentUpdate) -> list[str]:
    """Of what can be done now, what the player is likely to want."""
    actions, is_online = actions_in(state), not words.is_a_hall(state)
    apt = {
        "play": state["you"],
        "watch": is_online and state["status"] == "playing" and not (state["you"] or state["sealed"]),
        "enter": is_online and "enter" in actions,
        **{verb: verb in actions for verb in ("partner", "start_round", "resume")},
        "over": state["status"] == "over",
        "next" if state["next"] else "repeat": state["next"] or "repeat" in actions,
    }
    number = state["round"] + 1
    return [t.night.suggestion(what=what, round=number, format=state["format"]) for what in apt if apt[what]]
