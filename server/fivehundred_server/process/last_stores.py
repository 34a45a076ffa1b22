"""The URLs that a data directory's server last ran with, so that `admin` passes over stale files."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import msgspec

from ..config import Config, StartupError
from .private_files import make_private_directory, new_private_file

_FILE = "last-stores.json"


class _Urls(msgspec.Struct, frozen=True):
    redis_url: str | None
    database_url: str | None


def remember_stores(data_dir: Path, redis_url: str | None, database_url: str | None) -> None:
    if not (redis_url or database_url):
        (data_dir / _FILE).unlink(missing_ok=True)
        return
    make_private_directory(data_dir)
    with new_private_file(data_dir / _FILE) as output:
        output.write(msgspec.json.encode(_Urls(redis_url, database_url)))


def with_last_stores(config: Config) -> Config:
    """The operator's own URLs, if they gave any, and otherwise the server's."""
    path = config.data_dir / _FILE
    if not (config.redis_url or config.database_url):
        try:
            with suppress(FileNotFoundError):
                urls = msgspec.json.decode(path.read_bytes(), type=_Urls)
                return replace(config, redis_url=urls.redis_url, database_url=urls.database_url)
        except (OSError, ValueError, msgspec.DecodeError):
            raise StartupError(
                f"Cannot read which stores the server uses from {path}. Give --redis-url and --database-url."
            ) from None
    return config
