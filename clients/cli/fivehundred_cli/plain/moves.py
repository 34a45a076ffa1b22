"""Parses moves as people type them. Whether a move is legal is for the server to say."""

import re
import unicodedata
from collections.abc import Mapping
from itertools import takewhile
from typing import NamedTuple, cast

from fivehundred_client.protocol import (
    Legal,
    You,
)

from ..errors import Problem
from ..words.text import JOKERS, bid_words, calls_in, card_words, counted, listed, suit_name

YES = ("yes", "y", "ok", "accept", "agree")
NO = ("no", "n", "decline", "refuse")

_SPELLINGS = {
    "A": "a ace", "K": "k king", "Q": "q queen", "J": "j jack knave", "T": "t 10 ten",
    "9": "9 nine", "8": "8 eight", "7": "7 seven", "6": "6 six", "5": "5 five", "4": "4 four",
    "3": "3 three", "2": "2 two", "11": "11 eleven", "12": "12 twelve", "13": "13 thirteen",
    "JK": "jk jo jkr joker bird 🃏", "JL": "jl", "CALL": "call calling", "ALONE": "alone",
    "S": "s spade spades ♠ ♤", "C": "c club clubs ♣ ♧",
    "D": "d diamond diamonds ♦ ♢", "H": "h heart hearts ♥ ♡", "NT": "n nt nts",
    "PASS": "p pass", "MIS": "m mis misere nullo", "OMIS": "om omis",
    "": "of the and in bid play lead discard i",
}  # fmt: skip
_MEANINGS = {word: meaning for meaning, words in _SPELLINGS.items() for word in words.split()}
_PHRASES = {
    r"no[\s-]*trumps?": " nt ",
    r"open[\s-]*(misere|mis|nullo)?": " omis ",
    r"closed": " ",
    r"(low|little|small)[\s-]*(joker|jkr?)": " jl ",
    r"(high|big)[\s-]*(joker|jkr?)": " jk ",
}
_RANKS, _SUITS = (*"AKQJT98765432", "11", "12", "13"), tuple("SCDH")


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


