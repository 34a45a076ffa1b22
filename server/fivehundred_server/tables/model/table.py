"""A table's state: its log's entries, applied in order."""

from operator import attrgetter, countOf
from typing import Literal

from fivehundred import Deal, Game
from fivehundred.shuffle import Shuffle
from fivehundred_words import Text, m

from ...logs import Head
from ...protocol.terms import Level, OfferKind, SeatNumber
from ...protocol.users import Person, shown_name
from ..entries import Fixture, Moved, Practice, Settings, Value
from . import kinds
from .names import named_after, shown_table_name

Stage = Literal["waiting", "playing", "over"]
_LEVEL = attrgetter("level")


class Seat(Value, frozen=True):
    person: Person
    level: Level | None = None  # Set for the server's own bots alone.
    ready: bool = False
    entropy: str | None = None
    present: bool = True
    excused_until: int = 0  # Cut off by a server's failure: their clock starts no sooner than this.
    timeouts: int = 0
    stand_in_since: int | None = None
    stand_in_asked: bool = False  # By its own player, so it outlasts a reconnection.
    open: bool = False  # Its player has left, and a bot holds it for whoever comes.
    successor: Person | None = None
    asked_by: Person | None = None
    auto_play: bool = False  # Its player has asked for a forced card to be played for them.
    # These are kept up only where absence is not minded.
    seen: tuple[int, int] = (0, 0)  # The table's `progress` when they last went.
    back_on: int | None = None  # The turn on which they last came back.
    told: str = ""  # The occasion of their last notice.
    notices: int = 0
    missed_restore: bool = False
    # These three are kept up only before the start.
    since: int = 0  # When they last began, or ceased, to hold up the start.
    away_since: int | None = None
    kept_waiting: bool = False  # Someone who was ready has left while they were not.

    @property
    def has_come(self) -> bool:
        return (self.ready or self.present) and not self.stand_in_asked

    @property
    def stand_in(self) -> bool:
        return self.stand_in_since is not None

    @property
    def played_by_bot(self) -> bool:
        return self.level is not None or self.stand_in_since is not None


class Offer(Value, frozen=True):
    id: int
    kind: OfferKind
    seat: SeatNumber
    waiting_for: tuple[SeatNumber, ...]
    made_at: int
    stops_clock: bool  # Only the first of its kind in a turn does, or offers could stall a game.


