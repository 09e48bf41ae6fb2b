import { invalidOptions, leaseOf, storeOn } from '@tmailr-webhook/core/internal';
import type { Nesting } from '../shared/nesting.js';
import { resolveOptions, type PoolStoreOptions } from '../shared/options.js';
import { leaseLost, transact, type Begun, type PoolStore } from '../shared/transaction.js';
import { mysqlBackend } from './backend.js';
import { borrow } from './borrowed.js';
import { mark } from './marks.js';
import { schemaOf } from './migrate.js';
import { openPools, type Pool } from './pool.js';
import { Server } from './server.js';
import { isTransient, type MysqlPool } from './session.js';
import { begin } from './transaction.js';

/** What a pool's `getConnection()` gives. */
export type MysqlConnectionOf<Given extends MysqlPool> = Awaited<
  ReturnType<Given['getConnection']>
>;

function isPool(value: unknown): value is Pool {
  const pool = value as Partial<Pool> | undefined;
  return typeof pool?.getConnection === 'function' && pool.pool?.config !== undefined;
}

/**
 * A durable store on MySQL 8 or MariaDB 10.6 and later, which any number of processes can share. Given
 * a URL, it opens a pool of its own with the mysql2 package, and `close()` ends that. It also takes
 * your mysql2/promise pool.
 *
 * @example
 * tmailrWebhook({ store: mysqlStore('mysql://app:password@localhost/app') });
 */
export function mysqlStore<Given extends MysqlPool = MysqlPool>(
  urlOrPool: string | Given,
  options: PoolStoreOptions = {},
): PoolStore<MysqlConnectionOf<Given>> {
  const resolved = resolveOptions(options);
  const ownsPool = typeof urlOrPool === 'string';
  const pools = ownsPool ? openPools(urlOrPool) : isPool(urlOrPool) && { main: urlOrPool };
  if (!pools) {
    throw invalidOptions(
      "mysqlStore takes a mysql:// URL, or a pool from 'mysql2/promise'. If the URL comes from an " +
        'environment variable, check that this is set. For a callback-style pool, pass pool.promise().',
    );
  }
  const server = new Server(pools, resolved, ownsPool);
  const transactor = {
    pool: pools.main.pool,
    poolSize: server.poolSize,
    timeoutMs: server.options.transactionTimeoutMs,
    isTransient,
    begin: (nesting: Nesting) => begin(server, nesting) as Promise<Begun<MysqlConnectionOf<Given>>>,
  };

  return {
    ...storeOn(mysqlBackend(server), options),
    schema: schemaOf(server.options.table),
    transaction: (event, work) => transact(transactor, event, work),

    async markDone(event, tx) {
      const lease = leaseOf(event);
      lease.check();
      const borrowed = await borrow(server, tx, true);
      lease.marking();
      if (!(await mark(server, borrowed, lease))) throw leaseLost();
    },
  };
}
