import { invalidOptions } from '../errors.js';
import { isRecord } from '../options/checks.js';
import type { Scheme } from './scheme.js';
import { checkHmac } from './shared/check-hmac.js';
import { hmacOf, textKey } from './shared/digest.js';
import { malformed } from './shared/failures.js';
import { commonIdentity } from './shared/fields.js';
import { header } from './shared/headers.js';
import { readSeconds, writeSeconds } from './shared/timestamp.js';

export interface HmacSchemeOptions {
  /** The default `name` of a receiver. Default `'hmac'`. */
  name?: string;
  /** The header that holds the signature. Default `'x-signature'`. */
  header?: string;
  /** Default `'sha256'`. */
  algorithm?: 'sha1' | 'sha256' | 'sha384' | 'sha512';
  /** Default `'hex'`. */
  encoding?: 'hex' | 'base64' | 'base64url';
  /** Text that must precede the signature. By default `sha256=` (the algorithm's name) may. */
  prefix?: string;
  /** A header of Unix seconds that is signed with the body and held to the window. Default none. */
  timestampHeader?: string;
  /** With `timestampHeader`, the text that is signed ahead of the body. Default `` (t) => `${t}.` ``. */
  beforeBody?: (timestamp: string) => string;
}

type Rule = readonly [test: (value: unknown) => boolean, expected: string];

const oneOf = (...choices: unknown[]): Rule => [
  (value) => choices.includes(value),
  `one of ${choices.join(', ')}`,
];
const text = (form: RegExp, expected: string): Rule => [
  (value) => typeof value === 'string' && form.test(value),
  expected,
];
const HEADER_NAME = text(/^[\w!#$%&'*+.^`|~-]+$/, 'the name of a header');

const RULES: Record<keyof HmacSchemeOptions, Rule> = {
  name: text(/\S/, 'a string that is not blank'),
  header: HEADER_NAME,
  algorithm: oneOf('sha1', 'sha256', 'sha384', 'sha512'),
  encoding: oneOf('hex', 'base64', 'base64url'),
  prefix: text(/^[ -~]*$/, 'printable ASCII text'),
  timestampHeader: HEADER_NAME,
  beforeBody: [(value) => typeof value === 'function', 'a function'],
};

function checkOptions(options: unknown): void {
  if (!isRecord(options)) throw invalidOptions('hmacScheme takes an object of options.');
  for (const [name, value] of Object.entries(options)) {
    // A misspelt `timestampHeader` would otherwise switch the window off without a word.
    if (!Object.hasOwn(RULES, name)) {
      throw invalidOptions(
        `hmacScheme has no option ${name}. Use ${Object.keys(RULES).join(', ')}.`,
      );
    }
    const [test, expected] = RULES[name as keyof HmacSchemeOptions];
    if (value !== undefined && !test(value)) {
      throw invalidOptions(`The ${name} option of hmacScheme must be ${expected}.`);
    }
  }
  if (options.beforeBody && !options.timestampHeader) {
    throw invalidOptions('The beforeBody option of hmacScheme needs timestampHeader too.');
  }
}

/**
 * A scheme for a sender that puts one HMAC of the body in a header. The id is the body's
 * `event_id` or `id`, and the type its `type` or `event`; spread the result to replace `identify`.
 *
 * @example
 * const scheme = hmacScheme({ name: 'acme', header: 'x-acme-signature', encoding: 'base64' });
 */
export function hmacScheme(options: HmacSchemeOptions = {}): Scheme<Buffer> {
  checkOptions(options);
  const { name = 'hmac', algorithm = 'sha256', encoding = 'hex', prefix } = options;
  const { beforeBody = (t) => `${t}.` } = options;
  const signatureHeader = options.header?.toLowerCase() ?? 'x-signature';
  const timestampHeader = options.timestampHeader?.toLowerCase();
  const label = prefix ?? `${algorithm}=`;

  const signed = (t: string, body: Buffer) => (timestampHeader ? [beforeBody(t), body] : [body]);

  function withoutPrefix(value: string): string {
    if (value.startsWith(label)) return value.slice(label.length);
    if (prefix === undefined) return value;
    throw malformed(`${signatureHeader} must begin with ${prefix}`);
  }

  return {
    name,
    signatureHeaders: [signatureHeader],
    key: textKey,
    identify: commonIdentity,

    verify({ headers, body }, keys) {
      const offered = withoutPrefix(header(headers, signatureHeader));
      const t = timestampHeader ? header(headers, timestampHeader) : '';
      const time = timestampHeader ? readSeconds(t, timestampHeader) : undefined;
      checkHmac(keys, signed(t, body), [offered], { encoding, algorithm });
      return time;
    },

    sign({ body, secrets: [secret], now }) {
      const t = writeSeconds(now);
      const signature = hmacOf(secret, signed(t, body), algorithm).toString(encoding);
      const headers = { [signatureHeader]: (prefix ?? '') + signature };
      if (timestampHeader) headers[timestampHeader] = t;
      return { headers, body };
    },
  };
}

export const hmac: Scheme<Buffer> = { ...hmacScheme(), idsMayRepeat: true };
