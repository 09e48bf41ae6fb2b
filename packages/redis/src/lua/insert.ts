import { script, type Script } from '../script.js';
import { LINES } from './shared/lines.js';
import { RECORDS } from './shared/records.js';

/** Request: the entries, each with the place of its content in ARGV. Reply: JSON `Inserted[]`. */
export const INSERT: Script = script(
  RECORDS,
  LINES,
  /* lua */ `
-- Nil if the key is free.
local function answerFor(r, token)
  if not r or isExpired(r) then return nil end
  -- Calling an event a duplicate when its content was evicted would lose it for good.
  if r.hasContent and r.state ~= 'done' and redis.call('HEXISTS', CONTENTS, r.key) == 0 then
    return nil
  end
  if isHeldBy(r, token) then return 'leased' end
  if r.state == 'pending' and r.token == token then return 'stored' end
  return (r.state == 'running' and not r.hasContent) and 'in_progress' or 'duplicate'
end

local function insert(entry)
  local content = entry.content and ARGV[entry.content]
  local r = { key = entry.key, state = 'pending', seq = nextSeq(), at = 0, attempts = 0,
    token = entry.token, type = entry.type, tenant = entry.tenant, lane = entry.lane,
    order = content and entry.order or '', hasContent = false, summary = entry.summary, history = '' }
  local first = joinLine(r)
  create(r)
  setContent(r, content)
  if first and (entry.leaseMs ~= 0 or not content) then
    r.state, r.at, r.attempts = 'running', after(entry.leaseMs), 1
    return 'leased'
  end
  if first then r.at = now end
  return 'stored'
end

preloadBatch()
local answers, admitted = {}, false
for i, entry in ipairs(request) do
  local old = get(entry.key)
  answers[i] = answerFor(old, entry.token)
  if not answers[i] then
    -- The first write: a full Redis refuses the batch here, before anything has changed.
    admitted = admitted or redis.call('HSET', SCOPE, 'format', FORMAT)
    if old then forget(old) end
    answers[i] = insert(entry)
  end
end
commit()
return cjson.encode(answers)
`,
);
