import type { RowPage, RowQuery } from '../backend.js';
import { rowOf, type MemoryRecord } from './record.js';

/** Records in insertion order, for the log. A cursor outlives the record that it points at. */
export class Journal {
  /** A removed record leaves its `seq` behind, until half of the entries are such gaps. */
  #entries: (MemoryRecord | number)[] = [];
  #gaps = 0;

  append(record: MemoryRecord): void {
    this.#entries.push(record);
  }

  remove({ seq }: MemoryRecord): void {
    this.#entries[this.#indexOf(seq)] = seq;
    if (++this.#gaps * 2 < this.#entries.length) return;
    this.#entries = this.#entries.filter((entry) => typeof entry !== 'number');
    this.#gaps = 0;
  }

  page({ state, type, tenant, oldestFirst, limit, cursor }: RowQuery): RowPage {
    const entries = this.#entries;
    const start = oldestFirst
      ? this.#indexOf(Number(cursor ?? 0) + 1)
      : this.#indexOf(Number(cursor ?? Infinity)) - 1;
    const found: MemoryRecord[] = [];
    for (let index = start; index >= 0 && index < entries.length; index += oldestFirst ? 1 : -1) {
      const record = entries[index];
      if (typeof record !== 'object') continue;
      if (state !== undefined && record.state !== state) continue;
      if (type !== undefined && record.type !== type) continue;
      if (tenant !== undefined && record.tenant !== tenant) continue;
      if (found.length === limit) return { rows: found.map(rowOf), cursor: `${found.at(-1)?.seq}` };
      found.push(record);
    }
    return { rows: found.map(rowOf) };
  }

  /** The first entry at or after `seq`. */
  #indexOf(seq: number): number {
    let low = 0;
    let high = this.#entries.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      const entry = this.#entries[middle] as MemoryRecord | number;
      if ((typeof entry === 'number' ? entry : entry.seq) < seq) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
