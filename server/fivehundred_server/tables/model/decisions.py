"""A command, a table and the time give an entry, nothing (a repeat), or a refusal."""

from ...protocol import commands as c
from ...protocol.users import Person
from ..levels import DEFAULT_LEVEL
from . import absence, creation, offers, playing, seating
from .changes import Change
from .table import Table


def decide(table: Table, user: Person, command: c.Command, now: int) -> Change | None:
    match command:
        case c.PlayCard() | c.MakeBid() | c.MakeDiscard():
            return playing.move(table, user, command.turn, command.move)
        case c.GoOn():
            return playing.go_on(table, user, command.turn)
        case c.MakeOffer():
            return offers.make(table, user, command)
        case c.Answer():
            return offers.answer(table, user, command)
        case c.Watch():
            return seating.watch(table, user)
        case c.Join():
            return seating.join(table, user, command.seat)
        case c.Leave():
            return seating.leave(table, user)
        case c.Ready():
            return seating.ready(table, user, command.entropy)
        case c.ChangeSeat():
            return seating.change_seat(table, user, command.seat)
        case c.AddBot():
            return seating.add_bot(table, user, command.seat, command.level or DEFAULT_LEVEL)
        case c.Fill():
            return seating.fill(table, user, command.level or DEFAULT_LEVEL)
        case c.Remove():
            return seating.remove(table, user, command.seat)
        case c.Configure():
            return creation.configure(table, user, command)
        case c.Rematch():
            return creation.rematch(table, user)
        case c.Back():
            return absence.come_back(table, user)
        case c.StandIn():
            return absence.stand_in(table, user, command.seat, now)
        case c.Pause() | c.Resume():
            return absence.pause(table, user, isinstance(command, c.Pause))
        case c.AskSeat():
            return absence.ask_seat(table, user, command.seat)
        case c.AnswerSeat():
            return absence.answer_seat(table, user, command)
    raise AssertionError(f"{type(command).__name__} is not decided at a table.")
