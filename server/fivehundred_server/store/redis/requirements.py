"""What is checked of a Redis at start-up: its version, its user's rights, and its settings."""

import logging

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import NoPermissionError, NoScriptError, RedisError, ResponseError

from ...protocol.ids import new_id
from . import rights
from .primary import ask, hello, parse_info

log = logging.getLogger(__name__)

# For `redis.acl_check_cmd`, without which a script cannot know that it will be let finish.
_OLDEST = 7
_DURABLE = {
    "appendonly": "yes",
    "appendfsync": "always",
    "no-appendfsync-on-rewrite": "no",
    "maxmemory-policy": "noeviction",
}


async def check(connection: AbstractConnection, channels: str) -> None:
    """Raise `RedisError` with what is wrong."""
    server = await hello(connection)
    if int(server["version"].partition(".")[0]) < _OLDEST:
        raise RedisError(f"it is version {server['version']}, and {_OLDEST}.0 or later is needed.")
    if server["mode"] == "sentinel":
        raise RedisError("it is a Sentinel. Give it as redis+sentinel://host:26379/name/0.")
    if server["mode"] == "cluster":
        raise RedisError("it is a cluster, and a single primary is needed.")
    if missing := await _missing_rights(connection, channels):
        raise RedisError(f"its user lacks these rights: {' '.join(missing)}")


async def check_durable(connection: AbstractConnection, accept_lossy: bool) -> None:
    """Raise `RedisError` if its settings are known to lose writes. Those that it hides get a warning."""
    found = await _settings(connection)
    doubtful = {name: wanted for name, wanted in _DURABLE.items() if found.get(name) != wanted}
    wrong = [f'"{name} {wanted}"' for name, wanted in doubtful.items() if name in found]
    if wrong and not accept_lossy:
        raise RedisError(
            f"as it is set up, it can lose moves. Set {', '.join(wrong)} in its configuration, "
            "or start with --accept-lossy-redis."
        )
    for name, wanted in doubtful.items():
        details = {"setting": name, "found": found.get(name, "unknown"), "wanted": wanted}
        log.warning("Redis may lose moves as it is set up", extra=details)


async def _missing_rights(connection: AbstractConnection, channels: str) -> list[str]:
    """As ACL SETUSER takes them. What changes nothing is tried, and a script asks about the rest."""
    # A channel of its own: a message from another process that is starting would be read as a reply.
    channel, missing = f"{channels}trial:{new_id()}", []
    trials: dict[str, tuple[str | int, ...]] = {
        "+eval": ("EVAL", "return", 0),
        "+evalsha": ("EVALSHA", "0" * 40, 0),
        "+ping": ("PING",),
        "+info": ("INFO", "replication"),
        "+wait": ("WAIT", 0, 1),
        "+pubsub|numsub": ("PUBSUB", "NUMSUB", channel),
        "+publish": ("PUBLISH", channel, ""),
        "+subscribe": ("SUBSCRIBE", channel),
        "+unsubscribe": ("UNSUBSCRIBE", channel),
    }
    for right, command in trials.items():
        missing += await _try(connection, right, command)
    # A connection that cannot unsubscribe can run no script.
    if "+eval" not in missing and "+unsubscribe" not in missing:
        keys = await _refused(connection, {key: rights.may_use(key) for key in rights.KEYS})
        # Redis says only yes or no, so a command can be judged only on a key that is allowed.
        if keys:
            missing.append("~fh:*")
        if "fh:pulse" not in keys:
            commands = {f"+{name.lower()}": rights.may_run(name) for name in sorted(rights.COMMANDS)}
            missing += await _refused(connection, commands)
    return list(dict.fromkeys(missing))


async def _try(connection: AbstractConnection, right: str, command: tuple[str | int, ...]) -> list[str]:
    try:
        await ask(connection, *command)
    except NoPermissionError as error:
        return ["&fh:*" if "channel" in str(error).rpartition(" to ")[2] else right]
    except NoScriptError:
        pass
    return []


async def _refused(connection: AbstractConnection, checks: dict[str, str]) -> list[str]:
    answers = await ask(connection, "EVAL", f"return {{{', '.join(checks.values())}}}", 0)
    return [name for name, allowed in zip(checks, answers, strict=True) if not allowed]


async def _settings(connection: AbstractConnection) -> dict[str, str]:
    try:
        words = [word.decode() for word in await ask(connection, "CONFIG", "GET", *_DURABLE)]
    except ResponseError:  # Providers often refuse CONFIG.
        words = []
    info = parse_info(await ask(connection, "INFO"))
    told = {
        "appendonly": {"0": "no", "1": "yes"}.get(info.get("aof_enabled", "")),
        "maxmemory-policy": info.get("maxmemory_policy"),
    }
    told |= zip(words[::2], words[1::2], strict=True)
    return {name: value for name, value in told.items() if value}
