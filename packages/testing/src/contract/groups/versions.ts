import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Entry } from '@tmailr-webhook/core/internal';
import { HOUR, same, times } from '../check.js';
import type { Group } from '../group.js';
import type { Records } from '../records.js';
import { CLAIM, DEAD, DONE, EXPIRING, KEPT, lapse, retry } from '../samples.js';

const at = (version: Entry['version'], order = 'x'): Partial<Entry> => ({ order, version });

/** Runs all that comes due. Gives the keys, with `!` after those that were superseded. */
async function drain(it: Records): Promise<string[]> {
  const [taken] = await it.take('', 1);
  if (!taken) return [];
  await it.end(taken, DONE);
  return [taken.superseded ? `${taken.key}!` : taken.key, ...(await drain(it))];
}

/** Stores and runs one more record, for an order key that has none unfinished. */
async function isSuperseded(it: Records, changes: Partial<Entry>): Promise<boolean> {
  const { key } = await it.put(randomUUID(), changes);
  const taken = await it.takeOnly(key);
  await it.end(taken, DONE);
  return taken.superseded;
}

/** Versions of an order key. */
export const versions: Group['builtIn'] = {
  async 'a record below the highest version is superseded, and is not started'(it) {
    await it.ended('high', DONE, at(5));
    await it.put('low', { ...at(4.5), leaseMs: HOUR });
    same(await drain(it), ['low!']);
    await it.ended('equal', DONE, at(5));
    await it.ended('unversioned', DONE, { order: 'x' });
    await it.start('elsewhere', { order: 'X', version: 1 });
  },

  async 'a higher version supersedes those that wait, which still run in order'(it) {
    await Promise.all([2, 1, undefined, 3, 3].map((version, n) => it.put(`${n}`, at(version))));
    same(await drain(it), ['0!', '1!', '2', '3', '4']);
  },

  async 'versions that arrive at once count in the order of their arrival'(it) {
    await it.ended('first', DONE, at(2));
    const insert = (version: number) => it.insert(`${version}`, { ...at(version), leaseMs: HOUR });
    same(await Promise.all([1, 4, 3].map(insert)), ['stored', 'stored', 'stored']);
    same(await drain(it), ['1!', '4', '3!']);
  },

  async 'versions are compared as doubles'(it) {
    const pairs = [
      [-2, -1],
      [-1, 0],
      [0, 5e-324],
      [9, 10],
      [0.3, 0.1 + 0.2],
      [1.7e12, 1.7e12 + 0.001],
      [2 ** 53 - 1, 2 ** 53],
      [-Number.MAX_VALUE, Number.MAX_VALUE],
    ];
    for (const [n, [low, high]] of pairs.entries()) {
      await it.ended(`high${n}`, DONE, at(high, `${n}`));
      await it.ended(`equal${n}`, DONE, at(high, `${n}`));
      same([low, await isSuperseded(it, at(low, `${n}`))], [low, true]);
    }
  },

  async "an arrival is the store's clock, or else just above the highest"(it) {
    const now = await it.now();
    await it.ended('clock', DONE, at('arrival'));
    same(
      [await isSuperseded(it, at(now - 1)), await isSuperseded(it, at(now + HOUR))],
      [true, false],
    );
    await Promise.all(times(3, (n) => it.put(`${n}`, at('arrival'))));
    same(await drain(it), ['0!', '1!', '2']);
    same(
      [
        await isSuperseded(it, at(now + HOUR + 0.002)),
        await isSuperseded(it, at(now + HOUR + 0.01)),
      ],
      [true, false],
    );
  },

  async 'a higher version ends the wait for a retry, if that record is superseded'(it) {
    await it.ended('a', retry(HOUR), at(1));
    await it.ended('unversioned', retry(HOUR), { order: 'y' });
    await it.put('equal', at(1));
    await it.put('y', at(2, 'y'));
    same(await it.dueQueues(), []);
    await it.put('b', at(2));
    same(await it.dueQueues(), ['']);
    same(await drain(it), ['a!', 'equal!', 'b']);
  },

  async 'a record that was superseded while it ran is retried at once'(it) {
    const running = await it.start('a', at(1));
    await it.put('b', at(2));
    await it.end(running, retry(HOUR));
    same(await drain(it), ['a!', 'b']);
  },

  async 'neither a copy nor a claim raises the highest version'(it) {
    const entry = await it.put('a', at('arrival'));
    assert.equal(await it.insert('a', entry), 'stored');
    assert.equal(await it.insert('a', at(1e15)), 'duplicate');
    await it.start('claim', { ...at(1e15), ...CLAIM });
    same(await drain(it), ['a']);
  },

  async 'a replay keeps its version'(it) {
    await it.ended('dead', DEAD, at(1));
    await it.ended('done', KEPT, at(1));
    await it.ended('latest', KEPT, at(2));
    for (const key of ['dead', 'done', 'latest']) await it.replay(key);
    same(await drain(it), ['dead!', 'done!', 'latest']);
  },

  async 'the highest version is kept while a pending, running or dead record has the key'(it) {
    await it.ended('dead', DEAD, at(undefined, 'dead'));
    await it.ended('high-dead', EXPIRING, at(9, 'dead'));
    for (const order of ['running', 'pending']) {
      const high = await it.start(`high-${order}`, at(9, order));
      await it.put(order, { ...at(undefined, order), queue: order });
      await it.end(high, EXPIRING);
    }
    const running = await it.takeOnly('running', 'running');
    await lapse();
    await it.prune();
    await it.end(running, DONE);
    await it.end(await it.takeOnly('pending', 'pending'), DONE);
    for (const order of ['pending', 'running', 'dead']) {
      same([order, await isSuperseded(it, at(1, order))], [order, true]);
    }
  },

  async 'a new record takes the expiry off the highest version'(it) {
    await it.ended('high', { to: 'done', retentionMs: 500, keep: false }, at(9));
    const inserted = await it.insert('low', { ...at(1), leaseMs: HOUR });
    // On a busy machine the version may have expired already.
    if (inserted === 'leased') return;
    await sleep(520);
    await it.prune();
    same(await drain(it), ['low!']);
  },

  async 'a highest version that has expired counts for nothing, even before it is pruned'(it) {
    await it.ended('high', EXPIRING, at(9));
    await lapse();
    same(await isSuperseded(it, at(1)), false);
  },

  async 'the highest version is kept for the retention of the last record to leave'(it) {
    const leave = {
      done: (key: string, retentionMs: number) =>
        it.ended(key, { to: 'done', retentionMs, keep: false }, at(9, key)),
      discarded: (key: string, ms: number) =>
        it.put(key, at(9, key)).then(() => it.discard(key, ms)),
      redacted: (key: string, ms: number) =>
        it.ended(key, DEAD, at(9, key)).then(() => it.redact(key, ms)),
    };
    for (const [how, go] of Object.entries(leave)) {
      await go(`${how}-kept`, HOUR);
      await go(`${how}-forgotten`, 1);
    }
    await lapse();
    await it.prune();
    for (const how of Object.keys(leave)) {
      const kept = await isSuperseded(it, at(1, `${how}-kept`));
      same([how, kept, await isSuperseded(it, at(1, `${how}-forgotten`))], [how, true, false]);
    }
  },
};
