"""Legal moves chosen at no cost, for load."""

from random import Random
from typing import Any

Json = dict[str, Any]


def any_move(update: Json, random: Random) -> tuple[str, Json]:
    """The command and its fields, `table` and `turn` among them."""
    you, view = update["you"], update["view"]
    legal, at = you["legal"], {"table": update["table"], "turn": view["turn"]}
    if "bids" in legal:
        opened = any(call["bid"] != "PASS" for call in view["bids"])
        return "bid", at | {"bid": "PASS" if opened else random.choice(legal["bids"][:14])}
    if "discard" in legal:
        return "discard", at | {"cards": random.sample(you["hand"], legal["discard"])}
    card = random.choice(legal["cards"])
    named = {"suit": legal["suits"][0]} if card == "JK" and "suits" in legal else {}
    return "play", at | {"card": card} | named
