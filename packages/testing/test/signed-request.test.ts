import { once } from 'node:events';
import http from 'node:http';
import { buffer } from 'node:stream/consumers';
import { verify } from '@tmailr-webhook/core';
import { signedRequest } from '@tmailr-webhook/testing';
import Fastify from 'fastify';
import request from 'supertest';

const secret = 'test-secret';
const url = 'https://example.com/webhooks';
const payload = { id: 'evt_1', type: 'message.received', subject: 'Grüße 😀' };

const echo = async (req, res) => res.end((await buffer(req)).toString('hex'));
const server = http.createServer(echo);
const fastify = Fastify();
fastify.removeAllContentTypeParsers();
fastify.addContentTypeParser('*', { parseAs: 'buffer' }, (_req, body, done) => done(null, body));
fastify.post('/', async ({ body }) => body.toString('hex'));

beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
afterAll(() => Promise.all([once(server.close(), 'close'), fastify.close()]));
afterEach(() => jest.restoreAllMocks());

const clients = {
  supertest: async ({ headers, body }) =>
    (await request(server).post('/').set(headers).send(body)).text,
  inject: async (signed) => (await fastify.inject({ method: 'POST', url: '/', ...signed })).body,
  async fetch(signed) {
    const address = `http://127.0.0.1:${server.address().port}`;
    return (await fetch(address, { method: 'POST', ...signed })).text();
  },
};

describe.each(Object.entries(clients))('sent by %s', (_name, send) => {
  const arrived = async (signed) => Buffer.from(await send(signed), 'hex');

  it.each(['tmailr', 'github', 'stripe', 'twilio'])('a %s payload verifies', async (scheme) => {
    const signed = signedRequest({ scheme, secret, url, payload });
    const body = await arrived(signed);
    expect(verify({ scheme, secret, url, headers: signed.headers, body }).payload).toEqual(payload);
  });

  it.each([
    ['text', '{ "id": "é" }\r\n'],
    ['a Buffer', Buffer.from('{"id":"é"}')],
    ['a byte order mark', Buffer.from('\ufeff{"id":"a"}')],
    ['bytes that are not UTF-8', Uint8Array.of(0xff, 0, 0xfe)],
  ])('%s arrives byte for byte', async (_kind, body) => {
    expect(await arrived(signedRequest({ secret, body }))).toEqual(Buffer.from(body));
  });
});

it('passes on the id, the type and the time', () => {
  const options = { scheme: 'github', secret };
  const signed = signedRequest({ ...options, payload: {}, id: 'delivery', type: 'push' });
  expect(verify({ ...options, ...signed })).toMatchObject({ id: 'delivery', type: 'push' });
  const stale = signedRequest({ secret, payload, now: Date.now() - 600_000 });
  expect(() => verify({ secret, ...stale })).toThrow(
    expect.objectContaining({ code: 'timestamp_too_old' }),
  );
});

it('takes the secret from the environment, and names the variable when there is none', () => {
  const environment = jest.replaceProperty(process, 'env', {
    TMAILR_WEBHOOK_SECRET: `${secret}\n`,
  });
  expect(verify({ secret, ...signedRequest({ payload }) }).id).toBe('evt_1');
  environment.replaceValue({});
  expect(() => signedRequest({ payload })).toThrow(/TMAILR_WEBHOOK_SECRET/);
});

it('wants exactly one of payload and body', () => {
  expect(() => signedRequest({ secret })).toThrow(/either payload/);
  expect(() => signedRequest({ secret, payload, body: '{}' })).toThrow(/either payload/);
});
