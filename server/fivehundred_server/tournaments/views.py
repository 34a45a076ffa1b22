"""What is shown of a tournament. A secret, or a score of a sealed round, is in none of it."""

from collections.abc import Mapping
from typing import get_args

from msgspec.json import encode
from msgspec.structs import replace

from fivehundred import Bid, Rules
from fivehundred.shuffle import commitment_to
from fivehundred_words import Message, Text, m
from fivehundred_words.typed import fold_text

from ..protocol import summaries
from ..protocol import tournaments as wire
from ..protocol.catalogue import Choice, Option
from ..protocol.ids import is_member_id
from ..protocol.refusals import NotFound
from ..protocol.terms import Cards, Format, Movement, Scoring
from ..protocol.updates import Named
from ..protocol.users import shown_name
from .entries import Corrected, Restored, RoundVoided
from .model import scoring
from .model.creation import FORMATS_WITH, title
from .model.members import Listed, known
from .model.rounds import rounds_needed
from .model.tournament import Announced, Entrant, Match, Round, Tournament

FORMATS = wire.Formats(
    formats=[
        wire.FormatChoice(
            name=name,
            label=m.night.format(format=name),
            description=m.night.format_description(format=name),
            scoring=m.night.format_scoring(format=name),
            pairs=name != "progressive",
        )
        for name in get_args(Format)
    ],
    settings=[
        Option(
            name=name,
            title=m.hall.setting(setting=name),
            choices=[
                Choice(value=value, label=m.hall.choice(value=value), description=m.hall.about(value=value))
                for value in get_args(values)
            ],
            unless=[{"format": [each for each in get_args(Format) if each not in FORMATS_WITH[name]]}],
        )
        for name, values in (("cards", Cards), ("movement", Movement), ("scoring", Scoring))
    ],
)


def whole(t: Tournament, standings: list[wire.Standing] | None = None) -> wire.Tournament:
    """`standings` saves working them out again."""
    playing = t.in_play if t.status == "playing" else None
    rounds = t.rounds if playing else t.finished_rounds
    placed, byes = t.with_lines, _sitting_out(t, playing) if playing else []
    return wire.Tournament(
        id=t.id,
        name=title(t.settings.name, t.director.name),
        format=t.settings.format,
        status=t.status,
        round=len(rounds),
        rounds=len(t.rounds) if t.over else t.settings.rounds,
        rounds_needed=rounds_needed(t),
        entrants=[
            wire.Entrant(
                id=user,
                name=shown_name(each.person.name),
                bot=each.person.bot,
                username=each.person.username,
                level=t.settings.level if each.is_house_bot else None,
                partner=None if user in placed else each.partner,
                withdrawn=each.withdrawn,
                placed=user in placed or t.seat_of(user) is not None,
                member=each.is_member and not each.owner,
                note=m.night.note_bye() if user in byes else _note(t, each, user in placed),
            )
            for user, each in t.entrants.items()
        ],
        tables=[_table(t, match) for each in rounds for match in each.matches.values()],
        standings=[row for _, row in scoring.standings(t)] if standings is None else standings,
        director=Named(t.director.id, shown_name(t.director.name)),
        settings=_settings(t),
        series=t.series,
        byes=byes,
        paused=t.paused,
        ends_at=playing.ends_at if playing and not t.paused else None,
        time_left=max(playing.ends_at - t.paused_at, 0)
        if playing and playing.ends_at and t.paused_at
        else None,
        starts_at=t.next_round_at,
        sealed=playing is not None and t.is_duplicate,
        announcements=[
            wire.Announcement(id=each.seq, at=each.at, text=_said(t, each.said)) for each in t.announcements
        ],
        next=t.next_id if t.repeated else None,
    )


def with_pads(t: Tournament, tables: list[wire.RoundTable]) -> list[wire.RoundTable]:
    """For the director alone, since whoever has a pad's id can write on it."""
    pads = {} if t.closed else {match.table: match.pad for match in t.matches()}
    return [replace(each, pad=pads.get(each.table)) for each in tables]


def members(t: Tournament, listed: list[Listed], usernames: Mapping[str, str]) -> list[wire.Member]:
    people = {user: each for user, each in known(t, listed).items() if each.listed and not each.person.bot}
    offered = {member.id: usernames.get(account) for account, member in t.offers.items()}
    return [
        wire.Member(
            id=each.person.id,
            name=each.person.name,
            nights=each.nights,
            came_last=each.came_last,
            member=is_member_id(each.person.id),
            username=each.person.username,
            partner=each.partner if each.partner in people else None,
            offered_to=offered.get(each.person.id),
        )
        for each in sorted(people.values(), key=lambda each: fold_text(each.person.name))
    ]


def row(t: Tournament, user: str = "") -> wire.TournamentRow:
    """Its name is as stored, and may be empty."""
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
        invited=user in t.invited or user in t.offers,
        cards=t.settings.cards,
    )


