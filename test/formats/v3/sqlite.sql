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
, arrival INTEGER NOT NULL DEFAULT 0);
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history", "arrival")
VALUES (1, 'tmailr', '08a50fb5812fc78d94b903089c89ba65', 'done', 3289130252671, '5a4b28f36436', 1, '', '', NULL, 'mail', '', 1712330252654, 1712330252671, 0, NULL, NULL, NULL, '{"id":"done","retentionMs":1576800000000,"keep":false,"hash":"2706be5df3727323"}', '', 0);
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history", "arrival")
VALUES (2, 'tmailr', 'dbb3a072aa4b987f8f10919f5365db4a', 'done', 3289130252696, '368e1e09b451', 1, '', '', NULL, 'mail', '', 1712330252686, 1712330252696, 337, NULL, NULL, NULL, '{"id":"kept","retentionMs":1576800000000,"hash":"328c100aa39d32f6"}', '', 0);
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history", "arrival")
VALUES (3, 'tmailr', '84119387d5d39a480f30a1af52e47827', 'dead', NULL, '', 1, '', '', NULL, 'mail', '', 1712330252713, 1712330252718, 337, '#462a4c107b2417a6', 1712330252718, 1712330252718, '{"id":"dead","retentionMs":1576800000000,"hash":"e19c785e75ee55ab"}', '[{"attempt":1,"at":"2024-04-05T15:17:32.717Z","durationMs":0,"error":"No such mailbox","errorClass":"PermanentError","stack":"PermanentError: No such mailbox\n    at handler (app.js:1:1)"}]', 0);
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history", "arrival")
VALUES (4, 'tmailr', '04ad989f2729cd336404a23ff9a07ef0', 'ready', 1712330253759, '', 1, '!mail||', '', NULL, 'mail', '', 1712330252738, 1712330253759, 340, '#ba5383493e747b52', 1712330253759, 1712330253759, '{"id":"suspect","retentionMs":1576800000000,"hash":"ead0dc49e6e54b8f"}', '[{"attempt":1,"at":"2024-04-05T15:17:33.758Z","error":"The process died or stalled during the attempt.","code":"lease_lost"}]', 0);
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history", "arrival")
VALUES (5, 'tmailr', 'd4222f96bcc1b480c053b7cbc868f565', 'running', 1712330254782, '3efb38d35711', 1, '', '', NULL, 'mail', '', 1712330253782, 1712330253782, 339, NULL, NULL, NULL, '{"id":"lapsed","retentionMs":1576800000000,"hash":"1ba23d1d5e4632dc"}', '', 0);
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history", "arrival")
VALUES (6, 'tmailr', 'e93c1383137b70f561817111ee12b1c0', 'ready', 1712330253808, '', 1, 'mail||', '#567a07466f1262c15e5660cea32ff665', NULL, 'mail', '', 1712330253802, 1712330253807, 356, '#ae83a5fea202ca8a', 1712330253807, 1712330253807, '{"id":"retrying","retentionMs":1576800000000,"hash":"3bae54c7cd5201ce"}', '[{"attempt":1,"at":"2024-04-05T15:17:33.806Z","durationMs":0,"error":"The mailbox is busy","errorClass":"Error","stack":"Error: The mailbox is busy\n    at handler (app.js:1:1)"}]', 0);
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history", "arrival")
VALUES (7, 'tmailr', '0f488b3c0d88f5c13bf0c72a7aa9d05b', 'blocked', NULL, 'd6890aef0c0e', 0, 'mail||', '#567a07466f1262c15e5660cea32ff665', NULL, 'mail', '', 1712330253822, 1712330253823, 355, NULL, NULL, NULL, '{"id":"blocked","retentionMs":1576800000000,"hash":"61533902248d41dd"}', '', 0);
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history", "arrival")
VALUES (8, 'tmailr', 'a0d787cb5583de772318ec70c75ae8e9', 'ready', 1712330253840, '27f1259c5b6b', 0, 'mail||', '', NULL, 'mail', '', 1712330253840, 1712330253840, 340, NULL, NULL, NULL, '{"id":"pending","retentionMs":1576800000000,"hash":"f923e6035ee9e274"}', '', 0);
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history", "arrival")
VALUES (9, 'tmailr', '95ad7fc71297614a7e046bcdff932959', 'ready', 1712330253858, 'fc7bdd0fb9e9', 0, 'mail||#dcaf6f7abdec186bd1288b1f1da10693', '', NULL, 'mail', '#dcaf6f7abdec186bd1288b1f1da10693', 1712330253858, 1712330253858, 341, NULL, NULL, NULL, '{"id":"tenanted","tenant":"Café Ltd","retentionMs":1576800000000,"hash":"cce5cd85d6b0882d"}', '', 0);
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history", "arrival")
VALUES (10, 'tmailr', 'be2ec615e6f7e1e0d1ac2262bb1a885d', 'ready', 1712330253878, '4fcb9f18d72a', 0, 'sent||', '', NULL, 'sent', '', 1712330253877, 1712330253878, 430, NULL, NULL, NULL, '{"id":"form","retentionMs":1576800000000}', '', 0);
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history", "arrival")
VALUES (11, 'tmailr', '6be9cd8981255c351f1e931fd7278489', 'claimed', 1712330254896, '402a5ad2b31d', 1, '', '', NULL, 'mail', '', 1712330253895, 1712330253896, 0, NULL, NULL, NULL, '{"id":"claimed","retentionMs":604800000,"hash":"82e0645a150f8f74","route":true}', '', 0);
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history", "arrival")
VALUES (12, 'outgoing', 'b7e7242a93df605b31ce61f9f7e562b5', 'ready', 1712330253909, 'a3b83c7cd5f5', 0, 'invoice.paid||acme', '', NULL, 'invoice.paid', 'acme', 1712330253908, 1712330253909, 142, NULL, NULL, NULL, '{"id":"outgoing","hash":"0649246f402b0a67"}', '', 0);
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history", "arrival")
VALUES (13, 'features', 'e499121972dae36687d0e2f9c7ff218d', 'dead', NULL, '', 1, '', '', NULL, 'stepped', '', 1712330253933, 1712330253941, 293, '#462a4c107b2417a6', 1712330253941, 1712330253941, '{"id":"stepped","tags":["order ✉ 17"],"retentionMs":1576800000000,"hash":"221cfc1d00b7824e"}', '[{"kind":"step","at":"2024-04-05T15:17:33.938Z","name":"receipt","result":{"text":"It''s \\ naïve \u0000 ✉ 📬"}},{"attempt":1,"at":"2024-04-05T15:17:33.938Z","durationMs":2,"error":"No such mailbox","errorClass":"PermanentError","stack":"PermanentError: No such mailbox\n    at handler (app.js:1:1)"}]', 0);
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history", "arrival")
VALUES (14, 'features', '960fbdf3372dd7afdb31fb3a2a6d583c', 'done', 3289130253966, '5b32e41ef3ca', 1, '', '#bfecad1a15f529972e538a7f20cbddcc', 2.5, 'update', '', 1712330253941, 1712330253966, 320, NULL, NULL, NULL, '{"id":"newest","tags":["order ✉ 17"],"retentionMs":1576800000000,"hash":"0e365b88a3fd8722"}', '', 0);
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history", "arrival")
VALUES (15, 'features', '8bce30679a148b18c8f9e6d395ed72bd', 'ready', 1712330253948, 'aed46f3b2e2e', 0, 'paused||', '', NULL, 'paused', '', 1712330253947, 1712330253948, 291, NULL, NULL, NULL, '{"id":"paused","tags":["order ✉ 17"],"retentionMs":1576800000000,"hash":"44c2879e85805dd8"}', '', 0);
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history", "arrival")
VALUES (17, 'kept', 'a9cc116bc3f7a21a25f6428be428ff3b', 'done', 3289130254014, '442ef4b1a902', 1, '', '', NULL, 'mail', '', 1712330253983, 1712330254014, 327, NULL, NULL, NULL, '{"id":"done","retentionMs":1576800000000,"hash":"3c0de457207c195f"}', '[{"kind":"replay","at":"2024-04-05T15:17:33.999Z","actor":"Zoë"}]', 0);
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history", "arrival")
VALUES (18, 'kept', 'f7b99f2745fbb951103da4f557418123', 'ignored', 3289130254018, 'f06a0f04f490', 0, '', '', NULL, 'unheard', '', 1712330254017, 1712330254018, 333, NULL, NULL, NULL, '{"id":"ignored","retentionMs":1576800000000,"hash":"4d00de4d27fac1ea"}', '', 0);
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history", "arrival")
VALUES (20, 'kept', 'd241c6a970edc4a8898dcd38dec95fcd', 'dead', 3289130254023, '5937d803f791', 0, '', '', NULL, 'mail', '', 1712330254022, 1712330254023, 310, 'id_conflict', 1712330254023, 1712330254023, '{"id":"done:9509a15bc389afb1","retentionMs":1576800000000,"hash":"9509a15bc389afb1","doubt":"id_conflict"}', '[{"attempt":0,"at":"2024-04-05T15:17:34.023Z","error":"An event came with a known id and other content, so it was kept and not run. If it is a different event, replay it, and set `eventId` to something that tells such events apart.","code":"id_conflict","stack":"WebhookError: An event came with a known id and other content, so it was kept and not run. If it is a different event, replay it, and set `eventId` to something that tells such events apart.\n    at handler (app.js:1:1)"}]', 0);
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history", "arrival")
VALUES (21, 'swept', 'b8f3e1429a82dd93842b048946ce905f', 'done', 3289130254043, 'c36655f5b7d5', 1, '', '', NULL, 'mail', '', 1712330254039, 1712330254043, 84, NULL, NULL, NULL, '{"id":"fetched","retentionMs":1576800000000,"origin":"fetched"}', '', 0);
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history", "arrival")
VALUES (23, 'swept', '5e24d1bc1f3764c384d0bf081aafaef1', 'done', 3289130254043, 'd449a65620d8', 1, '', '', NULL, 'mail', '', 1712330254039, 1712330254043, 0, NULL, NULL, NULL, '{"id":"redacted","retentionMs":1576800000000,"origin":"fetched"}', '[{"kind":"redacted","at":"2024-04-05T15:17:34.076Z"}]', 0);
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history", "arrival")
VALUES (24, 'swept', 'c16a5fa051776f6dae81735a5a6eb9a9', 'done', 3289130254068, '6b61ea644a3d', 1, '', '', NULL, 'mail', '', 1712330254051, 1712330254068, 85, NULL, NULL, NULL, '{"id":"ingested","retentionMs":1576800000000,"origin":"ingested"}', '', 0);
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history", "arrival")
VALUES (25, 'encrypted', 'caaa19f509d1e57976440a6acf3b1575', 'dead', NULL, '', 1, '', '', NULL, 'mail', '', 1712330254100, 1712330254105, 377, '#462a4c107b2417a6', 1712330254105, 1712330254105, '{"id":"private","retentionMs":1576800000000,"hash":"d922b286202cc940"}', '[{"kind":"step","at":"2024-04-05T15:17:34.103Z","name":"receipt","encrypted":{"result":"Pt+laTa3iovhSHFJ65TvmcWPJLmyJmKjOn4zyRMMP3DRX1W5Y1dEjPCYCTbWi0bZy9O65MzxbLYJbzH3TBCWuuUbTTKZ"}},{"attempt":1,"at":"2024-04-05T15:17:34.103Z","durationMs":2,"errorClass":"PermanentError","encrypted":{"error":"1JOitiHcr6kMtzGmhrGMa6HyoGun/6qxBv5xUI14JsQyVCsDTXieNWkE+Qp5","stack":"D/236xVTXw1g7iYwwEh8CbIRt/1L+xMpHO4N3z9kizR4Ay30nr3ZjPT1RBKvJXzze+B7ZZ8qhg63lCyhtgtCAdLaQ73/sWCxDu0yf1nlStRCi0mESww8xu9U"}}]', 0);
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history", "arrival")
VALUES (26, 'latest', '3896ba383df726525d03133eaf797422', 'ready', 1712330254126, '378655c67366', 0, 'mail||', '#bfecad1a15f529972e538a7f20cbddcc', 1712330254126.0, 'mail', '', 1712330254125, 1712330254126, 345, NULL, NULL, NULL, '{"id":"earlier","retentionMs":1576800000000,"hash":"a81e517395decd8d"}', '', 1);
CREATE TABLE tmailr_webhook_events_content (
  seq  INTEGER PRIMARY KEY,
  meta TEXT NOT NULL,
  body BLOB NOT NULL
);
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (2, '{"headers":{"host":"127.0.0.1:38557","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"77"},"signedAt":1712330252000}', X'7B0A20226964223A20226B657074222C0A202274797065223A20226D61696C222C0A202274657874223A202249742773205C5C206E61C3AF7665205C753030303020E29C8920F09F93AC220A7D');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (3, '{"headers":{"host":"127.0.0.1:41661","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"77"},"signedAt":1712330252000}', X'7B0A20226964223A202264656164222C0A202274797065223A20226D61696C222C0A202274657874223A202249742773205C5C206E61C3AF7665205C753030303020E29C8920F09F93AC220A7D');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (4, '{"headers":{"host":"127.0.0.1:35827","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"80"},"signedAt":1712330252000}', X'7B0A20226964223A202273757370656374222C0A202274797065223A20226D61696C222C0A202274657874223A202249742773205C5C206E61C3AF7665205C753030303020E29C8920F09F93AC220A7D');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (5, '{"headers":{"host":"127.0.0.1:43559","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"79"},"signedAt":1712330253000}', X'7B0A20226964223A20226C6170736564222C0A202274797065223A20226D61696C222C0A202274657874223A202249742773205C5C206E61C3AF7665205C753030303020E29C8920F09F93AC220A7D');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (6, '{"headers":{"host":"127.0.0.1:43359","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"81"},"signedAt":1712330253000,"ordered":true}', X'7B0A20226964223A20227265747279696E67222C0A202274797065223A20226D61696C222C0A202274657874223A202249742773205C5C206E61C3AF7665205C753030303020E29C8920F09F93AC220A7D');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (7, '{"headers":{"host":"127.0.0.1:36929","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"80"},"signedAt":1712330253000,"ordered":true}', X'7B0A20226964223A2022626C6F636B6564222C0A202274797065223A20226D61696C222C0A202274657874223A202249742773205C5C206E61C3AF7665205C753030303020E29C8920F09F93AC220A7D');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (8, '{"headers":{"host":"127.0.0.1:43955","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"80"},"signedAt":1712330253000}', X'7B0A20226964223A202270656E64696E67222C0A202274797065223A20226D61696C222C0A202274657874223A202249742773205C5C206E61C3AF7665205C753030303020E29C8920F09F93AC220A7D');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (9, '{"headers":{"host":"127.0.0.1:39785","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"81"},"signedAt":1712330253000}', X'7B0A20226964223A202274656E616E746564222C0A202274797065223A20226D61696C222C0A202274657874223A202249742773205C5C206E61C3AF7665205C753030303020E29C8920F09F93AC220A7D');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (10, '{"headers":{"host":"127.0.0.1:42043","connection":"keep-alive","content-type":"application/x-www-form-urlencoded","i-twilio-idempotency-token":"form","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"72"},"payload":{"MessageStatus":"sent","Body":"It''s \\ naïve \u0000 ✉ 📬"}}', X'4D6573736167655374617475733D73656E7426426F64793D4974253237732B2535432B6E6125433325414676652B2530302B2545322539432538392B254630253946253933254143');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (12, '{"headers":{}}', X'7B226964223A226F7574676F696E67222C2274797065223A22696E766F6963652E70616964222C22637265617465645F6174223A22323032342D30342D30355431353A31373A33332E3930385A222C2264617461223A7B2274657874223A2249742773205C5C206E61C3AF7665205C753030303020E29C8920F09F93AC227D7D');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (13, '{"headers":{"host":"127.0.0.1:35789","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"33"},"signedAt":1712330253000}', X'7B226964223A2273746570706564222C2274797065223A2273746570706564227D');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (14, '{"headers":{"host":"127.0.0.1:38571","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"45"},"signedAt":1712330253000,"ordered":true}', X'7B226964223A226E6577657374222C2274797065223A22757064617465222C2276657273696F6E223A322E357D');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (15, '{"headers":{"host":"127.0.0.1:46257","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"31"},"signedAt":1712330253000}', X'7B226964223A22706175736564222C2274797065223A22706175736564227D');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (17, '{"headers":{"host":"127.0.0.1:46003","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"67"},"signedAt":1712330253000}', X'7B226964223A22646F6E65222C2274797065223A226D61696C222C2274657874223A2249742773205C5C206E61C3AF7665205C753030303020E29C8920F09F93AC227D');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (18, '{"headers":{"host":"127.0.0.1:46225","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"73"},"signedAt":1712330254000}', X'7B226964223A2269676E6F726564222C2274797065223A22756E6865617264222C2274657874223A2249742773205C5C206E61C3AF7665205C753030303020E29C8920F09F93AC227D');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (20, '{"headers":{"host":"127.0.0.1:45125","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"50"},"signedAt":1712330254000}', X'7B226964223A22646F6E65222C2274797065223A226D61696C222C2274657874223A224F7468657220636F6E74656E74227D');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (21, '{"headers":{}}', X'7B226964223A2266657463686564222C2274797065223A226D61696C222C2274657874223A2249742773205C5C206E61C3AF7665205C753030303020E29C8920F09F93AC227D');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (24, '{"headers":{}}', X'7B226964223A22696E676573746564222C2274797065223A226D61696C222C2274657874223A2249742773205C5C206E61C3AF7665205C753030303020E29C8920F09F93AC227D');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (25, '{"encrypted":true}', X'8CF179ABD1A043ACCB863C6247D5C724E5FB155EE71D1FC30AAB1FA49F5F970BA0284424F0EB9F9E8D970F738CECAA6F7D934EF56ECB3CC01CC3876824CFE10A585F8FFF78577907E82701780ADFC913AEB9F5F71276B9B47CE293132988F8B656E35D90020E001C2D51403C945DC79F5C56333212B03B2DE603B2D93C446754DC2B60DB844675796F3941F466CA62499C121DEB844A77D59A5457255A79EBBA739502A9EEE4C525C2443389452CC11E68DE94E100822AF9ADA68F07E4508F32D1C82009467936F89FE0C68B367C3964323A559D6580E9A0A9F99E76BAD2E6F0196A1C60A0B642D1A4AA6FE71B7EB4FBFF86038F436E7A10CB795A9BE8EAC59E7CC273777687D50C4D803CA1A80D63109B442AF39AF4C0C2657B09055C04542DBC19A89F425EF50A9C585A39603A4F7E78F1F061D80AD3089C0FE9F71576091AB93FA8973EFF9D5C94E54F9512E6D3CDA06FCAB74A57848084CE8D1ED5F57746316585FCC6118F');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (26, '{"headers":{"host":"127.0.0.1:44059","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"70"},"signedAt":1712330254000,"ordered":true}', X'7B226964223A226561726C696572222C2274797065223A226D61696C222C2274657874223A2249742773205C5C206E61C3AF7665205C753030303020E29C8920F09F93AC227D');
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
VALUES ('encrypted', 'hourly', 1712329200000, 'accepted', 1, 1712329200000, 1712329200000, '', 3289130254114);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('encrypted', 'hourly', 1712329200000, 'dead', 1, 1712329200000, 1712329200000, '', 3289130254114);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('encrypted', 'recent', 1712330220000, 'accepted', 1, 1712330220000, 1712330220000, '', 1712341054115);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('encrypted', 'recent', 1712330220000, 'dead', 1, 1712330220000, 1712330220000, '', 1712341054115);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('features', 'hourly', 1712329200000, 'accepted', 3, 1712329200000, 1712329200000, '', 3289130253971);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('features', 'hourly', 1712329200000, 'dead', 1, 1712329200000, 1712329200000, '', 3289130253971);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('features', 'hourly', 1712329200000, 'done', 1, 1712329200000, 1712329200000, '', 3289130253971);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('features', 'recent', 1712330220000, 'accepted', 3, 1712330220000, 1712330220000, '', 1712341053972);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('features', 'recent', 1712330220000, 'dead', 1, 1712330220000, 1712330220000, '', 1712341053972);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('features', 'recent', 1712330220000, 'done', 1, 1712330220000, 1712330220000, '', 1712341053972);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('kept', 'hourly', 1712329200000, '#f447207dbb308e0ce861133ccdd0b4c5', 1, 1712329200000, 1712329200000, '"unheard"', 3289130254025);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('kept', 'hourly', 1712329200000, 'accepted', 1, 1712329200000, 1712329200000, '', 3289130254025);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('kept', 'hourly', 1712329200000, 'dead', 1, 1712329200000, 1712329200000, '', 3289130254025);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('kept', 'hourly', 1712329200000, 'done', 2, 1712329200000, 1712329200000, '', 3289130254025);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('kept', 'hourly', 1712329200000, 'duplicate', 1, 1712329200000, 1712329200000, '', 3289130254025);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('kept', 'hourly', 1712329200000, 'ignored', 1, 1712329200000, 1712329200000, '', 3289130254025);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('kept', 'hourly', 1712329200000, 'reused', 1, 1712329200000, 1712329200000, '', 3289130254025);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('kept', 'recent', 1712330220000, '#f447207dbb308e0ce861133ccdd0b4c5', 1, 1712330220000, 1712330220000, '"unheard"', 1712341054026);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('kept', 'recent', 1712330220000, 'accepted', 1, 1712330220000, 1712330220000, '', 1712341054026);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('kept', 'recent', 1712330220000, 'dead', 1, 1712330220000, 1712330220000, '', 1712341054026);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('kept', 'recent', 1712330220000, 'done', 2, 1712330220000, 1712330220000, '', 1712341054026);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('kept', 'recent', 1712330220000, 'duplicate', 1, 1712330220000, 1712330220000, '', 1712341054026);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('kept', 'recent', 1712330220000, 'ignored', 1, 1712330220000, 1712330220000, '', 1712341054026);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('kept', 'recent', 1712330220000, 'reused', 1, 1712330220000, 1712330220000, '', 1712341054026);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('latest', 'hourly', 1712329200000, 'accepted', 1, 1712329200000, 1712329200000, '', 3289130254133);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('latest', 'recent', 1712330220000, 'accepted', 1, 1712330220000, 1712330220000, '', 1712341054133);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('outgoing', 'hourly', 1712329200000, 'accepted', 1, 1712329200000, 1712329200000, '', 1712935053919);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('outgoing', 'hourly/acme', 1712329200000, 'accepted', 1, 1712329200000, 1712329200000, '', 1712935053919);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('outgoing', 'recent', 1712330220000, 'accepted', 1, 1712330220000, 1712330220000, '', 1712341053920);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('outgoing', 'recent/acme', 1712330100000, 'accepted', 1, 1712330100000, 1712330100000, '', 1712341053920);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('swept', 'hourly', 1712329200000, 'accepted', 4, 1712329200000, 1712329200000, '', 3289130254082);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('swept', 'hourly', 1712329200000, 'done', 4, 1712329200000, 1712329200000, '', 3289130254082);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('swept', 'recent', 1712330220000, 'accepted', 4, 1712330220000, 1712330220000, '', 1712341054083);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('swept', 'recent', 1712330220000, 'done', 4, 1712330220000, 1712330220000, '', 1712341054083);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('tmailr', 'hourly', 1712329200000, 'accepted', 11, 1712329200000, 1712329200000, '', 1712935053899);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('tmailr', 'hourly', 1712329200000, 'dead', 1, 1712329200000, 1712329200000, '', 3289130252722);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('tmailr', 'hourly', 1712329200000, 'done', 2, 1712329200000, 1712329200000, '', 3289130252700);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('tmailr', 'hourly', 1712329200000, 'retry', 3, 1712329200000, 1712329200000, '', 1712935053899);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('tmailr', 'hourly/#dcaf6f7abdec186bd1288b1f1da10693', 1712329200000, 'accepted', 1, 1712329200000, 1712329200000, '', 3289130253866);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('tmailr', 'recent', 1712330220000, 'accepted', 11, 1712330220000, 1712330220000, '', 1712341053900);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('tmailr', 'recent', 1712330220000, 'dead', 1, 1712330220000, 1712330220000, '', 1712341052723);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('tmailr', 'recent', 1712330220000, 'done', 2, 1712330220000, 1712330220000, '', 1712341052701);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('tmailr', 'recent', 1712330220000, 'retry', 3, 1712330220000, 1712330220000, '', 1712341053900);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('tmailr', 'recent/#dcaf6f7abdec186bd1288b1f1da10693', 1712330100000, 'accepted', 1, 1712330100000, 1712330100000, '', 1712341053866);
CREATE TABLE tmailr_webhook_events_format (version INTEGER PRIMARY KEY, revision INTEGER NOT NULL);
INSERT INTO tmailr_webhook_events_format ("version", "revision")
VALUES (3, 3);
CREATE TABLE tmailr_webhook_events_marks (
  scope      TEXT,
  event_key  TEXT,
  token      TEXT,
  revoked_at INTEGER,
  PRIMARY KEY (scope, event_key, token)
) WITHOUT ROWID;
INSERT INTO tmailr_webhook_events_marks ("scope", "event_key", "token", "revoked_at")
VALUES ('tmailr', '04ad989f2729cd336404a23ff9a07ef0', '4ef027598b60', 1712330253757);
CREATE TABLE tmailr_webhook_events_orders (
  scope      TEXT,
  order_key  TEXT,
  given      REAL,
  arrival    REAL,
  kept_until INTEGER,
  expires_at INTEGER,
  PRIMARY KEY (scope, order_key)
) WITHOUT ROWID;
INSERT INTO tmailr_webhook_events_orders ("scope", "order_key", "given", "arrival", "kept_until", "expires_at")
VALUES ('features', '#bfecad1a15f529972e538a7f20cbddcc', 2.5, NULL, 3289130253966, 3289130253966);
CREATE TABLE tmailr_webhook_events_queues (
  scope TEXT,
  queue TEXT,
  due   INTEGER NOT NULL,
  PRIMARY KEY (scope, queue)
) WITHOUT ROWID;
INSERT INTO tmailr_webhook_events_queues ("scope", "queue", "due")
VALUES ('features', 'paused||', 1712330253948);
INSERT INTO tmailr_webhook_events_queues ("scope", "queue", "due")
VALUES ('latest', 'mail||', 1712330254126);
INSERT INTO tmailr_webhook_events_queues ("scope", "queue", "due")
VALUES ('outgoing', 'invoice.paid||acme', 1712330253909);
INSERT INTO tmailr_webhook_events_queues ("scope", "queue", "due")
VALUES ('tmailr', '!mail||', 1712330253759);
INSERT INTO tmailr_webhook_events_queues ("scope", "queue", "due")
VALUES ('tmailr', 'mail||', 1712330253808);
INSERT INTO tmailr_webhook_events_queues ("scope", "queue", "due")
VALUES ('tmailr', 'mail||#dcaf6f7abdec186bd1288b1f1da10693', 1712330253858);
INSERT INTO tmailr_webhook_events_queues ("scope", "queue", "due")
VALUES ('tmailr', 'sent||', 1712330253878);
CREATE TABLE tmailr_webhook_events_tags (
  seq         INTEGER,
  tag         TEXT,
  scope       TEXT NOT NULL,
  phase       TEXT NOT NULL,
  received_at INTEGER NOT NULL,
  PRIMARY KEY (seq, tag)
) WITHOUT ROWID;
INSERT INTO tmailr_webhook_events_tags ("seq", "tag", "scope", "phase", "received_at")
VALUES (13, '#cb0345a5b3b926c4493ce6ec400de87d', 'features', 'dead', 1712330253933);
INSERT INTO tmailr_webhook_events_tags ("seq", "tag", "scope", "phase", "received_at")
VALUES (14, '#cb0345a5b3b926c4493ce6ec400de87d', 'features', 'done', 1712330253941);
INSERT INTO tmailr_webhook_events_tags ("seq", "tag", "scope", "phase", "received_at")
VALUES (15, '#cb0345a5b3b926c4493ce6ec400de87d', 'features', 'ready', 1712330253947);
CREATE TABLE tmailr_webhook_events_totals (
  scope  TEXT,
  phase  TEXT,
  tenant TEXT,
  total  INTEGER,
  PRIMARY KEY (scope, phase, tenant)
) WITHOUT ROWID;
INSERT INTO tmailr_webhook_events_totals ("scope", "phase", "tenant", "total")
VALUES ('features', 'done', '', 1);
INSERT INTO tmailr_webhook_events_totals ("scope", "phase", "tenant", "total")
VALUES ('kept', 'done', '', 1);
INSERT INTO tmailr_webhook_events_totals ("scope", "phase", "tenant", "total")
VALUES ('kept', 'ignored', '', 1);
INSERT INTO tmailr_webhook_events_totals ("scope", "phase", "tenant", "total")
VALUES ('swept', 'done', '', 3);
INSERT INTO tmailr_webhook_events_totals ("scope", "phase", "tenant", "total")
VALUES ('tmailr', 'done', '', 2);
CREATE TABLE tmailr_webhook_events_values (
  scope      TEXT,
  set_name   TEXT,
  name       TEXT,
  value      TEXT NOT NULL,
  expires_at INTEGER,
  PRIMARY KEY (scope, set_name, name)
) WITHOUT ROWID;
INSERT INTO tmailr_webhook_events_values ("scope", "set_name", "name", "value", "expires_at")
VALUES ('encrypted', 'catch-up', 'retention', '{"retentionMs":1576800000000}', NULL);
INSERT INTO tmailr_webhook_events_values ("scope", "set_name", "name", "value", "expires_at")
VALUES ('encrypted', 'handlers', 'ab0eb5b53428b2bb0187a442dc5831ea', '{"key":"mail","seenAt":1712330254091,"since":1712330254091}', 3289130254092);
INSERT INTO tmailr_webhook_events_values ("scope", "set_name", "name", "value", "expires_at")
VALUES ('features', 'catch-up', 'retention', '{"retentionMs":1576800000000}', NULL);
INSERT INTO tmailr_webhook_events_values ("scope", "set_name", "name", "value", "expires_at")
VALUES ('features', 'handlers', 'ccef9975d6a5f51b8f8b4ceaae532d28', '{"key":"*","seenAt":1712330253929,"since":1712330253929}', 3289130253929);
INSERT INTO tmailr_webhook_events_values ("scope", "set_name", "name", "value", "expires_at")
VALUES ('features', 'handlers', 'f2ba8fff8443ae9dc10098e267354a91', '{"key":"stepped","seenAt":1712330253929,"since":1712330253929}', 3289130253929);
INSERT INTO tmailr_webhook_events_values ("scope", "set_name", "name", "value", "expires_at")
VALUES ('features', 'pauses', '71c2f2036b1cab8324b33bb6301f63d5', '{"type":"paused","at":1712330253926}', NULL);
INSERT INTO tmailr_webhook_events_values ("scope", "set_name", "name", "value", "expires_at")
VALUES ('kept', 'catch-up', 'retention', '{"retentionMs":1576800000000}', NULL);
INSERT INTO tmailr_webhook_events_values ("scope", "set_name", "name", "value", "expires_at")
VALUES ('kept', 'handlers', 'ab0eb5b53428b2bb0187a442dc5831ea', '{"key":"mail","seenAt":1712330253981,"since":1712330253981}', 3289130253981);
INSERT INTO tmailr_webhook_events_values ("scope", "set_name", "name", "value", "expires_at")
VALUES ('kept', 'handlers', 'c9d7867a32a7754ea99d905af1b61933', '{"key":"invoice.*","seenAt":1712330253981,"since":1712330253981}', 3289130253981);
INSERT INTO tmailr_webhook_events_values ("scope", "set_name", "name", "value", "expires_at")
VALUES ('latest', 'catch-up', 'retention', '{"retentionMs":1576800000000}', NULL);
INSERT INTO tmailr_webhook_events_values ("scope", "set_name", "name", "value", "expires_at")
VALUES ('swept', 'catch-up', 'retention', '{"retentionMs":1576800000000}', NULL);
INSERT INTO tmailr_webhook_events_values ("scope", "set_name", "name", "value", "expires_at")
VALUES ('swept', 'catch-up', 'state', '{"startedAt":1712330254035,"cursor":1712330254035,"last":{"at":1712330254042,"found":3,"missed":3},"failures":0}', NULL);
INSERT INTO tmailr_webhook_events_values ("scope", "set_name", "name", "value", "expires_at")
VALUES ('swept', 'erased', '5e24d1bc1f3764c384d0bf081aafaef1', 'true', 3289130254076);
INSERT INTO tmailr_webhook_events_values ("scope", "set_name", "name", "value", "expires_at")
VALUES ('swept', 'erased', '654e39dec7e43faa0dd1c354e9a2eb25', 'true', 3289130254074);
INSERT INTO tmailr_webhook_events_values ("scope", "set_name", "name", "value", "expires_at")
VALUES ('swept', 'handlers', 'ab0eb5b53428b2bb0187a442dc5831ea', '{"key":"mail","seenAt":1712330254033,"since":1712330254033}', 3289130254033);
INSERT INTO tmailr_webhook_events_values ("scope", "set_name", "name", "value", "expires_at")
VALUES ('tmailr', 'catch-up', 'retention', '{"retentionMs":604800000}', NULL);
INSERT INTO tmailr_webhook_events_values ("scope", "set_name", "name", "value", "expires_at")
VALUES ('tmailr', 'handlers', 'ccef9975d6a5f51b8f8b4ceaae532d28', '{"key":"*","seenAt":1712330253797,"since":1712330252622}', 3289130253797);
CREATE TRIGGER tmailr_webhook_events_added AFTER INSERT ON "tmailr_webhook_events"
WHEN new.phase IN ('done', 'ignored') BEGIN
  INSERT INTO tmailr_webhook_events_totals VALUES (new.scope, new.phase, new.tenant, 0) ON CONFLICT DO NOTHING;
  UPDATE tmailr_webhook_events_totals SET total = total + 1
  WHERE scope = new.scope AND phase = new.phase AND tenant = new.tenant;
