// No operation may read more because the table is large. Each database is asked what it read.
import { statementsOf } from '../src/sqlite/statements.js';
import { eachDialect, entry, HOUR, times } from './dialects.js';

const SIDE = 300;
const FAR = 4e12;

/** 90,000 records: done, waiting for a retry, or standing in one long line. */
const FILL = `
  CREATE TABLE side (n int);
  INSERT INTO side VALUES (${times(SIDE, String).join('), (')});
  INSERT INTO big (scope, event_key, phase, due, token, attempts, lane, line, type, tenant, summary)
  SELECT 's', md5(concat(a.n, ' ', b.n)),
    CASE a.n % 3 WHEN 0 THEN 'done' WHEN 1 THEN 'ready' ELSE 'blocked' END, ${FAR}, '', 1, '',
    CASE a.n % 3 WHEN 2 THEN 'long' ELSE '' END, 'common', CASE b.n % 2 WHEN 0 THEN 'large' ELSE '' END, '{}'
  FROM side a, side b;`;

/** What this connection has read so far, and how much of that one operation may add. */
const METERS = {
  PostgreSQL: {
    limit: 300,
    sql: `SELECT sum(pg_stat_get_xact_blocks_fetched(oid)) AS "Value" FROM pg_class WHERE relname LIKE 'big%'`,
  },
  MySQL: {
    limit: 1000,
    sql: "SHOW SESSION STATUS WHERE Variable_name RLIKE '^Handler_(read|icp_attempts)'",
  },
};

function operationsOf(store, round) {
  const [a, b, c] = [...'abc'].map((name) => `${name}${round}`);
  const request = { token: 't', leaseMs: HOUR, limit: 5 };
  const done = { to: 'done', retentionMs: HOUR, keep: true };
  return {
    insert: () => store.enqueue('s', entry(a, { token: 't', tenant: 'small', leaseMs: HOUR })),
    duplicate: () => store.enqueue('s', entry(a)),
    insertInLine: () => store.enqueue('s', entry(b, { order: b })),
    insertInLongLine: () => store.enqueue('s', entry(c, { order: 'long' })),
    dueLanes: () => store.dueLanes('s'),
    take: () => store.take('s', '', request),
    reclaim: () => store.reclaim('s', request),
    renew: () => store.extend('s', { key: a, token: 't', leaseMs: HOUR }),
    settle: () => store.settle('s', { key: a, token: 't', ...done }),
    settleInLine: () => store.settle('s', { key: b, token: 't', ...done }),
    release: () => store.settle('s', { key: a, token: 't', to: 'released' }),
    prune: () => store.prune('s', 100),
    find: () => store.find('s', a),
    newest: () => store.list('s', { limit: 5 }),
    oldest: () => store.list('s', { limit: 5, state: 'pending', oldestFirst: true }),
    listTenant: () => store.list('s', { limit: 5, tenant: 'small' }),
    countTenant: () => store.count('s', 'small'),
    replay: () => store.replay('s', b, ''),
    discard: () => store.discard('s', c),
  };
}

eachDialect((db) => {
  if (db.name === 'SQLite') {
    it('searches an index in every statement, and never sorts', async () => {
      const client = db.connect();
      await db.store(client, { table: 'big' }).migrate();
      const steps = Object.entries(statementsOf('big')).flatMap(([name, sql]) =>
        db.query(client, `EXPLAIN QUERY PLAN ${sql}`).map(({ detail }) => `${name}: ${detail}`),
      );
      expect(steps).toContainEqual(expect.stringContaining('due: SEARCH big USING INDEX big_due'));
      expect(steps.filter((step) => /SCAN big|TEMP B-TREE|\(scope=\?\)/.test(step))).toEqual([
        expect.stringContaining('countDone'),
      ]);
    });
    return;
  }

  it('reads little of a large table, with plans made while it was empty or since', async () => {
    const client = db.connect(db.name === 'MySQL' ? { connectionLimit: 1 } : { max: 1 });
    const store = db.store(client, { table: 'big' });
    const { sql, limit } = METERS[db.name];
    const meter = async () =>
      (await db.query(client, sql)).reduce((sum, row) => sum + Number(row.Value), 0);

    async function greedy(round) {
      const read = [];
      // PostgreSQL's meter runs for one transaction.
      if (db.name === 'PostgreSQL') await client.query('BEGIN');
      for (const [name, operation] of Object.entries(operationsOf(store, round))) {
        const before = await meter();
        await operation();
        read.push([name, (await meter()) - before]);
      }
      const before = await meter();
      await store.count('s');
      const byScan = (await meter()) - before;
      await client.query('COMMIT');
      return { overLimit: read.filter(([, amount]) => amount > limit), seesScans: byScan > limit };
    }

    await store.migrate();
    await greedy(0);
    await db.script(client, FILL);
    expect(await greedy(1)).toEqual({ overLimit: [], seesScans: true });
    await client.query(db.name === 'MySQL' ? 'ANALYZE TABLE big' : 'ANALYZE big');
    expect(await greedy(2)).toEqual({ overLimit: [], seesScans: true });
  }, 90_000);
});
