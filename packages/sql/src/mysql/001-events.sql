-- Format 1. Each statement ends its line with a semicolon, and is safe to repeat.

CREATE TABLE IF NOT EXISTS `{{table}}` (
  seq       BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  scope     VARBINARY(48) NOT NULL,
  event_key VARBINARY(64) NOT NULL,
  phase     ENUM('ready', 'blocked', 'running', 'claimed', 'done', 'dead') CHARACTER SET ascii NOT NULL,
  due       BIGINT NOT NULL,
  token     VARBINARY(64) NOT NULL,
  attempts  INT NOT NULL,
  lane      VARBINARY(48) NOT NULL,
  line      VARBINARY(48) NOT NULL,
  in_line   VARBINARY(48) AS (IF(LENGTH(line) = 0 OR phase IN ('done', 'dead'), NULL, line)) STORED,
  type      VARBINARY(48) NOT NULL,
  tenant    VARBINARY(48) NOT NULL,
  tenant_phase ENUM('ready', 'blocked', 'running', 'claimed', 'done', 'dead') CHARACTER SET ascii AS (IF(LENGTH(tenant) = 0, NULL, phase)) STORED,
  summary   LONGBLOB NOT NULL,
  history   LONGBLOB,
  meta      LONGBLOB,
  `body`    LONGBLOB,
  UNIQUE KEY by_key (event_key, scope),
  KEY by_due (scope, phase, lane, due, seq),
  KEY by_log (scope, phase, seq, tenant, type),
  KEY by_tenant (scope, tenant, tenant_phase, seq, type),
  KEY by_line (in_line, scope, seq)
) ENGINE = InnoDB ROW_FORMAT = DYNAMIC;

CREATE TABLE IF NOT EXISTS {{table}}_locks (stripe INT NOT NULL PRIMARY KEY) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS {{table}}_format (version INT NOT NULL PRIMARY KEY) ENGINE = InnoDB;

INSERT IGNORE INTO {{table}}_format (version) VALUES (1);
