import { WebhookError, type Store, type WebhookEvent } from '@tmailr-webhook/core';
import { holdOf, invalidOptions, type Hold } from '@tmailr-webhook/core/internal';

/** A store on a pool of connections. */
export interface PoolStore<Connection> extends Store {
  /**
   * Commits your writes and the event's "done" mark together. If the lease was lost, it rolls back
   * and throws `lease_lost`. After a deadlock or a serialisation failure it rolls back and runs the
   * callback again. Do not commit, roll back or release `tx`.
   *
   * @example
   * await store.transaction(event, (tx) => tx.query('update totals set mail = mail + 1'));
   */
  transaction<Result>(
    event: WebhookEvent,
    work: (tx: Connection) => Result | Promise<Result>,
  ): Promise<Result>;
}

export function leaseLost(): WebhookError {
  return new WebhookError(
    'lease_lost',
    'The event is no longer running under this lease, so the transaction was rolled back.',
  );
}

export function endedEarly(cause?: unknown): WebhookError {
  return new WebhookError(
    'store_unavailable',
    'The transaction ended inside its callback, so the event was not marked done. Let a failed ' +
      "statement's error propagate, and leave COMMIT and ROLLBACK to the store.",
    { cause },
  );
}

/** The lease that a transaction is to complete. */
export function openHold(event: WebhookEvent, work: unknown): Hold {
  if (typeof work !== 'function') throw invalidOptions('Call store.transaction(event, callback).');
  const hold = holdOf(event);
  if (!hold.committed) return hold;
  throw new WebhookError(
    'lease_lost',
    'An earlier transaction has marked this event done. Make all of its writes in one.',
  );
}
