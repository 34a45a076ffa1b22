"""What each entry does to a tournament. Whether it may be made was decided before it was stored."""

from collections.abc import Iterable, Mapping
from functools import reduce
from typing import Any, assert_never

from msgspec.structs import asdict, astuple, replace

from ...clock import DRIFT, MINUTE
from ...protocol.ids import is_member_id
from ...protocol.users import DELETED_NAME, Person
from ...tables.model.house_bots import house_bot, is_house_bot
from .. import entries as e
from .creation import chosen
from .tournament import TIME_TO_SIT, Announced, Announcement, Entrant, Match, Round, Tournament, total_of

_RECENT, _RECENT_LISTS = 32, 256
_BOOKKEEPING = e.Synced | e.Filed | e.Closed
_AUTOMATIC = _BOOKKEEPING | e.Reported | e.Redated | e.SignedIn | e.Deleted | e.Gone | e.Interrupted


def apply(
    tournament_id: str, before: Tournament | None, entry_id: str, change: e.Change, at: int
) -> Tournament:
    if before is None:
        assert isinstance(change, e.Created)
        return _created(tournament_id, entry_id, change, at)
    after = _counted(replace(before, seq=before.seq + 1, head=entry_id, changed_at=at), change)
    after = _changed(_rewound(after, before.changed_at) if before.changed_at > at + DRIFT else after, change)
    is_last = after.ending or len(after.rounds) >= after.settings.rounds
    if is_last and not (after.over or after.in_play):
        after = replace(after, finished_at=at)
    return replace(after, unfiled=after.seq) if _is_for_the_archive(after, change) else after


def _is_for_the_archive(t: Tournament, change: e.Change) -> bool:
    """Before the end it takes a hall's list, and the corrections of games that it has."""
    if t.over:
        return not isinstance(change, _BOOKKEEPING)
    if t.has_real_cards:
        return isinstance(change, e.NamesAdded | e.RoundStarted | e.HandedOver | e.Gone | e.Deleted)
    return isinstance(change, e.Corrected | e.ResultGiven)


def _counted(t: Tournament, change: e.Change) -> Tournament:
    match change:
        case e.Entered(e.User(user), by_director=False) | e.Withdrew(user, removed=False):
            made = t.entrants_changes.get(user, 0)
            return replace(t, entrants_changes={**t.entrants_changes, user: made + 1})
        case e.SignedIn(user) if is_member_id(user):
            return replace(t, directors_changes=t.directors_changes + 1)
    count = len(change.entrants) if isinstance(change, e.NamesAdded) else 1
    return t if isinstance(change, _AUTOMATIC) else replace(t, directors_changes=t.directors_changes + count)


def _created(tournament_id: str, entry_id: str, change: e.Created, at: int) -> Tournament:
    return Tournament(
        id=tournament_id,
        seq=1,
        head=entry_id,
        changed_at=at,
        director=_person(change.user),
        settings=replace(change.settings, name=chosen(change.settings.name, change.user.name)),
        series=change.series,
        next_id=change.next_id,
    )


