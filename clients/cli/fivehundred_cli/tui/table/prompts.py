"""The line under the felt: what the table waits for, and what this viewer can do about it."""

import math
from collections.abc import Hashable, Sequence
from functools import partial
from typing import NamedTuple

from ...updates import bots_hold_friends_seats, has_teams, ways_in
from ...words.narration import describe_offer
from ...words.seating import (
    ASK_FOR_A_BOTS_SEAT,
    describe_partnering,
    describe_unseating,
    describe_wait,
    larger_game_name,
)
from ...words.text import bid_label, card_label, harmless, listed, suit_name
from ..buttons import Button
from ..canvas import clip
from .controller import TableController
from .menus import Menus
from .moves import Moves
from .scene import Scene


class Prompt(NamedTuple):
    words: str
    buttons: Sequence[Button] = ()
    # The table is waiting for this viewer.
    yours: bool = False
    # Names a prompt that came unasked. It keeps clear of the move's buttons, and of keys meant for them.
    interruption: Hashable = None


class Prompts:
    def __init__(self, table: TableController, menus: Menus, moves: Moves) -> None:
        self._table, self._menus, self._moves = table, menus, moves

    def for_scene(self, scene: Scene) -> Prompt:
        prompt = self._for_phase(scene)
        if scene.phase == "play" and not prompt.interruption and not self._moves.selection.hint:
            return prompt._replace(words=_partner_news(scene) + prompt.words)
        return prompt

    def _for_phase(self, scene: Scene) -> Prompt:
        if scene.trick_up and not scene.legal:
            return Prompt(_trick_winner(scene))
        if scene.phase == "waiting":
            return self._knock(scene) or self._before_the_game(scene)
        if scene.phase == "over":
            return self._after_the_game(scene)
        if interruption := self._offer(scene) or self._seat_request(scene) or self._pause_or_stand_in(scene):
            return interruption
        if scene.legal:
            prompt, selection = your_move(self._moves, scene), self._moves.selection
            return prompt._replace(words=selection.hint) if selection.hint and not selection.sent else prompt
        prompt = self._between_hands(scene) if scene.phase == "scored" else self._their_move(scene)
        return prompt if scene.seat is not None else self._with_ways_in(prompt, scene)

    def _knock(self, scene: Scene) -> Prompt | None:
        button, larger, knocking = (
            self._table.button,
            larger_game_name(scene.view),
            scene.view.get("knocking"),
        )
        if not knocking:
            return None
        if knocking["id"] == self._table.user_id:
            return Prompt(f"You have asked to make it {larger}. Waiting for the host.")
        buttons = button("y", "Add a seat", scene.action("table.answer_knock", accept=True))
        buttons += button("n", "Refuse", scene.action("table.answer_knock", accept=False))
        words = f"{harmless(knocking['name'])} asks to make it {larger}."
        return Prompt(words, buttons, True, ("knock", knocking["id"])) if buttons else None

    def _before_the_game(self, scene: Scene) -> Prompt:
        seats, button = scene.view["seats"], self._table.button
        empty, seated = seats.count(None), scene.seat is not None
        ready, fill = scene.action("table.ready"), scene.action("table.fill")
        bots_at = scene.view.get("offer_bots_at")
        suggest_bots = bool(seated and fill and bots_at and not scene.seconds_until(bots_at))
        if seated:
            buttons = button("enter", "I'm ready", ready, main=True)
        else:
            buttons = button("enter", "Sit down", scene.action("table.join", seat=None), main=True)
        buttons += button(
            "k", f"Ask to make it {larger_game_name(scene.view)}", scene.action("table.knock"), main=True
        )
        if fill:
            buttons += [
                Button("f", "Fill with bots", partial(self._menus.seat_bots, scene, fill), suggest_bots),
                Button("l", "Level…", partial(self._menus.bots, scene, fill)),
            ]
        if scene.action("table.swap") and has_teams(scene.view):
            buttons.append(Button("s", "Partners…", partial(self._menus.partners, scene)))
        if scene.changeable:
            buttons.append(Button("e", "Settings", partial(self._menus.settings, scene)))
        unseating = [
            (at, seat) for seat, player in enumerate(seats) if player and (at := player.get("unseat_at"))
        ]
        if "tournament" in scene.view and scene.view.get("paused"):
            words = "The director has paused the tournament."
        elif reason := scene.update.get("cannot_sit"):
            words = reason
        elif not seated and bots_hold_friends_seats(scene.view) and not scene.changeable:
            words = ASK_FOR_A_BOTS_SEAT
        elif unseating:
            at, seat = min(unseating, key=lambda each: (each[1] != scene.seat, each[0]))
            words = describe_unseating(scene.view, seat, scene.seat, math.ceil(scene.seconds_until(at)))
        elif suggest_bots:
            words = "Nobody else has come yet. Play with bots?"
        else:
            words = describe_wait(scene.view, scene.seat) + f" {describe_partnering(scene.view)}" * bool(
                empty
            )
        return Prompt(words, buttons, suggest_bots or bool(ready and not empty))

    def _after_the_game(self, scene: Scene) -> Prompt:
        table = self._table
        if table.tournament:
            standings = Button("enter", "Standings", table.move_on, main=True)
            return Prompt("The game is over. The standings come next.", [standings], interruption="over")
        looking_back = table.finished_game_buttons(scene.seat)[:-1] if scene.view.get("summary") else []
        if day := scene.view.get("daily"):
            compare = Button("enter", "Compare", partial(table.show_daily, day), main=True)
            lobby = Button("l", "Lobby", table.go_back)
            return Prompt("The daily deal is over.", [compare, *looking_back, lobby], interruption="over")
        following = scene.update.get("next_table")
        words, buttons = "The game is over.", []
        if scene.action("table.rematch"):
            words = "A rematch is waiting for you." if following else words
            buttons.append(
                Button("a", "Join the rematch" if following else "Play again", table.rematch, True)
            )
            if scene.action("table.rematch", partners="rotate") and has_teams(scene.view):
                buttons.append(Button("w", "New partners", partial(table.rematch, partners="rotate")))
        elif following:
            words = "They are playing again."
            buttons.append(Button("a", "Watch the rematch", partial(table.follow, following), main=True))
        buttons += looking_back
        buttons.append(
            Button("l", "Lobby", table.go_back) if table.has_lobby else Button("q", "Quit", table.go_back)
        )
        return Prompt(words, buttons, interruption=("over", following))

    def _offer(self, scene: Scene) -> Prompt | None:
        if not (offer := scene.view.get("offer")):
            return None
        # The felt shows a claimer's cards.
        words = describe_offer(offer, scene.view, scene.seat, with_cards=False)
        countdown = f"{math.ceil(scene.seconds_until(offer['deadline']))}s"
        if scene.seat not in offer["waiting_for"]:
            return Prompt(f"{words} ({countdown})")
        answer = partial(self._table.send, "answer", offer=offer["id"])
        yes, no = partial(answer, accept=True), partial(answer, accept=False)
        if offer["kind"] == "concede":
            # Not y again, which a key held down would press.
            yes = partial(
                self._menus.confirm, "Concede?", "The other team wins.", "Give up the game", yes, "g"
            )
        buttons = (Button("y", "Agree", yes), Button("n", "Play on", no), Button(countdown, "to answer"))
        return Prompt(words, buttons, True, ("offer", offer["id"]))

    def _seat_request(self, scene: Scene) -> Prompt | None:
        for seat, player in enumerate(scene.view["seats"]):
            if player and (asker := player.get("asked_by")):
                answer = partial(scene.action, "table.answer_seat", seat=seat)
                buttons = self._table.button("y", "Give the seat", answer(accept=True))
                buttons += self._table.button("n", "Refuse", answer(accept=False))
                if buttons:
                    who, whose = harmless(asker["name"]), scene.name(seat)
                    words = f"{who} asks for {whose}'s seat, and would see its cards."
                    return Prompt(words, buttons, True, ("seat", seat, asker["id"]))
        return None

    def _pause_or_stand_in(self, scene: Scene) -> Prompt | None:
        if scene.view.get("paused"):
            resume = self._table.button("p", "Resume", scene.action("table.resume"), main=True)
            by = scene.view.get("paused_by")
            prompt = Prompt(f"{harmless(by)} has paused the game." if by else "The game is paused.", resume)
            if scene.seat is None:
                prompt = self._with_ways_in(prompt, scene)
            return prompt._replace(interruption="paused")
        own = None if scene.seat is None else scene.view["seats"][scene.seat]
        if own and own.get("stand_in"):
            back = self._table.button("b", "I'm back", scene.action("table.back"), main=True)
            return Prompt("A bot is standing in for you.", back)
        return None

    def _between_hands(self, scene: Scene) -> Prompt:
        if go_on := self._table.button("enter", "Go on", scene.action("table.go_on"), main=True):
            return Prompt("The next hand is dealt when everyone has read the score.", go_on, True)
        if waiting_for := scene.view.get("waiting_for"):
            return Prompt(f"Waiting for {listed([scene.name(seat) for seat in waiting_for])} to go on.")
        return Prompt("The next hand is coming.")

    def _their_move(self, scene: Scene) -> Prompt:
        seat = scene.view["to_act"]
        if seat is None or not (player := scene.view["seats"][seat]):
            return Prompt("")
        name = scene.name(seat)
        if not player["present"] and not player.get("stand_in") and not player.get("open"):
            label, stand_in = (
                f"Let a bot stand in for {clip(name, 24)}",
                scene.action("table.stand_in", seat=seat),
            )
            return Prompt(f"{name} is away.", self._table.button("b", label, stand_in), False, ("away", seat))
        doing = {"auction": "to bid", "exchange": "has the kitty, and is discarding"}.get(
            scene.phase, "to play"
        )
        doing += f" from their {scene.view['source']}" if "source" in scene.view else ""
        sitting_out = scene.seat in scene.view["out"]
        return Prompt(f"{name} {doing}." + " You sit out this misère." * sitting_out)

    def _with_ways_in(self, prompt: Prompt, scene: Scene) -> Prompt:
        """Add how a spectator could come to play."""
        me, buttons = self._table.user_id, list(prompt.buttons)
        for seat, player in enumerate(scene.view["seats"]):
            if player and "successor" in player and player["successor"]["id"] == me:
                return prompt._replace(
                    buttons=[*buttons, Button("✓", f"You play {scene.seat_name(seat)} from the next deal")]
                )
            if player and "asked_by" in player and player["asked_by"]["id"] == me:
                return prompt._replace(
                    buttons=[*buttons, Button("…", f"You have asked for {scene.name(seat)}'s seat")]
                )
        if ways := ways_in(scene.update["actions"]):
            label = "Take a seat from the next deal…" if scene.action("table.join") else "Ask for a seat…"
            buttons.append(
                Button("j", label, partial(self._menus.choose_seat, scene, ways), main=not buttons)
            )
        return prompt._replace(buttons=buttons)


