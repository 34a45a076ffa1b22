"""Decisions on a pad's commands. Each gives a change, None for a repeat, or raises a refusal."""

from msgspec.structs import replace

from fivehundred import Bid, InvalidRules, Rules
from fivehundred.moves import Contract
from fivehundred.scoring import Tally, contracting_sides, score, why_impossible
from fivehundred_words import m

from ..clock import DRIFT
from ..protocol import limits
from ..protocol import pads as c
from ..protocol.refusals import BadRequest, Forbidden, Stale
from . import entries as e
from .model import Pad, Sheet
from .views import headline


def create(user: str, command: c.Create, default: Rules) -> e.Created:
    players = len(command.names)
    if players < limits.FEWEST_PLAYERS:
        raise BadRequest(m.pad_refusal.names(least=limits.FEWEST_PLAYERS, most=limits.MOST_PLAYERS))
    try:
        if command.rules:
            rules = Rules.from_dict({"players": players} | command.rules.options)
        else:
            rules = default if default.players == players else default.changed(f"players={players}")
    except InvalidRules as error:
        raise BadRequest(error.message) from None
    _check_players(rules, command.names, command.dealer)
    return e.Created(command.names, rules, (e.Game(command.dealer),), by=user)


def decide(pad: Pad, user: str, command: c.InGame | c.Configure | c.Stop) -> e.Change | None:
    match command:
        case c.Configure():
            change = _configured(pad, user, command)
        case c.Stop():
            change = _stopped(pad, user, command.stopped)
        case _:
            change = _in_game(pad, user, command)
    most = limits.LINES_WRITTEN_ON_A_NIGHTS_PAD if pad.match else limits.LINES_WRITTEN_ON_A_PAD
    if change and pad.closed:
        raise Forbidden(m.pad_refusal.closed())
    if change and pad.lines_written >= most:
        raise Forbidden(m.pad_refusal.full())
    return change


def directed(pad: Pad, match: e.Match, names: tuple[str, ...]) -> e.Change | None:
    """Two processes may bring a night's news at once, so only a later version is taken."""
    if pad.closed or pad.match is None or match.version <= pad.match.version:
        return None
    is_same = (replace(pad.match, version=match.version), pad.names) == (match, names)
    return None if is_same else e.Directed(match, names)


def released(pad: Pad, user: str, to: str | None = None) -> e.Change | None:
    return e.Released(user, to) if user in pad.members and user != to else None


def erased(pad: Pad, user: str) -> e.Change | None:
    """The names on it go with the last user who kept it."""
    return e.Closed(erased=True) if pad.members == {user} and not pad.match else released(pad, user)


def on_deadline(pad: Pad, now: int, last_outage: int) -> e.Change | None:
    """An outage, which a jump of the clock also counts as, closes no pad."""
    if pad.closed or pad.unfiled:
        return None
    if now < pad.expires_at:
        return e.Redated() if pad.changed_at > now + DRIFT else None
    return e.Redated() if pad.expires_at <= last_outage else e.Closed()


def _in_game(pad: Pad, user: str, command: c.InGame) -> e.Change | None:
    if command.key in pad.recent_keys:
        return None
    current = len(pad.games)
    game = command.game or current
    if isinstance(command, c.Back):
        if game > current or current == 1:
            return None
        if game < current or pad.games[-1].lines:
            raise Stale(m.pad_refusal.game_has_begun(game=current))
        return e.GameTakenBack(by=user, key=command.key)
    if game > current:
        raise Stale(m.pad_refusal.no_such_game(game=game, current=current))
    if isinstance(command, c.Score):
        return _scored(pad, user, game, command)
    if isinstance(command, c.Undo):
        return _undone(pad, user, game, command)
    if game < current or not pad.games[-1].lines:
        return None
    if pad.match:
        raise Forbidden(m.pad_refusal.one_game())
    if current >= limits.GAMES_ON_A_PAD:
        raise Forbidden(m.pad_refusal.full())
    return e.GameBegun(pad.sheet().dealer, by=user, key=command.key)


