/** A script stops starting records at this much content, since it holds up the whole server. */
export const MAX_REPLY_BYTES: number = 8 * 1024 * 1024;

/** Walks the sorted sets that are scored by time. */
export const DUE: string = /* lua */ `
-- Entries that outlive an evicted record are cleared on the way, up to this many in one call.
local MAX_STRAYS = 2000
local bytesLeft = ${MAX_REPLY_BYTES}

local function unindex(key)
  for _, state in ipairs(STATES) do
    for _, tenant in ipairs(tenantsOf(nil)) do removeFrom(indexOf(state, tenant), key) end
  end
end

-- Offers the records that are due in a set, oldest first, until 'accept' has said true 'limit'
-- times or the reply is full. A member is 'skip' characters and then a key. Gives the number accepted.
local function eachDue(set, skip, limit, accept)
  local accepted, seen = 0, 0
  while accepted < limit and seen - accepted < MAX_STRAYS do
    local wanted, keys = limit - accepted, {}
    local members = redis.call('ZRANGEBYSCORE', set, '-inf', now, 'LIMIT', seen, wanted)
    for i, member in ipairs(members) do keys[i] = string.sub(member, skip + 1) end
    preload(keys)
    for i, member in ipairs(members) do
      local r = get(keys[i])
      if r and accept(r, member) then accepted = accepted + 1 else removeFrom(set, member) end
      if not r then unindex(keys[i]) end
      if bytesLeft <= 0 then return accepted end
    end
    if #members < wanted then break end
    seen = seen + wanted
  end
  return accepted
end

-- Runs a record under the request's token, and adds it to 'rows'. One whose content was evicted
-- is forgotten instead, so that a redelivery is taken as new.
local function start(r, addedAttempts, rows)
  local content = redis.call('HGET', CONTENTS, r.key)
  if not content then
    forget(r)
    return false
  end
  edit(r)
  r.state, r.token, r.at = 'running', request.token, after(request.leaseMs)
  r.attempts = r.attempts + addedAttempts
  rows[#rows + 1] = rowOf(r, content)
  bytesLeft = bytesLeft - #content
  return true
end
`;
