"""Asks for a move, and sends the pick with the turn that was on the screen when it was made."""

from collections.abc import Awaitable, Callable, Hashable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from rich.cells import cell_len

from fivehundred_client.protocol import You
from fivehundred_words.typed import SUITS

from ...session.moves import ALONE, KEEP, NO_SUIT, Move, Question, discarding, playing
from ...words.language import t
from ...words.table import describe_hint, passed_to
from ...words.text import bid_label, card_label
from ..base_screen import PictureScreen
from ..canvas import Button, Press, clip
from .controller import TableController
from .scene import Scene
from .selection import BID_KEYS, Selection


class Prompt(NamedTuple):
    words: str
    buttons: Sequence[Button] = ()
    # The table is waiting for this viewer.
    yours: bool = False
    # Names a prompt that came unasked. It keeps clear of the move's buttons, and of keys meant for them.
    interruption: Hashable = None


class Moves:
    def __init__(self, screen: PictureScreen, deliver: Callable[..., Awaitable[bool]]) -> None:
        """`deliver` sends a command with its fields. It says whether the move was made, or raises."""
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
        if selection.sent or selection.turn != scene.turn or not scene.you:
            return
        if "discard" in legal:
            self._settle(scene.you, selection, discarding(list(selection.discards), scene.you))
        elif selection.picked in legal.get("bids", ()):
            self._settle(scene.you, selection, Move("bid", {"bid": selection.picked}))
        elif selection.picked and selection.picked in legal.get("cards", ()):
            self._settle(scene.you, selection, playing(selection.picked, scene.you))

    def _settle(self, you: You, selection: Selection, step: Move | Question) -> None:
        """Ask what is left to ask, and then send the move."""
        if isinstance(step, Question):
            answers = {key: partial(self._settle, you, selection, then) for key, then in step.answers.items()}
            self._ask(step.about, answers, you)
            return

        async def send() -> None:
            delivery = self._deliver(step.command, turn=selection.turn, **step.fields)
            selection.sent = bool(await self._screen.app.attempt(delivery))
            self._screen.redraw()

        selection.sent = True
        self._screen.run_worker(send())
        self._screen.redraw()

    def _ask(self, about: str, answers: Mapping[str, Press], you: You) -> None:
        screen = self._screen
        suits = [Button(s.lower(), t.tui.suit(suit=s), answers[s]) for s in SUITS if s in answers]
        if about == "warning":
            keep = t.tui.keep_joker(may_name=False)
            screen.confirm(t.tui.keep_the_joker(), you["warning"]["message"], keep, answers[KEEP], "k")
        elif about == "lead":
            screen.menu(t.table.joker_leads(), suits)
        elif about == "joker":
            keep_as_it_is = Button("k", t.tui.keep_joker(may_name=True), answers[NO_SUIT])
            screen.menu(t.table.joker_suit(), [keep_as_it_is, *suits], t.tui.joker_on_top())
        else:
            self._ask_for_call(answers)

    def _ask_for_call(self, answers: Mapping[str, Press]) -> None:
        """A suit, and then a card of it."""
        menu, suits = partial(self._screen.menu, t.table.your_call()), []
        for suit in SUITS:
            if cards := [card for card in answers if card[-1] == suit]:
                calls = [Button(c[0].lower(), t.table.call(card=card_label(c)), answers[c]) for c in cards]
                suits.append(Button(suit.lower(), " ".join(map(card_label, cards)), partial(menu, calls)))
        menu([*suits, Button("g", t.table.go_alone_for_all(), answers[ALONE])], t.tui.about_call())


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
        answer = await screen.app.attempt(screen.session.hint(self._table.table, selection.turn))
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


def trick_won(scene: Scene) -> str:
    winner = scene.view["last_winner"] or 0
    return t.tui.trick_won(own=winner == scene.seat, name=scene.name(winner))


def your_move(moves: Moves, scene: Scene) -> Prompt:
    legal, selection, trick = scene.legal, moves.selection, scene.view["trick"]
    picked, make = selection.picked, partial(moves.make, scene)
    if selection.sent:
        return Prompt(t.table.sending(), yours=True)
    may_pass, count = "PASS" in legal.get("bids", ()), legal.get("discard", 0)
    partner, must_go = passed_to(scene.view, scene.seat), legal.get("must_discard")
    words = t.prompt.yours(
        phase=scene.phase,
        must_bid=not may_pass,
        last_raise=scene.view["settings"]["rules"]["raise_to"] if legal.get("last_raise") else "",
        discard=count,
        passed_to=partner and clip(partner, 16),
        must_go=must_go,
        leads=not trick,
        source=scene.view.get("source", ""),
    )
    buttons = [Button("←↑↓→" if "bids" in legal else "←→", t.tui.choose())]
    if "bids" in legal:
        buttons.append(Button("7h 8n m o", t.tui.type_a_bid()))
        # Once a bid is picked, its own button needs the room.
        keys = (key for key in ("p" if picked else "p2x") if BID_KEYS[key] in legal["bids"])
        buttons += [Button(key, bid_label(BID_KEYS[key])) for key in keys]
        value = legal["bid_values"].get(picked or "")
        label = picked and (t.tui.bid_for(bid=bid_label(picked), value=value) if value else bid_label(picked))
        words = t.tui.bid_missed(text=words) if selection.missed and not picked else words
    elif count:
        mark = partial(moves.click, scene, picked) if picked else None
        buttons.append(Button("space", t.tui.mark(marked=picked in selection.discards), mark))
        cards = " ".join(map(card_label, selection.discards))
        is_whole = len(selection.discards) == count and set(selection.discards).issuperset(must_go or ())
        label = t.tui.discard(cards=cards, passes=bool(partner)) if is_whole else None
        words = t.tui.marked(text=words, count=len(selection.discards), calls="calls" in legal)
    else:
        buttons.append(Button("s c d h", t.tui.by_suit()))
        label = picked and t.table.play(card=card_label(picked))
        if trick and (suit := trick[0].get("suit")):
            words = t.tui.joker_calls(text=words, suit=suit)
        elif scene.trick_up and not trick:
            words = t.list.sentences(first=trick_won(scene), last=words)
    return Prompt(words, [*buttons, Button("enter", label, make, main=True)] if label else buttons, True)
