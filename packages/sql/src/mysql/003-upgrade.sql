-- Puts the new events table in place, and copies into it what format 1 or 2 stored. The revision is
-- recorded last. MySQL has no IF for a column, an index or a rename, so those steps are prepared from text.

SET @step = IF(
  EXISTS (
    SELECT 1 FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = '{{table}}_format' AND column_name = 'revision'
  ),
  'DO 0',
  'ALTER TABLE {{table}}_format ADD revision INT NOT NULL DEFAULT 1, ADD store_id VARBINARY(36)'
);
PREPARE step FROM @step;
EXECUTE step;

-- Tells a first set-up that was cut short from a restore that has not yet reached this table.
INSERT INTO {{table}}_format (version, revision)
SELECT 3, 0 FROM (SELECT COUNT(*) AS recorded FROM {{table}}_format) AS so_far WHERE recorded = 0;

-- The swap waits for open transactions. From then on, all that an older format does with events names a
-- column or an index that is not there, so a process that still runs it acknowledges nothing.
SET @step = (
  SELECT CASE
    WHEN COUNT(*) = 0 THEN 'RENAME TABLE {{table}}_format3_new TO `{{table}}`'
    WHEN SUM(column_name = 'lane') > 0
      THEN 'RENAME TABLE `{{table}}` TO {{table}}_format1_old, {{table}}_format3_new TO `{{table}}`'
    WHEN SUM(column_name = 'meta') > 0
      THEN 'RENAME TABLE `{{table}}` TO {{table}}_format2_old, {{table}}_format3_new TO `{{table}}`'
    ELSE 'DROP TABLE {{table}}_format3_new'
  END
  FROM information_schema.columns WHERE table_schema = DATABASE() AND table_name = '{{table}}'
);
PREPARE step FROM @step;
EXECUTE step;

INSERT IGNORE INTO {{table}}_format (version, revision) VALUES (3, 0);
DELETE FROM {{table}}_format WHERE version < 3;

SET @step = IF(
  EXISTS (
    SELECT 1 FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = '{{table}}_totals' AND column_name = 'ignored'
  ),
  'DO 0',
  'ALTER TABLE {{table}}_totals ADD ignored BIGINT NOT NULL DEFAULT 0'
);
PREPARE step FROM @step;
EXECUTE step;

-- Format 2's highest version counts as given, and as having run.
SET @step = IF(
  EXISTS (
    SELECT 1 FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = '{{table}}_versions' AND column_name = 'ran_given'
  ),
  'DO 0',
  'ALTER TABLE {{table}}_versions CHANGE highest ran_given DOUBLE, ADD ran_arrival DOUBLE,
    ADD highest_given DOUBLE, ADD highest_arrival DOUBLE, ADD kept_until BIGINT'
);
PREPARE step FROM @step;
EXECUTE step;

-- Where there is no old table, these give the copy nothing to read.
CREATE TABLE IF NOT EXISTS {{table}}_format2_old (
  seq INT PRIMARY KEY, scope INT, packed_key INT, phase BLOB, due INT, token INT, attempts INT, queue INT,
  type INT, tenant INT, received_at INT, finished_at INT, order_key INT, version INT, error INT,
  first_failed_at INT, last_failed_at INT, size INT, summary INT, history INT, meta INT, `body` INT
);
CREATE TABLE IF NOT EXISTS {{table}}_format1_old (
  seq INT PRIMARY KEY, due INT, attempts INT, scope BLOB, event_key BLOB, phase BLOB, token BLOB,
  lane BLOB, line BLOB, type BLOB, tenant BLOB, summary BLOB, history BLOB, meta BLOB, `body` BLOB
);

SET @now = UNIX_TIMESTAMP() * 1000;
START TRANSACTION;

-- Restoring an older format leaves the tables that it lacks, whose numbers now belong to other records.
DELETE FROM {{table}}_content WHERE NOT EXISTS (SELECT 1 FROM `{{table}}`);
DELETE FROM {{table}}_tags
WHERE NOT EXISTS (SELECT 1 FROM `{{table}}`) AND NOT EXISTS (SELECT 1 FROM {{table}}_format2_old);

SET @copied = (SELECT COALESCE(MAX(seq), 0) FROM `{{table}}`);

INSERT INTO {{table}}_content
SELECT seq, meta, `body` FROM {{table}}_format2_old WHERE seq > @copied AND meta IS NOT NULL ORDER BY seq;

INSERT INTO `{{table}}` (
  seq, scope, packed_key, phase, due, token, attempts, queue, later_queue, type, tenant, received_at,
  finished_at, order_key, version, error, first_failed_at, last_failed_at, size, summary, history
)
SELECT
  seq, scope, packed_key, phase, due, token, attempts,
  IF(phase = 'ready' AND due > @now, NULL, queue), IF(phase = 'ready' AND due > @now, queue, NULL),
  type, tenant, received_at,
  finished_at, order_key, version, error, first_failed_at, last_failed_at, size, summary, history
FROM {{table}}_format2_old WHERE seq > @copied ORDER BY seq;

-- Both old tables are there if an upgrade to format 2 was cut short.
SET @copied = (SELECT COALESCE(MAX(seq), 0) FROM `{{table}}`);

