import type { Tag } from '../backend.js';
import type { MemoryRecord } from './record.js';
import { Table, type Usage } from './table.js';

/** Every scope's table, within one pair of limits. */
export class Space {
  readonly #tables = new Map<Tag, Table>();
  readonly #usage: Usage = { events: 0, bytes: 0, doneBytes: 0 };
  readonly #maxEvents: number;
  readonly #maxBytes: number;

  constructor(maxEvents: number, maxBytes: number) {
    this.#maxEvents = maxEvents;
    this.#maxBytes = maxBytes;
  }

  table(scope: Tag): Table {
    let table = this.#tables.get(scope);
    if (!table) this.#tables.set(scope, (table = new Table(this.#usage)));
    return table;
  }

  /** Evicts until this much more fits. If it cannot fit, no id that still counts is evicted. */
  makeRoom(events: number, bytes: number, now: number): boolean {
    const usage = this.#usage;
    while (usage.events + events > this.#maxEvents || usage.bytes + bytes > this.#maxBytes) {
      if (this.#evictAbsent(now)) continue;
      const hopeless = usage.bytes - usage.doneBytes + bytes > this.#maxBytes;
      if (hopeless || !this.#evictOldestDone()) return false;
    }
    return true;
  }

  #evictAbsent(now: number): boolean {
    for (const table of this.#tables.values()) {
      const record = table.anyAbsent(now);
      if (!record) continue;
      table.delete(record);
      return true;
    }
    return false;
  }

  #evictOldestDone(): boolean {
    let oldest: MemoryRecord | undefined;
    let home: Table | undefined;
    for (const table of this.#tables.values()) {
      for (const { first } of table.done.all()) {
        if (oldest && oldest.at <= first.at) continue;
        oldest = first;
        home = table;
      }
    }
    if (oldest) home?.delete(oldest);
    return oldest !== undefined;
  }
}
