// Each statement names its index, so that no plan depends on statistics.

type Name =
  | 'existing'
  | 'insert'
  | 'remove'
  | 'head'
  | 'promote'
  | 'renew'
  | 'settle'
  | 'due'
  | 'lease'
  | 'dueLanes'
  | 'prune'
  | 'find'
  | `${'newest' | 'oldest' | 'count'}${'' | 'OfTenant'}`
  | 'countDone'
  | 'replay';

export type Statements = Record<Name, string>;

export function statementsOf(table: string): Statements {
  const byKey = `"${table}" INDEXED BY ${table}_key`;
  const byDue = `"${table}" INDEXED BY ${table}_due`;
  const all = `"${table}" INDEXED BY ${table}_log WHERE (@tenant IS NULL OR tenant = @tenant)`;
  const ofTenant = `"${table}" INDEXED BY ${table}_tenant WHERE tenant = @tenant AND tenant <> ''`;
  const count = (records: string): string => `
    SELECT count(*) AS total FROM ${records} AND scope = @scope AND phase = @phase`;
  const list = (records: string, direction: string): string => `
    SELECT seq, event_key, phase, due, attempts, summary, history, meta IS NOT NULL AS has_content
    FROM ${records}
      AND scope = @scope AND phase = @phase AND seq > @above AND seq < @below
      AND (@type IS NULL OR type = @type)
    ORDER BY seq ${direction} LIMIT @limit`;

  return {
    existing: `
      SELECT phase, token, line, due <= ? AS passed, meta IS NOT NULL AS has_content
      FROM ${byKey} WHERE scope = ? AND event_key = ?`,

    insert: `
      INSERT INTO "${table}"
        (scope, event_key, phase, due, token, attempts, lane, line, type, tenant, summary, meta, body)
      VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
      ON CONFLICT (event_key, scope) DO NOTHING`,

    remove: `DELETE FROM ${byKey} WHERE scope = ? AND event_key = ?`,

    head: `
      SELECT seq, phase FROM "${table}" INDEXED BY ${table}_line
      WHERE scope = ? AND line = ? AND line <> '' AND phase NOT IN ('done', 'dead')
      ORDER BY seq LIMIT 1`,

    promote: `UPDATE "${table}" SET phase = 'ready' WHERE seq = ?`,

    renew: `
      UPDATE ${byKey} SET due = ?
      WHERE scope = ? AND event_key = ? AND token = ? AND phase IN ('running', 'claimed')`,

    settle: `
      UPDATE ${byKey}
      SET phase = @phase, due = @due, lane = @lane, attempts = max(attempts - @refund, 0),
        token = iif(@phase = 'done', token, ''), history = coalesce(@history, history),
        meta = iif(@keep, coalesce(meta, @meta), NULL), body = iif(@keep, coalesce(body, @body), NULL)
      WHERE scope = @scope AND event_key = @key AND token = @token
        AND (phase = 'running' OR phase = 'claimed' AND @phase = 'done')
        AND (line = '' OR @inLine)`,

    due: `
      SELECT seq, event_key, attempts + (phase = 'ready') AS attempts, summary, history, meta, body
      FROM ${byDue} WHERE scope = ? AND phase = ? AND lane = ? AND due <= ?
      ORDER BY due, seq LIMIT ?`,

    lease: `
      UPDATE "${table}" SET phase = 'running', lane = '', token = ?, due = ?, attempts = ?
      WHERE seq = ?`,

    dueLanes: `
      WITH RECURSIVE lanes (name) AS (
        SELECT min(lane) FROM ${byDue} WHERE scope = @scope AND phase = 'ready'
        UNION ALL
        SELECT (SELECT min(lane) FROM ${byDue} WHERE scope = @scope AND phase = 'ready' AND lane > name)
        FROM lanes WHERE name IS NOT NULL
      )
      SELECT name FROM lanes WHERE EXISTS (
        SELECT 1 FROM ${byDue} WHERE scope = @scope AND phase = 'ready' AND lane = name AND due <= @now
      )`,

    prune: `
      DELETE FROM "${table}" WHERE seq IN (
        SELECT seq FROM ${byDue}
        WHERE scope = ? AND phase IN ('claimed', 'done') AND lane = '' AND due <= ? LIMIT ?
      )`,

    find: `SELECT *, meta IS NOT NULL AS has_content FROM ${byKey} WHERE scope = ? AND event_key = ?`,

    newest: list(all, 'DESC'),
    oldest: list(all, 'ASC'),
    newestOfTenant: list(ofTenant, 'DESC'),
    oldestOfTenant: list(ofTenant, 'ASC'),

    count: count(all),
    countOfTenant: count(ofTenant),
    countDone: `
      SELECT sum(total) AS total FROM ${table}_done
      WHERE scope = @scope AND (@tenant IS NULL OR tenant = @tenant)`,

    replay: `
      UPDATE ${byKey}
      SET seq = (SELECT max(seq) + 1 FROM "${table}"), phase = ?, due = ?, lane = ?, token = '', attempts = 0
      WHERE scope = ? AND event_key = ?`,
  };
}
