-- This follows store/receipts.lua.
-- Every script here is about one job. Its key is KEYS[1], and its id is ARGV[1].
local job, id = KEYS[1], ARGV[1]
local first_task, past_last_task = '[' .. id .. '-', '(' .. id .. '.'

local function is_unfinished(state) return state == 'queued' or state == 'running' end

local function microseconds()
  local now = redis.call('TIME')
  return now[1] .. string.format('%06d', now[2])
end

-- A job is in one list of its app's, and in one of everyone's.
local function lists_for(app, state, kind)
  local rest = ':' .. state .. ':' .. kind
  return {JOB_LISTS .. app .. rest, JOB_LISTS .. 'everyone' .. rest}
end

local function add_load(state, caller, change)
  if not is_unfinished(state) then return end
  if tonumber(redis.call('ZINCRBY', LOAD .. state, change, caller)) <= 0 then
    redis.call('ZREM', LOAD .. state, caller)
  end
end

-- The field `listed` has the state under which the job was last listed.
local function unlist()
  local app, caller, kind, listed =
    unpack(redis.call('HMGET', job, 'app', 'caller', 'kind', 'listed'))
  if not listed then return end
  for _, list in ipairs(lists_for(app, listed, kind)) do redis.call('ZREM', list, id) end
  add_load(listed, caller, -1)
end

local function change(...)
  unlist()
  redis.call('HSET', job, ...)
  local app, caller, kind, state, submitted, kept =
    unpack(redis.call('HMGET', job, 'app', 'caller', 'kind', 'state', 'submitted', 'kept'))
  for _, list in ipairs(lists_for(app, state, kind)) do
    redis.call('ZADD', list, submitted, id)
    if not is_unfinished(state) then
      for _, oldest in ipairs(redis.call('ZRANGE', list, 0, 1)) do
        if redis.call('EXISTS', JOBS .. oldest) == 0 then redis.call('ZREM', list, oldest) end
      end
      redis.call('EXPIRE', list, kept)
    end
  end
  add_load(state, caller, 1)
  redis.call('HSET', job, 'listed', state)
  redis.call('SADD', APPS, app)
end

local function admit()
  local task, app, caller, most = ARGV[2], ARGV[3], ARGV[4], tonumber(ARGV[5])
  require_an_unused_key(unpack(ARGV, 6, 7))
  if tonumber(redis.call('ZSCORE', LOAD .. 'queued', caller) or 0) >= most then return 0 end
  keep_receipt(unpack(ARGV, 6, 8))
  change('app', app, 'caller', caller, 'submitted', microseconds(), unpack(ARGV, 9))
  redis.call('ZADD', DUE_TASKS, 0, task)
  return 1
end

local function reinstate()
  local task, listed_under = ARGV[2], ARGV[3]
  if redis.call('EXISTS', job) == 0 then return end
  redis.call('HSETNX', job, 'app', listed_under)
  change(unpack(ARGV, 4))
  if not is_unfinished(redis.call('HGET', job, 'state')) then
    redis.call('ZREMRANGEBYLEX', DUE_TASKS, first_task, past_last_task)
  elseif redis.call('ZLEXCOUNT', DUE_TASKS, first_task, past_last_task) == 0 then
    redis.call('ZADD', DUE_TASKS, 0, task)
  end
end

local function start()
  local task, runs_to_its_end = ARGV[2], ARGV[3] == '1'
  if not redis.call('ZSCORE', DUE_TASKS, task) then return end
  local state, submitted = unpack(redis.call('HMGET', job, 'state', 'submitted'))
  if state == 'queued' and runs_to_its_end then change('state', 'running') end
  return {microseconds() - submitted, unpack(redis.call('HMGET', job, 'kind', 'request', 'input'))}
end

local function finish()
  local state, kept, kind, caller =
    unpack(redis.call('HMGET', job, 'state', 'kept', 'kind', 'caller'))
  if not is_unfinished(state) then return end
  local tasks = redis.call('ZRANGEBYLEX', DUE_TASKS, first_task, past_last_task)
  -- The removal comes first, because a full Redis lets a script go on once it has written.
  redis.call('ZREMRANGEBYLEX', DUE_TASKS, first_task, past_last_task)
  change(unpack(ARGV, 2))
  redis.call('EXPIRE', job, kept)
  redis.call('EXPIRE', job .. ROWS, kept)
  redis.call('XADD', job .. ':ended', '*', 'ended', 1)
  redis.call('EXPIRE', job .. ':ended', 10)
  return {kind, caller, tasks}
end
