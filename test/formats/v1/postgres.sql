BEGIN;
SELECT pg_advisory_xact_lock(hashtext('tmailr-webhook'));

CREATE TABLE IF NOT EXISTS "tmailr_webhook_events" (
  seq       bigserial,
  due       bigint NOT NULL,
  attempts  integer NOT NULL,
  scope     text COLLATE "C" NOT NULL,
  event_key text COLLATE "C" NOT NULL,
  phase     text COLLATE "C" NOT NULL,
  token     text COLLATE "C" NOT NULL,
  lane      text COLLATE "C" NOT NULL,
  line      text COLLATE "C" NOT NULL,
  type      text COLLATE "C" NOT NULL,
  tenant    text COLLATE "C" NOT NULL,
  summary   text NOT NULL,
  history   text NOT NULL DEFAULT '',
  meta      text,
  body      bytea,
  PRIMARY KEY (event_key, scope)
) WITH (autovacuum_vacuum_scale_factor = 0.02);
CREATE INDEX IF NOT EXISTS tmailr_webhook_events_due ON "tmailr_webhook_events" (scope, phase, lane, due, seq)
  WHERE due > 0 AND phase <> 'blocked';
CREATE INDEX IF NOT EXISTS tmailr_webhook_events_log ON "tmailr_webhook_events" (scope, phase, seq, tenant, type)
  WHERE attempts >= 0;
CREATE INDEX IF NOT EXISTS tmailr_webhook_events_tenant ON "tmailr_webhook_events" (scope, tenant, phase, seq, type)
  WHERE tenant <> '';
CREATE INDEX IF NOT EXISTS tmailr_webhook_events_line ON "tmailr_webhook_events" (scope, line, seq)
  WHERE line <> '' AND phase NOT IN ('done', 'dead');

CREATE TABLE IF NOT EXISTS tmailr_webhook_events_locks (stripe integer PRIMARY KEY);
CREATE TABLE IF NOT EXISTS tmailr_webhook_events_format (version integer PRIMARY KEY);

CREATE OR REPLACE FUNCTION tmailr_webhook_events_lock(_scope text, _lines text[]) RETURNS void LANGUAGE plpgsql
  SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off SET jit = off
  SET plan_cache_mode = force_generic_plan SET lock_timeout = '8s' AS $$
BEGIN
  INSERT INTO tmailr_webhook_events_locks
  SELECT DISTINCT hashtext(_scope || ' ' || line) & 65535 FROM unnest(_lines) line WHERE line <> ''
  ORDER BY 1
  ON CONFLICT (stripe) DO UPDATE SET stripe = excluded.stripe;
END $$;

CREATE OR REPLACE FUNCTION tmailr_webhook_events_head(_scope text, _line text) RETURNS text LANGUAGE plpgsql
  SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off SET jit = off
  SET plan_cache_mode = force_generic_plan SET lock_timeout = '8s' AS $$
BEGIN
  RETURN (
    SELECT event_key FROM "tmailr_webhook_events"
    WHERE scope = _scope AND line = _line AND line <> '' AND phase NOT IN ('done', 'dead')
    ORDER BY seq LIMIT 1
  );
END $$;

CREATE OR REPLACE FUNCTION tmailr_webhook_events_move_up(_scope text, _line text) RETURNS void LANGUAGE plpgsql
  SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off SET jit = off
  SET plan_cache_mode = force_generic_plan SET lock_timeout = '8s' AS $$
DECLARE _head text := tmailr_webhook_events_head(_scope, _line);
BEGIN
  UPDATE "tmailr_webhook_events" SET phase = 'ready' WHERE scope = _scope AND event_key = _head AND phase = 'blocked';
END $$;

CREATE OR REPLACE FUNCTION tmailr_webhook_events_insert(_scope text, _entries jsonb, _bodies bytea, _lines text[])
RETURNS SETOF text LANGUAGE plpgsql
  SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off SET jit = off
  SET plan_cache_mode = force_generic_plan SET lock_timeout = '8s' AS $$
DECLARE
  _sequence regclass := pg_get_serial_sequence('"tmailr_webhook_events"', 'seq');
  _answers json[] := array_fill(NULL::json, ARRAY[jsonb_array_length(_entries)]);
  _now bigint; e record; held record;
