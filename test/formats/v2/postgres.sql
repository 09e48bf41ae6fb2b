

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

CREATE FUNCTION public.tmailr_webhook_events_add(_scope text, _entries jsonb, _bodies bytea, _seqs bigint[]) RETURNS text[]
    LANGUAGE plpgsql
    AS $$
DECLARE _now bigint := tmailr_webhook_events_now(); _added text[]; _done text[];
BEGIN
  WITH added AS (
    INSERT INTO "tmailr_webhook_events" (seq, scope, event_key, state, token, queue, order_key, version, type,
      tenant, received_at, summary, tags, meta, body, due, attempts)
    SELECT _seqs[n], _scope, key, state, token, queue, coalesce(order_key, ''), version, type,
      tenant, at, summary, tags, meta, substring(_bodies FROM start FOR size),
      _now + lease * (state IN ('running', 'claimed'))::int, (state IN ('running', 'claimed'))::int
    FROM jsonb_to_recordset(_entries) AS entry (
      n int, key text, state text, token text, lease bigint, queue text, order_key text,
      version double precision, type text, tenant text, at bigint, summary text, tags text[],
      meta text, start int, size int)
    WHERE (SELECT 1 FROM tmailr_webhook_events_done WHERE scope = _scope AND packed_key = tmailr_webhook_events_pack(key)) IS NULL
    ORDER BY key COLLATE "C"
    ON CONFLICT DO NOTHING RETURNING event_key
  )
  SELECT ARRAY(SELECT event_key FROM added) INTO _added;

  IF current_setting('transaction_isolation') IN ('repeatable read', 'serializable') THEN
    -- A user's snapshot can be too old to show that record. Inserting its key fails if so.
    INSERT INTO tmailr_webhook_events_done
    SELECT 0, 0, 0, NULL, 0, tmailr_webhook_events_pack(key), _scope, '', '', '', '', '' FROM unnest(_added) key
    ON CONFLICT DO NOTHING;
    DELETE FROM tmailr_webhook_events_done
    WHERE scope = _scope AND packed_key = ANY (ARRAY(SELECT tmailr_webhook_events_pack(key) FROM unnest(_added) key));
    RETURN _added;
  END IF;

  _done := ARRAY(
    SELECT tmailr_webhook_events_unpack(packed_key) FROM tmailr_webhook_events_done
    WHERE scope = _scope AND packed_key = ANY (ARRAY(SELECT tmailr_webhook_events_pack(key) FROM unnest(_added) key)));
  IF _done = '{}' THEN RETURN _added; END IF;
  DELETE FROM "tmailr_webhook_events" WHERE scope = _scope AND event_key = ANY (_done);
  RETURN ARRAY(SELECT key FROM unnest(_added) key WHERE key <> ALL (_done));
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

CREATE FUNCTION public.tmailr_webhook_events_change(_scope text, _changes jsonb) RETURNS SETOF text
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    SET lock_timeout TO '8s'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
DECLARE c record; e record; _now bigint; _applied boolean;
BEGIN
  PERFORM tmailr_webhook_events_lock(_scope, ARRAY(
    SELECT coalesce(
      (SELECT order_key FROM "tmailr_webhook_events" WHERE scope = _scope AND event_key = key),
      (SELECT order_key FROM tmailr_webhook_events_done WHERE scope = _scope AND packed_key = tmailr_webhook_events_pack(key)))
    FROM jsonb_to_recordset(_changes) AS change (key text)));

  FOR c IN
    SELECT *, tmailr_webhook_events_pack(key) AS packed FROM jsonb_to_recordset(_changes) AS change (
      key text, seq bigint, states text[], "to" text, queue text, summary text, history text,
      retention bigint)
  LOOP
    _now := tmailr_webhook_events_now();
    IF c.states = '{done}' THEN
      SELECT received_at, tags, meta IS NOT NULL AND expires_at > _now AS replayable INTO e
      FROM tmailr_webhook_events_done WHERE scope = _scope AND packed_key = c.packed AND seq = c.seq FOR UPDATE;
      _applied := FOUND AND c."to" <> 'due' AND (c."to" <> 'replayed' OR e.replayable);
      IF NOT _applied THEN NULL;
      ELSIF c."to" = 'discarded' THEN
        DELETE FROM tmailr_webhook_events_done WHERE scope = _scope AND packed_key = c.packed;
      ELSIF c."to" = 'redacted' THEN
        UPDATE tmailr_webhook_events_done SET summary = c.summary, history = c.history,
          tags = NULL, order_key = NULL, version = NULL, meta = NULL, body = NULL
        WHERE scope = _scope AND packed_key = c.packed;
        DELETE FROM tmailr_webhook_events_tags
        WHERE scope = _scope AND tag = ANY (e.tags) AND received_at = e.received_at AND seq = c.seq;
      ELSE
        -- It comes back as a dead record, and is replayed like one below.
        WITH back AS (DELETE FROM tmailr_webhook_events_done WHERE scope = _scope AND packed_key = c.packed RETURNING *)
        INSERT INTO "tmailr_webhook_events" (seq, scope, event_key, state, token, queue, order_key, version, type,
          tenant, received_at, summary, tags, meta, body, due, attempts)
        SELECT seq, scope, c.key, 'dead', '', '', order_key, version, type,
          tenant, received_at, summary, tags, meta, body, _now, 0 FROM back;
        c.states := '{dead}';
      END IF;
    END IF;

    IF c.states <> '{done}' THEN
      SELECT state, due, order_key, version, meta IS NOT NULL AS has_content INTO e FROM "tmailr_webhook_events"
      WHERE scope = _scope AND event_key = c.key AND seq = c.seq AND state = ANY (c.states) FOR UPDATE;
      _applied := FOUND AND CASE c."to"
        WHEN 'replayed' THEN e.state = 'dead' AND e.has_content
        WHEN 'discarded' THEN e.state NOT IN ('running', 'claimed')
        WHEN 'due' THEN e.state = 'ready' AND e.due > _now
        ELSE e.state = 'dead' END;
      IF NOT _applied THEN NULL;
      ELSIF c."to" = 'replayed' THEN
        UPDATE "tmailr_webhook_events" SET seq = DEFAULT, due = _now, queue = c.queue, history = c.history,
          attempts = 0, error = NULL, failing_since = NULL, failed_at = NULL,
          state = CASE WHEN tmailr_webhook_events_head(_scope, e.order_key) IS NULL THEN 'ready' ELSE 'blocked' END
        WHERE scope = _scope AND event_key = c.key;
        IF e.order_key <> '' THEN PERFORM tmailr_webhook_events_joined(_scope, e.order_key, e.version); END IF;
      ELSIF c."to" = 'due' THEN
        UPDATE "tmailr_webhook_events" SET due = _now WHERE scope = _scope AND event_key = c.key;
      ELSE
        IF c."to" = 'discarded' THEN
          DELETE FROM "tmailr_webhook_events" WHERE scope = _scope AND event_key = c.key;
        ELSE
          UPDATE "tmailr_webhook_events" SET summary = c.summary, history = c.history,
            expires_at = coalesce(expires_at, _now + c.retention), tags = NULL, order_key = '',
            version = NULL, meta = NULL, body = NULL, error = NULL, failing_since = NULL, failed_at = NULL
          WHERE scope = _scope AND event_key = c.key;
        END IF;
        IF e.order_key <> '' THEN PERFORM tmailr_webhook_events_left(_scope, e.order_key, c.retention); END IF;
      END IF;
    END IF;
    RETURN NEXT to_json(_applied);
  END LOOP;
