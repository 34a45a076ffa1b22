"""Does one of a tournament's `actions`: asks for each thing that it needs, confirms it, and sends it."""

from collections.abc import Mapping
from functools import partial

from ...session.tournaments import FollowedTournament
from ...words.language import t
from ...words.parsing import read_field, read_whole_number
from ...words.text import harmless
from ...words.tournaments import describe_sides, names_in, people_in
from ..base_screen import BaseScreen
from ..dialogs import confirmation
from ..forms import Field, Form, Picker


class Asking:
    def __init__(self, screen: BaseScreen, followed: FollowedTournament, verb: str) -> None:
        self._screen, self._followed, self._show = screen, followed, screen.app.push_screen
        self._verb, self._action = verb, followed.actions[verb]
        self._fields: dict[str, object] = {"round": self._action["round"]} if "round" in self._action else {}
        self._what = ""

    def go_on(self, what: str = "", /, **chosen: object) -> None:
        """`what` names the player or the table that has just been chosen."""
        self._what, self._fields = what, self._fields | chosen
        needs = [name for name in self._action.get("needs", ()) if name not in self._fields]

        def send() -> None:
            self._screen.run_worker(self._screen.attempt(self._send({})))

        if not needs and (caution := self._action.get("caution")):
            question = t.director.confirm(command=self._verb, what=what)
            self._show(confirmation(question, caution, t.director.verb(command=self._verb), send))
        elif not needs:
            send()
        elif needs[0] in ("user", "by", "with"):
            self._pick_player(needs[0])
        elif needs[0] == "table":
            self._pick_table()
        else:
            self._fill_in(needs)

    async def _send(self, typed: Mapping[str, object]) -> None:
        if self._verb == "partner":
            self._followed.awaited_partner = None
        verb = self._action["command"].removeprefix("tournament.")
        if (await self._followed.send(verb, **self._fields, **typed)).get("invited"):
            self._screen.notify(harmless(t.director.was_invited(name=self._what)), markup=False, timeout=10)

    def _pick_player(self, field: str) -> None:
        state, me = self._followed.state, self._followed.user
        people = people_in(state)
        others = [each for each in people if each["id"] != me]
        fit = {
            "add": [each for each in state["entrants"] if each.get("withdrawn") and "level" not in each],
            "remove": people,
            "substitute": [each for each in state["entrants"] if each.get("placed")],
            "by": [each for each in people if not each.get("placed")],
            "partner": [each for each in others if not each.get("placed")],
            "hand_over": others,
        }["by" if field == "by" else self._verb]

        def choose(name: str, user: str | None) -> None:
            self.go_on(name, **{field: user})

        fit.sort(key=lambda each: (each.get("partner") != me, each["bot"], each["name"].casefold()))
        labels = (t.night.with_notes(name=each["name"], notes=each.get("note")) for each in fit)
        items = list(zip(labels, (partial(choose, each["name"], each["id"]) for each in fit), strict=True))
        items += [(t.name.a_bot(), partial(choose, "", None))] * (field == "by")
        items += [(t.night.anyone(), partial(choose, "", ""))] * (field == "with")
        takes_anyone = field == "by" or self._verb in ("add", "hand_over")
        heading = t.director.substitute_for(name=self._what) if field == "by" else self._action["label"]
        self._show(Picker(heading, items, (lambda typed: choose(typed, typed)) if takes_anyone else None))

    def _pick_table(self) -> None:
        state, names = self._followed.state, names_in(self._followed.state)
        items = []
        for table in sorted(state["tables"], key=lambda table: -table["round"]):
            if (table["over"] and "scores" in table) if self._verb == "correct" else not table["over"]:
                choose = partial(self.go_on, str(table["number"]), table=table["table"])
                items.append((describe_sides(state, table, names), choose))
        self._show(Picker(self._action["label"], items))

    def _fill_in(self, needs: list[str]) -> None:
        state, fields = self._followed.state, []
        now = {**state["settings"], "rounds": state["rounds"], "added": 5}
        # What each field is called, to the director.
        kinds = {name: "added" if self._verb == "add_time" else name for name in needs if name != "scores"}
        for table in (each for each in state["tables"] if each["table"] == self._fields.get("table")):
            for side, score in enumerate(table["scores"]):
                title = t.form.text(value=names_in(state)(table["seats"][side::2]))
                fields.append(Field(str(side), title, "" if "hand" in needs else str(score)))
        for name, kind in kinds.items():
            title, value = t.director.field(field=kind), now.get(kind, "")
            fields.append(Field(name, title, value if isinstance(value, bool) else str(value)))

        async def send(typed: Mapping[str, str]) -> None:
            given = {name: read_field(kind, typed[name]) for name, kind in kinds.items()}
            if "scores" in needs:
                given["scores"] = [read_whole_number("score", typed[side]) for side in "01"]
            await self._send({name: value for name, value in given.items() if name != "name" or value})

        verb, note = t.director.verb(command=self._verb), self._action.get("note", "")
        self._show(Form(self._action["label"], verb, fields, send, note))
