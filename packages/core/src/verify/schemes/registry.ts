import { isAsyncFunction } from 'node:util/types';
import { isRecord, refuseUnknown } from '../../base/checks.js';
import { invalidOptions } from '../../base/errors.js';
import type { Scheme } from './scheme.js';
import { commonIdentity, unsignedIdentity } from './shared/fields.js';
import * as rules from './shared/option-rules.js';

/** The built-in schemes that need no options. */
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
  | 'meta'
  | 'resend'
  | 'postmark'
  | 'mailtrap'
  | 'mailersend'
  | 'mandrill'
  | 'microsoftGraph'
  | 'square'
  | 'adyen'
  | 'razorpay'
  | 'paystack'
  | 'lemonSqueezy'
  | 'polar'
  | 'woocommerce'
  | 'gitlab'
  | 'vercel'
  | 'clerk'
  | 'workos'
  | 'qstash'
  | 'hubspot'
  | 'zoom'
  | 'telegram'
  | 'basicAuth'
  | 'token';

// Each file is named in a literal `require`, which bundlers follow, and exports the scheme's name.
/* eslint-disable @typescript-eslint/no-require-imports, @typescript-eslint/no-unsafe-return */
const FILES: Record<SchemeName, () => Record<string, Scheme>> = {
  tmailr: () => require('./plain-hmac.js'),
  hmac: () => require('./hmac.js'),
  standardWebhooks: () => require('./standard-webhooks.js'),
  stripe: () => require('./plain-hmac.js'),
  github: () => require('./app-providers.js'),
  shopify: () => require('./shop-providers.js'),
  slack: () => require('./slack.js'),
  paddle: () => require('./plain-hmac.js'),
  sendgrid: () => require('./mail-providers.js'),
  mailgun: () => require('./mailgun.js'),
  twilio: () => require('./twilio.js'),
  discord: () => require('./discord.js'),
  linear: () => require('./app-providers.js'),
  meta: () => require('./app-providers.js'),
  resend: () => require('./standard-providers.js'),
  postmark: () => require('./token.js'),
  mailtrap: () => require('./mail-providers.js'),
  mailersend: () => require('./mail-providers.js'),
  mandrill: () => require('./mandrill.js'),
  microsoftGraph: () => require('./microsoft-graph.js'),
  square: () => require('./plain-hmac.js'),
  adyen: () => require('./adyen.js'),
  razorpay: () => require('./plain-hmac.js'),
  paystack: () => require('./plain-hmac.js'),
  lemonSqueezy: () => require('./plain-hmac.js'),
  polar: () => require('./standard-providers.js'),
  woocommerce: () => require('./shop-providers.js'),
  gitlab: () => require('./standard-providers.js'),
  vercel: () => require('./plain-hmac.js'),
  clerk: () => require('./standard-providers.js'),
  workos: () => require('./plain-hmac.js'),
  qstash: () => require('./qstash.js'),
  hubspot: () => require('./app-providers.js'),
  zoom: () => require('./zoom.js'),
  telegram: () => require('./token.js'),
  basicAuth: () => require('./token.js'),
  token: () => require('./token.js'),
};
/* eslint-enable */

/** A scheme is loaded when it is first read, so that a program pays only for those it uses. */
export const SCHEMES = {} as Readonly<Record<SchemeName, Scheme>>;
for (const [name, load] of Object.entries(FILES)) {
  let scheme: Scheme | undefined;
  Object.defineProperty(SCHEMES, name, { enumerable: true, get: () => (scheme ??= load()[name]) });
}

const MADE_FROM_OPTIONS: unknown[] = ['sns', 'paypal', 'googlePubSub', 'jwt'];

/** Ways of signing that any provider may use. */
const GENERIC = ['hmac', 'standardWebhooks', 'basicAuth', 'token'];

/** Whose scheme it is. That is unknown for a generic scheme, and for one of the user's own. */
export function providerOf(scheme: Scheme): string | undefined {
  const isNamed = SCHEMES[scheme.name as SchemeName] === scheme;
  return isNamed && !GENERIC.includes(scheme.name) ? scheme.name : scheme.provider;
}

const isAmount = (value: unknown) => Number.isFinite(value) && (value as number) >= 0;
const isLowerCase = (value: unknown) => typeof value === 'string' && value === value.toLowerCase();

