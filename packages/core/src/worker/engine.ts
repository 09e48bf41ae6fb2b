import { setTimeout as sleep } from 'node:timers/promises';
import { Deadlines } from '../deadlines.js';
import type { WebhookEvent } from '../event.js';
import { backlogOf } from '../log/backlog.js';
import { createEventLog, type EventLog } from '../log/event-log.js';
import type { Reporter } from '../observe/reporter.js';
import type { EngineSettings } from '../options/engine-settings.js';
import type { Entry, Inserted, Tag } from '../store/backend.js';
import { encodeContent, encodeSummary, type Summary } from '../store/codec.js';
import type { Store } from '../store/contract.js';
import { keyOf, tagOf } from '../store/keys.js';
import { TimedWrites } from '../store/timed-writes.js';
import { newToken } from '../store/token.js';
import { waitUntil } from '../time.js';
import { Dispatcher } from './dispatcher.js';
import { recoverLapsed, SUSPECTS, takeJobs } from './fetch-jobs.js';
import { Job, type Run, type Workplace } from './job.js';
import { Leases } from './leases.js';
import { repeat } from './repeat.js';
import { isSuspect } from './retry.js';
import { startUpkeep } from './upkeep.js';

/** @internal */
export interface EnginePlan {
  run: Run;
  /** Gives each tenant a lane, with this many handlers at most. Default: one lane for all. */
  tenantConcurrency?: number;
}

/** @internal An event on its way into the store. */
export interface Submission {
  event: WebhookEvent;
  bodyIsPayload: boolean;
  orderKey?: string;
}

/** @internal Stores events and runs them: the whole of a worker, and the back of a receiver or sender. */
export class Engine {
  readonly log: EventLog;
  readonly #place: Workplace;
  readonly #dispatcher: Dispatcher;
  readonly #writes: TimedWrites;
  readonly #byTenant: boolean;
  readonly #stops: (() => void)[] = [];
  #submitting = 0;
  #stopped = false;

  constructor(settings: EngineSettings, store: Store, reporter: Reporter, plan: EnginePlan) {
    const { concurrency } = settings;
    const laneLimit = Math.min(plan.tenantConcurrency ?? concurrency, concurrency);
    this.#byTenant = plan.tenantConcurrency !== undefined;
    const laneOf = ({ tenant }: Summary): Tag => (this.#byTenant ? tagOf(tenant) : '');
    const wake = (lane: Tag, delayMs?: number): void => this.wake(lane, delayMs);
    const leases = new Leases(settings.leaseMs, reporter.storeError);

    this.#place = { settings, store, reporter, leases, timeouts: new Deadlines(), laneOf, wake };
    this.#writes = new TimedWrites(reporter.storeError);
    this.log = createEventLog(settings, () => store, { laneOf, wake });
    this.#dispatcher = new Dispatcher({
      concurrency,
      limitOf: (lane) => (lane === SUSPECTS ? 1 : laneLimit),
      // A crash costs an event that was leased ahead an attempt that it never had.
      leaseAhead: !isSuspect(settings.retry, 1),
      run: plan.run,
      take: (lane, limit) => takeJobs(this.#place, lane, limit),
    });
    reporter.telemetry.watch(() => backlogOf(this.log));
    this.#stops.push(startUpkeep(store, settings, reporter), () => reporter.telemetry.close());
    if (concurrency > 0) this.#stops.push(repeat(() => this.#poll().then(() => settings.pollMs)));
  }

