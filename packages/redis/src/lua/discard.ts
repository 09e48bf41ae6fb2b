import { script, type Script } from '../script.js';
import { LINES } from './shared/lines.js';
import { RECORDS } from './shared/records.js';

/** Request: `{ key }`. Reply: 1 if the record was deleted, or else 0. */
export const DISCARD: Script = script(
  RECORDS,
  LINES,
  /* lua */ `
local r = get(request.key)
if not r or r.state == 'running' then return 0 end

runEvenIfFull()
forget(r)
commit()
return 1
`,
);
