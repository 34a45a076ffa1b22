"""The director's menu. It has an item for each command that the server lists in `actions`."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from fivehundred_client.protocol import Entrant, RoundTable, Tournament

from ...words.parsing import read_amount, read_whole_number
from ...words.text import harmless
from ...words.tournaments import Names, describe_invitation, describe_sides, people_in, still_playing
from ..buttons import Button
from ..dialogs import Menu, confirmation
from ..forms import Field, Form, Picker
from .controller import TournamentController


class DirectorMenu:
    def __init__(self, tournament: TournamentController) -> None:
        self._tournament, self._followed = tournament, tournament.followed
        self._show, self._send = tournament.show, tournament.send

    def start_button(self) -> list[Button]:
        if not (start := self._followed.action("start_round")):
            return []
        number = start["round"]
        return [Button("s", f"Start round {number}", partial(self._send, "start_round", round=number), True)]

    def menu(self) -> None:
        items = {
            "pause": Button("p", "Pause every table and the clock", partial(self._send, "pause")),
            "resume": Button("p", "Resume", partial(self._send, "resume")),
            "add_time": Button("t", "Add time…", self._add_time),
            "announce": Button("n", "Announce…", self._announce),
            "add": Button("a", "Add a player…", self._add),
            "remove": Button("r", "Remove a player…", self._remove),
            "substitute": Button("u", "Substitute a player…", self._substitute),
            "end_table": Button("x", "End a table…", self._end_table),
            "correct": Button("c", "Correct a result…", self._correct),
            "configure": Button("e", "Settings, and rounds that start by themselves…", self._configure),
            "hand_over": Button("h", "Hand over to another director…", self._hand_over),
            "finish": Button("f", "Finish the tournament…", self._finish),
            "repeat": Button("g", "Same again, on another night", self._tournament.open_next_night),
        }
        listed = [button for name, button in items.items() if self._followed.action(name)]
        self._show(Menu("Direct", [*self.start_button(), *listed]))

    def _pick_player(
        self,
        heading: str,
        entrants: Iterable[Entrant],
        then: Callable[[Entrant], object],
        other: Callable[[str], object] | None = None,
    ) -> None:
        in_order = sorted(entrants, key=lambda each: (each["bot"], each["name"].casefold()))
        items = [(each["name"] + " (a bot)" * each["bot"], partial(then, each)) for each in in_order]
        self._show(Picker(heading, items, other))

    def _pick_table(
        self, heading: str, tables: Iterable[RoundTable], then: Callable[[RoundTable], None]
    ) -> None:
        state = self._tournament.state
        names = Names(state)
        items = [
            (f"{_title(table, state)}: {describe_sides(table, names)}", partial(then, table))
            for table in sorted(tables, key=lambda table: (-table["round"], table["number"]))
        ]
        self._show(Picker(heading, items))

    def _bring_in(self, name: str, field: str, typed: str, **fields: object) -> None:
        self._tournament.run(self._followed.bring_in(name, field, typed, **fields))

    def _add_time(self) -> None:
        async def add(typed: Mapping[str, str]) -> None:
            await self._followed.send("add_time", minutes=read_amount("The minutes", typed["minutes"]))

        self._show(Form("Add time to this round", "Add", [Field("minutes", "Minutes", "5")], add))

    def _announce(self) -> None:
        async def announce(typed: Mapping[str, str]) -> None:
            await self._followed.send("announce", text=typed["text"])

        self._show(Form("Announce", "Announce", [Field("text", "To everyone")], announce))

    def _add(self) -> None:
        gone = [
            each
            for each in self._tournament.state["entrants"]
            if each.get("withdrawn") and "level" not in each
        ]

        async def add_by_name(typed: str) -> None:
            if (await self._followed.bring_in("add", "user", typed)).get("invited"):
                self._tournament.screen.notify(harmless(describe_invitation(typed)), markup=False, timeout=10)

        self._pick_player(
            "Add someone who left, or who has an account",
            gone,
            lambda entrant: self._send("add", user=entrant["id"]),
            lambda typed: self._tournament.run(add_by_name(typed)),
        )

    def _remove(self) -> None:
        def ask(entrant: Entrant) -> None:
            note = "A bot takes any seat of theirs. Only you can add them again."
            remove = partial(self._send, "remove", user=entrant["id"])
            self._show(confirmation(f"Remove {entrant['name']}?", note, "Remove", remove))

        self._pick_player("Remove whom?", people_in(self._tournament.state), ask)

    def _substitute(self) -> None:
        state = self._tournament.state
        scoring = {user for row in state["standings"] for user in row["players"]}
        placed = scoring.union(*(table["seats"] for table in still_playing(state)))

        def choose_other(leaving: Entrant) -> None:
            substitute = partial(self._send, "substitute", user=leaving["id"])
            items = [
                (each["name"], partial(substitute, by=each["id"]))
                for each in people_in(self._tournament.state)
                if each["id"] not in placed
            ]
            by_username = partial(self._bring_in, "substitute", "by", user=leaving["id"])
            heading = f"Who takes {leaving['name']}'s seat and score?"
            self._show(Picker(heading, [*items, ("A bot", substitute)], by_username))

        self._pick_player(
            "Whose place is taken?", (e for e in state["entrants"] if e["id"] in placed), choose_other
        )

    def _end_table(self) -> None:
        def ask(table: RoundTable) -> None:
            end = partial(self._send, "end_table", table=table["table"])
            self._show(
                confirmation(f"End table {table['number']}?", "A hand in play is not scored.", "End it", end)
            )

        self._pick_table("End which table?", still_playing(self._tournament.state), ask)

    def _correct(self) -> None:
        known = [table for table in self._tournament.state["tables"] if table["over"] and "scores" in table]
        self._pick_table("Correct which result?", known, self._correct_table)

    def _correct_table(self, table: RoundTable) -> None:
        names, action = Names(self._tournament.state), self._followed.action("correct")
        by_hand = action is not None and "hand" in action["needs"]
        fields = [
            *[Field("hand", "Hand")] * by_hand,
            *(
                Field(f"side{side}", names.of(table["seats"][side::2]), "" if by_hand else str(score))
                for side, score in enumerate(table["scores"])
            ),
            Field("note", "Why, for all to see"),
        ]

        async def correct(typed: Mapping[str, str]) -> None:
            hand = {"hand": read_whole_number("The hand", typed["hand"])} if by_hand else {}
            scores = [read_whole_number("A score", typed[side]) for side in ("side0", "side1")]
            await self._followed.send(
                "correct", table=table["table"], scores=scores, note=typed["note"], **hand
            )

        note = "Give each side's points on that hand." if by_hand else "Give each side's final score."
        self._show(Form(_title(table, self._tournament.state), "Correct it", fields, correct, note))

    def _configure(self) -> None:
        state, settings = self._tournament.state, self._tournament.state["settings"]
        fields = [
            Field("name", "Name", state["name"]),
            Field("rounds", "Rounds", str(state["rounds"])),
            Field("minutes", "Minutes a round", str(settings["minutes"])),
            Field("break_seconds", "Break, in seconds", str(settings["break_seconds"])),
            Field("byes", "Byes, in place of bots", settings["byes"]),
            Field("accounts_only", "Accounts only", settings["accounts_only"]),
            Field("best", "Nights that count", str(settings["best"])),
        ]

        async def configure(typed: Mapping[str, str]) -> None:
            await self._followed.send(
                "configure",
                name=typed["name"],
                rounds=read_whole_number("The rounds", typed["rounds"]),
                minutes=read_amount("The minutes", typed["minutes"]),
                break_seconds=read_amount("The break", typed["break_seconds"]),
                byes=bool(typed["byes"]),
                accounts_only=bool(typed["accounts_only"]),
                best=read_whole_number("The nights that count", typed["best"]),
            )

        note = (
            "With a break, each round after the first starts by itself. "
            "Minutes apply from the next round. 0 turns either off."
        )
        self._show(Form("Settings", "Change them", fields, configure, note))

    def _hand_over(self) -> None:
        def ask(name: str, hand_over: Callable[[], None]) -> None:
            self._show(
                confirmation(
                    f"Make {name} the director?", "Only they can give it back.", "Hand over", hand_over
                )
            )

        self._pick_player(
            "Who is to direct?",
            (each for each in people_in(self._tournament.state) if each["id"] != self._followed.user),
            lambda entrant: ask(entrant["name"], partial(self._send, "hand_over", user=entrant["id"])),
            lambda typed: ask(typed, partial(self._bring_in, "hand_over", "user", typed)),
        )

    def _finish(self) -> None:
        note = "Every table ends at once, and no more rounds are played."
        self._show(confirmation("Finish the tournament?", note, "Finish it", partial(self._send, "finish")))


def _title(table: RoundTable, state: Tournament) -> str:
    earlier = f" of round {table['round']}" * (table["round"] != state["round"])
    return f"Table {table['number']}{earlier}"
