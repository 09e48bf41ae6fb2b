// `verify --explain` searches for a change that makes a failed signature match: to the secret, the
// signature's encoding, the scheme or the body. The first that does names the cause. If none does, it
// looks in the headers for a plain HMAC of the body, which would mean a right secret and a wrong scheme.
import { createHmac } from 'node:crypto';
import {
  type Scheme,
  type SignedMessage,
  type SigningTime,
  WebhookError,
} from '@tmailr-webhook/core';
import { hasSignature, SCHEMES } from '@tmailr-webhook/core/internal';
import type { GivenSecret } from '../io/secret.js';
import { privateKeyAdvice } from '../providers/profiles.js';
import { SIGNATURE_TEXT } from '../wire/spoil.js';
import { bodyGuesses, type Cause, secretGuesses } from './guesses.js';

const ALGORITHMS = ['sha256', 'sha1', 'sha512', 'sha384'];
const ENCODINGS = ['hex', 'base64', 'base64url'] as const;
const TIMESTAMP = /\b\d{10}(?:\d{3})?\b/g;
const MAX_TIMESTAMPS = 3;

/** Says which common HMAC of this request is in one of its headers, if any is. */
function findRecipe({ headers, body }: SignedMessage, secret: string): string | undefined {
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

export interface Case extends SignedMessage {
  scheme: Scheme;
  given: GivenSecret;
  url?: string;
  now: number;
  tolerance: number;
}

interface Finding {
  causes: Cause[];
  scheme: Scheme;
  time?: SigningTime;
}

/** Above this, body and secret are guessed one at a time, so that the search stays quick. */
const MAX_PAIRED_BYTES = 256 * 1024;

/** Gives `guesses` as the causes if the signature matches, whatever the clock says. */
async function attempt(
  request: Case,
  guesses: Cause[],
  secrets: (string | Buffer)[] = request.given.accepted,
): Promise<Finding | undefined> {
  const { scheme, now, tolerance: toleranceSeconds } = request;
  // A guess also holds its value, which may be a secret.
  const causes = guesses.map(({ code, message }) => ({ code, message }));
  try {
    const keys = secrets.map((secret) => scheme.key?.(secret));
    const time = await scheme.verify(request, keys, { now, toleranceSeconds });
    return { causes, scheme, time };
  } catch (error) {
    // A scheme that checks times itself does so once the signature has matched.
    if (!(error instanceof WebhookError && error.code.startsWith('timestamp_'))) return undefined;
    const message = `${error.message} If it was captured earlier, pass --now with the time when it arrived.`;
    return { causes: [...causes, { code: 'clock', message }], scheme };
  }
}

type Attempts = Generator<Promise<Finding | undefined>>;

function* encodings(request: Case): Attempts {
  const pairs = [
    ['base64', 'hex'],
    ['hex', 'base64'],
    ['base64url', 'base64'],
  ] as const;
  for (const name of request.scheme.signatureHeaders) {
    for (const [from, to] of pairs) {
      const recode = (text: string) => Buffer.from(text, from).toString(to);
      const value = request.headers[name]?.replace(SIGNATURE_TEXT, recode) ?? '';
      const message = `The signature is right, but its encoding is ${from}, and the ${request.scheme.name} scheme takes ${to}.`;
      const headers = { ...request.headers, [name]: value };
      yield attempt({ ...request, headers }, [{ code: 'signature_encoding', message }]);
    }
  }
}

function* attempts(request: Case): Attempts {
  yield attempt(request, []);
  const secrets = request.scheme.key ? secretGuesses(request.given) : [];
  for (const secret of secrets) yield attempt(request, [secret], [secret.value]);
  yield* encodings(request);
  for (const scheme of Object.values(SCHEMES)) {
    const message = `The request is signed with the ${scheme.name} scheme. Use --scheme ${scheme.name}.`;
    yield attempt({ ...request, scheme }, [{ code: 'other_scheme', message }]);
  }
  for (const body of bodyGuesses(request.body)) {
    const changed = { ...request, body: body.value };
    yield attempt(changed, body.causes);
    if (request.body.length > MAX_PAIRED_BYTES) continue;
    for (const secret of secrets) yield attempt(changed, [...body.causes, secret], [secret.value]);
  }
}

function clockCause({ time, scheme }: Finding, { now, tolerance }: Case): Cause[] {
  if (!time) return [];
  const seconds = 'seconds' in time ? time.seconds : Math.floor(time.milliseconds / 1000);
  const age = Math.floor(now / 1000) - seconds;
  const expired = 'seconds' in time && now / 1000 > (time.expires ?? Infinity);
  if (!expired && age >= -tolerance && age <= tolerance + (scheme.graceSeconds ?? 0)) return [];
  if (seconds >= 1e11) {
    const message = 'The provider wrote its timestamp in milliseconds. It must be Unix seconds.';
    return [{ code: 'timestamp_unit', message }];
  }
  const when = `${new Date(seconds * 1000).toISOString()}, ${Math.abs(age)} seconds`;
  const message =
    age > 0
      ? `It was signed at ${when} before the clock's time. If it was captured earlier, pass --now ${seconds}. If it has just arrived, one clock is wrong or a retry was not signed afresh.`
      : `It was signed at ${when} after the clock's time. One clock is wrong, or the provider used local time for UTC.`;
  return [{ code: 'clock', message }];
}

function unexplained({ scheme, given, headers, body }: Case): Cause {
  if (!hasSignature(scheme, headers)) {
    const message =
      'No header holds a signature made with this secret. A proxy or the capture may have dropped it.';
    return { code: 'unsigned', message };
  }
  const length = Number(headers['content-length'] ?? body.length);
  if (length !== body.length && !headers['content-encoding']) {
    const message = `The body has ${body.length} bytes, and Content-Length says ${length}. It was changed or cut short after it was sent.`;
    return { code: 'body_length', message };
  }
  let suspect = "the secret is not this endpoint's";
  if (!scheme.key) suspect = "the scheme's options are not this webhook's";
  else if (privateKeyAdvice(scheme, given.secret)) {
    suspect = "the key is not the provider's public key (a private key does not verify)";
  }
  const address = scheme.requires?.includes('url')
    ? '--url is not the address that was called, '
    : '';
  const message = `No change of whitespace, JSON layout, encoding or scheme makes it match. Either ${suspect}, ${address}or the content was changed.`;
  return { code: 'unknown', message };
}

/** Why a signature fails. A cause is reported only if undoing it makes the signature match. */
export async function explain(request: Case): Promise<Cause[]> {
  for (const attempted of attempts(request)) {
    const finding = await attempted;
    if (finding) return [...finding.causes, ...clockCause(finding, request)];
  }
  const recipe = findRecipe(request, request.given.secret);
  if (!recipe) return [unexplained(request)];
  const message = `The secret is right, but this is not how the ${request.scheme.name} scheme signs: ${recipe}. hmacScheme() can describe most such providers.`;
  return [{ code: 'other_format', message }];
}
