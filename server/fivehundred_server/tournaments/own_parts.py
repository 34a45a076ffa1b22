"""What a tournament says to one watcher: where they stand, and what they may do now."""

from collections import Counter, defaultdict

from msgspec.structs import replace

from fivehundred_words import Message, Text, m, sentences

from ..protocol import tournament_commands as c
from ..protocol import tournaments as wire
from ..protocol.refusals import Refusal
from ..protocol.tournaments import TournamentAction as Action
from ..protocol.users import Person, shown_name
from .model.decisions import check
from .model.rounds import rounds_needed
from .model.spare_table import needs_the_director, spare_lines
from .model.tournament import SEATS, Match, Round, Tournament

_MOST_NAMES = 3
# An entrant's actions are made once, so that a crowd's are compared by identity.
_ENTER = {
    who: Action(command="tournament.enter", label=m.night.enter(who=who))
    for who in ("new", "again", "director")
}
_NAME_PARTNER = Action(command="tournament.enter", label=m.night.your_partner(), needs=("with",))
_WITHDRAW = {
    playing: Action(
        command="tournament.withdraw",
        label=m.night.withdraw(),
        caution=m.night.withdraw_caution(playing=playing),
    )
    for playing in (False, True)
}


class OwnParts:
    """For one state. What would take a search for each watcher is indexed once for all."""

    def __init__(self, t: Tournament, standings: list[wire.Standing]) -> None:
        self._t, self._basis = t, _without_scores(t)
        self._lines = {user: number for number, players in t.lines.items() for user in players}
        rows = [row for row in standings if not row.bot]
        self._rows = {user: row for row in rows for user in row.players}
        self._ranks, self._ranked = Counter(row.rank for row in rows), len(rows)
        self._asked_by = defaultdict(list)
        for each in t.people if t.in_pairs else ():
            if each.partner and each.person.id not in self._lines:
                self._asked_by[each.partner].append(each.person)

    def holds_for(self, t: Tournament) -> bool:
        """Most news is of a hand being scored, which changes nobody's own part."""
        return _without_scores(t) == self._basis

    def of(self, person: Person) -> wire.OwnPart:
        t, user = self._t, person.id
        sitting = t.seat_of(user) if t.status == "playing" and t.is_in(user) else None
        live = None if t.has_real_cards else sitting
        return wire.OwnPart(
            you=wire.YourTable(table=live[0].table, seat=live[1]) if live else None,
            actions=self._actions(person, live is not None),
            standing=_at_table(t, *sitting) if sitting else self._standing(person),
            place=self._place(user),
            pairing=self._pairing(user) if t.in_pairs and t.is_in(user) and not (sitting or t.over) else None,
        )

    def _name(self, user: str) -> Text:
        return shown_name(self._t.entrants[user].person.name)

    def _actions(self, person: Person, is_sitting: bool) -> list[Action]:
        t, user = self._t, person.id
        if t.is_in(user):
            offered = [*[_NAME_PARTNER] * (t.in_pairs and user not in self._lines), _WITHDRAW[is_sitting]]
        else:
            offered = [
                _ENTER["again" if user in t.entrants else "director" if user == t.director.id else "new"]
            ]
        if member := t.offers.get(user):
            label, caution = (
                m.hall.accept_link(name=member.name),
                m.hall.accept_link_caution(name=member.name),
            )
            offered.insert(0, Action(command="tournament.accept_link", label=label, caution=caution))
        offered += _directors_actions(t) + _halls_actions(t) if user == t.director.id else []
        return [each for each in offered if not _why_not(t, person, each)]

    def _standing(self, person: Person) -> Text:
        """For someone who has no table now."""
        t, user, done = self._t, person.id, len(self._t.finished_rounds)
        if user in t.offers and not t.closed:
            return m.hall.link_offered(director=t.director.name, name=t.offers[user].name)
        if t.over:
            return m.night.over()
        if not t.is_in(user):
            return self._why_out(person)
        if t.status == "entering":
            return m.night.entered(director=None if user == t.director.id else t.director.name)
        if not (playing := t.in_play if t.status == "playing" else None):
            between = m.hall.after_void if t.rounds[done - 1].void else m.night.between
            return between(round=done, next=done + 1)
        had_seat = playing.seen.get(user)
        if had_seat and playing.matches[had_seat[0]].seats[had_seat[1]] == user:
            return m.night.game_over()
        if self._lines.get(user) in playing.byes:
            return m.night.bye(round=playing.number)
        if playing.number == t.settings.rounds:
            return m.night.too_late(may_sit=not had_seat and user not in self._lines)
        return m.night.from_next_round(round=playing.number + 1)

    def _why_out(self, person: Person) -> Text:
        t = self._t
        entrant = t.entrants.get(person.id)
        if person.id == t.director.id and not entrant:
            return m.night.directing()
        if barred := _why_not(t, person, _ENTER["new"]):
            return barred
        if person.id in t.invited:
            return m.night.invited(director=t.director.name)
        if entrant:
            return m.night.replaced() if entrant.replaced else m.night.withdrawn()
        return m.night.not_entered()

    def _place(self, user: str) -> Message | None:
        if (row := self._rows.get(user)) is None:
            return None
        return m.night.place(
            over=self._t.over,
            equal=self._ranks[row.rank] > 1,
            rank=row.rank,
            count=self._ranked,
            score=m.night.score(score=row.score, format=self._t.settings.format),
        )

    def _pairing(self, user: str) -> Message:
        t = self._t
        if user in self._lines:
            other = next((each for each in t.lines[self._lines[user]] if each != user), None)
            if other is None:
                return m.hall.no_partner()
            if t.has_real_cards and not t.is_in(other):
                return m.hall.partner_is_out(name=self._name(other))
            return m.night.partner_is(name=self._name(other), plays=t.is_in(other))
        wanted, asking = t.entrants[user].partner or "", self._asked_by.get(user, [])
        if agreed := next((each for each in asking if each.id == wanted), None):
            return m.night.pair_agreed(name=agreed.name)
        if names := [each.name for each in asking[:_MOST_NAMES]]:
            return m.night.pair_asked(names=names, count=len(names))
        if t.is_in(wanted) and wanted not in self._lines:
            return m.night.pair_waiting(name=self._name(wanted))
        return m.night.pair_open()


