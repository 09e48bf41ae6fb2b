import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { WebhookError } from '../errors.js';
import type { WebhookEvent } from '../event.js';
import { backlogOf } from '../log/backlog.js';
import { createEventLog, type EventLog } from '../log/event-log.js';
import type { Reporter } from '../observe/reporter.js';
import type { EngineSettings } from '../options/engine-settings.js';
import type { Entry, Inserted, Tag, Taken } from '../store/backend.js';
import { decodeEvent, encodeContent, encodeSummary, type Summary } from '../store/codec.js';
import type { Store } from '../store/contract.js';
import { keyOf, tagOf } from '../store/keys.js';
import { writeBy } from '../store/timeout.js';
import { waitUntil } from '../time.js';
import { Dispatcher } from './dispatcher.js';
import { Job, type Run, type Workplace } from './job.js';
import { Leases } from './leases.js';
import { repeat } from './repeat.js';
import { isSuspect } from './retry.js';
import { startUpkeep } from './upkeep.js';

/** Events that may have killed their process wait here, and run one at a time. Stored format. */
const SUSPECTS: Tag = '#suspects';
const RECLAIM_STEP = 32;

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

    this.#place = { settings, store, reporter, leases, laneOf, wake };
    this.log = createEventLog(settings, () => store, { laneOf, wake });
    this.#dispatcher = new Dispatcher({
      concurrency,
      limitOf: (lane) => (lane === SUSPECTS ? 1 : laneLimit),
      // A crash costs an event that was leased ahead an attempt that it never had.
      leaseAhead: !isSuspect(settings.retry, 1),
      run: plan.run,
      take: (lane, limit) => this.#take(lane, limit),
    });
    reporter.telemetry.watch(() => backlogOf(this.log));
    this.#stops.push(startUpkeep(store, settings, reporter), () => reporter.telemetry.close());
    if (concurrency > 0) this.#stops.push(repeat(() => this.#poll().then(() => settings.pollMs)));
  }

  entryOf({ event, bodyIsPayload, orderKey }: Submission, leaseMs = 0): Entry {
    return {
      key: keyOf(this.#place.settings.name, event.tenant, event.id),
      token: randomUUID(),
      type: tagOf(event.type),
      tenant: tagOf(event.tenant),
      summary: encodeSummary(event),
      content: encodeContent(event, bodyIsPayload, orderKey !== undefined),
      lane: this.#place.laneOf(event),
      order: tagOf(orderKey),
      leaseMs,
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
    const slot = this.#dispatcher.book(lane);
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
      inserted = await writeBy(
        deadline,
        () => store.enqueue(settings.scope, entry, deadline),
        reporter.storeError,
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

  async #take(lane: Tag, limit: number): Promise<Job[]> {
    const { settings, store, reporter } = this.#place;
    const token = randomUUID();
    try {
      const taken = await store.take(settings.scope, lane, {
        token,
        leaseMs: settings.leaseMs,
        limit,
      });
      return taken.flatMap((record) => this.#jobOf(record, token, lane) ?? []);
    } catch (error) {
      reporter.storeError(error);
      return [];
    }
  }

  /** A record that cannot be read goes dead, and holds up no other. */
  #jobOf(
    { key, summary, content, attempts, history }: Taken,
    token: string,
    lane: Tag,
  ): Job | undefined {
    const { settings, store, reporter } = this.#place;
    try {
      const { event, ordered } = decodeEvent(summary, content);
      return new Job(this.#place, { key, token, lane, event, attempt: attempts, history, ordered });
    } catch (error) {
      reporter.storeError(error);
      store.settle(settings.scope, { key, token, to: 'dead' }).catch(reporter.storeError);
      return undefined;
    }
  }

  /** Looks for work that this process was not told of: retries, others' events, lapsed leases. */
  async #poll(): Promise<'work' | 'nothing' | 'failed'> {
    const { settings, store, reporter } = this.#place;
    try {
      this.#dispatcher.forgetIdleLanes();
      const lanes = await store.dueLanes(settings.scope);
      for (const lane of lanes) this.wake(lane);
      return (await this.#recoverLapsed()) + lanes.length > 0 ? 'work' : 'nothing';
    } catch (error) {
      if (!this.#stopped) reporter.storeError(error);
      return 'failed';
    }
  }

  async #recoverLapsed(): Promise<number> {
    const { settings, store, leases, laneOf } = this.#place;
    await leases.catchUp();
    let recovered = 0;
    while (!this.#stopped) {
      const token = randomUUID();
      const lapsed = await store.reclaim(settings.scope, {
        token,
        leaseMs: settings.leaseMs,
        limit: RECLAIM_STEP,
      });
      for (const record of lapsed) {
        const job = this.#jobOf(record, token, '');
        // One lane for all tenants' suspects would let a slow tenant hold up the others.
        const alone = !this.#byTenant && isSuspect(settings.retry, record.attempts);
        const error = new WebhookError(
          'lease_lost',
          'The process died or stalled during the attempt.',
        );
        job?.fail(error, alone ? SUSPECTS : laneOf(job.event));
      }
      recovered += lapsed.length;
      if (lapsed.length < RECLAIM_STEP) break;
    }
    return recovered;
  }
}