const AMOUNT: rules.Rule = [isAmount, 'a number, 0 or more'];
const BOOLEAN = rules.oneOf(true, false);
const SYNCHRONOUS: rules.Rule = [
  (value) => typeof value === 'function' && !isAsyncFunction(value),
  'a function, and not an async one',
];

const MEMBERS: rules.Rules<Scheme> = {
  name: rules.TEXT,
  signatureHeaders: [
    (value) => Array.isArray(value) && value.every(isLowerCase),
    'a list of lower-case header names',
  ],
  requires: [
    (value) => Array.isArray(value) && value.every(rules.oneOf('url', 'verifyToken')[0]),
    'a list that holds url, verifyToken or both',
  ],
  graceSeconds: AMOUNT,
  signsBody: BOOLEAN,
  secretInBody: BOOLEAN,
  sendsByGet: BOOLEAN,
  hasTypes: BOOLEAN,
  idsMayRepeat: BOOLEAN,
  maxBodyBytes: AMOUNT,
  retentionMs: AMOUNT,
  storeTimeoutMs: AMOUNT,
  retryAfter: BOOLEAN,
  authenticate: rules.ASCII,
  key: SYNCHRONOUS,
  preflight: SYNCHRONOUS,
  screen: SYNCHRONOUS,
  verify: rules.FUNCTION,
  parse: SYNCHRONOUS,
  identify: SYNCHRONOUS,
  handshake: rules.FUNCTION,
  acknowledge: SYNCHRONOUS,
  split: SYNCHRONOUS,
  action: SYNCHRONOUS,
  content: SYNCHRONOUS,
  sign: SYNCHRONOUS,
  provider: rules.TEXT,
  dotMeansAction: BOOLEAN,
};
const REQUIRED = ['name', 'signatureHeaders', 'verify', 'identify', 'sign'];

/** Hooks that would never be called, each with the one that does its job. */
const REPLACED = {
  challenge: 'handshake',
  getHandshake: 'preflight',
  probe: 'preflight',
  verifyAsync: 'verify',
};

function checkScheme(scheme: Record<string, unknown>): void {
  for (const [hook, replacement] of Object.entries(REPLACED)) {
    if (scheme[hook] === undefined) continue;
    throw invalidOptions(`A scheme has no \`${hook}\`. Move its code to \`${replacement}\`.`);
  }
  // An instance of a class may have fields of its own.
  const isInstance = isRecord(Object.getPrototypeOf(Object.getPrototypeOf(scheme) ?? scheme));
  if (!isInstance) refuseUnknown(scheme, Object.keys(MEMBERS), 'A scheme');
  // A synchronous `verify` needs keys, and would be given none to refuse a request with.
  const required = isAsyncFunction(scheme.verify) ? REQUIRED : [...REQUIRED, 'key'];
  const members = scheme.key === undefined ? MEMBERS : { ...MEMBERS, verify: SYNCHRONOUS };
  for (const [name, [test, expected]] of Object.entries(members)) {
    if (scheme[name] === undefined ? !required.includes(name) : test(scheme[name])) continue;
    throw invalidOptions(
      `The scheme object needs ${name} to be ${expected}. hmacScheme() makes a whole one.`,
    );
  }
}

export function resolveScheme(scheme: SchemeName | Scheme | undefined): Scheme {
  if (scheme === undefined) return SCHEMES.tmailr;
  if (typeof scheme === 'string' && Object.hasOwn(SCHEMES, scheme)) return SCHEMES[scheme];
  if (typeof scheme === 'string' && MADE_FROM_OPTIONS.includes(scheme)) {
    throw invalidOptions(`This scheme needs options. Set scheme to ${scheme}Scheme({ ... }).`);
  }
  if (!isRecord(scheme)) {
    const names = Object.keys(SCHEMES).join(', ');
    throw invalidOptions(`Unknown scheme. Set scheme to a Scheme object or to one of: ${names}.`);
  }
  checkScheme(scheme);
  const own = scheme as Scheme;
  // Decided here and not in hmacScheme, whose result may be spread under the user's own `identify`.
  const guessesIds = own.identify === commonIdentity || own.identify === unsignedIdentity;
  return guessesIds ? { idsMayRepeat: true, ...own } : own;
}