END $$;

CREATE FUNCTION public.tmailr_webhook_events_count(_scope text, _tenant text) RETURNS SETOF text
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
    SELECT 'done', sum(total) FROM tmailr_webhook_events_totals WHERE scope = _scope AND tenant = coalesce(_tenant, '*')
  ) tally;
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

CREATE FUNCTION public.tmailr_webhook_events_find(_scope text, _keys text[], _with_content boolean) RETURNS SETOF text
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
    SELECT event_key, type, tenant, received_at, summary, attempts, history, seq, state AS phase, due,
      CASE state WHEN 'dead' THEN due END AS finished_at,
      coalesce(octet_length(meta) + octet_length(body), 0) AS size,
      CASE WHEN _with_content THEN meta END AS meta,
      CASE WHEN _with_content THEN encode(body, 'base64') END AS body
    FROM "tmailr_webhook_events" WHERE scope = _scope AND event_key = ANY (_keys)
    UNION ALL
    SELECT tmailr_webhook_events_unpack(packed_key), type, tenant, received_at, summary, attempts, history, seq,
      'done', NULL, finished_at, coalesce(octet_length(meta) + octet_length(body), 0),
      CASE WHEN _with_content THEN meta END, CASE WHEN _with_content THEN encode(body, 'base64') END
    FROM tmailr_webhook_events_done
    WHERE scope = _scope AND packed_key = ANY (ARRAY(SELECT tmailr_webhook_events_pack(key) FROM unnest(_keys) key))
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
  IF NOT tmailr_webhook_events_mark($1, $2, $3) THEN RAISE SQLSTATE 'TW003'; END IF;
END $_$;

CREATE FUNCTION public.tmailr_webhook_events_groups(_scope text, _by text, _tenant text, _limit integer) RETURNS SETOF text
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
      coalesce(substr(max(lpad(failed_at::text, 16, '0') || event_key), 17), max(event_key)) AS sample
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
    ORDER BY seq LIMIT 1
  );
END $$;

CREATE FUNCTION public.tmailr_webhook_events_highest(_scope text, _order text) RETURNS double precision
    LANGUAGE plpgsql
    AS $$
BEGIN
  RETURN (
    SELECT version FROM tmailr_webhook_events_versions
    WHERE scope = _scope AND order_key = _order AND (expires_at > tmailr_webhook_events_now()) IS NOT FALSE
  );
END $$;

CREATE FUNCTION public.tmailr_webhook_events_insert(_scope text, _entries jsonb, _bodies bytea) RETURNS SETOF text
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
  _answers json[] := array_fill(NULL::json, ARRAY[jsonb_array_length(_entries)]);
  _orders jsonb := jsonb_path_query_array(_entries, '$[*].order_key');
  _together jsonb := _entries; _simple jsonb[]; _seen text[]; _order text;
  _seqs bigint[]; _added text[]; _entry jsonb; _placed jsonb; _key text; _n int; _try boolean;
  _now bigint; _found record; _copies boolean := false;
BEGIN
  IF _orders <> '[]' THEN
    PERFORM tmailr_webhook_events_lock(_scope, ARRAY(SELECT jsonb_array_elements_text(_orders)));
    FOR _entry IN SELECT jsonb_array_elements(_entries) LOOP
      _order := _entry ->> 'order_key';
      IF _order IS NULL THEN NULL;
      ELSIF _entry ? 'version' THEN _entry := NULL;
      ELSIF tmailr_webhook_events_head(_scope, _order) IS NOT NULL THEN
        _entry := _entry || '{"state": "blocked"}';
        _answers[(_entry ->> 'n')::int] := '"blocked"';
      ELSIF _order = ANY (_seen) OR tmailr_webhook_events_highest(_scope, _order) IS NOT NULL THEN _entry := NULL;
      END IF;
      _seen := _seen || _order;
      _simple := _simple || _entry;
    END LOOP;
    _together := to_jsonb(array_remove(_simple, NULL));
  END IF;
  _seqs := ARRAY(SELECT nextval(_sequence) FROM generate_series(1, cardinality(_answers)));
  _added := tmailr_webhook_events_add(_scope, _together, _bodies, _seqs);

  FOR _entry, _key, _n IN
    SELECT entry, entry ->> 'key', entry ->> 'n' FROM jsonb_array_elements(_entries) entry
    WHERE cardinality(_added) < cardinality(_answers) AND entry ->> 'key' <> ALL (_added)
  LOOP
    _try := _entry ? 'order_key';
    LOOP
      IF _try THEN
        _placed := CASE WHEN _entry ? 'order_key' THEN tmailr_webhook_events_place(_scope, _entry) ELSE _entry END;
        IF tmailr_webhook_events_add(_scope, jsonb_build_array(_placed), _bodies, _seqs) <> '{}' THEN
          IF _entry ? 'order_key' THEN
            PERFORM tmailr_webhook_events_joined(_scope, _entry ->> 'order_key', (_placed ->> 'version')::float8);
          END IF;
          _answers[_n] := _placed -> 'state';
          EXIT;
        END IF;
      END IF;

      _now := tmailr_webhook_events_now();
      SELECT state AS phase, token, state = 'claimed' AND due <= _now AS passed INTO _found
      FROM "tmailr_webhook_events" WHERE scope = _scope AND event_key = _key AND (expires_at > _now) IS NOT FALSE
      UNION ALL
      SELECT 'done', token, false FROM tmailr_webhook_events_done
      WHERE scope = _scope AND packed_key = tmailr_webhook_events_pack(_key) AND expires_at > _now;
      IF FOUND THEN
        _answers[_n] := to_json(_found);
        _copies := true;
        EXIT;
      END IF;

      DELETE FROM "tmailr_webhook_events" WHERE scope = _scope AND event_key = _key AND expires_at <= _now;
      DELETE FROM tmailr_webhook_events_done
      WHERE scope = _scope AND packed_key = tmailr_webhook_events_pack(_key) AND expires_at <= _now;
      _try := true;
    END LOOP;
  END LOOP;

  -- A record can be visible before a synchronous standby has it. Only a commit that has written
  -- waits for the standby, so a copy writes, to promise as much as the original would have.
  IF _copies THEN
    INSERT INTO tmailr_webhook_events_locks VALUES (-pg_backend_pid());
    DELETE FROM tmailr_webhook_events_locks WHERE stripe = -pg_backend_pid();
  END IF;
  RETURN NEXT to_json(_answers);
