/*
 * The scripts that write to a pool of limited size in Redis. Redis itself would make room at the cost of whoever was
 * least active. Here it is made by the owner who takes most, and their oldest entry goes first. So a pool keeps books:
 *
 *   POOL:entries    hash: key → "bytes owner", and "" → the bytes of all
 *   POOL:expiries   sorted set of keys, by when they end
 *   POOL:shares     sorted set of owners, by their bytes
 *   POOL:of:OWNER   sorted set of that owner's keys, by when they were last written or renewed
 *
 * The books last as long as the longest-lived entry, and mend themselves if Redis has dropped a part of them.
 * Every script takes the entry's key, and then the pool, its room in bytes, the owner and a lifetime in milliseconds.
 */
const BOOKS = `
local key, pool, room, owner, lifetime = KEYS[1], ARGV[1], tonumber(ARGV[2]), ARGV[3], tonumber(ARGV[4])
local entries, expiries, shares = pool .. ':entries', pool .. ':expiries', pool .. ':shares'
local time = redis.call('TIME')
local now = time[1] * 1000 + time[2] / 1000
local function keysOf(whom) return pool .. ':of:' .. whom end
local function booked(name) return string.match(redis.call('HGET', entries, name) or '', '^(%d+) (.*)$') end

local function charge(whom, bytes)
  redis.call('HINCRBY', entries, '', bytes)
  if tonumber(redis.call('ZINCRBY', shares, bytes, whom)) <= 0 then redis.call('ZREM', shares, whom) end
end

local function unbook(name)
  local bytes, whom = booked(name)
  redis.call('ZREM', expiries, name)
  if not bytes then return end
  redis.call('ZREM', keysOf(whom), name)
  redis.call('HDEL', entries, name)
  charge(whom, -bytes)
  if redis.call('HLEN', entries) == 1 then redis.call('DEL', entries) end
end

local function drop(name)
  redis.call('DEL', name)
  unbook(name)
end

local function dropOldestOf(whom)
  local oldest = redis.call('ZPOPMIN', keysOf(whom))[1]
  if oldest then drop(oldest) end
  return oldest
end

local function renew(whom)
  redis.call('PEXPIRE', key, lifetime)
  redis.call('ZADD', expiries, now + lifetime, key)
  redis.call('ZADD', keysOf(whom), now, key)
  for _, book in ipairs({ entries, expiries, shares, keysOf(whom) }) do
    if redis.call('PTTL', book) < lifetime then redis.call('PEXPIRE', book, lifetime) end
  end
end

local function book(whom, length)
  -- With what Redis spends on the key and its lines in the books.
  local bytes = length + 800
  unbook(key)
  for _, ended in ipairs(redis.call('ZRANGEBYSCORE', expiries, '-inf', now, 'LIMIT', 0, 20)) do drop(ended) end
  redis.call('HSET', entries, key, bytes .. ' ' .. whom)
  charge(whom, bytes)
  renew(whom)
  while tonumber(redis.call('HGET', entries, '') or 0) > room do
    local ended = redis.call('ZRANGEBYSCORE', expiries, '-inf', now, 'LIMIT', 0, 1)[1]
    local most = redis.call('ZREVRANGE', shares, 0, 0, 'WITHSCORES')
    if ended then drop(ended)
    elseif not most[1] then redis.call('DEL', entries)
    elseif not dropOldestOf(most[1]) then charge(most[1], -most[2]) end
  end
end
`;

/** Also takes the value. */
export const SET_VALUE = `${BOOKS}
if lifetime <= 0 then return drop(key) end
redis.call('SET', key, ARGV[5])
book(owner, #ARGV[5])`;

export const DROP = `${BOOKS}
drop(key)`;

/** Gives true while there may be more, since a long script would hold up every instance. */
export const DROP_SOME_OF_OWNER = `${BOOKS}
for _ = 1, 1000 do if not dropOldestOf(owner) then return false end end
return true`;

/** Gives the values of its fields. */
export const READ_RECORD = `${BOOKS}
local values = redis.call('HVALS', key)
local _, whom = booked(key)
if whom and values[1] then renew(whom) else redis.call('PEXPIRE', key, lifetime) end
return values`;

/** Also takes HSET or HSETNX, and then names and values in turn. A record stays with the owner who began it. */
export const AMEND_RECORD = `${BOOKS}
for i = 6, #ARGV, 2 do redis.call(ARGV[5], key, ARGV[i], ARGV[i + 1]) end
local _, whom = booked(key)
book(whom or owner, #table.concat(redis.call('HGETALL', key)))`;
