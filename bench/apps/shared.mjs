import { once } from 'node:events';

export const SECRET = 'whsec_benchmark';
export const HEADER = 'x-tmailr-signature';
const AT_ONCE = 1000;

/** For an Express or Koa app. */
export async function listen(app) {
  const server = app.listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { port: server.address().port };
}

export async function listenFastify(app) {
  await app.listen({ host: '127.0.0.1', port: 0 });
  return { port: app.server.address().port };
}

/** As BullMQ requires it. */
export async function openRedis(url) {
  return new (await import('ioredis')).Redis(url, { maxRetriesPerRequest: null });
}

/** One of the product's entry points: of this build or, with `released`, of the last release. */
export function entry(name, released = false) {
  return import(`../../${released ? '.cache/releases/0.2.0/' : ''}dist/${name}/index.js`);
}

/** The last release takes only a client, where this build opens one from the URL. */
const CLIENTS = {
  redis: async (url) => new (await import('ioredis')).Redis(url),
  mysql: async (url) => (await import('mysql2/promise')).createPool(url),
  postgres: async (url) => new (await import('pg')).Pool({ connectionString: url }),
};

/** The product's store for a `{ kind, url, space }`, where `space` names its table or key prefix. */
export async function openStore({ kind, url, space, limits, givenClient }, released = false) {
  if (kind === 'memory') return (await entry('core', released)).memoryStore(limits);
  if (kind === 'sqlite') return (await entry('sql', released)).sqliteStore(`${url}/${space}.db`);
  const server = released || givenClient ? await CLIENTS[kind](url) : url;
  if (kind === 'redis')
    return (await entry('redis', released)).redisStore(server, { prefix: space });
  return (await entry('sql', released))[`${kind}Store`](server, { table: space });
}

/** Calls `write` with each number below `count`, many at a time. */
export async function inBatches(count, write) {
  for (let start = 0; start < count; start += AT_ONCE) {
    const length = Math.min(AT_ONCE, count - start);
    await Promise.all(Array.from({ length }, (_, index) => write(start + index)));
  }
}
