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
  summaryOf,
} from '../records.js';

export const take: Group = {
  title: 'gives each event to one owner at a time',
  everyStore: {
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
  builtIn: {
    async 'a taken record runs under the token, with one more attempt'(it) {
      await it.put('a');
      const { content, token, ...taken } = await it.takeOnly('a');
      same(taken, { key: 'a', summary: summaryOf('a'), attempts: 1, history: '' });
      assertContent(content, contentOf('a'));
      await it.assertState('a', 'running', 1);
      same([await it.take(), await it.reclaim()], [[], []]);
      await it.end({ key: 'a', token }, DONE);
    },

    async 'records come in insertion order, up to the limit'(it) {
      const keys = keysOf(await Promise.all(times(30, (n) => it.put(`${(n * 7) % 30}`))));
      same(keysOf(await it.take('', 12)), keys.slice(0, 12));
      same(keysOf(await it.take('', 1)), keys.slice(12, 13));
      same(keysOf(await it.take()), keys.slice(13));
    },

    async 'the oldest due comes first, whenever it was inserted'(it) {
      const first = await it.start('first');
      await it.put('second');
      await lapse();
      await it.end(first, retry(0));
      await lapse();
      await it.put('third');
      same(keysOf(await it.take()), ['second', 'first', 'third']);
    },

    async 'records that cannot run do not hide one that can'(it) {
      await Promise.all(times(20, (n) => it.ended(`later${n}`, retry(HOUR))));
      await it.start('head', { order: 'x' });
      await Promise.all(times(20, (n) => it.put(`behind${n}`, { order: 'x' })));
      await Promise.all(times(20, (n) => it.put(`elsewhere${n}`, { lane: 'other' })));
      await it.start('claim', { ...CLAIM, leaseMs: 1 });
      await it.put('a');
      await lapse();
      same(keysOf(await it.take('', 2)), ['a']);
    },

    async 'eight workers at once take each record once'(it) {
      const entries = await Promise.all(times(120, (n) => it.put(`${n}`)));
      const shares = await Promise.all(times(8, () => it.take('', 10)));
      assert.ok(
        shares.every((share) => share.length <= 10),
        'A limit was passed',
      );
      const taken = [...shares.flat(), ...(await it.take('', 120))];
      same(keysOf(taken).sort(), keysOf(entries).sort());
    },

    async 'the due lanes are exactly those with something to take'(it) {
      same(await it.dueLanes(), []);
      for (const [n, lane] of ['', 'a', 'a', 'A', 'b'].entries()) await it.put(`${n}`, { lane });
      await it.ended('later', retry(HOUR, 'later'));
      await it.ended('soon', retry(1, 'soon'));
      await it.ended('dead', DEAD, { lane: 'dead' });
      await it.start('head', { lane: 'running', order: 'x' });
      await it.put('behind', { lane: 'behind', order: 'x' });
      await lapse();
      same(await it.dueLanes(), ['', 'A', 'a', 'b', 'soon']);
      await it.take('a', 1);
      await it.take('');
      await it.discard('4');
      same(await it.dueLanes(), ['A', 'a', 'soon']);
    },
  },
};
