// Holds the runtime's own SQLite, and PostgreSQL through pg, to the store contract. No SQLite driver is installed.
import assert from 'node:assert/strict';
import process from 'node:process';
import pg from 'pg';
import { createReceiver, sign } from 'tmailr-webhook';
import { tmailrWebhook } from 'tmailr-webhook/fetch';
import { postgresStore, sqliteStore } from 'tmailr-webhook/sql';
import { storeContract } from 'tmailr-webhook/testing';

const binding = process.argv[2];
const { Database, DatabaseSync } = await import(binding);
const open = (file, options = {}) =>
  Database ? new Database(file, options.bun) : new DatabaseSync(file, options.node ?? {});

const tests = [];
const runner = { describe: (_, body) => body(), it: (title, test) => tests.push([title, test]) };
const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL });
storeContract('a path', () => sqliteStore('path.db'), {
  ...runner,
  close: (store) => store.close(),
});
storeContract(binding, () => sqliteStore(open('handle.db')), runner);
storeContract('PostgreSQL', () => postgresStore(pool), runner);

runner.it('refuses a handle that cannot work', () => {
  const closed = open('closed.db');
  closed.close();
  assert.throws(() => sqliteStore(closed), { code: 'invalid_options' });
  const readOnly = open('closed.db', { bun: { readonly: true }, node: { readOnly: true } });
  assert.throws(() => sqliteStore(readOnly), { code: 'invalid_options', message: /read-only/ });
});

for (const [title, options] of Object.entries({
  plain: {},
  'big integers': { bun: { safeIntegers: true, create: true }, node: { readBigInts: true } },
  'strict or arrays': { bun: { strict: true }, node: { returnArrays: true } },
})) {
  runner.it(`commits a write with the done mark, or refuses the handle: ${title}`, async () => {
    const database = open(`${title}.db`, options);
    database.exec('CREATE TABLE mail (id TEXT)');
    let store;
    try {
      store = sqliteStore(database);
    } catch (error) {
      assert.notEqual(title, 'plain');
      return assert.equal(error.code, 'invalid_options');
    }
    const file = (event, { attempt }) =>
      store.transaction(event, (tx) => {
        tx.prepare('INSERT INTO mail VALUES (?)').run(event.id);
        if (attempt === 1) throw new Error('Roll back');
      });
    const secret = 'a-secret-for-sqlite';
    const receiver = createReceiver({
      secret,
      store,
      handlers: { '*': file },
      retry: { delaysMs: [0] },
      logger: false,
    });
    const request = new Request('http://localhost/', {
      method: 'POST',
      ...sign({ secret, body: { id: 'a' } }),
    });
    assert.equal((await tmailrWebhook({ receiver })(request)).status, 200);
    await receiver.idle();
    assert.equal((await receiver.log.get('a')).state, 'done');
    assert.equal((await receiver.log.counts()).done, 1);
    assert.equal(database.prepare('SELECT id FROM mail').all().length, 1);
    await receiver.close();
  });
}

for (const [title, test] of tests) {
  try {
    await test();
  } catch (error) {
    console.error(title, error);
    process.exitCode = 1;
  }
}
await pool.end();
if (!process.exitCode) console.log(`${tests.length} passed`);
