// For each durable store: a throwaway server, and its contents as text in both directions.
import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { Redis } from 'ioredis';
import Database from 'libsql';
import { createPool, escape } from 'mysql2/promise';
import { Pool } from 'pg';
import { describeMysql, startMysql } from '../support/servers/mysql.js';
import { describePostgres, startPostgres } from '../support/servers/postgres.js';
import { findBinary, removeFolder, tempFolder } from '../support/servers/process.js';
import { describeRedis, startRedis } from '../support/servers/redis.js';

const insertInto = (table: string, columns: string[], values: string[]) =>
  `INSERT INTO ${table} (${columns.join(', ')})\nVALUES (${values.join(', ')})`;

const script = (statements: string[]) => statements.map((sql) => `${sql};\n`).join('');

/** Triggers come after the rows, which would otherwise set them off. */
function dumpSqlite(database) {
  const all = (sql) => database.prepare(sql).all();
  const objects = all(
    `SELECT * FROM sqlite_master WHERE sql IS NOT NULL ORDER BY type <> 'table', name`,
  );
  return script(
    objects.flatMap(({ type, name, sql }) => {
      if (type !== 'table') return [sql];
      if (name.startsWith('sqlite_')) return [];
      const columns = all(`PRAGMA table_info(${name})`).map((column) => `"${column.name}"`);
      const quoted = columns.map((column) => `quote(${column})`).join(` || ', ' || `);
      const rows = all(`SELECT ${quoted} AS text FROM ${name}`);
      return [sql, ...rows.map(({ text }) => insertInto(name, columns, [text]))];
    }),
  );
}

async function dumpPostgres(pool) {
  const args = ['--column-inserts', '--no-owner', '--no-privileges', pool.options.connectionString];
  const { stdout } = await promisify(execFile)(findBinary('pg_dump'), args, { maxBuffer: 2 ** 26 });
  // Comments and psql's own commands are of no use to a driver, and the pool needs its search path.
  return stdout
    .replace(/^(--|\\|SELECT pg_catalog.set_config).*\n/gm, '')
    .replace(/\n{3,}/g, '\n\n');
}

async function dumpMysql(pool) {
  const all = async (sql) => (await pool.query({ sql, supportBigNumbers: true }))[0];
  const literal = (value) =>
    Buffer.isBuffer(value) && /^[ -~]*$/.test(`${value}`) ? escape(`${value}`) : escape(value);
  const statements = [];
  for (const table of (await all('SHOW TABLES')).flatMap(Object.values)) {
    statements.push((await all(`SHOW CREATE TABLE ${table}`))[0]['Create Table']);
    const columns = (await all(`SHOW COLUMNS FROM ${table}`))
      .filter(({ Extra }) => !/VIRTUAL|STORED/.test(Extra))
      .map(({ Field }) => `\`${Field}\``);
    for (const row of await all(`SELECT ${columns} FROM ${table} ORDER BY ${columns}`)) {
      statements.push(insertInto(table, columns, Object.values(row).map(literal)));
    }
  }
  for (const { Trigger, Timing, Event, Table, Statement } of await all('SHOW TRIGGERS')) {
    statements.push(
      `CREATE TRIGGER ${Trigger} ${Timing} ${Event} ON ${Table} FOR EACH ROW ${Statement}`,
    );
  }
  return script(statements);
}

let databases = 0;

/** Makes another database on the server at `url`, and gives its address. */
async function createDatabase(url: string, pool) {
  const name = `empty${++databases}`;
  await pool.query(`CREATE DATABASE ${name}`).finally(() => pool.end());
  return url.replace(/\w+$/, name);
}

/** The command that rebuilds a key, without its expiry. Each character of an argument stands for one byte. */
async function commandFor(client: Redis, key: string) {
  const read = async (name: string, ...rest) =>
    ((await client.callBuffer(name, key, ...rest)) as Buffer[]).map((b) => b.toString('latin1'));
  const type = await client.type(key);
  if (type === 'string') return ['SET', key, (await client.getBuffer(key)).toString('latin1')];
  if (type === 'set') return ['SADD', key, ...(await read('SMEMBERS')).sort()];
  if (type === 'hash') return ['HSET', key, ...(await read('HGETALL'))];
  if (type === 'zset')
    return ['ZADD', key, ...(await read('ZRANGE', 0, -1, 'WITHSCORES')).reverse()];
  if (type === 'list') return ['RPUSH', key, ...(await read('LRANGE', 0, -1))];
  throw new Error(`Cannot dump ${key}, which is a ${type}`);
}

export const STORES = {
  sqlite: {
    file: 'sqlite.sql',
    factory: 'sqliteStore',
    describe: () => describe,
    async start() {
      const folder = tempFolder('sqlite');
      return { url: path.join(folder, 'events.db'), stop: () => removeFolder(folder) };
    },
    connect: (url) => new Database(url),
    end: (database) => database.close(),
    emptyDatabase: (url) => `${url}.${++databases}`,
    dump: dumpSqlite,
    load: (database, text) => database.exec(text),
  },

  postgres: {
    file: 'postgres.sql',
    factory: 'postgresStore',
    describe: describePostgres,
    start: startPostgres,
    connect: (connectionString) => new Pool({ connectionString }),
    end: (pool) => pool.end(),
    emptyDatabase: (url) => createDatabase(url, new Pool({ connectionString: url })),
    dump: dumpPostgres,
    load: (pool, text) => pool.query(text),
  },

  mysql: {
    file: 'mysql.sql',
    factory: 'mysqlStore',
    describe: describeMysql,
    start: startMysql,
    connect: (uri) => createPool({ uri, multipleStatements: true }),
    end: (pool) => pool.end(),
    emptyDatabase: (url) => createDatabase(url, createPool(url)),
    dump: dumpMysql,
    load: (pool, text) => pool.query(text),
  },

  redis: {
    file: 'redis.jsonl',
    factory: 'redisStore',
    describe: () => describeRedis,
    start: () => startRedis(),
    connect: (url) => new Redis(url, { protocol: 2 }),
    end: (client) => client.quit(),
    emptyDatabase: (url) => `${url}/${++databases % 16}`,
    async dump(client) {
      // A receipt lasts only as long as its call may be sent again.
      const keys = (await client.keys('*')).filter((key) => !key.includes(':receipt:')).sort();
      const commands = await Promise.all(keys.map((key) => commandFor(client, key)));
      return commands.map((command) => `${JSON.stringify(command)}\n`).join('');
    },
    async load(client, text) {
      for (const [name, ...rest] of jsonLines(text)) {
        await client.call(name, ...rest.map((bytes) => Buffer.from(bytes, 'latin1')));
      }
    },
  },
};

export const jsonLines = (text: string) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
