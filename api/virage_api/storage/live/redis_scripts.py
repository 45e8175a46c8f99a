"""The Lua that makes each step atomic in Redis.

A script works on many matches at once. Its keys all share a slot on a cluster, and on a single server need not.
Scripts name some keys by a partition's prefix, which keeps them in the slot of the key that is passed.
A match's version is the length of its log.
"""

COMMIT = """
local applied, notices = {}, {}
for i, write in ipairs(cmsgpack.unpack(ARGV[2])) do
    local prefix, id, version, queue, due, created_at, notice, add_tags, drop_tags, news_at = unpack(write)
    local log = prefix .. 'log:' .. id
    if redis.call('LLEN', log) == version - 1 then
        redis.call('SET', prefix .. 'table:' .. id, ARGV[2 * i + 1])
        redis.call('RPUSH', log, ARGV[2 * i + 2])
        redis.call('ZADD', prefix .. queue, due, id)
        if queue ~= 'deadlines' then redis.call('ZREM', prefix .. 'deadlines', id) end
        for _, tag in ipairs(add_tags) do redis.call('ZADD', prefix .. 'tag:' .. tag, 0, created_at .. id) end
        for _, tag in ipairs(drop_tags) do redis.call('ZREM', prefix .. 'tag:' .. tag, created_at .. id) end
        if news_at > 0 then redis.call('ZADD', prefix .. 'news', news_at, id) end
        notices[#notices + 1] = notice
        applied[i] = 1
    else
        applied[i] = 0
    end
end
if #notices > 0 then redis.call('PUBLISH', ARGV[1], table.concat(notices, '\\n')) end
return applied
"""

READ = """
local found = {}
for i, wanted in ipairs(cmsgpack.unpack(ARGV[1])) do
    local prefix, id, known = unpack(wanted)
    local log = prefix .. 'log:' .. id
    local body = prefix .. 'table:' .. id
    local version = redis.pcall('LLEN', log)
    if type(version) ~= 'number' then version = 0 end
    if version == 0 then
        local traces = redis.call('EXISTS', body, log) > 0
            or redis.call('ZSCORE', prefix .. 'deadlines', id) or redis.call('ZSCORE', prefix .. 'archive', id)
        found[i] = {traces and -1 or 0, '', ''}
    elseif version == known then
        found[i] = {version, '', ''}
    else
        local stored = redis.pcall('GET', body)
        found[i] = {version, type(stored) == 'string' and stored or '', redis.call('LINDEX', log, -1)}
    end
end
return found
"""

TAGGED = """
local found = {}
for _, key in ipairs(KEYS) do
    for _, member in ipairs(redis.call('ZREVRANGEBYLEX', key, ARGV[1], '-', 'LIMIT', 0, ARGV[2])) do
        found[#found + 1] = member
    end
end
return found
"""

CLAIM = """
local claimed = {}
for _, key in ipairs(KEYS) do
    for _, id in ipairs(redis.call('ZRANGEBYSCORE', key, '-inf', ARGV[1], 'LIMIT', 0, ARGV[3] - #claimed)) do
        redis.call('ZADD', key, ARGV[2], id)
        claimed[#claimed + 1] = id
    end
end
return claimed
"""

SETTLE_NEWS = """
local id, version, next_at = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])
if version > 0 and redis.call('LLEN', KEYS[2]) ~= version then return end
if next_at > 0 then redis.call('ZADD', KEYS[1], next_at, id) else redis.call('ZREM', KEYS[1], id) end
"""

REMOVE = """
local id = ARGV[1]
redis.call('DEL', KEYS[1], KEYS[2])
for i = 3, 5 do redis.call('ZREM', KEYS[i], id) end
for i = 6, #KEYS do redis.call('ZREM', KEYS[i], ARGV[2] .. id) end
"""

PUT = """
local before = redis.call('GET', KEYS[1])
if not before or ARGV[3] == '1' then redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2]) end
return before
"""

# Timed by Redis, so that servers whose clocks differ don't see outages between each other's heartbeats.
HEARTBEAT = """
redis.call('PUBLISH', ARGV[1], 'heartbeat')
local clock, stored = redis.call('TIME'), redis.call('GET', KEYS[1])
local now, last, outages = clock[1] * 1000 + math.floor(clock[2] / 1000), 0, {}
if stored then last, outages = unpack(cmsgpack.unpack(stored)) end
if now - last > tonumber(ARGV[2]) then table.insert(outages, {last, now}) end
if #outages > tonumber(ARGV[3]) then table.remove(outages, 1) end
redis.call('SET', KEYS[1], cmsgpack.pack({now, outages}))
return outages
"""

PROBE = "return redis.call('SET', KEYS[1], '', 'PX', 1000)"

COUNT = """
local total = redis.call('INCRBY', KEYS[1], ARGV[1])
if redis.call('PTTL', KEYS[1]) < 0 then redis.call('PEXPIRE', KEYS[1], ARGV[2]) end
return {total, redis.call('PTTL', KEYS[1])}
"""

REPORT = """
local clock = redis.call('TIME')
local now, others = clock[1] * 1000 + math.floor(clock[2] / 1000), 0
redis.call('HDEL', KEYS[1], ARGV[1])
local parts = redis.call('HGETALL', KEYS[1])
for i = 1, #parts, 2 do
    local amount, expires = cmsgpack.unpack(parts[i + 1])
    if expires > now then others = others + amount else redis.call('HDEL', KEYS[1], parts[i]) end
end
if ARGV[2] ~= '0' then
    redis.call('HSET', KEYS[1], ARGV[1], cmsgpack.pack(tonumber(ARGV[2]), now + ARGV[3]))
    if redis.call('PTTL', KEYS[1]) < tonumber(ARGV[3]) then redis.call('PEXPIRE', KEYS[1], ARGV[3]) end
end
return others
"""
