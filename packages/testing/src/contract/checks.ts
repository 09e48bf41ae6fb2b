// What a store must do, as groups of checks. Each is named after the promise that it holds the store to.
import assert from 'node:assert/strict';
import { type Claims, HOUR } from './claims.js';

export type Checks = Record<string, (claims: Claims) => Promise<void>>;

const times = <Result>(count: number, make: (index: number) => Result): Result[] =>
  Array.from({ length: count }, (_, index) => make(index));

const LONG = 'x'.repeat(70_000);
const IDS = [
  ...['evt', 'EVT', 'evt ', ' evt', 'evt\0', 'évt', 'e\u0301vt', '😀', '😁', '\ud800', '\ud801'],
  ...['1', '01', '1.0', '__proto__', 'constructor', "'; --", '%', '{a}', `${LONG}a`, `${LONG}b`],
];

/** What a copy is told once the first lease has run out, on a claim that was renewed or completed. */
async function afterFirstLease(it: Claims, method: 'renew' | 'complete'): Promise<string> {
  // On a busy machine a short lease may lapse before the call, so longer ones are tried.
  for (const leaseMs of [100, 500, 3000]) {
    const id = `${leaseMs}`;
    if (!(await it.store[method](await it.hold(id, leaseMs), HOUR))) continue;
    await it.outwait(leaseMs);
    return it.answer(id);
  }
  assert.fail(`The owner could not ${method}`);
}

