-- Takes a cursor and our keys' prefixes. Gives where to go on, and the bytes of the keys it met.
local function weigh()
  local cursor, keys = unpack(redis.call('SCAN', ARGV[1], 'COUNT', 500))
  local size = 0
  for _, key in ipairs(keys) do
    for at = 2, #ARGV do
      if string.sub(key, 1, #ARGV[at]) == ARGV[at] then
        size = size + (redis.call('MEMORY', 'USAGE', key) or 0)
      end
    end
  end
  return {cursor, size}
end
