-- Request: `{ entries }`, each a list of the arguments of `insert`. Reply: `Inserted[]`, to be confirmed.

-- The caller must first list a new scope, whose list is in another slot.
if not revision then return redis.error_reply('UNLISTED scope') end

-- Stands in for the fields that most entries lack.
local PLAIN = { tags = {}, order = '' }

-- Nil if the key is free.
local function answerToCopy(key, token, rare)
  local r = get(key)
  if not r or isExpired(r) then return nil end
  if rare and r.seq == rare.replaces and isFinished(r) and not holdsOrder(r) then return nil end
  -- Calling an event a duplicate when its content was evicted would lose it for good.
  if r.size > 0 and not expires(r) and not hasContent(r) then return nil end
  if r.token == token and r.state ~= 'done' then return r.state == 'running' and 'leased' or 'stored' end
  if r.state == 'running' and r.size == 0 then return r.at <= now and 'lapsed' or 'in_progress' end
  return 'duplicate'
end

local function finish(r, finished)
  r.state, r.history, r.finishedAt = finished.state, finished.history, now
  r.at = finished.retentionMs and after(finished.retentionMs)
  if r.state == 'dead' and finished.error then fail(r, finished.error) end
end

local function insert(key, token, rare, type, tenant, receivedAt, summary, queue, leaseMs, contentPlace)
  rare = rare or PLAIN
  if get(key) then delete(get(key)) end
  local content = ARGV[contentPlace]
  local r = { key = key, state = 'pending', seq = nextSeq(), receivedAt = receivedAt, attempts = 0,
    token = token, type = type, tenant = tenant, size = 0, summary = summary, history = '',
    tags = rare.tags[1] and rare.tags }
  create(r)
  setContent(r, content)
  if rare.finished then
    finish(r, rare.finished)
    return 'stored'
  end

  r.queue = queue
  if content and rare.order ~= '' then
    r.order = rare.order
    if rare.version == 'arrival' then r.byArrival = true else r.version = rare.version end
  end
  enqueue(r)
  if content and (leaseMs == 0 or not r.at or isSuperseded(r)) then return 'stored' end
  r.state, r.at, r.attempts = 'running', after(leaseMs), 1
  return 'leased'
end

local answers, isAnyNew = {}, false
for i, entry in ipairs(request.entries) do
  answers[i] = answerToCopy(unpack(entry))
  isAnyNew = isAnyNew or not answers[i]
end

-- A batch that Redis has no room for, or that could not be confirmed, is refused before any of it is
-- written. A refused event then holds no lease, which would have cost it an attempt.
local refusal = isAnyNew and refusalOfWrites()
if refusal then return redis.error_reply(refusal) end
local wanted, shortage = replicasToAwait()
if shortage then return redis.error_reply(shortage) end

for i, entry in ipairs(request.entries) do
  answers[i] = answers[i] or insert(unpack(entry))
end
if isAnyNew then commit() end
return confirmable(answers, wanted)
