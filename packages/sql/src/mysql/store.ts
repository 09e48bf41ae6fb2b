import { invalidOptions, storeOn } from '@tmailr-webhook/core/internal';
import { resolveOptions, type PoolStoreOptions } from '../shared/options.js';
import { inTurn } from '../shared/pool.js';
import { retrying } from '../shared/retry.js';
import { openHold, type PoolStore } from '../shared/transaction.js';
import { mysqlBackend } from './backend.js';
import { insert } from './insert.js';
import { schemaOf } from './schema.js';
import { Server, type Pool } from './server.js';
import { isTransient, type Connection, type MysqlPool } from './session.js';
import { transact } from './transaction.js';

/** What a pool's `getConnection()` gives. */
export type MysqlConnectionOf<Given extends MysqlPool> = Awaited<
  ReturnType<Given['getConnection']>
>;

function isPool(value: unknown): value is Pool {
  const pool = value as Partial<Pool> | undefined;
  return typeof pool?.getConnection === 'function' && pool.pool?.config !== undefined;
}

function isConnection(value: unknown): value is Connection {
  const connection = value as Partial<Connection> | undefined;
  return typeof connection?.query === 'function' && typeof connection.connection?.on === 'function';
}

/**
 * A durable store on your mysql2/promise pool, for MySQL 8 or MariaDB 10.6 and later. Any number
 * of processes can share it.
 *
 * @example
 * tmailrWebhook({ store: mysqlStore(createPool(url)) });
 */
export function mysqlStore<Given extends MysqlPool>(
  pool: Given,
  options: PoolStoreOptions = {},
): PoolStore<MysqlConnectionOf<Given>> {
  const given: unknown = pool;
  if (!isPool(given)) {
    throw invalidOptions(
      "mysqlStore takes a pool from 'mysql2/promise'. For a callback-style pool, pass pool.promise().",
    );
  }
  const server = new Server(given, resolveOptions(options));

  return {
    ...storeOn(mysqlBackend(server)),
    schema: `${schemaOf(server.options.table).join(';\n\n')};\n`,

    async transaction(event, work) {
      const hold = openHold(event, work);
      await server.ready();
      const attempt = () =>
        transact(server, hold, async (tx) => work(tx as MysqlConnectionOf<Given>));
      const result = await inTurn(given.pool, server.poolSize, () =>
        retrying(isTransient, attempt),
      );
      hold.committed = true;
      return result;
    },

    async enqueueIn(tx, scope, entries) {
      if (!isConnection(tx)) {
        throw invalidOptions('`tx` must be the mysql2/promise connection of your transaction.');
      }
      return insert(await server.borrow(tx), scope, entries);
    },
  };
}
