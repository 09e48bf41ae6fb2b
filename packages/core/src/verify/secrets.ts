import { randomBytes } from 'node:crypto';
import { isUint8Array } from 'node:util/types';
import { invalidOptions } from '../base/errors.js';
import type { Scheme, SchemeMessage } from './schemes/scheme.js';

/**
 * A string (trimmed), bytes (used as they are), or a list of them during a rotation.
 * Unset entries of a list are skipped, so `[current, process.env.PREVIOUS]` is fine.
 */
export type Secret = string | Buffer | readonly (string | Buffer | undefined)[];

function cleaned(entry: unknown): string | Buffer {
  if (typeof entry === 'string') return entry.trim();
  if (entry === undefined || entry === null) return '';
  if (!isUint8Array(entry)) {
    throw invalidOptions('A secret must be a string, a Buffer, or a list of those.');
  }
  // A file that an unset variable was echoed into holds a line break, which anyone could sign with.
  const bytes = Buffer.from(entry);
  return bytes.toString().trim() === '' ? '' : bytes;
}

/** The secrets that are set. An empty one would let anyone sign, so there is at least one. */
export function secretsOf(secret: unknown): SchemeMessage['secrets'] {
  const entries: unknown[] = Array.isArray(secret) ? secret : [secret];
  const secrets = entries.map(cleaned).filter((entry) => entry.length > 0);
  if (secrets.length === 0) {
    throw invalidOptions(
      "The secret is missing or empty. Set secret to the provider's signing secret.",
    );
  }
  return secrets as [string | Buffer];
}

export function keysOf(scheme: Scheme, secret: unknown): unknown[] {
  return secretsOf(secret).map((entry) => scheme.key?.(entry));
}

/** For a scheme that finds its own keys. A secret that was ignored would seem to be checked. */
export function refuseSecret(scheme: Scheme, secret: unknown): void {
  if (secret === undefined) return;
  throw invalidOptions(`The ${scheme.name} scheme finds its own keys. Leave the secret out.`);
}

/**
 * A new secret of 256 random bits, as `whsec_` and base64. It suits every HMAC scheme but `adyen`.
 *
 * @example
 * const secret = generateSecret();
 */
export function generateSecret(): string {
  return `whsec_${randomBytes(32).toString('base64')}`;
}
