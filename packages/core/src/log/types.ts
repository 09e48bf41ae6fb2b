import type { WebhookEvent } from '../base/event.js';
import type { Cause, Counted } from '../observe/series.js';
import type { Counts, EventState } from '../store/backend/index.js';
import type { Attempt } from '../store/history.js';

/** An event as the log knows it. */
export interface EventRecord {
  id: string;
  type: string;
  tenant?: string;
  /** How it came, if it was not delivered: by a sweep, or through `ingest`. */
  origin?: 'fetched' | 'ingested';
  /** It came with other content under a known id, and has not run. Its own id is `ID:HASH`. */
  conflict?: true;
  state: EventState;
  /** Attempts started since it was stored or last replayed. */
  attempts: number;
  receivedAt: Date;
  /** When a pending event is due. Absent while it waits behind another with its order key. */
  dueAt?: Date;
  /** When it became done, dead or ignored. */
  finishedAt?: Date;
  /** Failed attempts, oldest first, up to the last 50. A sender records its successes too. */
  history: Attempt[];
  /** Done, dead or ignored, with its payload kept. */
  replayable: boolean;
  tags: string[];
  /** The steps that finished, oldest first. */
  steps: { name: string; at: Date; result?: unknown }[];
  /** Oldest first, up to the last 50. */
  replays: { at: Date; actor?: string }[];
  /** Done without running, because a newer event has its `latestBy` key. */
  superseded: boolean;
  redacted: boolean;
  /** Opaque. It differs once the event is in another state, or has been replayed. */
  revision: string;
}

/** A record and, for as long as that is kept, its content as it arrived. */
export interface EventDetail
  extends EventRecord, Partial<Pick<WebhookEvent, 'payload' | 'rawBody' | 'headers' | 'signedAt'>> {
  /** Its content is kept, but this process does not have its `encryptionKey`. */
  encrypted?: true;
}

/** Matches the events that have all of these. */
export interface EventFilter {
  state?: EventState;
  /** An event's own type, and not a handler's key such as `'invoice.*'` or GitHub's `'issues.opened'`. */
  type?: string;
  /** Default: every tenant. To find or replay the events that have none, give `''`. */
  tenant?: string;
  tag?: string;
  /** The `key` of a group by error. */
  error?: string;
  /** Received at or after this. */
  since?: Date;
  /** Received before this. */
  until?: Date;
  /** Its last failed attempt ended at or after this. It reads every event that the rest matches. */
  failedSince?: Date;
}

export interface ListOptions extends EventFilter {
  /** Looks for this in the payloads that are kept, in any case. One call reads only so many. */
  text?: string;
  /** Default 50, at most 1 000. */
  limit?: number;
  /** From the previous page. */
  cursor?: string;
  /** Default false: newest first. */
  oldestFirst?: boolean;
}

export interface EventPage {
  /** With `text`, `match` is that text as the payload has it, with what stands around it. */
  items: (EventRecord & { match?: string })[];
  /** Absent on the last page. A page that has one may still be short, or empty. */
  cursor?: string;
  /** With `text`: the events looked at, those with a payload, those it had no key for, and when the last was received. */
  scanned?: { events: number; payloads: number; encrypted?: number; to?: Date };
}

export interface ChangeOptions {
  /** Who makes the change, for the `change` outcome and a replay's history. */
  actor?: string;
}

export interface EventOptions extends ChangeOptions {
  tenant?: string;
  /** A record's `revision`. If the event has changed since, nothing is done. */
  revision?: string;
}

export interface BulkOptions extends ChangeOptions {
  /** Changes nothing, and gives the number that would be changed. */
  dryRun?: boolean;
  /** Leaves out events that arrived or finished later. Give it the time of a dry run. */
  asOf?: Date;
  /** Called after each batch, with the number of events changed so far. */
  onProgress?: (changed: number) => void;
}

export interface RunNowOptions {
  /** With `false`, the attempt is an extra one, and the event keeps its whole schedule. */
  countsAsAttempt?: boolean;
}

/** With neither `type` nor `tenant`, everything. */
export interface PauseOptions extends ChangeOptions {
  type?: string;
  tenant?: string;
  /** Whose pause it is. Default: an operator's. A `hold` is an endpoint's `Retry-After`. */
  by?: 'tenant' | 'hold';
}

export interface Pause extends Omit<PauseOptions, 'actor'> {
  since: Date;
  /** When a hold ends by itself. */
  until?: Date;
}

export interface GroupOptions {
  by: 'type' | 'tenant' | 'error';
  tenant?: string;
  /** Default 20, at most 1 000. */
  limit?: number;
}

