"""A tournament's buttons and menus. A command is offered when the server lists it in `actions`."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial

from rich.console import Group
from rich.text import Text

from ...console.output import qr_code_lines
from ...session.tournaments import FollowedTournament
from ...words.language import t
from ...words.parsing import read_field, read_whole_number
from ...words.text import Section
from ...words.tournaments import describe_sides, is_a_hall, names_in, people_in, rounds_over
from ..base_screen import BaseScreen, Go
from ..canvas import Button
from ..dialogs import PagesDialog, sections_page
from ..forms import Field, Form, Picker
from ..palette import QR_CODE
from ..rulebook import show_rules

_DIRECTORS_KEYS = {
    "start_round": "s", "pause": "p", "resume": "p", "add_time": "t", "announce": "n", "add": "a",
    "remove": "r", "substitute": "u", "end_table": "x", "correct": "c", "configure": "e", "hand_over": "h",
    "finish": "f", "repeat": "g",
}  # fmt: skip


class Menus:
    def __init__(self, screen: BaseScreen, followed: FollowedTournament) -> None:
        self._screen, self._followed, self._session = screen, followed, screen.session
        self.link = screen.session.invite(followed.id) or followed.id

    def buttons(self) -> list[Button]:
        """Those that are always in view."""
        followed, state = self._followed, self._followed.state
        own_table = Button("g", t.night.go_to_table(), partial(self._screen.go, followed.take_seat), True)
        next_night = Button("a", t.night.next_night(), partial(self._screen.go, self._next_night))
        return [
            *self._offered({"start_round": "s", "resume": "r"}, main=True),
            *[own_table] * bool(state["you"]),
            *self._offered({"enter": "e"}, main=not (followed.is_director or is_a_hall(state))),
            *self._offered({"partner": "p"}),
            *[Button("w", t.night.key(key="watch"), self._choose_table)] * bool(followed.watchable),
            *([next_night] if state["next"] else self._offered({"repeat": "a"})),
            *[Button("d", t.night.key(key="direct"), self._direct)] * followed.is_director,
        ]

    def main(self) -> None:
        state, screen, ladder = self._followed.state, self._screen, t.night.ladder()
        keeping = self._followed.is_entered and state["status"] != "over"
        leave = partial(t.night.keeping_place, keeping=keeping)
        has_hands = state["format"] == "duplicate" and rounds_over(state) > 0
        items = [
            Button("i", t.night.item(item="link"), self.invite),
            *[Button("h", t.night.item(item="hands"), self._choose_round)] * has_hands,
            *[Button("c", t.night.item(item="csv"), self._save)] * bool(state["standings"]),
            Button("s", ladder, partial(screen.start, self._read, ladder, self._followed.results.ladder)),
            Button(
                "r", t.common.rules(), partial(screen.start, show_rules, screen, state["settings"]["rules"])
            ),
            *self._offered({"withdraw": "x"}),
            Button("l", leave(label=t.lobby.to_the_lobby()), partial(screen.post_message, Go(None))),
            Button("q", leave(label=t.common.quit()), screen.app.exit),
        ]
        screen.menu(t.night.key(key="menu"), items)

    def invite(self) -> None:
        link, caveat = self.link, self._session.invite_caveat
        self._screen.app.copy_to_clipboard(link)
        code = (Text.assemble((line, QR_CODE), justify="center") for line in qr_code_lines(link))
        page = Group(Text(link, "bold", justify="center"), *code, *([Text(caveat)] if caveat else []))
        self._screen.app.push_screen(PagesDialog(t.night.link_copied(), {"": page}))

    def _offered(self, keys: Mapping[str, str], *, main: bool = False) -> list[Button]:
        buttons = []
        for verb, key in keys.items():
            if action := self._followed.actions.get(verb):
                asks = "needs" in action or "caution" in action
                label = t.night.more(label=action["label"]) if asks else action["label"]
                ask = Asking(self._screen, self._followed, verb).go_on
                press = partial(self._screen.go, self._next_night) if verb == "repeat" else ask
                buttons.append(Button(key, label, press, main))
        return buttons

    async def _next_night(self) -> str:
        """The director makes it if need be, and anyone else enters it."""
        following = self._followed.state["next"] or (await self._followed.send("repeat"))["tournament"]
        return await (await self._session.tournaments.open(following, enter=True)).take_seat()

    def _direct(self) -> None:
        self._screen.menu(t.director.heading(status=""), self._offered(_DIRECTORS_KEYS))

    def _choose_table(self) -> None:
        sides = partial(describe_sides, self._followed.state, names=names_in(self._followed.state))
        watch = partial(self._screen.go, self._session.watch)
        items = [(sides(table), partial(watch, table["table"])) for table in self._followed.watchable]
        self._screen.app.push_screen(Picker(t.lobby.watch(), items))

    def _choose_round(self) -> None:
        items = []
        for number in range(rounds_over(self._followed.state), 0, -1):
            title, hands = t.night.round(round=number), partial(self._followed.results.hands, number)
            items.append((title, partial(self._screen.start, self._read, title, hands)))
        if len(items) == 1:
            items[0][1]()
        else:
            self._screen.app.push_screen(Picker(t.director.field(field="round"), items))

    async def _read(self, heading: str, fetch: Callable[[], Awaitable[list[Section]]]) -> None:
        self._screen.app.push_screen(PagesDialog(heading, {"": sections_page(await fetch())}))

    def _save(self) -> None:
        async def save(typed: Mapping[str, str]) -> None:
            self._screen.app.tell(await self._followed.results.save(typed["file"]), 10)

        name = Field("file", t.director.field(field="file"), t.night.file_name(id=self._followed.id))
        self._screen.app.push_screen(Form(t.night.spreadsheet(), t.common.save(), [name], save))


class Asking:
    """Does one of the `actions`: asks for each thing that it needs, confirms it, and sends it."""

    def __init__(self, screen: BaseScreen, followed: FollowedTournament, verb: str) -> None:
        self._screen, self._followed, self._show = screen, followed, screen.app.push_screen
        self._verb, self._action = verb, followed.actions[verb]
        self._fields: dict[str, object] = {"round": self._action["round"]} if "round" in self._action else {}
        self._what = ""

    def go_on(self, what: str = "", /, **chosen: object) -> None:
        """`what` names the player or the table that has just been chosen."""
        self._what, self._fields = what, self._fields | chosen
        needs = [name for name in self._action.get("needs", ()) if name not in self._fields]
        send = partial(self._screen.start, self._send, {})
        if not needs and (caution := self._action.get("caution")):
            question = t.director.confirm(command=self._verb, what=what)
            self._screen.confirm(question, caution, t.director.verb(command=self._verb), send)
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
            self._screen.app.tell(t.director.was_invited(name=self._what), 10)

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
            "hand_over": [each for each in others if not each.get("member")],
        }["by" if field == "by" else self._verb]

        def choose(name: str, user: str | None) -> None:
            self.go_on(name, **{field: user})

        fit.sort(key=lambda each: (each.get("partner") != me, each["bot"], each["name"].casefold()))
        labels = (t.night.with_notes(name=each["name"], notes=each.get("note")) for each in fit)
        items = list(zip(labels, (partial(choose, each["name"], each["id"]) for each in fit), strict=True))
        items += [(t.name.a_bot(), partial(choose, "", None))] * (field == "by" and not is_a_hall(state))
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