  entryOf({ event, bodyIsPayload, orderKey }: Submission): Entry {
    return {
      key: keyOf(this.#place.settings.name, event.tenant, event.id),
      token: newToken(),
      type: tagOf(event.type),
      tenant: tagOf(event.tenant),
      summary: encodeSummary(event),
      content: encodeContent(event, bodyIsPayload, orderKey !== undefined),
      lane: this.#place.laneOf(event),
      order: tagOf(orderKey),
      leaseMs: 0,
    };
  }

  /**
   * Stores an event and reports the outcome. Where there is a slot, the same write leases it and it
   * starts at once. Throws `store_unavailable` by `deadline`, on the `performance.now()` clock.
   */
  async submit(
    submission: Submission,
    deadline: number,
  ): Promise<'accepted' | 'duplicate' | 'in_progress'> {
    const { settings, store, reporter } = this.#place;
    const { event, orderKey } = submission;
    const entry = this.entryOf(submission);
    const { key, token, lane } = entry;
    const slot = settings.concurrency > 0 ? this.#dispatcher.book(lane) : undefined;
    if (slot) entry.leaseMs = settings.leaseMs;
    const lease = () =>
      new Job(this.#place, {
        key,
        token,
        lane,
        event,
        attempt: 1,
        history: '',
        ordered: orderKey !== undefined,
      });

    let inserted: Inserted | undefined;
    this.#submitting++;
    try {
      inserted = await this.#writes.run(
        deadline,
        () => store.enqueue(settings.scope, entry, deadline),
        (late) => late === 'leased' && lease().handBack(),
      );
      if (inserted === 'in_progress') return inserted;
      const outcome = inserted === 'duplicate' ? inserted : 'accepted';
      reporter.report(outcome, { event });
      return outcome;
    } finally {
      this.#submitting--;
      if (inserted === 'stored') this.wake(lane);
      if (slot) this.#dispatcher.fill(slot, inserted === 'leased' ? lease() : undefined);
    }
  }

  /** Resolves when nothing is running here and nothing is due in the store. */
  async idle(timeoutMs: number = Infinity): Promise<void> {
    const { concurrency, pollMs } = this.#place.settings;
    const deadline = performance.now() + timeoutMs;
    while (performance.now() < deadline) {
      await waitUntil(
        () => this.#isQuiet() || this.#place.leases.closed,
        deadline - performance.now(),
      );
      if (this.#stopped || concurrency === 0) return;
      const found = await this.#poll();
      if (found === 'nothing' && this.#isQuiet()) return;
      if (found === 'failed') await sleep(pollMs);
    }
  }

  /** Gives running handlers `timeoutMs`, then hands back the rest. */
  async close(timeoutMs: number): Promise<void> {
    this.#stopped = true;
    for (const stop of this.#stops) stop();
    this.#dispatcher.stop();
    await waitUntil(() => this.#isQuiet(), timeoutMs);
    this.#dispatcher.handBackRunning();
    await waitUntil(() => this.#isQuiet(), this.#place.settings.storeTimeoutMs);
    this.#place.leases.close();
  }

  #isQuiet(): boolean {
    return this.#submitting === 0 && this.#place.leases.size === 0 && this.#dispatcher.isQuiet;
  }

  /** Says that a lane will have something due after `delayMs`. */
  wake(lane: Tag, delayMs = 0): void {
    const { concurrency, pollMs } = this.#place.settings;
    if (concurrency === 0) return;
    if (delayMs === 0) return this.#dispatcher.wake(lane);
    // Longer waits are left to the poll. A timer can fire a millisecond early by the store's clock.
    if (delayMs < pollMs) setTimeout(() => this.#dispatcher.wake(lane), delayMs + 2).unref();
  }

  /** Keeps tenants whose handlers are slow from taking every slot between them. */
  setSlow(event: WebhookEvent, slow: boolean): void {
    this.#dispatcher.setSlow(this.#place.laneOf(event), slow);
  }

  /** Looks for work that this process was not told of: retries, others' events, lapsed leases. */
  async #poll(): Promise<'work' | 'nothing' | 'failed'> {
    const { settings, store, reporter } = this.#place;
    try {
      this.#dispatcher.forgetIdleLanes();
      const lanes = await store.dueLanes(settings.scope);
      for (const lane of lanes) this.wake(lane);
      if (this.#stopped) return 'nothing';
      // One lane for all tenants' suspects would let a slow tenant hold up the others.
      const lapsed = await recoverLapsed(this.#place, !this.#byTenant);
      return lapsed + lanes.length > 0 ? 'work' : 'nothing';
    } catch (error) {
      if (!this.#stopped) reporter.storeError(error);
      return 'failed';
    }
  }
}
