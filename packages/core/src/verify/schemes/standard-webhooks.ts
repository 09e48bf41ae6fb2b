import { type KeyObject, randomUUID, sign, verify } from 'node:crypto';
import { invalidOptions } from '../../base/errors.js';
import type { Scheme, SchemeRequest } from './scheme.js';
import { decodeAll, hmacMatches, hmacOf } from './shared/digest.js';
import { field, usableId } from './shared/fields.js';
import { ed25519PrivateKey, ed25519PublicKey } from './shared/public-keys.js';
import {
  hasHeader,
  header,
  labelled,
  malformed,
  mismatch,
  readTime,
  writeTime,
} from './shared/reading.js';

/** An HMAC key checks only `v1` entries, and a public key only `v1a`. The request has no say. */
export type StandardKey = Buffer | KeyObject;
type Key = StandardKey;

const ED25519_SIGNATURE_BYTES = 64;
/** Each check hashes the whole body again, so a request may not ask for any number of them. */
const MAX_ED25519_SIGNATURES = 16;

/** The text that each HMAC key was decoded from. It only informs the hint. */
const secretTexts = new WeakMap<Key, string>();

const TEXT_AS_KEY = 'pass `Buffer.from(secret)` as the secret.';

/** A secret's padding is optional, unlike a signature's. */
function secretBytes(text: string): Buffer | undefined {
  return /^[A-Za-z\d+/]{2,}={0,2}$/.test(text) ? Buffer.from(text, 'base64') : undefined;
}

function readKey(secret: string | Buffer, prefix: 'whpk_' | 'whsk_'): Key {
  let key: Key | undefined;
  if (typeof secret !== 'string') {
    // As an HMAC key, the text of a public key would let anyone sign.
    key = secret.includes('whpk_') ? undefined : secret;
  } else if (secret.startsWith(prefix)) {
    const read = prefix === 'whpk_' ? ed25519PublicKey : ed25519PrivateKey;
    key = read(secretBytes(secret.slice(prefix.length)));
  } else {
    key = secretBytes(secret.replace(/^whsec_/, ''));
    if (key) secretTexts.set(key, secret);
  }
  if (key) return key;
  throw invalidOptions(
    `A standardWebhooks secret here is a string: whsec_ and base64, or ${prefix} and a 32-byte Ed25519 key in base64. ` +
      `If the provider uses the secret's text as its key, ${TEXT_AS_KEY}`,
  );
}

/** Svix sends the same headers under its own name. */
function standardHeader({ headers }: SchemeRequest, name: string): string {
  return header(headers, `${hasHeader(headers, 'webhook-signature') ? 'webhook' : 'svix'}-${name}`);
}

const joined = (prefix: string, body: Buffer) => Buffer.concat([Buffer.from(prefix), body]);

function signedBy(key: Key, prefix: string, body: Buffer, entries: string[]): boolean {
  if (Buffer.isBuffer(key)) {
    return hmacMatches([key], [prefix, body], decodeAll(labelled(entries, 'v1,'), 'base64'));
  }
  const data = joined(prefix, body);
  return decodeAll(labelled(entries, 'v1a,'), 'base64')
    .filter((signature) => signature.length === ED25519_SIGNATURE_BYTES)
    .slice(0, MAX_ED25519_SIGNATURES)
    .some((signature) => verify(null, data, key, signature));
}

function mismatchHint(
  keys: readonly Key[],
  entries: string[],
  matches: (key: Key) => boolean,
): string {
  const texts = keys.flatMap((key) => secretTexts.get(key) ?? []);
  if (texts.some((text) => matches(Buffer.from(text)))) {
    return `The provider uses the secret's text as its key, without decoding it, so ${TEXT_AS_KEY}`;
  }
  const checks = (key: Key) => labelled(entries, Buffer.isBuffer(key) ? 'v1,' : 'v1a,').length > 0;
  return keys.some(checks)
    ? "Either the secret is not this endpoint's, or the id or body was changed on its way here."
    : 'No entry is of the kind that the secret checks: v1 for whsec_, and v1a for whpk_.';
}

export const standardKey = (secret: string | Buffer): Key => readKey(secret, 'whpk_');

export const standardWebhooks: Scheme<Key> = {
  name: 'standardWebhooks',
  signatureHeaders: ['webhook-signature', 'svix-signature'],
  // The specification tells providers to heed the header, and their own waits are far longer.
  retryAfter: false,
  key: standardKey,

  verify(request, keys) {
    const entries = standardHeader(request, 'signature').split(' ');
    if (!entries.some((entry) => entry.includes(','))) {
      throw malformed('The signature header needs an entry such as v1,SIGNATURE.');
    }
    const id = usableId(standardHeader(request, 'id'));
    if (id === undefined) throw malformed('The webhook-id (or svix-id) header is missing.');
    const t = standardHeader(request, 'timestamp');
    const time = readTime(t, 'webhook-timestamp (or svix-timestamp)');
    const matches = (key: Key) => signedBy(key, `${id}.${t}.`, request.body, entries);
    if (keys.some(matches)) return time;
    throw mismatch(mismatchHint(keys, entries, matches));
  },

  identify: (payload, request) => ({
    id: standardHeader(request, 'id'),
    type: field(payload, 'type'),
  }),

  sign({ body, secrets, now, id = `msg_${randomUUID()}` }) {
    const t = writeTime(now);
    const prefix = `${id}.${t}.`;
    const entries = secrets.map((secret) => {
      const key = readKey(secret, 'whsk_');
      return Buffer.isBuffer(key)
        ? `v1,${hmacOf(key, [prefix, body]).toString('base64')}`
        : `v1a,${sign(null, joined(prefix, body), key).toString('base64')}`;
    });
    const signature = entries.join(' ');
    return {
      headers: { 'webhook-id': id, 'webhook-timestamp': t, 'webhook-signature': signature },
      body,
    };
  },
};
