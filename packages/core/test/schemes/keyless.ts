// The providers whose keys are fetched. Keys are made here, and `fetch` reaches no host.
import { generateKeyPairSync, sign as signBytes } from 'node:crypto';
import { googlePubSubScheme, jwtScheme, paypalScheme, snsScheme } from '@tmailr-webhook/core';

export function keyPair(type = 'rsa', options = {}) {
  const pair = generateKeyPairSync(type as 'rsa', { modulusLength: 2048, ...options });
  const pem = String(pair.privateKey.export({ type: 'pkcs8', format: 'pem' })).trim();
  return { ...pair, pem, jwk: pair.publicKey.export({ format: 'jwk' }) };
}

export const RSA = keyPair();

function der(tag, ...parts) {
  const content = Buffer.concat(parts.map((part) => Buffer.from(part)));
  const { length } = content;
  const size = length < 128 ? [length] : [0x82, length >> 8, length & 255];
  return Buffer.concat([Buffer.from([tag, ...size]), content]);
}

/** A self-signed X.509 certificate in PEM, which node:crypto can read but not make. */
export function certificate({
  keys = RSA,
  name = 'messageverificationcerts.paypal.com',
  years = [2020, 2120],
} = {}) {
  const sha256WithRsa = Buffer.from('300d06092a864886f70d01010b0500', 'hex');
  const subject = der(0x30, der(0x31, der(0x30, [6, 3, 0x55, 4, 3], der(0x0c, name))));
  const validity = der(0x30, ...years.map((year) => der(0x18, `${year}0101000000Z`)));
  const key = keys.publicKey.export({ type: 'spki', format: 'der' });
  const signed = der(0x30, [2, 1, 1], sha256WithRsa, subject, validity, subject, key);
  const signature = der(0x03, [0], signBytes('sha256', signed, RSA.privateKey));
  const lines = der(0x30, signed, sha256WithRsa, signature)
    .toString('base64')
    .match(/.{1,64}/g);
  return `-----BEGIN CERTIFICATE-----\n${lines.join('\n')}\n-----END CERTIFICATE-----\n`;
}

/** A `fetch` that answers with `text()`, and lists the addresses asked for in `urls`. */
export function serving(text) {
  const urls = [];
  const fetch = async (url) => {
    urls.push(url);
    const answer = await text(url);
    return answer instanceof Response ? answer : new Response(answer);
  };
  return Object.assign(fetch, { urls });
}

export const TOPIC = 'arn:aws:sns:eu-west-1:123456789012:mail';
export const SNS_HOST = 'https://sns.eu-west-1.amazonaws.com';
export const JWT = {
  issuer: 'https://issuer.example',
  audience: 'app',
  algorithms: ['RS256'],
  jwksUrl: 'https://issuer.example/keys',
};
export const GOOGLE = { audience: 'https://app.example/push', serviceAccount: 'push@app.example' };

const CERTIFICATE = certificate();
const KEY_SET = JSON.stringify({ keys: [{ ...RSA.jwk, kid: 'k1' }] });

const entry = (factory, defaults, served, sample) => ({
  make: (options = {}) => factory({ ...defaults, fetch: serving(() => served), ...options }),
  served,
  ...sample,
});

/** For each: its scheme, what its host serves, a typical body, and the event that gives. */
export const KEYLESS = {
  sns: entry(snsScheme, { topicArns: [TOPIC] }, CERTIFICATE, {
    body: { MessageId: 'e_1', Message: '{\n"eventType":"Bounce","text":"Grüße 👋"}' },
    event: { id: 'e_1', type: 'Bounce' },
  }),
  paypal: entry(paypalScheme, { webhookId: 'WH1' }, CERTIFICATE, {
    body: { id: 'e_1', event_type: 'PAYMENT.SALE.COMPLETED', text: 'Grüße 👋' },
    event: { id: 'e_1', type: 'PAYMENT.SALE.COMPLETED' },
  }),
  googlePubSub: entry(googlePubSubScheme, GOOGLE, KEY_SET, {
    body: { message: { messageId: '1', data: 'e30=' }, subscription: 's' },
    event: { id: 's:1', type: '' },
  }),
  jwt: entry(jwtScheme, { ...JWT, bodyHashClaim: 'sha256' }, KEY_SET, {
    body: { id: 'e_1', type: 'mail' },
    event: { id: 'e_1', type: 'mail' },
  }),
};
