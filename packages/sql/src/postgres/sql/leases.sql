-- Gives the records that it starts, in the order of `_queues`.
CREATE OR REPLACE FUNCTION {{table}}_take(
  _scope text, _queues text[], _limits int[], _token text, _lease bigint, _max_bytes float8
) RETURNS SETOF text {{settings}} SET enable_hashjoin = off SET enable_mergejoin = off AS $$
DECLARE
  _now bigint := {{table}}_now();
  -- octet_length reads no content. A locked row keeps its ctid, which spares a search of the key.
  _rows tid[] := ARRAY(
    SELECT ctid FROM (
      SELECT front.ctid, sum(size) OVER (ROWS UNBOUNDED PRECEDING) - size AS bytes_before
      FROM unnest(_queues, _limits) AS wanted (name, most), LATERAL (
        SELECT ctid, octet_length(meta) + octet_length(body) AS size FROM "{{table}}"
        WHERE scope = _scope AND queue = wanted.name AND state = 'ready' AND due > 0 AND due <= _now
        ORDER BY due, seq LIMIT wanted.most FOR UPDATE SKIP LOCKED
      ) front
    ) sized WHERE bytes_before < _max_bytes OR bytes_before = 0);
BEGIN
  IF _rows = '{}' THEN RETURN; END IF;
  -- The rows stay locked until the answer is out, and a frozen client stops reading it.
  PERFORM set_config('tcp_user_timeout', '{{frozen}}', true);
  -- The only plan is a fetch of each ctid in turn, which keeps their order.
  RETURN QUERY
  UPDATE "{{table}}" e SET state = 'running', token = _token, due = _now + _lease, attempts = attempts + 1
  FROM unnest(_rows) AS locked (at) WHERE e.ctid = locked.at
  -- The texts follow the JSON, as `parseRow` in session.ts reads them. Escaping them is slow.
  RETURNING concat_ws(chr(31),
    format('{"received_at":%s,"attempts":%s,"size":%s,"superseded":%s}',
      received_at, attempts, octet_length(meta) + octet_length(body),
      (version IS NOT NULL AND (version < {{table}}_highest(_scope, order_key)) IS TRUE)::int),
    encode(body, 'base64'), event_key, type, tenant, queue, summary, history, meta);
END $$;

-- Steps from the front of one queue to the front of the next, past any backlog.
CREATE OR REPLACE FUNCTION {{table}}_poll(_scope text) RETURNS SETOF text {{settings}} AS $$
DECLARE _now bigint := {{table}}_now();
BEGIN
  RETURN QUERY
  WITH RECURSIVE fronts AS (
    (SELECT queue, due FROM "{{table}}" WHERE scope = _scope AND state = 'ready' AND due > 0
    ORDER BY queue, due LIMIT 1)
    UNION ALL
    SELECT following.* FROM fronts, LATERAL (
      SELECT queue, due FROM "{{table}}"
      WHERE scope = _scope AND state = 'ready' AND due > 0 AND queue > fronts.queue
      ORDER BY queue, due LIMIT 1
    ) following
  )
  SELECT json_strip_nulls(json_build_object(
    'now', _now,
    'queues', ARRAY(SELECT json_build_object('queue', queue, 'dueAt', due) FROM fronts WHERE due <= _now),
    'lapsedAt', (
      SELECT due FROM "{{table}}" WHERE scope = _scope AND state = 'running' AND due > 0 AND due <= _now
      ORDER BY due LIMIT 1)
  ))::text;
END $$;

CREATE OR REPLACE FUNCTION {{table}}_lapsed(_scope text, _state text, _limit int)
RETURNS SETOF text {{settings}} AS $$
DECLARE _now bigint := {{table}}_now();
BEGIN
  RETURN QUERY
  SELECT to_json(lapsed)::text FROM (
    SELECT event_key, type, tenant, received_at, summary, attempts, history, seq, state AS phase, due,
      NULL AS finished_at, coalesce(octet_length(meta) + octet_length(body), 0) AS size, token
    FROM "{{table}}"
    WHERE scope = _scope AND state = _state AND state IN ('running', 'claimed') AND due > 0 AND due <= _now
    ORDER BY due LIMIT _limit
  ) lapsed;
END $$;

-- Here and in `settle`, `_changes` has a member for each key. Each is looked up and not joined, so
-- that the only plan is a walk of the primary key, which also locks rows in one order.
CREATE OR REPLACE FUNCTION {{table}}_renew(_scope text, _keys text[], _changes jsonb)
RETURNS SETOF text {{settings}} AS $$
BEGIN
  RETURN QUERY
  UPDATE "{{table}}" SET due = {{table}}_now() + (_changes -> event_key ->> 'lease')::bigint,
    history = coalesce(_changes -> event_key ->> 'history', history)
  WHERE scope = _scope AND event_key = ANY (_keys) AND token = _changes -> event_key ->> 'token'
    AND state IN ('running', 'claimed')
  RETURNING to_json(event_key)::text;
