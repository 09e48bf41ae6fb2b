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
VALUES (1, 'tmailr', '08a50fb5812fc78d94b903089c89ba65', 'done', 3289126158138, '34850a60dc0a', 1, '', '', NULL, 'mail', '', 1712326158122, 1712326158138, 0, NULL, NULL, NULL, '{"id":"done","retentionMs":1576800000000,"keep":false,"hash":"2706be5df3727323"}', '', 0);
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history", "arrival")
VALUES (2, 'tmailr', 'dbb3a072aa4b987f8f10919f5365db4a', 'done', 3289126158162, '907dbaed96b7', 1, '', '', NULL, 'mail', '', 1712326158153, 1712326158162, 337, NULL, NULL, NULL, '{"id":"kept","retentionMs":1576800000000,"hash":"328c100aa39d32f6"}', '', 0);
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history", "arrival")
VALUES (3, 'tmailr', '84119387d5d39a480f30a1af52e47827', 'dead', NULL, '', 1, '', '', NULL, 'mail', '', 1712326158179, 1712326158184, 337, '#462a4c107b2417a6', 1712326158184, 1712326158184, '{"id":"dead","retentionMs":1576800000000,"hash":"e19c785e75ee55ab"}', '[{"attempt":1,"at":"2024-04-05T14:09:18.182Z","durationMs":1,"error":"No such mailbox","errorClass":"PermanentError","stack":"PermanentError: No such mailbox\n    at handler (app.js:1:1)"}]', 0);
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history", "arrival")
VALUES (4, 'tmailr', '04ad989f2729cd336404a23ff9a07ef0', 'ready', 1712326159223, '', 1, '!mail||', '', NULL, 'mail', '', 1712326158202, 1712326159223, 340, '#ba5383493e747b52', 1712326159223, 1712326159223, '{"id":"suspect","retentionMs":1576800000000,"hash":"ead0dc49e6e54b8f"}', '[{"attempt":1,"at":"2024-04-05T14:09:19.222Z","error":"The process died or stalled during the attempt.","code":"lease_lost"}]', 0);
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history", "arrival")
VALUES (5, 'tmailr', 'd4222f96bcc1b480c053b7cbc868f565', 'running', 1712326160240, '5f08956ddc02', 1, '', '', NULL, 'mail', '', 1712326159239, 1712326159240, 339, NULL, NULL, NULL, '{"id":"lapsed","retentionMs":1576800000000,"hash":"1ba23d1d5e4632dc"}', '', 0);
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history", "arrival")
VALUES (6, 'tmailr', 'e93c1383137b70f561817111ee12b1c0', 'ready', 1712326159271, '', 1, 'mail||', '#567a07466f1262c15e5660cea32ff665', NULL, 'mail', '', 1712326159263, 1712326159270, 356, '#ae83a5fea202ca8a', 1712326159270, 1712326159270, '{"id":"retrying","retentionMs":1576800000000,"hash":"3bae54c7cd5201ce"}', '[{"attempt":1,"at":"2024-04-05T14:09:19.269Z","durationMs":0,"error":"The mailbox is busy","errorClass":"Error","stack":"Error: The mailbox is busy\n    at handler (app.js:1:1)"}]', 0);
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history", "arrival")
VALUES (7, 'tmailr', '0f488b3c0d88f5c13bf0c72a7aa9d05b', 'blocked', NULL, '8f43a8b91e88', 0, 'mail||', '#567a07466f1262c15e5660cea32ff665', NULL, 'mail', '', 1712326159284, 1712326159286, 355, NULL, NULL, NULL, '{"id":"blocked","retentionMs":1576800000000,"hash":"61533902248d41dd"}', '', 0);
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history", "arrival")
VALUES (8, 'tmailr', 'a0d787cb5583de772318ec70c75ae8e9', 'ready', 1712326159308, '8d8c41649dce', 0, 'mail||', '', NULL, 'mail', '', 1712326159307, 1712326159308, 340, NULL, NULL, NULL, '{"id":"pending","retentionMs":1576800000000,"hash":"f923e6035ee9e274"}', '', 0);
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history", "arrival")
VALUES (9, 'tmailr', '95ad7fc71297614a7e046bcdff932959', 'ready', 1712326159331, 'f59b91660561', 0, 'mail||#dcaf6f7abdec186bd1288b1f1da10693', '', NULL, 'mail', '#dcaf6f7abdec186bd1288b1f1da10693', 1712326159329, 1712326159331, 341, NULL, NULL, NULL, '{"id":"tenanted","tenant":"Café Ltd","retentionMs":1576800000000,"hash":"cce5cd85d6b0882d"}', '', 0);
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history", "arrival")
VALUES (10, 'tmailr', 'be2ec615e6f7e1e0d1ac2262bb1a885d', 'ready', 1712326159359, '30d3a5783976', 0, 'sent||', '', NULL, 'sent', '', 1712326159357, 1712326159359, 430, NULL, NULL, NULL, '{"id":"form","retentionMs":1576800000000}', '', 0);
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history", "arrival")
VALUES (11, 'tmailr', '6be9cd8981255c351f1e931fd7278489', 'claimed', 1712326160380, 'c5744146d54e', 1, '', '', NULL, 'mail', '', 1712326159378, 1712326159380, 0, NULL, NULL, NULL, '{"id":"claimed","retentionMs":604800000,"hash":"82e0645a150f8f74","route":true}', '', 0);
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history", "arrival")
VALUES (12, 'outgoing', 'b7e7242a93df605b31ce61f9f7e562b5', 'ready', 1712326159397, '1e22cb7babda', 0, 'invoice.paid||acme', '', NULL, 'invoice.paid', 'acme', 1712326159395, 1712326159397, 142, NULL, NULL, NULL, '{"id":"outgoing","hash":"0649246f402b0a67"}', '', 0);
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history", "arrival")
VALUES (13, 'features', 'e499121972dae36687d0e2f9c7ff218d', 'dead', NULL, '', 1, '', '', NULL, 'stepped', '', 1712326159429, 1712326159442, 293, '#462a4c107b2417a6', 1712326159442, 1712326159442, '{"id":"stepped","tags":["order ✉ 17"],"retentionMs":1576800000000,"hash":"221cfc1d00b7824e"}', '[{"kind":"step","at":"2024-04-05T14:09:19.437Z","name":"receipt","result":{"text":"It''s \\ naïve \u0000 ✉ 📬"}},{"attempt":1,"at":"2024-04-05T14:09:19.437Z","durationMs":4,"error":"No such mailbox","errorClass":"PermanentError","stack":"PermanentError: No such mailbox\n    at handler (app.js:1:1)"}]', 0);
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history", "arrival")
VALUES (14, 'features', '960fbdf3372dd7afdb31fb3a2a6d583c', 'done', 3289126159467, '91f92fbb352d', 1, '', '#bfecad1a15f529972e538a7f20cbddcc', 2.5, 'update', '', 1712326159443, 1712326159467, 320, NULL, NULL, NULL, '{"id":"newest","tags":["order ✉ 17"],"retentionMs":1576800000000,"hash":"0e365b88a3fd8722"}', '', 0);
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history", "arrival")
VALUES (15, 'features', '8bce30679a148b18c8f9e6d395ed72bd', 'ready', 1712326159454, 'e5b81c6d4475', 0, 'paused||', '', NULL, 'paused', '', 1712326159453, 1712326159454, 291, NULL, NULL, NULL, '{"id":"paused","tags":["order ✉ 17"],"retentionMs":1576800000000,"hash":"44c2879e85805dd8"}', '', 0);
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history", "arrival")
VALUES (17, 'kept', 'a9cc116bc3f7a21a25f6428be428ff3b', 'done', 3289126159518, '84a6fdb973d5', 1, '', '', NULL, 'mail', '', 1712326159488, 1712326159518, 327, NULL, NULL, NULL, '{"id":"done","retentionMs":1576800000000,"hash":"3c0de457207c195f"}', '[{"kind":"replay","at":"2024-04-05T14:09:19.504Z","actor":"Zoë"}]', 0);
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history", "arrival")
VALUES (18, 'kept', 'f7b99f2745fbb951103da4f557418123', 'ignored', 3289126159529, '107d02c23641', 0, '', '', NULL, 'unheard', '', 1712326159527, 1712326159529, 333, NULL, NULL, NULL, '{"id":"ignored","retentionMs":1576800000000,"hash":"4d00de4d27fac1ea"}', '', 0);
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history", "arrival")
VALUES (20, 'kept', 'd241c6a970edc4a8898dcd38dec95fcd', 'dead', 3289126159537, '66dc9b55f846', 0, '', '', NULL, 'mail', '', 1712326159534, 1712326159537, 310, 'id_conflict', 1712326159537, 1712326159537, '{"id":"done:9509a15bc389afb1","retentionMs":1576800000000,"hash":"9509a15bc389afb1","doubt":"id_conflict"}', '[{"attempt":0,"at":"2024-04-05T14:09:19.537Z","error":"An event came with a known id and other content, so it was kept and not run. If it is a different event, replay it, and set `eventId` to something that tells such events apart.","code":"id_conflict","stack":"WebhookError: An event came with a known id and other content, so it was kept and not run. If it is a different event, replay it, and set `eventId` to something that tells such events apart.\n    at handler (app.js:1:1)"}]', 0);
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history", "arrival")
VALUES (21, 'swept', 'b8f3e1429a82dd93842b048946ce905f', 'done', 3289126159568, '28607f60d2bf', 1, '', '', NULL, 'mail', '', 1712326159560, 1712326159568, 84, NULL, NULL, NULL, '{"id":"fetched","retentionMs":1576800000000,"origin":"fetched"}', '', 0);
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history", "arrival")
VALUES (23, 'swept', '5e24d1bc1f3764c384d0bf081aafaef1', 'done', 3289126159568, '5c4a1a46b393', 1, '', '', NULL, 'mail', '', 1712326159561, 1712326159568, 0, NULL, NULL, NULL, '{"id":"redacted","retentionMs":1576800000000,"origin":"fetched"}', '[{"kind":"redacted","at":"2024-04-05T14:09:19.600Z"}]', 0);
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history", "arrival")
VALUES (24, 'swept', 'c16a5fa051776f6dae81735a5a6eb9a9', 'done', 3289126159593, '4c044bbe9284', 1, '', '', NULL, 'mail', '', 1712326159573, 1712326159593, 85, NULL, NULL, NULL, '{"id":"ingested","retentionMs":1576800000000,"origin":"ingested"}', '', 0);
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history", "arrival")
VALUES (25, 'encrypted', 'caaa19f509d1e57976440a6acf3b1575', 'dead', NULL, '', 1, '', '', NULL, 'mail', '', 1712326159625, 1712326159633, 377, '#462a4c107b2417a6', 1712326159633, 1712326159633, '{"id":"private","retentionMs":1576800000000,"hash":"d922b286202cc940"}', '[{"kind":"step","at":"2024-04-05T14:09:19.630Z","name":"receipt","encrypted":{"result":"sbQ38wZQvtLD1qkzGZ968wvwsjJdRaxwtmiIvGwhxJ1mI1vmkxiVnP6+LfM74i3+hwZ5jEaP1EbtUSX0Ibt4YCJk2+hr"}},{"attempt":1,"at":"2024-04-05T14:09:19.630Z","durationMs":3,"errorClass":"PermanentError","encrypted":{"error":"QvcvFqRRObrj3fhqp3pCxDK4G1BQG2z/EB1J4CZYA3ZEjBh+SSxzYGsVGqAF","stack":"HkmKNJ+eGoMGNzyf7CJPDNigB3jIshBMT/osvEbd8aMTkcTJuWnoapLSVgENYGZgoWz5ZOgYHnLZfB6bvokD/CjlNKX1iHe8kNVaDamFZUE3mIhgEyTAiK0Y"}}]', 0);
INSERT INTO tmailr_webhook_events ("seq", "scope", "event_key", "phase", "due", "token", "attempts", "queue", "order_key", "version", "type", "tenant", "received_at", "finished_at", "size", "error", "failing_since", "failed_at", "summary", "history", "arrival")
VALUES (26, 'latest', '3896ba383df726525d03133eaf797422', 'ready', 1712326159657, '750dc5def5b3', 0, 'mail||', '#bfecad1a15f529972e538a7f20cbddcc', 1712326159657.0, 'mail', '', 1712326159655, 1712326159657, 345, NULL, NULL, NULL, '{"id":"earlier","retentionMs":1576800000000,"hash":"a81e517395decd8d"}', '', 1);
CREATE TABLE tmailr_webhook_events_content (
  seq  INTEGER PRIMARY KEY,
  meta TEXT NOT NULL,
  body BLOB NOT NULL
);
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (2, '{"headers":{"host":"127.0.0.1:44649","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"77"},"signedAt":1712326158000}', X'7B0A20226964223A20226B657074222C0A202274797065223A20226D61696C222C0A202274657874223A202249742773205C5C206E61C3AF7665205C753030303020E29C8920F09F93AC220A7D');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (3, '{"headers":{"host":"127.0.0.1:38139","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"77"},"signedAt":1712326158000}', X'7B0A20226964223A202264656164222C0A202274797065223A20226D61696C222C0A202274657874223A202249742773205C5C206E61C3AF7665205C753030303020E29C8920F09F93AC220A7D');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (4, '{"headers":{"host":"127.0.0.1:34841","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"80"},"signedAt":1712326158000}', X'7B0A20226964223A202273757370656374222C0A202274797065223A20226D61696C222C0A202274657874223A202249742773205C5C206E61C3AF7665205C753030303020E29C8920F09F93AC220A7D');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (5, '{"headers":{"host":"127.0.0.1:41237","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"79"},"signedAt":1712326159000}', X'7B0A20226964223A20226C6170736564222C0A202274797065223A20226D61696C222C0A202274657874223A202249742773205C5C206E61C3AF7665205C753030303020E29C8920F09F93AC220A7D');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (6, '{"headers":{"host":"127.0.0.1:34613","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"81"},"signedAt":1712326159000,"ordered":true}', X'7B0A20226964223A20227265747279696E67222C0A202274797065223A20226D61696C222C0A202274657874223A202249742773205C5C206E61C3AF7665205C753030303020E29C8920F09F93AC220A7D');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (7, '{"headers":{"host":"127.0.0.1:36497","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"80"},"signedAt":1712326159000,"ordered":true}', X'7B0A20226964223A2022626C6F636B6564222C0A202274797065223A20226D61696C222C0A202274657874223A202249742773205C5C206E61C3AF7665205C753030303020E29C8920F09F93AC220A7D');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (8, '{"headers":{"host":"127.0.0.1:40951","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"80"},"signedAt":1712326159000}', X'7B0A20226964223A202270656E64696E67222C0A202274797065223A20226D61696C222C0A202274657874223A202249742773205C5C206E61C3AF7665205C753030303020E29C8920F09F93AC220A7D');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (9, '{"headers":{"host":"127.0.0.1:39099","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"81"},"signedAt":1712326159000}', X'7B0A20226964223A202274656E616E746564222C0A202274797065223A20226D61696C222C0A202274657874223A202249742773205C5C206E61C3AF7665205C753030303020E29C8920F09F93AC220A7D');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (10, '{"headers":{"host":"127.0.0.1:38061","connection":"keep-alive","content-type":"application/x-www-form-urlencoded","i-twilio-idempotency-token":"form","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"72"},"payload":{"MessageStatus":"sent","Body":"It''s \\ naïve \u0000 ✉ 📬"}}', X'4D6573736167655374617475733D73656E7426426F64793D4974253237732B2535432B6E6125433325414676652B2530302B2545322539432538392B254630253946253933254143');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (12, '{"headers":{}}', X'7B226964223A226F7574676F696E67222C2274797065223A22696E766F6963652E70616964222C22637265617465645F6174223A22323032342D30342D30355431343A30393A31392E3339355A222C2264617461223A7B2274657874223A2249742773205C5C206E61C3AF7665205C753030303020E29C8920F09F93AC227D7D');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (13, '{"headers":{"host":"127.0.0.1:40117","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"33"},"signedAt":1712326159000}', X'7B226964223A2273746570706564222C2274797065223A2273746570706564227D');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (14, '{"headers":{"host":"127.0.0.1:43969","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"45"},"signedAt":1712326159000,"ordered":true}', X'7B226964223A226E6577657374222C2274797065223A22757064617465222C2276657273696F6E223A322E357D');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (15, '{"headers":{"host":"127.0.0.1:44437","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"31"},"signedAt":1712326159000}', X'7B226964223A22706175736564222C2274797065223A22706175736564227D');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (17, '{"headers":{"host":"127.0.0.1:36363","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"67"},"signedAt":1712326159000}', X'7B226964223A22646F6E65222C2274797065223A226D61696C222C2274657874223A2249742773205C5C206E61C3AF7665205C753030303020E29C8920F09F93AC227D');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (18, '{"headers":{"host":"127.0.0.1:36525","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"73"},"signedAt":1712326159000}', X'7B226964223A2269676E6F726564222C2274797065223A22756E6865617264222C2274657874223A2249742773205C5C206E61C3AF7665205C753030303020E29C8920F09F93AC227D');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (20, '{"headers":{"host":"127.0.0.1:46799","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"50"},"signedAt":1712326159000}', X'7B226964223A22646F6E65222C2274797065223A226D61696C222C2274657874223A224F7468657220636F6E74656E74227D');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (21, '{"headers":{}}', X'7B226964223A2266657463686564222C2274797065223A226D61696C222C2274657874223A2249742773205C5C206E61C3AF7665205C753030303020E29C8920F09F93AC227D');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (24, '{"headers":{}}', X'7B226964223A22696E676573746564222C2274797065223A226D61696C222C2274657874223A2249742773205C5C206E61C3AF7665205C753030303020E29C8920F09F93AC227D');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (25, '{"encrypted":true}', X'8CB093600B23463A89334EE9EB65D57356A3CBD3D54ED373ED30D45C1911BEB476D24D71992EB738900764534966ED1CFA0596D585F0A48A5E8231A18048D73C0994314700F83D0B922D8E002D872287C1681022656DF9D61AED01565CB0679F25D2C5423C3B48C579FFC1432E16ECEBE500B46A09DD740774D8CE2C1D5D82C1C156BF6925181BD70410D2CEC576648CEF7CD70441237C65B6E7E09FF8D0237E0156CCE7B9DA48A81B53F829FC4BCE76A0B7C00FDA43F426DD1F924DCBBDF985A843406FBF9C81859118AF5B8235F85E110C6830670CD6E09DF698CB01F2F631C659483409C70C9BD7D5DD27312BB88097D13AAE0E8D5C540BE31E1663FC7D6206095131A5D3558ABAF38457D3C1073FA83980F3ED80BDC9ED69A3B9D19D8F390607514BE446170461D1E9CEB2C25098B4098E8C59BF70CA15E286FFC17AC334CA88C6D00AA065FF210B0DD30685E04F2A0B8F5FFFDD032A4CE49415C43DA1056CD7B1C4596D80');
INSERT INTO tmailr_webhook_events_content ("seq", "meta", "body")
VALUES (26, '{"headers":{"host":"127.0.0.1:32849","connection":"keep-alive","content-type":"application/json","accept":"*/*","accept-language":"*","sec-fetch-mode":"cors","user-agent":"node","accept-encoding":"gzip, deflate","content-length":"70"},"signedAt":1712326159000,"ordered":true}', X'7B226964223A226561726C696572222C2274797065223A226D61696C222C2274657874223A2249742773205C5C206E61C3AF7665205C753030303020E29C8920F09F93AC227D');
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
VALUES ('encrypted', 'hourly', 1712325600000, 'accepted', 1, 1712325600000, 1712325600000, '', 3289126159641);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('encrypted', 'hourly', 1712325600000, 'dead', 1, 1712325600000, 1712325600000, '', 3289126159641);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('encrypted', 'recent', 1712326140000, 'accepted', 1, 1712326140000, 1712326140000, '', 1712336959642);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('encrypted', 'recent', 1712326140000, 'dead', 1, 1712326140000, 1712326140000, '', 1712336959642);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('features', 'hourly', 1712325600000, 'accepted', 3, 1712325600000, 1712325600000, '', 3289126159470);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('features', 'hourly', 1712325600000, 'dead', 1, 1712325600000, 1712325600000, '', 3289126159470);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('features', 'hourly', 1712325600000, 'done', 1, 1712325600000, 1712325600000, '', 3289126159470);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('features', 'recent', 1712326140000, 'accepted', 3, 1712326140000, 1712326140000, '', 1712336959471);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('features', 'recent', 1712326140000, 'dead', 1, 1712326140000, 1712326140000, '', 1712336959471);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('features', 'recent', 1712326140000, 'done', 1, 1712326140000, 1712326140000, '', 1712336959471);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('kept', 'hourly', 1712325600000, '#f447207dbb308e0ce861133ccdd0b4c5', 1, 1712325600000, 1712325600000, '"unheard"', 3289126159539);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('kept', 'hourly', 1712325600000, 'accepted', 1, 1712325600000, 1712325600000, '', 3289126159539);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('kept', 'hourly', 1712325600000, 'dead', 1, 1712325600000, 1712325600000, '', 3289126159539);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('kept', 'hourly', 1712325600000, 'done', 2, 1712325600000, 1712325600000, '', 3289126159539);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('kept', 'hourly', 1712325600000, 'duplicate', 1, 1712325600000, 1712325600000, '', 3289126159539);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('kept', 'hourly', 1712325600000, 'ignored', 1, 1712325600000, 1712325600000, '', 3289126159539);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('kept', 'hourly', 1712325600000, 'reused', 1, 1712325600000, 1712325600000, '', 3289126159539);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('kept', 'recent', 1712326140000, '#f447207dbb308e0ce861133ccdd0b4c5', 1, 1712326140000, 1712326140000, '"unheard"', 1712336959540);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('kept', 'recent', 1712326140000, 'accepted', 1, 1712326140000, 1712326140000, '', 1712336959540);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('kept', 'recent', 1712326140000, 'dead', 1, 1712326140000, 1712326140000, '', 1712336959540);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('kept', 'recent', 1712326140000, 'done', 2, 1712326140000, 1712326140000, '', 1712336959540);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('kept', 'recent', 1712326140000, 'duplicate', 1, 1712326140000, 1712326140000, '', 1712336959540);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('kept', 'recent', 1712326140000, 'ignored', 1, 1712326140000, 1712326140000, '', 1712336959540);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('kept', 'recent', 1712326140000, 'reused', 1, 1712326140000, 1712326140000, '', 1712336959540);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('latest', 'hourly', 1712325600000, 'accepted', 1, 1712325600000, 1712325600000, '', 3289126159665);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('latest', 'recent', 1712326140000, 'accepted', 1, 1712326140000, 1712326140000, '', 1712336959666);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('outgoing', 'hourly', 1712325600000, 'accepted', 1, 1712325600000, 1712325600000, '', 1712930959408);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('outgoing', 'hourly/acme', 1712325600000, 'accepted', 1, 1712325600000, 1712325600000, '', 1712930959408);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('outgoing', 'recent', 1712326140000, 'accepted', 1, 1712326140000, 1712326140000, '', 1712336959409);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('outgoing', 'recent/acme', 1712325900000, 'accepted', 1, 1712325900000, 1712325900000, '', 1712336959409);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('swept', 'hourly', 1712325600000, 'accepted', 4, 1712325600000, 1712325600000, '', 3289126159610);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('swept', 'hourly', 1712325600000, 'done', 4, 1712325600000, 1712325600000, '', 3289126159610);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('swept', 'recent', 1712326140000, 'accepted', 4, 1712326140000, 1712326140000, '', 1712336959611);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('swept', 'recent', 1712326140000, 'done', 4, 1712326140000, 1712326140000, '', 1712336959611);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('tmailr', 'hourly', 1712325600000, 'accepted', 11, 1712325600000, 1712325600000, '', 1712930959388);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('tmailr', 'hourly', 1712325600000, 'dead', 1, 1712325600000, 1712325600000, '', 3289126158187);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('tmailr', 'hourly', 1712325600000, 'done', 2, 1712325600000, 1712325600000, '', 3289126158168);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('tmailr', 'hourly', 1712325600000, 'retry', 2, 1712325600000, 1712325600000, '', 1712930959388);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('tmailr', 'hourly/#dcaf6f7abdec186bd1288b1f1da10693', 1712325600000, 'accepted', 1, 1712325600000, 1712325600000, '', 3289126159340);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('tmailr', 'recent', 1712326140000, 'accepted', 11, 1712326140000, 1712326140000, '', 1712336959389);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('tmailr', 'recent', 1712326140000, 'dead', 1, 1712326140000, 1712326140000, '', 1712336958188);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('tmailr', 'recent', 1712326140000, 'done', 2, 1712326140000, 1712326140000, '', 1712336958168);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('tmailr', 'recent', 1712326140000, 'retry', 2, 1712326140000, 1712326140000, '', 1712336959389);
INSERT INTO tmailr_webhook_events_counters ("scope", "series", "at", "name", "total", "first_at", "last_at", "note", "expires_at")
VALUES ('tmailr', 'recent/#dcaf6f7abdec186bd1288b1f1da10693', 1712325900000, 'accepted', 1, 1712325900000, 1712325900000, '', 1712336959341);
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
VALUES ('tmailr', '04ad989f2729cd336404a23ff9a07ef0', 'c026c764623b', 1712326159221);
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
VALUES ('features', '#bfecad1a15f529972e538a7f20cbddcc', 2.5, NULL, 3289126159467, 3289126159467);
CREATE TABLE tmailr_webhook_events_queues (
  scope TEXT,
  queue TEXT,
  due   INTEGER NOT NULL,
  PRIMARY KEY (scope, queue)
) WITHOUT ROWID;
INSERT INTO tmailr_webhook_events_queues ("scope", "queue", "due")
VALUES ('features', 'paused||', 1712326159454);
INSERT INTO tmailr_webhook_events_queues ("scope", "queue", "due")
VALUES ('latest', 'mail||', 1712326159657);
INSERT INTO tmailr_webhook_events_queues ("scope", "queue", "due")
VALUES ('outgoing', 'invoice.paid||acme', 1712326159397);
INSERT INTO tmailr_webhook_events_queues ("scope", "queue", "due")
VALUES ('tmailr', '!mail||', 1712326159223);
INSERT INTO tmailr_webhook_events_queues ("scope", "queue", "due")
VALUES ('tmailr', 'mail||', 1712326159271);
INSERT INTO tmailr_webhook_events_queues ("scope", "queue", "due")
VALUES ('tmailr', 'mail||#dcaf6f7abdec186bd1288b1f1da10693', 1712326159331);
INSERT INTO tmailr_webhook_events_queues ("scope", "queue", "due")
VALUES ('tmailr', 'sent||', 1712326159359);
CREATE TABLE tmailr_webhook_events_tags (
  seq         INTEGER,
  tag         TEXT,
  scope       TEXT NOT NULL,
  phase       TEXT NOT NULL,
  received_at INTEGER NOT NULL,
  PRIMARY KEY (seq, tag)
) WITHOUT ROWID;
INSERT INTO tmailr_webhook_events_tags ("seq", "tag", "scope", "phase", "received_at")
VALUES (13, '#cb0345a5b3b926c4493ce6ec400de87d', 'features', 'dead', 1712326159429);
INSERT INTO tmailr_webhook_events_tags ("seq", "tag", "scope", "phase", "received_at")
VALUES (14, '#cb0345a5b3b926c4493ce6ec400de87d', 'features', 'done', 1712326159443);
INSERT INTO tmailr_webhook_events_tags ("seq", "tag", "scope", "phase", "received_at")
VALUES (15, '#cb0345a5b3b926c4493ce6ec400de87d', 'features', 'ready', 1712326159453);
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
VALUES ('encrypted', 'handlers', 'ab0eb5b53428b2bb0187a442dc5831ea', '{"key":"mail","seenAt":1712326159619,"since":1712326159619}', 3289126159620);
INSERT INTO tmailr_webhook_events_values ("scope", "set_name", "name", "value", "expires_at")
VALUES ('features', 'catch-up', 'retention', '{"retentionMs":1576800000000}', NULL);
INSERT INTO tmailr_webhook_events_values ("scope", "set_name", "name", "value", "expires_at")
VALUES ('features', 'handlers', 'ccef9975d6a5f51b8f8b4ceaae532d28', '{"key":"*","seenAt":1712326159422,"since":1712326159422}', 3289126159422);
INSERT INTO tmailr_webhook_events_values ("scope", "set_name", "name", "value", "expires_at")
VALUES ('features', 'handlers', 'f2ba8fff8443ae9dc10098e267354a91', '{"key":"stepped","seenAt":1712326159422,"since":1712326159422}', 3289126159422);
INSERT INTO tmailr_webhook_events_values ("scope", "set_name", "name", "value", "expires_at")
VALUES ('features', 'pauses', '71c2f2036b1cab8324b33bb6301f63d5', '{"type":"paused","at":1712326159416}', NULL);
INSERT INTO tmailr_webhook_events_values ("scope", "set_name", "name", "value", "expires_at")
VALUES ('kept', 'catch-up', 'retention', '{"retentionMs":1576800000000}', NULL);
INSERT INTO tmailr_webhook_events_values ("scope", "set_name", "name", "value", "expires_at")
VALUES ('kept', 'handlers', 'ab0eb5b53428b2bb0187a442dc5831ea', '{"key":"mail","seenAt":1712326159482,"since":1712326159482}', 3289126159483);
INSERT INTO tmailr_webhook_events_values ("scope", "set_name", "name", "value", "expires_at")
VALUES ('kept', 'handlers', 'c9d7867a32a7754ea99d905af1b61933', '{"key":"invoice.*","seenAt":1712326159482,"since":1712326159482}', 3289126159483);
INSERT INTO tmailr_webhook_events_values ("scope", "set_name", "name", "value", "expires_at")
VALUES ('latest', 'catch-up', 'retention', '{"retentionMs":1576800000000}', NULL);
INSERT INTO tmailr_webhook_events_values ("scope", "set_name", "name", "value", "expires_at")
VALUES ('swept', 'catch-up', 'retention', '{"retentionMs":1576800000000}', NULL);
INSERT INTO tmailr_webhook_events_values ("scope", "set_name", "name", "value", "expires_at")
VALUES ('swept', 'catch-up', 'state', '{"startedAt":1712326159554,"cursor":1712326159554,"last":{"at":1712326159566,"found":3,"missed":3},"failures":0}', NULL);
INSERT INTO tmailr_webhook_events_values ("scope", "set_name", "name", "value", "expires_at")
VALUES ('swept', 'erased', '5e24d1bc1f3764c384d0bf081aafaef1', 'true', 3289126159600);
INSERT INTO tmailr_webhook_events_values ("scope", "set_name", "name", "value", "expires_at")
VALUES ('swept', 'erased', '654e39dec7e43faa0dd1c354e9a2eb25', 'true', 3289126159598);
INSERT INTO tmailr_webhook_events_values ("scope", "set_name", "name", "value", "expires_at")
VALUES ('swept', 'handlers', 'ab0eb5b53428b2bb0187a442dc5831ea', '{"key":"mail","seenAt":1712326159549,"since":1712326159549}', 3289126159550);
INSERT INTO tmailr_webhook_events_values ("scope", "set_name", "name", "value", "expires_at")
VALUES ('tmailr', 'catch-up', 'retention', '{"retentionMs":604800000}', NULL);
INSERT INTO tmailr_webhook_events_values ("scope", "set_name", "name", "value", "expires_at")
VALUES ('tmailr', 'handlers', 'ccef9975d6a5f51b8f8b4ceaae532d28', '{"key":"*","seenAt":1712326159256,"since":1712326158092}', 3289126159257);
CREATE TRIGGER tmailr_webhook_events_added AFTER INSERT ON "tmailr_webhook_events"
WHEN new.phase IN ('done', 'ignored') BEGIN
  INSERT INTO tmailr_webhook_events_totals VALUES (new.scope, new.phase, new.tenant, 1)
  ON CONFLICT (scope, phase, tenant) DO UPDATE SET total = total + 1;
END;
CREATE TRIGGER tmailr_webhook_events_changed AFTER UPDATE OF seq, phase, size ON "tmailr_webhook_events" BEGIN
  DELETE FROM tmailr_webhook_events_content WHERE seq = old.seq AND new.size = 0;
  UPDATE tmailr_webhook_events_tags SET seq = new.seq, phase = new.phase WHERE seq = old.seq;
  UPDATE tmailr_webhook_events_totals SET total = total - 1
  WHERE scope = old.scope AND phase = old.phase AND tenant = old.tenant;
  INSERT INTO tmailr_webhook_events_totals SELECT new.scope, new.phase, new.tenant, 1
  WHERE new.phase IN ('done', 'ignored')
  ON CONFLICT (scope, phase, tenant) DO UPDATE SET total = total + 1;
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
