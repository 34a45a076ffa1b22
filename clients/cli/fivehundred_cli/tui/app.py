"""Carries the server's messages to the screen that is open, and moves between the screens."""

import contextlib
from collections import deque
from functools import partial

from fivehundred_client import Message, Refused, Unreachable

from ..errors import Problem
from ..session.addresses import is_tournament
from ..session.exercises import Learner
from ..session.heard import changes_turns
from ..session.session import Session
from ..session.tournaments import FollowedTournament
from ..words.language import t
from ..words.lobby import describe_invite
from ..words.text import harmless
from ..words.tournaments import tournament_news
from .base_screen import BaseScreen, CardApp, Go, LanguageChosen
from .canvas import Button
from .course import CourseScreen
from .lobby.screen import LobbyScreen
from .palette import GOLD
from .table.screen import TableScreen
from .tournament.screen import TournamentScreen

_DISMISSAL_SECONDS, _NEWS_SECONDS = 30, 10
_SAVE_TITLE, _RESTORE_TITLE = "\x1b[22;0t", "\x1b[23;0t"


async def run(
    session: Session, table: str | None, *, leave_after_game: bool = False, course: bool = False
) -> None:
    """Show a table or a tournament that the client already watches, or the lobby, until the player quits."""
    learner = await Learner.enrol(session) if course else None
    app = FiveHundredApp(session, table, leave_after_game=leave_after_game, learner=learner)
    if failure := await app.run_async():
        raise failure
    if app.return_code:
        raise Problem(t.connection.screen_failed())


