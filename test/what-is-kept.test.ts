// Whatever got a 200 can be read back and run again, on every store and in both modes.
import { createWorker } from '@tmailr-webhook/core';
import { createSender } from '@tmailr-webhook/sender';
import fc from 'fast-check';
import { z } from 'zod';
import { movable } from '../packages/core/test/engine/support';
import { closing } from './support/cleanup';
import { eachStore } from './support/each-store';
import { FRAMEWORKS } from './support/frameworks';
import { post, SECRET, serve, signed } from './support/http';
import { listening } from './support/receiver';
import { gate, until } from './support/wait';

const DAY_MS = 86_400_000;
let names = 0;

eachStore((open) => {
  /** A background receiver under a name of its own, with a handler for each of `types`. */
  async function app(types = ['*'], options = {}) {
    const ran = [];
    const handlers = Object.fromEntries(types.map((type) => [type, ({ id }) => ran.push(id)]));
    const shared = { store: open(), name: `kept${++names}`, storeTimeoutMs: 20_000, ...options };
    const started = await listening({ handlers, ...shared });
    const settled = () => started.receiver.idle().then(() => ran.splice(0));
    return { ...started, shared, settled };
  }
  const route = (options, serveRoute) =>
    closing(
      FRAMEWORKS[0].start(
        { store: open(), name: `kept${++names}`, storeTimeoutMs: 20_000, ...options },
        serveRoute,
      ),
    );

  it('keeps a done payload, and replays each match once, oldest first', async () => {
    const { send, log, settled, receiver } = await app(['*'], { concurrency: 1 });
    const changes = [];
    receiver.on('change', (change) => changes.push(change));
    for (const id of ['a', 'b', 'c']) await send({ id, type: id === 'b' ? 'other' : 'paid' });
    await settled();
    const filter = { state: 'done', type: 'paid' };
    expect(await log.replayAll(filter, { dryRun: true })).toBe(2);
    expect(await log.replayAll(filter, { actor: 'ada' })).toBe(2);
    expect(await settled()).toEqual(['a', 'c']);
    expect((await log.get('a')).replays).toEqual([{ at: expect.any(Date), actor: 'ada' }]);

    expect(await log.discardAll(filter)).toBe(2);
    expect((await log.list()).items.map(({ id }) => id)).toEqual(['b']);
    expect(changes).toEqual([
      { action: 'replayAll', actor: 'ada', count: 2, filter },
      { action: 'discardAll', count: 2, filter },
    ]);
    await expect(log.replayAll({ type: 'paid' })).rejects.toThrow('`state`');
    await expect(log.discardAll({})).rejects.toThrow('`state`');
  });

  it('stores a type with no handler, which a replay or a fresh copy runs later', async () => {
    const tags = ({ payload }) => [payload.customer];
    const old = await app(['invoice.payed'], { tags, drop: ['ping.*'], orderBy: () => 'one' });
    const paid = (id) => ({ id, type: 'invoice.paid', customer: `cus_${id}` });
    for (const body of [paid('a'), paid('a'), paid('b'), paid('c'), { id: 'd', type: 'ping.a' }]) {
      expect(await old.send(body)).toBe('200 ignored');
    }
    expect(await old.log.counts()).toMatchObject({ ignored: 3, pending: 0 });
    expect(await old.log.get('a')).toMatchObject({ payload: paid('a'), replayable: true });
    expect(await old.log.redact({ tag: 'cus_c' })).toEqual({ redacted: 1, skipped: 0 });
    await old.receiver.close();

    const { send, log, settled } = await app(['invoice.paid'], old.shared);
    expect(await settled()).toEqual([]);
    expect([await send(paid('a')), await send(paid('c'))]).toEqual([
      '200 accepted',
      '200 duplicate',
    ]);
    expect(await log.replayAll({ state: 'ignored' })).toBe(1);
    expect((await settled()).sort()).toEqual(['a', 'b']);
  });

  it('stores an unlisted type in route mode, and keeps it if a fresh copy fails', async () => {
    const first = await route({ events: { a: z.any() }, name: `kept${++names}` });
    const body = { id: 1, type: 'b' };
    expect((await post(first.url, signed(body))).said).toBe('200 ignored');
    await first.close();

    const statuses = [500, 200];
    const { url, receiver } = await route({ name: first.receiver.name }, () => statuses.shift());
    for (const [status, state] of [
      [500, 'ignored'],
      [200, 'done'],
    ]) {
      expect((await post(url, signed(body))).status).toBe(status);
      await receiver.idle();
      expect(await receiver.log.get('1')).toMatchObject({ state, payload: body });
    }
  });

  describe("an ignored event whose place a route's claim has taken", () => {
    const body = { id: 1, type: 'b' };
    async function ignored() {
      const shared = { name: `kept${++names}`, tags: () => ['t'], resident: false };
      const first = await route({ ...shared, events: { a: z.any() } });
      await post(first.url, signed(body));
      const found = async () => {
        const { items } = await first.receiver.log.list({ tag: 't' });
        const { state, payload } = (await first.receiver.log.get('1')) ?? {};
        const { rows: spares } = await open().records.list('', { tag: shared.name, limit: 9 });
        return { listed: items.length, state, payload, spares: spares.length };
      };
      return { shared, found };
    }
    const kept = (state) => ({ listed: 1, state, payload: body, spares: 0 });

    /** A process that dies in its route: nothing that it writes after its claim gets to the store. */
    async function crash(shared) {
      const store = open();
      const queue = { ...store.queue };
      const gone = async () => false;
      const dying = { ...store, queue, renew: gone, release: gone, complete: gone };
      const app = await route({ ...shared, store: dying, leaseMs: 1 }, () => {
        queue.insert = async () => 'in_progress';
        return 500;
      });
      await post(app.url, signed(body));
      await app.close();
    }

    it('comes back if the process dies', async () => {
      const { shared, found } = await ignored();
      await crash(shared);
      const { receiver } = await app(['other'], { ...shared, leaseMs: 1 });
      await until(() => receiver.drain().then(async () => (await found()).state === 'ignored'));
      expect(await found()).toEqual(kept('ignored'));
    });

    it.each([
      [500, 'ignored'],
      [200, 'done'],
    ])("after a death and a %i to the sender's retry, is %s", async (status, state) => {
      const { shared, found } = await ignored();
      await crash(shared);
      const retry = await route(shared, () => status);
      expect((await post(retry.url, signed(body))).status).toBe(status);
      await retry.receiver.idle();
      const { receiver } = await route({ ...shared, leaseMs: 1 });
      await until(() => receiver.drain().then(async () => (await found()).spares === 0));
      expect(await found()).toEqual(kept(state));
    });

    it('does not come back once it has been discarded', async () => {
      const { shared, found } = await ignored();
      await crash(shared);
      const retry = await route(shared);
      await post(retry.url, signed(body));
      await retry.receiver.idle();
      expect(await retry.receiver.log.discard('1')).toBe(true);
      const { receiver } = await route({ ...shared, leaseMs: 1 });
      await until(() => receiver.drain().then(async () => (await found()).spares === 0));
      expect((await found()).state).toBeUndefined();
    });

    it.each([500, 200])('is redacted with its spare, after a death and a %i', async (status) => {
      const { shared, found } = await ignored();
      await crash(shared);
      const retry = await route(shared, () => status);
      await post(retry.url, signed(body));
      await retry.receiver.idle();
      expect(await retry.receiver.log.redact({ tag: 't' })).toEqual({ redacted: 1, skipped: 0 });
      expect(await found()).toMatchObject({ payload: undefined, spares: 0 });
    });

    it('is not brought back by a stalled route once it has been discarded', async () => {
      const { shared, found } = await ignored();
      const [store, started, finish] = [open(), gate(), gate()];
      const stalled = { ...store, queue: { ...store.queue }, renew: async () => true };
      const slow = await route({ ...shared, store: stalled, leaseMs: 1 }, () => {
        started.open();
        return finish.opened.then(() => 500);
      });
      const answer = post(slow.url, signed(body));
      await started.opened;
      const { receiver } = await route({ ...shared, leaseMs: 1 });
      await until(() => receiver.drain().then(async () => (await found()).state === 'ignored'));
      expect(await receiver.log.discard('1')).toBe(true);
      finish.open();
      await answer;
      await slow.receiver.idle();
      expect(await found()).toMatchObject({ state: undefined, spares: 0 });
    });

    it('is done if the route succeeds after its timeout', async () => {
      const { shared, found } = await ignored();
      const finish = gate();
      const slow = await route({ ...shared, handlerTimeoutMs: 10 }, () => finish.opened);
      const timedOut = new Promise((resolve) => slow.receiver.on('retry', resolve));
      const answer = post(slow.url, signed(body));
      await timedOut;
      expect(await found()).toEqual(kept('ignored'));
      finish.open();
      expect((await answer).status).toBe(200);
      await slow.receiver.idle();
      expect(await found()).toEqual(kept('done'));
    });

    it('comes back if the claim is granted after the request has had its 503', async () => {
      const { shared, found } = await ignored();
      const [store, thaw] = [open(), gate()];
      const release = jest.fn(store.release);
      async function claim(...args) {
        const result = await store.claim(...args);
        if (result === 'claimed') await thaw.opened;
        return result;
      }
      const app = await route({
        ...shared,
        store: { ...store, claim, release },
        storeTimeoutMs: 1000,
      });
      expect((await post(app.url, signed(body))).said).toBe('503 store_unavailable');
      thaw.open();
      await until(async () => release.mock.calls.length && (await found()).spares === 0);
      expect(await found()).toEqual(kept('ignored'));
    });
  });

  it.each([
    ['eventId', () => JSON.parse('{'), 'JSON'],
    ['eventId', () => ({}), 'An id must be'],
    ['orderBy', () => Promise.reject(new RangeError('no customer')), 'no customer'],
    ['orderBy', () => ({}), 'A key must be'],
    ['latestBy', () => ({ key: 'a', version: 'two' }), 'A version must be'],
  ])('stores an event as dead if `%s` fails, and replays it', async (option, read, error) => {
    const { send, log, settled, outcomes } = await app(['*'], {
      [option]: read,
      tags: () => ['t'],
    });
    expect([await send({ id: 1 }), await send({ id: 1 })]).toEqual([
      '200 accepted',
      '200 duplicate',
    ]);
    const { state, tags, history } = await log.get('1');
    expect([state, tags, outcomes.dead.length, await settled()]).toEqual(['dead', ['t'], 1, []]);
    expect(history[0].error).toMatch(new RegExp(`${option}.*${error}`));
    expect(await log.replayDead()).toBe(1);
    expect(await settled()).toEqual(['1']);
  });

  it('keeps other content under a known id, and runs it only when asked by name', async () => {
    const { send, log, settled, outcomes } = await app();
    const answers = [];
    for (const status of ['pending', 'paid', 'refunded', 'paid']) {
      answers.push(await send({ id: 7, type: 'order.updated', status }));
    }
    expect(answers).toEqual(['200 accepted', ...Array(3).fill('200 duplicate')]);
    expect([await settled(), outcomes.dead.length]).toEqual([['7'], 2]);
    const { items } = await log.list({ state: 'dead', oldestFirst: true });
    const conflict = {
      id: expect.stringMatching(/^7:[\da-f]+$/),
      conflict: true,
      history: [{ code: 'id_conflict', error: expect.stringContaining('`eventId`') }],
    };
    expect(items).toMatchObject([conflict, conflict]);
    expect((await log.get(items[1].id)).payload.status).toBe('refunded');

    expect(await log.replayDead()).toBe(0);
    const [{ key: error }] = await log.groups({ by: 'error' });
    expect(await log.replayDead({ error })).toBe(2);
    expect((await settled()).sort()).toEqual(items.map(({ id }) => id).sort());
  });

  it('takes other content for a copy with `eventId`, on other schemes, and for a remembered id', async () => {
    const own = await app(['*'], { eventId: ({ payload }) => payload.id });
    const stripe = await app(['*'], { scheme: 'stripe' });
    const remembering = await app();
    await remembering.log.remember(['7']);
    for (const { origin, shared, log } of [own, stripe, remembering]) {
      for (const n of [1, 2])
        await post(origin, signed({ id: '7', type: 'a', n }, { scheme: shared.scheme }));
      expect((await log.list()).items.map(({ id }) => id)).toEqual(['7']);
    }
  });

  it('knows a copy of an event with a reused id after the first is gone, in any process', async () => {
    const { send, log, settled, shared } = await app();
    for (const type of ['a', 'b']) await send({ id: 7, type });
    expect((await settled()).sort()).toEqual(['7', '7:b']);
    await log.discard('7');
    for (const again of [send, (await app(['*'], shared)).send]) {
      expect(await again({ id: 7, type: 'b' })).toBe('200 duplicate');
    }
  });

  it('does not take an event with no type for one of another type', async () => {
    const { send, log } = await app();
    await send({ id: 7, type: 'a' });
    expect(await send({ id: 7 })).toBe('200 duplicate');
    expect((await log.list({ state: 'dead' })).items).toMatchObject([{ conflict: true }]);
  });

  it('stores an event whose first copy is discarded just as it is met', async () => {
    const { send, log, settled, shared } = await app();
    await send({ id: 7 });
    await settled();
    const store = open();
    const find = async (...args) => (await log.discard('7'), store.records.find(...args));
    const watched = { ...store, records: { ...store.records, find } };
    const racing = await app(['*'], { ...shared, store: watched });
    expect(await racing.send({ id: 7 })).toBe('200 accepted');
  });

  it('keeps no payload of an ignored event with `keepPayloads: false`', async () => {
    const { send, log } = await app(['a'], { keepPayloads: false });
    await send({ id: 7, type: 'b' });
    expect(await log.get('7')).toMatchObject({ state: 'ignored', replayable: false });
  });

  it("tells one body sent under two ids from our own sender's retries", async () => {
    const { receiver, log, settled, send } = await app();
    let failures = 2;
    // The event is stored, and its answer is lost.
    const { origin } = await closing(
      serve((req, res) => {
        if (failures-- > 0) res.writeHead = () => (res.destroy(), res);
        receiver.listener(req, res);
      }),
    );
    const endpoints = { ours: { url: origin, secret: SECRET, scheme: 'tmailr' } };
    const retry = { delaysMs: [1, 1, 1] };
    const options = {
      store: open(),
      name: `kept${++names}`,
      storeTimeoutMs: 20_000,
      logger: false,
    };
    const sender = closing(
      createSender({ ...options, endpoints, retry, allowPrivateAddresses: true }),
    );
    const sent = (count) => until(async () => (await sender.log.counts()).done === count);
    await sender.send('ours', { id: 'evt_1', type: 'a', body: '{"n":1}' });
    await sent(1);
    expect([(await settled()).length, (await log.counts()).dead]).toEqual([1, 0]);
    await sender.send('ours', { id: 'evt_2', type: 'a', body: '{"n":1}' });
    await sent(2);
    for (const key of ['x', 'y', 'y']) await send({ n: 2 }, { 'idempotency-key': key });
    expect([(await settled()).length, (await log.counts()).dead]).toEqual([1, 2]);
  });

  it("has a worker follow the receiver's retention and `keepPayloads`", async () => {
    const store = open();
    const settled = [];
    const settle = (scope, settlement) => (
      settled.push(settlement),
      store.queue.settle(scope, settlement)
    );
    const options = { store, name: `kept${++names}`, scheme: 'stripe', concurrency: 0 };
    const { origin, log } = await listening({
      ...options,
      keepPayloads: false,
      storeTimeoutMs: 20_000,
    });
    await post(origin, signed({ id: 'evt_1' }, { scheme: 'stripe' }));
    const watched = { ...store, queue: { ...store.queue, settle } };
    await closing(
      createWorker({ store: watched, name: options.name, handlers: { '*'() {} } }),
    ).idle();
    expect(settled).toMatchObject([{ to: 'done', retentionMs: 31 * DAY_MS }]);
    expect(await log.get('evt_1')).toMatchObject({ state: 'done', replayable: false });
  });

  it('stores a batch that takes longer than `storeTimeoutMs` in all, while each part is in time', async () => {
    const store = open();
    const deadlines = new Set();
    const insert = (scope, entry, timing) => (
      deadlines.add(timing.deadline),
      store.queue.insert(scope, entry, timing)
    );
    const scheme = {
      name: 'batches',
      signatureHeaders: [],
      key: (secret) => secret,
      verify() {},
      sign() {},
      identify: () => ({}),
      split: (items) => items.map((id) => ({ id, payload: { id } })),
    };
    const latestBy = ({ payload }) => payload.id % 7;
    const watched = { ...store, queue: { ...store.queue, insert } };
    const { origin, log } = await app(['*'], { scheme, store: watched, concurrency: 0, latestBy });
    const body = JSON.stringify(Array.from({ length: 1100 }, (_, id) => id));
    expect((await post(origin, { body })).said).toBe('200 accepted');
    expect([(await log.counts()).pending, deadlines.size]).toEqual([1100, 3]);
  });

  it('finds the events that have no tenant, and says what a search matched', async () => {
    const { send, log } = await app(['none']);
    await send({ id: 1, type: 'a', note: `${'x'.repeat(100)} Order-4711 is paid` });
    expect((await log.list({ tenant: '' })).items).toHaveLength(1);
    const [{ match }] = (await log.list({ text: 'order-4711' })).items;
    expect(match).toMatch(/^x{39} Order-4711 is paid/);
  });

  it.each(['background', 'route'])(
    'can read back each distinct event of any mix, in %s mode',
    async (mode) => {
      const event = fc.record({
        id: fc.constantFrom(1, 2, 3),
        type: fc.constantFrom('a', 'b', 'unhandled'),
        n: fc.constantFrom(0, 1),
      });
      const waves = fc.array(fc.array(event, { minLength: 1, maxLength: 4 }), {
        minLength: 2,
        maxLength: 5,
      });
      const property = fc.asyncProperty(waves, async (sent) => {
        const ran = [];
        const run = ({ id }) => void ran.push(id);
        const { origin, receiver } =
          mode === 'route'
            ? await route({ events: { a: z.any(), b: z.any() } }, ({ event }) => run(event))
            : await app([], { handlers: { a: run, b: run } });
        const acknowledged = new Set();
        for (const wave of sent) {
          await Promise.all(
            wave.map(async (body) => {
              const { status } = await post(`${origin}/webhooks`, signed(body));
              if (status === 200) acknowledged.add(JSON.stringify(body));
              else expect(status).toBe(503);
            }),
          );
        }
        await receiver.idle();
        const { items } = await receiver.log.list();
        const records = await Promise.all(items.map(({ id }) => receiver.log.get(id)));
        expect(records.map(({ rawBody }) => `${rawBody}`).sort()).toEqual([...acknowledged].sort());
        expect(ran.sort()).toEqual(
          items
            .filter(({ state }) => state === 'done')
            .map(({ id }) => id)
            .sort(),
        );
        await receiver.close();
      });
      await fc.assert(property, { seed: 27, numRuns: 8 });
    },
    120_000,
  );
});

it('lets a conflict expire, and not an event that could not be described', async () => {
  const move = movable(Date);
  const orderBy = ({ id }) => (id === 'odd' ? {} : id);
  const { send, log, receiver } = await listening({
    handlers: { '*'() {} },
    resident: false,
    orderBy,
  });
  for (const body of [{ id: 'odd' }, { id: 7, n: 1 }, { id: 7, n: 2 }]) await send(body);
  expect(await log.counts()).toMatchObject({ dead: 2 });
  move(8 * DAY_MS);
  await receiver.drain();
  expect((await log.list({ state: 'dead' })).items).toMatchObject([{ id: 'odd' }]);
});
