import { setTimeout as sleep } from 'node:timers/promises';
import { Deadlines } from '../deadlines.js';
import { WebhookError } from '../errors.js';
import type { Admission } from '../http/delivery.js';
import type { Reporter } from '../observe/reporter.js';
import { isBuiltIn } from '../options/engine-settings.js';
import type { ReceiverSettings } from '../options/receiver-settings.js';
import { Roster } from '../roster.js';
import type { Verified } from '../signature/verify-request.js';
import { encodeContent } from '../store/codec.js';
import type { Claim } from '../store/contract.js';
import { keyOf } from '../store/keys.js';
import { TimedWrites } from '../store/timed-writes.js';
import { newToken } from '../store/token.js';
import { waitUntil } from '../time.js';
import type { Catalog } from '../worker/catalog.js';
import { Leases } from '../worker/leases.js';
import { startUpkeep } from '../worker/upkeep.js';
import { RouteClaim, type RoutePlace } from './route-claim.js';

/** How long a copy waits for the outcome of the delivery that is running. */
const COPY_WAIT_MS = 1000;
const FIRST_RECHECK_MS = 5;
const LAST_RECHECK_MS = 100;

export const inProgress = (): WebhookError =>
  new WebhookError('in_progress', 'Another delivery of this event is being handled. Try again.');

/** Claims each event for the app's route. */
export class RouteMode {
  readonly #place: RoutePlace;
  readonly #writes: TimedWrites;
  readonly #catalog: Catalog;
  #stopUpkeep?: () => void;
  #claiming = 0;

  constructor(settings: ReceiverSettings, reporter: Reporter, catalog: Catalog) {
    const leases = new Leases(settings.leaseMs, reporter.storeError);
    this.#place = { settings, reporter, leases, timeouts: new Deadlines(), open: new Roster() };
    this.#writes = new TimedWrites(reporter.storeError);
    this.#catalog = catalog;
  }

  async take(
    { event, bodyIsPayload }: Verified,
    arrivedAt: number,
  ): Promise<Admission | 'duplicate'> {
    const { settings, reporter } = this.#place;
    const { name, scope, store } = settings;
    if (settings.orderBy)
      reporter.warnOnce('`orderBy` does nothing in route mode. Use `.background` or `handlers`.');
    if (isBuiltIn(store)) this.#stopUpkeep ??= startUpkeep(store, settings, reporter);

    const claim: Claim = {
      key: keyOf(name, event.tenant, event.id),
      token: newToken(),
      event,
      scope,
    };
    if (settings.keepPayloads) claim.content = encodeContent(event, bodyIsPayload);
    this.#claiming++;
    try {
      if (this.#catalog.hasSchema(event.type)) event.payload = await this.#catalog.validate(event);
      const claimed = await this.#claim(claim);
      reporter.report(claimed ? 'accepted' : 'duplicate', { event });
      return claimed ? new RouteClaim(this.#place, claim, arrivedAt) : 'duplicate';
    } finally {
      this.#claiming--;
    }
  }

  idle(timeoutMs?: number): Promise<void> {
    return waitUntil(() => this.#claiming === 0 && this.#place.leases.size === 0, timeoutMs);
  }

  async close(timeoutMs: number): Promise<void> {
    const { settings, leases, open } = this.#place;
    this.#stopUpkeep?.();
    await this.idle(timeoutMs);
    for (const { member: claim } of open.seats())
      claim.abandon(new WebhookError('shutting_down', 'The process is shutting down.'));
    await this.idle(settings.storeTimeoutMs);
    leases.close();
  }

  /** True if the claim was won, false if the event is a duplicate. */
  async #claim(claim: Claim): Promise<boolean> {
    const { settings, reporter } = this.#place;
    const { store, leaseMs, storeTimeoutMs } = settings;
    const startedAt = performance.now();
    const giveUpAt = startedAt + Math.min(COPY_WAIT_MS, storeTimeoutMs / 2);
    claim.deadline = startedAt + storeTimeoutMs;
    const release = async () => store.release(claim);
    const handBack = (late: string): void => {
      if (late === 'claimed') release().catch(reporter.storeError);
    };

    for (let wait = FIRST_RECHECK_MS; ; wait = Math.min(2 * wait, LAST_RECHECK_MS)) {
      const result = await this.#writes.run(
        claim.deadline,
        () => store.claim(claim, leaseMs),
        handBack,
      );
      if (result === 'claimed' || result === 'duplicate') return result === 'claimed';
      const left = giveUpAt - performance.now();
      if (left <= 0) throw inProgress();
      await sleep(Math.min(wait, left));
    }
  }
}
