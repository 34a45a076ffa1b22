from tests.server.conftest import club, nothing_logs_a_traceback  # noqa: F401
