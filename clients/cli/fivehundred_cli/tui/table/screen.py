"""The table's screen: it paces the updates, lays out the pictures, and passes on keys and clicks."""

from collections.abc import Hashable
from functools import partial

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Input

from fivehundred_client import Message

from ...session.finished_game import FinishedGame
from ...session.moves import PAUSE_SECONDS, ForcedCard
from ...session.session import Session
from ...words.language import t
from ...words.table import describe_missed
from ...words.text import card_label, commas, harmless
from ..base_screen import BaseScreen
from ..canvas import Align, Button, Canvas, Picture, Press, draw_buttons, press_key, wrap
from ..dialogs import PagesDialog
from ..palette import GOLD, PANEL, QUIET, TEXT
from ..rulebook import show_rules
from .bidding import draw_auction
from .chat import ChatPanel, news_of
from .controller import TableController
from .felt import draw_table
from .hand import draw_hand
from .menus import Menus
from .moves import HintedMoves, Prompt
from .panels import draw_header, draw_invitation, draw_round, score_sheet
from .prompts import Prompts
from .scene import Frame, Pacer, Scene

RESULT_SECONDS = 4
# How long a tournament's game shows its result, before the standings.
STANDINGS_AFTER_SECONDS = 8
# For this long an interruption's buttons do nothing, as a key or a click may be on its way to what was there.
REACTION_SECONDS = 0.8


