import type { Counts } from '@tmailr-webhook/core';
import type { Backend, Content, RowPage, RowQuery, Tag } from '@tmailr-webhook/core/internal';
import {
  countsOf,
  pageOf,
  phasesOf,
  rangeOf,
  rowOf,
  type Phase,
  type StoredRow,
  type Tally,
} from '../shared/records.js';
import { BODY, integer, keyed, NOW, text } from './literals.js';
import type { Session } from './session.js';

const ROW = `seq, event_key, phase, due, attempts, summary, COALESCE(history, X'') AS history,
  meta IS NOT NULL AS has_content`;

const matches = (column: string, value: Tag | undefined): string =>
  value === undefined ? 'TRUE' : `${column} = ${text(value)}`;

/** A table and a condition: the records in a phase, as one range of an index. */
function inPhase(session: Session, scope: Tag, phase: Phase, tenant: Tag | undefined): string {
  const [index, column] = tenant ? ['by_tenant', 'tenant_phase'] : ['by_log', 'phase'];
  return `${session.events} FORCE INDEX (${index})
    WHERE scope = ${text(scope)} AND ${column} = '${phase}' AND ${matches('tenant', tenant)}`;
}

export async function find(session: Session, scope: Tag, key: string): ReturnType<Backend['find']> {
  const [found] = await session.rows<StoredRow & Content>(
    `SELECT ${ROW}, meta, ${BODY} FROM ${session.events} WHERE ${keyed(scope, [{ key }])}`,
  );
  if (!found) return undefined;
  const row = rowOf(found);
  return row.hasContent ? { ...row, content: { meta: found.meta, body: found.body } } : row;
}

/** A page is merged from each phase's first rows. */
export async function list(session: Session, scope: Tag, query: RowQuery): Promise<RowPage> {
  const { above, below } = rangeOf(query);
  const first = `ORDER BY seq ${query.oldestFirst ? 'ASC' : 'DESC'} LIMIT ${integer(query.limit + 1)}`;
  const phases = phasesOf(query.state).map(
    (phase) => `(
      SELECT seq FROM ${inPhase(session, scope, phase, query.tenant)}
        AND seq > ${integer(above)} AND seq < ${integer(below)} AND ${matches('type', query.type)}
      ${first}
    )`,
  );
  const rows = await session.rows<StoredRow>(`
    SELECT STRAIGHT_JOIN ${ROW} FROM (${phases.join(' UNION ALL ')}) AS listed
    JOIN ${session.events} USING (seq) ${first}`);
  return pageOf(rows, query.limit);
}

export async function count(session: Session, scope: Tag, tenant?: Tag): Promise<Counts> {
  const tallies = phasesOf(undefined).map(
    (phase) =>
      `SELECT '${phase}' AS phase, COUNT(*) AS total FROM ${inPhase(session, scope, phase, tenant)}`,
  );
  return countsOf(await session.rows<Tally>(tallies.join(' UNION ALL ')));
}

/** Reads the index a short stretch at a time, and skips the rest of the lane that each ends in. */
export async function dueLanes(session: Session, scope: Tag): Promise<Tag[]> {
  const stretch = 100;
  const lanes = new Set<Tag>();
  for (let onward = 'TRUE'; ;) {
    const rows = await session.rows<{ lane: Tag; passed: string }>(`
      SELECT lane, due <= ${NOW} AS passed FROM ${session.events} FORCE INDEX (by_due)
      WHERE scope = ${text(scope)} AND phase = 'ready' AND ${onward}
      ORDER BY lane, due LIMIT ${stretch}`);
    for (const { lane, passed } of rows) if (passed === '1') lanes.add(lane);
    const last = rows[stretch - 1];
    if (!last) return [...lanes];
    onward = `lane > ${text(last.lane)}`;
  }
}

export async function warnings(session: Session): Promise<string[]> {
  const [settings] = await session.rows<Record<string, string>>(
    'SELECT @@innodb_flush_log_at_trx_commit AS flushing, @@max_allowed_packet AS packet',
  );
  const { flushing, packet } = settings ?? {};
  return [
    (flushing === '0' || flushing === '2') &&
      `MySQL has innodb_flush_log_at_trx_commit=${flushing}: a crash can lose acknowledged events.`,
    Number(packet) < 8 * 1024 * 1024 &&
      `MySQL has max_allowed_packet=${packet}: a body above three quarters of that is refused.`,
  ].filter((warning) => warning !== false);
}
