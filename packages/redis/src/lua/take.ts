import { script, type Script } from '../script.js';
import { DUE } from './shared/due.js';
import { LINES } from './shared/lines.js';
import { RECORDS } from './shared/records.js';

/** Request: a `TakeRequest`, its `lane`, and an id for this `call`. Reply: rows with content. */
export const TAKE: Script = script(
  RECORDS,
  LINES,
  DUE,
  /* lua */ `
runEvenIfFull()
local rows = {}
-- When a reply is lost the driver sends the call again. Its receipt gives it the same records,
-- which would otherwise each use up an attempt without having run.
local RECEIPT = SCOPE .. ':receipt:' .. request.call
local receipt = redis.call('GET', RECEIPT)

if receipt then
  for _, key in ipairs(cmsgpack.unpack(receipt)) do
    local r = get(key)
    if isHeldBy(r, request.token) then start(r, 0, rows) end
  end
else
  local keys = {}
  eachDue(queueOf(request.lane), 16, request.limit, function(r, member)
    local current = r.state == 'pending' and r.seq .. r.key == member
    if not (current and start(r, 1, rows)) then return false end
    keys[#keys + 1] = r.key
    return true
  end)
  if #keys > 0 then redis.call('SET', RECEIPT, cmsgpack.pack(keys), 'PX', 30000) end
end

touchedLanes[request.lane] = true
commit()
return rows
`,
);
