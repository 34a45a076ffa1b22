"""A finished hand in words, with all cards up."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from fivehundred_client.protocol import Replay, Step
from fivehundred_words import Text, m

from .language import t
from .table import cut_short
from .text import JOKERS, by_suit, card_label, commas


def stages(
    hand: Replay, number: int, names: Sequence[Text], *, cards_each_time: bool, start: int = 0
) -> Iterator[tuple[int, list[str]]]:
    """Each part of a hand, with the move from which to play on. The first `start` moves make one part."""
    told = [t.replay.hand_number(hand=number)]
    for made, step in enumerate(hand["steps"]):
        if len(step["trick"]) == 1:
            told.append(t.replay.trick_number(trick=sum(step["tricks"]) + 1))
        told.append(f"  {step['text']}")
        shows_cards = made == start or "cards" in step.get("move", ())
        ends_part = "winner" in step or (step["contract"] and not step["trick"])
        if made >= start and (shows_cards or ends_part):
            if any(step["held"]) and (shows_cards or cards_each_time):
                told += ["", *_cards(hand, step, names)]
            yield made if made < len(hand["steps"]) - 1 else 0, told
            told = []
    yield 0, [*told, *_outcome(hand, names)]


def _cards(hand: Replay, step: Step, names: Sequence[Text]) -> Iterator[str]:
    rows = list(zip(names, step["held"], strict=True))
    if step["aside"] and not step["trick"]:
        rows.append((m.replay.aside(discards="cards" in step.get("move", ())), step["aside"]))
    labels = [t.list.labelled(first=name, last="") for name, _ in rows]
    for seat, (_, cards) in enumerate(rows):
        yield f"  {labels[seat]:<{max(map(len, labels))}}{_in_suits(cards, step)}"
        if "piles" in step and seat < len(names):
            pairs = zip(step["piles"][seat], hand["again"]["deals"][0]["piles"][seat], strict=True)
            piles = (
                m.replay.pile(top=p["card"], under=two[0] if p["covered"] else None)
                for p, two in pairs
                if p["card"]
            )
            if tops := commas(piles):
                yield f"    {t.list.labelled(first=m.replay.piles(), last=tops)}"


def _in_suits(cards: list[str], step: Step) -> str:
    trumps = step["trumps"]
    top = [*JOKERS, f"J{trumps}", f"J{step['left_bower_suit']}"]
    ordered = [card for card in top if card in cards]
    others = [card for card in by_suit(cards) if card not in top]
    ordered += sorted(others, key=lambda card: card[-1] != trumps)
    suits = groupby(ordered, lambda card: trumps if card in top else card[-1])
    return "   ".join(" ".join(map(card_label, suit)) for _, suit in suits)


def _outcome(hand: Replay, names: Sequence[Text]) -> Iterator[str]:
    scored = hand["summary"]
    if not cut_short(scored):
        sides = zip(hand["sides"], scored["reasons"], scored["points"], scored["scores"], strict=True)
        for side, why, points, total in sides:
            yield t.replay.scored(side=[names[seat] for seat in side], reason=why, points=points, total=total)
    if ending := hand.get("ending"):
        yield ending
