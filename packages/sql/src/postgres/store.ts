import { invalidOptions, storeOn } from '@tmailr-webhook/core/internal';
import { resolveOptions, SCHEMA_AND_TABLE, type PoolStoreOptions } from '../shared/options.js';
import { ignoreError } from '../shared/pool.js';
import { transact, type PoolStore, type Transactor } from '../shared/transaction.js';
import { postgresBackend } from './backend.js';
import { BEGIN_MIGRATION } from './schema.js';
import { Server } from './server.js';
import { isPool, isTransient, type Client, type PostgresPool } from './session.js';
import { begin, markDone } from './transaction.js';

/** What a pool's `connect()` gives. pg declares a second, callback form after it. */
export type PostgresClientOf<Given extends PostgresPool> = Given extends {
  connect(): Promise<infer Connection>;
  connect(callback: never): unknown;
}
  ? Connection
  : Awaited<ReturnType<Given['connect']>>;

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

  const transactor: Transactor<Client> = {
    pool: given,
    poolSize: given.options.max,
    timeoutMs: server.options.transactionTimeoutMs,
    isTransient,
    begin: (nesting) => begin(server, nesting),
  };
  return {
    ...storeOn(postgresBackend(server)),
    schema: BEGIN_MIGRATION + server.schema.script,
    transaction: (event, work) => transact(transactor as Transactor<never>, event, work),
    markDone: (event, tx) => markDone(server, event, tx),
  };
}
