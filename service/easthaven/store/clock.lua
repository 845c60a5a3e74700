-- CLOCK holds the time at which Redis's clock was last seen, and its set-back. See clock.py.

local function as_last_seen()
  local seen, set_back = string.match(redis.call('GET', CLOCK) or '0,0', '(%d+),(%d+)')
  return tonumber(seen), tonumber(set_back)
end

local function note_the_time(now, set_back)
  redis.call('SET', CLOCK, whole(now) .. ',' .. whole(set_back))
end

-- Follows each change to a game, so that no step back can take off the time up to it.
local function count_the_time()
  local now, seen, set_back = tonumber(milliseconds()), as_last_seen()
  if now > seen then note_the_time(now, set_back) end
end

-- Takes what `Clock.expected` gives. It seldom writes, since a write may have to wait for the disk.
local function read_the_clock()
  require_whole()
  local now, seen, set_back = tonumber(milliseconds()), as_last_seen()
  if now < seen then
    local expected = tonumber(ARGV[2]) == set_back and tonumber(ARGV[1]) or 0
    set_back = set_back + math.max(seen, expected) - now
  end
  if (now < seen or now > seen + 500) and may_take_a_note() then note_the_time(now, set_back) end
  return {now, set_back}
end
