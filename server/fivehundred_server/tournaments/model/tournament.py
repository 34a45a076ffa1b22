"""A tournament's state: its log's entries, applied in order.

A line is a row of the standings: one player in a progressive, and otherwise a pair. Scores belong to lines,
so a substitute takes over a score by taking a place in its line. With real cards, a pair's line has only one
player while they wait for a partner.
"""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from ...clock import DAY, MINUTE, SECOND
from ...logs import Head
from ...protocol import limits
from ...protocol.ids import is_member_id
from ...protocol.tournaments import Status
from ...protocol.users import Person
from ...tables.model.house_bots import is_house_bot
from ..entries import Corrected, HandResult, Restored, ResultGiven, RoundVoided, Settings

SEATS, TIME_TO_SIT = 4, MINUTE
# A finished tournament can be corrected for this long. After that only the archive has it.
OPEN_TO_CORRECTION = DAY
_IDLE_BEFORE_THE_START, _IDLE = 60 * DAY, 14 * DAY


def total_of(hands: tuple[HandResult, ...]) -> tuple[int, int]:
    return sum(hand.points[0] for hand in hands), sum(hand.points[1] for hand in hands)


class Entrant(Struct, frozen=True):
    person: Person
    partner: str | None = None
    withdrawn: bool = False
    removed: bool = False
    replaced: bool = False  # By a substitute.
    owner: str | None = None  # For a place that a guest gave up on signing in, their account.

    @property
    def is_house_bot(self) -> bool:
        return is_house_bot(self.person.id)

    @property
    def is_member(self) -> bool:
        return is_member_id(self.person.id)


class Match(Struct, frozen=True, kw_only=True):
    """One table of a round."""

    table: str
    round: int
    number: int
    secret: str
    seats: tuple[str, ...]
    lines: tuple[int, ...]
    bots_only: bool  # No person has had a seat.
    hands: tuple[HandResult, ...] = ()
    started: bool = False
    over: bool = False
    stopped: bool = False
    absent: tuple[int, ...] = ()
    told_to_stop: bool = False
    corrected: tuple[int, int] | None = None
    note: str | None = None
    pad: str | None = None
    version: int = 0  # Of its pad's last report.
    pad_scores: tuple[int, int] | None = None  # Of its pad's last finished game, whether or not that counts.

    @property
    def scores(self) -> tuple[int, int]:
        return self.corrected or total_of(self.hands)

    @property
    def is_directors(self) -> bool:
        """The director has given its result or ended it, so its pad no longer decides."""
        return self.corrected is not None or self.told_to_stop

    @property
    def nobody_came(self) -> bool:
        return self.bots_only or len(self.absent) == len(self.seats)

    @property
    def is_void(self) -> bool:
        return self.nobody_came and not self.corrected

    def missed(self, seat: int) -> bool:
        """A result that the director gives for a table at which nobody came was played elsewhere."""
        return seat in self.absent and not (self.corrected and self.nobody_came)


class Round(Struct, frozen=True, kw_only=True):
    number: int
    matches: Mapping[str, Match]
    byes: tuple[int, ...]
    started_by: int  # The number of the entry.
    starts_by: int
    ends_at: int | None
    seen: Mapping[str, tuple[str, int]]  # The table and seat of everyone who has had one in this round.
    lines_before: int = 0  # How many there were before it was drawn.
    made: bool = False  # Its tables, or their pads, exist.
    plan: tuple[tuple[int, ...], ...] = ()  # As its entry has it.
    over_at: int | None = None
    void: bool = False  # The director made it count for nobody, and it is as if it had not been drawn.


Announced = str | Corrected | ResultGiven | RoundVoided | Restored


class Announcement(Struct, frozen=True):
    seq: int
    at: int
    said: Announced  # Ours are worded when they are shown.


