"""Decisions on a tournament's commands. Each gives a change, None for a repeat, or raises a refusal.

`check` is the part that does not depend on a command's own fields, so it also says what a watcher may do.
"""

from collections.abc import Sequence
from random import SystemRandom
from typing import NamedTuple

from msgspec.structs import replace

from fivehundred_words import Message, m

from ...clock import DRIFT, MINUTE
from ...protocol import limits
from ...protocol import tournament_commands as c
from ...protocol.commands import Command
from ...protocol.ids import is_member_id, new_pad_id
from ...protocol.refusals import BadRequest, Forbidden, NotFound, RateLimited, Stale
from ...protocol.users import DELETED_NAME, Person
from ...tables.model.house_bots import house_bot, is_house_bot
from .. import entries as e
from . import members
from .creation import as_user, changed
from .members import Listed
from .rounds import next_round, spare_bots
from .spare_table import spare_lines, table_added
from .tournament import TIME_TO_SIT, Match, Tournament

_CHANCE = SystemRandom()
_ON_THE_LIST = (c.Rename, c.DropMember, c.OfferLink, c.AcceptLink)
_AFTER_THE_END = (c.Correct, c.Result, c.VoidRound, c.Repeat, c.Announce, c.HandOver, *_ON_THE_LIST)
_IN_A_HALL = (c.AddNames, c.AddTable, *_ON_THE_LIST)
# No count of changes stops these. Each can follow only so many others.
_ALWAYS_POSSIBLE = (c.Withdraw, c.StartRound, c.Resume, c.Finish, c.Repeat, c.AcceptLink)


def check(t: Tournament, caller: Person, kind: type[Command]) -> None:
    if kind not in (c.Enter, c.Withdraw, c.AcceptLink) and caller.id != t.director.id:
        raise Forbidden(m.director.only())
    if t.closed and kind is not c.Repeat:
        raise Forbidden(m.night.closed())
    if (t.over or t.ending) and kind not in _AFTER_THE_END:
        raise Forbidden(m.night.over())
    if kind not in _ALWAYS_POSSIBLE:
        _check_count(t, caller, kind)
    if reason := _why_not(t, caller, kind):
        raise Forbidden(reason)


def _check_count(t: Tournament, caller: Person, kind: type[Command]) -> None:
    if kind is not c.Enter:
        if t.directors_changes >= limits.CHANGES_TO_A_TOURNAMENT:
            raise RateLimited(m.director.too_many_changes(most=limits.CHANGES_TO_A_TOURNAMENT))
    elif caller.id not in t.invited:
        if t.entrants_changes.get(caller.id, 0) >= limits.CHANGES_BY_AN_ENTRANT:
            raise RateLimited(m.night.entered_too_often())
        # Only then can the sum be too great, and every watcher's actions come here.
        if t.seq > limits.CHANGES_TO_A_TOURNAMENT <= sum(t.entrants_changes.values()):
            raise RateLimited(m.night.too_many_entries())


def _why_not(t: Tournament, caller: Person, kind: type[Command]) -> Message | None:
    playing = t.in_play
    if kind is c.Enter:
        if caller.id in t.entrants and t.entrants[caller.id].removed:
            return m.night.you_were_removed()
        return _why_barred(t, caller, m.night.accounts_only())
    if kind in _IN_A_HALL and not t.has_real_cards:
        return m.hall.needs_real_cards()
    if kind is c.AcceptLink and caller.id not in t.offers:
        return m.hall.no_offer()
    if kind is c.AddTable and not spare_lines(t):
        return m.hall.no_spare_table() if playing else m.director.no_round()
    if kind is c.Result and t.is_duplicate:
        return m.hall.result_by_hand()
    if kind in (c.Result, c.VoidRound) and all(each.void for each in t.rounds):
        return m.hall.all_void() if t.rounds else m.director.not_begun()
    if kind is c.StartRound and (playing or t.paused):
        return m.director.round_in_play(round=playing.number) if playing else m.night.paused()
    if kind is c.StartRound and not t.has_enough_people:
        return m.hall.needs_four(count=len(t.people)) if t.has_real_cards else m.director.nobody_entered()
    if kind is c.AddTime and not (playing and playing.ends_at):
        return m.director.no_timed_round()
    if kind is c.EndTable and not playing:
        return m.director.no_round()
    if kind in (c.Substitute, c.Pause) and not t.rounds:
        return m.director.not_begun()
    if kind is c.Correct and not any(_is_open_result(t, match) for match in t.matches()):
        return m.director.no_result()
    return m.director.not_over() if kind is c.Repeat and not t.over else None


