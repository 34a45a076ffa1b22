"""The lines that the arena and a program exchange. docs/api/arena.md specifies them."""

import json
from collections.abc import Iterable

from ...bids import Bid
from ...cards import Card, Suit
from ...errors import InvalidNotation
from ...hand import Phase
from ...knowledge import Knowledge
from ...moves import Discard, Move, Play, Played
from ...records.json_fields import Json


def question(known: Knowledge) -> Json:
    """The parts of the server's update that bear on the move, for the seat that is to act."""
    past = [{"plays": _plays(trick.plays), "winner": trick.winner} for trick in known.tricks.completed]
    return {
        "view": _view(known),
        "you": _you(known),
        "history": {"tricks": past},
        "hands_played": known.hands_played,
    }


def read_answer(line: str) -> Move | None:
    """The move in a line that has the fields of one command, or else None. Raises `InvalidNotation`."""
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        return None
    if not isinstance(fields, dict):
        return None
    # Many languages write a field that has no value as null.
    given = {name: value for name, value in fields.items() if value is not None}

    def suit(name: str) -> Suit | None:
        return Suit.parse(_text(given[name])) if name in given else None

    match [name for name in ("bid", "cards", "card") if name in given]:
        case ["bid"]:
            return Bid.parse(_text(given["bid"]))
        case ["cards"] if isinstance(given["cards"], list):
            call = Card.parse(_text(given["call"])) if "call" in given else None
            return Discard(
                tuple(Card.parse(_text(each)) for each in given["cards"]), suit("joker_suit"), call
            )
        case ["card"]:
            return Play(Card.parse(_text(given["card"])), suit("suit"))
    return None


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise InvalidNotation("Bids, cards and suits are strings.")
    return value


def _view(known: Knowledge) -> Json:
    tricks, contract, terms = known.tricks, known.contract, known.tricks.terms
    last = tricks.completed[-1] if tricks.completed else None
    return {
        "phase": known.phase,
        "to_act": known.to_act,
        "sides": known.rules.sides,
        "dealer": known.auction.dealer,
        "bids": [{"seat": call.seat, "bid": call.bid} for call in known.auction.calls],
        "contract": contract and contract._asdict(),
        "trumps": tricks.ranking.trumps,
        "contract_value": terms and terms.value,
        "needed": terms and terms.least,
        "trick": _plays(tricks.current),
        "last_trick": _plays(last.plays) if last else [],
        "last_winner": last and last.winner,
        "tricks": tricks.won,
        "scores": known.scores,
        "out": tricks.out,
        "called": tricks.called and tricks.called.card,
        "partner": tricks.partner,
        "open_hand": known.open_hand,
        "settings": {"rules": known.rules.to_dict()},
    } | _those_that_apply(
        piles=[[pile._asdict() for pile in own] for own in known.piles],
        source=known.piles and tricks.source,
        left_bower_suit=tricks.ranking.left_bower_suit,
        joker_suit=tricks.joker_suit,
    )


def _you(known: Knowledge) -> Json:
    ranking, called = known.tricks.ranking, known.tricks.called
    you = {"seat": known.seat, "hand": known.held, "legal": _legal(known)} | _those_that_apply(
        kitty=known.phase is Phase.EXCHANGE and known.kitty,
        discards=known.discards or known.passed,
        partner=called and called.card in known.held,
    )
    if ranking.trumps:
        you["trumps"] = [card for card in known.held if card in ranking.trump_cards]
    return you


def _legal(known: Knowledge) -> Json:
    if bids := known.legal_bids:
        values = {bid: known.rules.terms[bid].value for bid in bids if bid.is_contract}
        return {"bids": bids, "bid_values": values} | _those_that_apply(
            last_raise=known.auction.is_last_raise
        )
    return _those_that_apply(
        discard=known.phase is Phase.EXCHANGE and known.rules.kitty,
        cards=known.legal_cards,
        suits=known.joker_suits,
        calls=known.legal_calls,
        must_discard=known.must_discard,
    )


def _plays(plays: Iterable[Played]) -> list[Json]:
    return [
        {"seat": each.seat, "card": each.card}
        | _those_that_apply(suit=each.suit, source=each.source == "piles" and each.source)
        for each in plays
    ]


def _those_that_apply(**fields: object) -> Json:
    return {name: value for name, value in fields.items() if value}
