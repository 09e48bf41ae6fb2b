import { randomBytes } from 'node:crypto';
import { mysqlStore, postgresStore, sqliteStore } from '@tmailr-webhook/sql';
import { createPool } from 'mysql2';
import { Client } from 'pg';
import { gate, until } from '../../../test/support/wait.js';
import { eachDialect, entry, HOUR, times } from './dialects.js';

it.each([
  ['a pg Client', () => postgresStore(new Client()), /pg Pool/],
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
    await expect(store.enqueue('s', entry('a'))).rejects.toThrow('tmailr-webhook migrate');
    await db.script(client, store.schema);
    expect(await store.enqueue('s', entry('a'))).toBe('stored');
  });

  it('refuses a newer format', async () => {
    const client = db.connect();
    await db.store(client, { table: 'newer', migrate: false }).migrate();
    await db.script(client, 'UPDATE newer_format SET version = 2;');
    const refused = db.store(client, { table: 'newer' }).enqueue('s', entry('a'));
    await expect(refused).rejects.toMatchObject({ code: 'unsupported_format' });
  });

  it('strands no record that one client inserts while another settles its line', async () => {
    const [writer, worker] = times(2, () => db.store(db.connect()));
    const race = async (line) => {
      const next = (n) =>
        writer.enqueue('race', entry(`${line}.${n}`, { order: line, lane: line }));
      await next(0);
      for (let n = 0; n < 20; n++) {
        const taken = await worker.take('race', line, { token: 't', leaseMs: HOUR, limit: 5 });
        expect(taken.map(({ key }) => key)).toEqual([`${line}.${n}`]);
        const done = { key: taken[0].key, token: 't', to: 'done', retentionMs: HOUR, keep: false };
        await Promise.all([worker.settle('race', done), next(n + 1)]);
      }
    };
    await Promise.all(['a', 'b', 'c'].map(race));
  });

  it('stores 5 MiB, and 25 MiB or else names the limit', async () => {
    const store = db.store(db.connect());
    for (const size of [5, 25]) {
      const content = { meta: '{}', body: randomBytes(size * 2 ** 20) };
      const stored = store.enqueue('big', entry(`${size}`, { content }));
      if (size === 25 && db.server.isMariadb) {
        await expect(stored).rejects.toThrow('max_allowed_packet');
      } else {
        await stored;
        expect((await store.find('big', `${size}`)).content.body.equals(content.body)).toBe(true);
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
        : "ALTER TABLE picky ADD CHECK (event_key <> 'c');",
    );
    const results = await Promise.allSettled(
      [...'abcd'].map((key) => store.enqueue('s', entry(key))),
    );
    expect(results.map(({ value }) => value)).toEqual(['stored', 'stored', undefined, 'stored']);
  });

  it('warns when commits are not durable', async () => {
    const client = db.connect();
    const store = db.store(client);
    expect(await store.warnings()).toEqual([]);
    const [lower, restore] = {
      SQLite: ['PRAGMA synchronous = OFF;', 'SELECT 1;'],
      PostgreSQL: ['SET synchronous_commit = off;', 'RESET ALL;'],
      MySQL: [2, 1].map((value) => `SET GLOBAL innodb_flush_log_at_trx_commit = ${value};`),
    }[db.name];
    await db.script(client, lower);
    expect(await store.warnings()).toEqual([expect.stringContaining('lose acknowledged events')]);
    await db.script(client, restore);
  });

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
      expect(await store.enqueue('busy', entry(whose[0]))).toBe('stored');
      expect(await store.find('busy', whose[0])).toMatchObject({ state: 'pending' });
      expect(db.query(client, 'PRAGMA busy_timeout')).toEqual([{ timeout: 60000 }]);
    });
    return;
  }

  it('needs no right to create tables once they exist', async () => {
    const admin = db.connect();
    await db.store(admin, { table: 'granted' }).migrate();
    const rights = 'GRANT SELECT, INSERT, UPDATE, DELETE ON';
    await db.script(
      admin,
      db.name === 'MySQL'
        ? `CREATE USER app@localhost; ${rights} app.* TO app@localhost;`
        : `CREATE USER app; ${rights} granted, granted_locks, granted_format TO app;
           GRANT USAGE ON granted_seq_seq TO app;`,
    );
    const limited = db.connect({}, db.server.url.replace(/\/\/\w+@/, '//app@'));
    const store = db.store(limited, { table: 'granted' });
    expect(await store.enqueue('s', entry('a', { order: 'o' }))).toBe('stored');
  });

  it('gives up on a frozen server, and carries on after a crash', async () => {
    const store = db.store(db.connect());
    await Promise.all([store.enqueue('crash', entry('a')), store.count('s'), store.count('s')]);
    const failed = gate();
    db.server.freeze();
    store.enqueue('crash', entry('b')).catch(failed.open);
    expect(await failed.opened).toMatchObject({ code: 'store_unavailable' });
    await db.server.restart();
    expect(await until(() => store.find('crash', 'a').catch(() => {}))).toMatchObject({ key: 'a' });
  }, 90_000);
});
