// Each operation is one function call: one round trip, with no lock held while a client thinks.
// Whatever changes a line locks it first. Under READ COMMITTED the statements after that see the
// last holder's work; under a stricter level, taking the lock fails if they would not.
import { FROZEN_MS } from '../shared/pool.js';
import { batchFunctions } from './batch-functions.js';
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
DECLARE
  _now bigint := ${NOW};
  _keys text[] := ARRAY(
    SELECT event_key FROM ${events}
    WHERE scope = _scope AND phase = _phase AND lane = _lane AND due <= _now
      AND due > 0 AND phase <> 'blocked'
    ORDER BY due, seq LIMIT _limit FOR UPDATE SKIP LOCKED);
BEGIN
  IF _keys = '{}' THEN RETURN; END IF;
  -- The rows stay locked until the answer is out, and a frozen client stops reading it.
  PERFORM set_config('tcp_user_timeout', '${FROZEN_MS}', true);
  RETURN QUERY
  WITH taken AS (
    UPDATE ${events}
    SET phase = 'running', lane = '', token = _token, due = _now + _lease,
      attempts = attempts + (phase = 'ready')::int
    WHERE scope = _scope AND event_key = ANY (_keys)
    RETURNING event_key, attempts, summary, history, meta, encode(body, 'base64') AS body
  )
  SELECT to_json(taken)::text FROM taken ORDER BY array_position(_keys, event_key);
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
  return [lines, batchFunctions, leases, upkeep].map((part) => part(names)).join('');
}
