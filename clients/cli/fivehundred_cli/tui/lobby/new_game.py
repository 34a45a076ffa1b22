"""Starts a game from the lobby: how many play, against whom, and by which rules."""

from functools import partial

from fivehundred_client import Json
from fivehundred_client.protocol import Catalogue

from ...session.bot_games import opponents_level
from ...session.session import player_counts, with_players
from ...words.language import t
from ..base_screen import BaseScreen, Go
from ..buttons import Button, numbered
from ..canvas import Press
from ..settings import SettingsDraft, SettingsForm


class NewGame:
    def __init__(self, screen: BaseScreen) -> None:
        self._screen, self._session, self._profile = screen, screen.session, screen.session.profile
        self.house_rules: list[str] = []
        self._catalogue: Catalogue | None = None
        # How many are to play, once the player has said.
        self.players: int | None = None

    async def load(self) -> None:
        book = await self._screen.app.attempt(self._session.rulebook(self._profile.rules))
        self.house_rules = book["house_rules"] if book and self._profile.rules else []
        self._catalogue = await self._screen.app.attempt(self._session.catalogue())
        self._screen.redraw()

    def opponents(self) -> list[Button]:
        if not self._catalogue:
            return []
        levels: list[tuple[str, Press]] = []
        for level in self._catalogue["levels"]:
            about = t.list.labelled(first=level["label"], last=level["description"])
            levels.append((about, partial(self._screen.remember, opponents=level["name"])))
        label = t.lobby.opponents_button(level=opponents_level(self._profile, self._catalogue))
        return [Button("o", label, partial(self._screen.menu, t.lobby.your_opponents(), numbered(levels)))]

    def counts(self) -> list[Button]:
        def choose(players: int) -> None:
            self.players = players
            self._screen.redraw()

        if not self._catalogue:
            return []
        chosen = self.players or self._catalogue["default"]["players"]
        return [
            Button(str(count), t.form.word(value=count), partial(choose, count), main=count == chosen)
            for count in player_counts(self._catalogue)
        ]

    async def choose_rules(self, *, for_a_table: bool = False) -> None:
        if (catalogue := await self._screen.app.attempt(self._session.catalogue())) is None:
            return

        async def apply(fields: Json) -> None:
            table = await self._session.create(fields) if for_a_table else None
            self.players = fields["rules"]["players"]
            # Who turned up tonight is no house rule, so the number is not remembered.
            self._screen.remember(rules=await self._session.for_players(fields["rules"]))
            if table:
                self._screen.post_message(Go(table))
            else:
                await self.load()

        # What was remembered from another server may name options that this one lacks.
        known = {
            key: value for key, value in (self._profile.rules or {}).items() if key in catalogue["default"]
        }
        book = await self._screen.app.attempt(self._session.rulebook(known, with_players("", self.players)))
        rules = book["rules"] if book else catalogue["default"]
        draft, words = None, (t.lobby.your_house_rules(), t.common.save())
        if for_a_table:
            draft, words = (
                SettingsDraft(catalogue["settings"]),
                (t.lobby.new_table(), t.lobby.make_the_table()),
            )
        await self._screen.app.push_screen_wait(
            SettingsForm(*words, self._session, catalogue, rules, draft, apply)
        )
