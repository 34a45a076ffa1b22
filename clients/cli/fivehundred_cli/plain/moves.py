"""Parses moves as people type them. Whether a move is legal is for the server to say."""

from itertools import groupby, takewhile

from fivehundred_client.protocol import You
from fivehundred_words import either, m
from fivehundred_words.typed import RANKS, SUITS, terms

from ..errors import Problem
from ..session.moves import ALONE, KEEP, NO_SUIT, Move, Question, discarding, playing
from ..words.language import t
from ..words.text import JOKERS, bid_words, card_words
from .registry import is_word


def read_move(text: str, you: You, asked: Question | None = None) -> Move | Question:
    """The move that `text` means on this turn, or what to ask. Raises `Problem` if it means none."""
    said, legal = terms(text) or [], you["legal"] or {}
    held = [*you["hand"], *legal.get("cards", ())]
    if "JL" in held and "JK" not in held:
        said = ["JL" if term == "JK" else term for term in said]
    if asked and (answered := _answer(asked, text, said)):
        return answered
    if "bids" in legal:
        return _bid(said, legal["bids"])
    if "cards" in legal:
        return _play(said, you, legal["cards"])
    discards = list(takewhile(lambda term: term not in ("CALL", ALONE), said))
    move, call = _discard(_cards(discards, you["hand"]), you, legal["discard"]), said[len(discards) :]
    return move.answers.get(_notation(call), move) if isinstance(move, Question) else move


def ask(question: Question, you: You) -> str:
    suits = either(t.plain.suit(suit=suit) for suit in question.answers if suit in SUITS)
    match question.about:
        case "lead":
            return t.plain.which_suit(suits=suits)
        case "joker":
            return t.plain.joker_suit(suits=suits)
        case "warning":
            return t.plain.keep_joker(warning=you["warning"]["message"])
        case "call":
            by_suit = groupby((card for card in question.answers if card != ALONE), key=lambda card: card[-1])
            return t.plain.which_call(highest=either(t.form.the(value=next(run)) for _, run in by_suit))
        case "bid":
            return t.plain.which_bid(bids=either(map(bid_words, question.answers)))
    return t.plain.which_card(cards=either(map(card_words, question.answers)))


def _answer(asked: Question, text: str, said: list[str]) -> Move | Question | None:
    """None if the text begins a move afresh."""
    if asked.about in ("bid", "card"):
        fits = _fitting(said[0], list(asked.answers)) if len(said) == 1 else []
        return asked.answers[fits[0]] if len(fits) == 1 else None
    is_no = is_word(text, m.typed_command.no()) or is_word(text, m.typed_command.none())
    if is_no and asked.about == "warning":
        raise Problem(t.plain.choose_again())
    key = NO_SUIT if is_no else KEEP if is_word(text, m.typed_command.yes()) else _notation(said)
    begins_afresh = sum(term in (*RANKS, *JOKERS) for term in said) > (asked.about == "call")
    return asked.answers.get(key, None if begins_afresh else asked)


def _notation(said: list[str]) -> str:
    return "".join(sorted((term for term in said if term != "CALL"), key=lambda term: term in SUITS))


def _bid(said: list[str], bids: list[str]) -> Move | Question:
    match sorted(said, key=lambda term: term not in RANKS):
        case ["PASS" | "REDEAL" | "MIS" | "OMIS" | "DMIS" as call]:
            return Move("bid", {"bid": call})
        case [level, strain] if level in tuple("6789T") and strain in (*SUITS, "NT"):
            return Move("bid", {"bid": level.replace("T", "10") + strain})
        case [half] if half in ("T", *SUITS, "NT") or half.isdigit():
            if not (fits := _fitting(half, bids)):
                raise Problem(t.plain.no_such_bid())
            return Question("bid", {bid: Move("bid", {"bid": bid}) for bid in fits})
    raise Problem(t.plain.not_a_bid())


def _play(said: list[str], you: You, legal: list[str]) -> Move | Question:
    match sorted(said, key=lambda term: term in SUITS):
        case ["JK" | "JL" as joker]:
            return playing(joker, you)
        case ["JK" | "JL" as joker, suit] if suit in SUITS:
            return Move("play", {"card": joker, "suit": suit})
        case [rank, suit] if rank in RANKS and suit in SUITS:
            return playing(rank + suit, you)
        case [half] if half in (*RANKS, *SUITS):
            # With none that may be played, one that is held gets the server to explain why.
            if not (fits := _fitting(half, legal) or _fitting(half, you["hand"])[:1]):
                raise Problem(t.plain.no_such_card())
            moves = {card: playing(card, you) for card in fits}
            return Question("card", moves) if fits[1:] else moves[fits[0]]
    raise Problem(t.plain.not_a_card())


def _fitting(half: str, among: list[str]) -> list[str]:
    """The cards or bids that have this rank, level or suit."""
    return [each for each in among if half in (terms(each) or ())]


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


def _discard(cards: list[str], you: You, count: int) -> Move | Question:
    if len(cards) != count:
        example = " ".join(you["hand"][-count:]).lower().replace("t", "10")
        raise Problem(t.plain.name_discards(count=count, example=example))
    if len(set(cards) & set(you["hand"])) != count:
        return Move("discard", {"cards": cards})  # For the server to say what is wrong.
    return discarding(cards, you)
