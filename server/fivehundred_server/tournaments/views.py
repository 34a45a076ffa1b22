"""What is shown of a tournament. A secret, or a score of a sealed round, is in none of it."""

from contextlib import suppress

from msgspec.json import encode

from fivehundred import Bid, Rules
from fivehundred.shuffle import commitment_to

from ..protocol import summaries
from ..protocol import tournament_commands as c
from ..protocol import tournaments as wire
from ..protocol.refusals import NotFound, Refusal
from ..protocol.updates import Named
from ..protocol.users import Person
from .entries import Corrected
from .model import scoring
from .model.decisions import check
from .model.tournament import Match, Tournament

# What a watcher might do, and the fields that are theirs to choose.
_ACTIONS: dict[wire.TournamentCommandName, tuple[str, ...] | None] = {
    "tournament.enter": None,
    "tournament.withdraw": None,
    "tournament.start_round": None,
    "tournament.pause": None,
    "tournament.resume": None,
    "tournament.add_time": ("minutes",),
    "tournament.announce": ("text",),
    "tournament.add": ("user",),
    "tournament.remove": ("user",),
    "tournament.substitute": ("user", "by"),
    "tournament.end_table": ("table",),
    "tournament.correct": ("table", "scores", "note"),
    "tournament.hand_over": ("user",),
    "tournament.configure": ("rounds", *c.Changeable.__struct_fields__),
    "tournament.finish": None,
    "tournament.repeat": None,
}


def whole(t: Tournament, standings: list[wire.Standing] | None = None) -> wire.Tournament:
    """`standings` saves working them out again."""
    playing = t.in_play if t.status == "playing" else None
    rounds = t.rounds if playing else t.finished_rounds
    placed = t.with_lines
    return wire.Tournament(
        id=t.id,
        name=t.settings.name,
        format=t.settings.format,
        status=t.status,
        round=len(rounds),
        rounds=len(t.rounds) if t.over else t.settings.rounds,
        entrants=[
            wire.Entrant(
                id=user,
                name=each.person.name,
                bot=each.person.bot,
                username=each.person.username,
                level=t.settings.level if each.is_house_bot else None,
                partner=None if user in placed else each.partner,
                withdrawn=each.withdrawn,
            )
            for user, each in t.entrants.items()
        ],
        tables=[_table(t, match) for each in rounds for match in each.matches.values()],
        standings=[row for _, row in scoring.standings(t)] if standings is None else standings,
        director=Named(t.director.id, t.director.name),
        settings=_settings(t),
        series=t.series,
        byes=[user for line in (playing.byes if playing else ()) for user in t.lines[line]],
        paused=t.paused,
        ends_at=playing.ends_at if playing and not t.paused else None,
        starts_at=t.next_round_at,
        sealed=playing is not None and t.is_duplicate,
        announcements=[
            wire.Announcement(id=each.seq, at=each.at, text=_said(t, each.said)) for each in t.announcements
        ],
        next=t.next_id if t.repeated else None,
    )


def own_part(t: Tournament, person: Person) -> wire.OwnPart:
    sitting = t.seat_of(person.id) if t.status == "playing" and t.is_in(person.id) else None
    you = wire.YourTable(table=sitting[0].table, seat=sitting[1]) if sitting else None
    return wire.OwnPart(you=you, actions=_actions(t, person), standing=_standing(t, person, sitting))


def row(t: Tournament, user: str = "") -> wire.TournamentRow:
    return wire.TournamentRow(
        id=t.id,
        name=t.settings.name,
        format=t.settings.format,
        status=t.status,
        round=len(t.rounds),
        rounds=t.settings.rounds,
        entrants=len(t.people),
        director=t.director.name,
        yours=user == t.director.id or t.is_in(user),
        invited=user in t.invited,
    )


def listing(t: Tournament) -> bytes:
    """What the store keeps beside the lobby's rows, so that a list of nights reads no log."""
    return encode(wire.Listing(row(t), t.changed_at))


def boards(t: Tournament, number: int) -> wire.Boards:
    if not t.is_duplicate:
        raise NotFound("Only a duplicate has the same hands at every table.")
    if not 1 <= number <= len(t.finished_rounds):
        raise NotFound("A round's hands are shown once it is over.")
    played, found = t.rounds[number - 1], []
    for index, board in enumerate(scoring.boards(played)):
        results = [_result(match, index, won) for match, won in board]
        found.append(wire.Board(hand=index + 1, top=scoring.top_of(board), results=results))
    secret = next(iter(played.matches.values())).secret
    return wire.Boards(round=number, commitment=commitment_to(secret), secret=secret, boards=found)


