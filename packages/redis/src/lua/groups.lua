-- Request: `{ state, tenant?, after? }`. Reply: JSON tallies of records in that state that share a
-- tenant, a type and an error, as log.ts reads them, and then the `after` of the next call, if any.
-- The tenant `*` stands for all tenants together.

local MAX_TALLIES = 1000
local tallies = {}

-- Each group's range holds its `due` entries and, if it is failing, its `first` and `last` ones.
local function tallyGroups(index)
  local min, max = rangeOf(request.tenant and request.tenant .. ' ' or '')
  if request.after then min = '(' .. request.after .. ' \255' end
  while true do
    local member = redis.call('ZRANGEBYLEX', index, min, max, 'LIMIT', '0', '1')[1]
    if not member then return nil end
    local group, error = string.match(member, '^([^ ]* [^ ]* ([^ ]*))')
    local dueAt, _, sample = parseMember(member, group .. ' due ')
    min = '(' .. group .. ' \255'
    local entries = redis.call('ZLEXCOUNT', index, '[' .. member, min)
    local tally = { group, entries, sample, dueAt < math.huge and dueAt }
    if error ~= '!' then
      local last = redis.call('ZREVRANGEBYLEX', index, min, '-', 'LIMIT', '0', '1')[1]
      tally[2] = entries / 3
      tally[5] = parseMember(firstIn(index, group .. ' first '), group .. ' first ')
      tally[6], _, tally[3] = parseMember(last, group .. ' last ')
    end
    tallies[#tallies + 1] = tally
    if #tallies == MAX_TALLIES then return group end
  end
end

-- Each record is a tally of its own. `after` is a rank in the index.
local function tallyRunning()
  local from = tonumber(request.after) or 0
  local members = redis.call('ZRANGE', LOG.running, from, from + MAX_TALLIES - 1)
  for _, member in ipairs(members) do
    local prefix, tenant = string.match(member, '^(tenant=([^ ]*) )')
    local _, _, key = parseMember(member, prefix)
    local r = tenant == (request.tenant or tenant) and get(key)
    if r then
      local failure = r.failure or {}
      tallies[#tallies + 1] = { groupOf(r, tenant), 1, key, false, failure.firstAt, failure.lastAt }
    end
  end
  return members[MAX_TALLIES] and digits(from + MAX_TALLIES)
end

local more
if request.state == 'running' then more = tallyRunning() else more = tallyGroups(GROUPS[request.state]) end
return { jsonArray(tallies), more }
