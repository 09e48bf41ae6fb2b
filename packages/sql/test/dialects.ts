import path from 'node:path';
import { mysqlStore, postgresStore, sqliteStore } from '@tmailr-webhook/sql';
import Database from 'libsql';
import { createPool } from 'mysql2/promise';
import { Pool } from 'pg';
import { describeMysql, startMysql } from '../../../test/support/servers/mysql.js';
import { describePostgres, startPostgres } from '../../../test/support/servers/postgres.js';
import { removeFolder, tempFolder } from '../../../test/support/servers/process.js';

const DIALECTS = {
  SQLite: {
    describe: () => describe,
    async start() {
      const folder = tempFolder('sqlite');
      return { url: path.join(folder, 'app.db'), stop: () => removeFolder(folder) };
    },
    connect: (url) => new Database(url),
    end: (database) => database.close(),
    query: (database, sql) => database.prepare(sql).all(),
    script: (database, sql) => database.exec(sql),
    store: sqliteStore,
  },
  PostgreSQL: {
    describe: describePostgres,
    start: startPostgres,
    connect: (connectionString, options) => new Pool({ connectionString, ...options }),
    end: (pool) => pool.end(),
    query: async (client, sql) => (await client.query(sql)).rows,
    script: (pool, sql) => pool.query(sql),
    store: postgresStore,
  },
  MySQL: {
    describe: describeMysql,
    start: startMysql,
    connect: (uri, options) => createPool({ uri, ...options }),
    end: (pool) => pool.end(),
    query: async (connection, sql) => (await connection.query(sql))[0],
    async script(pool, sql) {
      for (const statement of sql.split(';').slice(0, -1)) await pool.query(statement);
    },
    store: mysqlStore,
  },
};

/** Registers `body` for each database. Every client that a test opens is ended after it. */
export function eachDialect(body) {
  for (const [name, dialect] of Object.entries(DIALECTS)) {
    dialect.describe()(name, () => {
      const clients = [];
      const db = {
        ...dialect,
        name,
        server: undefined,
        connect(options?, url = db.server.url) {
          clients.push(dialect.connect(url, options));
          return clients.at(-1);
        },
      };
      beforeAll(async () => void (db.server = await dialect.start()), 120_000);
      afterEach(() => Promise.all(clients.splice(0).map(dialect.end)));
      afterAll(() => db.server?.stop());
      body(db);
    });
  }
}

export const HOUR = 3600e3;

export function entry(key, changes = {}) {
  const content = { meta: '{}', body: Buffer.from(key) };
  const labels = { type: '', tenant: '', tags: [], queue: '', order: '' };
  const header = { key, token: `${key}-token`, receivedAt: 0, summary: '{}' };
  return { ...header, ...labels, content, leaseMs: 0, ...changes };
}

/** A request for up to `limit` records of one queue. */
export function taking(limit, changes = {}, queue = '') {
  return { token: 't', leaseMs: HOUR, maxBytes: 2 ** 30, queues: [{ queue, limit }], ...changes };
}

/** One record, with its content. */
export const find = async (store, scope, key) => (await store.records.find(scope, [key], true))[0];

export const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));