def _changed(t: Tournament, change: e.Change) -> Tournament:
    match change:
        case e.Configured(settings):
            return replace(t, settings=replace(settings, name=chosen(settings.name, t.director.name)))
        case e.Entered(user, partner):
            t = replace(t, invited=t.invited - {user.id})
            return _table_outdated(_with_entrant(t, Entrant(_person(user), partner)), user.id)
        case e.NamesAdded(entrants, key):
            return _names_added(t, entrants, key)
        case e.LinkOffered(member, to):
            offers = {account: each for account, each in t.offers.items() if each.id != member.id}
            return replace(t, offers=offers | ({to: _person(member)} if to else {}))
        case e.MembersErased():
            members = [user for user, each in t.entrants.items() if each.is_member]
            return _renamed(replace(t, offers={}), {user: Person(user, DELETED_NAME) for user in members})
        case e.Invited(user):
            return replace(t, invited=t.invited | {user})
        case e.Withdrew(user, removed, bot):
            return _withdrew(t, user, removed, bot)
        case e.Substituted(user, by, bot):
            return _reseated(_substituted(t, user, _person(by)), bot or user, by.id)
        case e.SignedIn(guest, account) if guest in t.invited and guest not in t.members:
            return replace(t, invited=(t.invited - {guest}) | ({account.id} - t.members))
        case e.SignedIn(guest, account, stays):
            return _signed_in(t, guest, _person(account), stays)
        case e.Deleted(user):
            theirs = (user, *(guest for guest, each in t.entrants.items() if each.owner == user))
            t = reduce(_table_outdated, theirs, t)
            return _gone(_renamed(t, {each: Person(each, DELETED_NAME) for each in theirs}), user)
        case e.Gone(user):
            return _gone(t, user)
        case e.RoundStarted():
            return _round_started(t, change)
        case e.TableAdded():
            return _table_added(t, change)
        case e.RoundVoided():
            return _voided(t, change)
        case e.Reported(tables):
            return _with_results(t, [_reported(t, each) for each in tables])
        case e.Synced(seq):
            unsynced = {table: since for table, since in t.unsynced.items() if since > seq}
            if t.in_play and t.in_play.started_by <= seq:
                t = _in_round(t, t.in_play.number, made=True)
            return replace(t, unsynced=unsynced)
        case e.PauseChanged(paused):
            return _pause_changed(t, paused)
        case e.TimeAdded(milliseconds, key):
            assert t.in_play and t.in_play.ends_at
            # Time that is added after it ran out counts from now.
            ends_at = max(t.in_play.ends_at, t.paused_at or t.changed_at) + milliseconds
            return _with_key(_outdated(_in_round(t, t.in_play.number, ends_at=ends_at), _unfinished(t)), key)
        case e.Interrupted(since, until):
            return _interrupted(t, since, until)
        case e.TableEnded(table):
            return _told_to_stop(t, [table])
        case e.ResultGiven():
            return _result_given(t, change)
        case e.Corrected():
            return _corrected(t, change)
        case e.Announced(text, key):
            return _with_key(_announced(t, text), key)
        case e.Restored():
            # A pad was not copied at the same moment as its night, so each is asked afresh.
            pads = [replace(match, version=0) for match in t.matches() if match.pad]
            return _announced(_outdated(_with_matches(t, pads), (match.table for match in pads)), change)
        case e.HandedOver(user):
            return replace(t, director=_person(user))
        case e.Ended():
            t = replace(t, ending=True)
            return _told_to_stop(t, _unfinished(t)) if t.has_real_cards else _outdated(t, _unfinished(t))
        case e.Repeated():
            return replace(t, repeated=True)
        case e.Filed(seq):
            return replace(t, unfiled=t.unfiled if t.unfiled > seq else 0)
        case e.Closed():
            return replace(t, closed=True)
        case e.Redated():
            return t
        case e.Created():
            raise AssertionError("A tournament is created once.")
        case _:
            assert_never(change)


def _names_added(t: Tournament, added: tuple[e.Entered, ...], key: str) -> Tournament:
    new = {each.user.id: Entrant(_person(each.user), each.partner) for each in added}
    jilted = {
        user: replace(each, partner=None)
        for user, each in t.entrants.items()
        if each.is_member and each.partner in new and new[each.partner].partner != user
    }
    recent = dict(list(t.added.items())[-_RECENT_LISTS:]) | {key: tuple(new)}
    return replace(
        t, entrants={**t.entrants, **jilted, **new}, invited=t.invited.difference(new), added=recent
    )


def _withdrew(t: Tournament, user: str, removed: bool, bot: str | None) -> Tournament:
    is_barred = removed and not t.entrants[user].is_member
    if t.line_of(user) is None and not is_barred and not any(user in each.seen for each in t.rounds):
        return replace(t, entrants={other: each for other, each in t.entrants.items() if other != user})
    t = _table_outdated(_with_entrant(t, replace(t.entrants[user], withdrawn=True, removed=removed)), user)
    return _reseated(_with_bots(t, [bot]), user, bot) if bot else t


def _substituted(t: Tournament, user: str, by: Person) -> Tournament:
    t = _with_entrant(_with_entrant(t, replace(t.entrants[user], withdrawn=True, replaced=True)), Entrant(by))
    line, replaced = t.line_of(user), user
    if line is None and (sitting := t.seat_of(user)):
        # A bot that fills in for someone who left has no line, so the newcomer takes the leaver's place.
        line = sitting[0].lines[sitting[1]]
        replaced = next((each for each in t.lines[line] if not t.is_in(each)), user)
    if line is None:
        return t
    return replace(t, lines={**t.lines, line: _swapped(t.lines[line], replaced, by.id)})


