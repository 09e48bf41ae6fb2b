-- name: insert
-- A key that is taken raises no error, since that can take any shape on its way through an ORM.
INSERT INTO {{events}} ({{columns}}) VALUES {{rows}} ON DUPLICATE KEY UPDATE seq = seq

-- name: insertNew
INSERT INTO {{events}} ({{columns}}) VALUES {{rows}}

-- name: contentOfNew
INSERT INTO {{table}}_content (seq, meta, `body`)
SELECT seq, {{metas}}, {{bodies}} FROM {{events}} FORCE INDEX (by_id) WHERE {{keyed}}

-- name: insertOne
INSERT INTO {{events}} ({{columns}}) VALUES ({{values}}) ON DUPLICATE KEY UPDATE seq = seq + LAST_INSERT_ID(0)

-- name: lastSeq
-- It is 0 if the key was taken.
SELECT LAST_INSERT_ID() AS seq

-- name: tag
INSERT INTO {{table}}_tags (seq, tag, scope, received_at) VALUES {{rows}}
ON DUPLICATE KEY UPDATE seq = seq

-- name: held
SELECT {{row}} FROM {{events}} FORCE INDEX (by_id) WHERE {{keyed}} FOR UPDATE