class FiveHundredApp(CardApp[Exception]):
    def __init__(
        self,
        session: Session,
        table: str | None,
        *,
        leave_after_game: bool = False,
        learner: Learner | None = None,
        linger: float = 1,
    ) -> None:
        """A `learner` starts at the course."""
        super().__init__(linger)
        self.session = session
        self.current: BaseScreen | None = None
        self._first_table, self._learner = table, learner
        self._leave_after_game = leave_after_game
        # A table's first updates come before the acknowledgement that says which table it is.
        self._early: deque[Message] = deque(maxlen=256)

    def on_mount(self) -> None:
        self._tell_terminal(_SAVE_TITLE)
        if self._learner:
            self._show(CourseScreen(self._learner, self.exit))
        else:
            self._open(self._first_table)
        self.run_worker(self._listen())

    def on_unmount(self) -> None:
        self._tell_terminal("\x1b]2;\x07" + _RESTORE_TITLE)

    async def on_go(self, go: Go) -> None:
        leaving = self.current
        if isinstance(leaving, TableScreen):
            if go.table == leaving.table:
                return
            if go.table is None and not leaving.controller.has_lobby:
                self.exit()
                return
            self.run_worker(self._stop_watching("table.unwatch", table=leaving.table))
        elif isinstance(leaving, LobbyScreen):
            self.run_worker(self._stop_watching("lobby.unwatch"))
        await self._move_to(go.table)

    async def on_language_chosen(self, chosen: LanguageChosen) -> None:
        """The screen is made again. Meanwhile there is none, so that its table's updates wait for it."""
        place = self.current.table if isinstance(self.current, TableScreen) else None
        self.current = None
        await self.attempt(self.session.choose_language(chosen.tag))
        await self._move_to(place)

    async def _move_to(self, place: str | None) -> None:
        self.current = None
        while len(self.screen_stack) > 1:
            await self.pop_screen()
        self._open(place)

    def _open(self, table: str | None) -> None:
        followed = self.session.tournaments.get(table) if table else None
        if followed:
            self._show(TournamentScreen(self.session, followed))
        elif table is None or is_tournament(table):
            self._show(LobbyScreen(self.session))
        else:
            screen = TableScreen(self.session, table, self._leave_after_game)
            early = [message for message in self._early if message.data["table"] == table]
            self._early.clear()
            start = max((i for i, message in enumerate(early) if "history" in message.data), default=0)
            for message in early[start:]:
                screen.receive(message)
            self._show(screen)

    def _show(self, screen: BaseScreen) -> None:
        self.show_turn(False)
        self.current = screen
        self.push_screen(screen)
        self.call_after_refresh(self._ask_about_invite)

    def _announce(self, news: str) -> None:
        self.tell(news, _NEWS_SECONDS)
        if isinstance(self.current, TableScreen):
            self.current.chat_panel.note(news, GOLD)

    def _ask_about_invite(self) -> bool:
        """Only in a lobby with nothing else open, where a dialog takes no key that was meant for a game."""
        lobby = self.screen
        if not (isinstance(lobby, LobbyScreen) and (invite := self.session.news.take_invite())):
            return False
        join = Button("j", t.invite.accept(), partial(lobby.go, self.session.sit, invite["table"]))
        later = Button("n", t.invite.not_now(), lambda: None)
        lobby.menu(t.invite.heading(), [join, later], describe_invite(invite))
        return True

    async def _listen(self) -> None:
        try:
            while True:
                message = await self.session.client.next()
                if self.is_running:  # On the way out, the screens are taken apart before this is stopped.
                    self._receive(message)
        except (Refused, Unreachable) as failure:
            self.exit(failure)

    def _receive(self, message: Message) -> None:
        screen = self.current
        here = isinstance(screen, TableScreen) and message.data.get("table") == screen.table
        if changes_turns(message):
            self.run_worker(self._list_turns(), group="turns", exclusive=True)
        if self.session.news.hear(message) or message.kind == "lobby":
            if (invite := message.invite) and not self._ask_about_invite():
                heard, at_a_table = describe_invite(invite), isinstance(screen, TableScreen)
                self._announce(t.invite.heard(invite=heard, at_a_table=at_a_table, table=invite["table"]))
            if screen:
                screen.redraw()
        elif message.tournament:
            if followed := self.session.tournaments.get(message.tournament["id"]):
                self._follow(followed)
        elif message.dismissal and isinstance(screen, TournamentScreen):
            if message.dismissal["table"] == screen.followed.id:
                self.tell(message.dismissal["message"], _DISMISSAL_SECONDS, "error")
                self.post_message(Go(None))
        elif not isinstance(screen, TableScreen) or not here:
            if message.kind in ("update", "chat"):
                self._early.append(message)
        elif not message.dismissal:
            screen.receive(message)
        elif screen.controller.has_lobby:
            self.tell(message.dismissal["message"], _DISMISSAL_SECONDS, "error")
            screen.controller.move_on()
        else:
            self.exit(Problem(harmless(message.dismissal["message"])))

    async def _list_turns(self) -> None:
        with contextlib.suppress(Refused, Unreachable):
            lobby = self.current if isinstance(self.current, LobbyScreen) else None
            await (lobby.load_list() if lobby else self.session.own_tables())
            if self.current:
                self.current.redraw()

    def _follow(self, followed: FollowedTournament) -> None:
        before, screen = followed.refresh(), self.current
        at_its_table = isinstance(screen, TableScreen) and screen.controller.tournament == followed.id
        if isinstance(screen, TournamentScreen) and screen.followed is followed:
            screen.follow()
        elif at_its_table or followed.is_own:
            for news in tournament_news(before, followed.state, at_its_table=at_its_table):
                self._announce(news)
        if isinstance(screen, TableScreen) and followed.has_dropped_out(before, screen.table):
            screen.controller.move_on()
        self.run_worker(self._act_on(followed))

    async def _act_on(self, followed: FollowedTournament) -> None:
        if followed.is_called and (table := await self.attempt(followed.take_seat())):
            self.post_message(Go(table))
        await followed.name_awaited_partner()
        if verdict := await followed.late_verdict():
            fair, words = verdict
            self.tell(words, 5 if fair else 30, "information" if fair else "warning")

    async def _stop_watching(self, command: str, **fields: object) -> None:
        # The player has moved on, and the worst of a failure is messages that nothing shows.
        with contextlib.suppress(Refused, Unreachable):
            await self.session.client.send(command, **fields)
