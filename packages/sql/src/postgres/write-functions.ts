// Each operation is one function call: one round trip, with no lock held while a client thinks.
// Whatever changes a line locks it first. Under READ COMMITTED the statements after that see the
// last holder's work; under a stricter level, taking the lock fails if they would not.
import { NOW, PLPGSQL, type Names } from './names.js';

const lines = ({ events, prefix }: Names): string => `
CREATE OR REPLACE FUNCTION ${prefix}_lock(_scope text, _lines text[]) RETURNS void ${PLPGSQL} AS $$
BEGIN
  INSERT INTO ${prefix}_locks
  SELECT DISTINCT hashtext(_scope || ' ' || line) & 65535 FROM unnest(_lines) line WHERE line <> ''
  ORDER BY 1
  ON CONFLICT (stripe) DO UPDATE SET stripe = excluded.stripe;
END $$;

CREATE OR REPLACE FUNCTION ${prefix}_head(_scope text, _line text) RETURNS text ${PLPGSQL} AS $$
BEGIN
  RETURN (
    SELECT event_key FROM ${events}
    WHERE scope = _scope AND line = _line AND line <> '' AND phase NOT IN ('done', 'dead')
    ORDER BY seq LIMIT 1
  );
END $$;

CREATE OR REPLACE FUNCTION ${prefix}_move_up(_scope text, _line text) RETURNS void ${PLPGSQL} AS $$
DECLARE _head text := ${prefix}_head(_scope, _line);
BEGIN
  UPDATE ${events} SET phase = 'ready' WHERE scope = _scope AND event_key = _head AND phase = 'blocked';
END $$;
`;

// Gives, for each entry, whether it was leased, or else the record that already has its key.
const insert = ({ events, prefix }: Names): string => `
CREATE OR REPLACE FUNCTION ${prefix}_insert(_scope text, _entries jsonb, _bodies bytea, _lines text[])
RETURNS SETOF text ${PLPGSQL} AS $$
DECLARE
  _sequence regclass := pg_get_serial_sequence('${events}', 'seq');
  _answers json[] := array_fill(NULL::json, ARRAY[jsonb_array_length(_entries)]);
  _now bigint; _leased boolean; e record; held record;
BEGIN
  IF _lines <> '{}' THEN PERFORM ${prefix}_lock(_scope, _lines); END IF;
  _now := ${NOW};
  FOR e IN
    WITH numbered AS MATERIALIZED (
      SELECT *, nextval(_sequence) AS seq FROM jsonb_to_recordset(_entries) AS entry (
        n int, key text, token text, phase text, lease bigint, lane text, line text,
        type text, tenant text, summary text, meta text, start int, size int)
    )
    SELECT * FROM numbered ORDER BY line COLLATE "C", CASE line WHEN '' THEN key END COLLATE "C", n
  LOOP
    IF e.line <> '' THEN
      IF ${prefix}_head(_scope, e.line) IS NOT NULL THEN e.phase := 'blocked'; END IF;
    END IF;
    _leased := e.phase IN ('running', 'claimed');
    LOOP
      INSERT INTO ${events} (seq, scope, event_key, phase, due, token, attempts, lane, line,
        type, tenant, summary, meta, body)
      VALUES (e.seq, _scope, e.key, e.phase, _now + e.lease * _leased::int, e.token, _leased::int,
        CASE WHEN _leased THEN '' ELSE e.lane END, e.line, e.type, e.tenant, e.summary, e.meta,
        substring(_bodies FROM e.start FOR e.size))
      ON CONFLICT DO NOTHING;
      IF FOUND THEN _answers[e.n] := to_json(_leased); EXIT; END IF;

      SELECT phase, token, 0 AS passed INTO held FROM ${events}
      WHERE scope = _scope AND event_key = e.key AND (phase NOT IN ('done', 'claimed') OR due > _now);
      IF FOUND THEN _answers[e.n] := to_json(held); EXIT; END IF;

      DELETE FROM ${events}
      WHERE scope = _scope AND event_key = e.key AND phase IN ('done', 'claimed') AND due <= _now;
    END LOOP;
  END LOOP;
  RETURN NEXT to_json(_answers);
END $$;
`;

const settle = ({ events, prefix }: Names): string => `
CREATE OR REPLACE FUNCTION ${prefix}_settle(_scope text, _changes jsonb, _bodies bytea)
RETURNS SETOF text ${PLPGSQL} AS $$
DECLARE
  _answers text[] := array_fill('refused'::text, ARRAY[jsonb_array_length(_changes)]);
  _lines text[]; _now bigint; c record;
BEGIN
  SELECT array_agg(DISTINCT stored.line) INTO _lines
  FROM jsonb_to_recordset(_changes) AS change (key text), LATERAL (
    SELECT line FROM ${events} WHERE scope = _scope AND event_key = change.key LIMIT 1
  ) stored WHERE stored.line <> '';
  IF _lines IS NOT NULL THEN PERFORM ${prefix}_lock(_scope, _lines); END IF;
  _now := ${NOW};
  FOR c IN
    SELECT * FROM jsonb_to_recordset(_changes) AS change (
      n int, key text, token text, phase text, after bigint, lane text, refund int, keep int,
      history text, meta text, start int, size int)
    ORDER BY key COLLATE "C"
  LOOP
    IF c.phase = 'released' THEN
      DELETE FROM ${events}
      WHERE scope = _scope AND event_key = c.key AND token = c.token AND phase = 'claimed';
    ELSE
      UPDATE ${events}
      SET phase = c.phase, due = _now + c.after, lane = c.lane,
        attempts = greatest(attempts - c.refund, 0), history = coalesce(c.history, history),
        token = CASE c.phase WHEN 'done' THEN token ELSE '' END,
        meta = CASE c.keep WHEN 1 THEN coalesce(meta, c.meta) END,
        body = CASE c.keep WHEN 1 THEN coalesce(body, substring(_bodies FROM c.start FOR c.size)) END
      WHERE scope = _scope AND event_key = c.key AND token = c.token
        AND (phase = 'running' OR phase = 'claimed' AND c.phase = 'done');
    END IF;
    IF FOUND THEN
      _answers[c.n] := 'applied';
    ELSIF c.phase = 'done' THEN
      PERFORM FROM ${events}
      WHERE scope = _scope AND event_key = c.key AND token = c.token AND phase = 'done';
      IF FOUND THEN _answers[c.n] := 'repeated'; END IF;
    END IF;
  END LOOP;
  PERFORM ${prefix}_move_up(_scope, line) FROM unnest(_lines) line;
  RETURN NEXT to_json(_answers);
END $$;
`;

