// `verify` and `sign`, for a program that has a request in hand and no receiver.
import { isAnyArrayBuffer } from 'node:util/types';
import { isRecord, refuseUnknown } from '../base/checks.js';
import { invalidOptions, WebhookError } from '../base/errors.js';
import type { WebhookEvent } from '../base/event.js';
import { resolveScheme, type SchemeName } from './schemes/registry.js';
import type { Scheme, SchemeRequest, SignedMessage } from './schemes/scheme.js';
import { usableId } from './schemes/shared/fields.js';
import { keysOf, refuseSecret, type Secret, secretsOf } from './secrets.js';
import { type Verifier, verifyKeyless, verifyRequest } from './verify-request.js';
import { resolveClock, resolveTolerance } from './window.js';

/** A body before anything has parsed it. Text counts as its UTF-8 bytes. */
export type RawBody = Buffer | Uint8Array | ArrayBuffer | string;

/** The bytes of a raw body, or `undefined` for anything else. */
function bytesOf(body: unknown): Buffer | undefined {
  if (Buffer.isBuffer(body)) return body;
  if (typeof body === 'string') return Buffer.from(body);
  if (ArrayBuffer.isView(body)) return Buffer.from(body.buffer, body.byteOffset, body.byteLength);
  return isAnyArrayBuffer(body) ? Buffer.from(body) : undefined;
}

/** What `verify` and `sign` both take. */
export interface SignatureOptions {
  /** Default `'tmailr'`. */
  scheme?: SchemeName | Scheme;
  secret: Secret;
  /** The whole public address with its query, for a scheme that signs it (such as `twilio`). */
  url?: string;
  /** Unix milliseconds, or a function that returns them. Default `Date.now`. */
  now?: number | (() => number);
}

export interface VerifyOptions extends SignatureOptions {
  /** A record such as `req.headers`, with names in any case, or a fetch `Headers`. */
  headers:
    | Record<string, string | readonly string[] | undefined>
    | { forEach(visit: (value: string, name: string) => void): void };
  /** The body as it arrived, not parsed. */
  body: RawBody;
  /** How far the signed time may be from `now`, in either direction. Default 300. */
  toleranceSeconds?: number;
}

export interface VerifyAsyncOptions extends Omit<VerifyOptions, 'secret'> {
  /** Left out for a scheme that finds its own keys. */
  secret?: Secret;
}

const VERIFY_OPTIONS = ['headers', 'toleranceSeconds'];

/** Checks a call of the function `name`, whose `own` options come on top of the shared ones. */
function schemeFor(
  name: string,
  options: Omit<SignatureOptions, 'secret'>,
  own: readonly string[],
): Scheme {
  if (!isRecord(options)) throw invalidOptions('Pass one object of options, with secret and body.');
  refuseUnknown(options, ['scheme', 'secret', 'body', 'url', 'now', ...own], name);
  const scheme = resolveScheme(options.scheme);
  const { url } = options;
  if (scheme.requires?.includes('url') && !(typeof url === 'string' && URL.canParse(url))) {
    throw invalidOptions(`The ${scheme.name} scheme needs url: the whole public address.`);
  }
  return scheme;
}

/** True of nearly every `req.headers`, which then needs no copy. */
function isNormal(headers: Record<string, unknown>): headers is Record<string, string> {
  if (typeof headers.forEach === 'function') return false;
  for (const name in headers) {
    if (typeof headers[name] !== 'string' || name !== name.toLowerCase()) return false;
  }
  return true;
}

/** Lower-cases names and joins repeated headers, as node:http does. */
function normalised(headers: unknown): SchemeRequest['headers'] {
  if (!isRecord(headers)) throw invalidOptions('headers must be a record or a Headers object.');
  if (isNormal(headers)) return headers;
  const result: SchemeRequest['headers'] = {};
  const add = (value: unknown, name: string) => {
    const text = Array.isArray(value) ? value.join(', ') : value;
    if (typeof text !== 'string' && typeof text !== 'number') return;
    const key = name.toLowerCase();
    const earlier = result[key];
    result[key] = typeof earlier === 'string' ? `${earlier}, ${text}` : String(text);
  };
  if (typeof headers.forEach === 'function') (headers as unknown as Headers).forEach(add);
  else for (const name of Object.keys(headers)) add(headers[name], name);
  return result;
}

