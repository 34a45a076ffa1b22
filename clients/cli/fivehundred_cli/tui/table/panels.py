"""Draws what is not cards: the top line, the waiting room, a hand's score, the result and the sheet."""

from collections.abc import Iterable

from rich.box import SIMPLE_HEAD
from rich.cells import cell_len
from rich.table import Table
from rich.text import Text
from textual.geometry import Region

from fivehundred_client.protocol import HandScored

from ...updates import side_of
from ...words.language import t
from ...words.table import (
    cut_short,
    describe_house_rules,
    describe_partnering,
    describe_rules,
    describe_wins,
    side_name,
)
from ...words.text import by_suit, harmless
from ...words.tournaments import clock_face
from ..canvas import Canvas, Span, clip, wrap
from ..cards import chip
from ..palette import FELT_TEXT, GAIN, GOLD, LOSS, PANEL, QUIET, RAISED, TEXT
from .scene import Scene


def draw_settings(canvas: Canvas, room: Region, scene: Scene) -> None:
    settings, table = scene.view["settings"], scene.update["table"]
    facts = [*settings["summary"], *[t.lobby.set_deals()] * scene.view["set"]]
    top = max(2, (room.height - len(facts)) // 2)
    canvas.line(room, top, (table, f"bold {GOLD}"))
    for row, fact in enumerate(facts, top + 1):
        canvas.line(room, row, (t.lobby.capital(text=fact), FELT_TEXT))


def draw_invitation(canvas: Canvas, scene: Scene, invite: str | None, caveat: str | None) -> None:
    room = canvas.region.shrink((0, 2, 0, 2))
    if invite:
        label = t.list.labelled(first=t.lobby.invite_friends(), last="")
        canvas.line(room, 0, (label, QUIET), (invite, f"bold {TEXT}"))
    rules = describe_rules(scene.view["settings"])
    about = t.tui.seating_and_rules(seating=describe_partnering(scene.view), rules=rules)
    lines = wrap(caveat or "", room.width, 2)
    for row, line in enumerate([*lines, *wrap(about, room.width, room.height - len(lines) - 1)], 1):
        canvas.line(room, row, (line, QUIET))


def draw_round(canvas: Canvas, scene: Scene, standing: str) -> None:
    """In place of the invitation, at a tournament's table."""
    room = canvas.region.shrink((0, 2, 0, 2))
    for row, line in enumerate(wrap(standing, room.width, 2), 1):
        canvas.line(room, row, (line, f"bold {TEXT}"))
    if starts_by := scene.view["tournament"].get("starts_by"):
        wait = clock_face(scene.seconds_until(starts_by))
        canvas.line(room, 3, (t.tui.starts_by(time=wait), QUIET))


def draw_summary(canvas: Canvas, room: Region, scene: Scene) -> None:
    summary, over = scene.view.get("summary"), scene.phase == "over"
    width = min(room.width - 2, 62)
    lines: list[tuple[list[Span], list[Span]]] = []
    if summary and cut_short(summary):
        summary = None  # It scored nothing.
    if over and summary:
        lines.append(([(summary["headline"], QUIET)], []))
    # Five sides leave room for only the contractor's reason.
    crowded = len(scene.sides) > 3
    for side in scene.sides:
        total = [
            (t.form.points(value=scene.view["scores"][side]).rjust(7), f"bold {scene.side_colour(side)}")
        ]
        name = [(side_name(scene.view, side), f"bold {scene.side_colour(side)}")]
        if summary:
            gained = summary["points"][side]
            ink = GAIN if gained > 0 else LOSS if gained < 0 else QUIET
            name += [(f"  {t.form.tricks(value=summary['tricks'][side])}", QUIET)] * crowded
            lines.append((name, [(f" {t.form.signed(value=gained)}", ink), *total]))
            contract = summary["contract"]
            if not crowded or (contract and side == side_of(scene.view, contract["seat"])):
                lines.append(([(summary["reasons"][side], QUIET)], []))
        else:
            lines.append((name, total))
    if over:
        wins = describe_wins(scene.view, lambda name: clip(name, 12)) or ""
        why = wrap(scene.view.get("why_over", ""), width - 4, 2) or [""]
        lines += [([(line, TEXT)], []) for line in (*why, *wrap(wins, width - 4, 2))]
    elif summary and (shown := summary.get("shown")):
        lines += [([], []), (_cards(clip(scene.name(shown["seat"]), 8), by_suit(shown["cards"])), [])]
    elif summary and summary.get("kitty"):
        called = [(f"{t.table.called()} ", QUIET), chip(summary["called"])] if "called" in summary else []
        lines += [([], []), (_cards(t.table.kitty(), summary["kitty"]), called)]
        if summary.get("discards"):
            lines.append((_cards(t.table.discards(), summary["discards"]), []))
    height = len(lines) + 4
    box = Region(room.x + (room.width - width) // 2, room.y + (room.height - height + 1) // 2, width, height)
    inside = box.shrink((1, 2, 1, 2))
    canvas.fill(box, PANEL)
    headline = scene.view["result"] if over else summary["headline"] if summary else ""
    canvas.line(inside, 0, (headline, f"bold {GOLD}"))
    for row, (left, right) in enumerate(lines, 2):
        canvas.line(inside.shrink((0, 13 if right else 0, 0, 0)), row, *left, align="left")
        canvas.line(inside, row, *right, align="right")


def _cards(title: str, cards: list[str]) -> list[Span]:
    return [(f"{title:8} ", QUIET), *(span for card in cards for span in (chip(card), (" ", "")))]


def draw_header(canvas: Canvas, scene: Scene) -> None:
    settings = scene.view["settings"]
    scores: list[Span] = []
    for side in scene.sides if scene.phase != "waiting" else ():
        scores.append((f"  {scene.side_label(side)} ", scene.side_colour(side)))
        scores.append((t.form.points(value=scene.view["scores"][side]), f"bold {TEXT}"))
    if scene.phase == "waiting" and (wins := describe_wins(scene.view, lambda name: clip(name, 9))):
        scores = [(f"  {wins}", TEXT)]
    if scene.round_ends_at:
        seconds = scene.seconds_until(scene.round_ends_at)
        clock = t.tui.time_left(time=clock_face(seconds)) if seconds else t.table.last_hand()
        scores.insert(0, (f"  {clock}", f"bold {GOLD}"))
    room = canvas.region.shrink((0, 1, 0, 1))
    left = Region(1, 0, room.width - sum(cell_len(text) for text, _ in scores), 1)
    marks = f" · {t.table.rated()}" * settings["rated"] + f" · {t.table.set_deals()}" * scene.view["set"]
    # The rules are under their key in full, so here they are whole, or named, or left out.
    named = t.tui.rules_name(house=bool(settings["house_rules"]))
    whole = describe_house_rules(settings["house_rules"]) if settings["house_rules"] else named
    ways = (f"{marks} · {whole}", f"{marks} · {named}")
    about = next((way for way in ways if cell_len(settings["name"] + way) <= left.width), marks)
    canvas.line(left, 0, (settings["name"], f"bold {GOLD}"), (about, QUIET), align="left")
    canvas.line(room, 0, *scores, align="right")


def score_sheet(scene: Scene, hands: Iterable[HandScored]) -> Table:
    crowded = len(scene.sides) > 2
    sheet = Table(box=SIMPLE_HEAD, expand=True, show_edge=False, border_style=RAISED)
    sheet.collapse_padding = crowded
    sheet.add_column(t.replay.hand(), justify="right", style=QUIET)
    sheet.add_column(t.table.contract(), ratio=1)
    sheet.add_column(t.tui.tricks(), justify="center")
    for side in scene.sides:
        label = Text(scene.side_label(side), scene.side_colour(side), justify="right")
        sheet.add_column(label, justify="right")
    for number, hand in enumerate(hands, 1):
        tricks = "–".join(str(hand["tricks"][side]) for side in scene.sides) if any(hand["tricks"]) else ""
        scores = (_score(hand["points"][side], hand["scores"][side], crowded) for side in scene.sides)
        sheet.add_row(str(number), Text(harmless(hand["headline"])), tricks, *scores)
    if not sheet.rows:
        sheet.add_row("", Text(t.tui.no_hands(), QUIET))
    if wins := describe_wins(scene.view):
        sheet.caption = Text(f"\n{harmless(wins)}", "not italic not dim")
    return sheet


def _score(gained: int, total: int, stacked: bool) -> Text:
    change = t.form.signed(value=gained) if gained else ""
    return Text.assemble(
        (change.rjust(6), GAIN if gained > 0 else LOSS),
        "\n" * stacked,
        (t.form.points(value=total).rjust(6), "bold"),
    )
