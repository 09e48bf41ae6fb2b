import { invalidOptions, storeOn } from '@tmailr-webhook/core/internal';
import { resolveOptions, SCHEMA_AND_TABLE, type PoolStoreOptions } from '../shared/options.js';
import { ignoreError, inTurn } from '../shared/pool.js';
import { retrying } from '../shared/retry.js';
import { openHold, type PoolStore } from '../shared/transaction.js';
import { postgresBackend } from './backend.js';
import { insert } from './batches.js';
import { schemaOf } from './schema.js';
import { Server } from './server.js';
import { isTransient, Session, type Client, type Pool, type PostgresPool } from './session.js';
import { transact } from './transaction.js';

/** What a pool's `connect()` gives. pg declares a second, callback form after it. */
export type PostgresClientOf<Given extends PostgresPool> = Given extends {
  connect(): Promise<infer Connection>;
  connect(callback: never): unknown;
}
  ? Connection
  : Awaited<ReturnType<Given['connect']>>;

function isPool(value: unknown): value is Pool {
  const pool = value as Partial<PostgresPool> | undefined;
  return typeof pool?.connect === 'function' && typeof pool.totalCount === 'number';
}

/**
 * A durable store on your pg pool, which any number of processes can share.
 *
 * @example
 * tmailrWebhook({ store: postgresStore(new Pool({ connectionString })) });
 */
export function postgresStore<Given extends PostgresPool>(
  pool: Given,
  options: PoolStoreOptions = {},
): PoolStore<PostgresClientOf<Given>> {
  const given: unknown = pool;
  if (!isPool(given)) {
    throw invalidOptions(
      'postgresStore takes a pg Pool, not a Client or a URL: new Pool({ connectionString }).',
    );
  }
  const server = new Server(given, resolveOptions(options, SCHEMA_AND_TABLE));
  // An idle connection that the server drops is reported on the pool, which then replaces it.
  if (!given.listeners('error').includes(ignoreError)) given.on('error', ignoreError);

  return {
    ...storeOn(postgresBackend(server)),
    schema: `BEGIN;\n${schemaOf(server.options.table)}COMMIT;\n`,

    async transaction(event, work) {
      const hold = openHold(event, work);
      await server.ready();
      const attempt = () =>
        transact(server, hold, async (tx) => work(tx as PostgresClientOf<Given>));
      const result = await inTurn(given, given.options.max, () => retrying(isTransient, attempt));
      hold.committed = true;
      return result;
    },

    async enqueueIn(tx, scope, entries) {
      if (typeof (tx as Partial<Client> | undefined)?.query !== 'function' || isPool(tx)) {
        throw invalidOptions('`tx` must be the pg client on which your transaction is open.');
      }
      const session = new Session(tx as Client, false);
      await server.readyFor(session);
      return insert(session, server.names.prefix, scope, entries);
    },
  };
}
