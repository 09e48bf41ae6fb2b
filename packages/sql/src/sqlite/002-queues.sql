-- Format 2. The sections `tables`, `indexes` and `revision` also restore whatever has been dropped.

-- name: aside
-- The old table borrows the name of an index that is made below. So if this file is run twice, by a
-- tool that goes on after errors, the new table can be neither renamed nor dropped.
PRAGMA legacy_alter_table = ON;
ALTER TABLE "{{table}}" RENAME TO {{table}}_type;
PRAGMA legacy_alter_table = OFF;

-- name: tables
-- A row is narrow and does not grow when it is done, so pages stay full. That is why content has a
-- table of its own, and why `finished_at` holds a time from the start.
CREATE TABLE IF NOT EXISTS "{{table}}" (
  seq           INTEGER PRIMARY KEY AUTOINCREMENT,
  scope         TEXT NOT NULL,
  event_key     TEXT NOT NULL,
  phase         TEXT NOT NULL,
  due           INTEGER,
  token         TEXT NOT NULL,
  attempts      INTEGER NOT NULL,
  queue         TEXT NOT NULL,
  order_key     TEXT NOT NULL,
  version       REAL,
  type          TEXT NOT NULL,
  tenant        TEXT NOT NULL,
  received_at   INTEGER NOT NULL,
  finished_at   INTEGER,
  size          INTEGER NOT NULL,
  error         TEXT,
  failing_since INTEGER,
  failed_at     INTEGER,
  summary       TEXT NOT NULL,
  history       TEXT NOT NULL DEFAULT ''
);
CREATE TABLE IF NOT EXISTS {{table}}_content (
  seq  INTEGER PRIMARY KEY,
  meta TEXT NOT NULL,
  body BLOB NOT NULL
);
CREATE TABLE IF NOT EXISTS {{table}}_tags (
  seq         INTEGER,
  tag         TEXT,
  scope       TEXT NOT NULL,
  phase       TEXT NOT NULL,
  received_at INTEGER NOT NULL,
  PRIMARY KEY (seq, tag)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS {{table}}_done (
  scope  TEXT,
  tenant TEXT,
  total  INTEGER,
  PRIMARY KEY (scope, tenant)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS {{table}}_versions (
  scope      TEXT,
  order_key  TEXT,
  highest    REAL NOT NULL,
  expires_at INTEGER,
  PRIMARY KEY (scope, order_key)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS {{table}}_marks (
  scope      TEXT,
  event_key  TEXT,
  token      TEXT,
  revoked_at INTEGER,
  PRIMARY KEY (scope, event_key, token)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS {{table}}_values (
  scope      TEXT,
  set_name   TEXT,
  name       TEXT,
  value      TEXT NOT NULL,
  expires_at INTEGER,
  PRIMARY KEY (scope, set_name, name)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS {{table}}_counters (
  scope      TEXT,
  series     TEXT,
  at         INTEGER,
  name       TEXT,
  total      INTEGER NOT NULL,
  first_at   INTEGER NOT NULL,
  last_at    INTEGER NOT NULL,
  note       TEXT NOT NULL,
  expires_at INTEGER NOT NULL,
  PRIMARY KEY (scope, series, at, name)
) WITHOUT ROWID;

-- name: copy
INSERT INTO "{{table}}" (seq, scope, event_key, phase, due, token, attempts, queue, order_key, type,
  tenant, received_at, finished_at, size, summary, history)
SELECT seq, scope, event_key, phase, iif(phase IN ('blocked', 'dead'), NULL, due), token, attempts,
  iif(phase IN ('ready', 'blocked'), iif(lane = '#suspects', '!', '') || type || '||' || tenant, ''),
  line, type, tenant, coalesce(iif(json_valid(summary), json_extract(summary, '$.at'), NULL), 0),
  iif(phase = 'dead', due, NULL), iif(meta IS NULL, 0, max(length(meta) + coalesce(length(body), 0), 1)),
  summary, history
FROM {{table}}_type;

INSERT INTO {{table}}_content
SELECT seq, meta, coalesce(body, x'') FROM {{table}}_type WHERE meta IS NOT NULL;

-- SQLite has no digest, so each distinct last error is given a number for its label.
UPDATE "{{table}}" AS record
SET error = '#' || failure.number,
  failing_since = round(coalesce((failure.first_day - 2440587.5) * 86400000, finished_at, received_at)),
  failed_at = round(coalesce(finished_at, (failure.last_day - 2440587.5) * 86400000, received_at))
FROM (
  SELECT seq, dense_rank() OVER (ORDER BY json_extract(history, '$[#-1].error')) AS number,
    julianday(json_extract(history, '$[0].at')) AS first_day,
    julianday(json_extract(history, '$[#-1].at')) AS last_day
  FROM (
    SELECT seq, iif(json_valid(history), history, '[]') AS history FROM {{table}}_type
    WHERE phase = 'dead' OR phase <> 'done' AND history <> ''
  )
) AS failure
WHERE record.seq = failure.seq;

DROP TABLE {{table}}_type;
DROP TABLE {{table}}_format;

-- name: indexes
CREATE UNIQUE INDEX IF NOT EXISTS {{table}}_key ON "{{table}}" (event_key, scope);
-- Only a pending record has a queue, so taking, recovering and pruning each read one range.
CREATE INDEX IF NOT EXISTS {{table}}_due ON "{{table}}" (scope, phase, queue, due);
-- Leased records are few and brief, so the log's indexes leave them to the one above.
CREATE INDEX IF NOT EXISTS {{table}}_log ON "{{table}}" (scope, phase, tenant = '', received_at)
  WHERE phase <> 'running' AND phase <> 'claimed';
CREATE INDEX IF NOT EXISTS {{table}}_type ON "{{table}}" (scope, phase, type, received_at)
  WHERE phase <> 'running' AND phase <> 'claimed';
CREATE INDEX IF NOT EXISTS {{table}}_tenant ON "{{table}}" (scope, phase, tenant, received_at)
  WHERE phase <> 'running' AND phase <> 'claimed' AND tenant <> '';
CREATE INDEX IF NOT EXISTS {{table}}_error ON "{{table}}" (scope, phase, error, received_at)
  WHERE error IS NOT NULL;
CREATE INDEX IF NOT EXISTS {{table}}_groups
  ON "{{table}}" (scope, tenant, type, error, phase, due, failing_since, failed_at)
  WHERE phase <> 'running' AND phase <> 'claimed' AND phase <> 'done';
CREATE INDEX IF NOT EXISTS {{table}}_order ON "{{table}}" (scope, order_key, phase = 'dead')
  WHERE order_key <> '' AND phase <> 'done';
CREATE INDEX IF NOT EXISTS {{table}}_tags_log ON {{table}}_tags (scope, phase, tag, received_at);
CREATE INDEX IF NOT EXISTS {{table}}_versions_due ON {{table}}_versions (scope, expires_at);
CREATE INDEX IF NOT EXISTS {{table}}_marks_due ON {{table}}_marks (scope, revoked_at);
CREATE INDEX IF NOT EXISTS {{table}}_values_due ON {{table}}_values (scope, expires_at);
CREATE INDEX IF NOT EXISTS {{table}}_counters_due ON {{table}}_counters (scope, expires_at);

-- Content and tags follow their record. Done records are tallied, so that nothing has to count them.
CREATE TRIGGER IF NOT EXISTS {{table}}_changed AFTER UPDATE OF seq, phase, size ON "{{table}}" BEGIN
  DELETE FROM {{table}}_content WHERE seq = old.seq AND new.size = 0;
  UPDATE {{table}}_tags SET seq = new.seq, phase = new.phase WHERE seq = old.seq;
  INSERT INTO {{table}}_done SELECT new.scope, new.tenant, iif(new.phase = 'done', 1, -1)
  WHERE (new.phase = 'done') <> (old.phase = 'done')
  ON CONFLICT (scope, tenant) DO UPDATE SET total = total + excluded.total;
END;
CREATE TRIGGER IF NOT EXISTS {{table}}_replayed AFTER UPDATE OF seq ON "{{table}}" BEGIN
  UPDATE {{table}}_content SET seq = new.seq WHERE seq = old.seq;
END;
CREATE TRIGGER IF NOT EXISTS {{table}}_deleted AFTER DELETE ON "{{table}}" BEGIN
  DELETE FROM {{table}}_content WHERE seq = old.seq;
  DELETE FROM {{table}}_tags WHERE seq = old.seq;
  UPDATE {{table}}_done SET total = total - 1
  WHERE old.phase = 'done' AND scope = old.scope AND tenant = old.tenant;
END;

DELETE FROM {{table}}_done;
INSERT INTO {{table}}_done
SELECT scope, tenant, count(*) FROM "{{table}}" NOT INDEXED WHERE phase = 'done' GROUP BY scope, tenant;

-- name: revision
-- `version` is the oldest revision whose code may use these tables.
CREATE TABLE IF NOT EXISTS {{table}}_format (version INTEGER PRIMARY KEY, revision INTEGER NOT NULL);
INSERT OR IGNORE INTO {{table}}_format VALUES (2, 2);
