-- Puts the next few unfinished records back in any index that eviction took.

local function restore(r)
  edit(r)
  if r.order then redis.call('ZADD', ORDER, '0', orderMember(r)) end
end

-- Notes where the next round goes on. With no cursor, it starts over.
local function saveCursor(field, cursor)
  if cursor then redis.call('HSET', SCOPE, field, cursor) else redis.call('HDEL', SCOPE, field) end
end

-- A running record that has lost its lease's entry is in no other index, so it takes a scan to find.
local function repairRunning()
  for _, r in ipairs(runningRecords()) do
    if r.order then restore(r) end
  end
  local cursor = redis.call('HGET', SCOPE, 'scanned')
  local following, found = unpack(redis.call('HSCAN', EVENTS, cursor or 0, 'COUNT', 1000))
  for i = 1, #found, 2 do
    if cmsgpack.unpack(found[i + 1]) == 'running' then restore(get(found[i])) end
  end
  saveCursor('scanned', following ~= '0' and following)
end

local function repairPending()
  local batch, last = 100, redis.call('HGET', SCOPE, 'repaired-pending')
  local members = redis.call('ZRANGEBYLEX', LOG.pending, last and '(' .. last or '-', '+', 'LIMIT', 0, batch)
  for _, member in ipairs(members) do
    local _, _, key = parseMember(member, string.match(member, '^[^ ]* '))
    local r = get(key)
    if r and r.state == 'pending' then restore(r) end
  end
  saveCursor('repaired-pending', members[batch])
end

runEvenIfFull()
dropOrphans()
repairRunning()
repairPending()
for _, r in ipairs(edited) do
  if r.order then advance(r.order) end
end
commit()
