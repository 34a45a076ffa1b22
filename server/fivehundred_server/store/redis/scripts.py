"""The Lua scripts that Redis runs atomically. They make keys from arguments, so need a single primary.

fh:log:TABLE      list    entries, each its id and then its data
fh:dropped:TABLE  string  how many entries have been dropped from the front of the log
fh:chat:TABLE     list    recent messages, each its number, its key and its data
fh:crowd:TABLE    hash    user -> the processes that have them
fh:tables:USER    set     unfinished tables
fh:visits:PROCESS set     "table user" pairs
fh:memo:KEY       string  the expiring keys, such as tokens' hashes
fh:unarchived     set     the outbox
fh:deadlines, fh:lobby, fh:processes, fh:pulse

A new kind of key needs its place in backup/in_redis.py too.
"""

from ...protocol.ids import ID_LENGTH
from ..interface import BUS, CHAT_KEPT, END_OF_TIME
from .rights import guard_for


def _whole(script: str) -> str:
    """A script of several writes, which makes none unless it has the right to make all."""
    return guard_for(script) + script


# A key that is made after its table was retired must expire with it.
_EXPIRE_WITH_LOG = """
local function expire_with_log(id, key)
  local left = redis.call('PTTL', 'fh:log:' .. id)
  if left > 0 then redis.call('PEXPIRE', key, left) end
end
"""

_TELL_LOBBY = """
local function tell_lobby(id)
  if redis.call('HEXISTS', 'fh:lobby', id) == 1 then redis.call('PUBLISH', ARGV[1] .. 'lobby', id) end
end
"""

_INDEX = f"""{_EXPIRE_WITH_LOG}
local call, channels, writer = redis.call, ARGV[1], ARGV[2]

local function index(id, seq, row, joined, parted, outbox, keep)
  if keep ~= '0' then
    local log = 'fh:log:' .. id
    call('LTRIM', log, -keep, -1)
    call('SET', 'fh:dropped:' .. id, seq - call('LLEN', log))
    expire_with_log(id, 'fh:dropped:' .. id)
  end
  if row ~= '=' then
    if row == '' then call('HDEL', 'fh:lobby', id) else call('HSET', 'fh:lobby', id, row) end
    call('PUBLISH', channels .. 'lobby', id)
  end
  for user in string.gmatch(joined, '%S+') do call('SADD', 'fh:tables:' .. user, id) end
  for user in string.gmatch(parted, '%S+') do call('SREM', 'fh:tables:' .. user, id) end
  if outbox == '1' then call('SADD', 'fh:unarchived', id) end
end
"""

# It takes any number of entries, and answers for each. An ordinary move has only one write after its first.
# `own` is 1 if the writer is itself subscribed, and `more` counts the arguments for `index` that follow.
APPEND = f"""{_INDEX}
local may_set_deadlines = redis.acl_check_cmd('ZADD', 'fh:deadlines', 0, 0)

local function append(id, seq, after, entry, deadline, own, more, at)
  local log = 'fh:log:' .. id
  if string.sub(call('LINDEX', log, '-1') or '', 1, {ID_LENGTH}) ~= after then
    local dropped = call('GET', 'fh:dropped:' .. id) or 0
    return call('LINDEX', log, seq - 1 - dropped) == entry and 1 or 0
  end
  -- Most tables are on one process, which has no need to hear from itself.
  local is_followed = call('PUBSUB', 'NUMSUB', channels .. id)[2] > tonumber(own)
  local may_publish = not is_followed or redis.acl_check_cmd('PUBLISH', channels .. id, '')
  if not may_publish then error({{err = 'NOPERM a right is missing'}}) end
  if more ~= '0' or deadline == '' or not may_set_deadlines then
    {guard_for(_INDEX + "'ZADD' 'ZREM' 'fh:deadlines'")}
  end
  call('RPUSH', log, entry)
  if deadline == '' then call('ZREM', 'fh:deadlines', id) else call('ZADD', 'fh:deadlines', deadline, id) end
  if more ~= '0' then index(id, seq, unpack(ARGV, at, at + 4)) end
  -- Last, since a Redis that refuses writes still publishes.
  if is_followed then call('PUBLISH', channels .. id, writer .. ' ' .. after .. ' ' .. entry) end
  return 1
end

local answers, at = {{}}, 3
while ARGV[at] do
  local id, seq, after, entry, deadline, own, more = unpack(ARGV, at, at + 6)
  -- A key that has been tampered with costs its own table alone.
  local ok, answer = pcall(append, id, seq, after, entry, deadline, own, more, at + 7)
  answers[#answers + 1] = ok and answer or redis.error_reply(answer.err or answer)
  at = at + 7 + more
end
return answers
"""

