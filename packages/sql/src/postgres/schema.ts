import { FORMAT } from '../shared/setup.js';
import { readFunctions } from './read-functions.js';
import { namesOf, type Names } from './names.js';
import { writeFunctions } from './write-functions.js';

// `due > 0` and `attempts >= 0` always hold. They make an index usable only by the statements that
// repeat them, so that stale statistics cannot send a statement to the wrong one.
function tables(n: Names): string {
  return `
CREATE TABLE IF NOT EXISTS ${n.events} (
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
CREATE INDEX IF NOT EXISTS ${n.bare}_due ON ${n.events} (scope, phase, lane, due, seq)
  WHERE due > 0 AND phase <> 'blocked';
CREATE INDEX IF NOT EXISTS ${n.bare}_log ON ${n.events} (scope, phase, seq, tenant, type)
  WHERE attempts >= 0;
CREATE INDEX IF NOT EXISTS ${n.bare}_tenant ON ${n.events} (scope, tenant, phase, seq, type)
  WHERE tenant <> '';
CREATE INDEX IF NOT EXISTS ${n.bare}_line ON ${n.events} (scope, line, seq)
  WHERE line <> '' AND phase NOT IN ('done', 'dead');

CREATE TABLE IF NOT EXISTS ${n.prefix}_locks (stripe integer PRIMARY KEY);
CREATE TABLE IF NOT EXISTS ${n.prefix}_format (version integer PRIMARY KEY);
`;
}

/** Sent as one message, it runs as one transaction. */
export function schemaOf(table: string): string {
  const n = namesOf(table);
  const namespace = n.schema
    ? `DO $$ BEGIN IF to_regnamespace('${n.schema}') IS NULL THEN CREATE SCHEMA ${n.schema}; END IF; END $$;\n`
    : '';
  return `SELECT pg_advisory_xact_lock(hashtext('tmailr-webhook'));
${namespace}${tables(n)}${writeFunctions(n)}${readFunctions(n)}
INSERT INTO ${n.prefix}_format VALUES (${FORMAT}) ON CONFLICT DO NOTHING;
`;
}
