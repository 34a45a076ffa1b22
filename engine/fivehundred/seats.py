"""The four seats and the two teams."""

SEAT_NAMES = ("North", "East", "South", "West")
SEATS = range(len(SEAT_NAMES))
TEAMS = range(2)

ByTeam = tuple[int, ...]


def left_of(seat: int) -> int:
    return (seat + 1) % len(SEATS)


def partner_of(seat: int) -> int:
    return (seat + len(TEAMS)) % len(SEATS)


def team_of(seat: int) -> int:
    return seat % len(TEAMS)


def other_team(team: int) -> int:
    return 1 - team


def seats_of(team: int) -> tuple[int, ...]:
    return tuple(seat for seat in SEATS if team_of(seat) == team)


def by_team(team: int, theirs: int, others: int) -> ByTeam:
    """A figure for `team` and one for its opponents, in team order."""
    return (theirs, others) if team == 0 else (others, theirs)
