-- Request: `{ series, since, until, after? }`. Reply: JSON, with up to MAX_COUNTERS counters, and
-- then the `after` of the next call, if any.

local MAX_COUNTERS = 1000
local min = request.after and '(' .. request.after or '[' .. periodOf(request.series, tonumber(request.since) or 0)
local max = '(' .. periodOf(request.series, tonumber(request['until']) or math.huge)

local counters = {}
local ids = redis.call('ZRANGEBYLEX', COUNTER_INDEX, min, max, 'LIMIT', 0, MAX_COUNTERS)
for _, id in ipairs(ids) do
  local stored = redis.call('HGET', COUNTERS, id)
  if stored then
    local at, name = string.match(id, ' (%d+) (.*)')
    local count, firstAt, lastAt, note = cmsgpack.unpack(stored)
    counters[#counters + 1] = { series = request.series, at = tonumber(at), name = name, count = count,
      firstAt = firstAt, lastAt = lastAt, note = note }
  end
end
return { jsonArray(counters), ids[MAX_COUNTERS] }
