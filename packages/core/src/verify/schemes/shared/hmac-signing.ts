// Checking an HMAC, and the two ways in which providers put one in a header.
import type { SchemeRequest, SigningTime } from '../scheme.js';
import { decodeAll, type Encoding, hmacMatches, hmacOf, type Signed, textKey } from './digest.js';
import type { Signing } from './provider.js';
import {
  hasHeader,
  header,
  labelled,
  malformed,
  mismatch,
  readTime,
  type TimeUnit,
  writeTime,
} from './reading.js';

interface HmacFormat {
  encoding: Encoding;
  /** Default `'sha256'`. */
  algorithm?: string;
  /** How the provider's secrets begin. It only informs the hint. */
  secretPrefix?: string;
  /** Whether the signature covers the `url` option, which is then the first suspect. */
  signsUrl?: boolean;
}

const API_KEY =
  /^([srp]k_(live|test)_|xox[a-z]-|xapp-|gh[opsu]_|github_pat_|shpat_|lin_api_|pdl_[a-z]+_apikey_)/;

const SECRET_MISTAKES: readonly (readonly [RegExp, string])[] = [
  [
    /^(wh[ps]k_|-----BEGIN )/,
    'The secret has the form of a public or private key, but this scheme takes a shared secret.',
  ],
  [/^(["']).*\1$/s, 'The secret is wrapped in quotation marks, which count as part of it.'],
  [/\n$/, 'The secret is a Buffer that ends in a line break. Only a string is trimmed.'],
];

/** Names a likely mistake in the secrets, and never quotes them. */
export function secretMistake(keys: readonly Buffer[], prefix = ''): string | undefined {
  const secrets = keys.map((key) => key.toString('latin1'));
  // Some providers do sign with their API key, and give its prefix.
  const isExpected = (secret: string) => prefix !== '' && secret.startsWith(prefix);
  if (secrets.some((secret) => API_KEY.test(secret) && !isExpected(secret))) {
    return "The secret has the form of an API key or token. Use the webhook's signing secret.";
  }
  const known = SECRET_MISTAKES.find(([form]) => secrets.some((secret) => form.test(secret)));
  if (known) return known[1];
  if (secrets.every((secret) => secret.startsWith(prefix))) return undefined;
  return `The secret does not begin with ${prefix}, as this provider's do. The prefix is part of it.`;
}

/** Throws `signature_mismatch` unless one of the keys made one of the signatures. */
export function checkHmac(
  keys: readonly Buffer[],
  signed: Signed,
  offered: readonly string[],
  { encoding, algorithm, secretPrefix, signsUrl }: HmacFormat,
): void {
  const signatures = decodeAll(offered, encoding);
  if (hmacMatches(keys, signed, signatures, algorithm)) return;
  if (signatures.length === 0) throw mismatch(`The signature is not written in ${encoding}.`);
  const address = signsUrl ? 'the url option is not exactly the address that was called, ' : '';
  throw mismatch(
    secretMistake(keys, secretPrefix) ??
      `Either ${address}the secret is not this endpoint's, or the body was changed on its way here.`,
  );
}

/** Its `verify` is synchronous, so that a scheme can build on it. */
interface HmacSigning extends Signing<Buffer> {
  verify(request: SchemeRequest, keys: readonly Buffer[]): SigningTime | undefined;
}

/** By default, the HMAC-SHA256 of the body in hex. */
interface HeaderHmacFormat extends Partial<HmacFormat> {
  header: string;
  /** Read where `header` is absent. */
  otherHeader?: string;
  /** Text that must precede the signature. */
  prefix?: string;
  /** Text that may, and that `sign` leaves out. */
  optionalPrefix?: string;
  timestampHeader?: string;
  unit?: TimeUnit;
  /** `t` is the timestamp exactly as sent. */
  signed?: (parts: { t: string; url: string; body: Buffer }) => Signed;
}

/** One header holds one HMAC. */
export function headerHmac(format: HeaderHmacFormat): HmacSigning {
  const { header: name, otherHeader, prefix = '', optionalPrefix, timestampHeader, unit } = format;
  const { encoding = 'hex', algorithm, secretPrefix, signsUrl } = format;
  const { signed = ({ body }) => [body] } = format;
  const hmacFormat = { encoding, algorithm, secretPrefix, signsUrl };

  function withoutPrefix(value: string): string {
    if (optionalPrefix && value.startsWith(optionalPrefix)) {
      return value.slice(optionalPrefix.length);
    }
    if (value.startsWith(prefix)) return value.slice(prefix.length);
    throw malformed(`${name} must begin with ${prefix}`);
  }

  return {
    signatureHeaders: otherHeader ? [name, otherHeader] : [name],
    ...(signsUrl && { requires: ['url'] }),
    key: textKey,

    verify({ headers, body, url = '' }, keys) {
      const source = otherHeader && !hasHeader(headers, name) ? otherHeader : name;
      const offered = withoutPrefix(header(headers, source));
      const t = timestampHeader ? header(headers, timestampHeader) : '';
      const time = timestampHeader ? readTime(t, timestampHeader, unit) : undefined;
      checkHmac(keys, signed({ t, url, body }), [offered], hmacFormat);
      return time;
    },

    sign({ body, secrets: [secret], now, url = '' }) {
      const t = writeTime(now, unit);
      const signature = hmacOf(secret, signed({ t, url, body }), algorithm).toString(encoding);
      const headers = { [name]: prefix + signature };
      if (timestampHeader) headers[timestampHeader] = t;
      return { headers, body };
    },
  };
}

/** The defaults are those of a header that reads `t=1700000000,v1=abc,v1=def`. */
interface EntryListFormat {
  header: string;
  separator?: string;
  timeLabel?: string;
  unit?: TimeUnit;
  signatureLabel?: string;
  /** What stands between the timestamp and the body in the signed bytes. */
  joiner?: string;
  secretPrefix?: string;
}

/** One header holds the time, and an HMAC-SHA256 in hex for each of the provider's secrets. */
export function entryList({
  header: name,
  separator = ',',
  timeLabel = 't=',
  unit,
  signatureLabel = 'v1=',
  joiner = '.',
  secretPrefix,
}: EntryListFormat): Signing<Buffer> {
  const timeSource = `The ${timeLabel} entry of ${name}`;
  return {
    signatureHeaders: [name],
    key: textKey,

    verify({ headers, body }, keys) {
      const entries = header(headers, name).split(separator);
      const [t, secondT] = labelled(entries, timeLabel);
      const offered = labelled(entries, signatureLabel);
      if (t === undefined || secondT !== undefined || offered.length === 0) {
        throw malformed(
          `${name} needs exactly one ${timeLabel} and at least one ${signatureLabel}.`,
        );
      }
      const time = readTime(t, timeSource, unit);
      checkHmac(keys, [t + joiner, body], offered, { encoding: 'hex', secretPrefix });
      return time;
    },

    sign({ body, secrets, now }) {
      const t = writeTime(now, unit);
      const signatures = secrets.map(
        (secret) => signatureLabel + hmacOf(secret, [t + joiner, body]).toString('hex'),
      );
      return { headers: { [name]: [timeLabel + t, ...signatures].join(separator) }, body };
    },
  };
}
