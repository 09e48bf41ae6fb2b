import type { Content, Header, Label, Lease, QueueName, Row } from './records.js';

/** @internal */
export interface Entry extends Header, Lease {
  /** Up to 20 distinct labels that `list` can find it by, for as long as the record is kept. */
  tags: Label[];
  /** Absent on a route-mode claim, which is never taken, ordered or versioned. */
  content?: Content;
  queue: QueueName;
  /**
   * Unfinished records with one order key, other than `''`, run one at a time in the order they were
   * inserted or replayed, whatever their queues. Only the first of them is ever due or running. When
   * that is done, dead or discarded, the next becomes due at that moment.
   */
  order: Label;
  /**
   * Only with an order key, for which the store keeps the highest version stored so far. A record
   * whose version is below that is superseded. `'arrival'` stands for the store's clock or, if that
   * is not above the highest, for the highest plus 0.001. Versions are finite doubles.
   *
   * Storing a higher version also makes the key's first record due at once, if that is waiting for a
   * retry and is now superseded. A copy of a record raises nothing. The highest version is kept while
   * a pending, running or dead record has the key, and for the `retentionMs` of the last to leave.
   */
  version?: number | 'arrival';
  /** Above 0, start it under `token` with one attempt, unless it is behind another or superseded. */
  leaseMs: number;
}

/**
 * @internal
 * - `leased`: now running under the entry's token.
 * - `stored`: now pending, and due at once unless it is behind another.
 * - `in_progress`: another token has a live route-mode claim. Nothing changed.
 * - `lapsed`: another token has a route-mode claim whose lease is over. Nothing changed.
 * - `duplicate`: any other record has the key, and is as durable as a new one would be. Nothing changed.
 *
 * An expired record (one that is done, or dead and redacted, and past its retention) counts as absent
 * and is replaced. A repeat with the same token gives `leased` while the record runs under that token,
 * and `stored` while it is pending and was never taken.
 */
export type Inserted = 'leased' | 'stored' | 'in_progress' | 'lapsed' | 'duplicate';

/** @internal */
export interface Renewal extends Lease {
  leaseMs: number;
  /** Replaces the stored history, as durably as any other write. This is how a step is recorded. */
  history?: string;
}

/** @internal How a lease ends. */
export type Settlement = Lease & {
  /** Replaces the stored history. Absent, that is kept. */
  history?: string;
  /** Applies only if the lease is over. Recovery sets it, since the owner may have renewed. */
  ifLapsed?: boolean;
} & Ending;

/** @internal */
export type Ending =
  | {
      to: 'done';
      retentionMs: number;
      /** Whether the stored content stays. */
      keep: boolean;
      /** Content to keep for a route-mode claim, which had none. */
      content?: Content;
    }
  | {
      to: 'pending';
      /** Counts as 0 if the record is superseded. */
      delayMs: number;
      queue: QueueName;
      /** Takes one off `attempts`. */
      refund: boolean;
      /** See `dead`. Absent, the record is as failing or not as it was. */
      error?: Label;
    }
  | {
      to: 'dead';
      /**
       * Stands for the error. The store keeps it with the time of this failure and of the first one,
       * until the record is done, replayed or redacted. A record that has one is failing.
       */
      error: Label;
    }
  /** Deletes a route-mode claim. It does not apply to a record with content. */
  | { to: 'released' };

/** @internal */
export interface Settled {
  applied: boolean;
  /** The queue of the record that was next with its order key, if this made that due. */
  next?: QueueName;
}

/** @internal */
export interface TakeRequest {
  token: string;
  leaseMs: number;
  /** Up to 500 distinct queues, whose limits are 1 or more and add up to 500 at most. */
  queues: { queue: QueueName; limit: number }[];
  /** No record is added once the sizes of those before it come to this. So the first always fits. */
  maxBytes: number;
}

/** @internal A record now running under the caller's token. */
export interface Taken extends Header, Pick<Row, 'attempts' | 'history' | 'size'> {
  queue: QueueName;
  content: Content;
  superseded: boolean;
}

/** @internal */
export interface Backlog {
  now: number;
  /** Every queue with a record that `take` would give, and when the oldest of those became due. */
  queues: { queue: QueueName; dueAt: number }[];
  /** The end of the oldest lease that is over, among records with content. */
  lapsedAt?: number;
}

/**
 * @internal The writes that every event passes through. A batch is in arrival order, holds each key
 * once, and gets one result for each item, in the same order.
 */
export interface QueueWrites {
  insert(scope: Label, entries: Entry[]): Promise<Inserted[]>;
  /** True if the record is running under the token, lapsed or not. */
  renew(scope: Label, renewals: Renewal[]): Promise<boolean[]>;
  /**
   * Applies if the record is running under the token. Otherwise it changes nothing, though `done`
   * counts as applied on a record that the same token has already made done. `pending` and `dead`
   * apply only to a record with content.
   */
  settle(scope: Label, settlements: Settlement[]): Promise<Settled[]>;
}

/** @internal Finding work. The cost of each grows with what it gives, and not with a backlog. */
export interface QueueReads {
  /**
   * Starts due records and adds one to the attempts of each, in one round trip if the server allows.
   * They come queue by queue as requested, the oldest due first and then by `seq`. Unless `maxBytes`
   * was reached, a queue that gave fewer than its limit had no more.
   */
  take(scope: Label, request: TakeRequest): Promise<Taken[]>;
  /** One round trip while nothing is waiting, since an idle worker calls it every `pollMs`. */
  poll(scope: Label): Promise<Backlog>;
  /** Running records whose lease is over: those with content, or else claims. It changes nothing. */
  lapsed(scope: Label, of: 'jobs' | 'claims', limit: number): Promise<(Row & Lease)[]>;
}
