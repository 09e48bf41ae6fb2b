CREATE TABLE "tmailr_webhook_events" (
  seq           INTEGER PRIMARY KEY AUTOINCREMENT,
  scope         TEXT NOT NULL,
  event_key     TEXT NOT NULL,
  phase         TEXT NOT NULL,
  due           INTEGER,
  token         TEXT NOT NULL,
  attempts      INTEGER NOT NULL,
  queue         TEXT NOT NULL,
  order_key     TEXT NOT NULL,
  version       REAL,
  type          TEXT NOT NULL,
  tenant        TEXT NOT NULL,
  received_at   INTEGER NOT NULL,
  finished_at   INTEGER,
  size          INTEGER NOT NULL,
  error         TEXT,
  failing_since INTEGER,
  failed_at     INTEGER,
  summary       TEXT NOT NULL,
  history       TEXT NOT NULL DEFAULT ''
);
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history")
VALUES (1, 'tmailr', '08a50fb5812fc78d94b903089c89ba65', 'done', 3288767357351, 'f05146456fd5', 1, '', '', NULL, 'mail', '', 1711967357312, 1711967357351, 0, NULL, NULL, NULL, '{"id":"done","sum":1884876768}', '');
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history")
VALUES (2, 'tmailr', 'dbb3a072aa4b987f8f10919f5365db4a', 'done', 3288767357376, '19c21c5b7e96', 1, '', '', NULL, 'mail', '', 1711967357368, 1711967357376, 337, NULL, NULL, NULL, '{"id":"kept","sum":2121460588}', '');
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history")
VALUES (3, 'tmailr', '84119387d5d39a480f30a1af52e47827', 'dead', NULL, '', 1, '', '', NULL, 'mail', '', 1711967357394, 1711967357409, 337, '#462a4c107b2417a6', 1711967357409, 1711967357409, '{"id":"dead","sum":2791426294}', '[{"attempt":1,"at":"2024-04-01T10:29:17.405Z","durationMs":1,"error":"No such mailbox"}]');
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history")
VALUES (4, 'tmailr', '04ad989f2729cd336404a23ff9a07ef0', 'ready', 1711967358458, '', 1, '!mail||', '', NULL, 'mail', '', 1711967357429, 1711967358458, 340, '#ba5383493e747b52', 1711967358458, 1711967358458, '{"id":"suspect","sum":1171593032}', '[{"attempt":1,"at":"2024-04-01T10:29:18.457Z","error":"The process died or stalled during the attempt.","code":"lease_lost"}]');
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history")
VALUES (5, 'tmailr', 'd4222f96bcc1b480c053b7cbc868f565', 'running', 1711967359483, '8cc71bd86d1d', 1, '', '', NULL, 'mail', '', 1711967358482, 1711967358483, 339, NULL, NULL, NULL, '{"id":"lapsed","sum":1845450010}', '');
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history")
VALUES (6, 'tmailr', 'e93c1383137b70f561817111ee12b1c0', 'ready', 1711967358517, '', 1, 'mail||', '#567a07466f1262c15e5660cea32ff665', NULL, 'mail', '', 1711967358507, 1711967358516, 356, '#ae83a5fea202ca8a', 1711967358516, 1711967358516, '{"id":"retrying","sum":1029936669}', '[{"attempt":1,"at":"2024-04-01T10:29:18.514Z","durationMs":0,"error":"The mailbox is busy"}]');
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history")
VALUES (7, 'tmailr', '0f488b3c0d88f5c13bf0c72a7aa9d05b', 'blocked', NULL, '6ebd5d80091d', 0, 'mail||', '#567a07466f1262c15e5660cea32ff665', NULL, 'mail', '', 1711967358535, 1711967358536, 355, NULL, NULL, NULL, '{"id":"blocked","sum":3682478958}', '');
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history")
VALUES (8, 'tmailr', 'a0d787cb5583de772318ec70c75ae8e9', 'ready', 1711967358560, 'a3c1a4da770f', 0, 'mail||', '', NULL, 'mail', '', 1711967358559, 1711967358560, 340, NULL, NULL, NULL, '{"id":"pending","sum":448871971}', '');
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history")
VALUES (9, 'tmailr', '95ad7fc71297614a7e046bcdff932959', 'ready', 1711967358584, '696c7fbe85bb', 0, 'mail||#dcaf6f7abdec186bd1288b1f1da10693', '', NULL, 'mail', '#dcaf6f7abdec186bd1288b1f1da10693', 1711967358583, 1711967358584, 341, NULL, NULL, NULL, '{"id":"tenanted","tenant":"Café Ltd","sum":668727152}', '');
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history")
VALUES (10, 'tmailr', 'be2ec615e6f7e1e0d1ac2262bb1a885d', 'ready', 1711967358613, 'f94cd9919f20', 0, 'sent||', '', NULL, 'sent', '', 1711967358612, 1711967358613, 430, NULL, NULL, NULL, '{"id":"form","sum":2105467396}', '');
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history")
VALUES (11, 'tmailr', '6be9cd8981255c351f1e931fd7278489', 'claimed', 1711967359635, '0f5f886f8524', 1, '', '', NULL, 'mail', '', 1711967358634, 1711967358635, 0, NULL, NULL, NULL, '{"id":"claimed","sum":2268436910}', '');
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history")
VALUES (12, 'outgoing', 'b7e7242a93df605b31ce61f9f7e562b5', 'ready', 1711967358652, 'a0568a33daa1', 0, 'invoice.paid||acme', '', NULL, 'invoice.paid', 'acme', 1711967358650, 1711967358652, 142, NULL, NULL, NULL, '{"id":"outgoing","sum":2307002107}', '');
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history")
VALUES (13, 'features', 'e499121972dae36687d0e2f9c7ff218d', 'dead', NULL, '', 1, '', '', NULL, 'stepped', '', 1711967358690, 1711967358709, 293, '#462a4c107b2417a6', 1711967358709, 1711967358709, '{"id":"stepped","tags":["order ✉ 17"],"sum":4080204102}', '[{"kind":"step","at":"2024-04-01T10:29:18.699Z","name":"receipt","result":{"text":"It''s \\ naïve \u0000 ✉ 📬"}},{"attempt":1,"at":"2024-04-01T10:29:18.701Z","durationMs":5,"error":"No such mailbox"}]');
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history")
VALUES (14, 'features', '960fbdf3372dd7afdb31fb3a2a6d583c', 'done', 3288767358734, '7ed9effb9232', 1, '', '#bfecad1a15f529972e538a7f20cbddcc', 2.5, 'update', '', 1711967358708, 1711967358734, 0, NULL, NULL, NULL, '{"id":"newest","tags":["order ✉ 17"],"sum":1561853362}', '');
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history")
VALUES (15, 'features', '8bce30679a148b18c8f9e6d395ed72bd', 'ready', 1711967358722, 'f8f9493fe85a', 0, 'paused||', '', NULL, 'paused', '', 1711967358721, 1711967358722, 291, NULL, NULL, NULL, '{"id":"paused","tags":["order ✉ 17"],"sum":983997042}', '');
CREATE TABLE tmailr_webhook_events_content (
  seq  INTEGER PRIMARY KEY,
  meta TEXT NOT NULL,
  body BLOB NOT NULL
);
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (2, '{"headers":{"host":"127.0.0.1:34737","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"77"},"signedAt":1711967357000}', X'7B0A20226964223A20226B657074222C0A202274797065223A20226D61696C222C0A202274657874223A202249742773205C5C206E61C3AF7665205C753030303020E29C8920F09F93AC220A7D');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (3, '{"headers":{"host":"127.0.0.1:40733","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"77"},"signedAt":1711967357000}', X'7B0A20226964223A202264656164222C0A202274797065223A20226D61696C222C0A202274657874223A202249742773205C5C206E61C3AF7665205C753030303020E29C8920F09F93AC220A7D');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (4, '{"headers":{"host":"127.0.0.1:42297","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"80"},"signedAt":1711967357000}', X'7B0A20226964223A202273757370656374222C0A202274797065223A20226D61696C222C0A202274657874223A202249742773205C5C206E61C3AF7665205C753030303020E29C8920F09F93AC220A7D');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (5, '{"headers":{"host":"127.0.0.1:36747","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"79"},"signedAt":1711967358000}', X'7B0A20226964223A20226C6170736564222C0A202274797065223A20226D61696C222C0A202274657874223A202249742773205C5C206E61C3AF7665205C753030303020E29C8920F09F93AC220A7D');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (6, '{"headers":{"host":"127.0.0.1:33223","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"81"},"signedAt":1711967358000,"ordered":true}', X'7B0A20226964223A20227265747279696E67222C0A202274797065223A20226D61696C222C0A202274657874223A202249742773205C5C206E61C3AF7665205C753030303020E29C8920F09F93AC220A7D');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (7, '{"headers":{"host":"127.0.0.1:44823","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"80"},"signedAt":1711967358000,"ordered":true}', X'7B0A20226964223A2022626C6F636B6564222C0A202274797065223A20226D61696C222C0A202274657874223A202249742773205C5C206E61C3AF7665205C753030303020E29C8920F09F93AC220A7D');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (8, '{"headers":{"host":"127.0.0.1:34271","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"80"},"signedAt":1711967358000}', X'7B0A20226964223A202270656E64696E67222C0A202274797065223A20226D61696C222C0A202274657874223A202249742773205C5C206E61C3AF7665205C753030303020E29C8920F09F93AC220A7D');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (9, '{"headers":{"host":"127.0.0.1:42595","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"81"},"signedAt":1711967358000}', X'7B0A20226964223A202274656E616E746564222C0A202274797065223A20226D61696C222C0A202274657874223A202249742773205C5C206E61C3AF7665205C753030303020E29C8920F09F93AC220A7D');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (10, '{"headers":{"host":"127.0.0.1:32953","connection":"keep-alive","content-type":"application/x-www-form-urlencoded","i-twilio-idempotency-token":"form","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"72"},"payload":{"MessageStatus":"sent","Body":"It''s \\ naïve \u0000 ✉ 📬"}}', X'4D6573736167655374617475733D73656E7426426F64793D4974253237732B2535432B6E6125433325414676652B2530302B2545322539432538392B254630253946253933254143');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (12, '{"headers":{}}', X'7B226964223A226F7574676F696E67222C2274797065223A22696E766F6963652E70616964222C22637265617465645F6174223A22323032342D30342D30315431303A32393A31382E3635305A222C2264617461223A7B2274657874223A2249742773205C5C206E61C3AF7665205C753030303020E29C8920F09F93AC227D7D');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (13, '{"headers":{"host":"127.0.0.1:40567","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"33"},"signedAt":1711967358000}', X'7B226964223A2273746570706564222C2274797065223A2273746570706564227D');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (15, '{"headers":{"host":"127.0.0.1:33491","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"31"},"signedAt":1711967358000}', X'7B226964223A22706175736564222C2274797065223A22706175736564227D');
CREATE TABLE tmailr_webhook_events_counters (
  scope      TEXT,
  series     TEXT,
  at         INTEGER,
  name       TEXT,
  total      INTEGER NOT NULL,
  first_at   INTEGER NOT NULL,
  last_at    INTEGER NOT NULL,
  note       TEXT NOT NULL,
  expires_at INTEGER NOT NULL,
  PRIMARY KEY (scope, series, at, name)
) WITHOUT ROWID;
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('features', 'hourly', 1711965600000, 'accepted', 3, 1711965600000, 1711965600000, '', 3288767358741);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('features', 'hourly', 1711965600000, 'dead', 1, 1711965600000, 1711965600000, '', 3288767358741);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('features', 'hourly', 1711965600000, 'done', 1, 1711965600000, 1711965600000, '', 3288767358741);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('features', 'recent', 1711967340000, 'accepted', 3, 1711967340000, 1711967340000, '', 1711978158742);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('features', 'recent', 1711967340000, 'dead', 1, 1711967340000, 1711967340000, '', 1711978158742);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('features', 'recent', 1711967340000, 'done', 1, 1711967340000, 1711967340000, '', 1711978158742);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('outgoing', 'hourly', 1711965600000, 'accepted', 1, 1711965600000, 1711965600000, '', 1712572158667);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('outgoing', 'hourly/acme', 1711965600000, 'accepted', 1, 1711965600000, 1711965600000, '', 1712572158667);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('outgoing', 'recent', 1711967340000, 'accepted', 1, 1711967340000, 1711967340000, '', 1711978158669);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('outgoing', 'recent/acme', 1711967100000, 'accepted', 1, 1711967100000, 1711967100000, '', 1711978158669);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('tmailr', 'hourly', 1711965600000, 'accepted', 11, 1711965600000, 1711965600000, '', 1712572158643);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('tmailr', 'hourly', 1711965600000, 'dead', 1, 1711965600000, 1711965600000, '', 3288767357413);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('tmailr', 'hourly', 1711965600000, 'done', 2, 1711965600000, 1711965600000, '', 3288767357379);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('tmailr', 'hourly', 1711965600000, 'retry', 2, 1711965600000, 1711965600000, '', 1712572158643);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('tmailr', 'hourly/#dcaf6f7abdec186bd1288b1f1da10693', 1711965600000, 'accepted', 1, 1711965600000, 1711965600000, '', 3288767358595);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('tmailr', 'recent', 1711967340000, 'accepted', 11, 1711967340000, 1711967340000, '', 1711978158644);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('tmailr', 'recent', 1711967340000, 'dead', 1, 1711967340000, 1711967340000, '', 1711978157414);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('tmailr', 'recent', 1711967340000, 'done', 2, 1711967340000, 1711967340000, '', 1711978157380);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('tmailr', 'recent', 1711967340000, 'retry', 2, 1711967340000, 1711967340000, '', 1711978158644);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('tmailr', 'recent/#dcaf6f7abdec186bd1288b1f1da10693', 1711967100000, 'accepted', 1, 1711967100000, 1711967100000, '', 1711978158597);
CREATE TABLE tmailr_webhook_events_done (
  scope  TEXT,
  tenant TEXT,
  total  INTEGER,
  PRIMARY KEY (scope, tenant)
) WITHOUT ROWID;
INSERT INTO tmailr_webhook_events_done ("scope", "tenant", "total")
VALUES ('features', '', 1);
INSERT INTO tmailr_webhook_events_done ("scope", "tenant", "total")
VALUES ('tmailr', '', 2);
CREATE TABLE tmailr_webhook_events_format (version INTEGER PRIMARY KEY, revision INTEGER NOT NULL);
INSERT INTO tmailr_webhook_events_format ("version", "revision")
VALUES (2, 2);
CREATE TABLE tmailr_webhook_events_marks (
  scope      TEXT,
  event_key  TEXT,
  token      TEXT,
  revoked_at INTEGER,
  PRIMARY KEY (scope, event_key, token)
) WITHOUT ROWID;
INSERT INTO tmailr_webhook_events_marks ("scope", "event_key", "token", "revoked_at")
VALUES ('tmailr', '04ad989f2729cd336404a23ff9a07ef0', '1caddd9a8a89', 1711967358454);
CREATE TABLE tmailr_webhook_events_tags (
  seq         INTEGER,
  tag         TEXT,
  scope       TEXT NOT NULL,
  phase       TEXT NOT NULL,
  received_at INTEGER NOT NULL,
  PRIMARY KEY (seq, tag)
) WITHOUT ROWID;
INSERT INTO tmailr_webhook_events_tags ("seq", "tag", "scope", "phase", "received_at")
VALUES (13, '#cb0345a5b3b926c4493ce6ec400de87d', 'features', 'dead', 1711967358690);
INSERT INTO tmailr_webhook_events_tags ("seq", "tag", "scope", "phase", "received_at")
VALUES (14, '#cb0345a5b3b926c4493ce6ec400de87d', 'features', 'done', 1711967358708);
INSERT INTO tmailr_webhook_events_tags ("seq", "tag", "scope", "phase", "received_at")
VALUES (15, '#cb0345a5b3b926c4493ce6ec400de87d', 'features', 'ready', 1711967358721);
CREATE TABLE tmailr_webhook_events_values (
  scope      TEXT,
  set_name   TEXT,
  name       TEXT,
  value      TEXT NOT NULL,
  expires_at INTEGER,
  PRIMARY KEY (scope, set_name, name)
) WITHOUT ROWID;
INSERT INTO tmailr_webhook_events_values ("scope", "set_name", "name", "value", "expires_at")
VALUES ('features', 'pauses', '71c2f2036b1cab8324b33bb6301f63d5', '{"type":"paused","at":1711967358675}', NULL);
CREATE TABLE tmailr_webhook_events_versions (
  scope      TEXT,
  order_key  TEXT,
  highest    REAL NOT NULL,
  expires_at INTEGER,
  PRIMARY KEY (scope, order_key)
) WITHOUT ROWID;
INSERT INTO tmailr_webhook_events_versions ("scope", "order_key", "highest", "expires_at")
VALUES ('features', '#bfecad1a15f529972e538a7f20cbddcc', 2.5, 3288767358734);
CREATE TRIGGER tmailr_webhook_events_changed AFTER UPDATE OF seq, phase, size ON "tmailr_webhook_events" BEGIN
  DELETE FROM tmailr_webhook_events_content WHERE seq = old.seq AND new.size = 0;
  UPDATE tmailr_webhook_events_tags SET seq = new.seq, phase = new.phase WHERE seq = old.seq;
  INSERT INTO tmailr_webhook_events_done SELECT new.scope, new.tenant, iif(new.phase = 'done', 1, -1)
  WHERE (new.phase = 'done') <> (old.phase = 'done')
  ON CONFLICT (scope, tenant) DO UPDATE SET total = total + excluded.total;
