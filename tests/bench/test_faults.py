from bench.faults.run import run


async def test_nothing_is_lost_through_a_short_run_of_every_kind_of_fault():
    report = await run(seed=1, tables=6, short=True)
    assert report.findings == []
    assert report.figures["archived"] >= 6 and report.figures["steps_audited"] > 200
    assert report.figures["tournament_rounds"] >= 1 and report.figures["hall_results"] >= 2


async def test_nothing_is_lost_when_the_embedded_server_is_killed():
    report = await run(seed=1, tables=6, short=True, embedded=True)
    assert report.findings == []
    assert report.figures["recovery_seconds"]["SIGKILL all"]["players"] > 0
