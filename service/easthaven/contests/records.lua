-- This follows the other files that attempts.py names.

-- Takes what `places` in lists.py gives. Without a number, the feed takes it for a new change.
local function place(game, places, number)
  local app, contest, old_standing, standing, players_list, old_entry, entry, closing, score = unpack(places)
  local id, expiry = id_in(game), redis.call('PEXPIRETIME', game)
  if contest ~= '' then stand(contest, old_standing, standing, expiry) end
  if players_list ~= '' then relist(players_list, old_entry, entry, expiry) end
  if closing ~= '' then await_the_close(app, closing, id, score, expiry) end
  if expiry == -2 then take_off_the_feed(app, id) else report(app, id, expiry, number) end
end

local function counting_the_lists(places)
  local app, contest, players_list, closing = places[1], places[2], places[5], places[8]
  if contest ~= '' then counting(app, lists_of(contest)) end
  if players_list ~= '' then counting(app, {players_list}) end
  if closing ~= '' then counting(app, {closings_of(app), under_way(app, closing)}) end
end

-- Lists games after a restore or a migration. Each has its key and its nine places.
local function reinstate_games()
  for at, game in ipairs(KEYS) do
    -- Lists go by expiry, so a game that has none gets the longest life that any can have.
    redis.call('EXPIRE', game, whole(36500 * 86400), 'NX')
    local expiry = redis.call('PEXPIRETIME', game)
    if expiry ~= -2 then place(game, {unpack(ARGV, 9 * at - 8, 9 * at)}, expiry) end
  end
end

-- Takes what `writing` in records.py gives. It gives 0 if the game is not as it was read, or if
-- the change comes too late for its contest. An empty record erases the game.
local function write_game(game, arguments)
  game, arguments = game or KEYS[1], arguments or ARGV
  local read, record, kept, allowance, closing = unpack(arguments, 1, 5)
  local app, places = arguments[9], {unpack(arguments, 9)}
  if redis.sha1hex(redis.call('GET', game) or '') ~= read then return 0 end
  if closing ~= '' and closed_at(app, closing) then return 0 end
  counting(app, {game})
  counting_the_lists(places)
  require_an_unused_key(unpack(arguments, 6, 7))
  if allowance ~= '' then require_room(app, allowance, #record) end
  keep_receipt(unpack(arguments, 6, 8))
  if record == '' then
    redis.call('DEL', game)
    redis.call('INCR', ERASED)
  elseif kept == '0' then
    redis.call('SET', game, record, 'KEEPTTL')
    return 1
  else
    redis.call('SET', game, record, 'PX', kept)
    count_the_time()
  end
  place(game, places)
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

local function read_games()
  local clock, games = read_the_clock(), {}
  for at, game in ipairs(KEYS) do games[at] = read_game(game) end
  return {clock, games}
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
