// Runs leased jobs within this process's concurrency limits.
//
// A slot is reserved before the store is asked for an event, filled when the job arrives, and released
// when its handler ends. Quick handlers would leave their slots idle for most of each round trip, so a
// limit may also prefetch: hold leased jobs that wait here for a slot. The prefetch has a size, and a
// time to live after which a job goes back to the store for a process that has room.
import { getHeapStatistics } from 'node:v8';
import { ArraySet } from '../base/array-set.js';
import { setImmediate } from '../base/time.js';
import { Attempt } from './attempt.js';
import type { Job } from './job.js';
import type { ConcurrencyLimit, Policy } from './policy.js';
import type { Permit } from './rate-limits.js';

const PREFETCH_PER_SLOT = 16;
const PREFETCH_SIZE = 512;
const PREFETCH_TTL_MS = 500;
/** The speed of earlier handlers is forgotten after this long with none. */
const LULL_MS = 5000;
/** Handlers this quick get through a full prefetch in half of its time to live. */
const QUICK_MS = PREFETCH_TTL_MS / PREFETCH_PER_SLOT / 2;
/** Handlers that have held the event loop for this long make way for sockets and timers. */
const TIME_SLICE_MS = 10;
/** A parsed payload can take ten times its bytes, so the bodies in hand get this share of the heap. */
const HEAP_SHARE = 1 / 16;

/** One concurrency limit, and its use. */
class Usage {
  readonly key: string;
  readonly max: number;
  running = 0;
  /** Running, waiting here, or promised to a store call that is still out. */
  reserved = 0;
  /** Grows by one with each quick handler, and halves with each slow one, as TCP's window does. */
  #window = 0;
  #lastEndedAt = -Infinity;

  constructor({ key, max }: ConcurrencyLimit) {
    this.key = key;
    this.max = max;
  }

