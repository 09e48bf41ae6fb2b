import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { HOUR, times, type Group } from '../check.js';
import { CLAIM, DEAD, DONE, EXPIRING, KEPT, keysOf, lapse, retry, same } from '../records.js';

const X = { order: 'x' };

export const order: Group = {
  title: 'holds up only the events that must wait',
  everyStore: {
    async 'a claim on one key does not hold up the others'(it) {
      await it.hold('held');
      await Promise.all(times(50, (n) => it.finish(`${n}`)));
      assert.equal(await it.answer('held'), 'in_progress');
    },
  },
  builtIn: {
    async 'only the head of a line runs, or is due'(it) {
      await it.start('a', X);
      await it.put('b', { ...X, leaseMs: HOUR });
      await it.start('c', { order: 'X' });
      await it.assertState('b', 'pending', 0);
      assert.equal((await it.find('b'))?.dueAt, undefined);
      same([await it.take(), await it.dueLanes()], [[], []]);
    },

    async 'a line that arrives at once runs in arrival order'(it) {
      const keys = times(12, (n) => `${(n * 7) % 12}`);
      const entries = keys.map((key) => it.entry(key, { ...X, leaseMs: HOUR }));
      const answers = await Promise.all(entries.map((entry) => it.insert(entry.key, entry)));
      same(answers, ['leased', ...times(11, () => 'stored')]);
      for (const [n, entry] of entries.entries()) {
        await it.end(n === 0 ? entry : await it.takeOnly(entry.key), n % 2 ? DEAD : DONE);
      }
      await it.start('fresh', X);
    },

    async 'a line spans lanes'(it) {
      await it.put('a', { ...X, lane: 'one' });
      await it.put('b', { ...X, lane: 'two' });
      same(await it.take('two'), []);
      await it.end(await it.takeOnly('a', 'one'), DONE);
      same(await it.dueLanes(), ['two']);
      assert.ok((await it.find('b'))?.dueAt, 'The new head has no dueAt');
      await it.takeOnly('b', 'two');
    },

    async 'a retrying or lapsed head holds up its line'(it) {
      await it.ended('retrying', retry(HOUR), X);
      await it.start('lapsed', { order: 'y', leaseMs: 1 });
      await it.ended('again', retry(0), { order: 'z' });
      for (const order of ['x', 'y', 'z']) await it.put(order, { order, leaseMs: HOUR });
      await lapse();
      await it.takeOnly('again');
      same(keysOf(await it.reclaim()), ['lapsed']);
      same(await it.take(), []);
    },

    async 'a replayed or replaced record joins the back'(it) {
      await it.ended('dead', DEAD, X);
      await it.ended('done', KEPT, X);
      await it.ended('expired', EXPIRING, X);
      await it.put('a', X);
      await lapse();
      await it.put('expired', X);
      same([await it.replay('done'), await it.replay('dead')], [true, true]);
      await it.put('b', X);
      for (const key of ['a', 'expired', 'done', 'dead', 'b']) {
        await it.end(await it.takeOnly(key), DONE);
      }
    },

    async 'discarding moves the line up only if the head went'(it) {
      await it.ended('dead', DEAD, X);
      await it.ended('head', retry(HOUR), X);
      for (const key of ['a', 'b', 'c']) await it.put(key, X);
      same([await it.discard('a'), await it.discard('dead'), await it.take()], [true, true, []]);
      assert.equal(await it.discard('head'), true);
      await it.end(await it.takeOnly('b'), DONE);
      await it.takeOnly('c');
    },

    async 'a route-mode claim is never ordered'(it) {
      await it.start('claim1', { ...X, ...CLAIM });
      await it.start('a', X);
      await it.put('b', X);
      await it.ended('claim2', DONE, { ...X, ...CLAIM });
      same(await it.take(), []);
    },

    async 'a record inserted while the head settles is not stranded'(it) {
      const race = async (line: number) => {
        const tags = { order: `${line}`, lane: `${line}` };
        await it.put(`${line}.0`, tags);
        for (let n = 0; n < 10; n++) {
          const head = await it.takeOnly(`${line}.${n}`, tags.lane);
          await Promise.all([it.end(head, DONE), it.put(`${line}.${n + 1}`, tags)]);
        }
      };
      await Promise.all(times(4, race));
    },

    async 'lines keep their order under several writers and workers'(it) {
      const ran = times(4, (): string[] => []);
      const expected = times(4, (line) => times(15, (n) => `${line}.${n}`));
      const deadline = Date.now() + 20_000;
      const work = async () => {
        while (ran.flat().length < 60 && Date.now() < deadline) {
          for (const taken of await it.take('', 2)) {
            await sleep(Math.random() * 4);
            ran[parseInt(taken.key)]?.push(taken.key);
            await it.end(taken, DONE);
          }
          await sleep(2);
        }
      };
      const write = async (keys: string[], line: number) => {
        for (const key of keys) await it.put(key, { order: `${line}` });
      };
      await Promise.all([...expected.map(write), ...times(3, work)]);
      same(ran, expected);
    },
  },
};
