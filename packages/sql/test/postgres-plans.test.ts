// No operation may read more because the tables are large. The server is asked what it read.
import { postgresStore } from '@tmailr-webhook/sql';
import { entry, find, HOUR, taking } from './dialects.js';
import { column, onPostgres } from './postgres.js';

const FAR = 4e12;
const MAX_BLOCKS = 300;

/** 90,000 records: done, waiting for a retry, or behind others with one order key. */
const FILL = `
  INSERT INTO big (scope, event_key, state, due, token, attempts, queue, order_key, type, tenant,
    summary, received_at, tags, error)
  SELECT 's', md5(n::text), CASE n % 2 WHEN 1 THEN 'ready' ELSE 'blocked' END, ${FAR}, '', 1, '',
    CASE n % 2 WHEN 0 THEN 'long' ELSE '' END, 'common', CASE n % 3 WHEN 0 THEN 'large' ELSE '' END,
    '{}', n, ARRAY['tag' || n], 'common'
  FROM generate_series(1, 60000) n;
  UPDATE big SET order_key = 'long' WHERE seq = (SELECT min(seq) FROM big WHERE state = 'ready');
  INSERT INTO big_done (seq, received_at, expires_at, attempts, packed_key, scope, token, type,
    tenant, summary, history, tags)
  SELECT 1e6 + n, n, ${FAR}, 1, big_pack(md5('done' || n)), 's', '', 'common',
    CASE n % 3 WHEN 0 THEN 'large' ELSE '' END, '{}', '', '{common}'
  FROM generate_series(1, 30000) n`;

const METER = `SELECT sum(pg_stat_get_xact_blocks_fetched(oid))::int FROM pg_class WHERE relname LIKE 'big%'`;

function operationsOf(store, round) {
  const { queue, records } = store;
  const [a, b, c] = [...'abc'].map((name) => `${name}${round}`);
  const done = { token: 't', to: 'done', retentionMs: HOUR, keep: true };
  const list = (filter) => () => records.list('s', { limit: 5, ...filter });
  const change = (key, to) => async () => {
    const { seq, state } = await find(store, 's', key);
    const rest = { queue: '', history: '', summary: '{}', retentionMs: HOUR };
    expect(await records.change('s', [{ key, seq, state, to, ...rest }])).toEqual([true]);
  };
  const rare = { token: 't', tenant: 'small', type: 'rare', tags: ['rare'], leaseMs: HOUR };
  return {
    insert: () => queue.insert('s', entry(a, rare)),
    duplicate: () => queue.insert('s', entry(a)),
    insertVersion: () => queue.insert('s', entry(b, { order: b, version: 1 })),
    insertBehindMany: () => queue.insert('s', entry(c, { order: 'long' })),
    poll: () => queue.poll('s'),
    take: () => queue.take('s', taking(1)),
    lapsed: () => queue.lapsed('s', 'jobs', 5),
    renew: () => queue.renew('s', { key: a, token: 't', leaseMs: HOUR }),
    fence: () => store.transactions.fence('s', [{ key: a, token: 't' }]),
    settle: () => queue.settle('s', { key: a, ...done }),
    settleOrdered: () => queue.settle('s', { key: b, ...done }),
    release: () => queue.settle('s', { key: a, token: 't', to: 'released' }),
    prune: () => store.prune('s', 100),
    newest: list({}),
    oldest: list({ state: 'pending', oldestFirst: true }),
    running: list({ state: 'running' }),
    between: list({ since: 100, until: 200 }),
    ...Object.fromEntries(
      ['type', 'tag', 'error'].flatMap((filter) =>
        ['rare', 'common'].map((label) => [`${label} ${filter}`, list({ [filter]: label })]),
      ),
    ),
    smallTenant: list({ tenant: 'small' }),
    largeTenant: list({ tenant: 'large', oldestFirst: true }),
    noTenant: list({ tenant: '' }),
    countTenant: () => records.count('s', 'small'),
    replay: change(b, 'replayed'),
    discard: change(b, 'discarded'),
    discardBehindMany: change(c, 'discarded'),
    redact: change(a, 'redacted'),
  };
}

onPostgres('PostgreSQL', (db) => {
  it('reads little of large tables, with plans made while they were empty or since', async () => {
    const pool = db.connect({ max: 1 });
    const store = postgresStore(pool, { table: 'big' });

    // The meter runs for one transaction.
    async function blocksFor(operation, meter = METER) {
      await pool.query('BEGIN');
      const [before] = await column(pool, meter);
      await operation();
      const [after] = await column(pool, meter);
      await pool.query('COMMIT');
      return after - before;
    }

    async function greedy(round) {
      const read = [];
      for (const [name, operation] of Object.entries(operationsOf(store, round))) {
        read.push([name, await blocksFor(operation)]);
      }
      const scan = await blocksFor(() => pool.query('SELECT max(summary) FROM big'));
      const count = () => store.records.count('s');
      return {
        overLimit: read.filter(([, blocks]) => blocks > MAX_BLOCKS),
        seesScans: scan > MAX_BLOCKS,
        doneBlocksToCount: await blocksFor(count, METER.replace('big%', 'big_done%')),
      };
    }

    const frugal = { overLimit: [], seesScans: true, doneBlocksToCount: 0 };
    await store.migrate();
    await greedy(0);
    await pool.query(FILL);
    expect(await greedy(1)).toEqual(frugal);
    await pool.query('ANALYZE');
    expect(await greedy(2)).toEqual(frugal);
  }, 90_000);
}, { autovacuum: 'off', max_parallel_workers_per_gather: 0 });