function verifierFor(scheme: Scheme, options: VerifyAsyncOptions): Verifier {
  const toleranceSeconds = resolveTolerance(options.toleranceSeconds);
  return { scheme, toleranceSeconds, now: resolveClock(options.now) };
}

function requestOf(options: VerifyAsyncOptions): SchemeRequest {
  const headers = normalised(options.headers);
  const body = bytesOf(options.body);
  if (body) return { headers, body, url: options.url };
  throw new WebhookError('raw_body_unavailable', 'The raw body is needed, not a parsed one.', {
    hint: 'Pass the bytes or text that arrived. Serialising a parsed body does not restore them.',
  });
}

/**
 * Returns the event of a signed request, or throws a `WebhookError`. It does not deduplicate,
 * and does not check the payload's shape: `Payload` is your own claim.
 *
 * @example
 * const event = verify({ scheme: 'stripe', secret, headers: req.headers, body: rawBody });
 */
export function verify<Payload = unknown>(options: VerifyOptions): WebhookEvent<string, Payload> {
  const scheme = schemeFor('verify', options, VERIFY_OPTIONS);
  if (!scheme.key) {
    throw invalidOptions(
      `The ${scheme.name} scheme may have to fetch its keys, and verify() is synchronous. Use verifyAsync().`,
    );
  }
  const keys = keysOf(scheme, options.secret);
  const { event } = verifyRequest(verifierFor(scheme, options), keys, requestOf(options));
  return event as WebhookEvent<string, Payload>;
}

/**
 * As `verify`, and also for a scheme that fetches its keys. Make that scheme once, since it keeps them.
 *
 * @example
 * const event = await verifyAsync({ scheme: paypal, headers: req.headers, body: rawBody });
 */
export async function verifyAsync<Payload = unknown>(
  options: VerifyAsyncOptions,
): Promise<WebhookEvent<string, Payload>> {
  const scheme = schemeFor('verifyAsync', options, VERIFY_OPTIONS);
  if (scheme.key) return verify(options as VerifyOptions);
  refuseSecret(scheme, options.secret);
  const { event } = await verifyKeyless(verifierFor(scheme, options), requestOf(options));
  return event as WebhookEvent<string, Payload>;
}

export interface SignOptions extends SignatureOptions {
  /** Bytes or text, signed as they are, or any other value, which is written as JSON. */
  body: unknown;
  /** For a scheme that sends the id beside the payload. Default: a random one. */
  id?: string;
  /** For a scheme that sends the type in a header (such as `github`). */
  type?: string;
}

function jsonOf(value: unknown): Buffer {
  try {
    return Buffer.from(JSON.stringify(value));
  } catch {
    throw invalidOptions('body must be bytes, a string, or a value that JSON can hold.');
  }
}

/**
 * Signs a body as the scheme's provider would. Send the body that is returned: some schemes add to it.
 * Where a receiver's secret is a public key, `secret` here is the private one. A list signs with
 * each secret if the scheme has room for several signatures, and otherwise with the first.
 *
 * @example
 * const { headers, body } = sign({ secret, body: { id: 'evt_1', type: 'message.received' } });
 */
export function sign(options: SignOptions): SignedMessage {
  const scheme = schemeFor('sign', options, ['id', 'type']);
  const { id, type, url } = options;
  if (id !== undefined && usableId(id) === undefined) {
    throw invalidOptions('id must be a string that is not blank.');
  }
  if (type !== undefined && typeof type !== 'string')
    throw invalidOptions('type must be a string.');

  const bytes = bytesOf(options.body);
  const { headers, body } = scheme.sign({
    body: bytes ?? jsonOf(options.body),
    payload: bytes ? undefined : options.body,
    secrets: secretsOf(options.secret),
    now: resolveClock(options.now)(),
    id: usableId(id),
    type,
    url,
  });
  return { headers: { 'content-type': 'application/json', ...headers }, body };
}
