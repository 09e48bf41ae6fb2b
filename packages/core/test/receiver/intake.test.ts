import { generateKeyPairSync } from 'node:crypto';
import { memoryStore } from '@tmailr-webhook/core';
import { open, post, signed } from '../../../../test/support/http';
import { listening } from '../../../../test/support/receiver';

it('guards a GET whose body is chunked', async () => {
  const { origin } = await listening({ concurrency: 0 });
  const headers = { 'transfer-encoding': 'chunked' };
  const { request, answer } = open(origin, { method: 'GET', headers });
  request.end('{}');
  expect((await answer).said).toBe('401 missing_signature');
});

it('does not acknowledge a batch while a route has even one of its items', async () => {
  const { publicKey, privateKey } = generateKeyPairSync('ec', {
    namedCurve: 'P-256',
    publicKeyEncoding: { type: 'spki', format: 'pem' },
    privateKeyEncoding: { type: 'pkcs8', format: 'pem' },
  });
  const store = memoryStore();
  const enqueue = jest.fn(store.enqueue).mockResolvedValueOnce('in_progress');
  const { origin } = await listening({
    scheme: 'sendgrid',
    secret: publicKey,
    store: { ...store, enqueue },
    concurrency: 0,
  });
  const items = [{ sg_event_id: 'a' }, { sg_event_id: 'b' }];
  const batch = signed(items, { scheme: 'sendgrid', secret: privateKey });
  expect((await post(origin, batch)).said).toBe('503 in_progress');
  expect((await post(origin, batch)).said).toBe('200 accepted');
});
