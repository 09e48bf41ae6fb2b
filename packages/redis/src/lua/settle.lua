-- Request: the settlements, as `packSettlements` in wire.ts lays them out.
-- Reply: JSON, with whether each applied, or else the queue of the record that it made due.

-- From this many records on, one entry for all of them is smaller than one each, as well as quicker.
local MIN_BATCH = 8

-- The records made done, by when they expire.
local expiring = {}

local function expireTogether(records, at)
  local list = { at }
  for i, r in ipairs(records) do list[i + 1], r.inBatch = packedKeys[r.key], true end
  addTo(BATCH_EXPIRY, cmsgpack.pack(list), scores[at])
end

local function fail(r, error)
  r.failure = { error = error, firstAt = r.failure and r.failure.firstAt or now, lastAt = now }
end

local endings = {}

function endings.pending(r, s)
  r.at = isSuperseded(r) and now or after(s.delayMs)
  r.state, r.token, r.queue = 'pending', '', s.queue
  if s.refund then r.attempts = math.max(r.attempts - 1, 0) end
  if s.error then fail(r, s.error) end
end

function endings.dead(r, s)
  local nextDue = leaveOrder(r)
  r.state, r.token, r.at, r.finishedAt = 'dead', '', nil, now
  fail(r, s.error)
  if r.order then redis.call('ZADD', ORDER, '0', orderMember(r)) end
  return nextDue
end

function endings.done(r, s)
  local nextDue = leaveOrder(r, s.retentionMs)
  r.state, r.at, r.finishedAt = 'done', after(s.retentionMs), now
  r.queue, r.failure = nil, nil
  append(expiring, r.at, r)
  if not s.keep then
    setContent(r, nil)
    if r.order then r.order, r.version = nil, nil end
  elseif s.content and r.size == 0 then
    setContent(r, ARGV[s.content])
  end
  return nextDue
end

function endings.released(r) delete(r) end

local function settle(r, token, s)
  if not isRunningUnder(r, token) then
    return r and s.to == 'done' and r.state == 'done' and r.token == token
  end
  if s.ifLapsed and r.at > now then return false end
  local isClaim = r.size == 0
  if s.to ~= 'done' and isClaim ~= (s.to == 'released') then return false end

  edit(r)
  r.history = s.history or r.history
  local nextDue = endings[s.to](r, s)
  return nextDue and nextDue.queue or true
end

runEvenIfFull()
preload(request.keys)
local answers, ending, packed = {}, nil, ARGV[request.packedKeys]
for i, key in ipairs(request.keys) do
  if packed then packedKeys[key] = string.sub(packed, 16 * i - 15, 16 * i) end
  ending = request.endings[i] or ending
  answers[i] = settle(loaded[key], request.tokens[i], ending)
end
for at, records in pairs(expiring) do
  if #records >= MIN_BATCH then expireTogether(records, at) end
end
commit()
return jsonArray(answers)
