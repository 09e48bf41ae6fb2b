import type { Tag } from '../store/backend.js';
import type { Job } from './job.js';

const WINDOW_MS = 50;
const MIN_FINISHED = 16;
const MAX_AHEAD = 256;

/** This process's share of one queue in the store. */
export class Lane {
  readonly name: Tag;
  /** Handlers that may run at once. */
  readonly limit: number;
  readonly running: Set<Job> = new Set();
  /** Leased ahead, and waiting a moment for a slot. */
  readonly ready: Job[] = [];
  /** Running, ready, or promised to a store call that is still out. */
  held = 0;
  /** The store may have due events here. */
  wanted = false;
  /** It has more than the last take could carry, so new events must queue behind them. */
  behind = false;
  /** Its last handler was slow, so it gets a second slot only while half of all slots are free. */
  slow = false;
  taking = false;
  readyTimer?: NodeJS.Timeout;

  #windowEndsAt = 0;
  #finishedNow = 0;
  #finishedBefore = 0;

  constructor(name: Tag, limit: number) {
    this.name = name;
    this.limit = limit;
  }

  /** The slots that this lane takes from the process's total. */
  get slots(): number {
    return Math.min(this.held, this.limit);
  }

  /**
   * How many events to lease beyond the free slots. While handlers turn their slots over faster
   * than the store can answer, leasing only for free slots would leave them idle, and would cost
   * most events a second write. With slower handlers it is 0.
   */
  get ahead(): number {
    this.#roll();
    const finished = Math.max(this.#finishedNow, this.#finishedBefore);
    return finished >= Math.max(MIN_FINISHED, 2 * this.limit) ? Math.min(finished, MAX_AHEAD) : 0;
  }

  countFinished(): void {
    this.#roll();
    this.#finishedNow++;
  }

  #roll(): void {
    const now = performance.now();
    if (now < this.#windowEndsAt) return;
    this.#finishedBefore = now < this.#windowEndsAt + WINDOW_MS ? this.#finishedNow : 0;
    this.#finishedNow = 0;
    this.#windowEndsAt = now + WINDOW_MS;
  }
}
