import { invalidOptions } from '../../base/errors.js';
import type { Scheme } from './scheme.js';
import { ENCODINGS } from './shared/digest.js';
import { commonIdentity } from './shared/fields.js';
import { headerHmac } from './shared/hmac-signing.js';
import * as rules from './shared/option-rules.js';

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

const RULES: rules.Rules<HmacSchemeOptions> = {
  name: rules.TEXT,
  header: rules.HEADER_NAME,
  algorithm: rules.oneOf('sha1', 'sha256', 'sha384', 'sha512'),
  encoding: rules.oneOf(...ENCODINGS),
  prefix: rules.ASCII,
  timestampHeader: rules.HEADER_NAME,
  beforeBody: rules.FUNCTION,
};

/**
 * A scheme for a provider that puts one HMAC of the body in a header. The id is the body's
 * `event_id` or `id`, and the type its `type` or `event`; spread the result to replace `identify`.
 *
 * @example
 * const scheme = hmacScheme({ name: 'acme', header: 'x-acme-signature', encoding: 'base64' });
 */
export function hmacScheme(options: HmacSchemeOptions = {}): Scheme<Buffer> {
  rules.checkOptions('hmacScheme', options, RULES);
  if (options.beforeBody && !options.timestampHeader) {
    throw invalidOptions('The beforeBody option of hmacScheme needs timestampHeader too.');
  }
  const { name = 'hmac', header = 'x-signature', algorithm = 'sha256', prefix } = options;
  const { encoding, timestampHeader, beforeBody = (t) => `${t}.` } = options;
  const signing = headerHmac({
    header: header.toLowerCase(),
    algorithm,
    encoding,
    prefix,
    optionalPrefix: prefix === undefined ? `${algorithm}=` : undefined,
    timestampHeader: timestampHeader?.toLowerCase(),
    signed: ({ t, body }) => (timestampHeader ? [beforeBody(t), body] : [body]),
  });
  return { ...signing, name, identify: commonIdentity };
}

export const hmac: Scheme<Buffer> = { ...hmacScheme(), idsMayRepeat: true };