def _signed_in(t: Tournament, guest: str, account: Person, stays: bool) -> Tournament:
    if guest == account.id or guest not in t.entrants or account.id not in t.entrants:
        return _renamed(_table_outdated(t, guest), {guest: account})
    t = replace(t, offers={to: member for to, member in t.offers.items() if member.id != guest})
    # One person cannot be two entrants, so one place is given up, under the guest's id.
    t = replace(t, director=account) if t.director.id == guest else t
    if stays:
        exchanged = {guest: account, account.id: t.entrants[guest].person}
        t = replace(_renamed(_table_outdated(t, guest), exchanged), director=t.director)
    if t.in_play and guest in t.in_play.seen:
        t = _in_round(t, t.in_play.number, seen={account.id: t.in_play.seen[guest], **t.in_play.seen})
    t = _with_entrant(t, replace(t.entrants[guest], owner=account.id))
    return t if t.over else _withdrew(t, guest, False, None)


def _renamed(t: Tournament, now: Mapping[str, Person]) -> Tournament:
    """Put people in the places of the users whose ids they are given under."""

    def renamed(user: str) -> str:
        return now[user].id if user in now else user

    entrants = {
        renamed(user): replace(
            each, person=now.get(user, each.person), partner=each.partner and renamed(each.partner)
        )
        for user, each in t.entrants.items()
    }
    rounds = tuple(
        replace(
            each,
            seen={renamed(user): place for user, place in each.seen.items()},
            matches={
                table: replace(match, seats=tuple(map(renamed, match.seats)))
                for table, match in each.matches.items()
            },
        )
        for each in t.rounds
    )
    lines = {number: tuple(map(renamed, players)) for number, players in t.lines.items()}
    director = now.get(t.director.id, t.director)
    # An offer follows a member's new name, and lapses if they have become someone else.
    offered = {to: now.get(member.id, member) for to, member in t.offers.items()}
    offers = {
        to: each for to, each in offered.items() if each.id == t.offers[to].id and each.name != DELETED_NAME
    }
    pads = [match.table for match in t.matches() if match.pad and now.keys() & match.seats]
    t = replace(t, director=director, entrants=entrants, rounds=rounds, lines=lines, offers=offers)
    return _outdated(t, pads)


def _gone(t: Tournament, user: str) -> Tournament:
    if t.over:
        return t
    t = _withdrew(t, user, t.entrants[user].removed, None) if user in t.entrants else t
    if t.director.id != user:
        return t
    heir = next((each.person for each in t.people if not each.is_member), None)
    return replace(t, director=heir) if heir else _changed(t, e.Ended())


def _round_started(t: Tournament, change: e.RoundStarted) -> Tournament:
    number, now = len(t.rounds) + 1, t.changed_at
    matches = {each.table: _match(each, number, place) for place, each in enumerate(change.tables, 1)}
    started = Round(
        number=number,
        matches=matches,
        byes=change.byes,
        plan=change.plan,
        started_by=t.seq,
        lines_before=len(t.lines),
        starts_by=now + TIME_TO_SIT,
        ends_at=now + round(t.settings.minutes * MINUTE) if t.settings.minutes else None,
        seen={user: (each.table, seat) for each in change.tables for seat, user in enumerate(each.seats)},
    )
    t = _with_bots(t, [*started.seen, *(user for players in change.lines.values() for user in players)])
    return _outdated(replace(t, rounds=(*t.rounds, started), lines={**t.lines, **change.lines}), matches)


def _match(seating: e.Seating, round_number: int, number: int) -> Match:
    bots_only, started = all(map(is_house_bot, seating.seats)), seating.pad is not None
    return Match(**asdict(seating), round=round_number, number=number, bots_only=bots_only, started=started)


