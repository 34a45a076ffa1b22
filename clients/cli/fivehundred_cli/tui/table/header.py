"""Draws the table's top line: its name and rules, a round's clock, and the scores."""

from rich.cells import cell_len
from textual.geometry import Region

from ...words.language import t
from ...words.seating import describe_house_rules, describe_wins
from ...words.tournaments import clock_face
from ..canvas import Canvas, Span, clip
from ..palette import GOLD, QUIET, TEXT
from .scene import Scene, points


def draw_header(canvas: Canvas, scene: Scene) -> None:
    settings = scene.view["settings"]
    scores: list[Span] = []
    for side in scene.sides if scene.phase != "waiting" else ():
        scores.append((f"  {scene.side_label(side)} ", scene.side_colour(side)))
        scores.append((points(scene.view["scores"][side]), f"bold {TEXT}"))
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
