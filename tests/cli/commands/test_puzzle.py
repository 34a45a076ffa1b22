from fivehundred_server.practice.puzzle_book import book
from fivehundred_words import m
from tests.server.practice.overbidder import everyone_overbids


async def test_a_linked_puzzle_is_solved_in_plain_mode_and_leads_to_another(
    server, fivehundred, invoke, monkeypatch
):
    puzzle = next(each for each in book().values() if each.theme == "duck" and each.edition == 1)
    right, wrong = (moves[0].card.value for moves, _ in puzzle.ranked[:2])
    ada = await fivehundred("puzzle", f"<{server.url}/puzzles/{puzzle.id}>.", "--name", "Ada")
    await ada.expect(f"^Puzzle {puzzle.id}, rated {puzzle.rating}")
    await ada.answer(wrong, r"^Try again\..*Your rating is now \d+")
    await ada.answer(right, r"^Right\. Duck")
    assert (await ada.answer("", r"^Puzzle (\w+), rated"))[1] != puzzle.id
    assert await ada.finish() == (0, "")

    listed = await invoke("puzzle", "--themes", "--server", server.url)
    assert "Duck: 0 of 1 solved" in listed.stdout
    refused = await invoke("puzzle", "the", "squeeze", "--server", server.url)
    assert refused.exit_code == 1 and "is not a theme" in refused.stderr

    everyone_overbids(monkeypatch)
    history = (await invoke("history", "--server", server.url)).stdout
    assert str(m.habit.evidence(habit="overbidding", count=6, chances=12)) in history
    assert "fivehundred puzzle bid\n" in history and f"{server.url}/g/game2#hand-3-move-2" in history
