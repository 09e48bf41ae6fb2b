// No operation may read more because the tables are large. The server is asked what it read.
import { postgresStore } from '@tmailr-webhook/sql';
import { handleMany, operationsOf } from './operations.js';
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

onPostgres(
  'PostgreSQL',
  (db) => {
    it('keeps a done record in at most 400 bytes, where vacuum keeps up', async () => {
      const pool = db.connect();
      const store = postgresStore(pool, { table: 'lean' });
      async function bytesAfter(rounds) {
        for (let round = 0; round < rounds; round++) {
          await handleMany(store, 1000);
          await pool.query('VACUUM lean');
        }
        const size = `SELECT sum(pg_total_relation_size(oid)) FROM pg_class
          WHERE relkind = 'r' AND relname LIKE 'lean%'`;
        return Number((await column(pool, size))[0]);
      }
      const before = await bytesAfter(1);
      const each = ((await bytesAfter(5)) - before) / 5000;
      expect(each).toBeGreaterThan(200);
      expect(each).toBeLessThanOrEqual(400);
    }, 90_000);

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
  },
  { autovacuum: 'off', max_parallel_workers_per_gather: 0 },
);
