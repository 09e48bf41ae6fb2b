-- Format 3. The sections `tables`, `indexes` and `revision` also restore whatever has been dropped.
--
-- A process that still runs format 2 can store and finish events that have no order key, which it does
-- rightly. It cannot take an event or use an order key, since what it needs for those is dropped here.

-- name: aside
-- 1 if `version` stands for the time of arrival.
ALTER TABLE "{{table}}" ADD COLUMN arrival INTEGER NOT NULL DEFAULT 0;
DROP TRIGGER IF EXISTS {{table}}_changed;
DROP TRIGGER IF EXISTS {{table}}_deleted;
DROP INDEX IF EXISTS {{table}}_groups;
DROP INDEX IF EXISTS {{table}}_order;
DROP TABLE IF EXISTS {{table}}_done;

-- name: tables
CREATE TABLE IF NOT EXISTS {{table}}_tags (
  seq         INTEGER,
  tag         TEXT,
  scope       TEXT NOT NULL,
  phase       TEXT NOT NULL,
  received_at INTEGER NOT NULL,
  PRIMARY KEY (seq, tag)
) WITHOUT ROWID;
-- The numbers of done and ignored records, so that nothing has to count them.
CREATE TABLE IF NOT EXISTS {{table}}_totals (
  scope  TEXT,
  phase  TEXT,
  tenant TEXT,
  total  INTEGER,
  PRIMARY KEY (scope, phase, tenant)
) WITHOUT ROWID;
-- When the first ready record of each queue is due, so that a poll reads only the queues that are.
CREATE TABLE IF NOT EXISTS {{table}}_queues (
  scope TEXT,
  queue TEXT,
  due   INTEGER NOT NULL,
  PRIMARY KEY (scope, queue)
) WITHOUT ROWID;
-- The greatest versions that ran under an order key. It has no `expires_at` while a record holds the key.
CREATE TABLE IF NOT EXISTS {{table}}_orders (
  scope      TEXT,
  order_key  TEXT,
  given      REAL,
  arrival    REAL,
  kept_until INTEGER,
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
CREATE TABLE IF NOT EXISTS {{table}}_versions (scope, order_key, highest, expires_at);
INSERT INTO {{table}}_orders
SELECT scope, order_key, highest, NULL, expires_at, expires_at FROM {{table}}_versions;
DROP TABLE {{table}}_versions;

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
  WHERE phase <> 'running' AND phase <> 'claimed' AND phase <> 'done' AND phase <> 'ignored';
CREATE INDEX IF NOT EXISTS {{table}}_turn ON "{{table}}" (scope, order_key, phase = 'dead')
  WHERE order_key <> '' AND phase <> 'done';
CREATE INDEX IF NOT EXISTS {{table}}_version ON "{{table}}" (scope, order_key, arrival, version)
  WHERE version IS NOT NULL AND phase <> 'done';
CREATE INDEX IF NOT EXISTS {{table}}_queues_due ON {{table}}_queues (scope, due);
CREATE INDEX IF NOT EXISTS {{table}}_tags_log ON {{table}}_tags (scope, phase, tag, received_at);
CREATE INDEX IF NOT EXISTS {{table}}_orders_due ON {{table}}_orders (scope, expires_at);
CREATE INDEX IF NOT EXISTS {{table}}_marks_due ON {{table}}_marks (scope, revoked_at);
CREATE INDEX IF NOT EXISTS {{table}}_values_due ON {{table}}_values (scope, expires_at);
CREATE INDEX IF NOT EXISTS {{table}}_counters_due ON {{table}}_counters (scope, expires_at);

-- Content, tags and totals follow their record. No trigger says DO UPDATE, which would ignore the OR FAIL of
-- the statement that fires it, and so cost every such statement a journal.
CREATE TRIGGER IF NOT EXISTS {{table}}_added AFTER INSERT ON "{{table}}"
WHEN new.phase IN ('done', 'ignored') BEGIN
  INSERT INTO {{table}}_totals VALUES (new.scope, new.phase, new.tenant, 0) ON CONFLICT DO NOTHING;
  UPDATE {{table}}_totals SET total = total + 1
  WHERE scope = new.scope AND phase = new.phase AND tenant = new.tenant;
END;
CREATE TRIGGER IF NOT EXISTS {{table}}_changed AFTER UPDATE OF seq, phase, size ON "{{table}}" BEGIN
  DELETE FROM {{table}}_content WHERE seq = old.seq AND new.size = 0;
  UPDATE {{table}}_tags SET seq = new.seq, phase = new.phase WHERE seq = old.seq;
  UPDATE {{table}}_totals SET total = total - 1
  WHERE old.phase IN ('done', 'ignored') AND scope = old.scope AND phase = old.phase AND tenant = old.tenant;
  INSERT INTO {{table}}_totals SELECT new.scope, new.phase, new.tenant, 0
  WHERE new.phase IN ('done', 'ignored') ON CONFLICT DO NOTHING;
  UPDATE {{table}}_totals SET total = total + 1
  WHERE scope = new.scope AND phase = new.phase AND tenant = new.tenant;
END;
CREATE TRIGGER IF NOT EXISTS {{table}}_replayed AFTER UPDATE OF seq ON "{{table}}" BEGIN
  UPDATE {{table}}_content SET seq = new.seq WHERE seq = old.seq;
END;
CREATE TRIGGER IF NOT EXISTS {{table}}_deleted AFTER DELETE ON "{{table}}" BEGIN
  DELETE FROM {{table}}_content WHERE seq = old.seq;
  DELETE FROM {{table}}_tags WHERE seq = old.seq;
  UPDATE {{table}}_totals SET total = total - 1
  WHERE scope = old.scope AND phase = old.phase AND tenant = old.tenant;
END;

-- A queue's time follows the ready records that enter and leave it.
CREATE TRIGGER IF NOT EXISTS {{table}}_queued AFTER INSERT ON "{{table}}"
WHEN new.phase = 'ready' BEGIN
  INSERT INTO {{table}}_queues VALUES (new.scope, new.queue, new.due) ON CONFLICT DO NOTHING;
  UPDATE {{table}}_queues SET due = new.due WHERE scope = new.scope AND queue = new.queue AND due > new.due;
END;
CREATE TRIGGER IF NOT EXISTS {{table}}_requeued AFTER UPDATE OF phase, queue, due ON "{{table}}"
WHEN new.phase = 'ready' BEGIN
  INSERT INTO {{table}}_queues VALUES (new.scope, new.queue, new.due) ON CONFLICT DO NOTHING;
  UPDATE {{table}}_queues SET due = new.due WHERE scope = new.scope AND queue = new.queue AND due > new.due;
END;
CREATE TRIGGER IF NOT EXISTS {{table}}_dequeued AFTER UPDATE OF phase, queue, due ON "{{table}}"
WHEN old.phase = 'ready' BEGIN
  DELETE FROM {{table}}_queues WHERE scope = old.scope AND queue = old.queue;
  INSERT INTO {{table}}_queues SELECT scope, queue, due FROM "{{table}}"
  WHERE scope = old.scope AND phase = 'ready' AND queue = old.queue ORDER BY due LIMIT 1;
END;
CREATE TRIGGER IF NOT EXISTS {{table}}_unqueued AFTER DELETE ON "{{table}}"
WHEN old.phase = 'ready' BEGIN
  DELETE FROM {{table}}_queues WHERE scope = old.scope AND queue = old.queue;
  INSERT INTO {{table}}_queues SELECT scope, queue, due FROM "{{table}}"
  WHERE scope = old.scope AND phase = 'ready' AND queue = old.queue ORDER BY due LIMIT 1;
END;

DELETE FROM {{table}}_totals;
INSERT INTO {{table}}_totals SELECT scope, phase, tenant, count(*) FROM "{{table}}" NOT INDEXED
WHERE phase IN ('done', 'ignored') GROUP BY scope, phase, tenant;
DELETE FROM {{table}}_queues;
INSERT INTO {{table}}_queues SELECT scope, queue, min(due) FROM "{{table}}"
WHERE phase = 'ready' GROUP BY scope, queue;

-- name: revision
-- `version` is the oldest revision whose code may use these tables.
CREATE TABLE IF NOT EXISTS {{table}}_format (version INTEGER PRIMARY KEY, revision INTEGER NOT NULL);
DELETE FROM {{table}}_format WHERE version < 3;
INSERT OR IGNORE INTO {{table}}_format VALUES (3, 3);
