import { hmacMatches, type Signed } from './digest.js';
import { decodeAll, type Encoding } from './encoding.js';
import { mismatch } from './failures.js';

const SECRET_MISTAKES: readonly (readonly [RegExp, string])[] = [
  [
    /^([srp]k_(live|test)_|xox[a-z]-|xapp-|gh[opsu]_|github_pat_|shpat_|lin_api_|pdl_[a-z]+_apikey_)/,
    "The secret has the form of an API key or token. Use the webhook's signing secret.",
  ],
  [
    /^(wh[ps]k_|-----BEGIN )/,
    'The secret has the form of a public or private key, but this scheme takes a shared secret.',
  ],
  [/^(["']).*\1$/s, 'The secret is wrapped in quotation marks, which count as part of it.'],
  [/\n$/, 'The secret is a Buffer that ends in a line break. Only a string is trimmed.'],
];

/** Names a likely mistake in the secrets, and never quotes them. */
export function secretMistake(keys: readonly Buffer[]): string | undefined {
  const secrets = keys.map((key) => key.toString('latin1'));
  return SECRET_MISTAKES.find(([form]) => secrets.some((secret) => form.test(secret)))?.[1];
}

/** Throws `signature_mismatch` unless one of the keys made one of the signatures. */
export function checkHmac(
  keys: readonly Buffer[],
  signed: Signed,
  offered: readonly string[],
  encoding: Encoding,
  algorithm?: string,
): void {
  const signatures = decodeAll(offered, encoding);
  if (hmacMatches(keys, signed, signatures, algorithm)) return;
  if (signatures.length === 0) throw mismatch(`The signature is not written in ${encoding}.`);
  throw mismatch(
    secretMistake(keys) ??
      "Either the secret is not this endpoint's, or the body was changed on its way here.",
  );
}
