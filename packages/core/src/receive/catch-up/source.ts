// What a catch-up source is asked, and what it gives. The sources for providers are in their own package.

/** An event that came with no request. */
export interface IngestedEvent {
  /** The id that a delivery of it would have, so that only one of the two runs. */
  id: string | number;
  type: string;
  /** The whole body of a delivery, parsed. */
  payload: unknown;
  /** Where `secret` is a function: the tenant that it would give, or `false` if it gives none. */
  tenant?: string | false;
}

/** An event that a provider says it sent. */
export interface FetchedEvent extends Pick<IngestedEvent, 'id' | 'type' | 'tenant'> {
  payload?: unknown;
  /**
   * In place of `payload`, where that costs a request. It is called only for an event that is missing. If
   * it fails, the sweep goes on to the later events, and the next sweep tries this one again.
   */
  load?: () => Promise<unknown>;
  /** When the provider sent it. See `CatchUpSource.savesProgress`. */
  sentAt?: Date;
  /** @internal Why its payload is not what a delivery would carry. It is kept as dead, with this text. */
  unfit?: string;
}

export interface CatchUpContext {
  /**
   * Give what the provider sent from `since` and before `until`. An earlier event needs its `sentAt`,
   * since one whose id has been forgotten would otherwise run again.
   */
  since: Date;
  until: Date;
  /** Aborts when the receiver closes, or a drain runs out of time. */
  signal: AbortSignal;
  /** @internal Tells of the provider's endpoint, so that a wrong setting there raises an alert. */
  endpoint?: (settings: { enabled: boolean; types?: string[] }) => void;
  /** @internal Tells of a rate limit that the source waits out, so that it holds if the sweep is stopped. */
  limited?: (waitMs: number) => Promise<void>;
}

/**
 * Lists the events that a provider sent in a period, oldest first. To wait out a rate limit, throw a
 * `RetryLaterError`.
 *
 * @example
 * catchUp: async function* ({ since, until }) { yield* await listEvents(since, until); }
 */
export interface CatchUpSource {
  (context: CatchUpContext): AsyncIterable<FetchedEvent> | Iterable<FetchedEvent>;
  /** How long the provider lists an event. A longer outage raises an alert. */
  keepsMs?: number;
  /**
   * Promises that events come in the order of their `sentAt`, so that a sweep can go on from the last
   * one stored. After an outage, any other source is asked for six hours at a time.
   */
  savesProgress?: boolean;
  /** @internal The name of its provider's scheme, so that another provider's receiver can refuse it. */
  scheme?: string;
}

export interface CatchUpOptions {
  /** Default: where the last sweep got to. */
  since?: Date;
  /** Counts, and stores nothing. */
  dryRun?: boolean;
}

export interface CaughtUp {
  /** The events that the source gave. */
  found: number;
  /** Those that the store lacked, and that have a handler. */
  missed: number;
}
