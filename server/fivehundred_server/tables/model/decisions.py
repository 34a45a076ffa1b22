"""Which function decides each command. A decision gives a change, None for a repeat, or raises a refusal."""

from collections.abc import Callable
from typing import Any

from ...protocol import commands as c
from ...protocol.refusals import BadRequest
from . import absence, creation, daily, fixtures, moderation, offers, playing, seating, settings
from .changes import Change
from .table import Caller, Table

_DECISIONS: dict[type[c.Command], Callable[[Table, Caller, Any], Change | None]] = {
    c.Watch: seating.watch,
    c.Join: seating.join,
    c.Leave: seating.leave,
    c.Ready: seating.ready,
    c.ChangeSeat: seating.change_seat,
    c.Swap: seating.swap,
    c.AddBot: seating.add_bot,
    c.Fill: seating.fill,
    c.Draw: seating.draw,
    c.Remove: moderation.remove,
    c.Readmit: moderation.readmit,
    c.InvitePartner: seating.invite,
    c.AskSeat: seating.ask_seat,
    c.AnswerSeat: seating.answer_seat,
    c.Configure: settings.configure,
    c.Knock: settings.knock,
    c.AnswerKnock: settings.answer_knock,
    c.Rematch: creation.rematch,
    c.MakeBid: playing.move,
    c.MakeDiscard: playing.move,
    c.PlayCard: playing.move,
    c.GoOn: playing.go_on,
    c.MakeOffer: offers.make,
    c.Answer: offers.answer,
    c.Back: absence.come_back,
    c.StandIn: absence.stand_in,
    c.Pause: absence.pause,
    c.Resume: absence.pause,
}


def decide(table: Table, caller: Caller, command: c.Command) -> Change | None:
    if table.fixture:
        fixtures.check_allowed(command)
    elif table.daily:
        daily.check_allowed(command)
    for number in getattr(command, "seats", None) or (getattr(command, "seat", None) or 0,):
        if number >= len(table.seats):
            raise BadRequest(f"This table's seats are numbered from 0 to {len(table.seats) - 1}.")
    return _DECISIONS[type(command)](table, caller, command)
