// The providers that need little or no code: how each signs, and where its id and type are.
import type { Scheme } from './scheme.js';
import { sha256Hex } from './shared/digest.js';
import { commonIdentity, field } from './shared/fields.js';
import { entryList, headerHmac } from './shared/hmac-signing.js';
import { provider } from './shared/provider.js';

export const tmailr: Scheme<Buffer> = {
  name: 'tmailr',
  ...entryList({ header: 'x-tmailr-signature' }),
  identify: commonIdentity,
  idsMayRepeat: true,
};

export const stripe: Scheme<Buffer> = provider({
  name: 'stripe',
  storeTimeoutMs: 8000,
  retentionMs: 31 * 86_400_000,
  signing: entryList({ header: 'stripe-signature', secretPrefix: 'whsec_' }),
  id: 'id',
  type: 'type',
});

export const paddle: Scheme<Buffer> = provider({
  name: 'paddle',
  storeTimeoutMs: 4000,
  retentionMs: 91 * 86_400_000,
  signing: entryList({
    header: 'paddle-signature',
    separator: ';',
    timeLabel: 'ts=',
    signatureLabel: 'h1=',
    joiner: ':',
  }),
  id: 'event_id',
  type: 'event_type',
});

export const square: Scheme<Buffer> = provider({
  name: 'square',
  storeTimeoutMs: 8000,
  signing: headerHmac({
    header: 'x-square-hmacsha256-signature',
    encoding: 'base64',
    signsUrl: true,
    signed: ({ url, body }) => [url, body],
  }),
  id: 'event_id',
  type: 'type',
});

export const razorpay: Scheme<Buffer> = provider({
  name: 'razorpay',
  storeTimeoutMs: 4000,
  retentionMs: 16 * 86_400_000,
  signing: headerHmac({ header: 'x-razorpay-signature' }),
  id: { header: 'x-razorpay-event-id' },

  // The id is not signed, and the body holds the time of its event.
  identify: (payload, { headers, body }) => ({
    id: headers['x-razorpay-event-id'],
    type: field(payload, 'event'),
    nonce: sha256Hex(body),
  }),
});

/** `data.id` names the resource and not the event, so the id is the body's hash. */
export const paystack: Scheme<Buffer> = provider({
  name: 'paystack',
  storeTimeoutMs: 25_000,
  signing: headerHmac({ header: 'x-paystack-signature', algorithm: 'sha512', secretPrefix: 'sk_' }),
  type: 'event',
});

/** As with Paystack, `data.id` is no event id. */
export const lemonSqueezy: Scheme<Buffer> = provider({
  name: 'lemonSqueezy',
  storeTimeoutMs: 4000,
  signing: headerHmac({ header: 'x-signature' }),
  type: 'meta.event_name',
});

export const vercel: Scheme<Buffer> = provider({
  name: 'vercel',
  storeTimeoutMs: 4000,
  signing: headerHmac({ header: 'x-vercel-signature', algorithm: 'sha1' }),
  id: 'id',
  type: 'type',
});

export const workos: Scheme<Buffer> = provider({
  name: 'workos',
  storeTimeoutMs: 4000,
  signing: entryList({ header: 'workos-signature', unit: 'milliseconds' }),
  id: 'id',
  type: 'event',
});
