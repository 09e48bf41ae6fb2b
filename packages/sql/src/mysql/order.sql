-- name: ordersOf
SELECT DISTINCT order_key FROM {{events}} FORCE INDEX (by_key)
WHERE {{keyed}} AND order_key IS NOT NULL

-- name: lock
INSERT INTO {{table}}_locks VALUES {{rows}} ON DUPLICATE KEY UPDATE stripe = stripe

-- name: first
-- It reads only the index, so a lock that it takes holds up no renewal.
(
  SELECT seq FROM {{events}} FORCE INDEX (by_order)
  WHERE live_order = {{liveOrder}} ORDER BY seq LIMIT 1 {{locking}}
)

-- name: blocked
SELECT STRAIGHT_JOIN seq, order_key, queue FROM ({{firsts}}) AS firsts
JOIN {{events}} FORCE INDEX (PRIMARY) USING (seq)
WHERE phase = 'blocked'

-- name: unblock
UPDATE {{events}} FORCE INDEX (PRIMARY) SET phase = 'ready', due = {{now}} WHERE seq IN ({{seqs}})

-- name: highest
SELECT order_key, IF(expires_at <= {{now}}, NULL, highest) AS highest
FROM {{table}}_versions FORCE INDEX (PRIMARY)
WHERE scope = {{scope}} AND order_key IN ({{orders}}) {{locking}}

-- name: keepHighest
INSERT INTO {{table}}_versions (scope, order_key, highest) VALUES {{rows}}
ON DUPLICATE KEY UPDATE highest = VALUES(highest), expires_at = NULL

-- name: expireHighest
UPDATE {{table}}_versions AS kept FORCE INDEX (PRIMARY)
SET expires_at = {{expiresAt}}
WHERE scope = {{scope}} AND order_key IN ({{orders}}) AND expires_at IS NULL
  AND NOT EXISTS (
    SELECT 1 FROM {{events}} FORCE INDEX (by_order)
    WHERE live_order = CONCAT(kept.scope, X'20', kept.order_key)
  )
  AND NOT EXISTS (
    SELECT 1 FROM {{events}} FORCE INDEX (by_order)
    WHERE live_order = CONCAT(kept.scope, ' dead ', kept.order_key)
  )

-- name: superseded
-- An expression on a row of the events table, which the statement calls `stored_event`.
COALESCE(version < (
  SELECT highest FROM {{table}}_versions AS kept
  WHERE kept.scope = stored_event.scope AND kept.order_key = stored_event.order_key
), 0)

-- name: hurrySuperseded
UPDATE {{events}} AS stored_event FORCE INDEX (PRIMARY) SET due = {{now}}
WHERE seq IN ({{seqs}}) AND phase = 'ready' AND due > {{now}} AND {{superseded}}
