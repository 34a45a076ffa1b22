"""The felt in each phase: the seats around the trick, with the state of the hand in its corners."""

import math
from collections.abc import Callable
from functools import partial

from rich.cells import cell_len, set_cell_size
from textual.geometry import Region

from fivehundred_client.protocol import SeatCard, SeatView

from ...updates import contract_tricks, goes_alone, is_away, is_secret_partner, must_lose, passes_to, side_of
from ...words.language import t
from ...words.table import LONGEST_LIVE_TURN, time_left
from ...words.text import card_label, commas
from ...words.tournaments import clock_face
from ..canvas import Canvas, Span, clip
from ..cards import CHIP_WIDTH, bid_ink, chip, draw_card
from ..palette import ALARM, BLACK_INK, FACE, FELT, FELT_MARK, FELT_SHADE, FELT_TEXT, GAIN, GOLD, LOSS, TEXT
from .bidding import draw_bids
from .hand import draw_piles, draw_piles_aside
from .moves import Moves
from .panels import draw_settings, draw_summary
from .scene import Scene

HURRY_SECONDS = 10
_MOST_SIDES_IN_CORNER = 3


def draw_table(canvas: Canvas, scene: Scene, moves: Moves, press_seat: Callable[[int], object]) -> None:
    felt = Felt(canvas, scene)
    if scene.phase in ("scored", "over"):
        draw_summary(canvas, felt.area, scene)
        return
    felt.draw_seats(press_seat)
    if "bids" in scene.legal:
        draw_piles_aside(canvas, felt.area, scene)
    else:
        draw_piles(canvas, felt.area, scene, moves.selection.picked, partial(moves.click_pile, scene))
    if scene.phase == "waiting":
        draw_settings(canvas, felt.middle, scene)
    elif "bids" in scene.legal:
        draw_bids(canvas, felt.middle, scene, moves.selection.picked, partial(moves.click_bid, scene))
    elif scene.phase == "auction":
        felt.draw_calls()
    else:
        felt.draw_corners()
        (felt.draw_trick if scene.phase == "play" else felt.draw_kitty)()


