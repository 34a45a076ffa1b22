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