# A write, since a replica, a full memory and a failing disk all still answer PING.
PING = f"""{guard_for(None)}
redis.call('SET', 'fh:memo:ping', '', 'PX', 1000)
"""

READ = """
local id, skip = unpack(ARGV)
local dropped = redis.call('GET', 'fh:dropped:' .. id) or 0
local found = redis.pcall('LRANGE', 'fh:log:' .. id, math.max(skip - dropped, 0), -1)
-- A key that has been tampered with is a damaged log, and no outage.
return string.find(found.err or '', 'WRONGTYPE') and {''} or found
"""

SET_ASIDE = _whole("""
local channels, id, deadline = unpack(ARGV)
redis.call('ZADD', 'fh:deadlines', 'XX', 'GT', deadline, id)
if redis.call('HDEL', 'fh:lobby', id) == 1 then redis.call('PUBLISH', channels .. 'lobby', id) end
""")

HEADS = f"""
local heads = {{}}
for i, id in ipairs(ARGV) do
  local last = redis.pcall('LINDEX', 'fh:log:' .. id, -1)
  heads[i] = type(last) == 'string' and string.sub(last, 1, {ID_LENGTH}) or ''
end
return heads
"""

LISTED = """
local found = {}
for _, id in ipairs(#ARGV > 0 and ARGV or redis.call('HKEYS', 'fh:lobby')) do
  local row = redis.call('HGET', 'fh:lobby', id)
  if row then found[#found + 1] = {id, row, redis.call('HLEN', 'fh:crowd:' .. id)} end
end
return found
"""

ADD_CHAT = _whole(f"""{_EXPIRE_WITH_LOG}
local channels, writer, id, key, data, floor = unpack(ARGV)
if redis.call('EXISTS', 'fh:log:' .. id) == 0 then return false end
local chat, last = 'fh:chat:' .. id, 0
for _, message in ipairs(redis.call('LRANGE', chat, 0, -1)) do
  local number, its_key = string.match(message, '^(%d+) (%S+) ')
  last = tonumber(number)
  if its_key == key then return last end
end
last = math.max(last, tonumber(floor))
redis.call('RPUSH', chat, (last + 1) .. ' ' .. key .. ' ' .. data)
redis.call('LTRIM', chat, -{CHAT_KEPT}, -1)
expire_with_log(id, chat)
redis.call('PUBLISH', channels .. id, writer)
return last + 1
""")

READ_CHAT = """
local chat = 'fh:chat:' .. ARGV[1]
local unread = tonumber(string.match(redis.call('LINDEX', chat, -1) or '0', '^%d+')) - ARGV[2]
return unread > 0 and redis.call('LRANGE', chat, -unread, -1) or {}
"""

RETIRE = _whole("""
if redis.call('SREM', 'fh:unarchived', ARGV[1]) == 0 then return end
for _, kind in ipairs({'fh:log:', 'fh:dropped:', 'fh:chat:', 'fh:crowd:'}) do
  redis.call('PEXPIRE', kind .. ARGV[1], ARGV[2])
end
""")

SET_KEY = """
local key, value, keep_for, replacing = unpack(ARGV)
local held = redis.call('GET', 'fh:memo:' .. key)
if held and held ~= replacing then return held end
redis.call('SET', 'fh:memo:' .. key, value, 'PX', keep_for)
return value
"""

