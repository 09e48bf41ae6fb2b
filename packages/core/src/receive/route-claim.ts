import { ACKNOWLEDGEMENTS, type Answer } from '../base/answers.js';
import { WebhookError } from '../base/errors.js';
import type { WebhookEvent } from '../base/event.js';
import { within } from '../base/time.js';
import { type Leases, type LeaseWrites, OwnLease, UNSETTLED } from '../engine/leases.js';
import type { OwnClaim } from '../store/claims.js';
import { readableSummary } from '../store/codec.js';
import type { Claim, IdempotencyStore } from '../store/contract.js';
import { attachLease } from '../store/lease.js';
import type { Admission } from './http/delivery.js';
import type { ReceiverContext } from './settings.js';

export interface ClaimContext extends ReceiverContext {
  /** The four methods through which claims are made and ended. */
  claims: IdempotencyStore;
  leases: Leases;
  /** This receiver's claims whose route has not answered yet. */
  open: Set<RouteClaim>;
  /** See `ownClaimsOn`. */
  own: Map<string, OwnClaim>;
}

/** A claim, held while the app's route runs and settled by its status. */
export class RouteClaim implements Admission, LeaseWrites, OwnClaim {
  readonly event: WebhookEvent;
  acknowledgement: Answer = ACKNOWLEDGEMENTS.accepted;
  readonly holdsAnswer: boolean;
  readonly #context: ClaimContext;
  readonly #claim: Claim;
  readonly #arrivedAt: number;
  readonly #startedAt = performance.now();
  readonly #timer: NodeJS.Timeout;
  #lease: OwnLease;
  #ending?: Promise<void>;
  #answered = false;

  constructor(context: ClaimContext, claim: Claim, arrivedAt: number) {
    const { settings, leases, open, own } = context;
    this.event = claim.event;
    this.holdsAnswer = !settings.resident;
    this.#context = context;
    this.#claim = claim;
    this.#arrivedAt = arrivedAt;
    this.#timer = setTimeout(() => {
      this.abandon(new WebhookError('handler_timeout', 'The route ran past `handlerTimeoutMs`.'));
    }, settings.handlerTimeoutMs).unref();
    this.#lease = new OwnLease(leases, claim, this);
    attachLease(claim.event, this.#lease);
    open.add(this);
    own.set(claim.key, this);
  }

  get isLive(): boolean {
    const { isCommitted, signal, giveUpAt } = this.#lease;
    // A host that cancels a request may drop its timers, so the time limit is checked here too.
    const timesOutAt = this.#startedAt + this.#context.settings.handlerTimeoutMs;
    return !isCommitted && !signal.aborted && performance.now() < Math.min(giveUpAt, timesOutAt);
  }

  readonly settle = (status: number): void => {
    if (this.#answered) return;
    this.#answered = true;
    const succeeded = status >= 200 && status < 300;
    this.#context.reporter.telemetry.answered(this.#arrivedAt, status);
    if (!this.#ending) {
      this.#ending = this.#end(succeeded ? undefined : new Error(`The route answered ${status}.`));
    } else if (succeeded) {
      this.#ending = this.#ending.then(() => this.#completeLate());
    }
    // Now, while the host still knows which request this is.
    this.#context.engine?.drainInBackground(this.#ending);
  };

  recorded(): Promise<void> {
    const { storeTimeoutMs } = this.#context.settings;
    return within(storeTimeoutMs, this.#ending, () => new Error()).catch(() => undefined);
  }

  /** Frees the event for the provider's retry, though the route may still be at work. */
  abandon(reason: Error): void {
    this.#ending = this.#end(reason);
    this.#lease.abort(reason);
  }

  renew(): Promise<boolean> {
    const { claims, settings } = this.#context;
    return claims.renew(this.#claim, settings.leaseMs);
  }

  async complete(): Promise<boolean> {
    const { claims, settings } = this.#context;
    return Boolean(await claims.complete(this.#claim, settings.retentionMs));
  }

  async #end(error?: Error): Promise<void> {
    const { claims, reporter, open, own } = this.#context;
    clearTimeout(this.#timer);
    open.delete(this);
    const outcome = {
      event: this.event,
      attempt: 1,
      durationMs: performance.now() - this.#startedAt,
    };
    const ended = await this.#lease.end(error && (() => claims.release(this.#claim)));
    if (own.get(this.#claim.key) === this) own.delete(this.#claim.key);
    if (ended === 'done') reporter.report('done', outcome);
    else if (error) reporter.report('retry', { ...outcome, error });
    else reporter.warnOnce(UNSETTLED);
  }

  /** The route handled the event after all. Remember that, unless a retry has it by now. */
  async #completeLate(): Promise<void> {
    const { settings, claims, reporter, leases } = this.#context;
    if (leases.closed || this.#lease.isCommitted) return;
    try {
      await this.#replaceIgnored();
      // The deadline of the first claim passed while the route ran.
      this.#claim.deadline = performance.now() + settings.storeTimeoutMs;
      if ((await claims.claim(this.#claim, settings.leaseMs)) !== 'claimed') return;
      this.#lease = new OwnLease(leases, this.#claim, this);
      await this.#end();
    } catch (error) {
      reporter.storeError(error);
    }
  }

  /** Since its release, the key may hold this event as ignored. One that has been redacted stays so. */
  async #replaceIgnored(): Promise<void> {
    const { settings, engine } = this.#context;
    const { key, entry } = this.#claim;
    if (!engine || !entry) return;
    const [row] = await engine.store.records.find(settings.scope, [key], false);
    const isThisEvent =
      row?.state === 'ignored' &&
      row.history === '' &&
      row.type === entry.type &&
      readableSummary(row).hash === readableSummary(entry).hash;
    entry.replaces = isThisEvent ? row.seq : undefined;
  }
}
