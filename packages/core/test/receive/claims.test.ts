// A route-mode claim, driven as an adapter drives it.
import { setImmediate as turn } from 'node:timers/promises';
import { createReceiver, memoryStore } from '@tmailr-webhook/core';
import { keyOf, leaseOf } from '@tmailr-webhook/core/internal';
import { closing } from '../../../../test/support/cleanup';
import { SECRET, signed } from '../../../../test/support/http';
import { outcomesOf } from '../../../../test/support/receiver';
import { gate, until } from '../../../../test/support/wait';
import { HOUR, movable } from '../engine/support';

function routed(options = {}) {
  const store = { ...memoryStore() };
  const receiver = closing(createReceiver({ secret: SECRET, logger: false, store, ...options }));
  async function admit(id, type?) {
    const { headers, body } = signed({ id, type });
    const delivery = { method: 'POST', url: '/', headers, params: {}, raw: {}, rawBodyFix: '' };
    return (await receiver.receive({ ...delivery, kept: [body] })).admission;
  }
  const stateOf = async (id) => (await receiver.log.get(id))?.state;
  return { store, receiver, admit, stateOf, outcomes: outcomesOf(receiver) };
}

/** Makes a method of the store wait until the gate is opened. */
function holdUp(store, method) {
  const [thaw, real] = [gate(), store[method]];
  store[method] = jest.fn((...args) => thaw.opened.then(() => real(...args)));
  return thaw;
}

it('remembers a success for retentionMs', async () => {
  const { store, admit, receiver } = routed({ retentionMs: 123_456_789 });
  const complete = jest.spyOn(store, 'complete');
  (await admit('a')).settle(200);
  await receiver.idle();
  expect(complete.mock.calls).toEqual([[expect.anything(), 123_456_789]]);
});

it('goes by the first answer, so a broken one cannot be turned into a success', async () => {
  const { admit, stateOf } = routed();
  const admission = await admit('a');
  admission.settle(500);
  admission.settle(200);
  await admission.recorded();
  expect(await stateOf('a')).toBeUndefined();
});

it('does not remember a route that fails after its timeout', async () => {
  const { admit, stateOf, outcomes } = routed({ handlerTimeoutMs: 10 });
  const admission = await admit('a');
  await until(() => outcomes.retry.length);
  admission.settle(500);
  await admission.recorded();
  expect(await stateOf('a')).toBeUndefined();
});

it('neither times out nor abandons a route that has answered', async () => {
  const { admit, receiver, outcomes } = routed({ handlerTimeoutMs: 10 });
  (await admit('answered')).settle(200);
  await admit('silent');
  await until(() => outcomes.retry.length);
  await receiver.close();
  expect(outcomes.retry.map(({ event }) => event.id)).toEqual(['silent']);
});

it("counts an event as done once the route's transaction has it, whatever the answer", async () => {
  const { admit, outcomes } = routed();
  const admission = await admit('a');
  await leaseOf(admission.event).committed();
  admission.settle(500);
  await admission.recorded();
  expect([outcomes.done.length, outcomes.retry.length]).toEqual([1, 0]);
});

it('gives receivers with different names different keys in a store of your own', async () => {
  const keys = new Set();
  const yes = async () => true;
  const claim = async ({ key }) => (keys.add(key), 'claimed');
  const store = { claim, renew: yes, complete: yes, release: yes };
  for (const name of ['mail', 'billing']) await routed({ store, name }).admit('a');
  expect(keys.size).toBe(2);
});

describe("after the store's clock steps forward, a route that is still running keeps its claim", () => {
  /** A store of the user's own, with only the four methods. */
  function ownStore() {
    const { claim, renew, complete, release } = memoryStore();
    return { claim, renew, complete, release };
  }

  it.each([
    ['a built-in store', memoryStore],
    ['a store of your own', ownStore],
  ])('against a copy, on %s', async (_, open) => {
    const move = movable(Date);
    const { admit, receiver, outcomes } = routed({ store: open(), storeTimeoutMs: 200 });
    const admission = await admit('a');
    move(HOUR);
    expect(await admit('a')).toBeUndefined();
    expect(outcomes.rejected).toMatchObject([{ code: 'in_progress' }]);
    admission.settle(200);
    await receiver.idle();
    expect(outcomes.done).toHaveLength(1);
  });

  it.each([
    ['pruning', ({ receiver }) => receiver.drain()],
    [
      "a retry that ends a dead process's claim",
      async ({ admit }) => {
        const retry = await admit('b');
        retry.settle(200);
        await retry.recorded();
      },
    ],
    ['`remember`', ({ receiver }) => receiver.log.remember(['a'])],
    ['another receiver on that store', ({ store }) => routed({ store }).receiver.drain()],
  ])('against %s', async (_, act) => {
    const move = movable(Date);
    const app = routed({ resident: false });
    const admission = await app.admit('a');
    const dead = { key: keyOf('tmailr', undefined, 'b'), token: 'dead', scope: 'tmailr' };
    await app.store.claim({ ...dead, event: { ...admission.event, id: 'b' } }, 30_000);
    move(HOUR);
    await act(app);
    expect(await app.stateOf('a')).toBe('running');
    expect(await app.stateOf('b')).not.toBe('running');
    admission.settle(200);
    await admission.recorded();
    expect(await app.stateOf('a')).toBe('done');
  });
});

describe('close', () => {
  it('waits for a claim that is on its way to the store', async () => {
    const { store, admit, receiver, stateOf } = routed();
    const thaw = holdUp(store, 'claim');
    const admitted = admit('a');
    await until(() => store.claim.mock.calls.length);
    const atClose = receiver.close().then(() => stateOf('a'));
    await turn();
    thaw.open();
    (await admitted).settle(200);
    expect(await atClose).toBe('done');
  });

  it('waits for the release of a route that it gave up on', async () => {
    const { store, admit, receiver, stateOf } = routed();
    const thaw = holdUp(store, 'release');
    await admit('a');
    const atClose = receiver.close({ timeoutMs: 0 }).then(() => stateOf('a'));
    await until(() => store.release.mock.calls.length);
    await turn();
    thaw.open();
    expect(await atClose).toBeUndefined();
  });

  it('leaves the store alone afterwards, even for a late success', async () => {
    const { store, admit, receiver } = routed();
    const admission = await admit('a');
    await receiver.close({ timeoutMs: 0 });
    const claim = jest.spyOn(store, 'claim');
    admission.settle(200);
    await admission.recorded();
    expect(claim).not.toHaveBeenCalled();
  });
});
