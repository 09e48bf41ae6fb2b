import type { MemoryRecord } from './record.js';

const before = (a: MemoryRecord, b: MemoryRecord): boolean =>
  a.at < b.at || (a.at === b.at && a.seq < b.seq);

/** Records by time and then by insertion. Any of them can be removed in O(log n). */
export class Heap {
  readonly #records: MemoryRecord[] = [];

  get size(): number {
    return this.#records.length;
  }

  /** The earliest record, if its time has come. */
  ripe(now: number): MemoryRecord | undefined {
    const first = this.#records[0];
    return first && first.at <= now ? first : undefined;
  }

  add(record: MemoryRecord): void {
    this.#sift(record, this.#records.length);
  }

  remove(record: MemoryRecord): void {
    const last = this.#records.pop();
    if (last && last !== record) this.#sift(last, record.slot);
    record.slot = -1;
  }

  /** Moves the gap at `slot` up or down to where the record belongs, and puts it there. */
  #sift(record: MemoryRecord, slot: number): void {
    const records = this.#records;
    while (slot > 0) {
      const parent = records[(slot - 1) >> 1] as MemoryRecord;
      if (!before(record, parent)) break;
      slot = this.#move(parent, slot);
    }
    while (2 * slot + 1 < records.length) {
      const left = records[2 * slot + 1] as MemoryRecord;
      const right = records[2 * slot + 2];
      const child = right && before(right, left) ? right : left;
      if (!before(child, record)) break;
      slot = this.#move(child, slot);
    }
    this.#move(record, slot);
  }

  /** Gives the slot that the record left. */
  #move(record: MemoryRecord, slot: number): number {
    const left = record.slot;
    this.#records[slot] = record;
    record.slot = slot;
    return left;
  }
}
