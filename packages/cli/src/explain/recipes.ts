import { createHmac } from 'node:crypto';
import type { SignedMessage } from '@tmailr-webhook/core';

const ALGORITHMS = ['sha256', 'sha1', 'sha512', 'sha384'];
const ENCODINGS = ['hex', 'base64', 'base64url'] as const;
const TIMESTAMP = /\b\d{10}(?:\d{3})?\b/g;
const MAX_TIMESTAMPS = 3;

/** Says which common HMAC of this request is in one of its headers, if any is. */
export function findRecipe({ headers, body }: SignedMessage, secret: string): string | undefined {
  const times = [...new Set(Object.values(headers).join(' ').match(TIMESTAMP))];
  const prefixes = times
    .slice(0, MAX_TIMESTAMPS)
    .flatMap((time) =>
      ['.', ':', ''].map((joiner) => [time + joiner, `TIMESTAMP${joiner || ' and '}BODY`]),
    );

  for (const [prefix = '', covered] of [['', 'the body alone'], ...prefixes]) {
    for (const algorithm of ALGORITHMS) {
      const digest = createHmac(algorithm, secret).update(prefix).update(body).digest();
      for (const encoding of ENCODINGS) {
        const text = digest.toString(encoding).replace(/=+$/, '');
        const holds = (value: string) =>
          (encoding === 'hex' ? value.toLowerCase() : value).includes(text);
        const [name] = Object.entries(headers).find(([, value]) => holds(value)) ?? [];
        if (name)
          return `${name} holds the HMAC-${algorithm.toUpperCase()} of ${covered}, in ${encoding}`;
      }
    }
  }
  return undefined;
}
