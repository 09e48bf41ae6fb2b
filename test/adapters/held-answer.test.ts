// With `resident: false`, no byte of a route's answer leaves before the store has the outcome.
import { Readable } from 'node:stream';
import { memoryStore } from '@tmailr-webhook/core';
import { tmailrWebhook as onExpress } from '@tmailr-webhook/express';
import { tmailrWebhook as onFastify } from '@tmailr-webhook/fastify';
import { tmailrWebhook as onKoa } from '@tmailr-webhook/koa';
import express from 'express';
import Fastify from 'fastify';
import Koa from 'koa';
import { closing } from '../support/cleanup';
import { FRAMEWORKS } from '../support/frameworks';
import { open, post, SECRET, serve, signed } from '../support/http';
import { gate, until } from '../support/wait';

/** A store that takes a few turns to mark an event done, and notes what `look` gave by then. */
function slowOptions(look = () => 'recorded') {
  const store = memoryStore();
  const seen = [];
  async function complete(...args) {
    await new Promise((resolve) => setTimeout(resolve, 30));
    seen.push(look());
    return store.complete(...args);
  }
  return {
    seen,
    options: { secret: SECRET, logger: false, resident: false, store: { ...store, complete } },
  };
}

describe.each(FRAMEWORKS)('$name', ({ start }) => {
  it('answers once the event is done', async () => {
    const { seen, options } = slowOptions();
    const app = await closing(start(options));
    expect((await post(app.url, signed({ id: 'a' }))).said).toBe('200 route');
    expect(seen).toEqual(['recorded']);
  });

  it('answers all the same if the store hangs', async () => {
    const store = { ...memoryStore(), complete: () => new Promise(() => {}) };
    const app = await closing(start({ store, resident: false, storeTimeoutMs: 300 }));
    expect((await post(app.url, signed({ id: 'a' }))).said).toBe('200 route');
  });

  it('marks the event done though the sender has hung up', async () => {
    const [entered, finish] = [gate(), gate()];
    const app = await closing(start(slowOptions().options, () => (entered.open(), finish.opened)));
    const { headers, body } = signed({ id: 'a' });
    const { request, answer } = open(app.url, { headers });
    request.end(body);
    await entered.opened;
    request.destroy();
    await answer.catch(() => finish.open(200));
    await until(async () => (await app.receiver.log.get('a'))?.state === 'done');
  });
});

const withExpress = (route) => (options) =>
  express().set('env', 'test').use(onExpress(options), route);
const withFastify = (route) => async (options) =>
  (
    await Fastify()
      .register(onFastify({ ...options, path: '/', route }))
      .ready()
  ).routing;
const stream = () => Readable.from(['rou', 'te']);

it.each([
  [
    'a write that fills the Content-Length',
    withExpress((_, res) =>
      res.set('content-length', '5').write('726f757465', 'hex', () => res.end()),
    ),
  ],
  ['flushed headers', withExpress((_, res) => (res.flushHeaders(), res.end('route')))],
  ['a piped stream', withExpress((_, res) => stream().pipe(res))],
  ['a second end', withExpress((_, res) => res.end('route').end())],
  ['a later status', withExpress((_, res) => res.send('route').status(500))],
  ['a call of next after the answer', withExpress((_, res, next) => (res.send('route'), next()))],
  [
    "Koa's stream",
    (options) =>
      new Koa()
        .use(onKoa(options))
        .use((ctx) => (ctx.body = stream()))
        .callback(),
  ],
  ["Fastify's stream", withFastify((_, reply) => reply.send(stream()))],
  [
    "Fastify's send and then a return",
    withFastify(async (_, reply) => (reply.send('route'), 'again')),
  ],
])('holds %s', async (_, listenerOf) => {
  let socket;
  const { seen, options } = slowOptions(() => socket.bytesWritten);
  const listener = await listenerOf(options);
  const { origin } = await closing(
    serve((req, res) => ((socket = req.socket), listener(req, res))),
  );
  expect((await post(origin, signed({ id: 'a' }))).said).toBe('200 route');
  expect(seen).toEqual([0]);
});

it('holds the answer of fastify.inject, which Lambda adapters use', async () => {
  const { seen, options } = slowOptions();
  const app = Fastify().register(onFastify({ ...options, path: '/', route: async () => 'route' }));
  const { statusCode, body } = await app.inject({
    method: 'POST',
    url: '/',
    ...signed({ id: 'a' }),
  });
  expect([statusCode, body, seen]).toEqual([200, 'route', ['recorded']]);
});
