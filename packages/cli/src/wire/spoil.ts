// Makes requests that a correct endpoint refuses. Each is wrong in one way alone, and still parses. A
// request's "proof" is the header or the field of its body that holds the signature, perhaps among other things.
import type { Scheme, SignedMessage } from '@tmailr-webhook/core';
import { editJson, isRecord, listOf, tryParseJson, valueAt } from '@tmailr-webhook/core/internal';
import { profileOf } from '../providers/profiles.js';
import { bodyWithId, newId } from './events.js';
import type { Signer } from './signer.js';

/** A signature in hex or base64, inside a header that may hold other things. */
export const SIGNATURE_TEXT: RegExp = /[\w+/-]{26,}={0,2}/g;

const withJson = (message: SignedMessage, payload: unknown): SignedMessage => ({
  ...message,
  body: Buffer.from(JSON.stringify(payload)),
});

const headerOf = (scheme: Scheme, { headers }: SignedMessage) =>
  scheme.signatureHeaders.find((name) => name in headers);

/** The header that holds the signature, or else the body's field. */
function proofOf(scheme: Scheme, message: SignedMessage): string {
  const header = headerOf(scheme, message);
  const { signatureAt = '' } = profileOf(scheme);
  const proof = header ? message.headers[header] : valueAt(tryParseJson(message.body), signatureAt);
  return typeof proof === 'string' ? proof : '';
}

/** The message with `change` made to the header or the field that holds its signature. */
export function withProof(
  scheme: Scheme,
  message: SignedMessage,
  change: (proof: string) => string,
): SignedMessage {
  const header = headerOf(scheme, message);
  const proof = change(proofOf(scheme, message));
  if (header) return { ...message, headers: { ...message.headers, [header]: proof } };
  const { signatureAt = 'signature' } = profileOf(scheme);
  return { ...message, body: editJson(message.body, { [signatureAt]: proof }) };
}

/** The signature alone. It is the last run that looks like one, since a JWT begins with two that are not. */
export function signatureOf(scheme: Scheme, message: SignedMessage): string {
  return proofOf(scheme, message).match(SIGNATURE_TEXT)?.at(-1) ?? '';
}

export function unsigned(scheme: Scheme, message: SignedMessage): SignedMessage {
  const header = headerOf(scheme, message);
  if (!header) {
    // The field goes, with all that it holds.
    const name = profileOf(scheme).signatureAt?.split('.').at(-1) ?? 'signature';
    const kept = (key: string, value: unknown) => (key === name ? undefined : value);
    return { ...message, body: Buffer.from(JSON.stringify(tryParseJson(message.body), kept)) };
  }
  const { [header]: _signature, ...headers } = message.headers;
  return { ...message, headers };
}

/** Changes one character, clear of any padding, to one that is as good in hex as in base64. */
export function altered(proof: string): string {
  const at = Math.max(proof.length - 6, proof.lastIndexOf(' ') + 1);
  return proof.slice(0, at) + (proof[at] === '0' ? '1' : '0') + proof.slice(at + 1);
}

/**
 * Changes a value that is signed, so that an endpoint which re-serialises must notice too.
 * Where nothing of the body is, it changes the signature.
 */
export function tampered({ scheme, profile }: Signer, message: SignedMessage): SignedMessage {
  const { covers } = profile;
  if (covers === 'nothing') return withProof(scheme, message, altered);
  const payload = tryParseJson(message.body);
  const items = listOf(payload);
  if (items) return withJson(message, [...items, { tampered: true }]);
  if (!isRecord(payload)) {
    return { ...message, body: Buffer.concat([message.body, Buffer.from('&tampered=true')]) };
  }
  if (covers === 'values') return { ...message, body: bodyWithId(profile, message.body, newId()) };
  return withJson(message, { ...payload, tampered: !payload.tampered });
}

/** Drops eight characters of the signature, which leaves it valid as hex and as base64. */
export function cutShort(scheme: Scheme, message: SignedMessage): SignedMessage {
  return withProof(scheme, message, (proof) => proof.slice(0, -8));
}

/** Far enough past the window that a little clock skew does not bring it back in. */
const MARGIN_SECONDS = 300;

export function staleTime({ graceSeconds = 0 }: Scheme, tolerance: number): number {
  return Date.now() - (tolerance + graceSeconds + MARGIN_SECONDS) * 1000;
}

export function futureTime(tolerance: number): number {
  return Date.now() + (tolerance + MARGIN_SECONDS) * 1000;
}
