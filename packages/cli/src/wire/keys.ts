import { generateKeyPairSync } from 'node:crypto';
import type { SchemeName } from '@tmailr-webhook/core';

export interface KeyPair {
  privateKey: string;
  publicKey: string;
}

/** Each pair is in the forms that its scheme reads. */
export const KEY_PAIRS: Partial<Record<SchemeName, () => KeyPair>> = {
  discord() {
    const { d = '', x = '' } = generateKeyPairSync('ed25519').privateKey.export({ format: 'jwk' });
    const hex = (key: string) => Buffer.from(key, 'base64url').toString('hex');
    return { privateKey: hex(d), publicKey: hex(x) };
  },
  sendgrid() {
    const { privateKey, publicKey } = generateKeyPairSync('ec', { namedCurve: 'prime256v1' });
    return {
      privateKey: privateKey.export({ type: 'pkcs8', format: 'pem' }).toString().trim(),
      publicKey: publicKey.export({ type: 'spki', format: 'der' }).toString('base64'),
    };
  },
};

export function usesKeyPair(scheme: SchemeName, secret: string): boolean {
  return scheme in KEY_PAIRS || (scheme === 'standardWebhooks' && /^wh[ps]k_/.test(secret));
}

export function privateKeyAdvice(scheme: SchemeName): string {
  const pair =
    scheme in KEY_PAIRS
      ? `\`tmailr-webhook secret --scheme ${scheme}\` makes a pair to test with.`
      : 'The private key begins with whsk_.';
  return `The ${scheme} scheme verifies with a public key, and only its private key can sign. ${pair}`;
}
