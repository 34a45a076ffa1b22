"""Answering questions about a hand: by search when a worker has time, and otherwise with an estimate."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from fivehundred import Auction, FiveHundredError, Rules
from fivehundred.deal import HAND_SIZE
from fivehundred.question import (
    HandAdvice,
    Question,
    Typed,
    auctions,
    contracts_with_kitty,
    read_cards,
    seat_labels,
    seen_by_asker,
    side_labels,
)
from fivehundred.typed_question import read_scores
from fivehundred_words import m

from ..process import metrics, timings
from ..protocol.advice import CardsRead, HandQuestion, QuestionDraft, SpokenBid
from ..protocol.refusals import BadRequest
from ..workers.pool import WorkerPool

T = TypeVar("T")

_MOST_KEPT = 500


class Advisor:
    def __init__(self, workers: WorkerPool, default_rules: Rules) -> None:
        self._workers, self._default_rules = workers, default_rules
        # A link that is passed round is searched once, and keeps its answer while the workers are busy.
        self._searched: dict[Question, HandAdvice] = {}

    async def answer(self, asked: HandQuestion) -> HandAdvice:
        try:
            question = Question.read(
                asked.hand,
                asked.bids or "",
                asked.typed_scores,
                self._rules(asked),
                kitty=asked.kitty or "",
                contract=asked.contract or "",
                piles=asked.piles or "",
                their_piles=asked.their_piles or "",
                played=asked.played or 0,
            )
        except FiveHundredError as error:
            raise BadRequest(error.message) from None
        with timings.waiting_for(timings.MEANT):
            advice = self._searched.pop(question, None) or await self._workers.advise(question)
        if advice is None:
            # Late, so that a server that is asked nothing does not load NumPy.
            from fivehundred.bots.advice import advise

            metrics.FALLBACKS.labels("advice").inc()
            return advise(question, search=False)
        self._searched[question] = advice
        if len(self._searched) > _MOST_KEPT:
            del self._searched[next(iter(self._searched))]
        return advice

    def draft(self, asked: HandQuestion) -> QuestionDraft:
        """A worker loads meanwhile, and so is ready by the time that the question is."""
        self._workers.warm()
        rules = self._rules(asked)
        auction = Auction(rules, 0)
        with suppress(FiveHundredError):
            for auction in auctions(rules, asked.bids or ""):  # noqa: B007  # The last that is possible.
                pass
        auction, names, piles = seen_by_asker(auction), seat_labels(rules), rules.variant.piles
        return QuestionDraft(
            rules=rules.to_dict(),
            rules_text=rules.to_text(),
            house_rules=rules.differences,
            pack=read_cards(rules.pack),
            hand=_cards(asked.hand, HAND_SIZE),
            kitty=_cards(asked.kitty, rules.kitty),
            piles=_cards(asked.piles, piles),
            their_piles=_cards(asked.their_piles, piles),
            bids=tuple(SpokenBid(m.ask.who(name=names[call.seat]), call.bid) for call in auction.calls),
            legal=auction.legal_bids() if auction.to_act is not None else (),
            contracts=tuple(contracts_with_kitty(auction)),
            sides=tuple(m.ask.who(name=name) for name in side_labels(rules)),
            scores=_or_nothing(lambda: read_scores(asked.typed_scores, len(rules.sides))),
        )

    def _rules(self, asked: HandQuestion) -> Rules:
        return asked.rules.rules if asked.rules else self._default_rules


def _cards(typed: Typed | None, wanted: int) -> CardsRead:
    return CardsRead(_or_nothing(lambda: read_cards(typed or "")), wanted)


def _or_nothing(read: Callable[[], tuple[T, ...]]) -> tuple[T, ...]:
    try:
        return read()
    except FiveHundredError:
        return ()
