/** Records with the same order form a line, of which only the head is ever due or running. */
export const LINES: string = /* lua */ `
local function lineOf(order) return SCOPE .. ':line:' .. order end

-- Makes the head of a line due if it was waiting. False if the line is empty.
local function advance(order)
  while true do
    local key = redis.call('ZRANGE', lineOf(order), 0, 0)[1]
    if not key then return false end
    local head = get(key)
    if head and head.order == order and isQueued(head) then
      if head.at == 0 then
        edit(head)
        head.at = now
      end
      return true
    end
    redis.call('ZREM', lineOf(order), key) -- its record was evicted
  end
end

-- True if nothing is ahead of the record.
local function joinLine(r)
  if r.order == '' then return true end
  local occupied = advance(r.order)
  redis.call('ZADD', lineOf(r.order), r.seq, r.key)
  return not occupied
end

local function leaveLine(r)
  if r.order == '' or not isQueued(r) then return end
  redis.call('ZREM', lineOf(r.order), r.key)
  advance(r.order)
end

local function forget(r)
  edit(r)
  leaveLine(r)
  setContent(r, nil)
  r.state, loaded[r.key] = nil, false
end
`;
