"""The two lines under the felt: the server's prompt or else whose turn it is, and a key for each answer."""

from functools import partial

from fivehundred_client import protocol
from fivehundred_client.protocol import Action

from ...updates import has_teams, is_secret_partner, ways_in
from ...words.language import t
from ...words.table import describe_turn_of, time_left
from ..canvas import Button, clip
from ..daily import show_daily
from .controller import TableController
from .finished_game import FinishedGameActions
from .menus import Menus
from .moves import Moves, Prompt, trick_won, your_move
from .scene import Scene

_KEYS = {
    "table.ready": "enter", "table.join": "enter", "table.go_on": "enter", "table.fill": "f",
    "table.knock": "k", "table.resume": "p", "table.back": "b", "table.stand_in": "b", "table.rematch": "a",
    "table.remove": "x",
}  # fmt: skip
# These come unasked, in the middle of play.
_INTERRUPTING = ("paused", "away", "over")


class Prompts:
    def __init__(self, table: TableController, menus: Menus, moves: Moves) -> None:
        self._table, self._menus, self._moves = table, menus, moves

    def for_scene(self, scene: Scene) -> Prompt:
        prompts, selection = scene.prompts, self._moves.selection
        if scene.trick_up and not scene.legal:
            return Prompt(_with_partner(scene, trick_won(scene)))
        if prompts and prompts[0]["role"] != "aside":
            return self._of_the_server(scene, prompts)
        if not scene.legal:
            words = _with_partner(scene, describe_turn_of(scene.view, scene.seat))
            return Prompt(
                _with_aside(scene, words, prompts), self._answers(scene, prompts) + self._onward(scene)
            )
        move = your_move(self._moves, scene)
        hint = "" if selection.sent else selection.hint
        return move._replace(words=hint or _with_partner(scene, move.words))

    def _of_the_server(self, scene: Scene, prompts: list[protocol.Prompt]) -> Prompt:
        first = prompts[0]
        words, until, yours = first["text"], first.get("until"), first.get("yours", False)
        identity = (words, until)
        if until:
            words = t.tui.countdown(text=words, left=time_left(scene.seconds_until(until), short=True))
        if first["role"] == "question" and yours:
            return Prompt(words, self._answers(scene, [first]), yours, identity)
        buttons = self._answers(scene, prompts)
        # Going on without someone needs the room, and setting up is in the menu too.
        if scene.phase == "waiting" and not any(button.key == "x" for button in buttons):
            buttons += self._setting_up(scene)
        elif scene.phase == "over":
            buttons += self._afterwards(scene)
        buttons += self._onward(scene) if scene.phase != "over" else []
        interruption = identity if first["kind"] in _INTERRUPTING else None
        return Prompt(_with_aside(scene, words, prompts), buttons, yours, interruption)

    def _answers(self, scene: Scene, prompts: list[protocol.Prompt]) -> list[Button]:
        actions = [action for prompt in prompts for action in prompt.get("answers", ())]
        buttons: dict[str, Button] = {}
        for action in actions:
            if (key := _key(action)) and key not in buttons:
                button = self._table.button(key, action, main=not buttons and key != "y")[0]
                buttons[key] = (
                    button._replace(short=t.tui.new_partners()) if action.get("partners") else button
                )
        if ways := ways_in(actions):
            choose = partial(self._menus.choose_seat, scene, ways)
            label = t.tui.way_in(free=ways[0]["command"] == "table.join")
            buttons["j"] = Button("j", label, choose, main=not buttons)
        return list(buttons.values())

    def _onward(self, scene: Scene) -> list[Button]:
        table = self._table
        if not (scene.may_go and (row := table.session.next_game(table.table))):
            return []
        label = t.list.labelled(first=t.slow.next_game(), last=clip(row["name"], 24))
        return [Button("g", label, partial(table.screen.go, table.session.watch, row["table"]), True)]

    def _setting_up(self, scene: Scene) -> list[Button]:
        buttons = []
        if fill := scene.action("table.fill"):
            buttons.append(Button("l", t.tui.level(), self._menus.later(self._menus.bots, fill)))
        if scene.action("table.swap") and has_teams(scene.view):
            buttons.append(Button("s", t.tui.partners(), partial(self._menus.partners, scene)))
        if scene.changeable:
            buttons.append(Button("e", t.common.settings(), self._menus.later(self._menus.settings, scene)))
        return buttons

    def _afterwards(self, scene: Scene) -> list[Button]:
        table, buttons = self._table, []
        if table.tournament:
            return [Button("enter", t.common.standings(), table.move_on, True)]
        if day := scene.view.get("daily"):
            compare = partial(table.screen.start, show_daily, table.screen, day)
            buttons.append(Button("enter", t.table.compare(), compare, True))
        elif (following := scene.update.get("next_table")) and not scene.action("table.rematch"):
            follow = partial(table.screen.go, table.session.watch, following)
            buttons.append(Button("a", t.table.watch_rematch(), follow, True))
        buttons += FinishedGameActions(table, scene.seat).buttons()[:-1] if scene.view.get("summary") else []
        key, label = ("l", t.common.lobby()) if table.has_lobby else ("q", t.common.quit())
        return [*buttons, Button(key, label, table.go_back)]


def _key(action: Action) -> str | None:
    """None for one of several seats, which are in a menu."""
    if "accept" in action:
        return "y" if action["accept"] else "n"
    if action.get("partners"):
        return "w"
    return None if ways_in([action]) else _KEYS.get(action["command"])


def _with_aside(scene: Scene, words: str, prompts: list[protocol.Prompt]) -> str:
    """Before the game there is room for only one of the two, and the aside is about the viewer."""
    aside = next((p["text"] for p in prompts if p["role"] == "aside" and not p.get("answers")), None)
    return t.list.sentences(first=words, last=aside) if aside and scene.phase != "waiting" else aside or words


def _with_partner(scene: Scene, words: str) -> str:
    contract, partner = scene.view["contract"], scene.view["partner"]
    is_news = any(event["type"] == "partner" for event in scene.update["events"])
    if contract and partner is not None and is_news:
        who = "you" if scene.seat == partner else "yours" if scene.seat == contract["seat"] else "other"
        news = t.table.partner_is(who=who, name=clip(scene.name(partner), 12))
        return t.tui.partner_news(news=news, text=words)
    if scene.phase == "play" and is_secret_partner(scene.view, scene.you):
        return t.tui.partner_news(news=t.table.secret_partner(), text=words)
    return words
