import type { WebhookEvent } from '../event.js';
import type { Entry, Inserted, QueueOperations, Renewal, Settlement, Tag } from './backend.js';

/** One delivery's bid to handle an event. */
export interface Claim {
  /** Short ASCII, standing for the receiver's name, the tenant and the id. */
  key: string;
  /** Unique to this delivery. Only the holder of a claim's token can renew or settle it. */
  token: string;
  event: WebhookEvent;
  /** @internal Default `''`. */
  scope?: Tag;
  /** @internal See `Store.enqueue`. */
  deadline?: number;
  /** @internal Set when the done event's payload is to be kept. */
  content?: Entry['content'];
}

/**
 * All that route mode needs of a store. Each method is atomic, and safe to repeat with the same
 * token, because drivers resend after a reconnect. Check yours with `storeContract`.
 */
export interface IdempotencyStore {
  /** Takes a key that is free, or whose lease or retention has run out. */
  claim(claim: Claim, leaseMs: number): Promise<'claimed' | 'in_progress' | 'duplicate'>;
  /** Extends the lease from now. False: no longer the owner. */
  renew(claim: Claim, leaseMs: number): Promise<boolean>;
  /** Remembers the key as done. False: no longer the owner. */
  complete(claim: Claim, retentionMs: number): Promise<boolean>;
  /** Frees the key, unless it is done. False: no longer the owner. */
  release(claim: Claim): Promise<boolean>;
}

/** @internal The single-item forms of a backend's batch operations. */
export interface Inbox extends QueueOperations {
  /** An entry still unsent at `deadline`, on the `performance.now()` clock, may be dropped. */
  enqueue(scope: Tag, entry: Entry, deadline?: number): Promise<Inserted>;
  extend(scope: Tag, renewal: Renewal): Promise<boolean>;
  settle(scope: Tag, settlement: Settlement): Promise<boolean>;
  /**
   * SQL stores only: inserts unleased entries inside the user's own transaction. On SQLite the
   * write is made, or its error thrown, before this returns.
   */
  enqueueIn?(tx: unknown, scope: Tag, entries: Entry[]): Promise<Inserted[]>;
  /** SQL stores only: the statements that `migrate` runs. */
  schema?: string;
}

/** A built-in store. Its inbox and log methods are internal, and may change in any release. */
export interface Store extends IdempotencyStore, Inbox {}
