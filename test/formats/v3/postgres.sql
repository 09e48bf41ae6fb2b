

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

CREATE FUNCTION public.tmailr_webhook_events_add(_scope text, _entries jsonb, _places jsonb, _seqs bigint[]) RETURNS text[]
    LANGUAGE plpgsql
    AS $$
DECLARE _now bigint := tmailr_webhook_events_now(); _added text[]; _packed bytea[]; _done text[];
BEGIN
  WITH added AS (
    INSERT INTO "tmailr_webhook_events" (seq, scope, event_key, state, token, queue, order_key, version, arrival,
      type, tenant, received_at, summary, history, tags, size, due, attempts, error, failing_since,
      failed_at, expires_at)
    SELECT _seqs[n], _scope, key, starts, token, queue, coalesce(order_key, ''),
      (_places -> key ->> 'version')::double precision, arrival IS TRUE,
      type, tenant, at, summary, coalesce(history, ''), tags, size,
      _now + lease * leased::int, leased::int, error, failed_at, failed_at, _now + retention
    FROM jsonb_to_recordset(_entries) AS entry (
        n int, key text, state text, token text, lease bigint, queue text, order_key text,
        arrival boolean, type text, tenant text, at bigint, summary text, history text, tags text[],
        size int, error text, retention bigint),
      LATERAL (SELECT coalesce(_places -> key ->> 'state', state) AS starts) placed,
      LATERAL (SELECT starts IN ('running', 'claimed') AS leased,
        CASE WHEN error IS NOT NULL THEN _now END AS failed_at) derived
    ORDER BY key COLLATE "C"
    ON CONFLICT (event_key, scope) DO NOTHING RETURNING event_key
  )
  SELECT array_agg(event_key), array_agg(tmailr_webhook_events_pack(event_key)) INTO _added, _packed FROM added;

  _done := ARRAY(
    SELECT tmailr_webhook_events_unpack(packed_key) FROM tmailr_webhook_events_done WHERE scope = _scope AND packed_key = ANY (_packed));
  IF _done <> '{}' THEN
    DELETE FROM "tmailr_webhook_events" WHERE scope = _scope AND event_key = ANY (_done);
    _added := ARRAY(SELECT unnest(_added) EXCEPT SELECT unnest(_done));
  END IF;

  IF current_setting('transaction_isolation') IN ('repeatable read', 'serializable') THEN
    -- A user's snapshot can be too old to show the done record. Inserting its key fails if so.
    INSERT INTO tmailr_webhook_events_done
    SELECT 0, 0, 0, NULL, 0, tmailr_webhook_events_pack(key), _scope, '', '', '', '', '' FROM unnest(_added) key
    ON CONFLICT DO NOTHING;
    DELETE FROM tmailr_webhook_events_done WHERE scope = _scope AND packed_key = ANY (_packed) AND seq = 0;
  END IF;
  RETURN coalesce(_added, '{}');
END $$;

CREATE FUNCTION public.tmailr_webhook_events_add_counters(_scope text, _counters jsonb, _retention bigint) RETURNS SETOF text
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    SET lock_timeout TO '8s'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
BEGIN
  PERFORM tmailr_webhook_events_begin_write();
  INSERT INTO tmailr_webhook_events_counters AS stored
  SELECT _scope, series, at, name, count, floor("firstAt"), floor("lastAt"), note, tmailr_webhook_events_now() + _retention
  FROM jsonb_to_recordset(_counters) AS counter (
    series text, at bigint, name text, count bigint, "firstAt" numeric, "lastAt" numeric, note text)
  ORDER BY series COLLATE "C", at, name COLLATE "C"
  ON CONFLICT (scope, series, at, name) DO UPDATE SET count = stored.count + excluded.count,
    first_at = least(stored.first_at, excluded.first_at),
    last_at = greatest(stored.last_at, excluded.last_at),
    note = coalesce(nullif(stored.note, ''), excluded.note), expires_at = excluded.expires_at;
END $$;

CREATE FUNCTION public.tmailr_webhook_events_add_mark(text, text, text) RETURNS boolean
    LANGUAGE plpgsql
    AS $_$
DECLARE
  _lease text := concat_ws(' ', 'tmailr_webhook_events', $1, $2, $3);
  _role text; _marked boolean;
BEGIN
  IF current_setting('tmailr_webhook.marked', true) = _lease THEN RETURN true; END IF;
  _role := tmailr_webhook_events_reset_role();
  -- ON CONFLICT would fail at a stricter level, on a row that is newer than the snapshot.
  BEGIN
    INSERT INTO tmailr_webhook_events_marks
    SELECT $2, $3, $1, false, tmailr_webhook_events_now() FROM "tmailr_webhook_events", pg_advisory_xact_lock(hashtextextended(_lease, 0))
    WHERE scope = $1 AND event_key = $2 AND token = $3 AND state IN ('running', 'claimed');
    _marked := FOUND;
  EXCEPTION WHEN unique_violation THEN
    _marked := false;
  END;
  IF _marked THEN _lease := set_config('tmailr_webhook.marked', _lease, true); END IF;
  _role := set_config('role', _role, true);
  RETURN _marked;
END $_$;

CREATE FUNCTION public.tmailr_webhook_events_advance(_scope text, _order text) RETURNS text
    LANGUAGE plpgsql
    AS $$
DECLARE _head text := tmailr_webhook_events_head(_scope, _order); _now bigint := tmailr_webhook_events_now(); _queue text;
BEGIN
  IF _head IS NULL THEN RETURN NULL; END IF;
  UPDATE "tmailr_webhook_events" SET state = 'ready', due = _now
  WHERE scope = _scope AND event_key = _head AND CASE state
    WHEN 'blocked' THEN true
    WHEN 'ready' THEN due > _now AND tmailr_webhook_events_is_superseded(scope, order_key, arrival, version) END
  RETURNING queue INTO _queue;
  RETURN _queue;
END $$;

CREATE FUNCTION public.tmailr_webhook_events_backlog(_scope text) RETURNS SETOF text
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    SET lock_timeout TO '8s'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
DECLARE _now bigint := tmailr_webhook_events_now(); _little constant int := 200; _count int; _queues json;
BEGIN
  SELECT sum(records), json_agg(json_build_object('queue', queue, 'dueAt', due)) INTO _count, _queues
  FROM (
    SELECT queue, min(due) AS due, count(*) AS records FROM (
      SELECT queue, due FROM "tmailr_webhook_events"
      WHERE scope = _scope AND state = 'ready' AND size >= 0 AND due <= _now
      ORDER BY due LIMIT _little
    ) soonest GROUP BY queue
  ) fronts;

  IF _count = _little THEN
    WITH RECURSIVE fronts AS (
      (SELECT queue, due FROM "tmailr_webhook_events" WHERE scope = _scope AND state = 'ready' AND due > 0 AND due <= _now
      ORDER BY queue, due LIMIT 1)
      UNION ALL
      SELECT following.* FROM fronts, LATERAL (
        SELECT queue, due FROM "tmailr_webhook_events"
        WHERE scope = _scope AND state = 'ready' AND due > 0 AND due <= _now AND queue > fronts.queue
        ORDER BY queue, due LIMIT 1
      ) following
    )
    SELECT json_agg(json_build_object('queue', queue, 'dueAt', due)) INTO _queues FROM fronts;
  END IF;

  RETURN NEXT json_strip_nulls(json_build_object(
    'now', _now,
    'queues', coalesce(_queues, '[]'),
    'lapsedAt', (
      SELECT due FROM "tmailr_webhook_events" WHERE scope = _scope AND state = 'running' AND due > 0 AND due <= _now
      ORDER BY due LIMIT 1)));
END $$;

CREATE FUNCTION public.tmailr_webhook_events_begin_write() RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE _name text;
BEGIN
  FOREACH _name IN ARRAY '{"tmailr_webhook_events", "tmailr_webhook_events_done", "tmailr_webhook_events_content", "tmailr_webhook_events_format", "tmailr_webhook_events_locks", "tmailr_webhook_events_tags", "tmailr_webhook_events_totals", "tmailr_webhook_events_versions", "tmailr_webhook_events_marks", "tmailr_webhook_events_values", "tmailr_webhook_events_counters"}'::text[] LOOP
    IF to_regclass(_name || '_pkey') IS NULL THEN
      RAISE 'the key of %', _name USING ERRCODE = 'TW004';
    END IF;
  END LOOP;
  -- A user's snapshot may be older than the triggers, and would not show them.
  IF current_setting('transaction_isolation') = 'read committed' AND (
    SELECT count(*) FROM pg_trigger
    WHERE tgrelid = 'tmailr_webhook_events_done'::regclass AND tgname IN ('track_insert', 'track_delete')
  ) < 2 THEN
    RAISE 'a trigger of tmailr_webhook_events_done' USING ERRCODE = 'TW004';
  END IF;

  -- Under these two, a crash or a failover could lose a commit that has been acknowledged.
  IF current_setting('synchronous_commit') IN ('off', 'local') THEN
    SET LOCAL synchronous_commit = on;
  END IF;
END $$;

CREATE FUNCTION public.tmailr_webhook_events_change_done(_scope text, _change jsonb) RETURNS boolean
    LANGUAGE plpgsql
    AS $$
DECLARE c record; e record; _now bigint := tmailr_webhook_events_now(); _seq bigint;
BEGIN
  SELECT *, tmailr_webhook_events_pack(key) AS packed INTO c FROM jsonb_to_record(_change) AS change (
    key text, seq bigint, state text, "to" text, queue text, summary text, history text);
  SELECT * INTO e FROM tmailr_webhook_events_done
  WHERE scope = _scope AND packed_key = c.packed AND seq = c.seq AND ignored = (c.state = 'ignored')
  FOR UPDATE;
  IF NOT FOUND THEN RETURN false; END IF;

  IF c."to" = 'replayed' AND e.size > 0 AND e.expires_at > _now THEN
    PERFORM tmailr_webhook_events_forget(_scope, ARRAY[e.order_key]);
    INSERT INTO "tmailr_webhook_events" (scope, event_key, state, token, queue, order_key, version, arrival, type,
      tenant, received_at, summary, history, tags, size, due, attempts)
    VALUES (_scope, c.key, CASE e.order_key WHEN '' THEN 'ready' ELSE 'blocked' END, '', c.queue,
      e.order_key, e.version, e.arrival, e.type, e.tenant, e.received_at, e.summary, c.history, e.tags,
      e.size, _now, 0)
    RETURNING seq INTO _seq;
    -- The content follows first, since deleting a done record deletes what still has its `seq`.
    UPDATE tmailr_webhook_events_content SET seq = _seq WHERE seq = e.seq;
    DELETE FROM tmailr_webhook_events_done WHERE scope = _scope AND packed_key = c.packed;
    IF e.order_key <> '' THEN PERFORM tmailr_webhook_events_advance(_scope, e.order_key); END IF;

  ELSIF c."to" = 'discarded' THEN
    DELETE FROM tmailr_webhook_events_done WHERE scope = _scope AND packed_key = c.packed;

  ELSIF c."to" = 'redacted' THEN
    UPDATE tmailr_webhook_events_done SET summary = c.summary, history = c.history,
      tags = NULL, order_key = NULL, version = NULL, size = 0
    WHERE scope = _scope AND packed_key = c.packed;
    DELETE FROM tmailr_webhook_events_content WHERE seq = e.seq;
    DELETE FROM tmailr_webhook_events_tags WHERE scope = _scope AND tag = ANY (e.tags) AND ignored = e.ignored
      AND received_at = e.received_at AND seq = e.seq;

  ELSE
    RETURN false;
  END IF;
  RETURN true;
END $$;

CREATE FUNCTION public.tmailr_webhook_events_change_events(_scope text, _changes jsonb) RETURNS SETOF text
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    SET lock_timeout TO '8s'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
DECLARE _change jsonb;
BEGIN
  PERFORM tmailr_webhook_events_begin_write();
  PERFORM tmailr_webhook_events_lock(_scope, ARRAY(
    SELECT coalesce(
      (SELECT order_key FROM "tmailr_webhook_events" WHERE scope = _scope AND event_key = key),
      (SELECT order_key FROM tmailr_webhook_events_done WHERE scope = _scope AND packed_key = tmailr_webhook_events_pack(key)))
    FROM jsonb_to_recordset(_changes) AS change (key text)));

  FOR _change IN SELECT jsonb_array_elements(_changes) LOOP
    RETURN NEXT to_json(CASE WHEN _change ->> 'state' IN ('done', 'ignored')
      THEN tmailr_webhook_events_change_done(_scope, _change) ELSE tmailr_webhook_events_change_live(_scope, _change) END);
  END LOOP;
END $$;

CREATE FUNCTION public.tmailr_webhook_events_change_live(_scope text, _change jsonb) RETURNS boolean
    LANGUAGE plpgsql
    AS $$
