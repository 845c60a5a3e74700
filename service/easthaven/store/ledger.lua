-- The ledger counts each owner's bytes. A script names its keys to `counting` before it changes
-- them, and the difference is booked when it returns.
--
-- A key's weight follows from its contents alone, so that it is the same after a restart. The
-- figures are in bytes, and tests/service/test_ledger.py holds them to Redis's own. To change one,
-- add a step between formats, since every migration counts the store anew.
local of_a_key, of_an_expiry = 44, 28
local short_list, in_a_short_list, in_a_long_list = 128, 44, 125

-- The allocator has four sizes between each power of two and the next.
local function allocated(length)
  local step = 16
  while 8 * step < length + 4 do step = 2 * step end
  return step * math.ceil((length + 4) / step)
end

local weight_by_type = {}

function weight_by_type.string(key) return allocated(redis.call('STRLEN', key)) end

function weight_by_type.zset(list)
  local entries = redis.call('ZCARD', list)
  return entries > short_list and entries * in_a_long_list or allocated(entries * in_a_short_list)
end

-- Weighing a hash takes as long as reading it, so whatever changes one notes its weight in it.
function weight_by_type.hash(key) return tonumber(redis.call('HGET', key, 'weight')) or 0 end

-- Gives a key's weight, and the first whole minute at which it is gone, or 0 if it stays.
local function weighed(key)
  local weight_of = weight_by_type[redis.call('TYPE', key).ok]
  if not weight_of then return 0, 0 end
  local weight, expiry = of_a_key + allocated(#key) + weight_of(key), redis.call('PEXPIRETIME', key)
  if expiry < 0 then return weight, 0 end
  return weight + of_an_expiry, math.floor(expiry / 60000) + 1
end

local function book(owner, minute, change)
  redis.call('HINCRBY', STORED, owner, whole(change))
  if minute == 0 then return end
  local entry = whole(minute) .. ' ' .. owner
  if redis.call('HINCRBY', EXPIRING, entry, whole(change)) == 0 then
    redis.call('HDEL', EXPIRING, entry)
    redis.call('ZREM', EXPIRIES, entry)
  else
    redis.call('ZADD', EXPIRIES, whole(minute), entry)
  end
end

local as_found = {}

local function note_weights(owner, keys)
  for _, key in ipairs(keys) do as_found[key] = as_found[key] or {owner, weighed(key)} end
end

-- A restore or a migration relies on a store that stands still, so this refuses meanwhile.
local function counting(owner, keys)
  if not next(as_found) then require_whole() end
  note_weights(owner, keys)
end

local function book_the_changes()
  local changes = {}
  local function add(owner, sign, weight, minute)
    changes[owner] = changes[owner] or {}
    changes[owner][minute] = (changes[owner][minute] or 0) + sign * weight
  end
  for key, found in pairs(as_found) do
    add(found[1], -1, found[2], found[3])
    add(found[1], 1, weighed(key))
  end
  for owner, by_minute in pairs(changes) do
    for minute, change in pairs(by_minute) do
      if change ~= 0 then book(owner, minute, change) end
      if change > 0 and owner ~= SHEDDABLE then redis.call('SADD', APPS, owner) end
    end
  end
end

-- Takes what has expired off the counts, and gives them. A Redis that takes no writes is still read.
local function counts()
  local now = whole(math.floor(milliseconds() / 60000))
  for _, entry in ipairs(redis.call('ZRANGEBYSCORE', EXPIRIES, 0, now)) do
    -- The removal comes first, because a full Redis lets a script go on once it has written.
    if type(redis.pcall('ZREM', EXPIRIES, entry)) == 'table' then break end
    local minute, owner = string.match(entry, '(%d+) (.+)')
    book(owner, tonumber(minute), 0 - (redis.call('HGET', EXPIRING, entry) or 0))
  end
  return redis.call('HGETALL', STORED)
end

-- Refuses new work of this size, unless it fits the allowance that capacity.py has worked out.
local function require_room(app, allowance, size)
  local most, found = cjson.decode(allowance), redis.call('HGETALL', STORED)
  local own, kept = 0, 0
  for at = 1, #found, 2 do
    if found[at] == app then own = tonumber(found[at + 1]) end
    if found[at] ~= SHEDDABLE then kept = kept + found[at + 1] end
  end
  local function is_past(line, bytes) return most[line] and bytes > most[line] end
  if is_past('share', own) and is_past('crowded', kept)
    or is_past('share', own + size) and is_past('nearly_full', kept + size) then
    refuse('OverQuota')
  end
  if is_past('full', kept) then refuse(most.refusal) end
end

local function require_room_alone() require_room(ARGV[1], ARGV[2], 0) end
