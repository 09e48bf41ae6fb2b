import assert from 'node:assert/strict';
import { HOUR, times, type Group } from '../check.js';
import {
  assertContent,
  CLAIM,
  contentOf,
  DEAD,
  DONE,
  EXPIRING,
  KEPT,
  keysOf,
  lapse,
  retry,
  same,
  type Records,
} from '../records.js';

/** One record for each state, type and tenant, keyed by the three. */
async function oneOfEach(it: Records): Promise<string[]> {
  const keys: string[] = [];
  for (const type of ['', 't']) {
    for (const tenant of ['', 't']) {
      const tags = { type, tenant };
      const key = (state: string) => `${state}/${type}/${tenant}`;
      await it.put(key('pending'), tags);
      await it.start(key('running'), tags);
      await it.ended(key('done'), DONE, tags);
      await it.ended(key('dead'), DEAD, tags);
      keys.push(...['pending', 'running', 'done', 'dead'].map(key));
    }
  }
  return keys;
}

export const log: Group = {
  title: 'knows where each event stands',
  everyStore: {
    async 'running, done and released keys are told apart'(it) {
      await it.hold('running');
      await it.finish('done');
      await it.store.release(await it.hold('released'));
      const answers = ['running', 'done', 'released', 'new'].map((id) => it.answer(id));
      same(await Promise.all(answers), ['in_progress', 'duplicate', 'claimed', 'claimed']);
    },
  },
  builtIn: {
    async 'an empty scope has nothing'(it) {
      same([await it.find('a'), await it.list(), await it.prune()], [undefined, [], 0]);
      same([await it.replay('a'), await it.discard('a')], [false, false]);
      await it.assertCounts({});
    },

    async 'filters combine, and an empty tag is a filter'(it) {
      const keys = (await oneOfEach(it)).reverse();
      for (const state of [undefined, 'pending', 'running', 'done', 'dead'] as const) {
        for (const type of [undefined, '', 't', 'T']) {
          for (const tenant of [undefined, '', 't']) {
            const wanted = new RegExp(`^${state ?? '.*'}/${type ?? '.*'}/${tenant ?? '.*'}$`);
            const expected = keys.filter((key) => wanted.test(key));
            same(keysOf(await it.list({ state, type, tenant, limit: 3 })), expected);
          }
        }
      }
    },

    async 'counts cover the scope, or one tenant'(it) {
      await oneOfEach(it);
      await it.assertCounts({ pending: 4, running: 4, done: 4, dead: 4 });
      await it.assertCounts({ pending: 2, running: 2, done: 2, dead: 2 }, '');
      await it.assertCounts({ pending: 2, running: 2, done: 2, dead: 2 }, 't');
      await it.assertCounts({}, 'T');
    },

    async 'a listed row agrees with the found one, and only a pending head has dueAt'(it) {
      await oneOfEach(it);
      await it.ended('retrying', { ...retry(HOUR), history: '[1]' });
      await it.start('claim', { ...CLAIM, leaseMs: 1 });
      await lapse();
      await it.assertState('claim', 'running', 1);
      for (const row of await it.list()) {
        same(row, { ...(await it.find(row.key)), content: undefined });
        assert.equal(row.dueAt !== undefined, row.state === 'pending');
      }
    },

    async 'pages run either way, and survive changes between them'(it) {
      const keys = keysOf(await Promise.all(times(25, (n) => it.put(`${(n * 7) % 25}`))));
      same(keysOf(await it.list({ limit: 5, oldestFirst: true })), keys);
      same(keysOf(await it.list({ limit: 1 })), keys.toReversed());
      const { rows, cursor } = await it.store.list(it.scope, { limit: 15 });
      for (const { key } of rows) await it.discard(key);
      await it.put('newer');
      same(keysOf([...rows, ...(await it.list({ cursor }))]), keys.toReversed());
    },

    async 'a replay starts afresh in its lane, keeps its history, and is the newest'(it) {
      for (const ending of [DEAD, KEPT]) {
        const key = ending.to;
        const old = await it.ended(key, { ...ending, history: '[1]' }, { lane: 'old' });
        await it.put(`after-${key}`);
        assert.equal(await it.replay(key, 'new'), true);
        await it.assertState(key, 'pending', 0);
        assert.equal((await it.list())[0]?.key, key);
        same([await it.settle(old, DONE), await it.insert(key, old)], [false, 'duplicate']);
        const taken = await it.takeOnly(key, 'new');
        same([taken.attempts, taken.history], [1, '[1]']);
        assertContent(taken.content, contentOf(key));
      }
      await it.assertCounts({ pending: 2, running: 2 });
    },

    async 'nothing else can be replayed'(it) {
      await it.put('pending');
      await it.start('running');
      await it.ended('dropped', DONE);
      await it.ended('expired', EXPIRING);
      await lapse();
      for (const key of ['pending', 'running', 'dropped', 'expired']) {
        assert.equal(await it.replay(key), false, `The ${key} record was replayed`);
      }
    },

    async 'of ten replays at once, one applies'(it) {
      await it.ended('a', DEAD, { order: 'x' });
      same((await Promise.all(times(10, () => it.replay('a')))).filter(Boolean), [true]);
      await it.takeOnly('a');
    },

    async 'a discarded id is forgotten, and a running one cannot be discarded'(it) {
      await it.start('running-claim', CLAIM);
      await it.start('running-lapsed', { leaseMs: 1 });
      const keys = [...(await oneOfEach(it)), 'running-claim', 'running-lapsed'];
      await lapse();
      for (const key of keys) assert.equal(await it.discard(key), !key.startsWith('running'));
      await it.assertCounts({ running: 6 });
      same(await it.take(), []);
      for (const key of keys) if (!key.startsWith('running')) await it.put(key);
    },
  },
};
