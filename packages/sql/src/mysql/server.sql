-- name: settings
SELECT
  @@max_allowed_packet AS packet,
  @@innodb_flush_log_at_trx_commit AS flushing,
  @@innodb_rollback_on_timeout AS rolls_back,
  @@completion_type AS completion,
  @@log_bin AS logging,
  @@binlog_format AS log_format,
  @@sync_binlog AS log_syncing

-- name: format
SELECT * FROM {{table}}_format ORDER BY version DESC LIMIT 1

-- name: reach
-- It reads no row, so it works on a table that is newer than the transaction's snapshot.
SELECT 1 FROM {{table}}_format LIMIT 0

-- name: stillRunning
SELECT id AS thread FROM information_schema.processlist WHERE LEFT(info, {{length}}) IN ({{labels}})

-- name: prepareToMigrate
-- A schema change that waits for a table holds up all who come after it, so it must not wait long.
SET NAMES utf8mb4, SESSION autocommit = 1, SESSION sql_mode = 'NO_ENGINE_SUBSTITUTION',
  SESSION completion_type = 0, SESSION sql_safe_updates = 0,
  SESSION lock_wait_timeout = 3, SESSION wait_timeout = 30
  /*!50708 , SESSION max_execution_time = 0 */ /*M! , SESSION max_statement_time = 0 */

-- name: lockToMigrate
SELECT GET_LOCK(CONCAT('tmailr-webhook ', CRC32(CONCAT(DATABASE(), {{name}}))), {{seconds}}) AS locked

-- name: indexes
SELECT DISTINCT table_name AS on_table, index_name AS name, non_unique AS allows_copies
FROM information_schema.statistics
WHERE table_schema = {{schema}} AND table_name IN ({{names}})

-- name: tables
SELECT table_name AS name, COALESCE(UNIX_TIMESTAMP(create_time), 0) AS created FROM information_schema.tables
WHERE table_schema = {{schema}} AND table_name IN ({{names}})
ORDER BY name

-- name: demandSameTable
-- A subquery that gives two rows is an error, and only an error stops the statements that were sent with it.
SELECT (
  SELECT 1 UNION ALL SELECT 2 FROM DUAL WHERE NOT EXISTS (
    SELECT 1 FROM information_schema.tables
    WHERE table_schema = {{schema}} AND table_name = '{{tableName}}'
      AND COALESCE(UNIX_TIMESTAMP(create_time), 0) IN ({{checked}})
  )
) AS one

-- name: tryWriting
-- It changes no row, and fails as a real write would on a read-only server or without the right.
UPDATE {{events}} SET attempts = attempts WHERE seq = 0

-- name: grants
SELECT grantee AS account, privilege_type AS privilege FROM information_schema.table_privileges
WHERE table_schema = DATABASE() AND table_name = {{name}}

-- name: isOpen
-- Only MariaDB can say, and only it reads the comment.
SELECT /*M! @@in_transaction + 1 - @@autocommit AS is_open, */ 1 AS one
