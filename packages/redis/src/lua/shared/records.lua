-- Reads and writes records. A script calls `edit` before it changes one, and `commit` at its end.
-- That keeps the indexes true to the records, with one command per key for a whole batch.
--
-- A record's `at` is when it is due (pending), when its lease ends (running) or when it expires (done,
-- or dead and redacted). It is nil on any other dead record, and behind another with its order key.

local EVENTS, CONTENTS = SCOPE .. ':events', SCOPE .. ':contents'
local QUEUED, QUEUES, ORDER = SCOPE .. ':queued', SCOPE .. ':queues', SCOPE .. ':order'
local LEASES, CLAIMS = SCOPE .. ':leases', SCOPE .. ':claims'
local RETENTION, DONE_COUNTS = SCOPE .. ':retention', SCOPE .. ':done-counts'
local LOG, GROUPS, FAILURES = { done = SCOPE .. ':log:done:' }, {}, {}
for _, state in ipairs({ 'pending', 'running', 'dead' }) do
  LOG[state] = SCOPE .. ':log:' .. state
  GROUPS[state] = SCOPE .. ':groups:' .. state
  FAILURES[state] = SCOPE .. ':failures:' .. state
end

-- unpack() fails at 8,000 values. The number is even, so that pairs stay together.
local CHUNK = 4000
local loaded, edited, touchedQueues = {}, {}, {}

local function encode(r)
  local head = cmsgpack.pack(r.state, r.seq, r.receivedAt, r.at, r.finishedAt, r.attempts, r.token,
    r.type, r.tenant, r.size, r.summary, r.history)
  if r.size == 0 and not r.tags then return head end
  return head .. cmsgpack.pack(r.tags, r.queue, r.order, r.version, r.error, r.firstFailedAt,
    r.lastFailedAt)
end

local function decode(key, packed)
  local state, seq, receivedAt, at, finishedAt, attempts, token, type, tenant, size, summary, history,
    tags, queue, order, version, error, firstFailedAt, lastFailedAt = cmsgpack.unpack(packed)
  return { key = key, state = state, seq = seq, receivedAt = receivedAt, at = at,
    finishedAt = finishedAt, attempts = attempts, token = token, type = type, tenant = tenant,
    size = size, summary = summary, history = history, tags = tags, queue = queue, order = order,
    version = version, error = error, firstFailedAt = firstFailedAt, lastFailedAt = lastFailedAt }
end

