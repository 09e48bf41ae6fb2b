// A batch travels as JSON, beside one parameter that holds its bodies end to end.
import type {
  Content,
  Entry,
  Inserted,
  Label,
  Lease,
  QueueWrites,
} from '@tmailr-webhook/core/internal';
import {
  isLeased,
  orderOf,
  outcomeOf,
  outcomeOn,
  startOf,
  wholeMs,
  type Existing,
  type Phase,
} from '../shared/records.js';
import type { Server } from './server.js';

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

/** Null for an entry that started as it asked to. */
export type InsertAnswers = (Phase | Existing | null)[];

export async function insert(
  entries: Entry[],
  send: (rows: string, bodies: Buffer) => Promise<InsertAnswers[]>,
): Promise<Inserted[]> {
  const bodies = new Bodies();
  const rows = entries.map((entry, index) => {
    const { key, token, queue, type, tenant, summary } = entry;
    const { meta, start, size } = bodies.add(entry.content);
    const order = orderOf(entry) || undefined;
    return {
      n: index + 1,
      key,
      token,
      state: startOf(entry),
      lease: wholeMs(entry.leaseMs),
      queue,
      order_key: order,
      version: order && entry.version,
      type,
      tenant,
      at: entry.receivedAt,
      summary,
      tags: entry.tags.length > 0 ? entry.tags : undefined,
      meta,
      start,
      size,
    };
  });
  const [answers] = (await send(JSON.stringify(rows), bodies.joined())) as [InsertAnswers];
  return entries.map((entry, index) => {
    const started = answers[index] === null ? startOf(entry) : (answers[index] as Phase | Existing);
    if (typeof started === 'object') return outcomeOn(started, entry) as Inserted;
    return isLeased(started) ? 'leased' : 'stored';
  });
}

/** The keys, and a JSON object with a member for each. A real one would cost V8 a class per key. */
function byKey<Item extends Lease>(items: Item[], valueOf: (item: Item) => object): unknown[] {
  const members = items.map(
    (item) => `${JSON.stringify(item.key)}:${JSON.stringify(valueOf(item))}`,
  );
  return [items.map(({ key }) => key), `{${members.join()}}`];
}

interface SettleAnswer {
  applied: string[];
  next: Record<string, Label | null> | null;
}

export function queueWrites(server: Server): QueueWrites {
  return {
    insert: (scope, entries) =>
      insert(entries, (rows, bodies) => server.call('insert', scope, rows, bodies)),

    async renew(scope, renewals) {
      const changes = byKey(renewals, ({ token, leaseMs, history }) => ({
        token,
        lease: wholeMs(leaseMs),
        history,
      }));
      const renewed = new Set(await server.call<string>('renew', scope, ...changes));
      return renewals.map(({ key }) => renewed.has(key));
    },

    async settle(scope, settlements) {
      const bodies = new Bodies();
      const changes = byKey(settlements, (settlement) => {
        const { token, history } = settlement;
        const {
          phase,
          afterMs: after,
          queue,
          refund,
          keep,
          content,
          error,
        } = outcomeOf(settlement);
        const { meta, start, size } = bodies.add(content);
        const ifLapsed = settlement.ifLapsed || undefined;
        return phase === 'done'
          ? { token, phase, history, ifLapsed, after, keep, meta, start, size }
          : { token, phase, history, ifLapsed, after, queue, refund, error };
      });
      const answers = await server.call('settle', scope, ...changes, bodies.joined());
      const [answer] = answers as [SettleAnswer];
      const applied = new Set(answer.applied);
      return settlements.map(({ key }) => {
        const next = answer.next?.[key];
        return typeof next === 'string' ? { applied: true, next } : { applied: applied.has(key) };
      });
    },
  };
}
