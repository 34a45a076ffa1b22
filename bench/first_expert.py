"""The first release's `expert` at 32 samples, as a bot for today's arena: `bench.first_expert:FirstExpert`.

FIRST_RELEASE names a checkout of that release. Its engine is loaded beside today's, under another name.
"""

import importlib
import importlib.util
import os
import sys
from functools import cache
from pathlib import Path
from typing import Any

from fivehundred import Bid, Card, Discard, Knowledge, Move, Play, Suit
from fivehundred.moves import Played

_NAME, _SAMPLES = "first_release", 32


@cache
def _engine() -> Any:
    source = Path(os.environ["FIRST_RELEASE"], "engine", "fivehundred", "__init__.py")
    spec = importlib.util.spec_from_file_location(_NAME, source)
    assert spec and spec.loader
    module = sys.modules[_NAME] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    importlib.import_module(f"{_NAME}.bots.expert")
    return module


class FirstExpert:
    def __init__(self) -> None:
        self._bot = _engine().bots.expert.Expert(think=None, samples=_SAMPLES, seed=0)

    def choose(self, knowledge: Knowledge) -> Move:
        move = self._bot.choose(_as_it_was(knowledge))
        if isinstance(move, str):
            return Bid(move)
        if isinstance(move, _engine().Discard):
            return Discard(tuple(map(Card, move.cards)), move.joker_suit and Suit(move.joker_suit))
        return Play(Card(move.card), move.suit and Suit(move.suit))


def _as_it_was(known: Knowledge) -> Any:
    old, tricks = _engine(), known.tricks
    rules = old.Rules.from_dict(known.rules.to_dict())

    def cards(some: tuple[Card, ...]) -> tuple[Any, ...]:
        return tuple(map(old.Card, some))

    def plays(some: tuple[Played, ...]) -> tuple[Any, ...]:
        return tuple(old.moves.Played(p.seat, old.Card(p.card), p.suit and old.Suit(p.suit)) for p in some)

    calls = tuple(old.moves.Call(call.seat, old.Bid(call.bid)) for call in known.auction.calls)
    return old.Knowledge(
        seat=known.seat,
        phase=old.Phase(known.phase),
        to_act=known.to_act,
        held=cards(known.held),
        auction=old.auction.Auction(rules, known.auction.dealer, calls),
        tricks=old.Tricks(
            rules,
            tricks.contract and old.Contract(tricks.contract.seat, old.Bid(tricks.contract.bid)),
            tricks.joker_suit and old.Suit(tricks.joker_suit),
            tuple(old.moves.Trick(plays(trick.plays), trick.winner) for trick in tricks.completed),
            plays(tricks.current),
            tricks.won,
        ),
        kitty=cards(known.kitty),
        discards=cards(known.discards),
        open_hand=None if known.open_hand is None else cards(known.open_hand),
        scores=known.scores,
        hands_played=known.hands_played,
    )
