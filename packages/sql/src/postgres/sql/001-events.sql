-- Format 1's tables. Its functions are not made here, since every migration replaces those.
DO $$ BEGIN
  IF to_regclass('"{{table}}"') IS NOT NULL THEN RETURN; END IF;

  CREATE TABLE "{{table}}" (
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
  CREATE INDEX {{table}}_due ON "{{table}}" (scope, phase, lane, due, seq)
    WHERE due > 0 AND phase <> 'blocked';
  CREATE INDEX {{table}}_log ON "{{table}}" (scope, phase, seq, tenant, type) WHERE attempts >= 0;
  CREATE INDEX {{table}}_tenant ON "{{table}}" (scope, tenant, phase, seq, type) WHERE tenant <> '';
  CREATE INDEX {{table}}_line ON "{{table}}" (scope, line, seq)
    WHERE line <> '' AND phase NOT IN ('done', 'dead');
END $$;

CREATE TABLE IF NOT EXISTS {{table}}_locks (stripe integer PRIMARY KEY);
CREATE TABLE IF NOT EXISTS {{table}}_format (version integer PRIMARY KEY);