INSERT INTO {{table}}_content
SELECT seq, meta, `body` FROM {{table}}_format1_old WHERE seq > @copied AND meta IS NOT NULL ORDER BY seq;

-- JSON is read as text, since the server's parser refuses some of what JSON allows. The error's
-- label is a digest of the last "error", which ends at the first quote that is not escaped.
INSERT INTO `{{table}}` (
  seq, scope, packed_key, phase, due, token, attempts, queue, later_queue, type, tenant, received_at,
  finished_at, order_key, error, first_failed_at, last_failed_at, size, summary, history
)
SELECT
  seq,
  scope,
  CASE
    WHEN LENGTH(event_key) = 32 AND event_key = CAST(LOWER(HEX(UNHEX(event_key))) AS BINARY) THEN UNHEX(event_key)
    WHEN LENGTH(event_key) = 16 THEN CONCAT(event_key, ' ')
    ELSE event_key
  END,
  phase,
  IF(phase IN ('blocked', 'dead'), NULL, due),
  token,
  attempts,
  IF(is_later OR phase = 'done', NULL, IF(phase IN ('ready', 'blocked'), queue, X'')),
  IF(is_later, queue, NULL),
  type,
  tenant,
  CAST(SUBSTRING_INDEX(SUBSTRING_INDEX(summary, '"at":', -1), '}', 1) AS SIGNED),
  IF(phase = 'dead', due, NULL),
  IF(LENGTH(line) = 0 OR meta IS NULL, NULL, line),
  IF(failing, CONCAT('#', LEFT(SHA2(SUBSTRING_INDEX(
    REPLACE(REPLACE(SUBSTRING_INDEX(COALESCE(history, X''), '"error":"', -1), X'5c5c', X'01'), X'5c22', X'02'),
    '"', 1
  ), 256), 32)), NULL),
  IF(failing, COALESCE(IF(dated, TIMESTAMPDIFF(MICROSECOND, '1970-01-01',
    SUBSTRING(history, LOCATE('"at":"', history) + 6, 23)) DIV 1000, NULL), due), NULL),
  IF(failing, COALESCE(IF(dated, TIMESTAMPDIFF(MICROSECOND, '1970-01-01',
    LEFT(SUBSTRING_INDEX(history, '"at":"', -1), 23)) DIV 1000, NULL), due), NULL),
  GREATEST(LENGTH(meta) + LENGTH(`body`), 1),
  summary,
  history
FROM (
  SELECT
    {{table}}_format1_old.*,
    CONCAT(IF(lane = '#suspects', '!', X''), type, '||', tenant) AS queue,
    phase = 'ready' AND due > @now AS is_later,
    phase = 'dead' OR phase <> 'done' AND LENGTH(history) > 2 AS failing,
    LOCATE('"at":"', history) > 0 AS dated
  FROM {{table}}_format1_old
) AS format_1
WHERE seq > @copied
ORDER BY seq;
COMMIT;

DROP TABLE {{table}}_format1_old, {{table}}_format2_old;
DROP TABLE IF EXISTS {{table}}_format2_new;

-- Indexes are built after the copy, by sorting, which is several times faster than row by row.
SET @step = (
  SELECT COALESCE(CONCAT('ALTER TABLE `{{table}}` ', GROUP_CONCAT('ADD ', definition ORDER BY name)), 'DO 0')
  FROM (
    SELECT 'by_id' AS name, 'UNIQUE KEY by_id (packed_key, scope)' AS definition
    UNION ALL SELECT 'by_queue', 'KEY by_queue (scope, phase, queue, due, seq, live_type, tenant, error, first_failed_at, last_failed_at)'
    UNION ALL SELECT 'by_time', 'KEY by_time (scope, phase, received_at, seq, tenant, error)'
    UNION ALL SELECT 'by_type', 'KEY by_type (type_hash, phase, received_at, seq)'
    UNION ALL SELECT 'by_tenant', 'KEY by_tenant (tenant_hash, tenant_phase, tenant_time, seq)'
    UNION ALL SELECT 'by_order', 'KEY by_order (live_order, seq)'
  ) AS wanted
  WHERE CAST(name AS BINARY) NOT IN (
    SELECT CAST(index_name AS BINARY) FROM information_schema.statistics
    WHERE table_schema = DATABASE() AND table_name = '{{table}}'
  )
);
PREPARE step FROM @step;
EXECUTE step;
DEALLOCATE PREPARE step;

START TRANSACTION;
DELETE FROM {{table}}_totals;
INSERT INTO {{table}}_totals
SELECT scope, tenant, FALSE, SUM(phase = 'done'), SUM(phase = 'ignored') FROM `{{table}}` FORCE INDEX (by_queue)
WHERE phase IN ('done', 'ignored') AND queue IS NULL
GROUP BY scope, tenant;
INSERT INTO {{table}}_totals SELECT scope, '*', FALSE, SUM(done), SUM(ignored) FROM {{table}}_totals GROUP BY scope;
COMMIT;

-- The id tells these tables from those of another database.
SET @store_id = UUID();
UPDATE {{table}}_format SET revision = GREATEST(revision, 3), store_id = COALESCE(store_id, @store_id)
WHERE version = 3;
COMMIT;