END;
CREATE INDEX tmailr_webhook_events_counters_due ON tmailr_webhook_events_counters (scope, expires_at);
CREATE TRIGGER tmailr_webhook_events_deleted AFTER DELETE ON "tmailr_webhook_events" BEGIN
  DELETE FROM tmailr_webhook_events_content WHERE seq = old.seq;
  DELETE FROM tmailr_webhook_events_tags WHERE seq = old.seq;
  UPDATE tmailr_webhook_events_done SET total = total - 1
  WHERE old.phase = 'done' AND scope = old.scope AND tenant = old.tenant;
END;
CREATE INDEX tmailr_webhook_events_due ON "tmailr_webhook_events" (scope, phase, queue, due);
CREATE INDEX tmailr_webhook_events_error ON "tmailr_webhook_events" (scope, phase, error, received_at)
  WHERE error IS NOT NULL;
CREATE INDEX tmailr_webhook_events_groups
  ON "tmailr_webhook_events" (scope, tenant, type, error, phase, due, failing_since, failed_at)
  WHERE phase <> 'running' AND phase <> 'claimed' AND phase <> 'done';
CREATE UNIQUE INDEX tmailr_webhook_events_key ON "tmailr_webhook_events" (event_key, scope);
CREATE INDEX tmailr_webhook_events_log ON "tmailr_webhook_events" (scope, phase, tenant = '', received_at)
  WHERE phase <> 'running' AND phase <> 'claimed';
