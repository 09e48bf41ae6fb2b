-- A set of values is a hash. VALUE_EXPIRY scores `SET KEY` for each value that expires.
local VALUE_EXPIRY = SCOPE .. ':value-expiry'

local function valuesOf(set) return SCOPE .. ':values:' .. set end

-- The text of a stored value, or nil if there is none or it has expired.
local function liveText(packed)
  if not packed then return nil end
  local text, expiresAt = cmsgpack.unpack(packed)
  if not expiresAt or expiresAt > now then return text end
end
