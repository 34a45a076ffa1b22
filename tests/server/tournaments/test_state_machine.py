"""Club nights of every format, with commands, sign-ins, deletions, bans, restarts and time in any order."""

from random import Random

import pytest

from tests.server.simulation import DEPTH, simulated
from tests.server.tournaments.machine import FIELDS, NightMachine

SEASONS, STEPS = 3 * DEPTH, 80
EVERYTHING = {"create", "list", *FIELDS} | {
    "sign in", "sign in to an entrant", "register", "sign out", "delete", "ban", "go home",
}  # fmt: skip


@pytest.mark.slow
@pytest.mark.parametrize("format", ["progressive", "round_robin", "swiss", "duplicate"])
def test_every_command_in_any_order(embedded, format):
    reached = set()
    with simulated(embedded, format) as world:
        idler = world.user("Idler")
        for _ in range(60):  # They must not hide tonight's from the list.
            idler.do("tournament.create", format=format, rounds=1, hands=1)
        # It goes on until it has reached everything, so that no change to the server's chance can fail it.
        for seed in range(10 * SEASONS):
            if seed >= SEASONS and reached == EVERYTHING:
                break
            print(f"Season {seed}. Yet to reach: {sorted(EVERYTHING - reached)}")
            machine = NightMachine(world, Random(f"{format} {seed}"), format, reached)
            for _ in range(STEPS):
                machine.step()
            machine.file()
            machine.series.check_names_everywhere()
    assert reached == EVERYTHING