def start_of_round(t: Tournament, begun: Round, user: str) -> Message | None:
    """Where the round in play puts someone, if it has anything for them."""
    if sitting := t.seat_of(user):
        return _at_table(t, *sitting)
    return m.night.bye(round=begun.number) if t.line_of(user) in begun.byes else None


def _at_table(t: Tournament, match: Match, seat: int) -> Message:
    partner, *others = (
        shown_name(t.entrants[match.seats[(seat + step) % 4]].person.name) for step in (2, 1, 3)
    )
    return m.night.at_table(round=match.round, table=match.number, partner=partner, opponents=others)


def _without_scores(t: Tournament) -> object:
    """All of a state but how far the round's games have got."""
    playing = t.in_play
    matches = [replace(each, hands=(), started=False) for each in playing.matches.values()] if playing else []
    rest = replace(t, seq=0, head="", changed_at=0, rounds=t.finished_rounds)
    return rest, playing and replace(playing, matches={}), matches


def _directors_actions(t: Tournament) -> list[Action]:
    """All that a director ever does. `needs` are the fields that are theirs to choose."""
    say, begun, real = m.director, len(t.rounds), t.has_real_cards
    needed = rounds_needed(t) if t.in_pairs else None
    latest = max((each.number for each in t.rounds if not each.void), default=0)
    return [
        Action(
            command="tournament.start_round",
            label=say.start_round(round=begun + 1),
            round=begun + 1,
            rounds_needed=needed,
            note=_numbers(t, needed),
        ),
        Action(command="tournament.resume", label=m.action.resume())
        if t.paused
        else Action(command="tournament.pause", label=m.action.pause()),
        Action(command="tournament.add_time", label=say.add_time(), needs=("minutes",)),
        Action(command="tournament.announce", label=say.announce(), needs=("text",)),
        Action(command="tournament.add", label=say.add(), needs=("user",), note=say.add_note()),
        Action(
            command="tournament.remove",
            label=say.remove(),
            needs=("user",),
            caution=m.hall.remove_caution() if real else say.remove_caution(),
        ),
        Action(
            command="tournament.substitute",
            label=say.substitute(),
            needs=("user", "by"),
            note=say.substitute_note(),
        ),
        Action(
            command="tournament.end_table",
            label=say.end_table(),
            needs=("table",),
            caution=m.hall.end_table_caution() if real else say.end_table_caution(),
        ),
        Action(command="tournament.result", label=m.hall.result(), needs=("table", "scores")),
        Action(
            command="tournament.void_round",
            label=m.hall.void_round(round=latest),
            round=latest,
            caution=m.hall.void_round_caution(replaced=t.makes_up_for_a_void),
        ),
        Action(
            command="tournament.correct",
            label=say.correct(),
            needs=("table", "scores", "note", *["hand"] * t.is_duplicate),
            note=say.correct_note(by_hand=t.is_duplicate),
        ),
        Action(
            command="tournament.hand_over",
            label=say.hand_over(),
            needs=("user",),
            caution=say.hand_over_caution(),
        ),
        Action(
            command="tournament.configure",
            label=m.common.settings(),
            needs=("rounds", *c.Changeable.__struct_fields__),
            note=say.configure_note(rounds=begun if t.status == "between" else None),
        ),
        Action(
            command="tournament.finish",
            label=say.finish(),
            caution=m.hall.finish_caution()
            if real and t.in_play
            else say.finish_caution(playing=t.in_play is not None),
        ),
        Action(command="tournament.repeat", label=say.repeat()),
    ]


def _halls_actions(t: Tournament) -> list[Action]:
    say, lines = m.hall, spare_lines(t) or []
    number = len(t.in_play.matches) + 1 if t.in_play else 0
    names = [
        shown_name(t.entrants[user].person.name) for players in lines for user in players if t.is_in(user)
    ]
    return [
        Action(command="tournament.add_names", label=say.add_names(), needs=("names",)),
        Action(
            command="tournament.add_table",
            label=say.add_table(table=number, sits_in=needs_the_director(t, lines)),
            round=len(t.rounds),
            note=say.add_table_note(names=names),
        ),
        Action(command="tournament.rename", label=say.rename(), needs=("user", "name")),
        Action(command="tournament.drop_member", label=say.drop_member(), needs=("user",)),
        Action(
            command="tournament.offer_link",
            label=say.offer_link(),
            needs=("user", "to"),
            note=say.offer_link_note(),
        ),
    ]


def _numbers(t: Tournament, needed: int | None) -> Message | None:
    """What the count of people comes to, before a round is drawn."""
    people = len(t.people)
    said = [
        m.hall.numbers(people=people, tables=people // SEATS, out=people % SEATS)
        if t.has_real_cards
        else None,
        m.hall.one_has_no_partner() if t.has_real_cards and t.in_pairs and people % 2 else None,
        m.hall.round_robin_needs(rounds=needed, planned=t.settings.rounds)
        if needed and (t.status == "entering" or needed != t.settings.rounds)
        else None,
    ]
    return sentences(*said) if any(said) else None


def _why_not(t: Tournament, person: Person, action: Action) -> Text | None:
    try:
        check(t, person, c.COMMANDS[action.command])
    except Refusal as refusal:
        return refusal.message
    return None
