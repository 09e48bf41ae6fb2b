import { memoryStore } from '@tmailr-webhook/core';
import { z } from 'zod';
import { closing } from '../support/cleanup';
import { FRAMEWORKS } from '../support/frameworks';
import { open, post, signed } from '../support/http';
import { gate, until } from '../support/wait';

const delivery = () => signed({ id: 'evt_1', type: 'a' });
const stateOf = async ({ receiver }) => (await receiver.log.get('evt_1'))?.state;

describe.each(FRAMEWORKS)('$name: route mode', ({ start }) => {
  /** An app whose first run of the route waits for `release(status)`. */
  async function heldApp(options) {
    const first = gate();
    const held = { runs: 0, release: first.open };
    const route = () => (++held.runs === 1 ? first.opened.then((outcome) => outcome()) : 200);
    return Object.assign(held, await closing(start(options, route)));
  }
  const throws = () => {
    throw new Error('failed');
  };

  it.each([200, 201, 299])('remembers an event that the route answers %i', async (status) => {
    const { url } = await closing(start({}, () => status));
    expect((await post(url, delivery())).said).toBe(`${status} route`);
    expect((await post(url, delivery())).said).toBe('200 duplicate');
  });

  it.each([300, 400, 404, 500, 'a throw'])('runs the route again after %s', async (failure) => {
    let runs = 0;
    const fail = failure === 'a throw' ? throws : () => failure;
    const { url } = await closing(
      start({ retry: { delaysMs: [] } }, () => (++runs <= 2 ? fail() : 200)),
    );
    expect((await post(url, delivery())).status).toBe(failure === 'a throw' ? 500 : failure);
    await post(url, delivery());
    expect((await post(url, delivery())).said).toBe('200 route');
    expect(runs).toBe(3);
  });

  it('runs 50 copies at once only once', async () => {
    let runs = 0;
    const { url } = await closing(start({}, () => void runs++));
    const answers = await Promise.all(Array.from({ length: 50 }, () => post(url, delivery())));
    expect(runs).toBe(1);
    expect(answers.filter(({ said }) => said === '200 duplicate')).toHaveLength(49);
  });

  it('never tells a copy "done" while the first is running, and renews the claim meanwhile', async () => {
    const app = await heldApp({ leaseMs: 900 });
    const first = post(app.url, delivery());
    await until(() => app.runs);
    const { said, headers } = await post(app.url, delivery());
    expect([said, headers['retry-after'], app.runs]).toEqual(['503 in_progress', '5', 1]);

    const copy = post(app.url, delivery());
    app.release(() => 500);
    expect([(await first).status, (await copy).said]).toEqual([500, '200 route']);
  });

  it.each([
    ['done', () => 200],
    [undefined, () => 500],
    [undefined, throws],
  ])('is settled by the route after the sender hangs up: %s (%#)', async (state, outcome) => {
    const app = await heldApp();
    const { headers, body } = delivery();
    const { request, answer } = open(app.url, { headers });
    request.end(body);
    await until(() => app.runs);
    request.destroy();
    await expect(answer).rejects.toThrow();
    // A round trip, so that the server has seen the hang-up.
    await post(app.url, {});
    expect(await stateOf(app)).toBe('running');

    app.release(outcome);
    await app.receiver.idle();
    expect(await stateOf(app)).toBe(state);
  });

  it('frees the event at handlerTimeoutMs, and still remembers a late success', async () => {
    const app = await heldApp({ handlerTimeoutMs: 50 });
    const timedOut = gate();
    app.receiver.on('retry', timedOut.open);
    const first = post(app.url, delivery());
    expect((await timedOut.opened).error.code).toBe('handler_timeout');
    expect(await stateOf(app)).toBeUndefined();
    app.release(() => 200);
    await first;
    await until(async () => (await stateOf(app)) === 'done');
  });

  it.each([200, 500])("cannot settle the next owner's claim with a late %i", async (status) => {
    const store = memoryStore();
    // Another process's view of the store, whose renewals never get there.
    const stalled = { ...store, queue: { ...store.queue }, renew: async () => true };
    const slow = await heldApp({ store: stalled, leaseMs: 1 });
    const next = await heldApp({ store });
    const first = post(slow.url, delivery());
    await until(() => slow.runs);
    const second = post(next.url, delivery());
    await until(() => next.runs);

    slow.release(() => status);
    await first;
    await slow.receiver.idle();
    expect(await stateOf(next)).toBe('running');
    next.release(() => 200);
    expect((await second).said).toBe('200 route');
  });

  it('applies `events`: parsed, refused or ignored', async () => {
    const bodies = [];
    const events = { a: z.object({ n: z.coerce.number() }) };
    const { url, receiver } = await closing(
      start({ events }, ({ body }) => void bodies.push(body)),
    );
    expect((await post(url, signed({ id: '1', type: 'a', n: 'x' }))).said).toBe(
      '422 schema_mismatch',
    );
    expect((await post(url, signed({ id: '1', type: 'a', n: '7' }))).said).toBe('200 route');
    for (const type of ['b', '', 'constructor', '__proto__', 'toString']) {
      expect((await post(url, signed({ id: `2${type}`, type }))).said).toBe('200 ignored');
    }
    expect(bodies).toEqual([{ n: 7 }]);
    expect(await receiver.log.get('2b')).toMatchObject({ state: 'ignored', replayable: true });
  });

  it('answers 503 while the store fails or hangs, hands a late claim back, and recovers', async () => {
    const store = memoryStore();
    const thaw = gate();
    const faults = [throws, (...args) => thaw.opened.then(() => store.claim(...args))];
    const claim = (...args) => (faults.shift() ?? store.claim)(...args);
    const app = await closing(start({ store: { ...store, claim }, storeTimeoutMs: 200 }));
    expect((await post(app.url, delivery())).said).toBe('503 store_unavailable');
    expect((await post(app.url, delivery())).said).toBe('503 store_unavailable');
    thaw.open();
    expect((await post(app.url, delivery())).said).toBe('200 route');
  });

  it('lets the claim lapse when its release hangs', async () => {
    let runs = 0;
    const store = { ...memoryStore(), release: () => new Promise(() => {}) };
    const { url } = await closing(
      start({ store, leaseMs: 60, storeTimeoutMs: 200 }, () => (runs++ ? 200 : 500)),
    );
    await until(async () => (await post(url, delivery())).said === '200 route');
    expect(runs).toBe(2);
  });

  it('close() waits for the route and refuses new events', async () => {
    const app = await heldApp();
    const first = post(app.url, delivery());
    await until(() => app.runs);
    const closed = app.receiver.close();
    expect((await post(app.url, signed({ id: 'other' }))).said).toBe('503 shutting_down');
    app.release(() => 200);
    await Promise.all([first, closed]);
    expect(await stateOf(app)).toBe('done');
  });

  it('close() releases a route that outlasts its timeout', async () => {
    const app = await heldApp();
    const first = post(app.url, delivery());
    await until(() => app.runs);
    await app.receiver.close({ timeoutMs: 10 });
    expect(await stateOf(app)).toBeUndefined();
    app.release(() => 500);
    await first;
  });
});
