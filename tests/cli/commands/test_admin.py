import json
from dataclasses import replace
from zipfile import ZipFile

from fivehundred_cli.commands import serve
from fivehundred_server.clock import system_clock
from tests.server.club import Club


async def test_an_operator_sees_who_is_on_and_deals_with_a_nuisance(invoke, embedded):
    club = Club(embedded)
    await club.open(clock=system_clock, heartbeat=200)

    async def admin(*arguments, status=0):
        result = await invoke("admin", *arguments, "--data-dir", embedded.data_dir)
        assert result.exit_code == status, result.output
        return (result.stdout + result.stderr).splitlines()

    name = "[bold]Sam[/]"
    sam, namesake = await club.guest(name), await club.guest(name)
    table = (await sam.do("table.create", name="Friday", private=True))["table"]
    await sam.do("table.join", table=table)
    assert await admin("tables") == [
        f"{table}  Friday: private, waiting, hosted by {name}",
        f"    {sam.id}  {name}: guest",
        "1 table.",
    ]
    assert f"{sam.id}  {name}: guest, 1 connection, at {table}" in await admin("who")
    question, *candidates = await admin("remove", name, status=1)
    assert "Give the id" in question and [line.split()[0] for line in candidates] == [sam.id, namesake.id]
    assert await admin("remove", namesake.id) == [f"{name} is off every table, and may come back."]

    await namesake.do("table.watch", table=table)
    await sam.do("chat", text="\x1b[2J[red]Boo\u2028")
    await namesake.do("report", user=sam.id, text="Rudé")
    (report,) = json.loads(*await admin("reports", "--json"))
    assert (report["table"], report["user"], report["text"]) == (table, sam.id, "Rudé")
    assert f"      > {sam.id}  {name}: [2J[red]Boo" in await admin("reports", "--open", "--chat")
    assert await admin("silence", sam.id) == [f"{name} is silenced."]
    assert await admin("require-account", "chat") == [
        "Public tables are open to guests.",
        "Chat needs an account.",
    ]
    assert await admin("house-rules", "Be kind.\nNo spam.") == ["Be kind.", "No spam."]
    assert (await admin("log"))[2].endswith(f"(command)  Silenced {name} ({sam.id})")
    assert {"People        2", "Open reports  1"} <= set(await admin("health"))

    assert "restart within a minute" in (await admin("announce", "--minutes", 1))[0]
    assert await admin("close", f"{club.url}/t/{table}") == ["The table is closed."]
    await sam.until(lambda: sam.messages("notice") and sam.events("closed"))
    assert (await admin("members-only", "barleycorn"))[1].endswith(f"{club.url}/?code=barleycorn")
    assert await admin("members-only", "--undo") == ["Anyone may come in."]
    await club.close()


async def test_a_backup_is_private_replaces_only_a_backup_and_is_restored(invoke, embedded, tmp_path):
    club, file = Club(embedded), tmp_path / "club night.zip"

    async def admin(*arguments, status=0):
        result = await invoke("admin", *arguments, "--data-dir", embedded.data_dir)
        assert result.exit_code == status, result.output
        return result.output

    assert "No backup was made. There is no live.db" in await admin("backup", file, status=1)
    await club.open()
    await club.seated(1)
    for _ in range(2):
        assert "Backed up" in await admin("backup", file)
    assert file.stat().st_mode & 0o077 == 0 and not list(tmp_path.glob("*.partial"))
    assert "is not a backup" in await admin("backup", embedded.data_dir / "live.db", status=1)
    assert "No such file" in await admin("backup", tmp_path / "nowhere/backup.zip", status=1)
    assert "Nothing was restored. A server is running" in await admin("restore", file, status=1)
    await club.close()
    assert "No such file" in await admin("restore", tmp_path / "missing.zip", status=1)
    assert "Closed 1 unfinished table" in await admin("restore", file)
    assert [each["action"] for each in json.loads(await admin("log", "--json"))] == ["restore", "backup"]


async def test_given_no_urls_it_acts_on_the_stores_that_the_server_last_used(invoke, networked, tmp_path):
    club, file = Club(replace(networked, redis_url=None, database_url=None)), tmp_path / "club.zip"
    data, password = networked.data_dir, networked.database_url.replace("@", ":sesame@")
    await club.open(clock=system_clock, heartbeat=50)
    await club.restart(redis_url=networked.redis_url, database_url=password)
    ada = await club.guest("Ada")
    assert (await invoke("admin", "members-only", "--data-dir", data)).exit_code == 0
    assert (await club.api("POST /api/guests", name="Bo"))[0] == 403
    assert (await invoke("admin", "backup", file, "--data-dir", data)).exit_code == 0
    with ZipFile(file) as backup:
        assert ada.id.encode() in backup.read("archive.db")
    assert [path.stat().st_mode & 0o077 for path in data.iterdir() if b"sesame" in path.read_bytes()] == [0]

    half = await invoke("admin", "backup", file, "--data-dir", data, "--database-url", password)
    assert half.exit_code == 1 and "belongs with another archive" in half.output
    await club.restart(redis_url=None, database_url=None)
    assert "Nobody" in (await invoke("admin", "ban", "Ada", "--data-dir", data)).output
    await club.close()


async def test_it_refuses_a_database_that_no_server_has_used(invoke, networked):
    result = await invoke("admin", "members-only", *networked.flags[3:])
    assert result.exit_code == 1 and "No server has used PostgreSQL" in result.output


async def test_it_refuses_the_default_directory_after_a_server_on_another(
    invoke, embedded, tmp_path, monkeypatch
):
    monkeypatch.setenv("FIVEHUNDRED_HOME", str(tmp_path / "home"))
    for data_dir, status in ((tmp_path / "home/server", 0), (embedded.data_dir, 1)):
        club = Club(replace(embedded, data_dir=data_dir))
        await club.open()
        serve._announce(club.url, None, None, config=club.config, qr_code=False)
        await club.close()
        result = await invoke("admin", "backup", tmp_path / "club.zip")
        assert result.exit_code == status, result.output
    assert f"--data-dir {embedded.data_dir}" in result.output
