"""Choosing the live store: Redis if the operator gave its URL, and otherwise SQLite."""

from ..config import Config
from .interface import Store
from .redis.store import RedisStore
from .sqlite.store import SqliteStore


def store_for(config: Config) -> Store:
    if config.redis_url:
        return RedisStore(config.redis_url, accept_lossy=config.accept_lossy_redis)
    return SqliteStore(config.data_dir / "live.db", config.clock)
