import type { Content, Renewal, Tag, Taken, TakeRequest } from '@tmailr-webhook/core/internal';
import { takenOf, type Phase, type StoredRow } from '../shared/records.js';
import { headsOf, linesOf, lockLines, moveUp } from './lines.js';
import { after, BODY, groupBy, integer, keyed, NOW, owned, text } from './literals.js';
import type { Session } from './session.js';

export async function renew(session: Session, scope: Tag, renewals: Renewal[]): Promise<boolean[]> {
  const byKey = `${session.events} FORCE INDEX (by_key)`;
  const running = "phase IN ('running', 'claimed')";
  let changed = 0;
  for (const [due, group] of groupBy(renewals, ({ leaseMs }) => after(leaseMs))) {
    changed += await session.run(
      `UPDATE ${byKey} SET due = ${due} WHERE ${running} AND ${owned(scope, group)}`,
    );
  }
  if (changed === renewals.length) return renewals.map(() => true);
  const rows = await session.rows<{ event_key: string }>(
    `SELECT event_key FROM ${byKey} WHERE ${running} AND ${owned(scope, renewals)}`,
  );
  const held = new Set(rows.map((row) => row.event_key));
  return renewals.map(({ key }) => held.has(key));
}

type Range = [scope: Tag, phase: Phase, lane: Tag];

type Numbered = Pick<StoredRow, 'seq'>;

const among = (rows: Numbered[]): string => `seq IN (${rows.map(({ seq }) => seq).join()})`;

/**
 * Locks up to `limit` records of a range whose time has come, oldest first, and hands them to
 * `change`. They are found without locks and then locked by number, because a locking scan would
 * also lock the record after the range, and hide it from the next lane's workers.
 */
async function withRipe<Row>(
  session: Session,
  [scope, phase, lane]: Range,
  { columns, limit }: { columns: string; limit: number },
  change: (rows: (Row & Numbered)[]) => Promise<unknown>,
): Promise<Row[]> {
  const ripe = `scope = ${text(scope)} AND phase = '${phase}' AND lane = ${text(lane)} AND due <= ${NOW}`;
  const tried: Numbered[] = [{ seq: 0 }];
  const next = (wanted: number) =>
    session.rows<Numbered>(`
      SELECT seq FROM ${session.events} FORCE INDEX (by_due)
      WHERE ${ripe} AND (${among(tried)}) IS FALSE
      ORDER BY due, seq LIMIT ${integer(wanted)}`);

  let candidates = await next(limit);
  if (candidates.length === 0) return [];
  return session.atomically(async () => {
    const rows: (Row & Numbered)[] = [];
    while (candidates.length > 0) {
      const wanted = limit - rows.length;
      const locked = await session.rows<Row & Numbered>(`
        SELECT seq, ${columns} FROM ${session.events} FORCE INDEX (PRIMARY)
        WHERE ${among(candidates)} AND ${ripe} FOR UPDATE SKIP LOCKED`);
      const bySeq = new Map(locked.map((row) => [row.seq, row]));
      rows.push(...candidates.flatMap(({ seq }) => bySeq.get(seq) ?? []));
      tried.push(...candidates);
      const finished = rows.length === limit || candidates.length < wanted;
      candidates = finished ? [] : await next(limit - rows.length);
    }
    if (rows.length > 0) await change(rows);
    return rows;
  });
}

/** Leases the due records of a lane (`ready`), or those whose lease has lapsed (`running`). */
export async function lease(
  session: Session,
  range: Range,
  request: TakeRequest,
): Promise<Taken[]> {
  const { token, leaseMs, limit } = request;
  const attempts = range[1] === 'ready' ? 'attempts + 1' : 'attempts';
  const columns = `event_key, ${attempts} AS attempts, summary, COALESCE(history, X'') AS history, meta, ${BODY}`;
  const taken = await withRipe<StoredRow & Content>(session, range, { columns, limit }, (rows) =>
    session.run(`
      UPDATE ${session.events} FORCE INDEX (PRIMARY)
      SET phase = 'running', lane = X'', attempts = ${attempts},
        token = ${text(token)}, due = ${after(leaseMs)}
      WHERE ${among(rows)}`),
  );
  return taken.map((row) => takenOf(row, { meta: row.meta, body: row.body }));
}

export async function prune(session: Session, scope: Tag, limit: number): Promise<number> {
  const remove = (rows: Numbered[]) =>
    session.run(
      `DELETE expired FROM ${session.events} AS expired FORCE INDEX (PRIMARY) WHERE ${among(rows)}`,
    );
  let pruned = 0;
  for (const phase of ['claimed', 'done'] as const) {
    const wanted = { columns: 'phase', limit: limit - pruned };
    pruned += (await withRipe(session, [scope, phase, ''], wanted, remove)).length;
  }
  return pruned;
}

/** Runs `work` with the record's line locked. It is given a condition that picks the record. */
async function withRecord(
  session: Session,
  [scope, key]: [Tag, string],
  work: (record: string, lines: Tag[]) => Promise<boolean>,
): Promise<boolean> {
  const lines = await linesOf(session, scope, [{ key }]);
  return session.atomically(async () => {
    await lockLines(session, scope, lines);
    return work(`${keyed(scope, [{ key }])} AND line = ${text(lines[0] ?? '')}`, lines);
  });
}

export function replay(session: Session, scope: Tag, key: string, lane: Tag): Promise<boolean> {
  return withRecord(session, [scope, key], async (record, lines) => {
    const rows = await session.rows<StoredRow>(`
      SELECT seq FROM ${session.events} FORCE INDEX (by_key)
      WHERE ${record} AND (phase = 'dead' OR phase = 'done' AND meta IS NOT NULL AND due > ${NOW})
      FOR UPDATE`);
    if (rows.length === 0) return false;
    const phase = (await headsOf(session, scope, lines)).length > 0 ? 'blocked' : 'ready';
    // Only a new row gets a new `seq`.
    const kept = `scope, event_key, line, type, tenant, summary, history, meta, ${BODY}`;
    await session.run(`
      REPLACE INTO ${session.events} (phase, due, token, attempts, lane, ${kept})
      SELECT '${phase}', ${NOW}, X'', 0, ${text(lane)}, ${kept}
      FROM ${session.events} WHERE ${among(rows)}`);
    return true;
  });
}

export function discard(session: Session, scope: Tag, key: string): Promise<boolean> {
  return withRecord(session, [scope, key], async (record, lines) => {
    const deleted = await session.run(`
      DELETE FROM ${session.events} WHERE ${record} AND phase NOT IN ('running', 'claimed')`);
    await moveUp(session, scope, lines);
    return deleted > 0;
  });
}
