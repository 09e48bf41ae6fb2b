import { setTimeout as sleep } from 'node:timers/promises';
import { createReceiver, memoryStore, WebhookError } from '@tmailr-webhook/core';
import pino from 'pino';
import { closing } from '../../../../test/support/cleanup';
import { post, SECRET, signed } from '../../../../test/support/http';
import { listening, outcomesOf } from '../../../../test/support/receiver';
import { withQueue } from '../../../../test/support/spies';
import { gate, until } from '../../../../test/support/wait';
import { fill, forever, HOUR, MINUTE, movable, NEVER, range, worker } from './support';

const run = () => {};
const URL = 'https://example.com/';

describe('handlers that each block for a twentieth of the lease', () => {
  /** Each moves both clocks, and notes what another process would find in the store at that moment. */
  async function blocking(before) {
    const moves = [movable(Date), movable(performance)];
    const store = memoryStore();
    await fill(store, 32);
    const seen = [];
    function block() {
      for (const move of moves) move(1500);
      seen.push(Promise.all([store.queue.poll('tmailr'), store.records.count('tmailr')]));
    }
    const drain = worker({ store, handlers: { job: before ? () => before().then(block) : block } });
    await drain.idle();
    const views = await Promise.all(seen);
    expect(views.map(([{ lapsedAt }]) => lapsedAt)).toEqual(Array(32).fill(undefined));
    return views.map(([, { done }]) => done);
  }

  it.each([
    ['at once', undefined],
    ['after an await', () => Promise.resolve()],
  ])('keep their leases, and are marked done as they go, if they block %s', async (_, before) => {
    expect((await blocking(before)).at(-1)).toBeGreaterThan(24);
  });

  it('keep their leases if they all block after a timer', async () => {
    expect(await blocking(() => sleep(20))).toHaveLength(32);
  });
});

it('goes on starting handlers while changes by hand keep its polls busy', async () => {
  const store = memoryStore();
  const poll = jest.fn(store.queue.poll);
  const { send, log, receiver, outcomes } = await listening({
    store: withQueue(store, { poll }),
    handlers: { '*': run },
  });
  await send({ id: 'old' });
  await receiver.idle();
  const slow = gate();
  poll.mockImplementation((scope) => slow.opened.then(() => store.queue.poll(scope)));
  expect(await log.discard('old')).toBe(true);
  await send({ id: 'new' });
  await until(() => outcomes.done.length === 2);
  slow.open();
});

describe("a step of the store's clock", () => {
  it('back by an hour holds up neither a rate limit nor what was already due', async () => {
    const move = movable(Date);
    const store = memoryStore();
    await fill(store, 20);
    const handlers = { job: { run, rateLimit: { limit: 5, windowMs: 100 } } };
    const drain = worker({ store, handlers, pollMs: 20 });
    const outcomes = outcomesOf(drain);
    drain.on('done', () => outcomes.done.length === 6 && move(-HOUR));
    await until(() => outcomes.done.length === 20);
    expect(outcomes.done.map(({ attempt }) => attempt)).toEqual(Array(20).fill(1));
  });

  it('forward makes no process take over live work, its own or another', async () => {
    const move = movable(Date);
    const store = memoryStore();
    await fill(store, 10);
    const handler = jest.fn(forever);
    const poll = jest.fn(store.queue.poll);
    const options = { store: withQueue(store, { poll }), handlers: { job: handler } };
    worker({ ...options, pollMs: 10 });
    await until(() => handler.mock.calls.length === 10);
    const other = worker(options);
    await other.idle();
    move(HOUR);
    await other.idle();
    poll.mockClear();
    await until(() => poll.mock.calls.length > 5);
    expect((await store.queue.poll('tmailr')).lapsedAt).toBeUndefined();
    expect(handler).toHaveBeenCalledTimes(10);
  });
});

describe('health', () => {
  const OK = { ok: true, store: 'up', overdueMs: 0 };

  it('is not ok while the store answers reads and refuses writes, even before an event comes', async () => {
    const store = memoryStore();
    const insert = jest.fn(store.queue.insert);
    const { receiver } = await listening({ store: withQueue(store, { insert }), concurrency: 0 });
    insert.mockRejectedValue(new Error('cannot execute INSERT in a read-only transaction'));
    expect(await receiver.health()).toEqual({
      ...OK,
      ok: false,
      reason: expect.stringContaining('read-only'),
    });
    insert.mockImplementation(store.queue.insert);
    expect(await receiver.health()).toEqual(OK);
    expect(await store.records.scopes()).toEqual([]);
  });

  it('is not ok while the store is too full for an event, and recovers with no event to show it', async () => {
    const store = memoryStore({ maxBytes: 30_000 });
    const { send, receiver, log } = await listening({ store, concurrency: 0 });
    const text = 'x'.repeat(20_000);
    expect([await send({ id: 'a', text }), await send({ id: 'b', text })]).toEqual([
      '200 accepted',
      '503 store_unavailable',
    ]);
    for (let n = 0; n < 2; n++)
      expect(await receiver.health()).toMatchObject({ ok: false, store: 'up' });
    await log.discard('a');
    expect(await receiver.health()).toEqual(OK);
    expect(await store.records.scopes()).toEqual([]);
  });

  it("gives the store's own reason and fix, but only in a process that stores events", async () => {
    const refusal = new WebhookError('store_unavailable', 'It may evict.', {
      hint: 'Set noeviction.',
    });
    const store = { ...memoryStore(), check: () => Promise.reject(refusal) };
    const { receiver } = await listening({ store, concurrency: 0 });
    expect(await receiver.health()).toEqual({
      ...OK,
      ok: false,
      reason: 'It may evict. Set noeviction.',
    });
    expect(await worker({ store, handlers: { '*': run } }).health()).toEqual(OK);
    expect(
      await closing(createReceiver({ secret: SECRET, store, name: 'route' })).health(),
    ).toEqual(OK);
  });
});

