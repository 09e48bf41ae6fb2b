-- Format 2. Done records move to a narrow table of their own. Times are Unix milliseconds.
SET LOCAL lock_timeout = '8s';
LOCK "{{table}}";

-- A key of 32 hex digits packs into 16 bytes. Any other is padded to be longer than that.
CREATE OR REPLACE FUNCTION {{table}}_pack(text) RETURNS bytea LANGUAGE sql STABLE AS $$
  SELECT CASE WHEN octet_length($1) = 32 AND $1 !~ '[^0-9a-f]' THEN decode($1, 'hex')
    ELSE convert_to(rpad($1, greatest(length($1), 17)), 'UTF8') END
$$;
CREATE OR REPLACE FUNCTION {{table}}_unpack(bytea) RETURNS text LANGUAGE sql STABLE AS $$
  SELECT CASE length($1) WHEN 16 THEN encode($1, 'hex') ELSE rtrim(convert_from($1, 'UTF8')) END
$$;

CREATE TABLE IF NOT EXISTS {{table}}_done (
  seq         bigint NOT NULL,
  received_at bigint NOT NULL,
  expires_at  bigint NOT NULL,
  finished_at bigint,
  attempts    integer NOT NULL,
  packed_key  bytea NOT NULL,
  scope       text COLLATE "C" NOT NULL,
  token       text COLLATE "C" NOT NULL,
  type        text COLLATE "C" NOT NULL,
  tenant      text COLLATE "C" NOT NULL,
  summary     text NOT NULL,
  history     text NOT NULL,
  tags        text[] COLLATE "C",
  -- What a replay needs. All are null unless the content is kept.
  order_key   text COLLATE "C",
  version     double precision,
  meta        text,
  body        bytea
) WITH (autovacuum_vacuum_scale_factor = 0.02);

-- After this every statement of format 1 that could do harm fails: `phase` has gone, and no
-- function that writes an event has both the name and the number of arguments of an old one.
DO $$ BEGIN
  PERFORM FROM pg_attribute WHERE attrelid = '"{{table}}"'::regclass AND attname = 'phase';
  IF NOT FOUND THEN RETURN; END IF;

  DROP FUNCTION IF EXISTS {{table}}_lock, {{table}}_head, {{table}}_move_up, {{table}}_insert,
    {{table}}_settle, {{table}}_renew, {{table}}_lease, {{table}}_prune, {{table}}_replay,
    {{table}}_discard, {{table}}_newest, {{table}}_oldest, {{table}}_due_lanes;
  DROP INDEX IF EXISTS {{table}}_due, {{table}}_log, {{table}}_tenant, {{table}}_line;

  -- A summary ends with `"at":1700000000000}`. One that does not must not stop the upgrade.
  WITH moved AS (DELETE FROM "{{table}}" WHERE phase = 'done' RETURNING *)
  INSERT INTO {{table}}_done (seq, received_at, expires_at, attempts, packed_key, scope, token, type,
    tenant, summary, history, order_key, meta, body)
  SELECT seq, coalesce(btrim(substring(right(summary, 19) FROM ':-?[0-9]+}$'), ':}')::bigint, 0),
    due, attempts, {{table}}_pack(event_key), scope, token, type,
    tenant, summary, history, CASE WHEN meta IS NOT NULL THEN line END, meta, body
  FROM moved;

  ALTER TABLE "{{table}}" RENAME phase TO state;
  ALTER TABLE "{{table}}" RENAME lane TO queue;
  ALTER TABLE "{{table}}" RENAME line TO order_key;
  ALTER TABLE "{{table}}"
    ADD received_at   bigint,
    ADD tags          text[] COLLATE "C",
    ADD version       double precision,
    ADD error         text COLLATE "C",
    ADD failing_since bigint,
    ADD failed_at     bigint,
    -- Set only on a dead record that has been redacted.
    ADD expires_at    bigint;

  -- One rewrite fills the new columns, and gives back the room of the rows that moved. A history is
  -- read as text, since it can hold escapes that the json types refuse.
  ALTER TABLE "{{table}}"
    ALTER received_at TYPE bigint USING
      coalesce(btrim(substring(right(summary, 19) FROM ':-?[0-9]+}$'), ':}')::bigint, 0),
    ALTER received_at SET NOT NULL,
    ALTER queue TYPE text COLLATE "C" USING
      CASE queue WHEN '#suspects' THEN '!' ELSE '' END || type || '||' || tenant,
    ALTER error TYPE text COLLATE "C" USING CASE WHEN state = 'dead' OR history <> '' THEN
      '#' || left(encode(sha256(convert_to(split_part(split_part(
        regexp_replace(history, '^.*"error":"', ''), '",', 1), '"}', 1), 'UTF8')), 'hex'), 16) END,
    ALTER failing_since TYPE bigint USING CASE WHEN state = 'dead' OR history <> '' THEN
      coalesce(1000 * date_part('epoch', substring(
        split_part(history, '"at":"', 2) FROM '^[0-9-]{10}T[0-9:.]{12}Z')::timestamptz), due) END,
    ALTER failed_at TYPE bigint USING CASE WHEN state = 'dead' THEN due WHEN history <> '' THEN
      coalesce(1000 * date_part('epoch', substring(
        regexp_replace(history, '^.*"at":"', '') FROM '^[0-9-]{10}T[0-9:.]{12}Z')::timestamptz), due) END;
