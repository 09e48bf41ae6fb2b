import type { Counts, EventState } from '@tmailr-webhook/core';
import type {
  Content,
  Counter,
  GroupRow,
  Header,
  Position,
  Row,
  RowPage,
  RowQuery,
  Taken,
} from '@tmailr-webhook/core/internal';

// Each dialect lays its tables out as suits it, and selects records in the shapes below. A record's
// phase decides what its one time, `due`, means:
//
//   ready    pending, and free to run      when it may run
//   blocked  pending, behind another       nothing
//   running  leased, with content          when the lease lapses
//   claimed  leased in route mode          when the lease lapses
//   done                                   when it expires
//   ignored                                when it expires
//   dead                                   when it expires, if it does

const STATES = {
  ready: 'pending',
  blocked: 'pending',
  running: 'running',
  claimed: 'running',
  done: 'done',
  dead: 'dead',
  ignored: 'ignored',
} as const;

export type Phase = keyof typeof STATES;

/** Drivers give integers as any of these, depending on the user's settings. */
export type Integer = number | bigint | string;

/** How long a revoked done mark is kept, which is longer than any transaction stays open. */
export const REVOKED_MS: number = 7 * 24 * 3600e3;

export const stateOf = (phase: Phase): EventState => STATES[phase];

export function phasesOf(state: EventState | undefined): Phase[] {
  return (Object.keys(STATES) as Phase[]).filter((phase) => !state || STATES[phase] === state);
}

export const isLeased = (phase: Phase): boolean => STATES[phase] === 'running';

export const isFinished = (phase: Phase): boolean =>
  phase === 'done' || phase === 'dead' || phase === 'ignored';

/** Never 0 for content, even with an empty body. */
export function sizeOf(content: Content | undefined): number {
  return content ? Math.max(content.meta.length + content.body.length, 1) : 0;
}

/** A span as whole milliseconds, small enough that adding it to the time stays exact. */
export function wholeMs(ms: number): number {
  return Math.min(Math.ceil(ms), 2 ** 52);
}

/** The columns that a row and a taken record share. */
export interface StoredHeader {
  event_key: string;
  type: string;
  tenant: string;
  received_at: Integer;
  summary: string;
  attempts: Integer;
  history: string;
  size: Integer;
}

export interface StoredRow extends StoredHeader {
  seq: Integer;
  phase: Phase;
  due: Integer | null;
  finished_at: Integer | null;
}

export interface StoredTaken extends StoredHeader {
  queue: string;
  superseded: Integer | boolean | null;
}

export function headerOf(stored: StoredHeader): Header {
  return {
    key: stored.event_key,
    type: stored.type,
    tenant: stored.tenant,
    receivedAt: Number(stored.received_at),
    summary: stored.summary,
  };
}

function commonOf(stored: StoredHeader): Header & Pick<Row, 'attempts' | 'history' | 'size'> {
  return {
    attempts: Number(stored.attempts),
    history: stored.history,
    size: Number(stored.size),
    ...headerOf(stored),
  };
}

export function rowOf(stored: StoredRow): Row {
  const row: Row = { seq: Number(stored.seq), state: STATES[stored.phase], ...commonOf(stored) };
  if (stored.phase === 'ready') row.dueAt = Number(stored.due);
  if (stored.finished_at !== null) row.finishedAt = Number(stored.finished_at);
  return row;
}

export function takenOf(stored: StoredTaken, content: Content): Taken {
  const superseded = Number(stored.superseded) === 1;
  return { queue: stored.queue, superseded, content, ...commonOf(stored) };
}

/**
 * The positions that a page lies strictly between. They take in `since`, `until` and `after`, so a
 * statement needs one range of `(received_at, seq)`.
 */
export function rangeOf(query: RowQuery): { above: Position; below: Position } {
  const { MAX_SAFE_INTEGER: MAX } = Number;
  const { since = -MAX, until = MAX, after, oldestFirst } = query;
  const above = { receivedAt: since, seq: -1 };
  const below = { receivedAt: until, seq: -1 };
  if (after && oldestFirst && after.receivedAt >= since) return { above: after, below };
  if (after && !oldestFirst && after.receivedAt < until) return { above, below: after };
  return { above, below };
}

/** Merges what one or more statements gave, each of which was asked for `limit + 1` rows. */
export function pageOf(stored: StoredRow[], { limit, oldestFirst }: RowQuery): RowPage {
  const rows = stored
    .map(rowOf)
    .sort((a, b) => (a.receivedAt - b.receivedAt || a.seq - b.seq) * (oldestFirst ? 1 : -1))
    .slice(0, limit);
  const last = rows.at(-1);
  if (!last || stored.length <= limit) return { rows };
  return { rows, next: { receivedAt: last.receivedAt, seq: last.seq } };
}

export interface Tally {
  phase: Phase;
  total: Integer | null;
}

export function countsOf(tallies: Tally[]): Counts {
  const counts = { pending: 0, running: 0, done: 0, dead: 0, ignored: 0 };
  for (const { phase, total } of tallies) counts[STATES[phase]] += Number(total);
  return counts;
}

export interface StoredGroup extends Record<'pending' | 'running' | 'dead' | 'failing', Integer> {
  label: string;
  due_at: Integer | null;
  failing_since: Integer | null;
  sample: string;
}

export function groupOf(stored: StoredGroup): GroupRow {
  return {
    label: stored.label,
    pending: Number(stored.pending),
    running: Number(stored.running),
    dead: Number(stored.dead),
    failing: Number(stored.failing),
    ...(stored.due_at !== null && { dueAt: Number(stored.due_at) }),
    ...(stored.failing_since !== null && { failingSince: Number(stored.failing_since) }),
    sample: stored.sample,
  };
}

export interface StoredCounter extends Record<'at' | 'total' | 'first_at' | 'last_at', Integer> {
  name: string;
  note: string;
}

export function counterOf(series: string, stored: StoredCounter): Counter {
  return {
    series,
    at: Number(stored.at),
    name: stored.name,
    count: Number(stored.total),
    firstAt: Number(stored.first_at),
    lastAt: Number(stored.last_at),
    note: stored.note,
  };
}
