-- Request: the changes. Reply: JSON `boolean[]`.

local changes = {}

function changes.replayed(r, change)
  if not isFinished(r) or isExpired(r) or r.size == 0 then return false end
  if redis.call('HEXISTS', CONTENTS, r.key) == 0 then return false end
  edit(r)
  leaveOrder(r)
  r.state, r.seq, r.attempts, r.token, r.finishedAt = 'pending', nextSeq(), 0, '', nil
  r.queue, r.history, r.failure = change.queue, change.history, nil
  r.at = joinOrder(r) and now or nil
  return true
end

function changes.discarded(r, change)
  if r.state == 'running' then return false end
  delete(r, change.retentionMs)
  return true
end

function changes.due(r)
  if r.state ~= 'pending' or not r.at or r.at <= now then return false end
  edit(r)
  r.at = now
  return true
end

function changes.redacted(r, change)
  if not isFinished(r) then return false end
  edit(r)
  leaveOrder(r, change.retentionMs)
  setContent(r, nil)
  r.tags, r.queue, r.order, r.version, r.failure = nil, nil, nil, nil, nil
  r.summary, r.history, r.at = change.summary, change.history, r.at or after(change.retentionMs)
  return true
end

return once(function()
  preload(keysOf(request))
  local answers = {}
  for i, change in ipairs(request) do
    local r = get(change.key)
    answers[i] = r and r.seq == change.seq and r.state == change.state and changes[change.to](r, change)
  end
  commit()
  return jsonArray(answers)
end)
