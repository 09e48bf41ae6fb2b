-- Statements name their index, so that no plan depends on statistics. Those that every event passes
-- through say OR FAIL: an error rolls the whole transaction back, so they need no journal of their own.

-- name: existing
SELECT seq, phase, token, order_key, size, coalesce(due <= @now, 0) AS passed
FROM "{{table}}" INDEXED BY {{table}}_key WHERE event_key = @key AND scope = @scope

-- name: insert
INSERT OR FAIL INTO "{{table}}" (scope, event_key, phase, due, token, attempts, queue, order_key,
  version, type, tenant, received_at, finished_at, size, summary)
VALUES (@scope, @key, @phase, @due, @token, @attempts, @queue, @order, @version, @type,
  @tenant, @receivedAt, @now, @size, @summary)
ON CONFLICT (event_key, scope) DO NOTHING

-- name: addContent
INSERT OR IGNORE INTO {{table}}_content VALUES (@seq, @meta, coalesce(@body, x''))

-- name: addTags
INSERT INTO {{table}}_tags SELECT @seq, value, @scope, @phase, @receivedAt FROM json_each(@tags)

-- name: remove
DELETE FROM "{{table}}" WHERE seq = @seq

-- name: renew
UPDATE "{{table}}" INDEXED BY {{table}}_key SET due = @due, history = coalesce(@history, history)
WHERE event_key = @key AND scope = @scope AND token = @token AND phase IN ('running', 'claimed')

-- name: finish
-- `leases` is a JSON object of tokens by key.
UPDATE OR FAIL "{{table}}"
SET phase = 'done', due = @due, finished_at = @now, history = coalesce(@history, history),
  size = iif(@keep, iif(size, size, @size), 0), error = NULL, failing_since = NULL, failed_at = NULL
WHERE seq IN (
  SELECT seq FROM json_each(@leases) AS lease CROSS JOIN "{{table}}" INDEXED BY {{table}}_key
  WHERE event_key = lease.key AND scope = @scope AND token = lease.value
    AND phase IN ('running', 'claimed') AND order_key = @order
)
RETURNING event_key

-- name: fail
UPDATE "{{table}}"
SET phase = @phase, due = @due, queue = @queue, token = '', finished_at = @now,
  attempts = max(attempts - @refund, 0), history = coalesce(@history, history),
  error = coalesce(@error, error),
  failing_since = coalesce(failing_since, iif(@error IS NULL, NULL, @now)),
  failed_at = iif(@error IS NULL, failed_at, @now)
WHERE seq = @seq

-- name: due
SELECT seq, size FROM "{{table}}" INDEXED BY {{table}}_due
WHERE scope = @scope AND phase = 'ready' AND queue = @queue AND due <= @now
ORDER BY due, seq LIMIT @limit

-- name: taken
SELECT event_key, record.type, tenant, received_at, summary, attempts + 1 AS attempts, history, size, queue,
  meta, body, version < highest AS superseded
FROM json_each(@seqs) AS chosen
CROSS JOIN "{{table}}" AS record ON record.seq = chosen.value
LEFT JOIN {{table}}_content USING (seq)
LEFT JOIN {{table}}_versions USING (scope, order_key)

-- name: lease
UPDATE "{{table}}" SET phase = 'running', queue = '', token = @token, due = @due, attempts = attempts + 1
WHERE seq IN (SELECT value FROM json_each(@seqs))

-- name: dueQueues
-- Steps from the first record of one queue to the first of the next.
WITH RECURSIVE firsts (queue, due) AS (
  SELECT queue, due FROM "{{table}}" WHERE seq = (
    SELECT seq FROM "{{table}}" INDEXED BY {{table}}_due
    WHERE scope = @scope AND phase = 'ready' ORDER BY queue, due LIMIT 1
  )
  UNION ALL
  SELECT following.queue, following.due FROM firsts CROSS JOIN "{{table}}" AS following ON following.seq = (
    SELECT seq FROM "{{table}}" INDEXED BY {{table}}_due
    WHERE scope = @scope AND phase = 'ready' AND queue > firsts.queue ORDER BY queue, due LIMIT 1
  )
)
SELECT queue, due FROM firsts WHERE due <= @now

-- name: lapsed
SELECT * FROM "{{table}}" INDEXED BY {{table}}_due
WHERE scope = @scope AND phase = @phase AND queue = '' AND due <= @now ORDER BY due, seq LIMIT @limit