END $_$;

CREATE FUNCTION public.tmailr_webhook_events_insert_in(text, jsonb, bytea) RETURNS text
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
  _answers := tmailr_webhook_events_insert($1, $2, $3);
  PERFORM set_config('role', _role, true);
  RETURN _answers;
END $_$;

CREATE FUNCTION public.tmailr_webhook_events_joined(_scope text, _order text, _version double precision) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
  _before double precision := tmailr_webhook_events_highest(_scope, _order);
  _now bigint := tmailr_webhook_events_now();
  _head text;
BEGIN
  IF coalesce(_before, _version) IS NULL THEN RETURN; END IF;
  INSERT INTO tmailr_webhook_events_versions VALUES (_scope, _order, greatest(_before, _version), NULL)
  ON CONFLICT (scope, order_key) DO UPDATE SET version = excluded.version, expires_at = NULL;
  IF _version > _before THEN
    _head := tmailr_webhook_events_head(_scope, _order);
    UPDATE "tmailr_webhook_events" SET due = _now
    WHERE scope = _scope AND event_key = _head AND state = 'ready' AND due > _now AND version < _version;
  END IF;
END $$;

CREATE FUNCTION public.tmailr_webhook_events_lapsed(_scope text, _state text, _limit integer) RETURNS SETOF text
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
      NULL AS finished_at, coalesce(octet_length(meta) + octet_length(body), 0) AS size, token
    FROM "tmailr_webhook_events"
    WHERE scope = _scope AND state = _state AND state IN ('running', 'claimed') AND due > 0 AND due <= _now
    ORDER BY due LIMIT _limit
  ) lapsed;
END $$;

CREATE FUNCTION public.tmailr_webhook_events_left(_scope text, _order text, _retention bigint) RETURNS text
    LANGUAGE plpgsql
    AS $$
DECLARE _head text := tmailr_webhook_events_head(_scope, _order); _queue text;
BEGIN
  IF _head IS NOT NULL THEN
    UPDATE "tmailr_webhook_events" SET state = 'ready', due = tmailr_webhook_events_now()
    WHERE scope = _scope AND event_key = _head AND state = 'blocked'
    RETURNING queue INTO _queue;
  ELSE
    UPDATE tmailr_webhook_events_versions SET expires_at = tmailr_webhook_events_now() + _retention
    WHERE scope = _scope AND order_key = _order AND (
      SELECT seq FROM "tmailr_webhook_events"
      WHERE scope = _scope AND order_key = _order AND order_key <> '' AND state = 'dead'
      ORDER BY seq LIMIT 1
    ) IS NULL;
  END IF;
  RETURN _queue;
END $$;

CREATE FUNCTION public.tmailr_webhook_events_list(_scope text, _states text[], _type text, _tenant text, _tag text, _error text, _above_at bigint, _above_seq bigint, _below_at bigint, _below_seq bigint, _oldest_first boolean, _limit integer) RETURNS SETOF text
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
      WHERE scope = $1 AND 'done' = ANY ($2) AND $6 IS NULL
        AND ($3 IS NULL OR type = $3) AND ($4 IS NULL OR tenant = $4)
        AND (received_at, seq) > ($7, $8) AND (received_at, seq) < ($9, $10)
    )
    SELECT ARRAY(SELECT event_key FROM (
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
      ) UNION ALL (
        SELECT done.key, tag.received_at, tag.seq FROM tmailr_webhook_events_tags tag,
          LATERAL (SELECT key FROM done WHERE packed_key = tag.packed_key OFFSET 0) done
        WHERE 'done' = ANY ($2) AND $6 IS NULL AND scope = $1 AND tag = $5
          AND (received_at, seq) > ($7, $8) AND (received_at, seq) < ($9, $10)
        ORDER BY %1$s LIMIT $11
      ) UNION ALL (
        SELECT key, received_at, seq FROM done
        WHERE $5 IS NULL AND $3 IS NOT NULL AND coalesce($4, '') = ''
          AND hashtextextended(scope || ' ' || type, 0) = hashtextextended($1 || ' ' || $3, 0)
        ORDER BY %1$s LIMIT $11
      ) UNION ALL (
        SELECT key, received_at, seq FROM done
        WHERE $5 IS NULL AND ($3 IS NULL OR $4 <> '') AND tenant = coalesce($4, '') AND attempts >= 0
        ORDER BY %1$s LIMIT $11
      ) UNION ALL (
        SELECT key, received_at, seq FROM done
        WHERE coalesce($3, $4, $5) IS NULL AND tenant <> '' AND seq > 0
        ORDER BY %1$s LIMIT $11
      )
      ORDER BY %1$s LIMIT $11
    ) page)
  $sql$, CASE WHEN _oldest_first THEN 'received_at, seq' ELSE 'received_at DESC, seq DESC' END)
  INTO _keys USING _scope, _states, _type, _tenant, _tag, _error,
    _above_at, _above_seq, _below_at, _below_seq, _limit;
  RETURN QUERY SELECT tmailr_webhook_events_find(_scope, _keys, false);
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
DECLARE
  _lease text := concat_ws(' ', 'tmailr_webhook_events', $1, $2, $3);
  _role text; _marked boolean;
