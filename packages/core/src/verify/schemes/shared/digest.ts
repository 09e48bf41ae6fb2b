import { createHmac, hash, timingSafeEqual } from 'node:crypto';

export type Encoding = 'hex' | 'base64' | 'base64url';
export const ENCODINGS: readonly Encoding[] = ['hex', 'base64', 'base64url'];

/**
 * The bytes of `text`, or `undefined` unless it is exactly how they are written.
 * `Buffer.from` alone would skip stray characters.
 */
export function decode(text: string, encoding: Encoding): Buffer | undefined {
  const bytes = Buffer.from(text, encoding);
  if (encoding === 'hex')
    return /^[\da-f]*$/i.test(text) && text.length % 2 === 0 ? bytes : undefined;
  const written = bytes.toString(encoding);
  // Node leaves base64url unpadded, and many providers pad it.
  const padded = written.padEnd(Math.ceil(written.length / 4) * 4, '=');
  return text === written || text === padded ? bytes : undefined;
}

/** Drops the entries that are broken, since one good signature is enough. */
export function decodeAll(texts: readonly string[], encoding: Encoding): Buffer[] {
  return texts.map((text) => decode(text, encoding)).filter((bytes) => bytes !== undefined);
}

/** What a signature covers, in order. Text counts as its UTF-8 bytes. */
export type Signed = readonly (string | Buffer)[];

export function sha256Hex(data: string | Buffer): string {
  return hash('sha256', data);
}

/** Whether a token's claim is the body's SHA-256, in hex or in either base64, padded or not. */
export function isHashOf(claim: unknown, body: Buffer): boolean {
  if (typeof claim !== 'string') return false;
  const digest = hash('sha256', body, 'buffer');
  return ENCODINGS.some((encoding) => decode(claim, encoding)?.equals(digest));
}

/** Compares digests, so that the time taken gives away neither the token nor its length. */
export function isOneOf(offered: string | Buffer, tokens: readonly (string | Buffer)[]): boolean {
  const digest = hash('sha256', offered, 'buffer');
  return tokens.some((token) => timingSafeEqual(digest, hash('sha256', token, 'buffer')));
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
