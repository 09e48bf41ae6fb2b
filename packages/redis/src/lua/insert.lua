-- Request: the entries, as `packEntries` in wire.ts lays them out. Reply: JSON `Inserted[]`.

-- The caller must first list a new scope, whose list is in another slot.
if not revision then return redis.error_reply('UNLISTED scope') end

-- Nil if the key is free.
local function answerFor(r, token)
  if not r or isExpired(r) then return nil end
  -- Calling an event a duplicate when its content was evicted would lose it for good.
  if r.size > 0 and r.state ~= 'done' and redis.call('HEXISTS', CONTENTS, r.key) == 0 then
    return nil
  end
  if isRunningUnder(r, token) then return 'leased' end
  if r.state == 'pending' and r.token == token then return 'stored' end
  if r.state == 'running' and r.size == 0 then return r.at <= now and 'lapsed' or 'in_progress' end
  return 'duplicate'
end

local function insert(key, token, type, tenant, receivedAt, summary, queue, leaseMs, contentAt, rare)
  local content = ARGV[contentAt]
  local r = { key = key, state = 'pending', seq = nextSeq(), receivedAt = receivedAt, at = nil,
    attempts = 0, token = token, type = type, tenant = tenant, size = 0, summary = summary,
    history = '', queue = queue, edited = true }
  if rare then r.tags, r.order = rare.tags, content and rare.order end
  local first = joinOrder(r)
  create(r)
  setContent(r, content)
  if r.order and rare.version then setVersion(r, rare.version) end
  if not content or (first and leaseMs ~= 0 and not isSuperseded(r)) then
    r.state, r.at, r.attempts = 'running', after(leaseMs), 1
    return 'leased'
  end
  if first then r.at = now end
  return 'stored'
end

local FIELDS = 10
local keys, answers, admitted = {}, {}, false
for i = 1, #request / FIELDS do keys[i] = request[(i - 1) * FIELDS + 1] end
preload(keys)
for i, key in ipairs(keys) do
  local old, start = get(key), (i - 1) * FIELDS
  answers[i] = answerFor(old, request[start + 2])
  if not answers[i] then
    if not admitted then
      -- The first write: a full Redis refuses the batch here, before anything has changed.
      admitted = redis.call('HSETNX', SCOPE, 'format', FORMAT)
      dropOrphans()
    end
    if old then delete(old) end
    answers[i] = insert(unpack(request, start + 1, start + FIELDS))
  end
end
commit()
if ARGV[2] ~= '' then
  runEvenIfFull()
  leaveReceipt('')
end
return jsonArray(answers)
