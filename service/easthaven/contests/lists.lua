-- What all lists of games share. lists.py writes a player's entries, and a game's standing.

-- Every entry ends in its game's id.
local function id_in(entry) return string.sub(entry, -24) end

local function game_of(entry) return GAMES .. id_in(entry) end

local function keep_until(list, expiry)
  if redis.call('PEXPIRETIME', list) < expiry then redis.call('PEXPIREAT', list, whole(expiry)) end
end

-- Follows each new entry, and drops a few whose keys have expired.
local function clear_some(list, key_of)
  for _, some in ipairs({redis.call('ZRANGE', list, 0, 1), redis.call('ZRANDMEMBER', list, 2)}) do
    for _, entry in ipairs(some) do
      if redis.call('EXISTS', key_of(entry)) == 0 then redis.call('ZREM', list, entry) end
    end
  end
end

-- Changes a game's entry in a player's list from `old` to `new`, either of which may be empty.
local function relist(list, old, new, expiry)
  if old ~= '' and old ~= new then redis.call('ZREM', list, old) end
  if new == '' then return end
  if redis.call('ZADD', list, 0, new) == 1 then clear_some(list, game_of) end
  keep_until(list, expiry)
end
