-- Inserts the entries whose key is free, in ascending order of key, and gives their keys.
--
-- A key is in the events table or the done table, never both. A record that finishes meanwhile makes
-- the insert wait for its commit, so a look at the done table afterwards cannot miss it.
CREATE OR REPLACE FUNCTION {{table}}_add(_scope text, _entries jsonb, _bodies bytea, _seqs bigint[])
RETURNS text[] LANGUAGE plpgsql AS $$
DECLARE _now bigint := {{table}}_now(); _added text[]; _done text[];
BEGIN
  WITH added AS (
    INSERT INTO "{{table}}" (seq, scope, event_key, state, token, queue, order_key, version, type,
      tenant, received_at, summary, tags, meta, body, due, attempts)
    SELECT _seqs[n], _scope, key, state, token, queue, coalesce(order_key, ''), version, type,
      tenant, at, summary, tags, meta, substring(_bodies FROM start FOR size),
      _now + lease * (state IN ('running', 'claimed'))::int, (state IN ('running', 'claimed'))::int
    FROM jsonb_to_recordset(_entries) AS entry (
      n int, key text, state text, token text, lease bigint, queue text, order_key text,
      version double precision, type text, tenant text, at bigint, summary text, tags text[],
      meta text, start int, size int)
    WHERE (SELECT 1 FROM {{table}}_done WHERE scope = _scope AND packed_key = {{table}}_pack(key)) IS NULL
    ORDER BY key COLLATE "C"
    ON CONFLICT DO NOTHING RETURNING event_key
  )
  SELECT ARRAY(SELECT event_key FROM added) INTO _added;

  IF current_setting('transaction_isolation') IN ('repeatable read', 'serializable') THEN
    -- A user's snapshot can be too old to show that record. Inserting its key fails if so.
    INSERT INTO {{table}}_done
    SELECT 0, 0, 0, NULL, 0, {{table}}_pack(key), _scope, '', '', '', '', '' FROM unnest(_added) key
    ON CONFLICT DO NOTHING;
    DELETE FROM {{table}}_done
    WHERE scope = _scope AND packed_key = ANY (ARRAY(SELECT {{table}}_pack(key) FROM unnest(_added) key));
    RETURN _added;
  END IF;

  _done := ARRAY(
    SELECT {{table}}_unpack(packed_key) FROM {{table}}_done
    WHERE scope = _scope AND packed_key = ANY (ARRAY(SELECT {{table}}_pack(key) FROM unnest(_added) key)));
  IF _done = '{}' THEN RETURN _added; END IF;
  DELETE FROM "{{table}}" WHERE scope = _scope AND event_key = ANY (_done);
  RETURN ARRAY(SELECT key FROM unnest(_added) key WHERE key <> ALL (_done));
END $$;

-- An entry with an order key, as it is to be stored now.
CREATE OR REPLACE FUNCTION {{table}}_place(_scope text, _entry jsonb) RETURNS jsonb LANGUAGE plpgsql AS $$
DECLARE _highest double precision; _version double precision; _now bigint := {{table}}_now();
BEGIN
  IF _entry ? 'version' THEN
    _highest := {{table}}_highest(_scope, _entry ->> 'order_key');
    IF _entry ->> 'version' <> 'arrival' THEN _version := _entry ->> 'version';
    ELSIF _now <= _highest THEN _version := _highest + 0.001;
    ELSE _version := _now;
    END IF;
  END IF;
  RETURN _entry || jsonb_build_object('version', _version, 'state', CASE
    WHEN {{table}}_head(_scope, _entry ->> 'order_key') IS NOT NULL THEN 'blocked'
    WHEN _version < _highest THEN 'ready'
    ELSE _entry ->> 'state' END);
END $$;