/** The pending, running and dead events with one type, tenant or error. */
export interface Group extends Omit<Counts, 'done' | 'ignored'> {
  /** The type, the tenant (`''` for none), or a value for a filter's `error`. */
  key: string;
  /** Those whose last attempt failed, the dead included. */
  failing: number;
  oldestDueAt?: Date;
  failingSince?: Date;
  lastError?: string;
}

/** `reused` counts ids that came again with other content, and `deferred` waits that used no attempt. */
export type OutcomeCounts = Record<Counted, number>;

export interface Activity {
  /** A minute (five for a tenant) if `since` is within three hours, and otherwise an hour. */
  stepMs: number;
  /** The periods in which anything happened, oldest first. The first may begin before `since`. */
  periods: (OutcomeCounts & { at: Date })[];
  totals: OutcomeCounts;
  /** The commonest first. Each process tells 20 apart in an hour. */
  ignoredTypes: { type: string; count: number }[];
}

export interface RejectionCause extends Cause {
  /** What to do about it. */
  fix?: string;
  /** How many were refused in the period that was asked for, with the first and the last of them. */
  count: number;
  firstAt: Date;
  lastAt: Date;
  /** Since when they have come with no pause of over an hour. It may be before the period. */
  runStartedAt: Date;
}

/** A key of `handlers`, and when a process last had it. */
export interface HandlerKey {
  key: string;
  seenAt: Date;
}

export interface CatchUpStatus {
  /** When the latest event that the store holds arrived. Ignored ones do not count. */
  lastAcceptedAt?: Date;
  /** The last sweep. Everything that the provider sent before `until` has been checked. */
  sweep?: { at: Date; until: Date; found: number; missed: number; error?: string };
}

/** What the store holds for one `name`. An event with a tenant is found by id only by giving it. */
export interface EventLog {
  list(options?: ListOptions): Promise<EventPage>;
  /** With anything but `state` and `tenant`, it reads every event that matches. */
  counts(filter?: EventFilter): Promise<Counts>;
  get(id: string, options?: { tenant?: string }): Promise<EventDetail | undefined>;
  /** The most failing first, and then the most pending. */
  groups(options: GroupOptions): Promise<Group[]>;
  /** Outcomes from all processes. Default: the last hour. */
  activity(options?: { since?: Date; until?: Date; tenant?: string }): Promise<Activity>;
  /** Refusals from all processes, the commonest first. Default: all. */
  rejections(options?: { since?: Date }): Promise<RejectionCause[]>;
  /** The handler keys that any process has had. */
  handlers(): Promise<HandlerKey[]>;
  catchUpStatus(): Promise<CatchUpStatus>;

  /** Runs a replayable event again, with fresh attempts. False if there is none such. */
  replay(id: string, options?: EventOptions): Promise<boolean>;
  /** Deletes an event and forgets its id. False if it is running or unknown. */
  discard(id: string, options?: EventOptions): Promise<boolean>;
  /** `redact` for one event. False unless it is finished, and not yet redacted. */
  redactEvent(id: string, options?: EventOptions): Promise<boolean>;
  /** `runNow` for one event. False unless it is waiting for a retry, or for its endpoint's hold. */
  runEventNow(id: string, options?: EventOptions & RunNowOptions): Promise<boolean>;

  /**
   * Replays every match that has its payload, oldest first and once each, and gives their number.
   * Done events repeat their effects. Conflicts are passed over, unless `error` names them.
   *
   * @example await log.replayAll({ state: 'done', type: 'invoice.paid', since: lastTuesday });
   */
  replayAll(
    filter: EventFilter & { state: 'dead' | 'done' | 'ignored' },
    options?: BulkOptions,
  ): Promise<number>;
  /** Deletes every match and forgets its id, and gives their number. */
  discardAll(
    filter: EventFilter & { state: Exclude<EventState, 'running'> },
    options?: BulkOptions,
  ): Promise<number>;
  /** Short for `replayAll` with `state: 'dead'`. */
  replayDead(filter?: EventFilter, options?: BulkOptions): Promise<number>;
  /** Makes waiting retries due, and gives their number. It ends their endpoints' holds too. */
  runNow(filter?: EventFilter, options?: BulkOptions & RunNowOptions): Promise<number>;
  /** Erases what finished events held, and keeps their ids. It skips the unfinished. */
  redact(
    filter: EventFilter,
    options?: BulkOptions,
  ): Promise<{ redacted: number; skipped: number }>;
  /** Marks ids as done for `retentionMs`, and gives the number that were new. */
  remember(ids: readonly string[], options?: { tenant?: string } & ChangeOptions): Promise<number>;

  /** Keeps handlers from starting, in every process. Events are still accepted. */
  pause(options: PauseOptions): Promise<void>;
  /** Lifts the pause that is equal to this. False if there is none. */
  resume(options: PauseOptions): Promise<boolean>;
  /** Oldest first. */
  paused(): Promise<Pause[]>;
}
