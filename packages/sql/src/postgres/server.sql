-- name: locate
-- Never fails for want of a table, which would abort a user's transaction.
SELECT json_build_object(
  'database', current_database(),
  'oid', to_regclass($1::text)::oid::text,
  'strict', current_setting('default_transaction_isolation') <> 'read committed',
  'schema', (SELECT relnamespace::regnamespace::text FROM pg_class WHERE oid = to_regclass($1::text))
)::text AS answer

-- name: restoring
SELECT pid::text AS answer FROM pg_stat_activity
WHERE datname = current_database() AND application_name = 'pg_restore'

-- name: missing
SELECT to_json(name)::text AS answer FROM unnest($2::text[]) name
WHERE name NOT IN (
  SELECT relname FROM pg_class WHERE relnamespace = $1::regnamespace
  UNION ALL SELECT proname FROM pg_proc WHERE pronamespace = $1::regnamespace
  UNION ALL SELECT tgname FROM pg_trigger WHERE tgrelid = to_regclass($3))

-- name: risks
SELECT to_json(risk)::text AS answer FROM (VALUES
  (current_setting('fsync') = 'off',
    'PostgreSQL has fsync=off: a power cut can lose acknowledged events.'),
  (current_setting('autovacuum') = 'off',
    'PostgreSQL has autovacuum=off: the events table will grow and slow down.'),
  (current_setting('server_encoding') NOT IN ('UTF8', 'SQL_ASCII'),
    'The database is not UTF8: an event whose id or headers it cannot encode is refused.')
) AS risks (applies, risk) WHERE applies

-- name: strangers
-- Which of the roles that `close` in grants.sql shuts out can reach a table.
SELECT DISTINCT to_json(coalesce(rolname, 'PUBLIC'))::text AS answer
FROM pg_class, aclexplode(relacl) LEFT JOIN pg_roles r ON r.oid = grantee
WHERE relnamespace = $1::regnamespace AND relname = ANY ($2::text[]) AND NOT relrowsecurity
  AND grantee <> relowner AND (grantee = 0 OR rolname IN ('anon', 'authenticated'))

-- name: exposed
-- Grants that came from default privileges, other than an administrator's and the one that lets us in.
SELECT json_build_object(
  'tables', string_agg(DISTINCT c.oid::regclass::text, ', '),
  'roles', string_agg(DISTINCT grantee::regrole::text, ', '))::text AS answer
FROM pg_class c, aclexplode(relacl) JOIN pg_roles r ON r.oid = grantee
WHERE relnamespace = $1::regnamespace AND relname = ANY ($2::text[]) AND NOT relrowsecurity
  AND grantee <> relowner AND NOT rolbypassrls
  AND grantee IN (SELECT (aclexplode(defaclacl)).grantee FROM pg_default_acl WHERE defaclobjtype = 'r')
  AND (pg_has_role(relowner, 'USAGE') OR NOT pg_has_role(grantee, 'USAGE'))
HAVING count(*) > 0