BEGIN
  IF current_setting('tmailr_webhook.marked', true) = _lease THEN RETURN true; END IF;
  _role := tmailr_webhook_events_reset_role();
  _marked := EXISTS (
    SELECT FROM "tmailr_webhook_events"
    WHERE scope = $1 AND event_key = $2 AND token = $3 AND state IN ('running', 'claimed'));
  IF _marked THEN
    -- ON CONFLICT would fail at a stricter level, on a row that is newer than the snapshot.
    BEGIN
      PERFORM pg_advisory_xact_lock(hashtextextended(_lease, 0));
      INSERT INTO tmailr_webhook_events_marks VALUES ($2, $3, $1, false, tmailr_webhook_events_now());
      PERFORM set_config('tmailr_webhook.marked', _lease, true);
    EXCEPTION WHEN unique_violation THEN
      _marked := false;
    END;
  END IF;
  PERFORM set_config('role', _role, true);
  RETURN _marked;
END $_$;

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

CREATE FUNCTION public.tmailr_webhook_events_place(_scope text, _entry jsonb) RETURNS jsonb
    LANGUAGE plpgsql
    AS $$
DECLARE _highest double precision; _version double precision; _now bigint := tmailr_webhook_events_now();
BEGIN
  IF _entry ? 'version' THEN
    _highest := tmailr_webhook_events_highest(_scope, _entry ->> 'order_key');
    IF _entry ->> 'version' <> 'arrival' THEN _version := _entry ->> 'version';
    ELSIF _now <= _highest THEN _version := _highest + 0.001;
    ELSE _version := _now;
    END IF;
  END IF;
  RETURN _entry || jsonb_build_object('version', _version, 'state', CASE
    WHEN tmailr_webhook_events_head(_scope, _entry ->> 'order_key') IS NOT NULL THEN 'blocked'
    WHEN _version < _highest THEN 'ready'
    ELSE _entry ->> 'state' END);
END $$;

CREATE FUNCTION public.tmailr_webhook_events_poll(_scope text) RETURNS SETOF text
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
  WITH RECURSIVE fronts AS (
    (SELECT queue, due FROM "tmailr_webhook_events" WHERE scope = _scope AND state = 'ready' AND due > 0
    ORDER BY queue, due LIMIT 1)
    UNION ALL
    SELECT following.* FROM fronts, LATERAL (
      SELECT queue, due FROM "tmailr_webhook_events"
      WHERE scope = _scope AND state = 'ready' AND due > 0 AND queue > fronts.queue
      ORDER BY queue, due LIMIT 1
    ) following
  )
  SELECT json_strip_nulls(json_build_object(
    'now', _now,
    'queues', ARRAY(SELECT json_build_object('queue', queue, 'dueAt', due) FROM fronts WHERE due <= _now),
    'lapsedAt', (
      SELECT due FROM "tmailr_webhook_events" WHERE scope = _scope AND state = 'running' AND due > 0 AND due <= _now
      ORDER BY due LIMIT 1)
  ))::text;
END $$;

CREATE FUNCTION public.tmailr_webhook_events_prune(_scope text, _limit integer) RETURNS SETOF text
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    SET lock_timeout TO '8s'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $_$
DECLARE _now bigint := tmailr_webhook_events_now(); _table text; _condition text; _count int; _most int := 0;
BEGIN
  FOR _table, _condition IN VALUES
    ('tmailr_webhook_events_done', 'true'), ('tmailr_webhook_events', 'true'), ('tmailr_webhook_events_versions', 'true'),
    ('tmailr_webhook_events_values', 'true'), ('tmailr_webhook_events_counters', 'true'),
    ('tmailr_webhook_events_marks', $sql$revoked OR (
      SELECT 1 FROM "tmailr_webhook_events"
      WHERE scope = $1 AND event_key = expired.event_key AND token = expired.token) IS NULL$sql$)
  LOOP
    EXECUTE format($sql$
      DELETE FROM %1$I WHERE ctid = ANY (ARRAY(
        SELECT ctid FROM %1$I expired WHERE scope = $1 AND expires_at > 0 AND expires_at <= $2 AND (%2$s)
        ORDER BY expires_at LIMIT $3 FOR UPDATE SKIP LOCKED))
    $sql$, _table, _condition)
    USING _scope, _now, CASE _table WHEN 'tmailr_webhook_events' THEN _limit - _most ELSE _limit END;
    GET DIAGNOSTICS _count = ROW_COUNT;
    _most := CASE _table WHEN 'tmailr_webhook_events' THEN _most + _count ELSE greatest(_most, _count) END;
  END LOOP;
  RETURN NEXT _most;
END $_$;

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
  RETURN QUERY
  UPDATE "tmailr_webhook_events" SET due = tmailr_webhook_events_now() + (_changes -> event_key ->> 'lease')::bigint,
    history = coalesce(_changes -> event_key ->> 'history', history)
  WHERE scope = _scope AND event_key = ANY (_keys) AND token = _changes -> event_key ->> 'token'
    AND state IN ('running', 'claimed')
  RETURNING to_json(event_key)::text;
END $$;

CREATE FUNCTION public.tmailr_webhook_events_reset_role() RETURNS text
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    SET lock_timeout TO '8s'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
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
    AS $$
