import { randomBytes } from 'node:crypto';
import { mysqlStore, postgresStore, sqliteStore } from '@tmailr-webhook/sql';
import { createPool } from 'mysql2';
import { Client } from 'pg';
import { releasedEntry } from '../../../test/support/released.js';
import { gate, until } from '../../../test/support/wait.js';
import { eachDialect, entry, find, HOUR, taking, times } from './dialects.js';

it.each([
  ['a pg Client', () => postgresStore(new Client()), /pg Pool/],
  ['an unset URL', () => postgresStore(undefined), /environment variable/],
  ['an empty URL', () => postgresStore(' '), /environment variable/],
  ["another database's URL", () => postgresStore('mysql://127.0.0.1/app'), /postgres:\/\//],
  ['a misspelt option of a pool', () => postgresStore('postgres://', { tabel: 'a' }), /`table`/],
  ['a callback-style pool', () => mysqlStore(createPool({})), /pool\.promise\(\)/],
  ['an empty path', () => sqliteStore(''), /path/],
  ['a missing folder', () => sqliteStore(`${__dirname}/missing/a.db`), /folder must exist/],
  ['a table with SQL in it', () => sqliteStore(':memory:', { table: 'a; drop' }), /`table`/],
  ['a schema on SQLite', () => sqliteStore(':memory:', { table: 'a.b' }), /Only PostgreSQL/],
  ['a misspelt option', () => sqliteStore(':memory:', { tableName: 'a' }), /`tableName`/],
  ['a word for migrate', () => sqliteStore(':memory:', { migrate: 'no' }), /`migrate`/],
])('refuses %s', (_, make, fix) => {
  const message = expect.stringMatching(fix);
  expect(make).toThrow(expect.objectContaining({ code: 'invalid_options', message }));
});

eachDialect((db) => {
  it('names the command while the tables are missing, and works once its schema has run', async () => {
    const client = db.connect();
    const store = db.store(client, { table: 'manual', migrate: false });
    await expect(store.queue.insert('s', entry('a'))).rejects.toThrow('tmailr-webhook migrate');
    await db.script(client, store.schema);
    expect(await store.queue.insert('s', entry('a'))).toBe('stored');
  });

  it('refuses a newer format', async () => {
    const client = db.connect();
    await db.store(client, { table: 'newer', migrate: false }).migrate();
    await db.script(client, 'INSERT INTO newer_format (version, revision) VALUES (99, 99);');
    const refused = db.store(client, { table: 'newer' }).queue.insert('s', entry('a'));
    await expect(refused).rejects.toMatchObject({ code: 'unsupported_format' });
  });

  it('works on a newer revision that still allows it, and leaves that revision alone', async () => {
    const client = db.connect();
    await db.store(client, { table: 'later' }).migrate();
    await db.script(client, 'UPDATE later_format SET revision = 99;');
    const store = db.store(client, { table: 'later' });
    await store.migrate();
    expect(await store.queue.insert('s', entry('a'))).toBe('stored');
    const recorded = await db.query(client, 'SELECT DISTINCT revision FROM later_format');
    expect(recorded).toEqual([{ revision: 99 }]);
  });

  it('upgrades format 1 when its schema is run by hand', async () => {
    const client = db.connect();
    const released = jest.requireActual(releasedEntry('0.1.0', 'sql'));
    const old = released[db.store.name](client, { table: 'by_hand' });
    const summary = '{"id":"a","type":"t","at":1234}';
    await old.enqueue('s', entry('a', { lane: '', type: 't', summary }));

    const store = db.store(client, { table: 'by_hand', migrate: false });
    await expect(find(store, 's', 'a')).rejects.toThrow('tmailr-webhook migrate');
    await db.script(client, store.schema);
    expect(await store.queue.take('s', taking(5, {}, 't||'))).toMatchObject([
      { key: 'a', receivedAt: 1234, content: entry('a').content },
    ]);
  });

  it('says so if the events table has been dropped, and makes no empty one', async () => {
    const client = db.connect();
    const store = db.store(client, { table: 'dropped' });
    await store.queue.insert('s', entry('a'));
    await db.script(client, `DROP TABLE dropped${db.name === 'PostgreSQL' ? ' CASCADE' : ''};`);
    await expect(store.migrate()).rejects.toThrow('Restore it from a backup');
    await expect(db.store(client, { table: 'dropped' }).records.count('s')).rejects.toThrow();
  });

  it('strands no record that one client inserts while another settles its order key', async () => {
    const [writer, worker] = times(2, () => db.store(db.connect()));
    const race = async (order) => {
      const next = (n) =>
        writer.queue.insert('race', entry(`${order}.${n}`, { order, queue: order }));
      await next(0);
      for (let n = 0; n < 20; n++) {
        const taken = await worker.queue.take('race', taking(5, {}, order));
        expect(taken.map(({ key }) => key)).toEqual([`${order}.${n}`]);
        const done = { key: taken[0].key, token: 't', to: 'done', retentionMs: HOUR, keep: false };
        await Promise.all([worker.queue.settle('race', done), next(n + 1)]);
      }
    };
    await Promise.all(['a', 'b', 'c'].map(race));
  });

  it('stores 5 MiB, and 25 MiB or else names the limit', async () => {
    const store = db.store(db.connect());
    for (const size of [5, 25]) {
      const content = { meta: '{}', body: randomBytes(size * 2 ** 20) };
      const stored = store.queue.insert('big', entry(`${size}`, { content }));
      if (size === 25 && db.server.isMariadb) {
        await expect(stored).rejects.toThrow('max_allowed_packet');
      } else {
        await stored;
        expect((await find(store, 'big', `${size}`)).content.body.equals(content.body)).toBe(true);
      }
    }
  });

  it('lets one bad row fail alone', async () => {
    const client = db.connect();
    const store = db.store(client, { table: 'picky' });
    await store.migrate();
    await db.script(
      client,
      db.name === 'SQLite'
        ? "CREATE TRIGGER no_c BEFORE INSERT ON picky WHEN new.event_key = 'c' BEGIN SELECT raise(ABORT, 'no'); END;"
        : "ALTER TABLE picky ADD CHECK (token <> 'c-token');",
    );
    const results = await Promise.allSettled(
      [...'abcd'].map((key) => store.queue.insert('s', entry(key))),
    );
    expect(results.map(({ value }) => value)).toEqual(['stored', 'stored', undefined, 'stored']);
  });

  // PostgreSQL's store makes its own commits durable instead.
  if (db.name !== 'PostgreSQL') {
    it('warns when commits are not durable', async () => {
      const client = db.connect();
      const store = db.store(client);
      expect(await store.warnings()).toEqual([]);
      const [lower, restore] = {
        SQLite: ['PRAGMA synchronous = OFF;', 'SELECT 1;'],
        MySQL: [2, 1].map((value) => `SET GLOBAL innodb_flush_log_at_trx_commit = ${value};`),
      }[db.name];
      await db.script(client, lower);
      expect(await store.warnings()).toEqual([expect.stringContaining('lose acknowledged events')]);
      await db.script(client, restore);
    });
  }

  if (db.name === 'SQLite') {
    it.each(['another', 'its own'])('waits out a transaction on %s handle', async (whose) => {
      const client = db.connect();
      client.exec('PRAGMA busy_timeout = 60000');
      const store = db.store(client);
      await store.migrate();
      const holder = whose === 'another' ? db.connect() : client;
      holder.exec('BEGIN IMMEDIATE');
      // This timer could not fire if the store blocked the event loop.
      setTimeout(() => holder.exec('ROLLBACK'), 100);
      expect(await store.queue.insert('busy', entry(whose[0]))).toBe('stored');
      expect(await find(store, 'busy', whose[0])).toMatchObject({ state: 'pending' });
      expect(db.query(client, 'PRAGMA busy_timeout')).toEqual([{ timeout: 60000 }]);
    });
    return;
  }

  it('does not make the tables again for a transaction, once it has seen them and they have gone', async () => {
    const pool = db.connect();
    const store = db.store(pool, { table: 'vanished' });
    await store.migrate();
    const tables = `SELECT table_name AS name FROM information_schema.tables WHERE table_name LIKE 'vanished%'`;
    const names = (await db.query(pool, tables)).map(({ name }) => name);
    await db.script(pool, `DROP TABLE ${names} CASCADE;`);

    const tx = await (db.name === 'MySQL' ? pool.getConnection() : pool.connect());
    const sent = store.transactions.insert(tx, 's', [entry('a')]).finally(() => tx.release());
    await expect(sent).rejects.toThrow('If a restore is running');
    expect(await db.query(pool, tables)).toEqual([]);
  });

  it('needs no right to create tables once they exist', async () => {
    const admin = db.connect();
    await db.store(admin, { table: 'granted' }).migrate();
    const rights = 'GRANT SELECT, INSERT, UPDATE, DELETE ON';
    await db.script(
      admin,
      db.name === 'MySQL'
        ? `CREATE USER app@localhost; ${rights} app.* TO app@localhost;`
        : `CREATE USER app; ${rights} ALL TABLES IN SCHEMA public TO app;
           GRANT USAGE ON ALL SEQUENCES IN SCHEMA public TO app;`,
    );
    const limited = db.connect({}, db.server.url.replace(/\/\/\w+@/, '//app@'));
    const store = db.store(limited, { table: 'granted' });
    expect(await store.queue.insert('s', entry('a', { order: 'o' }))).toBe('stored');
  });

  it('leaves a connection that has become read-only, as one to a demoted primary does', async () => {
    const pool = db.connect(db.name === 'MySQL' ? { connectionLimit: 1 } : { max: 1 });
    const store = db.store(pool);
    await store.migrate();
    const session = db.name === 'MySQL' ? 'SESSION' : 'SESSION CHARACTERISTICS AS';
    await db.script(pool, `SET ${session} TRANSACTION READ ONLY;`);
    await expect(store.queue.insert('demoted', entry('a'))).rejects.toThrow(/read.only/i);
    expect(await store.queue.insert('demoted', entry('a'))).toBe('stored');
  });

  it('gives up on a frozen server, and carries on after a crash', async () => {
    const store = db.store(db.connect());
    await Promise.all([
      store.queue.insert('crash', entry('a')),
      store.records.count('s'),
      store.records.count('s'),
    ]);
    const failed = gate();
    db.server.freeze();
    store.queue.insert('crash', entry('b')).catch(failed.open);
    expect(await failed.opened).toMatchObject({ code: 'store_unavailable' });
    await db.server.restart();
    expect(await until(() => find(store, 'crash', 'a').catch(() => {}))).toMatchObject({
      key: 'a',
    });
  }, 90_000);
});
