import type { Counts, EventState } from '@tmailr-webhook/core';
import type {
  Content,
  Entry,
  Inserted,
  Row,
  RowPage,
  RowQuery,
  Settlement,
  Taken,
} from '@tmailr-webhook/core/internal';

// Every dialect stores the same record. Its phase decides what its one time, `due`, means:
//
//   ready    pending, and free to run      when it may run
//   blocked  pending, behind another       when it joined its line
//   running  leased, with content          when the lease lapses
//   claimed  leased in route mode          when the lease lapses
//   done                                   when it is forgotten
//   dead                                   when it died
//
// Only a pending record has a lane, so the index on (scope, phase, lane, due, seq) gives `take`,
// `reclaim` and `prune` each one range, in order, however many other records there are.

const STATES = {
  ready: 'pending',
  blocked: 'pending',
  running: 'running',
  claimed: 'running',
  done: 'done',
  dead: 'dead',
} as const;

export type Phase = keyof typeof STATES;

/** Drivers give integers as any of these, depending on the user's settings. */
export type Integer = number | bigint | string;

export function phasesOf(state: EventState | undefined): Phase[] {
  return (Object.keys(STATES) as Phase[]).filter((phase) => !state || STATES[phase] === state);
}

/** How an entry starts when nothing is ahead of it in its line. */
export function startOf({ content, leaseMs }: Entry): Phase {
  if (!content) return 'claimed';
  return leaseMs > 0 ? 'running' : 'ready';
}

export const isLeased = (phase: Phase): boolean => STATES[phase] === 'running';

export function lineOf({ content, order }: Entry): string {
  return content ? order : '';
}

export interface Existing {
  phase: Phase;
  token: string;
  /** 1 if `due` has passed. */
  passed: Integer;
}

/** What an entry is told when its key is taken. Undefined: the record counts as absent. */
export function outcomeOn({ phase, token, passed }: Existing, entry: Entry): Inserted | undefined {
  if ((phase === 'done' || phase === 'claimed') && Number(passed)) return undefined;
  if (token === entry.token && STATES[phase] === 'running') return 'leased';
  if (token === entry.token && STATES[phase] === 'pending') return 'stored';
  return phase === 'claimed' ? 'in_progress' : 'duplicate';
}

/** A settlement as column values. */
export interface Change {
  phase: 'ready' | 'done' | 'dead' | 'released';
  afterMs: number;
  lane: string;
  refund: number;
  /** 1 if the content stays. */
  keep: number;
  content?: Content;
}

export function changeOf(settlement: Settlement): Change {
  switch (settlement.to) {
    case 'done': {
      const { retentionMs, keep, content } = settlement;
      return { phase: 'done', afterMs: retentionMs, lane: '', refund: 0, keep: +keep, content };
    }
    case 'pending': {
      const { delayMs, lane, refund } = settlement;
      return { phase: 'ready', afterMs: delayMs, lane, refund: +refund, keep: 1 };
    }
    default:
      return { phase: settlement.to, afterMs: 0, lane: '', refund: 0, keep: 1 };
  }
}

/** A span as whole milliseconds, small enough that adding it to the time stays exact. */
export function wholeMs(ms: number): number {
  return Math.min(Math.ceil(ms), 2 ** 52);
}

export interface StoredRow {
  seq: Integer;
  event_key: string;
  phase: Phase;
  due: Integer;
  attempts: Integer;
  summary: string;
  history: string;
  has_content: Integer | boolean;
}

export function rowOf(stored: StoredRow): Row {
  return {
    key: stored.event_key,
    summary: stored.summary,
    state: STATES[stored.phase],
    attempts: Number(stored.attempts),
    history: stored.history,
    hasContent: Number(stored.has_content) === 1,
    ...(stored.phase === 'ready' && { dueAt: Number(stored.due) }),
  };
}

export function takenOf(
  stored: Pick<StoredRow, 'event_key' | 'summary' | 'history' | 'attempts'>,
  content: Content,
): Taken {
  const { event_key: key, summary, history } = stored;
  return { key, summary, history, attempts: Number(stored.attempts), content };
}

/** The bounds of `seq` that a page lies strictly between. */
export function rangeOf({ cursor, oldestFirst }: RowQuery): { above: number; below: number } {
  const range = { above: 0, below: Number.MAX_SAFE_INTEGER };
  if (cursor !== undefined) range[oldestFirst ? 'above' : 'below'] = Number(cursor);
  return range;
}

/** `stored` holds one row more than `limit` if there is another page. */
export function pageOf(stored: StoredRow[], limit: number): RowPage {
  const rows = stored.slice(0, limit).map(rowOf);
  return stored.length > limit ? { rows, cursor: String(stored[limit - 1]?.seq) } : { rows };
}

export interface Tally {
  phase: Phase;
  total: Integer;
}

export function countsOf(tallies: Tally[]): Counts {
  const counts = { pending: 0, running: 0, done: 0, dead: 0 };
  for (const { phase, total } of tallies) counts[STATES[phase]] += Number(total);
  return counts;
}
