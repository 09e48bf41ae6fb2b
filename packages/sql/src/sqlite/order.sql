-- name: first
SELECT seq, phase FROM "{{table}}" INDEXED BY {{table}}_order
WHERE scope = @scope AND order_key = @order AND order_key <> '' AND phase <> 'done'
  AND (phase = 'dead') = 0
ORDER BY seq LIMIT 1

-- name: promote
UPDATE "{{table}}" SET phase = 'ready', due = @now WHERE seq = @seq RETURNING queue

-- name: highest
SELECT highest FROM {{table}}_versions
WHERE scope = @scope AND order_key = @order AND coalesce(expires_at > @now, 1)

-- name: keepVersion
INSERT INTO {{table}}_versions VALUES (@scope, @order, @highest, NULL)
ON CONFLICT (scope, order_key) DO UPDATE SET highest = excluded.highest, expires_at = NULL

-- name: expireVersion
UPDATE {{table}}_versions SET expires_at = @expiresAt
WHERE scope = @scope AND order_key = @order AND expires_at IS NULL AND NOT EXISTS (
  SELECT 1 FROM "{{table}}" INDEXED BY {{table}}_order
  WHERE scope = @scope AND order_key = @order AND order_key <> '' AND phase <> 'done'
)

-- name: hurrySuperseded
UPDATE "{{table}}" AS record SET due = @now
WHERE seq = @seq AND phase = 'ready' AND due > @now AND version < (
  SELECT highest FROM {{table}}_versions WHERE scope = record.scope AND order_key = record.order_key
)
