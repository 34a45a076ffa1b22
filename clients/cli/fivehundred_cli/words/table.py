"""Sentences about a table: who sits where, and its events, scores, hints and results."""

import math
from collections.abc import Callable, Sequence

from fivehundred_client.protocol import (
    Attempt,
    ChatMessage,
    Event,
    HandScored,
    Hint,
    HintedMove,
    SettingsView,
    View,
)
from fivehundred_words import Message, joined, m, sentences
from fivehundred_words.typed import fold_text

from ..updates import has_teams, passes_to
from .language import t, text_of
from .text import commas, harmless, semicolons

LONGEST_LIVE_TURN = 600
_COMPASS = [m.form.compass(value=point) for point in ("N", "NE", "E", "SE", "S", "SW", "W", "NW")]


def seat_name(view: View, seat: int) -> str:
    return view["settings"]["seat_names"][seat]


def find_seat(typed: str, names: Sequence[str]) -> int | None:
    """The seat with this name or these initials, ours or English, or this number, counting from 1."""
    word = "".join(fold_text(typed).replace("-", " ").split())
    for seat, name in enumerate(names):
        forms = next(({text_of(p), str(p)} for p in _COMPASS if name in (text_of(p), str(p))), {name})
        for parts in (fold_text(form).split("-") for form in forms):
            if word in ("".join(parts), "".join(part[0] for part in parts), str(seat + 1)):
                return seat
    return None


def player_name(view: View, seat: int) -> str:
    player = view["seats"][seat]
    return harmless(player["name"]) if player else seat_name(view, seat)


def passed_to(view: View, seat: int | None) -> str | None:
    return None if (partner := passes_to(view, seat)) is None else player_name(view, partner)


def side_name(view: View, side: int) -> str:
    return text_of(joined(player_name(view, seat) for seat in view["sides"][side]))


def describe_speaker(chat: ChatMessage) -> str:
    return harmless(t.table.chat_watcher(name=chat["name"]) if chat["spectator"] else chat["name"])


def describe_partnering(view: View) -> str:
    if not has_teams(view):
        return t.waiting.own_scores()
    return t.waiting.partners_opposite() if len(view["sides"][0]) == 2 else t.waiting.teams_alternate()


def describe_sides(view: View) -> str:
    """`It is Ada and Cleo against Ben and an empty seat.`"""
    names = [player["name"] if player else t.name.empty_seat() for player in view["seats"]]
    sides = (joined(names[seat] for seat in seats) for seats in view["sides"])
    return t.plain.sides(sides=joined(sides, "list.against", "list.against"))


def describe_wins(view: View, shorten: Callable[[str], str] = str) -> str | None:
    """The games that each person has won over the rematches, or None before any has been."""
    wins = view.get("wins") or []
    if not any(wins) or "tournament" in view or "daily" in view or view.get("practice"):
        return None
    seated = [(player["name"], won) for player, won in zip(view["seats"], wins, strict=False) if player]
    return t.table.games_won(wins=commas(t.table.figure_of(name=shorten(n), figure=won) for n, won in seated))


def describe_house_rules(differences: list[str]) -> str:
    return t.table.house_rules(rules=differences and joined(differences, "list.semicolon", "list.semicolon"))


def describe_changes(changes: list[str]) -> str:
    """What the host changed from the preset."""
    return t.plain.sentence(text=t.lobby.changed_rules(changes=semicolons(changes)))


def describe_rules(settings: SettingsView) -> str:
    """What the host changed comes first, as it would be lost among a preset's own rules."""
    changes, differences = settings["changes"], settings["house_rules"]
    if not changes or changes == differences:
        return describe_house_rules(differences)
    rest = [each for each in differences if each not in changes]
    return text_of(sentences(describe_changes(changes), describe_house_rules(rest) if rest else None))


def narrate(event: Event, view: View) -> str | None:
    """The server's sentence, or else ours. None for an event that has neither."""
    if text := event.get("text"):
        return str(text)
    return _named(Message(f"event.{event['type']}", **event), view) or None


def describe_missed(events: Sequence[Event], view: View, card: Callable[[str], str]) -> list[str]:
    """A line for each trick, hand and piece of news. A hand that was missed whole is told by its score."""
    lines: list[str | None] = []
    plays, dealt_at = [], None
    for event in events:
        if event["type"] == "card":
            plays.append(commas([player_name(view, event["seat"]), card(event["card"])]))
        if event["type"] == "dealt":
            plays, dealt_at = [], len(lines)
        elif event["type"] == "trick_won":
            lines.append(t.slow.trick_line(plays=semicolons(plays), name=player_name(view, event["seat"])))
            plays = []
        elif event["type"] == "hand_scored":
            score = t.table.score(scores=describe_scores(view, event["scores"]))
            lines = [*lines[:dealt_at], text_of(sentences(narrate(event, view), score))]
        elif event["type"] == "auction_won" or event.get("text") or event.get("timeout"):
            lines.append(narrate(event, view))
    return list(filter(None, lines))


def describe_turn_of(view: View, my_seat: int | None) -> str:
    """Whom the table waits for, when it is not the listener."""
    seat, source, is_out = view["to_act"] or 0, view.get("source", ""), my_seat in view["out"]
    told = m.prompt.theirs(
        phase=view["phase"], seat=seat, source=source, sitting_out=is_out, passed_to=passed_to(view, seat)
    )
    return _named(told, view)


def _named(message: Message, view: View) -> str:
    return text_of(message.naming([player_name(view, seat) for seat in range(len(view["seats"]))]))


def time_left(seconds: float, *, short: bool = False) -> str:
    """In seconds on a live game's clock, and else in the two largest of days, hours and minutes."""
    if seconds <= LONGEST_LIVE_TURN:
        return t.tui.seconds(seconds=math.ceil(seconds)) if short else t.form.seconds(value=round(seconds))
    hours, minutes = divmod(round(seconds / 60), 60)
    return (t.clock.short if short else t.clock.spoken)(days=hours // 24, hours=hours % 24, minutes=minutes)


def cut_short(scored: HandScored) -> bool:
    """Whether the game ended in the middle of this hand, which then scored nothing."""
    return scored["ended_by"] in ("concession", "abandonment")


def describe_scores(view: View, scores: list[int]) -> str:
    # The name of a side of three has a comma of its own.
    join = semicolons if len(view["sides"][0]) > 2 else commas
    return join(t.table.figure_of(name=side_name(view, side), figure=n) for side, n in enumerate(scores))


def describe_score(view: View) -> str:
    return t.table.score(scores=describe_scores(view, view["scores"]))


def describe_ending(view: View) -> str:
    ending = t.news.game_over(result=view["result"], why=view.get("why_over"))
    return t.plain.game_over(ending=ending, score=describe_score(view))


def describe_hint(answer: Hint) -> str:
    return t.table.hint(move=describe_move(answer["hint"]), reason=answer["reason"]).strip()


def describe_move(move: Attempt | HintedMove) -> str:
    cards = [move["card"]] if "card" in move else move.get("cards", [])
    named = {name: move.get(name) for name in ("bid", "suit", "joker_suit", "call")}
    return text_of(Message("table.move", cards=cards, **named))
