-- This follows store/receipts.lua and lists.lua.

-- Takes what `writing` in records.py gives, and gives 0 if the game is not as it was read.
-- An empty record erases the game, and a `kept` of 0 leaves its expiry as it is.
local function write_game(game, arguments)
  game, arguments = game or KEYS[1], arguments or ARGV
  local read, record, app, kept, allowance = unpack(arguments, 1, 5)
  local contest, players_list = arguments[9], arguments[12]
  if redis.sha1hex(redis.call('GET', game) or '') ~= read then return 0 end
  counting(app, {game})
  if contest ~= '' then counting(app, lists_of(contest)) end
  if players_list ~= '' then counting(app, {players_list}) end
  require_an_unused_key(unpack(arguments, 6, 7))
  if allowance ~= '' then require_room(app, allowance, #record) end
  keep_receipt(unpack(arguments, 6, 8))
  if record == '' then
    redis.call('DEL', game)
    redis.call('INCR', ERASED)
  elseif kept == '0' then redis.call('SET', game, record, 'KEEPTTL')
  else redis.call('SET', game, record, 'PX', kept) end
  place(game, unpack(arguments, 9, 14))
  return 1
end

-- Writes a game with its attempt, unless a racing request has made that or has fixed the terms.
local function enter_contest()
  local attempt_key, terms_key, game = unpack(KEYS)
  local attempt, terms_as_read, terms = ARGV[1], ARGV[2], ARGV[3]
  if redis.call('EXISTS', attempt_key) == 1 then return 0 end
  if (redis.call('GET', terms_key) or '') ~= terms_as_read then return 0 end
  counting(app_in(attempt_key), {attempt_key, terms_key})
  if write_game(game, {unpack(ARGV, 4)}) == 0 then return 0 end
  redis.call('SET', attempt_key, attempt)
  redis.call('SET', terms_key, terms, 'NX')
  return 1
end

local function read_with_the_time()
  return {milliseconds(), redis.call('MGET', unpack(KEYS))}
end

local function claim_name()
  local name, seed, allowance = KEYS[1], ARGV[1], ARGV[2]
  counting(app_in(name), KEYS)
  if redis.call('EXISTS', name) == 0 then
    require_room(app_in(name), allowance, 0)
    redis.call('SET', name, milliseconds() .. ',' .. seed)
  end
  return redis.call('GET', name)
end
