import type { Content, Renewal, Tag, Taken, TakeRequest } from '@tmailr-webhook/core/internal';
import { takenOf, type Phase, type StoredRow } from '../shared/records.js';
import { headsOf, linesOf, lockLines, moveUp } from './lines.js';
import { after, groupBy, integer, keyed, NOW, owned, text } from './literals.js';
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

/** A query, from FROM onward, for the first records of a range whose time has come. */
function ripe(session: Session, [scope, phase, lane]: Range, limit: number): string {
  return `
    FROM ${session.events} FORCE INDEX (by_due)
    WHERE scope = ${text(scope)} AND phase = '${phase}' AND lane = ${text(lane)} AND due <= ${NOW}
    ORDER BY due, seq LIMIT ${integer(limit)} FOR UPDATE SKIP LOCKED`;
}

const among = (rows: Pick<StoredRow, 'seq'>[]): string =>
  `seq IN (${rows.map(({ seq }) => seq).join()})`;

/** Leases the due records of a lane (`ready`), or those whose lease has lapsed (`running`). */
export function lease(session: Session, range: Range, request: TakeRequest): Promise<Taken[]> {
  const attempts = range[1] === 'ready' ? 'attempts + 1' : 'attempts';
  return session.atomically(async () => {
    const rows = await session.rows<StoredRow & Content>(`
      SELECT seq, event_key, ${attempts} AS attempts, summary, COALESCE(history, X'') AS history, meta, body
      ${ripe(session, range, request.limit)}`);
    if (rows.length === 0) return [];
    await session.run(`
      UPDATE ${session.events} FORCE INDEX (PRIMARY)
      SET phase = 'running', lane = X'', attempts = ${attempts},
        token = ${text(request.token)}, due = ${after(request.leaseMs)}
      WHERE ${among(rows)}`);
    return rows.map((row) => takenOf(row, { meta: row.meta, body: row.body }));
  });
}

export function prune(session: Session, scope: Tag, limit: number): Promise<number> {
  const expired = (phase: Phase, most: number) =>
    session.rows<StoredRow>(`SELECT seq ${ripe(session, [scope, phase, ''], most)}`);
  return session.atomically(async () => {
    const claims = await expired('claimed', limit);
    const rows = claims.concat(await expired('done', limit - claims.length));
    if (rows.length === 0) return 0;
    return session.run(
      `DELETE expired FROM ${session.events} AS expired FORCE INDEX (PRIMARY) WHERE ${among(rows)}`,
    );
  });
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
    const kept = 'scope, event_key, line, type, tenant, summary, history, meta, body';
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