-- Entries go in with one statement, except those that involve a version or depend on an earlier one
-- of the batch. These, and those whose key was taken, go one by one. The answer for each is the state
-- it started in, the record with its key, or null if it started as it asked to.
CREATE OR REPLACE FUNCTION {{table}}_insert(_scope text, _entries jsonb, _bodies bytea)
RETURNS SETOF text {{settings}} SET extra_float_digits = 3 AS $$
DECLARE
  _sequence regclass := pg_get_serial_sequence('"{{table}}"', 'seq');
  _answers json[] := array_fill(NULL::json, ARRAY[jsonb_array_length(_entries)]);
  _orders jsonb := jsonb_path_query_array(_entries, '$[*].order_key');
  _together jsonb := _entries; _simple jsonb[]; _seen text[]; _order text;
  _seqs bigint[]; _added text[]; _entry jsonb; _placed jsonb; _key text; _n int; _try boolean;
  _now bigint; _found record; _copies boolean := false;
BEGIN
  IF _orders <> '[]' THEN
    PERFORM {{table}}_lock(_scope, ARRAY(SELECT jsonb_array_elements_text(_orders)));
    FOR _entry IN SELECT jsonb_array_elements(_entries) LOOP
      _order := _entry ->> 'order_key';
      IF _order IS NULL THEN NULL;
      ELSIF _entry ? 'version' THEN _entry := NULL;
      ELSIF {{table}}_head(_scope, _order) IS NOT NULL THEN
        _entry := _entry || '{"state": "blocked"}';
        _answers[(_entry ->> 'n')::int] := '"blocked"';
      ELSIF _order = ANY (_seen) OR {{table}}_highest(_scope, _order) IS NOT NULL THEN _entry := NULL;
      END IF;
      _seen := _seen || _order;
      _simple := _simple || _entry;
    END LOOP;
    _together := to_jsonb(array_remove(_simple, NULL));
  END IF;
  _seqs := ARRAY(SELECT nextval(_sequence) FROM generate_series(1, cardinality(_answers)));
  _added := {{table}}_add(_scope, _together, _bodies, _seqs);

  FOR _entry, _key, _n IN
    SELECT entry, entry ->> 'key', entry ->> 'n' FROM jsonb_array_elements(_entries) entry
    WHERE cardinality(_added) < cardinality(_answers) AND entry ->> 'key' <> ALL (_added)
  LOOP
    _try := _entry ? 'order_key';
    LOOP
      IF _try THEN
        _placed := CASE WHEN _entry ? 'order_key' THEN {{table}}_place(_scope, _entry) ELSE _entry END;
        IF {{table}}_add(_scope, jsonb_build_array(_placed), _bodies, _seqs) <> '{}' THEN
          IF _entry ? 'order_key' THEN
            PERFORM {{table}}_joined(_scope, _entry ->> 'order_key', (_placed ->> 'version')::float8);
          END IF;
          _answers[_n] := _placed -> 'state';
          EXIT;
        END IF;
      END IF;

      _now := {{table}}_now();
      SELECT state AS phase, token, state = 'claimed' AND due <= _now AS passed INTO _found
      FROM "{{table}}" WHERE scope = _scope AND event_key = _key AND (expires_at > _now) IS NOT FALSE
      UNION ALL
      SELECT 'done', token, false FROM {{table}}_done
      WHERE scope = _scope AND packed_key = {{table}}_pack(_key) AND expires_at > _now;
      IF FOUND THEN
        _answers[_n] := to_json(_found);
        _copies := true;
        EXIT;
      END IF;

      DELETE FROM "{{table}}" WHERE scope = _scope AND event_key = _key AND expires_at <= _now;
      DELETE FROM {{table}}_done
      WHERE scope = _scope AND packed_key = {{table}}_pack(_key) AND expires_at <= _now;
      _try := true;
    END LOOP;
  END LOOP;

  -- A record can be visible before a synchronous standby has it. Only a commit that has written
  -- waits for the standby, so a copy writes, to promise as much as the original would have.
  IF _copies THEN
    INSERT INTO {{table}}_locks VALUES (-pg_backend_pid());
    DELETE FROM {{table}}_locks WHERE stripe = -pg_backend_pid();
  END IF;
  RETURN NEXT to_json(_answers);
END $$;