BEGIN
  IF _lines <> '{}' THEN PERFORM tmailr_webhook_events_lock(_scope, _lines); END IF;
  _now := floor(date_part('epoch', clock_timestamp()) * 1000)::bigint;
  FOR e IN
    WITH numbered AS MATERIALIZED (
      SELECT *, nextval(_sequence) AS seq FROM jsonb_to_recordset(_entries) AS entry (
        n int, key text, token text, phase text, lease bigint, lane text, line text,
        type text, tenant text, summary text, meta text, start int, size int)
    ), inserted AS (
      INSERT INTO "tmailr_webhook_events" (seq, scope, event_key, phase, token, line, type, tenant, summary, meta, body,
        due, attempts, lane)
      SELECT free.seq, _scope, free.key, free.phase, free.token, free.line, free.type, free.tenant,
        free.summary, free.meta, substring(_bodies FROM free.start FOR free.size),
        _now + free.lease * (free.phase IN ('running', 'claimed'))::int, (free.phase IN ('running', 'claimed'))::int,
        CASE WHEN (free.phase IN ('running', 'claimed')) THEN '' ELSE free.lane END
      FROM numbered free WHERE line = '' ORDER BY key COLLATE "C", n
      ON CONFLICT DO NOTHING RETURNING seq
    )
    SELECT * FROM numbered WHERE seq NOT IN (SELECT seq FROM inserted)
    ORDER BY line COLLATE "C", CASE line WHEN '' THEN key END COLLATE "C", n
  LOOP
    IF e.line <> '' THEN
      IF tmailr_webhook_events_head(_scope, e.line) IS NOT NULL THEN e.phase := 'blocked'; END IF;
    END IF;
    LOOP
      INSERT INTO "tmailr_webhook_events" (seq, scope, event_key, phase, token, line, type, tenant, summary, meta, body,
        due, attempts, lane)
      VALUES (e.seq, _scope, e.key, e.phase, e.token, e.line, e.type, e.tenant,
        e.summary, e.meta, substring(_bodies FROM e.start FOR e.size),
        _now + e.lease * (e.phase IN ('running', 'claimed'))::int, (e.phase IN ('running', 'claimed'))::int,
        CASE WHEN (e.phase IN ('running', 'claimed')) THEN '' ELSE e.lane END)
      ON CONFLICT DO NOTHING;
      IF FOUND THEN _answers[e.n] := to_json(e.phase); EXIT; END IF;

      SELECT phase, token, 0 AS passed INTO held FROM "tmailr_webhook_events"
      WHERE scope = _scope AND event_key = e.key AND (phase NOT IN ('done', 'claimed') OR due > _now);
      IF FOUND THEN _answers[e.n] := to_json(held); EXIT; END IF;

      DELETE FROM "tmailr_webhook_events"
      WHERE scope = _scope AND event_key = e.key AND phase IN ('done', 'claimed') AND due <= _now;
    END LOOP;
  END LOOP;
  RETURN NEXT to_json(_answers);
END $$;

CREATE OR REPLACE FUNCTION tmailr_webhook_events_settle(_scope text, _changes jsonb, _bodies bytea)
RETURNS SETOF text LANGUAGE plpgsql
  SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off SET jit = off
  SET plan_cache_mode = force_generic_plan SET lock_timeout = '8s' AS $$
DECLARE
  _keys text[] := ARRAY(SELECT jsonb_object_keys(_changes));
  _lines text[] := ARRAY(
    SELECT DISTINCT nullif(line, '') FROM "tmailr_webhook_events" WHERE scope = _scope AND event_key = ANY (_keys));
  _applied text[]; _done text[] := '{}'; _now bigint;