DECLARE c record; e record; _now bigint := tmailr_webhook_events_now(); _seq bigint;
BEGIN
  SELECT * INTO c FROM jsonb_to_record(_change) AS change (
    key text, seq bigint, states text[], "to" text, queue text, summary text, history text,
    retention bigint, ran boolean, refund boolean);
  SELECT * INTO e FROM "tmailr_webhook_events"
  WHERE scope = _scope AND event_key = c.key AND seq = c.seq AND state = ANY (c.states) FOR UPDATE;
  IF NOT FOUND THEN RETURN false; END IF;

  IF c."to" = 'due' AND e.state = 'ready' AND e.due > _now THEN
    UPDATE "tmailr_webhook_events" SET due = _now, attempts = greatest(attempts - (c.refund IS TRUE)::int, 0)
    WHERE scope = _scope AND event_key = c.key;

  ELSIF c."to" = 'replayed' AND e.state = 'dead' AND e.size > 0 AND (e.expires_at > _now) IS NOT FALSE THEN
    UPDATE "tmailr_webhook_events" SET seq = DEFAULT, state = CASE order_key WHEN '' THEN 'ready' ELSE 'blocked' END,
      due = _now, queue = c.queue, history = c.history, token = '', attempts = 0,
      error = NULL, failing_since = NULL, failed_at = NULL, expires_at = NULL
    WHERE scope = _scope AND event_key = c.key RETURNING seq INTO _seq;
    UPDATE tmailr_webhook_events_content SET seq = _seq WHERE seq = e.seq;

  ELSIF c."to" = 'discarded' AND e.state NOT IN ('running', 'claimed') THEN
    DELETE FROM "tmailr_webhook_events" WHERE scope = _scope AND event_key = c.key;
    DELETE FROM tmailr_webhook_events_content WHERE seq = e.seq;

  ELSIF c."to" = 'redacted' AND e.state = 'dead' THEN
    UPDATE "tmailr_webhook_events" SET summary = c.summary, history = c.history,
      expires_at = coalesce(expires_at, _now + c.retention), tags = NULL, order_key = '',
      version = NULL, size = 0, error = NULL, failing_since = NULL, failed_at = NULL
    WHERE scope = _scope AND event_key = c.key;
    DELETE FROM tmailr_webhook_events_content WHERE seq = e.seq;

  ELSE
    RETURN false;
  END IF;

  IF e.order_key = '' THEN RETURN true; END IF;
  IF c."to" IN ('discarded', 'redacted') THEN
    PERFORM tmailr_webhook_events_leave(
      _scope, e.order_key, e.arrival, e.version, c."to" = 'redacted' OR c.ran IS TRUE, c.retention);
  END IF;
  PERFORM tmailr_webhook_events_advance(_scope, e.order_key);
  RETURN true;
END $$;

CREATE FUNCTION public.tmailr_webhook_events_check() RETURNS SETOF text
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    SET lock_timeout TO '8s'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
BEGIN
  PERFORM tmailr_webhook_events_begin_write();
  IF current_setting('transaction_read_only')::boolean THEN RAISE read_only_sql_transaction; END IF;
END $$;

CREATE FUNCTION public.tmailr_webhook_events_count_events(_scope text, _tenant text) RETURNS SETOF text
    LANGUAGE plpgsql STABLE
    SET search_path TO 'public', 'pg_temp'
    SET lock_timeout TO '8s'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET plan_cache_mode TO 'force_custom_plan'
    AS $$
BEGIN
  RETURN QUERY
  SELECT to_json(tally)::text FROM (
    SELECT state AS phase, count(*) AS total FROM "tmailr_webhook_events"
    WHERE scope = _scope AND state NOT IN ('running', 'claimed') AND (_tenant IS NULL OR tenant = _tenant)
      AND (coalesce(_tenant, '') <> '' OR attempts >= 0)
    GROUP BY state
    UNION ALL
    SELECT state, count(*) FROM "tmailr_webhook_events"
    WHERE scope = _scope AND state IN ('running', 'claimed') AND due > 0
      AND (_tenant IS NULL OR tenant = _tenant)
    GROUP BY state
    UNION ALL
    SELECT CASE WHEN ignored THEN 'ignored' ELSE 'done' END, sum(total) FROM tmailr_webhook_events_totals
    WHERE scope = _scope AND tenant = coalesce(_tenant, '*') GROUP BY ignored
  ) tally;
END $$;

CREATE FUNCTION public.tmailr_webhook_events_existing(_scope text, _entries jsonb) RETURNS jsonb
    LANGUAGE plpgsql
    AS $$
DECLARE _now bigint := tmailr_webhook_events_now(); _keys text[]; _packed bytea[]; _replaces jsonb;
BEGIN
  SELECT array_agg(key), array_agg(tmailr_webhook_events_pack(key)), jsonb_object_agg(key, replaces)
  INTO _keys, _packed, _replaces FROM jsonb_to_recordset(_entries) AS entry (key text, replaces bigint);

  WITH gone AS (
    DELETE FROM "tmailr_webhook_events"
    WHERE scope = _scope AND event_key = ANY (_keys) AND state = 'dead'
      AND (expires_at <= _now OR order_key = '' AND seq = (_replaces ->> event_key)::bigint)
    RETURNING seq
  )
  DELETE FROM tmailr_webhook_events_content WHERE seq = ANY (ARRAY(SELECT seq FROM gone));
  DELETE FROM tmailr_webhook_events_done
  WHERE scope = _scope AND packed_key = ANY (_packed)
    AND (expires_at <= _now OR seq = (_replaces ->> tmailr_webhook_events_unpack(packed_key))::bigint);

  RETURN (
    SELECT coalesce(jsonb_object_agg(event_key, held), '{}') FROM (
      SELECT event_key, type, tenant, received_at, summary, token, state AS phase,
        state = 'claimed' AND due <= _now AS lapsed
      FROM "tmailr_webhook_events" WHERE scope = _scope AND event_key = ANY (_keys)
      UNION ALL
      SELECT tmailr_webhook_events_unpack(packed_key), type, tenant, received_at, summary, token,
        CASE WHEN ignored THEN 'ignored' ELSE 'done' END, false
      FROM tmailr_webhook_events_done WHERE scope = _scope AND packed_key = ANY (_packed)
    ) held);
END $$;

CREATE FUNCTION public.tmailr_webhook_events_fence(_scope text, _keys text[], _tokens text[], _keep bigint) RETURNS SETOF text
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    SET lock_timeout TO '8s'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
DECLARE l record; _revoked boolean;
BEGIN
  PERFORM tmailr_webhook_events_begin_write();
  FOR l IN
    SELECT * FROM unnest(_keys, _tokens) WITH ORDINALITY AS lease (key, token, n)
    ORDER BY key COLLATE "C", token COLLATE "C"
  LOOP
    IF pg_try_advisory_xact_lock_shared(
      hashtextextended(concat_ws(' ', 'tmailr_webhook_events', _scope, l.key, l.token), 0)
    ) THEN
      INSERT INTO tmailr_webhook_events_marks VALUES (l.key, l.token, _scope, true, tmailr_webhook_events_now() + _keep)
      ON CONFLICT DO NOTHING;
    END IF;
    SELECT revoked INTO _revoked FROM tmailr_webhook_events_marks
    WHERE scope = _scope AND event_key = l.key AND token = l.token;
    RETURN NEXT json_build_array(l.n - 1,
      CASE _revoked WHEN true THEN 'revoked' WHEN false THEN 'committed' ELSE 'open' END);
  END LOOP;
END $$;

CREATE FUNCTION public.tmailr_webhook_events_find_events(_scope text, _keys text[], _with_content boolean) RETURNS SETOF text
    LANGUAGE plpgsql STABLE
    SET search_path TO 'public', 'pg_temp'
    SET lock_timeout TO '8s'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
BEGIN
  RETURN QUERY
  SELECT to_json(wanted)::text FROM (
    SELECT * FROM (
      SELECT event_key, type, tenant, received_at, summary, attempts, history, seq, state AS phase, due,
        CASE state WHEN 'dead' THEN due END AS finished_at, size
      FROM "tmailr_webhook_events" WHERE scope = _scope AND event_key = ANY (_keys)
      UNION ALL
      SELECT tmailr_webhook_events_unpack(packed_key), type, tenant, received_at, summary, attempts, history, seq,
        CASE WHEN ignored THEN 'ignored' ELSE 'done' END, NULL, finished_at, size
      FROM tmailr_webhook_events_done
      WHERE scope = _scope AND packed_key = ANY (ARRAY(SELECT tmailr_webhook_events_pack(key) FROM unnest(_keys) key))
    ) records LEFT JOIN LATERAL (
      SELECT meta, encode(body, 'base64') AS body FROM tmailr_webhook_events_content
      WHERE _with_content AND seq = records.seq LIMIT 1
    ) content ON true
  ) wanted;
END $$;

CREATE FUNCTION public.tmailr_webhook_events_finish(text, text, text) RETURNS void
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    SET lock_timeout TO '8s'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $_$
BEGIN
  IF current_setting('tmailr_webhook.open', true) IS DISTINCT FROM 'yes' THEN RAISE SQLSTATE 'TW002'; END IF;
  IF NOT tmailr_webhook_events_add_mark($1, $2, $3) THEN RAISE SQLSTATE 'TW003'; END IF;
END $_$;

CREATE FUNCTION public.tmailr_webhook_events_forget(_scope text, _orders text[]) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
  DELETE FROM tmailr_webhook_events_versions
  WHERE scope = _scope AND order_key = ANY (_orders) AND expires_at <= tmailr_webhook_events_now()
    AND NOT tmailr_webhook_events_in_use(_scope, order_key);
END $$;

CREATE FUNCTION public.tmailr_webhook_events_group_events(_scope text, _by text, _tenant text, _limit integer) RETURNS SETOF text
    LANGUAGE plpgsql STABLE
    SET search_path TO 'public', 'pg_temp'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_custom_plan'
    AS $$
BEGIN
  RETURN QUERY
  SELECT to_json(worst)::text FROM (
    SELECT CASE _by WHEN 'type' THEN type WHEN 'tenant' THEN tenant ELSE error END AS label,
      count(*) FILTER (WHERE state IN ('ready', 'blocked')) AS pending,
      count(*) FILTER (WHERE state IN ('running', 'claimed')) AS running,
      count(*) FILTER (WHERE state = 'dead') AS dead,
      count(error) AS failing,
      min(due) FILTER (WHERE state = 'ready') AS due_at,
      min(failing_since) AS failing_since,
      -- Each time is raised to 17 digits, so the greatest text ends in the key that failed last.
      substr(max((10000000000000000 + coalesce(failed_at, 0))::text || event_key), 18) AS sample
    FROM (
      SELECT scope, state, type, tenant, error, due, failing_since, failed_at, event_key
      FROM "tmailr_webhook_events" WHERE state NOT IN ('running', 'claimed') AND seq > 0
      UNION ALL
      SELECT scope, state, type, tenant, error, due, failing_since, failed_at, event_key
      FROM "tmailr_webhook_events" WHERE state IN ('running', 'claimed') AND due > 0
    ) unfinished
    WHERE scope = _scope AND (_tenant IS NULL OR tenant = _tenant) AND (_by <> 'error' OR error IS NOT NULL)
    GROUP BY 1 ORDER BY failing DESC, pending DESC, label LIMIT _limit
  ) worst;
END $$;

CREATE FUNCTION public.tmailr_webhook_events_head(_scope text, _order text) RETURNS text
    LANGUAGE plpgsql
    AS $$
BEGIN
  RETURN (
    SELECT event_key FROM "tmailr_webhook_events"
    WHERE scope = _scope AND order_key = _order AND order_key <> '' AND state <> 'dead'
    ORDER BY seq LIMIT 1);
END $$;

CREATE FUNCTION public.tmailr_webhook_events_highest(_scope text, _order text, _arrival boolean) RETURNS double precision
    LANGUAGE plpgsql
    AS $$
BEGIN
  RETURN greatest((
    SELECT version FROM "tmailr_webhook_events"
    WHERE scope = _scope AND order_key = _order AND arrival = _arrival AND version IS NOT NULL
    ORDER BY version DESC LIMIT 1
  ), (
    SELECT CASE WHEN _arrival THEN arrival ELSE version END FROM tmailr_webhook_events_versions
    WHERE scope = _scope AND order_key = _order));
END $$;

CREATE FUNCTION public.tmailr_webhook_events_in_use(_scope text, _order text) RETURNS boolean
    LANGUAGE plpgsql
    AS $$
BEGIN
  RETURN tmailr_webhook_events_head(_scope, _order) IS NOT NULL OR (
    SELECT seq FROM "tmailr_webhook_events"
    WHERE scope = _scope AND order_key = _order AND order_key <> '' AND state = 'dead'
    ORDER BY seq LIMIT 1) IS NOT NULL;
END $$;

CREATE FUNCTION public.tmailr_webhook_events_insert_events(_scope text, _entries jsonb, _bodies bytea) RETURNS SETOF text
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    SET lock_timeout TO '8s'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    SET extra_float_digits TO '3'
    AS $_$
DECLARE
  _sequence regclass := pg_get_serial_sequence('"tmailr_webhook_events"', 'seq');
  _ordered boolean := _entries @? '$[*].order_key';
  _left jsonb := _entries; _existing jsonb := '{}'; _places jsonb := '{}';
  _seqs bigint[]; _orders text[]; _added text[]; _ignored jsonb;
