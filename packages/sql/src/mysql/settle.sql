-- name: lock
SELECT {{key}} AS event_key, phase, due <= {{now}} AS passed, order_key, {{superseded}} AS superseded
FROM {{events}} AS stored_event FORCE INDEX (by_key)
WHERE {{owned}}
FOR UPDATE

-- name: done
-- In order of arrival, so that the done records' part of each index fills its pages.
UPDATE {{events}} FORCE INDEX (by_key)
SET phase = 'done', due = {{due}}, finished_at = {{now}}, history = {{history}},
  error = NULL, first_failed_at = NULL, last_failed_at = NULL,
  order_key = IF({{keep}}, order_key, NULL), version = IF({{keep}}, version, NULL),
  size = IF({{keep}}, COALESCE(size, {{size}}), NULL),
  meta = IF({{keep}}, COALESCE(meta, {{meta}}), NULL),
  `body` = IF({{keep}}, COALESCE(`body`, {{body}}), NULL)
WHERE {{owned}} AND phase IN ('running', 'claimed') AND (order_key IS NULL OR {{ordersLocked}})
ORDER BY seq

-- name: unfinished
-- To pending or dead. Without an error, the record is as failing or not as it was.
UPDATE {{events}} FORCE INDEX (by_key)
SET phase = {{phase}}, due = {{due}}, queue = {{queue}}, token = X'', history = {{history}},
  attempts = GREATEST(attempts - {{refund}}, 0), finished_at = {{finishedAt}},
  error = COALESCE({{error}}, error),
  first_failed_at = COALESCE(first_failed_at, {{failedAt}}),
  last_failed_at = COALESCE({{failedAt}}, last_failed_at)
WHERE {{owned}}

-- name: released
DELETE claim, tags FROM {{events}} AS claim FORCE INDEX (by_key)
LEFT JOIN {{table}}_tags AS tags FORCE INDEX (PRIMARY) USING (seq)
WHERE claim.scope = {{scope}} AND packed_key IN ({{keys}})
