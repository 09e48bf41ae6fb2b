import { script, type Script } from '../script.js';
import { LINES } from './shared/lines.js';
import { RECORDS } from './shared/records.js';

/** Request: the settlements, each with the place of any content in ARGV. Reply: JSON `boolean[]`. */
export const SETTLE: Script = script(
  RECORDS,
  LINES,
  /* lua */ `
local function settle(r, s)
  if not isHeldBy(r, s.token) then
    return r and s.to == 'done' and r.state == 'done' and r.token == s.token
  end
  if s.to == 'released' then
    if r.hasContent then return false end
    forget(r)
    return true
  end
  if s.to ~= 'done' and not r.hasContent then return false end

  edit(r)
  if s.to == 'pending' then
    r.at, r.token, r.lane = after(s.delayMs), '', s.lane
    if s.refund then r.attempts = math.max(r.attempts - 1, 0) end
  elseif s.to == 'dead' then
    leaveLine(r)
    r.at, r.token = 0, ''
  else
    leaveLine(r)
    r.at = after(s.retentionMs)
    if not s.keep then
      setContent(r, nil)
    elseif s.content and not r.hasContent then
      setContent(r, ARGV[s.content])
    end
  end
  r.state, r.history = s.to, s.history or r.history
  return true
end

runEvenIfFull()
preloadBatch()
local answers = {}
for i, settlement in ipairs(request) do answers[i] = settle(get(settlement.key), settlement) end
commit()
return cjson.encode(answers)
`,
);
