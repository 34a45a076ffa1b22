import json
from random import Random

import pytest

from fivehundred import Bid, Deal, Game, Rules, to_record
from fivehundred_server.app import running
from fivehundred_words import m
from tests.deals import deal
from tests.processes import ServerProcess
from tests.records import served_record
from tests.server.archive.test_stories import HEADLINE, ruffed
from tests.server.club import NAMES, PASSWORD, Club
from tests.server.guests import http

RECORD = served_record()
TEXT = json.dumps(RECORD, indent=1, ensure_ascii=False)


@pytest.fixture
def run(invoke):
    async def run(*arguments, **options):
        result = await invoke(*arguments, **options)
        return result.exit_code, result.stdout.rstrip("\n") + result.stderr

    return run


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "game.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return path

    return save


async def test_a_record_reads_the_same_however_it_was_saved(run, saved):
    status, clean = await run("verify", saved(TEXT.encode()))
    assert status == 0 and str(m.shuffle.follows(deals=2)) in clean
    for content in (TEXT.encode("utf-8-sig"), TEXT.replace("\n", "\r\n").encode(), TEXT.encode("utf-16")):
        assert await run("verify", saved(content)) == (0, clean)


@pytest.mark.parametrize("command", ["verify", "replay", "review"])
async def test_a_truncated_record_gets_a_clear_error(run, saved, command):
    status, said = await run(command, saved(TEXT.encode()[:3000]))
    assert status == 1 and said.startswith("The record is cut short")


async def test_verify_fails_and_names_the_fault(run, saved):
    status, said = await run("verify", saved(RECORD | {"scores": [1, 2]}))
    assert status == 1 and said.startswith("The record: scores is [1, 2]")


async def test_replay_tells_a_hand_and_keeps_names_as_text(run, saved):
    players = [{"name": f"\x1b[31m{name}"} for name in ("Ada", "Ben", "Cy", "Di")]
    status, said = await run("replay", saved(RECORD | {"players": players}), "--hand", 2)
    assert status == 0 and "\x1b" not in said and "Hand 1" not in said
    assert "Ada and Cy against Ben and Di" in said and "Trick 10\n" in said
    assert f"making {m.form.points(value=RECORD['scores'][1])}." in said


async def test_replay_credits_each_move_and_tells_a_concession(run, saved):
    game = Game().deal(deal()).apply(Bid.SIX_SPADES, by="bot").apply(Bid.PASS, by="u5").concede(0)
    record = to_record(game) | {"substitutes": [{"seat": 1, "id": "u5", "name": "Eve"}]}
    status, said = await run("replay", saved(record))
    assert status == 0
    assert said.splitlines()[-3:] == [
        "  A bot, for North, bids 6 spades.",
        "  Eve passes.",
        "East (then Eve) and West win. North and South conceded.",
    ]


@pytest.mark.parametrize(("players", "told"), [(2, " from a pile"), (3, ""), (5, "the called card"), (6, "")])
async def test_a_record_of_any_number_is_verified_and_replayed(run, saved, players, told):
    record = served_record(players=players)
    path = saved(record | {"players": None})
    status, said = await run("verify", path)
    assert status == 0 and f"right: {' to '.join(map(str, record['scores']))}." in said.replace("−", "-")
    status, said = await run("replay", path)
    assert status == 0 and told in said and said.count(", making ") == 2 * len(record["sides"])
    assert ("Piles: " in said) == (players == 2)


async def test_verify_does_not_vouch_for_set_deals(run, saved):
    record = RECORD | {"set": True, "shuffle": RECORD["shuffle"] | {"set_hands": 2}}
    _, said = await run("verify", saved(record))
    assert str(m.shuffle.chosen(set=2)) in said and "follow from" not in said


async def test_review_gives_each_hand_and_then_the_costliest_decisions(fivehundred, saved):
    game = Game().deal(deal(north="5S 7S 9S 5C 8C 4D 6D 9D 4H 7H")).apply(Bid.NINE_HEARTS, by="bot")
    terminal = await fivehundred("review", str(saved(to_record(game))))
    assert await terminal.finish() == (0, "")
    assert terminal.lines[1].startswith("  9♥ by North’s stand-in was a blunder that ")
    assert terminal.lines[3].startswith("  Hand 1: 9♥ by North’s stand-in was a blunder that ")
    assert terminal.lines[-1] == str(m.review.points_lost(players="North 0, East 0, South 0, West 0"))


async def test_review_tells_why_a_contract_failed_and_replay_goes_through_the_line(run, saved, monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)  # Which only the main thread may call.
    path = saved(ruffed())
    _, said = await run("review", path)
    assert (
        said.count(HEADLINE.format("North")) == 2
        and str(m.story.line_command(game=str(path), hand=1)) in said
    )
    status, said = await run("replay", path, "--hand", "1", "--line")
    assert status == 0 and str(m.story.not_played()) in said and said.endswith("making 0.")
    assert "making 500." in said
    status, said = await run("replay", saved(to_record(Game().deal(deal()))), "--hand", "1", "--line")
    assert status == 1 and str(m.story.no_such_line(hand=1)) in said


async def test_review_takes_a_game_of_five(fivehundred, saved):
    rules = Rules(players=5)
    game = Game(rules).deal(Deal.shuffled(Random(1), rules, dealer=4)).apply(Bid.TEN_SPADES)
    terminal = await fivehundred("review", str(saved(to_record(game))))
    assert await terminal.finish() == (0, "")
    assert "10♠ by North was a " in terminal.lines[1] and "South-west 0" in terminal.lines[-1]