// A locked record cannot be reclaimed, so a renewal need not wait for it.
const leases = ({ events, prefix }: Names): string => `
CREATE OR REPLACE FUNCTION ${prefix}_renew(_scope text, _renewals jsonb)
RETURNS SETOF text ${PLPGSQL} AS $$
DECLARE r record;
BEGIN
  FOR r IN SELECT * FROM jsonb_to_recordset(_renewals) AS renewal (key text, token text, lease bigint)
  LOOP
    PERFORM FROM ${events}
    WHERE scope = _scope AND event_key = r.key AND token = r.token AND phase IN ('running', 'claimed')
    FOR UPDATE SKIP LOCKED;
    IF FOUND THEN
      UPDATE ${events} SET due = ${NOW} + r.lease WHERE scope = _scope AND event_key = r.key;
    ELSE
      PERFORM FROM ${events}
      WHERE scope = _scope AND event_key = r.key AND token = r.token AND phase IN ('running', 'claimed');
    END IF;
    RETURN NEXT to_json(FOUND);
  END LOOP;
END $$;

CREATE OR REPLACE FUNCTION ${prefix}_lease(
  _scope text, _phase text, _lane text, _token text, _lease bigint, _limit int
) RETURNS SETOF text ${PLPGSQL} AS $$
DECLARE _now bigint := ${NOW}; _key text; taken record;
BEGIN
  FOR _key IN
    SELECT event_key FROM ${events}
    WHERE scope = _scope AND phase = _phase AND lane = _lane AND due <= _now
      AND due > 0 AND phase <> 'blocked'
    ORDER BY due, seq LIMIT _limit FOR UPDATE SKIP LOCKED
  LOOP
    UPDATE ${events}
    SET phase = 'running', lane = '', token = _token, due = _now + _lease,
      attempts = attempts + (phase = 'ready')::int
    WHERE scope = _scope AND event_key = _key
    RETURNING event_key, attempts, summary, history, meta, encode(body, 'base64') AS body INTO taken;
    RETURN NEXT to_json(taken);
  END LOOP;
END $$;
`;

const upkeep = ({ events, prefix }: Names): string => `
CREATE OR REPLACE FUNCTION ${prefix}_prune(_scope text, _limit int) RETURNS SETOF text ${PLPGSQL} AS $$
DECLARE _now bigint := ${NOW}; _pruned int := 0; _phase text; _key text;
BEGIN
  FOREACH _phase IN ARRAY ARRAY['claimed', 'done'] LOOP
    FOR _key IN
      SELECT event_key FROM ${events}
      WHERE scope = _scope AND phase = _phase AND lane = '' AND due <= _now
        AND due > 0 AND phase <> 'blocked'
      ORDER BY due, seq LIMIT _limit - _pruned FOR UPDATE SKIP LOCKED
    LOOP
      DELETE FROM ${events} WHERE scope = _scope AND event_key = _key;
      _pruned := _pruned + 1;
    END LOOP;
  END LOOP;
  RETURN NEXT _pruned;
END $$;

CREATE OR REPLACE FUNCTION ${prefix}_replay(_scope text, _key text, _lane text)
RETURNS SETOF text ${PLPGSQL} AS $$
DECLARE _line text := (SELECT line FROM ${events} WHERE scope = _scope AND event_key = _key);
BEGIN
  PERFORM ${prefix}_lock(_scope, ARRAY[_line]);
  UPDATE ${events}
  SET seq = DEFAULT, due = ${NOW}, lane = _lane, token = '', attempts = 0,
    phase = CASE WHEN ${prefix}_head(_scope, _line) IS NULL THEN 'ready' ELSE 'blocked' END
  WHERE scope = _scope AND event_key = _key AND line = _line
    AND (phase = 'dead' OR phase = 'done' AND meta IS NOT NULL AND due > ${NOW});
  RETURN NEXT to_json(FOUND);
END $$;

CREATE OR REPLACE FUNCTION ${prefix}_discard(_scope text, _key text) RETURNS SETOF text ${PLPGSQL} AS $$
DECLARE _line text := (SELECT line FROM ${events} WHERE scope = _scope AND event_key = _key);
BEGIN
  PERFORM ${prefix}_lock(_scope, ARRAY[_line]);
  DELETE FROM ${events}
  WHERE scope = _scope AND event_key = _key AND line = _line AND phase NOT IN ('running', 'claimed');
  RETURN NEXT to_json(FOUND);
  PERFORM ${prefix}_move_up(_scope, _line);
END $$;
`;

export function writeFunctions(names: Names): string {
  return [lines, insert, settle, leases, upkeep].map((part) => part(names)).join('');
}
