"""Finished games in words, for the page and the terminal alike."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import msgspec

from fivehundred import Hand
from fivehundred.records.record import as_corrected, movers, stored_hand, winners_of
from fivehundred.records.review import Decision, Review, holder_names, is_clear, is_headline
from fivehundred_words import Message, Text, joined, m, sentences

from ..protocol.users import shown_name
from .shapes import GameResult, PastGame
from .stories import mover_of, told

Json = dict[str, Any]


def with_shown_names(record: Json) -> Json:
    """A record or a summary for a screen, on which the names that we made up are in the reader's language."""
    return record | {
        field: [player | {"name": shown_name(player["name"])} for player in record[field]]
        for field in ("players", "substitutes")
    }


def result_of(record: Json) -> GameResult:
    seats = [_seat_name(record, seat) for seat in range(len(record["players"]))]
    sides: list[Text] = [joined(seats[seat] for seat in side) for side in record["sides"]]
    result = as_corrected(record)
    winners = [seats[seat] for side in winners_of(result) for seat in record["sides"][side]]
    if record.get("practice"):
        headline = m.replay.practice()
    elif result["outcome"] == "abandoned":
        headline = m.result.abandoned()
    elif "daily" in record:
        headline = m.result.daily()
    else:
        headline = m.result.won(names=winners, count=len(winners)) if winners else m.result.tied()
    names = {each["id"]: each["name"] for each in (*record["players"], *record["substitutes"])}
    return GameResult(headline, list(_notes(record, sides)), sides, holder_names(record), names, {})


def ending_of(record: Json) -> Message:
    """The result and its notes, as sentences."""
    if record["outcome"] is None:  # Only a file can hold such a game.
        return m.replay.stops_here()
    result = result_of(record)
    return m.news.game_over(result=result.headline, why=sentences(*result.notes) if result.notes else None)


def _notes(record: Json, sides: Sequence[Text]) -> Iterator[Text]:
    if record["outcome"] == "conceded":
        yield m.result.conceded(names=sides[1 - record["winner"]])
    if record.get("stopped") and not record.get("practice"):
        yield m.replay.stopped()
    for player in (*record["players"], *record["substitutes"]):
        if player.get("absence") in ("left", "missed"):
            yield m.replay.absence(name=player["name"], absence=player["absence"])
    if correction := record.get("correction"):
        before, after = (named_figures(sides, each["scores"]) for each in (record, correction))
        yield m.replay.corrected(scores=before, result=after, note=correction["note"] or None)


def with_verdicts(record: Json, review: Review) -> Review:
    for hand in review["hands"]:
        if "story" in hand:
            hand["told"] = told(record, hand)
    for decision in (each for hand in review["hands"] for each in hand["decisions"] if "better" in each):
        seat, _ = movers(record["hands"][decision["hand"] - 1])[decision["step"] - 1]
        decision["verdict"] = verdict(decision, mover_of(record, decision["hand"], decision["step"]))
        decision["seen"] = _seen(stored_hand(record, decision["hand"]).hand, decision["step"], seat)
    return review


def _seen(played: Hand, step: int, seat: int) -> Message:
    hand = Hand.dealt(played.deal, played.rules)
    for _, move, _ in played.moves[: step - 1]:
        hand = hand.apply(move)
    held = (m.coach.card(card=card) for card in hand.tricks.ranking.sorted(hand.seen_by(seat)))
    return m.review.seen(
        contract=hand.contract.bid if hand.contract else None,
        held=joined(held, "list.spaced", "list.spaced"),
        trick=[m.coach.card(card=each.card) for each in hand.tricks.current] or None,
    )


def verdict(mistake: Decision, name: Text) -> Message:
    """Beside a chance of winning, it gives points only if some were clearly lost."""
    cost, noise, chance = mistake["cost"], mistake["noise"], mistake.get("win_chance")
    said = m.review.mistake(
        kind="discard" if "cards" in mistake["move"] else "other",
        move=mistake["move"]["label"],
        name=name,
        grade=mistake["grade"],
        before=round(100 * chance["better"]) if chance else None,
        after=round(100 * chance["made"]) if chance else 0,
        cost=cost if not chance or is_clear(cost, noise) else None,
        noise=noise,
        better=mistake["better"]["label"],
    )
    return said if is_headline(mistake) else sentences(said, m.review.close_call())


def named_figures(names: Iterable[Text], figures: Iterable[int]) -> Message:
    """`Ada 120, Ben −40`."""
    pairs = (m.table.figure_of(name=name, figure=figure) for name, figure in zip(names, figures, strict=True))
    return joined(pairs, "list.comma")


def past_game(summary: Json) -> PastGame:
    """From a game's summary with one player's `seat` and `result`."""
    game = msgspec.convert(summary | {"heading": "", "text": "", "notes": []}, PastGame)
    shown = with_shown_names(summary)
    game.heading = m.history.result(result=game.result, conceded=game.outcome == "conceded")
    game.text = _company(game, [_seat_name(shown, seat) for seat in range(len(game.players))])
    if any(each.seat == game.seat for each in game.substitutes):
        game.notes.append(m.history.shared_seat(names=_seat_name(shown, game.seat)))
    if game.note is not None:
        game.notes.append(m.history.corrected(note=game.note))
    if game.private:
        game.notes.append(m.lobby.private())
    if game.rating_change is not None:
        game.notes.append(m.history.rating_change(change=game.rating_change))
    return game


def _company(game: PastGame, names: Sequence[Text]) -> Message:
    own = next(side for side, seats in enumerate(game.sides) if game.seat in seats)
    partners = [names[seat] for seat in game.sides[own] if seat != game.seat]
    others = [
        (joined(names[seat] for seat in seats), game.scores[side])
        for side, seats in enumerate(game.sides)
        if side != own
    ]
    if len(others) == 1:
        opponents, theirs = others[0]
    else:
        opponents, theirs = joined(m.history.side_score(names=who, score=n) for who, n in others), None
    return m.history.company(ours=game.scores[own], theirs=theirs, partners=partners, opponents=opponents)


def _seat_name(record: Json, seat: int) -> Text:
    """`Wren (then Zoe)`."""
    first: Text = record["players"][seat]["name"]
    later = [each["name"] for each in record["substitutes"] if each["seat"] == seat]
    return m.history.succession(first=first, later=later) if later else first
