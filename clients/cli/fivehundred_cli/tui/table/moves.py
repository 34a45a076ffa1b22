"""Turns picks into moves. Each is sent with the turn that was on the screen when it was picked."""

from collections.abc import Awaitable, Callable
from functools import partial

from rich.cells import cell_len

from ...words.language import t
from ...words.narration import describe_hint
from ...words.text import JOKERS, calls_in, card_label, suit_symbol
from ..base_screen import PictureScreen
from ..buttons import Button
from ..cards import JOKER
from ..dialogs import Menu
from .controller import TableController
from .scene import Scene
from .selection import Selection


class Moves:
    def __init__(self, screen: PictureScreen, deliver: Callable[..., Awaitable[bool]]) -> None:
        """`deliver` sends a command with its fields, and says whether it was accepted."""
        self._screen, self._deliver = screen, deliver
        self.selection = Selection()

    def follow(self, scene: Scene) -> None:
        if scene.turn != self.selection.turn:
            self.selection = Selection(scene.turn)

    def steer(self, scene: Scene, key: str) -> bool:
        is_open = bool(scene.legal) and not self.selection.sent
        return is_open and self.selection.steer(key, scene.legal, scene.pickable)

    def click(self, scene: Scene, what: str) -> None:
        """The first click picks a bid or a card, and the second makes the move."""
        selection, legal = self.selection, scene.legal
        if selection.sent or selection.turn != scene.turn:
            return
        if "discard" in legal:
            selection.toggle(what, legal["discard"])
        elif what == selection.picked and "cards" in legal:
            self.make(scene)
        elif what in legal.get("cards", ()):
            selection.picked = what
        self._screen.redraw()

    def click_pile(self, scene: Scene, card: str) -> None:
        if "cards" in scene.legal:
            self.click(scene, card)

    def click_bid(self, scene: Scene, bid: str) -> None:
        # Apart from cards, because the bid of seven hearts and the card are both written 7H.
        if self.selection.turn == scene.turn and self.selection.picked != bid:
            self.selection.picked = bid
            self._screen.redraw()
        else:
            self.make(scene)

    def make(self, scene: Scene) -> None:
        selection, legal = self.selection, scene.legal
        if selection.sent or selection.turn != scene.turn:
            return
        if "discard" in legal:
            self._discard(scene, selection)
        elif selection.picked in legal.get("bids", ()):
            self._send(selection, "bid", bid=selection.picked)
        elif (joker := selection.picked) in JOKERS and legal.get("suits"):
            suits = _suits(legal["suits"], lambda suit: self._send(selection, "play", card=joker, suit=suit))
            self._screen.app.push_screen(Menu(t.table.joker_leads(), suits))
        elif selection.picked in legal.get("cards", ()):
            self._send(selection, "play", card=selection.picked)

    def _discard(self, scene: Scene, selection: Selection) -> None:
        discard = partial(self._send, selection, "discard", cards=list(selection.discards))
        if calls := scene.legal.get("calls"):
            discard = partial(self._call_partner, calls, discard)
        warning = scene.you and scene.you.get("warning")
        note = warning["message"] if warning and warning["card"] not in selection.discards else ""
        suits = scene.legal.get("suits", []) if JOKER not in selection.discards else []
        if not note and not suits:
            discard()
            return
        items = [Button("b", t.tui.choose_again(), lambda: None)] if note else []
        items.append(Button("k", t.tui.keep_joker(may_name=bool(suits)), discard))
        items += _suits(suits, lambda suit: discard(joker_suit=suit))
        heading = t.tui.keep_the_joker() if note else t.table.joker_suit()
        self._screen.app.push_screen(Menu(heading, items, note or t.tui.joker_on_top()))

    def _call_partner(self, calls: list[str], discard: Callable[..., None], **fields: object) -> None:
        """Ask for a suit and then a card of it, and discard with that call."""

        def choose_card(suit: str) -> None:
            items = [
                Button(
                    card[0].lower(),
                    t.table.call(card=card_label(card)),
                    partial(discard, call=card, **fields),
                )
                for card in calls_in(suit, calls)
            ]
            self._screen.app.push_screen(Menu(t.table.your_call(), items))

        items = [
            Button(suit.lower(), " ".join(map(card_label, cards)), partial(choose_card, suit))
            for suit in "SCDH"
            if (cards := calls_in(suit, calls))
        ]
        items.append(Button("g", t.table.go_alone_for_all(), partial(discard, **fields)))
        self._screen.app.push_screen(Menu(t.table.your_call(), items, t.tui.about_call()))

    def _send(self, selection: Selection, command: str, **fields: object) -> None:
        async def send() -> None:
            if not await self._deliver(command, turn=selection.turn, **fields):
                selection.sent = False
                self._screen.redraw()

        selection.sent = True
        self._screen.run_worker(send())
        self._screen.redraw()


class HintedMoves(Moves):
    """At a live table, where the expert can be asked."""

    def __init__(self, table: TableController, explain: Callable[[str], None]) -> None:
        """`explain` shows a hint that is too long for the prompt, somewhere off the felt."""
        super().__init__(table.screen, table.request)
        self._table, self._explain = table, explain

    def ask_for_hint(self, scene: Scene) -> None:
        selection = self.selection
        if selection.turn == scene.turn and not selection.sent and not selection.awaits_hint:
            selection.hint, selection.awaits_hint = t.tui.thinking(), True
            self._screen.run_worker(self._take_hint(selection))
            self._screen.redraw()

    async def _take_hint(self, selection: Selection) -> None:
        """The move is picked, and left for the player to make."""
        screen, picked = self._table.screen, (selection.picked, list(selection.discards))
        answer = await screen.attempt(screen.session.hint(self._table.table, selection.turn))
        selection.hint, selection.awaits_hint = describe_hint(answer) if answer else "", False
        if answer and selection is self.selection and not selection.sent:
            # Someone who has picked meanwhile may be about to press Enter.
            if picked == (selection.picked, selection.discards):
                hint = answer["hint"]
                selection.picked = hint.get("bid") or hint.get("card")
                selection.discards = hint.get("cards", [])
            if cell_len(selection.hint) > screen.size.width:
                self._explain(selection.hint)
                selection.hint = describe_hint(answer | {"reason": ""})
        screen.redraw()


def _suits(suits: list[str], name: Callable[[str], None]) -> list[Button]:
    return [
        Button(suit.lower(), f"{suit_symbol(suit)} {t.table.suit_name(suit=suit)}", partial(name, suit))
        for suit in suits
    ]
