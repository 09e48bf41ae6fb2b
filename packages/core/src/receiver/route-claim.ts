import type { Deadline, Deadlines } from '../deadlines.js';
import { WebhookError } from '../errors.js';
import type { WebhookEvent } from '../event.js';
import type { Admission } from '../http/delivery.js';
import type { Reporter } from '../observe/reporter.js';
import type { ReceiverSettings } from '../options/receiver-settings.js';
import type { Roster, Seat } from '../roster.js';
import type { Settlement } from '../store/backend.js';
import type { Claim } from '../store/contract.js';
import { attachHold, type Hold } from '../store/hold.js';
import { within } from '../time.js';
import { type Held, type Leases, type Renewable, UNSETTLED } from '../worker/leases.js';

export interface RoutePlace {
  settings: ReceiverSettings;
  reporter: Reporter;
  leases: Leases;
  timeouts: Deadlines;
  /** Claims whose route has not answered yet. */
  open: Roster<RouteClaim>;
}

/** A claim, held while the app's route runs and settled by its status. */
export class RouteClaim implements Admission, Hold, Renewable {
  readonly event: WebhookEvent;
  readonly scope: string;
  committed = false;
  readonly #place: RoutePlace;
  readonly #claim: Claim;
  readonly #arrivedAt: number;
  readonly #startedAt = performance.now();
  readonly #timeout: Deadline;
  readonly #seat: Seat<RouteClaim>;
  #held: Held;
  #ending?: Promise<void>;
  #answered = false;

  constructor(place: RoutePlace, claim: Claim, arrivedAt: number) {
    this.event = claim.event;
    this.#arrivedAt = arrivedAt;
    this.scope = place.settings.scope;
    this.#place = place;
    this.#claim = claim;
    this.#timeout = place.timeouts.set(this.#startedAt + place.settings.handlerTimeoutMs, () => {
      this.abandon(new WebhookError('handler_timeout', 'The route ran past `handlerTimeoutMs`.'));
    });
    attachHold(claim.event, this);
    this.#held = place.leases.hold(this);
    this.#seat = place.open.add(this);
  }

  readonly settle = (status: number): void => {
    if (this.#answered) return;
    this.#answered = true;
    const succeeded = status >= 200 && status < 300;
    this.#place.reporter.telemetry.answered(this.#arrivedAt, status);
    if (!this.#ending)
      this.#ending = this.#end(succeeded ? undefined : new Error(`The route answered ${status}.`));
    else if (succeeded && !this.committed)
      this.#ending = this.#ending.then(() => this.#completeLate());
  };

  recorded(): Promise<void> {
    return within(this.#place.settings.storeTimeoutMs, this.#ending, () => new Error()).catch(
      () => undefined,
    );
  }

  /** Frees the event for the sender's retry, though the route may still be at work. */
  abandon(reason: Error): void {
    this.#ending = this.#end(reason);
  }

  completion(): Settlement {
    const { key, token, content } = this.#claim;
    return {
      key,
      token,
      to: 'done',
      retentionMs: this.#place.settings.retentionMs,
      keep: !!content,
      content,
    };
  }

  renew(): Promise<boolean> {
    const { store, leaseMs } = this.#place.settings;
    return store.renew(this.#claim, leaseMs);
  }

  /** A route has no signal to abort. It learns of this from `store.transaction`, if at all. */
  lost(): void {}

  async #end(failure?: Error): Promise<void> {
    const { settings, reporter, leases, open } = this.#place;
    const { store, retentionMs } = settings;
    this.#place.timeouts.clear(this.#timeout);
    open.remove(this.#seat);
    const outcome = {
      event: this.event,
      attempt: 1,
      durationMs: performance.now() - this.#startedAt,
    };

    if (failure && !this.committed) {
      await leases.settle(this.#held, () => store.release(this.#claim));
      return reporter.report('retry', { ...outcome, error: failure });
    }
    const complete = async () => this.committed || store.complete(this.#claim, retentionMs);
    if (await leases.settle(this.#held, complete)) reporter.report('done', outcome);
    else reporter.warnOnce(UNSETTLED);
  }

  /** The route handled the event after all. Remember that, unless a retry has it by now. */
  async #completeLate(): Promise<void> {
    const { settings, reporter, leases } = this.#place;
    if (leases.closed) return;
    try {
      if ((await settings.store.claim(this.#claim, settings.leaseMs)) !== 'claimed') return;
      this.#held = leases.hold(this);
      await this.#end();
    } catch (error) {
      reporter.storeError(error);
    }
  }
}
