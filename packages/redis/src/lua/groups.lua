-- Request: `{ state, tenant?, after? }`. Reply: JSON, with up to MAX_GROUPS tallies of the records in
-- that state that share a tenant, a type and an error, and then the `after` of the next call, if any.

local MAX_GROUPS = 1000
local index, failures = GROUPS[request.state], FAILURES[request.state]
local min, max = rangeOf(request.tenant and request.tenant .. ' ' or '')
if request.after then min = '(' .. request.after .. '\255' end

local tallies = {}
while true do
  local first = redis.call('ZRANGEBYLEX', index, min, max, 'LIMIT', '0', '1')[1]
  if not first then return { jsonArray(tallies) } end
  local group = string.match(first, '^[^ ]* [^ ]* [^ ]* ')
  local dueAt, _, sample = parseMember(first, group)
  min = '(' .. group .. '\255'
  local tally = { group, redis.call('ZLEXCOUNT', index, '[' .. group, min), sample, dueAt < math.huge and dueAt }

  if string.sub(group, -2) ~= '! ' then
    local earliest = firstIn(failures, group .. 'first ')
    local low, high = rangeOf(group .. 'last ')
    local latest = redis.call('ZREVRANGEBYLEX', failures, high, low, 'LIMIT', '0', '1')[1]
    if earliest and latest then -- or else they were evicted
      tally[5] = parseMember(earliest, group .. 'first ')
      tally[6], _, tally[3] = parseMember(latest, group .. 'last ')
    end
  end
  tallies[#tallies + 1] = tally
  if #tallies == MAX_GROUPS then return { jsonArray(tallies), group } end
end
