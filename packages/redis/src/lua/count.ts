import { script, type Script } from '../script.js';

/** Request: `{ tenant? }`. Reply: JSON `Counts`. */
export const COUNT: Script = script(/* lua */ `
local counts = {}
for _, state in ipairs(STATES) do
  counts[state] = 0
  for _, tenant in ipairs(tenantsOf(request.tenant)) do
    counts[state] = counts[state] + redis.call('ZCARD', indexOf(state, tenant))
  end
end
return cjson.encode(counts)
`);
