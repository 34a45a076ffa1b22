"""What a player has picked out but not yet sent. It belongs to one turn, and is dropped with it."""

from dataclasses import dataclass, field

from fivehundred_client.protocol import Legal

from ...words.text import JOKERS, card_label

STRAINS = ("S", "C", "D", "H", "NT")
LEVELS = ("6", "7", "8", "9", "10")
# The bids as they are laid out. Which of them may be made is the server's to say.
BID_ROWS = (
    *(tuple(level + strain for strain in STRAINS) for level in LEVELS),
    ("MIS", "OMIS"),
    ("DMIS",),
    ("PASS", "REDEAL"),
)
BID_KEYS = {"p": "PASS", "m": "MIS", "o": "OMIS", "2": "DMIS", "x": "REDEAL"}

_LEVEL_KEYS = {"6": "6", "7": "7", "8": "8", "9": "9", "1": "10", "0": "10"}
_STRAIN_KEYS = {"s": "S", "c": "C", "d": "D", "h": "H", "n": "NT"}
_RANK_KEYS = frozenset("0123456789jqka")
_STEPS = {"left": -1, "right": 1, "up": -1, "down": 1}


@dataclass
class Selection:
    turn: int = -1
    # Nothing is picked when a turn begins, so a repeated Enter or click cannot make the next move.
    picked: str | None = None
    discards: list[str] = field(default_factory=list)
    sent: bool = False
    # The last keys named a bid that cannot be made.
    missed: bool = False
    hint: str = ""
    awaits_hint: bool = False
    _level: str | None = None
    _rank: str = ""

    def steer(self, key: str, legal: Legal, hand: list[str]) -> bool:
        """Move the pick as a key asks. False if the key means nothing here."""
        if "bids" in legal:
            steered = self._steer_bids(key, legal["bids"])
            self.missed = steered and self.picked is None
            return steered
        cards = [card for card in hand if card in legal.get("cards", hand)]
        rank, self._rank = self._rank, ""
        if key in ("left", "right"):
            self._step(cards, _STEPS[key])
        elif key in "scdh" and len(key) == 1:
            suit = [card for card in cards if card[-1] == key.upper()]
            if rank:
                # A card typed in full is that card or nothing: never another of its suit.
                self.picked = next((card for card in suit if card_label(card)[:-1] == rank), None)
            else:
                self._step(suit, 1)
        elif key in _RANK_KEYS:
            self._rank = (rank if rank == "1" else "") + key.upper()
            if key == "j":
                self._step([card for card in cards if card in JOKERS], 1)
        else:
            return False
        return True

    def toggle(self, card: str, most: int) -> None:
        self.picked = card
        if card in self.discards:
            self.discards.remove(card)
        elif len(self.discards) < most:
            self.discards.append(card)

    def _step(self, among: list[str], step: int) -> None:
        if self.picked in among:
            self.picked = among[(among.index(self.picked) + step) % len(among)]
        elif among:
            self.picked = among[0 if step > 0 else -1]

    def _steer_bids(self, key: str, bids: list[str]) -> bool:
        rows = [open_bids for row in BID_ROWS if (open_bids := [bid for bid in row if bid in bids])]
        row = next((row for row in BID_ROWS if self.picked in row), None)
        if key in ("left", "right") or (key in _STEPS and row is None):
            self._step([bid for row in rows for bid in row], _STEPS[key])
        elif key in _STEPS and row and self.picked:
            column = row.index(self.picked)
            at = next(i for i, open_bids in enumerate(rows) if self.picked in open_bids)
            self.picked = min(rows[(at + _STEPS[key]) % len(rows)], key=lambda b: abs(_column(b) - column))
        elif key in _LEVEL_KEYS:
            self._level = _LEVEL_KEYS[key]
            self.picked = next((b for b in BID_ROWS[LEVELS.index(self._level)] if b in bids), None)
            return True
        elif key in _STRAIN_KEYS:
            # A bid typed in full is that bid or nothing: never a higher one that happens to be open.
            wanted = (level + _STRAIN_KEYS[key] for level in ((self._level,) if self._level else LEVELS))
            self.picked = next((bid for bid in wanted if bid in bids), None)
            return True
        elif key in BID_KEYS:
            self.picked = BID_KEYS[key] if BID_KEYS[key] in bids else None
        else:
            return False
        self._level = None
        return True


def _column(bid: str) -> int:
    return next(row.index(bid) for row in BID_ROWS if bid in row)