BEGIN
  _lines := array_remove(_lines, NULL);
  IF _lines <> '{}' THEN PERFORM tmailr_webhook_events_lock(_scope, _lines); END IF;
  _now := floor(date_part('epoch', clock_timestamp()) * 1000)::bigint;
  WITH changed AS (
    UPDATE "tmailr_webhook_events" e SET (phase, due, lane, attempts, history, token, meta, body) = (
      SELECT c.phase, _now + c.after, c.lane,
        greatest(e.attempts - c.refund, 0), coalesce(c.history, e.history),
        CASE c.phase WHEN 'done' THEN e.token ELSE '' END,
        CASE c.keep WHEN 1 THEN coalesce(e.meta, c.meta) END,
        CASE c.keep WHEN 1 THEN coalesce(e.body, substring(_bodies FROM c.start FOR c.size)) END
      FROM jsonb_to_record(_changes -> e.event_key) AS c (
        phase text, after bigint, lane text, refund int, keep int, history text,
        meta text, start int, size int)
    )
    WHERE scope = _scope AND event_key = ANY (_keys) AND token = _changes -> event_key ->> 'token'
      AND CASE _changes -> event_key ->> 'phase'
        WHEN 'done' THEN phase IN ('running', 'claimed') WHEN 'released' THEN false ELSE phase = 'running'
      END
    RETURNING event_key
  )
  SELECT ARRAY(SELECT event_key FROM changed) INTO _applied;

  IF cardinality(_applied) < cardinality(_keys) THEN
    WITH released AS (
      DELETE FROM "tmailr_webhook_events"
      WHERE scope = _scope AND event_key = ANY (_keys) AND token = _changes -> event_key ->> 'token'
        AND phase = 'claimed' AND _changes -> event_key ->> 'phase' = 'released'
      RETURNING event_key
    )
    SELECT _applied || ARRAY(SELECT event_key FROM released), ARRAY(
      SELECT event_key FROM "tmailr_webhook_events"
      WHERE scope = _scope AND event_key = ANY (_keys) AND token = _changes -> event_key ->> 'token'
        AND phase = 'done' AND _changes -> event_key ->> 'phase' = 'done'
    ) INTO _applied, _done;
  END IF;
  IF _lines <> '{}' THEN PERFORM tmailr_webhook_events_move_up(_scope, line) FROM unnest(_lines) line; END IF;
  RETURN NEXT json_build_object('applied', _applied, 'done', _done);
END $$;

CREATE OR REPLACE FUNCTION tmailr_webhook_events_renew(_scope text, _renewals jsonb)
RETURNS SETOF text LANGUAGE plpgsql
  SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off SET jit = off
  SET plan_cache_mode = force_generic_plan SET lock_timeout = '8s' AS $$
DECLARE r record;
BEGIN
  FOR r IN SELECT * FROM jsonb_to_recordset(_renewals) AS renewal (key text, token text, lease bigint)
  LOOP
    PERFORM FROM "tmailr_webhook_events"
    WHERE scope = _scope AND event_key = r.key AND token = r.token AND phase IN ('running', 'claimed')
    FOR UPDATE SKIP LOCKED;
    IF FOUND THEN
      UPDATE "tmailr_webhook_events" SET due = floor(date_part('epoch', clock_timestamp()) * 1000)::bigint + r.lease WHERE scope = _scope AND event_key = r.key;
    ELSE
      PERFORM FROM "tmailr_webhook_events"
      WHERE scope = _scope AND event_key = r.key AND token = r.token AND phase IN ('running', 'claimed');
    END IF;
    RETURN NEXT to_json(FOUND);
  END LOOP;
END $$;

CREATE OR REPLACE FUNCTION tmailr_webhook_events_lease(
  _scope text, _phase text, _lane text, _token text, _lease bigint, _limit int
) RETURNS SETOF text LANGUAGE plpgsql
  SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off SET jit = off
  SET plan_cache_mode = force_generic_plan SET lock_timeout = '8s' AS $$
DECLARE
  _now bigint := floor(date_part('epoch', clock_timestamp()) * 1000)::bigint;
  _keys text[] := ARRAY(
    SELECT event_key FROM "tmailr_webhook_events"
    WHERE scope = _scope AND phase = _phase AND lane = _lane AND due <= _now
      AND due > 0 AND phase <> 'blocked'
    ORDER BY due, seq LIMIT _limit FOR UPDATE SKIP LOCKED);
BEGIN
  IF _keys = '{}' THEN RETURN; END IF;
  -- The rows stay locked until the answer is out, and a frozen client stops reading it.
  PERFORM set_config('tcp_user_timeout', '5000', true);
  RETURN QUERY
  WITH taken AS (
    UPDATE "tmailr_webhook_events"
    SET phase = 'running', lane = '', token = _token, due = _now + _lease,
      attempts = attempts + (phase = 'ready')::int
    WHERE scope = _scope AND event_key = ANY (_keys)
    RETURNING event_key, attempts, summary, history, meta, encode(body, 'base64') AS body
  )
  SELECT to_json(taken)::text FROM taken ORDER BY array_position(_keys, event_key);
END $$;

CREATE OR REPLACE FUNCTION tmailr_webhook_events_prune(_scope text, _limit int) RETURNS SETOF text LANGUAGE plpgsql
  SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off SET jit = off
  SET plan_cache_mode = force_generic_plan SET lock_timeout = '8s' AS $$
