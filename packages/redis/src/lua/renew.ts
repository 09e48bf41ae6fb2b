import { script, type Script } from '../script.js';
import { RECORDS } from './shared/records.js';

/** Request: the renewals. Reply: JSON `boolean[]`. */
export const RENEW: Script = script(
  RECORDS,
  /* lua */ `
runEvenIfFull()
preloadBatch()
local answers = {}
for i, renewal in ipairs(request) do
  local r = get(renewal.key)
  answers[i] = isHeldBy(r, renewal.token)
  if answers[i] then
    edit(r)
    r.at = after(renewal.leaseMs)
  end
end
commit()
return cjson.encode(answers)
`,
);
