import type { Counts, EventState, Tag } from '../backend.js';
import { Chains } from './chains.js';
import { Heap } from './heap.js';
import { Journal } from './journal.js';
import { bytesOf, type MemoryRecord } from './record.js';

/** What a store holds across its scopes. */
export interface Usage {
  events: number;
  bytes: number;
  /** The part of `bytes` that eviction can win back. */
  doneBytes: number;
}

const noCounts = (): Counts => ({ pending: 0, running: 0, done: 0, dead: 0 });

/**
 * One scope's records and their indexes. To change a record: `lift` it, set its fields, then
 * `place` it in a state.
 */
export class Table {
  readonly records: Map<string, MemoryRecord> = new Map();
  readonly journal: Journal = new Journal();
  /** Pending records that head their line, by lane. */
  readonly lanes: Map<Tag, Heap> = new Map();
  /** Running records with content. */
  readonly leases: Heap = new Heap();
  /** Running records without. */
  readonly claims: Heap = new Heap();
  /** Done records by retention, so that each chain expires from its front. */
  readonly done: Chains<number> = new Chains();
  readonly #lines = new Chains<Tag>();
  readonly #counts = noCounts();
  readonly #tenants = new Map<Tag, Counts>();
  readonly #usage: Usage;
  #seq = 0;

  constructor(usage: Usage) {
    this.#usage = usage;
  }

  count(tenant?: Tag): Counts {
    return { ...noCounts(), ...(tenant === undefined ? this.#counts : this.#tenants.get(tenant)) };
  }

  /** Puts a record at the back of the log and of its line, ready to be placed. */
  add(record: MemoryRecord): void {
    record.seq = ++this.#seq;
    this.records.set(record.key, record);
    this.journal.append(record);
    if (record.order !== '') this.#lines.append(record.order, record);
    if (!this.#tenants.has(record.tenant)) this.#tenants.set(record.tenant, noCounts());
    this.#usage.events++;
  }

  delete(record: MemoryRecord): void {
    this.lift(record);
    this.#leaveLine(record);
    this.records.delete(record.key);
    this.journal.remove(record);
    const { pending, running, done, dead } = this.#tenants.get(record.tenant) as Counts;
    if (pending + running + done + dead === 0) this.#tenants.delete(record.tenant);
    this.#usage.events--;
  }

  lift(record: MemoryRecord): void {
    this.#tally(record, -1);
    if (record.state === 'done') this.done.remove(record);
    if (record.state === 'running') this.#runningHeap(record).remove(record);
    if (record.state === 'pending' && record.slot >= 0) {
      const lane = this.lanes.get(record.lane) as Heap;
      lane.remove(record);
      if (lane.size === 0) this.lanes.delete(record.lane);
    }
  }

  /** `forMs` is the delay, the lease or the retention. */
  place(record: MemoryRecord, state: EventState, now: number, forMs: number): void {
    record.state = state;
    record.at = state === 'done' ? now : now + forMs;
    this.#tally(record, 1);
    if (state === 'running') this.#runningHeap(record).add(record);
    else if (state !== 'pending') this.#leaveLine(record);
    else if (!record.previous) this.#enterLane(record);
    if (state === 'done') this.done.append(forMs, record);
  }

  /** A done record past its retention, or else a lapsed route-mode claim. */
  anyAbsent(now: number): MemoryRecord | undefined {
    for (const { first } of this.done.all()) if (isAbsent(first, now)) return first;
    return this.claims.ripe(now);
  }

  #runningHeap(record: MemoryRecord): Heap {
    return record.content ? this.leases : this.claims;
  }

  #enterLane(record: MemoryRecord): void {
    let lane = this.lanes.get(record.lane);
    if (!lane) this.lanes.set(record.lane, (lane = new Heap()));
    lane.add(record);
  }

  #leaveLine(record: MemoryRecord): void {
    if (!record.chain) return;
    const { previous, next } = record;
    this.#lines.remove(record);
    if (next && !previous) this.#enterLane(next);
  }

  #tally(record: MemoryRecord, step: 1 | -1): void {
    const bytes = step * bytesOf(record);
    this.#usage.bytes += bytes;
    if (record.state === 'done') this.#usage.doneBytes += bytes;
    this.#counts[record.state] += step;
    (this.#tenants.get(record.tenant) as Counts)[record.state] += step;
  }
}

export function isAbsent({ state, at, content, chain }: MemoryRecord, now: number): boolean {
  if (state === 'done') return at + (chain?.id as number) <= now;
  return state === 'running' && !content && at <= now;
}
