"""Sentences for a table's events, scores, hints and results."""

from fivehundred_client.protocol import Attempt, Event, HandScored, Hint, HintedMove, View
from fivehundred_words import Message, m

from .language import t, text_of
from .seating import passed_to, player_name, side_name
from .text import commas, semicolons


def narrate(event: Event, view: View) -> str | None:
    """The server's sentence, or else ours. None for an event that has neither."""
    if text := event.get("text"):
        return str(text)
    return _named(Message(f"event.{event['type']}", **event), view) or None


def describe_turn_of(view: View, my_seat: int | None) -> str:
    """Whom the table waits for, when it is not the listener."""
    seat, source, is_out = view["to_act"] or 0, view.get("source", ""), my_seat in view["out"]
    told = m.prompt.theirs(
        phase=view["phase"], seat=seat, source=source, sitting_out=is_out, passed_to=passed_to(view, seat)
    )
    return _named(told, view)


def _named(message: Message, view: View) -> str:
    return text_of(message.naming([player_name(view, seat) for seat in range(len(view["seats"]))]))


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