BEGIN
  PERFORM tmailr_webhook_events_begin_write();
  IF _ordered THEN
    _orders := ARRAY(SELECT DISTINCT order_key FROM jsonb_to_recordset(_entries) AS entry (order_key text));
    PERFORM tmailr_webhook_events_lock(_scope, _orders);
    PERFORM tmailr_webhook_events_forget(_scope, _orders);
  END IF;
  _seqs := ARRAY(SELECT nextval(_sequence) FROM generate_series(1, jsonb_array_length(_entries)));

  -- Most batches hold no copy, and take one pass. Ordered entries look for copies first, since a copy
  -- takes no place in a line. An entry is left over if its key was taken.
  FOR _pass IN 1..1000 LOOP
    IF _ordered OR _pass > 1 THEN
      _existing := _existing || tmailr_webhook_events_existing(_scope, _left);
      SELECT jsonb_agg(entry) INTO _left FROM jsonb_array_elements(_left) entry
      WHERE NOT _existing ? (entry ->> 'key');
      EXIT WHEN _left IS NULL;
      _places := _places || tmailr_webhook_events_place(_scope, _left);
    END IF;
    _added := tmailr_webhook_events_add(_scope, _left, _places, _seqs);
    EXIT WHEN cardinality(_added) = jsonb_array_length(_left);
    SELECT jsonb_agg(entry) INTO _left FROM jsonb_array_elements(_left) entry
    WHERE entry ->> 'key' <> ALL (_added);
    -- Row security that hides the record would otherwise keep this going.
    IF _pass = 1000 THEN RAISE 'A key in tmailr_webhook_events is taken by a row that cannot be read.'; END IF;
  END LOOP;

  INSERT INTO tmailr_webhook_events_content
  SELECT _seqs[n], meta, substring(_bodies FROM start FOR length)
  FROM jsonb_to_recordset(_entries) AS entry (n int, key text, meta text, start int, length int)
  WHERE meta IS NOT NULL AND NOT _existing ? key;

  IF _entries @? '$[*] ? (@.state == "ignored")' THEN
    SELECT jsonb_object_agg(key, jsonb_build_object('phase', state, 'after', retention, 'keep', 1))
    INTO _ignored FROM jsonb_to_recordset(_entries) AS entry (key text, state text, retention bigint)
    WHERE state = 'ignored' AND NOT _existing ? key;
    PERFORM tmailr_webhook_events_move_out(_scope, ARRAY(SELECT jsonb_object_keys(_ignored)), _ignored);
  END IF;

  IF _ordered THEN
    PERFORM tmailr_webhook_events_advance(_scope, order_key) FROM (
      SELECT DISTINCT order_key FROM jsonb_to_recordset(_entries) AS entry (key text, order_key text)
      WHERE _places -> key ->> 'state' = 'blocked') joined;
  END IF;

  -- A record can be visible before a synchronous standby has it. Only a commit that has written
  -- waits for the standby, so a copy writes, to promise as much as the original would have.
  IF _existing <> '{}' THEN
    INSERT INTO tmailr_webhook_events_locks VALUES (-pg_backend_pid());
    DELETE FROM tmailr_webhook_events_locks WHERE stripe = -pg_backend_pid();
  END IF;
  RETURN NEXT json_build_object('existing', _existing, 'places', _places);
END $_$;

CREATE FUNCTION public.tmailr_webhook_events_insert_in_tx(text, jsonb, bytea) RETURNS text
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    SET lock_timeout TO '8s'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $_$
DECLARE _role text := tmailr_webhook_events_reset_role(); _answers text;
BEGIN
  _answers := tmailr_webhook_events_insert_events($1, $2, $3);
  PERFORM set_config('role', _role, true);
  RETURN _answers;
END $_$;

CREATE FUNCTION public.tmailr_webhook_events_is_superseded(_scope text, _order text, _arrival boolean, _version double precision) RETURNS boolean
    LANGUAGE sql
    AS $$
  SELECT _version IS NOT NULL AND _version < tmailr_webhook_events_highest(_scope, _order, _arrival)
$$;

CREATE FUNCTION public.tmailr_webhook_events_lapsed_leases(_scope text, _state text, _limit integer) RETURNS SETOF text
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    SET lock_timeout TO '8s'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
DECLARE _now bigint := tmailr_webhook_events_now();
BEGIN
  RETURN QUERY
  SELECT to_json(lapsed)::text FROM (
    SELECT event_key, type, tenant, received_at, summary, attempts, history, seq, state AS phase, due,
      NULL AS finished_at, size, token
    FROM "tmailr_webhook_events"
    WHERE scope = _scope AND state = _state AND state IN ('running', 'claimed') AND due > 0 AND due <= _now
    ORDER BY due LIMIT _limit
  ) lapsed;
END $$;

CREATE FUNCTION public.tmailr_webhook_events_leave(_scope text, _order text, _arrival boolean, _version double precision, _ran boolean, _retention bigint) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE _until bigint := tmailr_webhook_events_now() + _retention;
BEGIN
  IF _ran AND _version IS NOT NULL THEN
    INSERT INTO tmailr_webhook_events_versions AS kept (scope, order_key, version, arrival, expires_at)
    VALUES (_scope, _order, CASE WHEN NOT _arrival THEN _version END, CASE WHEN _arrival THEN _version END, _until)
    ON CONFLICT (scope, order_key) DO UPDATE SET version = greatest(kept.version, excluded.version),
      arrival = greatest(kept.arrival, excluded.arrival), expires_at = _until;
  ELSE
    -- One that expired while the key was in use is put before `prune_expired` again.
    UPDATE tmailr_webhook_events_versions
    SET expires_at = CASE WHEN expires_at = 0 AND NOT _ran THEN 1 ELSE _until END
    WHERE scope = _scope AND order_key = _order AND (_ran OR coalesce(expires_at, 0) = 0);
  END IF;
END $$;

CREATE FUNCTION public.tmailr_webhook_events_list_events(_scope text, _states text[], _type text, _tenant text, _tag text, _error text, _above_at bigint, _above_seq bigint, _below_at bigint, _below_seq bigint, _oldest_first boolean, _limit integer) RETURNS SETOF text
    LANGUAGE plpgsql STABLE
    SET search_path TO 'public', 'pg_temp'
    SET lock_timeout TO '8s'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'on'
    SET enable_sort TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $_$
DECLARE _keys text[];
BEGIN
  EXECUTE format($sql$
    WITH unfinished AS NOT MATERIALIZED (
      SELECT * FROM "tmailr_webhook_events"
      WHERE scope = $1 AND ($3 IS NULL OR type = $3) AND ($4 IS NULL OR tenant = $4)
        AND ($6 IS NULL OR error = $6)
        AND (received_at, seq) > ($7, $8) AND (received_at, seq) < ($9, $10)
    ), done AS NOT MATERIALIZED (
      SELECT tmailr_webhook_events_unpack(packed_key) AS key, * FROM tmailr_webhook_events_done
      WHERE scope = $1 AND $6 IS NULL
        AND ($3 IS NULL OR type = $3) AND ($4 IS NULL OR tenant = $4)
        AND (received_at, seq) > ($7, $8) AND (received_at, seq) < ($9, $10)
    )
    SELECT ARRAY(SELECT event_key FROM (
      -- Pending and dead records, running ones, and any of those by tag.
      SELECT waiting.* FROM unnest($2) wanted, LATERAL (
        SELECT event_key, received_at, seq FROM unfinished
        WHERE $5 IS NULL AND state = wanted AND state NOT IN ('running', 'claimed')
          AND CASE WHEN $4 <> '' OR $6 IS NOT NULL THEN true WHEN $3 IS NOT NULL THEN seq > 0
            ELSE attempts >= 0 END
        ORDER BY %1$s LIMIT $11
      ) waiting
      UNION ALL (
        SELECT event_key, received_at, seq FROM unfinished
        WHERE $5 IS NULL AND 'running' = ANY ($2) AND state IN ('running', 'claimed') AND due > 0
        ORDER BY state, due
      ) UNION ALL (
        SELECT event_key, received_at, seq FROM unfinished
        WHERE $5 IS NOT NULL AND tags @> ARRAY[$5] AND state = ANY ($2)
      ) UNION ALL
      -- Done records, and ignored ones: by tag, by type, by tenant or none, and of all tenants.
      SELECT finished.* FROM (SELECT s = 'ignored' AS kind FROM unnest($2) s WHERE s IN ('done', 'ignored')) kinds,
      LATERAL ((
        SELECT done.key, tag.received_at, tag.seq FROM tmailr_webhook_events_tags tag,
          LATERAL (SELECT key FROM done WHERE packed_key = tag.packed_key OFFSET 0) done
        WHERE $6 IS NULL AND scope = $1 AND tag = $5 AND ignored = kind
          AND (received_at, seq) > ($7, $8) AND (received_at, seq) < ($9, $10)
        ORDER BY %1$s LIMIT $11
      ) UNION ALL (
        SELECT key, received_at, seq FROM done
        WHERE $5 IS NULL AND $3 IS NOT NULL AND coalesce($4, '') = '' AND ignored = kind
          AND hashtextextended(scope || ' ' || type, ignored::int) = hashtextextended($1 || ' ' || $3, kind::int)
        ORDER BY %1$s LIMIT $11
      ) UNION ALL (
        SELECT key, received_at, seq FROM done
        WHERE $5 IS NULL AND ($3 IS NULL OR $4 <> '') AND ignored = kind AND tenant = coalesce($4, '')
          AND attempts >= 0
        ORDER BY %1$s LIMIT $11
      ) UNION ALL (
        SELECT key, received_at, seq FROM done
        WHERE coalesce($3, $4, $5) IS NULL AND ignored = kind AND tenant <> '' AND seq > 0
        ORDER BY %1$s LIMIT $11
      )) finished
      ORDER BY %1$s LIMIT $11
    ) page)
  $sql$, CASE WHEN _oldest_first THEN 'received_at, seq' ELSE 'received_at DESC, seq DESC' END)
  INTO _keys USING _scope, _states, _type, _tenant, _tag, _error,
    _above_at, _above_seq, _below_at, _below_seq, _limit;
  RETURN QUERY SELECT tmailr_webhook_events_find_events(_scope, _keys, false);
END $_$;

CREATE FUNCTION public.tmailr_webhook_events_lock(_scope text, _orders text[]) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
  INSERT INTO tmailr_webhook_events_locks
  SELECT DISTINCT hashtext(_scope || ' ' || name) & 65535 FROM unnest(_orders) name WHERE name <> ''
  ORDER BY 1
  ON CONFLICT (stripe) DO UPDATE SET stripe = excluded.stripe;
END $$;

CREATE FUNCTION public.tmailr_webhook_events_mark(text, text, text) RETURNS boolean
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    SET lock_timeout TO '8s'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $_$
BEGIN
  RETURN tmailr_webhook_events_add_mark($1, $2, $3);
END $_$;

CREATE FUNCTION public.tmailr_webhook_events_move_out(_scope text, _keys text[], _changes jsonb, _bodies bytea DEFAULT '\x'::bytea) RETURNS text[]
    LANGUAGE plpgsql
    AS $$
DECLARE _now bigint := tmailr_webhook_events_now(); _moved text[];
BEGIN
  WITH gone AS (
    DELETE FROM "tmailr_webhook_events" e
    WHERE scope = _scope AND event_key = ANY (_keys) AND (
      SELECT CASE c.phase
        WHEN 'ignored' THEN true
        WHEN 'skipped' THEN e.seq = c.seq AND e.state = 'blocked'
          AND tmailr_webhook_events_is_superseded(e.scope, e.order_key, e.arrival, e.version)
        ELSE e.token = c.token AND (e.due <= _now OR c."ifLapsed" IS NULL) AND (
          c.phase = 'done' AND e.state IN ('running', 'claimed') OR c.phase = 'released' AND e.state = 'claimed')
      END
      FROM jsonb_to_record(_changes -> e.event_key) AS c (phase text, seq bigint, token text, "ifLapsed" boolean))
    RETURNING *
  ), finished AS (
    SELECT e.*, c.phase, c.after, c.keep = 1 AS keep, c.history AS new_history, c.meta, c.start, c.size AS length
    FROM gone e, jsonb_to_record(_changes -> event_key) AS c (
      phase text, after bigint, keep int, history text, meta text, start int, size int)
    WHERE c.phase <> 'released'
  ), done AS (
    INSERT INTO tmailr_webhook_events_done (seq, received_at, expires_at, finished_at, attempts, packed_key, scope,
      token, type, tenant, summary, history, tags, order_key, version, arrival, size, ignored)
    SELECT seq, received_at, _now + after, _now, attempts, tmailr_webhook_events_pack(event_key), scope,
      CASE phase WHEN 'skipped' THEN '' ELSE token END, type, tenant, summary,
      coalesce(new_history, history), tags, CASE WHEN keep THEN order_key END,
      CASE WHEN keep THEN version END, arrival,
      CASE WHEN NOT keep THEN 0 WHEN size > 0 THEN size ELSE coalesce(octet_length(meta) + length, 0) END,
      phase = 'ignored'
    FROM finished
    -- Entries that reach an index in order leave its pages full.
    ORDER BY received_at, seq
  ), from_routes AS (
    INSERT INTO tmailr_webhook_events_content
    SELECT seq, meta, substring(_bodies FROM start FOR length) FROM finished
    WHERE keep AND size = 0 AND meta IS NOT NULL
  ), unwanted AS (
    DELETE FROM tmailr_webhook_events_content WHERE seq = ANY (ARRAY(SELECT seq FROM finished WHERE NOT keep AND size > 0))
  )
  SELECT ARRAY(SELECT event_key FROM gone) INTO _moved;
  RETURN _moved;
END $$;

