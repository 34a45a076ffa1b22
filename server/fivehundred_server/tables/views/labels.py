"""What each action is called, what it means, and what to confirm before it is sent."""

from msgspec.structs import replace

from fivehundred_words import Message, m

from ...protocol.updates import Action
from ...protocol.users import Person
from ..model.table import Table

_ALWAYS: dict[str, Message] = {
    "table.ready": m.action.ready(),
    "table.fill": m.action.fill(),
    "table.add_bot": m.action.add_bot(),
    "table.back": m.action.back(),
    "table.pause": m.action.pause(),
    "table.resume": m.action.resume(),
    "table.go_on": m.action.go_on(),
    "table.swap": m.action.swap(),
    "table.invite": m.action.invite(),
    "table.configure": m.common.settings(),
}


def labelled(table: Table, person: Person, action: Action) -> Action:
    own = table.seat_of(person.id)
    return replace(
        action,
        label=_ALWAYS.get(action.command) or _label(table, own, action),
        note=_note(table, action),
        caution=_caution(table, person, own, action),
    )


def labelled_blind(table: Table, action: Action) -> Action:
    """A way to a seat, with no word of who is there."""
    if action.seat is None:
        return replace(
            action, label=m.action.join() if action.command == "table.join" else m.action.one_more()
        )
    word = m.action.sit if action.command == "table.join" else m.action.ask_for
    return replace(action, label=word(seat=table.compass_at(action.seat)))


def _label(table: Table, own: int | None, action: Action) -> Message | None:
    """None for one that does no more than another does."""
    match action.command, action.seat:
        case "table.join", None:
            return m.action.join() if own is None else None
        case "table.join", int(seat):
            name = table.name_at(seat)
            return m.action.take_over(holder=name) if table.seats[seat] else m.action.sit(seat=name)
        case "table.ask_seat", int(seat):
            return m.action.ask_seat(holder=table.name_at(seat))
        case "table.change_seat", int(seat):
            name = table.name_at(seat)
            return m.action.swap_with(name=name) if table.seats[seat] else m.action.move(seat=name)
        case "table.stand_in", int(seat):
            return m.action.stand_in_me() if seat == own else m.action.stand_in(name=table.name_at(seat))
        case "table.auto_play", _:
            return m.action.auto_play(on=bool(action.on))
        case "table.remove", None:
            return m.action.remove_spectator()
        case "table.remove", int(seat) if seat != own:
            return m.action.remove(name=table.name_at(seat))
        case "table.leave", _ if table.kind.leaving == "frees":
            return m.action.leave(playing=table.started and own is not None)
        case "table.draw", _:
            return m.action.draw() if table.settings.rules.variant.partners_of(0) else m.action.draw_seats()
        case "table.knock", _:
            return m.action.knock(players=len(table.seats) + 1)
        case (("table.answer_seat" | "table.answer_knock"), _) if not action.accept:
            return m.action.refuse()
        case "table.answer_seat", _:
            return m.action.give_seat()
        case "table.answer_knock", _:
            return m.action.add_seat()
        case "table.readmit", _:
            return m.action.readmit(name=next(each.name for each in table.banned if each.id == action.user))
        case "table.rematch", _ if action.partners:
            return m.action.new_partners()
        case "table.rematch", _ if table.practice:
            return m.action.once_more()
        case "table.rematch", _:
            return m.action.join_rematch() if table.rematched else m.action.rematch()
    return None


def _note(table: Table, action: Action) -> Message | None:
    match action.command, action.seat:
        case (("table.join" | "table.ask_seat"), int(seat)):
            partners = table.settings.rules.variant.partners_of(seat)
            names = [table.name_at(other) for other in partners if table.seats[other]]
            when = "if_agreed" if action.command == "table.ask_seat" else "next_deal" if table.started else ""
            return m.action.way_in(partners=names, when=when) if names or not partners else None
        case "table.auto_play", _ if action.on:
            return m.action.auto_play_note()
        case "table.remove", int() if table.started:
            return m.action.remove_note()
    return None


def _caution(table: Table, person: Person, own: int | None, action: Action) -> Message | None:
    settings = table.settings
    match action.command:
        case "table.leave" if table.started and own is not None and table.kind.leaving == "frees":
            return m.action.leave_caution(rated=settings.rated)
        case "table.stand_in" if action.seat == own and settings.rated:
            return m.action.stand_in_caution()
        # Only the host knows who else was invited.
        case "table.fill" | "table.add_bot" if settings.private and not table.is_host(person.id):
            is_last = action.seat is None or table.seats.count(None) == 1
            return m.action.friends_may_come() if is_last else None
    return None
