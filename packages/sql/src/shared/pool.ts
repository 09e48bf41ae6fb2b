// Sharing a pool with the user's transactions. If those took every connection, no lease could be renewed,
// and their events would start again elsewhere. So they queue here, and leave some connections free.
import { WebhookError } from '@tmailr-webhook/core';
import { within } from '@tmailr-webhook/core/internal';
import { PATIENCE_MS } from './retry.js';

/** How long a silent client may hold the store's own locks before the server ends its session. */
export const FROZEN_MS = 5000;

/** Connections that transactions leave for inserts and lease renewals. */
const RESERVED = 2;

const STARVED = 'If your own transactions hold them, give the store a pool of its own.';

/** The `late` of `within`. */
export const gaveUp = (what: string, ms: number) => (): WebhookError =>
  new WebhookError('store_unavailable', `Gave up on ${what} after ${ms} ms.`);

/** A connection from a pool. One that arrives too late goes straight back. */
export function checkOut<Connection extends { release(): void }>(
  arriving: Promise<Connection>,
  isFull: () => boolean,
): Promise<Connection> {
  const late = gaveUp('a connection from the pool', PATIENCE_MS);
  return within(PATIENCE_MS, arriving, late, () => {
    arriving.then((connection) => connection.release()).catch(ignoreError);
  }).catch((cause: Error) => {
    if (!isFull()) throw cause;
    const message = 'Every connection of the pool is in use.';
    throw new WebhookError('store_unavailable', message, { hint: STARVED, cause });
  });
}

/** Listens for `error` events, which would end the process. Queries report the same errors. */
export function ignoreError(): void {}

/** The transactions on one pool, which wait here so as to leave it a reserve. */
class Turns {
  #free: number;
  readonly #waiting: (() => void)[] = [];
  #overloadedUntil = 0;

  constructor(size: number) {
    this.#free = Math.max(size - RESERVED, 1);
  }

  get isBacklogged(): boolean {
    return this.#waiting.length > 0;
  }

  async run<Result>(signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
    signal.throwIfAborted();
    const since = performance.now();
    let waitedMs = 0;
    try {
      if (this.#free > 0) this.#free--;
      else await this.#wait(signal).finally(() => (waitedMs = performance.now() - since));
      return await work().finally(() => this.#passOn());
    } finally {
      if (signal.aborted && waitedMs) this.#overloadedUntil = performance.now() + waitedMs;
    }
  }

  #wait(signal: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      const start = () => {
        signal.removeEventListener('abort', leave);
        resolve();
      };
      const leave = () => {
        this.#waiting.splice(this.#waiting.indexOf(start), 1);
        reject(signal.reason as Error);
      };
      signal.addEventListener('abort', leave, { once: true });
      this.#waiting.push(start);
    });
  }

  // While handlers are timing out here, the oldest has too little time left to finish. Serving the
  // newest instead keeps events getting done.
  #passOn(): void {
    const overloaded = performance.now() < this.#overloadedUntil;
    const start = overloaded ? this.#waiting.pop() : this.#waiting.shift();
    if (start) start();
    else this.#free++;
  }
}

const turnsByPool = new WeakMap<object, Turns>();

/** Every store on a pool shares its turns. */
export function turnsOf(pool: object, size: number): Pick<Turns, 'run' | 'isBacklogged'> {
  const turns = turnsByPool.get(pool) ?? new Turns(size);
  turnsByPool.set(pool, turns);
  return turns;
}

export function poolWarnings(size: number): string[] {
  return size > 1
    ? []
    : ['The pool has one connection: no lease can be renewed during a transaction. Allow three.'];
}
