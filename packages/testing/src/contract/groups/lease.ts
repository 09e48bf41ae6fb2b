import assert from 'node:assert/strict';
import { HOUR, times, type Group } from '../check.js';
import {
  assertContent,
  CLAIM,
  contentOf,
  DEAD,
  DONE,
  keysOf,
  lapse,
  retry,
  same,
} from '../records.js';

export const lease: Group = {
  title: 'lets a lease lapse unless it is renewed',
  everyStore: {
    async 'a lapsed claim is taken over, and is never called a duplicate'(it) {
      await it.hold('a', 20);
      await it.takeOver('a', 'in_progress');
      assert.equal(await it.answer('a'), 'in_progress');
    },

    async 'of 20 claims on a lapsed one, one wins'(it) {
      await it.hold('a', 20);
      await it.outwait(40);
      const answers = await Promise.all(times(20, () => it.answer('a')));
      same(answers.sort(), ['claimed', ...times(19, () => 'in_progress')]);
    },

    async 'a renewed claim outlives its first lease'(it) {
      // On a busy machine a short lease may lapse before it is renewed.
      for (const leaseMs of [100, 500, 3000]) {
        const id = `${leaseMs}`;
        if (!(await it.store.renew(await it.hold(id, leaseMs), HOUR))) continue;
        await it.outwait(leaseMs);
        return assert.equal(await it.answer(id), 'in_progress');
      }
      assert.fail('The owner could not renew');
    },

    async 'a renewed claim lapses in its turn'(it) {
      await it.store.renew(await it.hold('a', 100), 150);
      await it.takeOver('a', 'in_progress');
    },
  },
  builtIn: {
    async 'only lapsed records with content are reclaimed'(it) {
      await it.start('live');
      await it.start('claim', { ...CLAIM, leaseMs: 1 });
      await it.put('pending');
      await it.ended('dead', DEAD, { leaseMs: 1 });
      await it.ended('done', DONE, { leaseMs: 1 });
      await it.start('lapsed', { leaseMs: 1, lane: 'other' });
      await lapse();
      same(await it.take('other'), []);
      same(keysOf(await it.reclaim()), ['lapsed']);
      same(await it.reclaim(), []);
    },

    async 'a reclaimed record keeps its attempts and history, under the new token'(it) {
      await it.ended('a', { ...retry(0), history: '["first"]' });
      const [old] = await it.take('', 1, 1);
      await lapse();
      const [fresh] = await it.reclaim();
      assert.ok(old && fresh);
      same([fresh.summary, fresh.attempts, fresh.history], [old.summary, 2, '["first"]']);
      assertContent(fresh.content, contentOf('a'));
      same([await it.renew(old), await it.settle(old, DONE)], [false, false]);
      await it.end(fresh, DONE);
    },

    async 'workers that reclaim at once share nothing, and keep to their limits'(it) {
      const entries = await Promise.all(times(20, (n) => it.start(`${n}`, { leaseMs: 1 })));
      await lapse();
      const shares = await Promise.all(times(4, () => it.reclaim(3)));
      assert.ok(
        shares.every((share) => share.length <= 3),
        'A limit was passed',
      );
      same(keysOf([...shares.flat(), ...(await it.reclaim())]).sort(), keysOf(entries).sort());
    },

    async 'a lapsed lease that nobody took can still be renewed or settled'(it) {
      for (const kind of [{}, CLAIM]) {
        const key = kind === CLAIM ? 'claim' : 'event';
        const renewed = await it.start(`${key}1`, { ...kind, leaseMs: 1 });
        const settled = await it.start(`${key}2`, { ...kind, leaseMs: 1 });
        await lapse();
        same([await it.renew(renewed), await it.settle(settled, DONE)], [true, true]);
      }
      same([await it.reclaim(), await it.prune()], [[], 0]);
    },

    async 'a renewal counts from now, not from the old expiry'(it) {
      assert.equal(await it.renew(await it.start('a'), 1), true);
      await lapse();
      same(keysOf(await it.reclaim()), ['a']);
    },

    async 'only a running record can be renewed'(it) {
      const entries = [
        await it.put('pending'),
        await it.ended('retrying', retry(HOUR)),
        await it.ended('dead', DEAD),
        await it.ended('done', DONE),
        await it.start('running'),
        it.entry('absent'),
      ];
      const answers = await Promise.all(entries.map((entry) => it.renew(entry)));
      same(answers, [false, false, false, false, true, false]);
    },

    async 'an event replaces a lapsed claim, but not a lapsed event'(it) {
      const claim = await it.start('claim', { ...CLAIM, leaseMs: 1, tenant: 'old' });
      await it.start('event', { leaseMs: 1 });
      await lapse();
      same([await it.insert('event'), await it.insert('event', CLAIM)], ['duplicate', 'duplicate']);
      await it.put('claim');
      assert.equal(await it.settle(claim, DONE), false);
      assert.equal((await it.takeOnly('claim')).attempts, 1);
      await it.assertCounts({}, 'old');
    },
  },
};
