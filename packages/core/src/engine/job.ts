// An event that this process has leased, and the ways in which that lease can end: done, failed,
// skipped or handed back. Each writes to the store, and reports the outcome once the write is in.
import type { RetryOptions } from '../base/handlers.js';
import type { Reporter } from '../observe/reporter.js';
import type { Ending, Entry, Lease, QueueName } from '../store/backend/index.js';
import type { Submission } from '../store/entry.js';
import { type Attempt, encodeHistory, type HistoryEntry } from '../store/history.js';
import { type LeaseWrites, OwnLease, UNSETTLED } from './leases.js';
import { type Contents, keptOf, settle, type Shared } from './records.js';
import { afterFailure, attemptEntry } from './retry.js';
import type { StepHost } from './steps.js';

/** @internal What an endpoint answered to a delivery. */
export type Reply = Pick<Attempt, 'status' | 'response'>;

export interface Leased extends Lease {
  queue: QueueName;
  attempt: number;
  size: number;
  /** Whether it was leased by the write that stored it. */
  isFresh?: boolean;
  /** Called when its handler starts, so that a prefetched job is held as bytes, not as parsed JSON. */
  read(): Contents;
}

export class Job implements LeaseWrites, StepHost {
  readonly shared: Shared;
  readonly lease: OwnLease;
  readonly queue: QueueName;
  readonly attempt: number;
  readonly size: number;
  readonly #leased: Leased;
  #contents?: Contents;
  #isSkipped = false;
  #hasEnded = false;

  constructor(shared: Shared, leased: Leased) {
    this.shared = shared;
    this.queue = leased.queue;
    this.attempt = leased.attempt;
    this.size = leased.size;
    this.#leased = leased;
    this.lease = new OwnLease(shared.leases, leased, this);
  }

  /** An event that was leased by the write that stored it, and so need not be read back. */
  static submitted(shared: Shared, entry: Entry, submission: Submission, trace?: string): Job {
    const { key, token, queue, order } = entry;
    const { event, action, retentionMs, keep } = submission;
    const read = () => ({
      event,
      action,
      trace,
      ordered: order !== '',
      retentionMs,
      keep,
      history: [],
    });
    const size = event.rawBody.length;
    return new Job(shared, { key, token, queue, attempt: 1, size, isFresh: true, read });
  }

  get contents(): Contents {
    return (this.#contents ??= this.#leased.read());
  }

  get history(): HistoryEntry[] {
    return this.contents.history;
  }

  get reporter(): Reporter {
    return this.shared.reporter;
  }

  succeed(durationMs: number, reply?: Reply): void {
    const { attempt } = this;
    if (reply) this.history.push(attemptEntry({ attempt, durationMs, ...reply }));
    void this.#end(durationMs);
  }

  /** Schedules a retry, or makes the event dead. */
  fail(error: unknown, retry: Required<RetryOptions>, ran: Reply & { durationMs: number }): void {
    const { attempt, queue } = this;
    const { reporter, work, wake } = this.shared;
    const { event, ordered, history } = this.contents;
    const { durationMs } = ran;
    const { ending, entry } = afterFailure(
      retry,
      { queue, attempt, ...ran },
      error,
      work.keepsStacks,
    );
    void this.#end(durationMs, ending, history.concat(entry ?? [])).then((isRecorded) => {
      if (!isRecorded) return;
      const outcome = { event, attempt, durationMs, error };
      if (ending.to === 'dead') return reporter.report('dead', outcome);
      const { delayMs, refund } = ending;
      reporter.report('retry', { ...outcome, delayMs, ...(refund && { deferred: true }) });
      wake(queue, delayMs);
      // If a newer version came meanwhile, the store has cut the wait short.
      if (ordered) wake(queue);
    });
  }

  /** Finishes a superseded event without running it. */
  skip(): void {
    this.#isSkipped = true;
    this.history.push({ kind: 'superseded', at: new Date().toISOString() });
    void this.#end();
  }

  /** Returns the event to the store with its attempt refunded. */
  handBack(): void {
    const { queue } = this;
    const ending: Ending = { to: 'pending', delayMs: 0, queue, refund: true };
    void this.#end(undefined, ending, this.#contents?.history).then(
      (isRecorded) => isRecorded && this.shared.wake(queue),
    );
  }

  renew(urgent?: boolean, history?: string): Promise<boolean> {
    const { store, settings } = this.shared;
    const { key, token } = this.lease;
    const renewal = { key, token, leaseMs: settings.leaseMs, history };
    return store.queue.renew(settings.scope, renewal, { urgent });
  }

  async save(): Promise<boolean> {
    const write = async () => !this.#hasEnded && this.renew(false, encodeHistory(this.history));
    return (await this.shared.leases.persist(write)) === true;
  }

  /** Marks the event done. A handler's transaction calls this before the attempt has ended. */
  complete(mayWait: boolean = this.#hasEnded): Promise<boolean> {
    const { history, retentionMs, keep } = keptOf(
      this.shared.settings,
      this.contents,
      this.history,
    );
    // An event that had to wait for its order key probably has another waiting behind it.
    const lazy = mayWait && (this.#leased.isFresh || !this.contents.ordered);
    const ending: Ending = { to: 'done', retentionMs, keep, skipped: this.#isSkipped };
    return settle(this.shared, this.lease, ending, history, lazy);
  }

  /**
   * Ends the lease, and gives true only if `ending` (a retry, a death or a hand-back) was recorded. With
   * none, or if the handler's transaction has committed, the event is done instead, and this reports it.
   */
  async #end(durationMs?: number, ending?: Ending, history: HistoryEntry[] = []): Promise<boolean> {
    const { shared, lease, attempt, reporter } = this;
    this.#hasEnded = true;
    const ended = await lease.end(ending && (() => settle(shared, lease, ending, history)));
    if (ended === 'failed') return true;
    if (ended === 'lost') reporter.warnOnce(UNSETTLED);
    else if (this.#isSkipped) reporter.report('superseded', { event: this.contents.event });
    else reporter.report('done', { event: this.contents.event, attempt, durationMs });
    return false;
  }
}
