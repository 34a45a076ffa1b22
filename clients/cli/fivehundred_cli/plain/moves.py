"""Parses moves as people type them. Whether a move is legal is for the server to say."""

from collections.abc import Mapping
from itertools import takewhile
from typing import NamedTuple, cast

from fivehundred_client.protocol import Legal, You
from fivehundred_words import Message, either, m
from fivehundred_words.typed import RANKS, SUITS, terms

from ..errors import Problem
from ..words.language import t
from ..words.text import JOKERS, bid_words, calls_in, card_words
from .registry import is_word


class Move(NamedTuple):
    command: str
    fields: Mapping[str, object]


class Question(NamedTuple):
    """What must be settled before a move can be made. `so_far` is handed back with the answer."""

    text: str
    about: str
    so_far: tuple[str, ...]
    # A discard that lacks only its call.
    discard: Move | None = None


def read_move(text: str, you: You, asked: Question | None = None) -> Move | Question:
    """The move that `text` means on this turn, or what to ask. Raises `Problem` if it means none."""
    said, legal = terms(text) or [], _legal(you)
    if "JL" in _held(you) and "JK" not in _held(you):
        said = ["JL" if term == "JK" else term for term in said]
    if asked and asked.discard and sum(term in (*RANKS, *JOKERS) for term in _before_call(said)) < 2:
        return _with_call(asked.discard, said, you)
    if asked and not asked.discard and (settled := _answer(text, you, asked)):
        return _with_call(settled, [], you)
    if asked and asked.about == "half" and len(said) == 1 and said[0] in (*RANKS, *SUITS, "NT"):
        halves = [*asked.so_far, *said]
        if sum(term in RANKS for term in halves) == 1:
            said = halves
    if "bids" in legal:
        return _bid(said, legal["bids"])
    if "discard" in legal:
        discards = _before_call(said)
        return _with_call(_discard(_cards(discards, you["hand"]), you), said[len(discards) :], you)
    return _play(said, you)


def _held(you: You) -> list[str]:
    """The hand, and any tops of piles that may be played."""
    return [*you["hand"], *_legal(you).get("cards", ())]


def _before_call(said: list[str]) -> list[str]:
    return list(takewhile(lambda term: term not in ("CALL", "ALONE"), said))


def _with_call(move: Move | Question, said: list[str], you: You) -> Move | Question:
    """Where a partner may be called, a discard waits until a card is named or the player goes alone."""
    calls = _legal(you).get("calls")
    if not calls or isinstance(move, Question):
        return move
    cards = cast(list[str], move.fields["cards"])
    said = sorted((term for term in said if term != "CALL"), key=lambda term: term in SUITS)
    if said == ["ALONE"] or len(set(cards) & set(you["hand"])) != len(cards):
        return move
    if (card := "".join(said)) in calls:
        return Move("discard", {**move.fields, "call": card})
    highest = either(t.form.the(value=card) for suit in SUITS for card in calls_in(suit, calls)[:1])
    return Question(t.plain.which_call(refused=bool(said), highest=highest), "call", (), move)


def _answer(text: str, you: You, asked: Question) -> Move | Question | None:
    said, yes, no = (
        terms(text) or [],
        is_word(text, m.typed_command.yes()),
        is_word(text, m.typed_command.no()),
    )
    suit = said[0] if len(said) == 1 and said[0] in SUITS else None
    cards = list(asked.so_far)
    if asked.about == "lead" and suit:
        return Move("play", {"card": cards[0], "suit": suit})
    if asked.about == "joker" and suit:
        return Move("discard", {"cards": cards, "joker_suit": suit})
    if asked.about == "joker" and (no or is_word(text, m.typed_command.none()) or said == ["NT"]):
        return _warned(cards, you)
    if asked.about == "warning" and yes:
        return Move("discard", {"cards": cards})
    if asked.about == "warning" and no:
        raise Problem(t.plain.choose_again())
    if asked.about != "half" and (yes or not said):
        return asked
    return None


