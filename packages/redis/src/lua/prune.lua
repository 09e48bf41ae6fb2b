-- Request: `{ limit }`. Reply: the most that it dealt with of any one kind, stale entries included.

local function pruneRecords()
  local entries = {}
  for i, member in ipairs(readPages(RETENTION, placeOf(0, 0), placeOf(now + 1, 0), true, request.limit)) do
    local time, seq, packedKey = parseMember(member, '')
    entries[i] = { time = time, seq = seq, member = member, key = unpackKey(packedKey) }
  end
  preload(keysOf(entries))
  for _, entry in ipairs(entries) do
    local r = get(entry.key)
    if r and r.seq == entry.seq and isExpired(r) then
      delete(r)
    else
      append(pagedRemovals, RETENTION, entry) -- its record was evicted
    end
  end
  return #entries
end

-- A list is not kept up to date, so it may name a record that has since been replayed or has gone.
local function pruneBatches(limit)
  local keys, lists = {}, 0
  while #keys < limit do
    local list, at = unpack(redis.call('ZRANGE', BATCH_EXPIRY, lists, lists, 'WITHSCORES'))
    if not list or tonumber(at) > now then break end
    local rest = cmsgpack.unpack(list)
    while #keys < limit and #rest > 1 do keys[#keys + 1] = unpackKey(table.remove(rest)) end
    removeFrom(BATCH_EXPIRY, list)
    if #rest > 1 then addTo(BATCH_EXPIRY, cmsgpack.pack(rest), at) end
    lists = lists + 1
  end
  preload(keys)
  for _, key in ipairs(keys) do
    if get(key) and isExpired(get(key)) then delete(get(key)) end
  end
  return #keys
end

-- Takes the members whose time has come out of a sorted set, and calls `remove` with each.
local function pruneExpired(set, remove)
  local members = redis.call('ZRANGEBYSCORE', set, '-inf', now, 'LIMIT', 0, request.limit)
  for _, member in ipairs(members) do
    removeFrom(set, member)
    remove(member)
  end
  return #members
end

runEvenIfFull()
local alone = pruneRecords()
local most = math.max(
  alone + pruneBatches(request.limit - alone),
  pruneExpired(VERSION_EXPIRY, function(order) append(hdel, VERSIONS, order) end),
  pruneExpired(VALUE_EXPIRY, function(member)
    local set, key = string.match(member, '(.*) (.*)')
    append(hdel, valuesOf(set), key)
  end),
  pruneExpired(COUNTER_EXPIRY, function(id)
    append(hdel, COUNTERS, id)
    removeFrom(COUNTER_INDEX, id)
  end)
)
commit()
return most