END;
CREATE TRIGGER tmailr_webhook_events_changed AFTER UPDATE OF seq, phase, size ON "tmailr_webhook_events" BEGIN
  DELETE FROM tmailr_webhook_events_content WHERE seq = old.seq AND new.size = 0;
  UPDATE tmailr_webhook_events_tags SET seq = new.seq, phase = new.phase WHERE seq = old.seq;
  UPDATE tmailr_webhook_events_totals SET total = total - 1
  WHERE old.phase IN ('done', 'ignored') AND scope = old.scope AND phase = old.phase AND tenant = old.tenant;
  INSERT INTO tmailr_webhook_events_totals SELECT new.scope, new.phase, new.tenant, 0
  WHERE new.phase IN ('done', 'ignored') ON CONFLICT DO NOTHING;
  UPDATE tmailr_webhook_events_totals SET total = total + 1
  WHERE scope = new.scope AND phase = new.phase AND tenant = new.tenant;
END;
CREATE INDEX tmailr_webhook_events_counters_due ON tmailr_webhook_events_counters (scope, expires_at);
CREATE TRIGGER tmailr_webhook_events_deleted AFTER DELETE ON "tmailr_webhook_events" BEGIN
  DELETE FROM tmailr_webhook_events_content WHERE seq = old.seq;
  DELETE FROM tmailr_webhook_events_tags WHERE seq = old.seq;
  UPDATE tmailr_webhook_events_totals SET total = total - 1
  WHERE scope = old.scope AND phase = old.phase AND tenant = old.tenant;