it('gives a context that can be spread', async () => {
  const seen = gate();
  const { send } = await listening({
    handlers: { '*': (event, context) => seen.open({ ...context }) },
  });
  await send({ id: 'a' });
  expect(await seen.opened).toEqual({
    attempt: 1,
    signal: expect.any(AbortSignal),
    step: expect.any(Function),
  });
});

it.each([
  ['fails', () => Promise.reject(new Error('down'))],
  ['hangs', forever],
])('reports one failure when the store %s for a batch of 1,000 items', async (_, insert) => {
  const { origin, outcomes } = await listening({
    store: withQueue(memoryStore(), { insert }),
    scheme: 'hubspot',
    url: URL,
    concurrency: 0,
    storeTimeoutMs: 100,
  });
  const items = range(1000).map((n) => ({ eventId: n, subscriptionType: 'contact.creation' }));
  expect((await post(origin, signed(items, { scheme: 'hubspot', url: URL }))).said).toBe(
    '503 store_unavailable',
  );
  expect([outcomes.storeError.length, outcomes.alert]).toEqual([1, []]);
});

it('reports one failure when it cannot find out who handles the 1,000 items of a batch', async () => {
  const store = memoryStore();
  const read = (scope, set, keys) =>
    set === 'handlers' && isDown ? forever() : store.values.read(scope, set, keys);
  let isDown = false;
  const { origin, outcomes } = await listening({
    store: { ...store, values: { ...store.values, read } },
    scheme: 'hubspot',
    url: URL,
    handlers: { 'deal.creation': run },
    storeTimeoutMs: 100,
  });
  const items = range(1000).map((n) => ({ eventId: n, subscriptionType: 'contact.creation' }));
  isDown = true;
  const { said } = await post(origin, signed(items, { scheme: 'hubspot', url: URL }));
  isDown = false;
  expect([said, outcomes.storeError.length]).toEqual(['503 store_unavailable', 1]);
});

it('reports one failure for a batch of done marks', async () => {
  const store = memoryStore();
  await fill(store, 32);
  const failing = gate();
  const settle = jest.fn(store.queue.settle);
  for (let n = 0; n < 32; n++)
    settle.mockImplementationOnce(() => failing.opened.then((error) => Promise.reject(error)));
  const outcomes = outcomesOf(
    worker({ store: withQueue(store, { settle }), handlers: { job: run } }),
  );
  await until(() => settle.mock.calls.length === 32);
  failing.open(new Error('down'));
  await until(() => outcomes.done.length === 32);
  expect(outcomes.storeError).toHaveLength(1);
});

it("keeps an error's class and stack, in the history and through pino, and none of its other fields", async () => {
  class CardError extends Error {
    password = 'hunter2';
  }
  function chargeTheCard() {
    throw new CardError(`Declined. ${'x'.repeat(5000)}`);
  }
  const lines = [];
  const logger = pino({ level: 'warn' }, { write: (line) => lines.push(JSON.parse(line)) });
  const { send, receiver, log } = await listening({ handlers: { '*': chargeTheCard }, logger });
  await send({ id: 'a' });
  await receiver.idle();
  const stack = expect.stringContaining('at chargeTheCard');
  expect((await log.get('a')).history).toMatchObject([{ errorClass: 'CardError', stack }]);
  expect(lines).toMatchObject([{ err: { type: 'CardError', stack } }]);
  expect(JSON.stringify(lines)).not.toContain('hunter2');
});

it('runs a chore once in each drain, beside the handlers, and what it stores in the same drain', async () => {
  const store = memoryStore();
  const drain = worker({ store, handlers: { job: run }, resident: false });
  const chore = jest.fn(() =>
    sleep(20)
      .then(() => fill(store, 1))
      .then(() => NEVER),
  );
  drain.engine.every(chore);
  expect(await drain.drain({ timeoutMs: MINUTE })).toMatchObject({ done: 1, more: false });
  expect(chore).toHaveBeenCalledTimes(1);
});
