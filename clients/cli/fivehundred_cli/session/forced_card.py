"""Decides when a card is played for a player who has asked for that."""

from fivehundred_client.protocol import Update

# Long enough to see the card before it goes.
PAUSE_SECONDS = 1.0


class ForcedCard:
    def __init__(self) -> None:
        self._taken_back_to: tuple[str, int] | None = None

    def at(self, update: Update) -> str | None:
        """The only card that can be played, if nothing is left to decide. Give it every update."""
        view, you = update["view"], update["you"]
        turn = update["table"], view["turn"]
        # Playing it again would undo the take-back, and bar the way to the move before.
        if any(
            event["type"] == "offer_closed" and event["kind"] == "take_back" and event["accepted"]
            for event in update["events"]
        ):
            self._taken_back_to = turn
        legal = (you["legal"] if you else None) or {}
        if turn == self._taken_back_to or view.get("offer") or view.get("paused") or legal.get("suits"):
            return None
        cards = legal.get("cards", [])
        return cards[0] if len(cards) == 1 else None
