import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { createReceiver, createWorker } from '@tmailr-webhook/core';
import { tmailrWebhook } from '@tmailr-webhook/express';
import { postgresStore } from '@tmailr-webhook/sql';
import express from 'express';
import { post, SECRET, serve, signed } from '../../../test/support/http.js';
import { describePgBouncer, startPgBouncer } from '../../../test/support/servers/pgbouncer.js';
import { until } from '../../../test/support/wait.js';
import { entry, HOUR } from './dialects.js';
import { column, onPostgres } from './postgres.js';

const LISTENING = "SELECT pid FROM pg_stat_activity WHERE query LIKE 'LISTEN%'";
const WAITING = "SELECT pid FROM pg_stat_activity WHERE wait_event = 'SyncRep'";

onPostgres('PostgreSQL', (db) => {
  let admin;
  beforeEach(() => void (admin = db.connect()));
  const count = async (sql) => (await column(admin, sql)).length;

  /** What a program with a `pool` prints. It must exit by itself. */
  async function run(program, ...flags) {
    const pool = `const pool = new (require('pg').Pool)({ connectionString: '${db.server.url}' });`;
    const options = { cwd: path.join(__dirname, '../../..'), timeout: 60_000 };
    return (await promisify(execFile)(process.execPath, [...flags, '-e', pool + program], options))
      .stdout;
  }

  describe('signals', () => {
    it('share one connection outside the pool, which is replaced when it drops', async () => {
      const pool = db.connect({ max: 2 });
      const [heard, others] = [[], []];
      const stops = [
        postgresStore(pool).signals.listen('s', (message) => heard.push(message)),
        postgresStore(pool, { table: 'other' }).signals.listen('s', (message) =>
          others.push(message),
        ),
      ];
      await until(() => heard.length === 1);
      expect([await count(LISTENING), pool.totalCount]).toEqual([1, 0]);
      await admin.query(`SELECT pg_terminate_backend(pid) FROM (${LISTENING}) listening`);
      await until(() => heard.length === 2);
      await postgresStore(admin).signals.notify('s', 'a b');
      await until(() => heard.length === 3);
      expect([heard, others]).toEqual([
        ['', '', 'a b'],
        ['', ''],
      ]);
      for (const stop of stops) stop();
      await until(async () => (await count(LISTENING)) === 0);
    });

    it('stop when the pool ends, after which notifying does no harm', async () => {
      const pool = db.connect();
      const { signals } = postgresStore(pool);
      await new Promise((resolve) => signals.listen('s', resolve));
      await pool.end();
      await signals.notify('s', 'late');
      await until(async () => (await count(LISTENING)) === 0);
    });

    it('keep no process alive', async () => {
      const program = `
        const busy = setInterval(() => {}, 1000);
        require('./dist/sql').postgresStore(pool).signals.listen('s', () => {
          clearInterval(busy);
          console.log('listening');
        });`;
      expect(await run(program)).toBe('listening\n');
    });

    it('let a program exit that ends its pool, and never closes its receiver', async () => {
      const program = `
        const busy = setInterval(() => {}, 1000);
        const store = require('./dist/sql').postgresStore(pool);
        require('./dist/core').createReceiver({ secret: '${SECRET}', store, logger: false, handlers: { '*'() {} } });
        store.signals.listen('s', async () => {
          clearInterval(busy);
          await pool.end();
          console.log('ended');
        });`;
      expect(await run(program)).toBe('ended\n');
    });

    /** Passes an event from a receiver to an idle worker, each on a pool of two. Gives what they logged. */
    async function handOver(url, pollMs, isReady) {
      const lines = [];
      const record = (...line) => void lines.push(line);
      const pools = [db.connect({ max: 2 }, url), db.connect({ max: 2 }, url)];
      const on = (pool) => ({
        store: postgresStore(pool, { table: 'handed' }),
        name: `poll${pollMs}`,
        logger: { warn: record, error: record },
        storeTimeoutMs: 20_000,
      });
      const worker = createWorker({ ...on(pools[0]), pollMs, handlers: { '*'() {} } });
      const receiver = createReceiver({ ...on(pools[1]), secret: SECRET, concurrency: 0 });
      const server = await serve(receiver.listener);
      try {
        await until(isReady);
        await worker.idle();
        await post(server.origin, signed({ id: 'a' }));
        await until(async () => (await receiver.log.counts()).done === 1);
      } finally {
        await Promise.all([server.close(), receiver.close(), worker.close()]);
        await Promise.all(pools.map((pool) => pool.end()));
      }
      return lines;
    }

    it('wake a worker that has a pool of two', async () => {
      expect(await handOver(db.server.url, HOUR, () => count(LISTENING))).toEqual([]);
      await until(async () => (await count(LISTENING)) === 0);
    });

    describePgBouncer()('behind PgBouncer', () => {
      it('give way to the poll, with nothing logged', async () => {
        const bouncer = await startPgBouncer(db.server);
        expect(await handOver(bouncer.url, 100, () => true).finally(bouncer.stop)).toEqual([]);
      });

      it('leave no LISTEN on its connections', async () => {
        const bouncer = await startPgBouncer(db.server);
        const pool = db.connect({}, bouncer.url);
        const ended = jest.spyOn(pool.Client.prototype, 'end');
        try {
          const heard = [];
          const { signals } = postgresStore(pool);
          signals.listen('s', (message) => heard.push(message));
          await until(() => ended.mock.contexts.some(({ port }) => port === bouncer.port));
          expect([await count(LISTENING), heard]).toEqual([0, []]);
        } finally {
          ended.mockRestore();
          await pool.end();
          await bouncer.stop();
        }
      });
    });
  });

  describe('with its synchronous standby down', () => {
    // A commit waits only once the checkpointer has seen the setting.
    async function requireStandby(name) {
      await admin.query(`ALTER SYSTEM SET synchronous_standby_names = '${name}'`);
      await admin.query('SELECT pg_reload_conf()');
      await until(async () => (await column(admin, 'SHOW synchronous_standby_names'))[0] === name);
      await admin.query('CHECKPOINT');
    }
    afterEach(() => requireStandby(''));

    const interrupt = (how) =>
      until(() => count(`SELECT pg_${how}_backend(pid) FROM (${WAITING}) waiting`));

    it.each(['terminate', 'cancel'])(
      'answers no copy of an event whose wait was ended by %s',
      async (how) => {
        const store = postgresStore(db.connect());
        await store.migrate();
        await requireStandby('absent');
        const first = store.queue.insert('s', entry(how)).catch(() => 'failed');
        await interrupt(how);
        expect(await first).toBe('failed');

        let answer;
        const copy = store.queue
          .insert('s', entry(how, { token: 'copy' }))
          .then((said) => (answer = said));
        await until(async () => answer ?? count(WAITING));
        expect(answer).toBeUndefined();
        await requireStandby('');
        expect(await copy).toBe('duplicate');
      },
    );

    it('cancels what it gives up on', async () => {
      const store = postgresStore(db.connect({ query_timeout: 2000 }));
      await store.migrate();
      await requireStandby('absent');
      const stuck = store.queue
        .insert('s', entry('stuck', { leaseMs: HOUR }))
        .catch(() => 'failed');
      await until(() => count(WAITING));
      expect(await stuck).toBe('failed');
      await until(async () => (await count(WAITING)) === 0);
    });
  });

  it('says when its pool is starved, though the request has timed out by then', async () => {
    const pool = db.connect({ max: 1, connectionTimeoutMillis: 1500 });
    const store = postgresStore(pool);
    const lines = [];
    const logger = { warn() {}, error: (...line) => void lines.push(JSON.stringify(line)) };
    const webhook = tmailrWebhook({ secret: SECRET, store, logger, storeTimeoutMs: 100 });
    const server = await serve(express().post('/', webhook, (_, res) => res.end()));
    await store.warnings();
    const taken = await pool.connect();
    try {
      expect((await post(server.origin, signed({ id: 'a' }))).status).toBe(503);
      await until(() => lines.some((line) => line.includes('give the store a pool of its own')));
    } finally {
      taken.release();
      await Promise.all([server.close(), webhook.receiver.close()]);
    }
  });

  it('polls on one connection', async () => {
    const pool = db.connect();
    const options = { store: postgresStore(pool), resident: false, logger: false };
    const worker = createWorker({ ...options, handlers: { '*'() {} } });
    expect(await worker.health()).toMatchObject({ store: 'up' });
    expect(pool.totalCount).toBe(1);
    await worker.close();
  });

  it('drains a backlog that is larger than its heap', async () => {
    const store = postgresStore(admin, { table: 'heavy' });
    const receiver = createReceiver({
      secret: SECRET,
      store,
      logger: false,
      concurrency: 0,
      storeTimeoutMs: 20_000,
      handlers: { '*'() {} },
    });
    const server = await serve(receiver.listener);
    for (let n = 0; n < 30; n++) {
      await post(server.origin, signed({ id: `${n}`, text: 'x'.repeat(4.2e6) }));
    }
    await Promise.all([server.close(), receiver.close()]);
    const said = await run(
      `const store = require('./dist/sql').postgresStore(pool, { table: 'heavy' });
      let done = 0;
      const worker = require('./dist/core').createWorker({ store, logger: false, handlers: { '*'() {} } });
      worker.on('done', () => ++done === 30 && worker.close().then(() => pool.end()).then(() => console.log(done)));`,
      '--max-old-space-size=128',
    );
    expect(said).toBe('30\n');
  }, 90_000);

  it('has one location for a table, whichever pool leads to it, with no password', () => {
    const at = (url, table?) => postgresStore(db.connect({}, url), { table }).location;
    const location = at('postgres://app:hunter2@127.0.0.1/shop');
    expect(location).not.toContain('hunter2');
    expect(at('postgres://app@127.0.0.1:5432/shop', 'public.tmailr_webhook_events')).toBe(location);
    expect(at('postgres://app@127.0.0.1/shop', 'other')).not.toBe(location);
    expect(at('postgres://app@127.0.0.1/mail')).not.toBe(location);
  });
});
