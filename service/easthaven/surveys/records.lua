-- Every script here is about one survey. KEYS[1] is its job, and ARGV[1] its player's version.
local job, rows, details, version = KEYS[1], KEYS[1] .. ROWS, KEYS[1] .. DETAILS, ARGV[1]
local app, state, begun_under = unpack(redis.call('HMGET', job, 'app', 'state', 'version'))
if not is_unfinished(state) then return end
counting(app, {rows, details})

-- A row starts with its outcome, whether its opening is frozen, and its hidden Aces.
local row_size, largest_chunk, mixed_versions = 9, 200, -1
local bytes_beside_a_detail = 48

local function without_rows(start, stop)
  local stored = redis.call('GETRANGE', rows, whole(start * row_size), whole(stop * row_size - 1))
  local first = start
  while first < stop and (stored:byte((first - start) * row_size + 1) or 0) ~= 0 do
    first = first + 1
  end
  return first, stop
end

-- The field `chunk:SHARD` has the bounds of a shard's chunk, and `next` where the next one begins.
-- Chunks are large at first, since each costs two syncs, and small at the end, so all end together.
local function claim()
  local held, workers, count = 'chunk:' .. ARGV[2], tonumber(ARGV[3]), tonumber(ARGV[4])
  if begun_under and tonumber(begun_under) > tonumber(version) then return mixed_versions end
  if begun_under and begun_under ~= version then
    redis.call('UNLINK', rows, details)
    redis.call('HDEL', job, 'next', 'done', 'frozen', 'aces', unpack(ARGV, 5))
  end
  if begun_under ~= version then redis.call('HSET', job, 'version', version) end

  local bounds, next_start, done = unpack(redis.call('HMGET', job, held, 'next', 'done'))
  local start, stop = string.match(bounds or '', '(%d+) (%d+)')
  local first, stop = without_rows(tonumber(start) or count, tonumber(stop) or count)
  next_start = tonumber(next_start) or 0
  if first == stop and next_start < count then
    local size = math.min(largest_chunk, math.ceil((count - next_start) / (4 * workers)))
    first, stop = without_rows(next_start, next_start + size)
    redis.call('HSET', job, held, next_start .. ' ' .. stop, 'next', whole(stop))
    next_start = stop
  end
  return {first, stop, count - next_start, tonumber(done) or 0}
end

-- A deal is added only if it had no row, so playing it twice does no harm. Any details come last.
local function record()
  local first, new = tonumber(ARGV[2]), ARGV[3]
  if begun_under ~= version then return mixed_versions end
  local offset = first * row_size
  local old = redis.call('GETRANGE', rows, whole(offset), whole(offset + #new - 1))
  redis.call('SETRANGE', rows, whole(offset), new)
  local added, weight = {done = 0, frozen = 0, aces = 0}, 0
  for deal = 0, #new / row_size - 1 do
    local at, detail = deal * row_size + 1, ARGV[deal + 4]
    if (string.byte(old, at) or 0) == 0 then
      local outcome, frozen, aces = string.byte(new, at, at + 2)
      added['outcome' .. outcome] = (added['outcome' .. outcome] or 0) + 1
      added.done, added.frozen, added.aces = added.done + 1, added.frozen + frozen, added.aces + aces
      if detail then
        redis.call('HSET', details, whole(first + deal), detail)
        weight = weight + allocated(#detail) + bytes_beside_a_detail
      end
    end
  end
  for name, count in pairs(added) do redis.call('HINCRBY', job, name, whole(count)) end
  if weight > 0 then redis.call('HINCRBY', details, 'weight', whole(weight)) end
end
