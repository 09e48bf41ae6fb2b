import { sign } from '@tmailr-webhook/core';
import { check, ed25519Pair, errorOf, hint, mac, NOW, T, verdict } from './senders.js';

const scheme = 'standardWebhooks';
const key = Buffer.from('twenty-five made-up bytes');
const secret = `whsec_${key.toString('base64')}`;
const pair = ed25519Pair('base64', 'whpk_', 'whsk_');
const body = '{"type":"paid"}';
const v1 = (hmacKey) => `v1,${mac(`m_1.${T}.${body}`, 'base64', 'sha256', hmacKey)}`;

const headersOf = (signature, family = 'webhook') => ({
  [`${family}-id`]: 'm_1',
  [`${family}-timestamp`]: String(T),
  [`${family}-signature`]: signature,
});
const request = (signature, changes = {}) =>
  ({ scheme, secret, body, headers: headersOf(signature), ...changes }) as const;
const signedWith = (secrets) =>
  sign({ scheme, secret: secrets, body, id: 'm_1', now: NOW }).headers['webhook-signature'];

test.each([secret, key.toString('base64'), secret.replace(/=+$/, ''), key])(
  'the HMAC key may be given as %p',
  (form) => {
    expect(verdict(request(v1(key), { secret: form }))).toBe('ok');
  },
);

test('broken and unknown entries are skipped, but a header of no entries is malformed', () => {
  expect(verdict(request(`junk v2a,AAAA v1,!  ${v1(key)} v1,`))).toBe('ok');
  expect(verdict(request(v1(key).replace('v1', 'v2')))).toBe('signature_mismatch');
  expect(verdict(request(v1(key).slice(3)))).toBe('malformed_signature');
});

test.each([undefined, '', ' '])('the id %j is malformed', (id) => {
  const headers = { ...headersOf(v1(key)), 'webhook-id': id };
  expect(verdict(request('', { headers }))).toBe('malformed_signature');
});

test('svix headers are read as a set, and only without webhook-signature', () => {
  const svix = headersOf(v1(key), 'svix');
  const event = check(request('', { headers: { ...svix, 'webhook-id': 'unsigned' } }));
  expect(event.id).toBe('m_1');
  expect(event.headers).not.toHaveProperty('svix-signature');
  const both = { ...svix, ...headersOf(v1('other')) };
  expect(verdict(request('', { headers: both }))).toBe('signature_mismatch');
});

test('the secret picks the algorithm', () => {
  const both = signedWith([secret, pair.signWith]);
  expect(both).toMatch(/^v1,\S+ v1a,\S+$/);
  expect(verdict(request(both))).toBe('ok');
  expect(verdict(request(both, { secret: pair.secret }))).toBe('ok');
  expect(verdict(request(signedWith(pair.signWith)))).toBe('signature_mismatch');
  for (const publicKey of [pair.secret, Buffer.from(pair.secret.slice(5), 'base64')]) {
    expect(hint(request(v1(publicKey), { secret: pair.secret }))).toContain('v1a for whpk_');
  }
});

test('at most 16 well-formed Ed25519 signatures are tried', () => {
  const after = (count, entry) => {
    const header = `${`${entry} `.repeat(count)}${signedWith(pair.signWith)}`;
    return verdict(request(header, { secret: pair.secret }));
  };
  const wrong = signedWith(ed25519Pair('base64', 'whpk_', 'whsk_').signWith);
  expect([after(15, wrong), after(16, wrong)]).toEqual(['ok', 'signature_mismatch']);
  expect(after(100, 'v1a,AAAA')).toBe('ok');
});

test.each([
  ['text that is not base64', 'my secret!'],
  ['a bare prefix', 'whsec_'],
  ['a short public key', 'whpk_AAAA'],
  ['a private key', pair.signWith],
  ['the text of a public key in a Buffer', Buffer.from(pair.secret)],
])('%s is no secret to verify with', (_name, wrong) => {
  expect(verdict(request(v1(wrong), { secret: wrong }))).toBe('invalid_options');
});

test('a public key cannot sign, and an id is made up if none is given', () => {
  expect(errorOf(() => signedWith(pair.secret))?.code).toBe('invalid_options');
  const newId = () => sign({ scheme, secret, body }).headers['webhook-id'];
  expect(newId()).not.toBe(newId());
});