def _said(t: Tournament, said: str | Corrected) -> str:
    if isinstance(said, str):
        return said
    match = t.match(said.table)
    assert match is not None
    result = summaries.of_result([t.entrants[user].person.name for user in match.seats], said.scores)
    hand = f", hand {said.hand}" if said.hand else ""
    return f"Round {match.round}, table {match.number}{hand} is corrected to {result}: {said.note}"


def _result(match: Match, index: int, matchpoints: tuple[int, int]) -> wire.BoardResult:
    hand = match.hands[index]
    return wire.BoardResult(
        table=match.table,
        number=match.number,
        seats=match.seats,
        bid=Bid(hand.bid) if hand.bid else None,
        bidder=hand.bidder,
        tricks=hand.tricks,
        points=hand.points,
        matchpoints=matchpoints,
    )


def _table(t: Tournament, match: Match) -> wire.RoundTable:
    return wire.RoundTable(
        table=match.table,
        round=match.round,
        number=match.number,
        seats=match.seats,
        over=match.over,
        started=match.started,
        hands=t.hands_played(match),
        scores=None if t.is_sealed(match.round) else match.scores,
        stopped=match.stopped,
        note=match.note,
    )


def _settings(t: Tournament) -> wire.TournamentSettings:
    s, rules, chosen = t.settings, Rules.from_dict(t.settings.rules), wire.FORMATS[t.settings.format]
    assert rules.hands is not None
    summary = (
        chosen.label,
        f"{_plural(s.rounds, 'round')} of {_plural(rules.hands, 'hand')}",
        *([f"to {rules.target}"] if rules.target != "none" else []),
        *([f"{_plural(s.minutes, 'minute')} a round"] if s.minutes else []),
        *summaries.of_row(rules.preset, s.turn_seconds, s.pace),
        "byes when the numbers are odd" if s.byes else f"{s.level} bots make up the numbers",
        *(["accounts only"] if s.accounts_only else []),
    )
    shown = (name for name in wire.TournamentSettings.__struct_fields__ if name in s.__struct_fields__)
    return wire.TournamentSettings(
        **{name: getattr(s, name) for name in shown if name != "rules"},
        rules=rules.to_dict(),
        hands=rules.hands,
        pairs=chosen.pairs,
        summary=summary,
        scoring=chosen.scoring,
    )


def _actions(t: Tournament, person: Person) -> list[wire.TournamentAction]:
    is_in, is_director = t.is_in(person.id), person.id == t.director.id
    may_name_partner = is_in and t.in_pairs and t.line_of(person.id) is None
    pointless = {
        "tournament.enter": is_in and not may_name_partner,
        "tournament.withdraw": not is_in,
        "tournament.pause": t.paused,
        "tournament.resume": not t.paused,
    }
    found = []
    for name, needs in _ACTIONS.items():
        if not pointless.get(name) and (is_director or name in ("tournament.enter", "tournament.withdraw")):
            with suppress(Refusal):
                check(t, person, c.COMMANDS[name])
                number = len(t.rounds) + 1 if name == "tournament.start_round" else None
                if name == "tournament.enter" and is_in:
                    needs = ("with",)
                elif needs and name == "tournament.correct" and t.is_duplicate:
                    needs = (*needs, "hand")
                found.append(wire.TournamentAction(command=name, round=number, needs=needs))
    return found


def _standing(t: Tournament, person: Person, sitting: tuple[Match, int] | None) -> str:
    if t.over:
        return "The tournament is over."
    if sitting:
        match, seat = sitting
        partner, left, right = (t.entrants[match.seats[(seat + step) % 4]].person.name for step in (2, 1, 3))
        where = f"Round {match.round}: you are at table {match.number}"
        return f"{where} with {partner}, against {left} and {right}."
    if not t.is_in(person.id):
        try:
            check(t, person, c.Enter)
        except Refusal as refusal:
            return str(refusal)
        if person.id in t.invited:
            return f"{t.director.name} invites you to enter."
        return (
            "You have withdrawn, and can enter again." if person.id in t.entrants else "You have not entered."
        )
    if t.status == "entering":
        return f"You are in. {t.director.name} will start the first round."
    playing = t.in_play if t.status == "playing" else None
    if playing is None:
        return f"Round {len(t.finished_rounds)} is over. Round {len(t.finished_rounds) + 1} is next."
    if person.id in playing.seen:
        return "Your game is over. Other tables are still playing."
    if any(person.id in t.lines[line] for line in playing.byes):
        return f"You have a bye in round {playing.number}, which scores your average."
    if playing.number == t.settings.rounds:
        return "The last round has begun. The director can still give you a seat in it."
    return f"You are in, and will play from round {playing.number + 1}."


def _plural(count: float, thing: str) -> str:
    return f"{count} {thing}{'' if count == 1 else 's'}"
