from bench.speed import report

READINGS = {
    "ours, flat out": {"cpu_us": [10, 40, 90], "bytes": [1000, 1000, 1000]},
    "colyseus-redis, flat out": {"cpu_us": [20, 10, 90]},
}


def test_the_summary_has_the_arms_that_ran_and_takes_each_ratio_within_a_round():
    assert [" ".join(line.split()) for line in report.lines(READINGS)][-2:] == [
        "CPU for a move, against Colyseus with Redis 1.00 (0.50–4.00)",
        "Bytes for a move 1000 (1000–1000)",
    ]


def test_the_chart_has_a_bar_for_each_arm_that_ran():
    chart = report.chart(READINGS)

    assert "Colyseus, with Redis" in chart
    assert "boardgame.io" not in chart
