-- Request: `{ tenant? }`. Reply: JSON `Counts`.

local counts = { pending = 0, done = 0, dead = 0 }
counts.running = request.tenant and #runningRecords(request.tenant)
  or redis.call('ZCARD', LEASES) + redis.call('ZCARD', CLAIMS)
for _, tenant in ipairs(request.tenant and { request.tenant } or { '', '*' }) do
  counts.done = counts.done + (redis.call('HGET', DONE_COUNTS, tenant) or 0)
  for _, state in ipairs({ 'pending', 'dead' }) do
    counts[state] = counts[state] + redis.call('ZLEXCOUNT', LOG[state], rangeOf('tenant=' .. tenant .. ' '))
  end
end
return cjson.encode(counts)
