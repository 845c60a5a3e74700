-- Files whose scripts make a job or a game follow this one.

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
  counting(app_in(key), {key})
  redis.call('SET', key, milliseconds() .. ',' .. value, 'EX', '86400')
end

local function keep_receipt_alone()
  local allowance, key, as_read = unpack(ARGV, 1, 3)
  require_an_unused_key(key, as_read)
  require_room(app_in(key), allowance, 0)
  keep_receipt(unpack(ARGV, 2))
end
