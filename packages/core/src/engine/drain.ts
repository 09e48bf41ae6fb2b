// Drives an engine for a limited time, on a host that may freeze as soon as the drain resolves. Events
// start in the first half of that time. Those still running near its end are cut short, so that their
// failures can be recorded and no lease is left behind.
import { WebhookError } from '../base/errors.js';
import { waitUntil, within } from '../base/time.js';
import type { Engine } from './engine.js';

export interface DrainOptions {
  /** It resolves within this long, and starts nothing in the last half. Default 25 000. */
  timeoutMs?: number;
}

/** What happened in this process during a drain. */
export interface Drained {
  done: number;
  retried: number;
  dead: number;
  /** Whether anything that could run was left waiting. */
  more: boolean;
}

/** The share of the time that is kept for recording the attempts that were cut short. */
const RECORDING_SHARE = 0.1;

const unavailable = (cause?: unknown): Error =>
  new WebhookError('store_unavailable', 'The store could not be drained.', { cause });

/** Times here are on the `performance.now()` clock. */
const left = (until: number): number => until - performance.now();

export class Drain {
  readonly #engine: Engine;
  /** All of the engine's drains that may still start events. They overlap on a busy host. */
  readonly #starting: Set<Drain>;
  readonly #timeoutMs: number;
  readonly #recordingMs: number;
  readonly #halfway: number;
  readonly #cutOffAt: number;
  readonly #choresOver = new AbortController();
  #choresAreDone = false;

  constructor(engine: Engine, timeoutMs: number, starting: Set<Drain>) {
    const now = performance.now();
    this.#engine = engine;
    this.#starting = starting;
    this.#timeoutMs = timeoutMs;
    this.#recordingMs = Math.min(RECORDING_SHARE * timeoutMs, engine.settings.storeTimeoutMs);
    this.#halfway = now + timeoutMs / 2;
    this.#cutOffAt = now + timeoutMs - this.#recordingMs;
  }

  async run(): Promise<Drained> {
    const engine = this.#engine;
    const { reporter, announcer } = engine;
    const drained = { done: 0, retried: 0, dead: 0, more: false };
    const stops = [
      reporter.on('done', () => drained.done++),
      reporter.on('retry', () => drained.retried++),
      reporter.on('dead', () => drained.dead++),
    ];
    try {
      this.#starting.add(this);
      void this.#runChores();
      drained.more = await (engine.runsEvents ? this.#runEvents() : this.#onlyLook());
      this.stopChores();
      // The time for recording goes first to the attempts and then to the counters, with some to spare.
      const isSettled = (): boolean => this.#choresAreDone && !engine.isBusy && !announcer.isBusy;
      await waitUntil(isSettled, left(this.#cutOffAt + 0.6 * this.#recordingMs));
      const flushMs = left(this.#cutOffAt + 0.8 * this.#recordingMs);
      await within(flushMs, reporter.flush(), unavailable).catch(() => undefined);
      return drained;
    } finally {
      this.#starting.delete(this);
      this.stopChores();
      for (const stop of stops) stop();
    }
  }

  stopChores(): void {
    this.#choresOver.abort();
  }

  /** Chores may store events, so they get half of the time in which those can start. */
  async #runChores(): Promise<void> {
    const { chores, reporter } = this.#engine;
    const { signal } = this.#choresOver;
    await Promise.all(
      chores.map((chore) => chore(signal, this.#timeoutMs / 4).catch(reporter.storeError)),
    );
    this.#choresAreDone = true;
  }

  /** Starts what is due until there is none, or until halfway. Says whether it left any waiting. */
  async #runEvents(): Promise<boolean> {
    const engine = this.#engine;
    const isFinished = (): boolean => engine.isQuiet && this.#choresAreDone;
    this.#openOrShut();
    try {
      for (let first = true; left(this.#halfway) > 0; first = false) {
        // Only a poll that begins and ends with nothing in hand proves that there is no more.
        const wasFinished = isFinished();
        const answered = await within(left(this.#halfway), engine.poll(), unavailable).catch(
          () => undefined,
        );
        // `undefined` is a timeout, which is the store's fault only if it has never answered.
        if (answered === false || (first && !answered)) throw unavailable();
        if (answered && wasFinished && isFinished()) return false;
        await waitUntil(isFinished, Math.min(left(this.#halfway), engine.settings.pollMs));
      }
    } finally {
      this.#starting.delete(this);
      this.#openOrShut();
    }
    return this.#hasDue(this.#cutOffAt).catch(() => true);
  }

  /** For a process that runs no events. Says whether any are waiting for another. */
  async #onlyLook(): Promise<boolean> {
    await waitUntil(() => this.#choresAreDone, this.#timeoutMs / 4);
    return this.#hasDue(this.#halfway).catch((cause) => Promise.reject(unavailable(cause)));
  }

  async #hasDue(until: number): Promise<boolean> {
    const engine = this.#engine;
    const { queues } = await within(left(until), engine.look(), unavailable);
    return queues.some(({ queue }) => !engine.runsEvents || engine.scheduler.mayRun(queue));
  }

  /**
   * Keeps the scheduler open while any drain may start events, and gives handlers until the last of those
   * drains cuts them short. A resident engine is open all the time, and its handlers outlive any drain.
   */
  #openOrShut(): void {
    const { scheduler, settings } = this.#engine;
    if (settings.resident) return;
    if (this.#starting.size === 0) return scheduler.shut();
    scheduler.slots.deadline = Math.max(...[...this.#starting].map((drain) => drain.#cutOffAt));
    if (this.#starting.has(this)) scheduler.open();
  }
}
