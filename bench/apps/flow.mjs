// One store, and a receiver on it that the benchmark replaces, to try each policy on one backlog.
import http from 'node:http';
import { createRequire } from 'node:module';
import { setTimeout as sleep } from 'node:timers/promises';
import { fillDue } from './fill.mjs';
import { entry, listen, openStore, SECRET } from './shared.mjs';

export async function site(options, handled) {
  const { createReceiver } = await entry('core');
  const store = await openStore(options.store);
  let receiver = createReceiver({ secret: SECRET, store, concurrency: 0 });
  return {
    ...(await listen(http.createServer((req, res) => receiver.listener(req, res)))),
    fill: (...given) => fillDue(store, ...given),
    /** With `handlerMs`, an event of the type `bulk` and the tenant `big` is not counted. */
    async use({ handlerMs, rateLimit, pause }) {
      for (const { type, tenant } of await receiver.log.paused()) {
        await receiver.log.resume(type ? { type } : { tenant });
      }
      if (pause) await receiver.log.pause(pause);
      await receiver.close();
      const slow = ({ type, tenant }) =>
        type === 'bulk' && tenant === 'big' ? sleep(handlerMs) : handled();
      const run = handlerMs ? slow : handled;
      receiver = createReceiver({
        secret: ({ headers }) => ({ secret: SECRET, tenant: headers['x-tenant'] }),
        store,
        handlers: { bulk: { run, rateLimit }, '*': run },
      });
    },
  };
}

/** A worker with nothing to do, whose driver counts the commands that it sends. */
export async function idle({ store, released }) {
  const require = createRequire(import.meta.url);
  const [driver, method] = {
    redis: () => [require('ioredis').Redis.prototype, 'sendCommand'],
    postgres: () => [require('pg').Client.prototype, 'query'],
    mysql: () => [require('mysql2').Connection.prototype, 'addCommand'],
  }[store.kind]();
  let calls = 0;
  for (let owner = driver; owner; owner = Object.getPrototypeOf(owner)) {
    if (!Object.hasOwn(owner, method)) continue;
    const send = owner[method];
    owner[method] = function (...args) {
      calls++;
      return send.apply(this, args);
    };
    break;
  }
  const { createWorker } = await entry('core', released);
  createWorker({ store: await openStore(store, released), handlers: { '*'() {} } });
  return { calls: () => calls };
}
