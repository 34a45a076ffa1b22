"""Opening a server's users from an operator's command, whether the server is running or stopped."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from ..config import Config, StartupError
from ..db.database import Database
from ..store.choice import store_for
from .passwords import Passwords
from .tokens import Tokens
from .users import Users


@asynccontextmanager
async def users_of(config: Config) -> AsyncIterator[Users]:
    for url, name in ((config.redis_url, "live.db"), (config.database_url, "archive.db")):
        if not (url or (config.data_dir / name).exists()):
            raise StartupError(
                f"There is no {name} in {config.data_dir}. "
                "Give the same --data-dir, --redis-url and --database-url as the server has."
            )
    async with AsyncExitStack() as stack:
        store, database, passwords = (
            store_for(config),
            Database(config.database_url, config.data_dir),
            Passwords(),
        )
        stack.push_async_callback(database.close)
        stack.push_async_callback(store.close)
        stack.callback(passwords.close)
        await store.open(None)
        await database.migrate()
        yield Users(database, Tokens(database, store, config.clock), passwords, config.clock)