def _bid(said: list[str], bids: list[str]) -> Move | Question:
    match sorted(said, key=lambda term: term not in RANKS):
        case ["PASS" | "MIS" | "OMIS" as call]:
            return Move("bid", {"bid": call})
        case [level, strain] if _is_level(level) and strain in (*SUITS, "NT"):
            return Move("bid", {"bid": level.replace("T", "10") + strain})
        case [half] if _is_level(half) or half in (*SUITS, "NT"):
            part = half.replace("T", "10")
            fits = [bid for bid in bids if bid[0].isdigit() and (bid.startswith(part) or bid.endswith(part))]
            if not fits:
                raise Problem(t.plain.no_such_bid())
            return Question(t.plain.which_bid(bids=either(map(bid_words, fits))), "half", (half,))
    raise Problem(t.plain.not_a_bid())


def _is_level(term: str) -> bool:
    return term == "T" or term.isdigit()


def _play(said: list[str], you: You) -> Move | Question:
    legal = _legal(you)
    match sorted(said, key=lambda term: term in SUITS):
        case ["JK" | "JL" as joker] if legal.get("suits") and joker in legal["cards"]:
            return Question(t.plain.which_suit(joker=joker, suits=_suits(legal)), "lead", (joker,))
        case ["JK" | "JL" as joker]:
            return Move("play", {"card": joker})
        case ["JK" | "JL" as joker, suit] if suit in SUITS:
            return Move("play", {"card": joker, "suit": suit})
        case [rank, suit] if rank in RANKS and suit in SUITS:
            return Move("play", {"card": rank + suit})
        case [half] if half in (*RANKS, *SUITS):
            # With none that may be played, one that is held gets the server to explain why.
            fits = _fitting(half, legal["cards"]) or _fitting(half, you["hand"])[:1]
            if not fits:
                raise Problem(t.plain.no_such_card())
            if len(fits) == 1:
                return Move("play", {"card": fits[0]})
            return Question(t.plain.which_card(cards=either(map(card_words, fits))), "half", (half,))
    raise Problem(t.plain.not_a_card())


def _fitting(half: str, cards: list[str]) -> list[str]:
    return [card for card in cards if card not in JOKERS and half in (card[:-1], card[-1])]


def _cards(said: list[str], hand: list[str]) -> list[str]:
    """`4 5 of hearts, joker` or `♠AKJ` as three cards."""
    cards: list[str] = []
    ranks: list[str] = []
    suited = [term for term in said if term not in JOKERS]
    if suited and suited[0] in SUITS and suited[-1] not in SUITS:  # Suits first, as in `h4 h5 c6`.
        return _cards(said[::-1], hand)[::-1]
    for term in said:
        if term in JOKERS:
            cards.append(term)
        elif term in RANKS:
            ranks.append(term)
        elif term in SUITS and ranks:
            cards += [rank + term for rank in ranks]
            ranks = []
        elif term in SUITS and "JK" in said:
            raise Problem(t.plain.jk_is_the_joker())
        elif term in SUITS:
            raise Problem(t.plain.stray_suit())
        else:
            return []
    for rank in ranks:
        fits = _fitting(rank, hand)
        if len(fits) > 1:
            raise Problem(t.plain.which_discard(cards=either(map(card_words, fits))))
        if not fits:
            return []
        cards += fits
    return cards


def _discard(cards: list[str], you: You) -> Move | Question:
    legal = _legal(you)
    if len(cards) != legal["discard"]:
        example = " ".join(you["hand"][-legal["discard"] :]).lower().replace("t", "10")
        raise Problem(t.plain.name_discards(count=legal["discard"], example=example))
    if len(set(cards) & set(you["hand"])) != len(cards):
        return Move("discard", {"cards": cards})  # For the server to say what is wrong.
    if legal.get("suits") and "JK" not in cards:
        return Question(t.plain.joker_suit(suits=_suits(legal)), "joker", tuple(cards))
    return _warned(cards, you)


def _warned(cards: list[str], you: You) -> Move | Question:
    warning = you.get("warning")
    if warning and warning["card"] not in cards:
        return Question(t.plain.keep_joker(warning=warning["message"]), "warning", tuple(cards))
    return Move("discard", {"cards": cards})


def _legal(you: You) -> Legal:
    return you["legal"] or {}


def _suits(legal: Legal) -> Message:
    return either(t.plain.suit(suit=suit) for suit in legal["suits"])
