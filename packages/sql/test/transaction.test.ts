import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { createReceiver } from '@tmailr-webhook/core';
import { attachHold } from '@tmailr-webhook/core/internal';
import { tmailrWebhook } from '@tmailr-webhook/express';
import express from 'express';
import { post, SECRET, serve, signed } from '../../../test/support/http.js';
import { gate, until } from '../../../test/support/wait.js';
import { eachDialect, entry, HOUR, times } from './dialects.js';

eachDialect((db) => {
  let client, store, scope;
  const write = (tx, id = 'a') => {
    const sql = `INSERT INTO effects VALUES ('${scope}', '${id}')`;
    return db.name === 'SQLite' ? void tx.exec(sql) : tx.query(sql);
  };
  const effects = async () =>
    (await db.query(client, `SELECT id FROM effects WHERE scope = '${scope}'`)).length;
  const stateOf = async (key = 'a') => (await store.find(scope, key))?.state;

  /** An event that is running under a lease, as a handler would be given it. */
  async function running(key = 'a', changes = {}) {
    const lease = entry(key, { leaseMs: HOUR, ...changes });
    await store.enqueue(scope, lease);
    const done = { key, token: lease.token, to: 'done', retentionMs: HOUR, keep: false };
    const event = {};
    attachHold(event, { scope, completion: () => done, committed: false });
    return event;
  }

  beforeEach(async () => {
    client = db.connect();
    store = db.store(client);
    scope = randomUUID();
    await db.script(client, 'CREATE TABLE IF NOT EXISTS effects (scope text, id text);');
  });

  it('commits once, gives the result, and moves the line up', async () => {
    const event = await running('a', { order: 'o' });
    await store.enqueue(scope, entry('b', { order: 'o' }));
    const work = (tx) => write(tx)?.then(() => 7) ?? 7;
    const both = await Promise.allSettled(times(2, () => store.transaction(event, work)));
    expect(both.map((one) => one.value ?? one.reason.code).sort()).toEqual([7, 'lease_lost']);
    await expect(store.transaction(event, work)).rejects.toMatchObject({ code: 'lease_lost' });
    expect([await effects(), await stateOf(), await store.dueLanes(scope)]).toEqual([
      1,
      'done',
      [''],
    ]);
  });

  it('rolls back when the callback throws, or the lease was lost', async () => {
    const event = await running('a', { leaseMs: 1 });
    const fail = () => JSON.parse('{');
    await expect(store.transaction(event, (tx) => write(tx)?.then(fail) ?? fail())).rejects.toThrow(
      'JSON',
    );
    const request = { token: 'other', leaseMs: HOUR, limit: 1 };
    await until(async () => (await store.reclaim(scope, request)).length);
    await expect(store.transaction(event, write)).rejects.toMatchObject({ code: 'lease_lost' });
    expect([await effects(), await stateOf()]).toEqual([0, 'running']);
  });

  it('marks nothing done if the transaction ended in the callback', async () => {
    const ended = store.transaction(await running(), (tx) =>
      (tx.exec ?? tx.query).call(tx, 'ROLLBACK'),
    );
    await expect(ended).rejects.toThrow('ended inside its callback');
    expect(await stateOf()).toBe('running');
  });

  it('makes a route-mode event done, whatever the route then answers', async () => {
    const webhook = tmailrWebhook({ secret: SECRET, store, name: scope, logger: false });
    const app = express().post('/', webhook, async (req, res) => {
      await store.transaction(req.webhook, write);
      res.sendStatus(500);
    });
    const server = await serve(app);
    const send = async () => (await post(server.origin, signed({ id: 'a' }))).said;
    const answers = [await send(), await send()];
    await Promise.all([server.close(), webhook.receiver.close()]);
    expect([...answers, await effects()]).toEqual([
      '500 Internal Server Error',
      '200 duplicate',
      1,
    ]);
  });

  if (db.name === 'SQLite') {
    it.each([
      ['an async function', async (tx) => write(tx)],
      ['a function that gives a promise', (tx) => Promise.resolve(write(tx))],
    ])('refuses %s', async (_, work) => {
      await expect(store.transaction(await running(), work)).rejects.toThrow('must be synchronous');
      expect([await effects(), await stateOf()]).toEqual([0, 'running']);
    });
    return;
  }

  it('runs 32 handlers on a pool of 10, renewing every lease meanwhile', async () => {
    const release = gate();
    let open = 0;
    const handler = (event) =>
      store.transaction(event, async (tx) => {
        open++;
        await write(tx, event.id);
        await release.opened;
      });
    const options = { secret: SECRET, store, name: scope, leaseMs: 3000, storeTimeoutMs: 9000 };
    const receiver = createReceiver({ ...options, handlers: { '*': handler } });
    const server = await serve(receiver.listener);
    await Promise.all(times(32, (n) => post(server.origin, signed({ id: `${n}` }))));
    await until(() => open === 8);
    // Past the first lease, so that only renewals can have kept them.
    await sleep(3500);
    const lapsed = await store.reclaim(scope, { token: 'other', leaseMs: HOUR, limit: 32 });
    const openMeanwhile = open;
    release.open();
    await receiver.idle();
    const { done } = await receiver.log.counts();
    await Promise.all([server.close(), receiver.close()]);
    expect([lapsed, openMeanwhile, open, done, await effects()]).toEqual([[], 8, 32, 32, 32]);
  });

  it('runs the loser of a deadlock again, with each effect once', async () => {
    await db.script(
      client,
      'CREATE TABLE pair (id int PRIMARY KEY); INSERT INTO pair VALUES (0), (1);',
    );
    const holding = times(2, gate);
    let runs = 0;
    const cross = async (n) =>
      store.transaction(await running(`${n}`), async (tx) => {
        runs++;
        await write(tx);
        await tx.query(`SELECT id FROM pair WHERE id = ${n} FOR UPDATE`);
        holding[n].open();
        await holding[1 - n].opened;
        await tx.query(`SELECT id FROM pair WHERE id = ${1 - n} FOR UPDATE`);
      });
    await Promise.all(times(2, cross));
    expect(runs).toBeGreaterThan(2);
    expect(await effects()).toBe(2);
  });

  it('rolls back a callback that never ends', async () => {
    const hasty = db.store(client, { transactionTimeoutMs: 300 });
    const stuck = hasty.transaction(await running(), (tx) => write(tx).then(() => gate().opened));
    await expect(stuck).rejects.toThrow('Gave up on a transaction');
    expect([await effects(), await stateOf()]).toEqual([0, 'running']);
  });

  it('survives losing its connection in the callback', async () => {
    const end =
      db.name === 'MySQL'
        ? 'KILL CONNECTION_ID()'
        : 'SELECT pg_terminate_backend(pg_backend_pid())';
    const cut = store.transaction(await running(), async (tx) => {
      await write(tx);
      await tx.query(end).catch(() => {});
    });
    await expect(cut).rejects.toThrow();
    expect([await effects(), await stateOf()]).toEqual([0, 'running']);
  });

  if (db.name !== 'PostgreSQL') return;

  it('does not count a swallowed error as a commit', async () => {
    const swallow = (tx) => write(tx).then(() => tx.query('SELECT 1 / 0').catch(() => {}));
    await expect(store.transaction(await running(), swallow)).rejects.toThrow('ended inside');
    expect([await effects(), await stateOf()]).toEqual([0, 'running']);
  });

  it('commits at a stricter isolation level although the lease is renewed meanwhile', async () => {
    store = db.store(db.connect({ options: '-c default_transaction_isolation=serializable' }));
    const renewed = await store.transaction(await running(), async (tx) => {
      await write(tx);
      return store.extend(scope, { key: 'a', token: 'a-token', leaseMs: HOUR });
    });
    expect([renewed, await effects(), await stateOf()]).toEqual([true, 1, 'done']);
  });
});