END;
CREATE TRIGGER tmailr_webhook_events_dequeued AFTER UPDATE OF phase, queue, due ON "tmailr_webhook_events"
WHEN old.phase = 'ready' BEGIN
  DELETE FROM tmailr_webhook_events_queues WHERE scope = old.scope AND queue = old.queue;
  INSERT INTO tmailr_webhook_events_queues SELECT scope, queue, due FROM "tmailr_webhook_events"
  WHERE scope = old.scope AND phase = 'ready' AND queue = old.queue ORDER BY due LIMIT 1;
END;
CREATE INDEX tmailr_webhook_events_due ON "tmailr_webhook_events" (scope, phase, queue, due);
CREATE INDEX tmailr_webhook_events_error ON "tmailr_webhook_events" (scope, phase, error, received_at)
  WHERE error IS NOT NULL;
CREATE INDEX tmailr_webhook_events_groups
  ON "tmailr_webhook_events" (scope, tenant, type, error, phase, due, failing_since, failed_at)
  WHERE phase <> 'running' AND phase <> 'claimed' AND phase <> 'done' AND phase <> 'ignored';
CREATE UNIQUE INDEX tmailr_webhook_events_key ON "tmailr_webhook_events" (event_key, scope);
CREATE INDEX tmailr_webhook_events_log ON "tmailr_webhook_events" (scope, phase, tenant = '', received_at)
  WHERE phase <> 'running' AND phase <> 'claimed';
