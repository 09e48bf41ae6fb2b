import type { Settlement, Tag } from '@tmailr-webhook/core/internal';
import { changeOf, type Phase } from '../shared/records.js';
import { linesOf, lockLines, moveUp } from './lines.js';
import { after, BODY, bytes, groupBy, keyed, owned, text } from './literals.js';
import type { Session } from './session.js';

/** The statement that settles a record, as far as its WHERE. */
function statementOf(session: Session, settlement: Settlement): string {
  const { phase, afterMs, lane, refund, keep, content } = changeOf(settlement);
  if (phase === 'released') {
    return `DELETE claim FROM ${session.events} AS claim FORCE INDEX (by_key) WHERE phase = 'claimed'`;
  }
  const changes = [`phase = '${phase}'`, `due = ${after(afterMs)}`, `lane = ${text(lane)}`];
  if (phase !== 'done') changes.push("token = X''");
  if (refund) changes.push('attempts = GREATEST(attempts - 1, 0)');
  if (settlement.history !== undefined) changes.push(`history = ${text(settlement.history)}`);
  if (!keep) changes.push(`meta = NULL, ${BODY} = NULL`);
  else if (content) {
    changes.push(`meta = COALESCE(meta, ${text(content.meta)})`);
    changes.push(`${BODY} = COALESCE(${BODY}, ${bytes(content.body)})`);
  }
  return `
    UPDATE ${session.events} FORCE INDEX (by_key) SET ${changes.join()}
    WHERE phase IN ('running', 'claimed')`;
}

/** Whether a record in this phase, under the right token, makes the settlement true. */
function accepts(phase: Phase, { to }: Settlement): boolean {
  if (to === 'done') return phase === 'running' || phase === 'claimed' || phase === 'done';
  return phase === (to === 'released' ? 'claimed' : 'running');
}

/** In an open transaction: marks one running record done, or gives false. */
export async function complete(
  session: Session,
  scope: Tag,
  completion: Settlement,
  lines: Tag[],
): Promise<boolean> {
  await lockLines(session, scope, lines);
  const statement = `${statementOf(session, completion)} AND ${owned(scope, [completion])}`;
  if ((await session.run(statement)) === 0) return false;
  await moveUp(session, scope, lines);
  return true;
}

export async function settle(
  session: Session,
  scope: Tag,
  settlements: Settlement[],
): Promise<boolean[]> {
  const groupsOf = (items: Settlement[]) => groupBy(items, (item) => statementOf(session, item));

  // The usual batch is all done, all alike and in no line: one statement. Going on after a
  // shortfall is safe, because `done` gives true again.
  const [first, second] = groupsOf(settlements);
  if (first && !second && settlements[0]?.to === 'done') {
    const changed = await session.run(
      `${first[0]} AND line = X'' AND ${owned(scope, settlements)}`,
    );
    if (changed === settlements.length) return settlements.map(() => true);
  }

  const lines = await linesOf(session, scope, settlements);
  return session.atomically(async () => {
    await lockLines(session, scope, lines);
    const rows = await session.rows<{ event_key: string; phase: Phase; token: string }>(`
      SELECT event_key, phase, token FROM ${session.events} FORCE INDEX (by_key)
      WHERE ${keyed(scope, settlements)} FOR UPDATE`);
    const found = new Map(rows.map((row) => [row.event_key, row]));
    const results = settlements.map((settlement) => {
      const row = found.get(settlement.key);
      return row?.token === settlement.token && accepts(row.phase, settlement);
    });
    for (const [statement, group] of groupsOf(settlements.filter((_, index) => results[index]))) {
      await session.run(`${statement} AND ${keyed(scope, group)}`);
    }
    await moveUp(session, scope, lines);
    return results;
  });
}