CREATE FUNCTION public.tmailr_webhook_events_now() RETURNS bigint
    LANGUAGE sql
    AS $$
  SELECT floor(date_part('epoch', clock_timestamp()) * 1000)::bigint
$$;

CREATE FUNCTION public.tmailr_webhook_events_pack(text) RETURNS bytea
    LANGUAGE sql STABLE
    AS $_$
  SELECT CASE WHEN octet_length($1) = 32 AND $1 !~ '[^0-9a-f]' THEN decode($1, 'hex')
    ELSE convert_to(rpad($1, greatest(length($1), 17)), 'UTF8') END
$_$;

CREATE FUNCTION public.tmailr_webhook_events_place(_scope text, _entries jsonb) RETURNS jsonb
    LANGUAGE plpgsql
    AS $$
DECLARE _now bigint := tmailr_webhook_events_now();
BEGIN
  RETURN (
    SELECT coalesce(jsonb_object_agg(key, jsonb_build_object(
      'state', CASE
        WHEN place > 1 OR tmailr_webhook_events_head(_scope, order_key) IS NOT NULL THEN 'blocked'
        WHEN tmailr_webhook_events_is_superseded(_scope, order_key, false, version) THEN 'ready'
        ELSE state END,
      'version', CASE
        WHEN arrival THEN
          greatest(_now, tmailr_webhook_events_highest(_scope, order_key, true) + 0.001) + (arrivals - 1) * 0.001
        ELSE version END)), '{}')
    FROM (
      SELECT *, row_number() OVER line AS place, count(arrival) OVER line AS arrivals
      FROM jsonb_to_recordset(_entries) AS entry (
        n int, key text, state text, order_key text, version double precision, arrival boolean)
      WHERE order_key IS NOT NULL
      WINDOW line AS (PARTITION BY order_key COLLATE "C" ORDER BY n)
    ) lined_up);
END $$;

CREATE FUNCTION public.tmailr_webhook_events_prune_expired(_scope text, _limit integer) RETURNS SETOF text
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    SET lock_timeout TO '8s'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $_$
DECLARE _now bigint := tmailr_webhook_events_now(); _table text; _condition text; _rows tid[]; _count int; _most int;
BEGIN
  PERFORM tmailr_webhook_events_begin_write();
  DELETE FROM tmailr_webhook_events_done WHERE ctid = ANY (ARRAY(
    SELECT ctid FROM tmailr_webhook_events_done WHERE scope = _scope AND expires_at > 0 AND expires_at <= _now
    ORDER BY expires_at LIMIT _limit FOR UPDATE SKIP LOCKED));
  GET DIAGNOSTICS _count = ROW_COUNT;

  WITH dead AS (
    DELETE FROM "tmailr_webhook_events" WHERE ctid = ANY (ARRAY(
      SELECT ctid FROM "tmailr_webhook_events" WHERE scope = _scope AND expires_at > 0 AND expires_at <= _now
      ORDER BY expires_at LIMIT _limit - _count FOR UPDATE SKIP LOCKED))
    RETURNING seq
  ), content AS (
    DELETE FROM tmailr_webhook_events_content WHERE seq = ANY (ARRAY(SELECT seq FROM dead))
  )
  SELECT _count + count(*) INTO _most FROM dead;

  -- The versions of a key that is in use stay, and leave the index so that they are not read again.
  _rows := ARRAY(
    SELECT ctid FROM tmailr_webhook_events_versions WHERE scope = _scope AND expires_at > 0 AND expires_at <= _now
    ORDER BY expires_at LIMIT _limit FOR UPDATE SKIP LOCKED);
  DELETE FROM tmailr_webhook_events_versions WHERE ctid = ANY (_rows) AND NOT tmailr_webhook_events_in_use(scope, order_key);
  UPDATE tmailr_webhook_events_versions SET expires_at = 0 WHERE ctid = ANY (_rows);
  _most := greatest(_most, cardinality(_rows));

  -- A mark that committed is needed until its lease has been settled.
  FOR _table, _condition IN VALUES
    ('tmailr_webhook_events_values', 'true'), ('tmailr_webhook_events_counters', 'true'),
    ('tmailr_webhook_events_marks', $sql$revoked OR (
      SELECT 1 FROM "tmailr_webhook_events"
      WHERE scope = $1 AND event_key = expired.event_key AND token = expired.token) IS NULL$sql$)
  LOOP
    EXECUTE format($sql$
      DELETE FROM %1$I WHERE ctid = ANY (ARRAY(
        SELECT ctid FROM %1$I expired WHERE scope = $1 AND expires_at > 0 AND expires_at <= $2 AND (%2$s)
        ORDER BY expires_at LIMIT $3 FOR UPDATE SKIP LOCKED))
    $sql$, _table, _condition) USING _scope, _now, _limit;
    GET DIAGNOSTICS _count = ROW_COUNT;
    _most := greatest(_most, _count);
  END LOOP;
  RETURN NEXT _most;
END $_$;

CREATE FUNCTION public.tmailr_webhook_events_put_back(_scope text, _keys text[], _changes jsonb) RETURNS text[]
    LANGUAGE plpgsql
    AS $$
