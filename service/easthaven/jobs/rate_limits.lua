-- Takes what `tidy` in rate_limits.py gives. It gives the limits whose waiting tasks are let in at
-- the wrong number, or have a free slot.
local function tidy()
  local all_limits, config_form, allowed_form, waiting_form = KEYS[1], unpack(ARGV, 1, 3)
  local share, lost, unfit = ARGV[4], {}, {}
  for task in string.gmatch(ARGV[5], '%S+') do lost[task] = true end
  for at = 6, #ARGV do
    local name = ARGV[at]
    local config, allowed = config_form:format(name), allowed_form:format(name)
    if next(lost) then
      for _, task in ipairs(redis.call('ZRANGE', allowed, 0, -1)) do
        if lost[task] then redis.call('ZREM', allowed, task) end
      end
    end
    local taken = redis.call('ZCARD', allowed)
    if redis.call('EXISTS', waiting_form:format(name)) == 1 then
      if taken < tonumber(share) or redis.call('HGET', config, 'concurrency') ~= share then
        table.insert(unfit, name)
      end
    elseif taken == 0 then
      redis.call('SREM', all_limits, name)
      redis.call('DEL', config)
    end
  end
  return unfit
end
