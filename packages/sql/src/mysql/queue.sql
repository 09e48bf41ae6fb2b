-- name: renew
UPDATE {{events}} FORCE INDEX (by_key) SET due = {{due}}, history = {{history}}
WHERE {{owned}} AND phase IN ('running', 'claimed')

-- name: running
SELECT {{key}} AS event_key FROM {{events}} FORCE INDEX (by_key)
WHERE {{owned}} AND phase IN ('running', 'claimed')

-- name: due
(
  SELECT {{place}} AS place, due, seq FROM {{events}} FORCE INDEX (by_due)
  WHERE scope = {{scope}} AND phase = 'ready' AND queue = {{queue}} AND due <= {{now}}
    AND seq NOT IN ({{tried}})
  ORDER BY due, seq LIMIT {{limit}}
)

-- name: lockDue
SELECT seq, size, queue FROM {{events}} FORCE INDEX (PRIMARY)
WHERE seq IN ({{seqs}}) AND phase = 'ready' AND due <= {{now}}
FOR UPDATE SKIP LOCKED

-- name: start
UPDATE {{events}} FORCE INDEX (PRIMARY)
SET phase = 'running', queue = X'', attempts = attempts + 1, token = {{token}}, due = {{due}}
WHERE seq IN ({{seqs}})

-- name: started
SELECT {{row}}, meta, `body`, {{superseded}} AS superseded
FROM {{events}} AS stored_event FORCE INDEX (PRIMARY)
WHERE seq IN ({{seqs}}) AND phase = 'running' AND token = {{token}}

-- name: poll
-- The queues in one stretch of the index, and a row without a queue for the oldest lease.
SELECT {{now}} AS now, queue, MIN(due) AS due, COUNT(*) AS entries FROM (
  SELECT queue, due FROM {{events}} FORCE INDEX (by_due)
  WHERE scope = {{scope}} AND phase = 'ready' AND {{onward}}
  ORDER BY queue, due LIMIT {{limit}}
) AS stretch
GROUP BY queue
UNION ALL
SELECT {{now}}, NULL, (
  SELECT due FROM {{events}} FORCE INDEX (by_due)
  WHERE scope = {{scope}} AND phase = 'running' AND queue = X'' AND due <= {{now}}
  ORDER BY due LIMIT 1
), 0
ORDER BY queue

-- name: lapsed
SELECT {{row}}, token FROM {{events}} FORCE INDEX (by_due)
WHERE scope = {{scope}} AND phase = {{phase}} AND queue = X'' AND due <= {{now}}
ORDER BY due, seq LIMIT {{limit}}
