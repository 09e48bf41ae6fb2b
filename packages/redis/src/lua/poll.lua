-- Reply: JSON, with the time, each due queue followed by its due time, and the oldest lapsed lease.

local due = redis.call('ZRANGEBYSCORE', QUEUES, '-inf', now, 'WITHSCORES')
local lapsedAt = redis.call('ZRANGEBYSCORE', LEASES, '-inf', now, 'WITHSCORES', 'LIMIT', 0, 1)[2]
return '[' .. now .. ',' .. jsonArray(due) .. ',' .. (lapsedAt or 'null') .. ']'
