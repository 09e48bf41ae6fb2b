import { mysqlStore } from '@tmailr-webhook/sql';
import { releasedEntry } from '../../../test/support/released.js';
import { until } from '../../../test/support/wait.js';
import { entry, find, HOUR, taking } from './dialects.js';
import { column, onMysql, rows } from './mysql.js';

jest.setTimeout(120_000);

const released = jest.requireActual(releasedEntry('0.1.0', 'sql'));
const second = jest.requireActual(releasedEntry('0.2.0', 'sql'));

const DONE = { to: 'done', retentionMs: HOUR, keep: false };
const RIGHTS = 'SELECT, INSERT, UPDATE, DELETE';
const REFUSAL = {
  code: 'store_unavailable',
  message: expect.stringContaining('tmailr-webhook migrate'),
};

const oldEntry = (key, changes?) =>
  entry(key, { lane: '', summary: `{"id":"${key}","at":1700000000000}`, ...changes });

/** Each earlier format's real build, behind the two calls that all of them have in some form. */
const FORMATS = {
  1(pool, table) {
    const old = released.mysqlStore(pool, { table });
    return {
      insert: (key, changes?) => old.enqueue('s', oldEntry(key, changes)),
      settle: (settlement) => old.settle('s', settlement),
    };
  },
  2(pool, table) {
    const { queue } = second.mysqlStore(pool, { table });
    return {
      insert: (key, changes?) => queue.insert('s', entry(key, changes)),
      settle: (settlement) => queue.settle('s', settlement),
    };
  },
};

/** The definition of each of a store's tables, whatever they are called. */
async function layoutOf(pool, table) {
  const names = await column(pool, 'SHOW TABLES');
  const layout = [];
  for (const name of names.filter((name) => `${name}_`.startsWith(`${table}_`))) {
    const [[, definition]] = await rows(pool, `SHOW CREATE TABLE ${name}`);
    const lines = definition.replace(table, '').replace(/ AUTO_INCREMENT=\d+/, '');
    layout.push(lines.split(/,?\n/).sort());
  }
  return layout;
}

async function finish(store, key) {
  await store.queue.insert('s', entry(key, { leaseMs: HOUR, tags: ['tag'] }));
  await store.queue.settle('s', { key, token: `${key}-token`, ...DONE });
}

/** Gives an account what an earlier release needed, table by table. */
async function grantOld(admin, table, user) {
  await admin.query(`CREATE USER IF NOT EXISTS ${user}@localhost`);
  for (const name of await column(admin, 'SHOW TABLES')) {
    if (!`${name}_`.startsWith(`${table}_`)) continue;
    await admin.query(`GRANT ${RIGHTS} ON ${name} TO ${user}@localhost`);
  }
}

/** A pool that loses its connection in place of sending the statement that `isLast` picks. */
function cutAt(pool, isLast) {
  async function getConnection() {
    const connection = await pool.getConnection();
    const query = connection.query.bind(connection);
    connection.query = (options) => {
      if (!isLast(options.sql)) return query(options);
      connection.destroy();
      return Promise.reject(new Error('cut off'));
    };
    return connection;
  }
  return { pool: pool.pool, getConnection };
}