def _partner_news(scene: Scene) -> str:
    contract, partner = scene.view["contract"], scene.view["partner"]
    if not contract:
        return ""
    whose = "your" if contract["seat"] == scene.seat else f"{clip(scene.name(contract['seat']), 12)}'s"
    if scene.partner_just_shown and partner is not None:
        who = "You are" if partner == scene.seat else f"{clip(scene.name(partner), 12)} is"
        return f"★ {who} {whose} partner! "
    return f"You are {whose} secret partner. " * scene.is_secret_partner


def _trick_winner(scene: Scene) -> str:
    winner = scene.view["last_winner"]
    if winner is None:
        return ""
    return "You win the trick." if winner == scene.seat else f"{scene.name(winner)} wins the trick."


def your_move(moves: Moves, scene: Scene) -> Prompt:
    legal, selection = scene.legal, moves.selection
    picked, make = selection.picked, partial(moves.make, scene)
    if selection.sent:
        return Prompt("Sending…", yours=True)
    if "bids" in legal:
        buttons = [Button("←↑↓→", "Choose"), Button("7h 8n m o", "Type a bid")]
        may_pass = "PASS" in legal["bids"]
        buttons += [Button("p", "Pass")] * may_pass
        if picked:
            label = (
                "Pass" if picked == "PASS" else f"Bid {bid_label(picked)} for {legal['bid_values'][picked]}"
            )
            buttons.append(Button("enter", label, make, main=True))
        return Prompt(
            "Your bid."
            + " As dealer, you may not pass." * (not may_pass)
            + " That one cannot be made now." * (selection.missed and not picked),
            buttons,
            True,
        )
    buttons = [Button("←→", "Choose")]
    if "discard" in legal:
        count, marked = legal["discard"], len(selection.discards)
        mark = partial(moves.click, scene, picked) if picked else None
        buttons.append(Button("space", "Keep" if picked in selection.discards else "Mark", mark))
        if marked == count:
            buttons.append(
                Button("enter", "Discard " + " ".join(map(card_label, selection.discards)), make, True)
            )
        then = " Then call a partner." * ("calls" in legal)
        return Prompt(
            f"The kitty is yours. Mark {count} cards to discard ({marked} so far).{then}", buttons, True
        )
    buttons.append(Button("s c d h", "By suit"))
    if picked:
        buttons.append(Button("enter", f"Play {card_label(picked)}", make, main=True))
    trick = scene.view["trick"]
    words = "Your turn." if trick else "You win the trick. Your lead." if scene.trick_up else "Your lead."
    if source := scene.view.get("source"):
        words = f"{words.removesuffix('.')}, from your {source}."
    if trick and trick[0].get("suit"):
        words += f" The joker calls for {suit_name(trick[0]['suit'])}."
    return Prompt(words, buttons, True)
