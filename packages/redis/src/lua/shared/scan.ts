/** Walks the indexes, which are scored by `seq`. */
export const SCAN: string = /* lua */ `
-- The records among the next 'count' index entries past 'cursor', and the cursor to go on from
-- if there are more. An entry that outlived an evicted record is removed.
local function scan(states, tenant, oldestFirst, cursor, count)
  local command, from, to = 'ZREVRANGEBYSCORE', '+inf', '-inf'
  if oldestFirst then command, from, to = 'ZRANGEBYSCORE', '-inf', '+inf' end
  if cursor then from = '(' .. cursor end

  local entries = {}
  for _, state in ipairs(states) do
    for _, part in ipairs(tenantsOf(tenant)) do
      local index = indexOf(state, part)
      local found = redis.call(command, index, from, to, 'WITHSCORES', 'LIMIT', 0, count + 1)
      for i = 1, #found, 2 do
        entries[#entries + 1] = { key = found[i], seq = tonumber(found[i + 1]), state = state, index = index }
      end
    end
  end
  local sign = oldestFirst and 1 or -1
  table.sort(entries, function(a, b) return sign * a.seq < sign * b.seq end)

  local keys, records = {}, {}
  for i = 1, math.min(count, #entries) do keys[i] = entries[i].key end
  preload(keys)
  for i, key in ipairs(keys) do
    local r, entry = get(key), entries[i]
    if r and r.state == entry.state and tonumber(r.seq) == entry.seq then
      records[#records + 1] = r
    else
      redis.call('ZREM', entry.index, key)
    end
  end
  return records, #entries > count and string.format('%d', entries[count].seq) or nil
end
`;
