-- An app's feed has its games' ids, each scored by the number of its latest change.
--
-- Its marks are `changes`, which counts those, and two kinds that tell whether a reader's place
-- still holds. `edition` is random, and is new whenever the feed has been rebuilt. Each run of
-- Redis has the highest number that was read during it, which an older copy of Redis's file lacks.

-- A rebuilt feed is scored by expiry, which keeps its order. Every later change scores more.
local before_the_first_change = 1e15
local most_to_clear, a_minute = 500, 60000

local function feed_of(app)
  return OF_AN_APP .. app .. ':feed:games', OF_AN_APP .. app .. ':feed:marks'
end

-- Most changes leave the feed's weight as it is, so it is weighed only for those that may not.
local function report(app, id, expiry, number)
  local feed, marks = feed_of(app)
  if not number then
    local count = redis.call('ZADD', marks, 'XX', 'INCR', '1', 'changes')
    if not count then note_weights(app, {marks}) end
    number = before_the_first_change + (count or redis.call('ZINCRBY', marks, '1', 'changes'))
  end
  local is_listed = redis.call('ZADD', feed, 'XX', 'CH', whole(number), id) == 1
  if is_listed and redis.call('PEXPIRETIME', feed) >= expiry then return end
  note_weights(app, {feed})
  if redis.call('ZADD', feed, whole(number), id) == 1 then clear_some(feed, game_of) end
  keep_until(feed, a_minute * math.ceil(expiry / a_minute))
end

local function take_off_the_feed(app, id)
  local feed = feed_of(app)
  note_weights(app, {feed})
  redis.call('ZREM', feed, id)
end

-- Reports enough games of closed contests to fill a page. Gives false if it has to be run again.
local function report_closings(app, wanted)
  local closings, cleared = closings_of(app), 0
  while wanted > 0 and cleared < most_to_clear do
    local closing = redis.call('ZRANGEBYSCORE', closings, 0, milliseconds(), 'LIMIT', 0, 1)[1]
    if not closing or not closed_at(app, closing) then return true end
    local games = under_way(app, closing)
    counting(app, {closings, games})
    local id = redis.call('ZRANGEBYSCORE', games, 1, 1, 'LIMIT', 0, 1)[1]
    if id then redis.call('ZREM', games, id) else redis.call('ZREM', closings, closing) end
    local expiry = id and redis.call('PEXPIRETIME', game_of(id)) or -2
    if expiry == -2 then
      cleared = cleared + 1
    else
      report(app, id, expiry)
      wanted = wanted - 1
    end
  end
  return wanted == 0
end

-- Games of one score are in the order of their ids, among which Redis cannot search by itself.
local function count_up_to(feed, number, id)
  local low = redis.call('ZCOUNT', feed, '-inf', '(' .. number)
  local high = redis.call('ZCOUNT', feed, '-inf', number)
  while low < high do
    local middle = math.floor((low + high) / 2)
    local found = redis.call('ZRANGE', feed, whole(middle), whole(middle))[1]
    if found <= id then low = middle + 1 else high = middle end
  end
  return low
end

local function this_run()
  local info = redis.pcall('INFO', 'server')
  return type(info) == 'string' and string.match(info, 'run_id:(%x%x%x%x%x%x%x%x)') or '0'
end

-- Gives the reader's new place and the games. It gives nothing if it has to be run again.
local function read_feed()
  local app, most, new_edition, edition, run, number, id = unpack(ARGV)
  local feed, marks = feed_of(app)
  counting(app, {feed, marks})
  may_take_a_note()
  redis.call('ZADD', marks, 'NX', new_edition, 'edition')
  if not report_closings(app, tonumber(most)) then return end

  local current, furthest = unpack(redis.call('ZMSCORE', marks, 'edition', run))
  if whole(current) ~= edition or (tonumber(furthest) or 0) < tonumber(number) then
    number, id = '0', '0'
  end
  local passed, rows, cleared = count_up_to(feed, number, id), {}, 0
  while #rows < tonumber(most) do
    local at = whole(passed + #rows)
    local found, score = unpack(redis.call('ZRANGE', feed, at, at, 'WITHSCORES'))
    if not found then break end
    local game = read_game(game_of(found))
    if game[1] then
      number, id, rows[#rows + 1] = whole(score), found, {found, game}
    else
      cleared = cleared + redis.call('ZREM', feed, found)
      if cleared == most_to_clear then return end
    end
  end
  run = this_run()
  redis.call('ZADD', marks, 'GT', number, run)
  return {{whole(current), run, number, id}, rows}
end
