-- Request: the changes. Reply: JSON `boolean[]`.

local changes = {}

local function clearFailure(r) r.error, r.firstFailedAt, r.lastFailedAt = nil, nil, nil end

function changes.replayed(r, change)
  if not isFinished(r) or isExpired(r) or r.size == 0 then return false end
  if redis.call('HEXISTS', CONTENTS, r.key) == 0 then return false end
  edit(r)
  leaveOrder(r)
  clearFailure(r)
  r.state, r.seq, r.attempts, r.token, r.finishedAt = 'pending', nextSeq(), 0, '', nil
  r.queue, r.history = change.queue, change.history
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
  clearFailure(r)
  setContent(r, nil)
  r.tags, r.queue, r.order, r.version = nil, nil, nil, nil
  r.summary, r.history, r.at = change.summary, change.history, r.at or after(change.retentionMs)
  return true
end

return once(function()
  preload(request)
  local answers = {}
  for i, change in ipairs(request) do
    local r = get(change.key)
    answers[i] = r and r.seq == change.seq and r.state == change.state and changes[change.to](r, change)
  end
  commit()
  return jsonArray(answers)
end)
