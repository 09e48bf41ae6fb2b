// `store.transaction` commits a handler's writes together with its event's done mark, so that they happen
// once. This runs it on a pool, for PostgreSQL and MySQL, and has the errors that all three stores give.
import { PermanentError, WebhookError, type Store, type WebhookEvent } from '@tmailr-webhook/core';
import { invalidOptions, leaseOf, within, type EventLease } from '@tmailr-webhook/core/internal';
import { Nesting } from './nesting.js';
import { gaveUp, turnsOf } from './pool.js';
import { retrying } from './retry.js';

/** Runs a statement in your transaction and gives its rows. `fromPrisma` and the like make one. */
export type QueryFunction = (sql: string, values: string[]) => PromiseLike<unknown>;

/** A store on a pool of connections. */
export interface PoolStore<Connection> extends Store {
  /**
   * Commits your writes and the event's done mark together. If the lease was lost, it rolls back
   * and throws `lease_lost`. After a deadlock or a serialisation failure it rolls back and runs the
   * callback again. A transaction that the callback opens on `tx` becomes a savepoint.
   *
   * @example
   * await store.transaction(event, (tx) => tx.query('update totals set mail = mail + 1'));
   */
  transaction<Result>(
    event: WebhookEvent,
    work: (tx: Connection) => Result | Promise<Result>,
  ): Promise<Result>;

  /**
   * Writes the event's done mark in a transaction that you opened. If that commits, the event is
   * done. Throws `lease_lost` if the lease has gone: let that roll your transaction back.
   *
   * @example
   * await prisma.$transaction(async (tx) => {
   *   await tx.invoice.update({ where: { id }, data: { paid: true } });
   *   await store.markDone(event, fromPrisma(tx));
   * });
   */
  markDone(
    event: WebhookEvent,
    tx: QueryFunction | { query(sql: string, values?: never): unknown },
  ): Promise<void>;
}

export function leaseLost(): WebhookError {
  return new WebhookError(
    'lease_lost',
    'The event is no longer running under this lease, so the transaction must not commit.',
  );
}

export function noTransaction(): WebhookError {
  return invalidOptions(
    '`tx` is not in a transaction. Pass the connection or transaction that your writes go through, after BEGIN.',
  );
}

/** Members of postgres.js, Knex, TypeORM and Sequelize, which can pass for a function or a driver. */
const OF_AN_ORM = ['unsafe', 'raw', 'getRepository', 'isTransactionActive', 'define'];

export const needsAdapter = (tx: unknown): boolean => OF_AN_ORM.some((name) => name in Object(tx));

export function otherDatabase(): WebhookError {
  return invalidOptions("`tx` is a transaction on another database than the store's.");
}

/** The lease that `store.transaction` is to finish. */
export function leaseFor(event: WebhookEvent, work: unknown): EventLease {
  if (typeof work !== 'function') throw invalidOptions('Call store.transaction(event, callback).');
  const lease = leaseOf(event);
  lease.check();
  return lease;
}

/** A transaction that a dialect has begun for `store.transaction`, on a connection from the pool. */
export interface Begun<Connection> {
  /** What the callback is given: see `Nesting.guard`. */
  tx: Connection;
  /** Whether it has been committed or rolled back in a way that `Nesting` could not see. */
  hasEnded(): Promise<boolean>;
  /** Writes the done mark and commits, unless the transaction has ended or the lease has gone. */
  commit(lease: EventLease): Promise<'committed' | 'ended' | 'lease_lost'>;
  /** Never rejects. */
  rollBack(): Promise<void>;
  /** Gives up on the connection, whatever it is doing. */
  destroy(): void;
  /** Called last, once, whatever happened. Never rejects. */
  release(): void | Promise<void>;
}

/** What `transact` needs of a dialect. */
export interface Transactor<Connection> {
  /** Stands for the pool, for every store on it. */
  pool: object;
  poolSize: number;
  timeoutMs: number;
  isTransient: (error: unknown) => boolean;
  /** Sets the store up if need be. If it rejects, it holds no connection. */
  begin(nesting: Nesting): Promise<Begun<Connection>>;
}

function escaped(cause?: unknown): Error {
  return new PermanentError(
    'The transaction ended inside its callback, and may have committed without the done mark. ' +
      'The event is not retried, since that could repeat its writes.',
    { cause },
  );
}

/** One try. The mark is written last, so a process that freezes before then holds up no recovery. */
async function attempt<Connection, Result>(
  dialect: Transactor<Connection>,
  lease: EventLease,
  work: (tx: Connection) => Result | Promise<Result>,
): Promise<Result> {
  lease.signal.throwIfAborted();
  const nesting = new Nesting();
  const begun = await dialect.begin(nesting);
  try {
    const late = gaveUp('a transaction', dialect.timeoutMs);
    const working = (async () => work(begun.tx))();
    const [outcome] = await Promise.allSettled([
      within(dialect.timeoutMs, working, late, () => begun.destroy()),
    ]);
    const refusal = nesting.close();
    if (outcome.status === 'rejected') {
      // A connection that cannot say has been lost, and its transaction rolled back.
      const hasEnded = !refusal && (await begun.hasEnded().catch(() => false));
      throw hasEnded ? escaped(outcome.reason) : outcome.reason;
    }
    if (refusal) throw refusal;

    lease.marking();
    const result = await begun.commit(lease);
    if (result !== 'committed') throw result === 'ended' ? escaped() : leaseLost();
    return outcome.value;
  } catch (error) {
    await begun.rollBack();
    throw error;
  } finally {
    await begun.release();
  }
}

/** `store.transaction` on a pool. */
export async function transact<Connection, Result>(
  dialect: Transactor<Connection>,
  event: WebhookEvent,
  work: (tx: Connection) => Result | Promise<Result>,
): Promise<Result> {
  const lease = leaseFor(event, work);
  const turns = turnsOf(dialect.pool, dialect.poolSize);
  const result = await turns.run(lease.signal, () =>
    retrying(dialect.isTransient, () => attempt(dialect, lease, work)),
  );
  // While connections are scarcer than slots, it costs nothing to keep this slot for a fuller batch.
  await lease.committed(turns.isBacklogged);
  return result;
}