BEGIN
  RETURN QUERY
  SELECT to_json(scope)::text FROM (
    SELECT scope FROM "tmailr_webhook_events"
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
    AS $_$
DECLARE _orders jsonb; _applied text[]; _repeats text[] := '{}'; _next json; _now bigint;
BEGIN
  SELECT jsonb_object_agg(event_key, order_key) FILTER (WHERE order_key <> '') INTO _orders
  FROM "tmailr_webhook_events" WHERE scope = _scope AND event_key = ANY (_keys);
  IF _orders IS NOT NULL THEN
    PERFORM tmailr_webhook_events_lock(_scope, ARRAY(SELECT value FROM jsonb_each_text(_orders)));
  END IF;
  -- Two statements will write, and between them would not lock in order.
  IF _changes @? '$.*.error' OR _changes @? '$.* ? (@.phase == "ready")' THEN
    PERFORM FROM "tmailr_webhook_events" WHERE scope = _scope AND event_key = ANY (_keys) FOR UPDATE;
  END IF;
  _now := tmailr_webhook_events_now();

  WITH gone AS (
    DELETE FROM "tmailr_webhook_events"
    WHERE scope = _scope AND event_key = ANY (_keys) AND token = _changes -> event_key ->> 'token'
      AND (due <= _now OR NOT (_changes -> event_key) ? 'ifLapsed')
      AND CASE _changes -> event_key ->> 'phase'
        WHEN 'done' THEN state IN ('running', 'claimed') WHEN 'released' THEN state = 'claimed' END
    RETURNING *
  ), finished AS (
    INSERT INTO tmailr_webhook_events_done (seq, received_at, expires_at, finished_at, attempts, packed_key, scope,
      token, type, tenant, summary, history, tags, order_key, version, meta, body)
    SELECT seq, received_at, _now + c.after, _now, attempts, tmailr_webhook_events_pack(event_key), scope,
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
      UPDATE "tmailr_webhook_events" e
      SET token = '', (state, due, queue, attempts, history, error, failing_since, failed_at) = (
        SELECT c.phase,
          CASE WHEN e.version IS NOT NULL AND e.version < tmailr_webhook_events_highest(_scope, e.order_key)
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
        SELECT token FROM tmailr_webhook_events_done WHERE scope = _scope AND packed_key = tmailr_webhook_events_pack(key)));
  END IF;

  IF _orders IS NOT NULL THEN
    SELECT json_object_agg(key, tmailr_webhook_events_left(_scope, value, (_changes -> key ->> 'after')::bigint))
    INTO _next FROM jsonb_each_text(_orders) WHERE key = ANY (_applied);
  END IF;
  RETURN NEXT json_build_object('applied', _applied || _repeats, 'next', _next);
END $_$;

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

CREATE FUNCTION public.tmailr_webhook_events_take(_scope text, _queues text[], _limits integer[], _token text, _lease bigint, _max_bytes double precision) RETURNS SETOF text
    LANGUAGE plpgsql
    SET search_path TO 'public', 'pg_temp'
    SET lock_timeout TO '8s'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
DECLARE
  _now bigint := tmailr_webhook_events_now();
  -- octet_length reads no content.
  _keys text[] := ARRAY(
    SELECT event_key FROM (
      SELECT event_key, sum(size) OVER (ROWS UNBOUNDED PRECEDING) - size AS bytes_before
      FROM unnest(_queues, _limits) AS wanted (name, most), LATERAL (
        SELECT event_key, octet_length(meta) + octet_length(body) AS size FROM "tmailr_webhook_events"
        WHERE scope = _scope AND queue = wanted.name AND state = 'ready' AND due > 0 AND due <= _now
        ORDER BY due, seq LIMIT wanted.most FOR UPDATE SKIP LOCKED
      ) front
    ) sized WHERE bytes_before < _max_bytes OR bytes_before = 0);
BEGIN
  IF _keys = '{}' THEN RETURN; END IF;
  -- The rows stay locked until the answer is out, and a frozen client stops reading it.
  PERFORM set_config('tcp_user_timeout', '5000', true);
  RETURN QUERY
  WITH taken AS (
    UPDATE "tmailr_webhook_events" SET state = 'running', token = _token, due = _now + _lease, attempts = attempts + 1
    WHERE scope = _scope AND event_key = ANY (_keys)
    RETURNING event_key, type, tenant, received_at, summary, attempts, history, queue,
      octet_length(meta) + octet_length(body) AS size, meta, encode(body, 'base64') AS body,
      version IS NOT NULL AND version < tmailr_webhook_events_highest(_scope, order_key) AS superseded
  )
  SELECT to_json(taken)::text FROM taken ORDER BY array_position(_keys, event_key COLLATE "default");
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
    RETURN NULL;
  END IF;

  FOR r IN
    INSERT INTO tmailr_webhook_events_totals AS totals
    SELECT scope, tenant, coalesce((
      SELECT part FROM tmailr_webhook_events_totals WHERE scope = sums.scope AND tenant = sums.tenant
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
    DELETE FROM tmailr_webhook_events_totals WHERE scope = r.scope AND tenant = r.tenant AND part = r.part;
  END LOOP;

  IF TG_OP = 'INSERT' THEN
    INSERT INTO tmailr_webhook_events_tags
    SELECT received_at, seq, scope, unnest(tags), packed_key FROM changed WHERE tags IS NOT NULL;
  ELSE
    FOR r IN SELECT received_at, seq, scope, unnest(tags) AS tag FROM changed LOOP
      DELETE FROM tmailr_webhook_events_tags
      WHERE scope = r.scope AND tag = r.tag AND received_at = r.received_at AND seq = r.seq;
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
    meta text,
    body bytea,
    received_at bigint NOT NULL,
    tags text[] COLLATE pg_catalog."C",
    version double precision,
    error text COLLATE pg_catalog."C",
    failing_since bigint,
    failed_at bigint,
    expires_at bigint
)
WITH (autovacuum_vacuum_scale_factor='0.02');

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
    meta text,
    body bytea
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
    packed_key bytea NOT NULL
);

CREATE TABLE public.tmailr_webhook_events_totals (
    scope text NOT NULL COLLATE pg_catalog."C",
    tenant text NOT NULL COLLATE pg_catalog."C",
    part bigint NOT NULL,
    total bigint NOT NULL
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
    version double precision NOT NULL,
    expires_at bigint
);

ALTER TABLE ONLY public.tmailr_webhook_events ALTER COLUMN seq SET DEFAULT nextval('public.tmailr_webhook_events_seq_seq'::regclass);

INSERT INTO public.tmailr_webhook_events (seq, due, attempts, scope, event_key, state, token, queue, order_key, type, tenant, summary, history, meta, body, received_at, tags, version, error, failing_since, failed_at, expires_at) VALUES (3, 1711967360242, 1, 'tmailr', '84119387d5d39a480f30a1af52e47827', 'dead', '', '', '', 'mail', '', '{"id":"dead","sum":2791426294}', '[{"attempt":1,"at":"2024-04-01T10:29:20.239Z","durationMs":0,"error":"No such mailbox"}]', '{"headers":{"host":"127.0.0.1:35741","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"77"},"signedAt":1711967360000}', '\x7b0a20226964223a202264656164222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d', 1711967360233, NULL, NULL, '#462a4c107b2417a6', 1711967360242, 1711967360242, NULL);
INSERT INTO public.tmailr_webhook_events (seq, due, attempts, scope, event_key, state, token, queue, order_key, type, tenant, summary, history, meta, body, received_at, tags, version, error, failing_since, failed_at, expires_at) VALUES (4, 1711967361325, 1, 'tmailr', '04ad989f2729cd336404a23ff9a07ef0', 'ready', '', '!mail||', '', 'mail', '', '{"id":"suspect","sum":1171593032}', '[{"attempt":1,"at":"2024-04-01T10:29:21.322Z","error":"The process died or stalled during the attempt.","code":"lease_lost"}]', '{"headers":{"host":"127.0.0.1:37595","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"80"},"signedAt":1711967360000}', '\x7b0a20226964223a202273757370656374222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d', 1711967360269, NULL, NULL, '#ba5383493e747b52', 1711967361325, 1711967361325, NULL);
INSERT INTO public.tmailr_webhook_events (seq, due, attempts, scope, event_key, state, token, queue, order_key, type, tenant, summary, history, meta, body, received_at, tags, version, error, failing_since, failed_at, expires_at) VALUES (5, 1711967362367, 1, 'tmailr', 'd4222f96bcc1b480c053b7cbc868f565', 'running', '3e1281618e2e', 'mail||', '', 'mail', '', '{"id":"lapsed","sum":1845450010}', '', '{"headers":{"host":"127.0.0.1:35861","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"79"},"signedAt":1711967361000}', '\x7b0a20226964223a20226c6170736564222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d', 1711967361361, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.tmailr_webhook_events (seq, due, attempts, scope, event_key, state, token, queue, order_key, type, tenant, summary, history, meta, body, received_at, tags, version, error, failing_since, failed_at, expires_at) VALUES (6, 1711967361412, 1, 'tmailr', 'e93c1383137b70f561817111ee12b1c0', 'ready', '', 'mail||', '#567a07466f1262c15e5660cea32ff665', 'mail', '', '{"id":"retrying","sum":1029936669}', '[{"attempt":1,"at":"2024-04-01T10:29:21.405Z","durationMs":0,"error":"The mailbox is busy"}]', '{"headers":{"host":"127.0.0.1:41437","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"81"},"signedAt":1711967361000,"ordered":true}', '\x7b0a20226964223a20227265747279696e67222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d', 1711967361395, NULL, NULL, '#ae83a5fea202ca8a', 1711967361411, 1711967361411, NULL);
INSERT INTO public.tmailr_webhook_events (seq, due, attempts, scope, event_key, state, token, queue, order_key, type, tenant, summary, history, meta, body, received_at, tags, version, error, failing_since, failed_at, expires_at) VALUES (7, 1711967361440, 0, 'tmailr', '0f488b3c0d88f5c13bf0c72a7aa9d05b', 'blocked', 'f10ace75608e', 'mail||', '#567a07466f1262c15e5660cea32ff665', 'mail', '', '{"id":"blocked","sum":3682478958}', '', '{"headers":{"host":"127.0.0.1:33023","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"80"},"signedAt":1711967361000,"ordered":true}', '\x7b0a20226964223a2022626c6f636b6564222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d', 1711967361434, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.tmailr_webhook_events (seq, due, attempts, scope, event_key, state, token, queue, order_key, type, tenant, summary, history, meta, body, received_at, tags, version, error, failing_since, failed_at, expires_at) VALUES (8, 1711967361462, 0, 'tmailr', 'a0d787cb5583de772318ec70c75ae8e9', 'ready', '687377d74f9b', 'mail||', '', 'mail', '', '{"id":"pending","sum":448871971}', '', '{"headers":{"host":"127.0.0.1:33345","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"80"},"signedAt":1711967361000}', '\x7b0a20226964223a202270656e64696e67222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d', 1711967361460, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.tmailr_webhook_events (seq, due, attempts, scope, event_key, state, token, queue, order_key, type, tenant, summary, history, meta, body, received_at, tags, version, error, failing_since, failed_at, expires_at) VALUES (9, 1711967361484, 0, 'tmailr', '95ad7fc71297614a7e046bcdff932959', 'ready', '51b01f69dc10', 'mail||#dcaf6f7abdec186bd1288b1f1da10693', '', 'mail', '#dcaf6f7abdec186bd1288b1f1da10693', '{"id":"tenanted","tenant":"Café Ltd","sum":668727152}', '', '{"headers":{"host":"127.0.0.1:42697","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"81"},"signedAt":1711967361000}', '\x7b0a20226964223a202274656e616e746564222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d', 1711967361481, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.tmailr_webhook_events (seq, due, attempts, scope, event_key, state, token, queue, order_key, type, tenant, summary, history, meta, body, received_at, tags, version, error, failing_since, failed_at, expires_at) VALUES (10, 1711967361506, 0, 'tmailr', 'be2ec615e6f7e1e0d1ac2262bb1a885d', 'ready', '98aeffcaa563', 'sent||', '', 'sent', '', '{"id":"form","sum":2105467396}', '', '{"headers":{"host":"127.0.0.1:44291","connection":"keep-alive","content-type":"application/x-www-form-urlencoded","i-twilio-idempotency-token":"form","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"72"},"payload":{"MessageStatus":"sent","Body":"It''s \\ naïve \u0000 ✉ 📬"}}', '\x4d6573736167655374617475733d73656e7426426f64793d4974253237732b2535432b6e6125433325414676652b2530302b2545322539432538392b254630253946253933254143', 1711967361505, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.tmailr_webhook_events (seq, due, attempts, scope, event_key, state, token, queue, order_key, type, tenant, summary, history, meta, body, received_at, tags, version, error, failing_since, failed_at, expires_at) VALUES (11, 1711967362533, 1, 'tmailr', '6be9cd8981255c351f1e931fd7278489', 'claimed', '00cc926dbd29', '', '', 'mail', '', '{"id":"claimed","sum":2268436910}', '', NULL, NULL, 1711967361530, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.tmailr_webhook_events (seq, due, attempts, scope, event_key, state, token, queue, order_key, type, tenant, summary, history, meta, body, received_at, tags, version, error, failing_since, failed_at, expires_at) VALUES (12, 1711967361548, 0, 'outgoing', 'b7e7242a93df605b31ce61f9f7e562b5', 'ready', 'ea5969a370c0', 'invoice.paid||acme', '', 'invoice.paid', 'acme', '{"id":"outgoing","sum":1879044943}', '', '{"headers":{}}', '\x7b226964223a226f7574676f696e67222c2274797065223a22696e766f6963652e70616964222c22637265617465645f6174223a22323032342d30342d30315431303a32393a32312e3534335a222c2264617461223a7b2274657874223a2249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac227d7d', 1711967361543, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.tmailr_webhook_events (seq, due, attempts, scope, event_key, state, token, queue, order_key, type, tenant, summary, history, meta, body, received_at, tags, version, error, failing_since, failed_at, expires_at) VALUES (13, 1711967361676, 1, 'features', 'e499121972dae36687d0e2f9c7ff218d', 'dead', '', '', '', 'stepped', '', '{"id":"stepped","tags":["order ✉ 17"],"sum":4080204102}', '[{"kind":"step","at":"2024-04-01T10:29:21.661Z","name":"receipt","result":{"text":"It''s \\ naïve \u0000 ✉ 📬"}},{"attempt":1,"at":"2024-04-01T10:29:21.662Z","durationMs":11,"error":"No such mailbox"}]', '{"headers":{"host":"127.0.0.1:35199","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"33"},"signedAt":1711967361000}', '\x7b226964223a2273746570706564222c2274797065223a2273746570706564227d', 1711967361635, '{#cb0345a5b3b926c4493ce6ec400de87d}', NULL, '#462a4c107b2417a6', 1711967361676, 1711967361676, NULL);
INSERT INTO public.tmailr_webhook_events (seq, due, attempts, scope, event_key, state, token, queue, order_key, type, tenant, summary, history, meta, body, received_at, tags, version, error, failing_since, failed_at, expires_at) VALUES (15, 1711967361687, 0, 'features', '8bce30679a148b18c8f9e6d395ed72bd', 'ready', '4f73d6b6881a', 'paused||', '', 'paused', '', '{"id":"paused","tags":["order ✉ 17"],"sum":983997042}', '', '{"headers":{"host":"127.0.0.1:40087","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"31"},"signedAt":1711967361000}', '\x7b226964223a22706175736564222c2274797065223a22706175736564227d', 1711967361686, '{#cb0345a5b3b926c4493ce6ec400de87d}', NULL, NULL, NULL, NULL, NULL);

INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('tmailr', 'hourly', 1711965600000, 'done', 2, 1711965600000, 1711965600000, '', 3288767360217);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('tmailr', 'recent', 1711967340000, 'done', 2, 1711967340000, 1711967340000, '', 1711978160219);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('tmailr', 'hourly', 1711965600000, 'dead', 1, 1711965600000, 1711965600000, '', 3288767360253);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('tmailr', 'recent', 1711967340000, 'dead', 1, 1711967340000, 1711967340000, '', 1711978160255);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('tmailr', 'hourly/#dcaf6f7abdec186bd1288b1f1da10693', 1711965600000, 'accepted', 1, 1711965600000, 1711965600000, '', 3288767361496);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('tmailr', 'recent/#dcaf6f7abdec186bd1288b1f1da10693', 1711967100000, 'accepted', 1, 1711967100000, 1711967100000, '', 1711978161498);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('tmailr', 'hourly', 1711965600000, 'accepted', 11, 1711965600000, 1711965600000, '', 1712572161538);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('tmailr', 'hourly', 1711965600000, 'retry', 3, 1711965600000, 1711965600000, '', 1712572161538);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('tmailr', 'recent', 1711967340000, 'accepted', 11, 1711967340000, 1711967340000, '', 1711978161540);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('tmailr', 'recent', 1711967340000, 'retry', 3, 1711967340000, 1711967340000, '', 1711978161540);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('outgoing', 'hourly', 1711965600000, 'accepted', 1, 1711965600000, 1711965600000, '', 1712572161614);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('outgoing', 'hourly/acme', 1711965600000, 'accepted', 1, 1711965600000, 1711965600000, '', 1712572161614);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('outgoing', 'recent', 1711967340000, 'accepted', 1, 1711967340000, 1711967340000, '', 1711978161616);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('outgoing', 'recent/acme', 1711967100000, 'accepted', 1, 1711967100000, 1711967100000, '', 1711978161616);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('features', 'hourly', 1711965600000, 'accepted', 3, 1711965600000, 1711965600000, '', 3288767361714);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('features', 'hourly', 1711965600000, 'dead', 1, 1711965600000, 1711965600000, '', 3288767361714);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('features', 'hourly', 1711965600000, 'done', 1, 1711965600000, 1711965600000, '', 3288767361714);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('features', 'recent', 1711967340000, 'accepted', 3, 1711967340000, 1711967340000, '', 1711978161716);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('features', 'recent', 1711967340000, 'dead', 1, 1711967340000, 1711967340000, '', 1711978161716);
INSERT INTO public.tmailr_webhook_events_counters (scope, series, at, name, count, first_at, last_at, note, expires_at) VALUES ('features', 'recent', 1711967340000, 'done', 1, 1711967340000, 1711967340000, '', 1711978161716);

INSERT INTO public.tmailr_webhook_events_done (seq, received_at, expires_at, finished_at, attempts, packed_key, scope, token, type, tenant, summary, history, tags, order_key, version, meta, body) VALUES (1, 1711967360137, 3288767360156, 1711967360156, 1, '\x08a50fb5812fc78d94b903089c89ba65', 'tmailr', '1958280800d9', 'mail', '', '{"id":"done","sum":1884876768}', '', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.tmailr_webhook_events_done (seq, received_at, expires_at, finished_at, attempts, packed_key, scope, token, type, tenant, summary, history, tags, order_key, version, meta, body) VALUES (2, 1711967360188, 3288767360207, 1711967360207, 1, '\xdbb3a072aa4b987f8f10919f5365db4a', 'tmailr', '9440ea0a2e56', 'mail', '', '{"id":"kept","sum":2121460588}', '', NULL, '', NULL, '{"headers":{"host":"127.0.0.1:40751","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"77"},"signedAt":1711967360000}', '\x7b0a20226964223a20226b657074222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO public.tmailr_webhook_events_done (seq, received_at, expires_at, finished_at, attempts, packed_key, scope, token, type, tenant, summary, history, tags, order_key, version, meta, body) VALUES (14, 1711967361662, 3288767361701, 1711967361701, 1, '\x960fbdf3372dd7afdb31fb3a2a6d583c', 'features', '2b41d391ab97', 'update', '', '{"id":"newest","tags":["order ✉ 17"],"sum":1561853362}', '', '{#cb0345a5b3b926c4493ce6ec400de87d}', NULL, NULL, NULL, NULL);

INSERT INTO public.tmailr_webhook_events_format (version, revision) VALUES (2, 2);

INSERT INTO public.tmailr_webhook_events_locks (stripe) VALUES (54145);
INSERT INTO public.tmailr_webhook_events_locks (stripe) VALUES (46655);

INSERT INTO public.tmailr_webhook_events_marks (event_key, token, scope, revoked, expires_at) VALUES ('04ad989f2729cd336404a23ff9a07ef0', 'e02d2b9f8edf', 'tmailr', true, 1712572161319);

INSERT INTO public.tmailr_webhook_events_tags (received_at, seq, scope, tag, packed_key) VALUES (1711967361662, 14, 'features', '#cb0345a5b3b926c4493ce6ec400de87d', '\x960fbdf3372dd7afdb31fb3a2a6d583c');

INSERT INTO public.tmailr_webhook_events_totals (scope, tenant, part, total) VALUES ('tmailr', '', 726, 2);
INSERT INTO public.tmailr_webhook_events_totals (scope, tenant, part, total) VALUES ('tmailr', '*', 726, 2);
INSERT INTO public.tmailr_webhook_events_totals (scope, tenant, part, total) VALUES ('features', '', 785, 1);
INSERT INTO public.tmailr_webhook_events_totals (scope, tenant, part, total) VALUES ('features', '*', 785, 1);

INSERT INTO public.tmailr_webhook_events_values (scope, set_name, key, value, expires_at) VALUES ('features', 'pauses', '71c2f2036b1cab8324b33bb6301f63d5', '{"type":"paused","at":1711967361620}', NULL);

INSERT INTO public.tmailr_webhook_events_versions (scope, order_key, version, expires_at) VALUES ('features', '#bfecad1a15f529972e538a7f20cbddcc', 2.5, 3288767361704);

SELECT pg_catalog.setval('public.tmailr_webhook_events_seq_seq', 15, true);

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
    ADD CONSTRAINT tmailr_webhook_events_tags_pkey PRIMARY KEY (scope, tag, received_at, seq);

ALTER TABLE ONLY public.tmailr_webhook_events_totals
    ADD CONSTRAINT tmailr_webhook_events_totals_pkey PRIMARY KEY (scope, tenant, part);

ALTER TABLE ONLY public.tmailr_webhook_events_values
    ADD CONSTRAINT tmailr_webhook_events_values_pkey PRIMARY KEY (scope, set_name, key);

ALTER TABLE ONLY public.tmailr_webhook_events_versions
    ADD CONSTRAINT tmailr_webhook_events_versions_pkey PRIMARY KEY (scope, order_key);

CREATE INDEX tmailr_webhook_events_counters_exp ON public.tmailr_webhook_events_counters USING btree (scope, expires_at) WHERE (expires_at > 0);

CREATE INDEX tmailr_webhook_events_done_expiry ON public.tmailr_webhook_events_done USING btree (scope, expires_at) WHERE (expires_at > 0);

CREATE INDEX tmailr_webhook_events_done_log ON public.tmailr_webhook_events_done USING btree (scope, received_at, seq) WHERE ((tenant <> ''::text) AND (seq > 0));

CREATE INDEX tmailr_webhook_events_done_tenant ON public.tmailr_webhook_events_done USING btree (scope, tenant, received_at, seq) WHERE (attempts >= 0);

CREATE INDEX tmailr_webhook_events_done_type ON public.tmailr_webhook_events_done USING btree (hashtextextended(((scope || ' '::text) || type), (0)::bigint), received_at);

CREATE INDEX tmailr_webhook_events_due ON public.tmailr_webhook_events USING btree (scope, queue, due, seq) WHERE ((state = 'ready'::text) AND (due > 0));

CREATE INDEX tmailr_webhook_events_error ON public.tmailr_webhook_events USING btree (scope, error, state, received_at, seq) WHERE ((state <> ALL (ARRAY['running'::text, 'claimed'::text])) AND (error IS NOT NULL));

CREATE INDEX tmailr_webhook_events_expiry ON public.tmailr_webhook_events USING btree (scope, expires_at) WHERE (expires_at > 0);

CREATE INDEX tmailr_webhook_events_leases ON public.tmailr_webhook_events USING btree (scope, state, due) WHERE ((state = ANY (ARRAY['running'::text, 'claimed'::text])) AND (due > 0));

CREATE INDEX tmailr_webhook_events_log ON public.tmailr_webhook_events USING btree (scope, state, received_at, seq, tenant) WHERE ((state <> ALL (ARRAY['running'::text, 'claimed'::text])) AND (attempts >= 0));

CREATE INDEX tmailr_webhook_events_marks_exp ON public.tmailr_webhook_events_marks USING btree (scope, expires_at) WHERE (expires_at > 0);

CREATE INDEX tmailr_webhook_events_order ON public.tmailr_webhook_events USING btree (scope, order_key, seq) WHERE ((order_key <> ''::text) AND (state <> 'dead'::text));

CREATE INDEX tmailr_webhook_events_order_dead ON public.tmailr_webhook_events USING btree (scope, order_key, seq) WHERE ((order_key <> ''::text) AND (state = 'dead'::text));

CREATE INDEX tmailr_webhook_events_tag ON public.tmailr_webhook_events USING gin (tags) WITH (fastupdate=off) WHERE (tags IS NOT NULL);

CREATE INDEX tmailr_webhook_events_tenant ON public.tmailr_webhook_events USING btree (scope, tenant, state, received_at, seq) WHERE ((state <> ALL (ARRAY['running'::text, 'claimed'::text])) AND (tenant <> ''::text));

CREATE INDEX tmailr_webhook_events_type ON public.tmailr_webhook_events USING btree (scope, type, state, received_at, seq) INCLUDE (due, tenant, error, failing_since, failed_at, event_key) WHERE ((state <> ALL (ARRAY['running'::text, 'claimed'::text])) AND (seq > 0));

CREATE INDEX tmailr_webhook_events_values_exp ON public.tmailr_webhook_events_values USING btree (scope, expires_at) WHERE (expires_at > 0);

CREATE INDEX tmailr_webhook_events_versions_exp ON public.tmailr_webhook_events_versions USING btree (scope, expires_at) WHERE (expires_at > 0);

CREATE TRIGGER track_delete AFTER DELETE ON public.tmailr_webhook_events_done REFERENCING OLD TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION public.tmailr_webhook_events_track();

CREATE TRIGGER track_insert AFTER INSERT ON public.tmailr_webhook_events_done REFERENCING NEW TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION public.tmailr_webhook_events_track();

CREATE TRIGGER track_truncate AFTER TRUNCATE ON public.tmailr_webhook_events_done FOR EACH STATEMENT EXECUTE FUNCTION public.tmailr_webhook_events_track();

