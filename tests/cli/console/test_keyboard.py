import pytest

from fivehundred_cli.console.keyboard import split_lines


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("size", [3, 4096])
def test_lines_survive_any_encoding_and_any_chunks(encoding, ending, size):
    data = ending.join(["Open Misère", "", "pass"]).encode(encoding)
    chunks = [data[start : start + size] for start in range(0, len(data), size)]
    assert list(split_lines(chunks)) == ["Open Misère", "", "pass"]


def test_an_endless_line_is_cut():
    assert [len(line) for line in split_lines([b"x" * 4096] * 50 + [b"\npass"])] == [4096, 4]
