import type { Label } from './records.js';

/** @internal Applies only if the key holds `from`. An absent `from` or `to` stands for no value. */
export interface Swap {
  key: Label;
  from?: string;
  /** JSON text. */
  to?: string;
  /** After this the value counts as absent. Default: never. */
  ttlMs?: number;
  /** It only helps to recognise a request's event. So in route mode, like a claim, it need not outlive a failover. */
  isForRequest?: boolean;
}

/**
 * @internal Small values that processes share, in named sets. Pauses and rate limits are made of
 * these, so a store knows nothing of either. A set may hold a million that expire, so the cost of a
 * keyed read, a swap or a prune does not grow with the size of the set.
 */
export interface ValuesBackend {
  /** The values under up to 500 keys or, with no keys, the whole set. One round trip. */
  read(
    scope: Label,
    set: Label,
    keys?: Label[],
  ): Promise<{ now: number; values: Map<Label, string> }>;
  /** Up to 500 swaps of distinct keys, each atomic by itself. Says which applied. */
  swap(scope: Label, set: Label, swaps: Swap[]): Promise<boolean[]>;
}
