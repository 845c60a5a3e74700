local function milliseconds()
  local now = redis.call('TIME')
  return now[1] .. string.format('%03d', math.floor(now[2] / 1000))
end

-- Changes a game's entry in a list from `old` to `new`, either of which may be empty.
-- An entry ends in its game's id. Each new one clears away up to two whose games have expired.
local function relist(list, old, new, kept)
  if old == '' then
    for _, entry in ipairs(redis.call('ZRANDMEMBER', list, 2)) do
      local game = GAMES .. string.sub(entry, -24)
      if redis.call('EXISTS', game) == 0 then redis.call('ZREM', list, entry) end
    end
  elseif old ~= new then
    redis.call('ZREM', list, old)
  end
  if new == '' then return end
  redis.call('ZADD', list, 0, new)
  if kept ~= '0' and redis.call('PTTL', list) < tonumber(kept) then
    redis.call('PEXPIRE', list, kept)
  end
end

-- Takes what `writing` in records.py gives, and gives 0 if the game is not as it was read.
-- An empty record erases the game, and a `kept` of 0 leaves its expiry as it is.
local function write_game(keys, arguments)
  keys, arguments = keys or KEYS, arguments or ARGV
  local game, read, record, app, kept = keys[1], unpack(arguments, 1, 4)
  if redis.sha1hex(redis.call('GET', game) or '') ~= read then return 0 end
  if record == '' then redis.call('DEL', game)
  elseif kept == '0' then redis.call('SET', game, record, 'KEEPTTL')
  else redis.call('SET', game, record, 'PX', kept) end
  redis.call('SADD', APPS, app)
  for at = 2, #keys do relist(keys[at], arguments[2 * at + 1], arguments[2 * at + 2], kept) end
  return 1
end

-- Writes a game with its attempt, unless a racing request has made that or has fixed the terms.
local function enter_contest()
  local attempt_key, terms_key = KEYS[1], KEYS[2]
  local attempt, terms_as_read, terms = ARGV[1], ARGV[2], ARGV[3]
  if redis.call('EXISTS', attempt_key) == 1 then return 0 end
  if (redis.call('GET', terms_key) or '') ~= terms_as_read then return 0 end
  redis.call('SET', attempt_key, attempt)
  redis.call('SET', terms_key, terms, 'NX')
  return write_game({unpack(KEYS, 3)}, {unpack(ARGV, 4)})
end

local function read_with_the_time()
  return {milliseconds(), redis.call('MGET', unpack(KEYS))}
end

local function claim_name()
  local name, app, seed = KEYS[1], ARGV[1], ARGV[2]
  redis.call('SET', name, milliseconds() .. ',' .. seed, 'NX')
  redis.call('SADD', APPS, app)
  return redis.call('GET', name)
end
