import re


async def test_the_demo_shows_a_whole_game_and_then_its_record(fivehundred, tmp_path):
    demo = await fivehundred("demo")
    assert await demo.finish() == (0, "")
    shown, archived = demo.output.split("From the archive")
    winners, *scores = re.search(r"Game over: (.*?) win\..* Score: .* (\S+), .* (\S+)\.", shown).groups()
    assert f"{winners} won after {shown.count(' deals.')} hand" in archived
    assert sorted(re.search(r"Total +(\S+) +(\S+)", archived).groups()) == sorted(scores)
    assert "Your " not in shown
    assert not (tmp_path / "home").exists()
