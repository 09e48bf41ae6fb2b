import { Paddle } from '@paddle/paddle-node-sdk';
import { EventWebhook, EventWebhookHeader } from '@sendgrid/eventwebhook';
import { ApiVersion, LogSeverity, shopifyApi } from '@shopify/shopify-api';
import '@shopify/shopify-api/adapters/web-api';
import { isValidSlackRequest } from '@slack/bolt';
import { verifyKey } from 'discord-interactions';
import { execFileSync } from 'node:child_process';
import { Webhook } from 'standardwebhooks';
import Stripe from 'stripe';
import * as twilio from 'twilio';
import { check, delivery, newKeys, NOW, SECRET, sha256, T, URL_CALLED } from './senders.js';

/** Calls `call(sdk, ...args)` in a process of its own, for an SDK that is ESM only. */
function inChild(module, call, ...args) {
  const script = `import * as sdk from '${module}';
    console.log(JSON.stringify(await (${call})(sdk, ...JSON.parse(process.argv[1]))));`;
  const argv = ['--input-type=module', '-e', script, JSON.stringify(args)];
  const output = execFileSync(process.execPath, argv, { cwd: __dirname, stdio: 'pipe' });
  return JSON.parse(String(output));
}

const octokit = (method, ...args) =>
  inChild('@octokit/webhooks-methods', `(sdk, ...args) => sdk.${method}(...args)`, ...args);

const linearAccepts = (...args) =>
  inChild(
    '@linear/sdk/webhooks',
    '(sdk, key, text, hex) => new sdk.LinearWebhookClient(key).verify(Buffer.from(text), hex)',
    ...args,
  );

async function shopifyAccepts({ secret, headers, text }) {
  const shopify = shopifyApi({
    apiKey: 'made-up',
    apiSecretKey: secret,
    hostName: 'app.example',
    apiVersion: Object.values(ApiVersion)[0],
    isEmbeddedApp: false,
    logger: { level: LogSeverity.Error },
  });
  // The SDK also insists on two unsigned headers that describe the shop.
  const shop = { 'x-shopify-shop-domain': 'shop.example', 'x-shopify-api-version': '2025-01' };
  const rawRequest = new Request(URL_CALLED, { headers: { ...headers, ...shop } });
  return (await shopify.webhooks.validate({ rawBody: text, rawRequest })).valid;
}

/** Each vendor's own verifier. A refusal is a falsy result or a throw. */
const VERIFIERS = {
  stripe: ({ secret, headers, text }) =>
    Stripe.webhooks.constructEvent(text, headers['stripe-signature'], secret),
  standardWebhooks: ({ secret, headers, text }) => new Webhook(secret).verify(text, headers),
  github: ({ secret, headers, text }) =>
    octokit('verify', secret, text, headers['x-hub-signature-256']),
  shopify: shopifyAccepts,
  slack: ({ secret, headers, text }) =>
    isValidSlackRequest({ signingSecret: secret, body: text, headers }),
  paddle: ({ secret, headers, text }) =>
    new Paddle('made-up').webhooks.isSignatureValid(text, secret, headers['paddle-signature']),
  sendgrid({ secret, headers, text }) {
    const sdk = new EventWebhook();
    const signature = headers[EventWebhookHeader.SIGNATURE().toLowerCase()];
    const timestamp = headers[EventWebhookHeader.TIMESTAMP().toLowerCase()];
    return sdk.verifySignature(sdk.convertPublicKeyToECDSA(secret), text, signature, timestamp);
  },
  twilio({ secret, headers, text, url }) {
    const fields = Object.fromEntries(new URLSearchParams(text));
    return twilio.validateRequest(secret, headers['x-twilio-signature'], url, fields);
  },
  discord: ({ secret, headers, text }) =>
    verifyKey(text, headers['x-signature-ed25519'], headers['x-signature-timestamp'], secret),
  linear: ({ secret, headers, text }) => linearAccepts(secret, text, headers['linear-signature']),
};

test.each(Object.keys(VERIFIERS))(
  "%s's SDK accepts what sign makes, under that key only",
  async (scheme) => {
    const request = delivery(scheme, { now: Date.now() });
    const ask = async (secret) =>
      VERIFIERS[scheme]({ ...request, secret, text: String(request.body) });
    expect(await ask(request.secret)).toBeTruthy();
    expect(await ask(newKeys(scheme).secret).catch(() => false)).toBe(false);
  },
);

describe("verify accepts what the vendor's SDK signs", () => {
  const body = '{\n  "id": "e_1",\n  "text": "Grüße 👋"\n}\r\n';

  test('stripe', () => {
    const header = Stripe.webhooks.generateTestHeaderString({
      payload: body,
      secret: SECRET,
      timestamp: T,
    });
    expect(check({ scheme: 'stripe', body, headers: { 'Stripe-Signature': header } }).id).toBe(
      'e_1',
    );
  });

  test('standardWebhooks', () => {
    const { secret } = newKeys('standardWebhooks');
    const signature = new Webhook(secret).sign('m_1', new Date(NOW), body);
    const headers = {
      'webhook-id': 'm_1',
      'webhook-timestamp': `${T}`,
      'webhook-signature': signature,
    };
    expect(check({ scheme: 'standardWebhooks', secret, body, headers }).id).toBe('m_1');
  });

  test('github', () => {
    const headers = { 'X-Hub-Signature-256': octokit('sign', SECRET, body) };
    expect(check({ scheme: 'github', body, headers }).id).toBe(sha256(body));
  });

  test.each(['HMAC_SHA1', 'HMAC_SHA256'])('twilio, with %s', (algorithm) => {
    const of = (url, fields, text) => {
      const signature = twilio.getExpectedTwilioSignature(SECRET, url, fields, algorithm);
      return check({
        scheme: 'twilio',
        url,
        body: text,
        headers: { 'x-twilio-signature': signature },
      });
    };
    const fields = { a: ['2', '1', '2'], B: 'é +' };
    expect(of(URL_CALLED, fields, 'a=2&B=%C3%A9+%2B&a=1&a=2').payload).toEqual(fields);
    const url = `${URL_CALLED}&bodySHA256=${twilio.getExpectedBodyHash(body)}`;
    expect(of(url, {}, body).payload).toEqual(JSON.parse(body));
  });
});
