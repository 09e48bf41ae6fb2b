// A delivery is one event for one endpoint. The engine stores and schedules it as it does a received
// event, with the endpoint's id as its tenant, and this is its handler.
import {
  PermanentError,
  RetryLaterError,
  type RetryOptions,
  type WebhookEvent,
} from '@tmailr-webhook/core';
import {
  type AttemptContext,
  describeError,
  labelOf,
  type Policy,
  type Reporter,
  within,
  type Work,
} from '@tmailr-webhook/core/internal';
import { refuseMisspelt } from './endpoints.js';
import { networkWords, notHttp, permanent, temporary } from './failures.js';
import { checkUrl } from './http/address.js';
import { type HttpClient, isSuccess, type Reply } from './http/client.js';
import { excerpt } from './http/excerpt.js';
import { type Endpoint, type Request, signedRequest } from './http/request.js';
import { EndpointPolicy, Observations } from './limits.js';
import type { SenderSettings } from './options.js';

const PRIVATE_FIX =
  'A delivery was refused because its endpoint is not public or not HTTPS. In development, set `allowPrivateAddresses`.';

const LEFT_OUT =
  "An endpoint's `headers` cannot set the signature, the id, the host or the framing. Those were left out.";

/** How a test delivery went. Its text is fit to show the endpoint's owner. */
export interface TestResult {
  /** The event's id. */
  id: string;
  /** Whether the endpoint answered 2xx. */
  ok: boolean;
  durationMs: number;
  /** Absent if no answer came. */
  status?: number;
  /** The start of the answer's body. */
  response?: string;
  /** Why it failed. */
  error?: string;
  /** As in a delivery's history, such as `bad_status` or `timeout`. */
  code?: string;
}

const resolverTooSlow = (): Error => new Error('`endpoints` did not answer within `timeoutMs`.');

/** What a sender's engine runs, and the limits on each endpoint. */
export class Deliveries implements Work {
  /** Rerunning lapsed deliveries one at a time would let one slow endpoint hold up the others'. */
  readonly isolatesSuspects = false;
  readonly #settings: SenderSettings;
  readonly #client: HttpClient;
  readonly #reporter: Reporter;
  readonly #hold: (endpoint: string, forMs: number) => void;
  readonly #observed = new Observations();

  constructor(
    settings: SenderSettings,
    client: HttpClient,
    reporter: Reporter,
    hold: (endpoint: string, forMs: number) => void,
  ) {
    this.#settings = settings;
    this.#client = client;
    this.#reporter = reporter;
    this.#hold = hold;
  }

