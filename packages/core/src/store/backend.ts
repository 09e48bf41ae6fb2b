// What a built-in store implements. Core encodes every event and makes every decision, so a
// backend sees only short ASCII tags, opaque JSON text and bytes. `storeOn` adds the rest.
//
// Every operation is atomic per record and measures time on the store's own clock, in whole
// milliseconds. Every call settles in the end: a backend gives up on a dead connection.

/** @internal Up to 48 of `A-Z a-z 0-9 _ . : / # -`, compared exactly. May be empty. */
export type Tag = string;

/** Where an event stands. */
export type EventState = 'pending' | 'running' | 'done' | 'dead';

/** How many events are in each state. */
export type Counts = Record<EventState, number>;

/** @internal A record and its would-be owner. Both are ASCII, of up to 64 characters. */
export interface Lease {
  key: string;
  token: string;
}

/** @internal What is needed to run an event. Both parts come back exactly as given. */
export interface Content {
  /** JSON text: well-formed Unicode with no NUL, of any length. So are `summary` and `history`. */
  meta: string;
  body: Buffer;
}

/** @internal */
export interface Entry extends Lease {
  type: Tag;
  tenant: Tag;
  /** Outlives the content, for the log. */
  summary: string;
  /** Absent on a route-mode claim, which is never taken, reclaimed or ordered. */
  content?: Content;
  /** The queue that it waits in. */
  lane: Tag;
  /**
   * Records with the same order, other than `''`, form a line in the order they were inserted or
   * replayed. Only the head of a line can run. A record leaves its line when done or dead.
   */
  order: Tag;
  /** Above 0, start it running under `token` with one attempt, if it heads its line. */
  leaseMs: number;
}

/**
 * @internal
 * - `leased`: now running under the entry's token.
 * - `stored`: now pending, and due at once if it heads its line.
 * - `in_progress`: another token has a live route-mode claim.
 * - `duplicate`: it is done, or its content is stored. Nothing changed.
 *
 * A done record past its retention and a lapsed route-mode claim count as absent, and are replaced.
 * A repeat with the same token gives `leased` while the record runs under that token, and `stored`
 * while it is pending and was never taken.
 */
export type Inserted = 'leased' | 'stored' | 'in_progress' | 'duplicate';

/** @internal How a lease ends. A `history` replaces the stored one; absent, that is kept. */
export type Settlement = Lease & { history?: string } & (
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
        delayMs: number;
        lane: Tag;
        /** Takes one off `attempts`. */
        refund: boolean;
      }
    | { to: 'dead' }
    /** Deletes a route-mode claim. On a record with content it does nothing, and gives false. */
    | { to: 'released' }
  );

/** @internal */
export interface Renewal extends Lease {
  leaseMs: number;
}

/** @internal */
export interface TakeRequest {
  token: string;
  leaseMs: number;
  limit: number;
}

/** @internal A record now running under the caller's token. */
export interface Taken {
  key: string;
  summary: string;
  content: Content;
  attempts: number;
  /** `''` if none was ever written. */
  history: string;
}

/** @internal A record as the log shows it. A live or lapsed route-mode claim is `running`. */
export interface Row {
  key: string;
  summary: string;
  state: EventState;
  attempts: number;
  history: string;
  hasContent: boolean;
  /** When a pending record that heads its line is due, in Unix milliseconds. Otherwise absent. */
  dueAt?: number;
}

/** @internal Filters that are absent match everything. */
export interface RowQuery {
  state?: EventState;
  type?: Tag;
  tenant?: Tag;
  /** By insertion or last replay, whichever is later. Default: newest first. */
  oldestFirst?: boolean;
  limit: number;
  /** From the last page: decimal digits, at most 16. */
  cursor?: string;
}

/** @internal Without a cursor, it is the last. With one, it may still be short or empty. */
export interface RowPage {
  rows: Row[];
  cursor?: string;
}

/**
 * @internal Operations that arrive together and travel together. A batch is in arrival order,
 * holds each key once, and gets one result per item, in the same order.
 */
export interface BatchOperations {
  insert(scope: Tag, entries: Entry[]): Promise<Inserted[]>;
  /** True if the record is running under the token, lapsed or not. */
  renew(scope: Tag, renewals: Renewal[]): Promise<boolean[]>;
  /**
   * Applies if the record is running under the token, lapsed or not, and gives true. Otherwise it
   * changes nothing and gives false, except that `done` gives true on a record that the same token
   * has already made done. `pending` and `dead` apply only to a record with content.
   */
  settle(scope: Tag, settlements: Settlement[]): Promise<boolean[]>;
  /** Whether one item may have caused this error. If so, the batch is retried in halves. */
  blamesItem?(error: unknown): boolean;
}

/** @internal `scope` stands for a receiver's name. Scopes share nothing. */
export interface QueueOperations {
  /**
   * Starts up to `limit` due records of a lane, oldest due first and then in insertion order,
   * adding one to the attempts of each. Fewer than `limit` means that no more could be had.
   */
  take(scope: Tag, lane: Tag, request: TakeRequest): Promise<Taken[]>;
  /** Gives running records with content whose lease has lapsed a new lease. Attempts stay. */
  reclaim(scope: Tag, request: TakeRequest): Promise<Taken[]>;
  /** Every lane with a record that `take` would give. Its cost does not grow with a backlog. */
  dueLanes(scope: Tag): Promise<Tag[]>;
  /** Deletes up to `limit` records that count as absent (see `Inserted`), and says how many. */
  prune(scope: Tag, limit: number): Promise<number>;

  find(scope: Tag, key: string): Promise<(Row & { content?: Content }) | undefined>;
  list(scope: Tag, query: RowQuery): Promise<RowPage>;
  count(scope: Tag, tenant?: Tag): Promise<Counts>;
  /**
   * Makes a dead record, or a done one that has content and is within its retention, pending and
   * due in `lane`, at the back of its line, with no attempts and no token. Its history stays.
   */
  replay(scope: Tag, key: string, lane: Tag): Promise<boolean>;
  /** Deletes a record unless it is running. The next in its line moves up. */
  discard(scope: Tag, key: string): Promise<boolean>;

  /** Sets the store up now, whatever its `migrate` option says. */
  migrate(): Promise<void>;
  /** Server settings that put events at risk, each a sentence for the log. */
  warnings(): Promise<string[]>;
}

/** @internal */
export interface Backend extends BatchOperations, QueueOperations {}
