import { hash } from 'node:crypto';
import { type SchemeName, sign, type SignedMessage } from '@tmailr-webhook/core';
import { isRecord, SCHEMES, tryParseJson } from '@tmailr-webhook/core/internal';
import { privateKeyAdvice, usesKeyPair } from './keys.js';

export interface Unsigned {
  /** Bytes, or a value for the scheme to write out. */
  body: unknown;
  id?: string;
  type?: string;
}

export interface Signer {
  readonly scheme: SchemeName;
  readonly secret: string;
  /** The address that a scheme such as `twilio` signs. */
  readonly url?: string;
}

/** Linear's timestamp is in the body, and `sign` keeps one that is there. */
export function unstamped(scheme: SchemeName, body: Buffer): Buffer {
  const payload = scheme === 'linear' && tryParseJson(body);
  if (!isRecord(payload)) return body;
  const { webhookTimestamp, ...rest } = payload;
  return Buffer.from(JSON.stringify(rest));
}

/** Twilio signs a JSON body by way of its hash in the address. Any other address is unchanged. */
export function addressFor(scheme: SchemeName, url: string, body: Buffer): string {
  if (scheme !== 'twilio' || url.includes('bodySHA256=') || !isRecord(tryParseJson(body)))
    return url;
  return `${url}${url.includes('?') ? '&' : '?'}bodySHA256=${hash('sha256', body)}`;
}

/** Throws now if the secret cannot sign, and not at the first event. */
export function signerOf(scheme: SchemeName, secret: string, url?: string): Signer {
  requireUrl(scheme, url);
  try {
    sign({ scheme, secret, body: {}, url: url?.split('?')[0] });
  } catch (cause) {
    if (!usesKeyPair(scheme, secret)) throw cause;
    throw new Error(`This secret cannot sign. ${privateKeyAdvice(scheme)}`, { cause });
  }
  return { scheme, secret, url };
}

export function requireUrl(scheme: SchemeName, url: string | undefined): void {
  if (url !== undefined || !SCHEMES[scheme].requires?.includes('url')) return;
  throw new Error(`The ${scheme} scheme signs the public address. Give it with --url.`);
}

export function signed(signer: Signer, event: Unsigned, now?: number): SignedMessage {
  return sign({ ...signer, ...event, now });
}
