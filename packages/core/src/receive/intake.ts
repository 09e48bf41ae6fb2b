import { invalidOptions, WebhookError } from '../base/errors.js';
import type { WebhookEvent } from '../base/event.js';
import {
  ACKNOWLEDGEMENTS,
  type Answer,
  isRejection,
  refusal,
  type Rejection,
  writable,
} from '../base/answers.js';
import { BodyReader } from './http/body.js';
import { type Delivery, passesThrough, queryOf, type Verdict } from './http/delivery.js';
import { safely } from '../base/describe-error.js';
import type { Reporter } from '../observe/reporter.js';
import type { SchemeRequest } from '../verify/schemes/scheme.js';
import {
  hasSignature,
  missingSignature,
  splitEvent,
  type Verified,
  verifyKeyless,
  verifyRequest,
} from '../verify/verify-request.js';
import { stringifyJson } from '../base/json.js';
import { nextTurn } from '../base/time.js';
import type { BackgroundMode } from './background-mode.js';
import type { Keyring, Keys } from './keyring.js';
import { deliveredId } from './known-ids.js';
import { type Arrival, arrivalOf } from './arrival.js';
import type { ReceiverContext, ReceiverSettings } from './settings.js';
import { RouteMode } from './route-mode.js';

/** The largest body that a scheme may answer before it is verified. */
const MAX_PREFLIGHT_BYTES = 4096;

const PATH_FIX =
  'A request with no signature was refused. The middleware guards every request that reaches it: ' +
  "if this one was meant for another route, pass the `path` option, such as { path: '/webhooks' }.";

const HIDDEN_ROUTE =
  'This receiver is in background mode, so a route behind its middleware would never run. To serve a ' +
  'route as well, give that route a tmailrWebhook() with its own `name`. Otherwise mount only the ' +
  'function that `.background` returns, or use `handlers` and no `route`.';

/** A user's scheme or function can throw anything, even a `WebhookError` that cannot be read. */
function asRejection(error: unknown): Rejection {
  const isSound = safely(() => {
    if (!(error instanceof WebhookError) || !isRejection(error)) return false;
    const { code, message, hint = '', cause } = error;
    return cause !== error && [code, message, hint].every((part) => typeof part === 'string');
  });
  if (isSound) return error as Rejection;
  return new WebhookError('internal_error', 'The receiver failed.', { cause: error }) as Rejection;
}

/** Takes a request from its first byte to its verdict: read, verify, identify, store, answer. */
export class Intake {
  /** The events of the requests that went on to a route. */
  readonly admitted: WeakMap<object, WebhookEvent> = new WeakMap();
  readonly route: RouteMode;
  background?: BackgroundMode;
  calledBackground = false;
  closing = false;
  readonly #settings: ReceiverSettings;
  readonly #reporter: Reporter;
  readonly #context: ReceiverContext;
  readonly #keyring: Keyring;
  readonly #reader: BodyReader;
  readonly #warn = (message: string) => this.#reporter.warnOnce(message);
  #turn?: Promise<void>;

  constructor(context: ReceiverContext, keyring: Keyring) {
    this.#settings = context.settings;
    this.#reporter = context.reporter;
    this.#context = context;
    this.#keyring = keyring;
    this.#reader = new BodyReader(context.settings);
    this.route = new RouteMode(context);
  }

