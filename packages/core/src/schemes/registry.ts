import { isAsyncFunction } from 'node:util/types';
import { invalidOptions } from '../errors.js';
import { isRecord } from '../options/checks.js';
import { discord } from './discord.js';
import { github } from './github.js';
import { hmac } from './hmac.js';
import { linear } from './linear.js';
import { mailgun } from './mailgun.js';
import { meta } from './meta.js';
import { paddle } from './paddle.js';
import type { Scheme } from './scheme.js';
import { sendgrid } from './sendgrid.js';
import { commonIdentity } from './shared/fields.js';
import { shopify } from './shopify.js';
import { slack } from './slack.js';
import { standardWebhooks } from './standard-webhooks.js';
import { stripe } from './stripe.js';
import { tmailr } from './tmailr.js';
import { twilio } from './twilio.js';

/** The built-in schemes. */
export type SchemeName =
  | 'tmailr'
  | 'hmac'
  | 'standardWebhooks'
  | 'stripe'
  | 'github'
  | 'shopify'
  | 'slack'
  | 'paddle'
  | 'sendgrid'
  | 'mailgun'
  | 'twilio'
  | 'discord'
  | 'linear'
  | 'meta';

export const SCHEMES: Record<SchemeName, Scheme> = {
  tmailr,
  hmac,
  standardWebhooks,
  stripe,
  github,
  shopify,
  slack,
  paddle,
  sendgrid,
  mailgun,
  twilio,
  discord,
  linear,
  meta,
};

const REQUIRED_METHODS = ['key', 'verify', 'identify', 'sign'];
const OPTIONAL_METHODS = [
  'parse',
  'handshake',
  'getHandshake',
  'probe',
  'acknowledge',
  'split',
  'action',
];

const isAmount = (value: unknown) => Number.isFinite(value) && (value as number) >= 0;
const isSynchronous = (value: unknown) => typeof value === 'function' && !isAsyncFunction(value);
const isLowerCase = (value: unknown) => typeof value === 'string' && value === value.toLowerCase();

/** What a user's own scheme lacks, if anything. */
function lackOf(scheme: Record<string, unknown>): string | undefined {
  const { name, signatureHeaders, graceSeconds = 0, maxBodyBytes = 0 } = scheme;
  if (typeof name !== 'string' || name.trim() === '') return 'a name';
  if (!Array.isArray(signatureHeaders) || !signatureHeaders.every(isLowerCase)) {
    return 'signatureHeaders, a list of lower-case header names';
  }
  if (!isAmount(graceSeconds)) return 'graceSeconds to be a number, 0 or more';
  if (!isAmount(maxBodyBytes)) return 'maxBodyBytes to be a number of bytes';
  const given = OPTIONAL_METHODS.filter((method) => scheme[method] !== undefined);
  const broken = [...REQUIRED_METHODS, ...given].find((key) => !isSynchronous(scheme[key]));
  return broken && `${broken} to be a function, and not an async one`;
}

export function resolveScheme(scheme: SchemeName | Scheme | undefined): Scheme {
  if (scheme === undefined) return tmailr;
  if (typeof scheme === 'string' && Object.hasOwn(SCHEMES, scheme)) return SCHEMES[scheme];
  if (!isRecord(scheme)) {
    const names = Object.keys(SCHEMES).join(', ');
    throw invalidOptions(`Unknown scheme. Set scheme to a Scheme object or to one of: ${names}.`);
  }
  const lack = lackOf(scheme);
  if (lack)
    throw invalidOptions(`The scheme object needs ${lack}. hmacScheme() makes a whole one.`);
  const own = scheme as Scheme;
  // Decided here and not in hmacScheme, whose result may be spread under the user's own `identify`.
  return own.identify === commonIdentity ? { idsMayRepeat: true, ...own } : own;
}
