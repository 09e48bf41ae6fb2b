import type { Deadline, Deadlines } from '../deadlines.js';
import { WebhookError } from '../errors.js';
import type { WebhookEvent } from '../event.js';
import { describeError } from '../observe/describe-error.js';
import type { Reporter } from '../observe/reporter.js';
import type { EngineSettings } from '../options/engine-settings.js';
import type { Lease, Settlement, Tag } from '../store/backend.js';
import { appendHistory } from '../store/codec.js';
import type { Store } from '../store/contract.js';
import { attachHold, type Hold } from '../store/hold.js';
import { AttemptContext } from './context.js';
import { type Held, type Leases, type Renewable, UNSETTLED } from './leases.js';
import { retryDelay } from './retry.js';

/** @internal */
export type Run = (event: WebhookEvent, context: AttemptContext) => Promise<void>;

/** What all of an engine's jobs share. */
export interface Workplace {
  settings: EngineSettings;
  store: Store;
  reporter: Reporter;
  leases: Leases;
  timeouts: Deadlines;
  laneOf: (event: WebhookEvent) => Tag;
  /** Says that a lane will have something due after `delayMs`. */
  wake: (lane: Tag, delayMs?: number) => void;
}

export interface Leased extends Lease {
  event: WebhookEvent;
  /** Where it was taken from. */
  lane: Tag;
  attempt: number;
  history: string;
  ordered: boolean;
}

/** One leased event, from its claim to its settlement. It ends once, in whichever way comes first. */
export class Job implements Hold, Renewable {
  readonly scope: Tag;
  committed = false;
  readonly #place: Workplace;
  readonly #leased: Leased;
  readonly #context: AttemptContext;
  readonly #held: Held;
  #startedAt?: number;
  #timeout?: Deadline;
  #freeSlot?: (startedAt: number) => void;
  #ended = false;

  constructor(place: Workplace, leased: Leased) {
    this.scope = place.settings.scope;
    this.#place = place;
    this.#leased = leased;
    this.#context = new AttemptContext(leased.attempt);
    this.#held = place.leases.hold(this);
  }

  get event(): WebhookEvent {
    return this.#leased.event;
  }

  get attempt(): number {
    return this.#leased.attempt;
  }

  start(run: Run, freeSlot: (startedAt: number) => void): void {
    const { settings, reporter, timeouts } = this.#place;
    const { event } = this.#leased;
    attachHold(event, this);
    this.#freeSlot = freeSlot;
    this.#startedAt = performance.now();
    this.#timeout = timeouts.set(this.#startedAt + settings.handlerTimeoutMs, () =>
      this.#timeOut(),
    );
    reporter.telemetry
      .trace('webhook.handle', () => run(event, this.#context), event)
      .then(
        () => this.#succeed(),
        (error: unknown) => this.fail(error),
      );
  }

  /** Records a failed attempt. `rerunIn` overrides the schedule's wait and the lane. */
  fail(error: unknown, rerunIn?: Tag): void {
    if (this.committed) return this.#succeed();
    const { settings, reporter, wake } = this.#place;
    const { key, token, event, attempt } = this.#leased;
    const { message, code } = describeError(error);
    const history = this.#historyWith({ error: message, code });
    const outcome = { event, attempt, durationMs: this.#durationMs(), error };
    const scheduled = retryDelay(settings.retry, attempt, error);

    if (scheduled === undefined) {
      return this.#end({ key, token, history, to: 'dead' }, () => reporter.report('dead', outcome));
    }
    const delayMs = rerunIn === undefined ? scheduled : 0;
    const lane = rerunIn ?? this.#place.laneOf(event);
    this.#end({ key, token, history, to: 'pending', delayMs, lane, refund: false }, () => {
      reporter.report('retry', { ...outcome, delayMs });
      wake(lane, delayMs);
    });
  }

  /** Returns the event to the store as if this attempt had never been made. */
  handBack(): void {
    if (this.committed) return this.#succeed();
    const { key, token, lane } = this.#leased;
    this.#end({ key, token, to: 'pending', delayMs: 0, lane, refund: true }, () =>
      this.#place.wake(lane),
    );
    if (this.#startedAt === undefined) return;
    this.#context.abort(new WebhookError('shutting_down', 'The process is shutting down.'));
  }

  completion(): Settlement {
    const { retentionMs, keepPayloads } = this.#place.settings;
    const { key, token } = this.#leased;
    const history = this.#context.details && this.#historyWith({});
    return { key, token, history, to: 'done', retentionMs, keep: keepPayloads };
  }

  renew(): Promise<boolean> {
    const { key, token } = this.#leased;
    const { store, settings } = this.#place;
    return store.extend(this.scope, { key, token, leaseMs: settings.leaseMs });
  }

  lost(): void {
    if (this.#ended || this.committed) return;
    this.#context.abort(
      new WebhookError('lease_lost', 'Another process has taken this event over.'),
    );
  }

  #succeed(): void {
    const { event, attempt } = this.#leased;
    const outcome = { event, attempt, durationMs: this.#durationMs() };
    this.#end(this.completion(), () => this.#place.reporter.report('done', outcome));
  }

  #timeOut(): void {
    const error = new WebhookError('handler_timeout', 'The handler ran past `handlerTimeoutMs`.');
    this.fail(error);
    this.#context.abort(error);
  }

  #end(settlement: Settlement, applied: () => void): void {
    if (this.#ended) return;
    this.#ended = true;
    if (this.#timeout) this.#place.timeouts.clear(this.#timeout);
    const { store, leases, reporter } = this.#place;
    const write = () =>
      this.committed ? Promise.resolve(true) : store.settle(this.scope, settlement);
    void leases.settle(this.#held, write).then((owned) => {
      if (!owned) return reporter.warnOnce(UNSETTLED);
      applied();
      if (this.#leased.ordered) this.#place.wake(this.#place.laneOf(this.#leased.event));
    });
    if (this.#startedAt !== undefined) this.#freeSlot?.(this.#startedAt);
  }

  #durationMs(): number | undefined {
    return this.#startedAt === undefined ? undefined : performance.now() - this.#startedAt;
  }

  #historyWith({ error, code }: { error?: string; code?: string }): string {
    const { history, attempt } = this.#leased;
    const duration = this.#durationMs();
    const durationMs = duration === undefined ? undefined : Math.round(duration);
    const at = new Date(Date.now() - (durationMs ?? 0)).toISOString();
    const { status, response } = this.#context.details ?? {};
    return appendHistory(history, { attempt, at, durationMs, error, code, status, response });
  }
}
