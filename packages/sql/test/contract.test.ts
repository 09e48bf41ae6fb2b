import path from 'node:path';
import { mysqlStore, postgresStore, sqliteStore } from '@tmailr-webhook/sql';
import Database from 'libsql';
import { createPool } from 'mysql2/promise';
import { Pool } from 'pg';
import { backendContract } from '../../../test/contract/index.js';
import { describeMysql, startMysql } from '../../../test/support/servers/mysql.js';
import { describePgBouncer, startPgBouncer } from '../../../test/support/servers/pgbouncer.js';
import { describePostgres, startPostgres } from '../../../test/support/servers/postgres.js';
import { removeFolder, tempFolder } from '../../../test/support/servers/process.js';
import { storeModel } from '../../../test/support/store-model.js';

/** Runs the contract on a store, and ends its pool afterwards. */
function conforms(name, makeStore, makePool, { model = false } = {}) {
  describe(name, () => {
    let pool;
    beforeAll(() => void (pool = makePool()));
    afterAll(() => pool.end());
    backendContract('it', () => makeStore(pool));
    if (model) storeModel('it', () => makeStore(pool));
  });
}

describe('SQLite', () => {
  const folder = tempFolder('sqlite');
  afterAll(() => removeFolder(folder));
  const onPath = () => sqliteStore(path.join(folder, 'a.db'));

  backendContract('on a path, it', onPath, { close: (store) => store.close() });
  storeModel('it', onPath);
  backendContract('on a Database that gives BigInts, it', () =>
    sqliteStore(new Database(path.join(folder, 'b.db'), { timeout: 5000 }).defaultSafeIntegers(), {
      table: 'order',
    }),
  );

  const builtIn = process.getBuiltinModule('node:sqlite');
  if (builtIn && 'isTransaction' in new builtIn.DatabaseSync(':memory:')) {
    backendContract('on node:sqlite, it', () =>
      sqliteStore(new builtIn.DatabaseSync(path.join(folder, 'c.db'))),
    );
  }
});

describePostgres()('PostgreSQL', () => {
  let server;
  beforeAll(async () => void (server = await startPostgres()), 90_000);
  afterAll(() => server?.stop());

  conforms('by default', postgresStore, () => new Pool({ connectionString: server.url }), {
    model: true,
  });

  const settings = [
    'default_transaction_isolation=serializable',
    'timezone=Pacific/Kiritimati',
    'bytea_output=escape',
    'standard_conforming_strings=off',
    'extra_float_digits=-5',
  ];
  conforms(
    'with unusual settings and parsers',
    (pool) => postgresStore(pool, { table: 'user.order' }),
    () =>
      new Pool({
        connectionString: server.url,
        options: settings.map((setting) => `-c ${setting}`).join(' '),
        types: { getTypeParser: () => () => 'garbled' },
      }),
  );

  describePgBouncer()('behind PgBouncer in transaction mode', () => {
    let bouncer;
    beforeAll(async () => void (bouncer = await startPgBouncer(server)));
    afterAll(() => bouncer?.stop());
    conforms(
      'setting itself up there',
      (pool) => postgresStore(pool, { table: 'bounced' }),
      () => new Pool({ connectionString: bouncer.url }),
    );
  });
});

describeMysql()('MySQL', () => {
  let server;
  beforeAll(async () => void (server = await startMysql()), 120_000);
  afterAll(() => server?.stop());

  conforms('by default', mysqlStore, () => createPool(server.url), { model: true });

  backendContract('on a URL, it', () => mysqlStore(server.url, { table: 'opened' }), {
    close: (store) => store.close(),
  });

  conforms(
    'with unusual settings and parsers',
    (pool) => mysqlStore(pool, { table: 'order' }),
    () =>
      createPool({
        uri: server.url,
        flags: ['-FOUND_ROWS'],
        charset: 'latin1',
        rowsAsArray: true,
        nestTables: true,
        namedPlaceholders: true,
        typeCast: () => 'garbled',
      }).on('connection', (connection) => {
        connection.query('SET SESSION TRANSACTION ISOLATION LEVEL SERIALIZABLE');
        connection.query(
          `SET autocommit = 0, time_zone = '+13:00', sql_mode = 'ANSI,TRADITIONAL,NO_BACKSLASH_ESCAPES'`,
        );
      }),
  );

  conforms(
    'in the most foreign modes that the server has',
    (pool) => mysqlStore(pool, { table: 'foreign' }),
    () =>
      createPool({ uri: server.url, charset: 'gbk' }).on('connection', (connection) => {
        const modes = ['HIGH_NOT_PRECEDENCE', 'PAD_CHAR_TO_FULL_LENGTH', 'NO_AUTO_VALUE_ON_ZERO'];
        if (server.isMariadb) modes.push('ORACLE', 'EMPTY_STRING_IS_NULL');
        connection.query(`SET sql_mode = '${modes.join()}'`);
      }),
  );
});
