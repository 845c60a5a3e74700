-- A *closing* is a contest's `closes` and the digest of its name, with a dot between them.
-- No game is rewritten at the close. It is read together with its contest's mark.

local function closings_of(app) return OF_AN_APP .. app .. ':closing:all' end

-- These games score 0 if they have accepted moves that are yet to be played, and otherwise 1.
local function under_way(app, closing) return OF_AN_APP .. app .. ':closing:' .. closing end

local function mark_of(app, closing) return OF_AN_APP .. app .. ':closed:' .. closing end

-- Gives the steady time at which a contest closed, or false.
-- Whoever first sees it closed leaves a mark, so that no step of the clock reopens it.
local function closed_at(app, closing)
  local mark = redis.call('GET', mark_of(app, closing))
  if mark then return tonumber(mark) end
  local closes, name = string.match(closing, '(.+)%.(.+)')
  if tonumber(milliseconds()) < tonumber(closes) then return false end
  local closed = closes + select(2, as_last_seen())
  if redis.call('EXISTS', OF_AN_APP .. app .. ':terms:' .. name) == 1 and may_take_a_note() then
    counting(app, {mark_of(app, closing)})
    redis.call('SET', mark_of(app, closing), whole(closed))
    redis.call('ZADD', closings_of(app), 'XX', '0', closing)
  end
  return closed
end

-- Gives a game's record and when its contest closed, each of which may be false.
local function read_game(game)
  local record = redis.call('GET', game)
  if not record then return {false, false} end
  -- Decoding is slow, so it is only for a record whose array ends as it does with a `closes`.
  local length = string.find(record, '\n', 1, true)
  local closes = string.match(string.sub(record, length - 40, length), ',(%d+),%d+%]%]\n')
  if not closes then return {record, false} end
  local app, name = unpack(cjson.decode(string.sub(record, 1, length))[4])
  return {record, closed_at(app, closes .. '.' .. name)}
end

-- An empty score takes the game off the list. The closings go by when they are due.
local function await_the_close(app, closing, id, score, expiry)
  local games, closings = under_way(app, closing), closings_of(app)
  if score == '' then return redis.call('ZREM', games, id) end
  redis.call('ZADD', games, score, id)
  keep_until(games, expiry)
  local is_closed = redis.call('EXISTS', mark_of(app, closing)) == 1
  if redis.call('ZADD', closings, is_closed and '0' or string.match(closing, '%d+'), closing) == 1 then
    clear_some(closings, function(other) return under_way(app, other) end)
  end
  keep_until(closings, expiry)
end

-- Gives nothing while the contest is open. After that, it gives the games with moves to be played.
local function look_for_the_close()
  local app, closing = unpack(ARGV)
  require_whole()
  return closed_at(app, closing) and redis.call('ZRANGEBYSCORE', under_way(app, closing), 0, 0)
end
