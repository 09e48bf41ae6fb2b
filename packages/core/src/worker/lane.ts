import { Roster } from '../roster.js';
import type { Tag } from '../store/backend.js';
import type { Job } from './job.js';

const QUICK_MS = 25;
const MIN_STREAK = 32;
const STREAK_LASTS_MS = 100;
const AHEAD_PER_SLOT = 8;
const MAX_AHEAD = 256;

/** This process's share of one queue in the store. */
export class Lane {
  readonly name: Tag;
  /** Handlers that may run at once. */
  readonly limit: number;
  readonly running: Roster<Job> = new Roster();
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

  /** Quick handlers in a row, with no lull between them. */
  #streak = 0;
  #streakEndsAt = 0;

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
    if (this.#streak < Math.max(MIN_STREAK, 2 * this.limit)) return 0;
    return performance.now() < this.#streakEndsAt
      ? Math.min(AHEAD_PER_SLOT * this.limit, MAX_AHEAD)
      : 0;
  }

  countFinished(startedAt: number): void {
    const now = performance.now();
    const goesOn = now - startedAt <= QUICK_MS && now < this.#streakEndsAt;
    this.#streak = goesOn ? this.#streak + 1 : 0;
    this.#streakEndsAt = now + STREAK_LASTS_MS;
  }
}
