-- Request: a `TakeRequest`. Reply: JSON rows, as `unpackTaken` in wire.ts reads them, and then the
-- content of each.

local rows, reply, bytes = {}, { '' }, 0
local function isFull() return #rows > 0 and bytes >= request.maxBytes end

-- A record whose content was evicted is deleted instead, so that a redelivery counts as new.
local function start(r, addedAttempts)
  local content = redis.call('HGET', CONTENTS, r.key)
  if not content then return delete(r) end
  edit(r)
  r.state, r.token, r.at = 'running', request.token, after(request.leaseMs)
  r.attempts = r.attempts + addedAttempts
  rows[#rows + 1] = { r.key, r.type, r.tenant, digits(r.receivedAt), r.summary, r.attempts, r.history,
    r.queue, isSuperseded(r) }
  reply[#rows + 1] = content
  bytes = bytes + r.size
end

local notYetDue = placeOf(now + 1, 0)
-- Entries that eviction has made useless are cleared on the way, up to about this many in a call.
local straysLeft = 2000

local function takeFrom(queue, limit)
  local prefix, stop = queue .. ' ', #rows + limit
  local min, max = '[' .. prefix, '(' .. prefix .. notYetDue
  touchedQueues[queue] = true
  repeat
    local wanted, entries = stop - #rows, {}
    for i, member in ipairs(redis.call('ZRANGEBYLEX', QUEUED, min, max, 'LIMIT', '0', wanted)) do
      local at, seq, key = parseMember(member, prefix)
      entries[i] = { key = key, at = at, seq = seq, member = member }
    end
    preload(keysOf(entries))
    for _, entry in ipairs(entries) do
      if isFull() then return end
      local r = get(entry.key)
      if r and r.state == 'pending' and r.seq == entry.seq and r.at == entry.at then
        start(r, 1)
      else
        removeFrom(QUEUED, entry.member)
      end
    end
    if #entries < wanted or #rows == stop then return end
    min, straysLeft = '(' .. entries[wanted].member, straysLeft - (stop - #rows)
  until straysLeft <= 0
end

runEvenIfFull()
-- A call that is sent again gets the same records, which would otherwise each use up an attempt
-- without having run.
local receipt = redis.call('GET', RECEIPT)
if receipt then
  for key in string.gmatch(receipt, '[^ ]+') do
    if isRunningUnder(get(key), request.token) then start(get(key), 0) end
  end
else
  dropOrphans()
  for _, wanted in ipairs(request.queues) do
    if not isFull() then takeFrom(wanted.queue, wanted.limit) end
  end
  local keys = {}
  for i, taken in ipairs(rows) do keys[i] = taken[1] end
  if #keys > 0 then leaveReceipt(table.concat(keys, ' ')) end
end
commit()
reply[1] = jsonArray(rows)
return reply
