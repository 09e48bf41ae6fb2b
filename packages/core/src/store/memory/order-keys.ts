import type { Entry, Label } from '../backend/index.js';
import { Heap, type HeapNode } from './heap.js';
import type { MemoryRecord } from './record.js';

interface OrderKey {
  /** Its pending and running records, by `seq`. */
  unfinished: Heap<MemoryRecord>;
  /** Those, and the dead. While there are any, the highest version is kept. */
  records: number;
  highest: number;
  expiry?: HeapNode<Label>;
}

/** For each order key of a scope: whose turn it is, and the highest version so far. */
export class OrderKeys {
  readonly #keys = new Map<Label, OrderKey>();
  /** The keys that are kept only for their highest version. */
  readonly #idle = new Heap<Label>();
  readonly #maxIdle: number;

  constructor(maxIdle: number) {
    this.#maxIdle = maxIdle;
  }

  first(order: Label): MemoryRecord | undefined {
    return this.#keys.get(order)?.unfinished.first()?.item;
  }

  isBehind(record: MemoryRecord): boolean {
    return record.order !== '' && this.first(record.order) !== record;
  }

  isSuperseded({ order, version }: MemoryRecord): boolean {
    return version !== undefined && version < (this.#keys.get(order)?.highest ?? version);
  }

  /** Puts a record that has an order key last, and gives it its version. */
  join(record: MemoryRecord, version: Entry['version'], now: number): void {
    const key = this.#keys.get(record.order) ?? {
      unfinished: new Heap<MemoryRecord>(),
      records: 0,
      highest: -Infinity,
    };
    this.#keys.set(record.order, key);
    if (key.expiry) {
      if (key.expiry.at <= now) key.highest = -Infinity;
      this.#idle.remove(key.expiry);
      key.expiry = undefined;
    }
    key.records++;
    record.turn = key.unfinished.add(record, record.seq);
    if (version === 'arrival') record.version = now > key.highest ? now : key.highest + 0.001;
    else record.version = version;
    key.highest = Math.max(key.highest, record.version ?? -Infinity);
  }

  /** Counts out a record that is done, discarded or redacted. The last one sets the key's expiry. */
  leave(order: Label, expiresAt: number): void {
    const key = this.#keys.get(order);
    if (!key || --key.records > 0) return;
    if (key.highest === -Infinity) this.#keys.delete(order);
    else key.expiry = this.#idle.add(order, expiresAt);
    if (this.#idle.size > this.#maxIdle) this.prune(Infinity, 1);
  }

  prune(now: number, limit: number): number {
    let pruned = 0;
    for (let node; pruned < limit && (node = this.#idle.first(now)); pruned++) {
      this.#idle.remove(node);
      this.#keys.delete(node.item);
    }
    return pruned;
  }
}
