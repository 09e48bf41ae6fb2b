import type { SchemeName, SignedMessage } from '@tmailr-webhook/core';
import { isRecord, SCHEMES, tryParseJson } from '@tmailr-webhook/core/internal';

// Requests that a correct endpoint refuses. Each is wrong in one way alone, and still parses.

interface MailgunBody {
  signature: { token: string; signature: string };
}

/** A signature in hex or base64, inside a header that may hold other things. */
export const SIGNATURE_TEXT: RegExp = /[\w+/-]{26,}={0,2}/g;

const withJson = (message: SignedMessage, payload: unknown): SignedMessage => ({
  ...message,
  body: Buffer.from(JSON.stringify(payload)),
});

/** Mailgun alone has no signature header. */
const headerOf = (scheme: SchemeName) => SCHEMES[scheme].signatureHeaders[0];

function withMailgun(message: SignedMessage, change: (block: MailgunBody['signature']) => object) {
  const { signature, ...rest } = tryParseJson(message.body) as MailgunBody;
  return withJson(message, { ...rest, signature: { ...signature, ...change(signature) } });
}

export function signatureOf(scheme: SchemeName, { headers, body }: SignedMessage): string {
  const header = headerOf(scheme);
  if (!header) return (tryParseJson(body) as MailgunBody).signature.signature;
  return headers[header]?.match(SIGNATURE_TEXT)?.[0] ?? '';
}

export function unsigned(scheme: SchemeName, message: SignedMessage): SignedMessage {
  const header = headerOf(scheme);
  if (!header)
    return withJson(message, { ...(tryParseJson(message.body) as object), signature: undefined });
  const { [header]: _signature, ...headers } = message.headers;
  return { ...message, headers };
}

/** Changes a value that is signed, so that an endpoint which re-serialises must notice too. */
export function tampered(scheme: SchemeName, message: SignedMessage): SignedMessage {
  if (!headerOf(scheme)) return withMailgun(message, ({ token }) => ({ token: `${token}0` }));
  const payload = tryParseJson(message.body);
  const mark = { tampered: true };
  if (isRecord(payload)) return withJson(message, { ...payload, tampered: !payload.tampered });
  if (Array.isArray(payload)) return withJson(message, [...(payload as unknown[]), mark]);
  return { ...message, body: Buffer.concat([message.body, Buffer.from('&tampered=true')]) };
}

/** Eight characters fewer are still good hex and good base64. */
export function cutShort(scheme: SchemeName, message: SignedMessage): SignedMessage {
  const header = headerOf(scheme);
  const cut = (text = '') => text.slice(0, -8);
  if (!header) return withMailgun(message, ({ signature }) => ({ signature: cut(signature) }));
  return { ...message, headers: { ...message.headers, [header]: cut(message.headers[header]) } };
}

/** Far enough past the window that a little clock skew does not bring it back in. */
const MARGIN_SECONDS = 300;

export function staleTime(scheme: SchemeName, tolerance: number): number {
  return Date.now() - (tolerance + (SCHEMES[scheme].graceSeconds ?? 0) + MARGIN_SECONDS) * 1000;
}

export function futureTime(tolerance: number): number {
  return Date.now() + (tolerance + MARGIN_SECONDS) * 1000;
}
