-- Gives the values of the first ARGV[1] keys, and then the fields of each job that follows them.
-- A job's input is left out, since it may be long, or hold a secret.
local function shown()
  local found = {redis.call('MGET', unpack(KEYS, 1, tonumber(ARGV[1])))}
  for at = ARGV[1] + 1, #KEYS do
    local fields = {}
    for _, name in ipairs(redis.call('HKEYS', KEYS[at])) do
      if name ~= 'input' then table.insert(fields, {name, redis.call('HGET', KEYS[at], name)}) end
    end
    table.insert(found, fields)
  end
  return found
end
