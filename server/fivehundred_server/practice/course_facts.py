"""The arguments that a lesson's messages may use. Each is read from the position, so none can go stale."""

from fivehundred import Bid, Card, Game, Knowledge, Move, Play, Suit
from fivehundred.ranking import Ranking
from fivehundred.scoring import TRICK_POINTS

Facts = dict[str, object]


def facts(game: Game, move: Move, answer: Move) -> Facts:
    """`move` is the one tried, or in a prompt the answer. In the auction, `trumps` are the answer's."""
    assert game.to_act is not None
    known = game.knowledge(game.to_act)
    trumps = answer.trumps if isinstance(answer, Bid) else known.tricks.ranking.trumps
    return _of_the_game(known) | _of_the_trick(known) | _of_trumps(known, trumps) | _of_the_move(known, move)


def _of_the_game(known: Knowledge) -> Facts:
    rules, variant = known.rules, known.rules.variant
    side = variant.side_of[known.seat]
    found: Facts = {
        "partner": variant.partners_of(known.seat)[0],
        "next": variant.left_of(known.seat),
        "won": known.tricks.won[side],
        "score": known.scores[side],
        "target": rules.target,
        "needed": int(rules.target) - known.scores[side],
        "trick_points": TRICK_POINTS,
        "misere": rules.value_of(Bid.MISERE),
        "open_misere": rules.value_of(Bid.OPEN_MISERE),
    }
    if call := known.auction.standing:
        found |= {"bidder": call.seat, "last_bid": call.bid, "promised": call.bid.tricks}
    if known.contract:
        found["value"] = rules.value_of(known.contract.bid)
    return found


def _of_the_trick(known: Knowledge) -> Facts:
    trick, ranking = known.tricks.current, known.tricks.ranking
    if not trick:
        return {}
    best = ranking.winning(trick)
    return {"leader": trick[0].seat, "led": ranking.suit_led(trick), "winner": best.seat, "best": best.card}


def _of_trumps(known: Knowledge, trumps: Suit | None) -> Facts:
    if trumps is None:
        return {}
    seen = {*known.held, *known.discards, *(played.card for played in known.tricks.plays)}
    ranking = Ranking.of(trumps)
    unseen = ranking.sorted(ranking.trump_cards.intersection(known.rules.pack) - seen)
    return {
        "trumps": trumps,
        "trump_count": _trump_count(known, trumps),
        "right_bower": Card(f"J{trumps}"),
        "left_bower": Card(f"J{trumps.same_colour}"),
        "top_trump": unseen[0] if unseen else None,
    }


def _of_the_move(known: Knowledge, move: Move) -> Facts:
    if isinstance(move, Play):
        return {"card": move.card, "suit": known.tricks.ranking.suit_of(move.card)}
    if not isinstance(move, Bid) or move is Bid.PASS:
        return {}
    value = known.rules.value_of(move)
    return {
        "bid": move,
        "value": value,
        "total": known.scores[known.rules.variant.side_of[known.seat]] + value,
        "suit": move.trumps,
        "trump_count": _trump_count(known, move.trumps),
    }


def _trump_count(known: Knowledge, trumps: Suit | None) -> int:
    return len(Ranking.of(trumps).trump_cards.intersection(known.held))
