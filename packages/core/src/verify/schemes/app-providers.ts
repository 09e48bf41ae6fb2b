// The app platforms that put an HMAC in one header, and need a little code of their own.
import { isRecord } from '../../base/checks.js';
import { invalidOptions } from '../../base/errors.js';
import { jsonHash, parseJson, tryParseJson } from '../../base/json.js';
import type { Scheme } from './scheme.js';
import { isOneOf } from './shared/digest.js';
import { editJson } from './shared/edit-json.js';
import { field, listOf, without } from './shared/fields.js';
import { FORM_TYPE, parseForm } from './shared/form.js';
import { headerHmac } from './shared/hmac-signing.js';
import { plainText, provider } from './shared/provider.js';
import { malformed } from './shared/reading.js';

const FORM_START = 'payload=';
const isForm = (body: Buffer) => body.toString('latin1', 0, FORM_START.length) === FORM_START;

const githubHmac = headerHmac({ header: 'x-hub-signature-256', prefix: 'sha256=' });

export const github: Scheme<Buffer> = provider({
  name: 'github',
  storeTimeoutMs: 8000,
  signing: {
    ...githubHmac,
    sign(message) {
      const signed = githubHmac.sign(message);
      if (isForm(signed.body)) signed.headers['content-type'] = FORM_TYPE;
      return signed;
    },
  },
  id: { header: 'x-github-delivery' },
  type: { header: 'x-github-event' },
  action: (payload) => field(payload, 'action'),
  dotMeansAction: true,
  idsMayRepeat: true,
  maxBodyBytes: 25 * 1024 * 1024,
  parse: ({ body }) => (isForm(body) ? parseJson(String(parseForm(body).payload)) : undefined),
});

const linearHmac = headerHmac({ header: 'linear-signature' });

export const linear: Scheme<Buffer> = {
  ...linearHmac,
  name: 'linear',
  storeTimeoutMs: 4000,
  graceSeconds: 8 * 3600,

  verify(request, keys) {
    linearHmac.verify(request, keys);
    const milliseconds = field(parseJson(request.body), 'webhookTimestamp');
    if (typeof milliseconds === 'number') return { milliseconds };
    throw malformed("The body's webhookTimestamp must be a number of Unix milliseconds.");
  },

  // The delivery header is unsigned. This id survives a retry, and a replay cannot change it.
  identify(payload) {
    return { id: jsonHash(without(payload, 'webhookTimestamp')), type: field(payload, 'type') };
  },

  /** A body that has its own `webhookTimestamp` is signed as it is. */
  sign(message) {
    const payload = tryParseJson(message.body);
    if (!isRecord(payload)) throw invalidOptions('To sign as linear, body must be a JSON object.');
    if ((payload.webhookTimestamp ?? null) !== null) return linearHmac.sign(message);
    const body = editJson(message.body, { webhookTimestamp: message.now });
    return linearHmac.sign({ ...message, body });
  },
};

/** HubSpot signs the address with these escapes decoded, and no others. */
const DECODED = /%(3A|2F|3F|40|21|24|27|28|29|2A|2C|3B)/g;

/** `eventId` may repeat, so an item is known by all of it but what a retry changes. */
const lasting = (item: unknown) => without(item, 'attemptNumber');

export const hubspot: Scheme<Buffer> = provider({
  name: 'hubspot',
  storeTimeoutMs: 4000,
  signing: headerHmac({
    header: 'x-hubspot-signature-v3',
    encoding: 'base64',
    timestampHeader: 'x-hubspot-request-timestamp',
    unit: 'milliseconds',
    signsUrl: true,
    signed: ({ url, body, t }) => ['POST', url.replace(DECODED, decodeURIComponent), body, t],
  }),

  identify: (payload) => (Array.isArray(payload) ? { id: jsonHash(payload.map(lasting)) } : {}),

  split: (payload) =>
    listOf(payload)?.map((item) => ({
      id: jsonHash(lasting(item)),
      type: field(item, 'subscriptionType'),
      payload: item,
    })),
});

export const meta: Scheme<Buffer> = provider({
  name: 'meta',
  storeTimeoutMs: 4000,
  signing: headerHmac({ header: 'x-hub-signature-256', prefix: 'sha256=' }),
  type: 'object',
  retentionMs: 8 * 86_400_000,

  preflight({ method, query, verifyToken }) {
    if (method !== 'GET' || query.get('hub.mode') !== 'subscribe') return undefined;
    return verifyToken && isOneOf(query.get('hub.verify_token') ?? '', [verifyToken])
      ? plainText(200, query.get('hub.challenge') ?? '')
      : plainText(403, "hub.verify_token is not this receiver's verifyToken option.");
  },
});
