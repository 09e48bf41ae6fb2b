import { script, type Script } from '../script.js';
import { RECORDS } from './shared/records.js';
import { SCAN } from './shared/scan.js';

/** Request: a `RowQuery`. Reply: the rows, then the cursor if there may be more. */
export const LIST: Script = script(
  RECORDS,
  SCAN,
  /* lua */ `
-- Types have no index, so this bounds the time for which one call holds the server.
local MAX_SCANNED = 1000

local states = request.state and { request.state } or STATES
local count = request.type and MAX_SCANNED or math.min(request.limit, MAX_SCANNED)
local records, cursor = scan(states, request.tenant, request.oldestFirst, request.cursor, count)

local rows, last = {}, nil
for _, r in ipairs(records) do
  if not request.type or r.type == request.type then
    if #rows == request.limit then return { rows, last } end
    rows[#rows + 1], last = rowOf(r), r.seq
  end
end
return { rows, cursor }
`,
);
