"""Finding English among the words of `en-XA`, which has no ASCII letters. Nor have the tours' names."""

import re
from random import Random

from fivehundred import Deal, Rules
from fivehundred.records.review import COACH
from fivehundred_server.tables.model.house_bots import _BIRDS
from fivehundred_words import m
from tests.deals import as_json, deal

PSEUDO = "en-XA"
NAMES = ("Άνα", "Ζωή", "Ίων", "Λία")
# North speaks first, and can lose no trick.
DEAL = as_json(deal(north="JK JH JD AH KH QH TH 9H 8H 7H", kitty="5S 5C 4D"))
BLUNDER = {
    "hand": 1, "coach": COACH, "open_cards": None,
    "decisions": [{
        "hand": 1, "step": 1, "seat": 0, "grade": "blunder", "cost": 300, "noise": 9, "deals": 64,
        "move": {"label": m.form.short(value="6H"), "bid": "6H"},
        "better": {"label": m.form.short(value="10H"), "bid": "10H"},
        "reason": m.reason.sure_tricks(count=10),
    }],
}  # fmt: skip
_NOT_WORDS = re.compile(
    r"https?://\S+|/p/\w+|\b[0-9a-f]{6,}\b|\w+=\w+|en \(English\), en-XA|fr \(Français\)|English|Français"
)


def english_in(text, allowed):
    """`allowed` are ids and commands."""
    for each in allowed:
        text = text.replace(each, " ")
    words = re.findall("[A-Za-z]{2,}…?", _NOT_WORDS.sub(" ", text))
    return [word for word in words if not _is_a_bot(word)]


def _is_a_bot(word):
    return word in _BIRDS or (word.endswith("…") and any(name.startswith(word[:-1]) for name in _BIRDS))


async def with_bots(do, players):
    """A game for another number of players, in which whoever sends these commands speaks first."""
    rules = Rules.of("classic", players=players, open_misere="off")
    dealt = Deal.shuffled(Random(1), rules, dealer=players - 1)
    first = as_json(dealt) | {
        "piles": [[[card.value for card in pile] for pile in own] for own in dealt.piles]
    }
    settings = {"rules": rules.to_dict(), "deals": [first], "pace": "instant", "seat": 0}
    table = (await do("table.create", **settings))["table"]
    await do("table.fill", table=table, level="steady")
    await do("table.ready", table=table)
    return table
