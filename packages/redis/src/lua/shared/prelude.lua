-- Starts every script. KEYS[1] is the scope's own hash. Every other key is named after it, and so
-- shares its cluster slot and the client's keyPrefix. ARGV[1] is the request, as JSON. ARGV[2] names
-- the call's receipt, if it has one. Contents follow.

-- The revision of the keys that this code writes, and the oldest whose code may use them.
local REVISION, FORMAT = 2, 2

local SCOPE = KEYS[1]
local RECEIPT = SCOPE .. ':receipt:' .. ARGV[2]
local request = cjson.decode(ARGV[1])

local format, revision, lastSeq = unpack(redis.call('HMGET', SCOPE, 'format', 'revision', 'seq'))
if format and (tonumber(format) or math.huge) > REVISION then
  return redis.error_reply('FORMAT ' .. format)
end
-- Nil for a new scope. Format 1 is also known by its records, in case its hash was evicted.
revision = tonumber(revision or format)
  or (redis.call('EXISTS', SCOPE .. ':records') == 1 and 1 or nil)
if revision and revision < REVISION and not request.migrating then
  return redis.error_reply('BEHIND ' .. revision)
end

local clock = redis.call('TIME')
local now = clock[1] * 1000 + math.floor(clock[2] / 1000)

-- Stops at the last moment that a JavaScript Date can hold. Infinity arrives as null.
local function after(ms)
  if ms == cjson.null or now + ms > 8.64e15 then return 8.64e15 end
  return ms % 1 == 0 and now + ms or now + math.ceil(ms)
end

-- cjson and `..` keep only 14 digits of a number.
local function digits(number) return string.format('%d', number) end

-- cjson takes an empty table for an object.
local function jsonArray(list) return #list > 0 and cjson.encode(list) or '[]' end

-- A full Redis refuses a script only at its first write, and only if that write could add data.
-- Opening with one that cannot lets the work that frees memory go on.
local function runEvenIfFull() redis.call('HDEL', SCOPE, '') end

-- When a reply is lost, the driver sends the call again. Its receipt says that it has run.
local function leaveReceipt(text) redis.call('SET', RECEIPT, text, 'PX', 30000) end

-- Runs `work` unless this call has already run, and gives its reply either way.
local function once(work)
  local reply = redis.call('GET', RECEIPT)
  if not reply then
    runEvenIfFull()
    reply = work()
    leaveReceipt(reply)
  end
  return reply
end