async def test_an_account_from_registering_to_deletion(run, embedded, tmp_path):
    club = Club(embedded)
    await club.open()
    here, there = ({"FIVEHUNDRED_SERVER": club.url, "FIVEHUNDRED_HOME": str(tmp_path / n)} for n in "ab")
    assert await run("account", "register", "North", typed=[PASSWORD], **here) == (
        0,
        "You are registered as North.",
    )
    status, said = await run("tables", "--name", "north", **there)
    assert status == 1 and "account sign-in" in said
    assert (await run("account", "sign-in", "north", typed=["wrong"], **there))[0] == 1
    assert (await run("account", "sign-in", "north", typed=[PASSWORD + "\r"], **there))[0] == 0

    north = await club.signed_in("North")
    table = await club.finished([north, *[await club.member(name) for name in NAMES[1:]]], rated=True)
    await club.record(table)
    _, said = await run("history", **there)
    assert "North: won 1 of 1 game" in said and "with South, against East and West, rating +39" in said
    assert "North: 1539 after 1 game" in (await run("leaderboard", **there))[1]
    file = tmp_path / "game.json"
    assert (
        (await run("export", f"{club.url}/g/{table}", "-o", file))[0] == (await run("verify", file))[0] == 0
    )
    told = await run("replay", file)
    assert await run("replay", f"<{club.url}/g/{table}>.") == await run("replay", table, **here) == told
    assert told[0] == 0 and "no such table" in (await run("review", "a" * 10, **here))[1]
    assert "exists already" in (await run("export", table, "-o", file, **here))[1]
    assert json.loads((await run("export", **here))[1])["games"] == [json.loads(file.read_text())]
    _, said = await run("replay", file, "--hand", 1, "--again", **here)
    assert "Hand 1 again" in said and "the host set the deals" in said

    assert await run("account", "sign-out", **there) == (0, "You are signed out.")
    assert (await run("account", "delete", typed=[PASSWORD], **here))[0] == 0
    assert (await club.api("GET /api/players/North"))[0] == 404
    await club.close()


async def test_a_members_only_server_takes_a_code_and_signing_in_keeps_the_guest(run, embedded, tmp_path):
    async with running(embedded.config(invitation_code="friday")) as server:
        home, away = ({"FIVEHUNDRED_SERVER": server.url, "FIVEHUNDRED_HOME": str(tmp_path / n)} for n in "ab")
        status, said = await run("account", "register", "Nell", typed=[PASSWORD], **home)
        assert status == 1 and "--code" in said
        assert (await run("account", "register", "Nell", "--code", "friday", typed=[PASSWORD], **home))[
            0
        ] == 0
        _, said = await run("--code", "friday", "create", "Kept", "--private", "--name", "Visitor", **away)
        table = said.split()[1].rstrip(":")
        assert await run("account", "sign-in", "Nell", typed=[PASSWORD], **away) == (
            0,
            "You are signed in as Nell. You keep the games and seats that you had as Visitor.",
        )
        assert "North: Nell, you" in (await run("--plain", **home))[1]
        other = {"FIVEHUNDRED_HOME": str(tmp_path / "c")}
        _, said = await run("join", f"{server.url}/t/{table}?code=friday", "--name", "Ben", **other)
        assert "East: Ben, you" in said
        assert f"/t/{table}?code=friday" in (await run("--plain", "--server", server.url, **other))[1]
        await run(
            "account",
            "sign-in",
            "Nell",
            "--separate",
            typed=[PASSWORD],
            **other | {"FIVEHUNDRED_SERVER": server.url},
        )
        assert "East: Ben, you" in (await run("--server", server.url, "--name", "Ben", **other))[1]


async def test_a_newcomer_to_a_members_only_server_looks_things_up_with_its_code(run, embedded):
    async with running(embedded.config(invitation_code="friday")) as server:
        here = {"FIVEHUNDRED_SERVER": server.url, "FIVEHUNDRED_NAME": "Zoë"}
        status, said = await run("leaderboard", **here)
        assert status == 1 and "--code" in said
        assert "Nobody has played" in (await run("--code", "friday", "leaderboard", **here))[1]
        assert "Nobody has played" in (await run("leaderboard", **here))[1]
        _, exported = await run("export", **here)
        assert exported.isascii() and json.loads(exported)["profile"]["player"]["name"] == "Zoë"


async def test_an_operator_resets_a_password_and_bans_beside_a_running_server(run, backend):
    stores = backend.flags[3:]
    with ServerProcess(backend.flags) as server:
        club = Club(backend)
        club.url = server.url
        ada = await club.member("Ada")
        status, said = await run("admin", "reset-password", "ada", *stores)
        assert status == 0, said
        await ada.socket.eio.read_loop_task
        ada = await club.signed_in("Ada", said.split()[-1])

        assert await run("admin", "ban", "Ada", *stores) == (0, "Ada is banned.")
        await ada.socket.eio.read_loop_task
        credentials = {"username": "Ada", "password": said.split()[-1]}
        status, answer = await http("POST", f"{server.url}/api/sessions", json=credentials)
        assert status == (await club.api("GET /api/me", ada))[0] == 403 and "banned" in str(answer)
        await run("admin", "ban", ada.id, "--undo", *stores)
        assert (await club.api("GET /api/me", ada))[0] == 200
        await club.go_home()
    assert "There is no live.db" in (await run("admin", "ban", "Ada"))[1]
