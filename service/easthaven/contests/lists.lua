-- Every entry ends in its game's id. lists.py writes a player's entries, and a game's standing.

local function game_of(entry) return GAMES .. string.sub(entry, -24) end

-- Changes a game's entry in a player's list from `old` to `new`, either of which may be empty.
-- Each new entry clears away up to two whose games have expired.
local function relist(list, old, new, expiry)
  if old == '' then
    for _, entry in ipairs(redis.call('ZRANDMEMBER', list, 2)) do
      if redis.call('EXISTS', game_of(entry)) == 0 then redis.call('ZREM', list, entry) end
    end
  elseif old ~= new then
    redis.call('ZREM', list, old)
  end
  if new == '' then return end
  redis.call('ZADD', list, 0, new)
  if redis.call('PEXPIRETIME', list) < expiry then redis.call('PEXPIREAT', list, whole(expiry)) end
end

-- A contest has a list for each order, and one by expiry. Their keys are its own and these words.
local function entries_for(standing)
  local left, moves, time, start = string.match(standing, '^(.)(..)(........)(.*)')
  return {moves = standing, time = left .. time .. moves .. start, started = start, expiry = standing}
end

local function lists_of(contest)
  return {contest .. 'moves', contest .. 'time', contest .. 'started', contest .. 'expiry'}
end

-- Gives how many games it has dropped. A Redis that takes no writes drops none, and is still read.
local function drop_the_gone(contest, standings)
  local dropped = 0
  for _, standing in ipairs(standings) do
    if redis.call('EXISTS', game_of(standing)) == 0 then
      for list, entry in pairs(entries_for(standing)) do
        if type(redis.pcall('ZREM', contest .. list, entry)) == 'table' then return 0 end
      end
      dropped = dropped + 1
    end
  end
  return dropped
end

local function expired_in(contest, most)
  return redis.call('ZRANGEBYSCORE', contest .. 'expiry', 0, milliseconds(), 'LIMIT', 0, most)
end

-- Moves a game from one standing to another, either of which may be empty.
local function stand(contest, old, new, expiry)
  local entries = {}
  if new ~= '' then
    if old == '' then drop_the_gone(contest, expired_in(contest, '2')) end
    entries = entries_for(new)
    local is_the_last = redis.call('PEXPIRETIME', contest .. 'expiry') < expiry
    for list, entry in pairs(entries) do
      redis.call('ZADD', contest .. list, list == 'expiry' and whole(expiry) or '0', entry)
      if is_the_last then redis.call('PEXPIREAT', contest .. list, whole(expiry)) end
    end
  end
  if old == '' then return end
  for list, entry in pairs(entries_for(old)) do
    if entry ~= entries[list] then redis.call('ZREM', contest .. list, entry) end
  end
end

-- Takes what `places` in lists.py gives.
local function place(game, contest, old_standing, standing, players_list, old_entry, entry)
  local expiry = redis.call('PEXPIRETIME', game)
  if contest ~= '' then stand(contest, old_standing, standing, expiry) end
  if players_list ~= '' then relist(players_list, old_entry, entry, expiry) end
end

-- Lists games after a restore or a migration. Each has its key and its six places.
local function reinstate_games()
  for at, game in ipairs(KEYS) do
    -- Lists go by expiry, so a game that has none gets the longest life that any can have.
    redis.call('EXPIRE', game, whole(36500 * 86400), 'NX')
    if redis.call('EXISTS', game) == 1 then place(game, unpack(ARGV, 6 * at - 5, 6 * at)) end
  end
end

-- A game counts only while it is there. The sample finds any that went before its time.
local function is_cleared(contest)
  counting(app_in(contest), lists_of(contest))
  drop_the_gone(contest, redis.call('ZRANDMEMBER', contest .. 'expiry', 100))
  return drop_the_gone(contest, expired_in(contest, '500')) < 500
end

-- Each of these two gives nothing if it has to be run again, with more expired games to drop.

local function read_standings()
  local contest, order, after, most = unpack(ARGV)
  if not is_cleared(contest) then return end
  local list, rows = contest .. order, {}
  for at, entry in ipairs(redis.call('ZRANGEBYLEX', list, '(' .. after, '+', 'LIMIT', 0, most)) do
    rows[at] = {entry, redis.call('GET', game_of(entry))}
  end
  return {redis.call('ZCARD', list), redis.call('ZLEXCOUNT', list, '-', '[' .. after), rows}
end

local function rank_standings()
  local contest, order = unpack(ARGV, 1, 2)
  if not is_cleared(contest) then return end
  local list, ranks = contest .. order, {}
  for at = 3, #ARGV do
    ranks[at - 2] = 1 + redis.call('ZLEXCOUNT', list, '-', '(' .. entries_for(ARGV[at])[order])
  end
  return {redis.call('ZCARD', list), ranks}
end
