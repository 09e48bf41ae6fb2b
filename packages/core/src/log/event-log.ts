import type { WebhookEvent } from '../event.js';
import { demand, wholeNumber } from '../options/checks.js';
import type { Counts, EventState, Row, RowQuery, Tag } from '../store/backend.js';
import {
  type Attempt,
  decodeEvent,
  decodeHistory,
  decodeSummary,
  type Summary,
} from '../store/codec.js';
import type { Store } from '../store/contract.js';
import { keyOf, tagOf } from '../store/keys.js';

/** An event as the log knows it. */
export interface EventRecord {
  id: string;
  type: string;
  tenant?: string;
  state: EventState;
  /** Attempts started since it was stored or last replayed. */
  attempts: number;
  receivedAt: Date;
  /** When a pending event is due. Absent while it waits behind another with its `orderBy` key. */
  dueAt?: Date;
  /** Failed attempts, oldest first, up to the last 50. A sender records its successes too. */
  history: Attempt[];
  /** Dead, or done with its payload kept. */
  replayable: boolean;
}

/** A record and, unless it is done without `keepPayloads`, its content as it arrived. */
export type EventDetail = EventRecord &
  Partial<Pick<WebhookEvent, 'payload' | 'rawBody' | 'headers' | 'signedAt'>>;

export interface ListOptions {
  state?: EventState;
  type?: string;
  /** Default: every tenant. */
  tenant?: string;
  /** Default 50, at most 1 000. */
  limit?: number;
  /** From the previous page. */
  cursor?: string;
  /** Default false: newest first. */
  oldestFirst?: boolean;
}

/** What the store holds for one `name`. An event with a tenant is found only by giving it. */
export interface EventLog {
  /** `cursor` is absent on the last page. A search for a rare `type` may give short pages first. */
  list(options?: ListOptions): Promise<{ items: EventRecord[]; cursor?: string }>;
  counts(options?: { tenant?: string }): Promise<Counts>;
  get(id: string, options?: { tenant?: string }): Promise<EventDetail | undefined>;
  /** Runs a replayable event again, with fresh attempts. False if there is none such. */
  replay(id: string, options?: { tenant?: string }): Promise<boolean>;
  /** Deletes an event and forgets its id. False if it is running or unknown. */
  discard(id: string, options?: { tenant?: string }): Promise<boolean>;
  /** Replays dead events, oldest first, and gives their number. */
  replayDead(options?: { type?: string; tenant?: string }): Promise<number>;
}

interface Lanes {
  laneOf: (event: Summary) => Tag;
  wake: (lane: Tag) => void;
}

const STATES: unknown[] = [undefined, 'pending', 'running', 'done', 'dead'];
const MAX_LIMIT = 1000;
const MAX_SCAN_MS = 500;

function text(name: string, value: unknown): string | undefined {
  demand(value === undefined || typeof value === 'string', name, 'a string');
  return value;
}

const filter = (name: string, value: unknown): Tag | undefined =>
  value === undefined ? undefined : tagOf(text(name, value));

function recordOf({ summary, state, attempts, history, hasContent, dueAt }: Row): EventRecord {
  return {
    ...decodeSummary(summary),
    state,
    attempts,
    ...(dueAt !== undefined && { dueAt: new Date(dueAt) }),
    history: decodeHistory(history),
    replayable: hasContent && (state === 'dead' || state === 'done'),
  };
}

export function createEventLog(
  { name, scope }: { name: string; scope: Tag },
  store: () => Store,
  lanes: Lanes,
): EventLog {
  function key(id: string, tenant: string | undefined): string {
    demand(typeof id === 'string', 'id', 'a string');
    return keyOf(name, text('tenant', tenant), id);
  }

  async function replay(row: Row): Promise<boolean> {
    const lane = lanes.laneOf(decodeSummary(row.summary));
    const replayed = await store().replay(scope, row.key, lane);
    if (replayed) lanes.wake(lane);
    return replayed;
  }

  /** A store may stop short, to bound the work of one call. */
  async function fullPage(query: RowQuery): Promise<{ rows: Row[]; cursor?: string }> {
    const rows: Row[] = [];
    const deadline = performance.now() + MAX_SCAN_MS;
    let { cursor } = query;
    do {
      const page = await store().list(scope, {
        ...query,
        cursor,
        limit: query.limit - rows.length,
      });
      rows.push(...page.rows);
      cursor = page.cursor;
    } while (cursor !== undefined && rows.length < query.limit && performance.now() < deadline);
    return { rows, cursor };
  }

  return {
    async list({ state, type, tenant, limit = 50, cursor, oldestFirst } = {}) {
      demand(STATES.includes(state), 'state', 'pending, running, done or dead');
      demand(
        cursor === undefined || /^\d{1,16}$/.test(cursor),
        'cursor',
        'one that `list` returned',
      );
      const page = await fullPage({
        state,
        type: filter('type', type),
        tenant: filter('tenant', tenant),
        limit: wholeNumber('limit', limit, 1, MAX_LIMIT),
        cursor,
        oldestFirst,
      });
      return { items: page.rows.map(recordOf), cursor: page.cursor };
    },

    counts: async ({ tenant } = {}) => store().count(scope, filter('tenant', tenant)),

    async get(id, { tenant } = {}) {
      const row = await store().find(scope, key(id, tenant));
      return (
        row && { ...recordOf(row), ...(row.content && decodeEvent(row.summary, row.content).event) }
      );
    },

    async replay(id, { tenant } = {}) {
      const row = await store().find(scope, key(id, tenant));
      return row !== undefined && replay(row);
    },

    discard: async (id, { tenant } = {}) => store().discard(scope, key(id, tenant)),

    async replayDead({ type, tenant } = {}) {
      const query = {
        state: 'dead',
        type: filter('type', type),
        tenant: filter('tenant', tenant),
      } as const;
      // An event that dies again meanwhile comes round at the back, and must not be replayed twice.
      const seen = new Set<string>();
      let replayed = 0;
      let cursor: string | undefined;
      do {
        const page = await fullPage({ ...query, oldestFirst: true, limit: MAX_LIMIT, cursor });
        for (const row of page.rows.filter(({ key }) => !seen.has(key))) {
          seen.add(row.key);
          if (await replay(row)) replayed++;
        }
        cursor = page.cursor;
      } while (cursor !== undefined);
      return replayed;
    },
  };
}
