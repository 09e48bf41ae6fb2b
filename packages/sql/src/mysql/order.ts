// Order keys and their highest versions. Whatever changes either locks the order key first, and
// only then its records.
import { crc32 } from 'node:zlib';
import type { Label, QueueName } from '@tmailr-webhook/core/internal';
import { FILES } from './files.generated.js';
import { after, double, keyed, orNull, seqList, statementsOf, text, tuples } from './literals.js';
import type { Session } from './session.js';
import type { Statements } from './statements.js';

const SQL = statementsOf<
  | 'ordersOf'
  | 'lock'
  | 'first'
  | 'blocked'
  | 'unblock'
  | 'highest'
  | 'keepHighest'
  | 'expireHighest'
  | 'superseded'
  | 'hurrySuperseded'
>(FILES.order);

/** An expression: whether the record that a statement calls `stored_event` is superseded. */
export const superseded = (sql: Statements): string => sql.fill(SQL.superseded);

/** Order keys share a fixed set of lock rows, so that none ever has to be deleted. */
export async function lockOrders(sql: Statements, scope: Label, orders: Label[]): Promise<void> {
  if (orders.length === 0) return;
  const stripes = orders.map((order) => crc32(`${scope} ${order}`) & 0xffff).sort((a, b) => a - b);
  await sql.run(SQL.lock, { rows: tuples(stripes.map((stripe) => [stripe])) });
}

/** Runs `work` in a transaction that has locked the order keys of these records. */
export async function withOrdersOf<Result>(
  session: Session,
  scope: Label,
  items: { key: string }[],
  work: () => Promise<Result>,
): Promise<Result> {
  const rows = await session.rows<{ order_key: Label }>(SQL.ordersOf, {
    keyed: keyed(scope, items),
  });
  return session.atomically(async () => {
    const orders = rows.map((row) => row.order_key);
    await lockOrders(session, scope, orders);
    return work();
  });
}

/** A user's snapshot may be older than the order keys' locks, so only a locking read is current. */
const locking = (sql: Statements): string => (sql.isUsers ? 'LOCK IN SHARE MODE' : '');

function firstsOf(sql: Statements, scope: Label, orders: Label[]): string {
  const first = (order: Label) =>
    sql.fill(SQL.first, { liveOrder: text(`${scope} ${order}`), locking: locking(sql) });
  return orders.map(first).join(' UNION ALL ');
}

/** The first unfinished record with each order key. */
export function firsts(sql: Statements, scope: Label, orders: Label[]): Promise<{ seq: string }[]> {
  return sql.rows(firstsOf(sql, scope, orders));
}

/** Makes the first record with each order key due, if it is still blocked, and gives its queue. */
export async function unblock(
  sql: Statements,
  scope: Label,
  orders: Label[],
): Promise<Map<Label, QueueName>> {
  if (orders.length === 0) return new Map();
  const rows = await sql.rows<{ seq: string; order_key: Label; queue: QueueName }>(SQL.blocked, {
    firsts: firstsOf(sql, scope, [...new Set(orders)]),
  });
  if (rows.length > 0) await sql.run(SQL.unblock, { seqs: seqList(rows) });
  return new Map(rows.map((row) => [row.order_key, row.queue]));
}

/** Undefined stands for a version that has expired, and whose row is still there. */
export type Highest = Map<Label, number | undefined>;

/** Unless it is `raising` them, it takes no lock that a user's transaction would keep. */
export async function readHighest(
  sql: Statements,
  scope: Label,
  orders: Label[],
  raising: boolean,
): Promise<Highest> {
  const rows = await sql.rows<{ order_key: Label; highest: string | null }>(SQL.highest, {
    scope: text(scope),
    orders: orders.map(text).join(),
    locking: raising ? locking(sql) : '',
  });
  return new Map(
    rows.map((row) => [row.order_key, row.highest === null ? undefined : Number(row.highest)]),
  );
}

/** Stores the versions with no expiry, because a record has just joined each of their order keys. */
export async function keepHighest(sql: Statements, scope: Label, highest: Highest): Promise<void> {
  if (highest.size === 0) return;
  const rows = [...highest].map(([order, top]) => [text(scope), text(order), orNull(top, double)]);
  await sql.run(SQL.keepHighest, { rows: tuples(rows) });
}

/** Starts the expiry of each version whose order key has lost its last pending, running or dead record. */
export async function expireHighest(
  sql: Statements,
  scope: Label,
  leavers: { order: Label; retentionMs: number }[],
): Promise<void> {
  if (leavers.length === 0) return;
  const last = new Map(leavers.map(({ order, retentionMs }) => [text(order), after(retentionMs)]));
  const arms = [...last].map(([order, expiresAt]) => `WHEN ${order} THEN ${expiresAt}`);
  await sql.run(SQL.expireHighest, {
    scope: text(scope),
    orders: [...last.keys()].join(),
    expiresAt: `CASE order_key ${arms.join(' ')} END`,
  });
}

/** Makes due those of these records that are waiting for a retry and are superseded. */
export async function hurrySuperseded(sql: Statements, rows: { seq: string }[]): Promise<void> {
  await sql.run(SQL.hurrySuperseded, { seqs: seqList(rows), superseded: superseded(sql) });
}
