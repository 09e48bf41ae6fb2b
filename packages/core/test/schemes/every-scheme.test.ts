import { SCHEMES } from '@tmailr-webhook/core/internal';
import {
  check,
  delivery,
  hint,
  NAMES,
  namesBut,
  newKeys,
  NOW,
  SAMPLES,
  sha256,
  verdict,
} from './senders.js';

const GRACE = {
  tmailr: 0,
  standardWebhooks: 0,
  stripe: 0,
  slack: 0,
  paddle: 0,
  sendgrid: 86_400,
  mailgun: 28_800,
  discord: 600,
  linear: 28_800,
  resend: 0,
  clerk: 0,
  polar: 0,
  gitlab: 0,
  workos: 0,
  qstash: 0,
  hubspot: 0,
  zoom: 5400,
};
const WITH_HEADER = namesBut('mailgun', 'microsoftGraph', 'adyen');

function withSignature(scheme, change) {
  const request = delivery(scheme);
  const [name] = SCHEMES[scheme].signatureHeaders;
  return { ...request, headers: { ...request.headers, [name]: change(request.headers[name]) } };
}

test('every scheme has a sample, and is named as it is listed', () => {
  expect(Object.values(SCHEMES).map(({ name }) => name)).toEqual(NAMES);
  expect(Object.keys(SCHEMES)).toEqual(NAMES);
});

describe.each(NAMES)('%s', (scheme) => {
  test('gives the id and type, whatever the content type says', () => {
    const request = delivery(scheme);
    const { id = sha256(request.body), type } = SAMPLES[scheme];
    const event = check({
      ...request,
      headers: { ...request.headers, 'content-type': 'image/png' },
    });
    expect(event).toMatchObject({ id, type, payload: SAMPLES[scheme].body, rawBody: request.body });
    expect(event.signedAt).toEqual(scheme in GRACE ? new Date(NOW) : undefined);
  });

  test('refuses another key, and takes the right one from anywhere in a list', () => {
    const request = delivery(scheme);
    const other = newKeys(scheme).secret;
    expect(verdict({ ...request, secret: other })).toBe('signature_mismatch');
    expect(verdict({ ...request, secret: [other, undefined, request.secret] })).toBe('ok');
    expect(verdict({ ...request, secret: [`${request.secret}\r\n`, other] })).toBe('ok');
  });

  test('has no signature to check in a bare request', () => {
    expect(verdict({ ...delivery(scheme), headers: {}, body: '{}' })).toBe('missing_signature');
  });

  test('reads a body behind a byte order mark', () => {
    const { body } = delivery(scheme);
    const marked = delivery(scheme, { body: Buffer.concat([Buffer.from('\ufeff'), body]) });
    expect(check(marked).payload).toMatchObject(SAMPLES[scheme].body);
  });
});

describe.each(WITH_HEADER)('the signature header of %s', (scheme) => {
  test.each(['', '  '])('is missing if it is %j', (value) => {
    expect(verdict(withSignature(scheme, () => value))).toBe('missing_signature');
  });

  test.each([
    ['cut short', (value) => value.slice(0, -2)],
    ['longer', (value) => `${value}00`],
    ['followed by a stray character', (value) => `${value}!`],
    ['split by a stray character', (value) => `${value.slice(0, -8)}*${value.slice(-8)}`],
    ['non-ASCII', (value) => `${value.slice(0, -1)}é`],
    [
      'a character that Buffer.from would read by its low byte',
      (value) => value.slice(0, -1) + String.fromCharCode(value.charCodeAt(value.length - 1) + 256),
    ],
  ])('does not match when %s', (_name, change) => {
    expect(verdict(withSignature(scheme, change))).toBe('signature_mismatch');
  });

  test('is left out of the event', () => {
    const request = delivery(scheme);
    const { headers } = check(request);
    const dropped = Object.keys(request.headers).filter((name) => !(name in headers));
    expect(dropped).toEqual([SCHEMES[scheme].signatureHeaders[0]]);
  });

  test('is named in the hint when another scheme was expected', () => {
    const expected = scheme === 'tmailr' ? 'stripe' : 'tmailr';
    expect(hint({ ...delivery(scheme), scheme: expected })).toContain(`'${scheme}'`);
  });
});

