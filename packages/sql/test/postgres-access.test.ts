// Who may read and write the store's tables, and what happens while they are being restored.
import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { postgresStore } from '@tmailr-webhook/sql';
import { releasedEntry } from '../../../test/support/released.js';
import { findBinary } from '../../../test/support/servers/process.js';
import { until } from '../../../test/support/wait.js';
import { entry, find, taking } from './dialects.js';
import { column, finish, onPostgres } from './postgres.js';

const [released, format2] = ['0.1.0', '0.2.0'].map((version) =>
  jest.requireActual(releasedEntry(version, 'sql')),
);

/** Who, other than its owner, has any right on a table or sequence of a schema. */
const GRANTEES = `SELECT DISTINCT grantee::regrole::text FROM pg_class, aclexplode(relacl)
  WHERE relnamespace = $1::regnamespace AND grantee <> relowner`;

const needsMigrate = {
  code: 'store_unavailable',
  message: expect.stringContaining('tmailr-webhook migrate'),
};

onPostgres('PostgreSQL', (db) => {
  const run = (program, ...args) =>
    promisify(execFile)(findBinary(program), ['-d', db.server.url, ...args]);

  describe('whose default privileges open new tables to a public API', () => {
    beforeAll(() =>
      db.connect().query('CREATE ROLE anon; CREATE ROLE authenticated; CREATE USER own'),
    );

    it.each([
      ['fresh', undefined],
      ['format1', released],
      ['format2', format2],
    ])("closes %s tables to it, and not to the app's role", async (schema, old) => {
      const admin = db.connect();
      const defaults = `ALTER DEFAULT PRIVILEGES IN SCHEMA ${schema} GRANT ALL ON`;
      const everyone = 'PUBLIC, anon, authenticated, own';
      await admin.query(`CREATE SCHEMA ${schema}; GRANT USAGE ON SCHEMA ${schema} TO PUBLIC;
        ${defaults} TABLES TO ${everyone}; ${defaults} SEQUENCES TO ${everyone}`);
      const options = { table: `${schema}.e` };
      await old?.postgresStore(admin, options).migrate();
      await postgresStore(admin, options).queue.insert('s', entry('a'));

      expect(await column(admin, GRANTEES, [schema])).toEqual(['own']);
      const store = postgresStore(db.as('own'), options);
      await finish(store, 'b', true);
      expect(await find(store, 's', 'b')).toMatchObject({ content: entry('b').content });
    });

    it('closes them again after a later grant, or refuses to start if it cannot', async () => {
      const admin = db.connect();
      const options = { table: 'reopened.e' };
      await postgresStore(admin, options).migrate();
      await admin.query(`GRANT ALL ON ALL TABLES IN SCHEMA reopened TO anon, own;
        GRANT ALL ON ALL SEQUENCES IN SCHEMA reopened TO own`);
      const limited = postgresStore(db.as('own'), options);
      await expect(finish(limited, 'a')).rejects.toThrow(/open to anon.*tmailr-webhook migrate/);
      await finish(postgresStore(admin, options), 'a');
      expect(await column(admin, GRANTEES, ['reopened'])).toEqual(['own']);
      await finish(limited, 'b');

      const running = postgresStore(admin, options);
      await running.check();
      await admin.query('GRANT ALL ON ALL TABLES IN SCHEMA reopened TO PUBLIC');
      await running.prune('s', 10);
      expect(await column(admin, GRANTEES, ['reopened'])).toEqual(['own']);
    });
  });

  it("gives new tables the old one's owner and grants, and no default ones", async () => {
    const admin = db.connect();
    await admin.query(`CREATE USER boss; CREATE USER app; CREATE USER api;
      CREATE SCHEMA kept AUTHORIZATION boss; GRANT USAGE ON SCHEMA kept TO app, api`);
    await released.postgresStore(db.as('boss'), { table: 'kept.e' }).migrate();
    await admin.query(`GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA kept TO app;
      GRANT USAGE ON kept.e_seq_seq TO app;
      ALTER DEFAULT PRIVILEGES IN SCHEMA kept GRANT ALL ON TABLES TO api`);
    await postgresStore(admin, { table: 'kept.e' }).migrate();
    const rights = `SELECT DISTINCT relowner::regrole || relacl::text FROM pg_class
      WHERE relnamespace = 'kept'::regnamespace AND relkind = 'r'`;
    expect(await column(admin, rights)).toEqual([
      expect.stringMatching(/^boss{boss=\w+\/boss,app=arwd\/boss}$/),
    ]);
    const store = postgresStore(db.as('app'), { table: 'kept.e' });
    await finish(store, 'a');
    expect([(await store.records.count('s')).done, await store.warnings()]).toEqual([1, []]);
  });

  it('warns of default grants to another role, with a statement that ends them', async () => {
    const admin = db.connect();
    await admin.query(`CREATE ROLE reports; CREATE SCHEMA open;
      ALTER DEFAULT PRIVILEGES IN SCHEMA open GRANT ALL ON TABLES TO reports`);
    const store = postgresStore(admin, { table: 'open.e' });
    const [warning] = await store.warnings();
    expect(warning).toContain('open to reports');
    await admin.query(warning.slice(warning.indexOf('REVOKE')));
    expect(await store.warnings()).toEqual([]);
    expect(
      await column(admin, "SELECT has_table_privilege('reports', 'open.e', 'SELECT, INSERT')"),
    ).toEqual([false]);
  });

  it('writes nothing until a restore has ended, which then succeeds', async () => {
    const pool = db.connect();
    const options = { table: 'restored.e' };
    const store = postgresStore(pool, options);
    await store.queue.insert('s', entry('waiting'));
    await finish(store, 'done');
    const file = path.join(db.server.folder, 'restored');
    await run('pg_dump', '-Fc', '-n', 'restored', '-f', file);

    await pool.query('DROP SCHEMA restored CASCADE');
    for (const section of ['pre-data', 'data']) {
      await run('pg_restore', '--exit-on-error', `--section=${section}`, file);
      for (const live of [store, postgresStore(pool, options)]) {
        for (const key of ['waiting', 'done', 'new']) {
          await expect(live.queue.insert('s', entry(key))).rejects.toMatchObject(needsMigrate);
        }
        await expect(live.check()).rejects.toMatchObject(needsMigrate);
      }
    }
    await run('pg_restore', '--exit-on-error', '--section=post-data', file);

    await store.check();
    const again = (key) => store.queue.insert('s', entry(key, { token: 'again' }));
    expect(await Promise.all(['waiting', 'done', 'new'].map(again))).toEqual([
      'duplicate',
      'duplicate',
      'stored',
    ]);
    expect(await store.records.count('s')).toMatchObject({ pending: 2, done: 1 });
  });

  it('makes no tables in place of those that a running pg_restore has dropped', async () => {
    const [pool, holder] = [db.connect(), await db.connect().connect()];
    const options = { table: 'cleaned.e' };
    await postgresStore(pool, options).queue.insert('s', entry('waiting'));
    const file = path.join(db.server.folder, 'cleaned');
    await pool.query('CREATE TABLE cleaned.a ()');
    await run('pg_dump', '-Fc', '-n', 'cleaned', '-f', file);

    // Tables are dropped from the last name to the first, so this stops it once the store's have gone.
    await holder.query('BEGIN; LOCK cleaned.a');
    const restoring = run('pg_restore', '--clean', '--exit-on-error', file);
    const store = postgresStore(pool, options);
    try {
      await until(async () => (await column(pool, 'SELECT 1 FROM pg_locks WHERE NOT granted'))[0]);
      await expect(store.queue.insert('s', entry('new'))).rejects.toThrow('pg_restore');
    } finally {
      holder.release(true);
    }
    await restoring;
    expect(await store.queue.insert('s', entry('new'))).toBe('stored');
    expect(await store.records.count('s')).toMatchObject({ pending: 2 });
  });

  it('sets a store up for a role that may not see other sessions', async () => {
    await db.connect().query('CREATE DATABASE blind');
    const url = db.server.url.replace(/postgres$/, 'blind');
    await db.connect({}, url).query(`CREATE USER blind; GRANT CREATE ON SCHEMA public TO blind;
      REVOKE SELECT ON pg_stat_activity FROM PUBLIC`);
    const store = postgresStore(db.connect({}, url.replace('//postgres@', '//blind@')));
    expect(await store.queue.insert('s', entry('a'))).toBe('stored');
  });

  it('upgrades again after a backup of format 2 has been restored over it', async () => {
    await db.connect().query('CREATE DATABASE rolled');
    const url = db.server.url.replace(/postgres$/, 'rolled');
    const pool = db.connect({}, url);
    const file = path.join(db.server.folder, 'rolled');
    await format2.postgresStore(pool).queue.insert('s', entry('before'));
    await run('pg_dump', '-d', url, '-Fc', '-f', file);
    await postgresStore(pool).queue.insert('s', entry('lost'));
    await run('pg_restore', '-d', url, '--clean', '--if-exists', '--exit-on-error', file);

    const store = postgresStore(pool);
    expect(await store.queue.insert('s', entry('after'))).toBe('stored');
    const taken = await store.queue.take('s', taking(9));
    expect(taken.map(({ content }) => `${content.body}`)).toEqual(['before', 'after']);
  });

  it('names a table that a failed restore left with copies and no key', async () => {
    const pool = db.connect();
    const store = postgresStore(pool, { table: 'copied' });
    await store.queue.insert('s', entry('a'));
    await pool.query(
      'ALTER TABLE copied DROP CONSTRAINT copied_pkey; INSERT INTO copied TABLE copied',
    );
    await expect(store.check()).rejects.toThrow('the key of copied');
    await expect(store.migrate()).rejects.toThrow('The table copied has lost its key');
  });
});
