// The pools that a store opens for itself when it is given a URL.
import { invalidOptions, within } from '@tmailr-webhook/core/internal';
import { FROZEN_MS, gaveUp, ignoreError } from '../shared/pool.js';
import { codeOf } from '../shared/retry.js';
import type { Connection, InnerConnection } from './session.js';

/** A mysql2/promise pool. */
export interface Pool {
  getConnection(): Promise<Connection>;
  end(): Promise<void>;
  /** The callback-style pool inside, which every `.promise()` wrapper of it shares. */
  pool: NodeJS.EventEmitter & {
    config: {
      connectionLimit: number;
      connectionConfig?: { host?: string; port?: number; socketPath?: string; database?: string };
    };
    _allConnections?: Connections;
    _freeConnections?: Connections;
  };
}

export interface Pools {
  main: Pool;
  /** One connection, which batches of new events use if it is free. */
  inserts?: Pool;
}

interface Connections {
  length: number;
  get(index: number): InnerConnection;
}

export const listOf = (connections?: Connections): InnerConnection[] =>
  connections ? Array.from({ length: connections.length }, (_, n) => connections.get(n)) : [];

export const limitOf = ({ pool }: Pool): number => pool.config.connectionLimit || Infinity;

/** Whether a request for a connection would have to wait. */
export function isFull(pool: Pool): boolean {
  const { _allConnections: all, _freeConnections: free } = pool.pool;
  return free?.length === 0 && (all?.length ?? 0) >= limitOf(pool);
}

/** The driver's ten, and one for inserts. */
const DEFAULT_CONNECTIONS = 11;
const FEW_CONNECTIONS = 4;

const VERIFIED = '{"verifyIdentity":true}';
const UNVERIFIED = '{"rejectUnauthorized":false}';

/**
 * How Prisma, hosts and MySQL's own client ask for TLS, and the driver's `ssl` for each. The driver
 * would skip these words and connect without it.
 */
const TLS = new Map([
  ['ssl=true', VERIFIED],
  ['sslaccept=strict', VERIFIED],
  ['sslaccept=accept_invalid_certs', UNVERIFIED],
  ['ssl-mode=verify_identity', VERIFIED],
  ['ssl-mode=verify_ca', '{}'],
  ['ssl-mode=required', UNVERIFIED],
  ['ssl-mode=disabled', 'false'],
]);

/** Prisma's settings for a pool of its own, which mean nothing to this one. */
const PRISMA_POOL = ['connection_limit', 'pool_timeout', 'connect_timeout', 'socket_timeout'];

/** The URL as the driver needs it. No message quotes it, since it holds a password. */
function driverUrl(given: string): URL {
  const url = URL.canParse(given.trim()) ? new URL(given.trim()) : undefined;
  if (!url || !/^(mysql|mariadb):$/.test(url.protocol) || url.pathname.length < 2) {
    throw invalidOptions(
      "mysqlStore's URL must look like mysql://user:password@host/database. Percent-encode any " +
        '#, /, ? or % in the password.',
    );
  }
  const query = url.searchParams;
  for (const [name, value] of [...query]) {
    const ssl = TLS.get(`${name}=${value}`.toLowerCase());
    if (ssl || name === 'socket' || PRISMA_POOL.includes(name)) query.delete(name);
    if (ssl) query.set('ssl', ssl);
    else if (name === 'socket') query.set('socketPath', value);
    else if (name !== 'ssl' && /^(ssl|tls|usessl)/i.test(name)) {
      throw invalidOptions(
        `mysqlStore cannot follow \`${name}\` in its URL. Use ssl-mode=VERIFY_IDENTITY, or pass a ` +
          'mysql2 pool with the `ssl` that you need.',
      );
    }
  }
  return url;
}

interface Driver {
  createPool(url: string): Pool;
}

/** A bundler leaves a `require` inside `try` alone if the package is missing. */
function loadDriver(): Driver {
  try {
    // eslint-disable-next-line @typescript-eslint/no-require-imports -- an optional peer
    return require('mysql2/promise') as Driver;
  } catch (error) {
    if (codeOf(error) !== 'MODULE_NOT_FOUND') throw error;
    throw invalidOptions('mysqlStore(url) needs the mysql2 package: npm install mysql2');
  }
}

/** It connects at first use. The driver's defaults give up on a connection attempt after 10 s. */
function openPool(driver: Driver, url: URL, options: Record<string, string> = {}): Pool {
  const changed = new URL(url);
  for (const [name, value] of Object.entries(options)) changed.searchParams.set(name, value);
  const pool = driver.createPool(changed.href);
  // Idle connections do not keep the process alive.
  pool.pool.on('acquire', (connection: InnerConnection) => connection.stream?.ref());
  pool.pool.on('release', (connection: InnerConnection) => connection.stream?.unref());
  return pool;
}

/**
 * A batch of new events takes one round trip in place of four on a connection that allows several
 * statements in a query, which made receiving a sixth quicker in interleaved runs. `store.transaction`
 * lends connections to the user, where that would make any SQL injection worse. So only one allows it,
 * in a pool of its own, and it counts towards the URL's limit.
 */
export function openPools(given: string): Pools {
  const driver = loadDriver();
  const url = driverUrl(given);
  const limit = Number(url.searchParams.get('connectionLimit') ?? DEFAULT_CONNECTIONS);
  const canSpareOne = limit > FEW_CONNECTIONS && !url.searchParams.has('multipleStatements');
  if (!canSpareOne) return { main: openPool(driver, url) };
  return {
    main: openPool(driver, url, { connectionLimit: String(limit - 1) }),
    inserts: openPool(driver, url, { connectionLimit: '1', multipleStatements: 'true' }),
  };
}

/** Lets statements that are under way finish, but does not wait long for a server that is silent. */
export async function closePool(pool: Pool): Promise<void> {
  const sockets = listOf(pool.pool._allConnections).map(({ stream }) => stream);
  for (const socket of sockets) socket?.ref();
  await within(FROZEN_MS, pool.end(), gaveUp('MySQL', FROZEN_MS)).catch(ignoreError);
  for (const socket of sockets) socket?.destroy();
}