# Its message shows each subscriber that their connection lives, which spares them a ping.
HEARTBEAT = _whole(f"""
local call, channels, process, now, first, gap, lease = redis.call, unpack(ARGV)
local last = tonumber(call('HGET', 'fh:pulse', 'last') or 0)
if now - last > tonumber(gap) then call('HSET', 'fh:pulse', 'since', last, 'resumed', now) end
if tonumber(now) > last then call('HSET', 'fh:pulse', 'last', now) end
local known = first == '1' or tonumber(call('ZSCORE', 'fh:processes', process) or 0) > 0
if known then call('ZADD', 'fh:processes', now, process) end
call('PUBLISH', channels .. 'pulse', '')
local first_due = call('ZRANGEBYSCORE', 'fh:deadlines', '-inf', now, 'WITHSCORES', 'LIMIT', 0, 1)
return {{
  known and 1 or 0, call('HGET', 'fh:pulse', 'since') or 0, call('HGET', 'fh:pulse', 'resumed') or 0,
  call('ZRANGEBYSCORE', 'fh:processes', '-inf', now - lease), math.max(last, now),
  tonumber(first_due[2] or {END_OF_TIME}),
  call('EXISTS', 'fh:unarchived'), string.sub(call('LINDEX', 'fh:log:' .. '{BUS}', -1) or '', 1, {ID_LENGTH}),
}}
""")

REWIND = _whole("""
local now = ARGV[1]
redis.call('HSET', 'fh:pulse', 'last', now, 'since', now, 'resumed', now)
for _, process in ipairs(redis.call('ZRANGEBYSCORE', 'fh:processes', now, '+inf')) do
  redis.call('ZADD', 'fh:processes', now, process)
end
""")

ATTEND = _whole(f"""{_EXPIRE_WITH_LOG}{_TELL_LOBBY}
local process, crowd = ARGV[2], 'fh:crowd:'
-- A process that was given up for dead must be noticed again, or these visits would never end.
redis.call('ZADD', 'fh:processes', 'NX', 0, process)
for i = 3, #ARGV, 2 do
  local id, user = ARGV[i], ARGV[i + 1]
  crowd = 'fh:crowd:' .. id
  local has = redis.call('HGET', crowd, user) or ''
  if redis.call('EXISTS', 'fh:log:' .. id) == 1 and not string.find(has, process, 1, true) then
    redis.call('HSET', crowd, user, has .. process .. ' ')
    redis.call('SADD', 'fh:visits:' .. process, id .. ' ' .. user)
    expire_with_log(id, crowd)
    tell_lobby(id)
  end
end
return redis.call('HLEN', crowd)
""")

DEPART = _whole(f"""{_TELL_LOBBY}
local process = ARGV[2]
for i = 3, #ARGV, 2 do
  local id, user = ARGV[i], ARGV[i + 1]
  local crowd = 'fh:crowd:' .. id
  local others = string.gsub(redis.call('HGET', crowd, user) or '', process .. ' ', '')
  if others == '' then redis.call('HDEL', crowd, user) else redis.call('HSET', crowd, user, others) end
  redis.call('SREM', 'fh:visits:' .. process, id .. ' ' .. user)
  tell_lobby(id)
end
""")

ATTENDANCE = """
local crowd, found = 'fh:crowd:' .. ARGV[1], {}
for i = 2, #ARGV do
  for process in string.gmatch(redis.call('HGET', crowd, ARGV[i]) or '', '%S+') do
    found[#found + 1] = {ARGV[i], process, redis.call('ZSCORE', 'fh:processes', process) or '0'}
  end
end
return {found, redis.call('HLEN', crowd)}
"""

FORGET_PROCESS = """
if redis.call('EXISTS', 'fh:visits:' .. ARGV[1]) == 0 then redis.call('ZREM', 'fh:processes', ARGV[1]) end
"""
