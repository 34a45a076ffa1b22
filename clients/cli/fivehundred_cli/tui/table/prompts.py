"""The line under the felt: what the table waits for, and what this viewer can do about it."""

from __future__ import annotations

import math
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from ...words.narration import describe_offer
from ...words.text import SEAT_NAMES, bid_label, card_label, counted, harmless, listed, suit_name
from ..buttons import Button
from ..canvas import clip
from .scene import Scene

if TYPE_CHECKING:
    from .screen import TableScreen


class Prompt(NamedTuple):
    words: str
    buttons: tuple[Button, ...] = ()
    # The table is waiting for this viewer.
    yours: bool = False


def prompt_for(screen: TableScreen, scene: Scene) -> Prompt:
    if scene.trick_up and not scene.legal:
        return Prompt(_trick_winner(scene))
    if scene.phase == "waiting":
        return _before_the_game(screen, scene)
    if scene.phase == "over":
        return _after_the_game(screen, scene)
    if interruption := _interruption(screen, scene):
        return interruption
    if scene.legal:
        prompt, selection = _your_move(screen, scene), screen.moves.selection
        return prompt._replace(words=selection.hint) if selection.hint and not selection.sent else prompt
    prompt = _between_hands(screen, scene) if scene.phase == "scored" else _their_move(screen, scene)
    return prompt if scene.seat is not None else prompt._replace(buttons=_way_in(screen, scene))


def _trick_winner(scene: Scene) -> str:
    winner = scene.view["last_winner"]
    return "You win the trick." if winner == scene.seat else f"{scene.name(winner)} wins the trick."


def _before_the_game(screen: TableScreen, scene: Scene) -> Prompt:
    seats, order = scene.view["seats"], screen.order
    empty, seated = seats.count(None), scene.seat is not None
    unready = seated and not seats[scene.seat]["ready"]
    bots_at = scene.view.get("offer_bots_at")
    suggest_bots = bool(seated and empty and bots_at and not scene.seconds_until(bots_at))
    buttons = []
    if unready:
        buttons.append(Button("enter", "I'm ready", partial(order, "table.ready"), main=True))
    elif not seated and empty:
        buttons.append(Button("enter", "Sit down", partial(order, "table.join"), main=True))
    if empty and (seated or screen.is_host):
        buttons.append(Button("f", "Fill with bots", partial(order, "table.fill"), main=suggest_bots))
        buttons.append(Button("l", "Level…", partial(screen.menus.bots, "table.fill")))
    if screen.is_host:
        buttons.append(Button("e", "Settings", screen.menus.settings))
    buttons.append(Button("1-4", "Seats"))
    if suggest_bots:
        words = "Nobody else has come yet. Play with bots?"
    elif empty:
        words = f"Waiting for {counted(empty, 'more player')}. Partners sit opposite."
    else:
        slow = ["you" if i == scene.seat else scene.name(i) for i, s in enumerate(seats) if not s["ready"]]
        words = f"Waiting for {listed(slow)} to be ready." if slow else "Starting…"
    return Prompt(words, tuple(buttons), suggest_bots or (unready and not empty))


def _after_the_game(screen: TableScreen, scene: Scene) -> Prompt:
    following = scene.you.get("next_table") or scene.view.get("next_table")
    leave = Button("l" if screen.has_lobby else "q", "Lobby" if screen.has_lobby else "Quit", screen.go_back)
    if scene.seat is not None:
        again = Button("a", "Join the rematch" if following else "Play again", screen.rematch, main=True)
        return Prompt("A rematch is waiting for you." if following else "The game is over.", (again, leave))
    if following:
        follow = Button("a", "Watch the rematch", partial(screen.follow, following), main=True)
        return Prompt("They are playing again.", (follow, leave))
    return Prompt("The game is over.", (leave,))


def _interruption(screen: TableScreen, scene: Scene) -> Prompt | None:
    view, order = scene.view, screen.order
    if offer := view.get("offer"):
        # The felt shows a claimer's cards.
        words = describe_offer(view | {"offer": offer | {"cards": None}}, scene.seat) or ""
        words += f" ({math.ceil(scene.seconds_until(offer['deadline']))}s)" if offer["deadline"] else ""
        if scene.seat not in offer["waiting_for"]:
            return Prompt(words)
        answer = partial(order, "answer", offer=offer["id"])
        yes, no = partial(answer, accept=True), partial(answer, accept=False)
        return Prompt(words, (Button("y", "Agree", yes, main=True), Button("n", "Play on", no)), True)
    host_is_in = any(s and s["id"] == view["host"] and s["present"] for s in view["seats"])
    for seat, player in enumerate(view["seats"]):
        if (asker := player.get("asked_by")) and (
            screen.is_host or (scene.seat is not None and not host_is_in)
        ):
            answer = partial(order, "table.answer_seat", seat=seat, user=asker["id"])
            yes, no = partial(answer, accept=True), partial(answer, accept=False)
            words = f"{harmless(asker['name'])} asks for {scene.name(seat)}'s seat, and would see its cards."
            return Prompt(words, (Button("y", "Give the seat", yes), Button("n", "Refuse", no)), True)
    if scene.seat is None:
        return Prompt("The game is paused.", _way_in(screen, scene)) if view.get("paused") else None
    if view.get("paused"):
        return Prompt(
            "The game is paused.", (Button("p", "Resume", partial(order, "table.resume"), main=True),)
        )
    if view["seats"][scene.seat].get("stand_in"):
        back = Button("b", "I'm back", partial(order, "table.back"), main=True)
        return Prompt("A bot is standing in for you.", (back,))
    return None


