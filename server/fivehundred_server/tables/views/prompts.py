"""What a table asks of a viewer or tells them, most urgent first, apart from whose move it is.

No card changes them. With none that is a `status`, a client words the turn itself, from the view.
"""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from fivehundred_words import Message, Text, m, sentences

from ...clock import SECOND
from ...protocol.updates import Action, Prompt
from ...protocol.users import Person
from ..model.deadlines import (
    OFFER_BOTS_AFTER,
    SILENCE,
    deal_despite_askers_at,
    offer_lapses_at,
    unseat_at,
    yet_to_go_on,
)
from ..model.seating import why_unseated
from ..model.table import Offer, Table
from .news import offered

# Nobody is urged to drop a friend who has glanced at a message, or is still reading the last game's result.
_BRIEF_ABSENCE = 30 * SECOND


class Prompts:
    def __init__(self, table: Table, person: Person, actions: list[Action]) -> None:
        self._table, self._user, self._actions = table, person.id, actions
        self._seat = table.seat_of(person.id)

    def all(self, why_not_sit: Text | None, *, may_follow: bool) -> list[Prompt]:
        table = self._table
        if table.over:
            return [self._afterwards(may_follow)]
        found = list(self._questions())
        if table.paused:
            text = m.prompt.paused(by=table.pauser)
            found.append(Prompt("paused", "status", text, self._answers("table.resume")))
        found += self._in_the_game() if table.started else self._before_the_game()
        if table.just_restored:
            found.append(Prompt("restored", "aside", m.news.restored()))
        if self._seat is None and (way_in := self._way_in(why_not_sit)):
            found.append(way_in)
        if not (table.started or table.fixture):
            found += self._absent()
        return found

    def _answers(self, *commands: str) -> tuple[Action, ...]:
        return tuple(each for name in commands for each in self._actions if each.command == name)

    def _names(self, seats: Iterable[int]) -> list[Text]:
        return [m.prompt.you() if seat == self._seat else self._table.name_at(seat) for seat in seats]

    def _questions(self) -> Iterator[Prompt]:
        table, until = self._table, deal_despite_askers_at(self._table)
        if table.offer:
            yield self._offer(table.offer)
        if table.knocking and not table.is_knocking(self._user):
            text = m.news.knocked(name=table.knocking.name, players=len(table.seats) + 1)
            answers = self._answers("table.answer_knock")
            yield Prompt("knock", "question", text, answers, bool(answers), until=until)
        for number, seat in enumerate(table.seats):
            answers = tuple(each for each in self._answers("table.answer_seat") if each.seat == number)
            if seat and seat.asked_by and answers:
                asker, holder = seat.asked_by.name, seat.person.name
                # A bot's seat changes hands only at a deal, so its cards stay hidden.
                sees_cards = table.started and seat.level is None
                text = m.prompt.seat_request(name=asker, holder=holder, playing=sees_cards)
                yield Prompt("seat_request", "question", text, answers, yours=True, until=until)

    def _offer(self, offer: Offer) -> Prompt:
        text, until = offered(self._table, offer.seat, offer.kind), offer_lapses_at(self._table, offer)
        if self._seat not in offer.waiting_for:
            text = sentences(text, m.prompt.answer_awaited(names=self._names(offer.waiting_for)))
            return Prompt("offer", "question", text, until=until)
        concedes = offer.kind == "concede"
        yes = Action(
            "answer",
            offer=offer.id,
            accept=True,
            label=m.action.concede() if concedes else m.action.agree(),
            caution=m.action.concede_caution() if concedes else None,
        )
        no = Action("answer", offer=offer.id, accept=False, label=m.action.refuse())
        return Prompt("offer", "question", text, (yes, no), yours=True, until=until)

    def _in_the_game(self) -> Iterator[Prompt]:
        table = self._table
        if self._seat is not None and table.at(self._seat).stand_in:
            yield Prompt("stand_in", "status", m.prompt.stand_in(), self._answers("table.back"))
        if go_on := self._answers("table.go_on"):
            yield Prompt("go_on", "status", m.prompt.go_on(), go_on, yours=True)
        elif readers := yet_to_go_on(table):
            yield Prompt("reading", "status", m.prompt.reading(names=self._names(readers)))
        for number, seat in table.people.items():
            answers = tuple(each for each in self._answers("table.stand_in") if each.seat == number)
            if number != self._seat and not seat.stand_in and (answers or table.is_away(seat)):
                text = (m.prompt.stalled if seat.present else m.prompt.away)(name=seat.person.name)
                yield Prompt("away", "status", text, answers, to_act=number)

    def _before_the_game(self) -> Iterator[Prompt]:
        table, ready, fill = self._table, self._answers("table.ready"), self._answers("table.fill")
        for number, at in sorted(unseat_at(table).items(), key=lambda each: (each[0] != self._seat, each[1])):
            if number == self._seat:
                yield Prompt(
                    "unseating", "status", m.prompt.unseating_you(), ready + fill, yours=True, until=at
                )
            else:
                text = m.prompt.unseating(name=table.name_at(number), present=table.at(number).present)
                yield Prompt("unseating", "status", text, ready + fill, until=at)
        if table.fixture and ready and not table.paused:
            yield Prompt(
                "starts_by", "status", m.prompt.starts_by(), ready, True, until=table.fixture.starts_by
            )
        if table.quick and fill and len(table.people) == 1:
            after = table.created_at + OFFER_BOTS_AFTER
            yield Prompt("offer_bots", "status", m.prompt.offer_bots(), fill + ready, yours=True, after=after)
        is_last = bool(ready) and None not in table.seats
        until = (
            table.fixture.starts_by if table.fixture and not table.paused else deal_despite_askers_at(table)
        )
        yield Prompt("waiting", "status", self._awaited(), ready + fill, yours=is_last, until=until)

    def _awaited(self) -> Message:
        """Everything that stands between the table and its first deal."""
        table = self._table
        people = {number: seat for number, seat in table.people.items() if not seat.stand_in}
        slow = self._names(
            number for number, seat in people.items() if not (seat.ready or table.is_away(seat))
        )
        away = self._names(number for number, seat in people.items() if table.is_away(seat))
        if not ((empty := table.seats.count(None)) or slow or away):
            return m.prompt.request_holds() if table.askers else m.prompt.dealing()
        return sentences(
            m.prompt.empty_seats(count=empty) if empty else None,
            m.prompt.not_ready(names=slow) if slow and not empty else None,
            m.prompt.not_here(names=away, tournament=table.fixture is not None) if away else None,
        )

    def _absent(self) -> Iterator[Prompt]:
        """How to go on without someone who is away, for whoever may."""
        table, removals = self._table, {each.seat: each for each in self._answers("table.remove")}
        for number, seat in table.people.items():
            if seat.away_since is None or number == self._seat:
                continue
            name = table.name_at(number)
            if removal := removals.get(number):
                # With no `ban`, someone who came back at that moment would be banned.
                answers = (replace(removal, ban=False, label=m.action.go_on_without(name=name)),)
                after = seat.away_since + _BRIEF_ABSENCE
                yield Prompt("absent", "aside", m.prompt.away(name=name), answers, after=after)
            elif self._seat is not None and table.is_host(seat.person.id):
                yield Prompt(
                    "absent", "aside", m.prompt.host_away(name=name), until=seat.away_since + SILENCE
                )

    def _way_in(self, why_not: Text | None) -> Prompt | None:
        """How someone with no seat could come to have one, and why they have none if they were removed."""
        found, why = self._way_to_a_seat(why_not), why_unseated(self._table, self._user)
        if why is None or (found and found.kind in ("asked", "promised")):
            return found
        return replace(found, text=sentences(why, found.text)) if found else Prompt("full", "aside", why)

    def _way_to_a_seat(self, why_not: Text | None) -> Prompt | None:
        table = self._table
        joins = [each for each in self._answers("table.join") if (each.seat is not None) == table.started]
        # An empty seat is better than the answer to a request.
        if joins and None in table.seats:
            return Prompt("way_in", "aside", m.prompt.sit_down(), (*joins, *self._asks()))
        if table.is_knocking(self._user):
            return Prompt("asked", "aside", m.prompt.knocked())
        if (number := table.seat_awaited_by(self._user)) is not None:
            successor, holder = table.at(number).successor, table.name_at(number)
            if successor and successor.id == self._user:
                return Prompt("promised", "aside", m.prompt.promised(holder=holder))
            return Prompt("asked", "aside", m.prompt.asked(holder=holder))
        asks, knock = self._asks(), self._answers("table.knock")
        if joins:
            text = m.prompt.take_over() if table.started else m.prompt.take_bots_seat()
            return Prompt("way_in", "aside", text, (*joins, *asks, *knock))
        if why_not:
            return Prompt("cannot_sit", "aside", why_not)
        if asks:
            text = m.prompt.ask_for_seat() if table.settings.private else m.prompt.ask_bots_seat()
            return Prompt("way_in", "aside", text, asks + knock)
        if knock:
            return Prompt("way_in", "aside", m.prompt.may_knock(), knock)
        return None if table.started or table.fixture else Prompt("full", "aside", m.prompt.full())

    def _asks(self) -> tuple[Action, ...]:
        """The requests for seats that cannot simply be taken."""
        free = {each.seat for each in self._answers("table.join")}
        return tuple(each for each in self._answers("table.ask_seat") if each.seat not in free)

    def _afterwards(self, may_follow: bool) -> Prompt:
        answers = self._answers("table.rematch")
        if not may_follow or self._table.practice:
            return Prompt("over", "status", m.prompt.over(), answers)
        return Prompt(
            "over", "status", m.prompt.rematch_waits() if answers else m.prompt.playing_again(), answers
        )
