import { memoryStore, PermanentError } from '@tmailr-webhook/core';
import { storeOn } from '@tmailr-webhook/core/internal';
import { signed } from '../../../../test/support/http';
import { listening } from '../../../../test/support/receiver';

it('replays an event once, even if it dies again before the last page is read', async () => {
  const store = memoryStore();
  let pages = 0;
  async function list(...args) {
    if (++pages > 10) throw new Error('The replay goes round in circles.');
    await receiver.idle();
    return store.list(...args);
  }
  const { receiver, log } = await listening({
    store: { ...store, list },
    handlers: { '*': () => Promise.reject(new PermanentError('broken')) },
  });
  for (let id = 0; id < 1001; id++) {
    const { headers, body } = signed({ id });
    await receiver.receive({ method: 'POST', url: '/', headers, raw: {}, kept: [body] });
  }
  expect(await log.replayDead()).toBe(1001);
});

it('gives a route no claim on an event that the store has queued instead', async () => {
  const insert = async () => ['stored'];
  const store = storeOn({ queue: { insert } });
  const event = { id: 'a', type: '', receivedAt: new Date() };
  expect(await store.claim({ key: 'a', token: 't', event }, 1000)).toBe('duplicate');
});
