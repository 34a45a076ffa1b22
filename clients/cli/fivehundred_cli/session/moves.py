"""What lies between choosing cards and sending a move: the questions to settle, and a card that is forced."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from fivehundred_client.protocol import Update, You

from ..words.text import JOKERS, by_suit

# The answers that are no suit or card.
NO_SUIT, KEEP, ALONE = "NT", "KEEP", "ALONE"
# Long enough to see the card before it goes.
PAUSE_SECONDS = 1.0


class Move(NamedTuple):
    command: str
    fields: Mapping[str, object]


class Question(NamedTuple):
    """`answers` has what follows from each, by its short notation."""

    about: Literal["lead", "joker", "warning", "call", "bid", "card"]
    answers: Mapping[str, "Move | Question"]


def playing(card: str, you: You) -> Move | Question:
    legal = you["legal"] or {}
    if card in JOKERS and card in legal["cards"] and (suits := legal.get("suits")):
        return Question("lead", {suit: Move("play", {"card": card, "suit": suit}) for suit in suits})
    return Move("play", {"card": card})


def discarding(cards: list[str], you: You) -> Move | Question:
    """The joker's suit, then the warning against keeping it, and then the call."""
    legal = you["legal"] or {}

    def calling(**fields: object) -> Move | Question:
        move = Move("discard", {"cards": cards, **fields})
        calls = {
            card: Move("discard", {**move.fields, "call": card}) for card in by_suit(legal.get("calls", []))
        }
        return Question("call", {**calls, ALONE: move}) if calls else move

    if not set(cards).issuperset(legal.get("must_discard", ())):
        return Move("discard", {"cards": cards})  # For the server to say what must go.
    plainly = calling()
    if (warning := you.get("warning")) and warning["card"] not in cards:
        plainly = Question("warning", {KEEP: plainly})
    if (suits := legal.get("suits")) and JOKERS[0] not in cards:
        return Question("joker", {**{suit: calling(joker_suit=suit) for suit in suits}, NO_SUIT: plainly})
    return plainly


class ForcedCard:
    def __init__(self) -> None:
        self._taken_back_to: tuple[str, int] | None = None

    def at(self, update: Update) -> str | None:
        """The only card that can be played, if nothing is left to decide. Give it every update."""
        view, you = update["view"], update["you"]
        turn = update["table"], view["turn"]
        # Playing it again would undo the take-back, and bar the way to the move before.
        closed = (event for event in update["events"] if event["type"] == "offer_closed")
        if any(offer["kind"] == "take_back" and offer["accepted"] for offer in closed):
            self._taken_back_to = turn
        # In a slow game the server plays it, for those who ask.
        legal = (you["legal"] if you and not view["settings"]["slow"] else None) or {}
        if turn == self._taken_back_to or view.get("offer") or view.get("paused") or legal.get("suits"):
            return None
        cards = legal.get("cards", [])
        return cards[0] if len(cards) == 1 else None
