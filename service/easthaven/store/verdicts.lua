-- A value is "LETTER SOLVER POSITIONS MICROSECONDS MOVES", as verdicts.py writes it.

local function outranks(old, new, withdrawn_versions)
  local old_kind, old_solver, old_positions = string.match(old, '^(.) (%S+) (%d+)')
  local kind, solver, positions = string.match(new, '^(.) (%S+) (%d+)')
  local is_withdrawn = string.find(withdrawn_versions, ' ' .. old_solver .. ' ', 1, true)
  -- A replayed win outranks a loss, and a loss outranks any undecided search.
  return old_kind == 'w' and kind ~= 'w'
    or old_kind == 'l' and kind == '?' and not is_withdrawn
    or old_kind == kind and old_solver == solver and tonumber(old_positions) >= tonumber(positions)
end

-- After the first three arguments, each key has its value and whether its table is a deal's start.
local function put()
  local withdrawn_versions, mid_game_seconds, job_id = unpack(ARGV, 1, 3)
  if job_id ~= '' and redis.call('EXISTS', JOBS .. job_id) == 0 then return end
  counting(SHEDDABLE, KEYS)
  local names = {w = 'winnable', l = 'unwinnable', ['?'] = 'undecided'}
  local added = {positions = 0}
  for index, key in ipairs(KEYS) do
    local value, is_a_start = ARGV[2 * index + 2], ARGV[2 * index + 3] == '1'
    local kind, positions = string.match(value, '^(.) %S+ (%d+)')
    added[names[kind]] = (added[names[kind]] or 0) + 1
    added.positions = added.positions + positions
    local old = redis.call('GET', key)
    if not (old and outranks(old, value, withdrawn_versions)) then
      redis.call('SET', key, value)
      if not is_a_start then redis.call('EXPIRE', key, mid_game_seconds) end
    end
  end
  for name, count in pairs(added) do redis.call('HINCRBY', TOTALS, name, whole(count)) end
end

-- The win keeps the loss's figures, so a survey finds it under just the budgets that gave the loss.
local function overturn_loss()
  local solver, figures = string.match(redis.call('GET', KEYS[1]) or '', '^l (%S+) (%d+ %d+)')
  if not solver then return end
  counting(SHEDDABLE, KEYS)
  redis.call('SET', KEYS[1], 'w ' .. solver .. ' ' .. figures .. ' ' .. ARGV[1], 'KEEPTTL')
  redis.call('HINCRBY', TOTALS, 'overturned', 1)
  return solver
end

-- The removal comes first, because a full Redis lets a script go on once it has written.
local function shed()
  local bytes = math.max(0, tonumber(redis.call('HGET', STORED, SHEDDABLE)) or 0)
  if bytes < tonumber(ARGV[2]) then return {ARGV[1], 0} end
  local cursor, keys = unpack(redis.call('SCAN', ARGV[1], 'MATCH', VERDICTS .. '*', 'COUNT', 500))
  if #keys > 0 then
    note_weights(SHEDDABLE, keys)  -- A migration or a restore may need the room too.
    redis.call('HINCRBY', TOTALS, 'shed', whole(redis.call('DEL', unpack(keys))))
  end
  return {cursor, #keys}
end
