"""The words of a slow game's notices. They may show on a locked screen, so they name no card."""

from fivehundred_words import Message, m, sentences

from ...clock import DAY, MINUTE
from ...protocol.push import PushNotice
from ..model.table import Table
from ..model.waiting import Owed, wait_ends_at
from . import results
from .news import offered

_LONGEST = 7 * DAY


def notice_of(table: Table, owed: Owed, now: int) -> PushNotice:
    ends_at = wait_ends_at(table, owed.seat) if owed.about in ("turn", "reminder", "offer") else None
    return PushNotice(
        title=table.name,
        body=sentences(m.news.restored() if owed.of_restore else None, _said(table, owed)),
        path=f"/t/{table.id}",
        tag=table.id,
        lasts=_LONGEST if ends_at is None or owed.of_restore else max(ends_at - now, MINUTE),
    )


def _said(table: Table, owed: Owed) -> Message | None:
    match owed.about:
        case "ready":
            return m.notice.ready()
        case "turn":
            return m.notice.turn(phase=table.game.phase.value)
        case "reminder":
            return m.notice.reminder()
        case "offer" if offer := table.offer:
            return sentences(offered(table, offer.seat, offer.kind), m.notice.answer())
        case "stand_in":
            return m.notice.stand_in()
        case "over":
            return m.news.game_over(result=results.result(table), why=results.why_over(table))
    return None