-- Loads the records that a list of `{ key }` names.
local function preload(items)
  for first = 1, #items, CHUNK do
    local keys = {}
    for i = first, math.min(first + CHUNK - 1, #items) do keys[i - first + 1] = items[i].key end
    for i, packed in ipairs(redis.call('HMGET', EVENTS, unpack(keys))) do
      local key = keys[i]
      if loaded[key] == nil then loaded[key] = packed and decode(key, packed) end
    end
  end
end

-- False if there is none.
local function get(key)
  if loaded[key] == nil then preload({ { key = key } }) end
  return loaded[key]
end

local function isRunningUnder(r, token) return r and r.state == 'running' and r.token == token end
local function isFinished(r) return r.state == 'done' or r.state == 'dead' end
local function isExpired(r) return isFinished(r) and r.at ~= nil and r.at <= now end

-- The record without its content, as `unpackRow` in wire.ts reads it.
local function rowOf(r)
  return { r.key, r.state, digits(r.seq), digits(r.receivedAt), r.type, r.tenant, r.attempts, r.size,
    r.summary, r.history, r.state == 'pending' and r.at or false, r.finishedAt or false }
end

-- Writes that wait for `commit`: for each key, the arguments of one command, or paged entries.
local hdel, zrem, hset, zadd, pagedRemovals, pagedAdditions = {}, {}, {}, {}, {}, {}

local function append(writes, key, first, second)
  local args = writes[key]
  if not args then
    args = {}
    writes[key] = args
  end
  local count = #args
  args[count + 1], args[count + 2] = first, second
end

local function addTo(set, member, score) append(zadd, set, score or '0', member) end
local function removeFrom(set, member) append(zrem, set, member) end

-- The filters under which the log indexes a record. `tenant=` holds the records with no tenant and
-- `tenant=*` all the others, so those two hold everything. Running records are few and short-lived,
-- so their other filters scan.
local function filtersOf(r)
  local filters = { 'tenant=' .. r.tenant, r.tenant ~= '' and 'tenant=*' or nil }
  if r.state == 'running' then return filters end
  filters[#filters + 1] = 'type=' .. r.type
  if r.error then filters[#filters + 1] = 'error=' .. r.error end
  if r.tags then
    for _, tag in ipairs(r.tags) do filters[#filters + 1] = 'tag=' .. tag end
  end
  return filters
end

local function pagedEntry(time, seq, packedKey)
  return { time = time > 0 and time or 0, seq = seq, member = placeOf(time, seq) .. packedKey }
end

-- Calls `visit` for each entry that a record has in a sorted set, its order key's aside, and appends
-- to `paged` those that it has in paged indexes.
local function eachEntry(r, visit, paged)
  local state, key, seq = r.state, r.key, r.seq
  local packedKey = isFinished(r) and r.at and packKey(key)
  if packedKey then append(paged, RETENTION, pagedEntry(r.at, seq, packedKey)) end
  if state == 'done' then
    local entry = pagedEntry(r.receivedAt, seq, packedKey)
    for _, filter in ipairs(filtersOf(r)) do append(paged, LOG.done .. filter, entry) end
    return
  end

  local received = placeOf(r.receivedAt, seq) .. key
  for _, filter in ipairs(filtersOf(r)) do visit(LOG[state], filter .. ' ' .. received) end

  local due = state == 'pending' and r.at
  local byDue = placeOf(due or math.huge, seq) .. key
  local group = r.tenant .. ' ' .. r.type .. ' ' .. (r.error or '!') .. ' '
  visit(GROUPS[state], group .. byDue)
  if r.error then
    visit(FAILURES[state], group .. 'first ' .. placeOf(r.firstFailedAt, seq) .. key)
    visit(FAILURES[state], group .. 'last ' .. placeOf(r.lastFailedAt, seq) .. key)
  end

  if due then
    visit(QUEUED, r.queue .. ' ' .. byDue)
    touchedQueues[r.queue] = true
  elseif state == 'running' then
    visit(r.size > 0 and LEASES or CLAIMS, key, digits(r.at))
  end
end

local function create(r)
  loaded[r.key], edited[#edited + 1], r.edited = r, r, true
end

local function edit(r)
  if r.edited then return end
  eachEntry(r, removeFrom, pagedRemovals)
  create(r)
end

local function setContent(r, content)
  if content then
    append(hset, CONTENTS, r.key, content)
  elseif r.size > 0 then
    append(hdel, CONTENTS, r.key)
  end
  r.size = content and #content or 0
end

-- It follows the clock, so that a lost counter cannot reorder records.
local seq
local function nextSeq()
  seq = (seq or math.max(tonumber(lastSeq) or 0, now * 1000)) + 1
  return seq
end

local function flush(command, writes)
  for key, args in pairs(writes) do
    for first = 1, #args, CHUNK do
      redis.call(command, key, unpack(args, first, math.min(first + CHUNK - 1, #args)))
    end
  end
end

-- A paged index cannot be counted quickly, so the size of each tenant's is kept beside it.
local function flushPages(command, writes, sign)
  local tenantIndex = LOG.done .. 'tenant='
  for index, entries in pairs(writes) do
    local changed = changePages(command, index, entries)
    if changed > 0 and string.sub(index, 1, #tenantIndex) == tenantIndex then
      local tenant = string.sub(index, #tenantIndex + 1)
      if redis.call('HINCRBY', DONE_COUNTS, tenant, sign * changed) <= 0 then
        redis.call('HDEL', DONE_COUNTS, tenant)
      end
    end
  end
end

-- Scores each queue that changed by when its first record is due.
local function flushQueues()
  local scores, emptied = {}, {}
  for queue in pairs(touchedQueues) do
    local prefix = queue .. ' '
    local first = firstIn(QUEUED, prefix)
    if first then
      append(scores, QUEUES, digits((parseMember(first, prefix))), queue)
    else
      append(emptied, QUEUES, queue)
    end
  end
  flush('ZADD', scores)
  flush('ZREM', emptied)
end

local function commit()
  for _, r in ipairs(edited) do
    if r.state then
      append(hset, EVENTS, r.key, encode(r))
      eachEntry(r, addTo, pagedAdditions)
    else
      append(hdel, EVENTS, r.key)
    end
  end
  if seq then append(hset, SCOPE, 'seq', digits(seq)) end
  flush('HDEL', hdel)
  flush('ZREM', zrem)
  flush('HSET', hset)
  flush('ZADD', zadd)
  flushPages('ZREM', pagedRemovals, -1)
  flushPages('ZADD', pagedAdditions, 1)
  flushQueues()
end

-- Eviction takes a key whole. If it took the records, what pointed to them goes too.
local function dropOrphans()
  if redis.call('EXISTS', EVENTS) == 1 then return end
  redis.call('UNLINK', CONTENTS, QUEUED, QUEUES, ORDER, LEASES, CLAIMS, DONE_COUNTS)
  for state in pairs(GROUPS) do redis.call('UNLINK', LOG[state], GROUPS[state], FAILURES[state]) end
end
