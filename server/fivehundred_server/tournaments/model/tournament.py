"""A tournament's state: its log's entries, applied in order.

A line is a row of the standings: one player in a progressive, and otherwise a pair. Scores belong to lines,
so a substitute takes over a score by taking a place in its line.
"""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from ...clock import DAY, MINUTE, SECOND
from ...logs import Head
from ...protocol.tournaments import Status
from ...protocol.users import Person
from ...tables.model.house_bots import is_house_bot
from ..entries import Corrected, HandResult, Restored, Settings

TIME_TO_SIT = MINUTE
# A finished tournament can be corrected for this long. After that only the archive has it.
OPEN_TO_CORRECTION = DAY
_IDLE_BEFORE_THE_START, _IDLE = 60 * DAY, 14 * DAY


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

    @property
    def scores(self) -> tuple[int, int]:
        return self.corrected or (sum(h.points[0] for h in self.hands), sum(h.points[1] for h in self.hands))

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
    made: bool = False  # Its tables exist.
    over_at: int | None = None
    void: bool = False  # The director made it count for nobody, and it is as if it had not been drawn.


class Announcement(Struct, frozen=True):
    seq: int
    at: int
    said: str | Corrected | Restored  # Ours are worded when they are shown.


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
    # What people do is all that could grow without end. Nobody can use up the director's count.
    directors_changes: int = 0
    entrants_changes: Mapping[str, int] = {}
    ending: bool = False
    repeated: bool = False
    finished_at: int | None = None
    unfiled: int = 0  # The latest entry that the archive lacks: a correction, or any after the end.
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
    def with_lines(self) -> set[str]:
        """The users and bots who have a place in the standings."""
        return {user for players in self.lines.values() for user in players}

    @property
    def members(self) -> frozenset[str]:
        """The users whom it names, for as long as it is live."""
        owners = (each.owner for each in self.entrants.values() if each.owner)
        users = (user for user in (self.director.id, *self.entrants, *owners) if not is_house_bot(user))
        return frozenset(() if self.closed else users)

    @property
    def next_round_at(self) -> int | None:
        """When the next round starts by itself. The first never does, nor any once nobody comes."""
        ended = self.rounds[-1].over_at if self.rounds else None
        if ended is None or self.over or self.paused or not (self.settings.break_seconds and self.people):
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
        return self.lines[match.lines[seat]][seat // 2 * self.in_pairs]

    def bot_playing_for(self, user: str) -> str | None:
        """The bot that has the seat of someone who has left, in a game that is not over."""
        for match in self.in_play.matches.values() if self.in_play else ():
            for seat, holder in enumerate(match.seats):
                if self.entitled_to(match, seat) == user != holder:
                    return holder if is_house_bot(holder) and not match.over else None
        return None

    def line_of(self, user: str) -> int | None:
        return next((number for number, players in self.lines.items() if user in players), None)
