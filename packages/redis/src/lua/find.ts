import { script, type Script } from '../script.js';
import { RECORDS } from './shared/records.js';

/** Request: `{ key }`. Reply: one row with any content, or none. */
export const FIND: Script = script(
  RECORDS,
  /* lua */ `
local r = get(request.key)
if not r then return {} end
local content = r.hasContent and redis.call('HGET', CONTENTS, r.key)
r.hasContent = content ~= false
return { rowOf(r, content) }
`,
);
