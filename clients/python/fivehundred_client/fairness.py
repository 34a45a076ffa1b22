"""Checks a finished game's record against the shuffle, and against what this client saw and sent."""

from collections import deque
from dataclasses import dataclass, field
from hashlib import sha256
from typing import NamedTuple, cast

from fivehundred_words import ENGLISH, Message, m, sentences

from .messages import Json
from .protocol import GameRecord, Update
from .shuffle import can_deal, deal_again

_MOST_RECEIPTS = 1000
_MOST_READIES = 32
_MOST_DEALS = 100


class Fairness(NamedTuple):
    """`fair` is false if something is wrong. `message` says what, or else what was proved."""

    fair: bool
    message: str


def sealed(language: str) -> Fairness:
    """What is said of a duplicate's game until its round is over."""
    return Fairness(True, m.shuffle.not_checked(why="sealed").text(language))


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

    def check(self, table: str, record: Json, language: str = ENGLISH, *, brief: bool = False) -> Fairness:
        receipt, game = self._kept.get(table), cast(GameRecord, record)
        try:
            fault = _fault_in_commitment(record) or (receipt and _fault_against(receipt, game))
            if not fault and not can_deal(game["shuffle"], len(game["players"]), game["rules"]["kitty"]):
                return Fairness(True, m.shuffle.not_checked(why="version").text(language))
            fault = fault or _fault_in_deals(game)
        except (LookupError, TypeError):
            fault = _failed("incomplete")
        return Fairness(not fault, (fault or _what_is_proved(receipt, game, brief)).text(language))


def _failed(fault: str, deal: int = 0) -> Message:
    return m.shuffle.failed(fault=fault, deal=deal)


def _fault_in_commitment(record: Json) -> Message | None:
    shuffle = record.get("shuffle") or {}
    return None if all(map(_fits, (shuffle, *shuffle.get("restores", ())))) else _failed("secret")


def _fits(given: Json) -> bool:
    try:
        return sha256(bytes.fromhex(str(given.get("secret")))).hexdigest() == given.get("commitment")
    except (ValueError, AttributeError):
        return False


def _fault_against(receipt: _Receipt, record: GameRecord) -> Message | None:
    shuffle = record["shuffle"]
    restores = shuffle.get("restores", [])
    if receipt.commitment not in (shuffle["commitment"], *(each["commitment"] for each in restores)):
        return _failed("commitment")
    if shuffle["set_hands"] and not receipt.set:
        return _failed("set")
    if restores:  # What was sent or dealt after the backup is lost, and the proof says so.
        return None
    if receipt.deals and receipt.held in receipt.sent and receipt.held not in shuffle["entropy"]:
        return _failed("randomness")
    hands = iter(record["hands"])
    for dealer, seat, cards in receipt.deals:
        if not any((hand["dealer"], sorted(hand["hands"][seat])) == (dealer, cards) for hand in hands):
            return _failed("missing")
    return None


def _fault_in_deals(record: GameRecord) -> Message | None:
    shuffle, players, dealer = record["shuffle"], len(record["players"]), None
    for number, hand in enumerate(record["hands"], 1):
        if number > shuffle["set_hands"]:
            due = deal_again(shuffle, number, players, record["rules"]["kitty"], dealer)
            piles = [list(map(tuple, own)) for own in hand.get("piles", ())]
            if (list(map(set, hand["hands"])), piles, set(hand["kitty"])) != (
                due.hands,
                due.piles,
                due.kitty,
            ):
                return _failed("cards", number)
            if hand["dealer"] != due.dealer:
                return _failed("dealer", number)
        deals_again = hand["ended_by"] == "passes" and record["rules"].get("redealer") == "same"
        dealer = hand["dealer"] if deals_again else (hand["dealer"] + 1) % players
    return None


def _what_is_proved(receipt: _Receipt | None, record: GameRecord, brief: bool) -> Message:
    deals, shuffle = len(record["hands"]), record["shuffle"]
    chosen = min(deals, max(0, shuffle["set_hands"]))
    if chosen == deals:
        return m.shuffle.not_checked(why="all_set" if deals else "no_deal")
    if shuffle.get("restores"):
        proof = "restored"
    elif not receipt:
        proof = "none"
    elif any(entropy in shuffle["entropy"] for entropy in receipt.sent):
        proof = "own"
    else:
        proof = "shared" if receipt.ended_sealed else "seen"
    detail = sentences(m.shuffle.follows(deals=deals - chosen), m.shuffle.proof(proof=proof))
    return sentences(m.shuffle.checked(set=chosen), None if brief and proof != "restored" else detail)
