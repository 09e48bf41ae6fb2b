-- name: insert
INSERT INTO {{events}} (
  phase, due, attempts, queue, scope, packed_key, token, type, tenant, received_at, order_key,
  version, size, summary, meta, `body`
)
VALUES {{rows}} {{onDuplicate}}

-- name: existing
SELECT seq, {{key}} AS event_key, phase, token, due <= {{now}} AS passed, version,
  {{now}} AS now
FROM {{events}} FORCE INDEX (by_key)
WHERE {{keyed}} {{locking}}

-- name: tag
INSERT INTO {{table}}_tags (seq, tag, scope, received_at) VALUES {{rows}}
ON DUPLICATE KEY UPDATE seq = seq

-- name: place
-- Gives ordered records, which go in as blocked, their phase and version.
UPDATE {{events}} FORCE INDEX (PRIMARY)
SET phase = {{phase}}, due = {{due}}, attempts = {{attempts}}, queue = {{queue}}, version = {{version}}
WHERE seq IN ({{seqs}})