class Felt:
    def __init__(self, canvas: Canvas, scene: Scene) -> None:
        self.canvas, self.scene, self.view = canvas, scene, scene.view
        # On a very large screen the seats stay within a glance of one another.
        width, height = min(canvas.width, 104), min(canvas.height, 31)
        self.area = Region((canvas.width - width) // 2, (canvas.height - height) // 2, width, height)
        if height >= 23:
            self.area = self.area.shrink((1, 1, 1, 1))
        self.plate_width = 12 if width < 64 else 16
        self.middle = self.area.shrink((2, self.plate_width + 1, 2, self.plate_width + 1))
        self._card_size = (9, 5) if self.middle.height >= 15 else (7, 3)
        # How far above and below the middle are two seats that share a side of the table.
        self._side_step = (self._card_size[1] + 1) // 2
        # Piles or many sides leave the corner too small for every side's tricks, so each seat shows its own.
        self._tricks_on_seats = "piles" in self.view or len(scene.sides) > _MOST_SIDES_IN_CORNER
        canvas.fill(canvas.region, FELT)

    def draw_seats(self, choose: Callable[[int], object]) -> None:
        for seat, player in enumerate(self.view["seats"]):
            dx, dy = self.scene.place(seat)
            width = self.plate_width + 4 * (dx == 0)
            x = self.area.x + (self.area.width - width) * (dx + 1) // 2
            spare = self.area.height - 2
            y = spare // 2 + dy * self._side_step if dx else spare * (dy + 1) // 2
            plate = Region(x, self.area.y + y, width, 2)
            if self.scene.phase == "waiting":
                plate = plate.translate((-dx, 0 if dx else -dy))
                self._draw_waiting_seat(plate, seat, player)
            elif player:
                self._draw_seat(plate, seat, player)
            self.canvas.spot(str(seat), plate, partial(choose, seat))

    def draw_trick(self) -> None:
        finished = self.scene.trick_up
        trick = self.view["last_trick"] if finished else self.view["trick"]
        if "piles" in self.view:
            self._draw_trick_in_a_row(trick)
            return
        played = {play["seat"]: play for play in trick}
        for seat in range(self.scene.seat_count):
            region = self._card_place(seat)
            if play := played.get(seat):
                self._draw_played(region, play)
            elif seat == self.view["to_act"] and not finished:
                self._outline(region)

    def _draw_played(self, region: Region, play: SeatCard) -> None:
        face = GOLD if self.scene.trick_up and play["seat"] == self.view["last_winner"] else FACE
        draw_card(self.canvas, region, play["card"], face, play.get("suit") or self.view.get("joker_suit"))

    def _draw_trick_in_a_row(self, trick: list[SeatCard]) -> None:
        """Two players' four cards, in the order played, each with who played it and from where."""
        width, height = self._card_size if self.middle.height >= 19 else (7, 3)
        left = self.middle.x + (self.middle.width - 4 * (width + 1) + 1) // 2
        top = self.middle.y + (self.middle.height - height) // 2
        places = [Region(left + index * (width + 1), top, width, height) for index in range(4)]
        captions = [(play["seat"], play.get("source", "hand")) for play in trick]
        for region, play in zip(places, trick, strict=False):
            self._draw_played(region, play)
        if not self.scene.trick_up and (to_act := self.view["to_act"]) is not None:
            self._outline(places[len(trick)])
            captions.append((to_act, self.view.get("source", "hand")))
        for region, (seat, source) in zip(places, captions, strict=False):
            who = self.scene.side_label(side_of(self.view, seat))
            self.canvas.line(region, -1, (who, self.scene.seat_colour(seat)))
            self.canvas.line(region, height, (t.tui.source(source=source), FELT_TEXT))

    def draw_calls(self) -> None:
        """Each player's latest bid, in front of them."""
        for seat, bid in {call["seat"]: call["bid"] for call in self.view["bids"]}.items():
            card = self._card_place(seat)
            if "piles" in self.view:
                card = card.translate((0, -2 * self.scene.place(seat)[1]))
            words = t.tui.short_bid(bid=bid)
            style = f"{FELT_TEXT} on {FELT_SHADE}" if bid == "PASS" else f"bold {bid_ink(bid)} on {BLACK_INK}"
            self.canvas.line(card.grow((0, 3, 0, 3)), card.height // 2, (f" {words} ", style))

    def draw_kitty(self) -> None:
        count = self.view["settings"]["rules"]["kitty"]
        self.canvas.line(self.middle, self.middle.height // 2 - 1, (t.table.kitty(), FELT_TEXT))
        backs = [span for _ in range(count) for span in (("▒▒▒", f"{FACE} on {ALARM}"), (" ", ""))][:-1]
        for row in (0, 1):
            self.canvas.line(self.middle, self.middle.height // 2 + row, *backs)

    def draw_corners(self) -> None:
        width = min(24, (self.area.width - self.plate_width - 4) // 2 - 2)
        left = Region(self.area.x + 1, self.area.y, width, self.area.height)
        right = Region(self.area.right - width - 1, self.area.y, width, self.area.height)
        for row, spans in enumerate(self._contract_lines()):
            self.canvas.line(left, row, *spans, align="left")
        if self.scene.phase == "play":
            self._draw_tricks(right)
            if self.view["last_trick"] and not self.scene.trick_up:
                self._draw_last_trick(Region(right.right - 13, right.bottom - 4, 13, 4))
        offer, contract, you = self.view.get("offer"), self.view["contract"], self.scene.you
        if offer and offer.get("cards"):
            self._draw_shown(offer["seat"], offer["cards"])
        elif contract and self.view["open_hand"]:
            self._draw_shown(contract["seat"], self.view["open_hand"])
        elif you and (discards := you.get("discards")):
            title = t.table.your_discards(passed=passes_to(self.view, you["seat"]) is not None)
            self._draw_aside((title, FELT_TEXT), discards)

    def _draw_waiting_seat(self, plate: Region, seat: int, player: SeatView | None) -> None:
        self.canvas.fill(plate, FELT_SHADE)
        name = (self.scene.name(seat), f"bold {self.scene.seat_colour(seat)}")
        self.canvas.line(plate, 0, (f"{seat + 1} ", f"bold {GOLD}"), name)
        if player is None:
            state = (t.waiting.empty_seat(sit=False, bot=False), FELT_TEXT)
        elif player["ready"] and not is_away(self.view, player):
            state = (f"✓ {_kind_of_bot(player) or t.waiting.ready()}", GAIN)
        else:
            state = (
                (t.table.away(), LOSS) if is_away(self.view, player) else (t.waiting.not_ready(), FELT_TEXT)
            )
        if player and (unseat_at := player.get("unseat_at")):
            state = (f"{'✗' if player['present'] else state[0]} {self._clock(unseat_at)}", LOSS)
        self.canvas.line(plate, 1, state)
        roles = [t.prompt.you()] * (seat == self.scene.seat)
        roles += [t.waiting.host()] * bool(player and player["id"] == self.view["host"])
        self.canvas.line(plate, 2, (commas(roles), FELT_TEXT))

    def _draw_seat(self, plate: Region, seat: int, player: SeatView) -> None:
        acting = seat == self.view["to_act"] and not self.view.get("paused")
        self.canvas.fill(plate, GOLD if acting else FELT_SHADE)
        counting = self.scene.phase == "play" and self._tricks_on_seats
        tricks = f" {self.view['tricks'][side_of(self.view, seat)]}" * counting
        name = clip(("▸ " if acting else "") + self.scene.name(seat), plate.width - len(tricks))
        name_ink, ink = (BLACK_INK, BLACK_INK) if acting else (self.scene.seat_colour(seat), TEXT)
        self.canvas.line(plate, 0, (name, f"bold {name_ink}"), (tricks, f"bold {ink}"))
        state, ink = self._state(seat, player, plate.width)
        spans = [(state, BLACK_INK if acting else ink)]
        if acting and (deadline := self.view["deadline"]):
            clock, is_urgent = self._clock(deadline), self.scene.seconds_until(deadline) <= HURRY_SECONDS
            spans = [(f"{state} ", BLACK_INK)] if 0 < len(state) < plate.width - len(clock) else []
            spans.append((clock, f"bold {FACE} on {ALARM}" if is_urgent else f"bold {BLACK_INK}"))
        self.canvas.line(plate, 1, *spans)

    def _clock(self, moment: int) -> str:
        left = math.ceil(self.scene.seconds_until(moment))
        return clock_face(left) if 100 <= left <= LONGEST_LIVE_TURN else time_left(left, short=True)

    def _state(self, seat: int, player: SeatView, width: int) -> Span:
        scene, contract = self.scene, self.view["contract"]
        if successor := player.get("successor"):
            return (t.tui.successor(name=successor["name"]), FELT_TEXT)
        if player.get("open") or player.get("stand_in"):
            return (t.tui.held_by_bot(open=player.get("open", False)), LOSS)
        if is_away(self.view, player):
            return (t.table.away(), LOSS)
        if seat in self.view["out"]:
            return (t.table.sitting_out(), FELT_TEXT)
        if contract and seat in (contract["seat"], *must_lose(self.view)):
            return (t.tui.contractor(), GOLD)
        if seat == self.view["partner"] or (seat == scene.seat and is_secret_partner(self.view, scene.you)):
            return (t.tui.called_partner(secret=self.view["partner"] is None), GOLD)
        is_dealer = seat == self.view["dealer"]
        words = list(filter(None, (_kind_of_bot(player), t.table.dealer() * is_dealer)))
        role = t.prompt.you() if seat == scene.seat else t.table.partner() if seat in scene.partners else ""
        return (commas(words if len(commas(words)) <= width else words[-1:]) or role, FELT_TEXT)

    def _card_place(self, seat: int) -> Region:
        width, height = self._card_size
        dx, dy = self.scene.place(seat)
        x = self.middle.x + (self.middle.width - width) // 2 + dx * (width + 2)
        reach = self._side_step if dx else height - 1 if height > 3 else height
        return Region(x, self.middle.y + (self.middle.height - height) // 2 + dy * reach, width, height)

    def _outline(self, region: Region) -> None:
        inner = region.width - 2
        rows = [f"╭{'─' * inner}╮", *[f"│{' ' * inner}│"] * (region.height - 2), f"╰{'─' * inner}╯"]
        for y, row in enumerate(rows, region.y):
            self.canvas.put(region.x, y, row, FELT_MARK)

    def _contract_lines(self) -> list[list[Span]]:
        contract, suit = self.view["contract"], self.view["trumps"] or self.view.get("joker_suit")
        trumps = t.tui.trumps(trumps=self.view["trumps"], joker_suit=self.view.get("joker_suit"))
        if contract is None:
            return [[(t.tui.no_contract(), "bold")], [(trumps, FELT_TEXT)]]
        bid, seat = contract["bid"], contract["seat"]
        worth = (f" {self.view['contract_value']}", FELT_TEXT)
        lines = [
            [(t.tui.short_bid(bid=bid), f"bold {bid_ink(bid)}"), worth],
            [(t.table.bid_by(name=self.scene.name(seat)), self.scene.seat_colour(seat))],
            [(trumps, bid_ink(suit) if suit else FELT_TEXT)],
        ]
        if called := self.view["called"]:
            lines.append([(t.table.called_card(card=card_label(called)), f"bold {bid_ink(called)}")])
        elif goes_alone(self.view):
            lines.append([(t.tui.alone(), FELT_TEXT)])
        elif must_lose(self.view)[1:]:
            lines.append([(t.tui.both_lose(), FELT_TEXT)])
        return lines

    def _draw_tricks(self, corner: Region) -> None:
        view, scene, contract = self.view, self.scene, self.view["contract"]
        bidding_side = side_of(view, contract["seat"]) if contract else None
        rows = [(side, scene.side_label(side), view["tricks"][side]) for side in scene.sides]
        if self._tricks_on_seats:
            if not contract:
                return
            taken = contract_tricks(view, contract["seat"])
            rows = [(side_of(view, contract["seat"]), t.table.contract(), taken)]
        labels = min(corner.width - 9, max(4, *(cell_len(label) for _, label, _ in rows)))
        width = min(corner.width, max(13, labels + 9))
        box = Region(corner.right - width, corner.y, width, 4)
        self.canvas.line(box, 0, (t.tui.tricks(), FELT_TEXT), align="left")
        for row, (side, label, tricks) in enumerate(rows, 1):
            needed = view["needed"] if side == bidding_side else None
            name = (set_cell_size(clip(label, labels), labels + 1), scene.side_colour(side))
            count = t.tui.tricks_of(tricks=tricks, needed=needed) if needed else str(tricks)
            self.canvas.line(box, row, name, (count, f"bold {TEXT}"), align="left")

    def _draw_last_trick(self, box: Region) -> None:
        self.canvas.line(box, 0, (t.tui.last_trick(), FELT_TEXT))
        for play in self.view["last_trick"]:
            dx, dy = self.scene.place(play["seat"])
            if "piles" in self.view:
                dx, dy = int(play.get("source") == "piles"), max(dy, 0) - 1
            face = GOLD if play["seat"] == self.view["last_winner"] else FACE
            self.canvas.put(box.x + 5 + dx * (CHIP_WIDTH + 1), box.y + 2 + dy, *chip(play["card"], face))

    def _draw_shown(self, seat: int, cards: list[str]) -> None:
        title = t.tui.shows(name=clip(self.scene.name(seat), 9))
        self._draw_aside((title, self.scene.seat_colour(seat)), cards)

    def _draw_aside(self, title: Span, cards: list[str]) -> None:
        x, y = self.area.x + 1, self.area.bottom - 2 - math.ceil(len(cards) / 4)
        self.canvas.put(x, y, *title)
        for index, card in enumerate(cards):
            self.canvas.put(x + index % 4 * (CHIP_WIDTH + 1), y + 1 + index // 4, *chip(card))


def _kind_of_bot(player: SeatView) -> str:
    return t.form.level(value=player["level"]) if "level" in player else t.table.bot() * player["bot"]