test.each(['tmailr', 'hmac', 'stripe', 'github', 'slack', 'paddle', 'discord', 'linear', 'meta'])(
  '%s takes hex in upper case',
  (scheme) => {
    const upper = (value) => value.replace(/[\da-f]{64,}/, (hex) => hex.toUpperCase());
    expect(verdict(withSignature(scheme, upper))).toBe('ok');
  },
);

test.each(['standardWebhooks', 'shopify', 'twilio'])('%s wants its base64 padded', (scheme) => {
  const unpadded = (value) => value.replace(/=+$/, '');
  expect(verdict(withSignature(scheme, unpadded))).toBe('signature_mismatch');
});

describe.each(Object.entries(GRACE))('the window of %s', (scheme, grace) => {
  test.each([undefined, 0, 10])('holds in both directions at a tolerance of %s', (tolerance) => {
    const request = { ...delivery(scheme), toleranceSeconds: tolerance };
    const at = (age) => verdict({ ...request, now: NOW + age * 1000 });
    const limit = tolerance ?? 300;
    expect([at(-limit - 1), at(-limit), at(limit + grace), at(limit + grace + 1)]).toEqual([
      'timestamp_too_new',
      'ok',
      'ok',
      'timestamp_too_old',
    ]);
  });

  test('is checked after the signature', () => {
    const request = { ...delivery(scheme), secret: newKeys(scheme).secret, now: NOW * 2 };
    expect(verdict(request)).toBe('signature_mismatch');
  });
});

test.each(NAMES.filter((name) => !(name in GRACE)))('%s has no window', (scheme) => {
  expect(verdict({ ...delivery(scheme), now: NOW * 2 })).toBe('ok');
});

describe.each([
  ['standardWebhooks', 'webhook-timestamp'],
  ['slack', 'x-slack-request-timestamp'],
  ['sendgrid', 'x-twilio-email-event-webhook-timestamp'],
  ['discord', 'x-signature-timestamp'],
  ['resend', 'svix-timestamp'],
  ['hubspot', 'x-hubspot-request-timestamp'],
  ['zoom', 'x-zm-request-timestamp'],
])('the timestamp header of %s', (scheme, name) => {
  const request = delivery(scheme);
  const at = (t) => verdict({ ...request, headers: { ...request.headers, [name]: t } });

  test.each([undefined, '', '-1', '1.5', '1e9', 'NaN'])('is malformed as %j', (t) => {
    expect(at(t)).toBe('malformed_signature');
  });

  test('is signed exactly as sent', () => {
    expect(at(`0${request.headers[name]}`)).toBe('signature_mismatch');
  });
});

const OWN_BODIES = [
  'slack',
  'twilio',
  'mailgun',
  'linear',
  'mailtrap',
  'mandrill',
  'qstash',
  'microsoftGraph',
];

test.each(namesBut(...OWN_BODIES, 'hubspot', 'woocommerce'))(
  '%s refuses a signed body that is not JSON, and finds no fields in one that is not an object',
  (scheme) => {
    for (const body of ['', 'a=1', '{"id":']) {
      expect(verdict(delivery(scheme, { body }))).toBe('invalid_payload');
    }
    for (const body of ['null', '7', '"id"', '[{"id":"a","type":"b"}]']) {
      const event = check(delivery(scheme, { body, type: undefined }));
      expect(event).toMatchObject({ type: '', payload: JSON.parse(body) });
      expect(event.id).toBe(SAMPLES[scheme].id === 'd_1' ? 'd_1' : sha256(body));
    }
  },
);
