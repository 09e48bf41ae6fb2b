import { script, type Script } from '../script.js';
import { DUE } from './shared/due.js';
import { LINES } from './shared/lines.js';
import { RECORDS } from './shared/records.js';

/** Request: a `TakeRequest`. Reply: rows with content. */
export const RECLAIM: Script = script(
  RECORDS,
  LINES,
  DUE,
  /* lua */ `
runEvenIfFull()
local rows = {}
eachDue(LEASES, 0, request.limit, function(r)
  return r.state == 'running' and r.hasContent and start(r, 0, rows)
end)
commit()
return rows
`,
);
