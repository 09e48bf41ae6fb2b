import { WebhookError } from '../errors.js';
import type { Handler, WebhookEvent } from '../event.js';
import {
  type Acknowledged,
  ACKNOWLEDGEMENTS,
  type Answer,
  isRejection,
  refusal,
  type Rejection,
} from '../http/answers.js';
import { type Delivery, passesThrough, queryOf, type Verdict } from '../http/delivery.js';
import type { Reporter } from '../observe/reporter.js';
import { builtInStore } from '../options/engine-settings.js';
import type { ReceiverSettings } from '../options/receiver-settings.js';
import { splitEvent, usableId } from '../signature/verify-request.js';
import type { Catalog } from '../worker/catalog.js';
import { BackgroundMode } from './background-mode.js';
import { fromPayload, type Gate, type Verified } from './gate.js';
import { RouteMode } from './route-mode.js';

const PATH_FIX =
  'A request with no signature was refused. The middleware guards every request that reaches it: ' +
  "if this one was meant for another route, pass the `path` option, such as { path: '/webhooks' }.";

function asRejection(error: unknown): Rejection {
  if (error instanceof WebhookError && isRejection(error)) return error;
  return new WebhookError('internal_error', 'The receiver failed.', { cause: error }) as Rejection;
}

/** Takes a request from its first byte to its verdict: read, verify, parse, store. */
export class Intake {
  /** The events of the requests that went on to a route. */
  readonly admitted: WeakMap<object, WebhookEvent> = new WeakMap();
  readonly route: RouteMode;
  background?: BackgroundMode;
  closing = false;
  readonly #settings: ReceiverSettings;
  readonly #reporter: Reporter;
  readonly #catalog: Catalog;
  readonly #gate: Gate;

  constructor(settings: ReceiverSettings, reporter: Reporter, catalog: Catalog, gate: Gate) {
    this.#settings = settings;
    this.#reporter = reporter;
    this.#catalog = catalog;
    this.#gate = gate;
    this.route = new RouteMode(settings, reporter, catalog);
    if (catalog.hasHandlers || settings.concurrency === 0) this.#startBackground();
  }

  setHandler(handler: Handler): void {
    builtInStore(this.#settings.store, 'background mode');
    this.#catalog.setBackground(handler);
    this.#startBackground();
  }

  /** Never rejects. */
  receive(delivery: Delivery): Promise<Verdict> {
    if (passesThrough(delivery)) return Promise.resolve(this.#greet(delivery));
    // The middleware is mounted twice on the way to one route.
    if (this.admitted.has(delivery.raw as object)) return Promise.resolve({});
    return this.#reporter.telemetry.trace('webhook.receive', () => this.#receive(delivery));
  }

  refuse(error: unknown): Answer {
    const rejection = asRejection(error);
    const answer = refusal(rejection);
    this.#reporter.telemetry.annotate(rejection.code);
    this.#reporter.report('rejected', {
      code: rejection.code,
      status: answer.status,
      error: rejection,
    });
    return answer;
  }

  #startBackground(): void {
    this.background ??= new BackgroundMode(this.#settings, this.#reporter, this.#catalog);
  }

  #greet({ method, url }: Delivery): Verdict {
    const { scheme, verifyToken } = this.#settings;
    if (method !== 'GET' || !scheme.getHandshake) return {};
    try {
      const answer = scheme.getHandshake(new URLSearchParams(queryOf(url)), { verifyToken });
      return answer ? { answer } : {};
    } catch (error) {
      return { answer: this.refuse(error) };
    }
  }

  async #receive(delivery: Delivery): Promise<Verdict> {
    const { telemetry } = this.#reporter;
    const startedAt = performance.now();
    let verdict: Verdict;
    try {
      verdict = await this.#gate.pass(delivery, (verified) => this.#take(verified, startedAt));
    } catch (error) {
      verdict = { answer: this.refuse(error) };
      if (delivery.broad && asRejection(error).code === 'missing_signature')
        this.#reporter.warnOnce(PATH_FIX);
    }
    if (verdict.answer) telemetry.answered(startedAt, verdict.answer.status);
    if (verdict.admission) this.admitted.set(delivery.raw as object, verdict.admission.event);
    return verdict;
  }

  async #take(verified: Verified, startedAt: number): Promise<Verdict> {
    const { scheme, eventId } = this.#settings;
    const { event, request } = verified;
    // Chosen now, since a schema or a handler may change the payload.
    const acknowledgement = scheme.acknowledge?.(event.payload);
    const items = this.background && splitEvent(scheme, event, request);
    const wanted = (items ?? [event]).filter((item) => this.#wants(item));
    for (const item of eventId ? wanted : []) {
      item.id = usableId(await fromPayload('eventId', () => eventId?.(item))) ?? item.id;
    }

    if (this.closing) {
      throw new WebhookError('shutting_down', 'The receiver is shutting down. Try again.');
    }
    let outcome: Acknowledged = 'ignored';
    if (wanted.length > 0 && this.background) {
      outcome = await this.background.take(wanted, items !== undefined || verified.bodyIsPayload);
    } else if (wanted.length > 0) {
      const admission = await this.route.take(verified, startedAt);
      if (admission !== 'duplicate') {
        this.#reporter.telemetry.annotate('accepted', event);
        return { admission };
      }
      outcome = admission;
    }
    this.#reporter.telemetry.annotate(outcome, event);
    return { answer: acknowledgement ?? ACKNOWLEDGEMENTS[outcome] };
  }

  #wants(event: WebhookEvent): boolean {
    const wanted = this.#catalog.wants(event.type);
    if (!wanted) this.#reporter.report('ignored', { event });
    return wanted;
  }
}
