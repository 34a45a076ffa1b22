from types import SimpleNamespace

import pytest

from tests.scheduling import is_slow, slow_first_in_each_share


def test_each_share_starts_with_whole_slow_files_and_no_test_is_lost():
    names = ["tests/a.py::1", "tests/a.py::2", "tests/b.py::1", "tests/web/c.py::1", "tests/web/d.py::1"]
    slow = [SimpleNamespace(nodeid=name) for name in names]
    a1, a2, b1, c1, d1 = slow
    assert slow_first_in_each_share(slow, [1, 2, 3, 4], 3) == [c1, d1, 1, a1, a2, 2, b1, 3, 4]
    assert slow_first_in_each_share(slow, [], 3) == [c1, d1, a1, a2, b1]


def test_a_test_is_slow_on_the_networked_backend_alone(request, backend):
    assert is_slow(request.node) == bool(backend.redis_url)


@pytest.mark.slow
def test_a_marked_test_is_slow(request):
    assert is_slow(request.node)