class Tournament(Head, frozen=True, kw_only=True):
    director: Person
    settings: Settings
    series: str
    next_id: str  # Chosen in advance, so that two presses of "same again" make one tournament.
    entrants: Mapping[str, Entrant] = {}
    lines: Mapping[int, tuple[str, ...]] = {}
    rounds: tuple[Round, ...] = ()
    unsynced: Mapping[str, int] = {}  # The tables that are out of date, and the entry that last made it so.
    paused_at: int | None = None
    resumed_at: int = 0
    announcements: tuple[Announcement, ...] = ()
    recent_keys: tuple[str, ...] = ()
    invited: frozenset[str] = frozenset()
    added: Mapping[str, tuple[str, ...]] = {}  # Whom each of the latest lists of names entered, by its key.
    offers: Mapping[str, Person] = {}  # By account, the member whom it may take over.
    extra_rounds: int = 0  # Those of `settings.rounds` that make up for void ones.
    # What people do is all that could grow without end. Nobody can use up the director's count.
    directors_changes: int = 0
    entrants_changes: Mapping[str, int] = {}
    ending: bool = False
    repeated: bool = False
    finished_at: int | None = None
    unfiled: int = 0  # The latest entry that the archive lacks: a correction, a name, or any after the end.
    closed: bool = False

    @property
    def over(self) -> bool:
        return self.finished_at is not None

    @property
    def paused(self) -> bool:
        return self.paused_at is not None and not self.over

    @property
    def in_pairs(self) -> bool:
        return self.settings.format != "progressive"

    @property
    def is_duplicate(self) -> bool:
        return self.settings.format == "duplicate"

    @property
    def has_real_cards(self) -> bool:
        return self.settings.cards == "real"

    @property
    def in_play(self) -> Round | None:
        return self.rounds[-1] if self.rounds and self.rounds[-1].over_at is None else None

    @property
    def finished_rounds(self) -> tuple[Round, ...]:
        return self.rounds[:-1] if self.in_play else self.rounds

    @property
    def rounds_that_count(self) -> int:
        return max(self.settings.rounds - self.extra_rounds, 1)

    @property
    def makes_up_for_a_void(self) -> bool:
        """Whether a round that was made void now would have another played in its place."""
        return not (self.over or self.ending) and self.settings.rounds < limits.ROUNDS

    @property
    def status(self) -> Status:
        """A round is not said to have begun until its tables exist."""
        if self.over:
            return "over"
        if self.in_play and self.in_play.made:
            return "playing"
        return "between" if self.finished_rounds else "entering"

    @property
    def people(self) -> list[Entrant]:
        """The users who are still in."""
        return [each for each in self.entrants.values() if not (each.withdrawn or each.is_house_bot)]

    @property
    def has_enough_people(self) -> bool:
        return len(self.people) >= (SEATS if self.has_real_cards else 1)

    @property
    def with_lines(self) -> set[str]:
        """The users and bots who have a place in the standings."""
        return {user for players in self.lines.values() for user in players}

    @property
    def members(self) -> frozenset[str]:
        """The users whom it names, for as long as it is live."""
        owners = (each.owner for each in self.entrants.values() if each.owner)
        offered = (member.id for member in self.offers.values())
        named = (self.director.id, *self.entrants, *owners, *offered)
        users = (user for user in named if not is_house_bot(user))
        return frozenset(() if self.closed else users)

    @property
    def next_round_at(self) -> int | None:
        """When the next round starts by itself. The first never does, nor any once nobody comes."""
        ended = self.rounds[-1].over_at if self.rounds else None
        if ended is None or self.over or self.paused or not self.settings.break_seconds:
            return None
        if self.rounds[-1].void or not self.has_enough_people:
            return None
        if all(match.is_void for match in self.rounds[-1].matches.values()):
            return None
        return max(ended, self.resumed_at) + round(self.settings.break_seconds * SECOND)

    @property
    def expires_at(self) -> int:
        if self.finished_at is not None:
            return self.finished_at + OPEN_TO_CORRECTION
        return self.changed_at + (_IDLE if self.rounds else _IDLE_BEFORE_THE_START)

    @property
    def deadline(self) -> int | None:
        """Work that is owed is overdue from the moment that it is stored, so any process will take it up."""
        if self.closed:
            return None
        return self.changed_at if self.unsynced or self.unfiled else self.next_round_at or self.expires_at

    def is_sealed(self, round_number: int) -> bool:
        """Whether a round's deals and scores are held back, since some table has yet to finish them."""
        return self.is_duplicate and self.rounds[round_number - 1].over_at is None

    def hands_played(self, match: Match) -> int:
        """How many of the round's hands a table has had. One that was thrown in is usually dealt again."""
        if self.settings.rules.get("thrown_in") == "counts":
            return len(match.hands)
        return sum(hand.bid is not None or any(hand.tricks) for hand in match.hands)

    def is_in(self, user: str) -> bool:
        return user in self.entrants and not self.entrants[user].withdrawn

    def matches(self) -> Iterator[Match]:
        return (match for each in self.rounds for match in each.matches.values())

    def match(self, table: str) -> Match | None:
        return next((each.matches[table] for each in reversed(self.rounds) if table in each.matches), None)

    def seat_of(self, user: str) -> tuple[Match, int] | None:
        """Where someone sits in a game that is not over."""
        if self.in_play and (seen := self.in_play.seen.get(user)):
            match, seat = self.in_play.matches[seen[0]], seen[1]
            return (match, seat) if match.seats[seat] == user and not match.over else None
        return None

    def entitled_to(self, match: Match, seat: int) -> str:
        """Whose seat this is by their line, whoever sits in it."""
        players = self.lines[match.lines[seat]]
        return players[seat // 2 % len(players)]

    def bot_playing_for(self, user: str) -> str | None:
        """The bot that has the seat of someone who has left, in a game that is not over."""
        for match in self.in_play.matches.values() if self.in_play else ():
            for seat, holder in enumerate(match.seats):
                if self.entitled_to(match, seat) == user != holder:
                    return holder if is_house_bot(holder) and not match.over else None
        return None

    def line_of(self, user: str) -> int | None:
        return next((number for number, players in self.lines.items() if user in players), None)

    def partner_of(self, user: str) -> str | None:
        """The other player in their line."""
        players = next((players for players in self.lines.values() if user in players), ())
        return next((other for other in players if other != user), None)
