// The two functions that every event passes through. Each takes its keys in ascending order.
import { NOW, PLPGSQL, type Names } from './names.js';

const COLUMNS = `seq, scope, event_key, phase, token, line, type, tenant, summary, meta, body,
        due, attempts, lane`;

function valuesOf(e: string): string {
  const leased = `(${e}.phase IN ('running', 'claimed'))`;
  return `${e}.seq, _scope, ${e}.key, ${e}.phase, ${e}.token, ${e}.line, ${e}.type, ${e}.tenant,
        ${e}.summary, ${e}.meta, substring(_bodies FROM ${e}.start FOR ${e}.size),
        _now + ${e}.lease * ${leased}::int, ${leased}::int,
        CASE WHEN ${leased} THEN '' ELSE ${e}.lane END`;
}

// Entries that are in no line go in with one statement. The rest, and those whose key was taken, go
// one by one. Only these get an answer: the phase they started in, or the record with their key.
const insert = ({ events, prefix }: Names): string => `
CREATE OR REPLACE FUNCTION ${prefix}_insert(_scope text, _entries jsonb, _bodies bytea, _lines text[])
RETURNS SETOF text ${PLPGSQL} AS $$
DECLARE
  _sequence regclass := pg_get_serial_sequence('${events}', 'seq');
  _answers json[] := array_fill(NULL::json, ARRAY[jsonb_array_length(_entries)]);
  _now bigint; e record; held record;
BEGIN
  IF _lines <> '{}' THEN PERFORM ${prefix}_lock(_scope, _lines); END IF;
  _now := ${NOW};
  FOR e IN
    WITH numbered AS MATERIALIZED (
      SELECT *, nextval(_sequence) AS seq FROM jsonb_to_recordset(_entries) AS entry (
        n int, key text, token text, phase text, lease bigint, lane text, line text,
        type text, tenant text, summary text, meta text, start int, size int)
    ), inserted AS (
      INSERT INTO ${events} (${COLUMNS})
      SELECT ${valuesOf('free')}
      FROM numbered free WHERE line = '' ORDER BY key COLLATE "C", n
      ON CONFLICT DO NOTHING RETURNING seq
    )
    SELECT * FROM numbered WHERE seq NOT IN (SELECT seq FROM inserted)
    ORDER BY line COLLATE "C", CASE line WHEN '' THEN key END COLLATE "C", n
  LOOP
    IF e.line <> '' THEN
      IF ${prefix}_head(_scope, e.line) IS NOT NULL THEN e.phase := 'blocked'; END IF;
    END IF;
    LOOP
      INSERT INTO ${events} (${COLUMNS})
      VALUES (${valuesOf('e')})
      ON CONFLICT DO NOTHING;
      IF FOUND THEN _answers[e.n] := to_json(e.phase); EXIT; END IF;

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

// Gives the keys that it settled and, if that is not all, those that are done under their token.
// Each change is looked up and not joined, so that the only plan is a walk of the primary key.
const settle = ({ events, prefix }: Names): string => `
CREATE OR REPLACE FUNCTION ${prefix}_settle(_scope text, _changes jsonb, _bodies bytea)
RETURNS SETOF text ${PLPGSQL} AS $$
DECLARE
  _keys text[] := ARRAY(SELECT jsonb_object_keys(_changes));
  _lines text[] := ARRAY(
    SELECT DISTINCT nullif(line, '') FROM ${events} WHERE scope = _scope AND event_key = ANY (_keys));
  _applied text[]; _done text[] := '{}'; _now bigint;
BEGIN
  _lines := array_remove(_lines, NULL);
  IF _lines <> '{}' THEN PERFORM ${prefix}_lock(_scope, _lines); END IF;
  _now := ${NOW};
  WITH changed AS (
    UPDATE ${events} e SET (phase, due, lane, attempts, history, token, meta, body) = (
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
      DELETE FROM ${events}
      WHERE scope = _scope AND event_key = ANY (_keys) AND token = _changes -> event_key ->> 'token'
        AND phase = 'claimed' AND _changes -> event_key ->> 'phase' = 'released'
      RETURNING event_key
    )
    SELECT _applied || ARRAY(SELECT event_key FROM released), ARRAY(
      SELECT event_key FROM ${events}
      WHERE scope = _scope AND event_key = ANY (_keys) AND token = _changes -> event_key ->> 'token'
        AND phase = 'done' AND _changes -> event_key ->> 'phase' = 'done'
    ) INTO _applied, _done;
  END IF;
  IF _lines <> '{}' THEN PERFORM ${prefix}_move_up(_scope, line) FROM unnest(_lines) line; END IF;
  RETURN NEXT json_build_object('applied', _applied, 'done', _done);
END $$;
`;

export function batchFunctions(names: Names): string {
  return insert(names) + settle(names);
}
