"""A finished hand, move by move, so that a client can show it without knowing the rules."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from fivehundred import Bid, Discard, Game, Hand, Move, Phase, to_record
from fivehundred.records.practice import practice_of
from fivehundred.records.record import as_corrected, mover_name, movers, stored_hand, winners_of
from fivehundred.records.review import Chance, Story, holder_names, move_made, read_move
from fivehundred_words import Message, Text, m, sentences

from ..protocol import updates
from ..protocol.commands import Practice, SetDeal
from ..protocol.refusals import NotFound
from ..tables.views import view
from .descriptions import ending_of
from .shapes import Again, Replay, Step


def replay_of(record: dict[str, Any], number: int, *, ends: bool = True) -> Replay:
    """The last hand `ends` with the game's result, unless it is not the one that was played."""
    if not 1 <= number <= len(record["hands"]):
        raise NotFound(m.replay.hands_numbered(hands=len(record["hands"])))
    line = stored_hand(record, number)
    summary, variant = view.hand_scored(line, partial(mover_name, record)), line.hand.rules.variant
    fields = practice_of(record, number)
    deals = [SetDeal(**deal) for deal in fields["deals"]]
    again = Again(fields["name"], fields["rules"], deals, Practice(**fields["practice"]))
    replay = Replay(list(_steps(record, number)), summary, variant.sides, variant.seat_labels, again)
    if ends and number == len(record["hands"]):
        result = as_corrected(record)
        replay.outcome, replay.ending = result["outcome"], ending_of(record)
        replay.winner, replay.winners = result["winner"], winners_of(result)
    return replay


def line_of(record: dict[str, Any], number: int, story: Story | None) -> Replay:
    """A hand as it would have gone with the line that makes its failed contract."""
    if story is None or "chance" not in story:
        raise NotFound(m.story.no_such_line(hand=number))
    replay = replay_of(with_line(record, number, story["chance"]), number, ends=False)
    replay.line_from = story["chance"]["step"]
    return replay


def with_line(record: dict[str, Any], number: int, chance: Chance) -> dict[str, Any]:
    """The record as far as that hand, as if the line had been played by whoever had each seat."""
    played, result = stored_hand(record, number)
    game = Game(played.rules, result.before).deal(played.deal)
    for _, move, by in played.moves[: chance["step"] - 1]:
        game = game.apply(move, by=by)
    holders = {seat: by for hand in record["hands"][:number] for seat, by in movers(hand) if by != "bot"}
    for made in chance["line"]:
        assert game.to_act is not None
        game = game.apply(read_move(made), by=holders.get(game.to_act))
    return record | {"hands": [*record["hands"][: number - 1], *to_record(game)["hands"]], "outcome": None}


def _steps(record: dict[str, Any], number: int) -> Iterator[Step]:
    played, names = stored_hand(record, number).hand, holder_names(record)[number - 1]
    hand = Hand.dealt(played.deal, played.rules)
    yield _step(hand, m.event.dealt(dealer=hand.deal.dealer).naming(tuple(names)))
    for seat, move, by in played.moves:
        name, after = mover_name(record, seat, by), hand.apply(move)
        if by != "bot":
            names[seat] = name
        told = list(_told(hand, after, seat, move, names, by_bot=by == "bot"))
        if played.claimer is not None and len(after.moves) == len(played.moves):
            told.append(m.replay.claims(seat=played.claimer, to_lose=played.tricks.is_misere))
        hand = after
        yield _step(hand, sentences(*told).naming(tuple(names)), seat, name, move)


def _told(
    before: Hand, after: Hand, seat: int, move: Move, names: Sequence[Text], *, by_bot: bool
) -> Iterator[Message]:
    """As the table told it."""
    mover: dict[str, Any] = {"seat": seat, "by_bot": by_bot, "timeout": False}
    if isinstance(move, Bid):
        yield m.event.bid(bid=move, **mover)
    elif isinstance(move, Discard):
        alone = after.rules.variant.calls_partner and not (move.call or after.tricks.is_misere)
        passes = after.phase is Phase.EXCHANGE
        yield m.event.discarded(
            joker_suit=move.joker_suit, call=move.call, alone=alone, to_partner=passes, **mover
        )
    else:
        yield m.event.card(card=move.card, suit=move.suit, source=before.tricks.source or "", **mover)
        if after.contract and after.tricks.partner != before.tricks.partner:
            yield m.news.partner(name=names[seat], contractor=names[after.contract.seat])
        if not after.tricks.current:
            yield m.event.trick_won(seat=after.tricks.completed[-1].winner)


def _step(
    hand: Hand, text: Message, seat: int | None = None, name: Text | None = None, move: Move | None = None
) -> Step:
    tricks, contract = hand.tricks, hand.contract
    finished = tricks.completed[-1] if tricks.completed and not tricks.current else None
    plays = finished.plays if finished else tricks.current
    return Step(
        text=text,
        held=hand.held,
        aside=hand.aside,
        trick=[updates.SeatCard(*played[:3], played.source) for played in plays],
        tricks=hand.tricks_won,
        contract=updates.SeatBid(*contract) if contract else None,
        trumps=contract.bid.trumps if contract else None,
        left_bower_suit=tricks.ranking.left_bower_suit,
        to_act=hand.to_act,
        out=tricks.out,
        piles=[[updates.PileView(*pile) for pile in piles] for piles in hand.piles] or None,
        called=tricks.called.card if tricks.called else None,
        partner=tricks.partner,
        seat=seat,
        name=name,
        move=move_made(move) if move else None,
        winner=finished.winner if finished else None,
    )
