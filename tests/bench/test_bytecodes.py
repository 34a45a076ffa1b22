import pytest

from bench.bytecodes import count_cards, median


@pytest.mark.slow
def test_every_card_is_counted_from_the_socket_to_the_engine():
    counts = count_cards(hands=1)

    assert [len(counts[place]) for place in range(4)] == [10] * 4
    files = {file for file, _ in median(counts[1]).without_libraries().bytecodes}
    assert {file.split("/")[1] for file in files if "_server" in file} >= {"sockets", "tables", "store"}
    assert "fivehundred/tricks.py" in files
