// For each durable store: a throwaway server, and its contents as text in both directions.
import path from 'node:path';
import { Redis } from 'ioredis';
import Database from 'libsql';
import { createPool } from 'mysql2/promise';
import { Pool } from 'pg';
import { describeMysql, startMysql } from '../support/servers/mysql.js';
import { describePostgres, startPostgres } from '../support/servers/postgres.js';
import { removeFolder, tempFolder } from '../support/servers/process.js';
import { describeRedis, startRedis } from '../support/servers/redis.js';

const EVENTS = 'tmailr_webhook_events';
const GENERATED_IN_MYSQL = ['in_line', 'tenant_phase'];

const quote = (text: string) => `'${text.replaceAll("'", "''")}'`;

async function dumpSql(schema: string, tables: string[], rowsOf, literalOfBytes) {
  const literal = (value) => {
    if (value === null || typeof value === 'number') return String(value);
    return typeof value === 'string' ? quote(value) : literalOfBytes(Buffer.from(value));
  };
  let text = schema;
  for (const table of tables) {
    for (const row of await rowsOf(`SELECT * FROM ${table} ORDER BY 1`)) {
      const columns = Object.keys(row).filter((name) => !GENERATED_IN_MYSQL.includes(name));
      const values = columns.map((name) => literal(row[name]));
      text += `INSERT INTO ${table} (${columns.join(', ')})\nVALUES (${values.join(', ')});\n`;
    }
  }
  return text;
}

const hex = (bytes: Buffer) => `X'${bytes.toString('hex')}'`;

/** The command that rebuilds a key. Each character of an argument stands for one byte. */
async function commandFor(client: Redis, key: string) {
  const read = async (name: string, ...rest) =>
    ((await client.callBuffer(name, key, ...rest)) as Buffer[]).map((b) => b.toString('latin1'));
  const type = await client.type(key);
  if ((await client.pttl(key)) !== -1) throw new Error(`${key} would expire`);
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
    dump: (database, { schema }) =>
      dumpSql(schema, [EVENTS, `${EVENTS}_done`], (sql) => database.prepare(sql).all(), hex),
    load: (database, text) => database.exec(text),
  },

  postgres: {
    file: 'postgres.sql',
    factory: 'postgresStore',
    describe: describePostgres,
    start: startPostgres,
    connect: (connectionString) => new Pool({ connectionString }),
    end: (pool) => pool.end(),
    async dump(pool, { schema }) {
      const rowsOf = async (sql) => (await pool.query(sql)).rows;
      const bytea = (bytes) => `'\\x${bytes.toString('hex')}'`;
      const [{ last_value: last }] = await rowsOf(`SELECT last_value FROM ${EVENTS}_seq_seq`);
      const text = await dumpSql(schema, [EVENTS, `${EVENTS}_locks`], rowsOf, bytea);
      return `${text}SELECT setval('${EVENTS}_seq_seq', ${last});\n`;
    },
    load: (pool, text) => pool.query(text),
  },

  mysql: {
    file: 'mysql.sql',
    factory: 'mysqlStore',
    describe: describeMysql,
    start: startMysql,
    connect: (uri) => createPool({ uri, multipleStatements: true }),
    end: (pool) => pool.end(),
    dump: (pool, { schema }) =>
      dumpSql(
        schema,
        [EVENTS, `${EVENTS}_locks`],
        async (sql) => (await pool.query(sql))[0],
        (bytes) => (/^[ -[\]-~]*$/.test(`${bytes}`) ? quote(`${bytes}`) : hex(bytes)),
      ),
    load: (pool, text) => pool.query(text),
  },

  redis: {
    file: 'redis.jsonl',
    factory: 'redisStore',
    describe: () => describeRedis,
    start: () => startRedis(),
    connect: (url) => new Redis(url, { protocol: 2 }),
    end: (client) => client.quit(),
    async dump(client) {
      const keys = (await client.keys('*')).sort();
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
