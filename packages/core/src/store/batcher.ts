// Not the global, which a user's test may have replaced with a fake.
import { setImmediate } from 'node:timers';
import { WebhookError } from '../errors.js';

const MAX_ITEMS = 500;
/** An item larger than this travels alone. */
const MAX_BYTES = 1024 * 1024;
/** One batch is out at a time, so that the next fills up. A stalled one is overtaken. */
const STALL_MS = 250;
const MAX_IN_FLIGHT = 4;

interface Call<Item, Result> {
  item: Item;
  deadline: number;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

export interface BatchPlan<Item, Result> {
  run(items: Item[]): Promise<Result[]>;
  bytesOf(item: Item): number;
  blamesItem(error: unknown): boolean;
}

/** Gathers the calls of one turn of the event loop, and those made while a batch is out. */
export class Batcher<Item extends { key: string }, Result> {
  readonly #plan: BatchPlan<Item, Result>;
  #waiting: Call<Item, Result>[] = [];
  #inFlight = 0;
  #stalled = 0;
  #scheduled = false;

  constructor(plan: BatchPlan<Item, Result>) {
    this.#plan = plan;
  }

  add(item: Item, deadline: number = Infinity): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.#stalled > 0) this.#dropExpired();
      this.#waiting.push({ item, deadline, resolve, reject });
      this.#schedule();
    });
  }

  /** Keeps memory flat behind a frozen store. */
  #dropExpired(): void {
    const now = performance.now();
    while (this.#waiting[0] && this.#waiting[0].deadline < now) {
      this.#waiting.shift()?.reject(new WebhookError('store_unavailable', 'The store is stalled'));
    }
  }

  #schedule(): void {
    if (this.#scheduled || this.#waiting.length === 0) return;
    if (this.#inFlight > this.#stalled || this.#inFlight >= MAX_IN_FLIGHT) return;
    this.#scheduled = true;
    setImmediate(() => void this.#flush());
  }

  async #flush(): Promise<void> {
    this.#scheduled = false;
    this.#dropExpired();
    const batch = this.#nextBatch();
    if (batch.length === 0) return;

    let stalled = false;
    const timer = setTimeout(() => {
      stalled = true;
      this.#stalled++;
      this.#schedule();
    }, STALL_MS).unref();
    this.#inFlight++;
    await this.#send(batch);
    this.#inFlight--;
    clearTimeout(timer);
    if (stalled) this.#stalled--;
    this.#schedule();
  }

  /** A second call for the same key waits for a later batch. */
  #nextBatch(): Call<Item, Result>[] {
    const batch = new Map<string, Call<Item, Result>>();
    const copies: Call<Item, Result>[] = [];
    let bytes = 0;
    for (const call of this.#waiting) {
      bytes += this.#plan.bytesOf(call.item);
      if (batch.size === MAX_ITEMS || (batch.size > 0 && bytes > MAX_BYTES)) break;
      if (batch.has(call.item.key)) copies.push(call);
      else batch.set(call.item.key, call);
    }
    this.#waiting = copies.concat(this.#waiting.slice(batch.size + copies.length));
    return [...batch.values()];
  }

  async #send(batch: Call<Item, Result>[]): Promise<void> {
    try {
      const results = await this.#plan.run(batch.map((call) => call.item));
      batch.forEach((call, index) => call.resolve(results[index] as Result));
    } catch (error) {
      if (batch.length > 1 && this.#plan.blamesItem(error)) {
        await this.#send(batch.slice(0, batch.length >> 1));
        await this.#send(batch.slice(batch.length >> 1));
      } else {
        for (const call of batch) call.reject(error);
      }
    }
  }
}
