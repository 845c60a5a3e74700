-- Files whose scripts make a job or a game follow this one.

local function milliseconds()
  local now = redis.call('TIME')
  return now[1] .. string.format('%03d', math.floor(now[2] / 1000))
end

-- Ends the script if a racing request has used the key since its receipt was read.
local function require_an_unused_key(key, as_read)
  if key ~= '' and (redis.call('GET', key) or '') ~= as_read then
    error({err = 'OVERTAKEN by a racing request'})
  end
end

-- Takes what `Receipt.naming` gives, and must come before a script's other writes.
local function keep_receipt(key, as_read, value)
  if key == '' then return end
  require_an_unused_key(key, as_read)
  redis.call('SET', key, milliseconds() .. ',' .. value, 'EX', '86400')
  redis.call('SADD', APPS, string.match(key, '^' .. OF_AN_APP .. '([^:]+)'))
end

local function keep_receipt_alone() keep_receipt(unpack(ARGV)) end
