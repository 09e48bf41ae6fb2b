import { createPrivateKey, createPublicKey, type KeyObject, sign, verify } from 'node:crypto';
import { invalidOptions } from '../../../base/errors.js';
import { decode, type Encoding } from './digest.js';
import type { Signing } from './provider.js';
import { header, mismatch, readTime, writeTime } from './reading.js';

const ED25519_KEY_BYTES = 32;
/** The PKCS #8 bytes that precede an Ed25519 seed (RFC 8410). */
const ED25519_PKCS8_PREFIX = Buffer.from('302e020100300506032b657004220420', 'hex');

// Each of these gives `undefined` for a key of the wrong form, and the scheme names the right one.

export function ed25519PublicKey(bytes: Buffer | undefined): KeyObject | undefined {
  if (bytes?.length !== ED25519_KEY_BYTES) return undefined;
  const key = { kty: 'OKP', crv: 'Ed25519', x: bytes.toString('base64url') };
  return createPublicKey({ key, format: 'jwk' });
}

export function ed25519PrivateKey(seed: Buffer | undefined): KeyObject | undefined {
  if (seed?.length !== ED25519_KEY_BYTES) return undefined;
  const key = Buffer.concat([ED25519_PKCS8_PREFIX, seed]);
  return createPrivateKey({ key, format: 'der', type: 'pkcs8' });
}

function p256(load: () => KeyObject): KeyObject | undefined {
  try {
    const key = load();
    return key.asymmetricKeyDetails?.namedCurve === 'prime256v1' ? key : undefined;
  } catch {
    return undefined;
  }
}

export function p256PrivateKey(pem: string | Buffer): KeyObject | undefined {
  return p256(() => createPrivateKey(pem));
}

// Reading a P-256 key costs more than a verification, and a resolver supplies one per request.
const MAX_REMEMBERED_KEYS = 1000;
const p256Keys = new Map<string, KeyObject>();

/** Takes SPKI in base64, with or without PEM's framing. */
export function p256PublicKey(text: string): KeyObject | undefined {
  const known = p256Keys.get(text);
  if (known) return known;
  const der = Buffer.from(text.replace(/-----(BEGIN|END) PUBLIC KEY-----/g, ''), 'base64');
  const key = p256(() => createPublicKey({ key: der, format: 'der', type: 'spki' }));
  if (!key) return undefined;
  if (p256Keys.size >= MAX_REMEMBERED_KEYS) p256Keys.clear();
  p256Keys.set(text, key);
  return key;
}

/** For `sign`, where the receiver fetches the public half. */
export function pemPrivateKey(scheme: string, pem: string | Buffer): KeyObject {
  try {
    return createPrivateKey(pem);
  } catch {
    throw invalidOptions(`To sign as ${scheme}, the secret must be a private key in PEM.`);
  }
}

/** Throws `signature_mismatch` unless `signature` is the key's RSA signature, in base64. */
export function checkRsa(key: KeyObject, digest: string, text: string, signature: string): void {
  const bytes = decode(signature, 'base64');
  const isRsa = key.asymmetricKeyType === 'rsa';
  if (!bytes) throw mismatch('The signature is not written in base64.');
  if (isRsa && verify(digest, Buffer.from(text), key, bytes)) return;
  throw mismatch("Either the scheme's options are not this webhook's, or the request was changed.");
}

interface KeyForm {
  read(text: string): KeyObject | undefined;
  /** The error for a secret that `read` does not take. */
  expected: string;
}

interface PublicKeyFormat {
  header: string;
  timestampHeader: string;
  /** `null` for Ed25519, which has its own. */
  digest: 'sha256' | null;
  encoding: Encoding;
  publicKey: KeyForm;
  privateKey: KeyForm;
}

function load(form: KeyForm, secret: string | Buffer): KeyObject {
  const key = form.read(secret.toString().trim());
  if (!key) throw invalidOptions(form.expected);
  return key;
}

/** The signing half of a scheme that signs its timestamp and body with a private key. */
export function publicKeyScheme(format: PublicKeyFormat): Signing<KeyObject> {
  const { header: name, timestampHeader, digest, encoding } = format;
  const signed = (t: string, body: Buffer) => Buffer.concat([Buffer.from(t), body]);
  return {
    signatureHeaders: [name],
    key: (secret) => load(format.publicKey, secret),

    verify({ headers, body }, keys) {
      const t = header(headers, timestampHeader);
      const time = readTime(t, timestampHeader);
      const signature = decode(header(headers, name), encoding);
      if (!signature) throw mismatch(`The signature is not written in ${encoding}.`);
      const data = signed(t, body);
      if (keys.some((key) => verify(digest, data, key, signature))) return time;
      throw mismatch(
        "Either the public key is not this provider's, or the body was changed on its way here.",
      );
    },

    sign({ body, secrets: [secret], now }) {
      const t = writeTime(now);
      const signature = sign(digest, signed(t, body), load(format.privateKey, secret));
      return { headers: { [name]: signature.toString(encoding), [timestampHeader]: t }, body };
    },
  };
}
