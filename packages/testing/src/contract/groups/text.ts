import assert from 'node:assert/strict';
import { randomBytes, randomUUID } from 'node:crypto';
import { HOUR, times, type Group } from '../check.js';
import {
  assertContent,
  DEAD,
  DONE,
  EXPIRING,
  keysOf,
  lapse,
  Records,
  retry,
  same,
} from '../records.js';

const LONG = 'x'.repeat(70_000);
const IDS = [
  ...['evt', 'EVT', 'evt ', ' evt', 'evt\0', 'évt', 'e\u0301vt', '😀', '😁', '\ud800', '\ud801'],
  ...['1', '01', '1.0', '__proto__', 'constructor', "'; --", '%', '{a}', `${LONG}a`, `${LONG}b`],
];
const TAGS = [
  'a',
  'A',
  'a:b',
  'a/b',
  'a.b',
  'a_b',
  'a-b',
  '#',
  '0',
  '00',
  '1e3',
  '__proto__',
  'null',
  'x'.repeat(48),
];
/** Spacing, key order and number forms that a JSON column would tidy away. */
const json = (text: string) => `{ "z": 1.0,  "a": ${JSON.stringify(text)}, "z": 1e400 }`;

export const text: Group = {
  title: 'takes any id and any payload',
  everyStore: {
    async 'ids that are nearly the same stay distinct'(it) {
      for (const id of IDS) await it.finish(id);
      for (const id of IDS) assert.equal(await it.answer(id), 'duplicate');
    },

    async 'the key decides, so one id under two tenants is two events'(it) {
      await it.finish('a');
      assert.equal(await it.store.claim(it.delivery('a', 'acme'), HOUR), 'claimed');
    },
  },
  builtIn: {
    async 'content, summary and history come back exactly'(it) {
      const everyByte = Buffer.from(times(256, (n) => n));
      const samples: [Buffer, string][] = [
        [Buffer.alloc(0), ''],
        [everyByte, '\0 \ud800 é 😀 \u2028 \\ \' " ? $1 %s , {} NULL'],
        [everyByte.subarray(100, 200), 'a view into a larger buffer'],
        [randomBytes(70_000), '😀'.repeat(20_000)],
        [randomBytes(2_500_000), LONG],
      ];
      const roundTrip = async ([body, sample]: [Buffer, string], n: number) => {
        const [key, meta] = [`${n}`, json(sample)];
        const content = { meta, body };
        await it.ended(key, { ...retry(0, key), history: meta }, { summary: meta, content });
        for (const record of [await it.find(key), await it.takeOnly(key, key)]) {
          assertContent(record?.content, content);
          assert.ok(record?.summary === meta, 'The summary came back changed');
          assert.ok(record.history === meta, 'The history came back changed');
        }
      };
      await Promise.all(samples.map(roundTrip));
    },

    async 'keys, tokens and tags are compared exactly, at their full length'(it) {
      const entries = TAGS.map((tag) => {
        const key = tag.padStart(tag.length === 48 ? 64 : 0, 'k');
        const token = tag.padStart(64, 't');
        return it.entry(key, { token, type: tag, tenant: tag, lane: tag, order: tag });
      });
      for (const entry of entries)
        await it.ended(entry.key, retry(0, entry.lane), { ...entry, leaseMs: HOUR });
      same(await it.dueLanes(), TAGS.toSorted());
      for (const { key, lane: tag } of entries) {
        same(keysOf(await it.list({ type: tag })), [key]);
        same(keysOf(await it.list({ tenant: tag })), [key]);
        await it.assertCounts({ pending: 1 }, tag);
        await it.takeOnly(key, tag);
      }
    },

    async 'scopes share nothing'(it) {
      const stem = randomUUID();
      const first = new Records(it.store, `${stem}a`);
      const running = await first.start('b:running', { leaseMs: 1, order: 'b:x' });
      await first.put('b:pending', { lane: 'b:x' });
      await first.ended('b:dead', DEAD);
      await first.ended('b:expired', EXPIRING);
      await lapse();
      for (const scope of [`${stem}A`, `${stem}a:b`, stem.padEnd(48, 'a')]) {
        const other = new Records(it.store, scope);
        same([await other.list(), await other.dueLanes(), await other.reclaim()], [[], [], []]);
        same([await other.prune(), await other.settle(running, DONE)], [0, false]);
        await other.assertCounts({});
        for (const prefix of ['', 'b:']) {
          same(
            [await other.find(`${prefix}dead`), await other.take(`${prefix}x`)],
            [undefined, []],
          );
          assert.equal(await other.replay(`${prefix}dead`), false);
          assert.equal(await other.discard(`${prefix}pending`), false);
          await other.start(`${prefix}running`, { order: `${prefix}x` });
        }
      }
      assert.equal(await first.prune(), 1);
      await first.assertCounts({ pending: 1, running: 1, dead: 1 });
    },

    async 'a scope may be empty'(it) {
      const [unnamed, key] = [new Records(it.store, ''), randomUUID()];
      await unnamed.ended(key, DONE);
      same([await unnamed.insert(key), await unnamed.discard(key)], ['duplicate', true]);
    },
  },
};
