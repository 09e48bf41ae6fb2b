CREATE TABLE `tmailr_webhook_events` (
  `seq` bigint(20) NOT NULL AUTO_INCREMENT,
  `scope` varbinary(48) NOT NULL,
  `packed_key` varbinary(64) NOT NULL,
  `phase` enum('ready','blocked','running','claimed','done','dead','ignored') CHARACTER SET ascii COLLATE ascii_general_ci NOT NULL,
  `due` bigint(20) DEFAULT NULL,
  `token` varbinary(64) NOT NULL,
  `attempts` int(11) NOT NULL,
  `queue` varbinary(150) DEFAULT NULL,
  `later_queue` varbinary(150) DEFAULT NULL,
  `type` varbinary(48) NOT NULL,
  `tenant` varbinary(48) NOT NULL,
  `received_at` decimal(13,0) NOT NULL,
  `finished_at` decimal(13,0) DEFAULT NULL,
  `order_key` varbinary(48) DEFAULT NULL,
  `version` double DEFAULT NULL,
  `by_arrival` tinyint(1) DEFAULT NULL,
  `error` varbinary(48) DEFAULT NULL,
  `first_failed_at` bigint(20) DEFAULT NULL,
  `last_failed_at` bigint(20) DEFAULT NULL,
  `type_hash` int(10) unsigned GENERATED ALWAYS AS (crc32(concat(`scope`,' ',`type`))) STORED,
  `tenant_hash` int(10) unsigned GENERATED ALWAYS AS (if(octet_length(`tenant`) = 0,NULL,crc32(concat(`scope`,' ',`tenant`)))) STORED,
  `tenant_phase` enum('ready','blocked','running','claimed','done','dead','ignored') CHARACTER SET ascii COLLATE ascii_general_ci GENERATED ALWAYS AS (if(octet_length(`tenant`) = 0,NULL,`phase`)) STORED,
  `tenant_time` decimal(13,0) GENERATED ALWAYS AS (if(octet_length(`tenant`) = 0,NULL,`received_at`)) STORED,
  `live_type` varbinary(48) GENERATED ALWAYS AS (if(`phase` in ('done','ignored'),NULL,`type`)) STORED,
  `live_order` varbinary(102) GENERATED ALWAYS AS (if(`order_key` is null or `phase` = 'done',NULL,concat(`scope`,if(`phase` = 'dead',' dead ',' '),`order_key`))) STORED,
  `size` int(11) DEFAULT NULL,
  `summary` longblob NOT NULL,
  `history` longblob DEFAULT NULL,
  PRIMARY KEY (`seq`),
  UNIQUE KEY `by_id` (`packed_key`,`scope`),
  KEY `by_order` (`live_order`,`seq`),
  KEY `by_queue` (`scope`,`phase`,`queue`,`due`,`seq`,`live_type`,`tenant`,`error`,`first_failed_at`,`last_failed_at`),
  KEY `by_tenant` (`tenant_hash`,`tenant_phase`,`tenant_time`,`seq`),
  KEY `by_time` (`scope`,`phase`,`received_at`,`seq`,`tenant`,`error`),
  KEY `by_type` (`type_hash`,`phase`,`received_at`,`seq`)
) ENGINE=InnoDB AUTO_INCREMENT=28 DEFAULT CHARSET=latin1 COLLATE=latin1_swedish_ci ROW_FORMAT=DYNAMIC;
INSERT INTO tmailr_webhook_events (`seq`, `scope`, `packed_key`, `phase`, `due`, `token`, `attempts`, `queue`, `later_queue`, `type`, `tenant`, `received_at`, `finished_at`, `order_key`, `version`, `by_arrival`, `error`, `first_failed_at`, `last_failed_at`, `size`, `summary`, `history`)
VALUES (1, 'tmailr', X'08a50fb5812fc78d94b903089c89ba65', 'done', 3289126163202, '0f5bf88dbffc', 1, '', NULL, 'mail', '', '1712326163186', '1712326163202', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{\"id\":\"done\",\"retentionMs\":1576800000000,\"keep\":false,\"hash\":\"2706be5df3727323\"}', NULL);
INSERT INTO tmailr_webhook_events (`seq`, `scope`, `packed_key`, `phase`, `due`, `token`, `attempts`, `queue`, `later_queue`, `type`, `tenant`, `received_at`, `finished_at`, `order_key`, `version`, `by_arrival`, `error`, `first_failed_at`, `last_failed_at`, `size`, `summary`, `history`)
VALUES (2, 'tmailr', X'dbb3a072aa4b987f8f10919f5365db4a', 'done', 3289126163237, '619d003d4398', 1, '', NULL, 'mail', '', '1712326163230', '1712326163237', NULL, NULL, NULL, NULL, NULL, NULL, 337, '{\"id\":\"kept\",\"retentionMs\":1576800000000,\"hash\":\"328c100aa39d32f6\"}', NULL);
INSERT INTO tmailr_webhook_events (`seq`, `scope`, `packed_key`, `phase`, `due`, `token`, `attempts`, `queue`, `later_queue`, `type`, `tenant`, `received_at`, `finished_at`, `order_key`, `version`, `by_arrival`, `error`, `first_failed_at`, `last_failed_at`, `size`, `summary`, `history`)
VALUES (3, 'tmailr', X'84119387d5d39a480f30a1af52e47827', 'dead', NULL, '', 1, '', NULL, 'mail', '', '1712326163258', '1712326163266', NULL, NULL, NULL, '#462a4c107b2417a6', 1712326163266, 1712326163266, 337, '{\"id\":\"dead\",\"retentionMs\":1576800000000,\"hash\":\"e19c785e75ee55ab\"}', '[{\"attempt\":1,\"at\":\"2024-04-05T14:09:23.263Z\",\"durationMs\":0,\"error\":\"No such mailbox\",\"errorClass\":\"PermanentError\",\"stack\":\"PermanentError: No such mailbox\\n    at handler (app.js:1:1)\"}]');
INSERT INTO tmailr_webhook_events (`seq`, `scope`, `packed_key`, `phase`, `due`, `token`, `attempts`, `queue`, `later_queue`, `type`, `tenant`, `received_at`, `finished_at`, `order_key`, `version`, `by_arrival`, `error`, `first_failed_at`, `last_failed_at`, `size`, `summary`, `history`)
VALUES (4, 'tmailr', X'04ad989f2729cd336404a23ff9a07ef0', 'ready', 1712326164328, '', 1, '!mail||', NULL, 'mail', '', '1712326163292', NULL, NULL, NULL, NULL, '#ba5383493e747b52', 1712326164328, 1712326164328, 340, '{\"id\":\"suspect\",\"retentionMs\":1576800000000,\"hash\":\"ead0dc49e6e54b8f\"}', '[{\"attempt\":1,\"at\":\"2024-04-05T14:09:24.324Z\",\"error\":\"The process died or stalled during the attempt.\",\"code\":\"lease_lost\"}]');
INSERT INTO tmailr_webhook_events (`seq`, `scope`, `packed_key`, `phase`, `due`, `token`, `attempts`, `queue`, `later_queue`, `type`, `tenant`, `received_at`, `finished_at`, `order_key`, `version`, `by_arrival`, `error`, `first_failed_at`, `last_failed_at`, `size`, `summary`, `history`)
VALUES (5, 'tmailr', X'd4222f96bcc1b480c053b7cbc868f565', 'running', 1712326165367, 'f7e3080b3d5d', 1, '', NULL, 'mail', '', '1712326164363', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 339, '{\"id\":\"lapsed\",\"retentionMs\":1576800000000,\"hash\":\"1ba23d1d5e4632dc\"}', NULL);
INSERT INTO tmailr_webhook_events (`seq`, `scope`, `packed_key`, `phase`, `due`, `token`, `attempts`, `queue`, `later_queue`, `type`, `tenant`, `received_at`, `finished_at`, `order_key`, `version`, `by_arrival`, `error`, `first_failed_at`, `last_failed_at`, `size`, `summary`, `history`)
VALUES (6, 'tmailr', X'e93c1383137b70f561817111ee12b1c0', 'ready', 1712326164422, '', 1, NULL, 'mail||', 'mail', '', '1712326164401', NULL, '#567a07466f1262c15e5660cea32ff665', NULL, NULL, '#ae83a5fea202ca8a', 1712326164421, 1712326164421, 356, '{\"id\":\"retrying\",\"retentionMs\":1576800000000,\"hash\":\"3bae54c7cd5201ce\"}', '[{\"attempt\":1,\"at\":\"2024-04-05T14:09:24.414Z\",\"durationMs\":0,\"error\":\"The mailbox is busy\",\"errorClass\":\"Error\",\"stack\":\"Error: The mailbox is busy\\n    at handler (app.js:1:1)\"}]');
INSERT INTO tmailr_webhook_events (`seq`, `scope`, `packed_key`, `phase`, `due`, `token`, `attempts`, `queue`, `later_queue`, `type`, `tenant`, `received_at`, `finished_at`, `order_key`, `version`, `by_arrival`, `error`, `first_failed_at`, `last_failed_at`, `size`, `summary`, `history`)
VALUES (7, 'tmailr', X'0f488b3c0d88f5c13bf0c72a7aa9d05b', 'blocked', NULL, '28e995348f9f', 0, 'mail||', NULL, 'mail', '', '1712326164456', NULL, '#567a07466f1262c15e5660cea32ff665', NULL, NULL, NULL, NULL, NULL, 355, '{\"id\":\"blocked\",\"retentionMs\":1576800000000,\"hash\":\"61533902248d41dd\"}', NULL);
INSERT INTO tmailr_webhook_events (`seq`, `scope`, `packed_key`, `phase`, `due`, `token`, `attempts`, `queue`, `later_queue`, `type`, `tenant`, `received_at`, `finished_at`, `order_key`, `version`, `by_arrival`, `error`, `first_failed_at`, `last_failed_at`, `size`, `summary`, `history`)
VALUES (8, 'tmailr', X'a0d787cb5583de772318ec70c75ae8e9', 'ready', 1712326164484, '95711e8a714b', 0, 'mail||', NULL, 'mail', '', '1712326164479', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 340, '{\"id\":\"pending\",\"retentionMs\":1576800000000,\"hash\":\"f923e6035ee9e274\"}', NULL);
INSERT INTO tmailr_webhook_events (`seq`, `scope`, `packed_key`, `phase`, `due`, `token`, `attempts`, `queue`, `later_queue`, `type`, `tenant`, `received_at`, `finished_at`, `order_key`, `version`, `by_arrival`, `error`, `first_failed_at`, `last_failed_at`, `size`, `summary`, `history`)
VALUES (9, 'tmailr', X'95ad7fc71297614a7e046bcdff932959', 'ready', 1712326164505, '25c79f13d73c', 0, 'mail||#dcaf6f7abdec186bd1288b1f1da10693', NULL, 'mail', '#dcaf6f7abdec186bd1288b1f1da10693', '1712326164498', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 341, X'7b226964223a2274656e616e746564222c2274656e616e74223a22436166c3a9204c7464222c22726574656e74696f6e4d73223a313537363830303030303030302c2268617368223a2263636535636438356436623038383264227d', NULL);
INSERT INTO tmailr_webhook_events (`seq`, `scope`, `packed_key`, `phase`, `due`, `token`, `attempts`, `queue`, `later_queue`, `type`, `tenant`, `received_at`, `finished_at`, `order_key`, `version`, `by_arrival`, `error`, `first_failed_at`, `last_failed_at`, `size`, `summary`, `history`)
VALUES (10, 'tmailr', X'be2ec615e6f7e1e0d1ac2262bb1a885d', 'ready', 1712326164537, '2ac913c18b81', 0, 'sent||', NULL, 'sent', '', '1712326164534', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 430, '{\"id\":\"form\",\"retentionMs\":1576800000000}', NULL);
INSERT INTO tmailr_webhook_events (`seq`, `scope`, `packed_key`, `phase`, `due`, `token`, `attempts`, `queue`, `later_queue`, `type`, `tenant`, `received_at`, `finished_at`, `order_key`, `version`, `by_arrival`, `error`, `first_failed_at`, `last_failed_at`, `size`, `summary`, `history`)
VALUES (11, 'tmailr', X'6be9cd8981255c351f1e931fd7278489', 'claimed', 1712326165566, '2ee824ebe112', 1, '', NULL, 'mail', '', '1712326164555', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{\"id\":\"claimed\",\"retentionMs\":604800000,\"hash\":\"82e0645a150f8f74\",\"route\":true}', NULL);
INSERT INTO tmailr_webhook_events (`seq`, `scope`, `packed_key`, `phase`, `due`, `token`, `attempts`, `queue`, `later_queue`, `type`, `tenant`, `received_at`, `finished_at`, `order_key`, `version`, `by_arrival`, `error`, `first_failed_at`, `last_failed_at`, `size`, `summary`, `history`)
VALUES (12, 'outgoing', X'b7e7242a93df605b31ce61f9f7e562b5', 'ready', 1712326164589, 'b13b38221de4', 0, 'invoice.paid||acme', NULL, 'invoice.paid', 'acme', '1712326164588', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 142, '{\"id\":\"outgoing\",\"hash\":\"0649246f402b0a67\"}', NULL);
INSERT INTO tmailr_webhook_events (`seq`, `scope`, `packed_key`, `phase`, `due`, `token`, `attempts`, `queue`, `later_queue`, `type`, `tenant`, `received_at`, `finished_at`, `order_key`, `version`, `by_arrival`, `error`, `first_failed_at`, `last_failed_at`, `size`, `summary`, `history`)
VALUES (13, 'features', X'e499121972dae36687d0e2f9c7ff218d', 'dead', NULL, '', 1, '', NULL, 'stepped', '', '1712326164644', '1712326164677', NULL, NULL, NULL, '#462a4c107b2417a6', 1712326164677, 1712326164677, 293, X'7b226964223a2273746570706564222c2274616773223a5b226f7264657220e29c89203137225d2c22726574656e74696f6e4d73223a313537363830303030303030302c2268617368223a2232323163666331643030623738323465227d', X'5b7b226b696e64223a2273746570222c226174223a22323032342d30342d30355431343a30393a32342e3635385a222c226e616d65223a2272656365697074222c22726573756c74223a7b2274657874223a2249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac227d7d2c7b22617474656d7074223a312c226174223a22323032342d30342d30355431343a30393a32342e3635385a222c226475726174696f6e4d73223a31332c226572726f72223a224e6f2073756368206d61696c626f78222c226572726f72436c617373223a225065726d616e656e744572726f72222c22737461636b223a225065726d616e656e744572726f723a204e6f2073756368206d61696c626f785c6e2020202061742068616e646c657220286170702e6a733a313a3129227d5d');
INSERT INTO tmailr_webhook_events (`seq`, `scope`, `packed_key`, `phase`, `due`, `token`, `attempts`, `queue`, `later_queue`, `type`, `tenant`, `received_at`, `finished_at`, `order_key`, `version`, `by_arrival`, `error`, `first_failed_at`, `last_failed_at`, `size`, `summary`, `history`)
VALUES (14, 'features', X'960fbdf3372dd7afdb31fb3a2a6d583c', 'done', 3289126164705, '948e19fd215d', 1, '', NULL, 'update', '', '1712326164670', '1712326164705', '#bfecad1a15f529972e538a7f20cbddcc', 2.5, NULL, NULL, NULL, NULL, 320, X'7b226964223a226e6577657374222c2274616773223a5b226f7264657220e29c89203137225d2c22726574656e74696f6e4d73223a313537363830303030303030302c2268617368223a2230653336356238386133666438373232227d', NULL);
INSERT INTO tmailr_webhook_events (`seq`, `scope`, `packed_key`, `phase`, `due`, `token`, `attempts`, `queue`, `later_queue`, `type`, `tenant`, `received_at`, `finished_at`, `order_key`, `version`, `by_arrival`, `error`, `first_failed_at`, `last_failed_at`, `size`, `summary`, `history`)
VALUES (15, 'features', X'8bce30679a148b18c8f9e6d395ed72bd', 'ready', 1712326164701, 'd0142da0fe84', 0, 'paused||', NULL, 'paused', '', '1712326164693', NULL, NULL, NULL, NULL, NULL, NULL, NULL, 291, X'7b226964223a22706175736564222c2274616773223a5b226f7264657220e29c89203137225d2c22726574656e74696f6e4d73223a313537363830303030303030302c2268617368223a2234346332383739653835383035646438227d', NULL);
INSERT INTO tmailr_webhook_events (`seq`, `scope`, `packed_key`, `phase`, `due`, `token`, `attempts`, `queue`, `later_queue`, `type`, `tenant`, `received_at`, `finished_at`, `order_key`, `version`, `by_arrival`, `error`, `first_failed_at`, `last_failed_at`, `size`, `summary`, `history`)
VALUES (17, 'kept', X'a9cc116bc3f7a21a25f6428be428ff3b', 'done', 3289126164796, '9a184b689199', 1, '', NULL, 'mail', '', '1712326164719', '1712326164796', NULL, NULL, NULL, NULL, NULL, NULL, 327, '{\"id\":\"done\",\"retentionMs\":1576800000000,\"hash\":\"3c0de457207c195f\"}', X'5b7b226b696e64223a227265706c6179222c226174223a22323032342d30342d30355431343a30393a32342e3737315a222c226163746f72223a225a6fc3ab227d5d');
INSERT INTO tmailr_webhook_events (`seq`, `scope`, `packed_key`, `phase`, `due`, `token`, `attempts`, `queue`, `later_queue`, `type`, `tenant`, `received_at`, `finished_at`, `order_key`, `version`, `by_arrival`, `error`, `first_failed_at`, `last_failed_at`, `size`, `summary`, `history`)
VALUES (18, 'kept', X'f7b99f2745fbb951103da4f557418123', 'ignored', 3289126164800, '29a8c8c07f09', 0, '', NULL, 'unheard', '', '1712326164799', '1712326164800', NULL, NULL, NULL, NULL, NULL, NULL, 333, '{\"id\":\"ignored\",\"retentionMs\":1576800000000,\"hash\":\"4d00de4d27fac1ea\"}', '');
INSERT INTO tmailr_webhook_events (`seq`, `scope`, `packed_key`, `phase`, `due`, `token`, `attempts`, `queue`, `later_queue`, `type`, `tenant`, `received_at`, `finished_at`, `order_key`, `version`, `by_arrival`, `error`, `first_failed_at`, `last_failed_at`, `size`, `summary`, `history`)
VALUES (21, 'kept', X'd241c6a970edc4a8898dcd38dec95fcd', 'dead', 3289126164816, '18d2f49159e4', 0, '', NULL, 'mail', '', '1712326164809', '1712326164816', NULL, NULL, NULL, 'id_conflict', 1712326164816, 1712326164816, 310, '{\"id\":\"done:9509a15bc389afb1\",\"retentionMs\":1576800000000,\"hash\":\"9509a15bc389afb1\",\"doubt\":\"id_conflict\"}', '[{\"attempt\":0,\"at\":\"2024-04-05T14:09:24.815Z\",\"error\":\"An event came with a known id and other content, so it was kept and not run. If it is a different event, replay it, and set `eventId` to something that tells such events apart.\",\"code\":\"id_conflict\",\"stack\":\"WebhookError: An event came with a known id and other content, so it was kept and not run. If it is a different event, replay it, and set `eventId` to something that tells such events apart.\\n    at handler (app.js:1:1)\"}]');
INSERT INTO tmailr_webhook_events (`seq`, `scope`, `packed_key`, `phase`, `due`, `token`, `attempts`, `queue`, `later_queue`, `type`, `tenant`, `received_at`, `finished_at`, `order_key`, `version`, `by_arrival`, `error`, `first_failed_at`, `last_failed_at`, `size`, `summary`, `history`)
VALUES (22, 'swept', X'b8f3e1429a82dd93842b048946ce905f', 'done', 3289126164860, '2fbffadf2fd6', 1, '', NULL, 'mail', '', '1712326164855', '1712326164860', NULL, NULL, NULL, NULL, NULL, NULL, 84, '{\"id\":\"fetched\",\"retentionMs\":1576800000000,\"origin\":\"fetched\"}', NULL);
INSERT INTO tmailr_webhook_events (`seq`, `scope`, `packed_key`, `phase`, `due`, `token`, `attempts`, `queue`, `later_queue`, `type`, `tenant`, `received_at`, `finished_at`, `order_key`, `version`, `by_arrival`, `error`, `first_failed_at`, `last_failed_at`, `size`, `summary`, `history`)
VALUES (24, 'swept', X'5e24d1bc1f3764c384d0bf081aafaef1', 'done', 3289126164860, '3bdf3870eed7', 1, '', NULL, 'mail', '', '1712326164855', '1712326164860', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{\"id\":\"redacted\",\"retentionMs\":1576800000000,\"origin\":\"fetched\"}', '[{\"kind\":\"redacted\",\"at\":\"2024-04-05T14:09:24.896Z\"}]');
INSERT INTO tmailr_webhook_events (`seq`, `scope`, `packed_key`, `phase`, `due`, `token`, `attempts`, `queue`, `later_queue`, `type`, `tenant`, `received_at`, `finished_at`, `order_key`, `version`, `by_arrival`, `error`, `first_failed_at`, `last_failed_at`, `size`, `summary`, `history`)
VALUES (25, 'swept', X'c16a5fa051776f6dae81735a5a6eb9a9', 'done', 3289126164888, 'db34ea51bde7', 1, '', NULL, 'mail', '', '1712326164885', '1712326164888', NULL, NULL, NULL, NULL, NULL, NULL, 85, '{\"id\":\"ingested\",\"retentionMs\":1576800000000,\"origin\":\"ingested\"}', NULL);
INSERT INTO tmailr_webhook_events (`seq`, `scope`, `packed_key`, `phase`, `due`, `token`, `attempts`, `queue`, `later_queue`, `type`, `tenant`, `received_at`, `finished_at`, `order_key`, `version`, `by_arrival`, `error`, `first_failed_at`, `last_failed_at`, `size`, `summary`, `history`)
VALUES (26, 'encrypted', X'caaa19f509d1e57976440a6acf3b1575', 'dead', NULL, '', 1, '', NULL, 'mail', '', '1712326164911', '1712326164937', NULL, NULL, NULL, '#462a4c107b2417a6', 1712326164937, 1712326164937, 377, '{\"id\":\"private\",\"retentionMs\":1576800000000,\"hash\":\"d922b286202cc940\"}', '[{\"kind\":\"step\",\"at\":\"2024-04-05T14:09:24.921Z\",\"name\":\"receipt\",\"encrypted\":{\"result\":\"47viyhWeKM5MS4U8msJcrtknr8i0LnCBc0AbPYnb0XJiOqWDKNVIKVisZ76LOsCt5PlV0yIJotwaoOmolcR9MoE4zH6t\"}},{\"attempt\":1,\"at\":\"2024-04-05T14:09:24.921Z\",\"durationMs\":7,\"errorClass\":\"PermanentError\",\"encrypted\":{\"error\":\"O9AYz0GrSgWd574X1v8oLUlOZTHjTTEk1KzxH8KwTQPkiD3UMy/cIh1Z1Ll7\",\"stack\":\"RGQwcJGh+SpkDOEyR71BVlcS43S0HuldeGMJF+dFN0fRR4NaO3k017OINHRkkWwfsjE0q7ugzaA/k75KZKtR5gXNy9N0nKhKPo65QbWqIPl4k83dpkdmV7Ot\"}}]');
INSERT INTO tmailr_webhook_events (`seq`, `scope`, `packed_key`, `phase`, `due`, `token`, `attempts`, `queue`, `later_queue`, `type`, `tenant`, `received_at`, `finished_at`, `order_key`, `version`, `by_arrival`, `error`, `first_failed_at`, `last_failed_at`, `size`, `summary`, `history`)
VALUES (27, 'latest', X'3896ba383df726525d03133eaf797422', 'ready', 1712326164979, '0331f4484cee', 0, 'mail||', NULL, 'mail', '', '1712326164957', NULL, '#bfecad1a15f529972e538a7f20cbddcc', 1712326164979, 1, NULL, NULL, NULL, 345, '{\"id\":\"earlier\",\"retentionMs\":1576800000000,\"hash\":\"a81e517395decd8d\"}', NULL);
CREATE TABLE `tmailr_webhook_events_content` (
  `seq` bigint(20) NOT NULL,
  `meta` longblob NOT NULL,
  `body` longblob NOT NULL,
  PRIMARY KEY (`seq`)
) ENGINE=InnoDB DEFAULT CHARSET=latin1 COLLATE=latin1_swedish_ci ROW_FORMAT=DYNAMIC;
INSERT INTO tmailr_webhook_events_content (`seq`, `meta`, `body`)
VALUES (2, '{\"headers\":{\"host\":\"127.0.0.1:37083\",\"connection\":\"keep-alive\",\"content-type\":\"application/json\",\"accept\":\"*/*\",\"accept-language\":\"*\",\"sec-fetch-mode\":\"cors\",\"user-agent\":\"node\",\"accept-encoding\":\"gzip, deflate\",\"content-length\":\"77\"},\"signedAt\":1712326163000}', X'7b0a20226964223a20226b657074222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO tmailr_webhook_events_content (`seq`, `meta`, `body`)
VALUES (3, '{\"headers\":{\"host\":\"127.0.0.1:45703\",\"connection\":\"keep-alive\",\"content-type\":\"application/json\",\"accept\":\"*/*\",\"accept-language\":\"*\",\"sec-fetch-mode\":\"cors\",\"user-agent\":\"node\",\"accept-encoding\":\"gzip, deflate\",\"content-length\":\"77\"},\"signedAt\":1712326163000}', X'7b0a20226964223a202264656164222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO tmailr_webhook_events_content (`seq`, `meta`, `body`)
VALUES (4, '{\"headers\":{\"host\":\"127.0.0.1:39943\",\"connection\":\"keep-alive\",\"content-type\":\"application/json\",\"accept\":\"*/*\",\"accept-language\":\"*\",\"sec-fetch-mode\":\"cors\",\"user-agent\":\"node\",\"accept-encoding\":\"gzip, deflate\",\"content-length\":\"80\"},\"signedAt\":1712326163000}', X'7b0a20226964223a202273757370656374222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO tmailr_webhook_events_content (`seq`, `meta`, `body`)
VALUES (5, '{\"headers\":{\"host\":\"127.0.0.1:45789\",\"connection\":\"keep-alive\",\"content-type\":\"application/json\",\"accept\":\"*/*\",\"accept-language\":\"*\",\"sec-fetch-mode\":\"cors\",\"user-agent\":\"node\",\"accept-encoding\":\"gzip, deflate\",\"content-length\":\"79\"},\"signedAt\":1712326164000}', X'7b0a20226964223a20226c6170736564222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO tmailr_webhook_events_content (`seq`, `meta`, `body`)
VALUES (6, '{\"headers\":{\"host\":\"127.0.0.1:43327\",\"connection\":\"keep-alive\",\"content-type\":\"application/json\",\"accept\":\"*/*\",\"accept-language\":\"*\",\"sec-fetch-mode\":\"cors\",\"user-agent\":\"node\",\"accept-encoding\":\"gzip, deflate\",\"content-length\":\"81\"},\"signedAt\":1712326164000,\"ordered\":true}', X'7b0a20226964223a20227265747279696e67222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO tmailr_webhook_events_content (`seq`, `meta`, `body`)
VALUES (7, '{\"headers\":{\"host\":\"127.0.0.1:37169\",\"connection\":\"keep-alive\",\"content-type\":\"application/json\",\"accept\":\"*/*\",\"accept-language\":\"*\",\"sec-fetch-mode\":\"cors\",\"user-agent\":\"node\",\"accept-encoding\":\"gzip, deflate\",\"content-length\":\"80\"},\"signedAt\":1712326164000,\"ordered\":true}', X'7b0a20226964223a2022626c6f636b6564222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO tmailr_webhook_events_content (`seq`, `meta`, `body`)
VALUES (8, '{\"headers\":{\"host\":\"127.0.0.1:39711\",\"connection\":\"keep-alive\",\"content-type\":\"application/json\",\"accept\":\"*/*\",\"accept-language\":\"*\",\"sec-fetch-mode\":\"cors\",\"user-agent\":\"node\",\"accept-encoding\":\"gzip, deflate\",\"content-length\":\"80\"},\"signedAt\":1712326164000}', X'7b0a20226964223a202270656e64696e67222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO tmailr_webhook_events_content (`seq`, `meta`, `body`)
VALUES (9, '{\"headers\":{\"host\":\"127.0.0.1:34973\",\"connection\":\"keep-alive\",\"content-type\":\"application/json\",\"accept\":\"*/*\",\"accept-language\":\"*\",\"sec-fetch-mode\":\"cors\",\"user-agent\":\"node\",\"accept-encoding\":\"gzip, deflate\",\"content-length\":\"81\"},\"signedAt\":1712326164000}', X'7b0a20226964223a202274656e616e746564222c0a202274797065223a20226d61696c222c0a202274657874223a202249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac220a7d');
INSERT INTO tmailr_webhook_events_content (`seq`, `meta`, `body`)
VALUES (10, X'7b2268656164657273223a7b22686f7374223a223132372e302e302e313a3333373135222c22636f6e6e656374696f6e223a226b6565702d616c697665222c22636f6e74656e742d74797065223a226170706c69636174696f6e2f782d7777772d666f726d2d75726c656e636f646564222c22692d7477696c696f2d6964656d706f74656e63792d746f6b656e223a22666f726d222c22616363657074223a222a2f2a222c226163636570742d6c616e6775616765223a222a222c227365632d66657463682d6d6f6465223a22636f7273222c22757365722d6167656e74223a226e6f6465222c226163636570742d656e636f64696e67223a22677a69702c206465666c617465222c22636f6e74656e742d6c656e677468223a223732227d2c227061796c6f6164223a7b224d657373616765537461747573223a2273656e74222c22426f6479223a2249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac227d7d', 'MessageStatus=sent&Body=It%27s+%5C+na%C3%AFve+%00+%E2%9C%89+%F0%9F%93%AC');
INSERT INTO tmailr_webhook_events_content (`seq`, `meta`, `body`)
VALUES (12, '{\"headers\":{}}', X'7b226964223a226f7574676f696e67222c2274797065223a22696e766f6963652e70616964222c22637265617465645f6174223a22323032342d30342d30355431343a30393a32342e3538385a222c2264617461223a7b2274657874223a2249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac227d7d');
INSERT INTO tmailr_webhook_events_content (`seq`, `meta`, `body`)
VALUES (13, '{\"headers\":{\"host\":\"127.0.0.1:36493\",\"connection\":\"keep-alive\",\"content-type\":\"application/json\",\"accept\":\"*/*\",\"accept-language\":\"*\",\"sec-fetch-mode\":\"cors\",\"user-agent\":\"node\",\"accept-encoding\":\"gzip, deflate\",\"content-length\":\"33\"},\"signedAt\":1712326164000}', '{\"id\":\"stepped\",\"type\":\"stepped\"}');
INSERT INTO tmailr_webhook_events_content (`seq`, `meta`, `body`)
VALUES (14, '{\"headers\":{\"host\":\"127.0.0.1:44087\",\"connection\":\"keep-alive\",\"content-type\":\"application/json\",\"accept\":\"*/*\",\"accept-language\":\"*\",\"sec-fetch-mode\":\"cors\",\"user-agent\":\"node\",\"accept-encoding\":\"gzip, deflate\",\"content-length\":\"45\"},\"signedAt\":1712326164000,\"ordered\":true}', '{\"id\":\"newest\",\"type\":\"update\",\"version\":2.5}');
INSERT INTO tmailr_webhook_events_content (`seq`, `meta`, `body`)
VALUES (15, '{\"headers\":{\"host\":\"127.0.0.1:46527\",\"connection\":\"keep-alive\",\"content-type\":\"application/json\",\"accept\":\"*/*\",\"accept-language\":\"*\",\"sec-fetch-mode\":\"cors\",\"user-agent\":\"node\",\"accept-encoding\":\"gzip, deflate\",\"content-length\":\"31\"},\"signedAt\":1712326164000}', '{\"id\":\"paused\",\"type\":\"paused\"}');
INSERT INTO tmailr_webhook_events_content (`seq`, `meta`, `body`)
VALUES (17, '{\"headers\":{\"host\":\"127.0.0.1:35905\",\"connection\":\"keep-alive\",\"content-type\":\"application/json\",\"accept\":\"*/*\",\"accept-language\":\"*\",\"sec-fetch-mode\":\"cors\",\"user-agent\":\"node\",\"accept-encoding\":\"gzip, deflate\",\"content-length\":\"67\"},\"signedAt\":1712326164000}', X'7b226964223a22646f6e65222c2274797065223a226d61696c222c2274657874223a2249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac227d');
INSERT INTO tmailr_webhook_events_content (`seq`, `meta`, `body`)
VALUES (18, '{\"headers\":{\"host\":\"127.0.0.1:33637\",\"connection\":\"keep-alive\",\"content-type\":\"application/json\",\"accept\":\"*/*\",\"accept-language\":\"*\",\"sec-fetch-mode\":\"cors\",\"user-agent\":\"node\",\"accept-encoding\":\"gzip, deflate\",\"content-length\":\"73\"},\"signedAt\":1712326164000}', X'7b226964223a2269676e6f726564222c2274797065223a22756e6865617264222c2274657874223a2249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac227d');
INSERT INTO tmailr_webhook_events_content (`seq`, `meta`, `body`)
VALUES (21, '{\"headers\":{\"host\":\"127.0.0.1:36479\",\"connection\":\"keep-alive\",\"content-type\":\"application/json\",\"accept\":\"*/*\",\"accept-language\":\"*\",\"sec-fetch-mode\":\"cors\",\"user-agent\":\"node\",\"accept-encoding\":\"gzip, deflate\",\"content-length\":\"50\"},\"signedAt\":1712326164000}', '{\"id\":\"done\",\"type\":\"mail\",\"text\":\"Other content\"}');
INSERT INTO tmailr_webhook_events_content (`seq`, `meta`, `body`)
VALUES (22, '{\"headers\":{}}', X'7b226964223a2266657463686564222c2274797065223a226d61696c222c2274657874223a2249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac227d');
INSERT INTO tmailr_webhook_events_content (`seq`, `meta`, `body`)
VALUES (25, '{\"headers\":{}}', X'7b226964223a22696e676573746564222c2274797065223a226d61696c222c2274657874223a2249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac227d');
INSERT INTO tmailr_webhook_events_content (`seq`, `meta`, `body`)
VALUES (26, '{\"encrypted\":true}', X'af248b7f157352c5e7815044d93af14eb5d27b85d3310736f733068ec74d6b3c4c2af2f532dd4525bcfe867d8f655dc0779e4e82c05aabe56a2ec3321bc6cce163da2b19f08d8dc571986d0a4c0ab285da896d4ff1b1891fe01ed9c432113909a331d616e885e0330d1a152d5c58700d8cfa9e159888066ef7516392a8d1b92d210132dd8d49305f5637e8b88809a52d589210ace113a3554f12d7b3319a88674aee83a1b81e08fac72ab25338039a1e0c09882446ea85bd6f6182db9b6cde466b27a1570aa50e15bfca521efbb4772d00ef6dec183760ece2042632442d8fdf4a88e55435a82ce59b0d62af9eda2d634492334fecc608794ce367fad4966e1b98f6e377a1fe98f144bfe04f8e68caf30f741a2e5231eeb846d815bcfbdad32768ada30e498b752e4eef0b386c6096cd7b1e7fd24608745bdee39e314c5c3b0ed2f92395f493a7f705aea8b775f0b7c4ee3b71cd7b8f3e23e2d7d61f5b95ad08fcf3d71e7191d4');
INSERT INTO tmailr_webhook_events_content (`seq`, `meta`, `body`)
VALUES (27, '{\"headers\":{\"host\":\"127.0.0.1:32939\",\"connection\":\"keep-alive\",\"content-type\":\"application/json\",\"accept\":\"*/*\",\"accept-language\":\"*\",\"sec-fetch-mode\":\"cors\",\"user-agent\":\"node\",\"accept-encoding\":\"gzip, deflate\",\"content-length\":\"70\"},\"signedAt\":1712326164000,\"ordered\":true}', X'7b226964223a226561726c696572222c2274797065223a226d61696c222c2274657874223a2249742773205c5c206e61c3af7665205c753030303020e29c8920f09f93ac227d');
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
VALUES ('encrypted', 'hourly', 1712325600000, 'accepted', 1, 1712325600000, 1712325600000, '', 3289126164930);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('encrypted', 'hourly', 1712325600000, 'dead', 1, 1712325600000, 1712325600000, '', 3289126164948);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('encrypted', 'recent', 1712326140000, 'accepted', 1, 1712326140000, 1712326140000, '', 1712336964936);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('encrypted', 'recent', 1712326140000, 'dead', 1, 1712326140000, 1712326140000, '', 1712336964949);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('features', 'hourly', 1712325600000, 'accepted', 3, 1712325600000, 1712325600000, '', 3289126164711);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('features', 'hourly', 1712325600000, 'dead', 1, 1712325600000, 1712325600000, '', 3289126164711);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('features', 'hourly', 1712325600000, 'done', 1, 1712325600000, 1712325600000, '', 3289126164711);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('features', 'recent', 1712326140000, 'accepted', 3, 1712326140000, 1712326140000, '', 1712336964712);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('features', 'recent', 1712326140000, 'dead', 1, 1712326140000, 1712326140000, '', 1712336964712);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('features', 'recent', 1712326140000, 'done', 1, 1712326140000, 1712326140000, '', 1712336964712);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('kept', 'hourly', 1712325600000, '#f447207dbb308e0ce861133ccdd0b4c5', 1, 1712325600000, 1712325600000, '\"unheard\"', 3289126164819);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('kept', 'hourly', 1712325600000, 'accepted', 1, 1712325600000, 1712325600000, '', 3289126164756);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('kept', 'hourly', 1712325600000, 'dead', 1, 1712325600000, 1712325600000, '', 3289126164819);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('kept', 'hourly', 1712325600000, 'done', 2, 1712325600000, 1712325600000, '', 3289126164819);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('kept', 'hourly', 1712325600000, 'duplicate', 1, 1712325600000, 1712325600000, '', 3289126164819);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('kept', 'hourly', 1712325600000, 'ignored', 1, 1712325600000, 1712325600000, '', 3289126164819);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('kept', 'hourly', 1712325600000, 'reused', 1, 1712325600000, 1712325600000, '', 3289126164819);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('kept', 'recent', 1712326140000, '#f447207dbb308e0ce861133ccdd0b4c5', 1, 1712326140000, 1712326140000, '\"unheard\"', 1712336964820);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('kept', 'recent', 1712326140000, 'accepted', 1, 1712326140000, 1712326140000, '', 1712336964760);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('kept', 'recent', 1712326140000, 'dead', 1, 1712326140000, 1712326140000, '', 1712336964820);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('kept', 'recent', 1712326140000, 'done', 2, 1712326140000, 1712326140000, '', 1712336964820);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('kept', 'recent', 1712326140000, 'duplicate', 1, 1712326140000, 1712326140000, '', 1712336964820);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('kept', 'recent', 1712326140000, 'ignored', 1, 1712326140000, 1712326140000, '', 1712336964820);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('kept', 'recent', 1712326140000, 'reused', 1, 1712326140000, 1712326140000, '', 1712336964820);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('latest', 'hourly', 1712325600000, 'accepted', 1, 1712325600000, 1712325600000, '', 3289126164984);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('latest', 'recent', 1712326140000, 'accepted', 1, 1712326140000, 1712326140000, '', 1712336964987);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('outgoing', 'hourly', 1712325600000, 'accepted', 1, 1712325600000, 1712325600000, '', 1712930964623);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('outgoing', 'hourly/acme', 1712325600000, 'accepted', 1, 1712325600000, 1712325600000, '', 1712930964623);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('outgoing', 'recent', 1712326140000, 'accepted', 1, 1712326140000, 1712326140000, '', 1712336964626);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('outgoing', 'recent/acme', 1712325900000, 'accepted', 1, 1712325900000, 1712325900000, '', 1712336964626);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('swept', 'hourly', 1712325600000, 'accepted', 4, 1712325600000, 1712325600000, '', 3289126164903);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('swept', 'hourly', 1712325600000, 'done', 4, 1712325600000, 1712325600000, '', 3289126164903);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('swept', 'recent', 1712326140000, 'accepted', 4, 1712326140000, 1712326140000, '', 1712336964904);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('swept', 'recent', 1712326140000, 'done', 4, 1712326140000, 1712326140000, '', 1712336964904);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('tmailr', 'hourly', 1712325600000, 'accepted', 11, 1712325600000, 1712325600000, '', 1712930964573);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('tmailr', 'hourly', 1712325600000, 'dead', 1, 1712325600000, 1712325600000, '', 3289126163269);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('tmailr', 'hourly', 1712325600000, 'done', 2, 1712325600000, 1712325600000, '', 3289126163242);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('tmailr', 'hourly', 1712325600000, 'retry', 3, 1712325600000, 1712325600000, '', 1712930964573);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('tmailr', 'hourly/#dcaf6f7abdec186bd1288b1f1da10693', 1712325600000, 'accepted', 1, 1712325600000, 1712325600000, '', 3289126164514);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('tmailr', 'recent', 1712326140000, 'accepted', 11, 1712326140000, 1712326140000, '', 1712336964580);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('tmailr', 'recent', 1712326140000, 'dead', 1, 1712326140000, 1712326140000, '', 1712336963270);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('tmailr', 'recent', 1712326140000, 'done', 2, 1712326140000, 1712326140000, '', 1712336963243);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('tmailr', 'recent', 1712326140000, 'retry', 3, 1712326140000, 1712326140000, '', 1712336964580);
INSERT INTO tmailr_webhook_events_counters (`scope`, `series`, `period_at`, `name`, `total`, `first_at`, `last_at`, `note`, `expires_at`)
VALUES ('tmailr', 'recent/#dcaf6f7abdec186bd1288b1f1da10693', 1712325900000, 'accepted', 1, 1712325900000, 1712325900000, '', 1712336964516);
CREATE TABLE `tmailr_webhook_events_format` (
  `version` int(11) NOT NULL,
  `revision` int(11) NOT NULL DEFAULT 1,
  `store_id` varbinary(36) DEFAULT NULL,
  PRIMARY KEY (`version`)
) ENGINE=InnoDB DEFAULT CHARSET=latin1 COLLATE=latin1_swedish_ci;
INSERT INTO tmailr_webhook_events_format (`version`, `revision`, `store_id`)
VALUES (3, 3, '1a7569cd-f356-11ee-9b56-02fc00000001');
CREATE TABLE `tmailr_webhook_events_locks` (
  `stripe` int(11) NOT NULL,
  PRIMARY KEY (`stripe`)
) ENGINE=InnoDB DEFAULT CHARSET=latin1 COLLATE=latin1_swedish_ci;
INSERT INTO tmailr_webhook_events_locks (`stripe`)
VALUES (1332);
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
VALUES ('tmailr', X'04ad989f2729cd336404a23ff9a07ef020383831393538383635333937', X'04ad989f2729cd336404a23ff9a07ef0', NULL, 1712326164319);
CREATE TABLE `tmailr_webhook_events_tags` (
  `seq` bigint(20) NOT NULL,
  `tag` varbinary(48) NOT NULL,
  `scope` varbinary(48) NOT NULL,
  `received_at` bigint(20) NOT NULL,
  PRIMARY KEY (`seq`,`tag`),
  KEY `by_tag` (`scope`,`tag`,`received_at`,`seq`)
) ENGINE=InnoDB DEFAULT CHARSET=latin1 COLLATE=latin1_swedish_ci;
INSERT INTO tmailr_webhook_events_tags (`seq`, `tag`, `scope`, `received_at`)
VALUES (13, '#cb0345a5b3b926c4493ce6ec400de87d', 'features', 1712326164644);
INSERT INTO tmailr_webhook_events_tags (`seq`, `tag`, `scope`, `received_at`)
VALUES (14, '#cb0345a5b3b926c4493ce6ec400de87d', 'features', 1712326164670);
INSERT INTO tmailr_webhook_events_tags (`seq`, `tag`, `scope`, `received_at`)
VALUES (15, '#cb0345a5b3b926c4493ce6ec400de87d', 'features', 1712326164693);
CREATE TABLE `tmailr_webhook_events_totals` (
  `scope` varbinary(48) NOT NULL,
  `tenant` varbinary(48) NOT NULL,
  `by_user` tinyint(1) NOT NULL,
  `done` bigint(20) NOT NULL,
  `ignored` bigint(20) NOT NULL DEFAULT 0,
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
VALUES ('encrypted', 'catch-up', 'retention', '{\"retentionMs\":1576800000000}', NULL);
INSERT INTO tmailr_webhook_events_values (`scope`, `set_name`, `name`, `json`, `expires_at`)
VALUES ('encrypted', 'handlers', 'ab0eb5b53428b2bb0187a442dc5831ea', '{\"key\":\"mail\",\"seenAt\":1712326164917,\"since\":1712326164917}', 3289126164920);
INSERT INTO tmailr_webhook_events_values (`scope`, `set_name`, `name`, `json`, `expires_at`)
VALUES ('features', 'catch-up', 'retention', '{\"retentionMs\":1576800000000}', NULL);
INSERT INTO tmailr_webhook_events_values (`scope`, `set_name`, `name`, `json`, `expires_at`)
VALUES ('features', 'handlers', 'ccef9975d6a5f51b8f8b4ceaae532d28', '{\"key\":\"*\",\"seenAt\":1712326164637,\"since\":1712326164637}', 3289126164640);
INSERT INTO tmailr_webhook_events_values (`scope`, `set_name`, `name`, `json`, `expires_at`)
VALUES ('features', 'handlers', 'f2ba8fff8443ae9dc10098e267354a91', '{\"key\":\"stepped\",\"seenAt\":1712326164637,\"since\":1712326164637}', 3289126164640);
INSERT INTO tmailr_webhook_events_values (`scope`, `set_name`, `name`, `json`, `expires_at`)
VALUES ('features', 'pauses', '71c2f2036b1cab8324b33bb6301f63d5', '{\"type\":\"paused\",\"at\":1712326164632}', NULL);
INSERT INTO tmailr_webhook_events_values (`scope`, `set_name`, `name`, `json`, `expires_at`)
VALUES ('kept', 'catch-up', 'retention', '{\"retentionMs\":1576800000000}', NULL);
INSERT INTO tmailr_webhook_events_values (`scope`, `set_name`, `name`, `json`, `expires_at`)
VALUES ('kept', 'handlers', 'ab0eb5b53428b2bb0187a442dc5831ea', '{\"key\":\"mail\",\"seenAt\":1712326164730,\"since\":1712326164730}', 3289126164749);
INSERT INTO tmailr_webhook_events_values (`scope`, `set_name`, `name`, `json`, `expires_at`)
VALUES ('kept', 'handlers', 'c9d7867a32a7754ea99d905af1b61933', '{\"key\":\"invoice.*\",\"seenAt\":1712326164730,\"since\":1712326164730}', 3289126164749);
INSERT INTO tmailr_webhook_events_values (`scope`, `set_name`, `name`, `json`, `expires_at`)
VALUES ('latest', 'catch-up', 'retention', '{\"retentionMs\":1576800000000}', NULL);
INSERT INTO tmailr_webhook_events_values (`scope`, `set_name`, `name`, `json`, `expires_at`)
VALUES ('swept', 'catch-up', 'retention', '{\"retentionMs\":1576800000000}', NULL);
INSERT INTO tmailr_webhook_events_values (`scope`, `set_name`, `name`, `json`, `expires_at`)
VALUES ('swept', 'catch-up', 'state', '{\"startedAt\":1712326164849,\"cursor\":1712326164849,\"last\":{\"at\":1712326164861,\"found\":3,\"missed\":3},\"failures\":0}', NULL);
INSERT INTO tmailr_webhook_events_values (`scope`, `set_name`, `name`, `json`, `expires_at`)
VALUES ('swept', 'erased', '5e24d1bc1f3764c384d0bf081aafaef1', 'true', 3289126164897);
INSERT INTO tmailr_webhook_events_values (`scope`, `set_name`, `name`, `json`, `expires_at`)
VALUES ('swept', 'erased', '654e39dec7e43faa0dd1c354e9a2eb25', 'true', 3289126164892);
INSERT INTO tmailr_webhook_events_values (`scope`, `set_name`, `name`, `json`, `expires_at`)
VALUES ('swept', 'handlers', 'ab0eb5b53428b2bb0187a442dc5831ea', '{\"key\":\"mail\",\"seenAt\":1712326164832,\"since\":1712326164832}', 3289126164836);
INSERT INTO tmailr_webhook_events_values (`scope`, `set_name`, `name`, `json`, `expires_at`)
VALUES ('tmailr', 'catch-up', 'retention', '{\"retentionMs\":604800000}', NULL);
INSERT INTO tmailr_webhook_events_values (`scope`, `set_name`, `name`, `json`, `expires_at`)
VALUES ('tmailr', 'handlers', 'ccef9975d6a5f51b8f8b4ceaae532d28', '{\"key\":\"*\",\"seenAt\":1712326164385,\"since\":1712326163177}', 3289126164387);
CREATE TABLE `tmailr_webhook_events_versions` (
  `scope` varbinary(48) NOT NULL,
  `order_key` varbinary(48) NOT NULL,
  `ran_given` double DEFAULT NULL,
  `expires_at` bigint(20) DEFAULT NULL,
  `ran_arrival` double DEFAULT NULL,
  `highest_given` double DEFAULT NULL,
  `highest_arrival` double DEFAULT NULL,
  `kept_until` bigint(20) DEFAULT NULL,
  PRIMARY KEY (`scope`,`order_key`),
  KEY `by_expiry` (`scope`,`expires_at`)
) ENGINE=InnoDB DEFAULT CHARSET=latin1 COLLATE=latin1_swedish_ci;
INSERT INTO tmailr_webhook_events_versions (`scope`, `order_key`, `ran_given`, `expires_at`, `ran_arrival`, `highest_given`, `highest_arrival`, `kept_until`)
VALUES ('features', '#bfecad1a15f529972e538a7f20cbddcc', 2.5, 3289126164705, NULL, 2.5, NULL, 3289126164705);
INSERT INTO tmailr_webhook_events_versions (`scope`, `order_key`, `ran_given`, `expires_at`, `ran_arrival`, `highest_given`, `highest_arrival`, `kept_until`)
VALUES ('latest', '#bfecad1a15f529972e538a7f20cbddcc', NULL, NULL, NULL, NULL, 1712326164979, NULL);