def terms(text: str) -> list[str] | None:
    """`Jack of Diamonds` as J, D. None if any of it is not the language of moves."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    bare = "".join(char for char in letters if unicodedata.category(char) not in ("Mn", "Cf"))
    for phrase, short in _PHRASES.items():
        bare = re.sub(phrase, short, bare)
    found = []
    for word in re.findall(r"[a-z]+|\d+|[^\s,;:.!&+|/-]", bare):
        if word in _MEANINGS:
            found.append(_MEANINGS[word])
        elif re.fullmatch(r"[scdh]?[akqjt]+|([akqjt]+[scdh])+|(1[0-3]|[2-9])+", word):
            found.extend(re.findall("1[123]|.", word.upper().replace("10", "T")))
        else:
            return None
    return [term for term in found if term] or None


def read_move(text: str, you: You, asked: Question | None = None) -> Move | Question:
    """The move that `text` means on this turn, or what to ask. Raises `Problem` if it means none."""
    said, legal = terms(text) or [], _legal(you)
    if "JL" in _held(you) and "JK" not in _held(you):
        said = ["JL" if term == "JK" else term for term in said]
    if asked and asked.discard and sum(term in (*_RANKS, *JOKERS) for term in _before_call(said)) < 2:
        return _with_call(asked.discard, said, you)
    if asked and not asked.discard and (settled := _answer(text, you, asked)):
        return _with_call(settled, [], you)
    if asked and asked.about == "half" and len(said) == 1 and said[0] in (*_RANKS, *_SUITS, "NT"):
        halves = [*asked.so_far, *said]
        if sum(term in _RANKS for term in halves) == 1:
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
    said = sorted((term for term in said if term != "CALL"), key=lambda term: term in _SUITS)
    if said == ["ALONE"] or len(set(cards) & set(you["hand"])) != len(cards):
        return move
    if (card := "".join(said)) in calls:
        return Move("discard", {**move.fields, "call": card})
    highest = [f"the {card_words(c)}" for suit in _SUITS for c in calls_in(suit, calls)[:1]]
    problem = "You cannot call a joker, a bower or a card that you have seen. " * bool(said)
    question = "Which card do you call? Whoever holds it is your secret partner."
    how = f"The highest that you may call: {listed(highest, 'or')}. Type a card, or alone."
    return Question(f"{problem}{question} {how}", "call", (), move)


def _answer(text: str, you: You, asked: Question) -> Move | Question | None:
    word, said = text.strip(" .!").casefold(), terms(text) or []
    suit = said[0] if len(said) == 1 and said[0] in _SUITS else None
    cards = list(asked.so_far)
    if asked.about == "lead" and suit:
        return Move("play", {"card": cards[0], "suit": suit})
    if asked.about == "joker" and suit:
        return Move("discard", {"cards": cards, "joker_suit": suit})
    if asked.about == "joker" and (word in (*NO, "none") or said == ["NT"]):
        return _warned(cards, you)
    if asked.about == "warning" and word in YES:
        return Move("discard", {"cards": cards})
    if asked.about == "warning" and word in NO:
        raise Problem("Nothing is discarded yet. Choose again.")
    if asked.about != "half" and (word in YES or not said):
        return asked
    return None


def _bid(said: list[str], bids: list[str]) -> Move | Question:
    match sorted(said, key=lambda term: term not in _RANKS):
        case ["PASS" | "MIS" | "OMIS" as call]:
            return Move("bid", {"bid": call})
        case [level, strain] if _is_level(level) and strain in (*_SUITS, "NT"):
            return Move("bid", {"bid": level.replace("T", "10") + strain})
        case [half] if _is_level(half) or half in (*_SUITS, "NT"):
            numbered = [bid for bid in bids if bid[0].isdigit()]
            if _is_level(half):
                fits = [bid for bid in numbered if bid.startswith(half.replace("T", "10"))]
            else:
                fits = [bid for bid in numbered if bid.endswith(half)]
            if not fits:
                raise Problem("No such bid is left. Type bids to list those that are.")
            return Question(f"Which bid: {listed([bid_words(bid) for bid in fits], 'or')}?", "half", (half,))
    raise Problem("That is not a bid. Type one such as 7 hearts, 6nt or misere, or pass.")


def _is_level(term: str) -> bool:
    return term == "T" or term.isdigit()


def _play(said: list[str], you: You) -> Move | Question:
    legal = _legal(you)
    match sorted(said, key=lambda term: term in _SUITS):
        case ["JK" | "JL" as joker] if legal.get("suits") and joker in legal["cards"]:
            return Question(f"Which suit does the {JOKERS[joker]} lead: {_suits(legal)}?", "lead", (joker,))
        case ["JK" | "JL" as joker]:
            return Move("play", {"card": joker})
        case ["JK" | "JL" as joker, suit] if suit in _SUITS:
            return Move("play", {"card": joker, "suit": suit})
        case [rank, suit] if rank in _RANKS and suit in _SUITS:
            return Move("play", {"card": rank + suit})
        case [half] if half in (*_RANKS, *_SUITS):
            # With none that may be played, one that is held gets the server to explain why.
            fits = _fitting(half, legal["cards"]) or _fitting(half, you["hand"])[:1]
            if not fits:
                raise Problem("You hold no such card. Type hand to see your cards.")
            if len(fits) == 1:
                return Move("play", {"card": fits[0]})
            return Question(f"Which card: {_either(fits)}?", "half", (half,))
    raise Problem("That is not one card. Type one such as 10h, jack of diamonds or joker.")


def _fitting(half: str, cards: list[str]) -> list[str]:
    return [card for card in cards if card not in JOKERS and half in (card[:-1], card[-1])]


def _cards(said: list[str], hand: list[str]) -> list[str]:
    """`4 5 of hearts, joker` or `♠AKJ` as three cards."""
    cards: list[str] = []
    ranks: list[str] = []
    suited = [term for term in said if term not in JOKERS]
    if suited and suited[0] in _SUITS and suited[-1] not in _SUITS:  # Suits first, as in `h4 h5 c6`.
        return _cards(said[::-1], hand)[::-1]
    for term in said:
        if term in JOKERS:
            cards.append(term)
        elif term in _RANKS:
            ranks.append(term)
        elif term in _SUITS and ranks:
            cards += [rank + term for rank in ranks]
            ranks = []
        elif term in _SUITS and "JK" in said:
            raise Problem("JK is the joker. For a jack and a king, put a space between: J K.")
        elif term in _SUITS:
            raise Problem("A suit there has no cards. Put every suit before its cards, or every suit after.")
        else:
            return []
    for rank in ranks:
        fits = _fitting(rank, hand)
        if len(fits) > 1:
            raise Problem(f"Which do you mean: {_either(fits)}? Type all the cards again, with their suits.")
        if not fits:
            return []
        cards += fits
    return cards


def _discard(cards: list[str], you: You) -> Move | Question:
    legal = _legal(you)
    if len(cards) != legal["discard"]:
        example = " ".join(you["hand"][-legal["discard"] :]).lower().replace("t", "10")
        raise Problem(f"Name {counted(legal['discard'], 'card')} of yours on one line, such as {example}.")
    if len(set(cards) & set(you["hand"])) != len(cards):
        return Move("discard", {"cards": cards})  # For the server to say what is wrong.
    if legal.get("suits") and "JK" not in cards:
        return Question(f"Give the joker a suit? Type {_suits(legal)}, or none.", "joker", tuple(cards))
    return _warned(cards, you)


def _warned(cards: list[str], you: You) -> Move | Question:
    warning = you.get("warning")
    if warning and warning["card"] not in cards:
        return Question(
            f"{warning['message']} Keep it all the same? Type yes or no.", "warning", tuple(cards)
        )
    return Move("discard", {"cards": cards})


def _legal(you: You) -> Legal:
    return you["legal"] or {}


def _suits(legal: Legal) -> str:
    return listed([suit_name(suit) for suit in legal["suits"]], "or")


def _either(cards: list[str]) -> str:
    return listed([card_words(card) for card in cards], "or")
