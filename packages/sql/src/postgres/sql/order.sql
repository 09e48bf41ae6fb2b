-- These are called only by other functions, whose settings they run under.

-- Unlike now(), it moves during a transaction.
CREATE OR REPLACE FUNCTION {{table}}_now() RETURNS bigint LANGUAGE sql AS $$
  SELECT floor(date_part('epoch', clock_timestamp()) * 1000)::bigint
$$;

-- Whatever changes the records of an order key locks it first. Under READ COMMITTED the statements
-- after that see the last holder's work; under a stricter level, locking fails if they would not.
CREATE OR REPLACE FUNCTION {{table}}_lock(_scope text, _orders text[]) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO {{table}}_locks
  SELECT DISTINCT hashtext(_scope || ' ' || name) & 65535 FROM unnest(_orders) name WHERE name <> ''
  ORDER BY 1
  ON CONFLICT (stripe) DO UPDATE SET stripe = excluded.stripe;
END $$;

-- The first unfinished record with an order key.
CREATE OR REPLACE FUNCTION {{table}}_head(_scope text, _order text) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  RETURN (
    SELECT event_key FROM "{{table}}"
    WHERE scope = _scope AND order_key = _order AND order_key <> '' AND state <> 'dead'
    ORDER BY seq LIMIT 1
  );
END $$;

CREATE OR REPLACE FUNCTION {{table}}_highest(_scope text, _order text)
RETURNS double precision LANGUAGE plpgsql AS $$
BEGIN
  RETURN (
    SELECT version FROM {{table}}_versions
    WHERE scope = _scope AND order_key = _order AND (expires_at > {{table}}_now()) IS NOT FALSE
  );
END $$;

-- After a record with this order key and version has been inserted or replayed.
CREATE OR REPLACE FUNCTION {{table}}_joined(_scope text, _order text, _version double precision)
RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  _before double precision := {{table}}_highest(_scope, _order);
  _now bigint := {{table}}_now();
  _head text;
BEGIN
  IF coalesce(_before, _version) IS NULL THEN RETURN; END IF;
  INSERT INTO {{table}}_versions VALUES (_scope, _order, greatest(_before, _version), NULL)
  ON CONFLICT (scope, order_key) DO UPDATE SET version = excluded.version, expires_at = NULL;
  IF _version > _before THEN
    _head := {{table}}_head(_scope, _order);
    UPDATE "{{table}}" SET due = _now
    WHERE scope = _scope AND event_key = _head AND state = 'ready' AND due > _now AND version < _version;
  END IF;
END $$;

-- After a record with this order key has finished or gone. Gives the queue of the one it makes due.
CREATE OR REPLACE FUNCTION {{table}}_left(_scope text, _order text, _retention bigint)
RETURNS text LANGUAGE plpgsql AS $$
DECLARE _head text := {{table}}_head(_scope, _order); _queue text;
BEGIN
  IF _head IS NOT NULL THEN
    UPDATE "{{table}}" SET state = 'ready', due = {{table}}_now()
    WHERE scope = _scope AND event_key = _head AND state = 'blocked'
    RETURNING queue INTO _queue;
  ELSE
    UPDATE {{table}}_versions SET expires_at = {{table}}_now() + _retention
    WHERE scope = _scope AND order_key = _order AND (
      SELECT seq FROM "{{table}}"
      WHERE scope = _scope AND order_key = _order AND order_key <> '' AND state = 'dead'
      ORDER BY seq LIMIT 1
    ) IS NULL;
  END IF;
  RETURN _queue;
END $$;
