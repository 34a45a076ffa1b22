"""The table's menus, for everything that is not a move. They offer what the server lists in `actions`."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from itertools import combinations
from urllib.parse import urlsplit

from fivehundred_client.protocol import Action, Invite, RecentPartner
from fivehundred_words import sentences

from ...updates import has_teams, partners_of
from ...words.language import t, text_of
from ...words.lobby import describe_partner
from ...words.parsing import read_call_link
from ...words.table import describe_sides
from ..canvas import Button, Press, clip, numbered
from ..dialogs import Question
from ..forms import Field, Form
from ..settings import SettingsDraft, SettingsForm
from .chat import ChatPanel
from .controller import TableController
from .finished_game import FinishedGameActions
from .scene import Scene

_OFFER_KEYS = {"claim": "c", "take_back": "u", "concede": "g"}
_LINES_TO_REPORT, _LONGEST_QUOTE = 5, 150


class Menus:
    def __init__(self, table: TableController, chat_panel: ChatPanel) -> None:
        self._table, self._screen, self._session = table, table.screen, table.session
        self._chat_panel, self._profile = chat_panel, table.session.profile

    def _open(self, heading: str, items: list[Button], note: str = "") -> None:
        if self._screen.is_active:  # Something else may have been opened while the server was asked.
            self._screen.menu(heading, items, note)

    def later(self, work: Callable[..., Awaitable[object]], *arguments: object) -> Press:
        """The press for something that must wait for the server."""
        return lambda: self._screen.spawn(work(*arguments))

    def main(self, scene: Scene) -> None:
        table, profile, remember = self._table, self._profile, self._screen.remember
        items = [Button("s", t.tui.seats(), partial(self._seats, scene))]
        items += [self._offer(scene, kind) for kind in _OFFER_KEYS if kind in scene.offers]
        items += table.button("p", scene.action("table.pause") or scene.action("table.resume"))
        if "rules" in scene.changeable:
            items.append(Button("e", t.common.settings(), self.later(self.settings, scene)))
        elif "spectators" in scene.changeable and table.has_lobby:
            allow = not scene.view["settings"]["spectators"]
            toggle = partial(table.send, "table.configure", spectators=allow)
            items.append(Button("w", t.table.spectators(allow=allow), toggle))
        if link := scene.call_link:
            items.append(Button("o", t.call.copy(host=urlsplit(link).netloc), partial(self._copy, link)))
        if "call_link" in scene.changeable and table.has_lobby:
            items.append(Button("k", t.call.set(has=bool(link)), self.later(self._ask_for_call_link)))
        if scene.action("table.draw") and has_teams(scene.view):
            items.append(Button("d", t.tui.partners(), partial(self.partners, scene)))
        sees_spectators = table.has_lobby and scene.action("table.remove", seat=None) is not None
        if sees_spectators or scene.removable({}, table.user_id):
            items.append(Button("r", t.tui.removals(host=sees_spectators), self.later(self._people, scene)))
        if scene.phase == "over" and scene.view.get("summary"):
            items += FinishedGameActions(table, scene.seat).buttons()
        if table.tournament:
            items.append(Button("n", t.tui.tournament(), table.move_on))
        if invite := self._session.news.invite:
            label = t.tui.accept_invite(name=clip(invite["inviter"]["name"], 20))
            items.append(Button("j", label, partial(self._accept, invite)))
        if table.has_lobby and (inviting := scene.action("table.invite")):
            items.append(Button("v", inviting["label"], self.later(self.recent_partners, scene)))
        if table.has_lobby and "daily" not in scene.view:
            items.append(Button("i", t.tui.show_link(), self._copy_link))
            items.append(Button("m", t.tui.mute_someone(), partial(self._mutes, scene)))
            items.append(Button("t", t.report.someone(), partial(self._reports, scene)))
        if table.has_lobby:
            items.append(Button("h", t.about.title(), self.later(self._screen.show_about)))
        items.append(Button("b", t.tui.bell(on=profile.bell), partial(remember, bell=not profile.bell)))
        items.append(Button("a", t.lobby.language(), self._screen.ask_for_language))
        forced = partial(remember, play_forced=not profile.play_forced)
        at_the_server = table.button("f", scene.action("table.auto_play"))
        items += at_the_server or [Button("f", t.tui.forced(on=profile.play_forced), forced)]
        keeps = scene.seat is not None and scene.phase != "over"
        if table.has_lobby:
            items.append(Button("l", t.tui.to_lobby(keeps=keeps), table.go_back))
            items += table.button("x", scene.action("table.leave"))
        self._open(t.table.menu(), [*items, Button("q", t.tui.quit(keeps=keeps), self._screen.app.exit)])

    def _offer(self, scene: Scene, kind: str) -> Button:
        label = t.action.offer(kind=kind)
        offer = partial(self._table.send, "offer", turn=scene.turn, kind=kind)
        caution = t.action.offer_caution(kind=kind, partners=len(partners_of(scene.view, scene.seat or 0)))
        # Asking for a take-back gives nothing away.
        press = offer if kind == "take_back" else partial(self._table.confirm, label, caution, offer)
        return Button(_OFFER_KEYS[kind], label, press)

    def _seats(self, scene: Scene) -> None:
        seats = ((scene.name(seat), partial(self.seat, scene, seat)) for seat in range(scene.seat_count))
        self._open(t.waiting.seats(), numbered(seats))

    def seat(self, scene: Scene, seat: int) -> None:
        table, action = self._table, partial(scene.action, seat=seat)
        player, mine = scene.view["seats"][seat], seat == scene.seat
        sit = action("table.join") or action("table.ask_seat") or action("table.change_seat")
        items = table.button("s", sit)
        if add_bot := action("table.add_bot"):
            items.append(Button("b", add_bot["label"], self.later(self.bots, add_bot)))
        if player and (swap := scene.action("table.swap")):
            items.append(Button("w", swap["label"], partial(self.partners, scene, seat)))
        if not mine and (remove := action("table.remove")):
            items.append(Button("x", remove["label"], partial(self._remove, scene, scene.name(seat), remove)))
        if mine and scene.phase == "waiting" and not table.tournament:
            label = t.tui.stand_up(host=scene.view["host"] == table.user_id)
            stand_up = partial(self._session.client.send, "table.leave", table=table.table)
            items.append(Button("u", label, self.later(stand_up)))
        items += table.button("b", (scene.action("table.back") if mine else None) or action("table.stand_in"))
        if player and not mine and not player.get("level"):
            items.append(Button("m", *self._mute(player["id"], scene.name(seat))))
            items.append(Button("t", *self._report(player["id"], scene.name(seat))))
        if items:
            self._open(scene.name(seat), items)
        else:
            self._screen.notify(t.tui.nothing_for_seat(), timeout=2)

    def partners(self, scene: Scene, moving: int | None = None) -> None:
        """For the host: draw for partners, or swap any two seats, or the `moving` one with another."""
        seats, own = scene.view["seats"], scene.seat
        names = [clip(scene.name(seat), 10) for seat in range(len(seats))]

        def swap(one: int, other: int) -> tuple[str, Press]:
            moved = {one: other, other: one}
            after = [] if own is None else partners_of(scene.view, moved.get(own, own))
            partners = [moved.get(seat, seat) for seat in after if seats[moved.get(seat, seat)]]
            label = t.tui.swap(names=[names[seat] for seat in moved], partners=[names[s] for s in partners])
            return label, partial(self._table.send, "table.swap", seats=[one, other])

        pairs = (pair for pair in combinations(range(len(seats)), 2) if moving in (None, *pair))
        swaps = (swap(one, other) for one, other in pairs if seats[one] or seats[other])
        items = [*self._table.button("d", scene.action("table.draw")), *numbered(swaps)]
        self._open(t.action.swap(), items, describe_sides(scene.view))

    def choose_seat(self, scene: Scene, ways: list[Action]) -> None:
        items = []
        for way in ways:
            label = t.tui.noted(label=way["label"], note=way.get("note"))
            items.append(Button(str(way["seat"] + 1), label, partial(self._table.perform, way)))
        self._open(t.table.choose_seat(), items, describe_sides(scene.view))

    async def bots(self, action: Action) -> None:
        """Ask for a level, and then seat the bots."""
        levels: list[tuple[str, Press]] = []
        for level in (await self._session.catalogue())["levels"]:
            label = t.tui.bot_level(level=level["name"], about=level["description"])
            levels.append((label, partial(self._table.perform, action, level=level["name"])))
        self._open(action["label"], numbered(levels))

    async def settings(self, scene: Scene) -> None:
        async def configure(fields: dict[str, object]) -> None:
            await self._table.request("table.configure", **fields)

        catalogue, current = await self._session.catalogue(), scene.view["settings"]
        options = [option for option in catalogue["settings"] if option["name"] in scene.changeable]
        heading, verb, draft = t.common.settings(), t.tui.change_settings(), SettingsDraft(options, current)
        if self._screen.is_active:
            form = SettingsForm(heading, verb, self._session, catalogue, current["rules"], draft, configure)
            self._screen.app.push_screen(form)

    async def _people(self, scene: Scene) -> None:
        table, sees_spectators = self._table, scene.action("table.remove", seat=None)
        watching = await self._session.spectators(table.table) if sees_spectators else {}
        readmits = (each for each in scene.update["actions"] if each["command"] == "table.readmit")
        choices: list[tuple[str, Press]] = [(a["label"], partial(table.perform, a)) for a in readmits]
        # Someone who spoke and left can still be kept from coming back.
        others = watching | self._chat_panel.chat.speakers
        for user, (name, remove) in scene.removable(others, table.user_id).items():
            role = "playing" if "seat" in remove else "watching" if user in watching else ""
            label = t.tui.remove(name=name, role=t.table.role(role=role))
            choices.append((label, partial(self._remove, scene, name, remove)))
        note = t.plain.no_spectators() if sees_spectators and not watching else ""
        self._open(t.table.people(), numbered(choices), note)

    def _remove(self, scene: Scene, name: str, action: Action) -> None:
        player = scene.view["seats"][action["seat"]] if "seat" in action else None
        remove = partial(self._table.perform, action)
        note = text_of(sentences(action.get("note"), t.table.remove_told()))
        if player and player.get("level"):
            remove()
        elif scene.view["host"] != self._table.user_id:
            self._table.confirm(t.action.remove(name=name), note, remove)
        else:
            for_now = Button("t", t.tui.ban(ban=False), partial(remove, ban=False))
            for_good = Button("g", t.tui.ban(ban=True), partial(remove, ban=True))
            self._open(t.table.remove_title(name=name), [for_now, for_good], note)

    def _others(self, scene: Scene) -> dict[str, str]:
        """The names of the people who sit here or have spoken, by id."""
        people = {s["id"]: s["name"] for s in scene.view["seats"] if s and not s.get("level")}
        people |= self._chat_panel.chat.speakers
        people.pop(self._table.user_id, None)
        return people

    def _mutes(self, scene: Scene) -> None:
        items = numbered(self._mute(*person) for person in self._others(scene).items())
        self._open(t.tui.mute_someone(), items, t.help.mute() if items else t.table.nobody_known())

    def _mute(self, user: str, name: str) -> tuple[str, Press]:
        def toggle() -> None:
            self._screen.remember(muted=self._profile.muted ^ {user})
            self._chat_panel.rewrite()

        return (t.tui.unmute if user in self._profile.muted else t.table.mute_name)(name=name), toggle

    def _reports(self, scene: Scene) -> None:
        """Each person, and then the latest lines of chat."""
        choices = [self._report(*person) for person in self._others(scene).items()]
        said = [chat for chat in self._chat_panel.said if chat["user"] != self._table.user_id]
        for chat in said[:_LINES_TO_REPORT]:
            quote = t.report.quote(text=clip(chat["text"], _LONGEST_QUOTE))
            label = clip(t.list.labelled(first=chat["name"], last=quote), 48)
            choices.append((label, self.later(self._ask_what_happened, chat["user"], chat["name"], quote)))
        self._open(t.report.someone(), numbered(choices), "" if choices else t.table.nobody_known())

    def _report(self, user: str, name: str) -> tuple[str, Press]:
        return t.report.name(name=name), self.later(self._ask_what_happened, user, name, "")

    async def _ask_what_happened(self, user: str, name: str, quote: str) -> None:
        async def send(typed: Mapping[str, str]) -> None:
            await self._table.request("report", user=user, text=f"{quote} {typed['text']}")
            self._screen.app.tell(t.report.sent())

        fields = [Field("text", t.report.what_happened(quoted=bool(quote)))]
        note = text_of(sentences(quote, await self._session.what_a_report_sends(name)))
        if self._screen.is_active:
            self._screen.app.push_screen(Form(t.report.name(name=name), t.report.send(), fields, send, note))

    def _accept(self, invite: Invite) -> None:
        self._session.news.take_invite()
        self._screen.go(self._session.sit, invite["table"])

    async def recent_partners(self, scene: Scene) -> None:
        partners = await self._session.recent_partners()
        seated = {player["id"] for player in scene.view["seats"] if player}
        absent = [partner for partner in partners if partner["id"] not in seated]
        items = numbered((describe_partner(each), self.later(self._invite, each)) for each in absent)
        note = t.tui.about_partners(absent=bool(absent)) if partners else t.invite.no_partners()
        self._open(t.action.invite(), [*items, Button("i", t.tui.show_link(), self._copy_link)], note)

    async def _invite(self, partner: RecentPartner) -> None:
        reached, outcome = await self._session.send_invite(self._table.table, partner)
        self._screen.app.tell(outcome, 5 if reached else 15)

    def _copy_link(self) -> None:
        self._copy(self._session.invite(self._table.tournament or self._table.table) or "")

    async def _ask_for_call_link(self) -> None:
        if typed := await self._screen.app.push_screen_wait(
            Question(t.setting.call_link(), t.call.example())
        ):
            await self._table.request("table.configure", call_link=read_call_link(typed))

    def _copy(self, link: str) -> None:
        self._screen.app.copy_to_clipboard(link)
        self._screen.notify(link, title=t.daily.copied(), markup=False, timeout=15)
