import { unescape } from 'node:querystring';
import type { Scheme, WebhookEvent } from '@tmailr-webhook/core';
import { demand, isRecord, secretsOf } from '@tmailr-webhook/core/internal';
import type { Endpoint } from '../endpoints.js';

export interface Request {
  url: URL;
  headers: Record<string, string>;
  body: Buffer;
  /** Texts that must reach no record, even if the endpoint repeats them. */
  confidential: string[];
}

/** A shorter value in a query, like the 2 of `?v=2`, is no token, and would match anywhere. */
const MIN_TOKEN_LENGTH = 4;
/** Chat and automation services put a token in the path. A shorter part of one is a word. */
const PATH_TOKEN = /[^/]{20,}/g;

function urlOf(value: string | URL): URL {
  let url: URL | undefined;
  try {
    url = new URL(value);
  } catch {
    // Node's error holds the input, which may hold a password.
  }
  demand(url?.protocol === 'https:' || url?.protocol === 'http:', 'url', 'a full https:// address');
  return url;
}

function queryTexts({ search, searchParams }: URL): string[] {
  if (search === '') return [];
  const parts = [...search.slice(1).split(/[&=]/), ...searchParams.values()];
  return [search, ...parts.filter((part) => part.length >= MIN_TOKEN_LENGTH)];
}

/** Signs an event for an endpoint, as of now. Throws `invalid_options` if the endpoint is unusable. */
export function signedRequest(
  endpoint: Endpoint,
  scheme: Scheme,
  { id, type, rawBody }: Pick<WebhookEvent, 'id' | 'type' | 'rawBody'>,
): Request {
  demand(isRecord(endpoint), 'endpoint', 'an object with `url` and `secret`');
  const url = urlOf(endpoint.url);
  const secrets = secretsOf(endpoint.secret);
  const address = url.origin + url.pathname + url.search;
  const signed = scheme.sign({ body: rawBody, secrets, now: Date.now(), id, type, url: address });
  const headers: Request['headers'] = {
    'content-type': 'application/json',
    'user-agent': 'tmailr-webhook',
    ...signed.headers,
  };
  const confidential = [
    ...secrets.map(String),
    ...scheme.signatureHeaders.map((name) => headers[name] ?? ''),
    ...(url.pathname.match(PATH_TOKEN) ?? []),
    ...queryTexts(url),
  ];
  if (url.username !== '' || url.password !== '') {
    const credentials = [unescape(url.username), unescape(url.password)];
    const token = Buffer.from(credentials.join(':')).toString('base64');
    headers.authorization = `Basic ${token}`;
    confidential.push(token, ...credentials, url.username, url.password);
  }
  return { url, headers, body: signed.body, confidential };
}
