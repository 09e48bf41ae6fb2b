CREATE TABLE `tmailr_webhook_events` (
  `seq` bigint(20) NOT NULL AUTO_INCREMENT,
  `scope` varbinary(48) NOT NULL,
  `packed_key` varbinary(64) NOT NULL,
  `phase` enum('ready','blocked','running','claimed','done','dead') CHARACTER SET ascii COLLATE ascii_general_ci NOT NULL,
  `due` bigint(20) DEFAULT NULL,
  `token` varbinary(64) NOT NULL,
  `attempts` int(11) NOT NULL,
  `queue` varbinary(150) DEFAULT NULL,
  `type` varbinary(48) NOT NULL,
  `tenant` varbinary(48) NOT NULL,
  `received_at` decimal(13,0) NOT NULL,
  `finished_at` decimal(13,0) DEFAULT NULL,
  `order_key` varbinary(48) DEFAULT NULL,
  `version` double DEFAULT NULL,
  `error` varbinary(48) DEFAULT NULL,
  `first_failed_at` bigint(20) DEFAULT NULL,
  `last_failed_at` bigint(20) DEFAULT NULL,
  `type_hash` int(10) unsigned GENERATED ALWAYS AS (crc32(concat(`scope`,' ',`type`))) STORED,
  `tenant_hash` int(10) unsigned GENERATED ALWAYS AS (if(octet_length(`tenant`) = 0,NULL,crc32(concat(`scope`,' ',`tenant`)))) STORED,
  `tenant_phase` enum('ready','blocked','running','claimed','done','dead') CHARACTER SET ascii COLLATE ascii_general_ci GENERATED ALWAYS AS (if(octet_length(`tenant`) = 0,NULL,`phase`)) STORED,
  `tenant_time` decimal(13,0) GENERATED ALWAYS AS (if(octet_length(`tenant`) = 0,NULL,`received_at`)) STORED,
  `live_type` varbinary(48) GENERATED ALWAYS AS (if(`phase` = 'done',NULL,`type`)) STORED,
  `live_order` varbinary(102) GENERATED ALWAYS AS (if(`order_key` is null or `phase` = 'done',NULL,concat(`scope`,if(`phase` = 'dead',' dead ',' '),`order_key`))) STORED,
  `size` int(11) DEFAULT NULL,
  `summary` longblob NOT NULL,
  `history` longblob DEFAULT NULL,
  `meta` longblob DEFAULT NULL,
  `body` longblob DEFAULT NULL,
  PRIMARY KEY (`seq`),
  UNIQUE KEY `by_key` (`packed_key`,`scope`),
  KEY `by_due` (`scope`,`phase`,`queue`,`due`,`seq`,`live_type`,`tenant`,`error`,`first_failed_at`,`last_failed_at`),
  KEY `by_order` (`live_order`,`seq`),
  KEY `by_tenant` (`tenant_hash`,`tenant_phase`,`tenant_time`,`seq`),
  KEY `by_time` (`scope`,`phase`,`received_at`,`seq`,`tenant`,`error`),
  KEY `by_type` (`type_hash`,`phase`,`received_at`,`seq`)
) ENGINE=InnoDB AUTO_INCREMENT=16 DEFAULT CHARSET=latin1 COLLATE=latin1_swedish_ci ROW_FORMAT=DYNAMIC;
INSERT INTO tmailr_webhook_events (`seq`, `scope`, `packed_key`, `phase`, `due`, `token`, `attempts`, `queue`, `type`, `tenant`, `received_at`, `finished_at`, `order_key`, `version`, `error`, `first_failed_at`, `last_failed_at`, `size`, `summary`, `history`, `meta`, `body`)
VALUES (1, 'tmailr', X'08a50fb5812fc78d94b903089c89ba65', 'done', 3288767363557, 'bc1a2c7bfbaa', 1, '', 'mail', '', '1711967363548', '1711967363557', NULL, NULL, NULL, NULL, NULL, NULL, '{\"id\":\"done\",\"sum\":1884876768}', NULL, NULL, NULL);
INSERT INTO tmailr_webhook_events (`seq`, `scope`, `packed_key`, `phase`, `due`, `token`, `attempts`, `queue`, `type`, `tenant`, `received_at`, `finished_at`, `order_key`, `version`, `error`, `first_failed_at`, `last_failed_at`, `size`, `summary`, `history`, `meta`, `body`)
VALUES (2, 'tmailr', X'dbb3a072aa4b987f8f10919f5365db4a', 'done', 3288767363596, '89c390f18250', 1, '', 'mail', '', '1711967363585', '1711967363596', NULL, NULL, NULL, NULL, NULL, 337, '{\"id\":\"kept\",\"sum\":2121460588}', NULL, '{\"headers\":{\"host\":\"127.0.0.1:41193\",\"connection\":\"keep-alive\",\"content-type\":\"application/json\",\"accept\":\"*/*\",\"accept-language\":\"*\",\"sec-fetch-mode\":\"cors\",\"user-agent\":\"node\",\"accept-encoding\":\"gzip, deflate\",\"content-length\":\"77\"},\"signedAt\":1711967363000}', X'7b0a20226964223a20226b657074222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO tmailr_webhook_events (`seq`, `scope`, `packed_key`, `phase`, `due`, `token`, `attempts`, `queue`, `type`, `tenant`, `received_at`, `finished_at`, `order_key`, `version`, `error`, `first_failed_at`, `last_failed_at`, `size`, `summary`, `history`, `meta`, `body`)
VALUES (3, 'tmailr', X'84119387d5d39a480f30a1af52e47827', 'dead', NULL, '', 1, '', 'mail', '', '1711967363613', '1711967363624', NULL, NULL, '#462a4c107b2417a6', 1711967363624, 1711967363624, 337, '{\"id\":\"dead\",\"sum\":2791426294}', '[{\"attempt\":1,\"at\":\"2024-04-01T10:29:23.617Z\",\"durationMs\":0,\"error\":\"No such mailbox\"}]', '{\"headers\":{\"host\":\"127.0.0.1:45369\",\"connection\":\"keep-alive\",\"content-type\":\"application/json\",\"accept\":\"*/*\",\"accept-language\":\"*\",\"sec-fetch-mode\":\"cors\",\"user-agent\":\"node\",\"accept-encoding\":\"gzip, deflate\",\"content-length\":\"77\"},\"signedAt\":1711967363000}', X'7b0a20226964223a202264656164222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO tmailr_webhook_events (`seq`, `scope`, `packed_key`, `phase`, `due`, `token`, `attempts`, `queue`, `type`, `tenant`, `received_at`, `finished_at`, `order_key`, `version`, `error`, `first_failed_at`, `last_failed_at`, `size`, `summary`, `history`, `meta`, `body`)
VALUES (4, 'tmailr', X'04ad989f2729cd336404a23ff9a07ef0', 'ready', 1711967364675, '', 1, '!mail||', 'mail', '', '1711967363640', NULL, NULL, NULL, '#ba5383493e747b52', 1711967364675, 1711967364675, 340, '{\"id\":\"suspect\",\"sum\":1171593032}', '[{\"attempt\":1,\"at\":\"2024-04-01T10:29:24.672Z\",\"error\":\"The process died or stalled during the attempt.\",\"code\":\"lease_lost\"}]', '{\"headers\":{\"host\":\"127.0.0.1:42035\",\"connection\":\"keep-alive\",\"content-type\":\"application/json\",\"accept\":\"*/*\",\"accept-language\":\"*\",\"sec-fetch-mode\":\"cors\",\"user-agent\":\"node\",\"accept-encoding\":\"gzip, deflate\",\"content-length\":\"80\"},\"signedAt\":1711967363000}', X'7b0a20226964223a202273757370656374222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO tmailr_webhook_events (`seq`, `scope`, `packed_key`, `phase`, `due`, `token`, `attempts`, `queue`, `type`, `tenant`, `received_at`, `finished_at`, `order_key`, `version`, `error`, `first_failed_at`, `last_failed_at`, `size`, `summary`, `history`, `meta`, `body`)
VALUES (5, 'tmailr', X'd4222f96bcc1b480c053b7cbc868f565', 'running', 1711967365694, '147aa58b546a', 1, '', 'mail', '', '1711967364692', NULL, NULL, NULL, NULL, NULL, NULL, 339, '{\"id\":\"lapsed\",\"sum\":1845450010}', NULL, '{\"headers\":{\"host\":\"127.0.0.1:39333\",\"connection\":\"keep-alive\",\"content-type\":\"application/json\",\"accept\":\"*/*\",\"accept-language\":\"*\",\"sec-fetch-mode\":\"cors\",\"user-agent\":\"node\",\"accept-encoding\":\"gzip, deflate\",\"content-length\":\"79\"},\"signedAt\":1711967364000}', X'7b0a20226964223a20226c6170736564222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO tmailr_webhook_events (`seq`, `scope`, `packed_key`, `phase`, `due`, `token`, `attempts`, `queue`, `type`, `tenant`, `received_at`, `finished_at`, `order_key`, `version`, `error`, `first_failed_at`, `last_failed_at`, `size`, `summary`, `history`, `meta`, `body`)
VALUES (6, 'tmailr', X'e93c1383137b70f561817111ee12b1c0', 'ready', 1711967364725, '', 1, 'mail||', 'mail', '', '1711967364707', NULL, '#567a07466f1262c15e5660cea32ff665', NULL, '#ae83a5fea202ca8a', 1711967364724, 1711967364724, 356, '{\"id\":\"retrying\",\"sum\":1029936669}', '[{\"attempt\":1,\"at\":\"2024-04-01T10:29:24.719Z\",\"durationMs\":0,\"error\":\"The mailbox is busy\"}]', '{\"headers\":{\"host\":\"127.0.0.1:40655\",\"connection\":\"keep-alive\",\"content-type\":\"application/json\",\"accept\":\"*/*\",\"accept-language\":\"*\",\"sec-fetch-mode\":\"cors\",\"user-agent\":\"node\",\"accept-encoding\":\"gzip, deflate\",\"content-length\":\"81\"},\"signedAt\":1711967364000,\"ordered\":true}', X'7b0a20226964223a20227265747279696e67222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO tmailr_webhook_events (`seq`, `scope`, `packed_key`, `phase`, `due`, `token`, `attempts`, `queue`, `type`, `tenant`, `received_at`, `finished_at`, `order_key`, `version`, `error`, `first_failed_at`, `last_failed_at`, `size`, `summary`, `history`, `meta`, `body`)
VALUES (7, 'tmailr', X'0f488b3c0d88f5c13bf0c72a7aa9d05b', 'blocked', NULL, 'c81f6551fdbd', 0, 'mail||', 'mail', '', '1711967364740', NULL, '#567a07466f1262c15e5660cea32ff665', NULL, NULL, NULL, NULL, 355, '{\"id\":\"blocked\",\"sum\":3682478958}', NULL, '{\"headers\":{\"host\":\"127.0.0.1:34641\",\"connection\":\"keep-alive\",\"content-type\":\"application/json\",\"accept\":\"*/*\",\"accept-language\":\"*\",\"sec-fetch-mode\":\"cors\",\"user-agent\":\"node\",\"accept-encoding\":\"gzip, deflate\",\"content-length\":\"80\"},\"signedAt\":1711967364000,\"ordered\":true}', X'7b0a20226964223a2022626c6f636b6564222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO tmailr_webhook_events (`seq`, `scope`, `packed_key`, `phase`, `due`, `token`, `attempts`, `queue`, `type`, `tenant`, `received_at`, `finished_at`, `order_key`, `version`, `error`, `first_failed_at`, `last_failed_at`, `size`, `summary`, `history`, `meta`, `body`)
VALUES (8, 'tmailr', X'a0d787cb5583de772318ec70c75ae8e9', 'ready', 1711967364760, 'b80219245c58', 0, 'mail||', 'mail', '', '1711967364759', NULL, NULL, NULL, NULL, NULL, NULL, 340, '{\"id\":\"pending\",\"sum\":448871971}', NULL, '{\"headers\":{\"host\":\"127.0.0.1:44423\",\"connection\":\"keep-alive\",\"content-type\":\"application/json\",\"accept\":\"*/*\",\"accept-language\":\"*\",\"sec-fetch-mode\":\"cors\",\"user-agent\":\"node\",\"accept-encoding\":\"gzip, deflate\",\"content-length\":\"80\"},\"signedAt\":1711967364000}', X'7b0a20226964223a202270656e64696e67222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO tmailr_webhook_events (`seq`, `scope`, `packed_key`, `phase`, `due`, `token`, `attempts`, `queue`, `type`, `tenant`, `received_at`, `finished_at`, `order_key`, `version`, `error`, `first_failed_at`, `last_failed_at`, `size`, `summary`, `history`, `meta`, `body`)
VALUES (9, 'tmailr', X'95ad7fc71297614a7e046bcdff932959', 'ready', 1711967364774, '1b01117aff2f', 0, 'mail||#dcaf6f7abdec186bd1288b1f1da10693', 'mail', '#dcaf6f7abdec186bd1288b1f1da10693', '1711967364772', NULL, NULL, NULL, NULL, NULL, NULL, 341, X'7b226964223a2274656e616e746564222c2274656e616e74223a22436166c3a9204c7464222c2273756d223a3636383732373135327d', NULL, '{\"headers\":{\"host\":\"127.0.0.1:42299\",\"connection\":\"keep-alive\",\"content-type\":\"application/json\",\"accept\":\"*/*\",\"accept-language\":\"*\",\"sec-fetch-mode\":\"cors\",\"user-agent\":\"node\",\"accept-encoding\":\"gzip, deflate\",\"content-length\":\"81\"},\"signedAt\":1711967364000}', X'7b0a20226964223a202274656e616e746564222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO tmailr_webhook_events (`seq`, `scope`, `packed_key`, `phase`, `due`, `token`, `attempts`, `queue`, `type`, `tenant`, `received_at`, `finished_at`, `order_key`, `version`, `error`, `first_failed_at`, `last_failed_at`, `size`, `summary`, `history`, `meta`, `body`)
VALUES (10, 'tmailr', X'be2ec615e6f7e1e0d1ac2262bb1a885d', 'ready', 1711967364786, '194c04256e4b', 0, 'sent||', 'sent', '', '1711967364785', NULL, NULL, NULL, NULL, NULL, NULL, 430, '{\"id\":\"form\",\"sum\":2105467396}', NULL, X'7b2268656164657273223a7b22686f7374223a223132372e302e302e313a3337303837222c22636f6e6e656374696f6e223a226b6565702d616c697665222c22636f6e74656e742d74797065223a226170706c69636174696f6e2f782d7777772d666f726d2d75726c656e636f646564222c22692d7477696c696f2d6964656d706f74656e63792d746f6b656e223a22666f726d222c22616363657074223a222a2f2a222c226163636570742d6c616e6775616765223a222a222c227365632d66657463682d6d6f6465223a22636f7273222c22757365722d6167656e74223a226e6f6465222c226163636570742d656e636f64696e67223a22677a69702c206465666c617465222c22636f6e74656e742d6c656e677468223a223732227d2c227061796c6f6164223a7b224d657373616765537461747573223a2273656e74222c22426f6479223a2249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac227d7d', 'MessageStatus=sent&Body=It%27s+%5C+na%C3%AFve+%00+%E2%9C%89+%F0%9F%93%AC');
INSERT INTO tmailr_webhook_events (`seq`, `scope`, `packed_key`, `phase`, `due`, `token`, `attempts`, `queue`, `type`, `tenant`, `received_at`, `finished_at`, `order_key`, `version`, `error`, `first_failed_at`, `last_failed_at`, `size`, `summary`, `history`, `meta`, `body`)
VALUES (11, 'tmailr', X'6be9cd8981255c351f1e931fd7278489', 'claimed', 1711967365800, '02bf61638e3a', 1, '', 'mail', '', '1711967364798', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{\"id\":\"claimed\",\"sum\":2268436910}', NULL, NULL, NULL);
INSERT INTO tmailr_webhook_events (`seq`, `scope`, `packed_key`, `phase`, `due`, `token`, `attempts`, `queue`, `type`, `tenant`, `received_at`, `finished_at`, `order_key`, `version`, `error`, `first_failed_at`, `last_failed_at`, `size`, `summary`, `history`, `meta`, `body`)
VALUES (12, 'outgoing', X'b7e7242a93df605b31ce61f9f7e562b5', 'ready', 1711967364811, 'af27b94ff2e8', 0, 'invoice.paid||acme', 'invoice.paid', 'acme', '1711967364810', NULL, NULL, NULL, NULL, NULL, NULL, 142, '{\"id\":\"outgoing\",\"sum\":4039464583}', NULL, '{\"headers\":{}}', X'7b226964223a226f7574676f696e67222c2274797065223a22696e766f6963652e70616964222c22637265617465645f6174223a22323032342d30342d30315431303a32393a32342e3831305a222c2264617461223a7b2274657874223a2249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac227d7d');
INSERT INTO tmailr_webhook_events (`seq`, `scope`, `packed_key`, `phase`, `due`, `token`, `attempts`, `queue`, `type`, `tenant`, `received_at`, `finished_at`, `order_key`, `version`, `error`, `first_failed_at`, `last_failed_at`, `size`, `summary`, `history`, `meta`, `body`)
VALUES (13, 'features', X'e499121972dae36687d0e2f9c7ff218d', 'dead', NULL, '', 1, '', 'stepped', '', '1711967364848', '1711967364865', NULL, NULL, '#462a4c107b2417a6', 1711967364865, 1711967364865, 293, X'7b226964223a2273746570706564222c2274616773223a5b226f7264657220e29c89203137225d2c2273756d223a343038303230343130327d', X'5b7b226b696e64223a2273746570222c226174223a22323032342d30342d30315431303a32393a32342e3835355a222c226e616d65223a2272656365697074222c22726573756c74223a7b2274657874223a2249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac227d7d2c7b22617474656d7074223a312c226174223a22323032342d30342d30315431303a32393a32342e3835355a222c226475726174696f6e4d73223a352c226572726f72223a224e6f2073756368206d61696c626f78227d5d', '{\"headers\":{\"host\":\"127.0.0.1:40173\",\"connection\":\"keep-alive\",\"content-type\":\"application/json\",\"accept\":\"*/*\",\"accept-language\":\"*\",\"sec-fetch-mode\":\"cors\",\"user-agent\":\"node\",\"accept-encoding\":\"gzip, deflate\",\"content-length\":\"33\"},\"signedAt\":1711967364000}', '{\"id\":\"stepped\",\"type\":\"stepped\"}');
INSERT INTO tmailr_webhook_events (`seq`, `scope`, `packed_key`, `phase`, `due`, `token`, `attempts`, `queue`, `type`, `tenant`, `received_at`, `finished_at`, `order_key`, `version`, `error`, `first_failed_at`, `last_failed_at`, `size`, `summary`, `history`, `meta`, `body`)
VALUES (14, 'features', X'960fbdf3372dd7afdb31fb3a2a6d583c', 'done', 3288767364891, '75e317423394', 1, '', 'update', '', '1711967364861', '1711967364891', NULL, NULL, NULL, NULL, NULL, NULL, X'7b226964223a226e6577657374222c2274616773223a5b226f7264657220e29c89203137225d2c2273756d223a313536313835333336327d', NULL, NULL, NULL);
INSERT INTO tmailr_webhook_events (`seq`, `scope`, `packed_key`, `phase`, `due`, `token`, `attempts`, `queue`, `type`, `tenant`, `received_at`, `finished_at`, `order_key`, `version`, `error`, `first_failed_at`, `last_failed_at`, `size`, `summary`, `history`, `meta`, `body`)
VALUES (15, 'features', X'8bce30679a148b18c8f9e6d395ed72bd', 'ready', 1711967364878, 'eeda506eb3de', 0, 'paused||', 'paused', '', '1711967364876', NULL, NULL, NULL, NULL, NULL, NULL, 291, X'7b226964223a22706175736564222c2274616773223a5b226f7264657220e29c89203137225d2c2273756d223a3938333939373034327d', NULL, '{\"headers\":{\"host\":\"127.0.0.1:37703\",\"connection\":\"keep-alive\",\"content-type\":\"application/json\",\"accept\":\"*/*\",\"accept-language\":\"*\",\"sec-fetch-mode\":\"cors\",\"user-agent\":\"node\",\"accept-encoding\":\"gzip, deflate\",\"content-length\":\"31\"},\"signedAt\":1711967364000}', '{\"id\":\"paused\",\"type\":\"paused\"}');
CREATE TABLE `tmailr_webhook_events_counters` (
  `scope` varbinary(48) NOT NULL,
  `series` varbinary(64) NOT NULL,
  `period_at` bigint(20) NOT NULL,
  `name` varbinary(48) NOT NULL,
  `total` bigint(20) NOT NULL,
  `first_at` bigint(20) NOT NULL,
  `last_at` bigint(20) NOT NULL,
  `note` longblob NOT NULL,
  `expires_at` bigint(20) NOT NULL,
  PRIMARY KEY (`scope`,`series`,`period_at`,`name`),
  KEY `by_expiry` (`scope`,`expires_at`)
) ENGINE=InnoDB DEFAULT CHARSET=latin1 COLLATE=latin1_swedish_ci ROW_FORMAT=DYNAMIC;
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('features', 'hourly', 1711965600000, 'accepted', 3, 1711965600000, 1711965600000, '', 3288767364898);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('features', 'hourly', 1711965600000, 'dead', 1, 1711965600000, 1711965600000, '', 3288767364898);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('features', 'hourly', 1711965600000, 'done', 1, 1711965600000, 1711965600000, '', 3288767364898);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('features', 'recent', 1711967340000, 'accepted', 3, 1711967340000, 1711967340000, '', 1711978164900);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('features', 'recent', 1711967340000, 'dead', 1, 1711967340000, 1711967340000, '', 1711978164900);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('features', 'recent', 1711967340000, 'done', 1, 1711967340000, 1711967340000, '', 1711978164900);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('outgoing', 'hourly', 1711965600000, 'accepted', 1, 1711965600000, 1711965600000, '', 1712572164829);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('outgoing', 'hourly/acme', 1711965600000, 'accepted', 1, 1711965600000, 1711965600000, '', 1712572164829);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('outgoing', 'recent', 1711967340000, 'accepted', 1, 1711967340000, 1711967340000, '', 1711978164830);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('outgoing', 'recent/acme', 1711967100000, 'accepted', 1, 1711967100000, 1711967100000, '', 1711978164830);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('tmailr', 'hourly', 1711965600000, 'accepted', 11, 1711965600000, 1711965600000, '', 1712572164805);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('tmailr', 'hourly', 1711965600000, 'dead', 1, 1711965600000, 1711965600000, '', 3288767363630);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('tmailr', 'hourly', 1711965600000, 'done', 2, 1711965600000, 1711965600000, '', 3288767363599);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('tmailr', 'hourly', 1711965600000, 'retry', 2, 1711965600000, 1711965600000, '', 1712572164805);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('tmailr', 'hourly/#dcaf6f7abdec186bd1288b1f1da10693', 1711965600000, 'accepted', 1, 1711965600000, 1711965600000, '', 3288767364777);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('tmailr', 'recent', 1711967340000, 'accepted', 11, 1711967340000, 1711967340000, '', 1711978164807);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('tmailr', 'recent', 1711967340000, 'dead', 1, 1711967340000, 1711967340000, '', 1711978163631);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('tmailr', 'recent', 1711967340000, 'done', 2, 1711967340000, 1711967340000, '', 1711978163602);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('tmailr', 'recent', 1711967340000, 'retry', 2, 1711967340000, 1711967340000, '', 1711978164807);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('tmailr', 'recent/#dcaf6f7abdec186bd1288b1f1da10693', 1711967100000, 'accepted', 1, 1711967100000, 1711967100000, '', 1711978164778);
CREATE TABLE `tmailr_webhook_events_format` (
  `version` int(11) NOT NULL,
  `revision` int(11) NOT NULL DEFAULT 1,
  `store_id` varbinary(36) DEFAULT NULL,
  PRIMARY KEY (`version`)
) ENGINE=InnoDB DEFAULT CHARSET=latin1 COLLATE=latin1_swedish_ci;
INSERT INTO tmailr_webhook_events_format (`version`, `revision`, `store_id`)
VALUES (2, 2, 'b535a5da-f012-11ee-b8c3-02fc00000001');
CREATE TABLE `tmailr_webhook_events_locks` (
  `stripe` int(11) NOT NULL,
  PRIMARY KEY (`stripe`)
) ENGINE=InnoDB DEFAULT CHARSET=latin1 COLLATE=latin1_swedish_ci;
INSERT INTO tmailr_webhook_events_locks (`stripe`)
VALUES (37553);
INSERT INTO tmailr_webhook_events_locks (`stripe`)
VALUES (54764);
CREATE TABLE `tmailr_webhook_events_marks` (
  `scope` varbinary(48) NOT NULL,
  `lease` varbinary(129) NOT NULL,
  `packed_key` varbinary(64) NOT NULL,
  `writer` varbinary(36) DEFAULT NULL,
  `revoked_at` bigint(20) DEFAULT NULL,
  PRIMARY KEY (`scope`,`lease`)
) ENGINE=InnoDB DEFAULT CHARSET=latin1 COLLATE=latin1_swedish_ci;
INSERT INTO tmailr_webhook_events_marks (`scope`, `lease`, `packed_key`, `writer`, `revoked_at`)
VALUES ('tmailr', X'04ad989f2729cd336404a23ff9a07ef020666631636434653865393537', X'04ad989f2729cd336404a23ff9a07ef0', NULL, 1711967364668);
CREATE TABLE `tmailr_webhook_events_tags` (
  `seq` bigint(20) NOT NULL,
  `tag` varbinary(48) NOT NULL,
  `scope` varbinary(48) NOT NULL,
  `received_at` bigint(20) NOT NULL,
  PRIMARY KEY (`seq`,`tag`),
  KEY `by_tag` (`scope`,`tag`,`received_at`,`seq`)
) ENGINE=InnoDB DEFAULT CHARSET=latin1 COLLATE=latin1_swedish_ci;
INSERT INTO tmailr_webhook_events_tags (`seq`, `tag`, `scope`, `received_at`)
VALUES (13, '#cb0345a5b3b926c4493ce6ec400de87d', 'features', 1711967364848);
INSERT INTO tmailr_webhook_events_tags (`seq`, `tag`, `scope`, `received_at`)
VALUES (14, '#cb0345a5b3b926c4493ce6ec400de87d', 'features', 1711967364861);
INSERT INTO tmailr_webhook_events_tags (`seq`, `tag`, `scope`, `received_at`)
VALUES (15, '#cb0345a5b3b926c4493ce6ec400de87d', 'features', 1711967364876);
CREATE TABLE `tmailr_webhook_events_totals` (
  `scope` varbinary(48) NOT NULL,
  `tenant` varbinary(48) NOT NULL,
  `by_user` tinyint(1) NOT NULL,
  `done` bigint(20) NOT NULL,
  PRIMARY KEY (`scope`,`tenant`,`by_user`)
) ENGINE=InnoDB DEFAULT CHARSET=latin1 COLLATE=latin1_swedish_ci;
CREATE TABLE `tmailr_webhook_events_values` (
  `scope` varbinary(48) NOT NULL,
  `set_name` varbinary(48) NOT NULL,
  `name` varbinary(48) NOT NULL,
  `json` longblob DEFAULT NULL,
  `expires_at` bigint(20) DEFAULT NULL,
  PRIMARY KEY (`scope`,`set_name`,`name`),
  KEY `by_expiry` (`scope`,`expires_at`)
) ENGINE=InnoDB DEFAULT CHARSET=latin1 COLLATE=latin1_swedish_ci ROW_FORMAT=DYNAMIC;
INSERT INTO tmailr_webhook_events_values (`scope`, `set_name`, `name`, `json`, `expires_at`)
VALUES ('features', 'pauses', '71c2f2036b1cab8324b33bb6301f63d5', '{\"type\":\"paused\",\"at\":1711967364835}', NULL);
CREATE TABLE `tmailr_webhook_events_versions` (
  `scope` varbinary(48) NOT NULL,
  `order_key` varbinary(48) NOT NULL,
  `highest` double DEFAULT NULL,
  `expires_at` bigint(20) DEFAULT NULL,
  PRIMARY KEY (`scope`,`order_key`),
  KEY `by_expiry` (`scope`,`expires_at`)
) ENGINE=InnoDB DEFAULT CHARSET=latin1 COLLATE=latin1_swedish_ci;
INSERT INTO tmailr_webhook_events_versions (`scope`, `order_key`, `highest`, `expires_at`)
VALUES ('features', '#bfecad1a15f529972e538a7f20cbddcc', 2.5, 3288767364893);
