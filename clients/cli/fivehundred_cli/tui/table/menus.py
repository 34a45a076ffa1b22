"""The table's menus, for everything that is not a move. They offer what the server lists in `actions`."""

from functools import partial
from itertools import combinations

from fivehundred_client.protocol import (
    Action,
    Invite,
    RecentPartner,
)

from ...updates import has_teams, may_remove_spectators, partners_of, removable, shuts_friends_out, ways_in
from ...words.invites import NO_PARTNERS, describe_delivery, describe_partner
from ...words.seating import FRIENDS_MAY_COME, cost_of_leaving, describe_sides, describe_way_in
from ...words.text import listed, upper_first
from ..buttons import Button
from ..canvas import Press, clip
from ..dialogs import Menu, confirmation
from ..settings import Chosen, SettingsDraft, SettingsForm
from .chat import ChatPanel
from .controller import TableController
from .scene import Scene

_MENU_KEYS = "123456789abcdefghijklmnopqrstuvwxyz"


class Menus:
    def __init__(self, table: TableController, chat_panel: ChatPanel) -> None:
        self._table, self._screen, self._chat_panel = table, table.screen, chat_panel
        self._profile = table.session.profile

    def main(self, scene: Scene) -> None:
        table = self._table
        items = [Button("s", "Seats…", partial(self._seats, scene)), *self._offers(scene)]
        items += table.button("p", "Pause the game", scene.action("table.pause"))
        items += table.button("p", "Resume the game", scene.action("table.resume"))
        if "rules" in scene.changeable:
            items.append(Button("e", "Change the settings…", partial(self.settings, scene)))
        elif "spectators" in scene.changeable and table.has_lobby:
            allowed = scene.view["settings"]["spectators"]
            toggle = partial(table.send, "table.configure", spectators=not allowed)
            items.append(Button("w", "Bar spectators" if allowed else "Allow spectators", toggle))
        if scene.action("table.draw") and has_teams(scene.view):
            items.append(Button("d", "Choose partners…", partial(self.partners, scene)))
        sees_spectators = table.has_lobby and may_remove_spectators(scene.update)
        if sees_spectators or removable(scene.update, {}, table.user_id):
            label = "See who is watching, remove or let back…" if sees_spectators else "Remove someone…"
            items.append(Button("r", label, lambda: self._screen.run_worker(self._removals(scene))))
        if scene.phase == "over" and scene.view.get("summary"):
            items += table.finished_game_buttons(scene.seat)
        if table.tournament:
            items.append(Button("n", "The tournament: standings, withdraw, direct…", table.move_on))
        if invite := table.session.invites.waiting:
            label = f"Accept {clip(invite['inviter']['name'], 20)}'s invite"
            items.append(Button("j", label, partial(self._accept, invite)))
        if table.has_lobby and scene.action("table.invite"):
            items.append(Button("v", "Invite a recent partner…", partial(self.recent_partners, scene)))
        if table.has_lobby and "daily" not in scene.view:
            items.append(Button("i", "Show and copy the invite link", self._invite))
            items.append(Button("m", "Mute someone…", partial(self._mutes, scene)))
        bell = "Stop ringing on my turn" if self._profile.bell else "Ring the bell on my turn"
        items.append(Button("b", bell, self._toggle_bell))
        forced = (
            "Stop playing forced cards for me" if self._profile.play_forced else "Play forced cards for me"
        )
        items.append(Button("f", forced, self._toggle_forced))
        keeping = ", keeping my seat" if scene.seat is not None and scene.phase != "over" else ""
        if table.has_lobby:
            items.append(Button("l", f"Go to the lobby{keeping}", table.go_back))
            if scene.action("table.leave") and not table.tournament:
                started = scene.seat is not None and scene.phase != "waiting"
                cost = cost_of_leaving(rated=scene.view["settings"]["rated"])
                note = f"{cost}A bot takes your seat, and you will not see your cards again." * started
                leave = partial(self.confirm, "Leave for good?", note, "Leave the table", table.leave)
                items.append(Button("x", "Leave the table for good…", leave))
        items.append(Button("q", f"Quit{keeping}", self._screen.app.exit))
        self._screen.app.push_screen(Menu("Menu", items))

    def seat(self, scene: Scene, seat: int) -> None:
        button, action = self._table.button, partial(scene.action, seat=seat)
        player, name, mine = scene.view["seats"][seat], scene.name(seat), seat == scene.seat
        items = [
            self._way_in(scene, way, "s") for way in ways_in(scene.update["actions"]) if way["seat"] == seat
        ]
        move = f"Swap seats with {name}" if player else "Move to this seat"
        items += button("s", move, action("table.change_seat"))
        if add_bot := action("table.add_bot"):
            items.append(Button("b", "Seat a bot here…", partial(self.bots, scene, add_bot)))
        if player and scene.action("table.swap"):
            items.append(Button("w", "Swap with another seat…", partial(self.partners, scene, seat)))
        if not mine:
            if remove := action("table.remove"):
                items.append(Button("x", f"Remove {name}", partial(self._remove, scene, name, remove)))
        elif scene.phase == "waiting" and not self._table.tournament:
            hosting = scene.view["host"] == self._table.user_id
            items += button(
                "u", "Stand up and watch" + ", no longer as host" * hosting, scene.action("table.leave")
            )
        else:
            items += button("b", "Take my seat back", scene.action("table.back"))
        items += button("b", f"Let a bot stand in for {'me' if mine else name}", action("table.stand_in"))
        if player and not mine and not player.get("level"):
            items.append(self._mute("m", player["id"], name))
        if items:
            self._screen.app.push_screen(Menu(scene.seat_name(seat) + f": {name}" * bool(player), items))
        else:
            self._screen.notify("There is nothing to do with that seat now.", timeout=2)

    def partners(self, scene: Scene, moving: int | None = None) -> None:
        """For the host: draw for partners, or swap any two seats, or the `moving` one with another."""
        seats, own = scene.view["seats"], scene.seat
        pairs = [
            pair
            for pair in combinations(range(scene.seat_count), 2)
            if any(seats[seat] for seat in pair) and moving in (None, *pair)
        ]
        items = self._table.button("d", "Draw for partners", scene.action("table.draw"))
        for key, (one, other) in zip(_MENU_KEYS, pairs, strict=False):
            label = f"Swap {clip(scene.name(one), 10)} and {clip(scene.name(other), 10)}"
            if own is not None:
                moved = {one: other, other: one}
                partners = [moved.get(seat, seat) for seat in partners_of(scene.view, moved.get(own, own))]
                names = [scene.name(seat) for seat in partners if seats[seat]]
                label += f": you play with {clip(listed(names), 10)}" if names else ""
            items.append(Button(key, label, partial(self._table.send, "table.swap", seats=[one, other])))
        self._screen.app.push_screen(Menu("Partners", items, f"Now: {describe_sides(scene.view)}."))

    def choose_seat(self, scene: Scene, ways: list[Action]) -> None:
        items = [self._way_in(scene, way, str(way["seat"] + 1)) for way in ways]
        self._screen.app.push_screen(Menu("Which seat?", items, f"Now: {describe_sides(scene.view)}."))

    def _way_in(self, scene: Scene, way: Action, key: str) -> Button:
        """One of the ways in which a spectator could come to hold a seat."""
        label = clip(upper_first(describe_way_in(way, scene.view)), 48)
        return Button(key, label, partial(self._table.perform, way))

    def seat_bots(self, scene: Scene, action: Action, **fields: object) -> None:
        """Perform `table.add_bot` or `table.fill`, asking first if it is not this player's to decide."""
        perform = partial(self._table.perform, action, **fields)
        if shuts_friends_out(scene.view, self._table.user_id, action.get("seat")):
            self.confirm("Fill the table with bots?", FRIENDS_MAY_COME, "Seat the bots anyway", perform)
        else:
            perform()

    def bots(self, scene: Scene, action: Action) -> None:
        """Ask for a level, and then seat the bots."""
        self._screen.run_worker(self._choose_level(scene, action), group="levels", exclusive=True)

    async def _choose_level(self, scene: Scene, action: Action) -> None:
        screen = self._screen
        if (catalogue := await screen.attempt(screen.session.catalogue())) is None or not screen.is_active:
            return
        items = [
            Button(
                key,
                f"{level['name'].capitalize()}: {level['description']}",
                partial(self.seat_bots, scene, action, level=level["name"]),
            )
            for key, level in zip(_MENU_KEYS, catalogue["levels"], strict=False)
        ]
        heading = "Which bot?" if "seat" in action else "Fill the empty seats with which bots?"
        screen.app.push_screen(Menu(heading, items))

    def settings(self, scene: Scene) -> None:
        self._screen.run_worker(self._change_settings(scene), group="settings", exclusive=True)

    async def _change_settings(self, scene: Scene) -> None:
        screen = self._screen
        if (catalogue := await screen.attempt(screen.session.catalogue())) is None:
            return
        current = scene.view["settings"]
        options = [option for option in catalogue["settings"] if option["name"] in scene.changeable]
        draft = SettingsDraft(options, current)

        async def configure(chosen: Chosen) -> None:
            await screen.session.client.send("table.configure", table=self._table.table, **chosen.fields)

        screen.app.push_screen(
            SettingsForm(
                "Settings", "Change them", screen.session, catalogue, current["rules"], draft, configure
            )
        )

    def _offers(self, scene: Scene) -> list[Button]:
        offer = partial(self._table.send, "offer", turn=scene.turn)
        claim, concede = partial(offer, kind="claim"), partial(offer, kind="concede")
        showing = "Everyone will see your cards, whether or not the others agree."
        losing = (
            "If your partner agrees, the other team wins." if has_teams(scene.view) else "You lose at once."
        )
        kinds = {
            "claim": Button(
                "c", "Claim the rest…", partial(self.confirm, "Claim the rest?", showing, "Claim", claim)
            ),
            "take_back": Button("u", "Ask to take back my last move", partial(offer, kind="take_back")),
            "concede": Button(
                "g", "Concede the game…", partial(self.confirm, "Concede?", losing, "Concede", concede)
            ),
        }
        return [button for kind, button in kinds.items() if kind in scene.offers]

    def confirm(self, question: str, note: str, label: str, press: Press, key: str = "y") -> None:
        self._screen.app.push_screen(confirmation(question, note, label, press, key))

    async def _removals(self, scene: Scene) -> None:
        watching: dict[str, str] = {}
        if may_remove_spectators(scene.update):
            if not (answer := await self._screen.request("table.spectators", table=self._table.table)):
                return
            watching = {person["id"]: person["name"] for person in answer["spectators"]}
        # Someone who spoke and left can still be kept from coming back.
        gone = {user: name for user, name in self._chat_panel.speakers.items() if user not in watching}
        choices: list[tuple[str, Press]] = [
            (f"Let {person['name']} come back", partial(self._table.perform, action))
            for person in scene.view.get("removed", ())
            if (action := scene.action("table.readmit", user=person["id"]))
        ]
        for user, (name, remove) in removable(scene.update, watching | gone, self._table.user_id).items():
            place = "watching" if user in watching else "not here now"
            where = scene.seat_name(remove["seat"]) if "seat" in remove else place
            choices.append((f"Remove {name} ({where})", partial(self._remove, scene, name, remove)))
        note = "Nobody is watching." if may_remove_spectators(scene.update) and not watching else ""
        items = [Button(key, *choice) for key, choice in zip(_MENU_KEYS, choices, strict=False)]
        self._screen.app.push_screen(Menu("Who is at the table", items, note))

    def _remove(self, scene: Scene, name: str, action: Action) -> None:
        player = scene.view["seats"][action["seat"]] if "seat" in action else None
        remove = partial(self._table.perform, action)
        note = "A bot takes their seat." if player and scene.phase != "waiting" else ""
        if player and player.get("level"):
            remove()
        elif scene.view["host"] != self._table.user_id:
            self.confirm(f"Remove {name}?", f"{note} They may come back.".strip(), "Remove", remove)
        else:
            items = [
                Button("t", "For now: they may come back", partial(remove, ban=False)),
                Button("g", "For good: no seat, no watching, no chat", partial(remove, ban=True)),
            ]
            note = f"{note} They are told, and you can let them back from the menu.".strip()
            self._screen.app.push_screen(Menu(f"Remove {name}?", items, note))

    def _seats(self, scene: Scene) -> None:
        items = [
            Button(
                str(seat + 1),
                f"{scene.seat_name(seat)}: {player['name'] if player else 'empty'}",
                partial(self.seat, scene, seat),
            )
            for seat, player in enumerate(scene.view["seats"])
        ]
        self._screen.app.push_screen(Menu("Seats", items))

    def _mutes(self, scene: Scene) -> None:
        people = {s["id"]: s["name"] for s in scene.view["seats"] if s and not s.get("level")}
        people |= self._chat_panel.speakers
        people.pop(self._table.user_id, None)
        items = [self._mute(key, *person) for key, person in zip(_MENU_KEYS, people.items(), strict=False)]
        note = "Their chat is hidden from you, and they are not told." if items else "Nobody else is here."
        self._screen.app.push_screen(Menu("Mute", items, note))

    def _mute(self, key: str, user: str, name: str) -> Button:
        def toggle() -> None:
            self._profile.muted ^= {user}
            self._screen.save_profile()
            self._chat_panel.rewrite()

        return Button(key, f"{'Unmute' if user in self._profile.muted else 'Mute'} {name}", toggle)

    def _toggle_bell(self) -> None:
        self._profile.bell = not self._profile.bell
        self._screen.save_profile()

    def _toggle_forced(self) -> None:
        self._profile.play_forced = not self._profile.play_forced
        self._screen.save_profile()

    def _accept(self, invite: Invite) -> None:
        self._table.session.invites.take()
        self._screen.run_worker(self._screen.accept(invite))

    def recent_partners(self, scene: Scene) -> None:
        self._screen.run_worker(self._choose_partner(scene), group="partners", exclusive=True)

    async def _choose_partner(self, scene: Scene) -> None:
        screen = self._screen
        if (
            partners := await screen.attempt(screen.session.invites.partners())
        ) is None or not screen.is_active:
            return
        seated = {player["id"] for player in scene.view["seats"] if player}
        absent = [partner for partner in partners if partner["id"] not in seated]
        items = [
            Button(key, describe_partner(partner), partial(self._invite_partner, partner))
            for key, partner in zip(_MENU_KEYS, absent, strict=False)
        ]
        items.append(Button("i", "Show and copy the invite link", self._invite))
        nobody = "All your recent partners are at this table." if partners else NO_PARTNERS
        note = "Whoever is on is told at once." if absent else nobody
        screen.app.push_screen(Menu("Invite a recent partner", items, note))

    def _invite_partner(self, partner: RecentPartner) -> None:
        screen, table = self._screen, self._table.table

        async def send() -> None:
            if (reached := await screen.attempt(screen.session.invites.send(table, partner))) is not None:
                words = describe_delivery(partner, reached, screen.session.invite(table))
                screen.notify(words, markup=False, timeout=5 if reached else 15)

        screen.run_worker(send())

    def _invite(self) -> None:
        link = self._screen.session.invite(self._table.tournament or self._table.table) or ""
        self._screen.app.copy_to_clipboard(link)
        self._screen.notify(link, title="Copied, if your terminal allows it", markup=False, timeout=15)
