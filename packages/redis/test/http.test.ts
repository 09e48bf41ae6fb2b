import { once } from 'node:events';
import http from 'node:http';
import { createReceiver, sign } from '@tmailr-webhook/core';
import { redisStore } from '@tmailr-webhook/redis';
import { Redis } from 'ioredis';
import { describeRedis } from '../../../test/support/servers/redis.js';
import { until } from '../../../test/support/wait.js';
import { freshPrefix, useServer } from './support.js';

const secret = 'a-secret-for-these-tests-only';

describeRedis('a receiver on Redis', () => {
  const suite = useServer();
  let receiver, server, handled;

  async function post(id) {
    const { headers, body } = sign({ secret, body: JSON.stringify({ id, type: 'ping' }) });
    const url = `http://127.0.0.1:${server.address().port}`;
    const answer = await fetch(url, { method: 'POST', headers, body });
    return {
      code: answer.status,
      wait: answer.headers.get('retry-after'),
      ...(await answer.json()),
    };
  }

  beforeEach(async () => {
    handled = [];
    receiver = createReceiver({
      secret,
      store: redisStore(suite.own(new Redis(suite.server.url)), { prefix: freshPrefix() }),
      handlers: { ping: (event) => void handled.push(event.id) },
      storeTimeoutMs: 500,
      pollMs: 50,
      logger: false,
    });
    server = http.createServer(receiver.listener).listen(0, '127.0.0.1');
    await once(server, 'listening');
  });

  afterEach(async () => {
    server.close().closeAllConnections();
    await receiver.close();
  });

  it.each([
    ['stopped', 'kill', 'restart'],
    ['frozen', 'freeze', 'thaw'],
  ])('answers 503 while Redis is %s, then resumes by itself', async (_state, fail, recover) => {
    const deliver = (id) => until(async () => (await post(id)).code === 200);
    await deliver('before');
    await until(async () => (await receiver.log.counts()).done === 1);

    await suite.server[fail]();
    const ids = Array.from({ length: 20 }, (_, n) => `during-${n}`);
    const answers = await Promise.all(['before', ...ids].map(post)).finally(suite.server[recover]);
    for (const answer of answers) {
      expect(answer).toMatchObject({
        code: 503,
        error: 'store_unavailable',
        wait: expect.any(String),
      });
    }

    await Promise.all(ids.map(deliver));
    await until(async () => (await receiver.log.counts()).done === 21);
    expect(await post('before')).toMatchObject({ code: 200, status: 'duplicate' });
    expect(handled.sort()).toEqual(['before', ...ids].sort());
  });
});