  /** Never rejects. */
  receive(delivery: Delivery): Promise<Verdict> {
    if (passesThrough(delivery, this.#settings.scheme)) {
      return Promise.resolve(this.#greet(delivery));
    }
    // The middleware is mounted twice on the way to one route.
    if (this.admitted.has(delivery.raw as object)) return Promise.resolve({});
    return this.#reporter.telemetry.trace('webhook.receive', () => this.#receive(delivery));
  }

  async #receive(delivery: Delivery): Promise<Verdict> {
    const startedAt = performance.now();
    // Route mode leaves the store alone until its first request.
    this.#context.engine?.start();
    const whose: { tenant?: string } = {};
    let verdict: Verdict;
    try {
      verdict = await this.#accept(delivery, startedAt, whose);
    } catch (error) {
      verdict = { answer: this.refuse(error, whose.tenant) };
      if (delivery.broad && asRejection(error).code === 'missing_signature')
        this.#reporter.warnOnce(PATH_FIX);
    }
    if (verdict.answer) this.#reporter.telemetry.answered(startedAt, verdict.answer.status);
    if (verdict.admission) this.admitted.set(delivery.raw as object, verdict.admission.event);
    return verdict;
  }

  /** Runs each step of a delivery. A step that throws refuses it, and `whose` then has its tenant. */
  async #accept(
    delivery: Delivery,
    startedAt: number,
    whose: { tenant?: string },
  ): Promise<Verdict> {
    const { scheme, maxBodyBytes } = this.#settings;
    const headers = delivery.headers as SchemeRequest['headers'];
    if (!hasSignature(scheme, headers)) return { answer: await this.#unsigned(delivery) };

    // Read.
    const body = await this.#reader.read(delivery, maxBodyBytes);
    try {
      const preflight = this.#preflight(delivery, body.bytes);
      if (preflight) return { answer: preflight };

      // Verify.
      await this.#endOfTurn();
      const { method } = delivery;
      const request = { method, headers, body: body.bytes, url: this.#publicUrl(delivery) };
      const finding = this.#keyring(delivery);
      const found = 'keys' in finding ? finding : await finding;
      whose.tenant = found.tenant;
      const verified = scheme.key
        ? this.#verify(request, found)
        : await verifyKeyless(this.#settings, request);
      const { event } = verified;
      const handshake =
        scheme.handshake &&
        (await scheme.handshake(event.payload, { request, keys: found.keys, warn: this.#warn }));
      if (handshake) return { answer: writable(handshake) };
      // Chosen now, since a schema or a handler may change the payload.
      const expected = scheme.acknowledge?.(event.payload);
      const acknowledgement = expected && writable(expected);

      // Identify.
      const background = this.#backgroundFor(delivery);
      if (!background) this.route.checkOptions();
      const batch = background && splitEvent(scheme, event, request);
      const bodyIsPayload = Boolean(batch) || verified.bodyIsPayload;
      const arrivals: Arrival[] = [];
      for (const one of batch ?? [verified]) {
        one.event.id = await deliveredId(this.#context, one);
        arrivals.push(arrivalOf(this.#settings, one.event, bodyIsPayload));
      }

      // Store.
      if (this.closing) {
        throw new WebhookError('shutting_down', 'The receiver is shutting down. Try again.');
      }
      const outcome = background
        ? await background.accept(arrivals)
        : await this.route.accept(arrivals[0] as Arrival, startedAt);

      // Answer, or have the app's route do so.
      this.#reporter.telemetry.annotate(typeof outcome === 'string' ? outcome : 'accepted', event);
      if (typeof outcome === 'string')
        return { answer: acknowledgement ?? ACKNOWLEDGEMENTS[outcome] };
      if (acknowledgement) outcome.acknowledgement = acknowledgement;
      return { admission: outcome };
    } finally {
      body.release();
    }
  }

  /**
   * The requests that one turn of the event loop has read go on together, so each step runs for all of them
   * while its code is in the processor's caches. In interleaved runs that saved a fifth of the app's CPU time.
   */
  #endOfTurn(): Promise<void> {
    return (this.#turn ??= nextTurn().then(() => (this.#turn = undefined)));
  }

  /** `undefined` if the delivery is for a route. `.background` may be serving another mount. */
  #backgroundFor({ route }: Delivery): BackgroundMode | undefined {
    if (this.calledBackground && route === 'certain') return undefined;
    const hidesRoute = this.calledBackground ? route === 'possible' : route === 'certain';
    if (this.background && hidesRoute) throw invalidOptions(HIDDEN_ROUTE);
    return this.background;
  }

  /** A request with no signature is refused, unless it is the provider checking that we are there. */
  async #unsigned(delivery: Delivery): Promise<Answer> {
    const { scheme } = this.#settings;
    const headers = delivery.headers as SchemeRequest['headers'];
    if (scheme.preflight && Number(headers['content-length']) <= MAX_PREFLIGHT_BYTES) {
      const body = await this.#reader.read(delivery, MAX_PREFLIGHT_BYTES);
      body.release();
      const answer = this.#preflight(delivery, body.bytes);
      if (answer) return answer;
    }
    throw missingSignature(scheme, headers);
  }

  #preflight({ method, url, headers }: Delivery, body: Buffer): Answer | undefined {
    const { scheme, verifyToken } = this.#settings;
    if (!scheme.preflight || body.length > MAX_PREFLIGHT_BYTES) return undefined;
    const query = new URLSearchParams(queryOf(url));
    const answer = scheme.preflight({
      method,
      query,
      headers: headers as SchemeRequest['headers'],
      body,
      verifyToken,
    });
    return answer && writable(answer);
  }

  #publicUrl({ headers, url, params, raw }: Delivery): string | undefined {
    const option = this.#settings.url;
    if (typeof option === 'function') return option({ headers, url, params, raw });
    return option && option + queryOf(url);
  }

  #verify(request: SchemeRequest, { keys, tenant }: Keys): Verified {
    try {
      const screened = this.#settings.scheme.screen?.(request, keys);
      if (screened) request.body = screened.body;
      const verified = verifyRequest(this.#settings, keys, request);
      // A user's own scheme might pass an empty list of keys.
      if (keys.length === 0)
        throw new WebhookError('signature_mismatch', 'The signature does not match.');
      if (tenant !== undefined) verified.event.tenant = tenant;
      // The body's bytes hold the secret, and a route's are stored.
      if (this.#settings.scheme.secretInBody) {
        verified.event.rawBody = Buffer.from(stringifyJson(verified.event.payload));
      }
      // Reported like any refusal, though the answer is for the items that passed.
      if (screened) this.refuse(screened.error, tenant);
      return verified;
    } catch (error) {
      if (keys.length === 0 && error instanceof WebhookError) {
        error.hint = 'The `secret` resolver gave no secret for this request.';
      }
      throw error;
    }
  }

  refuse(error: unknown, tenant?: string): Answer {
    const rejection = asRejection(error);
    const answer = refusal(rejection);
    const { authenticate, retryAfter } = this.#settings.scheme;
    if (authenticate && answer.status === 401) answer.headers['www-authenticate'] = authenticate;
    if (retryAfter === false) delete answer.headers['retry-after'];
    this.#reporter.telemetry.annotate(rejection.code);
    this.#reporter.report('rejected', {
      code: rejection.code,
      status: answer.status,
      error: rejection,
      ...(tenant !== undefined && { tenant }),
    });
    return answer;
  }

  #greet(delivery: Delivery): Verdict {
    try {
      const answer = this.#preflight(delivery, Buffer.alloc(0));
      return answer ? { answer } : {};
    } catch (error) {
      return { answer: this.refuse(error) };
    }
  }
}
