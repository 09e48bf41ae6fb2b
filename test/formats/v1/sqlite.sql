CREATE TABLE IF NOT EXISTS "tmailr_webhook_events" (
  seq       INTEGER PRIMARY KEY,
  scope     TEXT NOT NULL,
  event_key TEXT NOT NULL,
  phase     TEXT NOT NULL,
  due       INTEGER NOT NULL,
  token     TEXT NOT NULL,
  attempts  INTEGER NOT NULL,
  lane      TEXT NOT NULL,
  line      TEXT NOT NULL,
  type      TEXT NOT NULL,
  tenant    TEXT NOT NULL,
  summary   TEXT NOT NULL,
  history   TEXT NOT NULL DEFAULT '',
  meta      TEXT,
  body      BLOB
);
CREATE UNIQUE INDEX IF NOT EXISTS tmailr_webhook_events_key ON "tmailr_webhook_events" (event_key, scope);
CREATE INDEX IF NOT EXISTS tmailr_webhook_events_due ON "tmailr_webhook_events" (scope, phase, lane, due);
CREATE INDEX IF NOT EXISTS tmailr_webhook_events_log ON "tmailr_webhook_events" (scope, phase, seq, tenant, type);
CREATE INDEX IF NOT EXISTS tmailr_webhook_events_tenant ON "tmailr_webhook_events" (scope, tenant, phase, seq, type)
  WHERE tenant <> '';
CREATE INDEX IF NOT EXISTS tmailr_webhook_events_line ON "tmailr_webhook_events" (scope, line)
  WHERE line <> '' AND phase NOT IN ('done', 'dead');

CREATE TABLE IF NOT EXISTS tmailr_webhook_events_done (
  scope  TEXT,
  tenant TEXT,
  total  INTEGER,
  PRIMARY KEY (scope, tenant)
) WITHOUT ROWID;
CREATE TRIGGER IF NOT EXISTS tmailr_webhook_events_changed AFTER UPDATE OF phase ON "tmailr_webhook_events"
WHEN (new.phase = 'done') <> (old.phase = 'done') BEGIN
  INSERT INTO tmailr_webhook_events_done VALUES (new.scope, new.tenant, iif(new.phase = 'done', 1, -1))
  ON CONFLICT (scope, tenant) DO UPDATE SET total = total + excluded.total;
END;
CREATE TRIGGER IF NOT EXISTS tmailr_webhook_events_deleted AFTER DELETE ON "tmailr_webhook_events"
WHEN old.phase = 'done' BEGIN
  UPDATE tmailr_webhook_events_done SET total = total - 1 WHERE scope = old.scope AND tenant = old.tenant;
END;

