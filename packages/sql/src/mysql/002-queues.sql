-- Format 2. DDL commits by itself, so each step is safe to repeat, and the revision is recorded last.
-- MySQL has no IF for a column, an index or a rename, so those steps are prepared from text.

-- These two come first, so that an account without DROP or ALTER changes nothing.
DROP TABLE IF EXISTS {{table}}_format2_new;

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

-- Text is held as bytes, so that no character set or collation can alter it or equate two keys.
-- A key of 32 hex digits is packed into 16 bytes. Any other key of that length gains a space.
-- The generated columns stand in for partial indexes: where they are NULL they take no room.
CREATE TABLE {{table}}_format2_new (
  seq             BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  scope           VARBINARY(48) NOT NULL,
  packed_key      VARBINARY(64) NOT NULL,
  phase           ENUM('ready', 'blocked', 'running', 'claimed', 'done', 'dead') CHARACTER SET ascii NOT NULL,
  due             BIGINT,
  token           VARBINARY(64) NOT NULL,
  attempts        INT NOT NULL,
  -- Empty unless pending. NULL on a done record that the totals include.
  queue           VARBINARY(150),
  type            VARBINARY(48) NOT NULL,
  tenant          VARBINARY(48) NOT NULL,
  -- These take 6 bytes, where a BIGINT takes 8.
  received_at     DECIMAL(13) NOT NULL,
  finished_at     DECIMAL(13),
  order_key       VARBINARY(48),
  version         DOUBLE,
  error           VARBINARY(48),
  first_failed_at BIGINT,
  last_failed_at  BIGINT,
  type_hash       INT UNSIGNED AS (CRC32(CONCAT(scope, ' ', type))) STORED,
  tenant_hash     INT UNSIGNED AS (IF(LENGTH(tenant) = 0, NULL, CRC32(CONCAT(scope, ' ', tenant)))) STORED,
  tenant_phase    ENUM('ready', 'blocked', 'running', 'claimed', 'done', 'dead') CHARACTER SET ascii
                    AS (IF(LENGTH(tenant) = 0, NULL, phase)) STORED,
  tenant_time     DECIMAL(13) AS (IF(LENGTH(tenant) = 0, NULL, received_at)) STORED,
  live_type       VARBINARY(48) AS (IF(phase = 'done', NULL, type)) STORED,
  live_order      VARBINARY(102) AS (IF(
                    order_key IS NULL OR phase = 'done', NULL,
                    CONCAT(scope, IF(phase = 'dead', ' dead ', ' '), order_key)
                  )) STORED,
  size            INT,
  summary         LONGBLOB NOT NULL,
  history         LONGBLOB,
  meta            LONGBLOB,
  `body`          LONGBLOB
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC;

CREATE TABLE IF NOT EXISTS {{table}}_tags (
  seq         BIGINT NOT NULL,
  tag         VARBINARY(48) NOT NULL,
  scope       VARBINARY(48) NOT NULL,
  received_at BIGINT NOT NULL,
  PRIMARY KEY (seq, tag),
  KEY by_tag (scope, tag, received_at, seq)
) ENGINE = InnoDB;

-- The number of done records of each tenant, and under * of them all. A user's transaction, which
-- may stay open, writes rows of its own.
CREATE TABLE IF NOT EXISTS {{table}}_totals (
  scope   VARBINARY(48) NOT NULL,
  tenant  VARBINARY(48) NOT NULL,
  by_user BOOLEAN NOT NULL,
  done    BIGINT NOT NULL,
  PRIMARY KEY (scope, tenant, by_user)
) ENGINE = InnoDB;

-- It has no expiry while a pending, running or dead record has the order key.
CREATE TABLE IF NOT EXISTS {{table}}_versions (
  scope      VARBINARY(48) NOT NULL,
  order_key  VARBINARY(48) NOT NULL,
  highest    DOUBLE,
  expires_at BIGINT,
  PRIMARY KEY (scope, order_key),
  KEY by_expiry (scope, expires_at)
) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS {{table}}_values (
  scope      VARBINARY(48) NOT NULL,
  set_name   VARBINARY(48) NOT NULL,
  name       VARBINARY(48) NOT NULL,
  json       LONGBLOB,
  expires_at BIGINT,
  PRIMARY KEY (scope, set_name, name),
  KEY by_expiry (scope, expires_at)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC;

CREATE TABLE IF NOT EXISTS {{table}}_counters (
  scope      VARBINARY(48) NOT NULL,
  series     VARBINARY(64) NOT NULL,
  period_at  BIGINT NOT NULL,
  name       VARBINARY(48) NOT NULL,
  total      BIGINT NOT NULL,
  first_at   BIGINT NOT NULL,
  last_at    BIGINT NOT NULL,
  note       LONGBLOB NOT NULL,
  expires_at BIGINT NOT NULL,
  PRIMARY KEY (scope, series, period_at, name),
  KEY by_expiry (scope, expires_at)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC;

-- A lease is a packed key, a space and a token. The writer tells one transaction's mark from another's.
CREATE TABLE IF NOT EXISTS {{table}}_marks (
  scope      VARBINARY(48) NOT NULL,
  lease      VARBINARY(129) NOT NULL,
  packed_key VARBINARY(64) NOT NULL,
  writer     VARBINARY(36),
  revoked_at BIGINT,
  PRIMARY KEY (scope, lease)
) ENGINE = InnoDB;

-- The swap waits for open transactions. From then on, every statement of format 1 names a column
-- or an index that is not there, so a process that still runs it acknowledges nothing.
SET @step = IF(
  EXISTS (
    SELECT 1 FROM information_schema.columns
    WHERE table_schema = DATABASE() AND table_name = '{{table}}' AND column_name = 'lane'
  ),
  'RENAME TABLE `{{table}}` TO {{table}}_format1_old, {{table}}_format2_new TO `{{table}}`',
  'DROP TABLE {{table}}_format2_new'
);
PREPARE step FROM @step;
EXECUTE step;

INSERT IGNORE INTO {{table}}_format (version, revision) VALUES (2, 1);
DELETE FROM {{table}}_format WHERE version = 1;

-- On a repeat after the old table has gone, this gives the copy nothing to read.
CREATE TABLE IF NOT EXISTS {{table}}_format1_old (
  seq INT PRIMARY KEY, due INT, attempts INT, scope BLOB, event_key BLOB, phase BLOB, token BLOB,
  lane BLOB, line BLOB, type BLOB, tenant BLOB, summary BLOB, history BLOB, meta BLOB, `body` BLOB
);

SET @copied = (SELECT COALESCE(MAX(seq), 0) FROM `{{table}}`);

-- JSON is read as text, since the server's parser refuses some of what JSON allows. The error's
-- label is a digest of the last "error", which ends at the first quote that is not escaped.
INSERT INTO `{{table}}` (
  seq, scope, packed_key, phase, due, token, attempts, queue, type, tenant, received_at, finished_at,
  order_key, error, first_failed_at, last_failed_at, size, summary, history, meta, `body`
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
  CASE
    WHEN phase IN ('ready', 'blocked') THEN CONCAT(IF(lane = '#suspects', '!', X''), type, '||', tenant)
    WHEN phase <> 'done' THEN X''
  END,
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
  history,
  meta,
  `body`
FROM (
  SELECT
    {{table}}_format1_old.*,
    phase = 'dead' OR phase <> 'done' AND LENGTH(history) > 2 AS failing,
    LOCATE('"at":"', history) > 0 AS dated
  FROM {{table}}_format1_old
) AS format_1
WHERE seq > @copied
ORDER BY seq;
COMMIT;

DROP TABLE {{table}}_format1_old;

-- Indexes are built after the copy, by sorting, which is several times faster than row by row.
SET @step = (
  SELECT COALESCE(CONCAT('ALTER TABLE `{{table}}` ', GROUP_CONCAT('ADD ', definition ORDER BY name)), 'DO 0')
  FROM (
    SELECT 'by_key' AS name, 'UNIQUE KEY by_key (packed_key, scope)' AS definition
    UNION ALL SELECT 'by_due', 'KEY by_due (scope, phase, queue, due, seq, live_type, tenant, error, first_failed_at, last_failed_at)'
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
SELECT scope, tenant, FALSE, COUNT(*) FROM `{{table}}` FORCE INDEX (by_due)
WHERE phase = 'done' AND queue IS NULL
GROUP BY scope, tenant;
INSERT INTO {{table}}_totals SELECT scope, '*', FALSE, SUM(done) FROM {{table}}_totals GROUP BY scope;
COMMIT;

-- The id tells these tables from those of another database.
SET @store_id = UUID();
UPDATE {{table}}_format SET revision = GREATEST(revision, 2), store_id = COALESCE(store_id, @store_id)
WHERE version = 2;
COMMIT;
