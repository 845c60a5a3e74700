-- Reads keys until their values pass ARGV[1] bytes. It gives how many keys it has been through,
-- and the key, lifetime and value of each record that it found. The other arguments are the
-- endings of the keys that hold a job's or a game's parts.
local function read_records()
  local found, size = {}, 0
  local function read(key)
    local kind, value = redis.call('TYPE', key).ok
    if kind == 'string' then value = redis.call('GET', key)
    elseif kind == 'hash' then value = redis.call('HGETALL', key)
    else return end
    size = size + (kind == 'hash' and #table.concat(value) or #value)
    -- A key that stays has -1, and one in its last millisecond has 0.
    local left = redis.call('PTTL', key)
    table.insert(found, {key, left < 0 and 0 or math.max(1, left), value})
  end
  for index, key in ipairs(KEYS) do
    if string.find(key, '^' .. GAMES) or string.find(key, '^' .. JOBS) then
      for at = 2, #ARGV do read(key .. ARGV[at]) end
    end
    read(key)
    if index == #KEYS or size > tonumber(ARGV[1]) then return {index, found} end
  end
end

-- Each key has a value that starts with its time, and a lifetime. The keys after those are deleted.
local function keep_the_older()
  local function time_in(value) return tonumber(string.match(value, '^%d+')) end
  for at = 1, #ARGV / 2 do
    local key, value, lifetime = KEYS[at], ARGV[2 * at - 1], ARGV[2 * at]
    local other = redis.call('GET', key)
    if not other or time_in(value) < time_in(other) then
      redis.call('SET', key, value)
      if lifetime ~= '0' then redis.call('PEXPIRE', key, lifetime) end
    end
  end
  for at = #ARGV / 2 + 1, #KEYS do redis.call('DEL', KEYS[at]) end
end

-- Gives the owner under whom the ledger counts a key, if it does.
local function owner_of(key)
  if string.find(key, '^' .. VERDICTS) then return SHEDDABLE end
  if string.find(key, '^' .. GAMES .. '%x+$') then
    local game = redis.call('GET', key)
    return game and cjson.decode(string.match(game, '^[^\n]*'))[4][1]
  end
  local job = string.match(key, '^(' .. JOBS .. '%x+)' .. ROWS .. '$')
    or string.match(key, '^(' .. JOBS .. '%x+)' .. DETAILS .. '$')
    or string.match(key, '^' .. JOBS .. '%x+$')
  return job and redis.call('HGET', job, 'app') or app_in(key)
end

local function weigh()
  local found = {}
  for index, key in ipairs(KEYS) do found[index] = {owner_of(key) or '', weighed(key)} end
  return found
end

-- Takes owners, minutes and bytes.
local function book_anew()
  for at = 1, #ARGV, 3 do book(ARGV[at], tonumber(ARGV[at + 1]), tonumber(ARGV[at + 2])) end
end
