// Deleting records, and the totals of done ones.
//
// A settlement is one statement, so it cannot add to a total as well. Done records are added later,
// many at a time, and until then `count` finds them in a range of the index that stays short.
import type { Label } from '@tmailr-webhook/core/internal';
import { REVOKED_MS } from '../shared/records.js';
import { FILES } from './files.generated.js';
import { integer, seqList, statementsOf, text, tuples } from './literals.js';
import type { Session } from './session.js';
import type { Statements } from './statements.js';

const SQL = statementsOf<
  | 'expired'
  | 'lockExpired'
  | 'remove'
  | 'untotalled'
  | 'lockUntotalled'
  | 'setTotalled'
  | 'addToTotals'
  | 'dropEmptyTotals'
  | 'pruneExpiring'
  | 'spentMarks'
  | 'removeMarks'
>(FILES.prune);

/** The tenant under which a whole scope's total is kept. No label has this character. */
export const ALL_TENANTS = '*';
/** A process adds to the totals each time that it has settled this many records. */
export const TOTAL_EVERY = 1000;

/** A record that the open transaction has locked. */
export interface Locked {
  seq: string;
  tenant: Label;
  /** `'1'` if the totals include it. */
  totalled: string;
}

async function addToTotals(sql: Statements, scope: Label, rows: Locked[], sign: 1 | -1) {
  if (rows.length === 0) return;
  const sums = new Map([[ALL_TENANTS, rows.length]]);
  for (const { tenant } of rows) sums.set(tenant, (sums.get(tenant) ?? 0) + 1);
  const byUser = String(sql.isUsers);
  const values = [...sums].map(([tenant, sum]) => [text(scope), text(tenant), byUser, sum * sign]);
  await sql.run(SQL.addToTotals, { rows: tuples(values) });
  if (sign > 0) return;
  const tenants = [...sums.keys()].map(text).join();
  await sql.run(SQL.dropEmptyTotals, { scope: text(scope), tenants, byUser });
}

/** Call it in the transaction in which these records stop being done. */
export function takeFromTotals(sql: Statements, scope: Label, rows: Locked[]): Promise<void> {
  const totalled = rows.filter((row) => row.totalled === '1');
  return addToTotals(sql, scope, totalled, -1);
}

/** Adds the latest done records to the totals. It takes more than its share, so that it catches up. */
export async function updateTotals(session: Session, scope: Label): Promise<void> {
  const limit = integer(2 * TOTAL_EVERY);
  const found = await session.rows<Locked>(SQL.untotalled, { scope: text(scope), limit });
  if (found.length === 0) return;
  await session.atomically(async () => {
    const rows = await session.rows<Locked>(SQL.lockUntotalled, { seqs: seqList(found) });
    if (rows.length > 0) await session.run(SQL.setTotalled, { seqs: seqList(rows) });
    await addToTotals(session, scope, rows, 1);
  });
}

/** Deletes records, with their tags. */
export async function remove(sql: Statements, scope: Label, rows: Locked[]): Promise<void> {
  if (rows.length === 0) return;
  await sql.run(SQL.remove, { seqs: seqList(rows) });
  await takeFromTotals(sql, scope, rows);
}

/** Deletes those of the records that are still there and expired, and gives their number. */
export async function removeExpired(
  sql: Statements,
  scope: Label,
  found: { seq: string }[],
  ifLocked: 'wait' | 'skip',
): Promise<number> {
  if (found.length === 0) return 0;
  return sql.atomically(async () => {
    const skipping = ifLocked === 'skip' ? 'SKIP LOCKED' : '';
    const rows = await sql.rows<Locked>(SQL.lockExpired, { seqs: seqList(found), skipping });
    await remove(sql, scope, rows);
    return rows.length;
  });
}

export async function prune(session: Session, scope: Label, limit: number): Promise<number> {
  const parts = { scope: text(scope), limit: integer(limit), revokedMs: integer(REVOKED_MS) };
  const expired = await session.rows<Locked>(SQL.expired, parts);
  const deleted = [await removeExpired(session, scope, expired, 'skip')];
  await updateTotals(session, scope);

  const marks = await session.rows<{ lease: string }>(SQL.spentMarks, parts);
  await session.atomically(async () => {
    for (const kind of ['values', 'counters', 'versions']) {
      deleted.push(await session.run(SQL.pruneExpiring, { ...parts, kind }));
    }
    const leases = marks.map(({ lease }) => `X'${lease}'`).join();
    if (leases) deleted.push(await session.run(SQL.removeMarks, { ...parts, leases }));
  });
  return Math.max(...deleted);
}
