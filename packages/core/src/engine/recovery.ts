// Puts right what a poll finds wrong: leases whose process died, events whose handler is gone, and due
// times that a step of the store's clock has moved into the future.
import { WebhookError } from '../base/errors.js';
import { pages } from '../log/search.js';
import type { Backlog, Change, Lease, Row } from '../store/backend/index.js';
import { fence } from '../store/claims.js';
import { readableSummary } from '../store/codec.js';
import { readableHistory } from '../store/history.js';
import { queueName, queueParts } from '../store/keys.js';
import type { KnownHandlers } from './known-handlers.js';
import type { Policy } from './policy.js';
import { eventsOf, keptOf, settle, type Shared } from './records.js';
import { afterFailure, isSuspect } from './retry.js';
import type { Scheduler } from './scheduler.js';

const STEP = 200;
/** A smaller difference between the store's clock and this process's is drift, not a step. */
const MIN_CLOCK_STEP_MS = 1000;

export class Recovery {
  readonly #shared: Shared;
  readonly #scheduler: Scheduler;
  readonly #knownHandlers: KnownHandlers;
  /** The store's clock minus this process's. The store read its own at some point in a round trip, hence a range. */
  #offset?: { min: number; max: number };
  /** Until then, on the `performance.now()` clock, no lapsed lease is ended. */
  #lapsesCountFrom = 0;

  constructor(shared: Shared, scheduler: Scheduler, knownHandlers: KnownHandlers) {
    this.#shared = shared;
    this.#scheduler = scheduler;
    this.#knownHandlers = knownHandlers;
  }

  /** `askedAt` is when the poll began, on the `performance.now()` clock. */
  async afterPoll({ now, queues, lapsedAt }: Backlog, askedAt: number): Promise<void> {
    await this.#followClock(now, askedAt);
    if (lapsedAt !== undefined) await this.#endLapsed();
    await this.#adoptAbandoned(queues);
  }

  /**
   * After an outage, or a step of the store's clock, every lease looks lapsed. So this starts a grace period
   * of a poll or two, in which live processes renew theirs. A host that freezes cannot wait for that.
   */
  distrustLapses(): void {
    const { resident, pollMs, leaseMs } = this.#shared.settings;
    if (resident) this.#lapsesCountFrom = performance.now() + Math.min(2 * pollMs, leaseMs / 3);
  }

  /** Notices a step of the store's clock, by comparing its offset with that of the last poll. */
  async #followClock(now: number, askedAt: number): Promise<void> {
    const { store, settings } = this.#shared;
    const last = this.#offset;
    const offset = (this.#offset = { min: now - performance.now(), max: now - askedAt });
    if (!last) return;
    const [forwardMs, backMs] = [offset.min - last.max, last.min - offset.max];
    if (forwardMs > MIN_CLOCK_STEP_MS) this.distrustLapses();
    if (backMs < MIN_CLOCK_STEP_MS) return;

    // What was due by the old time would wait for the clock to catch up, so it is made due again.
    const oldNow = performance.now() + last.max;
    const query = { state: 'pending', oldestFirst: true, limit: STEP } as const;
    for await (const { rows } of pages(store.records, settings.scope, query)) {
      const changes = rows
        .filter(({ dueAt = now }) => dueAt > now && dueAt <= oldNow)
        .map(({ key, seq, state }): Change => ({ key, seq, state, to: 'due' }));
      if (changes.length > 0) await store.records.change(settings.scope, changes);
    }
  }

  /** Ends the attempts whose lease has lapsed, so that each is done, rerun or dead. */
  async #endLapsed(): Promise<void> {
    const { store, settings, leases } = this.#shared;
    // Its own may be among them, after a stall. A process never takes over work that it still holds.
    await leases.renewAll();
    if (performance.now() < this.#lapsesCountFrom) return;
    for (let more = true; more && !leases.closed;) {
      const lapsed = await store.queue.lapsed(settings.scope, 'jobs', STEP);
      const rows = await this.#ours(leases.notHeld(lapsed));
      const fenced = await fence(store, settings.scope, rows);
      const revoked = rows.filter((_, index) => fenced[index] === 'revoked');
      const committed = rows.filter((_, index) => fenced[index] === 'committed');
      const reports = await Promise.all(revoked.map((row) => this.#fail(row)));
      for (const report of reports) await report?.();
      for (const row of committed) await this.#finish(row);
      more = lapsed.length === STEP && revoked.length + committed.length > 0;
    }
  }

  /** Leaves out the rows for which only another process has the handler, and so knows the retry policy. */
  async #ours<Lapsed extends Row>(rows: Lapsed[]): Promise<Lapsed[]> {
    if (rows.every((row) => this.#policyOf(row))) return rows;
    await this.#knownHandlers.read();
    return rows.filter(
      (row) => this.#policyOf(row) || !this.#knownHandlers.isExpected(readableSummary(row)),
    );
  }

  #policyOf(row: Row): Policy | undefined {
    const { work } = this.#shared;
    const summary = readableSummary(row);
    work.learnType?.(row.type, summary.type);
    return work.policyOf(queueParts(queueName(summary)));
  }

  /** Its transaction committed before its process died. */
  async #finish(row: Row & Lease): Promise<void> {
    const { settings, reporter } = this.#shared;
    const [event] = await eventsOf(this.#shared, [row]);
    const { history, ...kept } = keptOf(
      settings,
      readableSummary(row),
      readableHistory(row.history),
    );
    const applied = await settle(this.#shared, row, { to: 'done', ...kept }, history);
    if (applied && event) reporter.report('done', { event, attempt: row.attempts });
  }

  /**
   * Counts the attempt as failed, from the record alone: its body may be what killed the process. Gives a
   * function that loads the body and reports the failure, unless another process came first.
   */
  async #fail(row: Row & Lease): Promise<(() => Promise<void>) | undefined> {
    const { settings, work, reporter, wake } = this.#shared;
    const { attempts: attempt } = row;
    const { retry } = this.#policyOf(row) ?? settings;
    const queue = queueName(
      readableSummary(row),
      work.isolatesSuspects && isSuspect(retry, attempt),
    );
    const error = new WebhookError('lease_lost', 'The process died or stalled during the attempt.');
    const { ending, entry } = afterFailure(retry, { queue, attempt }, error);
    if (ending.to === 'pending') ending.delayMs = 0;
    const history = readableHistory(row.history).concat(entry ?? []);
    if (!(await settle(this.#shared, row, { ...ending, ifLapsed: true }, history)))
      return undefined;

    return async () => {
      const [event] = await eventsOf(this.#shared, [row]);
      if (!event) return;
      if (ending.to === 'dead') return reporter.report('dead', { event, attempt, error });
      reporter.report('retry', { event, attempt, error, delayMs: 0 });
      wake(queue);
    };
  }

  /** Takes the events whose handler has long been gone. With no handler and no retry, each goes dead. */
  async #adoptAbandoned(queues: Backlog['queues']): Promise<void> {
    if (!this.#shared.work.keys) return;
    const others = queues.filter(({ queue }) => !this.#scheduler.mayRun(queue));
    if (others.length === 0) return;
    await this.#knownHandlers.read();
    const { handlerTimeoutMs: timeoutMs } = this.#shared.settings;
    const once = { limits: [], retry: { delaysMs: [], jitter: 0 }, timeoutMs };
    for (const { queue, dueAt } of others) {
      const { type, action } = queueParts(queue);
      const kind = { type: this.#shared.work.textOf?.(type) ?? type, action };
      if (this.#knownHandlers.isAbandoned(kind, dueAt)) this.#scheduler.adopt(queue, once);
    }
  }
}
