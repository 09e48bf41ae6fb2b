-- Request: `{ changes }`. Reply: `boolean[]`, to be confirmed.

-- Each says whether it applied.
local changes = {}

function changes.replayed(r, change)
  if not isFinished(r) or isExpired(r) or not hasContent(r) then return false end
  edit(r)
  if holdsOrder(r) then release(r) end
  r.state, r.seq, r.attempts, r.token, r.finishedAt = 'pending', nextSeq(), 0, '', nil
  r.queue, r.history, r.failure = change.queue, change.history, nil
  enqueue(r)
  return true
end

function changes.discarded(r, change)
  if r.state == 'running' then return false end
  delete(r, change.ran, change.retentionMs)
  return true
end

function changes.skipped(r, change)
  if r.state ~= 'pending' or r.at or not isSuperseded(r) then return false end
  edit(r)
  makeDone(r, false, change.retentionMs, change.keep)
  r.token, r.history = '', change.history
  return true
end

function changes.due(r, change)
  if r.state ~= 'pending' or not r.at or r.at <= now then return false end
  edit(r)
  r.at = now
  if change.refund then r.attempts = math.max(r.attempts - 1, 0) end
  return true
end

function changes.redacted(r, change)
  if not isFinished(r) then return false end
  edit(r)
  leaveOrder(r, true, change.retentionMs)
  setContent(r, nil)
  r.tags, r.queue, r.order, r.version, r.byArrival, r.failure = nil, nil, nil, nil, nil, nil
  r.summary, r.history, r.at = change.summary, change.history, r.at or after(change.retentionMs)
  return true
end

return confirmableOnce(function()
  local answers = {}
  for i, change in ipairs(request.changes) do
    local r = get(change.key)
    answers[i] = r and r.seq == change.seq and r.state == change.state and changes[change.to](r, change)
  end
  commit()
  return jsonArray(answers)
end)
