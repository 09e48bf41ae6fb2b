import { createRequire } from 'node:module';
import { memoryStore, type Store } from '@tmailr-webhook/core';
import { redisStore } from '@tmailr-webhook/redis';
import { mysqlStore, postgresStore, sqliteStore } from '@tmailr-webhook/sql';
import type * as ioredis from 'ioredis';
import type * as mysql from 'mysql2/promise';
import type * as pg from 'pg';
import type { StoreKind } from './address.js';

export interface Settings {
  table?: string;
  prefix?: string;
  cluster?: boolean;
  migrate: boolean;
}

/** Nothing is sent to a server before `connect`, or the store's first use. */
export interface Connection {
  store: Store;
  connect?(): Promise<unknown>;
  close(): unknown;
}

export const CONNECT_MS = 5000;

const load = createRequire(__filename);

export class MissingDriver extends Error {}

function driver<Module>(name: string, entry: string = name): Module {
  try {
    load.resolve(entry);
  } catch {
    throw new MissingDriver(`This store needs the ${name} package: npm install ${name}`);
  }
  return load(entry) as Module;
}

function redis(url: string, { prefix, cluster, migrate }: Settings): Connection {
  const { Cluster, Redis } = driver<typeof ioredis>('ioredis');
  const node = new Redis(url, { lazyConnect: true, connectTimeout: CONNECT_MS });
  const { host, port, username, password, tls, keyPrefix } = node.options;
  const redisOptions = { username, password, tls };
  const client = cluster
    ? new Cluster([{ host, port }], { lazyConnect: true, keyPrefix, redisOptions })
    : node;
  // A failed `connect` says only that the connection closed. The cause comes as an event.
  const failure = new Promise((_, reject) => client.on('error', reject));
  failure.catch(() => undefined);
  return {
    store: redisStore(client, { prefix, migrate }),
    connect: () => Promise.race([failure, client.connect()]),
    close: () => client.disconnect(),
  };
}

export const DRIVERS: Record<StoreKind, (target: string, settings: Settings) => Connection> = {
  memory: () => ({ store: memoryStore(), close() {} }),
  redis,

  sqlite(file, { table, migrate }) {
    try {
      const store = sqliteStore(file, { table, migrate });
      return { store, close: () => store.close() };
    } catch (error) {
      // Only a runtime with no SQLite of its own needs the package.
      if (String(error).includes('npm install libsql')) driver('libsql');
      throw error;
    }
  },

  postgres(connectionString, { table, migrate }) {
    const { Pool } = driver<typeof pg>('pg');
    const pool = new Pool({ connectionString, connectionTimeoutMillis: CONNECT_MS });
    return {
      store: postgresStore(pool, { table, migrate }),
      connect: () => pool.query('SELECT 1'),
      close: () => pool.end(),
    };
  },

  mysql(uri, { table, migrate }) {
    const { createPool } = driver<typeof mysql>('mysql2', 'mysql2/promise');
    const pool = createPool({ uri, connectTimeout: CONNECT_MS });
    return {
      store: mysqlStore(pool, { table, migrate }),
      connect: () => pool.query('SELECT 1'),
      close: () => pool.end(),
    };
  },
};