export const GROUPS: Record<string, Checks> = {
  'tells a new event from a copy': {
    async 'a copy is in progress until the first is done, and a duplicate after'(it) {
      const claim = await it.hold('a');
      assert.equal(await it.answer('a'), 'in_progress');
      assert.equal(await it.store.complete(claim, HOUR), true);
      assert.equal(await it.answer('a'), 'duplicate');
      assert.equal(await it.answer('a'), 'duplicate');
    },

    async 'of 50 claims at once, one wins'(it) {
      const answers = await Promise.all(times(50, () => it.answer('a')));
      assert.deepEqual(answers.sort(), ['claimed', ...times(49, () => 'in_progress')]);
    },
  },

  'can be sent the same call twice': {
    async 'a repeated claim is still claimed'(it) {
      const claim = await it.hold('a');
      assert.equal(await it.store.claim(claim, HOUR), 'claimed');
      assert.equal(await it.answer('a'), 'in_progress');
    },

    async 'a repeated renew or complete still succeeds'(it) {
      const claim = await it.hold('a');
      for (const method of ['renew', 'renew', 'complete', 'complete'] as const) {
        assert.equal(await it.store[method](claim, HOUR), true, `${method} gave false`);
      }
      assert.equal(await it.answer('a'), 'duplicate');
    },

    async 'a claim repeated after its completion leaves the key done'(it) {
      assert.equal(await it.store.claim(await it.finish('a'), HOUR), 'duplicate');
      assert.equal(await it.answer('a'), 'duplicate');
    },

    async 'a repeated release leaves the next owner alone'(it) {
      const claim = await it.hold('a');
      await it.store.release(claim);
      await it.store.release(claim);
      await it.hold('a');
      assert.equal(await it.store.release(claim), false);
      assert.equal(await it.answer('a'), 'in_progress');
    },
  },

  'lets a lease lapse unless it is renewed': {
    async 'a lapsed claim is taken over, and is never called a duplicate'(it) {
      await it.hold('a', 20);
      await it.takeOver('a', 'in_progress');
      assert.equal(await it.answer('a'), 'in_progress');
    },

    async 'of 20 claims on a lapsed one, one wins'(it) {
      await it.hold('a', 20);
      await it.outwait(40);
      const answers = await Promise.all(times(20, () => it.answer('a')));
      assert.deepEqual(answers.sort(), ['claimed', ...times(19, () => 'in_progress')]);
    },

    async 'a renewed claim outlives its first lease'(it) {
      assert.equal(await afterFirstLease(it, 'renew'), 'in_progress');
    },

    async 'a renewed claim lapses in its turn'(it) {
      await it.store.renew(await it.hold('a', 100), 150);
      await it.takeOver('a', 'in_progress');
    },
  },

  'lets only the owner settle': {
    async 'a released key is free again'(it) {
      assert.equal(await it.store.release(await it.hold('a')), true);
      await it.finish('a');
    },

    async 'a stale owner cannot renew, complete or release the new claim'(it) {
      const stale = await it.hold('a', 20);
      const owner = await it.takeOver('a', 'in_progress');
      assert.equal(await it.store.renew(stale, HOUR), false);
      assert.equal(await it.store.complete(stale, HOUR), false);
      assert.equal(await it.store.release(stale), false);
      assert.equal(await it.answer('a'), 'in_progress');
      assert.equal(await it.store.complete(owner, HOUR), true);
      assert.equal(await it.store.complete(stale, HOUR), false);
    },

    async 'a key that was never claimed cannot be settled'(it) {
      const claim = it.delivery('a');
      assert.equal(await it.store.renew(claim, HOUR), false);
      assert.equal(await it.store.complete(claim, HOUR), false);
      assert.equal(await it.store.release(claim), false);
      await it.hold('a');
    },

    async 'a late release or renewal leaves a done key done'(it) {
      const claim = await it.finish('a');
      await it.store.release(claim);
      await it.store.renew(claim, 20);
      await it.outwait(40);
      assert.equal(await it.answer('a'), 'duplicate');
    },
  },

  'gives each event to one owner at a time': {
    async 'ten rivals that claim and release in turn never overlap'(it) {
      let owners = 0;
      let turns = 0;
      const rival = async () => {
        for (let round = 0; round < 5; round++) {
          const claim = it.delivery('a');
          if ((await it.store.claim(claim, HOUR)) !== 'claimed') continue;
          assert.equal(++owners, 1, 'Two deliveries own one key');
          assert.equal(await it.store.renew(claim, HOUR), true);
          owners--;
          turns++;
          assert.equal(await it.store.release(claim), true);
        }
      };
      await Promise.all(times(10, rival));
      assert.ok(turns > 0, 'Nobody got the key');
      await it.hold('a');
    },
  },

  'holds up only the events that must wait': {
    async 'a claim on one key does not hold up the others'(it) {
      await it.hold('held');
      await Promise.all(times(50, (n) => it.finish(`${n}`)));
      assert.equal(await it.answer('held'), 'in_progress');
    },
  },

  'remembers a done event for its retention': {
    async 'a done key is forgotten after its retention'(it) {
      await it.finish('a', 20);
      const claim = await it.takeOver('a', 'duplicate');
      assert.equal(await it.answer('a'), 'in_progress');
      assert.equal(await it.store.complete(claim, HOUR), true);
    },

    async 'a done key outlives the lease that it ran under'(it) {
      assert.equal(await afterFirstLease(it, 'complete'), 'duplicate');
    },

    async 'a retention may be longer than 32 bits of milliseconds'(it) {
      await it.finish('a', 365 * 24 * HOUR);
      await it.outwait(20);
      assert.equal(await it.answer('a'), 'duplicate');
    },
  },

  'knows where each event stands': {
    async 'running, done and released keys are told apart'(it) {
      await it.hold('running');
      await it.finish('done');
      await it.store.release(await it.hold('released'));
      const answers = ['running', 'done', 'released', 'new'].map((id) => it.answer(id));
      assert.deepEqual(await Promise.all(answers), [
        'in_progress',
        'duplicate',
        'claimed',
        'claimed',
      ]);
    },
  },

  'takes any id and any payload': {
    async 'ids that are nearly the same stay distinct'(it) {
      for (const id of IDS) await it.finish(id);
      for (const id of IDS) assert.equal(await it.answer(id), 'duplicate');
    },

    async 'the key decides, so one id under two tenants is two events'(it) {
      await it.finish('a');
      assert.equal(await it.store.claim(it.delivery('a', 'acme'), HOUR), 'claimed');
    },
  },
};
