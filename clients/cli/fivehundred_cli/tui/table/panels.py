"""Draws what is shown between hands: the settings, the invitation, a hand's score, the result."""

from collections.abc import Iterable

from textual.geometry import Region

from fivehundred_client.protocol import (
    HandScored,
)

from ...updates import side_of
from ...words.narration import bidder_name, cut_short, describe_concession
from ...words.seating import describe_wins, side_name
from ...words.text import bid_label, counted, harmless, listed, upper_first
from ...words.tournaments import clock_face
from ..canvas import Canvas, Span, clip, wrap
from ..cards import chip
from ..palette import FELT_TEXT, GAIN, GOLD, LOSS, PANEL, QUIET, TEXT
from .scene import Scene, points


def rules_in_words(house_rules: list[str]) -> str:
    return harmless("House rules: " + "; ".join(house_rules)) if house_rules else "Classic rules"


def draw_settings(canvas: Canvas, room: Region, scene: Scene) -> None:
    settings, table = scene.view["settings"], scene.update["table"]
    facts = [*map(upper_first, settings["summary"]), *["The host set the deals"] * scene.view["set"]]
    top = max(2, (room.height - len(facts)) // 2)
    canvas.line(room, top, (table, f"bold {GOLD}"))
    for row, fact in enumerate(facts, top + 1):
        canvas.line(room, row, (fact, FELT_TEXT))


def draw_invitation(canvas: Canvas, scene: Scene, invite: str | None, caveat: str | None) -> None:
    room = canvas.region.shrink((0, 2, 0, 2))
    if invite:
        canvas.line(room, 0 if caveat else 1, ("Invite friends: ", QUIET), (invite, f"bold {TEXT}"))
    if caveat:
        canvas.line(room, 1, (caveat, QUIET))
    words = rules_in_words(scene.view["settings"]["house_rules"])
    for row, line in enumerate(wrap(words, room.width, canvas.height - 2), 2):
        canvas.line(room, row, (line, QUIET))


def draw_round(canvas: Canvas, scene: Scene, standing: str) -> None:
    """In place of the invitation, at a tournament's table."""
    room = canvas.region.shrink((0, 2, 0, 2))
    for row, line in enumerate(wrap(standing, room.width, 2), 1):
        canvas.line(room, row, (line, f"bold {TEXT}"))
    if starts_by := scene.view["tournament"].get("starts_by"):
        wait = clock_face(scene.seconds_until(starts_by))
        canvas.line(room, 3, (f"In {wait} it starts anyway, with bots for those who are not ready.", QUIET))


def hand_headline(scene: Scene, summary: HandScored) -> str:
    contract, ended = summary["contract"], cut_short(summary)
    if contract is None:
        return f"Game {ended}" if ended else "Nobody bid"
    verb = {True: "made", False: "lost", None: "bid"}[summary["made"]]
    headline = f"{bidder_name(summary, scene.view, contract['seat'])} {verb} {bid_label(contract['bid'])}"
    headline += f" with {scene.name(summary['partner'])}" if "partner" in summary else ""
    return f"{headline}; game {ended}" if ended else headline


def result(scene: Scene) -> str:
    if scene.view.get("practice"):
        return "The practice is over"
    seats = [seat for side in scene.view["winners"] for seat in scene.view["sides"][side]]
    outcome = scene.view.get("outcome")
    if "daily" in scene.view and outcome != "abandoned":
        return "You have played the daily deal"
    if not seats:
        return "The game is tied" if outcome == "tied" else "The game was abandoned"
    ours = scene.seat in seats
    names = listed([*["You"] * ours, *(scene.name(seat) for seat in seats if seat != scene.seat)])
    return f"{names} win{'s' * (len(seats) == 1 and not ours)}" + (
        " by concession" if outcome == "conceded" else "!" if ours else ""
    )


def draw_summary(canvas: Canvas, room: Region, scene: Scene, sheet: Iterable[HandScored]) -> None:
    summary, over = scene.view.get("summary"), scene.phase == "over"
    width = min(room.width - 2, 62)
    lines: list[tuple[list[Span], list[Span]]] = []
    if summary and cut_short(summary):
        summary = None  # It scored nothing.
    if scene.view.get("outcome") == "conceded" and (winner := scene.view["winner"]) is not None:
        lines.append(([(describe_concession(scene.view, winner), TEXT)], []))
    if over and summary:
        lines.append(([(hand_headline(scene, summary), QUIET)], []))
    # Five sides leave room for only the contractor's reason.
    crowded = len(scene.sides) > 3
    for side in scene.sides:
        total = [(points(scene.view["scores"][side]).rjust(7), f"bold {scene.side_colour(side)}")]
        name = [(side_name(scene.view, side), f"bold {scene.side_colour(side)}")]
        if summary:
            gained = summary["points"][side]
            ink = GAIN if gained > 0 else LOSS if gained < 0 else QUIET
            name += [(f"  {counted(summary['tricks'][side], 'trick')}", QUIET)] * crowded
            lines.append((name, [(f" {points(gained, signed=True)}", ink), *total]))
            contract = summary["contract"]
            if not crowded or (contract and side == side_of(scene.view, contract["seat"])):
                lines.append(([(summary["reasons"][side], QUIET)], []))
        else:
            lines.append((name, total))
    if over:
        wins = describe_wins(scene.view, lambda name: clip(name, 12)) or ""
        why = wrap(scene.view.get("why_over", ""), width - 4, 2) or [""]
        lines += [([(line, TEXT)], []) for line in (*why, *wrap(wins, width - 4, 2))]
    elif summary and summary.get("kitty"):
        called = [("Called ", QUIET), chip(summary["called"])] if "called" in summary else []
        lines += [([], []), (_cards("Kitty    ", summary["kitty"]), called)]
        if summary.get("discards"):
            lines.append((_cards("Discards ", summary["discards"]), []))
    height = len(lines) + 4
    box = Region(room.x + (room.width - width) // 2, room.y + (room.height - height + 1) // 2, width, height)
    inside = box.shrink((1, 2, 1, 2))
    canvas.fill(box, PANEL)
    headline = result(scene) if over else hand_headline(scene, summary) if summary else ""
    canvas.line(inside, 0, (headline, f"bold {GOLD}"))
    for row, (left, right) in enumerate(lines, 2):
        canvas.line(inside.shrink((0, 13 if right else 0, 0, 0)), row, *left, align="left")
        canvas.line(inside, row, *right, align="right")


def _cards(title: str, cards: list[str]) -> list[Span]:
    return [(title, QUIET), *(span for card in cards for span in (chip(card), (" ", "")))]
