-- Request: `{ set, keys? }`. Reply: the time, then JSON pairs of key and text.

local hash, found = valuesOf(request.set), {}
for _, key in ipairs(request.keys or redis.call('HKEYS', hash)) do
  local text = liveText(redis.call('HGET', hash, key))
  if text then found[#found + 1] = { key, text } end
end
return { digits(now), jsonArray(found) }
