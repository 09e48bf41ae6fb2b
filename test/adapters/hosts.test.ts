// Hosts that hand over something other than a plain request on a socket.
import { PassThrough, Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { createReceiver, hmacScheme, memoryStore } from '@tmailr-webhook/core';
import { tmailrWebhook as onExpress } from '@tmailr-webhook/express';
import { tmailrWebhook as onFastify } from '@tmailr-webhook/fastify';
import { tmailrWebhook as onKoa } from '@tmailr-webhook/koa';
import express from 'express';
import Fastify from 'fastify';
import Koa from 'koa';
import { closing } from '../support/cleanup';
import { post, recordingLogger, SECRET, serve, signed } from '../support/http';

const receiverWith = (options = {}) =>
  closing(
    createReceiver({
      secret: SECRET,
      logger: false,
      store: memoryStore(),
      concurrency: 0,
      ...options,
    }),
  );

describe('fastify.inject', () => {
  it.each([
    ['a whole body', () => '{}'],
    ['a body that never ends', () => new PassThrough()],
  ])('leaves no timer that throws, after refusing %s', async (_, payload) => {
    const app = Fastify().register(onFastify({ receiver: receiverWith(), path: '/' }));
    await app.ready();
    jest.useFakeTimers({ doNotFake: ['nextTick', 'setImmediate', 'performance'] });
    closing({ close: () => jest.useRealTimers() });
    const { statusCode } = await app.inject({ method: 'POST', url: '/', payload: payload() });
    expect(statusCode).toBe(401);
    expect(() => jest.advanceTimersByTime(60_000)).not.toThrow();
  });

  it.each([
    ['text', (body) => [String(body)], 200],
    ['plain arrays of bytes', (body) => [new Uint8Array(body)], 200],
    ['objects', () => [{}], 500],
  ])('answers when a hook gives a stream of %s', async (_, chunksOf, status) => {
    const { headers, body } = signed({ id: 'a' });
    const app = Fastify()
      .addHook('preParsing', async () => Readable.from(chunksOf(body)))
      .register(onFastify({ receiver: receiverWith(), path: '/' }));
    expect((await app.inject({ method: 'POST', url: '/', headers, body })).statusCode).toBe(status);
  });
});

it("answers 500 on node:http when a scheme's own answer cannot be written", async () => {
  const scheme = {
    ...hmacScheme(),
    acknowledge: () => ({ status: 200, headers: { 'x-a': 'line\nbreak' }, body: '' }),
  };
  const { origin } = await closing(serve(receiverWith({ scheme }).listener));
  expect((await post(origin, signed({ id: 'a' }, { scheme }))).said).toBe('500 internal_error');
});

/** What Vercel's Node helpers do to a request before the function sees it. */
const withHelpers =
  (listener, { read = true } = {}) =>
  async (req, res) => {
    const bytes = Buffer.concat(await req.toArray());
    const replay = new PassThrough().end(bytes);
    const on = req.on.bind(req);
    if (read) req.read = replay.read.bind(replay);
    req.on = (name, callback) =>
      ['data', 'end'].includes(name) ? replay.on(name, callback) : on(name, callback);
    Object.defineProperty(req, 'body', { get: () => JSON.parse(String(bytes)) });
    listener(req, res);
  };

describe.each([
  ['node:http', (receiver) => receiver.listener],
  ['express', (receiver) => express().use(onExpress({ receiver }))],
  ['koa', (receiver) => new Koa().use(onKoa({ receiver })).callback()],
  [
    'fastify',
    async (receiver) =>
      (
        await Fastify()
          .register(onFastify({ receiver, path: '/' }))
          .ready()
      ).routing,
  ],
])("%s behind Vercel's helpers", (_, listenerOf) => {
  it('leaves `req.body` unread where a host has kept the bytes', async () => {
    const listener = await listenerOf(receiverWith());
    const get = jest.fn();
    async function keeping(req, res) {
      req.rawBody = Buffer.concat(await req.toArray());
      listener(Object.defineProperty(req, 'body', { get }), res);
    }
    const { origin } = await closing(serve(keeping));
    expect((await post(origin, signed({ id: 1 }))).said).toBe('200 accepted');
    expect(get).not.toHaveBeenCalled();
  });

  it('verifies the bytes that they replay', async () => {
    const { origin } = await closing(serve(withHelpers(await listenerOf(receiverWith()))));
    expect((await post(origin, signed('{ "id": 1 }'))).said).toBe('200 accepted');
    expect((await post(origin, signed({ id: 2, text: 'x'.repeat(3e5) }))).said).toBe(
      '200 accepted',
    );
    const { headers, body } = signed({ id: 3 });
    const zipped = { headers: { ...headers, 'content-encoding': 'gzip' }, body: gzipSync(body) };
    expect((await post(origin, zipped)).said).toBe('200 accepted');
    expect((await post(origin, { headers, body: '{' })).said).toBe('401 signature_mismatch');
  });

  it('names NODEJS_HELPERS when the bytes are out of reach', async () => {
    const logger = recordingLogger();
    const listener = await listenerOf(receiverWith({ logger }));
    const { origin } = await closing(serve(withHelpers(listener, { read: false })));
    expect((await post(origin, signed({}))).said).toBe('500 raw_body_unavailable');
    expect(logger.text()).toContain('NODEJS_HELPERS=0');
  });
});