def _why_barred(t: Tournament, person: Person, if_a_guest: Message) -> Message | None:
    if t.is_in(person.id):
        return None
    if t.settings.accounts_only and person.username is None and not is_member_id(person.id):
        return if_a_guest
    if len(t.entrants) >= limits.ENTRANTS <= len(t.people):
        return m.night.full(most=limits.ENTRANTS)
    return None


class NamedUser(NamedTuple):
    """The user whom a command brings in, as the accounts know them."""

    person: Person
    in_series: bool  # They have entered some night of this one's series, which is their consent.

    def has_agreed(self, t: Tournament) -> bool:
        return self.in_series or self.person.id in t.entrants or self.person.id == t.director.id


def decide(
    t: Tournament, caller: Person, command: c.Existing, named: NamedUser | None, listed: Sequence[Listed] = ()
) -> e.Change | None:
    """`listed` is as much of the series' list as the command needs."""
    if _is_repeat(t, caller, command, named):
        return None
    check(t, caller, type(command))
    match command:
        case c.Enter(partner=partner):
            return _entered(t, members.labelled(t, caller, listed), partner)
        case c.Withdraw():
            return e.Withdrew(caller.id)
        case c.StartRound(round=number):
            if number != len(t.rounds) + 1:
                raise Stale(m.director.next_round_is(round=len(t.rounds) + 1))
            return _drawn(t)
        case c.AddNames():
            return members.names_added(t, command, listed)
        case c.AddTable(round=number, key=key):
            if number != len(t.rounds):
                raise Stale(m.director.round_in_play(round=len(t.rounds)))
            return table_added(t, members.labelled(t, caller, listed), key)
        case c.Result(table=table, scores=scores):
            if t.rounds[(match := _match(t, table)).round - 1].void:
                raise Forbidden(m.hall.round_void(round=match.round))
            return None if match.corrected == scores else e.ResultGiven(table, scores)
        case c.VoidRound(round=number):
            if number > len(t.rounds):
                raise NotFound(m.night.round_not_begun(round=number))
            return e.RoundVoided(number)
        case c.Configure():
            return _configured(t, command)
        case c.Pause() | c.Resume():
            return e.PauseChanged(isinstance(command, c.Pause))
        case c.AddTime(minutes=minutes, key=key):
            return e.TimeAdded(round(minutes * MINUTE), key)
        case c.Add() if named:
            _check_may_enter(t, named.person)
            if named.has_agreed(t):
                return e.Entered(members.labelled(t, named.person, listed), by_director=True)
            return None if named.person.id in t.invited else e.Invited(named.person.id)
        case c.Remove(user=user):
            if is_house_bot(user):
                raise Forbidden(m.director.bot_stays())
            return e.Withdrew(
                user, True, next(spare_bots(t)) if t.seat_of(user) and not t.has_real_cards else None
            )
        case c.Substitute(user=user):
            if t.has_real_cards and not named:
                raise BadRequest(m.hall.no_bots())
            by = _consenting(t, named) if named else house_bot(next(spare_bots(t)))
            return _substituted(t, user, by, listed)
        case c.EndTable(table=table):
            return e.TableEnded(_match(t, table).table)
        case c.Correct():
            return _corrected(t, command)
        case c.Announce(text=text, key=key):
            return e.Announced(text, key)
        case c.HandOver() if named:
            if is_member_id(named.person.id):
                raise Forbidden(m.hall.has_no_device(name=named.person.name))
            return e.HandedOver(as_user(_consenting(t, named)))
        case c.Finish():
            return e.Ended()
    return e.Repeated() if isinstance(command, c.Repeat) and not (t.repeated or t.closed) else None


def rewind(t: Tournament, now: int) -> e.Change | None:
    return e.Redated() if t.changed_at > now + DRIFT and not t.closed else None


