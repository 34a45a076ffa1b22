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