END $$;

-- `due > 0`, `attempts >= 0`, `seq > 0` and `expires_at > 0` always hold. Each makes an index usable
-- only by the statements that repeat it, so that stale statistics cannot send one to the wrong index.
-- Running records are few, and every event is one for a moment, so they are in as few as can be.
CREATE INDEX IF NOT EXISTS {{table}}_due ON "{{table}}" (scope, queue, due, seq)
  WHERE state = 'ready' AND due > 0;
CREATE INDEX IF NOT EXISTS {{table}}_leases ON "{{table}}" (scope, state, due)
  WHERE state IN ('running', 'claimed') AND due > 0;
CREATE INDEX IF NOT EXISTS {{table}}_log ON "{{table}}" (scope, state, received_at, seq, tenant)
  WHERE state NOT IN ('running', 'claimed') AND attempts >= 0;
-- This one also holds all that `groups` reads, which spares it the wide rows.
CREATE INDEX IF NOT EXISTS {{table}}_type ON "{{table}}" (scope, type, state, received_at, seq)
  INCLUDE (due, tenant, error, failing_since, failed_at, event_key)
  WHERE state NOT IN ('running', 'claimed') AND seq > 0;
CREATE INDEX IF NOT EXISTS {{table}}_tenant ON "{{table}}" (scope, tenant, state, received_at, seq)
  WHERE state NOT IN ('running', 'claimed') AND tenant <> '';
CREATE INDEX IF NOT EXISTS {{table}}_error ON "{{table}}" (scope, error, state, received_at, seq)
  WHERE state NOT IN ('running', 'claimed') AND error IS NOT NULL;
CREATE INDEX IF NOT EXISTS {{table}}_tag ON "{{table}}" USING gin (tags) WITH (fastupdate = off)
  WHERE tags IS NOT NULL;
CREATE INDEX IF NOT EXISTS {{table}}_order ON "{{table}}" (scope, order_key, seq)
  WHERE order_key <> '' AND state <> 'dead';
CREATE INDEX IF NOT EXISTS {{table}}_order_dead ON "{{table}}" (scope, order_key, seq)
  WHERE order_key <> '' AND state = 'dead';
CREATE INDEX IF NOT EXISTS {{table}}_expiry ON "{{table}}" (scope, expires_at) WHERE expires_at > 0;

-- The key is added after the rows have moved, which is several times faster than before.
DO $$ BEGIN
  IF to_regclass('{{table}}_done_pkey') IS NULL THEN
    ALTER TABLE {{table}}_done ADD PRIMARY KEY (packed_key, scope);
  END IF;
END $$;
-- The whole log is the records with no tenant, from the first index, merged with the second.
CREATE INDEX IF NOT EXISTS {{table}}_done_tenant ON {{table}}_done (scope, tenant, received_at, seq)
  WHERE attempts >= 0;
