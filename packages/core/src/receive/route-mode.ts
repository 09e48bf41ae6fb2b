// Route mode runs the app's own route in place of a handler. The event's id is claimed before the route
// runs, and the route's status then completes or releases the claim (route-claim.ts). Nothing is queued,
// so a failure is retried by the provider. For that reason a copy that comes meanwhile is never told
// `duplicate`: it waits briefly for the outcome, and is otherwise refused with `in_progress`.
import { invalidOptions, WebhookError } from '../base/errors.js';
import { sleep, waitUntil } from '../base/time.js';
import { Leases } from '../engine/leases.js';
import type { Content, Entry } from '../store/backend/index.js';
import { ownClaimsOn } from '../store/claims.js';
import { encodeContent, encodeHeader } from '../store/codec.js';
import type { Claim } from '../store/contract.js';
import { keyOf, labelOf, newToken } from '../store/keys.js';
import { withSpares } from '../store/spares.js';
import { timedWrite } from '../store/timed-write.js';
import { addTags, type Arrival, describe, identify } from './arrival.js';
import { Deduplicator, inProgress } from './deduplicator.js';
import type { Admission } from './http/delivery.js';
import { type ClaimContext, RouteClaim } from './route-claim.js';
import type { ReceiverContext } from './settings.js';

/** How long a copy waits for the outcome of the delivery that is running. */
const COPY_WAIT_MS = 1000;
const FIRST_RECHECK_MS = 5;
const LAST_RECHECK_MS = 100;

/** Background options that only earn a warning here, since no event is lost if they do nothing. */
const HARMLESS = ['retry', 'concurrency'];

const needsBackground = (name: string): string =>
  `\`${name}\` does nothing in route mode. Use \`handlers\` or \`.background\`, or leave it out.`;

/** A claim waits in no queue. Its `content` is stored when it is completed. */
function claimEntry({ key, token }: Claim, arrival: Arrival, content?: Content): Entry {
  const { event, tags = [], replaces } = arrival;
  const { id, type, tenant, receivedAt } = event;
  const header = encodeHeader(key, Object.assign({ id, type, tenant, receivedAt }, arrival));
  const rest = { token, tags: tags.map(labelOf), content, replaces };
  return Object.assign(header, rest, { queue: '', order: '', leaseMs: 0 });
}

export class RouteMode {
  readonly #context: ClaimContext;
  /** Absent on a store of the user's own, which holds nothing but ids. */
  readonly #deduplicator?: Deduplicator;
  #claiming = 0;

  constructor(context: ReceiverContext) {
    const { settings, reporter, engine } = context;
    this.#context = {
      ...context,
      claims: engine ? withSpares(engine.store, settings) : settings.store,
      leases: new Leases(settings, settings.store, reporter),
      open: new Set(),
      own: ownClaimsOn(engine?.store.queue ?? settings.store),
    };
    this.#deduplicator = engine && new Deduplicator(settings, engine.store, reporter);
  }

  /** Call it as soon as route mode is certain: until a request comes, `.background` may yet be called. */
  checkOptions(): void {
    const { settings, reporter, engine } = this.#context;
    engine?.store.servesRoutes?.(settings.scope);
    for (const name of settings.backgroundOptions) {
      if (!HARMLESS.includes(name)) throw invalidOptions(needsBackground(name));
      reporter.warnOnce(needsBackground(name));
    }
  }

  async accept(arrival: Arrival, arrivedAt: number): Promise<Admission | 'duplicate' | 'ignored'> {
    const { settings, reporter } = this.#context;
    const { event, action } = arrival;
    arrival.route = true;
    arrival.ignored = !this.#context.table.wants(event.type, action);
    const isDropped =
      settings.drops(event.type, action) || (arrival.ignored && !this.#deduplicator);
    this.#claiming++;
    try {
      const result = isDropped ? 'ignored' : await this.#put(arrival);
      reporter.report(typeof result === 'string' ? result : 'accepted', { event });
      return typeof result === 'string' ? result : new RouteClaim(this.#context, result, arrivedAt);
    } finally {
      this.#claiming--;
    }
  }

  idle(timeoutMs?: number): Promise<void> {
    return waitUntil(() => this.#claiming === 0 && this.#context.leases.size === 0, timeoutMs);
  }

  async close(timeoutMs: number): Promise<void> {
    const { settings, leases, open } = this.#context;
    await this.idle(timeoutMs);
    for (const claim of [...open])
      claim.abandon(new WebhookError('shutting_down', 'The process is shutting down.'));
    await this.idle(settings.storeTimeoutMs);
    leases.close();
  }

  /** Identifies and validates the event, then claims it or stores it as ignored. */
  async #put(arrival: Arrival): Promise<Claim | 'duplicate' | 'ignored'> {
    const { settings, table } = this.#context;
    const { name, scope, retentionMs, keepPayloads, storeWaitMs } = settings;
    const { event, bodyIsPayload } = arrival;
    // Encoded first, since a replay starts from the payload as it came, and a schema may change it.
    const keepsContent = keepPayloads && this.#deduplicator && !arrival.ignored;
    const content = keepsContent ? encodeContent(event, { bodyIsPayload }) : undefined;
    await identify(settings, arrival);
    if (arrival.ignored) {
      await describe(settings, table, arrival);
    } else if (arrival.failure) {
      throw new WebhookError(
        'invalid_payload',
        'The payload lacks something that this receiver needs.',
        {
          hint: 'The `eventId` function threw, or gave something that is no id.',
          cause: arrival.failure.error,
        },
      );
    }
    const payload = arrival.ignored ? event.payload : await table.validate(event);
    if (settings.tags && !arrival.ignored) await addTags(settings, arrival, payload);

    const deadline = performance.now() + storeWaitMs;
    const write = async (): Promise<Claim | 'duplicate'> => {
      const key = keyOf(name, event.tenant, event.id);
      const claim: Claim = { key, token: newToken(), event, scope, retentionMs };
      if (this.#deduplicator) claim.entry = claimEntry(claim, arrival, content);
      return (await this.#claim(claim, deadline)) === 'claimed' ? claim : 'duplicate';
    };
    // A user's own store is shown the event as the route will see it.
    if (!this.#deduplicator) event.payload = payload;
    const result = await (this.#deduplicator?.put(arrival, deadline, write) ?? write());
    if (result === 'in_progress') throw inProgress();
    event.payload = payload;
    return result === 'kept' ? 'ignored' : result;
  }

  /** Asks again, with backoff, for as long as another delivery has the claim. */
  async #claim(claim: Claim, deadline: number): Promise<'claimed' | 'duplicate'> {
    const { settings, claims, own, reporter } = this.#context;
    const { leaseMs, storeWaitMs } = settings;
    const giveUpAt = deadline - storeWaitMs + Math.min(COPY_WAIT_MS, storeWaitMs / 2);
    const handBack = async (late: string): Promise<void> => {
      try {
        if (late === 'claimed') await claims.release(claim);
      } catch (error) {
        reporter.storeError(error);
      }
    };

    claim.deadline = deadline;
    for (let wait = FIRST_RECHECK_MS; ; wait = Math.min(2 * wait, LAST_RECHECK_MS)) {
      const result = own.get(claim.key)?.isLive
        ? 'in_progress'
        : await timedWrite(
            reporter.storeError,
            deadline,
            () => claims.claim(claim, leaseMs),
            handBack,
          );
      if (result === 'claimed' || result === 'duplicate') return result;
      const left = giveUpAt - performance.now();
      if (left <= 0) throw inProgress();
      await sleep(Math.min(wait, left));
    }
  }
}