def interrupted(t: Tournament, silence: tuple[int, int]) -> e.Change | None:
    """A round gets back the time for which no server was running. Real cards went on without one."""
    if t.paused or t.has_real_cards or not (playing := t.in_play):
        return None
    since, until = max(silence[0], t.resumed_at, playing.starts_by - TIME_TO_SIT), silence[1]
    return e.Interrupted(since, until) if since < min(until, playing.ends_at or playing.starts_by) else None


def on_deadline(t: Tournament, now: int, last_outage: int) -> e.Change | None:
    """An outage, which a jump of the clock also counts as, ends no tournament."""
    if t.closed or t.unsynced:
        return None
    if t.next_round_at is not None and now >= t.next_round_at:
        return _drawn(t)
    if t.unfiled or now < t.expires_at:
        return None
    if t.over:
        return e.Closed()
    return e.Redated() if t.expires_at <= last_outage else e.Ended()


def signed_in(t: Tournament, guest: str, account: Person, listed: Sequence[Listed] = ()) -> e.Change | None:
    """Also for a user who has only changed their name. The guest's device is the one in use."""
    if guest not in t.members:
        # An invitation keeps no name, since nobody has agreed to it.
        return e.SignedIn(guest, e.User(account.id)) if guest in t.invited and guest != account.id else None
    own, theirs = t.seat_of(guest), t.seat_of(account.id)
    both = guest != account.id and t.is_in(guest) and account.id in t.entrants
    stays = both and not (t.over or t.entrants[account.id].removed)
    # At one table they would come to hold two seats of one game, so there the account keeps its own.
    if (own and t.in_play and t.in_play.seen.get(account.id, ("",))[0] == own[0].table) or (
        not own and t.is_in(account.id) and (theirs or t.line_of(account.id) is not None)
    ):
        stays = False
    return e.SignedIn(guest, members.labelled(t, account, listed, instead_of=guest), stays)


def link_offered(t: Tournament, member: Person, account: Person | None) -> e.Change | None:
    if account and (account.username is None or account.bot):
        raise Forbidden(m.hall.needs_an_account(name=account.name))
    to = account.id if account else None
    if to == next((other for other, each in t.offers.items() if each.id == member.id), None):
        return None
    return e.LinkOffered(as_user(member), to)


def renamed(t: Tournament, person: Person) -> e.Change | None:
    named = (*(each.person for each in t.entrants.values()), *t.offers.values())
    is_news = any(each.id == person.id and each != person for each in named)
    return e.SignedIn(person.id, as_user(person)) if is_news and not t.closed else None


def deleted(t: Tournament, user: str) -> e.Change | None:
    return e.Deleted(user) if user in t.members else None


def members_erased(t: Tournament) -> e.Change | None:
    has_names = any(each.is_member and each.person.name != DELETED_NAME for each in t.entrants.values())
    return e.MembersErased() if (has_names or t.offers) and not t.closed else None


def gone(t: Tournament, user: str) -> e.Change | None:
    is_needed = t.is_in(user) or (user == t.director.id and not t.ending)
    return e.Gone(user) if is_needed and not t.over else None


def reported(t: Tournament, progress: list[e.Progress]) -> e.Change | None:
    """Reports may be repeated or come out of order. A result counts once: only a pad's next replaces it."""

    def is_news(each: e.Progress) -> bool:
        if (match := t.match(each.table)) is None or t.closed or t.rounds[match.round - 1].void:
            return False
        if match.pad:
            return each.version > match.version
        if match.over:
            return False
        return (each.over, len(each.hands), each.started) > (False, len(match.hands), match.started)

    news = tuple(filter(is_news, progress))
    return e.Reported(news) if news else None


def _drawn(t: Tournament) -> e.RoundStarted:
    started = next_round(t, _CHANCE)
    if not t.has_real_cards:
        return started
    return replace(started, tables=tuple(replace(each, pad=new_pad_id()) for each in started.tables))