class TableFields(Head, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """All that a snapshot stores as it is, so these names are pinned like the entries'."""

    # What every move changes.
    clock_from: int  # When the wait for the present turn, or the next deal, began.
    turn: int = 0
    recent_moves: tuple[
        Moved | None, ...
    ] = ()  # By turn. Like the others, it tells a repeat from a new command.
    # The last entry that changed any field below. While it stands, only the play has moved on.
    setup_seq: int = 0

    created_at: int
    host: Person | None
    settings: Settings
    set_deals: tuple[Deal, ...]
    secret: str
    # Each that a restore replaced, after the number of hands that had ended by then.
    earlier_secrets: tuple[tuple[int, str], ...] = ()
    just_restored: bool = False  # Until the next deal.
    entropy: tuple[str | None, ...] = ()  # By seat, as it stood at the first deal.
    quick: bool
    personal_wins: tuple[tuple[str, int], ...]  # By user, in the games that this is a rematch of.
    rematch_id: str  # Chosen in advance, so that players who race to a rematch all reach one table.
    rematched: bool = False
    closed_by_operator: bool = False
    fixture: Fixture | None = None
    daily: str | None = None  # The server's date, if this is a try at the daily deal.
    practice: Practice | None = None
    stopped: bool = False
    group: str | None = None  # It is in no view or record.

    seats: tuple[Seat | None, ...]
    banned: tuple[Person, ...] = ()
    walked_out: tuple[str, ...] = ()  # Who left before the start, and so is not brought back by quick play.
    unseated: tuple[tuple[str, bool], ...] = ()  # Who was removed from a seat, and whether time did it.
    knocking: Person | None = None
    watched: bool = False  # Kept up only while bots fill every seat.

    started_at: int | None = None
    finished_at: int | None = None
    holders: tuple[tuple[SeatNumber, Person], ...] = ()  # Who began in each seat, then all who took one over.
    # This turn has been awaited so long that others may call a stand-in. Before the start: the host has been
    # away so long that others may go on without them.
    stalled: bool = False
    deserted: tuple[
        SeatNumber, ...
    ] = ()  # In a rated game: the seats whose players have gone, earliest first.
    paused_at: int | None = None
    paused_by: str | None = None
    gone_on: frozenset[SeatNumber] = frozenset()
    offer: Offer | None = None
    recent_offers: tuple[tuple[int, SeatNumber, OfferKind], ...] = ()  # Turn, seat and kind.
    recent_answers: tuple[tuple[int, SeatNumber, bool], ...] = ()  # Offer, seat and answer.
    recent_keys: tuple[str, ...] = ()
    # These three are for long turns.
    reminded_on: int | None = None  # A turn.
    lapsed_on: int | None = None  # The last turn that waited out an offer.
    given_back_to: int = 0  # The end of the last outage that was made up for.


# Where those fields lie in `astuple` of a table.
SETUP = slice(TableFields.__struct_fields__.index("setup_seq") + 1, len(TableFields.__struct_fields__))


def kind_of(table: TableFields) -> kinds.Kind:
    if table.fixture:
        return kinds.TOURNAMENT
    if table.daily or table.practice:
        return kinds.DAILY if table.daily else kinds.PRACTICE
    if table.settings.slow:
        return kinds.SLOW_RATED if table.settings.rated else kinds.SLOW
    if table.settings.rated:
        return kinds.RATED
    return kinds.QUICK if table.quick and not table.settings.private else kinds.CASUAL


def listed_under(user: str, slow: bool) -> str:
    return f"slow:{user}" if slow else user


class Table(TableFields, frozen=True, kw_only=True):
    commitment: str
    game: Game
    kind: kinds.Kind = kinds.CASUAL

    @property
    def name(self) -> Text:
        if self.daily:
            return m.name.daily_table(day=self.daily)
        if self.settings.name:
            return shown_table_name(self.settings.name)
        if held := self.fixture:
            return m.night.table_name(night=held.title, round=held.round, table=held.number)
        return named_after(self.host_name)

    @property
    def paused(self) -> bool:
        return self.paused_at is not None

    @property
    def host_name(self) -> str | None:
        return self.host.name if self.host else None

    @property
    def pauser(self) -> Text | None:
        return m.name.director() if self.fixture else self.paused_by

    @property
    def started(self) -> bool:
        return self.started_at is not None

    @property
    def over(self) -> bool:
        return self.finished_at is not None

    @property
    def stage(self) -> Stage:
        return "over" if self.over else "playing" if self.started else "waiting"

    @property
    def sealed(self) -> bool:
        return self.fixture is not None and self.fixture.sealed

    @property
    def awaits_counting(self) -> bool:
        return self.over and self.fixture is not None and not self.fixture.counted

    @property
    def can_be_archived(self) -> bool:
        return self.over and not (self.sealed or self.awaits_counting)

    @property
    def turn_seconds(self) -> float:
        return self.settings.turn_seconds or self.kind.longest_turn

    @property
    def people(self) -> dict[int, Seat]:
        """The seats that belong to users."""
        return {number: seat for number, seat in enumerate(self.seats) if seat and seat.level is None}

    @property
    def has_several_people(self) -> bool:
        """Once the game has begun, when every seat is filled."""
        return countOf(map(_LEVEL, self.seats), None) > 1

    @property
    def host_seat(self) -> Seat | None:
        return next((seat for seat in self.seats if seat and self.is_host(seat.person.id)), None)

    @property
    def shuffle(self) -> Shuffle:
        entropy = self.entropy or tuple(seat.entropy if seat else None for seat in self.seats)
        return Shuffle(self.secret, entropy)

    @property
    def next_deal(self) -> Deal:
        game, done = self.game, len(self.game.sheet)
        if done < len(self.set_deals):
            return self.set_deals[done]
        return self.shuffle.deal(done + 1, game.rules, game.next_dealer)

    @property
    def progress(self) -> tuple[int, int]:
        """The hands that have ended, and the steps of the one in play: its deal, and each move."""
        hand = self.game.hand
        return len(self.game.sheet), 1 + len(hand.moves) if hand and not hand.ended_by else 0

    @property
    def hints(self) -> bool:
        """Unless the host has chosen, they are on where they give nobody an edge over another person."""
        if self.settings.hints is not None:
            return self.settings.hints
        return len({self.side_of(number) for number, seat in self.people.items() if not seat.person.bot}) == 1

    @property
    def bots_only(self) -> bool:
        return all(seat and seat.level for seat in self.seats)

    @property
    def nobody_came(self) -> bool:
        """Whether a tournament's table has yet to see any of its people."""
        people = self.people.values() if self.fixture and not self.started else ()
        return bool(people) and not any(seat.has_come for seat in people)

    @property
    def attended(self) -> bool:
        """Whether anyone is there for bots to play to. Users' own bots count only among themselves."""
        for seat in self.seats:
            if seat and seat.present and not seat.person.bot:
                return True
        if self.kind.plays_unattended:
            return True
        people = self.people.values()
        if not self.kind.minds_absence and people:
            return not all(map(self.is_away, people))
        if any(not seat.person.bot for seat in people):
            return False
        return any(seat.present for seat in people) if people else self.watched

    @property
    def members(self) -> frozenset[str]:
        """The users who hold or await a seat here, and the host, until the game is over."""
        if self.over:
            return frozenset()
        waiting = [person for seat in self.seats if seat for person in (seat.successor, seat.asked_by)]
        seated = [seat.person for seat in self.people.values()]
        return frozenset(person.id for person in (self.host, self.knocking, *seated, *waiting) if person)

    @property
    def lists(self) -> frozenset[str]:
        """The names under which the store lists it for its members."""
        return frozenset(listed_under(user, self.kind.counted_apart) for user in self.members)

    @property
    def free_seats(self) -> tuple[int, ...]:
        """Those that a newcomer could take, now or from the next deal."""
        newcomers = self.kind.newcomers
        if self.over or newcomers == "never" or (self.started and newcomers == "before_the_start"):
            return ()
        # Whoever has the link may take any bot's seat, once there is no empty one.
        for_friends = self.settings.private and None not in self.seats
        return tuple(
            number
            for number, seat in enumerate(self.seats)
            if not seat or ((seat.open or (seat.level and for_friends)) and not seat.successor)
        )

    @property
    def askers(self) -> list[Person]:
        """Those whose request for a seat has not been answered."""
        return [each for each in (self.knocking, *(seat.asked_by for seat in self.seats if seat)) if each]

    @property
    def everyone(self) -> list[Person]:
        """All whom the table names, but for the banned. One person may come more than once."""
        in_seats = (p for seat in self.seats if seat for p in (seat.person, seat.successor, seat.asked_by))
        return [
            person
            for person in (*in_seats, self.host, self.knocking, *(p for _, p in self.holders))
            if person
        ]

    @property
    def result(self) -> Game:
        """The game as it is shown, which is with any correction. Its record has it as it was played."""
        correction = self.fixture and self.fixture.correction
        return self.game.corrected(correction.scores) if correction else self.game

    @property
    def wins(self) -> list[int]:
        """By seat, the games that its person has won over the rematches, this one included."""
        earlier, winners = dict(self.personal_wins), self.result.winners
        return [
            earlier.get(seat.person.id, 0) + (self.side_of(number) in winners) if seat else 0
            for number, seat in enumerate(self.seats)
        ]

    def at(self, number: int) -> Seat:
        """A seat that is known to be filled, as all are once the game has begun."""
        seat = self.seats[number]
        assert seat is not None
        return seat

    def is_away(self, seat: Seat) -> bool:
        """Where absence is not minded, only someone who has a stand-in counts as gone."""
        return not seat.present and (self.kind.minds_absence or seat.stand_in)

    def holds_up_the_start(self, seat: Seat) -> bool:
        return not seat.ready or self.is_away(seat)

    def compass_at(self, number: int) -> Text:
        return self.settings.rules.variant.seat_labels[number]

    def name_at(self, number: int) -> Text:
        seat = self.seats[number]
        return shown_name(seat.person.name) if seat else self.compass_at(number)

    def made_on(self, turn: int) -> Moved | None:
        return self.recent_moves[turn - self.turn] if 0 < self.turn - turn <= len(self.recent_moves) else None

    def side_of(self, number: int) -> int:
        return self.settings.rules.variant.side_of[number]

    def seat_of(self, user: str) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat and seat.person.id == user:
                return number
        return None

    def seat_awaited_by(self, user: str) -> int | None:
        """The seat that a user has been promised, or has asked for."""
        for number, seat in enumerate(self.seats):
            if seat and any(person and person.id == user for person in (seat.successor, seat.asked_by)):
                return number
        return None

    def has_changed_hands(self, number: int) -> bool:
        """Whether whoever began in a seat has left it, or anyone else has ever played it."""
        first, *others = (person for seat, person in self.holders if seat == number)
        return bool(others) or self.at(number).person.id != first.id

    def is_asked_by(self, user: str) -> bool:
        """Whether all that a user has here is a request for a seat."""
        asked = any(seat and seat.asked_by and seat.asked_by.id == user for seat in self.seats)
        return (asked or self.is_knocking(user)) and not self.is_host(user) and self.seat_of(user) is None

    def is_knocking(self, user: str) -> bool:
        return self.knocking is not None and self.knocking.id == user

    def is_host(self, user: str) -> bool:
        return self.host is not None and self.host.id == user

    def is_onlooker(self, user: str) -> bool:
        return self.seat_of(user) is None and not self.is_host(user)

    def name_of(self, user: str) -> str | None:
        return next((person.name for person in self.everyone if person.id == user), None)

    def is_banned(self, user: str) -> bool:
        return any(person.id == user for person in self.banned)

    def may_watch(self, user: str) -> bool:
        if self.is_banned(user):
            return False
        if self.sealed:
            return self.seat_of(user) is not None
        if self.settings.spectators or self.is_host(user) or self.is_knocking(user):
            return True
        return self.seat_of(user) is not None or self.seat_awaited_by(user) is not None
