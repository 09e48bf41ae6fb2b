import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { EventState, Store } from '@tmailr-webhook/core';
import type {
  Content,
  Entry,
  Inserted,
  Lease,
  Row,
  RowQuery,
  Settlement,
  Taken,
} from '@tmailr-webhook/core/internal';
import { HOUR } from './check.js';

type Ending<Each = Settlement> = Each extends unknown ? Omit<Each, keyof Lease> : never;

export const DONE: Ending = { to: 'done', retentionMs: HOUR, keep: false };
export const KEPT: Ending = { to: 'done', retentionMs: HOUR, keep: true };
export const EXPIRING: Ending = { to: 'done', retentionMs: 1, keep: true };
export const DEAD: Ending = { to: 'dead' };
export const RELEASED: Ending = { to: 'released' };
export const retry = (delayMs: number, lane = '', refund = false): Ending => ({
  to: 'pending',
  delayMs,
  lane,
  refund,
});

/** What turns an entry into a route-mode claim. */
export const CLAIM: Partial<Entry> = { content: undefined, leaseMs: HOUR };

/** Waits out every lease, delay and retention of 1 ms that the store has confirmed. */
export const lapse = (): Promise<void> => sleep(20);

export const keysOf = (records: { key: string }[]): string[] => records.map(({ key }) => key);

export const summaryOf = (key: string): string => JSON.stringify({ id: key });

export const contentOf = (key: string): Content => ({
  meta: JSON.stringify({ of: key }),
  body: Buffer.from(`body of ${key}`),
});

export function assertContent(actual: Content | undefined, expected: Content): void {
  assert.ok(actual, 'The content is missing');
  assert.ok(actual.meta === expected.meta, 'The meta came back changed');
  assert.ok(Buffer.isBuffer(actual.body), 'The body is not a Buffer');
  assert.ok(actual.body.equals(expected.body), 'The body came back changed');
}

/** Compares as plain data, since a test runner and a driver may not share one `Object`. */
export function same(actual: unknown, expected: unknown): void {
  const plain = (value: unknown): unknown => JSON.parse(JSON.stringify([value]));
  assert.deepEqual(plain(actual), plain(expected));
}

/** A built-in store's inbox, within a scope that no other check uses. */
export class Records {
  readonly store: Store;
  readonly scope: string;

  constructor(store: Store, scope: string = randomUUID()) {
    this.store = store;
    this.scope = scope;
  }

  entry(key: string, changes?: Partial<Entry>): Entry {
    const tags = { type: 'test', tenant: '', lane: '', order: '' };
    const parts = { summary: summaryOf(key), content: contentOf(key) };
    return { key, token: randomUUID(), ...tags, ...parts, leaseMs: 0, ...changes };
  }

  insert(key: string, changes?: Partial<Entry>): Promise<Inserted> {
    return this.store.enqueue(this.scope, this.entry(key, changes));
  }

  /** Inserts a record that must become pending. */
  put(key: string, changes?: Partial<Entry>): Promise<Entry> {
    return this.#expect(this.entry(key, changes), 'stored');
  }

  /** Inserts a record that must start running. */
  start(key: string, changes?: Partial<Entry>): Promise<Entry> {
    return this.#expect(this.entry(key, { leaseMs: HOUR, ...changes }), 'leased');
  }

  /** Inserts a record, and ends its first attempt. */
  async ended(key: string, ending: Ending, changes?: Partial<Entry>): Promise<Entry> {
    const entry = await this.start(key, changes);
    await this.end(entry, ending);
    return entry;
  }

  settle({ key, token }: Lease, ending: Ending): Promise<boolean> {
    return this.store.settle(this.scope, { key, token, ...ending });
  }

  /** A settlement that must apply. */
  async end(lease: Lease, ending: Ending): Promise<void> {
    assert.equal(await this.settle(lease, ending), true);
  }

  renew({ key, token }: Lease, leaseMs: number = HOUR): Promise<boolean> {
    return this.store.extend(this.scope, { key, token, leaseMs });
  }

  async take(lane = '', limit = 100, leaseMs: number = HOUR): Promise<(Taken & Lease)[]> {
    const token = randomUUID();
    const taken = await this.store.take(this.scope, lane, { token, leaseMs, limit });
    return taken.map((record) => ({ ...record, token }));
  }

  /** Takes what is due, which must be this record alone. */
  async takeOnly(key: string, lane = ''): Promise<Taken & Lease> {
    const taken = await this.take(lane);
    same(keysOf(taken), [key]);
    return taken[0] as Taken & Lease;
  }

  async reclaim(limit = 100): Promise<(Taken & Lease)[]> {
    const token = randomUUID();
    const taken = await this.store.reclaim(this.scope, { token, leaseMs: HOUR, limit });
    return taken.map((record) => ({ ...record, token }));
  }

  async dueLanes(): Promise<string[]> {
    return [...(await this.store.dueLanes(this.scope))].sort();
  }

  find(key: string): ReturnType<Store['find']> {
    return this.store.find(this.scope, key);
  }

  async assertState(key: string, state: EventState, attempts: number): Promise<void> {
    const row = await this.find(key);
    same({ state: row?.state, attempts: row?.attempts }, { state, attempts });
  }

  replay(key: string, lane = ''): Promise<boolean> {
    return this.store.replay(this.scope, key, lane);
  }

  discard(key: string): Promise<boolean> {
    return this.store.discard(this.scope, key);
  }

  prune(limit = 100): Promise<number> {
    return this.store.prune(this.scope, limit);
  }

  /** Every page of a query. */
  async list(query?: Partial<RowQuery>): Promise<Row[]> {
    const { limit = 100 } = query ?? {};
    const rows: Row[] = [];
    let cursor = query?.cursor;
    for (let pages = 0; pages < 1000; pages++) {
      const page = await this.store.list(this.scope, { ...query, limit, cursor });
      assert.ok(page.rows.length <= limit, 'A page is longer than its limit');
      rows.push(...page.rows);
      cursor = page.cursor;
      if (cursor === undefined) return rows;
      assert.match(cursor, /^\d{1,16}$/);
    }
    assert.fail('The pages never end');
  }

  async assertCounts(counts: Partial<Record<EventState, number>>, tenant?: string): Promise<void> {
    const expected = { pending: 0, running: 0, done: 0, dead: 0, ...counts };
    same(await this.store.count(this.scope, tenant), expected);
  }

  async #expect(entry: Entry, answer: Inserted): Promise<Entry> {
    assert.equal(await this.store.enqueue(this.scope, entry), answer);
    return entry;
  }
}