class TableScreen(BaseScreen):
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (78, "-usual"), (100, "-wide"), (140, "-vast")]  # noqa: RUF012

    def __init__(self, session: Session, table: str, leave_after_game: bool) -> None:
        super().__init__(session)
        self.table = table
        self.controller = TableController(self, table)
        self.scene: Scene | None = None
        self.chat_panel = ChatPanel(session.profile)
        self.moves = HintedMoves(self.controller, self._explain)
        self.menus = Menus(self.controller, self.chat_panel)
        self._prompts = Prompts(self.controller, self.menus, self.moves)
        self._leave_after_game = leave_after_game
        self._pacer = Pacer()
        self._holding = True  # Until there is a screen to show things on.
        self._awaited: object = None
        self._interruption: Hashable = None
        self._interruption_armed = False
        self._unrated: str | None = None
        self._forced = ForcedCard()
        self._forcing: int | None = None

    @property
    def prompt(self) -> Prompt:
        prompt = self._prompts.for_scene(self.scene) if self.scene else Prompt(t.table.finding())
        if prompt.interruption and not self._interruption_armed:
            return prompt._replace(buttons=[button._replace(press=None) for button in prompt.buttons])
        return prompt

    def compose(self) -> ComposeResult:
        yield Picture(self.draw_notice, id="notice")
        yield Picture(self._draw_header, id="header")
        with Horizontal(id="room"):
            yield Picture(self._draw_felt, id="felt")
            with Vertical(id="side"):
                yield Picture(self._draw_auction, id="auction")
                yield self.chat_panel
        yield Picture(self._draw_prompt, id="prompt")
        yield Picture(self._draw_hand, id="hand")
        with Horizontal(id="bar"):
            hint = t.table.chat_placeholder()
            yield Input(placeholder=hint, max_length=500, compact=True, select_on_focus=False, id="say")
            yield Picture(self.draw_keys, id="keys")

    def on_mount(self) -> None:
        self.set_interval(0.5, self._tick)
        self._advance()

    def receive(self, message: Message) -> None:
        if message.chat:
            self.chat_panel.receive(message.chat)
        elif update := message.update:
            if "tournament" in update["view"]:
                self.controller.tournament = update["view"]["tournament"]["id"]
            for skipped in self._pacer.push(update):
                self._record(skipped)
            for chat in update["history"]["chat"] if "history" in update else ():
                self.chat_panel.receive(chat)
            if not self._holding:
                self._advance()

    def on_key(self, event: events.Key) -> None:
        scene, key = self.scene, event.key.lower()
        if self.has_class("chatting"):
            # Keys typed in a burst get here before the line has the focus.
            if not press_key(event, self.keys()) and event.is_printable and event.character:
                self.query_one(Input).insert_text_at_cursor(event.character)
        elif scene and not press_key(event, [*self.prompt.buttons, *self.keys(), *self.notice_buttons]):
            if key in ("pageup", "pagedown"):
                panel = self.chat_panel
                (panel.scroll_page_up if key == "pageup" else panel.scroll_page_down)(animate=False)
            elif key == "question_mark":
                self._show_rules()
            elif scene.phase == "waiting" and key in map(str, range(1, scene.seat_count + 1)):
                self.menus.seat(scene, int(key) - 1)
            elif self.moves.steer(scene, key):
                self.redraw()

    def on_descendant_blur(self) -> None:
        if self.app.app_focus and self.focused is None:
            self._chat(False)

    def _advance(self) -> None:
        self._holding = False
        while not self._holding and (frame := self._pacer.pop()):
            self._record(frame)
            self._show(frame.scene)
            if seconds := frame.seconds * self.app.linger:
                self._holding = True
                self.set_timer(seconds, self._advance)

    def _record(self, frame: Frame) -> None:
        update, sheet = frame.scene.update, self.controller.sheet
        if "history" in update:
            sheet.clear()
            sheet.extend(update["history"]["sheet"])
            if cards := update["history"].get("played_for_you"):
                self._tell(t.table.played_for_you(cards=commas(map(card_label, cards))), GOLD)
            missed = describe_missed(update["history"].get("missed", ()), update["view"], card_label)
            if missed and not (self.scene and self.scene.turn == frame.scene.turn):
                self._recap(missed)
        for event in frame.events:
            if news := news_of(event, update["view"]):
                self._tell(news)
            if event["type"] == "removed" and event["user"] == self.controller.user_id and "ban" not in event:
                self.app.tell(t.waiting.unseated(by=event.get("by")), 15)
            elif event["type"] == "hand_scored":
                sheet.append(event)
            elif event["type"] == "game_over" and sheet:
                self.run_worker(self._check_shuffle())
                if update["view"]["settings"]["rated"]:
                    self.run_worker(self._tell_rating())
        if (unrated := update["view"].get("unrated")) and unrated != self._unrated:
            self._tell(unrated)
        self._unrated = unrated

    def _recap(self, lines: list[str]) -> None:
        if len(lines) == 1:  # As before most turns, which needs nothing to close.
            self._tell(lines[0], TEXT)
        else:
            page = Text("\n".join(map(harmless, lines)))
            self.app.push_screen(PagesDialog(t.slow.since_you_left(), {"": page}))

    def _tell(self, news: str, ink: str = QUIET) -> None:
        self.chat_panel.note(news, ink)
        if self.has_class("-narrow"):  # The panel is hidden.
            self.app.tell(news)

    def _explain(self, reason: str) -> None:
        self._tell(reason, TEXT)
        self.chat_panel.anchor()

    async def _tell_rating(self) -> None:
        if news := await FinishedGame(self.session, self.table).new_rating():
            self.chat_panel.note(news, GOLD)
            self.app.tell(news, 15)

    async def _check_shuffle(self) -> None:
        fair, verdict = await self.session.fairness(self.table)
        self.chat_panel.note(verdict)
        if not fair:
            self.app.tell(verdict, 30, "warning")

    def _show(self, scene: Scene) -> None:
        tournament = self.controller.tournament
        if tournament and not self.scene:
            self.spawn(self._greet(tournament))
        if scene.phase == "over" and not (self.scene and self.scene.phase == "over"):
            if self._leave_after_game:
                self._after(RESULT_SECONDS, self.app.exit)
            elif tournament:
                self._after(STANDINGS_AFTER_SECONDS, self.controller.move_on)
        if scene.call_link and scene.call_link != (self.scene and self.scene.call_link):
            self._tell(t.call.line(link=scene.call_link), GOLD)
        self.scene = scene
        self.moves.follow(scene)
        self.set_class(scene.phase == "over" or (scene.seat is None and scene.phase != "waiting"), "no-hand")
        self.query_one("#auction").display = scene.view["dealer"] is not None
        self._consider_forced_card(scene)
        self._note_interruption(self.prompt.interruption)
        self._signal_turn(scene)
        self.redraw()

    def _after(self, seconds: float, then: Press) -> None:
        self.set_timer(max(0.01, seconds * self.app.linger), then)

    async def _greet(self, tournament: str) -> None:
        """However the player came to a tournament's table, they follow the tournament."""
        followed = await self.session.tournaments.follow(tournament)
        for announcement in followed.state["announcements"][-1:]:
            self.chat_panel.note(t.night.announcement(text=announcement["text"]), GOLD)
        if self._standing:
            self.chat_panel.note(self._standing, TEXT)

    @property
    def _standing(self) -> str:
        """Who the player's partner is, if this is their table in a tournament."""
        followed = self.session.tournaments.get(self.controller.tournament or "")
        you = followed.state["you"] if followed else None
        return followed.state["standing"] if followed and you and you["table"] == self.table else ""

    def _note_interruption(self, interruption: Hashable) -> None:
        def arm() -> None:
            if interruption == self._interruption:
                self._interruption_armed = True
                self.redraw()

        if interruption != self._interruption:
            self._interruption, self._interruption_armed = interruption, not self.app.linger
            if interruption and self.app.linger:
                self._after(REACTION_SECONDS, arm)

    def _consider_forced_card(self, scene: Scene) -> None:
        """Pick the card, so that it is seen, and play it after a pause."""
        card = self._forced.at(scene.update)
        if not (card and scene.legal and self.session.profile.play_forced):
            if self._forcing == scene.turn:
                self.moves.selection.hint = ""
            self._forcing = None
        elif self._forcing != scene.turn:
            self._forcing, self.moves.selection.picked = scene.turn, card
            self.moves.selection.hint = t.table.forced_card(card=card)
            self._after(PAUSE_SECONDS, partial(self._play_forced, scene.turn))
            self.redraw()

    def _play_forced(self, turn: int) -> None:
        if self.scene and self._forcing == turn and self.session.profile.play_forced:
            self.moves.selection.picked = self._forced.at(self.scene.update)
            self.moves.make(self.scene)

    def on_screen_resume(self) -> None:
        """The menu may have turned the option on."""
        self.call_later(lambda: self._consider_forced_card(self.scene) if self.scene else None)

    def _signal_turn(self, scene: Scene) -> None:
        prompt = self.prompt
        awaited = (scene.turn, prompt.interruption) if prompt.yours and self._forcing is None else None
        if awaited != self._awaited:
            self._awaited = awaited
            self.app.show_turn(awaited is not None)
            if awaited and self.session.profile.bell:
                self.app.bell()

    def _tick(self) -> None:
        """Redraw what counts down."""
        if scene := self.scene:
            self._signal_turn(scene)
            view = scene.view
            if scene.phase == "waiting" or view["deadline"] or view.get("offer") or scene.round_ends_at:
                self.redraw()

    def keys(self) -> list[Button]:
        if self.has_class("chatting"):
            back = Button("escape", t.common.back(), partial(self._chat, False))
            return [Button("enter", t.table.chat_send(), self._say), back]
        if (scene := self.scene) is None:
            return []
        may_invite = self.controller.has_lobby and scene.action("table.invite") is not None
        may_ask = bool(scene.legal) and scene.view["settings"]["hints"]
        menu = t.tui.menu(claim="claim" in scene.offers)
        return [
            *[Button("i", t.common.hint(), partial(self.moves.ask_for_hint, scene))] * may_ask,
            *[Button(f"1-{scene.seat_count}", t.waiting.seats())] * (scene.phase == "waiting"),
            *[Button("v", t.table.invite(), self.menus.later(self.menus.recent_partners, scene))]
            * may_invite,
            Button("t", t.tui.talk(), partial(self._chat, True)),
            Button("tab", t.tui.sheet(), partial(self._show_sheet, scene)),
            Button("r", t.tui.rules_and_keys(), self._show_rules, short=t.common.rules()),
            Button("escape", menu, partial(self.menus.main, scene), short=t.tui.menu(claim=False)),
            *[Button("·", t.tui.watching())] * (scene.seat is None),
        ]

    def _chat(self, chatting: bool) -> None:
        self.set_class(chatting, "chatting")
        self.set_focus(self.query_one(Input) if chatting else None)
        self.redraw()

    def _say(self) -> None:
        line = self.query_one(Input)
        text, line.value = line.value.strip(), ""

        async def send() -> None:
            if not await self.app.attempt(self.controller.request("chat", text=text)):
                line.value = line.value or text

        if text:
            self.run_worker(send())
        self._chat(False)

    def _show_sheet(self, scene: Scene) -> None:
        self.app.push_screen(
            PagesDialog(t.common.score_sheet(), {"": score_sheet(scene, self.controller.sheet)})
        )

    def _show_rules(self) -> None:
        if self.scene:
            self.spawn(show_rules(self, self.scene.view["settings"]["rules"]))

    def _draw_header(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, PANEL)
        if self.session.news.offline:
            self.draw_offline(canvas)
        elif scene := self.scene:
            draw_header(canvas, scene)

    def _draw_felt(self, canvas: Canvas) -> None:
        if scene := self.scene:
            draw_table(canvas, scene, self.moves, partial(self.menus.seat, scene))

    def _draw_auction(self, canvas: Canvas) -> None:
        if self.scene and (dealer := self.scene.view["dealer"]) is not None:
            draw_auction(canvas, self.scene, dealer)

    def _draw_prompt(self, canvas: Canvas) -> None:
        words, buttons, yours, interruption = self.prompt
        # An answer is never where a move's own button was, which is right of the middle.
        align: Align = "left" if interruption and yours else "centre"
        for row, line in enumerate(wrap(words, canvas.width, 1 if buttons else 2)):
            canvas.line(canvas.region, row, (line, f"bold {GOLD}" if yours else TEXT), align=align)
        draw_buttons(canvas, 1, buttons, align=align)

    def _draw_hand(self, canvas: Canvas) -> None:
        if (scene := self.scene) and scene.phase == "waiting" and "tournament" in scene.view:
            draw_round(canvas, scene, self._standing)
        elif scene and scene.phase == "waiting":
            draw_invitation(canvas, scene, self.session.invite(self.table), self.session.invite_caveat)
        elif scene:
            draw_hand(canvas, scene, self.moves.selection, partial(self.moves.click, scene))
