"""The four seats and two teams, for the solver and the arena's complaints, which know no other game."""

SEATS = range(4)
TEAMS = range(2)

ByTeam = tuple[int, ...]


def partner_of(seat: int) -> int:
    return (seat + len(TEAMS)) % len(SEATS)


def team_of(seat: int) -> int:
    return seat % len(TEAMS)


def other_team(team: int) -> int:
    return 1 - team


def by_team(team: int, theirs: int, others: int) -> ByTeam:
    """A figure for `team` and one for its opponents, in team order."""
    return (theirs, others) if team == 0 else (others, theirs)