def _table_added(t: Tournament, change: e.TableAdded) -> Tournament:
    playing, seating = t.in_play, change.table
    assert playing is not None
    t = _with_entrant(t, Entrant(_person(change.user))) if change.user else t
    t = _in_round(
        replace(t, lines={**t.lines, **change.lines}),
        playing.number,
        matches={**playing.matches, seating.table: _match(seating, playing.number, len(playing.matches) + 1)},
        byes=tuple(line for line in playing.byes if line not in seating.lines),
        seen={**playing.seen, **{user: (seating.table, seat) for seat, user in enumerate(seating.seats)}},
    )
    return _with_key(_outdated(t, [seating.table]), change.key)


def _voided(t: Tournament, change: e.RoundVoided) -> Tournament:
    voided = t.rounds[change.round - 1]
    t = _with_matches(t, [_stopped(match) for match in voided.matches.values() if not match.over])
    t = _outdated(_in_round(t, voided.number, void=True), voided.matches)
    if all(each.void for each in t.rounds[voided.number :]):
        # Whoever it first drew has no score, and pairs that it made by lot are free to choose again.
        t = replace(t, lines={line: each for line, each in t.lines.items() if line < voided.lines_before})
    if t.makes_up_for_a_void:
        settings = replace(t.settings, rounds=t.settings.rounds + 1)
        t = replace(t, settings=settings, extra_rounds=t.extra_rounds + 1)
    return _announced(t, change)


def _reported(t: Tournament, progress: e.Progress) -> Match:
    match = _match_at(t, progress.table)
    if not match.pad:
        return replace(match, **asdict(progress))
    pad_scores = total_of(progress.hands) if progress.over else match.pad_scores
    match = replace(match, version=progress.version, pad_scores=pad_scores)
    # A result stands while its game is opened again, to mend it.
    stands = match.is_directors or (match.over and not progress.over)
    return match if stands else replace(match, **asdict(progress))


def _result_given(t: Tournament, change: e.ResultGiven) -> Tournament:
    match = _match_at(t, change.table)
    given = replace(match if match.over else _stopped(match), corrected=change.scores, note=None)
    return _outdated(_with_results(t, [replace(given, stopped=False) if match.pad else given]), [match.table])


def _with_results(t: Tournament, matches: list[Match]) -> Tournament:
    """Everyone is told of one that changes standings which they have seen."""
    for match in matches:
        if t.rounds[match.round - 1].over_at is not None and _match_at(t, match.table).scores != match.scores:
            t = _announced(t, e.ResultGiven(match.table, match.scores))
    return _with_matches(t, matches)


def _told_to_stop(t: Tournament, tables: list[str]) -> Tournament:
    """A live table then reports how it ended. With real cards, the last that was heard is all there is."""
    matches = (_match_at(t, table) for table in tables)
    told = [_stopped(match) if match.pad else replace(match, told_to_stop=True) for match in matches]
    return _outdated(_with_matches(t, told), tables)


def _stopped(match: Match) -> Match:
    return replace(match, over=True, stopped=True, told_to_stop=True)


def _with_matches(t: Tournament, changed: list[Match]) -> Tournament:
    """Wherever results come from, a round is over once each table has one."""
    for number in sorted({match.round for match in changed}):
        before, own = t.rounds[number - 1], {match.table: match for match in changed if match.round == number}
        matches = {**before.matches, **own}
        ends = before.over_at is None and all(match.over for match in matches.values())
        t = _in_round(t, number, matches=matches, over_at=t.changed_at if ends else before.over_at)
        # A live table waits to hear that it has been counted, and a duplicate's that its round is over.
        counted = [table for table, match in own.items() if match.over and not match.pad]
        t = _outdated(t, matches if ends and t.is_duplicate else counted)
    return t


def _pause_changed(t: Tournament, paused: bool) -> Tournament:
    now, playing = t.changed_at, t.in_play
    if playing and not paused:
        lost = now - (t.paused_at or now)
        ends_at = playing.ends_at and playing.ends_at + lost
        t = _in_round(t, playing.number, ends_at=ends_at, starts_by=playing.starts_by + lost)
    return _outdated(replace(t, paused_at=now if paused else None, resumed_at=now), _unfinished(t))


def _interrupted(t: Tournament, since: int, until: int) -> Tournament:
    def put_off(at: int) -> int:
        return at + until - since if at > since else at

    playing = t.rounds[-1]
    starts_by, ends_at = put_off(playing.starts_by), playing.ends_at and put_off(playing.ends_at)
    t = _in_round(replace(t, resumed_at=until), playing.number, starts_by=starts_by, ends_at=ends_at)
    return _outdated(t, _unfinished(t))


