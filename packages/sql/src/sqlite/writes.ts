// Each function runs inside a write transaction, and SQLite allows one of those at a time.
import type {
  Entry,
  Inserted,
  Settlement,
  Tag,
  Taken,
  TakeRequest,
} from '@tmailr-webhook/core/internal';
import {
  changeOf,
  isLeased,
  lineOf,
  outcomeOn,
  startOf,
  takenOf,
  wholeMs,
  type Existing,
  type Integer,
  type Phase,
  type StoredRow,
} from '../shared/records.js';
import type { Connection } from './connection.js';

export interface StoredContent {
  meta: string;
  /** libsql gives an `ArrayBuffer`. `Buffer.from` takes either. */
  body: Uint8Array;
}

function existing(db: Connection, scope: Tag, key: string) {
  type Found = Existing & { line: string; has_content: Integer };
  return db.all<Found>('existing', [Date.now(), scope, key])[0];
}

function headOf(db: Connection, scope: Tag, line: string) {
  if (line === '') return undefined;
  return db.all<{ seq: Integer; phase: Phase }>('head', [scope, line])[0];
}

function moveUp(db: Connection, scope: Tag, line: string): void {
  const head = headOf(db, scope, line);
  if (head?.phase === 'blocked') db.run('promote', [head.seq]);
}

export function insert(db: Connection, scope: Tag, entry: Entry): Inserted {
  const { key, token, type, tenant, summary, content } = entry;
  const line = lineOf(entry);
  const phase = headOf(db, scope, line) ? 'blocked' : startOf(entry);
  const leased = isLeased(phase);
  const due = Date.now() + (leased ? wholeMs(entry.leaseMs) : 0);
  const lane = leased ? '' : entry.lane;
  const { meta = null, body = null } = content ?? {};
  const row = [scope, key, phase, due, token, +leased, lane, line, type, tenant, summary];

  while (db.run('insert', [...row, meta, body]) === 0) {
    const outcome = outcomeOn(existing(db, scope, key) as Existing, entry);
    if (outcome) return outcome;
    db.run('remove', [scope, key]);
  }
  return leased ? 'leased' : 'stored';
}

/** Whether the record was running under the token, and has now been settled. */
export function apply(db: Connection, scope: Tag, settlement: Settlement): boolean {
  const { key, token, history = null } = settlement;
  const { phase, afterMs, lane, refund, keep, content } = changeOf(settlement);
  if (phase === 'released') {
    const found = existing(db, scope, key);
    return (
      found?.phase === 'claimed' && found.token === token && db.run('remove', [scope, key]) > 0
    );
  }

  const due = Date.now() + wholeMs(afterMs);
  const { meta = null, body = null } = content ?? {};
  const change = { scope, key, token, phase, due, lane, refund, keep, history, meta, body };
  if (db.run('settle', { ...change, inLine: 0 }) > 0) return true;
  if (db.run('settle', { ...change, inLine: 1 }) === 0) return false;
  moveUp(db, scope, existing(db, scope, key)?.line ?? '');
  return true;
}

export function settle(db: Connection, scope: Tag, settlement: Settlement): boolean {
  if (apply(db, scope, settlement)) return true;
  const found = existing(db, scope, settlement.key);
  return settlement.to === 'done' && found?.phase === 'done' && found.token === settlement.token;
}

/** Leases the due records of a lane (`ready`), or those whose lease has lapsed (`running`). */
export function lease(
  db: Connection,
  [scope, phase, lane]: [Tag, 'ready' | 'running', Tag],
  { token, leaseMs, limit }: TakeRequest,
): Taken[] {
  const now = Date.now();
  return db.all<StoredRow & StoredContent>('due', [scope, phase, lane, now, limit]).map((row) => {
    db.run('lease', [token, now + wholeMs(leaseMs), row.attempts, row.seq]);
    return takenOf(row, { meta: row.meta, body: Buffer.from(row.body) });
  });
}

export function replay(db: Connection, scope: Tag, key: string, lane: Tag): boolean {
  const found = existing(db, scope, key);
  if (!found) return false;
  const kept = found.phase === 'done' && Number(found.has_content) && !Number(found.passed);
  if (found.phase !== 'dead' && !kept) return false;
  const phase = headOf(db, scope, found.line) ? 'blocked' : 'ready';
  return db.run('replay', [phase, Date.now(), lane, scope, key]) > 0;
}

export function discard(db: Connection, scope: Tag, key: string): boolean {
  const found = existing(db, scope, key);
  if (!found || isLeased(found.phase)) return false;
  db.run('remove', [scope, key]);
  moveUp(db, scope, found.line);
  return true;
}
