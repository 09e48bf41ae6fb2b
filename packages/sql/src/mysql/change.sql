-- name: lock
SELECT seq, {{key}} AS event_key, phase, due <= {{now}} AS passed, size, order_key, version, tenant,
  queue IS NULL AS totalled
FROM {{events}} FORCE INDEX (by_key)
WHERE {{keyed}}
FOR UPDATE

-- name: replay
-- Only a new row gets a new seq.
REPLACE INTO {{events}} (
  phase, due, token, attempts, queue, history,
  scope, packed_key, type, tenant, received_at, order_key, version, size, summary, meta, `body`
)
SELECT
  IF(order_key IS NULL, 'ready', 'blocked'), IF(order_key IS NULL, {{now}}, NULL), X'', 0, {{queue}}, {{history}},
  scope, packed_key, type, tenant, received_at, order_key, version, size, summary, meta, `body`
FROM {{events}} FORCE INDEX (PRIMARY)
WHERE seq IN ({{seqs}})
ORDER BY FIELD(seq, {{seqs}})

-- name: moveTags
UPDATE {{table}}_tags AS tags FORCE INDEX (PRIMARY)
SET seq = (
  SELECT replayed.seq FROM {{events}} AS replayed FORCE INDEX (by_key)
  WHERE replayed.scope = {{scope}} AND packed_key = {{packedKey}}
)
WHERE seq IN ({{seqs}})

-- name: makeDue
UPDATE {{events}} FORCE INDEX (PRIMARY) SET due = {{now}} WHERE seq IN ({{seqs}})

-- name: redact
UPDATE {{events}} FORCE INDEX (PRIMARY)
SET due = COALESCE(due, {{due}}), summary = {{summary}}, history = {{history}},
  size = NULL, meta = NULL, `body` = NULL, order_key = NULL, version = NULL,
  error = NULL, first_failed_at = NULL, last_failed_at = NULL
WHERE seq IN ({{seqs}})

-- name: untag
DELETE tags FROM {{table}}_tags AS tags FORCE INDEX (PRIMARY) WHERE seq IN ({{seqs}})
