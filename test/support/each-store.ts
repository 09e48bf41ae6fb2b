import { memoryStore } from '@tmailr-webhook/core';
import * as redis from '@tmailr-webhook/redis';
import * as sql from '@tmailr-webhook/sql';
import { STORES } from '../formats/stores';

/** Registers `body` for each of the five stores. Each call of its `open` is another view of one database. */
export function eachStore(body) {
  describe('memory', () => {
    const store = memoryStore();
    body(() => store, 'memory');
  });
  for (const [name, kind] of Object.entries(STORES)) {
    kind.describe()(name, () => {
      let server, client;
      beforeAll(async () => {
        server = await kind.start();
        client = kind.connect(server.url);
        await { ...sql, ...redis }[kind.factory](client).migrate();
      }, 120_000);
      afterAll(async () => {
        if (client) await kind.end(client);
        await server?.stop();
      });
      body(() => ({ ...sql, ...redis })[kind.factory](client), name);
    });
  }
}
