"""`fivehundred ask`: what to bid with a hand, worked out on this computer."""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from functools import cache
from typing import Annotated
from urllib.parse import parse_qsl

import typer

from fivehundred import Card, FiveHundredError, Rules
from fivehundred.question import DiscardAdvice, HandAdvice, Question, seat_labels, side_labels
from fivehundred_words import Text, m

from ..console.help_pages import h
from ..console.output import print_lines
from ..errors import Problem
from ..options import Language, Plain, Players, failing_on
from ..session.profile import Profile
from ..words.language import t, text_of
from ..words.text import as_lines, card_label, card_words, commas, semicolons, spoken

_LINK = re.compile(r"/ask/?\?(\S+?)[.,;:!?)\]>*'\"”»]*$")
_IN_A_LINK = ("hand", "bids", "scores", "rules", "kitty", "contract", "piles", "their_piles", "played")


def ask(
    context: typer.Context,
    hand: Annotated[list[str], typer.Argument(metavar="HAND", help=h.ask.hand_help())],
    after: Annotated[str, typer.Option(metavar="BIDS", help=h.ask.after_help())] = "",
    scores: Annotated[str, typer.Option(metavar="A,B", help=h.ask.scores_help())] = "",
    kitty: Annotated[str, typer.Option(metavar="CARDS", help=h.ask.kitty_help())] = "",
    contract: Annotated[str, typer.Option(metavar="BID", help=h.ask.contract_help())] = "",
    piles: Annotated[str, typer.Option(metavar="CARDS", help=h.ask.piles_help())] = "",
    their_piles: Annotated[str, typer.Option(metavar="CARDS", help=h.ask.their_piles_help())] = "",
    played: Annotated[int | None, typer.Option(metavar="N", min=0, help=h.ask.played_help())] = None,
    rules: Annotated[str | None, typer.Option("--rules", metavar="RULES", help=h.ask.rules_help())] = None,
    players: Players = None,
    plain: Plain = False,
    as_json: Annotated[bool, typer.Option("--json", help=h.ask.json_help())] = False,
    language: Language = None,
) -> None:
    choices = context.obj.updated(rules=rules, plain=plain)
    flags = (after, scores, choices.rules, kitty, contract, piles, their_piles, played)
    given = _in_link(" ".join(hand)) | {
        name: str(value) for name, value in zip(_IN_A_LINK[1:], flags, strict=True) if value not in (None, "")
    }
    with failing_on():
        question = _read(given, players)
    advice = _advise(question)
    if as_json:
        print(json.dumps(asdict(advice), default=text_of))
    elif choices.plain:
        print_lines(*map(spoken, _report(question, advice, plain=True)))
    else:
        print_lines(*_report(question, advice, plain=False))


def _in_link(typed: str) -> dict[str, str]:
    """The question that a link to the page carries. Anything else is a hand."""
    if not (link := _LINK.search(typed.strip())):
        return {"hand": typed}
    return {"hand": ""} | {name: value for name, value in parse_qsl(link[1]) if name in _IN_A_LINK}


def _read(given: dict[str, str], players: int | None) -> Question:
    played, typed_rules = given.pop("played", ""), given.pop("rules", "")
    typed_rules = typed_rules and Profile.load().as_text(typed_rules)
    try:
        rules = Rules.parse(f"{typed_rules}, players={players}" if players else typed_rules)
        return Question.read(**given, rules=rules, played=int(played[:4]) if played.isdecimal() else 0)
    except FiveHundredError as error:
        raise Problem(text_of(error.message)) from None


def _advise(question: Question) -> HandAdvice:
    # Late, so that a bad question is refused before Numba loads.
    from fivehundred.bots.advice import advise
    from fivehundred.bots.numba_cache import watching

    @cache
    def say_first_thought() -> None:
        verdict = m.ask.verdict(bid=advise(question, search=False).bid)
        print_lines(t.ask.compiling(verdict=verdict), file=sys.stderr)

    with watching(missing=say_first_thought, saved=lambda: None):
        return advise(question)


def _as_read(question: Question, plain: bool) -> Iterator[str]:
    """So that a slip in typing it, such as a pass left out, is seen."""
    known, names = question.known, seat_labels(question.known.rules)
    yield t.ask.named(name=m.ask.your_cards(), value=_cards(known.held, plain))
    for name, piles in zip((m.ask.piles(), m.ask.their_piles()), known.piles, strict=False):
        yield t.ask.named(name=name, value=_cards((pile.card for pile in piles if pile.card), plain))
    calls = [
        t.ask.named(name=names[seat], value=m.form.short(value=bid)) for seat, bid, _ in known.auction.calls
    ]
    yield from as_lines([(t.ask.bids(), calls)]) or [t.ask.you_speak_first()]
    if any(known.scores):
        sides = zip(side_labels(known.rules), known.scores, strict=True)
        scores = [t.ask.named(name=side, value=m.form.points(value=score)) for side, score in sides]
        yield from as_lines([(t.ask.score(), scores)])
    if known.rules.differences:
        yield t.table.house_rules(rules=semicolons(known.rules.differences))


def _report(question: Question, advice: HandAdvice, plain: bool) -> Iterator[str]:
    yield from _as_read(question, plain)
    yield from ("", t.ask.verdict(bid=advice.bid), _text(advice.reason), "")
    chances = [
        t.ask.named(name=m.form.short(value=each.bid), value=_percent(each.makes))
        for each in advice.choices
        if each.makes is not None
    ]
    if chances:
        yield from (*as_lines([(t.ask.chances(), chances)]), _text(advice.assumes))
    if advice.discard:
        kitty = t.ask.named(name=m.ask.kitty(), value=_cards(question.kitty, plain))
        yield from ("", kitty, *_discard(advice.discard, plain))


def _discard(discard: DiscardAdvice, plain: bool) -> Iterator[str]:
    yield t.ask.named(name=m.ask.discard_in(bid=discard.contract), value=_cards(discard.cards, plain))
    if discard.call:
        yield t.ask.named(name=m.table.your_call(), value=_cards([discard.call], plain))
    yield _text(discard.reason)
    if discard.makes is not None:
        yield t.ask.then_makes(chance=_percent(discard.makes))


def _cards(cards: Iterable[Card], plain: bool) -> str:
    return commas(map(card_words, cards)) if plain else " ".join(map(card_label, cards))


def _percent(chance: float) -> str:
    return t.ask.percent(percent=round(100 * chance))


def _text(said: Text) -> str:
    return said if isinstance(said, str) else text_of(said)
