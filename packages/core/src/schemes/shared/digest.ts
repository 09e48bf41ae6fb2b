import { createHmac, hash, timingSafeEqual } from 'node:crypto';

/** What a signature covers, in order. Text counts as its UTF-8 bytes. */
export type Signed = readonly (string | Buffer)[];

export function sha256Hex(data: string | Buffer): string {
  return hash('sha256', data);
}

/** A text secret is its UTF-8 bytes, even if it looks like hex or base64. */
export function textKey(secret: string | Buffer): Buffer {
  return typeof secret === 'string' ? Buffer.from(secret) : secret;
}

export function hmacOf(key: string | Buffer, signed: Signed, algorithm = 'sha256'): Buffer {
  const hmac = createHmac(algorithm, key);
  for (const part of signed) hmac.update(part);
  // By way of a string the bytes land in Node's pool, which is cheaper than their own allocation.
  return Buffer.from(hmac.digest('binary'), 'binary');
}

/** Hashes the body once for each key, however many signatures the request offers. */
export function hmacMatches(
  keys: readonly Buffer[],
  signed: Signed,
  signatures: readonly Buffer[],
  algorithm?: string,
): boolean {
  if (signatures.length === 0) return false;
  return keys.some((key) => {
    const expected = hmacOf(key, signed, algorithm);
    return signatures.some(
      (signature) => signature.length === expected.length && timingSafeEqual(signature, expected),
    );
  });
}
