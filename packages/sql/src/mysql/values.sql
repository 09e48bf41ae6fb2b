-- name: read
-- The join leaves a row for the clock when there is no value.
SELECT {{now}} AS now, name, json FROM (SELECT 1 AS one) AS clock
LEFT JOIN {{table}}_values ON scope = {{scope}} AND set_name = {{set}} AND {{named}}
  AND json IS NOT NULL AND (expires_at IS NULL OR expires_at > {{now}})

-- name: lock
-- An absent key has no row to lock, so it is given one that has already expired.
INSERT INTO {{table}}_values (scope, set_name, name, json, expires_at) VALUES {{rows}}
ON DUPLICATE KEY UPDATE name = name

-- name: write
INSERT INTO {{table}}_values (scope, set_name, name, json, expires_at) VALUES {{rows}}
ON DUPLICATE KEY UPDATE json = VALUES(json), expires_at = VALUES(expires_at)

-- name: dropEmpty
DELETE empties FROM {{table}}_values AS empties FORCE INDEX (PRIMARY)
WHERE scope = {{scope}} AND set_name = {{set}} AND {{named}} AND json IS NULL

-- name: addCounters
INSERT INTO {{table}}_counters (scope, series, name, period_at, total, first_at, last_at, note, expires_at)
VALUES {{rows}}
ON DUPLICATE KEY UPDATE
  total = total + VALUES(total),
  first_at = LEAST(first_at, VALUES(first_at)),
  last_at = GREATEST(last_at, VALUES(last_at)),
  note = IF(note = X'', VALUES(note), note),
  expires_at = VALUES(expires_at)

-- name: readCounters
SELECT period_at AS `at`, name, total, first_at, last_at, note
FROM {{table}}_counters FORCE INDEX (PRIMARY)
WHERE scope = {{scope}} AND series = {{series}} AND period_at >= {{since}} AND period_at < {{until}}
