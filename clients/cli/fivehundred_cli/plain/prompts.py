"""The server's prompts with what to type for each answer, and plain mode's own tips."""

from collections.abc import Hashable, Iterator

from fivehundred_client.protocol import Action, Prompt, Row
from fivehundred_words import m

from ..updates import TableState, has_teams
from ..words.language import t
from ..words.table import describe_partnering, seat_name, time_left
from ..words.tournaments import describe_time_left
from .descriptions import describe_shown
from .registry import shown

# Sentences for one line, each under a key that stays the same for as long as it need not be said again.
Line = dict[Hashable, str]

_typed = m.typed_command
# By command, and by `accept` where it has that.
_WORDS = {
    ("answer", True): _typed.yes(),
    ("answer", False): _typed.no(),
    ("table.answer_knock", True): _typed.admit(),
    ("table.answer_knock", False): _typed.deny(),
    ("table.answer_seat", True): _typed.give(),
    ("table.answer_seat", False): _typed.deny(),
    ("table.ask_seat", None): _typed.ask(),
    ("table.back", None): _typed.back(),
    ("table.fill", None): _typed.bots(),
    ("table.go_on", None): _typed.go(),
    ("table.join", None): _typed.sit(),
    ("table.knock", None): _typed.knock(),
    ("table.ready", None): _typed.ready(),
    ("table.rematch", None): _typed.rematch(),
    ("table.remove", None): _typed.remove(),
    ("table.resume", None): _typed.resume(),
    ("table.stand_in", None): _typed.stand_in(),
}


def lines_due(state: TableState, *, is_choosing: bool, next_game: Row | None = None) -> Iterator[Line]:
    """`is_choosing` says that yes and no are already the answers to something else."""
    if (offer := state.view.get("offer")) and "cards" in offer:
        yield {offer["id"]: describe_shown(state.view, offer["seat"], offer["cards"])}
    for prompt in state.prompts:
        yield _line(state, prompt, is_choosing)
    for tip in _tips(state):
        yield {tip: tip}
    if next_game and state.may_go:
        yield {next_game["table"]: t.slow.type_next(table=next_game["name"])}


def _line(state: TableState, prompt: Prompt, is_choosing: bool) -> Line:
    text, until, is_question = prompt["text"], prompt.get("until"), prompt["role"] == "question"
    line: Line = {}
    if prompt["kind"] != "over" or "next_table" in state.update:  # Else the result has just said it.
        line[text, until] = t.plain.prompt(
            text=text, left=time_left(state.seconds_until(until)) if until else None
        )
    for action in prompt.get("answers", ()):
        if words := _to_type(state, action, is_choosing):
            note = action.get("note") or (action.get("caution") if is_question else None)
            # Several statuses share an answer, which is said once. Each question has its own.
            key = (text, until, words) if is_question else words
            line[key] = t.plain.answer(label=action["label"], words=words, note=note)
    return line


def _to_type(state: TableState, action: Action, is_choosing: bool) -> str | None:
    command, accept = action["command"], action.get("accept")
    if command == "answer" and is_choosing:
        return shown(_typed.agree() if accept else _typed.refuse())
    if not (word := _WORDS.get((command, accept))):
        return None
    if "seat" in action:
        ending = f" {shown(_typed.for_now())}" if command == "table.remove" else ""
        return f"{shown(word)} {seat_name(state.view, action['seat']).lower()}{ending}"
    return f"{shown(word)} {shown(_typed.rotate())}" if action.get("partners") else shown(word)


def _tips(state: TableState) -> Iterator[str]:
    view = state.view
    if state.call_link:
        yield t.call.line(link=state.call_link)
    if view["settings"]["slow"] and view["phase"] == "waiting" and state.you:
        yield t.slow.before_the_start(ready=not state.action("table.ready"))
    if "rules" in state.changeable:
        yield t.plain.tip_players(players=len(view["seats"]))
    people = [player for player in view["seats"] if player and not player.get("level")]
    if state.action("table.draw") and len(people) > 1 and has_teams(view):
        yield t.plain.tip_partners(seating=describe_partnering(view))
    if view["phase"] == "over" and "tournament" not in view:
        if state.you and view.get("summary"):
            yield t.plain.tip_coach()
        follows = "next_table" in state.update and not state.action("table.rematch")
        yield t.plain.tip_follow() if follows else t.plain.tip_lobby()
    if state.round_ends_at and not state.seconds_until(state.round_ends_at):
        yield describe_time_left(0)
