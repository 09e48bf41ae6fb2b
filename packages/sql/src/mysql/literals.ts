// Values are written as hex or base64, which read the same under every `sql_mode` and character
// set. The driver's escaping does not, and prepared statements would stay on the connection.
import type { Lease } from '@tmailr-webhook/core/internal';
import { wholeMs } from '../shared/records.js';

export const text = (value: string): string => `X'${Buffer.from(value).toString('hex')}'`;

export const bytes = (value: Buffer): string =>
  value.length > 0 ? `FROM_BASE64('${value.toString('base64')}')` : "X''";

/** The column's name, which MariaDB's ORACLE mode reserves. */
export const BODY = '`body`';

export const integer = (value: number): string => BigInt(value).toString();

/** Unix milliseconds at the start of the statement, whatever the time zone. */
export const NOW = "(TIMESTAMPDIFF(MICROSECOND, '1970-01-01', UTC_TIMESTAMP(3)) DIV 1000)";

export const after = (ms: number): string => `${NOW} + ${integer(wholeMs(ms))}`;

/** A condition: the records with these keys. */
export function keyed(scope: string, items: { key: string }[]): string {
  return `scope = ${text(scope)} AND event_key IN (${items.map(({ key }) => text(key)).join()})`;
}

/** A condition: the records with these keys, each under its token. */
export function owned(scope: string, leases: Lease[]): string {
  const pairs = leases.map(({ key, token }) => text(`${key} ${token}`));
  return `${keyed(scope, leases)} AND CONCAT(event_key, X'20', token) IN (${pairs.join()})`;
}

/** Items that give the same text, which can therefore share a statement. */
export function groupBy<Item>(items: Item[], textOf: (item: Item) => string): [string, Item[]][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const shared = textOf(item);
    if (!groups.get(shared)?.push(item)) groups.set(shared, [item]);
  }
  return [...groups];
}
