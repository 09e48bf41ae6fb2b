import type { Http2ServerRequest } from 'node:http2';
import type { Readable } from 'node:stream';
import type { WebhookEvent } from '../../base/event.js';
import type { RequestInfo } from '../options.js';
import type { Answer } from '../../base/answers.js';
import type { Scheme, SchemeRequest } from '../../verify/schemes/scheme.js';
import { hasSignature } from '../../verify/verify-request.js';

/** @internal A request, as an adapter hands it over. */
export interface Delivery extends RequestInfo {
  method: string;
  /** Absent if it is known to have been read. */
  stream?: Readable;
  /**
   * Where a parser that ran first may have kept the bytes, best first. Adapters give a generator,
   * since some hosts parse the body when `req.body` is read, and may throw.
   */
  kept: Iterable<unknown>;
  /** How to mount the adapter so that it sees the bytes. */
  rawBodyFix: string;
  /** True where the adapter may be guarding routes that take no webhooks. */
  broad?: boolean;
  /** Whether the app has a route behind this mount. Only `.background`'s function surely has none. */
  route?: 'certain' | 'possible';
}

/** @internal The app's route is to run. Its status must be passed to `settle`. */
export interface Admission {
  event: WebhookEvent;
  /** A 2xx marks the event done, and anything else releases it. Only the first call counts. */
  settle: (status: number) => void;
  /** What the provider expects, for an adapter whose route gives no answer of its own. */
  acknowledgement: Answer;
  /** The host may freeze once it has the answer, so that must wait for `recorded`. */
  holdsAnswer: boolean;
  /** Resolves when the store has that outcome, or after `storeTimeoutMs`. */
  recorded(): Promise<void>;
}

/** @internal What an adapter does next: answer, run the route, or, with neither, pass the request on. */
export type Verdict =
  { answer: Answer; admission?: undefined } | { answer?: undefined; admission?: Admission };

const SAFE_METHODS = new Set(['GET', 'HEAD', 'OPTIONS']);

/**
 * Whether a query may hold an event's fields. Where the middleware also guards an app's pages, only
 * names like Twilio's count, which begin with a capital.
 */
function hasFields({ url, broad }: Delivery): boolean {
  const names = [...new URLSearchParams(queryOf(url)).keys()];
  return names.some((name) => !broad || /^\W*[A-Z]/.test(name));
}

/** The only requests that pass unverified: those of a safe method that can carry no event. */
export function passesThrough(delivery: Delivery, scheme: Scheme): boolean {
  const { method, headers, stream } = delivery;
  if (!SAFE_METHODS.has(method) || headers['transfer-encoding'] !== undefined) return false;
  const isSigned = () => hasSignature(scheme, headers as SchemeRequest['headers']);
  if (scheme.sendsByGet && (hasFields(delivery) || isSigned())) return false;
  if (headers['content-length'] !== undefined) return Number(headers['content-length']) === 0;
  // An HTTP/2 body needs no header to announce it.
  return (stream as Partial<Http2ServerRequest> | undefined)?.stream?.endAfterHeaders !== false;
}

/** With its `?`, or `''`. */
export function queryOf(url: string): string {
  const start = url.indexOf('?');
  return start === -1 ? '' : url.slice(start);
}
