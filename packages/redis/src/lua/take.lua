-- Request: a `TakeRequest`. Reply: JSON, as `unpackTaken` in wire.ts reads it, and then each content.

-- Fewer entries than this cost less to remove one by one.
local MIN_RANGE = 8

local taken, fields, reply = {}, {}, { '' }
local bytes, leaseEnd = 0, after(request.leaseMs)

local function isFull() return bytes > 0 and bytes >= request.maxBytes end

-- Whether records from one queue are in the same order, and under the same prefixes, in every index.
local function sortAlike(records)
  local before = records[1]
  for i = 1, #records do
    local r = records[i]
    if r.edited or r.failure or r.tags or r.type ~= before.type or r.tenant ~= before.tenant then return false end
    if r.receivedAt < before.receivedAt or r.seq < before.seq then return false end
    before = r
  end
  return true
end

local function entriesOf(r)
  local entries = {}
  eachEntry(r, function(index, member) entries[#entries + 1] = { index = index, member = member } end)
  return entries
end

-- Removes the records' entries as ranges, if in every index no other entry lies among them.
local function removeAsRanges(records)
  local ranges, lasts = entriesOf(records[1]), entriesOf(records[#records])
  for i, range in ipairs(ranges) do
    range.min, range.max = '[' .. range.member, '[' .. lasts[i].member
    if redis.call('ZLEXCOUNT', range.index, range.min, range.max) ~= #records then return false end
  end
  for _, range in ipairs(ranges) do removedRanges[#removedRanges + 1] = range end
  return true
end

-- `edit` for the front of a queue. In a backlog of one type, its entries lie side by side.
local function editFront(records)
  local removed = #records >= MIN_RANGE and sortAlike(records) and removeAsRanges(records)
  local each = removed and create or edit
  for i = 1, #records do each(records[i]) end
end

-- A record whose content was evicted is deleted instead, so that a redelivery counts as new.
local function start(records, addedAttempts)
  if #records == 0 then return end
  local contents = redis.call('HMGET', CONTENTS, unpack(keysOf(records)))
  editFront(records)
  local count, n, token = #taken, #fields, request.token
  for i = 1, #records do
    local r = records[i]
    if contents[i] then
      r.state, r.token, r.at, r.attempts = 'running', token, leaseEnd, r.attempts + addedAttempts
      count, n = count + 1, n + 9
      taken[count], reply[count + 1] = r.key, contents[i]
      fields[n - 8], fields[n - 7], fields[n - 6] = r.key, r.type, r.tenant
      fields[n - 5], fields[n - 4], fields[n - 3] = scores[r.receivedAt], r.summary, scores[r.attempts]
      fields[n - 2], fields[n - 1], fields[n] = r.history, r.queue, isSuperseded(r)
    else
      bytes = bytes - r.size
      delete(r)
    end
  end
end

local notYetDue = placeOf(now + 1, 0)
-- Entries that eviction has made useless are cleared on the way, up to about this many in a call.
local straysLeft = 2000

-- The due records that these entries of a queue stand for, and the last entry that was read. It stops
-- when the take is full.
local function recordsOf(members, prefix)
  local keys, records = {}, {}
  for i = 1, #members do keys[i] = string.sub(members[i], #prefix + PLACE_BYTES + 1) end
  preload(keys)
  for i = 1, #members do
    if isFull() then return records, members[i - 1] end
    local r, at, seq = loaded[keys[i]], struct.unpack('>dd', members[i], #prefix + 1)
    if r and r.state == 'pending' and r.seq == seq and r.at == at then
      records[#records + 1], bytes = r, bytes + r.size
    else
      removeFrom(QUEUED, members[i])
    end
  end
  return records, members[#members]
end

local function takeFrom(queue, limit)
  local prefix, stop = queue .. ' ', #taken + limit
  local min, max = '[' .. prefix, '(' .. prefix .. notYetDue
  touchedQueues[queue] = true
  repeat
    local wanted = math.min(stop - #taken, CHUNK)
    local members = redis.call('ZRANGEBYLEX', QUEUED, min, max, 'LIMIT', '0', wanted)
    if #members == 0 then return end
    local before, records, last = #taken, recordsOf(members, prefix)
    start(records, 1)
    if #taken == stop or isFull() or (#members < wanted and last == members[#members]) then return end
    min, straysLeft = '(' .. last, straysLeft - (#members - (#taken - before))
  until straysLeft <= 0
end

runEvenIfFull()
-- A call that is sent again gets the same records, which would otherwise each use up an attempt
-- without having run.
local receipt = redis.call('GET', RECEIPT)
if receipt then
  for key in string.gmatch(receipt, '[^ ]+') do
    if isRunningUnder(get(key), request.token) then start({ get(key) }, 0) end
  end
else
  dropOrphans()
  for _, wanted in ipairs(request.queues) do
    if not isFull() then takeFrom(wanted.queue, wanted.limit) end
  end
  if #taken > 0 then leaveReceipt(table.concat(taken, ' ')) end
end
commit()
reply[1] = jsonArray(fields)
return reply
