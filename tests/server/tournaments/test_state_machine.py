"""Club nights of every format, with commands, sign-ins, deletions, bans, restarts and time in any order."""

from random import Random

import pytest

from tests.server.simulation import COMMANDS, DEPTH, simulated
from tests.server.tournaments import hall_machine
from tests.server.tournaments.machine import FIELDS, NightMachine

FORMATS = ("progressive", "round_robin", "swiss", "duplicate")
SEASONS, STEPS = 2 * len(FORMATS) * DEPTH, 80
EVERYTHING = {"create", "list", *FIELDS} | {
    "sign in", "sign in to an entrant", "register", "sign out", "delete", "ban", "go home",
}  # fmt: skip


@pytest.mark.slow
def test_every_command_in_any_order(embedded):
    reached = set()
    with simulated(embedded, "nights") as world:
        idler = world.user("Idler")
        for _ in range(60):  # They must not hide tonight's from the list.
            idler.do("tournament.create", format=FORMATS[0], rounds=1, hands=1)
        # It goes on until it has reached everything, so that no change to the server's chance can fail it.
        for seed in range(4 * SEASONS):
            if seed >= SEASONS and reached == EVERYTHING:
                break
            print(f"Season {seed}. Yet to reach: {sorted(EVERYTHING - reached)}")
            format = FORMATS[seed % len(FORMATS)]
            machine = NightMachine(world, Random(f"{format} {seed}"), format, reached)
            for _ in range(STEPS):
                machine.step()
            machine.file()
            machine.series.check_names_everywhere()
    assert reached == EVERYTHING


def test_every_command_of_a_hall_in_any_order(embedded):
    kinds = [
        {"format": "progressive"},
        {"format": "round_robin", "scoring": "points"},
        {"format": "progressive", "movement": "winners_move"},
        {"format": "swiss"},
    ]
    reached, everything = set(), {"pad", *hall_machine.COMMANDS}
    with simulated(embedded, "halls") as world:
        for seed in range(40 * DEPTH):
            if seed >= len(kinds) * DEPTH and reached == everything:
                break
            print(f"Season {seed}. Yet to reach: {sorted(everything - reached)}")
            machine = hall_machine.HallMachine(world, Random(seed), kinds[seed % len(kinds)], reached)
            for _ in range(STEPS // 2):
                machine.step()
            machine.close()
            machine.delete_the_director()
    assert reached == everything
    # So that a new command is added to one machine or the other.
    assert {f"tournament.{name}" for name in (*EVERYTHING, *everything, "members")} >= {
        name for name in COMMANDS if name.startswith("tournament.")
    }