def _rewound(t: Tournament, was: int) -> Tournament:
    """The clock has gone back from `was`. A round keeps the time that it had left; a break starts again."""
    now, stopped_at = t.changed_at, t.paused_at or was
    paused_at = t.paused_at and min(t.paused_at, now)
    if playing := t.in_play:
        began_before = playing.starts_by - TIME_TO_SIT <= now

        def moved(at: int) -> int:
            # What ran out only because the clock had jumped forward is right as it stands.
            return at if began_before and at <= stopped_at else at - stopped_at + (paused_at or now)

        ends_at = playing.ends_at and moved(playing.ends_at)
        t = _in_round(t, playing.number, starts_by=moved(playing.starts_by), ends_at=ends_at)
    elif t.rounds:
        t = _in_round(t, len(t.rounds), over_at=min(t.rounds[-1].over_at or now, now))
    finished_at, resumed_at = t.finished_at and min(t.finished_at, now), min(t.resumed_at, now)
    t = replace(t, paused_at=paused_at, resumed_at=resumed_at, finished_at=finished_at)
    return _outdated(t, _unfinished(t))


def _corrected(t: Tournament, change: e.Corrected) -> Tournament:
    match = _match_at(t, change.table)
    if change.hand is None:
        t = _in_match(t, match.table, corrected=change.scores, note=change.note)
    else:
        hands = list(match.hands)
        hands[change.hand - 1] = replace(hands[change.hand - 1], points=change.scores)
        t = _in_match(t, match.table, hands=tuple(hands), note=change.note)
    return _announced(_outdated(t, [match.table]), change)


def _announced(t: Tournament, said: Announced) -> Tournament:
    return replace(t, announcements=(*t.announcements[-_RECENT:], Announcement(t.seq, t.changed_at, said)))


def _reseated(t: Tournament, user: str, by: str) -> Tournament:
    if not (t.in_play and (sitting := t.seat_of(user))):
        return t
    match, seat = sitting
    t = _in_round(t, match.round, seen={**t.in_play.seen, by: (match.table, seat)})
    seats, bots_only = _swapped(match.seats, user, by), match.bots_only and is_house_bot(by)
    return _outdated(_in_match(t, match.table, seats=seats, bots_only=bots_only), [match.table])


def _table_outdated(t: Tournament, user: str) -> Tournament:
    return _outdated(t, [sitting[0].table]) if (sitting := t.seat_of(user)) else t


def _outdated(t: Tournament, tables: Iterable[str]) -> Tournament:
    """Mark tables as needing a new fixture."""
    return replace(t, unsynced={**t.unsynced, **dict.fromkeys(tables, t.seq)})


def _unfinished(t: Tournament) -> list[str]:
    return [table for table, match in t.in_play.matches.items() if not match.over] if t.in_play else []


def _with_entrant(t: Tournament, entrant: Entrant) -> Tournament:
    return replace(t, entrants={**t.entrants, entrant.person.id: entrant})


def _with_bots(t: Tournament, users: Iterable[str]) -> Tournament:
    return replace(t, entrants={**t.entrants, **{u: Entrant(house_bot(u)) for u in users if is_house_bot(u)}})


def _in_round(t: Tournament, number: int, **changes: Any) -> Tournament:
    return replace(t, rounds=tuple(replace(r, **changes) if r.number == number else r for r in t.rounds))


def _match_at(t: Tournament, table: str) -> Match:
    match = t.match(table)
    assert match is not None
    return match


def _in_match(t: Tournament, table: str, **changes: Any) -> Tournament:
    match = _match_at(t, table)
    matches = {**t.rounds[match.round - 1].matches, table: replace(match, **changes)}
    return _in_round(t, match.round, matches=matches)


def _with_key(t: Tournament, key: str | None) -> Tournament:
    return replace(t, recent_keys=(*t.recent_keys[-_RECENT:], key)) if key else t


def _swapped(users: tuple[str, ...], old: str, new: str) -> tuple[str, ...]:
    return tuple(new if user == old else user for user in users)


def _person(user: e.User) -> Person:
    return Person(*astuple(user))