def _is_repeat(t: Tournament, caller: Person, command: c.Existing, named: NamedUser | None) -> bool:
    if isinstance(command, c.Withdraw):
        return not t.is_in(caller.id)
    if isinstance(command, c.Enter):
        return t.is_in(caller.id) and command.partner in (None, t.entrants[caller.id].partner or "")
    if isinstance(command, c.HandOver):
        return named is not None and named.person.id == t.director.id
    if caller.id != t.director.id:
        return False
    match command:
        case c.StartRound(round=number):
            return number <= len(t.rounds)
        case c.Pause() | c.Resume():
            return t.paused == isinstance(command, c.Pause)
        case c.AddTime(key=key) | c.Announce(key=key) | c.AddTable(key=key):
            return key in t.recent_keys
        case c.AddNames(key=key):
            return key in t.added
        case c.VoidRound(round=number):
            return number <= len(t.rounds) and t.rounds[number - 1].void
        case c.EndTable(table=table):
            return (match := t.match(table)) is not None and (match.over or match.told_to_stop)
        case c.Configure():
            return changed(t.settings, command) == t.settings
        case c.Add():
            return named is not None and t.is_in(named.person.id)
        case c.Remove(user=user):
            return user not in t.entrants or t.entrants[user].removed
        case c.Substitute(user=user):
            is_out = user in t.entrants and (is_house_bot(user) or not t.is_in(user))
            return is_out and t.line_of(user) is None and not t.seat_of(user)
    return isinstance(command, c.Finish) and (t.over or t.ending)


def _entered(t: Tournament, person: e.User, partner: str | None) -> e.Change:
    if partner and not t.in_pairs:
        raise BadRequest(m.night.no_fixed_partners())
    if partner == person.id:
        raise BadRequest(m.night.own_partner())
    if partner and t.line_of(person.id) is not None:
        raise Forbidden(m.night.pair_is_made())
    return e.Entered(person, partner or None)


def _configured(t: Tournament, command: c.Configure) -> e.Change:
    settings = changed(t.settings, command)
    if settings.rounds < len(t.rounds):
        raise BadRequest(m.director.rounds_begun(count=len(t.rounds)))
    return e.Configured(settings)


def _substituted(t: Tournament, user: str, by: Person, listed: Sequence[Listed]) -> e.Change:
    if t.line_of(user) is None and not t.seat_of(user):
        raise NotFound(m.director.no_place())
    if t.line_of(by.id) is not None:
        raise Forbidden(m.director.has_own_score(name=by.name))
    if not is_house_bot(by.id):
        _check_may_enter(t, by)
    # With a second seat they would see a second hand of one deal, or in a duplicate deals that they know.
    if t.in_play and by.id in t.in_play.seen:
        raise Forbidden(m.director.had_a_seat(name=by.name))
    if (sitting := t.seat_of(user)) and is_house_bot(user) and not t.is_in(leaver := t.entitled_to(*sitting)):
        user = leaver
    return e.Substituted(user, members.labelled(t, by, listed), t.bot_playing_for(user))


def _corrected(t: Tournament, command: c.Correct) -> e.Change | None:
    match, hand = _match(t, command.table), command.hand
    if not _is_open_result(t, match):
        raise Forbidden(m.director.result_unknown())
    if t.is_duplicate and not (hand and hand <= len(match.hands)):
        raise BadRequest(m.director.which_hand(hands=len(match.hands)))
    if hand and not t.is_duplicate:
        raise BadRequest(m.director.not_by_hand())
    now = match.hands[hand - 1].points if hand else match.scores
    if (now, match.note) == (command.scores, command.note):
        return None
    return e.Corrected(match.table, command.scores, command.note, hand)


def _is_open_result(t: Tournament, match: Match) -> bool:
    return match.over and not t.is_sealed(match.round)


def _consenting(t: Tournament, named: NamedUser) -> Person:
    if not named.has_agreed(t):
        raise Forbidden(m.director.has_not_entered(name=named.person.name))
    return named.person


def _check_may_enter(t: Tournament, person: Person) -> None:
    if reason := _why_barred(t, person, m.director.has_no_account(name=person.name)):
        raise Forbidden(reason)


def _match(t: Tournament, table: str) -> Match:
    if (match := t.match(table)) is None:
        raise NotFound(m.director.no_such_table())
    return match
