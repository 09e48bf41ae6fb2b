/**
 * Reads and writes records. A script calls `edit` before it changes one, and `commit` at its end.
 * That keeps the sorted sets true to the records, with one command per key for a whole batch.
 *
 * A record's `at` is when it is due (pending), when its lease ends (running) or when it is
 * forgotten (done). It is 0 while the record is dead, or waits behind another in its line.
 */
export const RECORDS: string = /* lua */ `
-- unpack() fails at 8,000 values. The number is even, so that pairs stay together.
local CHUNK = 4000
local loaded, edited, touchedLanes = {}, {}, {}
local removals, additions = { HDEL = {}, ZREM = {} }, { HSET = {}, ZADD = {} }

local function encode(r)
  return cmsgpack.pack(r.state, r.seq, r.at, r.attempts, r.token, r.type, r.tenant, r.lane,
    r.order, r.hasContent, r.summary, r.history)
end

local function decode(key, packed)
  local state, seq, at, attempts, token, type, tenant, lane, order, hasContent, summary, history =
    cmsgpack.unpack(packed)
  return { key = key, state = state, seq = seq, at = at, attempts = attempts, token = token,
    type = type, tenant = tenant, lane = lane, order = order, hasContent = hasContent,
    summary = summary, history = history }
end

local function preload(keys)
  for first = 1, #keys, CHUNK do
    local found = redis.call('HMGET', RECORDS, unpack(keys, first, math.min(first + CHUNK - 1, #keys)))
    for i, packed in ipairs(found) do
      local key = keys[first + i - 1]
      if loaded[key] == nil then loaded[key] = packed and decode(key, packed) end
    end
  end
end

local function preloadBatch()
  local keys = {}
  for i, item in ipairs(request) do keys[i] = item.key end
  preload(keys)
end

-- False if there is none.
local function get(key)
  if loaded[key] == nil then preload({ key }) end
  return loaded[key]
end

local function isHeldBy(r, token) return r and r.state == 'running' and r.token == token end
local function isQueued(r) return r.state == 'pending' or r.state == 'running' end
local function isExpired(r)
  return (r.state == 'done' or (r.state == 'running' and not r.hasContent)) and r.at <= now
end

local function append(writes, key, first, second)
  local args = writes[key]
  if not args then
    args = {}
    writes[key] = args
  end
  local count = #args
  args[count + 1], args[count + 2] = first, second
end

local function addTo(set, member, score) append(additions.ZADD, set, score, member) end
local function removeFrom(set, member) append(removals.ZREM, set, member) end

-- Every sorted set that a record belongs in, its line aside.
local function eachSet(r, visit)
  visit(indexOf(r.state, r.tenant), r.key, r.seq)
  if r.tenant ~= '' then visit(indexOf(r.state, '*'), r.key, r.seq) end
  if r.state == 'running' and r.hasContent then
    visit(LEASES, r.key, r.at)
  elseif r.state == 'running' or r.state == 'done' then
    visit(EXPIRY, r.key, r.at)
  elseif r.state == 'pending' and r.at > 0 then
    -- Equal scores sort by member, which makes that insertion order.
    visit(queueOf(r.lane), r.seq .. r.key, r.at)
    touchedLanes[r.lane] = true
  end
end

local function create(r)
  loaded[r.key], edited[#edited + 1], r.edited = r, r, true
end

local function edit(r)
  if r.edited then return end
  eachSet(r, removeFrom)
  create(r)
end

local function setContent(r, content)
  if content then
    append(additions.HSET, CONTENTS, r.key, content)
  elseif r.hasContent then
    append(removals.HDEL, CONTENTS, r.key)
  end
  r.hasContent = content ~= nil
end

-- Sixteen digits that only grow. They follow the clock, so a lost counter cannot reorder records.
local seq = math.max(tonumber(lastSeq) or 0, now * 1000)
local newestSeq
local function nextSeq()
  seq = seq + 1
  newestSeq = string.format('%016d', seq)
  return newestSeq
end

local function flush(commands)
  for command, writes in pairs(commands) do
    for key, args in pairs(writes) do
      for first = 1, #args, CHUNK do
        redis.call(command, key, unpack(args, first, math.min(first + CHUNK - 1, #args)))
      end
    end
  end
end

local function commit()
  for _, r in ipairs(edited) do
    if r.state then
      append(additions.HSET, RECORDS, r.key, encode(r))
      eachSet(r, addTo)
    else
      append(removals.HDEL, RECORDS, r.key)
    end
  end
  if newestSeq then append(additions.HSET, SCOPE, 'seq', newestSeq) end
  flush(removals)
  flush(additions)
  for lane in pairs(touchedLanes) do
    local due = redis.call('ZRANGE', queueOf(lane), 0, 0, 'WITHSCORES')[2]
    if due then redis.call('ZADD', LANES, due, lane) else redis.call('ZREM', LANES, lane) end
  end
end

local function rowOf(r, content)
  local dueAt = r.state == 'pending' and r.at or 0
  return { r.key, r.summary, r.state, r.attempts, r.history, r.hasContent and 1 or 0, dueAt, content or nil }
end
`;
