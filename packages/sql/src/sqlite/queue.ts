// SQLite allows one write transaction at a time, so nothing can come between a read and a write here.
import type {
  Backend,
  Backlog,
  Content,
  Entry,
  Inserted,
  Label,
  Lease,
  Row,
  Settled,
  Settlement,
  Taken,
  TakeRequest,
} from '@tmailr-webhook/core/internal';
import { namedStatements } from '../shared/migrations.js';
import {
  isLeased,
  orderOf,
  outcomeOf,
  outcomeOn,
  rowOf,
  sizeOf,
  startOf,
  takenOf,
  wholeMs,
  type Existing,
  type Integer,
  type Phase,
  type StoredRow,
  type StoredTaken,
} from '../shared/records.js';
import type { Connection } from './connection.js';
import { FILES } from './files.generated.js';
import { hurryIfSuperseded, joinOrder, leaveOrder } from './order.js';

const SQL = namedStatements<
  | 'existing'
  | 'insert'
  | 'addContent'
  | 'addTags'
  | 'remove'
  | 'renew'
  | 'finish'
  | 'fail'
  | 'due'
  | 'taken'
  | 'lease'
  | 'dueQueues'
  | 'lapsed'
>(FILES.queue);

export interface StoredContent {
  meta: string | null;
  /** libsql gives an `ArrayBuffer`. `Buffer.from` takes either. */
  body: Uint8Array | null;
}

export const contentOf = ({ meta, body }: StoredContent): Content => ({
  meta: meta ?? '',
  body: Buffer.from(body ?? []),
});

export interface Found extends Existing {
  seq: Integer;
  order_key: Label;
  size: Integer;
}

export function existing(db: Connection, scope: Label, key: string): Found | undefined {
  return db.all<Found>(SQL.existing, { scope, key, now: Date.now() })[0];
}

export const remove = (db: Connection, found: Found): boolean => db.run(SQL.remove, found);

/** What the entry is told if its key is taken. An expired record is removed instead. */
function refusal(db: Connection, scope: Label, entry: Entry): Inserted | undefined {
  const found = existing(db, scope, entry.key);
  const outcome = found && outcomeOn(found, entry);
  if (found && !outcome) remove(db, found);
  return outcome;
}

export function insert(db: Connection, scope: Label, entry: Entry): Inserted {
  const { key, token, type, tenant, receivedAt, summary, content, tags } = entry;
  const now = Date.now();
  const order = orderOf(entry);
  // A copy must raise no version, so with an order key the look comes before the write.
  const refused = order && refusal(db, scope, entry);
  if (refused) return refused;

  const { blocked, superseded, version } = joinOrder(db, { scope, order, now }, entry.version);
  const phase: Phase = blocked ? 'blocked' : superseded ? 'ready' : startOf(entry);
  const leased = isLeased(phase);
  const seq = db.insert(SQL.insert, {
    scope,
    key,
    phase,
    due: blocked ? null : now + (leased ? wholeMs(entry.leaseMs) : 0),
    token,
    attempts: +leased,
    queue: leased ? '' : entry.queue,
    order,
    version,
    type,
    tenant,
    receivedAt,
    now,
    size: sizeOf(content),
    summary,
  });
  if (seq === undefined) return refusal(db, scope, entry) ?? insert(db, scope, entry);

  if (content) db.run(SQL.addContent, { seq, meta: content.meta, body: content.body });
  if (tags.length)
    db.run(SQL.addTags, { seq, scope, phase, receivedAt, tags: JSON.stringify(tags) });
  return leased ? 'leased' : 'stored';
}

type Done = Extract<Settlement, { to: 'done' }>;

/** Makes records done that all end as the first does, and have one order key. Gives their keys. */
function finish(db: Connection, scope: Label, order: Label, alike: Done[]): string[] {
  const [{ retentionMs, keep, history, content }] = alike as [Done];
  const now = Date.now();
  const leases = JSON.stringify(Object.fromEntries(alike.map(({ key, token }) => [key, token])));
  const ending = { due: now + wholeMs(retentionMs), keep: +keep, history, size: sizeOf(content) };
  return db
    .all<{ event_key: string }>(SQL.finish, { scope, order, leases, now, ...ending })
    .map((row) => row.event_key);
}

