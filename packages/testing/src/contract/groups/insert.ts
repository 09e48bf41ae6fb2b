import assert from 'node:assert/strict';
import { HOUR, times, type Group } from '../check.js';
import { assertContent, CLAIM, contentOf, DEAD, DONE, retry, same, summaryOf } from '../records.js';

export const insert: Group = {
  title: 'tells a new event from a copy',
  everyStore: {
    async 'a copy is in progress until the first is done, and a duplicate after'(it) {
      const claim = await it.hold('a');
      assert.equal(await it.answer('a'), 'in_progress');
      assert.equal(await it.store.complete(claim, HOUR), true);
      assert.equal(await it.answer('a'), 'duplicate');
      assert.equal(await it.answer('a'), 'duplicate');
    },

    async 'of 50 claims at once, one wins'(it) {
      const answers = await Promise.all(times(50, () => it.answer('a')));
      same(answers.sort(), ['claimed', ...times(49, () => 'in_progress')]);
    },
  },
  builtIn: {
    async 'without a lease it is pending, and due at once'(it) {
      await it.put('a');
      const { content, dueAt, ...row } = (await it.find('a')) ?? {};
      const summary = summaryOf('a');
      same(row, {
        key: 'a',
        summary,
        state: 'pending',
        attempts: 0,
        history: '',
        hasContent: true,
      });
      assertContent(content, contentOf('a'));
      assert.ok(Number.isInteger(dueAt), 'dueAt is not in whole milliseconds');
      await it.takeOnly('a');
    },

    async 'with a lease it runs its first attempt'(it) {
      await it.start('a');
      await it.assertState('a', 'running', 1);
      same(await it.take(), []);
    },

    async 'a copy of a stored event is a duplicate in every state, and changes nothing'(it) {
      await it.put('pending');
      await it.start('running');
      await it.ended('retrying', retry(HOUR));
      await it.ended('dead', DEAD);
      await it.ended('done', DONE);
      const before = await it.list();
      const other = { summary: '"other"', content: contentOf('other'), lane: 'other' };
      for (const { key } of before) {
        for (const copy of [other, { ...other, leaseMs: HOUR }, CLAIM]) {
          assert.equal(await it.insert(key, copy), 'duplicate');
        }
      }
      same(await it.list(), before);
      assertContent((await it.takeOnly('pending')).content, contentOf('pending'));
    },

    async 'an event that meets a live route-mode claim is in progress, and not stored'(it) {
      await it.start('a', CLAIM);
      assert.equal(await it.insert('a'), 'in_progress');
      assert.equal(await it.insert('a', { leaseMs: HOUR }), 'in_progress');
      assert.equal((await it.find('a'))?.hasContent, false);
    },

    async 'of 50 copies at once, one is stored'(it) {
      const answers = await Promise.all(times(50, () => it.insert('a')));
      same(answers.sort(), [...times(49, () => 'duplicate'), 'stored']);
      await it.assertCounts({ pending: 1 });
    },

    async 'each of 600 calls at once gets its own answer'(it) {
      await Promise.all(times(150, (n) => it.ended(`${(n * 4 * 7) % 600}`, DONE)));
      await Promise.all(times(150, (n) => it.start(`${((n * 4 + 1) * 7) % 600}`, CLAIM)));
      const insert = (n: number) => it.insert(`${(n * 7) % 600}`, { leaseMs: (n % 2) * HOUR });
      const expected = ['duplicate', 'in_progress', 'stored', 'leased'];
      same(
        await Promise.all(times(600, insert)),
        times(600, (n) => expected[n % 4]),
      );
      await it.assertCounts({ pending: 150, running: 300, done: 150 });
    },
  },
};
