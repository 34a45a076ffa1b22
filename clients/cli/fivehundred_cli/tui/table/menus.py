"""Everything at a table that is not a move. The server judges each request; these only offer them."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from ...words.text import SEAT_NAMES
from ..buttons import Button
from ..canvas import Press, clip
from ..dialogs import Menu
from ..settings import SettingsForm
from .scene import Scene

if TYPE_CHECKING:
    from .screen import TableScreen

_MENU_KEYS = "123456789abcdefghijklmnopqrstuvwxyz"


class Menus:
    def __init__(self, screen: TableScreen) -> None:
        self._screen = screen
        self._profile = screen.session.profile

    def main(self, scene: Scene) -> None:
        screen, view = self._screen, scene.view
        playing = scene.seat is not None and scene.phase not in ("waiting", "over")
        items = [Button("s", "Seats…", partial(self._seats, scene))]
        items += self._offers(scene)
        if playing and view["settings"]["private"]:
            command, label = ("table.resume", "Resume") if view.get("paused") else ("table.pause", "Pause")
            items.append(Button("p", f"{label} the game", partial(screen.order, command)))
        if screen.is_host and scene.phase == "waiting":
            items.append(Button("e", "Change the settings…", self.settings))
        elif screen.is_host and screen.has_lobby and scene.phase != "over":
            allowed = view["settings"]["spectators"]
            toggle = partial(screen.order, "table.configure", spectators=not allowed)
            items.append(Button("w", "Bar spectators" if allowed else "Allow spectators", toggle))
        if screen.has_lobby:
            items.append(Button("i", "Show and copy the invite link", self._invite))
            items.append(Button("m", "Mute someone…", partial(self._mutes, scene)))
        bell = "Stop ringing on my turn" if self._profile.bell else "Ring the bell on my turn"
        items.append(Button("b", bell, self._toggle_bell))
        keeping = ", keeping my seat" if scene.seat is not None and scene.phase != "over" else ""
        if screen.has_lobby:
            items.append(Button("l", f"Go to the lobby{keeping}", screen.go_back))
            if keeping:
                note = "A bot takes your seat, and you will not see your cards again." * playing
                leave = partial(self._confirm, "Give up your seat?", note, "Leave the table", screen.leave)
                items.append(Button("x", "Leave the table for good…", leave))
        items.append(Button("q", f"Quit{keeping}", screen.app.exit))
        screen.app.push_screen(Menu("Menu", items))

    def seat(self, scene: Scene, seat: int) -> None:
        screen, player = self._screen, scene.view["seats"][seat]
        order, name = partial(screen.order, seat=seat), scene.name(seat)
        seated, mine = scene.seat is not None, seat == scene.seat
        items = self.ways_into(scene, seat)
        if scene.phase == "waiting":
            if seated and (player is None or player.get("level")):
                label = f"Swap seats with {name}" if player else "Move to this seat"
                items.append(Button("s", label, partial(order, "table.change_seat")))
            if player is None and (seated or screen.is_host):
                items.append(Button("b", "Seat a bot here…", partial(self.bots, "table.add_bot", seat=seat)))
            absent = seated and player and not player["present"] and not scene.view["settings"]["private"]
            if player and not mine and (screen.is_host or absent):
                items.append(Button("x", f"Remove {name}", partial(order, "table.remove")))
            if mine:
                items.append(Button("u", "Stand up and watch", partial(screen.order, "table.leave")))
        elif seated and scene.phase != "over" and not player.get("level"):
            # Someone who is connected may still have kept the table waiting for too long.
            awaited = seat == scene.view["to_act"] or seat in scene.view.get("waiting_for", ())
            if mine and player.get("stand_in"):
                items.append(Button("b", "Take my seat back", partial(screen.order, "table.back")))
            elif (mine or awaited or not player["present"]) and not player.get("stand_in"):
                label = f"Let a bot stand in for {'me' if mine else name}"
                items.append(Button("b", label, partial(order, "table.stand_in")))
        if player and not mine and not player.get("level"):
            items.append(self._mute("m", player["id"], name))
        if items:
            screen.app.push_screen(Menu(SEAT_NAMES[seat] + f": {name}" * bool(player), items))
        else:
            screen.notify("There is nothing to do with that seat now.", timeout=2)

    def ways_into(self, scene: Scene, seat: int) -> list[Button]:
        player, order = scene.view["seats"][seat], partial(self._screen.order, seat=seat)
        if scene.seat is not None or scene.phase == "over":
            return []
        if player is None:
            return [Button("s", "Sit here", partial(order, "table.join"))]
        if scene.view["settings"]["private"]:
            if player.get("open") or not player["present"]:
                return [
                    Button(
                        "a", f"Ask for {clip(scene.name(seat), 14)}'s seat", partial(order, "table.ask_seat")
                    )
                ]
        elif player.get("open") and not player.get("successor"):
            return [Button("s", f"Play {SEAT_NAMES[seat]} from the next deal", partial(order, "table.join"))]
        return []

    def bots(self, command: str, **fields: int) -> None:
        self._screen.run_worker(self._choose_level(command, fields), group="levels", exclusive=True)

    async def _choose_level(self, command: str, fields: dict[str, int]) -> None:
        screen = self._screen
        if (published := await screen.rule_options()) is None or not screen.is_active:
            return
        items = [
            Button(
                key,
                f"{level['name'].capitalize()}: {level['description']}",
                partial(screen.order, command, level=level["name"], **fields),
            )
            for key, level in zip(_MENU_KEYS, published["levels"], strict=False)
        ]
        screen.app.push_screen(
            Menu("Which bot?" if fields else "Fill the empty seats with which bots?", items)
        )

    def settings(self) -> None:
        self._screen.run_worker(self._change_settings(), group="settings", exclusive=True)

    async def _change_settings(self) -> None:
        screen = self._screen
        if screen.scene is None or (published := await screen.rule_options()) is None:
            return
        now = screen.scene.view["settings"]
        form = SettingsForm("Settings", "Change them", screen.session.client, published, now["rules"], now)
        chosen = await screen.app.push_screen_wait(form)
        if chosen and await screen.request("table.configure", table=screen.table, **chosen):
            self._profile.rules = chosen["rules"]
            screen.remember()

    def _offers(self, scene: Scene) -> list[Button]:
        offer = partial(self._screen.order, "offer", turn=scene.turn)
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
        return [button for kind, button in kinds.items() if kind in scene.you.get("offers", ())]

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
        people |= self._screen.chat_panel.speakers
        people.pop(self._screen.me, None)
        items = [self._mute(key, *person) for key, person in zip(_MENU_KEYS, people.items(), strict=False)]
        note = "Their chat is hidden from you, and they are not told." if items else "Nobody else is here."
        self._screen.app.push_screen(Menu("Mute", items, note))

    def _mute(self, key: str, user: str, name: str) -> Button:
        def toggle() -> None:
            self._profile.muted ^= {user}
            self._screen.remember()
            self._screen.chat_panel.rewrite()

        return Button(key, f"{'Unmute' if user in self._profile.muted else 'Mute'} {name}", toggle)

    def _toggle_bell(self) -> None:
        self._profile.bell = not self._profile.bell
        self._screen.remember()

    def _invite(self) -> None:
        link = self._screen.session.invite(self._screen.table) or ""
        self._screen.app.copy_to_clipboard(link)
        self._screen.notify(link, title="Copied, if your terminal allows it", markup=False, timeout=15)
