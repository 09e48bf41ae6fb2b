// One run of a handler. It ends once, in whichever way comes first: the handler returns or throws, its
// time runs out, or the process shuts down. What the handler does after that is disregarded.
import { AsyncResource } from 'node:async_hooks';
import { WebhookError } from '../base/errors.js';
import type { HandlerContext, Step } from '../base/handlers.js';
import { attachLease } from '../store/lease.js';
import type { Job, Reply } from './job.js';
import type { Policy } from './policy.js';
import { createStep } from './steps.js';

/** What a handler is given. Its members are its own, so that a wrapper can pass on `{ ...context }`. */
class Context implements HandlerContext {
  readonly attempt: number;
  readonly step: Step;
  declare readonly signal: AbortSignal;
  readonly #job: Job;

  /** A getter, since few handlers ask for a signal. Making each cost a tenth of receiving's CPU time. */
  static readonly #signal: PropertyDescriptor = {
    enumerable: true,
    get(this: Context) {
      return this.#job.lease.signal;
    },
  };

  constructor(job: Job) {
    this.attempt = job.attempt;
    this.step = createStep(job);
    this.#job = job;
    Object.defineProperty(this, 'signal', Context.#signal);
  }
}

/** @internal One attempt, as the work sees it. */
export interface AttemptContext {
  readonly attempt: number;
  /** What a user's handler is given. */
  readonly context: HandlerContext;
  /** A sender sets this, to have the attempt recorded even when it succeeds. */
  details?: Reply;
  /** Whether its start was counted against a rate limit. */
  readonly isRateLimited: boolean;
  /** For a sender that finds it should not have started. Nothing is recorded or reported. */
  handBack(): void;
}

// A resource takes the context that it is made in, and this module may first be loaded inside a
// request. Node has no call that leaves every AsyncLocalStorage at once, so the copied values are
// cleared where Node keeps them, before version 24 and from it. A test fails if those names change.
const root = new AsyncResource('tmailr-webhook');
for (const symbol of Object.getOwnPropertySymbols(root)) {
  if (['kResourceStore', 'context_frame'].includes(symbol.description ?? '')) {
    Reflect.set(root, symbol, undefined);
  }
}

/** Runs `work` where no AsyncLocalStorage has a value, and where its `enterWith` reaches nobody else. */
function inEmptyContext(work: () => void): void {
  root.runInAsyncScope(() => new AsyncResource('tmailr-webhook')).runInAsyncScope(work);
}

export class Attempt {
  readonly #job: Job;
  readonly #policy: Policy;
  readonly #ended: (durationMs: number) => void;
  readonly #startedAt = performance.now();
  #timer?: NodeJS.Timeout;
  #isOver = false;

  /** `ended` is called when its slot is free. The store is told afterwards. */
  constructor(job: Job, policy: Policy, ended: (durationMs: number) => void) {
    this.#job = job;
    this.#policy = policy;
    this.#ended = ended;
  }

  /** Runs the handler until `deadline` at most, on the `performance.now()` clock. */
  start(deadline: number, isRateLimited: boolean): void {
    const job = this.#job;
    const { reporter, work, settings } = job.shared;
    const { event, action, trace, damage } = job.contents;
    const { retry, timeoutMs } = this.#policy;
    const seen: AttemptContext = {
      attempt: job.attempt,
      context: new Context(job),
      isRateLimited,
      handBack: () => this.handBack(),
    };
    const run = () => (damage ? Promise.reject(damage) : work.run(event, seen, action));
    const fail = (error: unknown): boolean =>
      this.#end((durationMs) => job.fail(error, retry, { durationMs, ...seen.details }));
    const leftMs = Math.max(1, Math.ceil(deadline - this.#startedAt));
    function timeOut(): void {
      const option =
        timeoutMs === settings.handlerTimeoutMs ? '`handlerTimeoutMs`' : 'its `timeoutMs`';
      const limit = leftMs < timeoutMs ? 'the end of its drain' : option;
      const error = new WebhookError('handler_timeout', `The handler ran past ${limit}.`);
      if (fail(error)) job.lease.abort(error);
    }

    attachLease(event, job.lease);
    inEmptyContext(() => {
      this.#timer = setTimeout(timeOut, Math.min(timeoutMs, leftMs)).unref();
      reporter.telemetry
        .trace('webhook.handle', run, event, trace)
        .then(() => this.#end((durationMs) => job.succeed(durationMs, seen.details)), fail);
    });
  }

  /** Returns the event to the store as if this attempt had never been made. */
  handBack(): void {
    const { lease } = this.#job;
    if (!this.#end(() => this.#job.handBack()) || lease.isCommitted) return;
    lease.abort(new WebhookError('shutting_down', 'The process is shutting down.'));
  }

  /** False if it had ended already. */
  #end(record: (durationMs: number) => void): boolean {
    if (this.#isOver) return false;
    this.#isOver = true;
    clearTimeout(this.#timer);
    const durationMs = performance.now() - this.#startedAt;
    record(durationMs);
    this.#ended(durationMs);
    return true;
  }
}