CREATE INDEX IF NOT EXISTS {{table}}_done_log ON {{table}}_done (scope, received_at, seq)
  WHERE tenant <> '' AND seq > 0;
CREATE INDEX IF NOT EXISTS {{table}}_done_type
  ON {{table}}_done (hashtextextended(scope || ' ' || type, 0), received_at);
CREATE INDEX IF NOT EXISTS {{table}}_done_expiry ON {{table}}_done (scope, expires_at)
  WHERE expires_at > 0;

-- Triggers keep these two in step with the done table, from which they are filled anew here.
CREATE TABLE IF NOT EXISTS {{table}}_tags (
  received_at bigint,
  seq         bigint,
  scope       text COLLATE "C",
  tag         text COLLATE "C",
  packed_key  bytea NOT NULL,
  PRIMARY KEY (scope, tag, received_at, seq)
);
CREATE TABLE IF NOT EXISTS {{table}}_totals (
  scope  text COLLATE "C",
  -- '*' stands for all of them.
  tenant text COLLATE "C",
  -- A total is the sum of its parts. Writers each take a part that is free, so none waits.
  part   bigint,
  total  bigint NOT NULL,
  PRIMARY KEY (scope, tenant, part)
) WITH (fillfactor = 70);
DELETE FROM {{table}}_tags;
INSERT INTO {{table}}_tags
SELECT received_at, seq, scope, unnest(tags), packed_key FROM {{table}}_done WHERE tags IS NOT NULL;
DELETE FROM {{table}}_totals;
INSERT INTO {{table}}_totals
SELECT scope, coalesce(tenant, '*'), 0, count(*) FROM {{table}}_done GROUP BY scope, ROLLUP (tenant);

-- The highest version of each order key. It expires only once no unfinished or dead record has the key.
CREATE TABLE IF NOT EXISTS {{table}}_versions (
  scope      text COLLATE "C",
  order_key  text COLLATE "C",
  version    double precision NOT NULL,
  expires_at bigint,
  PRIMARY KEY (scope, order_key)
);
CREATE INDEX IF NOT EXISTS {{table}}_versions_exp ON {{table}}_versions (scope, expires_at)
  WHERE expires_at > 0;

CREATE TABLE IF NOT EXISTS {{table}}_marks (
  event_key  text COLLATE "C",
  token      text COLLATE "C",
  scope      text COLLATE "C",
  revoked    boolean NOT NULL,
  expires_at bigint NOT NULL,
  PRIMARY KEY (event_key, token, scope)
);
CREATE INDEX IF NOT EXISTS {{table}}_marks_exp ON {{table}}_marks (scope, expires_at)
  WHERE expires_at > 0;

CREATE TABLE IF NOT EXISTS {{table}}_values (
  scope      text COLLATE "C",
  set_name   text COLLATE "C",
  key        text COLLATE "C",
  value      text NOT NULL,
  expires_at bigint,
  PRIMARY KEY (scope, set_name, key)
);
CREATE INDEX IF NOT EXISTS {{table}}_values_exp ON {{table}}_values (scope, expires_at)
  WHERE expires_at > 0;

CREATE TABLE IF NOT EXISTS {{table}}_counters (
  scope      text COLLATE "C",
  series     text COLLATE "C",
  at         bigint,
  name       text COLLATE "C",
  count      bigint NOT NULL,
  first_at   bigint NOT NULL,
  last_at    bigint NOT NULL,
  note       text NOT NULL,
  expires_at bigint NOT NULL,
  PRIMARY KEY (scope, series, at, name)
);
CREATE INDEX IF NOT EXISTS {{table}}_counters_exp ON {{table}}_counters (scope, expires_at)
  WHERE expires_at > 0;

-- `version` is the oldest revision whose code may use the tables.
ALTER TABLE {{table}}_format ADD IF NOT EXISTS revision integer;
DELETE FROM {{table}}_format;
INSERT INTO {{table}}_format VALUES (2, 2);
