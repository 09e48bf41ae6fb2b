import { setTimeout as sleep } from 'node:timers/promises';
import { WebhookError } from '../errors.js';
import { backlogOf } from '../log/backlog.js';
import { createEventLog, type EventLog } from '../log/event-log.js';
import type { Reporter } from '../observe/reporter.js';
import { demandObject, refuseUnknown, wholeNumber } from '../options/checks.js';
import type { EngineSettings } from '../options/engine-settings.js';
import type { Store } from '../store/contract.js';
import { waitUntil, within } from '../time.js';
import { type Drained, type DrainOptions, Drains } from './drain.js';
import { Engine } from './engine.js';
import type { Work } from './policy.js';
import { Resident } from './resident.js';
import { Upkeep } from './upkeep.js';

const MIN_FLUSH_MS = 100;

export interface Health {
  /** False when the store is down, or after `close` has been called. */
  ok: boolean;
  store: 'up' | 'down';
  /** How long the oldest event that could run has waited, lapsed leases included. */
  overdueMs: number;
}

/** @internal An engine and whatever drives it: all that a receiver, a worker and a sender share. */
export class Runner {
  readonly engine: Engine;
  readonly log: EventLog;
  readonly #upkeep: Upkeep;
  readonly #drains: Drains;
  #resident?: Resident;
  #runsEvents = false;
  #closing = false;

  /** Nothing touches the store until `start` or a call. */
  constructor(settings: EngineSettings, store: Store, reporter: Reporter, work: Work) {
    const engine = new Engine(settings, store, reporter, work);
    this.engine = engine;
    this.log = createEventLog(
      settings,
      () => store,
      (queue) => engine.changed(queue),
      reporter.flushFor,
    );
    this.#upkeep = new Upkeep(engine);
    this.#drains = new Drains(engine, this.#upkeep);
    reporter.countInto(store);
  }

  /** Absent unless this process stays up and runs events. */
  get firstPoll(): Promise<void> | undefined {
    return this.#resident?.firstPoll;
  }

  /** Starts looking after the store. Safe to repeat. */
  start(): void {
    if (!this.engine.settings.resident || this.#closing) return;
    this.#resident ??= new Resident(this.engine, this.#upkeep);
  }

  /** Also runs what the store holds, unless `concurrency` is 0. */
  runEvents(): void {
    const { settings, reporter } = this.engine;
    this.#runsEvents = settings.concurrency > 0;
    this.start();
    if (this.#resident) reporter.telemetry.watch(() => backlogOf(this.log, this.health));
    if (this.#runsEvents) this.#resident?.runEvents();
  }

  /** Hands the host a drain, if it has given a `waitUntil`. It begins once `after` has resolved. */
  drainInBackground(after?: Promise<void>): void {
    const { settings, reporter } = this.engine;
    if (!settings.waitUntil || this.#closing) return;
    // A drain that fails has reported why, and leaves its events for the next.
    const drained = Promise.resolve(after)
      .then(() => this.drain())
      .catch(() => undefined);
    (async () => settings.waitUntil?.(drained))().catch(() => {
      reporter.errorOnce(
        '`waitUntil` threw, so the host may freeze before the event has run. It is stored, and `drain` will run it.',
      );
    });
  }

  readonly drain = async (options: DrainOptions = {}): Promise<Drained> => {
    demandObject('options', options, '{ timeoutMs: 50000 }');
    refuseUnknown(options, ['timeoutMs'], '`drain`');
    const timeoutMs = wholeNumber(
      'timeoutMs',
      options.timeoutMs ?? this.engine.settings.drainMs,
      1,
    );
    if (this.#closing) throw new WebhookError('shutting_down', 'It has been closed.');
    return this.#drains.drain(timeoutMs, this.#runsEvents);
  };

  readonly health = async (): Promise<Health> => {
    const { settings, scheduler } = this.engine;
    try {
      const { now, queues, lapsedAt } = await within(
        settings.storeTimeoutMs,
        this.engine.look(),
        () => new Error(),
      );
      const oldest = queues
        .filter(({ queue }) => !scheduler.isThrottled(queue))
        .reduce((at, { dueAt }) => Math.min(at, dueAt), lapsedAt ?? now);
      return { ok: !this.#closing, store: 'up', overdueMs: Math.max(0, now - oldest) };
    } catch {
      return { ok: false, store: 'down', overdueMs: 0 };
    }
  };

  /** Resolves when nothing is running here, and the store has nothing due that this process would run. */
  async idle(timeoutMs: number = Infinity): Promise<void> {
    const { engine } = this;
    const { scheduler, leases, settings } = engine;
    const deadline = performance.now() + timeoutMs;
    const isQuiet = (): boolean => leases.closed || (!engine.isBusy && !scheduler.hasBacklog);
    while (performance.now() < deadline) {
      await waitUntil(isQuiet, deadline - performance.now());
      if (!scheduler.isOpen) return;
      if (!(await engine.poll())) await sleep(settings.pollMs);
      else if (isQuiet()) return;
    }
  }

  /** Gives running handlers `timeoutMs`, then hands back the rest. `requests` may still add to the counters. */
  async close(timeoutMs: number, requests?: Promise<unknown>): Promise<void> {
    const { engine } = this;
    const { scheduler, settings, reporter } = engine;
    this.#closing = true;
    this.#drains.stop();
    this.#resident?.stop();
    // An event that already has its slot goes on.
    scheduler.slots.start();
    scheduler.shut();
    await waitUntil(() => !engine.isBusy, timeoutMs);
    scheduler.slots.handBackRunning();
    const deadline = performance.now() + settings.storeTimeoutMs;
    await waitUntil(() => !engine.isBusy && !engine.announcer.isBusy, settings.storeTimeoutMs);
    engine.leases.close();
    await requests;
    let flushed = false;
    void reporter.flush().then(() => (flushed = true));
    await waitUntil(() => flushed, Math.max(deadline - performance.now(), MIN_FLUSH_MS));
    reporter.telemetry.close();
  }
}
