-- Order keys and their versions. ORDER lists each key's unfinished records by seq, of which only the
-- first is ever due or running. It lists the dead ones apart, since they keep a version alive.

local VERSIONS, VERSION_EXPIRY = SCOPE .. ':versions', SCOPE .. ':version-expiry'

local function orderMember(r)
  return r.order .. (r.state == 'dead' and ' dead ' or ' open ') .. placeOf(0, r.seq) .. r.key
end

-- The first unfinished record with an order key.
local function firstOf(order)
  local prefix = order .. ' open '
  while true do
    local member = firstIn(ORDER, prefix)
    if not member then return nil end
    local _, seq, key = parseMember(member, prefix)
    local r = get(key)
    if r and r.seq == seq and not isFinished(r) then return r end
    redis.call('ZREM', ORDER, member) -- its record was evicted
  end
end

-- Makes the first record with an order key due, and gives it, if it was waiting for its turn.
local function advance(order)
  local first = firstOf(order)
  if not first or first.at then return nil end
  edit(first)
  first.at = now
  return first
end

local function highestVersion(order)
  local packed = redis.call('HGET', VERSIONS, order)
  return packed and cmsgpack.unpack(packed)
end

local function isSuperseded(r)
  return r.version ~= nil and r.version < (highestVersion(r.order) or r.version)
end

-- Puts a pending record last for its order key. True if nothing is ahead of it.
local function joinOrder(r)
  if not r.order then return true end
  local expiresAt = redis.call('ZSCORE', VERSION_EXPIRY, r.order)
  if expiresAt then
    redis.call('ZREM', VERSION_EXPIRY, r.order)
    if tonumber(expiresAt) <= now then redis.call('HDEL', VERSIONS, r.order) end
  end
  local alone = not firstOf(r.order)
  redis.call('ZADD', ORDER, '0', orderMember(r))
  return alone
end

-- Gives a new record its version, and raises its order key's highest if that is below it.
local function setVersion(r, version)
  local highest = highestVersion(r.order)
  if version == 'arrival' then version = (highest and highest >= now) and highest + 0.001 or now end
  r.version = version
  if highest and version <= highest then return end
  redis.call('HSET', VERSIONS, r.order, cmsgpack.pack(version))

  local first = firstOf(r.order)
  local waiting = first and first.state == 'pending' and first.at and first.at > now
  if waiting and isSuperseded(first) then
    edit(first)
    first.at = now
  end
end

-- Call it before the record's state changes. Without `retentionMs`, the record is to come back at
-- once, as dead or replayed. Gives the record that this made due, if any.
local function leaveOrder(r, retentionMs)
  if not r.order or r.state == 'done' then return nil end
  redis.call('ZREM', ORDER, orderMember(r))
  if retentionMs and highestVersion(r.order) and not firstIn(ORDER, r.order .. ' ') then
    redis.call('ZADD', VERSION_EXPIRY, digits(after(retentionMs)), r.order)
  end
  return advance(r.order)
end

-- For an event that eviction has taken, whose receiver's retention is not at hand.
local DEFAULT_RETENTION_MS = 7 * 24 * 3600 * 1000

local function delete(r, retentionMs)
  edit(r)
  leaveOrder(r, retentionMs or DEFAULT_RETENTION_MS)
  setContent(r, nil)
  r.state, loaded[r.key] = nil, false
end
