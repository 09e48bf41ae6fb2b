import { setTimeout as sleep } from 'node:timers/promises';
import { Roster, type Seat } from '../roster.js';

export interface Renewable {
  renew(): Promise<boolean>;
  /** Another owner has it now. */
  lost(): void;
}

interface Term {
  lease: Renewable;
  /** After this it is left to lapse. */
  giveUpAt: number;
}

export type Held = Seat<Term>;

export const UNSETTLED: string =
  'An attempt could not be recorded (lease_lost), so its event may run again. ' +
  'Unless the store was down, the process stalled: raise `leaseMs`.';

const FIRST_RETRY_MS = 50;
const LAST_RETRY_MS = 1000;

/** Keeps this process's leases alive, all on one timer, until each is settled. */
export class Leases {
  readonly #held = new Roster<Term>();
  readonly #leaseMs: number;
  readonly #storeError: (error: unknown) => void;
  #timer?: NodeJS.Timeout;
  #renewedAt = performance.now();
  #closed = false;

  constructor(leaseMs: number, storeError: (error: unknown) => void) {
    this.#leaseMs = leaseMs;
    this.#storeError = storeError;
  }

  get size(): number {
    return this.#held.size;
  }

  get closed(): boolean {
    return this.#closed;
  }

  hold(lease: Renewable): Held {
    if (!this.#closed)
      this.#timer ??= setInterval(() => void this.#renewAll(), this.#leaseMs / 3).unref();
    return this.#held.add({ lease, giveUpAt: Infinity });
  }

  /**
   * Ends a lease with `write`, and says whether that applied. Through an outage it keeps trying for
   * the length of a lease. After that the lease lapses and the event runs again.
   */
  async settle(held: Held, write: () => Promise<boolean>): Promise<boolean> {
    const giveUpAt = performance.now() + this.#leaseMs;
    held.member.giveUpAt = giveUpAt;
    try {
      for (let wait = FIRST_RETRY_MS; ; wait = Math.min(2 * wait, LAST_RETRY_MS)) {
        try {
          return await write();
        } catch (error) {
          this.#storeError(error);
        }
        if (performance.now() > giveUpAt) return false;
        await sleep(wait, undefined, { ref: false });
        if (this.#closed) return false;
      }
    } finally {
      this.#held.remove(held);
    }
  }

  /** After a pause or an outage, lets this process renew its leases before it looks for lapsed ones. */
  async catchUp(): Promise<void> {
    if (performance.now() - this.#renewedAt > this.#leaseMs / 2) await this.#renewAll();
  }

  close(): void {
    this.#closed = true;
    clearInterval(this.#timer);
  }

  async #renewAll(): Promise<void> {
    const startedAt = performance.now();
    // A settlement that hangs must not keep its lease alive.
    for (const held of this.#held.seats())
      if (held.member.giveUpAt < startedAt) this.#held.remove(held);
    try {
      await Promise.all(
        this.#held.seats().map(async ({ member: { lease } }) => {
          if (!(await lease.renew())) lease.lost();
        }),
      );
      this.#renewedAt = startedAt;
    } catch (error) {
      this.#storeError(error);
    }
  }
}
