/** The version of the stored format. Change it with any key name or record field. */
export const FORMAT = 1;

/**
 * Starts every script. KEYS[1] is the scope's own hash. Every other key is named after it, and so
 * shares its cluster slot and the client's `keyPrefix`. ARGV[1] is the request, as JSON.
 */
export const PRELUDE: string = /* lua */ `
local FORMAT = '${FORMAT}'
local SCOPE = KEYS[1]
local RECORDS, CONTENTS = SCOPE .. ':records', SCOPE .. ':contents'
local LEASES, EXPIRY, LANES = SCOPE .. ':leases', SCOPE .. ':expiry', SCOPE .. ':lanes'
local STATES = { 'pending', 'running', 'done', 'dead' }

local format, lastSeq = unpack(redis.call('HMGET', SCOPE, 'format', 'seq'))
if format and format ~= FORMAT then return redis.error_reply('FORMAT ' .. format) end

local request = cjson.decode(ARGV[1])
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)

-- Stops at the last moment that a JavaScript Date can hold. Infinity arrives as null.
local function after(ms)
  return math.min(now + math.ceil(tonumber(ms) or math.huge), 8.64e15)
end

local function queueOf(lane) return SCOPE .. ':due:' .. lane end

-- A batch asks for the same few names many times, and joining strings is slow in Lua.
local indexes = { pending = {}, running = {}, done = {}, dead = {} }
local function indexOf(state, tenant)
  local names = indexes[state]
  names[tenant] = names[tenant] or SCOPE .. ':' .. state .. ':' .. tenant
  return names[tenant]
end

-- The index '' holds the records with no tenant and '*' all the others, so the two hold everything.
local function tenantsOf(filter) return filter and { filter } or { '', '*' } end

-- A full Redis refuses a script only at its first write, and only if that write could add data.
-- Opening with one that cannot lets the work that frees memory go on.
local function runEvenIfFull() redis.call('HDEL', SCOPE, '') end
`;
