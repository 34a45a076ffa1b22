import json
import subprocess
import sys

import pytest

PROGRAM = "import json, fivehundred_cli.console.keyboard as k; print(json.dumps(list(k.input_lines())))"


def read(data):
    done = subprocess.run([sys.executable, "-c", PROGRAM], input=data, capture_output=True, check=True)
    return json.loads(done.stdout), done.stderr.decode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_any_line_ending_with_or_without_a_byte_order_mark(encoding, ending):
    lines = ["Open Misère", "", "pass"]
    assert read(ending.join(lines).encode(encoding)) == (lines, "")


def test_a_line_in_another_encoding_is_empty_with_the_reason():
    lines, said = read("Open Misère\npass\n".encode("cp1252"))
    assert lines == ["", "pass"] and "must be UTF-8" in said


def test_a_long_line_is_cut():
    assert [len(line) for line in read(b"x" * 200_000 + b"\npass")[0]] == [4096, 4]
