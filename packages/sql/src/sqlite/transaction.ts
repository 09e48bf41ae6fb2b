// What the store does inside a transaction that holds a user's writes. All of it is synchronous, since
// the handle is shared: after an `await`, somebody else's statements could join the transaction.
import { types } from 'node:util';
import { PermanentError, type WebhookEvent } from '@tmailr-webhook/core';
import {
  invalidOptions,
  leaseOf,
  type Entry,
  type EventLease,
  type Fenced,
  type Inserted,
  type Transactions,
} from '@tmailr-webhook/core/internal';
import { namedStatements } from '../shared/migrations.js';
import { retrying } from '../shared/retry.js';
import { leaseFor, leaseLost, noTransaction, otherDatabase } from '../shared/transaction.js';
import type { Connection } from './connection.js';
import { fileOf, inTransaction, isBusy, isClosed, isDatabase, sameBinding } from './database.js';
import { FILES } from './files.generated.js';
import { insert } from './insert.js';
import { find } from './log.js';

const SQL = namedStatements<'mark' | 'revoke' | 'committed'>(FILES.marks);

/** Long enough for the store's own writes in other processes. Who holds the lock longer is a user. */
const FENCE_PATIENCE_MS = 500;

/** The connection through which to write inside the transaction on `tx`. */
function connectionOf(db: Connection, tx: unknown): Connection {
  if (tx === db.database) return db;
  if (!isDatabase(tx) || isClosed(tx)) {
    throw invalidOptions('`tx` must be the Database of your transaction.');
  }
  if (!sameBinding(tx, db.database)) {
    throw invalidOptions(
      "`tx` is from another SQLite binding than the store's. Two in one process cannot see each " +
        "other's locks, and lose writes. Give sqliteStore your own Database in place of a path.",
    );
  }
  if (db.file === '' || fileOf(tx) !== db.file) throw otherDatabase();
  return db.through(tx);
}

function mark(db: Connection, lease: EventLease): void {
  lease.marking();
  if (!db.run(SQL.mark, lease)) throw leaseLost();
}

export function markDone(db: Connection, event: WebhookEvent, tx: unknown): void {
  const lease = leaseOf(event);
  const joined = connectionOf(db, tx);
  if (!inTransaction(joined.database)) throw noTransaction();
  joined.join(() => mark(joined, lease));
}

function notSynchronous(): Error {
  return invalidOptions(
    'On SQLite the callback of store.transaction must be synchronous. Await what you need first.',
  );
}

export async function transaction<Result>(
  db: Connection,
  event: WebhookEvent,
  work: (tx: never) => Result,
): Promise<Result> {
  const lease = leaseFor(event, work);
  if (types.isAsyncFunction(work)) throw notSynchronous();
  const result = await db.write(() => {
    // The mark comes first, so that a COMMIT inside the callback commits it too.
    mark(db, lease);
    const value = work(db.database as never);
    if (typeof (value as PromiseLike<unknown> | undefined)?.then === 'function') {
      Promise.resolve(value).catch(() => {});
      throw notSynchronous();
    }
    if (db.all(SQL.committed, lease).length > 0) return value;
    throw new PermanentError(
      'The transaction ended inside its callback, so the event was not marked done. Any later ' +
        "statement has committed alone, so it is not retried. Let a failed statement's error " +
        'propagate, and leave ROLLBACK to the store.',
    );
  });
  await lease.committed();
  return result;
}

export function transactionsOn(db: Connection): Transactions {
  return {
    async fence(scope, leases) {
      const fenceAll = () =>
        leases.map(({ key, token }): Fenced => {
          db.run(SQL.revoke, { scope, key, token, now: Date.now() });
          return db.all(SQL.committed, { scope, key, token }).length ? 'committed' : 'revoked';
        });
      const deadline = performance.now() + FENCE_PATIENCE_MS;
      const mayWait = (error: unknown) => isBusy(error) && performance.now() < deadline;
      try {
        return await retrying(mayWait, () => db.writeNow(fenceAll));
      } catch (error) {
        // There is one lock for the file, and no way to see what its holder has written.
        if (isBusy(error)) return leases.map(() => 'open');
        throw error;
      }
    },
    insert(tx, scope, entries, onDuplicate) {
      const joined = connectionOf(db, tx);
      const insertOne = (entry: Entry): Inserted => {
        const answer = insert(joined, scope, entry);
        const [held] = answer === 'duplicate' ? find(joined, scope, [entry.key], false) : [];
        if (held) onDuplicate?.(entry, held);
        return answer;
      };
      return Promise.resolve(joined.join(() => entries.map(insertOne)));
    },
  };
}
