import { memoryStore } from '@tmailr-webhook/core';
import { storeContract } from '@tmailr-webhook/testing';
import { checkAgainstModel } from '../../../test/support/store-model.js';

/** A store as a user might write it. Like Redis, it forgets a claim the moment that it lapses. */
function mapStore() {
  const entries = new Map();
  const live = (key) => (entries.get(key)?.until > Date.now() ? entries.get(key) : undefined);
  const owns = ({ key, token }) => live(key)?.token === token;
  const write = ({ key, token }, ms, done) =>
    !!entries.set(key, { token, done, until: Date.now() + ms });
  return {
    async claim(claim, leaseMs) {
      if (live(claim.key)?.done) return 'duplicate';
      if (live(claim.key) && !owns(claim)) return 'in_progress';
      return write(claim, leaseMs, false) && 'claimed';
    },
    renew: async (claim, ms) => owns(claim) && !live(claim.key).done && write(claim, ms, false),
    complete: async (claim, ms) => owns(claim) && write(claim, ms, true),
    release: async (claim) => owns(claim) && !live(claim.key).done && entries.delete(claim.key),
    live,
    write,
    entries,
  };
}

storeContract('a four-method store', mapStore);

function testsOf(makeStore, options?) {
  const tests = [];
  const runner = { describe: (_name, body) => body(), it: (_name, test) => tests.push(test) };
  storeContract('store', makeStore, { ...runner, ...options });
  return tests;
}

/** What the suite says about a store with one fault. */
function complaintAbout(makeStore, fault) {
  const tests = testsOf(() => {
    const store = makeStore();
    return { ...store, ...fault(store) };
  });
  return Promise.allSettled(tests.map((test) => test())).then((results) =>
    results.map((result) => result.reason?.message).join('\n'),
  );
}

const rekeyed = (keyOf) => (store) =>
  Object.fromEntries(
    ['claim', 'renew', 'complete', 'release'].map((method) => [
      method,
      (claim, ms) => store[method]({ ...claim, key: keyOf(claim) }, ms),
    ]),
  );

const userFaults = {
  'of 50 claims at once, one wins': (store) => ({
    async claim(claim, ms) {
      if (await store.live(claim.key)) return store.claim(claim, ms);
      return store.write(claim, ms, false) && 'claimed';
    },
  }),
  'a copy is in progress until the first is done': (store) => ({
    claim: async (claim, ms) => (await store.claim(claim, ms)).replace('in_progress', 'duplicate'),
  }),
  'a repeated claim is still claimed': (store) => ({
    claim: async (claim, ms) =>
      store.live(claim.key)?.done === false ? 'in_progress' : store.claim(claim, ms),
  }),
  'a renewed claim outlives its first lease': (store) => ({
    renew: async ({ key, token }) => store.live(key)?.token === token,
  }),
  'a stale owner cannot renew, complete or release': (store) => ({
    release: async ({ key }) => store.entries.delete(key),
  }),
  'a late release or renewal leaves a done key done': (store) => ({
    release: async ({ key, token }) =>
      store.live(key)?.token === token && store.entries.delete(key),
  }),
  'a done key is forgotten after its retention': (store) => ({
    complete: (claim) => store.complete(claim, Infinity),
  }),
  'ids that are nearly the same stay distinct': rekeyed(
    ({ scope, event }) => `${scope} ${event.tenant} ${event.id.toLowerCase()}`,
  ),
};

const replacing = (part, method, make) => (store) => ({
  [part]: { ...store[part], [method]: make(store[part][method]) },
});
const rewriting = (method, change) =>
  replacing('queue', method, (real) => (scope, item) => real(scope, { ...item, ...change(item) }));

const inboxFaults = {
  'only the first record of an order key runs': rewriting('insert', () => ({ order: '' })),
  'a refund takes one attempt off': rewriting('settle', () => ({ refund: false })),
  'a retry waits out its delay': rewriting('settle', () => ({ delayMs: 0 })),
  'done drops the content unless it is kept': rewriting('settle', () => ({ keep: true })),
  'ifLapsed spares a lease that is live': rewriting('settle', () => ({ ifLapsed: false })),
  'a record below the highest version': rewriting('insert', () => ({ version: undefined })),
  'a take stops once it has maxBytes': rewriting('take', () => ({ maxBytes: Infinity })),
  'records come in insertion order': replacing(
    'queue',
    'take',
    (real) =>
      async (...args) =>
        (await real(...args)).reverse(),
  ),
  'lapsed jobs and lapsed claims': replacing('queue', 'lapsed', () => async () => []),
  'counts cover the scope, or one tenant': replacing(
    'records',
    'count',
    (real) => (scope) => real(scope),
  ),
  'a value counts as absent after its ttl': replacing(
    'values',
    'swap',
    (real) => (scope, set, swaps) =>
      real(
        scope,
        set,
        swaps.map((swap) => ({ ...swap, ttlMs: undefined })),
      ),
  ),
};

describe('the suite names the promise that a faulty store breaks', () => {
  const cases = [
    ...Object.entries(userFaults).map((entry) => [...entry, mapStore]),
    ...Object.entries(inboxFaults).map((entry) => [...entry, memoryStore]),
    [
      'content, summary and history come back exactly',
      rewriting('insert', ({ content }) => ({
        content: content && { ...content, body: Buffer.from(content.body.toString()) },
      })),
      memoryStore,
    ],
  ];
  it.concurrent.each(cases)('%s', async (promise, fault, makeStore) => {
    expect(await complaintAbout(makeStore, fault)).toContain(`Broken: ${promise}`);
  });
});

it.concurrent.each(Object.entries(inboxFaults))('the model test sees: %s', async (_, fault) => {
  const store = memoryStore();
  const check = checkAgainstModel({ ...store, ...fault(store) }, { endOnFailure: true });
  await expect(check).rejects.toThrow(/Counterexample/);
});

it('closes a store whose test failed', async () => {
  const close = jest.fn();
  const store = { ...mapStore(), claim: () => Promise.reject(new Error('No connection')) };
  await expect(testsOf(async () => store, { close })[0]()).rejects.toThrow('No connection');
  expect(close.mock.calls).toEqual([[store]]);
});

it('says so when given a store instead of a function', () => {
  expect(() => testsOf(mapStore())).toThrow(/function that makes the store/);
});