DECLARE _now bigint := floor(date_part('epoch', clock_timestamp()) * 1000)::bigint; _pruned int := 0; _phase text; _key text;
BEGIN
  FOREACH _phase IN ARRAY ARRAY['claimed', 'done'] LOOP
    FOR _key IN
      SELECT event_key FROM "tmailr_webhook_events"
      WHERE scope = _scope AND phase = _phase AND lane = '' AND due <= _now
        AND due > 0 AND phase <> 'blocked'
      ORDER BY due, seq LIMIT _limit - _pruned FOR UPDATE SKIP LOCKED
    LOOP
      DELETE FROM "tmailr_webhook_events" WHERE scope = _scope AND event_key = _key;
      _pruned := _pruned + 1;
    END LOOP;
  END LOOP;
  RETURN NEXT _pruned;
END $$;

CREATE OR REPLACE FUNCTION tmailr_webhook_events_replay(_scope text, _key text, _lane text)
RETURNS SETOF text LANGUAGE plpgsql
  SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off SET jit = off
  SET plan_cache_mode = force_generic_plan SET lock_timeout = '8s' AS $$
DECLARE _line text := (SELECT line FROM "tmailr_webhook_events" WHERE scope = _scope AND event_key = _key);
BEGIN
  PERFORM tmailr_webhook_events_lock(_scope, ARRAY[_line]);
  UPDATE "tmailr_webhook_events"
  SET seq = DEFAULT, due = floor(date_part('epoch', clock_timestamp()) * 1000)::bigint, lane = _lane, token = '', attempts = 0,
    phase = CASE WHEN tmailr_webhook_events_head(_scope, _line) IS NULL THEN 'ready' ELSE 'blocked' END
  WHERE scope = _scope AND event_key = _key AND line = _line
    AND (phase = 'dead' OR phase = 'done' AND meta IS NOT NULL AND due > floor(date_part('epoch', clock_timestamp()) * 1000)::bigint);
  RETURN NEXT to_json(FOUND);
END $$;

CREATE OR REPLACE FUNCTION tmailr_webhook_events_discard(_scope text, _key text) RETURNS SETOF text LANGUAGE plpgsql
  SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off SET jit = off
  SET plan_cache_mode = force_generic_plan SET lock_timeout = '8s' AS $$
DECLARE _line text := (SELECT line FROM "tmailr_webhook_events" WHERE scope = _scope AND event_key = _key);
BEGIN
  PERFORM tmailr_webhook_events_lock(_scope, ARRAY[_line]);
  DELETE FROM "tmailr_webhook_events"
  WHERE scope = _scope AND event_key = _key AND line = _line AND phase NOT IN ('running', 'claimed');
  RETURN NEXT to_json(FOUND);
  PERFORM tmailr_webhook_events_move_up(_scope, _line);
END $$;

CREATE OR REPLACE FUNCTION tmailr_webhook_events_newest(
  _scope text, _phases text[], _tenant text, _type text, _above bigint, _below bigint, _limit int
) RETURNS SETOF text LANGUAGE plpgsql
  SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off SET jit = off
  SET plan_cache_mode = force_generic_plan SET lock_timeout = '8s' SET plan_cache_mode = force_custom_plan AS $$
BEGIN
  RETURN QUERY
  SELECT to_json(listed)::text FROM unnest(_phases) wanted, LATERAL (
    SELECT seq, event_key, phase, due, attempts, summary, history, meta IS NOT NULL AS has_content FROM "tmailr_webhook_events"
    WHERE scope = _scope AND phase = wanted AND seq > _above AND seq < _below
      AND (_tenant IS NULL OR tenant = _tenant) AND (coalesce(_tenant, '') <> '' OR attempts >= 0)
      AND (_type IS NULL OR type = _type)
    ORDER BY seq DESC LIMIT _limit
  ) listed
  ORDER BY listed.seq DESC LIMIT _limit;
END $$;

CREATE OR REPLACE FUNCTION tmailr_webhook_events_oldest(
  _scope text, _phases text[], _tenant text, _type text, _above bigint, _below bigint, _limit int
) RETURNS SETOF text LANGUAGE plpgsql
  SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off SET jit = off
  SET plan_cache_mode = force_generic_plan SET lock_timeout = '8s' SET plan_cache_mode = force_custom_plan AS $$
BEGIN
  RETURN QUERY
  SELECT to_json(listed)::text FROM unnest(_phases) wanted, LATERAL (
    SELECT seq, event_key, phase, due, attempts, summary, history, meta IS NOT NULL AS has_content FROM "tmailr_webhook_events"
    WHERE scope = _scope AND phase = wanted AND seq > _above AND seq < _below
      AND (_tenant IS NULL OR tenant = _tenant) AND (coalesce(_tenant, '') <> '' OR attempts >= 0)
      AND (_type IS NULL OR type = _type)
    ORDER BY seq ASC LIMIT _limit
  ) listed
  ORDER BY listed.seq ASC LIMIT _limit;
