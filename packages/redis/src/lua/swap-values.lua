-- Request: `{ set, swaps }`. Reply: `boolean[]`, to be confirmed.

local hash = valuesOf(request.set)

local function apply(swap)
  if liveText(redis.call('HGET', hash, swap.key)) ~= swap.from then return false end
  local expiresAt = swap.to and swap.ttlMs and after(swap.ttlMs)
  if swap.to then
    redis.call('HSET', hash, swap.key, cmsgpack.pack(swap.to, expiresAt))
  else
    redis.call('HDEL', hash, swap.key)
  end
  local member = request.set .. ' ' .. swap.key
  if expiresAt then
    redis.call('ZADD', VALUE_EXPIRY, expiresAt, member)
  else
    redis.call('ZREM', VALUE_EXPIRY, member)
  end
  return true
end

return confirmableOnce(function()
  local answers = {}
  for i, swap in ipairs(request.swaps) do answers[i] = apply(swap) end
  return jsonArray(answers)
end)