DECLARE _now bigint := tmailr_webhook_events_now(); _changed text[];
BEGIN
  WITH changed AS (
    UPDATE "tmailr_webhook_events" e
    SET token = '', (state, due, queue, attempts, history, error, failing_since, failed_at) = (
      SELECT c.phase,
        CASE WHEN tmailr_webhook_events_is_superseded(e.scope, e.order_key, e.arrival, e.version)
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
  SELECT ARRAY(SELECT event_key FROM changed) INTO _changed;
  RETURN _changed;
END $$;

CREATE FUNCTION public.tmailr_webhook_events_read_counters(_scope text, _series text, _since bigint, _until bigint) RETURNS SETOF text
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    SET lock_timeout TO '8s'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
BEGIN
  RETURN QUERY
  SELECT to_json(counter)::text FROM (
    SELECT series, at, name, count, first_at AS "firstAt", last_at AS "lastAt", note FROM tmailr_webhook_events_counters
    WHERE scope = _scope AND series = _series AND at >= _since AND at < _until
  ) counter;
END $$;

CREATE FUNCTION public.tmailr_webhook_events_read_values(_scope text, _set text, _keys text[]) RETURNS SETOF text
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    SET lock_timeout TO '8s'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
DECLARE _now bigint := tmailr_webhook_events_now();
BEGIN
  RETURN NEXT json_build_object('now', _now, 'values', ARRAY(
    SELECT json_build_array(key, value) FROM (
      SELECT * FROM tmailr_webhook_events_values WHERE scope = _scope AND set_name = _set AND _keys IS NULL
      UNION ALL
      SELECT * FROM tmailr_webhook_events_values WHERE scope = _scope AND set_name = _set AND key = ANY (_keys)
    ) wanted WHERE (expires_at > _now) IS NOT FALSE));
END $$;

CREATE FUNCTION public.tmailr_webhook_events_renew(_scope text, _keys text[], _changes jsonb) RETURNS SETOF text
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    SET lock_timeout TO '8s'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
BEGIN
  PERFORM tmailr_webhook_events_begin_write();
  RETURN QUERY
  UPDATE "tmailr_webhook_events" SET due = tmailr_webhook_events_now() + (_changes -> event_key ->> 'lease')::bigint,
    history = coalesce(_changes -> event_key ->> 'history', history)
  WHERE scope = _scope AND event_key = ANY (_keys) AND token = _changes -> event_key ->> 'token'
    AND state IN ('running', 'claimed')
  RETURNING to_json(event_key)::text;
END $$;

CREATE FUNCTION public.tmailr_webhook_events_reset_role() RETURNS text
    LANGUAGE plpgsql
    AS $$
DECLARE _role text := current_setting('role');
BEGIN
  IF NOT has_table_privilege('tmailr_webhook_events_marks', 'INSERT') OR row_security_active('tmailr_webhook_events_marks') THEN
    SET LOCAL role TO DEFAULT;
  END IF;
  RETURN _role;
END $$;

CREATE FUNCTION public.tmailr_webhook_events_scopes() RETURNS SETOF text
    LANGUAGE plpgsql STABLE
    SET search_path TO 'public', 'pg_temp'
    SET lock_timeout TO '8s'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
BEGIN
  RETURN QUERY
  WITH RECURSIVE waiting AS (
    SELECT min(scope) AS scope FROM "tmailr_webhook_events" WHERE state NOT IN ('running', 'claimed') AND attempts >= 0
    UNION ALL
    SELECT (
      SELECT min(scope) FROM "tmailr_webhook_events"
      WHERE scope > waiting.scope AND state NOT IN ('running', 'claimed') AND attempts >= 0)
    FROM waiting WHERE scope IS NOT NULL
  )
  SELECT to_json(scope)::text FROM (
    SELECT scope FROM waiting WHERE scope IS NOT NULL
    UNION SELECT scope FROM "tmailr_webhook_events" WHERE state IN ('running', 'claimed') AND due > 0
    UNION SELECT scope FROM tmailr_webhook_events_totals WHERE tenant = '*' GROUP BY scope HAVING sum(total) > 0
  ) scopes ORDER BY scope;
END $$;

CREATE FUNCTION public.tmailr_webhook_events_settle(_scope text, _keys text[], _changes jsonb, _bodies bytea) RETURNS SETOF text
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    SET lock_timeout TO '8s'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    SET extra_float_digits TO '3'
    AS $_$
DECLARE
  _puts_back boolean := _changes @? '$.* ? (@.phase == "ready" || @.phase == "dead")';
  _ordered jsonb; _applied text[]; _next json;
BEGIN
  PERFORM tmailr_webhook_events_begin_write();
  SELECT jsonb_agg(jsonb_build_object(
    'key', event_key, 'order_key', order_key, 'arrival', arrival, 'version', version
  )) FILTER (WHERE order_key <> '') INTO _ordered
  FROM "tmailr_webhook_events" WHERE scope = _scope AND event_key = ANY (_keys);
  IF _ordered IS NOT NULL THEN
    PERFORM tmailr_webhook_events_lock(_scope, ARRAY(SELECT e ->> 'order_key' FROM jsonb_array_elements(_ordered) e));
  END IF;

  IF _puts_back THEN
    -- Two statements will write, and between them would not lock in order.
    PERFORM FROM "tmailr_webhook_events" WHERE scope = _scope AND event_key = ANY (_keys) FOR UPDATE;
    _applied := tmailr_webhook_events_put_back(_scope, _keys, _changes);
  END IF;
  _applied := _applied || tmailr_webhook_events_move_out(_scope, _keys, _changes, _bodies);

  IF _ordered IS NOT NULL THEN
    PERFORM tmailr_webhook_events_leave(_scope, order_key, arrival, version, c.skipped IS NOT TRUE, c.after)
    FROM jsonb_to_recordset(_ordered) AS e (key text, order_key text, arrival boolean, version float8),
      jsonb_to_record(_changes -> key) AS c (phase text, skipped boolean, after bigint)
    WHERE key = ANY (_applied) AND c.phase = 'done';
    SELECT json_object_agg(key, tmailr_webhook_events_advance(_scope, order_key)) INTO _next
    FROM jsonb_to_recordset(_ordered) AS e (key text, order_key text) WHERE key = ANY (_applied);
  END IF;

  IF cardinality(_applied) < cardinality(_keys) THEN
    _applied := _applied || ARRAY(
      SELECT key FROM unnest(_keys) key
      WHERE _changes -> key ->> 'phase' = 'done' AND _changes -> key ->> 'token' = (
        SELECT token FROM tmailr_webhook_events_done
        WHERE scope = _scope AND packed_key = tmailr_webhook_events_pack(key) AND NOT ignored));
  END IF;
  RETURN NEXT json_build_object('applied', _applied, 'next', _next);
END $_$;

CREATE FUNCTION public.tmailr_webhook_events_skip(_scope text, _keys text[], _changes jsonb) RETURNS SETOF text
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    SET lock_timeout TO '8s'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
BEGIN
  PERFORM tmailr_webhook_events_begin_write();
  PERFORM tmailr_webhook_events_lock(_scope, ARRAY(
    SELECT order_key FROM "tmailr_webhook_events" WHERE scope = _scope AND event_key = ANY (_keys)));
  RETURN QUERY SELECT to_json(key)::text FROM unnest(tmailr_webhook_events_move_out(_scope, _keys, _changes)) key;
END $$;

CREATE FUNCTION public.tmailr_webhook_events_superseded(_scope text, _key text, _limit integer) RETURNS SETOF text
    LANGUAGE plpgsql STABLE
    SET search_path TO 'public', 'pg_temp'
    SET lock_timeout TO '8s'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
DECLARE _order text := (
  SELECT order_key FROM "tmailr_webhook_events" WHERE scope = _scope AND event_key = _key AND state = 'running');
BEGIN
  RETURN QUERY
  SELECT to_json(stale)::text FROM (
    SELECT event_key, type, tenant, received_at, summary, attempts, history, seq, state AS phase, due,
      NULL AS finished_at, size
    FROM (
      SELECT * FROM "tmailr_webhook_events"
      WHERE scope = _scope AND order_key = _order AND order_key <> '' AND state <> 'dead'
      ORDER BY seq OFFSET 1 LIMIT _limit
    ) behind WHERE tmailr_webhook_events_is_superseded(scope, order_key, arrival, version)
  ) stale;
END $$;

CREATE FUNCTION public.tmailr_webhook_events_swap(_scope text, _set text, _swaps jsonb) RETURNS SETOF text
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    SET lock_timeout TO '8s'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
DECLARE s record; _now bigint;
BEGIN
  PERFORM tmailr_webhook_events_begin_write();
  FOR s IN
    SELECT * FROM jsonb_to_recordset(_swaps) AS swap (key text, "from" text, "to" text, ttl bigint)
    ORDER BY key COLLATE "C"
  LOOP
    _now := tmailr_webhook_events_now();
    IF s."from" IS NULL THEN
      INSERT INTO tmailr_webhook_events_values AS stored VALUES (_scope, _set, s.key, coalesce(s."to", ''), _now + s.ttl)
      ON CONFLICT (scope, set_name, key) DO UPDATE
      SET value = excluded.value, expires_at = excluded.expires_at WHERE stored.expires_at <= _now;
    ELSE
      UPDATE tmailr_webhook_events_values SET value = coalesce(s."to", ''), expires_at = _now + s.ttl
      WHERE scope = _scope AND set_name = _set AND key = s.key AND value = s."from"
        AND (expires_at > _now) IS NOT FALSE;
    END IF;
    CONTINUE WHEN NOT FOUND;
    IF s."to" IS NULL THEN
      DELETE FROM tmailr_webhook_events_values WHERE scope = _scope AND set_name = _set AND key = s.key;
    END IF;
    RETURN NEXT to_json(s.key);
  END LOOP;
END $$;

CREATE FUNCTION public.tmailr_webhook_events_take(_scope text, _queues text[], _limits integer[], _bookmarks bigint[], _token text, _lease bigint, _max_bytes double precision) RETURNS TABLE(event_key text, type text, tenant text, received_at bigint, summary text, attempts integer, history text, size integer, queue text, superseded integer, was_due bigint, meta text, body text)
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    SET lock_timeout TO '8s'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_hashjoin TO 'off'
    SET enable_mergejoin TO 'off'
    AS $$
#variable_conflict use_column
DECLARE _now bigint := tmailr_webhook_events_now(); _rows tid[]; _dues bigint[];
BEGIN
  PERFORM tmailr_webhook_events_begin_write();
  -- A locked row keeps its ctid, so the update below needs no index.
  SELECT array_agg(at), array_agg(due) INTO _rows, _dues FROM (
    SELECT at, due, sum(size) OVER (ROWS UNBOUNDED PRECEDING) - size AS bytes_before
    FROM unnest(_queues, _limits, _bookmarks) AS wanted (name, most, bookmark), LATERAL (
      SELECT * FROM (
        SELECT ctid AS at, due, size FROM "tmailr_webhook_events"
        WHERE scope = _scope AND queue = name AND state = 'ready' AND due > 0
          AND due >= bookmark AND due <= _now
        ORDER BY due, seq FOR UPDATE SKIP LOCKED
      ) onwards
      UNION ALL
      SELECT * FROM (
        SELECT ctid, due, size FROM "tmailr_webhook_events"
        WHERE bookmark > 0 AND scope = _scope AND queue = name AND state = 'ready' AND due > 0
          AND due < bookmark AND due <= _now
        ORDER BY due, seq FOR UPDATE SKIP LOCKED
      ) earlier
      LIMIT most
    ) front
  ) sized WHERE bytes_before < _max_bytes OR bytes_before = 0;
  IF _rows IS NULL THEN RETURN; END IF;

  -- The rows stay locked until the answer is out, and a frozen client stops reading it.
  SET LOCAL tcp_user_timeout = 5000;
  RETURN QUERY
  WITH taken AS (
    UPDATE "tmailr_webhook_events" e SET state = 'running', token = _token, due = _now + _lease, attempts = attempts + 1
    FROM unnest(_rows, _dues) AS locked (at, was_due) WHERE e.ctid = locked.at
    RETURNING e.*, was_due
  )
  SELECT event_key, type, tenant, received_at, summary, attempts, history, size, queue,
    tmailr_webhook_events_is_superseded(scope, order_key, arrival, version)::int, was_due,
    coalesce(meta, ''), encode(coalesce(body, ''), 'base64')
  FROM taken LEFT JOIN LATERAL (
    SELECT meta, body FROM tmailr_webhook_events_content WHERE seq = taken.seq LIMIT 1) content ON true;
END $$;

CREATE FUNCTION public.tmailr_webhook_events_track() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    SET lock_timeout TO '8s'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
DECLARE r record;
BEGIN
  IF TG_OP = 'TRUNCATE' THEN
    DELETE FROM tmailr_webhook_events_totals;
    DELETE FROM tmailr_webhook_events_tags;
    DELETE FROM tmailr_webhook_events_content c WHERE NOT EXISTS (SELECT FROM "tmailr_webhook_events" WHERE seq = c.seq);
    RETURN NULL;
  END IF;

  FOR r IN
    INSERT INTO tmailr_webhook_events_totals AS totals
    SELECT scope, tenant, coalesce((
      SELECT part FROM tmailr_webhook_events_totals WHERE scope = sums.scope AND tenant = sums.tenant AND ignored = sums.ignored
      LIMIT 1 FOR UPDATE SKIP LOCKED
    ), txid_current()), CASE TG_OP WHEN 'INSERT' THEN n ELSE -n END, ignored
    FROM (
      SELECT scope, coalesce(tenant, '*') AS tenant, ignored, count(*) AS n FROM changed WHERE seq > 0
      GROUP BY scope, ignored, ROLLUP (changed.tenant)
    ) sums
    ON CONFLICT (scope, tenant, ignored, part) DO UPDATE SET total = totals.total + excluded.total
    RETURNING *
  LOOP
    CONTINUE WHEN r.total <> 0;
    DELETE FROM tmailr_webhook_events_totals
    WHERE scope = r.scope AND tenant = r.tenant AND ignored = r.ignored AND part = r.part;
  END LOOP;

  IF TG_OP = 'INSERT' THEN
    INSERT INTO tmailr_webhook_events_tags
    SELECT received_at, seq, scope, unnest(tags), packed_key, ignored FROM changed WHERE tags IS NOT NULL;
  ELSE
    DELETE FROM tmailr_webhook_events_content WHERE seq = ANY (ARRAY(SELECT seq FROM changed WHERE size > 0));
    FOR r IN SELECT received_at, seq, scope, ignored, unnest(tags) AS tag FROM changed LOOP
      DELETE FROM tmailr_webhook_events_tags
      WHERE scope = r.scope AND tag = r.tag AND ignored = r.ignored AND received_at = r.received_at AND seq = r.seq;
    END LOOP;
  END IF;
  RETURN NULL;
END $$;

CREATE FUNCTION public.tmailr_webhook_events_unpack(bytea) RETURNS text
    LANGUAGE sql STABLE
    AS $_$
  SELECT CASE length($1) WHEN 16 THEN encode($1, 'hex') ELSE rtrim(convert_from($1, 'UTF8')) END
$_$;

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE public.tmailr_webhook_events (
    seq bigint NOT NULL,
    due bigint NOT NULL,
    attempts integer NOT NULL,
    scope text NOT NULL COLLATE pg_catalog."C",
    event_key text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL COLLATE pg_catalog."C",
    token text NOT NULL COLLATE pg_catalog."C",
    queue text NOT NULL COLLATE pg_catalog."C",
    order_key text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL COLLATE pg_catalog."C",
    tenant text NOT NULL COLLATE pg_catalog."C",
    summary text NOT NULL,
    history text DEFAULT ''::text NOT NULL,
    received_at bigint NOT NULL,
    tags text[] COLLATE pg_catalog."C",
    version double precision,
    error text COLLATE pg_catalog."C",
    failing_since bigint,
    failed_at bigint,
    expires_at bigint,
    size integer,
    arrival boolean DEFAULT false NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0.02');

CREATE TABLE public.tmailr_webhook_events_content (
    seq bigint NOT NULL,
    meta text NOT NULL,
    body bytea NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0.02', toast.autovacuum_vacuum_scale_factor='0.02');

CREATE TABLE public.tmailr_webhook_events_counters (
    scope text NOT NULL COLLATE pg_catalog."C",
    series text NOT NULL COLLATE pg_catalog."C",
    at bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    count bigint NOT NULL,
    first_at bigint NOT NULL,
    last_at bigint NOT NULL,
    note text NOT NULL,
    expires_at bigint NOT NULL
);

CREATE TABLE public.tmailr_webhook_events_done (
    seq bigint NOT NULL,
    received_at bigint NOT NULL,
    expires_at bigint NOT NULL,
    finished_at bigint,
    attempts integer NOT NULL,
    packed_key bytea NOT NULL,
    scope text NOT NULL COLLATE pg_catalog."C",
    token text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL COLLATE pg_catalog."C",
    tenant text NOT NULL COLLATE pg_catalog."C",
    summary text NOT NULL,
    history text NOT NULL,
    tags text[] COLLATE pg_catalog."C",
    order_key text COLLATE pg_catalog."C",
    version double precision,
    size integer,
    arrival boolean DEFAULT false NOT NULL,
    ignored boolean DEFAULT false NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0.02');

CREATE TABLE public.tmailr_webhook_events_format (
    version integer NOT NULL,
    revision integer
);

CREATE TABLE public.tmailr_webhook_events_locks (
    stripe integer NOT NULL
);

CREATE TABLE public.tmailr_webhook_events_marks (
    event_key text NOT NULL COLLATE pg_catalog."C",
    token text NOT NULL COLLATE pg_catalog."C",
    scope text NOT NULL COLLATE pg_catalog."C",
    revoked boolean NOT NULL,
    expires_at bigint NOT NULL
);

CREATE SEQUENCE public.tmailr_webhook_events_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.tmailr_webhook_events_seq_seq OWNED BY public.tmailr_webhook_events.seq;

CREATE TABLE public.tmailr_webhook_events_tags (
    received_at bigint NOT NULL,
    seq bigint NOT NULL,
    scope text NOT NULL COLLATE pg_catalog."C",
    tag text NOT NULL COLLATE pg_catalog."C",
    packed_key bytea NOT NULL,
    ignored boolean DEFAULT false NOT NULL
);

CREATE TABLE public.tmailr_webhook_events_totals (
    scope text NOT NULL COLLATE pg_catalog."C",
    tenant text NOT NULL COLLATE pg_catalog."C",
    part bigint NOT NULL,
    total bigint NOT NULL,
    ignored boolean DEFAULT false NOT NULL
)
WITH (fillfactor='70');

CREATE TABLE public.tmailr_webhook_events_values (
    scope text NOT NULL COLLATE pg_catalog."C",
    set_name text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    value text NOT NULL,
    expires_at bigint
);

CREATE TABLE public.tmailr_webhook_events_versions (
    scope text NOT NULL COLLATE pg_catalog."C",
    order_key text NOT NULL COLLATE pg_catalog."C",
    version double precision,
    expires_at bigint,
    arrival double precision
);

ALTER TABLE ONLY public.tmailr_webhook_events ALTER COLUMN seq SET DEFAULT nextval('public.tmailr_webhook_events_seq_seq'::regclass);

INSERT INTO public.tmailr_webhook_events (seq, due, attempts, scope, event_key, state, token, queue, order_key, type, tenant, summary, history, received_at, tags, version, error, failing_since, failed_at, expires_at, size, arrival) VALUES (3, 1712326160577, 1, 'tmailr', '84119387d5d39a480f30a1af52e47827', 'dead', '', '', '', 'mail', '', '{"id":"dead","retentionMs":1576800000000,"hash":"e19c785e75ee55ab"}', '[{"attempt":1,"at":"2024-04-05T14:09:20.572Z","durationMs":0,"error":"No such mailbox","errorClass":"PermanentError","stack":"PermanentError: No such mailbox\n    at handler (app.js:1:1)"}]', 1712326160568, NULL, NULL, '#462a4c107b2417a6', 1712326160577, 1712326160577, NULL, 337, false);
INSERT INTO public.tmailr_webhook_events (seq, due, attempts, scope, event_key, state, token, queue, order_key, type, tenant, summary, history, received_at, tags, version, error, failing_since, failed_at, expires_at, size, arrival) VALUES (4, 1712326161625, 1, 'tmailr', '04ad989f2729cd336404a23ff9a07ef0', 'ready', '', '!mail||', '', 'mail', '', '{"id":"suspect","retentionMs":1576800000000,"hash":"ead0dc49e6e54b8f"}', '[{"attempt":1,"at":"2024-04-05T14:09:21.623Z","error":"The process died or stalled during the attempt.","code":"lease_lost"}]', 1712326160597, NULL, NULL, '#ba5383493e747b52', 1712326161625, 1712326161625, NULL, 340, false);
INSERT INTO public.tmailr_webhook_events (seq, due, attempts, scope, event_key, state, token, queue, order_key, type, tenant, summary, history, received_at, tags, version, error, failing_since, failed_at, expires_at, size, arrival) VALUES (5, 1712326162649, 1, 'tmailr', 'd4222f96bcc1b480c053b7cbc868f565', 'running', '1c3c8f017add', 'mail||', '', 'mail', '', '{"id":"lapsed","retentionMs":1576800000000,"hash":"1ba23d1d5e4632dc"}', '', 1712326161646, NULL, NULL, NULL, NULL, NULL, NULL, 339, false);
INSERT INTO public.tmailr_webhook_events (seq, due, attempts, scope, event_key, state, token, queue, order_key, type, tenant, summary, history, received_at, tags, version, error, failing_since, failed_at, expires_at, size, arrival) VALUES (6, 1712326161675, 1, 'tmailr', 'e93c1383137b70f561817111ee12b1c0', 'ready', '', 'mail||', '#567a07466f1262c15e5660cea32ff665', 'mail', '', '{"id":"retrying","retentionMs":1576800000000,"hash":"3bae54c7cd5201ce"}', '[{"attempt":1,"at":"2024-04-05T14:09:21.670Z","durationMs":0,"error":"The mailbox is busy","errorClass":"Error","stack":"Error: The mailbox is busy\n    at handler (app.js:1:1)"}]', 1712326161662, NULL, NULL, '#ae83a5fea202ca8a', 1712326161674, 1712326161674, NULL, 356, false);
INSERT INTO public.tmailr_webhook_events (seq, due, attempts, scope, event_key, state, token, queue, order_key, type, tenant, summary, history, received_at, tags, version, error, failing_since, failed_at, expires_at, size, arrival) VALUES (7, 1712326161696, 0, 'tmailr', '0f488b3c0d88f5c13bf0c72a7aa9d05b', 'blocked', 'd59289364d5e', 'mail||', '#567a07466f1262c15e5660cea32ff665', 'mail', '', '{"id":"blocked","retentionMs":1576800000000,"hash":"61533902248d41dd"}', '', 1712326161691, NULL, NULL, NULL, NULL, NULL, NULL, 355, false);
INSERT INTO public.tmailr_webhook_events (seq, due, attempts, scope, event_key, state, token, queue, order_key, type, tenant, summary, history, received_at, tags, version, error, failing_since, failed_at, expires_at, size, arrival) VALUES (8, 1712326161714, 0, 'tmailr', 'a0d787cb5583de772318ec70c75ae8e9', 'ready', '8241dd29b1db', 'mail||', '', 'mail', '', '{"id":"pending","retentionMs":1576800000000,"hash":"f923e6035ee9e274"}', '', 1712326161713, NULL, NULL, NULL, NULL, NULL, NULL, 340, false);
INSERT INTO public.tmailr_webhook_events (seq, due, attempts, scope, event_key, state, token, queue, order_key, type, tenant, summary, history, received_at, tags, version, error, failing_since, failed_at, expires_at, size, arrival) VALUES (9, 1712326161733, 0, 'tmailr', '95ad7fc71297614a7e046bcdff932959', 'ready', 'e7bd7b706bc4', 'mail||#dcaf6f7abdec186bd1288b1f1da10693', '', 'mail', '#dcaf6f7abdec186bd1288b1f1da10693', '{"id":"tenanted","tenant":"Café Ltd","retentionMs":1576800000000,"hash":"cce5cd85d6b0882d"}', '', 1712326161731, NULL, NULL, NULL, NULL, NULL, NULL, 341, false);
INSERT INTO public.tmailr_webhook_events (seq, due, attempts, scope, event_key, state, token, queue, order_key, type, tenant, summary, history, received_at, tags, version, error, failing_since, failed_at, expires_at, size, arrival) VALUES (10, 1712326161752, 0, 'tmailr', 'be2ec615e6f7e1e0d1ac2262bb1a885d', 'ready', 'bd7caa7e54b0', 'sent||', '', 'sent', '', '{"id":"form","retentionMs":1576800000000}', '', 1712326161750, NULL, NULL, NULL, NULL, NULL, NULL, 430, false);
INSERT INTO public.tmailr_webhook_events (seq, due, attempts, scope, event_key, state, token, queue, order_key, type, tenant, summary, history, received_at, tags, version, error, failing_since, failed_at, expires_at, size, arrival) VALUES (11, 1712326162771, 1, 'tmailr', '6be9cd8981255c351f1e931fd7278489', 'claimed', 'da2150c1f995', '', '', 'mail', '', '{"id":"claimed","retentionMs":604800000,"hash":"82e0645a150f8f74","route":true}', '', 1712326161768, NULL, NULL, NULL, NULL, NULL, NULL, 0, false);
INSERT INTO public.tmailr_webhook_events (seq, due, attempts, scope, event_key, state, token, queue, order_key, type, tenant, summary, history, received_at, tags, version, error, failing_since, failed_at, expires_at, size, arrival) VALUES (12, 1712326161786, 0, 'outgoing', 'b7e7242a93df605b31ce61f9f7e562b5', 'ready', 'f95925575ae7', 'invoice.paid||acme', '', 'invoice.paid', 'acme', '{"id":"outgoing","hash":"0649246f402b0a67"}', '', 1712326161785, NULL, NULL, NULL, NULL, NULL, NULL, 142, false);
INSERT INTO public.tmailr_webhook_events (seq, due, attempts, scope, event_key, state, token, queue, order_key, type, tenant, summary, history, received_at, tags, version, error, failing_since, failed_at, expires_at, size, arrival) VALUES (13, 1712326161857, 1, 'features', 'e499121972dae36687d0e2f9c7ff218d', 'dead', '', '', '', 'stepped', '', '{"id":"stepped","tags":["order ✉ 17"],"retentionMs":1576800000000,"hash":"221cfc1d00b7824e"}', '[{"kind":"step","at":"2024-04-05T14:09:21.848Z","name":"receipt","result":{"text":"It''s \\ naïve \u0000 ✉ 📬"}},{"attempt":1,"at":"2024-04-05T14:09:21.849Z","durationMs":4,"error":"No such mailbox","errorClass":"PermanentError","stack":"PermanentError: No such mailbox\n    at handler (app.js:1:1)"}]', 1712326161831, '{#cb0345a5b3b926c4493ce6ec400de87d}', NULL, '#462a4c107b2417a6', 1712326161857, 1712326161857, NULL, 293, false);
INSERT INTO public.tmailr_webhook_events (seq, due, attempts, scope, event_key, state, token, queue, order_key, type, tenant, summary, history, received_at, tags, version, error, failing_since, failed_at, expires_at, size, arrival) VALUES (15, 1712326161867, 0, 'features', '8bce30679a148b18c8f9e6d395ed72bd', 'ready', 'a6dfc1c8b097', 'paused||', '', 'paused', '', '{"id":"paused","tags":["order ✉ 17"],"retentionMs":1576800000000,"hash":"44c2879e85805dd8"}', '', 1712326161866, '{#cb0345a5b3b926c4493ce6ec400de87d}', NULL, NULL, NULL, NULL, NULL, 291, false);
INSERT INTO public.tmailr_webhook_events (seq, due, attempts, scope, event_key, state, token, queue, order_key, type, tenant, summary, history, received_at, tags, version, error, failing_since, failed_at, expires_at, size, arrival) VALUES (20, 1712326161971, 0, 'kept', 'd241c6a970edc4a8898dcd38dec95fcd', 'dead', '7f511897e302', 'mail||', '', 'mail', '', '{"id":"done:9509a15bc389afb1","retentionMs":1576800000000,"hash":"9509a15bc389afb1","doubt":"id_conflict"}', '[{"attempt":0,"at":"2024-04-05T14:09:21.971Z","error":"An event came with a known id and other content, so it was kept and not run. If it is a different event, replay it, and set `eventId` to something that tells such events apart.","code":"id_conflict","stack":"WebhookError: An event came with a known id and other content, so it was kept and not run. If it is a different event, replay it, and set `eventId` to something that tells such events apart.\n    at handler (app.js:1:1)"}]', 1712326161966, NULL, NULL, 'id_conflict', 1712326161971, 1712326161971, 3289126161971, 310, false);
INSERT INTO public.tmailr_webhook_events (seq, due, attempts, scope, event_key, state, token, queue, order_key, type, tenant, summary, history, received_at, tags, version, error, failing_since, failed_at, expires_at, size, arrival) VALUES (25, 1712326162078, 1, 'encrypted', 'caaa19f509d1e57976440a6acf3b1575', 'dead', '', '', '', 'mail', '', '{"id":"private","retentionMs":1576800000000,"hash":"d922b286202cc940"}', '[{"kind":"step","at":"2024-04-05T14:09:22.072Z","name":"receipt","encrypted":{"result":"7TGYOVVoGn5JrKTATajELeUS/lyKV3jGi2PyPmdSkFN/9chMoUekVuwUwSPZAnerv6Yd6PXoNHmIdrPYETQCeMNSX+ox"}},{"attempt":1,"at":"2024-04-05T14:09:22.072Z","durationMs":4,"errorClass":"PermanentError","encrypted":{"error":"So9vFkOTv9jRMyrVfkIb2KMyGsej2UfeqDQX0Deea8ukhYpuz7BCtv70ZfU4","stack":"ExgojDA41hWzqoQZzOgf5Ppzv7uKF8jJL/mEJtgsMiA0NPsKyPSUj93weVLumK5DShy62PMlXjQX5kbZAEFh+SbkRuFFlJ5ORMefdS5e0uXOMlGZaTjFs5xN"}}]', 1712326162063, NULL, NULL, '#462a4c107b2417a6', 1712326162078, 1712326162078, NULL, 377, false);
INSERT INTO public.tmailr_webhook_events (seq, due, attempts, scope, event_key, state, token, queue, order_key, type, tenant, summary, history, received_at, tags, version, error, failing_since, failed_at, expires_at, size, arrival) VALUES (26, 1712326162103, 0, 'latest', '3896ba383df726525d03133eaf797422', 'ready', '4067a0bd41d8', 'mail||', '#bfecad1a15f529972e538a7f20cbddcc', 'mail', '', '{"id":"earlier","retentionMs":1576800000000,"hash":"a81e517395decd8d"}', '', 1712326162096, NULL, 1712326162102, NULL, NULL, NULL, NULL, 345, true);

INSERT INTO public.tmailr_webhook_events_content (seq, meta, body) VALUES (2, '{"headers":{"host":"127.0.0.1:45365","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"77"},"signedAt":1712326160000}', '\x7b0a20226964223a20226b657074222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO public.tmailr_webhook_events_content (seq, meta, body) VALUES (3, '{"headers":{"host":"127.0.0.1:42519","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"77"},"signedAt":1712326160000}', '\x7b0a20226964223a202264656164222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO public.tmailr_webhook_events_content (seq, meta, body) VALUES (4, '{"headers":{"host":"127.0.0.1:41277","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"80"},"signedAt":1712326160000}', '\x7b0a20226964223a202273757370656374222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO public.tmailr_webhook_events_content (seq, meta, body) VALUES (5, '{"headers":{"host":"127.0.0.1:41961","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"79"},"signedAt":1712326161000}', '\x7b0a20226964223a20226c6170736564222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO public.tmailr_webhook_events_content (seq, meta, body) VALUES (6, '{"headers":{"host":"127.0.0.1:42163","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"81"},"signedAt":1712326161000,"ordered":true}', '\x7b0a20226964223a20227265747279696e67222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO public.tmailr_webhook_events_content (seq, meta, body) VALUES (7, '{"headers":{"host":"127.0.0.1:45623","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"80"},"signedAt":1712326161000,"ordered":true}', '\x7b0a20226964223a2022626c6f636b6564222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO public.tmailr_webhook_events_content (seq, meta, body) VALUES (8, '{"headers":{"host":"127.0.0.1:42763","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"80"},"signedAt":1712326161000}', '\x7b0a20226964223a202270656e64696e67222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO public.tmailr_webhook_events_content (seq, meta, body) VALUES (9, '{"headers":{"host":"127.0.0.1:36201","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"81"},"signedAt":1712326161000}', '\x7b0a20226964223a202274656e616e746564222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO public.tmailr_webhook_events_content (seq, meta, body) VALUES (10, '{"headers":{"host":"127.0.0.1:44707","connection":"keep-alive","content-type":"application/x-www-form-urlencoded","i-twilio-idempotency-token":"form","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"72"},"payload":{"MessageStatus":"sent","Body":"It''s \\ naïve \u0000 ✉ 📬"}}', '\x4d6573736167655374617475733d73656e7426426f64793d4974253237732b2535432b6e6125433325414676652b2530302b2545322539432538392b254630253946253933254143');
INSERT INTO public.tmailr_webhook_events_content (seq, meta, body) VALUES (12, '{"headers":{}}', '\x7b226964223a226f7574676f696e67222c2274797065223a22696e766f6963652e70616964222c22637265617465645f6174223a22323032342d30342d30355431343a30393a32312e3738355a222c2264617461223a7b2274657874223a2249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac227d7d');
INSERT INTO public.tmailr_webhook_events_content (seq, meta, body) VALUES (13, '{"headers":{"host":"127.0.0.1:42319","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"33"},"signedAt":1712326161000}', '\x7b226964223a2273746570706564222c2274797065223a2273746570706564227d');
INSERT INTO public.tmailr_webhook_events_content (seq, meta, body) VALUES (14, '{"headers":{"host":"127.0.0.1:38831","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"45"},"signedAt":1712326161000,"ordered":true}', '\x7b226964223a226e6577657374222c2274797065223a22757064617465222c2276657273696f6e223a322e357d');
INSERT INTO public.tmailr_webhook_events_content (seq, meta, body) VALUES (15, '{"headers":{"host":"127.0.0.1:34789","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"31"},"signedAt":1712326161000}', '\x7b226964223a22706175736564222c2274797065223a22706175736564227d');
INSERT INTO public.tmailr_webhook_events_content (seq, meta, body) VALUES (17, '{"headers":{"host":"127.0.0.1:35743","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"67"},"signedAt":1712326161000}', '\x7b226964223a22646f6e65222c2274797065223a226d61696c222c2274657874223a2249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac227d');
INSERT INTO public.tmailr_webhook_events_content (seq, meta, body) VALUES (18, '{"headers":{"host":"127.0.0.1:42191","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"73"},"signedAt":1712326161000}', '\x7b226964223a2269676e6f726564222c2274797065223a22756e6865617264222c2274657874223a2249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac227d');
INSERT INTO public.tmailr_webhook_events_content (seq, meta, body) VALUES (20, '{"headers":{"host":"127.0.0.1:42795","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"50"},"signedAt":1712326161000}', '\x7b226964223a22646f6e65222c2274797065223a226d61696c222c2274657874223a224f7468657220636f6e74656e74227d');
INSERT INTO public.tmailr_webhook_events_content (seq, meta, body) VALUES (21, '{"headers":{}}', '\x7b226964223a2266657463686564222c2274797065223a226d61696c222c2274657874223a2249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac227d');
INSERT INTO public.tmailr_webhook_events_content (seq, meta, body) VALUES (24, '{"headers":{}}', '\x7b226964223a22696e676573746564222c2274797065223a226d61696c222c2274657874223a2249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac227d');
INSERT INTO public.tmailr_webhook_events_content (seq, meta, body) VALUES (25, '{"encrypted":true}', '\x93caa821cc5156868698309f74561f4e909a88740bfe9d46917e50f92b4d86558d867a4521c76cd21febcce8419b6daa4503bd08edce00009ca57e87f75e59acf33bdaa85dada20f4334726283fa33a2fc2e40ccb1b608c8d85d5f246fc088addca188d6459403ef32b6e1ecdd9aa9f78a5f5f69d72f3fa67fb9985e9b03e60f0807002682150182ded527e01119b601b4e67623ee259950bdc18b882305e7dc2a28256293126df8db69ed16280362cc6bec3d7b5f9c7645d2339bdf465f57473db50be10a991315e974777d66397fbf8b41315dd5c1c458a6486328697c87dd85f623d77f0930b719e15fb046f82805b283b3ba78a96c04b432351e1b90c9f06f76ff168f9740e0e7defe738ec9a88cd9c006b9c7a61477c36d1727fba8abdb8c3d9aa8475bfc460274f338784f9c69c04b2652a8bb7275133184e7208a847afee527965a92e8508a8c7c064f8534740f57f0822489a072eb4be536bd6c023b754071b9d4b444');
INSERT INTO public.tmailr_webhook_events_content (seq, meta, body) VALUES (26, '{"headers":{"host":"127.0.0.1:43603","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"70"},"signedAt":1712326162000,"ordered":true}', '\x7b226964223a226561726c696572222c2274797065223a226d61696c222c2274657874223a2249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac227d');

INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('tmailr', 'hourly', 1712325600000, 'done', 2, 1712325600000, 1712325600000, '', 3289126160554);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('tmailr', 'recent', 1712326140000, 'done', 2, 1712326140000, 1712326140000, '', 1712336960555);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('tmailr', 'hourly', 1712325600000, 'dead', 1, 1712325600000, 1712325600000, '', 3289126160585);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('tmailr', 'recent', 1712326140000, 'dead', 1, 1712326140000, 1712326140000, '', 1712336960586);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('tmailr', 'hourly/#dcaf6f7abdec186bd1288b1f1da10693', 1712325600000, 'accepted', 1, 1712325600000, 1712325600000, '', 3289126161740);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('tmailr', 'recent/#dcaf6f7abdec186bd1288b1f1da10693', 1712325900000, 'accepted', 1, 1712325900000, 1712325900000, '', 1712336961742);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('tmailr', 'hourly', 1712325600000, 'accepted', 11, 1712325600000, 1712325600000, '', 1712930961774);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('tmailr', 'hourly', 1712325600000, 'retry', 3, 1712325600000, 1712325600000, '', 1712930961774);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('tmailr', 'recent', 1712326140000, 'accepted', 11, 1712326140000, 1712326140000, '', 1712336961777);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('tmailr', 'recent', 1712326140000, 'retry', 3, 1712326140000, 1712326140000, '', 1712336961777);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('outgoing', 'hourly', 1712325600000, 'accepted', 1, 1712325600000, 1712325600000, '', 1712930961817);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('outgoing', 'hourly/acme', 1712325600000, 'accepted', 1, 1712325600000, 1712325600000, '', 1712930961817);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('outgoing', 'recent', 1712326140000, 'accepted', 1, 1712326140000, 1712326140000, '', 1712336961818);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('outgoing', 'recent/acme', 1712325900000, 'accepted', 1, 1712325900000, 1712325900000, '', 1712336961818);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('features', 'hourly', 1712325600000, 'accepted', 3, 1712325600000, 1712325600000, '', 3289126161887);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('features', 'hourly', 1712325600000, 'dead', 1, 1712325600000, 1712325600000, '', 3289126161887);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('features', 'hourly', 1712325600000, 'done', 1, 1712325600000, 1712325600000, '', 3289126161887);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('features', 'recent', 1712326140000, 'accepted', 3, 1712326140000, 1712326140000, '', 1712336961888);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('features', 'recent', 1712326140000, 'dead', 1, 1712326140000, 1712326140000, '', 1712336961888);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('features', 'recent', 1712326140000, 'done', 1, 1712326140000, 1712326140000, '', 1712336961888);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('kept', 'hourly', 1712325600000, 'accepted', 1, 1712325600000, 1712325600000, '', 3289126161921);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('kept', 'recent', 1712326140000, 'accepted', 1, 1712326140000, 1712326140000, '', 1712336961926);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('kept', 'hourly', 1712325600000, '#f447207dbb308e0ce861133ccdd0b4c5', 1, 1712325600000, 1712325600000, '"unheard"', 3289126161973);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('kept', 'hourly', 1712325600000, 'dead', 1, 1712325600000, 1712325600000, '', 3289126161973);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('kept', 'hourly', 1712325600000, 'done', 2, 1712325600000, 1712325600000, '', 3289126161973);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('kept', 'hourly', 1712325600000, 'duplicate', 1, 1712325600000, 1712325600000, '', 3289126161973);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('kept', 'hourly', 1712325600000, 'ignored', 1, 1712325600000, 1712325600000, '', 3289126161973);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('kept', 'hourly', 1712325600000, 'reused', 1, 1712325600000, 1712325600000, '', 3289126161973);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('kept', 'recent', 1712326140000, '#f447207dbb308e0ce861133ccdd0b4c5', 1, 1712326140000, 1712326140000, '"unheard"', 1712336961974);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('kept', 'recent', 1712326140000, 'dead', 1, 1712326140000, 1712326140000, '', 1712336961974);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('kept', 'recent', 1712326140000, 'done', 2, 1712326140000, 1712326140000, '', 1712336961974);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('kept', 'recent', 1712326140000, 'duplicate', 1, 1712326140000, 1712326140000, '', 1712336961974);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('kept', 'recent', 1712326140000, 'ignored', 1, 1712326140000, 1712326140000, '', 1712336961974);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('kept', 'recent', 1712326140000, 'reused', 1, 1712326140000, 1712326140000, '', 1712336961974);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('swept', 'hourly', 1712325600000, 'accepted', 4, 1712325600000, 1712325600000, '', 3289126162052);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('swept', 'hourly', 1712325600000, 'done', 4, 1712325600000, 1712325600000, '', 3289126162052);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('swept', 'recent', 1712326140000, 'accepted', 4, 1712326140000, 1712326140000, '', 1712336962053);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('swept', 'recent', 1712326140000, 'done', 4, 1712326140000, 1712326140000, '', 1712336962053);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('encrypted', 'hourly', 1712325600000, 'accepted', 1, 1712325600000, 1712325600000, '', 3289126162087);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('encrypted', 'hourly', 1712325600000, 'dead', 1, 1712325600000, 1712325600000, '', 3289126162087);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('encrypted', 'recent', 1712326140000, 'accepted', 1, 1712326140000, 1712326140000, '', 1712336962088);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('encrypted', 'recent', 1712326140000, 'dead', 1, 1712326140000, 1712326140000, '', 1712336962088);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('latest', 'hourly', 1712325600000, 'accepted', 1, 1712325600000, 1712325600000, '', 3289126162111);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('latest', 'recent', 1712326140000, 'accepted', 1, 1712326140000, 1712326140000, '', 1712336962112);

INSERT INTO public.tmailr_webhook_events_done (seq, received_at, expires_at, finished_at, attempts, packed_key, scope, token, type, tenant, summary, history, tags, order_key, version, size, arrival, ignored) VALUES (1, 1712326160480, 3289126160501, 1712326160501, 1, '\x08a50fb5812fc78d94b903089c89ba65', 'tmailr', 'cfb4405b9b0d', 'mail', '', '{"id":"done","retentionMs":1576800000000,"keep":false,"hash":"2706be5df3727323"}', '', NULL, NULL, NULL, 0, false, false);
INSERT INTO public.tmailr_webhook_events_done (seq, received_at, expires_at, finished_at, attempts, packed_key, scope, token, type, tenant, summary, history, tags, order_key, version, size, arrival, ignored) VALUES (2, 1712326160528, 3289126160544, 1712326160544, 1, '\xdbb3a072aa4b987f8f10919f5365db4a', 'tmailr', 'b869dead2cb7', 'mail', '', '{"id":"kept","retentionMs":1576800000000,"hash":"328c100aa39d32f6"}', '', NULL, '', NULL, 337, false, false);
INSERT INTO public.tmailr_webhook_events_done (seq, received_at, expires_at, finished_at, attempts, packed_key, scope, token, type, tenant, summary, history, tags, order_key, version, size, arrival, ignored) VALUES (14, 1712326161854, 3289126161879, 1712326161879, 1, '\x960fbdf3372dd7afdb31fb3a2a6d583c', 'features', '6d19b80d4cb3', 'update', '', '{"id":"newest","tags":["order ✉ 17"],"retentionMs":1576800000000,"hash":"0e365b88a3fd8722"}', '', '{#cb0345a5b3b926c4493ce6ec400de87d}', '#bfecad1a15f529972e538a7f20cbddcc', 2.5, 320, false, false);
INSERT INTO public.tmailr_webhook_events_done (seq, received_at, expires_at, finished_at, attempts, packed_key, scope, token, type, tenant, summary, history, tags, order_key, version, size, arrival, ignored) VALUES (17, 1712326161899, 3289126161945, 1712326161945, 1, '\xa9cc116bc3f7a21a25f6428be428ff3b', 'kept', 'd5245d2f99c2', 'mail', '', '{"id":"done","retentionMs":1576800000000,"hash":"3c0de457207c195f"}', '[{"kind":"replay","at":"2024-04-05T14:09:21.932Z","actor":"Zoë"}]', NULL, '', NULL, 327, false, false);
INSERT INTO public.tmailr_webhook_events_done (seq, received_at, expires_at, finished_at, attempts, packed_key, scope, token, type, tenant, summary, history, tags, order_key, version, size, arrival, ignored) VALUES (18, 1712326161958, 3289126161962, 1712326161962, 0, '\xf7b99f2745fbb951103da4f557418123', 'kept', '4f57b9bdaf48', 'unheard', '', '{"id":"ignored","retentionMs":1576800000000,"hash":"4d00de4d27fac1ea"}', '', NULL, '', NULL, 333, false, true);
INSERT INTO public.tmailr_webhook_events_done (seq, received_at, expires_at, finished_at, attempts, packed_key, scope, token, type, tenant, summary, history, tags, order_key, version, size, arrival, ignored) VALUES (21, 1712326162003, 3289126162012, 1712326162012, 1, '\xb8f3e1429a82dd93842b048946ce905f', 'swept', '8d495c46057f', 'mail', '', '{"id":"fetched","retentionMs":1576800000000,"origin":"fetched"}', '', NULL, '', NULL, 84, false, false);
INSERT INTO public.tmailr_webhook_events_done (seq, received_at, expires_at, finished_at, attempts, packed_key, scope, token, type, tenant, summary, history, tags, order_key, version, size, arrival, ignored) VALUES (24, 1712326162019, 3289126162036, 1712326162036, 1, '\xc16a5fa051776f6dae81735a5a6eb9a9', 'swept', 'f9e9694a56e6', 'mail', '', '{"id":"ingested","retentionMs":1576800000000,"origin":"ingested"}', '', NULL, '', NULL, 85, false, false);
INSERT INTO public.tmailr_webhook_events_done (seq, received_at, expires_at, finished_at, attempts, packed_key, scope, token, type, tenant, summary, history, tags, order_key, version, size, arrival, ignored) VALUES (23, 1712326162003, 3289126162012, 1712326162012, 1, '\x5e24d1bc1f3764c384d0bf081aafaef1', 'swept', '4772e9d5535e', 'mail', '', '{"id":"redacted","retentionMs":1576800000000,"origin":"fetched"}', '[{"kind":"redacted","at":"2024-04-05T14:09:22.050Z"}]', NULL, NULL, NULL, 0, false, false);

INSERT INTO public.tmailr_webhook_events_format (version, revision) VALUES (3, 3);

INSERT INTO public.tmailr_webhook_events_locks (stripe) VALUES (54145);
INSERT INTO public.tmailr_webhook_events_locks (stripe) VALUES (46655);
INSERT INTO public.tmailr_webhook_events_locks (stripe) VALUES (27130);

INSERT INTO public.tmailr_webhook_events_marks (event_key, token, scope, revoked, expires_at) VALUES ('04ad989f2729cd336404a23ff9a07ef0', '915ef65552b2', 'tmailr', true, 1712930961622);

INSERT INTO public.tmailr_webhook_events_tags (received_at, seq, scope, tag, packed_key, ignored) VALUES (1712326161854, 14, 'features', '#cb0345a5b3b926c4493ce6ec400de87d', '\x960fbdf3372dd7afdb31fb3a2a6d583c', false);

INSERT INTO public.tmailr_webhook_events_totals (scope, tenant, part, total, ignored) VALUES ('tmailr', '', 728, 2, false);
INSERT INTO public.tmailr_webhook_events_totals (scope, tenant, part, total, ignored) VALUES ('tmailr', '*', 728, 2, false);
INSERT INTO public.tmailr_webhook_events_totals (scope, tenant, part, total, ignored) VALUES ('features', '', 794, 1, false);
INSERT INTO public.tmailr_webhook_events_totals (scope, tenant, part, total, ignored) VALUES ('features', '*', 794, 1, false);
INSERT INTO public.tmailr_webhook_events_totals (scope, tenant, part, total, ignored) VALUES ('kept', '', 808, 1, false);
INSERT INTO public.tmailr_webhook_events_totals (scope, tenant, part, total, ignored) VALUES ('kept', '*', 808, 1, false);
INSERT INTO public.tmailr_webhook_events_totals (scope, tenant, part, total, ignored) VALUES ('kept', '', 809, 1, true);
INSERT INTO public.tmailr_webhook_events_totals (scope, tenant, part, total, ignored) VALUES ('kept', '*', 809, 1, true);
INSERT INTO public.tmailr_webhook_events_totals (scope, tenant, part, total, ignored) VALUES ('swept', '', 819, 3, false);
INSERT INTO public.tmailr_webhook_events_totals (scope, tenant, part, total, ignored) VALUES ('swept', '*', 819, 3, false);

INSERT INTO public.tmailr_webhook_events_values (scope, set_name, key, value, expires_at) VALUES ('tmailr', 'handlers', 'ccef9975d6a5f51b8f8b4ceaae532d28', '{"key":"*","seenAt":1712326161659,"since":1712326160472}', 3289126161659);
INSERT INTO public.tmailr_webhook_events_values (scope, set_name, key, value, expires_at) VALUES ('tmailr', 'catch-up', 'retention', '{"retentionMs":604800000}', NULL);
INSERT INTO public.tmailr_webhook_events_values (scope, set_name, key, value, expires_at) VALUES ('features', 'pauses', '71c2f2036b1cab8324b33bb6301f63d5', '{"type":"paused","at":1712326161821}', NULL);
INSERT INTO public.tmailr_webhook_events_values (scope, set_name, key, value, expires_at) VALUES ('features', 'handlers', 'ccef9975d6a5f51b8f8b4ceaae532d28', '{"key":"*","seenAt":1712326161825,"since":1712326161825}', 3289126161827);
INSERT INTO public.tmailr_webhook_events_values (scope, set_name, key, value, expires_at) VALUES ('features', 'handlers', 'f2ba8fff8443ae9dc10098e267354a91', '{"key":"stepped","seenAt":1712326161825,"since":1712326161825}', 3289126161827);
INSERT INTO public.tmailr_webhook_events_values (scope, set_name, key, value, expires_at) VALUES ('features', 'catch-up', 'retention', '{"retentionMs":1576800000000}', NULL);
INSERT INTO public.tmailr_webhook_events_values (scope, set_name, key, value, expires_at) VALUES ('kept', 'handlers', 'ab0eb5b53428b2bb0187a442dc5831ea', '{"key":"mail","seenAt":1712326161904,"since":1712326161904}', 3289126161908);
INSERT INTO public.tmailr_webhook_events_values (scope, set_name, key, value, expires_at) VALUES ('kept', 'handlers', 'c9d7867a32a7754ea99d905af1b61933', '{"key":"invoice.*","seenAt":1712326161904,"since":1712326161904}', 3289126161908);
INSERT INTO public.tmailr_webhook_events_values (scope, set_name, key, value, expires_at) VALUES ('kept', 'catch-up', 'retention', '{"retentionMs":1576800000000}', NULL);
INSERT INTO public.tmailr_webhook_events_values (scope, set_name, key, value, expires_at) VALUES ('swept', 'handlers', 'ab0eb5b53428b2bb0187a442dc5831ea', '{"key":"mail","seenAt":1712326161985,"since":1712326161985}', 3289126161986);
INSERT INTO public.tmailr_webhook_events_values (scope, set_name, key, value, expires_at) VALUES ('swept', 'catch-up', 'retention', '{"retentionMs":1576800000000}', NULL);
INSERT INTO public.tmailr_webhook_events_values (scope, set_name, key, value, expires_at) VALUES ('swept', 'catch-up', 'state', '{"startedAt":1712326161994,"cursor":1712326161994,"last":{"at":1712326162014,"found":3,"missed":3},"failures":0}', NULL);
INSERT INTO public.tmailr_webhook_events_values (scope, set_name, key, value, expires_at) VALUES ('swept', 'erased', '654e39dec7e43faa0dd1c354e9a2eb25', 'true', 3289126162046);
INSERT INTO public.tmailr_webhook_events_values (scope, set_name, key, value, expires_at) VALUES ('swept', 'erased', '5e24d1bc1f3764c384d0bf081aafaef1', 'true', 3289126162050);
INSERT INTO public.tmailr_webhook_events_values (scope, set_name, key, value, expires_at) VALUES ('encrypted', 'handlers', 'ab0eb5b53428b2bb0187a442dc5831ea', '{"key":"mail","seenAt":1712326162066,"since":1712326162066}', 3289126162067);
INSERT INTO public.tmailr_webhook_events_values (scope, set_name, key, value, expires_at) VALUES ('encrypted', 'catch-up', 'retention', '{"retentionMs":1576800000000}', NULL);
INSERT INTO public.tmailr_webhook_events_values (scope, set_name, key, value, expires_at) VALUES ('latest', 'catch-up', 'retention', '{"retentionMs":1576800000000}', NULL);

INSERT INTO public.tmailr_webhook_events_versions (scope, order_key, version, expires_at, arrival) VALUES ('features', '#bfecad1a15f529972e538a7f20cbddcc', 2.5, 3289126161882, NULL);

SELECT pg_catalog.setval('public.tmailr_webhook_events_seq_seq', 26, true);

ALTER TABLE ONLY public.tmailr_webhook_events_content
    ADD CONSTRAINT tmailr_webhook_events_content_pkey PRIMARY KEY (seq);

ALTER TABLE ONLY public.tmailr_webhook_events_counters
    ADD CONSTRAINT tmailr_webhook_events_counters_pkey PRIMARY KEY (scope, series, at, name);

ALTER TABLE ONLY public.tmailr_webhook_events_done
    ADD CONSTRAINT tmailr_webhook_events_done_pkey PRIMARY KEY (packed_key, scope);

ALTER TABLE ONLY public.tmailr_webhook_events_format
    ADD CONSTRAINT tmailr_webhook_events_format_pkey PRIMARY KEY (version);

ALTER TABLE ONLY public.tmailr_webhook_events_locks
    ADD CONSTRAINT tmailr_webhook_events_locks_pkey PRIMARY KEY (stripe);

ALTER TABLE ONLY public.tmailr_webhook_events_marks
    ADD CONSTRAINT tmailr_webhook_events_marks_pkey PRIMARY KEY (event_key, token, scope);

ALTER TABLE ONLY public.tmailr_webhook_events
    ADD CONSTRAINT tmailr_webhook_events_pkey PRIMARY KEY (event_key, scope);

ALTER TABLE ONLY public.tmailr_webhook_events_tags
    ADD CONSTRAINT tmailr_webhook_events_tags_pkey PRIMARY KEY (scope, tag, ignored, received_at, seq);

ALTER TABLE ONLY public.tmailr_webhook_events_totals
    ADD CONSTRAINT tmailr_webhook_events_totals_pkey PRIMARY KEY (scope, tenant, ignored, part);

ALTER TABLE ONLY public.tmailr_webhook_events_values
    ADD CONSTRAINT tmailr_webhook_events_values_pkey PRIMARY KEY (scope, set_name, key);

ALTER TABLE ONLY public.tmailr_webhook_events_versions
    ADD CONSTRAINT tmailr_webhook_events_versions_pkey PRIMARY KEY (scope, order_key);

CREATE INDEX tmailr_webhook_events_by_version ON public.tmailr_webhook_events USING btree (scope, order_key, arrival, version) WHERE (version IS NOT NULL);

CREATE INDEX tmailr_webhook_events_counters_exp ON public.tmailr_webhook_events_counters USING btree (scope, expires_at) WHERE (expires_at > 0);

CREATE INDEX tmailr_webhook_events_done_expiry ON public.tmailr_webhook_events_done USING btree (scope, expires_at) WHERE (expires_at > 0);

CREATE INDEX tmailr_webhook_events_done_log ON public.tmailr_webhook_events_done USING btree (scope, ignored, received_at, seq) WHERE ((tenant <> ''::text) AND (seq > 0));

CREATE INDEX tmailr_webhook_events_done_tenant ON public.tmailr_webhook_events_done USING btree (scope, ignored, tenant, received_at, seq) WHERE (attempts >= 0);

CREATE INDEX tmailr_webhook_events_done_type ON public.tmailr_webhook_events_done USING btree (hashtextextended(((scope || ' '::text) || type), ((ignored)::integer)::bigint), received_at);

CREATE INDEX tmailr_webhook_events_due ON public.tmailr_webhook_events USING btree (scope, queue, due, seq) WHERE ((state = 'ready'::text) AND (due > 0));

CREATE INDEX tmailr_webhook_events_error ON public.tmailr_webhook_events USING btree (scope, error, state, received_at, seq) WHERE ((state <> ALL (ARRAY['running'::text, 'claimed'::text])) AND (error IS NOT NULL));

CREATE INDEX tmailr_webhook_events_expiry ON public.tmailr_webhook_events USING btree (scope, expires_at) WHERE (expires_at > 0);

CREATE INDEX tmailr_webhook_events_leases ON public.tmailr_webhook_events USING btree (scope, state, due) WHERE ((state = ANY (ARRAY['running'::text, 'claimed'::text])) AND (due > 0));

CREATE INDEX tmailr_webhook_events_log ON public.tmailr_webhook_events USING btree (scope, state, received_at, seq, tenant) WHERE ((state <> ALL (ARRAY['running'::text, 'claimed'::text])) AND (attempts >= 0));

CREATE INDEX tmailr_webhook_events_marks_exp ON public.tmailr_webhook_events_marks USING btree (scope, expires_at) WHERE (expires_at > 0);

CREATE INDEX tmailr_webhook_events_order ON public.tmailr_webhook_events USING btree (scope, order_key, seq) WHERE ((order_key <> ''::text) AND (state <> 'dead'::text));

CREATE INDEX tmailr_webhook_events_order_dead ON public.tmailr_webhook_events USING btree (scope, order_key, seq) WHERE ((order_key <> ''::text) AND (state = 'dead'::text));

CREATE INDEX tmailr_webhook_events_soonest ON public.tmailr_webhook_events USING btree (scope, due) WHERE ((state = 'ready'::text) AND (size >= 0));

CREATE INDEX tmailr_webhook_events_tag ON public.tmailr_webhook_events USING gin (tags) WITH (fastupdate=off) WHERE (tags IS NOT NULL);

CREATE INDEX tmailr_webhook_events_tenant ON public.tmailr_webhook_events USING btree (scope, tenant, state, received_at, seq) WHERE ((state <> ALL (ARRAY['running'::text, 'claimed'::text])) AND (tenant <> ''::text));

CREATE INDEX tmailr_webhook_events_type ON public.tmailr_webhook_events USING btree (scope, type, state, received_at, seq) INCLUDE (due, tenant, error, failing_since, failed_at, event_key) WHERE ((state <> ALL (ARRAY['running'::text, 'claimed'::text])) AND (seq > 0));

CREATE INDEX tmailr_webhook_events_values_exp ON public.tmailr_webhook_events_values USING btree (scope, expires_at) WHERE (expires_at > 0);

CREATE INDEX tmailr_webhook_events_versions_exp ON public.tmailr_webhook_events_versions USING btree (scope, expires_at) WHERE (expires_at > 0);

CREATE TRIGGER track_delete AFTER DELETE ON public.tmailr_webhook_events_done REFERENCING OLD TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION public.tmailr_webhook_events_track();

CREATE TRIGGER track_insert AFTER INSERT ON public.tmailr_webhook_events_done REFERENCING NEW TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION public.tmailr_webhook_events_track();

CREATE TRIGGER track_truncate AFTER TRUNCATE ON public.tmailr_webhook_events_done FOR EACH STATEMENT EXECUTE FUNCTION public.tmailr_webhook_events_track();

