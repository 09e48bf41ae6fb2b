// The providers that send a secret in a header, and sign nothing.
import { isRecord } from '../../base/checks.js';
import { invalidOptions } from '../../base/errors.js';
import type { Scheme } from './scheme.js';
import { field, unsignedIdentity, usableType } from './shared/fields.js';
import * as rules from './shared/option-rules.js';
import { provider, type Signing } from './shared/provider.js';
import { tokenHeader } from './shared/tokens.js';

export interface TokenSchemeOptions {
  /** The default `name` of a receiver. Default `'token'`. */
  name?: string;
  /** Default `'authorization'`. */
  header?: string;
  /** Text before the token, in any case. Default `'Bearer '` in `authorization`, else none. */
  prefix?: string;
}

const RULES: rules.Rules<TokenSchemeOptions> = {
  name: rules.TEXT,
  header: rules.HEADER_NAME,
  prefix: rules.ASCII,
};

export function tokenScheme(options: TokenSchemeOptions = {}): Scheme<Buffer> {
  rules.checkOptions('tokenScheme', options, RULES);
  const header = options.header?.toLowerCase() ?? 'authorization';
  const { name = 'token', prefix = header === 'authorization' ? 'Bearer ' : '' } = options;
  return { ...tokenHeader(header, prefix), name, identify: unsignedIdentity };
}

export const token: Scheme<Buffer> = { ...tokenScheme(), idsMayRepeat: true };

function basicCredentials(secret: string | Buffer): string {
  if (secret.includes(':') && secret.length > 1) return Buffer.from(secret).toString('base64');
  throw invalidOptions('For Basic authentication, the secret is user:password.');
}

const basic: Signing<Buffer> = {
  ...tokenHeader('authorization', 'Basic ', basicCredentials),
  authenticate: 'Basic realm="webhook"',
};

export const basicAuth: Scheme<Buffer> = {
  ...basic,
  name: 'basicAuth',
  identify: unsignedIdentity,
  idsMayRepeat: true,
};

const TRACE_ID = 'x-pm-webhook-trace-id';

/** `MessageID` is no id: all of a message's events share it. */
export const postmark: Scheme<Buffer> = provider({
  name: 'postmark',
  storeTimeoutMs: 8000,
  signing: basic,
  id: { header: TRACE_ID },
  // Inbound mail comes with its attachments.
  maxBodyBytes: 50 * 1024 * 1024,

  identify: (payload, { headers }) => ({
    id: headers[TRACE_ID],
    type:
      usableType(field(payload, 'RecordType')) ??
      (field(payload, 'FromFull') === undefined ? undefined : 'Inbound'),
  }),
});

export const telegram: Scheme<Buffer> = provider({
  name: 'telegram',
  storeTimeoutMs: 4000,
  signing: tokenHeader('x-telegram-bot-api-secret-token'),
  idsMayRepeat: true,

  identify: (payload) => ({
    id: field(payload, 'update_id'),
    type: isRecord(payload) && Object.keys(payload).find((key) => key !== 'update_id'),
  }),
});
