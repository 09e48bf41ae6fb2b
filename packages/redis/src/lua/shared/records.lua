-- How a record is stored and read, and the names of the indexes that lead to it.
--
-- A record's `at` is when it is due (pending), when its lease ends (running) or when it expires
-- (finished). It is nil on a dead record that stays, and behind another with its order key.
--
-- With `acceptLoss`, or in route mode, Redis may evict any key. So an index can name a record that has
-- gone, and whoever reads such an entry removes it.

local QUEUED, QUEUES = SCOPE .. ':queued', SCOPE .. ':queues'
local LEASES, CLAIMS = SCOPE .. ':leases', SCOPE .. ':claims'
-- Paged: the records that expire, by when, and those of them that have content, by when they finished.
local RETENTION, KEPT = SCOPE .. ':retention', SCOPE .. ':kept'
local GROUPS = { pending = SCOPE .. ':groups:pending', dead = SCOPE .. ':groups:dead' }

-- The log has an index for each state, with a prefix for each filter. `tenant=` holds the records with
-- no tenant and `tenant=*` all the others, so those two hold everything. A state that is paged has an
-- index for each filter instead, and a hash with each tenant's count.
local IS_PAGED = { done = true, ignored = true }
local function logOf(state) return SCOPE .. ':log:' .. state end
local function pagedLogOf(state, filter) return SCOPE .. ':log:' .. state .. ':' .. filter end
local function countsOf(state) return SCOPE .. ':' .. state .. '-counts' end

-- Records and contents are each spread over 16 hashes by the first digit of their keys, since some hosts
-- limit the size of a hash.
local function recordsHash(key) return SCOPE .. ':events:' .. string.sub(key, 1, 1) end
local function contentsHash(key) return SCOPE .. ':contents:' .. string.sub(key, 1, 1) end

-- `failure` is `{ error, firstAt, lastAt }`, and `byArrival` is the kind of `version`.
local function encode(r)
  -- Each argument makes a string of its own, so the nils at the end are left out where they can be.
  if not (r.tags or r.order or r.failure) then
    return cmsgpack.pack(r.state, r.seq, r.receivedAt, r.at, r.finishedAt, r.attempts, r.token, r.type,
      r.tenant, r.size, r.summary, r.history, r.queue)
  end
  return cmsgpack.pack(r.state, r.seq, r.receivedAt, r.at, r.finishedAt, r.attempts, r.token, r.type,
    r.tenant, r.size, r.summary, r.history, r.queue, r.tags, r.order, r.version, r.failure, r.byArrival)
end

local function decode(key, packed)
  local state, seq, receivedAt, at, finishedAt, attempts, token, type, tenant, size, summary, history,
    queue, tags, order, version, failure, byArrival = cmsgpack.unpack(packed)
  local r = { key = key, state = state, seq = seq, receivedAt = receivedAt, at = at,
    finishedAt = finishedAt, attempts = attempts, token = token, type = type, tenant = tenant,
    size = size, summary = summary, history = history, queue = queue, failure = failure }
  -- Most records have none of these, and a table with over 16 fields takes twice the room.
  if tags or order then r.tags, r.order, r.version, r.byArrival = tags, order, version, byArrival end
  return r
end

-- Each record is read once, so a script sees its own changes.
local loaded = {}

-- False if there is none.
local function get(key)
  if loaded[key] == nil then
    local packed = redis.call('HGET', recordsHash(key), key)
    loaded[key] = packed and decode(key, packed)
  end
  return loaded[key]
end

local function contentOf(r) return redis.call('HGET', contentsHash(r.key), r.key) end
local function hasContent(r) return r.size > 0 and redis.call('HEXISTS', contentsHash(r.key), r.key) == 1 end

local function isRunningUnder(r, token) return r and r.state == 'running' and r.token == token end
local function isFinished(r) return r.state ~= 'pending' and r.state ~= 'running' end
local function expires(r) return isFinished(r) and r.at ~= nil end
local function isExpired(r) return expires(r) and r.at <= now end

-- Running records are few, and every event is one for a moment, so their only index is by the end of
-- their lease. Whatever else is asked about them is a scan.
local function runningRecords(tenant)
  local records = {}
  for _, set in ipairs({ LEASES, CLAIMS }) do
    for _, key in ipairs(redis.call('ZRANGE', set, 0, -1)) do
      local r = get(key)
      if r and r.state == 'running' and r.tenant == (tenant or r.tenant) then records[#records + 1] = r end
    end
  end
  return records
end

local function groupOf(r, tenant)
  return tenant .. ' ' .. r.type .. ' ' .. (r.failure and r.failure.error or '!')
end

-- A `Row`, as `decodeRow` in wire.ts reads it.
local function rowOf(r)
  return { key = r.key, state = r.state, seq = digits(r.seq), receivedAt = digits(r.receivedAt),
    type = r.type, tenant = r.tenant, attempts = r.attempts, size = r.size, summary = r.summary,
    history = r.history, dueAt = r.state == 'pending' and r.at or nil, finishedAt = r.finishedAt }
end
