"""The play that a player has missed, told again from the game, since the log is not kept whole."""

from collections.abc import Iterator

from msgspec.structs import replace

from fivehundred import Game, Hand
from fivehundred_words import m

from ...protocol import limits, updates
from ..entries import Moved
from ..model.table import Table
from . import results
from .events import of_move
from .view import hand_scored, names_at


def missed(table: Table, number: int) -> list[updates.Event]:
    """Nothing once the game has moved on with them at the table."""
    seat, game = table.at(number), table.game
    if table.kind.minds_absence or (seat.present and seat.back_on != table.turn):
        return []
    hands = [line.hand for line in game.sheet]
    if game.hand and not game.hand.ended_by:
        hands.append(game.hand)
    first, seen = max(seat.seen, (len(hands) - limits.HANDS_MISSED, 0))
    found = []
    for index in range(first, len(hands)):
        for step in list(_steps(table, index, hands[index]))[seen if index == first else 0 :]:
            found += step
    if game.outcome and table.started:
        text = m.news.game_over(result=results.result(table), why=results.why_over(table))
        found.append(updates.GameOver(game.winner, game.scores, game.outcome, game.winners, text=text))
    return found


def _steps(table: Table, index: int, played: Hand) -> Iterator[list[updates.Event]]:
    """A hand's events, in the steps that `Table.progress` counts, and then its score."""
    rules, dealt = table.game.rules, updates.Dealt(played.deal.dealer)
    is_restored = any(done == index for done, _ in table.earlier_secrets)
    yield [updates.Restored(text=m.news.restored()), dealt] if is_restored else [dealt]
    hand = Hand.dealt(played.deal, rules)
    for seat, move, by in played.moves:
        hand = hand.apply(move, by)
        then = replace(table, game=Game(rules, hand=hand))
        event, *effects = of_move(then, Moved.of(seat, move, by_bot=by == "bot"), then)
        yield [replace(event, timeout=False), *effects]  # The game does not say why a bot moved.
    if played.ended_by:
        yield [hand_scored(table.game.sheet[index], names_at(table))]
