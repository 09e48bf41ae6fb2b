-- name: mark
INSERT INTO {{table}}_marks
SELECT scope, event_key, token, NULL FROM "{{table}}" INDEXED BY {{table}}_key
WHERE event_key = @key AND scope = @scope AND token = @token AND phase IN ('running', 'claimed')
ON CONFLICT DO NOTHING

-- name: revoke
INSERT INTO {{table}}_marks VALUES (@scope, @key, @token, @now) ON CONFLICT DO NOTHING

-- name: committed
SELECT 1 FROM {{table}}_marks
WHERE scope = @scope AND event_key = @key AND token = @token AND revoked_at IS NULL
