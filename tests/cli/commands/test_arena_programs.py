"""Programs in the arena, and the games that it saves."""

import io
import json
import os
import re
import select
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from fivehundred import Rules, verify
from fivehundred.bots.arena.games import BotFailed
from fivehundred_cli.commands.arena.match import Match, load_side, play_match
from fivehundred_cli.commands.arena.program import Program
from fivehundred_cli.errors import Problem
from tests.engine.positions import random_game, random_rules
from tests.installed import installed

MANUAL = Path(__file__).parents[3] / "docs/api/arena.md"
PASSES = """while read -r _; do echo '{"bid": "PASS"}'; done"""


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def node_bot():
    Path("bot.mjs").write_text(
        re.search(r"```js\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1]
    )
    return [str(installed("node")), "bot.mjs"]


def play(side, script="", timeout=60, folder=None):
    Path("bot.sh").write_text(script)
    return play_match(Match((side, "steady"), Rules.of(hands=1), 0, 0, None, timeout, folder), 2, 1)


@pytest.fixture
def pipe():
    """What `exec 3>alive` opens. It gives an end of file only when every process that holds it has gone."""
    os.mkfifo("alive")
    with io.FileIO(os.open("alive", os.O_RDONLY | os.O_NONBLOCK)) as alive:
        yield lambda: select.select([alive], [], [], 60)[0] and alive.read()


async def test_the_manuals_program_plays_a_match_whose_games_are_records(node_bot, invoke):
    options = ["--games", "2", "--jobs", "1", "--rules", "hands=2", "--save", "my/games", "--json"]
    ran = await invoke("arena", "exec:node bot.mjs+steady", "steady", *options)
    files = [Path("my/games/game-0001.json"), Path("my/games/game-0002.json")]
    games = [verify(file.read_bytes()) for file in files]
    assert json.loads(ran.stdout)["wins"] == sum(game.winner == side for side, game in enumerate(games))
    assert (await invoke("verify", str(files[0]))).exit_code == 0
    assert "East (exec:node bot.mjs)" in (await invoke("replay", str(files[1]))).stdout
    assert "already has saved games" in (await invoke("arena", "steady", "steady", *options)).stderr


def test_the_manuals_program_is_legal_under_any_rules(node_bot):
    program, random = Program(node_bot, 60), Random(29)
    try:
        for _ in range(15):
            for game in random_game(random, random_rules(random), hands=1):
                if game.to_act is not None:
                    assert game.apply(program.choose(game.knowledge(game.to_act))) != game
    finally:
        program.close()


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("exit 3", "exited with status 3"),
        ("read -r _; kill -s KILL $$", "was ended by signal 9"),
        (f"echo thinking; {PASSES}", "wrote 'thinking', which is not a move"),
        (r"printf '\377\n'", "which is not a move"),
        ("read -r _; head -c 70000 /dev/zero", "65,536 bytes, and no move"),
        (r"""printf '{"bid": "PASS"}\nDone\n'""", "wrote 'Done' after its move"),
        ("""echo '{"bid": "11Z"}'""", "answered .*11Z.*not a bid"),
        ("""echo '{"bid": 7}'""", "are strings"),
        ("""echo '{"card": "AS"}'""", "made an illegal move"),
    ],
)
def test_a_failure_names_the_program_and_the_cause(script, cause):
    with pytest.raises(BotFailed, match=rf"^exec:sh bot.sh, as \w+ in hand 1 of game 1, .*{cause}.*\Z"):
        play("exec:sh bot.sh", script, folder=Path("games"))
    assert verify(Path("games/game-0001.json").read_bytes()).outcome == "abandoned"


def test_a_late_program_is_ended_with_its_children(pipe):
    with pytest.raises(BotFailed, match=r"gave no answer in 0\.05 s"):
        play("exec:sh bot.sh+steady", "exec 3>alive; trap '' TERM; sleep 100 & cat >/dev/null", timeout=0.05)
    assert pipe() == b""


def test_a_stuck_program_does_not_outlive_an_arena_that_is_killed(pipe):
    Path("bot.sh").write_text("exec 3>alive; echo >&3; sleep 100")
    command = [
        sys.executable,
        "-m",
        "fivehundred_cli",
        "arena",
        "exec:sh bot.sh+steady",
        "steady",
        "--jobs=1",
    ]
    with subprocess.Popen(command) as arena:
        assert pipe() == b"\n"
        arena.kill()
    assert pipe() == b""


@pytest.mark.parametrize(
    ("side", "cause"),
    [
        ("exec:", "Give a command"),
        ("exec:./absent", "There is no program ./absent"),
        ("exec:./bot.sh", "is not executable"),
        ("exec:sh 'bot.sh", "No closing quotation"),
        ("exec:sh+steady+steady", "two players"),
        ("bot.sh", "or exec:COMMAND"),
    ],
)
def test_a_program_that_cannot_be_started_is_refused(side, cause):
    with pytest.raises(Problem, match=cause):
        play(side)


@pytest.mark.parametrize(
    "names",
    [
        ["exec:sh c++/bot --depth 1+2"],
        ["exec:sh a+b", "steady"],
        ["steady", "exec:sh a+b"],
        ["exec:sh a", "exec:sh b"],
        ["exec:sh a", "fivehundred.bots:Steady"],
    ],
)
def test_a_plus_sign_parts_only_bots(names):
    assert [player.name for player in load_side("+".join(names), 0, None, 1)] == [names[0], names[-1]]