CREATE INDEX tmailr_webhook_events_marks_due ON tmailr_webhook_events_marks (scope, revoked_at);
CREATE INDEX tmailr_webhook_events_order ON "tmailr_webhook_events" (scope, order_key, phase = 'dead')
  WHERE order_key <> '' AND phase <> 'done';
CREATE TRIGGER tmailr_webhook_events_replayed AFTER UPDATE OF seq ON "tmailr_webhook_events" BEGIN
  UPDATE tmailr_webhook_events_content SET seq = new.seq WHERE seq = old.seq;
END;
CREATE INDEX tmailr_webhook_events_tags_log ON tmailr_webhook_events_tags (scope, phase, tag, received_at);
CREATE INDEX tmailr_webhook_events_tenant ON "tmailr_webhook_events" (scope, phase, tenant, received_at)
  WHERE phase <> 'running' AND phase <> 'claimed' AND tenant <> '';
CREATE INDEX tmailr_webhook_events_type ON "tmailr_webhook_events" (scope, phase, type, received_at)
  WHERE phase <> 'running' AND phase <> 'claimed';
CREATE INDEX tmailr_webhook_events_values_due ON tmailr_webhook_events_values (scope, expires_at);
CREATE INDEX tmailr_webhook_events_versions_due ON tmailr_webhook_events_versions (scope, expires_at);
