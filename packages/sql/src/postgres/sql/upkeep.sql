-- Keeps the totals and tags of done records, whoever inserts or deletes them. A `seq` of 0 is no
-- record: see `add`.
CREATE OR REPLACE FUNCTION {{table}}_track() RETURNS trigger {{settings}} AS $$
DECLARE r record;
BEGIN
  IF TG_OP = 'TRUNCATE' THEN
    DELETE FROM {{table}}_totals;
    DELETE FROM {{table}}_tags;
    RETURN NULL;
  END IF;

  FOR r IN
    INSERT INTO {{table}}_totals AS totals
    SELECT scope, tenant, coalesce((
      SELECT part FROM {{table}}_totals WHERE scope = sums.scope AND tenant = sums.tenant
      LIMIT 1 FOR UPDATE SKIP LOCKED
    ), txid_current()), CASE TG_OP WHEN 'INSERT' THEN n ELSE -n END
    FROM (
      SELECT scope, coalesce(tenant, '*') AS tenant, count(*) AS n FROM changed WHERE seq > 0
      GROUP BY scope, ROLLUP (changed.tenant)
    ) sums
    ON CONFLICT (scope, tenant, part) DO UPDATE SET total = totals.total + excluded.total
    RETURNING *
  LOOP
    CONTINUE WHEN r.total <> 0;
    DELETE FROM {{table}}_totals WHERE scope = r.scope AND tenant = r.tenant AND part = r.part;
  END LOOP;

  IF TG_OP = 'INSERT' THEN
    INSERT INTO {{table}}_tags
    SELECT received_at, seq, scope, unnest(tags), packed_key FROM changed WHERE tags IS NOT NULL;
  ELSE
    FOR r IN SELECT received_at, seq, scope, unnest(tags) AS tag FROM changed LOOP
      DELETE FROM {{table}}_tags
      WHERE scope = r.scope AND tag = r.tag AND received_at = r.received_at AND seq = r.seq;
    END LOOP;
  END IF;
  RETURN NULL;
END $$;

DROP TRIGGER IF EXISTS track_insert ON {{table}}_done;
CREATE TRIGGER track_insert AFTER INSERT ON {{table}}_done REFERENCING NEW TABLE AS changed
  EXECUTE FUNCTION {{table}}_track();
DROP TRIGGER IF EXISTS track_delete ON {{table}}_done;
CREATE TRIGGER track_delete AFTER DELETE ON {{table}}_done REFERENCING OLD TABLE AS changed
  EXECUTE FUNCTION {{table}}_track();
DROP TRIGGER IF EXISTS track_truncate ON {{table}}_done;
CREATE TRIGGER track_truncate AFTER TRUNCATE ON {{table}}_done EXECUTE FUNCTION {{table}}_track();

-- Gives the most that it deleted of any one kind. Done and redacted records are one kind.
CREATE OR REPLACE FUNCTION {{table}}_prune(_scope text, _limit int) RETURNS SETOF text {{settings}} AS $$
DECLARE _now bigint := {{table}}_now(); _table text; _condition text; _count int; _most int := 0;
BEGIN
  FOR _table, _condition IN VALUES
    ('{{table}}_done', 'true'), ('{{table}}', 'true'), ('{{table}}_versions', 'true'),
    ('{{table}}_values', 'true'), ('{{table}}_counters', 'true'),
    ('{{table}}_marks', $sql$revoked OR (
      SELECT 1 FROM "{{table}}"
      WHERE scope = $1 AND event_key = expired.event_key AND token = expired.token) IS NULL$sql$)
  LOOP
    EXECUTE format($sql$
      DELETE FROM %1$I WHERE ctid = ANY (ARRAY(
        SELECT ctid FROM %1$I expired WHERE scope = $1 AND expires_at > 0 AND expires_at <= $2 AND (%2$s)
        ORDER BY expires_at LIMIT $3 FOR UPDATE SKIP LOCKED))
    $sql$, _table, _condition)
    USING _scope, _now, CASE _table WHEN '{{table}}' THEN _limit - _most ELSE _limit END;
    GET DIAGNOSTICS _count = ROW_COUNT;
    _most := CASE _table WHEN '{{table}}' THEN _most + _count ELSE greatest(_most, _count) END;
  END LOOP;
  RETURN NEXT _most;
END $$;
