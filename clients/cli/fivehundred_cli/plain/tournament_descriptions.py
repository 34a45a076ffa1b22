"""What plain mode says of a tournament: on arrival, at each change, and what may be typed now."""

from collections.abc import Iterator

from fivehundred_client.protocol import TournamentUpdate

from ..session.tournaments import FollowedTournament
from ..words.text import counted, listed, upper_first
from ..words.tournaments import (
    describe_leaders,
    describe_partnering,
    describe_progress,
    describe_settings,
    describe_time_left,
    duration,
    partner_requests,
    people_in,
    rounds_over,
    still_playing,
    tournament_news,
)

_MOST_NAMES = 5


def introduce(followed: FollowedTournament) -> Iterator[str]:
    state = followed.state
    director = "You direct it" if followed.is_director else f"{state['director']['name']} directs it"
    yield f"Tournament {followed.id}: {state['name']}. {director}."
    yield describe_settings(state)
    yield f"{upper_first(describe_progress(state))}, with {counted(len(people_in(state)), 'entrant')}."
    yield from (f"Announcement: {each['text']}" for each in state["announcements"][-1:])
    yield from describe_leaders(state, followed.user)
    if not state["you"]:
        yield state["standing"]
        yield from describe_clock(followed)
        yield from suggestions(followed, state)


def describe_clock(followed: FollowedTournament) -> Iterator[str]:
    state = followed.state
    if state["paused"]:
        yield "The tournament is paused."
    elif state["ends_at"]:
        yield describe_time_left(followed.seconds_until(state["ends_at"]))
    elif state["starts_at"]:
        wait = duration(followed.seconds_until(state["starts_at"]))
        yield f"Round {state['round'] + 1} starts by itself in {wait}."


def news(followed: FollowedTournament, before: TournamentUpdate, *, at_a_table: bool) -> Iterator[str]:
    """Only what has changed. At a table, only what cannot wait."""
    state = followed.state
    yield from tournament_news(before, state, at_its_table=at_a_table)
    if describe_settings(state) != describe_settings(before):
        yield f"The settings are now: {describe_settings(state)}"
    if not at_a_table:
        yield from _entrant_changes(followed, before)
        if state["round"] > before["round"] and state["status"] == "playing" and not state["you"]:
            yield f"Round {state['round']} has begun, at {counted(len(still_playing(state)), 'table')}."
    # A new table says its own when the player gets there.
    if state["standing"] != before["standing"] and not followed.is_called:
        yield state["standing"]
    if (leaders := describe_leaders(state, followed.user)) != describe_leaders(before, followed.user):
        yield from leaders
    if state["starts_at"] and state["starts_at"] != before["starts_at"]:
        yield from describe_clock(followed)
    if not (at_a_table or followed.is_called):
        said = set(suggestions(followed, before))
        yield from (line for line in suggestions(followed, state) if line not in said)


def _entrant_changes(followed: FollowedTournament, before: TournamentUpdate) -> Iterator[str]:
    """For the director, who is waiting on them."""
    state = followed.state
    if not followed.is_director:
        return
    old, new = ({each["id"]: each["name"] for each in people_in(each)} for each in (before, state))
    for verb, one, other in (("In", new, old), ("Out", old, new)):
        if names := [name for user, name in one.items() if user not in other]:
            who = listed(names) if len(names) <= _MOST_NAMES else f"{len(names)} people"
            yield f"{verb}: {who}. That makes {counted(len(new), 'entrant')}."
    playing = {table["table"] for table in still_playing(state)}
    done = [str(table["number"]) for table in still_playing(before) if table["table"] not in playing]
    if done and playing and state["round"] == before["round"]:
        yield f"Finished: table {listed(done)}. {counted(len(playing), 'table')} still playing."


def suggestions(followed: FollowedTournament, state: TournamentUpdate) -> Iterator[str]:
    """What the server lists that the player is likely to want."""
    actions = {action["command"].removeprefix("tournament."): action for action in state["actions"]}
    if state["you"]:
        yield "Type play to go to your table."
    elif state["status"] == "playing" and not state["sealed"]:
        yield "Type tables to hear how they stand, or watch and a table's number."
    if "enter" in actions:
        yield from _partners(followed, state) if "needs" in actions["enter"] else ["Type enter to play."]
    if start := actions.get("start_round"):
        yield f"Type start to begin round {start['round']}."
    if "resume" in actions:
        yield "Type resume to go on."
    if state["status"] == "over":
        hands = "hands, " * (state["format"] == "duplicate" and rounds_over(state) > 0)
        yield f"Type standings, {hands}ladder, csv and a file's name, lobby or quit."
    if state["next"]:
        yield "The next night is open. Type next night to go to it."
    elif "repeat" in actions:
        yield "Type again for another night with the same settings."


def _partners(followed: FollowedTournament, state: TournamentUpdate) -> Iterator[str]:
    own = next((each for each in state["entrants"] if each["id"] == followed.user), None)
    how = ""
    if asking := partner_requests(state, followed.user):
        how = f" To agree, type: partner {asking[0]}"
    elif own and "partner" not in own and not followed.awaited_partner:
        how = " To do that, type partner and their name."
    yield describe_partnering(state, followed.user, followed.awaited_partner) + how
