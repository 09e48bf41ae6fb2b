// The engine stores events and runs them. A receiver, a worker and a sender each have one.
//
// One event's life:
//
// 1. `submit` inserts it. If the scheduler has room, the same write leases it to this process.
//    Otherwise it is pending in its queue, and this and the other processes are told.
// 2. A pending event waits for a free slot and for its queue's turn (scheduler.ts), and a take then
//    leases it (take.ts). `poll` finds the ones that nobody was told of, such as retries.
// 3. Its handler starts in a slot (slots.ts) and runs under a time limit (attempt.ts), while its lease is
//    renewed (leases.ts).
// 4. Its job records how that ended (job.ts): done, pending again after a wait, or dead (retry.ts).
// 5. If its process dies instead, the lease lapses, and any process's poll ends the attempt (recovery.ts).
//
// The engine never polls by itself. resident.ts does so for as long as the process lives, and drain.ts
// until a deadline.
import { demandObject, refuseUnknown, wholeNumber } from '../base/checks.js';
import { WebhookError } from '../base/errors.js';
import { oneAtATime, sleep, waitUntil } from '../base/time.js';
import { backlogOf } from '../log/backlog.js';
import { createEventLog, type EventLog } from '../log/event-log.js';
import type { Reporter } from '../observe/reporter.js';
import type { Backlog, QueueName } from '../store/backend/index.js';
import { insertPastClaims } from '../store/claims.js';
import type { Store } from '../store/contract.js';
import { entryOf, type Submission } from '../store/entry.js';
import { queueParts } from '../store/keys.js';
import type { PauseTarget } from '../store/pauses.js';
import { timedWrite } from '../store/timed-write.js';
import { Announcer } from './announcer.js';
import { flushing, pruning } from './chores.js';
import { Drain, type Drained, type DrainOptions } from './drain.js';
import { type Health, HealthCheck } from './health.js';
import { Job } from './job.js';
import { type Kind, KnownHandlers } from './known-handlers.js';
import { Leases } from './leases.js';
import type { Chore, Work } from './policy.js';
import type { Shared } from './records.js';
import { Recovery } from './recovery.js';
import { Resident } from './resident.js';
import { Scheduler } from './scheduler.js';
import type { EngineSettings } from './settings.js';

export type { Health };

/** `close` gives the counters at least this long to be written. */
const MIN_FLUSH_MS = 100;

/** @internal Deadlines are on the `performance.now()` clock. */
export class Engine {
  readonly settings: EngineSettings;
  readonly store: Store;
  readonly reporter: Reporter;
  readonly log: EventLog;
  readonly scheduler: Scheduler;
  readonly announcer: Announcer;
  readonly chores: Chore[];
  runsEvents = false;
  readonly #shared: Shared;
  readonly #knownHandlers: KnownHandlers;
  readonly #recovery: Recovery;
  readonly #health = new HealthCheck(this);
  readonly #drains = new Set<Drain>();
  #isClosing = false;
  #resident?: Resident;
  /** Events and holds that are on their way to the store. */
  #writing = 0;

