// A batch travels as JSON, beside one binary parameter that holds its bodies end to end.
import type { Content, Entry, Inserted, Settlement, Tag } from '@tmailr-webhook/core/internal';
import { changeOf, lineOf, outcomeOn, startOf, wholeMs, type Existing } from '../shared/records.js';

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
    const start = { phase: startOf(entry), lease: wholeMs(entry.leaseMs), line: lineOf(entry) };
    const content = bodies.add(entry.content);
    return { n: index + 1, key, token, lane, type, tenant, summary, ...start, ...content };
  });
  const lines = rows.map(({ line }) => line).filter(Boolean);
  const [answers = []] = await via.json<(boolean | Existing)[]>(
    `SELECT ${prefix}_insert($1, $2, $3, $4)`,
    [scope, JSON.stringify(rows), bodies.joined(), lines],
  );
  return answers.map((answer, index) => {
    if (typeof answer === 'boolean') return answer ? 'leased' : 'stored';
    return outcomeOn(answer, entries[index] as Entry) as Inserted;
  });
}

export type Settled = 'applied' | 'repeated' | 'refused';

/** The arguments of the `settle` function. */
export function settleValues(scope: Tag, settlements: Settlement[]): unknown[] {
  const bodies = new Bodies();
  const rows = settlements.map((settlement, index) => {
    const { key, token, history } = settlement;
    const { afterMs, content, ...change } = changeOf(settlement);
    const after = wholeMs(afterMs);
    return { n: index + 1, key, token, history, after, ...change, ...bodies.add(content) };
  });
  return [scope, JSON.stringify(rows), bodies.joined()];
}
