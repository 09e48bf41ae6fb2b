import { validateHeaderName, validateHeaderValue } from 'node:http';
import { unescape } from 'node:querystring';
import type {
  RateLimitOptions,
  Scheme,
  SchemeName,
  Secret,
  WebhookEvent,
} from '@tmailr-webhook/core';
import {
  demand,
  invalidOptions,
  isRecord,
  resolveRateLimit,
  resolveScheme,
  secretsOf,
  unknownOptions,
} from '@tmailr-webhook/core/internal';
import { urlOf } from './address.js';
import { basicToken } from './connect.js';

/** Where one consumer takes its webhooks. */
export interface Endpoint {
  /** A user name and password in it are sent as Basic authentication. */
  url: string | URL;
  /** A list signs with each secret, for a rotation. */
  secret: Secret;
  /** Sent with each request, and kept out of the log. They cannot replace the signature. */
  headers?: Readonly<Record<string, string | undefined>> | null;
  /** Default: the sender's. */
  scheme?: SchemeName | Scheme | null;
  /** The most requests in any window, across all processes. */
  rateLimit?: Omit<RateLimitOptions, 'per'> | null;
}

export interface Request {
  url: URL;
  headers: Record<string, string>;
  body: Buffer;
  /** Texts that must reach no record, even if the endpoint repeats them. */
  confidential: string[];
  rateLimit?: RateLimitOptions;
  /** What the endpoint gives that is not used. */
  warnings: string[];
}

const FIELDS = Object.keys({
  url: true,
  secret: true,
  headers: true,
  scheme: true,
  rateLimit: true,
} satisfies Record<keyof Endpoint, true>);

/** These say where a request goes and how its bytes are framed, which is not the endpoint's to change. */
const FRAMING =
  /^(host|content-(length|encoding)|transfer-encoding|connection|keep-alive|upgrade|expect|te|trailer|proxy-.*)$/;

/** A shorter value, like the 2 of `?v=2`, is no token, and would match anywhere. */
const MIN_TOKEN_LENGTH = 4;
/** Chat and automation services put a token in the path. A shorter part of one is a word. */
const PATH_TOKEN = /[^/]{20,}/g;
const WORDS = /^[A-Z]?[a-z]{1,15}([ ._-][A-Z]?[a-z]{1,15})*$/;
const CREDENTIAL = /token|key|secret|pass|pwd|auth|sig|code|pin|cred|session|^.$/i;

/** Whatever in a query is named like a credential, or does not read as ordinary words. */
function queryTokens({ search }: URL): string[] {
  return search
    .slice(1)
    .split('&')
    .flatMap((pair) => {
      const [name = '', ...rest] = pair.split('=');
      const [sent, value] = [rest.join('='), unescape(rest.join('=').replaceAll('+', ' '))];
      const isToken = CREDENTIAL.test(name) || !WORDS.test(value);
      return [...(isToken ? [sent, value] : []), ...(sent === '' ? [name] : [])];
    })
    .filter((token) => token.length >= MIN_TOKEN_LENGTH);
}

/** Names in lower case, and values trimmed. A value is never quoted back, since it may be a secret. */
function headersOf(given: unknown): [string, string][] {
  const isPlain = isRecord(given) && !(Symbol.iterator in given);
  demand(isPlain, 'headers', "an object, such as { 'x-api-key': key }");
  return Object.entries(given).flatMap(([name, value]): [string, string][] => {
    if (value === undefined) return [];
    try {
      const text = (value as string).trim();
      validateHeaderName(name);
      validateHeaderValue(name, text);
      return [[name.toLowerCase(), text]];
    } catch {
      throw invalidOptions('Each of `headers` must have a valid name, and one line of text.');
    }
  });
}

/** Signs an event for an endpoint, as of now. Throws `invalid_options` if the endpoint is unusable. */
export function signedRequest(
  endpoint: Endpoint,
  defaultScheme: Scheme,
  event: Pick<WebhookEvent, 'id' | 'type' | 'rawBody' | 'headers'>,
): Request {
  demand(isRecord(endpoint), 'endpoint', 'an object with `url` and `secret`');
  const url = urlOf('url', endpoint.url);
  const secrets = secretsOf(endpoint.secret);
  const scheme = endpoint.scheme ? resolveScheme(endpoint.scheme) : defaultScheme;
  const rateLimit = resolveRateLimit('rateLimit', endpoint.rateLimit ?? undefined);
  const { id, type, rawBody: body } = event;
  const address = url.origin + url.pathname + url.search;
  const signed = scheme.sign({ body, secrets, now: Date.now(), id, type, url: address });
  const fixed = { ...event.headers, ...signed.headers };

  const headers: Request['headers'] = {
    'content-type': 'application/json',
    'user-agent': 'tmailr-webhook',
    ...fixed,
  };
  const confidential = [
    ...secrets.map(String),
    ...scheme.signatureHeaders.map((name) => headers[name] ?? ''),
    ...(url.pathname.match(PATH_TOKEN) ?? []),
    ...queryTokens(url),
  ];
  const token = basicToken(url);
  if (token) {
    headers.authorization = `Basic ${token}`;
    const credentials = [url.username, url.password];
    confidential.push(token, ...credentials, ...credentials.map(unescape));
  }

  const warnings = unknownOptions(endpoint, FIELDS, 'An endpoint').map(
    (words) => `${words}, so it does nothing.`,
  );
  for (const [name, value] of endpoint.headers ? headersOf(endpoint.headers) : []) {
    const isSigned =
      scheme.signatureHeaders.includes(name) ||
      (Object.hasOwn(fixed, name) && name !== 'content-type');
    if (isSigned || FRAMING.test(name)) {
      warnings.push(
        "An endpoint's `headers` cannot set the signature, the id, the host or the framing. Those were left out.",
      );
      continue;
    }
    headers[name] = value;
    const parts = [value, value.replace(/^(Bearer|Basic|Token) +/i, '')];
    confidential.push(...parts.filter(({ length }) => length >= MIN_TOKEN_LENGTH));
  }
  return { url, headers, body: signed.body, confidential, rateLimit, warnings };
}
