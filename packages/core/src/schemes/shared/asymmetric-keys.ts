import { createPrivateKey, createPublicKey, type KeyObject } from 'node:crypto';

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
