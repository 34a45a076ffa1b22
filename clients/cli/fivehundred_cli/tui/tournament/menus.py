"""What anyone can do in a tournament. It is offered when the server lists it in `actions`."""

from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path

from rich.console import Group
from rich.padding import Padding
from rich.text import Text

from ...console.qr_code import qr_code_lines
from ...errors import Problem
from ...session.tournaments import save_standings
from ...words.text import harmless
from ...words.tournaments import (
    Names,
    describe_boards,
    describe_ladder,
    describe_sides,
    people_in,
    ranked,
    rounds_over,
    still_playing,
)
from ..base_screen import Go
from ..buttons import Button
from ..dialogs import Menu, PagesDialog, confirmation
from ..forms import Field, Form, Picker
from ..palette import GOLD, QR_CODE, TEXT
from ..rulebook import show_rules
from .controller import TournamentController


class Menus:
    def __init__(self, tournament: TournamentController) -> None:
        self._tournament, self._followed, self._screen = tournament, tournament.followed, tournament.screen

    def main(self) -> None:
        tournament, state, screen = self._tournament, self._tournament.state, self._screen
        items = [Button("i", "Show and copy the link, with its QR code", self.invite)]
        if state["format"] == "duplicate" and rounds_over(state):
            items.append(Button("h", "Every table's result on each hand…", self._choose_round))
        if ranked(state):
            items.append(Button("c", "Save the standings as CSV…", self._save))
        items.append(Button("s", "The season's ladder", lambda: tournament.run(self._ladder())))
        items.append(
            Button("r", "The rules", lambda: tournament.run(show_rules(screen, state["settings"]["rules"])))
        )
        if self._followed.action("withdraw"):
            items.append(Button("x", "Withdraw…", self._withdraw))
        keeping = ", keeping my place" * (self._followed.is_entered and state["status"] != "over")
        items.append(Button("l", f"Go to the lobby{keeping}", lambda: screen.post_message(Go(None))))
        items.append(Button("q", f"Quit{keeping}", screen.app.exit))
        tournament.show(Menu("Menu", items))

    def watch(self) -> None:
        tournament, names = self._tournament, Names(self._tournament.state)
        items = [
            (f"{table['number']}: {describe_sides(table, names)}", partial(tournament.watch, table["table"]))
            for table in still_playing(tournament.state)
        ]
        tournament.show(Picker("Watch which table?", items))

    def partner(self) -> None:
        me = self._followed.user
        others = sorted(people_in(self._tournament.state), key=lambda each: each.get("partner") != me)
        choices = {
            each["id"]: each["name"] + " (has named you)" * (each.get("partner") == me)
            for each in others
            if each["id"] != me
        }
        items = [
            (label, partial(self._name_partner, user))
            for user, label in (choices | {"": "Nobody: give me a partner at the start"}).items()
        ]
        self._tournament.show(Picker("Your partner, who must name you too", items))

    def _name_partner(self, user: str) -> None:
        self._followed.awaited_partner = None
        self._tournament.send("enter", **{"with": user})

    def invite(self) -> None:
        link, caveat = self._tournament.link, self._tournament.session.invite_caveat
        self._screen.app.copy_to_clipboard(link)
        code = (Text.assemble((line, QR_CODE), justify="center") for line in qr_code_lines(link))
        page = Group(Text(link, "bold", justify="center"), *code, *([Text(caveat)] if caveat else []))
        self._tournament.show(PagesDialog("The link is copied, if your terminal allows it", {"Link": page}))

    def _withdraw(self) -> None:
        note = "A bot finishes your game. " * bool(self._tournament.state["you"]) + "You can enter again."
        self._tournament.show(
            confirmation("Withdraw?", note, "Withdraw", partial(self._tournament.send, "withdraw"))
        )

    def _choose_round(self) -> None:
        def show(number: int) -> None:
            self._tournament.run(self._boards(number))

        rounds = range(rounds_over(self._tournament.state), 0, -1)
        if len(rounds) == 1:
            show(1)
        else:
            self._tournament.show(Picker("Which round?", [(f"Round {n}", partial(show, n)) for n in rounds]))

    async def _boards(self, number: int) -> None:
        boards = await self._followed.boards(number)
        self._read(f"The hands of round {number}", describe_boards(self._tournament.state, boards))

    async def _ladder(self) -> None:
        title, *rungs = describe_ladder(await self._followed.ladder())
        self._read("The ladder", [title, *(f"  {rung}" for rung in rungs)])

    def _read(self, heading: str, lines: Iterable[str]) -> None:
        """Lines that are not indented are headings."""
        page = Group(
            *(
                Padding(Text(harmless(line.strip()), TEXT), (0, 0, 0, 2))
                if line.startswith(" ")
                else Text(harmless(line), GOLD)
                for line in lines
            )
        )
        self._tournament.show(PagesDialog(heading, {heading: page}))

    def _save(self) -> None:
        async def save(typed: Mapping[str, str]) -> None:
            if not typed["file"]:
                raise Problem("Give the file a name.")
            path = Path(typed["file"])
            await save_standings(self._tournament.session.client.download, self._followed.id, path)
            self._screen.notify(harmless(f"Saved in {path}"), markup=False, timeout=10)

        name = Field("file", "A new file", f"standings-{self._followed.id}.csv")
        self._tournament.show(Form("Save the standings", "Save", [name], save))
