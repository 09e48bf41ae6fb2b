-- Puts the next few unfinished records of each state back in any index that eviction took.

local BATCH = 100

local function repair(state)
  local cursor = 'repaired-' .. state
  local last = redis.call('HGET', SCOPE, cursor)
  local members = redis.call('ZRANGEBYLEX', LOG[state], last and '(' .. last or '-', '+', 'LIMIT', 0, BATCH)
  for _, member in ipairs(members) do
    local _, _, key = parseMember(member, string.match(member, '^[^ ]* '))
    local r = get(key)
    if r and r.state == state then
      edit(r)
      if r.order then redis.call('ZADD', ORDER, '0', orderMember(r)) end
    end
  end
  if members[BATCH] then
    redis.call('HSET', SCOPE, cursor, members[BATCH])
  elseif last then
    redis.call('HDEL', SCOPE, cursor)
  end
end

runEvenIfFull()
dropOrphans()
repair('running')
repair('pending')
for _, r in ipairs(edited) do
  if r.order then advance(r.order) end
end
commit()