onMysql(
  (db) => {
    it.each([1, 2])(
      'gives format %i the layout of a new store, by itself or by its printed script',
      async (format) => {
        const pool = db.connect();
        const [upgraded, printed] = [`upgraded${format}`, `printed${format}`];
        await mysqlStore(pool, { table: 'anew' }).migrate();
        for (const table of [upgraded, printed]) await FORMATS[format](pool, table).insert('a');
        await mysqlStore(pool, { table: upgraded }).records.count('s');
        const store = mysqlStore(pool, { table: printed, migrate: false });
        await pool.query(store.schema);
        await pool.query(store.schema);
        const layout = await layoutOf(pool, 'anew');
        expect(layout).toHaveLength(10);
        expect(await layoutOf(pool, upgraded)).toEqual(layout);
        expect(await layoutOf(pool, printed)).toEqual(layout);
        expect(await find(store, 's', 'a')).toMatchObject({ content: entry('a').content });
      },
    );

    it('upgrades the versions, retries, tags, totals, values and done marks of format 2', async () => {
      const pool = db.connect();
      const old = second.mysqlStore(pool, { table: 'whole' });
      const run = async (key, changes, ending) => {
        await old.queue.insert('s', entry(key, { leaseMs: HOUR, ...changes }));
        await old.queue.settle('s', { key, token: `${key}-token`, ...ending });
      };
      await run('ran', { order: 'o', version: 5, tags: ['tag'] }, { ...DONE, keep: true });
      const retry = { to: 'pending', delayMs: HOUR, queue: 'q', refund: false, history: '[1]' };
      await run('later', {}, { ...retry, error: 'e' });
      await old.queue.insert('s', entry('marked', { leaseMs: HOUR }));
      const marked = { key: 'marked', token: 'marked-token' };
      await old.transactions.fence('s', [marked]);
      await old.values.swap('s', 'pauses', [{ key: 'k', to: '{}' }]);
      await old.prune('s', 9);
      const keys = ['ran', 'later', 'marked'];
      const before = await old.records.find('s', keys, true);

      const store = mysqlStore(pool, { table: 'whole' });
      expect(await store.records.find('s', keys, true)).toEqual(before);
      expect(await store.records.count('s')).toMatchObject({ pending: 1, running: 1, done: 1 });
      expect((await store.records.list('s', { tag: 'tag', limit: 9 })).rows).toHaveLength(1);
      expect((await store.values.read('s', 'pauses')).values.get('k')).toBe('{}');
      expect(await store.transactions.fence('s', [marked])).toEqual(['revoked']);

      await store.queue.insert('s', entry('stale', { order: 'o', version: 4 }));
      expect(await store.queue.take('s', taking(9))).toMatchObject([{ superseded: true }]);
      await store.records.change('s', [{ ...before[1], to: 'due' }]);
      expect(await store.queue.take('s', taking(9, {}, 'q'))).toMatchObject([
        { key: 'later', attempts: 2, history: '[1]' },
      ]);
    });

    it('fails every call on events by a process that still runs format 2, and uses no attempt', async () => {
      const pool = db.connect();
      const { queue, records, prune } = second.mysqlStore(pool, { table: 'fenced' });
      await queue.insert('s', entry('a', { leaseMs: HOUR }));
      await queue.insert('s', entry('b'));
      const [waiting] = await records.find('s', ['b'], false);
      const store = mysqlStore(pool, { table: 'fenced' });
      await store.migrate();
      const lease = { key: 'a', token: 'a-token', leaseMs: HOUR };
      const calls = await Promise.allSettled([
        queue.insert('s', entry('late')),
        queue.insert('other', entry('claim', { content: undefined, leaseMs: HOUR })),
        queue.renew('s', lease),
        queue.settle('s', { ...lease, ...DONE }),
        queue.take('s', taking(9)),
        queue.poll('s'),
        queue.lapsed('s', 'jobs', 9),
        records.change('s', [{ ...waiting, to: 'discarded', retentionMs: HOUR }]),
        prune('s', 9),
      ]);
      const said = calls.map(({ reason }) => reason?.message);
      expect(said).toEqual(said.map(() => expect.stringMatching(/Unknown column|doesn't exist/)));
      expect(await find(store, 's', 'b')).toMatchObject(waiting);
      await expect(FORMATS[2](pool, 'fenced').insert('late')).rejects.toMatchObject({
        code: 'unsupported_format',
      });
    });

    it.each([1, 2])(
      'keeps all that format %i acknowledges while the upgrade runs',
      async (format) => {
        const table = `busy${format}`;
        const old = FORMATS[format](db.connect(), table);
        const acknowledged = [];
        async function keepInserting(name) {
          for (let n = 0; await old.insert(name + n).catch(() => false); n++) {
            acknowledged.push(name + n);
          }
        }
        const writers = Promise.all(['a', 'b'].map(keepInserting));
        await until(() => acknowledged.length > 20);
        const store = mysqlStore(db.connect(), { table });
        await Promise.all([store.migrate(), writers]);
        const bodies = await Promise.all(acknowledged.map((key) => find(store, 's', key)));
        expect(bodies.map(({ content }) => `${content.body}`)).toEqual(acknowledged);
      },
    );

    it("finishes format 2's own upgrade if that was cut short before its copy", async () => {
      const pool = db.connect();
      await FORMATS[1](pool, 'halfway').insert('a');
      const dying = cutAt(pool, (sql) => sql.includes('SET @copied'));
      await expect(FORMATS[2](dying, 'halfway').insert('b')).rejects.toThrow('cut off');
      const store = mysqlStore(pool, { table: 'halfway' });
      expect(await find(store, 's', 'a')).toMatchObject({ content: entry('a').content });
    });

    it.each([1, 2])(
      'upgrades again after a backup of format %i has been restored over it',
      async (format) => {
        const pool = db.connect();
        const [backup, table] = [`backup${format}`, `over${format}`];
        await FORMATS[format](pool, backup).insert('before');
        await mysqlStore(pool, { table }).queue.insert('s', entry('lost', { tags: ['tag'] }));
        // A dump replaces the tables that it has, and leaves the others.
        for (const name of await column(pool, `SHOW TABLES LIKE '${backup}%'`)) {
          const target = name.replace(backup, table);
          await pool.query(`DROP TABLE IF EXISTS ${target}; RENAME TABLE ${name} TO ${target}`);
        }

        const store = mysqlStore(pool, { table });
        expect(await find(store, 's', 'before')).toMatchObject({
          content: entry('before').content,
        });
        expect((await store.records.list('s', { tag: 'tag', limit: 9 })).rows).toEqual([]);
      },
    );

    it('upgrades suspects, leases, odd histories and a damaged summary', async () => {
      const pool = db.connect();
      const old = released.mysqlStore(pool, { table: 'odd' });
      const at = '2026-01-02T03:04:05.678Z';
      const errors = { a: 'nul \0 \ud800 "\\', b: 'nul \0 \ud800 "\\', c: 'nul \0 \ud800 "other' };
      for (const [key, error] of Object.entries(errors)) {
        await old.enqueue('s', oldEntry(key, { leaseMs: HOUR, type: 't', tenant: 'acme' }));
        const history = JSON.stringify([
          { attempt: 1, at, error: key },
          { attempt: 2, at: new Date(), error, durationMs: Math.random() },
        ]);
        const retry = { to: 'pending', delayMs: 0, lane: key === 'a' ? '#suspects' : '' };
        await old.settle('s', { key, token: `${key}-token`, history, refund: false, ...retry });
      }
      await old.enqueue('s', oldEntry('leased', { leaseMs: HOUR, summary: 'damaged' }));

      const store = mysqlStore(pool, { table: 'odd' });
      expect(await store.records.groups('s', { by: 'error', limit: 9 })).toMatchObject([
        { failing: 2, failingSince: Date.parse(at) },
        { failing: 1, sample: 'c' },
      ]);
      expect(await store.queue.take('s', taking(9, {}, '!t||acme'))).toMatchObject([
        { key: 'a', receivedAt: 1700000000000 },
      ]);
      const renewal = { key: 'leased', token: 'leased-token', leaseMs: HOUR };
      expect(await store.queue.renew('s', renewal)).toBe(true);
    });

    it('fails every call of a process that still runs format 1', async () => {
      const pool = db.connect();
      const old = released.mysqlStore(pool, { table: 'rolling' });
      await old.enqueue('s', oldEntry('a', { leaseMs: HOUR }));
      await mysqlStore(pool, { table: 'rolling' }).migrate();
      const lease = { key: 'a', token: 'a-token', leaseMs: HOUR, limit: 9 };
      const calls = {
        enqueue: [oldEntry('late')],
        extend: [lease],
        settle: [{ ...lease, ...DONE }],
        take: ['', lease],
        reclaim: [lease],
        dueLanes: [],
        prune: [9],
        find: ['a'],
        replay: ['a', ''],
        discard: ['a'],
      };
      for (const [name, values] of Object.entries(calls)) {
        const said = await old[name]('s', ...values).catch(({ message }) => message);
        expect([name, said]).toEqual([name, expect.stringMatching(/Unknown column|doesn't exist/)]);
      }
    });

    it.each([1, 2])(
      'goes on upgrading format %i from any statement that it was cut off at, and keeps what was acknowledged meanwhile',
      async (format) => {
        const [pool, app] = [db.connect(), db.as('cut')];
        await mysqlStore(pool, { table: 'uncut' }).migrate();
        const layout = await layoutOf(pool, 'uncut');
        const acknowledged = [];
        let steps = 0;
        for (let ended = false; !ended; steps++) {
          const table = `cut${format}x${steps}`;
          const old = FORMATS[format](pool, table);
          await old.insert('done', { leaseMs: HOUR });
          await old.settle({ key: 'done', token: 'done-token', ...DONE });
          await old.insert('waiting');
          await grantOld(pool, table, 'cut');

          // Only these outlast their connection, so a cut before any other is no different.
          const lasting = /\*\/\s+(EXECUTE|INSERT|DELETE|DROP|UPDATE|CREATE TABLE (?!IF))/;
          let left = steps;
          const dying = cutAt(pool, (sql) => lasting.test(sql) && left-- === 0);
          const cut = await mysqlStore(dying, { table })
            .migrate()
            .catch(({ message }) => message);
          expect([undefined, 'cut off']).toContain(cut);
          ended = !cut;
          const late = await old.insert('late').catch(() => 'refused');
          acknowledged.push(late);

          await mysqlStore(pool, { table }).records.count('s');
          const store = mysqlStore(app, { table, migrate: false });
          await finish(store, 'new');
          const pending = late === 'stored' ? 2 : 1;
          expect(await store.records.count('s')).toEqual({
            pending,
            running: 0,
            done: 2,
            dead: 0,
            ignored: 0,
          });
          expect(await find(store, 's', 'waiting')).toMatchObject({
            content: entry('waiting').content,
          });
          expect(await layoutOf(pool, table)).toEqual(layout);
        }
        expect(steps).toBeGreaterThan(12);
        expect(new Set(acknowledged)).toEqual(new Set(['stored', 'refused']));
      },
    );

    it('waits for a transaction of format 1, and keeps what that stores', async () => {
      const pool = db.connect();
      const old = released.mysqlStore(pool, { table: 'awaited' });
      await old.migrate();
      const tx = await pool.getConnection();
      await tx.query('BEGIN');
      await old.enqueueIn(tx, 's', [oldEntry('a')]);
      const counting = mysqlStore(pool, { table: 'awaited' }).records.count('s');
      const waiting =
        "SELECT id FROM information_schema.processlist WHERE state LIKE '%metadata lock'";
      await until(async () => (await column(pool, waiting)).length);
      await tx.query('COMMIT').finally(() => tx.release());
      expect(await counting).toMatchObject({ pending: 1 });
    });

    it('changes nothing without the right to, or inside a transaction', async () => {
      const admin = db.connect();
      await released.mysqlStore(admin, { table: 'shy' }).migrate();
      const layout = await layoutOf(admin, 'shy');
      await grantOld(admin, 'shy', 'writer');
      await admin.query(
        `CREATE USER maker@localhost; GRANT ${RIGHTS}, CREATE ON app.* TO maker@localhost`,
      );
      for (const user of ['writer', 'maker']) {
        const limited = mysqlStore(db.as(user), { table: 'shy' });
        await expect(limited.queue.insert('s', entry('a'))).rejects.toMatchObject(REFUSAL);
      }
      const tx = await admin.getConnection();
      await tx.query('BEGIN');
      const sent = mysqlStore(admin, { table: 'shy' }).transactions.insert(tx, 's', [entry('a')]);
      await expect(sent.finally(() => tx.destroy())).rejects.toMatchObject(REFUSAL);
      expect(await layoutOf(admin, 'shy')).toEqual(layout);
    });

    it('says what to grant, to both accounts, if it may not copy the grants of another', async () => {
      const admin = db.connect();
      await released.mysqlStore(admin, { table: 'kept' }).migrate();
      await grantOld(admin, 'kept', 'app');
      await admin.query(`CREATE USER deploy@localhost; GRANT ALL ON app.* TO deploy@localhost;
      GRANT SELECT ON mysql.* TO deploy@localhost`);
      const store = mysqlStore(db.as('deploy'), { table: 'kept' });
      expect(await store.warnings()).toContainEqual(
        expect.stringContaining("Grant 'app'@'localhost'"),
      );
      const app = mysqlStore(db.as('app'), { table: 'kept' });
      await expect(finish(app, 'a')).rejects.toThrow(
        /kept_content.*Grant SELECT.*each kept_\* table/,
      );
    });

    it('restores whatever is dropped that holds no event, and says what went with it', async () => {
      const pool = db.connect();
      const store = mysqlStore(pool, { table: 'mend' });
      await finish(store, 'a');
      await store.prune('s', 9);
      const layout = await layoutOf(pool, 'mend');
      for (const part of ['INDEX by_queue ON mend', 'TABLE mend_totals, mend_locks, mend_values']) {
        await pool.query(`DROP ${part}`);
        await expect(store.records.count('s')).rejects.toMatchObject(REFUSAL);
        await store.migrate();
        expect(await layoutOf(pool, 'mend')).toEqual(layout);
      }
      expect(await store.warnings()).toContainEqual(expect.stringMatching(/mend_values.*pauses/));
      await pool.query('DROP TABLE mend_format');
      await store.migrate();
      expect(await layoutOf(pool, 'mend')).toEqual(layout);
      await finish(store, 'b');
      expect((await store.records.count('s')).done).toBe(2);
      expect((await store.records.list('s', { tag: 'tag', limit: 9 })).rows).toHaveLength(2);
    });

    it('leaves a newer revision as it is', async () => {
      const pool = db.connect();
      await mysqlStore(pool, { table: 'later' }).migrate();
      await pool.query('UPDATE later_format SET revision = 4; DROP INDEX by_type ON later');
      const layout = await layoutOf(pool, 'later');
      await mysqlStore(pool, { table: 'later' }).migrate();
      expect(await layoutOf(pool, 'later')).toEqual(layout);
    });
  },
  { innodb_flush_log_at_trx_commit: 0 },
);