def _scored(pad: Pad, user: str, game: int, command: c.Score) -> e.Change | None:
    tally, hand, lines = _tally(pad.rules, command), command.hand, pad.games[game - 1].lines
    if hand <= len(lines):
        if _gist(pad.rules, tally) == _gist(pad.rules, entered := lines[hand - 1].tally):
            return None
        if not command.correct:
            raise Stale(m.pad_refusal.entered_otherwise(hand=hand, headline=headline(pad, entered)))
    elif game < len(pad.games) and not command.correct:
        raise Stale(m.pad_refusal.game_has_begun(game=len(pad.games)))
    elif pad.sheet(game).over:
        raise Forbidden(m.hall.pad_over() if pad.match else m.pad_refusal.game_over())
    elif hand > len(lines) + 1:
        raise Stale(m.pad_refusal.next_hand_is(hand=len(lines) + 1))
    elif hand > limits.HANDS_IN_A_PADS_GAME:
        raise Forbidden(m.pad_refusal.too_many_hands(most=limits.HANDS_IN_A_PADS_GAME))
    sheet, written = Sheet(pad.rules, 0, lines[: hand - 1]), []
    for each in (tally, *(line.tally for line in lines[hand:])):
        line = e.Line(each, None if sheet.over else score(pad.rules, each, sheet.last.scores, sheet.played))
        sheet.add(line)
        written.append(line)
    return e.Written(game, hand, tuple(written), by=user, key=command.key)


def _undone(pad: Pad, user: str, game: int, command: c.Undo) -> e.Change | None:
    last = len(pad.games[game - 1].lines)
    if command.hand > last:
        return None
    if command.hand < len(pad.sheet(game).hands):
        raise Stale(m.pad_refusal.not_the_last(hand=command.hand, last=last))
    return e.Written(game, command.hand, by=user, key=command.key)


def _stopped(pad: Pad, user: str, stopped: bool) -> e.Change | None:
    if not pad.match:
        raise Forbidden(m.hall.pad_cannot_stop())
    sheet = pad.sheet()
    if sheet.over if stopped else not pad.games[0].stopped:
        return None
    if stopped and not sheet.hands:
        raise Forbidden(m.hall.pad_has_no_hand())
    return e.Stopped(stopped, by=user)


def _configured(pad: Pad, user: str, command: c.Configure) -> e.Change | None:
    names = pad.names if command.names is None else command.names
    _check_players(pad.rules, names, command.dealer)
    if pad.match and names != pad.names:
        raise Forbidden(m.pad_refusal.names_are_fixed())
    if pad.names_fixed and names != pad.names:
        raise Forbidden(m.group_refusal.pad_names())
    first = pad.games[-1].dealer
    moved_by = 0 if command.dealer is None else command.dealer - pad.sheet().dealer
    if names == pad.names and not moved_by:
        return None
    return e.Configured(names, (first + moved_by) % len(names), by=user)


def _tally(rules: Rules, command: c.Score) -> Tally:
    bid, seat, tricks = command.bid, command.seat, command.tricks
    if bid is Bid.PASS or (bid is Bid.REDEAL and rules.weak_hand == "redeal"):
        tally = Tally(None, tricks or rules.variant.zeros, command.partner)
    elif seat is None or tricks is None:
        raise BadRequest(m.pad_refusal.needs_seat_and_tricks())
    else:
        _check_seats(rules, seat, command.partner)
        tally = Tally(Contract(seat, bid), tricks, command.partner)
    if reason := why_impossible(rules, tally):
        raise BadRequest(reason)
    return tally


def _gist(rules: Rules, tally: Tally) -> object:
    """What two people who enter the same hand must agree on. In a misère the others' tricks do not matter."""
    if tally.contract and rules.terms[tally.contract.bid].is_misere:
        return tally.contract, tally.tricks[contracting_sides(rules, tally.contract)[0]]
    return tally


def _check_players(rules: Rules, names: tuple[str, ...], dealer: int | None) -> None:
    if len(names) != rules.players:
        raise BadRequest(m.pad_refusal.names_and_players(names=len(names), players=rules.players))
    _check_seats(rules, dealer)


def _check_seats(rules: Rules, *seats: int | None) -> None:
    for seat in seats:
        if seat is not None and seat >= rules.players:
            raise BadRequest(m.pad_refusal.no_such_seat(number=seat, last=rules.players - 1))
