import { hash } from 'node:crypto';
import { type Scheme, sign, type SignedMessage, verify } from '@tmailr-webhook/core';
import { isRecord, safely, tryParseJson } from '@tmailr-webhook/core/internal';
import { privateKeyAdvice, type Profile, profileOf, providerOf } from '../providers/profiles.js';
import { sampleOf } from '../providers/samples.js';

export interface Unsigned {
  body: Buffer;
  id?: string;
  type?: string;
  /** Those that signing sets take their place. */
  headers?: Record<string, string>;
}

export interface Signer {
  readonly scheme: Scheme;
  readonly secret: string;
  /** The address, for a scheme that signs it. */
  readonly url?: string;
  readonly profile: Profile;
  readonly signsTime: boolean;
}

/** Throws now if the secret cannot sign, and not at the first event. */
export function signerOf(scheme: Scheme, secret: string, url?: string): Signer {
  requireUrl(scheme, url);
  const advice = privateKeyAdvice(scheme, secret);
  const options = { scheme, secret, url: url?.split('?')[0] };
  let trial: SignedMessage;
  try {
    trial = sign({ ...options, body: sampleOf(scheme).body });
  } catch (cause) {
    throw advice ? new Error(`This secret cannot sign. ${advice}`, { cause }) : cause;
  }
  // Every scheme with a private key signs a time. For any other, verifying the trial tells. That throws
  // if a user's own scheme signs with one key and verifies with another.
  const signsTime =
    advice !== undefined || safely(() => verify({ ...options, ...trial }).signedAt) !== undefined;
  return { scheme, secret, url, profile: profileOf(scheme, secret), signsTime };
}

export function requireUrl(scheme: Scheme, url: string | undefined): void {
  if (url !== undefined || !scheme.requires?.includes('url')) return;
  throw new Error(`The ${scheme.name} scheme signs the public address. Give it with --url.`);
}

/** The address to post a body to. Twilio signs JSON by adding its hash to the query. */
export function addressFor(scheme: Scheme, url: string, body: Buffer): string {
  const needsHash = providerOf(scheme) === 'twilio' && isRecord(tryParseJson(body));
  if (!needsHash || /[?&]bodySHA256=/.test(url)) return url;
  return `${url}${url.includes('?') ? '&' : '?'}bodySHA256=${hash('sha256', body)}`;
}

export function signed(
  { scheme, secret, url: given }: Signer,
  { headers, ...event }: Unsigned,
  now?: number,
): SignedMessage {
  const url = given && addressFor(scheme, given, event.body);
  const message = sign({ scheme, secret, url, ...event, now });
  return { headers: { ...headers, ...message.headers }, body: message.body };
}
