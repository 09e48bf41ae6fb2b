-- Request: the entries, each with the place of its content in ARGV. Reply: JSON `Inserted[]`.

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

local function insert(entry)
  local content = entry.content and ARGV[entry.content]
  local r = { key = entry.key, state = 'pending', seq = nextSeq(), receivedAt = entry.receivedAt,
    at = nil, attempts = 0, token = entry.token, type = entry.type, tenant = entry.tenant, size = 0,
    summary = entry.summary, history = '', tags = entry.tags, queue = entry.queue,
    order = content and entry.order, edited = true }
  local first = joinOrder(r)
  create(r)
  setContent(r, content)
  if r.order and entry.version then setVersion(r, entry.version) end
  if not content or (first and entry.leaseMs ~= 0 and not isSuperseded(r)) then
    r.state, r.at, r.attempts = 'running', after(entry.leaseMs), 1
    return 'leased'
  end
  if first then r.at = now end
  return 'stored'
end

preload(request)
local answers, admitted = {}, false
for i, entry in ipairs(request) do
  local old = get(entry.key)
  answers[i] = answerFor(old, entry.token)
  if not answers[i] then
    if not admitted then
      -- The first write: a full Redis refuses the batch here, before anything has changed.
      admitted = redis.call('HSETNX', SCOPE, 'format', FORMAT)
      dropOrphans()
    end
    if old then delete(old) end
    answers[i] = insert(entry)
  end
end
commit()
if ARGV[2] ~= '' then
  runEvenIfFull()
  leaveReceipt('')
end
return jsonArray(answers)
