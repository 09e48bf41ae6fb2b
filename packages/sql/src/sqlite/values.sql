-- name: readSet
SELECT name, value FROM {{table}}_values
WHERE scope = @scope AND set_name = @set AND coalesce(expires_at > @now, 1)

-- name: readKeys
SELECT name, value FROM {{table}}_values
WHERE scope = @scope AND set_name = @set AND name IN (SELECT value FROM json_each(@keys))
  AND coalesce(expires_at > @now, 1)

-- name: put
INSERT OR REPLACE INTO {{table}}_values VALUES (@scope, @set, @key, @to, @expiresAt)

-- name: remove
DELETE FROM {{table}}_values WHERE scope = @scope AND set_name = @set AND name = @key

-- name: addCounter
INSERT INTO {{table}}_counters
VALUES (@scope, @series, @at, @name, @count, @firstAt, @lastAt, @note, @expiresAt)
ON CONFLICT (scope, series, at, name) DO UPDATE
SET total = total + excluded.total, first_at = min(first_at, excluded.first_at),
  last_at = max(last_at, excluded.last_at), expires_at = excluded.expires_at

-- name: readCounters
SELECT at, name, total, first_at, last_at, note FROM {{table}}_counters
WHERE scope = @scope AND series = @series AND at >= @since AND at < @until
