import { type Scheme, sign, type SignedMessage } from '@tmailr-webhook/core';
import { dialectOf, field, tryParseJson, without } from '@tmailr-webhook/core/internal';
import { privateKeyAdvice } from './keys.js';

export interface Unsigned {
  /** Bytes, or a value for the scheme to write out. */
  body: unknown;
  id?: string;
  type?: string;
}

export interface Signer {
  readonly scheme: Scheme;
  readonly secret: string;
  /** The address, for a scheme that signs it. */
  readonly url?: string;
}

/** The body without its old signing time, which `sign` would keep. */
export function unstamped(scheme: Scheme, body: Buffer): Buffer {
  const { timeField } = dialectOf(scheme);
  const payload = timeField && tryParseJson(body);
  if (!timeField || field(payload, timeField) === undefined) return body;
  return Buffer.from(JSON.stringify(without(payload, timeField)));
}

/** Throws now if the secret cannot sign, and not at the first event. */
export function signerOf(scheme: Scheme, secret: string, url?: string): Signer {
  requireUrl(scheme, url);
  try {
    sign({ scheme, secret, body: dialectOf(scheme).sample('test', {}), url: url?.split('?')[0] });
  } catch (cause) {
    const advice = privateKeyAdvice(scheme, secret);
    throw advice ? new Error(`This secret cannot sign. ${advice}`, { cause }) : cause;
  }
  return { scheme, secret, url };
}

export function requireUrl(scheme: Scheme, url: string | undefined): void {
  if (url !== undefined || !scheme.requires?.includes('url')) return;
  throw new Error(`The ${scheme.name} scheme signs the public address. Give it with --url.`);
}

export function signed(signer: Signer, event: Unsigned, now?: number): SignedMessage {
  return sign({ ...signer, ...event, now });
}
