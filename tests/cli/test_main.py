import re
import subprocess
import sys

import pytest

from fivehundred_cli.main import COMMANDS
from fivehundred_cli.session.profile import Profile
from fivehundred_cli.words.language import language_choices
from fivehundred_words import Message, m
from tests.client.players import start_game


async def one_line_failure(terminal):
    status, errors = await terminal.finish()
    assert (status, terminal.lines, len(errors.splitlines())) == (1, [], 1), errors
    return errors


async def test_no_server(fivehundred, unused_tcp_port):
    terminal = await fivehundred("tables", "--server", f"127.0.0.1:{unused_tcp_port}", LANGUAGE="fr")
    said = m.connection.no_answer(url=f"http://127.0.0.1:{unused_tcp_port}")
    assert said.text("fr") in await one_line_failure(terminal)


async def test_refusals(invoke, server, connect):
    full = await start_game([await connect(server.url, name) for name in ("Ben", "Cy", "Di", "Eve")])
    for arguments, cause in [
        (["join", "zzzzzzzz"], "table"),
        (["join", full], f"fivehundred watch {full}"),
        (["quick", "--rules", "martian"], "martian"),
        (["--name", "x" * 41], "40"),
    ]:
        result = await invoke("--server", server.url, *arguments)
        assert (result.exit_code, result.stdout, len(result.stderr.splitlines())) == (1, "", 1)
        assert cause in result.stderr


async def test_a_forgotten_token_gets_a_new_guest(invoke, server, connect, tmp_path):
    await (await connect(server.url, "Ben")).send("table.create", name="Open house", seat=0)
    arguments = ["tables", "--server", server.url, "--name", "Ada"]
    result = await invoke(*arguments)
    assert (result.exit_code, result.stderr) == (0, "")
    profile = tmp_path / "home" / "profile.json"
    profile.write_text(profile.read_text().replace('"token": "', '"token": "x'))
    result = await invoke(*arguments)
    assert result.exit_code == 0
    assert result.stderr == "This server no longer knows you, so you start as a new guest.\n"
    assert "Open house" in result.stdout


def test_help_loads_nothing_heavy():
    heavy = "{'aiohttp', 'asyncio', 'textual', 'rich', 'fivehundred', 'fivehundred_client', 'sqlalchemy'}"
    script = (
        "import sys; from fivehundred_cli.main import app;"
        f"app(['help'], standalone_mode=False); print(sorted({heavy} & set(sys.modules)))"
    )
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "solo" in output
    assert output.splitlines()[-1] == "[]"


@pytest.mark.parametrize("name", COMMANDS)
async def test_each_listed_command_loads_and_its_help_begins_with_its_summary(invoke, name):
    result = await invoke("help", name)
    assert result.exit_code == 0
    assert not re.search(r"<[^|\s]*>|<=|\[\[", result.stdout)
    assert str(Message(f"command.{name}")) in " ".join(result.stdout.split())
    assert "Message(" not in result.stdout


@pytest.mark.parametrize(
    ("arguments", "environment", "remembered", "expected"),
    [
        ([], {}, None, "en"),
        (["--language", "fr-CA", "account"], {}, "en", "fr"),
        (["account", "--language=Francais"], {}, None, "fr"),
        (["--language", "EN"], {"LANGUAGE": "fr"}, "fr", "en"),
        ([], {"LANGUAGE": "en"}, "fr", "fr"),
        ([], {"LANGUAGE": "de:fr", "LANG": "en_CA"}, "xx", "fr"),
        ([], {"LANG": "fr_CA.UTF-8"}, None, "fr"),
        ([], {"LC_ALL": "C", "LANG": "fr_CA.UTF-8"}, None, "en"),
        (["--language", "fr", "admin"], {}, None, "en"),
    ],
)
async def test_the_language(invoke, tmp_path, arguments, environment, remembered, expected):
    profile = Profile(tmp_path / "home" / "profile.json")
    profile.language = remembered
    profile.save()
    unset = dict.fromkeys(["LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"])
    result = await invoke(*arguments, "--help", **unset | environment)
    assert result.stdout.startswith(m.command.usage().text(expected))


async def test_a_language_that_we_lack_lists_ours(invoke):
    result = await invoke("solo", "--language", "de")
    assert result.exit_code == 2
    assert result.stderr == f"{m.command.no_language(typed='de', languages=language_choices())}\n"


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("sol", m.command.unknown(what="command", typed=m.form.quoted(value="sol"), like="solo")),
        ("solo --zzzzz", m.command.unknown(what="option", typed=m.form.quoted(value="--zzzzz"))),
        ("solo --players", m.command.needs_value(name="--players", is_flag=False)),
        (
            "solo --players 9",
            m.command.bad_value(name="--players", takes=m.takes.number(whole=True, least=2, most=6)),
        ),
        ("join", m.command.missing(name=m.command.placeholder(word="LINK"))),
        ("join a b", m.command.too_many(typed=m.form.quoted(value="b"))),
    ],
)
async def test_a_command_line_is_refused_in_the_players_language(invoke, typed, why):
    result = await invoke("--language", "fr", *typed.split())
    assert (result.exit_code, result.stderr.splitlines()[1]) == (2, why.text("fr"))