/** Most events succeed at once and have no order key. One statement settles all of those. */
function settleAll(db: Connection, scope: Label, settlements: Settlement[]): Settled[] {
  const plain = settlements.filter(
    (one): one is Done =>
      one.to === 'done' && one.history === undefined && !one.content && !one.ifLapsed,
  );
  const [first] = plain;
  const alike = plain.filter(
    ({ retentionMs, keep }) => retentionMs === first?.retentionMs && keep === first.keep,
  );
  const done = new Set(first && finish(db, scope, '', alike));
  return settlements.map((one) => (done.has(one.key) ? { applied: true } : settle(db, scope, one)));
}

function settle(db: Connection, scope: Label, settlement: Settlement): Settled {
  const { key, token, history, ifLapsed } = settlement;
  const { phase, afterMs, queue, refund, keep, content, error } = outcomeOf(settlement);
  const now = Date.now();
  const found = existing(db, scope, key);
  if (found?.token !== token) return { applied: false };
  if (!isLeased(found.phase)) return { applied: phase === 'done' && found.phase === 'done' };
  if (ifLapsed && !Number(found.passed)) return { applied: false };

  const { seq, order_key: order } = found;
  if (phase === 'released') return { applied: found.phase === 'claimed' && remove(db, found) };
  if (settlement.to === 'done') {
    finish(db, scope, order, [settlement]);
    if (keep && content) db.run(SQL.addContent, { seq, ...content });
  } else if (found.phase === 'running') {
    const due = phase === 'dead' ? null : now + afterMs;
    db.run(SQL.fail, { seq, phase, due, queue, now, refund, history, error });
    if (order) hurryIfSuperseded(db, seq, now);
  } else {
    return { applied: false };
  }
  const next = leaveOrder(db, { scope, order, now }, afterMs);
  return next === undefined ? { applied: true } : { applied: true, next };
}

/** Chooses by size before it loads anything, so a backlog of large bodies cannot fill the heap. */
function take(db: Connection, scope: Label, request: TakeRequest): Taken[] {
  const now = Date.now();
  const chosen: number[] = [];
  let bytes = 0;
  for (const { queue, limit } of request.queues) {
    for (const due of db.all<Found>(SQL.due, { scope, queue, now, limit })) {
      if (chosen.length > 0 && bytes >= request.maxBytes) break;
      chosen.push(Number(due.seq));
      bytes += Number(due.size);
    }
  }
  const seqs = JSON.stringify(chosen);
  const rows = db.all<StoredTaken & StoredContent>(SQL.taken, { seqs });
  db.run(SQL.lease, { seqs, token: request.token, due: now + wholeMs(request.leaseMs) });
  return rows.map((row) => takenOf(row, contentOf(row)));
}

function lapsed(db: Connection, scope: Label, phase: Phase, limit: number) {
  const values = { scope, phase, limit, now: Date.now() };
  return db.all<StoredRow & { token: string }>(SQL.lapsed, values);
}

function poll(db: Connection, scope: Label): Backlog {
  const [oldest] = lapsed(db, scope, 'running', 1);
  const now = Date.now();
  const queues = db
    .all<{ queue: string; due: Integer }>(SQL.dueQueues, { scope, now })
    .map(({ queue, due }) => ({ queue, dueAt: Number(due) }));
  return oldest ? { now, queues, lapsedAt: Number(oldest.due) } : { now, queues };
}

export function queueOn(db: Connection): Backend['queue'] {
  return {
    insert: (scope, entries) => db.write(() => entries.map((entry) => insert(db, scope, entry))),
    settle: (scope, settlements) => db.write(() => settleAll(db, scope, settlements)),
    renew: (scope, renewals) =>
      db.write(() =>
        renewals.map((renewal) =>
          db.run(SQL.renew, { ...renewal, scope, due: Date.now() + wholeMs(renewal.leaseMs) }),
        ),
      ),
    take: (scope, request) => db.write(() => take(db, scope, request)),
    poll: (scope) => db.read(() => poll(db, scope)),
    lapsed: (scope, of, limit) =>
      db.read(() =>
        lapsed(db, scope, of === 'jobs' ? 'running' : 'claimed', limit).map(
          (stored): Row & Lease => ({ ...rowOf(finished(stored)), token: stored.token }),
        ),
      ),
  };
}

/** `finished_at` means nothing until a record is done or dead. */
export function finished<Stored extends StoredRow>(stored: Stored): Stored {
  if (stored.phase !== 'done' && stored.phase !== 'dead') stored.finished_at = null;
  return stored;
}
