-- Reads keys until their values pass ARGV[1] bytes. It gives how many keys it has been through,
-- and the key, lifetime and value of each record that it found.
local function read_records()
  local found, size = {}, 0
  local function read(key)
    local kind, value = redis.call('TYPE', key).ok
    if kind == 'string' then value = redis.call('GET', key)
    elseif kind == 'hash' then value = redis.call('HGETALL', key)
    else return end
    size = size + (kind == 'hash' and #table.concat(value) or #value)
    table.insert(found, {key, math.max(0, redis.call('PTTL', key)), value})
  end
  for index, key in ipairs(KEYS) do
    if string.find(key, '^' .. GAMES) then read(key .. LATER_TOKENS) end
    if string.find(key, '^' .. JOBS) then read(key .. ROWS) end
    read(key)
    if index == #KEYS or size > tonumber(ARGV[1]) then return {index, found} end
  end
end

local function sizes()
  local found = {}
  for index, key in ipairs(KEYS) do found[index] = redis.call('MEMORY', 'USAGE', key) or 0 end
  return found
end