  policyOf({ tenant }: { tenant: string }): Policy {
    return new EndpointPolicy(tenant, this.#settings, this.#observed);
  }

  /** One attempt: find the endpoint, sign, post, and record the answer. Throws unless it is a 2xx. */
  async run(event: WebhookEvent, context: AttemptContext): Promise<void> {
    const { timeoutMs, retry } = this.#settings;
    const id = event.tenant ?? '';
    const label = labelOf(id);
    const startedAt = performance.now();
    let hasPosted = false;
    try {
      const request = this.#prepare(await this.#find(id), event);
      this.#observed.noteRateLimit(label, request);
      // The limit was unknown when this delivery was scheduled, so it must be scheduled again under it.
      if (request.rateLimit && !context.isRateLimited) return context.handBack();

      hasPosted = true;
      const reply = await this.#post(request, id, startedAt);
      context.details = { status: reply.status, response: excerpt(reply.text, request) };
      const waitMs = askedWait(reply);
      if (waitMs > 0 && (reply.status === 429 || reply.status === 503)) this.#hold(id, waitMs);
      const failure = failureOf(reply, context.attempt, retry);
      if (failure) throw failure;
    } catch (error) {
      if (describeError(error).code === 'address_refused') this.#reporter.warnOnce(PRIVATE_FIX);
      throw error;
    } finally {
      if (performance.now() - startedAt > timeoutMs / 2) this.#observed.slow.add(label);
      else if (hasPosted) this.#observed.slow.delete(label);
    }
  }

  /** One attempt outside the queue, which no pause or limit holds back and which changes nothing. */
  async test(event: WebhookEvent): Promise<TestResult> {
    const id = event.tenant ?? '';
    const startedAt = performance.now();
    const result: TestResult = { id: event.id, ok: true, durationMs: 0 };
    try {
      const request = this.#prepare(await this.#find(id), event);
      const reply = await this.#post(request, id, startedAt);
      Object.assign(result, { status: reply.status, response: excerpt(reply.text, request) });
      const failure = failureOf(reply, 1, this.#settings.retry);
      if (failure) throw failure;
    } catch (error) {
      const { message, code } = describeError(error);
      Object.assign(result, { ok: false, error: message, code });
    }
    return { ...result, durationMs: Math.round(performance.now() - startedAt) };
  }

  async #find(id: string): Promise<Endpoint> {
    const { resolve, timeoutMs } = this.#settings;
    let found;
    try {
      found = resolve(id);
      if (typeof (found as Partial<PromiseLike<unknown>> | undefined)?.then === 'function') {
        found = await within(timeoutMs, found, resolverTooSlow);
      }
    } catch (cause) {
      this.#logCause('webhook endpoint lookup failed', id, cause);
      throw temporary('resolver_failed', 'The endpoint could not be looked up.', { cause });
    }
    if (found) return found as Endpoint;
    throw permanent('unknown_endpoint', 'There is no endpoint with this id.');
  }

  #prepare(endpoint: Endpoint, event: WebhookEvent): Request {
    let request: Request;
    try {
      refuseMisspelt(endpoint);
      request = signedRequest(endpoint, this.#settings.scheme, event);
    } catch (cause) {
      this.#logCause('webhook endpoint is invalid', event.tenant, cause);
      const message = "The endpoint's URL, secret or another of its settings cannot be used.";
      throw permanent('invalid_endpoint', message, { cause });
    }
    if (request.leavesOutHeaders) this.#reporter.warnOnce(LEFT_OUT);
    if (!this.#settings.allowPrivateAddresses) checkUrl(request.url);
    return request;
  }

  /** For what the operator must know, and the customer's history does not say. */
  #logCause(what: string, tenant: string | undefined, cause: unknown): void {
    const { name: receiver, log } = this.#settings;
    log.error?.({ receiver, tenant, err: describeError(cause) }, what);
  }

  async #post(request: Request, id: string, startedAt: number): Promise<Reply> {
    const leftMs = Math.ceil(startedAt + this.#settings.timeoutMs - performance.now());
    try {
      return await this.#client.post(request, Math.max(1, leftMs));
    } catch (error) {
      if (error instanceof PermanentError) throw error;
      const { message, code = 'request_failed' } = describeError(error);
      if (code === 'proxy_failed')
        this.#logCause('webhook proxy failed', id, (error as Error).cause);
      if (code.startsWith('HPE_')) throw notHttp();
      // A new error, since the client's own can carry the endpoint's bytes.
      throw temporary(code, networkWords(code) ?? excerpt(message, request));
    }
  }
}

const MAX_RETRY_AFTER_MS = 3_600_000;

/** The wait that `Retry-After` asks for, within the cap. NaN where it is neither seconds nor a date. */
const askedWait = ({ retryAfter }: Reply): number =>
  Math.min(parseWait(retryAfter), MAX_RETRY_AFTER_MS);

function parseWait(header = ''): number {
  const text = header.trim();
  if (/^\d+$/.test(text)) return Number(text) * 1000;
  // Every HTTP date begins with a weekday and is in GMT, though the asctime form does not say so.
  if (!/^[a-z]{3}/i.test(text)) return NaN;
  return Date.parse(/ \d{4}$/.test(text) ? `${text} GMT` : text) - Date.now();
}

/** The error that an answer amounts to, or `undefined` if the event was delivered. */
function failureOf(
  reply: Reply,
  attempt: number,
  { delaysMs, jitter }: Required<RetryOptions>,
): Error | undefined {
  const { status } = reply;
  if (isSuccess(status)) return undefined;
  const message = `The endpoint answered ${status}.${status >= 300 && status < 400 ? ' Redirects are not followed.' : ''}`;
  if (status === 410) return Object.assign(permanent('gone', message), { status });

  // `Retry-After` only lengthens a wait. Short ones would spend every attempt on a brief outage.
  const scheduled = delaysMs[attempt - 1] ?? 0;
  const asked = askedWait(reply);
  const error =
    asked > scheduled * (1 - jitter)
      ? new RetryLaterError(Math.max(asked, scheduled), message)
      : temporary('bad_status', message);
  return Object.assign(error, { code: 'bad_status', status });
}
