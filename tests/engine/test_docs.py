import doctest

from tests.released.fixtures import each_manual


@each_manual
def test_the_examples_in_the_engines_manual_run(manual):
    failed, attempted = doctest.testfile(str(manual / "engine.md"), module_relative=False, encoding="utf-8")
    assert attempted and not failed
