import { NOW, PLPGSQL, type Names } from './names.js';

export const ROW =
  'seq, event_key, phase, due, attempts, summary, history, meta IS NOT NULL AS has_content';

/** A condition that, once the tenant is known, fits only the tenants' index or only the log's. */
export const ofTenant = (tenant: string): string =>
  `(${tenant} IS NULL OR tenant = ${tenant}) AND (coalesce(${tenant}, '') <> '' OR attempts >= 0)`;

// A page is merged from each phase's first rows. Its filters are checked in the index alone.
const list = ({ events, prefix }: Names, name: string, direction: string): string => `
CREATE OR REPLACE FUNCTION ${prefix}_${name}(
  _scope text, _phases text[], _tenant text, _type text, _above bigint, _below bigint, _limit int
) RETURNS SETOF text ${PLPGSQL} SET plan_cache_mode = force_custom_plan AS $$
BEGIN
  RETURN QUERY
  SELECT to_json(listed)::text FROM unnest(_phases) wanted, LATERAL (
    SELECT ${ROW} FROM ${events}
    WHERE scope = _scope AND phase = wanted AND seq > _above AND seq < _below
      AND ${ofTenant('_tenant')}
      AND (_type IS NULL OR type = _type)
    ORDER BY seq ${direction} LIMIT _limit
  ) listed
  ORDER BY listed.seq ${direction} LIMIT _limit;
END $$;
`;

// Steps from the front of one lane to the front of the next, past any backlog.
const dueLanes = ({ events, prefix }: Names): string => `
CREATE OR REPLACE FUNCTION ${prefix}_due_lanes(_scope text) RETURNS SETOF text ${PLPGSQL} AS $$
DECLARE _now bigint := ${NOW}; _from text := ''; front record;
BEGIN
  LOOP
    SELECT lane, due INTO front FROM ${events}
    WHERE scope = _scope AND phase = 'ready' AND lane >= _from AND due > 0
    ORDER BY lane, due LIMIT 1;
    EXIT WHEN NOT FOUND;
    IF front.due <= _now THEN RETURN NEXT to_json(front.lane); END IF;
    _from := front.lane || ' ';
  END LOOP;
END $$;
`;

export function readFunctions(names: Names): string {
  return list(names, 'newest', 'DESC') + list(names, 'oldest', 'ASC') + dueLanes(names);
}
