-- A counter's id is its series, its period and its name. COUNTERS holds its figures, COUNTER_INDEX
-- sorts the ids, and COUNTER_EXPIRY scores them by when they may be pruned.
local COUNTERS, COUNTER_INDEX = SCOPE .. ':counters', SCOPE .. ':counter-index'
local COUNTER_EXPIRY = SCOPE .. ':counter-expiry'

local function periodOf(series, at)
  return string.format('%s %016d ', series, math.max(math.min(math.ceil(at), 9e15), 0))
end
