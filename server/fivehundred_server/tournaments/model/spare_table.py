"""One more table in a hall's round, for those who are sitting out, have come late, or direct."""

from itertools import count

from ...protocol.ids import new_pad_id, new_secret, new_table_id
from .. import entries as e
from .tournament import SEATS, Tournament

Players = tuple[str, ...]


def spare_lines(t: Tournament) -> list[Players] | None:
    """The players, or the pairs, who would fill it. The director does only if nobody else can."""
    if not (playing := t.in_play) or not t.has_real_cards:
        return None
    idle = [each.person.id for each in t.people if each.person.id not in playing.seen]
    if t.director.id not in (*idle, *playing.seen) and len(_lines_of(t, idle)) < _wanted(t):
        idle.append(t.director.id)
    return lines[: _wanted(t)] if len(lines := _lines_of(t, idle)) >= _wanted(t) else None


def needs_the_director(t: Tournament, lines: list[Players]) -> bool:
    return not t.is_in(t.director.id) and any(t.director.id in players for players in lines)


def table_added(t: Tournament, director: e.User, key: str | None) -> e.TableAdded:
    chosen = spare_lines(t)
    assert chosen is not None
    unused, made = count(len(t.lines)), [each for each in chosen if each not in t.lines.values()]
    new = {next(unused) if (line := t.line_of(each[0])) is None else line: each for each in made}
    numbers = {players: number for number, players in {**t.lines, **new}.items()}
    sides = [chosen[seat % len(chosen)] for seat in range(SEATS)]
    north, east, south, west = (players[seat // 2 * t.in_pairs] for seat, players in enumerate(sides))
    first, second, third, fourth = (numbers[players] for players in sides)
    seats, lines = (north, east, south, west), (first, second, third, fourth)
    seating = e.Seating(new_table_id(), new_secret(), seats, lines, new_pad_id())
    return e.TableAdded(seating, new, director if needs_the_director(t, chosen) else None, key)


def _wanted(t: Tournament) -> int:
    return 2 if t.in_pairs else SEATS


def _lines_of(t: Tournament, idle: list[str]) -> list[Players]:
    """Those who have a line come first, and then newcomers, with any partner whom they came with."""
    present, placed = set(idle), t.with_lines
    lines = [players for players in t.lines.values() if present.issuperset(players)]
    newcomers = [user for user in idle if user not in placed]
    if not t.in_pairs:
        return lines + [(user,) for user in newcomers]
    wanted = {user: t.entrants[user].partner for user in newcomers if user in t.entrants}
    agreed = {user: other for user, other in wanted.items() if other and wanted.get(other) == user}
    alone = [players[0] for players in lines if len(players) == 1]
    single = alone[:1] + [user for user in newcomers if user not in agreed]
    pairs = [(user, other) for user, other in agreed.items() if user < other]
    return [
        *(each for each in lines if len(each) == 2),
        *pairs,
        *zip(single[::2], single[1::2], strict=False),
    ]
