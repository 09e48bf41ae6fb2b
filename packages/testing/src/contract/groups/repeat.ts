import assert from 'node:assert/strict';
import { HOUR, same } from '../check.js';
import type { Group } from '../group.js';
import { DEAD, DONE, KEPT, retry } from '../samples.js';

export const repeat: Group = {
  title: 'can be sent the same call twice',
  everyStore: {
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
  builtIn: {
    async 'a repeated insert is leased while it runs under that token'(it) {
      const entry = await it.start('a');
      assert.equal(await it.insert('a', entry), 'leased');
      await it.assertState('a', 'running', 1);
      await it.end(entry, DEAD);
      assert.equal(await it.insert('a', entry), 'duplicate');
    },

    async 'a repeated insert is stored until the record is first taken'(it) {
      const entry = await it.put('a');
      assert.equal(await it.insert('a', entry), 'stored');
      const taken = await it.takeOnly('a');
      assert.equal(await it.insert('a', entry), 'duplicate');
      await it.end(taken, retry(0, '', true));
      assert.equal(await it.insert('a', entry), 'duplicate');
    },

    async 'a repeated insert takes one turn for its order key'(it) {
      const head = await it.start('a', { order: 'x' });
      const entry = await it.put('b', { order: 'x', leaseMs: HOUR });
      assert.equal(await it.insert('b', entry), 'stored');
      await it.put('c', { order: 'x' });
      await it.end(head, DONE);
      await it.end(await it.takeOnly('b'), DONE);
      await it.takeOnly('c');
    },

    async 'a repeated done is true for that token alone, and changes nothing'(it) {
      const entry = await it.ended('a', KEPT);
      assert.equal(await it.settle(entry, { ...DONE, history: '[1]' }), true);
      assert.equal(await it.settle({ key: 'a', token: 'other' }, DONE), false);
      const row = await it.find('a');
      same([!!row?.content, row?.history], [true, '']);
      await it.assertCounts({ done: 1 });
    },

    async 'a repeated retry or death is false, and refunds nothing more'(it) {
      const refund = retry(0, '', true);
      assert.equal(await it.settle(await it.ended('a', refund), refund), false);
      assert.equal(await it.settle(await it.ended('b', DEAD), DEAD), false);
      await it.assertState('a', 'pending', 0);
      await it.assertCounts({ pending: 1, dead: 1 });
    },

    async 'migrate can run again, and keeps what is stored'(it) {
      await it.put('a');
      await Promise.all([it.store.migrate(), it.store.migrate()]);
      await it.takeOnly('a');
      for (const warning of await it.store.warnings()) assert.match(warning, /\w/);
    },
  },
};
