// The stores as an application calls them, through the public API alone.
import { createReceiver } from '@tmailr-webhook/core';
import { createSender } from '@tmailr-webhook/sender';
import { sqliteStore } from '@tmailr-webhook/sql';
import { post, SECRET, serve, signed } from '../../../test/support/http.js';
import { until } from '../../../test/support/wait.js';
import { eachDialect, times } from './dialects.js';

/** A sender that only stores. */
function outbox(store) {
  const endpoints = { acme: { url: 'https://acme.invalid/', secret: SECRET } };
  return createSender({ store, endpoints, concurrency: 0, logger: false });
}

/** Delivers six events twice each, and waits until `work` has committed for them. */
async function handleSix(store, work) {
  const receiver = createReceiver({
    store,
    secret: SECRET,
    logger: false,
    storeTimeoutMs: 20_000,
    orderBy: ({ id }) => `${id % 2}`,
    handlers: { '*': (event) => store.transaction(event, (tx) => work(tx, event.id)) },
  });
  const server = await serve(receiver.listener);
  try {
    await Promise.all(times(12, (n) => post(server.origin, signed({ id: `${n % 6}` }))));
    await until(async () => (await receiver.log.counts()).done === 6);
  } finally {
    await Promise.all([server.close(), receiver.close()]);
  }
}

async function inMemory() {
  const store = sqliteStore(':memory:');
  const sender = outbox(store);
  let rows;
  await handleSix(store, (tx, id) => {
    tx.exec('CREATE TABLE IF NOT EXISTS mail (id text)');
    rows = tx.prepare('INSERT INTO mail VALUES (?)').run(id).lastInsertRowid;
    void sender.send('acme', { type: 'filed', data: { id } }, { tx });
  });
  expect([rows, (await sender.log.counts()).pending]).toEqual([6, 6]);
  await sender.close();
  store.close();
}

eachDialect((db) => {
  if (db.name === 'SQLite') return it('writes and sends in one transaction, in memory', inMemory);
  const poolOf = (size) =>
    db.connect(db.name === 'MySQL' ? { connectionLimit: size } : { max: size });

  it.each([1, 2])('writes and sends in one transaction on a pool of %i', async (size) => {
    const pool = poolOf(size);
    await db.script(pool, `CREATE TABLE mail${size} (id text);`);
    const store = db.store(pool, { table: `small${size}` });
    const sender = outbox(store);
    await handleSix(store, async (tx, id) => {
      await tx.query(`INSERT INTO mail${size} VALUES (${db.name === 'MySQL' ? '?' : '$1'})`, [id]);
      await sender.send('acme', { type: 'filed', data: { id } }, { tx });
    });
    expect(await db.query(pool, `SELECT id FROM mail${size}`)).toHaveLength(6);
    expect(await sender.log.counts()).toMatchObject({ pending: 6 });
    await sender.close();
  });

  it.each(['nobody', 'another process'])(
    'sends from a transaction older than the tables, which %s has made since',
    async (maker) => {
      const pool = poolOf(2);
      const table = maker.replace(' ', '_');
      await db.script(pool, 'CREATE TABLE IF NOT EXISTS orders (id int);');
      const tx = await (pool.connect ?? pool.getConnection).call(pool);
      let sender;
      try {
        await tx.query(db.name === 'MySQL' ? 'BEGIN' : 'BEGIN ISOLATION LEVEL REPEATABLE READ');
        await tx.query('SELECT * FROM orders');
        if (maker !== 'nobody') await db.store(db.connect(), { table }).migrate();
        sender = outbox(db.store(pool, { table }));
        await sender.send('acme', { type: 'ordered', data: {} }, { tx });
        await tx.query('COMMIT');
        expect(await sender.log.counts()).toMatchObject({ pending: 1 });
      } finally {
        tx.release();
        await sender?.close();
      }
    },
  );
});