  /** How many jobs it may hold beyond `max`. After a lull, nothing is known of the next handlers. */
  get prefetch(): number {
    if (performance.now() - this.#lastEndedAt > LULL_MS) this.#window = 0;
    return Math.max(0, this.#window - this.max);
  }

  room(mayPrefetch: boolean): number {
    return this.max + (mayPrefetch ? this.prefetch : 0) - this.reserved;
  }

  ended(durationMs: number): void {
    this.running--;
    this.#lastEndedAt = performance.now();
    const largest = this.max + Math.min(PREFETCH_PER_SLOT * this.max, PREFETCH_SIZE);
    this.#window = durationMs < QUICK_MS ? Math.min(this.#window + 1, largest) : this.#window >> 1;
  }
}

/** A place in each limit that one event counts against. The process's own limit is the last. */
export type Slot = readonly Usage[];

/** A job, with all that it needs to start. */
export interface Placed {
  job: Job;
  policy: Policy;
  slot: Slot;
  permit?: Permit;
}

interface Waiting extends Placed {
  cameAt: number;
}

export class Slots {
  /** On the `performance.now()` clock: when the jobs that start from now on are cut short. */
  deadline: number = Infinity;
  readonly process: Usage;
  readonly #usages = new Map<string, Usage>();
  readonly #released: (slot: Slot) => void;
  readonly #waiting = new ArraySet<Waiting>();
  readonly #running = new ArraySet<Attempt>();
  #startsScheduled = 0;
  #sliceEndsAt?: number;
  #expiryTimer?: NodeJS.Timeout;
  #freeBytes = getHeapStatistics().heap_size_limit * HEAP_SHARE || 64 * 1024 * 1024;

  constructor(concurrency: number, released: (slot: Slot) => void) {
    this.process = new Usage({ key: 'process', max: concurrency });
    this.#released = released;
  }

  /** How many more bytes of events this process may hold. One event can take it below 0. */
  get freeBytes(): number {
    return this.#freeBytes;
  }

  slotFor(limits: readonly ConcurrencyLimit[]): Slot {
    const usages = limits.map((limit) => {
      const usage = this.#usages.get(limit.key) ?? new Usage(limit);
      this.#usages.set(limit.key, usage);
      return usage;
    });
    return [...usages, this.process];
  }

  /** How many more may be reserved under a limit. For any other key, it is the process's own room. */
  roomIn(key: string): number {
    return (this.#usages.get(key) ?? this.process).room(true);
  }

  /** Follow it with `fill` or `release`. */
  reserve(slot: Slot): void {
    for (const usage of slot) usage.reserved++;
  }

  release(slot: Slot): void {
    for (const usage of slot) usage.reserved--;
    this.#released(slot);
  }

  /** The job starts once this turn's answers have gone out, and its limits allow. */
  fill({ job, policy, slot, permit }: Placed): void {
    this.#freeBytes -= job.size;
    this.#waiting.add({ job, policy, slot, permit, cameAt: performance.now() });
    this.#expiryTimer ??= setInterval(() => this.#expire(), PREFETCH_TTL_MS / 2).unref();
    this.#scheduleStart();
  }

  /** Starts at once every job that has a free slot. */
  startAll(): void {
    while (this.#startNext());
  }

  /** Returns to the store the jobs that have not started: all of them, or those that `applies` to. */
  handBackWaiting(applies: (job: Job) => boolean = () => true): void {
    for (const placed of this.#waiting.values()) if (applies(placed.job)) this.#handBack(placed);
  }

  handBackRunning(): void {
    for (const attempt of this.#running.values()) attempt.handBack();
  }

  /** A sender has a limit for each of its endpoints, and most of them are idle. */
  forgetIdleLimits(): void {
    for (const [key, { reserved, prefetch }] of this.#usages) {
      if (reserved + prefetch === 0) this.#usages.delete(key);
    }
  }

  /**
   * Each start is a callback of its own, because Node settles a handler's promises before it runs the
   * next one. So the time slice also counts a handler that blocks after an `await`, and lease renewals
   * and done marks go out between such handlers rather than after the last of them.
   */
  #scheduleStart(): void {
    if (this.#startsScheduled >= this.#waiting.size) return;
    this.#startsScheduled++;
    setImmediate(() => {
      this.#startsScheduled--;
      if (this.#sliceIsOver()) this.#scheduleStart();
      else if (this.#startNext() && this.#startsScheduled === 0) this.#scheduleStart();
    });
  }

  /** A slice begins with the first start in a turn of the event loop. */
  #sliceIsOver(): boolean {
    if (this.#sliceEndsAt !== undefined) return performance.now() > this.#sliceEndsAt;
    this.#sliceEndsAt = performance.now() + TIME_SLICE_MS;
    setImmediate(() => (this.#sliceEndsAt = undefined));
    return false;
  }

  /** Starts the oldest job whose limits allow it, and says whether there was one. */
  #startNext(): boolean {
    if (this.process.running >= this.process.max) return false;
    const next = this.#waiting.find(({ slot }) => slot.every(({ running, max }) => running < max));
    if (next?.permit?.isStale()) this.#handBack(next);
    else if (next) this.#start(next);
    return next !== undefined;
  }

  #start(placed: Waiting): void {
    const { job, policy, slot, permit } = placed;
    this.#stopWaiting(placed);
    for (const usage of slot) usage.running++;
    const attempt = new Attempt(job, policy, (durationMs) => {
      this.#running.delete(attempt);
      for (const usage of slot) usage.ended(durationMs);
      this.#vacate(placed);
      this.#scheduleStart();
    });
    this.#running.add(attempt);
    attempt.start(this.deadline, permit !== undefined);
    permit?.settle(true);
  }

  /** Hands back the prefetched jobs that have outlived their time, the last to come first. */
  #expire(): void {
    const tooOld = performance.now() - PREFETCH_TTL_MS;
    for (const placed of this.#waiting.values().reverse()) {
      const isPrefetched = placed.slot.some(({ reserved, max }) => reserved > max);
      if (isPrefetched && placed.cameAt <= tooOld) this.#handBack(placed);
    }
  }

  #handBack(placed: Waiting): void {
    this.#stopWaiting(placed);
    placed.job.handBack();
    placed.permit?.settle(false);
    this.#vacate(placed);
  }

  #stopWaiting(placed: Waiting): void {
    this.#waiting.delete(placed);
    if (this.#waiting.size > 0) return;
    clearInterval(this.#expiryTimer);
    this.#expiryTimer = undefined;
  }

  #vacate({ job, slot }: Placed): void {
    this.#freeBytes += job.size;
    this.release(slot);
  }
}
