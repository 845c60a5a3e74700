-- This follows store/receipts.lua and lists.lua.

-- Takes what `writing` in records.py gives, and gives 0 if the game is not as it was read.
-- An empty record erases the game, and a `kept` of 0 leaves its expiry as it is.
local function write_game(keys, arguments)
  keys, arguments = keys or KEYS, arguments or ARGV
  local game, read, record, app, kept = keys[1], unpack(arguments, 1, 4)
  if redis.sha1hex(redis.call('GET', game) or '') ~= read then return 0 end
  keep_receipt(unpack(arguments, 5, 7))
  if record == '' then redis.call('DEL', game)
  elseif kept == '0' then redis.call('SET', game, record, 'KEEPTTL')
  else redis.call('SET', game, record, 'PX', kept) end
  redis.call('SADD', APPS, app)
  local expiry = redis.call('PEXPIRETIME', game)
  stand(arguments[8], arguments[9], arguments[10], arguments[11], expiry)
  for at = 2, #keys do relist(keys[at], arguments[2 * at + 8], arguments[2 * at + 9], expiry) end
  return 1
end

-- Writes a game with its attempt, unless a racing request has made that or has fixed the terms.
local function enter_contest()
  local attempt_key, terms_key = KEYS[1], KEYS[2]
  local attempt, terms_as_read, terms = ARGV[1], ARGV[2], ARGV[3]
  if redis.call('EXISTS', attempt_key) == 1 then return 0 end
  if (redis.call('GET', terms_key) or '') ~= terms_as_read then return 0 end
  if write_game({unpack(KEYS, 3)}, {unpack(ARGV, 4)}) == 0 then return 0 end
  redis.call('SET', attempt_key, attempt)
  redis.call('SET', terms_key, terms, 'NX')
  return 1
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