CREATE TABLE IF NOT EXISTS tmailr_webhook_events_format (version INTEGER PRIMARY KEY);
INSERT OR IGNORE INTO tmailr_webhook_events_format VALUES (1);
INSERT INTO tmailr_webhook_events (seq, scope, event_key, phase, due, token, attempts, lane, line, type, tenant, summary, history, meta, body)
VALUES (1, 'tmailr', '08a50fb5812fc78d94b903089c89ba65', 'done', 3288636140800, 'cwm2WzPPkGnY2', 1, '', '', 'mail', '', '{"id":"done","type":"mail","at":1711836140778}', '', null, null);
INSERT INTO tmailr_webhook_events (seq, scope, event_key, phase, due, token, attempts, lane, line, type, tenant, summary, history, meta, body)
VALUES (2, 'tmailr', 'dbb3a072aa4b987f8f10919f5365db4a', 'done', 3288636140817, 'cwm2WzPPkGnY5', 1, '', '', 'mail', '', '{"id":"kept","type":"mail","at":1711836140812}', '', '{"headers":{"host":"127.0.0.1:40781","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"77"},"signedAt":1711836140000}', X'7b0a20226964223a20226b657074222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO tmailr_webhook_events (seq, scope, event_key, phase, due, token, attempts, lane, line, type, tenant, summary, history, meta, body)
VALUES (3, 'tmailr', '84119387d5d39a480f30a1af52e47827', 'dead', 1711836140835, '', 1, '', '', 'mail', '', '{"id":"dead","type":"mail","at":1711836140828}', '[{"attempt":1,"at":"2024-03-30T22:02:20.831Z","durationMs":3,"error":"No such mailbox"}]', '{"headers":{"host":"127.0.0.1:33259","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"77"},"signedAt":1711836140000}', X'7b0a20226964223a202264656164222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO tmailr_webhook_events (seq, scope, event_key, phase, due, token, attempts, lane, line, type, tenant, summary, history, meta, body)
VALUES (4, 'tmailr', '04ad989f2729cd336404a23ff9a07ef0', 'ready', 1711836141867, '', 1, '#suspects', '', 'mail', '', '{"id":"suspect","type":"mail","at":1711836140847}', '[{"attempt":1,"at":"2024-03-30T22:02:21.867Z","error":"The process died or stalled during the attempt.","code":"lease_lost"}]', '{"headers":{"host":"127.0.0.1:40683","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"80"},"signedAt":1711836140000}', X'7b0a20226964223a202273757370656374222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO tmailr_webhook_events (seq, scope, event_key, phase, due, token, attempts, lane, line, type, tenant, summary, history, meta, body)
VALUES (5, 'tmailr', 'd4222f96bcc1b480c053b7cbc868f565', 'running', 1711836142897, 'cwm2WzPPkGnY17', 1, '', '', 'mail', '', '{"id":"lapsed","type":"mail","at":1711836141897}', '', '{"headers":{"host":"127.0.0.1:40603","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"79"},"signedAt":1711836141000}', X'7b0a20226964223a20226c6170736564222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO tmailr_webhook_events (seq, scope, event_key, phase, due, token, attempts, lane, line, type, tenant, summary, history, meta, body)
VALUES (6, 'tmailr', 'e93c1383137b70f561817111ee12b1c0', 'ready', 1711836141933, '', 1, '', '#567a07466f1262c15e5660cea32ff665', 'mail', '', '{"id":"retrying","type":"mail","at":1711836141912}', '[{"attempt":1,"at":"2024-03-30T22:02:21.931Z","durationMs":0,"error":"The mailbox is busy"}]', '{"headers":{"host":"127.0.0.1:36591","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"81"},"signedAt":1711836141000,"ordered":true}', X'7b0a20226964223a20227265747279696e67222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO tmailr_webhook_events (seq, scope, event_key, phase, due, token, attempts, lane, line, type, tenant, summary, history, meta, body)
VALUES (7, 'tmailr', '0f488b3c0d88f5c13bf0c72a7aa9d05b', 'blocked', 1711836141942, 'cwm2WzPPkGnY21', 0, '', '#567a07466f1262c15e5660cea32ff665', 'mail', '', '{"id":"blocked","type":"mail","at":1711836141941}', '', '{"headers":{"host":"127.0.0.1:36803","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"80"},"signedAt":1711836141000,"ordered":true}', X'7b0a20226964223a2022626c6f636b6564222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO tmailr_webhook_events (seq, scope, event_key, phase, due, token, attempts, lane, line, type, tenant, summary, history, meta, body)
VALUES (8, 'tmailr', 'a0d787cb5583de772318ec70c75ae8e9', 'ready', 1711836141950, 'cwm2WzPPkGnY22', 0, '', '', 'mail', '', '{"id":"pending","type":"mail","at":1711836141950}', '', '{"headers":{"host":"127.0.0.1:46785","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"80"},"signedAt":1711836141000}', X'7b0a20226964223a202270656e64696e67222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO tmailr_webhook_events (seq, scope, event_key, phase, due, token, attempts, lane, line, type, tenant, summary, history, meta, body)
VALUES (9, 'tmailr', '95ad7fc71297614a7e046bcdff932959', 'ready', 1711836141971, 'cwm2WzPPkGnY23', 0, '', '', 'mail', '#dcaf6f7abdec186bd1288b1f1da10693', '{"id":"tenanted","type":"mail","tenant":"Café Ltd","at":1711836141971}', '', '{"headers":{"host":"127.0.0.1:45063","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"81"},"signedAt":1711836141000}', X'7b0a20226964223a202274656e616e746564222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO tmailr_webhook_events (seq, scope, event_key, phase, due, token, attempts, lane, line, type, tenant, summary, history, meta, body)
VALUES (10, 'tmailr', 'be2ec615e6f7e1e0d1ac2262bb1a885d', 'ready', 1711836142002, 'cwm2WzPPkGnY24', 0, '', '', 'sent', '', '{"id":"form","type":"sent","at":1711836142002}', '', '{"headers":{"host":"127.0.0.1:39133","connection":"keep-alive","content-type":"application/x-www-form-urlencoded","i-twilio-idempotency-token":"form","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"72"},"payload":{"MessageStatus":"sent","Body":"It''s \\ naïve \u0000 ✉ 📬"}}', X'4d6573736167655374617475733d73656e7426426f64793d4974253237732b2535432b6e6125433325414676652b2530302b2545322539432538392b254630253946253933254143');
INSERT INTO tmailr_webhook_events (seq, scope, event_key, phase, due, token, attempts, lane, line, type, tenant, summary, history, meta, body)
VALUES (11, 'tmailr', '6be9cd8981255c351f1e931fd7278489', 'claimed', 1711836143012, 'cwm2WzPPkGnY25', 1, '', '', 'mail', '', '{"id":"claimed","type":"mail","at":1711836142011}', '', null, null);
INSERT INTO tmailr_webhook_events (seq, scope, event_key, phase, due, token, attempts, lane, line, type, tenant, summary, history, meta, body)
VALUES (12, 'outgoing', 'b7e7242a93df605b31ce61f9f7e562b5', 'ready', 1711836142019, 'cwm2WzPPkGnY26', 0, 'acme', '', 'invoice.paid', 'acme', '{"id":"outgoing","type":"invoice.paid","tenant":"acme","at":1711836142019}', '', '{"headers":{}}', X'7b226964223a226f7574676f696e67222c2274797065223a22696e766f6963652e70616964222c22637265617465645f6174223a22323032342d30332d33305432323a30323a32322e3031395a222c2264617461223a7b2274657874223a2249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac227d7d');
INSERT INTO tmailr_webhook_events_done (scope, tenant, total)
VALUES ('tmailr', '', 2);
