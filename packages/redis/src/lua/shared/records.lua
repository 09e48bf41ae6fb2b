-- Reads and writes records. A script calls `edit` before it changes one, and `commit` at its end.
-- That keeps the indexes true to the records, with one command per key for a whole batch.
--
-- A record's `at` is when it is due (pending), when its lease ends (running) or when it expires (done,
-- or dead and redacted). It is nil on any other dead record, and behind another with its order key.

local EVENTS, CONTENTS = SCOPE .. ':events', SCOPE .. ':contents'
local QUEUED, QUEUES, ORDER = SCOPE .. ':queued', SCOPE .. ':queues', SCOPE .. ':order'
local LEASES, CLAIMS = SCOPE .. ':leases', SCOPE .. ':claims'
local RETENTION, DONE_COUNTS = SCOPE .. ':retention', SCOPE .. ':done-counts'
-- Scores lists of packed keys by when their records expire. Those records are not in RETENTION.
-- A list starts with that time, so that it differs from a later one of the same keys.
local BATCH_EXPIRY = SCOPE .. ':batch-expiry'
local LOG = { pending = SCOPE .. ':log:pending', done = SCOPE .. ':log:done:', dead = SCOPE .. ':log:dead' }
local GROUPS = { pending = SCOPE .. ':groups:pending', dead = SCOPE .. ':groups:dead' }

-- unpack() fails at 8,000 values. The number is even, so that pairs stay together.
local CHUNK = 4000
local loaded, edited, touchedQueues = {}, {}, {}

local function encode(r)
  if r.size == 0 and not r.tags then
    return cmsgpack.pack(r.state, r.seq, r.receivedAt, r.at, r.finishedAt, r.attempts, r.token,
      r.type, r.tenant, r.size, r.summary, r.history)
  end
  return cmsgpack.pack(r.state, r.seq, r.receivedAt, r.at, r.finishedAt, r.attempts, r.token,
    r.type, r.tenant, r.size, r.summary, r.history, r.queue, r.tags, r.order, r.version, r.failure)
end

-- A table of up to 16 fields costs half as much as a larger one, so the rare ones are added apart.
-- `failure` is `{ error, firstAt, lastAt }`.
local function decode(key, packed)
  local state, seq, receivedAt, at, finishedAt, attempts, token, type, tenant, size, summary, history,
    queue, tags, order, version, failure = cmsgpack.unpack(packed)
  local r = { key = key, state = state, seq = seq, receivedAt = receivedAt, at = at,
    finishedAt = finishedAt, attempts = attempts, token = token, type = type, tenant = tenant,
    size = size, summary = summary, history = history, queue = queue, edited = false }
  if tags then r.tags = tags end
  if order then r.order, r.version = order, version end
  if failure then r.failure = failure end
  return r
end

