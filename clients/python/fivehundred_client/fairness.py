"""Checks a finished game's record against the commitment that the client saw and the entropy that it sent."""

from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple

from .messages import Json
from .protocol import Update

_MOST_RECEIPTS = 1000


class Fairness(NamedTuple):
    """`message` is fit to show to a player."""

    fair: bool
    message: str


@dataclass
class _Receipt:
    commitment: str | None
    set: bool
    entropy: str | None = None


class Receipts:
    """For each table, what the client saw and sent before the first deal."""

    def __init__(self) -> None:
        self._kept: dict[str, _Receipt] = {}

    @staticmethod
    def awaits_ready(update: Update) -> bool:
        view, you = update["view"], update["you"]
        own = you and view["seats"][you["seat"]]
        return view["phase"] == "waiting" and not (own and own["ready"])

    def see(self, update: Update) -> None:
        view = update["view"]
        if (receipt := self._kept.get(update["table"])) is None:
            if view["phase"] != "over":
                self._kept[update["table"]] = _Receipt(view.get("commitment"), bool(view.get("set")))
                if len(self._kept) > _MOST_RECEIPTS:
                    del self._kept[next(iter(self._kept))]
        elif self.awaits_ready(update) and _undoes_ready(update):
            # The same player may say ready next from another device, with other randomness.
            receipt.entropy = None

    def give(self, table: str, entropy: str) -> str:
        """The randomness to send. The server keeps the first, so a second ready repeats it."""
        if receipt := self._kept.get(table):
            entropy = receipt.entropy = receipt.entropy or entropy
        return entropy

    def check(self, table: str, record: Json) -> Fairness:
        receipt, shuffle = self._kept.get(table), record.get("shuffle") or {}
        if _commitment_to(shuffle.get("secret")) != (shuffle.get("commitment") or ""):
            return _unfair("the server's secret is not the one that it committed to")
        if receipt is None:
            return Fairness(True, "The secret fits the record's commitment. You did not see the game begin.")
        if shuffle["commitment"] != receipt.commitment:
            return _unfair("the record's commitment is not the one that you were shown")
        if shuffle.get("set_hands") and not receipt.set:
            return _unfair("the record has set deals, of which the table said nothing")
        if receipt.entropy is None:
            return Fairness(True, "Shuffle checked: the record has the commitment that you saw.")
        if receipt.entropy not in shuffle.get("entropy", ()):
            return _unfair("your randomness is not in the record")
        return Fairness(True, "Shuffle checked: the record has the commitment you saw, and your randomness.")


def _undoes_ready(update: Update) -> bool:
    return update["you"] is None or any(event["type"] == "settings" for event in update["events"])


def _commitment_to(secret: object) -> str | None:
    try:
        return sha256(bytes.fromhex(str(secret))).hexdigest()
    except ValueError:
        return None


def _unfair(why: str) -> Fairness:
    return Fairness(False, f"Warning: the shuffle does not check, as {why}.")
