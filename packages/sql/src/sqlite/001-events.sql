-- Format 1, as release 0.1.0 made it.

CREATE TABLE IF NOT EXISTS "{{table}}" (
  seq       INTEGER PRIMARY KEY,
  scope     TEXT NOT NULL,
  event_key TEXT NOT NULL,
  phase     TEXT NOT NULL,
  due       INTEGER NOT NULL,
  token     TEXT NOT NULL,
  attempts  INTEGER NOT NULL,
  lane      TEXT NOT NULL,
  line      TEXT NOT NULL,
  type      TEXT NOT NULL,
  tenant    TEXT NOT NULL,
  summary   TEXT NOT NULL,
  history   TEXT NOT NULL DEFAULT '',
  meta      TEXT,
  body      BLOB
);
CREATE UNIQUE INDEX IF NOT EXISTS {{table}}_key ON "{{table}}" (event_key, scope);
CREATE INDEX IF NOT EXISTS {{table}}_due ON "{{table}}" (scope, phase, lane, due);
CREATE INDEX IF NOT EXISTS {{table}}_log ON "{{table}}" (scope, phase, seq, tenant, type);
CREATE INDEX IF NOT EXISTS {{table}}_tenant ON "{{table}}" (scope, tenant, phase, seq, type)
  WHERE tenant <> '';
CREATE INDEX IF NOT EXISTS {{table}}_line ON "{{table}}" (scope, line)
  WHERE line <> '' AND phase NOT IN ('done', 'dead');

CREATE TABLE IF NOT EXISTS {{table}}_done (
  scope  TEXT,
  tenant TEXT,
  total  INTEGER,
  PRIMARY KEY (scope, tenant)
) WITHOUT ROWID;
CREATE TRIGGER IF NOT EXISTS {{table}}_changed AFTER UPDATE OF phase ON "{{table}}"
WHEN (new.phase = 'done') <> (old.phase = 'done') BEGIN
  INSERT INTO {{table}}_done VALUES (new.scope, new.tenant, iif(new.phase = 'done', 1, -1))
  ON CONFLICT (scope, tenant) DO UPDATE SET total = total + excluded.total;
END;
CREATE TRIGGER IF NOT EXISTS {{table}}_deleted AFTER DELETE ON "{{table}}"
WHEN old.phase = 'done' BEGIN
  UPDATE {{table}}_done SET total = total - 1 WHERE scope = old.scope AND tenant = old.tenant;
END;

CREATE TABLE IF NOT EXISTS {{table}}_format (version INTEGER PRIMARY KEY);
INSERT OR IGNORE INTO {{table}}_format VALUES (1);