  /** Nothing touches the store until `start` or a call. */
  constructor(settings: EngineSettings, store: Store, reporter: Reporter, work: Work) {
    this.settings = settings;
    this.store = store;
    this.reporter = reporter;
    const leases = new Leases(settings, store, reporter);
    this.#shared = { settings, store, reporter, work, leases, wake: this.#wake.bind(this) };
    this.scheduler = new Scheduler(this.#shared);
    this.announcer = new Announcer(store.signals, settings.scope);
    this.chores = [pruning(this.#shared)];
    this.#knownHandlers = new KnownHandlers(store.values, settings);
    this.#recovery = new Recovery(this.#shared, this.scheduler, this.#knownHandlers);
    this.log = createEventLog(settings, () => store, this.changed, reporter);
    reporter.countInto(store);
  }

  /** Whether anything is running, or on its way to or from the store. */
  get isBusy(): boolean {
    return this.#writing + this.#shared.leases.size > 0 || this.scheduler.isBusy;
  }

  /** Whether it has nothing to do, as far as it knows. */
  get isQuiet(): boolean {
    return this.#shared.leases.closed || (!this.isBusy && this.scheduler.backlog.size === 0);
  }

  /** Starts looking after the store. Safe to repeat. */
  start(): void {
    if (!this.settings.resident || this.#resident || this.#isClosing) return;
    this.#resident = new Resident(this);
    for (const chore of [...this.chores, flushing(this.#shared)]) this.#resident.repeat(chore);
  }

  /** Also runs what the store holds, unless `concurrency` is 0. A worker `stores` no events of its own. */
  runEvents({ stores = true }: { stores?: boolean } = {}): void {
    this.runsEvents = this.settings.concurrency > 0;
    this.#health.storesEvents = stores;
    this.start();
    if (this.#resident) this.reporter.telemetry.watch(() => backlogOf(this.log, this.#health.lag));
    if (this.runsEvents) this.#resident?.runEvents();
  }

  /** Adds a chore. A resident engine repeats it, and each drain of any engine runs it once. */
  every(chore: Chore): void {
    this.chores.push(chore);
    this.#resident?.repeat(chore);
  }

  /** Whether an event is sure to have a handler, by this process's options or its last look at the others'. */
  expects(kind: Kind): boolean {
    const { work } = this.#shared;
    const known = this.#knownHandlers;
    if (work.handles?.(kind.type, kind.action)) return true;
    if (this.settings.concurrency === 0 && work.hasSchema?.(kind.type)) return true;
    return known.isRecent && known.isExpected(kind);
  }

  /** Asks the store which of these other processes have handlers for. Throws `store_unavailable`. */
  async othersHandle(kinds: Kind[], deadline: number): Promise<boolean[]> {
    const known = this.#knownHandlers;
    await timedWrite(this.reporter.storeErrorBy(deadline), deadline, known.read);
    return kinds.map((kind) => known.isExpected(kind));
  }

  /** Stores an event, and leases it in the same write if it can start. Throws `store_unavailable`. */
  async submit(
    submission: Submission,
    deadline: number,
  ): Promise<'accepted' | 'duplicate' | 'in_progress'> {
    const { settings, store, reporter, scheduler } = this;
    const trace = reporter.telemetry.current();
    const entry = entryOf(settings.name, submission, trace);
    const { event } = submission;
    const { queue } = entry;
    this.#shared.work.learnType?.(entry.type, event.type);
    const booking = scheduler.book(queue);
    if (booking) entry.leaseMs = settings.leaseMs;
    const leased = (): Job => Job.submitted(this.#shared, entry, submission, trace);

    let job: Job | undefined;
    this.#writing++;
    try {
      const inserted = await timedWrite(
        reporter.storeErrorBy(deadline),
        deadline,
        () => insertPastClaims(store, settings, entry, deadline),
        // The provider has had a 503 by now, and the slot is gone, but the event is stored all the same.
        (late) =>
          late === 'leased' ? leased().handBack() : late === 'stored' && this.changed(queue),
      );
      if (inserted === 'duplicate' || inserted === 'in_progress') return inserted;
      this.#health.refusedBytes = undefined;
      if (inserted === 'leased') {
        job = leased();
      } else {
        scheduler.wake(queue, 1);
        this.announcer.announce(queue);
      }
      reporter.report('accepted', { event });
      return 'accepted';
    } catch (error) {
      this.#health.refusedBytes = event.rawBody.length;
      throw error;
    } finally {
      this.#writing--;
      // With no job, this frees the slot.
      if (booking) scheduler.fill({ job, policy: booking.policy, slot: booking.slot });
    }
  }

  /**
   * Tells every process that a queue has something due or, with none, that anything may have changed.
   * `paused` is a pause that has just been written.
   */
  readonly changed = (queue?: QueueName, paused?: PauseTarget): void => {
    const { scheduler } = this;
    this.announcer.announce(queue);
    if (queue !== undefined) return void scheduler.wake(queue);
    if (paused && scheduler.isOpen) {
      scheduler.pauses.add(paused);
      scheduler.handBackPaused();
    }
    this.#resident?.pollIn(0);
  };

  /** Pauses a tenant for a time: here at once, and in other processes when they hear. Never rejects. */
  async hold(tenant: string, forMs: number): Promise<void> {
    this.#writing++;
    const written = this.scheduler.pauses.hold(tenant, forMs);
    this.scheduler.handBackPaused();
    await written.catch(this.reporter.storeError);
    this.changed();
    this.#writing--;
  }

  /** What the store has due that no pause covers. */
  async look(): Promise<Backlog> {
    const { pauses } = this.scheduler;
    // One after the other, so that a pool need not open a second connection.
    const backlog = await this.store.queue.poll(this.settings.scope);
    await pauses.read();
    return {
      ...backlog,
      queues: backlog.queues.filter(({ queue }) => !pauses.covers(queueParts(queue))),
    };
  }

  /** Looks for work that this process was not told of. Says whether the store answered. */
  readonly poll: () => Promise<boolean> = oneAtATime(async () => {
    const { scheduler, reporter } = this;
    const { keys } = this.#shared.work;
    if (!scheduler.isOpen) return true;
    try {
      const askedAt = performance.now();
      const backlog = await this.look();
      scheduler.polled(backlog.queues.sort((a, b) => a.dueAt - b.dueAt).map(({ queue }) => queue));
      // A store that is too full for this write still has events to run and recover.
      if (keys && scheduler.isOpen)
        await this.#knownHandlers.renew(keys, backlog.now).catch(reporter.storeError);
      if (scheduler.isOpen) await this.#recovery.afterPoll(backlog, askedAt);
      return true;
    } catch (error) {
      this.#recovery.distrustLapses();
      if (scheduler.isOpen) reporter.storeError(error);
      return false;
    }
  });

  readonly drain = async (options: DrainOptions = {}): Promise<Drained> => {
    demandObject('options', options, '{ timeoutMs: 50000 }');
    refuseUnknown(options, ['timeoutMs'], '`drain`');
    const timeoutMs = wholeNumber('timeoutMs', options.timeoutMs ?? this.settings.drainMs, 1);
    if (this.#isClosing) throw new WebhookError('shutting_down', 'It has been closed.');
    return new Drain(this, timeoutMs, this.#drains).run();
  };

  /** Hands the host a drain, if it has given a `waitUntil`. It begins once `after` has resolved. */
  drainInBackground(after?: Promise<void>): void {
    const { waitUntil } = this.settings;
    if (!waitUntil || this.#isClosing) return;
    // A drain that fails has reported why, and leaves its events for the next.
    const drained = Promise.resolve(after)
      .then(() => this.drain())
      .catch(() => undefined);
    (async () => waitUntil(drained))().catch(() => {
      this.reporter.errorOnce(
        '`waitUntil` threw, so the host may freeze before the event has run. It is stored, and `drain` will run it.',
      );
    });
  }

  readonly health = async (): Promise<Health> => {
    if (!this.#isClosing) return this.#health.check();
    return { ...(await this.#health.lag()), ok: false, reason: 'It has been closed.' };
  };

  /** Resolves when nothing is running here, and the store has nothing due that this process would run. */
  async idle(timeoutMs: number = Infinity): Promise<void> {
    const deadline = performance.now() + timeoutMs;
    while (performance.now() < deadline) {
      // Nothing starts before the first poll, so a backlog from before that must not be waited for.
      const isQuiet = () => this.isQuiet || this.scheduler.awaitsPoll;
      await waitUntil(isQuiet, deadline - performance.now());
      if (!this.scheduler.isOpen) return;
      if (!(await this.poll())) await sleep(this.settings.pollMs);
      else if (this.isQuiet) return;
    }
  }

  /** Gives running handlers `timeoutMs`, then hands back the rest. `requests` may still add to the counters. */
  async close(timeoutMs: number, requests?: Promise<unknown>): Promise<void> {
    const { scheduler, settings, reporter } = this;
    this.#isClosing = true;
    for (const drain of this.#drains) drain.stopChores();
    this.#resident?.stop();
    // An event that already has its slot goes on.
    scheduler.slots.startAll();
    scheduler.shut();
    await waitUntil(() => !this.isBusy, timeoutMs);
    scheduler.slots.handBackRunning();
    const deadline = performance.now() + settings.storeTimeoutMs;
    await waitUntil(() => !this.isBusy && !this.announcer.isBusy, settings.storeTimeoutMs);
    this.#shared.leases.close();
    await requests;
    let flushed = false;
    void reporter.flush().then(() => (flushed = true));
    await waitUntil(() => flushed, Math.max(deadline - performance.now(), MIN_FLUSH_MS));
    reporter.telemetry.close();
  }

  /** A wait longer than `pollMs` is left to the poll. */
  #wake(queue: QueueName, delayMs = 0): void {
    if (delayMs === 0) {
      if (!this.scheduler.wake(queue, 1)) this.announcer.announce(queue);
    } else if (delayMs < this.settings.pollMs) {
      // A timer can fire a millisecond early by the store's clock.
      this.#resident?.after(delayMs + 2, () => this.#wake(queue));
    }
  }
}