END $$;

CREATE OR REPLACE FUNCTION tmailr_webhook_events_due_lanes(_scope text) RETURNS SETOF text LANGUAGE plpgsql
  SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off SET jit = off
  SET plan_cache_mode = force_generic_plan SET lock_timeout = '8s' AS $$
DECLARE _now bigint := floor(date_part('epoch', clock_timestamp()) * 1000)::bigint; _from text := ''; front record;
BEGIN
  LOOP
    SELECT lane, due INTO front FROM "tmailr_webhook_events"
    WHERE scope = _scope AND phase = 'ready' AND lane >= _from AND due > 0
    ORDER BY lane, due LIMIT 1;
    EXIT WHEN NOT FOUND;
    IF front.due <= _now THEN RETURN NEXT to_json(front.lane); END IF;
    _from := front.lane || ' ';
  END LOOP;
END $$;

INSERT INTO tmailr_webhook_events_format VALUES (1) ON CONFLICT DO NOTHING;
COMMIT;
INSERT INTO tmailr_webhook_events (seq, due, attempts, scope, event_key, phase, token, lane, line, type, tenant, summary, history, meta, body)
VALUES ('1', '3288636143392', 1, 'tmailr', '08a50fb5812fc78d94b903089c89ba65', 'done', 'cwm2WzPPkGnY29', '', '', 'mail', '', '{"id":"done","type":"mail","at":1711836143278}', '', null, null);
INSERT INTO tmailr_webhook_events (seq, due, attempts, scope, event_key, phase, token, lane, line, type, tenant, summary, history, meta, body)
VALUES ('2', '3288636143420', 1, 'tmailr', 'dbb3a072aa4b987f8f10919f5365db4a', 'done', 'cwm2WzPPkGnY32', '', '', 'mail', '', '{"id":"kept","type":"mail","at":1711836143413}', '', '{"headers":{"host":"127.0.0.1:39795","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"77"},"signedAt":1711836143000}', '\x7b0a20226964223a20226b657074222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO tmailr_webhook_events (seq, due, attempts, scope, event_key, phase, token, lane, line, type, tenant, summary, history, meta, body)
VALUES ('3', '1711836143444', 1, 'tmailr', '84119387d5d39a480f30a1af52e47827', 'dead', '', '', '', 'mail', '', '{"id":"dead","type":"mail","at":1711836143431}', '[{"attempt":1,"at":"2024-03-30T22:02:23.440Z","durationMs":0,"error":"No such mailbox"}]', '{"headers":{"host":"127.0.0.1:39375","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"77"},"signedAt":1711836143000}', '\x7b0a20226964223a202264656164222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO tmailr_webhook_events (seq, due, attempts, scope, event_key, phase, token, lane, line, type, tenant, summary, history, meta, body)
VALUES ('4', '1711836144486', 1, 'tmailr', '04ad989f2729cd336404a23ff9a07ef0', 'ready', '', '#suspects', '', 'mail', '', '{"id":"suspect","type":"mail","at":1711836143458}', '[{"attempt":1,"at":"2024-03-30T22:02:24.483Z","error":"The process died or stalled during the attempt.","code":"lease_lost"}]', '{"headers":{"host":"127.0.0.1:40327","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"80"},"signedAt":1711836143000}', '\x7b0a20226964223a202273757370656374222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO tmailr_webhook_events (seq, due, attempts, scope, event_key, phase, token, lane, line, type, tenant, summary, history, meta, body)
VALUES ('5', '1711836145506', 1, 'tmailr', 'd4222f96bcc1b480c053b7cbc868f565', 'running', 'cwm2WzPPkGnY44', '', '', 'mail', '', '{"id":"lapsed","type":"mail","at":1711836144504}', '', '{"headers":{"host":"127.0.0.1:39215","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"79"},"signedAt":1711836144000}', '\x7b0a20226964223a20226c6170736564222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO tmailr_webhook_events (seq, due, attempts, scope, event_key, phase, token, lane, line, type, tenant, summary, history, meta, body)
VALUES ('6', '1711836144537', 1, 'tmailr', 'e93c1383137b70f561817111ee12b1c0', 'ready', '', '', '#567a07466f1262c15e5660cea32ff665', 'mail', '', '{"id":"retrying","type":"mail","at":1711836144518}', '[{"attempt":1,"at":"2024-03-30T22:02:24.532Z","durationMs":1,"error":"The mailbox is busy"}]', '{"headers":{"host":"127.0.0.1:46829","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"81"},"signedAt":1711836144000,"ordered":true}', '\x7b0a20226964223a20227265747279696e67222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO tmailr_webhook_events (seq, due, attempts, scope, event_key, phase, token, lane, line, type, tenant, summary, history, meta, body)
VALUES ('7', '1711836144550', 0, 'tmailr', '0f488b3c0d88f5c13bf0c72a7aa9d05b', 'blocked', 'cwm2WzPPkGnY48', '', '#567a07466f1262c15e5660cea32ff665', 'mail', '', '{"id":"blocked","type":"mail","at":1711836144547}', '', '{"headers":{"host":"127.0.0.1:35781","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"80"},"signedAt":1711836144000,"ordered":true}', '\x7b0a20226964223a2022626c6f636b6564222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO tmailr_webhook_events (seq, due, attempts, scope, event_key, phase, token, lane, line, type, tenant, summary, history, meta, body)
VALUES ('8', '1711836144564', 0, 'tmailr', 'a0d787cb5583de772318ec70c75ae8e9', 'ready', 'cwm2WzPPkGnY49', '', '', 'mail', '', '{"id":"pending","type":"mail","at":1711836144563}', '', '{"headers":{"host":"127.0.0.1:40103","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"80"},"signedAt":1711836144000}', '\x7b0a20226964223a202270656e64696e67222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO tmailr_webhook_events (seq, due, attempts, scope, event_key, phase, token, lane, line, type, tenant, summary, history, meta, body)
VALUES ('9', '1711836144578', 0, 'tmailr', '95ad7fc71297614a7e046bcdff932959', 'ready', 'cwm2WzPPkGnY50', '', '', 'mail', '#dcaf6f7abdec186bd1288b1f1da10693', '{"id":"tenanted","type":"mail","tenant":"Café Ltd","at":1711836144576}', '', '{"headers":{"host":"127.0.0.1:33489","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"81"},"signedAt":1711836144000}', '\x7b0a20226964223a202274656e616e746564222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO tmailr_webhook_events (seq, due, attempts, scope, event_key, phase, token, lane, line, type, tenant, summary, history, meta, body)
VALUES ('10', '1711836144590', 0, 'tmailr', 'be2ec615e6f7e1e0d1ac2262bb1a885d', 'ready', 'cwm2WzPPkGnY51', '', '', 'sent', '', '{"id":"form","type":"sent","at":1711836144588}', '', '{"headers":{"host":"127.0.0.1:41375","connection":"keep-alive","content-type":"application/x-www-form-urlencoded","i-twilio-idempotency-token":"form","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"72"},"payload":{"MessageStatus":"sent","Body":"It''s \\ naïve \u0000 ✉ 📬"}}', '\x4d6573736167655374617475733d73656e7426426f64793d4974253237732b2535432b6e6125433325414676652b2530302b2545322539432538392b254630253946253933254143');
INSERT INTO tmailr_webhook_events (seq, due, attempts, scope, event_key, phase, token, lane, line, type, tenant, summary, history, meta, body)
VALUES ('11', '1711836145607', 1, 'tmailr', '6be9cd8981255c351f1e931fd7278489', 'claimed', 'cwm2WzPPkGnY52', '', '', 'mail', '', '{"id":"claimed","type":"mail","at":1711836144605}', '', null, null);
INSERT INTO tmailr_webhook_events (seq, due, attempts, scope, event_key, phase, token, lane, line, type, tenant, summary, history, meta, body)
VALUES ('12', '1711836144619', 0, 'outgoing', 'b7e7242a93df605b31ce61f9f7e562b5', 'ready', 'cwm2WzPPkGnY53', 'acme', '', 'invoice.paid', 'acme', '{"id":"outgoing","type":"invoice.paid","tenant":"acme","at":1711836144613}', '', '{"headers":{}}', '\x7b226964223a226f7574676f696e67222c2274797065223a22696e766f6963652e70616964222c22637265617465645f6174223a22323032342d30332d33305432323a30323a32342e3631335a222c2264617461223a7b2274657874223a2249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac227d7d');
INSERT INTO tmailr_webhook_events_locks (stripe)
VALUES (54145);
SELECT setval('tmailr_webhook_events_seq_seq', 12);
