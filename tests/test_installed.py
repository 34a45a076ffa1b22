import subprocess
import sys

import pytest

TESTS = """
import pytest
from tests.installed import installed

@pytest.fixture(scope="session")
def service():
    return installed("no-such-program")

def test_first_with_it(service): ...
def test_second_with_it(service): ...
def test_in_its_body(): installed("no-such-program")
def test_without_it(): assert installed("no-such-program", "sh")
"""


@pytest.mark.parametrize(
    ("flags", "ending"),
    [(["--skip-not-installed"], "1 passed, 3 skipped"), ([], "1 failed, 1 passed, 2 errors")],
)
def test_tests_that_lack_a_program_are_named_and_fail_unless_excused(tmp_path, pytestconfig, flags, ending):
    (tmp_path / "test_some.py").write_text(TESTS)
    command = [sys.executable, "-m", "pytest", "-p", "tests.scheduling", "-p", "no:cacheprovider", *flags]
    variables = {"PYTHONPATH": str(pytestconfig.rootpath), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    done = subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True, text=True)
    assert ending in done.stdout and done.returncode == (not flags)
    named = "NOT RUN test_some.py::test_second_with_it: no-such-program is not installed"
    assert (named in done.stdout) == bool(flags)
