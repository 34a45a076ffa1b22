"""Turns picks into moves. Each is sent with the turn that was on the screen when it was picked."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from rich.cells import cell_len

from ...narration import describe_hint
from ...text import bid_label, card_label, harmless, suit_name, suit_symbol
from ..buttons import Button
from ..cards import JOKER
from ..dialogs import Menu
from .choice import Choice
from .scene import Scene

if TYPE_CHECKING:
    from .screen import TableScreen


_THINKING = "The expert is thinking…"


class Moves:
    def __init__(self, screen: TableScreen) -> None:
        self._screen = screen
        self.choice = Choice()

    def follow(self, scene: Scene) -> None:
        if scene.turn != self.choice.turn:
            if self.choice.hint:
                self._screen.app.clear_notifications()  # Its reason was for the turn that has gone.
            self.choice = Choice(scene.turn)

    def steer(self, scene: Scene, key: str) -> bool:
        return bool(scene.legal) and not self.choice.sent and self.choice.steer(key, scene.legal, scene.hand)

    def click(self, scene: Scene, what: str) -> None:
        """The first click picks a bid or a card, and the second makes the move."""
        choice, legal = self.choice, scene.legal
        if choice.sent or choice.turn != scene.turn:
            return
        if "discard" in legal:
            choice.toggle(what, legal["discard"])
        elif what == choice.picked and "cards" in legal:
            self.make(scene)
        elif what in legal.get("cards", ()):
            choice.picked = what
        self._screen.redraw()

    def click_bid(self, scene: Scene, bid: str) -> None:
        # Apart from cards, because the bid of seven hearts and the card are both written 7H.
        if self.choice.turn == scene.turn and self.choice.picked != bid:
            self.choice.picked = bid
            self._screen.redraw()
        else:
            self.make(scene)

    def make(self, scene: Scene) -> None:
        choice, legal = self.choice, scene.legal
        if choice.sent or choice.turn != scene.turn:
            return
        if "discard" in legal:
            self._discard(scene, choice)
        elif choice.picked in legal.get("bids", ()):
            self._send(choice, "bid", bid=choice.picked)
        elif choice.picked == JOKER and legal.get("suits"):
            suits = _suits(legal["suits"], lambda suit: self._send(choice, "play", card=JOKER, suit=suit))
            self._screen.app.push_screen(Menu("Lead the joker", suits, "Which suit must the others follow?"))
        elif choice.picked in legal.get("cards", ()):
            self._send(choice, "play", card=choice.picked)

    def ask_for_hint(self, scene: Scene) -> None:
        choice = self.choice
        if choice.turn == scene.turn and not choice.sent and choice.hint != _THINKING:
            choice.hint = _THINKING
            self._screen.run_worker(self._take_hint(choice))
            self._screen.redraw()

    async def _take_hint(self, choice: Choice) -> None:
        """The move is picked, and left for the player to make."""
        screen, picked = self._screen, (choice.picked, list(choice.discards))
        answer = await screen.ask("hint", table=screen.table, turn=choice.turn)
        choice.hint = describe_hint(answer, bid_label, card_label) if answer else ""
        if answer and choice is self.choice and not choice.sent:
            # Someone who has picked meanwhile may be about to press Enter.
            if picked == (choice.picked, choice.discards):
                hint = answer["hint"]
                choice.picked, choice.discards = hint.get("bid") or hint.get("card"), hint.get("cards", [])
            if cell_len(choice.hint) > screen.size.width:
                choice.hint = describe_hint(answer | {"reason": ""}, bid_label, card_label).strip()
                screen.app.clear_notifications()
                screen.notify(harmless(answer["reason"]), title="Why", markup=False, timeout=15)
        screen.redraw()

    def _discard(self, scene: Scene, choice: Choice) -> None:
        discard = partial(self._send, choice, "discard", cards=list(choice.discards))
        warning = scene.you.get("warning")
        note = warning["message"] if warning and warning["card"] not in choice.discards else ""
        suits = scene.legal.get("suits", []) if JOKER not in choice.discards else []
        if not note and not suits:
            discard()
            return
        items = [Button("b", "Go back and choose again", lambda: None)] if note else []
        items.append(Button("k", "Keep the joker, with no suit" if suits else "Keep it anyway", discard))
        items += _suits(suits, lambda suit: discard(joker_suit=suit))
        heading = "Keep the joker?" if note else "Give the joker a suit?"
        self._screen.app.push_screen(Menu(heading, items, note or "It would be that suit's top card."))

    def _send(self, choice: Choice, command: str, **fields: Any) -> None:
        async def send() -> None:
            if not await self._screen.ask(command, table=self._screen.table, turn=choice.turn, **fields):
                choice.sent = False
                self._screen.redraw()

        choice.sent = True
        self._screen.run_worker(send())
        self._screen.redraw()


def _suits(suits: list[str], name: Callable[[str], None]) -> list[Button]:
    return [
        Button(suit.lower(), f"{suit_symbol(suit)} {suit_name(suit).capitalize()}", partial(name, suit))
        for suit in suits
    ]