local function preload(keys)
  for first = 1, #keys, CHUNK do
    local found = redis.call('HMGET', EVENTS, unpack(keys, first, math.min(first + CHUNK - 1, #keys)))
    for i = 1, #found do
      local key = keys[first + i - 1]
      if loaded[key] == nil then loaded[key] = found[i] and decode(key, found[i]) end
    end
  end
end

local function keysOf(items)
  local keys = {}
  for i = 1, #items do keys[i] = items[i].key end
  return keys
end

-- False if there is none.
local function get(key)
  if loaded[key] == nil then preload({ key }) end
  return loaded[key]
end

local function isRunningUnder(r, token) return r and r.state == 'running' and r.token == token end
local function isFinished(r) return r.state == 'done' or r.state == 'dead' end
local function isExpired(r) return isFinished(r) and r.at ~= nil and r.at <= now end

-- Running records are few, and every event is one for a moment, so their only index is by the end of
-- their lease. Whatever else is asked about them is a scan.
local function runningRecords(tenant)
  local records = {}
  for _, set in ipairs({ LEASES, CLAIMS }) do
    local keys = redis.call('ZRANGE', set, 0, -1)
    preload(keys)
    for _, key in ipairs(keys) do
      local r = get(key)
      if r and r.state == 'running' and r.tenant == (tenant or r.tenant) then records[#records + 1] = r end
    end
  end
  return records
end

-- The record without its content, as `unpackRow` in wire.ts reads it.
local function rowOf(r)
  return { r.key, r.state, digits(r.seq), digits(r.receivedAt), r.type, r.tenant, r.attempts, r.size,
    r.summary, r.history, r.state == 'pending' and r.at or false, r.finishedAt or false }
end

-- Writes that wait for `commit`: for each key, the arguments of one command, or paged entries.
local hdel, zrem, hset, zadd, pagedRemovals, pagedAdditions = {}, {}, {}, {}, {}, {}
-- So do these, each `{ index, min, max }`. Redis does not undo what a script wrote before it failed.
local removedRanges = {}

local function append(writes, key, first, second)
  local args = writes[key]
  if not args then
    args = {}
    writes[key] = args
  end
  local count = #args
  args[count + 1] = first
  if second then args[count + 2] = second end
end

local function addTo(set, member, score) append(zadd, set, score or '0', member) end
local function removeFrom(set, member) append(zrem, set, member) end

-- Remembers what `make` gives. A batch asks for the same few strings many times, and Lua is slow to
-- make one.
local function memo(make)
  return setmetatable({}, { __index = function(made, key)
    made[key] = make(key)
    return made[key]
  end })
end

local scores = memo(digits)
local packedKeys = memo(packKey)
local doneOfTenant = memo(function(tenant) return LOG.done .. 'tenant=' .. tenant end)
local doneOfType = memo(function(type) return LOG.done .. 'type=' .. type end)

local function pagedEntry(time, seq, packedKey)
  if time < 0 then time = 0 end
  return { time = time, seq = seq, member = struct.pack('>ddc0', time, seq, packedKey) }
end

-- The log has an index for each filter. `tenant=` holds the records with no tenant and `tenant=*` all
-- the others, so those two hold everything.
local function appendDoneEntries(r, packedKey, paged)
  local entry = pagedEntry(r.receivedAt, r.seq, packedKey)
  append(paged, doneOfTenant[r.tenant], entry)
  if r.tenant ~= '' then append(paged, doneOfTenant['*'], entry) end
  append(paged, doneOfType[r.type], entry)
  if not r.tags then return end
  for _, tag in ipairs(r.tags) do append(paged, LOG.done .. 'tag=' .. tag, entry) end
end

local function groupOf(r, tenant)
  return tenant .. ' ' .. r.type .. ' ' .. (r.failure and r.failure.error or '!')
end

local function eachGroupEntry(r, tenant, due, visit)
  local index, group, failure = GROUPS[r.state], groupOf(r, tenant), r.failure
  visit(index, group .. ' due ' .. due .. r.key)
  if not failure then return end
  visit(index, group .. ' first ' .. placeOf(failure.firstAt, r.seq) .. r.key)
  visit(index, group .. ' last ' .. placeOf(failure.lastAt, r.seq) .. r.key)
end

-- Calls `visit` for each entry that a record has in a sorted set, its order key's aside, and appends
-- to `paged` those that it has in paged indexes.
local function eachEntry(r, visit, paged)
  local state, key, seq = r.state, r.key, r.seq
  if state == 'running' then return visit(r.size > 0 and LEASES or CLAIMS, key, scores[r.at]) end
  if r.at and isFinished(r) then
    local packedKey = packedKeys[key]
    if not r.inBatch then append(paged, RETENTION, pagedEntry(r.at, seq, packedKey)) end
    if state == 'done' then return appendDoneEntries(r, packedKey, paged) end
  end

  local log, received = LOG[state], placeOf(r.receivedAt, seq)
  visit(log, 'tenant=' .. r.tenant .. ' ' .. received .. key)
  if r.tenant ~= '' then visit(log, 'tenant=* ' .. received .. key) end
  visit(log, 'type=' .. r.type .. ' ' .. received .. key)
  if r.failure then visit(log, 'error=' .. r.failure.error .. ' ' .. received .. key) end
  if r.tags then
    for _, tag in ipairs(r.tags) do visit(log, 'tag=' .. tag .. ' ' .. received .. key) end
  end

  local dueAt = state == 'pending' and r.at
  local due = placeOf(dueAt or math.huge, seq)
  eachGroupEntry(r, r.tenant, due, visit)
  if r.tenant ~= '' then eachGroupEntry(r, '*', due, visit) end
  if dueAt then
    visit(QUEUED, r.queue .. ' ' .. due .. key)
    touchedQueues[r.queue] = true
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
  local dueTimes, emptied = {}, {}
  for queue in pairs(touchedQueues) do
    local prefix = queue .. ' '
    local first = firstIn(QUEUED, prefix)
    if first then
      append(dueTimes, QUEUES, scores[parseMember(first, prefix)], queue)
    else
      append(emptied, QUEUES, queue)
    end
  end
  flush('ZADD', dueTimes)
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
  for _, range in ipairs(removedRanges) do redis.call('ZREMRANGEBYLEX', range.index, range.min, range.max) end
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
  redis.call('UNLINK', CONTENTS, QUEUED, QUEUES, ORDER, LEASES, CLAIMS, DONE_COUNTS, LOG.pending,
    LOG.dead, GROUPS.pending, GROUPS.dead)
end
