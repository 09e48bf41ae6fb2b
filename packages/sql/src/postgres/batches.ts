// A batch travels as JSON, beside one binary parameter that holds its bodies end to end.
import type { Content, Entry, Inserted, Settlement, Tag } from '@tmailr-webhook/core/internal';
import {
  changeOf,
  isLeased,
  lineOf,
  outcomeOn,
  startOf,
  wholeMs,
  type Existing,
  type Phase,
} from '../shared/records.js';

class Bodies {
  readonly #parts: Buffer[] = [];
  #end = 1;

  add(content: Content | undefined): { meta?: string; start?: number; size?: number } {
    if (!content) return {};
    const start = this.#end;
    this.#parts.push(content.body);
    this.#end += content.body.length;
    return { meta: content.meta, start, size: content.body.length };
  }

  joined(): Buffer {
    return Buffer.concat(this.#parts);
  }
}

export async function insert(
  via: { json<Row>(text: string, values: unknown[]): Promise<Row[]> },
  prefix: string,
  scope: Tag,
  entries: Entry[],
): Promise<Inserted[]> {
  const bodies = new Bodies();
  const rows = entries.map((entry, index) => {
    const { key, token, lane, type, tenant, summary } = entry;
    const { meta, start, size } = bodies.add(entry.content);
    const [n, phase, line] = [index + 1, startOf(entry), lineOf(entry)];
    const lease = wholeMs(entry.leaseMs);
    return { n, key, token, phase, lease, lane, line, type, tenant, summary, meta, start, size };
  });
  const lines = rows.map(({ line }) => line).filter(Boolean);
  const [answers = []] = await via.json<(Phase | Existing | null)[]>(
    `SELECT ${prefix}_insert($1, $2, $3, $4)`,
    [scope, JSON.stringify(rows), bodies.joined(), lines],
  );
  return answers.map((answer, index) => {
    const entry = entries[index] as Entry;
    const started = answer ?? startOf(entry);
    if (typeof started === 'object') return outcomeOn(started, entry) as Inserted;
    return isLeased(started) ? 'leased' : 'stored';
  });
}

/** Keys that the call settled, and keys that are done under their token, by now or from before. */
export type Settled = Record<'applied' | 'done', string[]>;

/** The arguments of the `settle` function. */
export function settleValues(scope: Tag, settlements: Settlement[]): unknown[] {
  const bodies = new Bodies();
  const members = settlements.map((settlement) => {
    const { key, token, history } = settlement;
    const { phase, afterMs, lane, refund, keep, content } = changeOf(settlement);
    const { meta, start, size } = bodies.add(content);
    const after = wholeMs(afterMs);
    const change = { token, phase, after, lane, refund, keep, history, meta, start, size };
    return `${JSON.stringify(key)}:${JSON.stringify(change)}`;
  });
  // An object would cost V8 a new hidden class for each key.
  return [scope, `{${members.join()}}`, bodies.joined()];
}
