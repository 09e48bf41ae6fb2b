-- Decides how many replicas a write must reach. replicas.ts says why, and does the waiting.
--
-- The request may have `replicas`, the option, and `counted`, a count for servers that hide theirs.

local REPLICAS = SCOPE .. ':replicas'
-- A replica reports every second, even when it is behind.
local SILENT_SECONDS = 5
-- Sentinel takes about ten seconds to demote the master whose replica it has promoted.
local GONE_FOR_GOOD_MS = 30000

-- The replicas that are in step and answering, or nil if nobody knows.
local function liveReplicas(info)
  local count = tonumber(string.match(info, 'connected_slaves:(%d+)'))
  if not count then return request.counted end
  for state, lag in string.gmatch(info, 'state=([%w_]+),offset=%d+,lag=(%d+)') do
    if state ~= 'online' or tonumber(lag) > SILENT_SECONDS then count = count - 1 end
  end
  return count
end

-- The most replicas that there have been, until fewer have been seen for long enough.
local function expectedReplicas(live)
  local known = redis.call('HMGET', REPLICAS, 'count', 'short-since')
  local count, shortSince = tonumber(known[1]) or 0, tonumber(known[2])
  if live == count and not shortSince then return count end
  -- A clock that was set back must not prolong the wait.
  if live < count and shortSince and math.abs(now - shortSince) < GONE_FOR_GOOD_MS then return count end
  runEvenIfFull()
  if live < count and not shortSince then
    redis.call('HSET', REPLICAS, 'short-since', digits(now))
    return count
  end
  redis.call('DEL', REPLICAS)
  if live > 0 then redis.call('HSET', REPLICAS, 'count', live) end
  return live
end

-- Gives the number to wait for and, if no wait could succeed, an error to reply with.
local function replicasToAwait()
  if request.replicas == 0 then return 0 end
  local info = infoOn('replication')
  -- A demoted master may still hold events that no other server has, so it cannot vouch for a copy.
  if string.find(info, 'role:slave') then return 1, 'READONLY the server is a replica' end
  local live = liveReplicas(info)
  if not live then return request.replicas, not request.replicas and 'UNCOUNTED replicas' end
  local wanted = request.replicas or expectedReplicas(live)
  return wanted, live < wanted and 'SHORT ' .. live .. ' ' .. wanted
end

-- That error, or false. Replicas that are hidden and not yet counted are no shortage.
local function shortageOfReplicas()
  local wanted, shortage = replicasToAwait()
  return wanted and shortage or false
end

-- The reply of a script whose write is to be confirmed.
local function confirmable(answers, wanted)
  if wanted > 0 then
    runEvenIfFull()
    leaveReceipt('')
  end
  return cjson.encode({ answers = answers, wanted = wanted })
end

-- The same for work that `once` must guard, and that is refused unless it could be confirmed.
local function confirmableOnce(work)
  local wanted, shortage = replicasToAwait()
  if shortage then return redis.error_reply(shortage) end
  return '{"answers":' .. once(work) .. ',"wanted":' .. wanted .. '}'
end
