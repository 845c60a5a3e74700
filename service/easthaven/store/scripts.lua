-- Every script starts with this file and ledger.lua.

-- Redis 7.2.0 to 7.2.4 pass the number 100000000 to a command as 1e+8, which it then refuses.
local function whole(number) return string.format('%.0f', number) end

local function milliseconds()
  local now = redis.call('TIME')
  return now[1] .. string.format('%03d', math.floor(now[2] / 1000))
end

-- Ends the script with the error of this name in troubles.py.
local function refuse(trouble) error({err = 'REFUSED ' .. trouble}) end

local function require_whole()
  local format, restoring, migrating = unpack(redis.call('MGET', FORMAT, RESTORING, MIGRATING))
  if restoring then refuse('Restoring') end
  if migrating or format and tonumber(format) ~= FORMAT_VERSION then refuse('Migrating') end
end

-- Says whether Redis takes writes. A full one then does too, so this is only for small notes.
local function may_take_a_note() return type(redis.pcall('DEL', ABSENT)) ~= 'table' end

local function app_in(key) return string.match(key, '^' .. OF_AN_APP .. '([^:]+)') end

local function is_unfinished(state) return state == 'queued' or state == 'running' end
