-- Changes by hand. Gives whether each applied.
CREATE OR REPLACE FUNCTION {{table}}_change(_scope text, _changes jsonb)
RETURNS SETOF text {{settings}} AS $$
DECLARE c record; e record; _now bigint; _applied boolean;
BEGIN
  PERFORM {{table}}_lock(_scope, ARRAY(
    SELECT coalesce(
      (SELECT order_key FROM "{{table}}" WHERE scope = _scope AND event_key = key),
      (SELECT order_key FROM {{table}}_done WHERE scope = _scope AND packed_key = {{table}}_pack(key)))
    FROM jsonb_to_recordset(_changes) AS change (key text)));

  FOR c IN
    SELECT *, {{table}}_pack(key) AS packed FROM jsonb_to_recordset(_changes) AS change (
      key text, seq bigint, states text[], "to" text, queue text, summary text, history text,
      retention bigint)
  LOOP
    _now := {{table}}_now();
    IF c.states = '{done}' THEN
      SELECT received_at, tags, meta IS NOT NULL AND expires_at > _now AS replayable INTO e
      FROM {{table}}_done WHERE scope = _scope AND packed_key = c.packed AND seq = c.seq FOR UPDATE;
      _applied := FOUND AND c."to" <> 'due' AND (c."to" <> 'replayed' OR e.replayable);
      IF NOT _applied THEN NULL;
      ELSIF c."to" = 'discarded' THEN
        DELETE FROM {{table}}_done WHERE scope = _scope AND packed_key = c.packed;
      ELSIF c."to" = 'redacted' THEN
        UPDATE {{table}}_done SET summary = c.summary, history = c.history,
          tags = NULL, order_key = NULL, version = NULL, meta = NULL, body = NULL
        WHERE scope = _scope AND packed_key = c.packed;
        DELETE FROM {{table}}_tags
        WHERE scope = _scope AND tag = ANY (e.tags) AND received_at = e.received_at AND seq = c.seq;
      ELSE
        -- It comes back as a dead record, and is replayed like one below.
        WITH back AS (DELETE FROM {{table}}_done WHERE scope = _scope AND packed_key = c.packed RETURNING *)
        INSERT INTO "{{table}}" (seq, scope, event_key, state, token, queue, order_key, version, type,
          tenant, received_at, summary, tags, meta, body, due, attempts)
        SELECT seq, scope, c.key, 'dead', '', '', order_key, version, type,
          tenant, received_at, summary, tags, meta, body, _now, 0 FROM back;
        c.states := '{dead}';
      END IF;
    END IF;

    IF c.states <> '{done}' THEN
      SELECT state, due, order_key, version, meta IS NOT NULL AS has_content INTO e FROM "{{table}}"
      WHERE scope = _scope AND event_key = c.key AND seq = c.seq AND state = ANY (c.states) FOR UPDATE;
      _applied := FOUND AND CASE c."to"
        WHEN 'replayed' THEN e.state = 'dead' AND e.has_content
        WHEN 'discarded' THEN e.state NOT IN ('running', 'claimed')
        WHEN 'due' THEN e.state = 'ready' AND e.due > _now
        ELSE e.state = 'dead' END;
      IF NOT _applied THEN NULL;
      ELSIF c."to" = 'replayed' THEN
        UPDATE "{{table}}" SET seq = DEFAULT, due = _now, queue = c.queue, history = c.history,
          attempts = 0, error = NULL, failing_since = NULL, failed_at = NULL,
          state = CASE WHEN {{table}}_head(_scope, e.order_key) IS NULL THEN 'ready' ELSE 'blocked' END
        WHERE scope = _scope AND event_key = c.key;
        IF e.order_key <> '' THEN PERFORM {{table}}_joined(_scope, e.order_key, e.version); END IF;
      ELSIF c."to" = 'due' THEN
        UPDATE "{{table}}" SET due = _now WHERE scope = _scope AND event_key = c.key;
      ELSE
        IF c."to" = 'discarded' THEN
          DELETE FROM "{{table}}" WHERE scope = _scope AND event_key = c.key;
        ELSE
          UPDATE "{{table}}" SET summary = c.summary, history = c.history,
            expires_at = coalesce(expires_at, _now + c.retention), tags = NULL, order_key = '',
            version = NULL, meta = NULL, body = NULL, error = NULL, failing_since = NULL, failed_at = NULL
          WHERE scope = _scope AND event_key = c.key;
        END IF;
        IF e.order_key <> '' THEN PERFORM {{table}}_left(_scope, e.order_key, c.retention); END IF;
      END IF;
    END IF;
    RETURN NEXT to_json(_applied);
  END LOOP;
END $$;
