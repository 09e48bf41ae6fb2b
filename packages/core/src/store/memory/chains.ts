import type { Tag } from '../backend.js';
import type { MemoryRecord } from './record.js';

interface Chain<Id> {
  readonly id: Id;
  first: MemoryRecord;
  last: MemoryRecord;
}

/** First-in, first-out lists by id, with O(1) removal from anywhere. An empty one is forgotten. */
export class Chains<Id extends Tag | number> {
  readonly #chains = new Map<Id, Chain<Id>>();

  all(): Iterable<Chain<Id>> {
    return this.#chains.values();
  }

  append(id: Id, record: MemoryRecord): void {
    let chain = this.#chains.get(id);
    if (chain) {
      record.previous = chain.last;
      chain.last.next = record;
      chain.last = record;
    } else {
      chain = { id, first: record, last: record };
      this.#chains.set(id, chain);
    }
    record.chain = chain;
  }

  remove(record: MemoryRecord): void {
    const chain = record.chain as Chain<Id>;
    const { previous, next } = record;
    if (previous) previous.next = next;
    else if (next) chain.first = next;
    if (next) next.previous = previous;
    else if (previous) chain.last = previous;
    if (!previous && !next) this.#chains.delete(chain.id);
    record.chain = record.previous = record.next = undefined;
  }
}
