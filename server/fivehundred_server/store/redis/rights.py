"""The rights that the store needs of Redis's ACL, and the Lua that asks whether it has them."""

# Each command on a key, and the fewest arguments that it takes after the key.
COMMANDS = {
    **dict.fromkeys(("EXISTS", "GET", "GETEX", "HKEYS", "HLEN", "HRANDFIELD", "LLEN", "PTTL"), 0),
    **dict.fromkeys(("SMEMBERS", "SRANDMEMBER"), 0),
    **dict.fromkeys(("HDEL", "HEXISTS", "HGET", "LINDEX", "PEXPIRE", "RPUSH", "SADD", "SET", "SREM"), 1),
    **dict.fromkeys(("ZREM", "ZSCORE"), 1),
    **dict.fromkeys(("HSET", "LRANGE", "LTRIM", "ZADD", "ZRANGEBYSCORE"), 2),
}
# One of each kind.
KEYS = (
    *(f"fh:{kind}:any" for kind in ("log", "dropped", "chat", "crowd", "tables", "visits", "memo")),
    *(f"fh:{name}" for name in ("deadlines", "lobby", "unarchived", "processes", "pulse")),
)


def may_run(command: str) -> str:
    return f"redis.acl_check_cmd('{command}', 'fh:pulse'{', 0' * COMMANDS[command]})"


def may_use(key: str) -> str:
    # To be declared to EVAL, a key must be open to both reading and writing.
    return f"redis.acl_check_cmd('EVAL', '', 1, '{key}')"


def guard_for(script: str | None) -> str:
    """Lua that fails unless the user may do all that `script` names. Redis undoes nothing of a failed script.

    None stands for every script. One that publishes must have the channels' prefix as its first argument.
    """

    def named(word: str) -> bool:
        return script is None or f"'{word}'" in script

    checks = [may_run(command) for command in COMMANDS if named(command)]
    checks += [may_use(key) for key in KEYS if named(key.removesuffix("any"))]
    if named("PUBLISH"):
        checks.append("redis.acl_check_cmd('PUBLISH', ARGV[1] .. 'lobby', '')")
    return f"if not ({' and '.join(checks)}) then error({{err = 'NOPERM a right is missing'}}) end\n"
