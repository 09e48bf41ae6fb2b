import { script, type Script } from '../script.js';
import { DUE } from './shared/due.js';
import { LINES } from './shared/lines.js';
import { RECORDS } from './shared/records.js';

/** Request: `{ limit }`. Reply: how many records were deleted. */
export const PRUNE: Script = script(
  RECORDS,
  LINES,
  DUE,
  /* lua */ `
runEvenIfFull()
local deleted = eachDue(EXPIRY, 0, request.limit, function(r)
  if not isExpired(r) then return false end
  forget(r)
  return true
end)
commit()
return deleted
`,
);
