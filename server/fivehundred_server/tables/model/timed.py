"""Decisions on what happens when a deadline comes: a deal, a bot's move, a timeout or an expiry."""

from random import Random

from msgspec.structs import replace

from fivehundred import Move
from fivehundred.bots.levels import make_bot

from ...clock import MINUTE
from ...protocol import limits
from .. import entries as e
from . import daily
from .deadlines import Due, forced_card, next_deadline, turn_deadline, unseat_at, warning
from .fixtures import awaits_more_time, is_out_of_time
from .offers import bots_answer
from .practice import move_as_before
from .table import Table

# A shorter outage, such as a restart, is not worth an entry at every table with a long turn.
_LEAST_GIVEN_BACK = 5 * MINUTE


def on_deadline(
    table: Table, now: int, chance: Random, last_outage: int, expert_move: Move | None
) -> e.Change | None:
    """What is due, if anything. Nobody is charged for the downtime that ended at `last_outage`."""
    deadline = next_deadline(table)
    if deadline is None or now < deadline.at:
        return None
    game = table.game
    match deadline.due:
        case Due.REPORT:
            return None
        case Due.DEAL if awaits_more_time(table, now, last_outage):
            return None
        case Due.DEAL if table.nobody_came or is_out_of_time(table, now):
            return e.Stopped()
        case Due.DEAL if len(game.sheet) >= limits.DEALS_IN_A_GAME:
            return e.Abandoned()
        case Due.DEAL:
            return e.Dealt(table.next_deal)
        case Due.REMINDER:
            return e.Reminded()
        case Due.FORCED_CARD:
            card = forced_card(table)
            assert game.to_act is not None and card is not None
            return replace(e.Moved.of(game.to_act, card), forced=True)
        # Whoever left it to the last moment may have tried to move, and could not.
        case Due.TIMEOUT if table.kind.has_long_turns and deadline.at <= last_outage:
            return e.TimeGivenBack(deadline.at - warning(table) // 2, last_outage)
        case Due.TIMEOUT if not table.kind.has_long_turns and table.clock_from < last_outage:
            return e.ClockRestarted()
        case Due.BOT_MOVE if table.daily:
            assert game.to_act is not None
            return e.Moved.of(game.to_act, daily.bot_move(game), by_bot=True)
        case Due.BOT_MOVE | Due.TIMEOUT:
            assert game.to_act is not None
            bot = make_bot(table.at(game.to_act).level or "steady", think=0, seed=chance.getrandbits(32))
            move = move_as_before(table) or expert_move or bot.choose(game.knowledge(game.to_act))
            return e.Moved.of(game.to_act, move, by_bot=True)
        case Due.BOT_ANSWER:
            assert table.offer is not None
            return bots_answer(table, table.offer)
        case Due.LAPSE:
            return e.OfferLapsed()
        case Due.UNSEAT:
            return e.Removed(next(n for n, at in unseat_at(table).items() if at == deadline.at), ban=False)
        case Due.STALL:
            return e.Stalled()
        case Due.EXPIRY:
            return e.ClockRestarted() if deadline.at <= last_outage else e.Abandoned()


def after_outage(table: Table, ended: int) -> e.Change | None:
    """Start a running turn clock again, if it was running during an outage."""
    was_running = turn_deadline(table) is not None and table.clock_from < ended
    return e.ClockRestarted() if was_running and not table.kind.has_long_turns else None


def after_silence(table: Table, silence: tuple[int, int]) -> e.Change | None:
    """Give a long turn, or an offer, the time for which the server was off. A leap of the clock counts too.

    To start it again would let a server that restarts every night keep a turn from ever ending.
    """
    if not table.kind.has_long_turns or (turn_deadline(table) is None and not table.offer):
        return None
    began, ended = max(silence[0], table.clock_from, table.given_back_to), silence[1]
    return e.TimeGivenBack(began, ended) if ended - began >= _LEAST_GIVEN_BACK else None
