"""The table's menus, for everything that is not a move. They offer what the server lists in `actions`."""

from functools import partial

from fivehundred_client.protocol import (
    Action,
)

from ...words.text import SEAT_NAMES
from ..buttons import Button
from ..canvas import Press, clip
from ..dialogs import Menu
from ..settings import SettingsDraft, SettingsForm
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
        if table.has_lobby:
            items.append(Button("i", "Show and copy the invite link", self._invite))
            items.append(Button("m", "Mute someone…", partial(self._mutes, scene)))
        bell = "Stop ringing on my turn" if self._profile.bell else "Ring the bell on my turn"
        items.append(Button("b", bell, self._toggle_bell))
        keeping = ", keeping my seat" if scene.seat is not None and scene.phase != "over" else ""
        if table.has_lobby:
            items.append(Button("l", f"Go to the lobby{keeping}", table.go_back))
            if scene.seat is not None and scene.action("table.leave"):
                started = scene.phase != "waiting"
                note = "A bot takes your seat, and you will not see your cards again." * started
                leave = partial(self._confirm, "Give up your seat?", note, "Leave the table", table.leave)
                items.append(Button("x", "Leave the table for good…", leave))
        items.append(Button("q", f"Quit{keeping}", self._screen.app.exit))
        self._screen.app.push_screen(Menu("Menu", items))

    def seat(self, scene: Scene, seat: int) -> None:
        button, action = self._table.button, partial(scene.action, seat=seat)
        player, name, mine = scene.view["seats"][seat], scene.name(seat), seat == scene.seat
        items = self.ways_into(scene, seat)
        move = f"Swap seats with {name}" if player else "Move to this seat"
        items += button("s", move, action("table.change_seat"))
        if add_bot := action("table.add_bot"):
            items.append(Button("b", "Seat a bot here…", partial(self.bots, add_bot)))
        if not mine:
            items += button("x", f"Remove {name}", action("table.remove"))
        elif scene.phase == "waiting":
            items += button("u", "Stand up and watch", scene.action("table.leave"))
        else:
            items += button("b", "Take my seat back", scene.action("table.back"))
        items += button("b", f"Let a bot stand in for {'me' if mine else name}", action("table.stand_in"))
        if player and not mine and not player.get("level"):
            items.append(self._mute("m", player["id"], name))
        if items:
            self._screen.app.push_screen(Menu(SEAT_NAMES[seat] + f": {name}" * bool(player), items))
        else:
            self._screen.notify("There is nothing to do with that seat now.", timeout=2)

    def ways_into(self, scene: Scene, seat: int) -> list[Button]:
        """How a spectator could come to hold this seat."""
        if scene.seat is not None:
            return []
        sit = "Sit here" if scene.phase == "waiting" else f"Play {SEAT_NAMES[seat]} from the next deal"
        ask = f"Ask for {clip(scene.name(seat), 14)}'s seat"
        return [
            *self._table.button("s", sit, scene.action("table.join", seat=seat)),
            *self._table.button("a", ask, scene.action("table.ask_seat", seat=seat)),
        ]

    def bots(self, action: Action) -> None:
        """Ask for a level, and then perform `table.add_bot` or `table.fill`."""
        self._screen.run_worker(self._choose_level(action), group="levels", exclusive=True)

    async def _choose_level(self, action: Action) -> None:
        screen = self._screen
        if (catalogue := await screen.attempt(screen.session.catalogue())) is None or not screen.is_active:
            return
        items = [
            Button(
                key,
                f"{level['name'].capitalize()}: {level['description']}",
                partial(self._table.perform, action, level=level["name"]),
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
        form = SettingsForm("Settings", "Change them", screen.session, catalogue, current["rules"], draft)
        chosen = await screen.app.push_screen_wait(form)
        if chosen and await self._table.request("table.configure", **chosen.fields):
            self._profile.rules = chosen.rules
            screen.save_profile()

    def _offers(self, scene: Scene) -> list[Button]:
        offer = partial(self._table.send, "offer", turn=scene.turn)
        claim, concede = partial(offer, kind="claim"), partial(offer, kind="concede")
        showing = "Everyone will see your cards, whether or not the other team agrees."
        losing = "If your partner agrees, the other team wins."
        kinds = {
            "claim": Button(
                "c", "Claim the rest…", partial(self._confirm, "Claim the rest?", showing, "Claim", claim)
            ),
            "take_back": Button("u", "Ask to take back my last move", partial(offer, kind="take_back")),
            "concede": Button(
                "g", "Concede the game…", partial(self._confirm, "Concede?", losing, "Concede", concede)
            ),
        }
        return [button for kind, button in kinds.items() if kind in scene.offers]

    def _confirm(self, question: str, note: str, label: str, press: Press) -> None:
        items = [Button("n", "No, stay as I am", lambda: None), Button("y", label, press)]
        self._screen.app.push_screen(Menu(question, items, note))

    def _seats(self, scene: Scene) -> None:
        items = [
            Button(
                str(seat + 1),
                f"{SEAT_NAMES[seat]}: {player['name'] if player else 'empty'}",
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

    def _invite(self) -> None:
        link = self._screen.session.invite(self._table.table) or ""
        self._screen.app.copy_to_clipboard(link)
        self._screen.notify(link, title="Copied, if your terminal allows it", markup=False, timeout=15)