CREATE INDEX tmailr_webhook_events_marks_due ON tmailr_webhook_events_marks (scope, revoked_at);
CREATE INDEX tmailr_webhook_events_orders_due ON tmailr_webhook_events_orders (scope, expires_at);
CREATE TRIGGER tmailr_webhook_events_queued AFTER INSERT ON "tmailr_webhook_events"
WHEN new.phase = 'ready' BEGIN
  INSERT INTO tmailr_webhook_events_queues VALUES (new.scope, new.queue, new.due) ON CONFLICT DO NOTHING;
  UPDATE tmailr_webhook_events_queues SET due = new.due WHERE scope = new.scope AND queue = new.queue AND due > new.due;
END;
CREATE INDEX tmailr_webhook_events_queues_due ON tmailr_webhook_events_queues (scope, due);
CREATE TRIGGER tmailr_webhook_events_replayed AFTER UPDATE OF seq ON "tmailr_webhook_events" BEGIN
  UPDATE tmailr_webhook_events_content SET seq = new.seq WHERE seq = old.seq;
END;
CREATE TRIGGER tmailr_webhook_events_requeued AFTER UPDATE OF phase, queue, due ON "tmailr_webhook_events"
WHEN new.phase = 'ready' BEGIN
  INSERT INTO tmailr_webhook_events_queues VALUES (new.scope, new.queue, new.due) ON CONFLICT DO NOTHING;
  UPDATE tmailr_webhook_events_queues SET due = new.due WHERE scope = new.scope AND queue = new.queue AND due > new.due;