END $$;

-- Gives the keys that it settled or that their token had made done before, and for those that made
-- another record due, its queue.
CREATE OR REPLACE FUNCTION {{table}}_settle(_scope text, _keys text[], _changes jsonb, _bodies bytea)
RETURNS SETOF text {{settings}} AS $$
DECLARE _orders jsonb; _applied text[]; _repeats text[] := '{}'; _next json; _now bigint;
BEGIN
  SELECT jsonb_object_agg(event_key, order_key) FILTER (WHERE order_key <> '') INTO _orders
  FROM "{{table}}" WHERE scope = _scope AND event_key = ANY (_keys);
  IF _orders IS NOT NULL THEN
    PERFORM {{table}}_lock(_scope, ARRAY(SELECT value FROM jsonb_each_text(_orders)));
  END IF;
  -- Two statements will write, and between them would not lock in order.
  IF _changes @? '$.*.error' OR _changes @? '$.* ? (@.phase == "ready")' THEN
    PERFORM FROM "{{table}}" WHERE scope = _scope AND event_key = ANY (_keys) FOR UPDATE;
  END IF;
  _now := {{table}}_now();

  WITH gone AS (
    DELETE FROM "{{table}}"
    WHERE scope = _scope AND event_key = ANY (_keys) AND token = _changes -> event_key ->> 'token'
      AND (due <= _now OR NOT (_changes -> event_key) ? 'ifLapsed')
      AND CASE _changes -> event_key ->> 'phase'
        WHEN 'done' THEN state IN ('running', 'claimed') WHEN 'released' THEN state = 'claimed' END
    RETURNING *
  ), finished AS (
    INSERT INTO {{table}}_done (seq, received_at, expires_at, finished_at, attempts, packed_key, scope,
      token, type, tenant, summary, history, tags, order_key, version, meta, body)
    SELECT seq, received_at, _now + c.after, _now, attempts, {{table}}_pack(event_key), scope,
      token, type, tenant, summary, coalesce(c.history, e.history), tags,
      CASE c.keep WHEN 1 THEN order_key END, CASE c.keep WHEN 1 THEN version END,
      CASE c.keep WHEN 1 THEN coalesce(e.meta, c.meta) END,
      CASE c.keep WHEN 1 THEN coalesce(e.body, substring(_bodies FROM c.start FOR c.size)) END
    FROM gone e, jsonb_to_record(_changes -> event_key) AS c (
      phase text, after bigint, keep int, history text, meta text, start int, size int)
    WHERE c.phase = 'done'
    -- Entries that reach an index in order leave its pages full.
    ORDER BY received_at, seq
  )
  SELECT ARRAY(SELECT event_key FROM gone) INTO _applied;

  IF cardinality(_applied) < cardinality(_keys) THEN
    WITH changed AS (
      UPDATE "{{table}}" e
      SET token = '', (state, due, queue, attempts, history, error, failing_since, failed_at) = (
        SELECT c.phase,
          CASE WHEN e.version IS NOT NULL AND e.version < {{table}}_highest(_scope, e.order_key)
            THEN _now ELSE _now + c.after END,
          c.queue, greatest(e.attempts - c.refund, 0), coalesce(c.history, e.history),
          coalesce(c.error, e.error),
          coalesce(e.failing_since, CASE WHEN c.error IS NOT NULL THEN _now END),
          CASE WHEN c.error IS NOT NULL THEN _now ELSE e.failed_at END
        FROM jsonb_to_record(_changes -> e.event_key) AS c (
          phase text, after bigint, queue text, refund int, history text, error text)
      )
      WHERE scope = _scope AND event_key = ANY (_keys) AND token = _changes -> event_key ->> 'token'
        AND (due <= _now OR NOT (_changes -> event_key) ? 'ifLapsed')
        AND state = 'running' AND _changes -> event_key ->> 'phase' IN ('ready', 'dead')
      RETURNING event_key
    )
    SELECT _applied || ARRAY(SELECT event_key FROM changed) INTO _applied;
    _repeats := ARRAY(
      SELECT key FROM unnest(_keys) key
      WHERE _changes -> key ->> 'phase' = 'done' AND _changes -> key ->> 'token' = (
        SELECT token FROM {{table}}_done WHERE scope = _scope AND packed_key = {{table}}_pack(key)));
  END IF;

  IF _orders IS NOT NULL THEN
    SELECT json_object_agg(key, {{table}}_left(_scope, value, (_changes -> key ->> 'after')::bigint))
    INTO _next FROM jsonb_each_text(_orders) WHERE key = ANY (_applied);
  END IF;
  RETURN NEXT json_build_object('applied', _applied || _repeats, 'next', _next);
END $$;
