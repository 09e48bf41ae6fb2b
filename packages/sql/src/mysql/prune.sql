-- name: expired
SELECT seq FROM {{events}} FORCE INDEX (by_due)
WHERE scope = {{scope}} AND due <= {{now}}
  AND (phase = 'done' AND (queue IS NULL OR queue = X'') OR phase = 'dead' AND queue = X'')
LIMIT {{limit}}

-- name: lockExpired
SELECT seq, tenant, queue IS NULL AS totalled FROM {{events}} FORCE INDEX (PRIMARY)
WHERE seq IN ({{seqs}}) AND phase IN ('done', 'dead') AND due <= {{now}}
FOR UPDATE {{skipping}}

-- name: remove
DELETE removed, tags FROM {{events}} AS removed FORCE INDEX (PRIMARY)
LEFT JOIN {{table}}_tags AS tags FORCE INDEX (PRIMARY) USING (seq)
WHERE removed.seq IN ({{seqs}})

-- name: untotalled
SELECT seq FROM {{events}} FORCE INDEX (by_due)
WHERE scope = {{scope}} AND phase = 'done' AND queue = X''
LIMIT {{limit}}

-- name: lockUntotalled
SELECT seq, tenant FROM {{events}} FORCE INDEX (PRIMARY)
WHERE seq IN ({{seqs}}) AND queue IS NOT NULL
FOR UPDATE SKIP LOCKED

-- name: setTotalled
UPDATE {{events}} FORCE INDEX (PRIMARY) SET queue = NULL WHERE seq IN ({{seqs}})

-- name: addToTotals
INSERT INTO {{table}}_totals (scope, tenant, by_user, done) VALUES {{rows}}
ON DUPLICATE KEY UPDATE done = done + VALUES(done)

-- name: dropEmptyTotals
DELETE totals FROM {{table}}_totals AS totals FORCE INDEX (PRIMARY)
WHERE scope = {{scope}} AND tenant IN ({{tenants}}) AND by_user = {{byUser}} AND done = 0

-- name: pruneExpiring
DELETE FROM {{table}}_{{kind}} WHERE scope = {{scope}} AND expires_at <= {{now}}
ORDER BY expires_at LIMIT {{limit}}

-- name: spentMarks
-- A plain read, which neither sees nor waits for the marks of open transactions.
SELECT HEX(lease) AS lease FROM {{table}}_marks AS mark
WHERE scope = {{scope}} AND IF(revoked_at IS NULL, NOT EXISTS (
  SELECT 1 FROM {{events}} AS marked FORCE INDEX (by_key)
  WHERE marked.packed_key = mark.packed_key AND marked.scope = mark.scope
    AND phase IN ('running', 'claimed') AND CONCAT(marked.packed_key, X'20', token) = mark.lease
), revoked_at <= {{now}} - {{revokedMs}})
LIMIT {{limit}}

-- name: removeMarks
DELETE mark FROM {{table}}_marks AS mark FORCE INDEX (PRIMARY)
WHERE scope = {{scope}} AND lease IN ({{leases}})
