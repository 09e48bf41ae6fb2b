// The schemes that are made from options. Each is loaded when it is first made, and jose with it.
/* eslint-disable @typescript-eslint/no-require-imports */
import type * as PubSub from './google-pub-sub.js';
import type * as Jwt from './jwt.js';
import type * as Paypal from './paypal.js';
import type { Scheme } from './scheme.js';
import type * as Sns from './sns.js';
import type * as Token from './token.js';

/**
 * A scheme for a provider that puts the secret itself in a header. The body is not signed.
 *
 * @example
 * const scheme = tokenScheme({ name: 'acme', header: 'x-api-key' });
 */
export function tokenScheme(options?: Token.TokenSchemeOptions): Scheme<Buffer> {
  return (require('./token.js') as typeof Token).tokenScheme(options);
}

/**
 * Amazon SNS, and so SES. It fetches Amazon's certificates, and takes no `secret`.
 *
 * @example
 * const scheme = snsScheme({ topicArns: ['arn:aws:sns:eu-west-1:123456789012:bounces'] });
 */
export function snsScheme(options: Sns.SnsSchemeOptions): Scheme {
  return (require('./sns.js') as typeof Sns).snsScheme(options);
}

/**
 * PayPal. It fetches PayPal's certificates, and takes no `secret`. Only a CRC-32 of the body is
 * signed, so read the resource from PayPal's API before you act on money.
 *
 * @example
 * const scheme = paypalScheme({ webhookId });
 */
export function paypalScheme(options: Paypal.PaypalSchemeOptions): Scheme {
  return (require('./paypal.js') as typeof Paypal).paypalScheme(options);
}

/**
 * Google Pub/Sub push subscriptions, and so Gmail. It fetches Google's keys, and takes no `secret`.
 *
 * @example
 * const scheme = googlePubSubScheme({ audience: 'https://app.example/push', serviceAccount });
 */
export function googlePubSubScheme(options: PubSub.GooglePubSubSchemeOptions): Scheme {
  return (require('./google-pub-sub.js') as typeof PubSub).googlePubSubScheme(options);
}

/**
 * A scheme for a provider that proves itself with a JWT. It takes no `secret`.
 *
 * @example
 * const scheme = jwtScheme({ issuer, audience, algorithms: ['ES256'], jwksUrl });
 */
export function jwtScheme(options: Jwt.JwtSchemeOptions): Scheme {
  return (require('./jwt.js') as typeof Jwt).jwtScheme(options);
}
