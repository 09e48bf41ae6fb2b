-- Request: `{ counters, retentionMs }`.

return once(function()
  for _, added in ipairs(request.counters) do
    local id = periodOf(added.series, added.at) .. added.name
    local stored = redis.call('HGET', COUNTERS, id)
    local count, firstAt, lastAt, note = 0, added.firstAt, added.lastAt, ''
    if stored then count, firstAt, lastAt, note = cmsgpack.unpack(stored) end
    redis.call('HSET', COUNTERS, id, cmsgpack.pack(count + added.count, math.min(firstAt, added.firstAt),
      math.max(lastAt, added.lastAt), stored and note or added.note))
    redis.call('ZADD', COUNTER_INDEX, '0', id)
    redis.call('ZADD', COUNTER_EXPIRY, after(request.retentionMs), id)
  end
  return ''
end)
