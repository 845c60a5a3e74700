-- KEYS[1] is a job's key. Each script gives the job's caller and size, which RQ is told.

local function hand_over()
  local task, successor = ARGV[1], ARGV[2]
  if redis.call('ZREM', DUE_TASKS, task) == 0 then return end
  redis.call('ZADD', DUE_TASKS, 0, successor)
  return redis.call('HMGET', KEYS[1], 'caller', 'size')
end

local function add_shards()
  local id, queue, most_in_all, most_to_add = unpack(ARGV)
  local shards = redis.call('ZLEXCOUNT', DUE_TASKS, '[' .. id .. '-', '(' .. id .. '.')
  local added = {}
  if shards == 0 then return end
  require_whole()
  for _ = 1, math.min(most_in_all - shards, most_to_add) do
    -- The field that numbers a job's shards is stored as `strands`.
    local task = id .. '-' .. redis.call('HINCRBY', KEYS[1], 'strands', 1) .. '-1-' .. queue
    redis.call('ZADD', DUE_TASKS, 0, task)
    table.insert(added, task)
  end
  return {redis.call('HMGET', KEYS[1], 'caller', 'size'), added}
end
