// Shared values and counters. Rows are written in the order of their keys, so that two processes
// cannot deadlock over them.
import type { Counter, Label, Swap, ValuesBackend } from '@tmailr-webhook/core/internal';
import { counterOf, type StoredCounter } from '../shared/records.js';
import { FILES } from './files.generated.js';
import { after, integer, orNull, statementsOf, text, tuples } from './literals.js';
import type { Session } from './session.js';

const SQL = statementsOf<'read' | 'lock' | 'write' | 'dropEmpty' | 'addCounters' | 'readCounters'>(
  FILES.values,
);

function partsOf(scope: Label, set: Label, keys?: Label[]) {
  const named = keys ? `name IN (${keys.map(text).join() || 'NULL'})` : 'TRUE';
  return { scope: text(scope), set: text(set), named };
}

export async function readValues(
  session: Session,
  scope: Label,
  set: Label,
  keys?: Label[],
): ReturnType<ValuesBackend['read']> {
  const rows = await session.rows<{ now: string; name: Label | null; json: string }>(
    SQL.read,
    partsOf(scope, set, keys),
  );
  const values = new Map<Label, string>();
  for (const { name, json } of rows) if (name !== null) values.set(name, json);
  return { now: Number(rows[0]?.now), values };
}

export async function swap(
  session: Session,
  scope: Label,
  set: Label,
  swaps: Swap[],
): Promise<boolean[]> {
  if (swaps.length === 0) return [];
  const keys = swaps.map(({ key }) => key).sort();
  const rowOf = (key: Label, ...rest: string[]) => [text(scope), text(set), text(key), ...rest];
  return session.atomically(async () => {
    await session.run(SQL.lock, { rows: tuples(keys.map((key) => rowOf(key, 'NULL', '0'))) });
    const { values } = await readValues(session, scope, set, keys);
    const applies = ({ key, from }: Swap) => values.get(key) === from;
    const rows = swaps
      .filter(applies)
      .map(({ key, to, ttlMs }) => rowOf(key, orNull(to, text), orNull(ttlMs, after)));
    if (rows.length > 0) await session.run(SQL.write, { rows: tuples(rows) });
    if (swaps.some((one) => one.to === undefined || !applies(one))) {
      await session.run(SQL.dropEmpty, partsOf(scope, set, keys));
    }
    return swaps.map(applies);
  });
}

export async function addCounters(
  session: Session,
  scope: Label,
  counters: Counter[],
  retentionMs: number,
): Promise<void> {
  if (counters.length === 0) return;
  const rows = counters.map(({ series, name, note, at, count, firstAt, lastAt }) => [
    ...[scope, series, name].map(text),
    ...[at, count, firstAt, lastAt].map(integer),
    text(note),
    after(retentionMs),
  ]);
  await session.run(SQL.addCounters, { rows: tuples(rows.sort()) });
}

export async function readCounters(
  session: Session,
  scope: Label,
  series: string,
  since: number,
  until: number,
): Promise<Counter[]> {
  const rows = await session.rows<StoredCounter>(SQL.readCounters, {
    scope: text(scope),
    series: text(series),
    since: integer(since),
    until: integer(until),
  });
  return rows.map((row) => counterOf(series, row));
}
