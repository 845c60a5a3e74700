-- This follows store/receipts.lua.
-- Every script here is about one job. Its key is KEYS[1], and its id is ARGV[1].
local job, rows, details, id = KEYS[1], KEYS[1] .. ROWS, KEYS[1] .. DETAILS, ARGV[1]
local first_task, past_last_task = '[' .. id .. '-', '(' .. id .. '.'
local bytes_in_lists, bytes_in_rq = 150, 1900

local function microseconds()
  local now = redis.call('TIME')
  return now[1] .. string.format('%06d', now[2])
end

-- A job is in one list of its app's, and in one of everyone's.
local function lists_for(app, state, kind)
  local rest = ':' .. state .. ':' .. kind
  return JOB_LISTS .. app .. rest, JOB_LISTS .. 'everyone' .. rest
end

local function add_load(state, caller, change)
  if not is_unfinished(state) then return end
  if tonumber(redis.call('ZINCRBY', LOAD .. state, change, caller)) <= 0 then
    redis.call('ZREM', LOAD .. state, caller)
  end
end

-- Comes after any change to a job. Doing it twice does no harm.
local function list()
  local app, caller, kind, state, submitted, kept =
    unpack(redis.call('HMGET', job, 'app', 'caller', 'kind', 'state', 'submitted', 'kept'))
  local added
  for _, each in ipairs({lists_for(app, state, kind)}) do
    added = redis.call('ZADD', each, submitted, id)
    if not is_unfinished(state) then
      for _, oldest in ipairs(redis.call('ZRANGE', each, 0, 1)) do
        if redis.call('EXISTS', JOBS .. oldest) == 0 then redis.call('ZREM', each, oldest) end
      end
      redis.call('EXPIRE', each, kept)
    end
  end
  if added == 1 then add_load(state, caller, 1) end
  local elsewhere = bytes_in_lists + (is_unfinished(state) and bytes_in_rq or 0)
  local weight = redis.call('MEMORY', 'USAGE', job, 'SAMPLES', '0') + elsewhere
  redis.call('HSET', job, 'weight', whole(weight))
end

-- Comes before any change to a job that is there.
local function unlist()
  local app, caller, kind, state =
    unpack(redis.call('HMGET', job, 'app', 'caller', 'kind', 'state'))
  counting(app, {job, rows, details})
  local own, everyones = lists_for(app, state, kind)
  -- The removals come first, because a full Redis lets a script go on once it has written.
  redis.call('ZREM', own, id)
  if redis.call('ZREM', everyones, id) == 1 then add_load(state, caller, -1) end
end

-- Tells those who wait, and gives the job's kind and caller, and the tasks that were due.
local function wind_up()
  local kind, caller = unpack(redis.call('HMGET', job, 'kind', 'caller'))
  local tasks = redis.call('ZRANGEBYLEX', DUE_TASKS, first_task, past_last_task)
  unlist()
  redis.call('ZREMRANGEBYLEX', DUE_TASKS, first_task, past_last_task)
  redis.call('XADD', ENDINGS, 'MAXLEN', '~', '100', '*', 'job', id)
  return {kind, caller, tasks}
end

local function admit()
  local task, allowance, app, caller, most = unpack(ARGV, 2, 6)
  counting(app, {job})
  require_an_unused_key(unpack(ARGV, 7, 8))
  require_room(app, allowance, #table.concat(ARGV, '', 10))
  if tonumber(redis.call('ZSCORE', LOAD .. 'queued', caller) or 0) >= tonumber(most) then
    return 0
  end
  keep_receipt(unpack(ARGV, 7, 9))
  redis.call('HSET', job, 'app', app, 'caller', caller, 'submitted', microseconds())
  redis.call('HSET', job, unpack(ARGV, 10))
  list()
  redis.call('ZADD', DUE_TASKS, 0, task)
  return 1
end

local function reinstate()
  local task, state = ARGV[2], redis.call('HGET', job, 'state')
  if not state then return end
  list()
  if not is_unfinished(state) then
    redis.call('ZREMRANGEBYLEX', DUE_TASKS, first_task, past_last_task)
  elseif redis.call('ZLEXCOUNT', DUE_TASKS, first_task, past_last_task) == 0 then
    redis.call('ZADD', DUE_TASKS, 0, task)
  end
end

local function start()
  local task, runs_to_its_end = ARGV[2], ARGV[3] == '1'
  require_whole()
  local state, submitted = unpack(redis.call('HMGET', job, 'state', 'submitted'))
  if not state then redis.call('ZREM', DUE_TASKS, task) end
  if not redis.call('ZSCORE', DUE_TASKS, task) then return end
  if state == 'queued' and runs_to_its_end then
    unlist()
    redis.call('HSET', job, 'state', 'running')
    list()
  end
  local fields = redis.call('HMGET', job, 'kind', 'app', 'request', 'input')
  return {microseconds() - submitted, unpack(fields)}
end

local function finish()
  local state, kept = unpack(redis.call('HMGET', job, 'state', 'kept'))
  if not is_unfinished(state) then return end
  local ended = wind_up()
  redis.call('HDEL', job, 'input')
  redis.call('HSET', job, unpack(ARGV, 2))
  list()
  -- Rows that have grown hold as much memory again in reserve, and a copy holds none.
  local copy = rows .. ':copy'
  if redis.call('COPY', rows, copy) == 1 then redis.call('RENAME', copy, rows) end
  for _, key in ipairs({job, rows, details}) do redis.call('EXPIRE', key, kept) end
  return ended
end

local function delete()
  if redis.call('EXISTS', job) == 0 then return end
  local ended = wind_up()
  redis.call('UNLINK', job, rows, details)
  return ended
end
