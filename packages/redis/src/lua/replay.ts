import { script, type Script } from '../script.js';
import { LINES } from './shared/lines.js';
import { RECORDS } from './shared/records.js';

/** Request: `{ key, lane }`. Reply: 1 if the record is now pending, or else 0. */
export const REPLAY: Script = script(
  RECORDS,
  LINES,
  /* lua */ `
local r = get(request.key)
if not r or isQueued(r) or isExpired(r) then return 0 end
if redis.call('HEXISTS', CONTENTS, r.key) == 0 or not r.hasContent then return 0 end

runEvenIfFull()
edit(r)
r.seq = nextSeq()
r.at = joinLine(r) and now or 0
r.state, r.attempts, r.token, r.lane = 'pending', 0, '', request.lane
commit()
return 1
`,
);
