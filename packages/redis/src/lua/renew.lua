-- Request: the renewals. Reply: JSON `boolean[]`.

runEvenIfFull()
preload(keysOf(request))
local answers = {}
for i, renewal in ipairs(request) do
  local r = get(renewal.key)
  answers[i] = isRunningUnder(r, renewal.token)
  if answers[i] then
    edit(r)
    r.at, r.history = after(renewal.leaseMs), renewal.history or r.history
  end
end
commit()
if ARGV[2] ~= '' then leaveReceipt('') end
return jsonArray(answers)