def listing(t: Tournament) -> bytes:
    """What the store keeps beside the lobby's rows, so that a list of nights reads no log."""
    return encode(wire.Listing(row(t), t.changed_at))


def boards(t: Tournament, number: int) -> wire.Boards:
    if not t.is_duplicate:
        raise NotFound(m.night.not_a_duplicate())
    if not 1 <= number <= len(t.finished_rounds):
        raise NotFound(m.night.hands_come_later())
    played, found = t.rounds[number - 1], []
    for index, board in enumerate(scoring.boards(played)):
        results = [_result(match, index, won) for match, won in board]
        found.append(wire.Board(hand=index + 1, top=scoring.top_of(board), results=results))
    secret = next(iter(played.matches.values())).secret
    return wire.Boards(round=number, commitment=commitment_to(secret), secret=secret, boards=found)


def _sitting_out(t: Tournament, playing: Round) -> list[str]:
    """In a line with a bye, one may have left, and the other be making up another pair."""
    users = (user for line in playing.byes for user in t.lines[line])
    return [user for user in users if t.is_in(user) and user not in playing.seen]


def _note(t: Tournament, entrant: Entrant, has_line: bool) -> Message | None:
    if entrant.withdrawn:
        return m.night.note_out(why="removed" if entrant.removed else "replaced" if entrant.replaced else "")
    if entrant.is_house_bot:
        return m.table.bot(level=t.settings.level)
    if not has_line and entrant.partner and t.is_in(entrant.partner):
        other = t.entrants[entrant.partner]
        return m.night.note_partner(name=other.person.name, agreed=other.partner == entrant.person.id)
    if not has_line and t.rounds and not t.over and not (t.in_play and len(t.rounds) == t.settings.rounds):
        return m.night.note_waiting()
    return m.table.bot() if entrant.person.bot else None


def _said(t: Tournament, said: Announced) -> Text:
    if isinstance(said, str):
        return said
    if isinstance(said, Restored):
        return m.hall.restored() if t.has_real_cards else m.night.restored()
    if isinstance(said, RoundVoided):
        return m.hall.round_void(round=said.round)
    match = t.match(said.table)
    assert match is not None
    result = summaries.of_result(
        [shown_name(t.entrants[user].person.name) for user in match.seats], said.scores
    )
    hand, note = (said.hand, said.note) if isinstance(said, Corrected) else (None, None)
    return m.night.corrected(round=match.round, table=match.number, hand=hand, result=result, note=note)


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
    has_scores = bool(match.corrected or match.hands) if match.pad else not t.is_sealed(match.round)
    by_pad = match.pad is not None and match.over and bool(match.hands)
    return wire.RoundTable(
        table=match.table,
        round=match.round,
        number=match.number,
        seats=match.seats,
        over=match.over,
        started=match.started,
        hands=t.hands_played(match),
        scores=match.scores if has_scores else None,
        stopped=match.stopped,
        note=match.note,
        void=t.rounds[match.round - 1].void,
        result_by="director" if match.corrected else "pad" if by_pad else None,
        pad_scores=match.pad_scores if match.is_directors and match.pad_scores != match.scores else None,
    )


def _settings(t: Tournament) -> wire.TournamentSettings:
    s, rules = t.settings, Rules.from_dict(t.settings.rules)
    assert rules.hands is not None
    at_a_table = summaries.of_row(rules.preset, s.turn_seconds, s.pace)
    summary: tuple[Text, ...] = (
        m.night.format(format=s.format),
        *([m.hall.summary(value=s.cards)] if t.has_real_cards else []),
        *([m.hall.summary(value=s.movement)] if s.movement != "planned" else []),
        *([m.hall.summary(value=s.scoring)] if s.scoring != "wins" else []),
        m.night.summary_length(rounds=t.rounds_that_count, hands=rules.hands),
        *([m.night.summary_target(target=rules.target)] if isinstance(rules.target, int) else []),
        *([m.night.summary_minutes(minutes=s.minutes)] if s.minutes else []),
        *([m.night.summary_break(seconds=s.break_seconds)] if s.break_seconds else []),
        *([m.setting.summary_preset(preset=rules.preset)] if t.has_real_cards else at_a_table),
        m.night.summary_odd(byes=s.byes, level=s.level),
        *([m.night.summary_accounts()] if s.accounts_only else []),
    )
    shown = (name for name in wire.TournamentSettings.__struct_fields__ if name in s.__struct_fields__)
    return wire.TournamentSettings(
        **{name: getattr(s, name) for name in shown if name not in ("rules", "scoring")},
        ranked_by=s.scoring,
        rules=rules.to_dict(),
        hands=rules.hands,
        pairs=t.in_pairs,
        summary=summary,
        scoring=m.night.format_scoring(format="points" if s.scoring == "points" else s.format),
    )
