"""Checks a finished game's record against the shuffle, and against what this client saw and sent."""

from collections import deque
from dataclasses import dataclass, field
from hashlib import sha256
from typing import NamedTuple, cast

from .messages import Json
from .protocol import GameRecord, Update
from .shuffle import can_deal, deal_again

_MOST_RECEIPTS = 1000
_MOST_READIES = 32
_MOST_DEALS = 100


class Fairness(NamedTuple):
    """`fair` is false if something is wrong. `message` says what, or else exactly what was proved."""

    fair: bool
    message: str


COMMITMENT = "A commitment is a fingerprint of the shuffle's secret, given out before the first deal."
SEALED = Fairness(True, "The shuffle can be checked once every table has played these deals.")


class _SeenDeal(NamedTuple):
    dealer: int
    seat: int
    cards: list[str]


@dataclass
class _Receipt:
    commitment: str | None
    set: bool
    sent: deque[str] = field(default_factory=lambda: deque(maxlen=_MOST_READIES))
    # The randomness that the server said it held for our seat, if we watched from then to the first deal.
    held: str | None = None
    started: bool = False
    # A duplicate's game, whose record is held back until the round is over.
    ended_sealed: bool = False
    deals: deque[_SeenDeal] = field(default_factory=lambda: deque(maxlen=_MOST_DEALS))


class Receipts:
    """For each table, what the client was shown and what it sent."""

    def __init__(self) -> None:
        self._kept: dict[str, _Receipt] = {}

    def see(self, update: Update) -> None:
        view, you = update["view"], update["you"]
        if (receipt := self._kept.get(update["table"])) is None:
            if view["phase"] == "over":
                return
            receipt = self._kept[update["table"]] = _Receipt(view.get("commitment"), bool(view.get("set")))
            if len(self._kept) > _MOST_RECEIPTS:
                del self._kept[next(iter(self._kept))]
        if view["phase"] == "over" and "tournament" in view and view["tournament"].get("sealed"):
            receipt.ended_sealed = True
        if view["phase"] == "waiting":
            receipt.held = you.get("entropy") if you else None
        elif not receipt.started:
            receipt.started = True
            if "history" in update:
                receipt.held = None  # While we were away, the seat may have been lost or readied again.
        for event in update["events"]:
            if event["type"] == "dealt" and you:
                receipt.deals.append(_SeenDeal(event["dealer"], you["seat"], sorted(you["hand"])))

    def note_sent(self, table: str, entropy: str) -> None:
        """Randomness counts only if it was sent after the commitment was seen."""
        if receipt := self._kept.get(table):
            receipt.sent.append(entropy)

    def ended_sealed(self, table: str) -> bool:
        return table in self._kept and self._kept[table].ended_sealed

    def check(self, table: str, record: Json) -> Fairness:
        receipt, game = self._kept.get(table), cast(GameRecord, record)
        try:
            fault = _fault_in_commitment(record) or (receipt and _fault_against(receipt, game))
            if not fault and not can_deal(game["shuffle"], len(game["players"]), game["rules"]["kitty"]):
                return Fairness(True, "The secret fits the commitment. This version cannot check such deals.")
            fault = fault or _fault_in_deals(game)
        except (LookupError, TypeError):
            fault = "the record is incomplete"
        if fault:
            return Fairness(False, f"Warning: the shuffle does not check, as {fault}.")
        return Fairness(True, _what_is_proved(receipt, game))


def _fault_in_commitment(record: Json) -> str | None:
    shuffle = record.get("shuffle") or {}
    try:
        if sha256(bytes.fromhex(str(shuffle.get("secret")))).hexdigest() == shuffle.get("commitment"):
            return None
    except ValueError:
        pass
    return "the server's secret is not the one that it committed to"


def _fault_against(receipt: _Receipt, record: GameRecord) -> str | None:
    shuffle = record["shuffle"]
    if shuffle["commitment"] != receipt.commitment:
        return "the record's commitment is not the one that you were shown"
    if shuffle["set_hands"] and not receipt.set:
        return "the record has set deals, of which the table said nothing"
    if receipt.deals and receipt.held in receipt.sent and receipt.held not in shuffle["entropy"]:
        return "your randomness is not in the record"
    hands = iter(record["hands"])
    for dealer, seat, cards in receipt.deals:
        if not any((hand["dealer"], sorted(hand["hands"][seat])) == (dealer, cards) for hand in hands):
            return "the record lacks a deal that you were given"
    return None


def _fault_in_deals(record: GameRecord) -> str | None:
    shuffle, last_dealer = record["shuffle"], None
    for number, hand in enumerate(record["hands"], 1):
        if number > shuffle["set_hands"]:
            due = deal_again(shuffle, number, len(record["players"]), record["rules"]["kitty"], last_dealer)
            piles = [list(map(tuple, own)) for own in hand.get("piles", ())]
            if (list(map(set, hand["hands"])), piles, set(hand["kitty"])) != (
                due.hands,
                due.piles,
                due.kitty,
            ):
                return f"the cards of deal {number} do not follow from the secret"
            if hand["dealer"] != due.dealer:
                return f"deal {number} has the wrong dealer"
        last_dealer = hand["dealer"]
    return None


def _what_is_proved(receipt: _Receipt | None, record: GameRecord) -> str:
    deals, shuffle = len(record["hands"]), record["shuffle"]
    shuffled = deals - min(deals, max(0, shuffle["set_hands"]))
    if not shuffled:
        return (
            f"There is no shuffle to check: {'the host chose every deal' if deals else 'nothing was dealt'}."
        )
    which = "every deal and dealer follows"
    if shuffled < deals:
        which = f"the host chose the first {deals - shuffled} of {deals} deals. The rest follow"
    if receipt and any(entropy in shuffle["entropy"] for entropy in receipt.sent):
        source = "the commitment you saw, and your randomness."
    else:
        commitment = "the commitment you saw" if receipt else "the record's own commitment"
        lack = "No randomness from this device is in it"
        if receipt and receipt.ended_sealed:
            lack = "A duplicate takes no randomness from players"
        source = f"{commitment}. {lack}, so it does not prove that nobody chose the cards."
    return f"Shuffle checked: {which} from {source} {COMMITMENT}"