def _your_move(screen: TableScreen, scene: Scene) -> Prompt:
    legal, selection = scene.legal, screen.moves.selection
    picked, make = selection.picked, partial(screen.moves.make, scene)
    if selection.sent:
        return Prompt("Sending…", yours=True)
    if "bids" in legal:
        buttons = [Button("←↑↓→", "Choose"), Button("7h 8n m o", "Type a bid"), Button("p", "Pass")]
        if picked:
            label = (
                "Pass" if picked == "PASS" else f"Bid {bid_label(picked)} for {legal['bid_values'][picked]}"
            )
            buttons.append(Button("enter", label, make, main=True))
        return Prompt(
            "Your bid." + " That one cannot be made now." * (selection.missed and not picked),
            tuple(buttons),
            True,
        )
    buttons = [Button("←→", "Choose")]
    if "discard" in legal:
        count, marked = legal["discard"], len(selection.discards)
        mark = partial(screen.moves.click, scene, picked) if picked else None
        buttons.append(Button("space", "Keep" if picked in selection.discards else "Mark", mark))
        if marked == count:
            buttons.append(
                Button("enter", "Discard " + " ".join(map(card_label, selection.discards)), make, True)
            )
        return Prompt(
            f"The kitty is yours. Mark {count} cards to discard ({marked} so far).", tuple(buttons), True
        )
    buttons.append(Button("s c d h", "By suit"))
    if picked:
        buttons.append(Button("enter", f"Play {card_label(picked)}", make, main=True))
    trick = scene.view["trick"]
    words = "Your turn." if trick else "You win the trick. Your lead." if scene.trick_up else "Your lead."
    if trick and trick[0].get("suit"):
        words += f" The joker calls for {suit_name(trick[0]['suit'])}."
    return Prompt(words, tuple(buttons), True)


def _between_hands(screen: TableScreen, scene: Scene) -> Prompt:
    waiting_for = scene.view.get("waiting_for") or []
    if scene.seat in waiting_for:
        go_on = Button("enter", "Go on", partial(screen.order, "table.go_on", turn=scene.turn), main=True)
        return Prompt("The next hand is dealt when everyone has read the score.", (go_on,), True)
    if waiting_for:
        return Prompt(f"Waiting for {listed([scene.name(seat) for seat in waiting_for])} to go on.")
    return Prompt("The next hand is coming.")


def _their_move(screen: TableScreen, scene: Scene) -> Prompt:
    seat = scene.view["to_act"]
    if seat is None:
        return Prompt("")
    name, player = scene.name(seat), scene.view["seats"][seat]
    if not player["present"] and not player.get("stand_in") and not player.get("open"):
        stand_in = partial(screen.order, "table.stand_in", seat=seat)
        return Prompt(
            f"{name} is away.", (Button("b", f"Let a bot stand in for {clip(name, 24)}", stand_in),)
        )
    doing = {"auction": "to bid", "exchange": "has the kitty, and is discarding"}.get(scene.phase, "to play")
    sitting_out = scene.seat is not None and scene.seat == scene.view.get("sitting_out")
    return Prompt(f"{name} {doing}." + " You sit out this misère." * sitting_out)


def _way_in(screen: TableScreen, scene: Scene) -> tuple[Button, ...]:
    """How a spectator could come to play."""
    for seat, player in enumerate(scene.view["seats"]):
        if player.get("successor", {}).get("id") == screen.me:
            return (Button("✓", f"You play {SEAT_NAMES[seat]} from the next deal"),)
        if player.get("asked_by", {}).get("id") == screen.me:
            return (Button("…", f"You have asked for {scene.name(seat)}'s seat"),)
    offers = (button for seat in range(4) for button in screen.menus.ways_into(scene, seat))
    return tuple(button._replace(key=key) for key, button in zip("jk", offers, strict=False))