END;
CREATE INDEX tmailr_webhook_events_tags_log ON tmailr_webhook_events_tags (scope, phase, tag, received_at);
CREATE INDEX tmailr_webhook_events_tenant ON "tmailr_webhook_events" (scope, phase, tenant, received_at)
  WHERE phase <> 'running' AND phase <> 'claimed' AND tenant <> '';
CREATE INDEX tmailr_webhook_events_turn ON "tmailr_webhook_events" (scope, order_key, phase = 'dead')
  WHERE order_key <> '' AND phase <> 'done';
CREATE INDEX tmailr_webhook_events_type ON "tmailr_webhook_events" (scope, phase, type, received_at)
  WHERE phase <> 'running' AND phase <> 'claimed';
CREATE TRIGGER tmailr_webhook_events_unqueued AFTER DELETE ON "tmailr_webhook_events"
WHEN old.phase = 'ready' BEGIN
  DELETE FROM tmailr_webhook_events_queues WHERE scope = old.scope AND queue = old.queue;
  INSERT INTO tmailr_webhook_events_queues SELECT scope, queue, due FROM "tmailr_webhook_events"
  WHERE scope = old.scope AND phase = 'ready' AND queue = old.queue ORDER BY due LIMIT 1;
END;
CREATE INDEX tmailr_webhook_events_values_due ON tmailr_webhook_events_values (scope, expires_at);
CREATE INDEX tmailr_webhook_events_version ON "tmailr_webhook_events" (scope, order_key, arrival, version)
  WHERE version IS NOT NULL AND phase <> 'done';
