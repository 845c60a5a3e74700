-- This follows contests/records.lua, and uses its `write_game`.

local function move_game()
  if write_game() == 0 then return 0 end
  redis.call('DEL', KEYS[1] .. LATER_TOKENS)
  return 1
end

-- For each value, KEYS has where it goes and where it was, and ARGV has it and its lifetime.
local function keep_the_older()
  local function time_in(value) return tonumber(string.match(value, '^%d+')) end
  for at = 1, #KEYS, 2 do
    local to, from, value, lifetime = KEYS[at], KEYS[at + 1], ARGV[at], ARGV[at + 1]
    local other = redis.call('GET', to)
    if not other or time_in(value) < time_in(other) then
      redis.call('SET', to, value)
      if lifetime ~= '0' then redis.call('PEXPIRE', to, lifetime) end
    end
    redis.call('SADD', APPS, string.match(to, '^' .. OF_AN_APP .. '([^:]+)'))
    if from ~= to then redis.call('DEL', from) end
  end
end

-- Commit 708f581 had queues of its own. Its jobs' records are enough to give them new tasks.
local function drop_the_first_queues()
  local function drop(tasks, holder)
    for _, task in ipairs(tasks) do redis.call('DEL', 'rq:job:' .. task) end
    redis.call('DEL', holder)
  end
  for _, worker in ipairs(redis.call('ZRANGE', 'easthaven:workers', 0, -1)) do
    drop(redis.call('HVALS', 'easthaven:claims:' .. worker), 'easthaven:claims:' .. worker)
  end
  for _, queue in ipairs({'rq:queue:easthaven-interactive', 'rq:queue:easthaven-surveys'}) do
    drop(redis.call('LRANGE', queue, 0, -1), queue)
    redis.call('SREM', 'rq:queues', queue)
  end
  redis.call('DEL', 'easthaven:workers', 'easthaven:waiting', 'easthaven:bell')
end
