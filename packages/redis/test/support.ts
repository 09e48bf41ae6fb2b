import { randomUUID } from 'node:crypto';
import { startRedis } from '../../../test/support/servers/redis.js';

export const SCOPE = 'mail';
export const MINUTE = 60_000;
export const NONE = { pending: 0, running: 0, done: 0, dead: 0 };
export const freshPrefix = () => `test-${randomUUID()}`;

export const entry = (key: string, changes = {}) => ({
  key,
  token: `token-${key}`,
  type: 'message.received',
  tenant: '',
  summary: JSON.stringify({ id: key }),
  content: { meta: '{}', body: Buffer.from(`body of ${key}`) },
  lane: '',
  order: '',
  leaseMs: 0,
  ...changes,
});

export const take = (store, limit = 100, scope = SCOPE) =>
  store.take(scope, '', { token: 'worker', leaseMs: MINUTE, limit });

export const finish = (store, key: string, changes = {}, scope = SCOPE) =>
  store.settle(scope, {
    key,
    token: 'worker',
    to: 'done',
    retentionMs: MINUTE,
    keep: false,
    ...changes,
  });

export const keysOf = (rows) => rows.map((row) => row.key);

/** A server for the enclosing suite. `own(client)` closes a client when the suite ends. */
export function useServer(start: () => Promise<object> = startRedis) {
  const clients = [];
  const suite = {
    server: undefined,
    own(client) {
      clients.push(client.on('error', () => {}));
      return client;
    },
  };
  beforeAll(async () => void (suite.server = await start()), 90_000);
  afterAll(async () => {
    for (const client of clients) client.disconnect();
    await suite.server?.stop();
  });
  return suite;
}
