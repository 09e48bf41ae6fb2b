import { script, type Script } from '../script.js';
import { LINES } from './shared/lines.js';
import { RECORDS } from './shared/records.js';
import { SCAN } from './shared/scan.js';

/** Puts the next few unfinished records back in any sorted set that eviction took from them. */
export const REPAIR: Script = script(
  RECORDS,
  LINES,
  SCAN,
  /* lua */ `
runEvenIfFull()
local from = redis.call('HGET', SCOPE, 'repaired')
local records, cursor = scan({ 'pending', 'running' }, nil, true, from, 100)
for _, r in ipairs(records) do
  edit(r)
  if r.order ~= '' then
    redis.call('ZADD', lineOf(r.order), r.seq, r.key)
    advance(r.order)
  end
end
commit()
if cursor then redis.call('HSET', SCOPE, 'repaired', cursor) else redis.call('HDEL', SCOPE, 'repaired') end
`,
);
