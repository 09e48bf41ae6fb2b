CREATE TABLE IF NOT EXISTS `tmailr_webhook_events` (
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

CREATE TABLE IF NOT EXISTS tmailr_webhook_events_locks (stripe INT NOT NULL PRIMARY KEY) ENGINE = InnoDB;

CREATE TABLE IF NOT EXISTS tmailr_webhook_events_format (version INT NOT NULL PRIMARY KEY) ENGINE = InnoDB;

INSERT IGNORE INTO tmailr_webhook_events_format VALUES (1);
INSERT INTO tmailr_webhook_events (seq, scope, event_key, phase, due, token, attempts, lane, line, type, tenant, summary, history, meta, body)
VALUES (1, 'tmailr', '08a50fb5812fc78d94b903089c89ba65', 'done', 3288636148357, 'cwm2WzPPkGnY56', 1, '', '', 'mail', '', '{"id":"done","type":"mail","at":1711836148307}', null, null, null);
INSERT INTO tmailr_webhook_events (seq, scope, event_key, phase, due, token, attempts, lane, line, type, tenant, summary, history, meta, body)
VALUES (2, 'tmailr', 'dbb3a072aa4b987f8f10919f5365db4a', 'done', 3288636148370, 'cwm2WzPPkGnY59', 1, '', '', 'mail', '', '{"id":"kept","type":"mail","at":1711836148366}', null, '{"headers":{"host":"127.0.0.1:35239","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"77"},"signedAt":1711836148000}', X'7b0a20226964223a20226b657074222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO tmailr_webhook_events (seq, scope, event_key, phase, due, token, attempts, lane, line, type, tenant, summary, history, meta, body)
VALUES (3, 'tmailr', '84119387d5d39a480f30a1af52e47827', 'dead', 1711836148390, '', 1, '', '', 'mail', '', '{"id":"dead","type":"mail","at":1711836148380}', '[{"attempt":1,"at":"2024-03-30T22:02:28.383Z","durationMs":0,"error":"No such mailbox"}]', '{"headers":{"host":"127.0.0.1:32781","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"77"},"signedAt":1711836148000}', X'7b0a20226964223a202264656164222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO tmailr_webhook_events (seq, scope, event_key, phase, due, token, attempts, lane, line, type, tenant, summary, history, meta, body)
VALUES (4, 'tmailr', '04ad989f2729cd336404a23ff9a07ef0', 'ready', 1711836149451, '', 1, '#suspects', '', 'mail', '', '{"id":"suspect","type":"mail","at":1711836148403}', '[{"attempt":1,"at":"2024-03-30T22:02:29.443Z","error":"The process died or stalled during the attempt.","code":"lease_lost"}]', '{"headers":{"host":"127.0.0.1:40863","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"80"},"signedAt":1711836148000}', X'7b0a20226964223a202273757370656374222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO tmailr_webhook_events (seq, scope, event_key, phase, due, token, attempts, lane, line, type, tenant, summary, history, meta, body)
VALUES (5, 'tmailr', 'd4222f96bcc1b480c053b7cbc868f565', 'running', 1711836150472, 'cwm2WzPPkGnY71', 1, '', '', 'mail', '', '{"id":"lapsed","type":"mail","at":1711836149471}', null, '{"headers":{"host":"127.0.0.1:42267","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"79"},"signedAt":1711836149000}', X'7b0a20226964223a20226c6170736564222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO tmailr_webhook_events (seq, scope, event_key, phase, due, token, attempts, lane, line, type, tenant, summary, history, meta, body)
VALUES (6, 'tmailr', 'e93c1383137b70f561817111ee12b1c0', 'ready', 1711836149499, '', 1, '', '#567a07466f1262c15e5660cea32ff665', 'mail', '', '{"id":"retrying","type":"mail","at":1711836149483}', '[{"attempt":1,"at":"2024-03-30T22:02:29.495Z","durationMs":0,"error":"The mailbox is busy"}]', '{"headers":{"host":"127.0.0.1:44147","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"81"},"signedAt":1711836149000,"ordered":true}', X'7b0a20226964223a20227265747279696e67222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO tmailr_webhook_events (seq, scope, event_key, phase, due, token, attempts, lane, line, type, tenant, summary, history, meta, body)
VALUES (7, 'tmailr', '0f488b3c0d88f5c13bf0c72a7aa9d05b', 'blocked', 1711836149515, 'cwm2WzPPkGnY75', 0, '', '#567a07466f1262c15e5660cea32ff665', 'mail', '', '{"id":"blocked","type":"mail","at":1711836149512}', null, '{"headers":{"host":"127.0.0.1:33087","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"80"},"signedAt":1711836149000,"ordered":true}', X'7b0a20226964223a2022626c6f636b6564222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO tmailr_webhook_events (seq, scope, event_key, phase, due, token, attempts, lane, line, type, tenant, summary, history, meta, body)
VALUES (8, 'tmailr', 'a0d787cb5583de772318ec70c75ae8e9', 'ready', 1711836149525, 'cwm2WzPPkGnY76', 0, '', '', 'mail', '', '{"id":"pending","type":"mail","at":1711836149524}', null, '{"headers":{"host":"127.0.0.1:34521","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"80"},"signedAt":1711836149000}', X'7b0a20226964223a202270656e64696e67222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO tmailr_webhook_events (seq, scope, event_key, phase, due, token, attempts, lane, line, type, tenant, summary, history, meta, body)
VALUES (9, 'tmailr', '95ad7fc71297614a7e046bcdff932959', 'ready', 1711836149532, 'cwm2WzPPkGnY77', 0, '', '', 'mail', '#dcaf6f7abdec186bd1288b1f1da10693', X'7b226964223a2274656e616e746564222c2274797065223a226d61696c222c2274656e616e74223a22436166c3a9204c7464222c226174223a313731313833363134393533327d', null, '{"headers":{"host":"127.0.0.1:40429","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"81"},"signedAt":1711836149000}', X'7b0a20226964223a202274656e616e746564222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO tmailr_webhook_events (seq, scope, event_key, phase, due, token, attempts, lane, line, type, tenant, summary, history, meta, body)
VALUES (10, 'tmailr', 'be2ec615e6f7e1e0d1ac2262bb1a885d', 'ready', 1711836149542, 'cwm2WzPPkGnY78', 0, '', '', 'sent', '', '{"id":"form","type":"sent","at":1711836149542}', null, X'7b2268656164657273223a7b22686f7374223a223132372e302e302e313a3434363331222c22636f6e6e656374696f6e223a226b6565702d616c697665222c22636f6e74656e742d74797065223a226170706c69636174696f6e2f782d7777772d666f726d2d75726c656e636f646564222c22692d7477696c696f2d6964656d706f74656e63792d746f6b656e223a22666f726d222c22616363657074223a222a2f2a222c226163636570742d6c616e6775616765223a222a222c227365632d66657463682d6d6f6465223a22636f7273222c22757365722d6167656e74223a226e6f6465222c226163636570742d656e636f64696e67223a22677a69702c206465666c617465222c22636f6e74656e742d6c656e677468223a223732227d2c227061796c6f6164223a7b224d657373616765537461747573223a2273656e74222c22426f6479223a2249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac227d7d', 'MessageStatus=sent&Body=It%27s+%5C+na%C3%AFve+%00+%E2%9C%89+%F0%9F%93%AC');
INSERT INTO tmailr_webhook_events (seq, scope, event_key, phase, due, token, attempts, lane, line, type, tenant, summary, history, meta, body)
VALUES (11, 'tmailr', '6be9cd8981255c351f1e931fd7278489', 'claimed', 1711836150548, 'cwm2WzPPkGnY79', 1, '', '', 'mail', '', '{"id":"claimed","type":"mail","at":1711836149547}', null, null, null);
INSERT INTO tmailr_webhook_events (seq, scope, event_key, phase, due, token, attempts, lane, line, type, tenant, summary, history, meta, body)
VALUES (12, 'outgoing', 'b7e7242a93df605b31ce61f9f7e562b5', 'ready', 1711836149557, 'cwm2WzPPkGnY80', 0, 'acme', '', 'invoice.paid', 'acme', '{"id":"outgoing","type":"invoice.paid","tenant":"acme","at":1711836149557}', null, '{"headers":{}}', X'7b226964223a226f7574676f696e67222c2274797065223a22696e766f6963652e70616964222c22637265617465645f6174223a22323032342d30332d33305432323a30323a32392e3535375a222c2264617461223a7b2274657874223a2249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac227d7d');
INSERT INTO tmailr_webhook_events_locks (stripe)
VALUES (37553);
