"""A failed contract's story in words."""

from collections.abc import Iterator
from typing import Any

from fivehundred import Bid, Hand
from fivehundred.records.record import mover_name, movers, stored_hand
from fivehundred.records.review import (
    Chance,
    HandReview,
    MoveMade,
    Story,
    ToldStory,
    holder_names,
    is_headline,
    move_made,
    own_steps,
)
from fivehundred_words import Message, Text, m, sentences

Json = dict[str, Any]


def told(record: Json, review: HandReview) -> ToldStory:
    """Of a hand whose review has a story."""
    number, story = review["hand"], review["story"]
    played, chance = stored_hand(record, number).hand, story.get("chance")
    assert played.contract is not None
    step = chance["step"] if chance and story["kind"] == "lost" else story["step"]
    contract = m.story.contract(bid=played.contract.bid, name=mover_of(record, number, story["step"]))
    found: ToldStory = {
        "hand": number,
        "step": min(step, len(played.moves)),
        "headline": m.story.headline(contract=contract, cause=_cause(played, story)),
        "text": sentences(*_text(record, number, played, story)),
    }
    if decision := next((each for each in review["decisions"] if each["step"] == step), None):
        found["blame"] = m.story.blame(
            kind=next(kind for kind in ("bid", "cards", "card") if kind in decision["move"]),
            name=mover_of(record, number, step),
            grade="close" if "better" in decision and not is_headline(decision) else decision["grade"],
        )
    if chance:
        found["line_from"] = chance["step"]
    return found


def mover_of(record: Json, number: int, step: int) -> Text:
    """Whoever made a move. A bot that stood in is named by its player."""
    seat, by = movers(record["hands"][number - 1])[step - 1]
    if by == "bot":
        return m.name.stand_in(name=holder_names(record)[number - 1][seat])
    return mover_name(record, seat, by)


def _cause(played: Hand, story: Story) -> Message:
    if story["kind"] != "lost":
        return m.story.overbid() if story["kind"] == "overbid" else m.story.unlucky()
    chance = story["chance"]
    is_proved = chance["shown"] != "against_bots"
    if chance["at"] == "end":
        return m.story.given_up(claim=played.ended_by == "claim", trick=chance["trick"])
    if chance["at"] == "discard":
        return m.story.lost_in_discard(proved=is_proved)
    card = played.tricks.plays[chance["step"] - len(played.moves) - 1].card
    return m.story.lost_by_card(proved=is_proved, trick=chance["trick"], card=card)


def _text(record: Json, number: int, played: Hand, story: Story) -> Iterator[Message]:
    chance = story.get("chance")
    if story["kind"] != "lost" and story["deals"]:
        name, percent = mover_of(record, number, story["step"]), round(100 * story["made"] / story["deals"])
        yield m.story.odds(name=name, deals=story["deals"], percent=percent)
    if story["kind"] == "overbid" and (rival := _outbid(played, story["step"])):
        yield m.story.outbid(name=mover_of(record, number, rival), bid=played.auction.calls[rival - 1].bid)
    if chance is None:
        yield m.story.no_line() if story["solved"] else m.story.no_line_found()
        return
    if chance["shown"] == "after_a_slip":
        yield m.story.slip()
    yield _way(record, number, played, chance, in_headline=story["kind"] == "lost")
    if chance["shown"] == "against_bots":
        yield m.story.unproved()


def _outbid(played: Hand, step: int) -> int | None:
    """The step of the opponent's bid that this one took the contract from, which may be why it was made."""
    *earlier, own = played.auction.calls[:step]
    side_of = played.rules.variant.side_of
    for at, call in reversed(list(enumerate(earlier, 1))):
        if call.bid is not Bid.PASS:
            return None if side_of[call.seat] == side_of[own.seat] or played.rules.is_inkle(call.bid) else at
    return None


def _way(record: Json, number: int, played: Hand, chance: Chance, *, in_headline: bool) -> Message:
    is_proved, better = chance["shown"] != "against_bots", chance["line"][0]
    if chance["at"] == "end":
        return m.story.still_there(claim=played.ended_by == "claim", proved=is_proved)
    name, made = mover_of(record, number, chance["step"]), move_made(played.moves[chance["step"] - 1][1])
    if chance["at"] == "discard":
        return m.story.other_discard(name=name, made=made["label"], better=better["label"], proved=is_proved)
    return m.story.other_card(
        name=name,
        trick=chance["trick"],
        made=_card(made),
        better=_card(better),
        proved=is_proved,
        in_headline=in_headline,
    )


def _card(move: MoveMade) -> Message:
    return m.story.card(card=move["card"], suit=move.get("suit"))


def is_own(record: Json, review: HandReview, user: str) -> bool:
    """Whether a user played on the side whose contract failed, or held the card that it called."""
    hand = record["hands"][review["hand"] - 1]
    seats = [seat for seat, _ in movers(hand)]
    side = next(side for side in record["sides"] if seats[review["story"]["step"] - 1] in side)
    own = {seats[step - 1] for step in own_steps(record, review["hand"], user)}
    return any(seat in side or hand.get("call") in hand["hands"][seat] for seat in own)
