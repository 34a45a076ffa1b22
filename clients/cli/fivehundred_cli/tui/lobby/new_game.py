"""Starts a game from the lobby: how many play, against whom, and by which rules."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import cast

from fivehundred_client.protocol import (
    Catalogue,
    Rules,
)

from ...session.bot_games import opponents_level, play_now
from ...session.session import for_players, player_counts, players_in
from ...words.text import number_word
from ..base_screen import BaseScreen, Go
from ..buttons import Button
from ..dialogs import Menu
from ..settings import Chosen, SettingsDraft, SettingsForm


class NewGame:
    def __init__(self, screen: BaseScreen) -> None:
        self._screen, self._session = screen, screen.session
        self.house_rules: list[str] = []
        self._catalogue: Catalogue | None = None
        # How many are to play, once the player has said.
        self._players: int | None = None

    async def load(self) -> None:
        await self._name_rules()
        self._catalogue = await self._screen.attempt(self._session.catalogue())
        self._screen.redraw()

    def opponents(self) -> list[Button]:
        if not self._catalogue:
            return []
        level = opponents_level(self._session.profile, self._catalogue)
        return [Button("o", f"Opponents: {level}", partial(self._ask_for_level, self._catalogue))]

    def _ask_for_level(self, catalogue: Catalogue) -> None:
        def choose(level: str) -> None:
            self._session.profile.opponents = level
            self._screen.save_profile()
            self._screen.redraw()

        items = [
            Button(str(number), f"{level['name']}: {level['description']}", partial(choose, level["name"]))
            for number, level in enumerate(catalogue["levels"], 1)
        ]
        self._screen.app.push_screen(Menu("Your opponents in Play now", items))

    async def play_now(self) -> None:
        if table := await self._screen.attempt(play_now(self._session, self._players)):
            self._screen.post_message(Go(table))

    def counts(self) -> list[Button]:
        def choose(players: int) -> None:
            self._players = players
            self._screen.redraw()

        if not self._catalogue:
            return []
        chosen = self._players or players_in(self._catalogue["default"])
        return [
            Button(str(count), number_word(count), partial(choose, count), main=count == chosen)
            for count in player_counts(self._catalogue)
        ]

    async def _name_rules(self) -> None:
        if book := await self._screen.attempt(self._session.rulebook(self._session.profile.rules)):
            self.house_rules = book["house_rules"] if self._session.profile.rules else []

    async def quick_play(self, rules: Mapping[str, object] | None = None) -> None:
        if table := await self._screen.attempt(self._session.quick_play(rules, self._players)):
            self._screen.post_message(Go(table))

    async def _fill_in(
        self, heading: str, verb: str, make_table: Callable[[Chosen], Awaitable[None]] | None = None
    ) -> Chosen | None:
        if (catalogue := await self._screen.attempt(self._session.catalogue())) is None:
            return None
        profile = self._session.profile
        draft = SettingsDraft(catalogue["settings"]) if make_table else None
        rules = for_players(self._players, profile.rules, catalogue) if self._players else profile.rules
        form = SettingsForm(heading, verb, self._session, catalogue, rules, draft, make_table)
        if chosen := await self._screen.app.push_screen_wait(form):
            # Who turned up tonight is no house rule, so the number is kept only while the lobby is open.
            self._players, usual = players_in(chosen.rules), players_in(catalogue["default"])
            kept = for_players(usual, chosen.rules, catalogue)
            profile.rules = chosen.rules if self._players == usual else cast(Rules, kept)
            self._screen.save_profile()
        return chosen

    async def new_table(self) -> None:
        made: list[str] = []

        async def make_table(chosen: Chosen) -> None:
            made.append(await self._session.create(chosen.fields))

        if await self._fill_in("New table", "Make the table", make_table):
            self._screen.post_message(Go(made[0]))

    async def choose_rules(self) -> None:
        if await self._fill_in("Your house rules", "Keep these"):
            await self._name_rules()
            self._screen.redraw()
