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
    rows[at] = {entry, read_game(game_of(entry))}
  end
  return {redis.call('ZCARD', list), redis.call('ZLEXCOUNT', list, '-', '[' .. after), rows}
end

local function rank()
  local contest, order, standing = unpack(ARGV)
  if not is_cleared(contest) then return end
  local list, entry = contest .. order, entries_for(standing)[order]
  return {1 + redis.call('ZLEXCOUNT', list, '-', '(' .. entry), redis.call('ZCARD', list)}
end
