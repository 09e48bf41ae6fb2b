import { execFileSync, fork } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { createReceiver, createWorker } from '@tmailr-webhook/core';
import { post, SECRET, serve, signed } from '../../../test/support/http.js';
import { until } from '../../../test/support/wait.js';
import { eachDialect, entry, HOUR, taking, times } from './dialects.js';

const frozen = ({ pid }) =>
  until(() => `${execFileSync('ps', ['-o', 'stat=', '-p', `${pid}`])}`.includes('T'));

eachDialect((db) => {
  const children = [];
  afterEach(() => children.splice(0).forEach((child) => child.kill('SIGKILL')));

  async function start(table) {
    const child = fork(path.join(__dirname, 'client.cjs'), [db.name, db.server.url, table], {
      serialization: 'advanced',
    });
    children.push(child);
    const answer = async () => (await once(child, 'message'))[0];
    await answer();
    return { child, ask: (...action) => (child.send(action), answer()) };
  }

  it('is set up by eight processes at once, which then cross batches', async () => {
    const clients = await Promise.all(times(8, () => start('raced')));
    const first = clients.map(({ ask }, n) => ask('insert', [entry('a', { token: `${n}` })]));
    expect((await Promise.all(first)).flat().sort()).toEqual([
      ...times(7, () => 'duplicate'),
      'stored',
    ]);

    // Half of them send each batch backwards. From the third round on, the entries have order keys.
    for (let round = 0; round < 4; round++) {
      const batches = times(8, (n) =>
        times(200, (i) => (n % 2 ? i : 199 - i)).map((i) => {
          const order = round < 2 ? '' : `${round}.${i}`;
          return entry(`${round}.${i}`, { token: `${n}`, order, leaseMs: HOUR });
        }),
      );
      const inserted = await Promise.all(clients.map(({ ask }, n) => ask('insert', batches[n])));
      const done = ({ key, token }) => ({ key, token, to: 'done', retentionMs: HOUR, keep: false });
      const settled = await Promise.all(
        clients.map(({ ask }, n) => ask('settle', batches[n].map(done))),
      );
      expect(inserted.flat().sort()).toEqual([
        ...times(1400, () => 'duplicate'),
        ...times(200, () => 'leased'),
      ]);
      expect([...settled.flat().map(({ applied }) => applied)]).toEqual(
        inserted.flat().map((answer) => answer === 'leased'),
      );
    }
  }, 90_000);

  // SQLite has one lock, and only its holder's death or waking frees it.
  if (db.name === 'SQLite') return;

  it('gets past a process that froze in a transaction, and never commits its write', async () => {
    const client = db.connect();
    await db.script(client, 'CREATE TABLE totals (n int); INSERT INTO totals VALUES (0);');
    const settings = { name: 's', store: db.store(client, { table: 'frozen' }), logger: false };
    const receiver = createReceiver({
      ...settings,
      secret: SECRET,
      concurrency: 0,
      storeTimeoutMs: 20_000,
      orderBy: () => 'one key',
    });
    const server = await serve(receiver.listener);
    for (const id of ['a', 'b']) await post(server.origin, signed({ id }));
    await Promise.all([server.close(), receiver.close()]);

    const add = 'UPDATE totals SET n = n + 1';
    const { child, ask } = await start('frozen');
    const outcome = ask('freeze', add);
    await frozen(child);

    const handled = [];
    const handler = async (event) => {
      await settings.store.transaction(event, (tx) => tx.query(add));
      handled.push(event.id);
    };
    const retry = { delaysMs: [1, 1, 1, 1] };
    const worker = createWorker({ ...settings, pollMs: 50, retry, handlers: { '*': handler } });
    await until(() => handled.length === 2, 30_000).finally(() => worker.close());
    child.kill('SIGCONT');
    expect([await outcome, handled]).toEqual(['failed', ['a', 'b']]);
    expect(await db.query(client, 'SELECT n FROM totals')).toEqual([{ n: 2 }]);
  }, 90_000);

  if (db.name !== 'PostgreSQL' || process.platform !== 'linux') return;

  it('frees the events that a frozen process was still being sent', async () => {
    const store = db.store(db.connect(), { table: 'unread' });
    const content = { meta: '{}', body: Buffer.alloc(5 * 2 ** 20) };
    await Promise.all(times(8, (n) => store.queue.insert('s', entry(`${n}`, { content }))));
    const { child, ask } = await start('unread');
    void ask('freezeInTake');
    await frozen(child);
    const take = () => store.queue.take('s', taking(1));
    expect(await until(async () => (await take())[0], 20_000)).toMatchObject({ attempts: 1 });
  }, 90_000);
});
