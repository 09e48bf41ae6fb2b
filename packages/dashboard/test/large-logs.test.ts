import { memoryStore } from '@tmailr-webhook/core';
import { createSender } from '@tmailr-webhook/sender';
import { recordingLogger } from '../../../test/support/http';
import { gate, until } from '../../../test/support/wait';
import { closing, startDashboard, startInbox } from './support';

it('says when a search by id stopped early, and finds the event given its tenant', async () => {
  const options = { store: memoryStore(), concurrency: 0, logger: false };
  const sender = closing(createSender({ ...options, endpoints: () => undefined }));
  const app = await startDashboard({ outgoing: sender });
  await sender.send('acme', { id: 'old', type: 'ping', data: {} });
  expect((await app.get('?id=old')).words).not.toContain('stops early');

  const others = Array.from({ length: 10_000 }, (_, n) => `endpoint-${n}`);
  await sender.send(others, { id: 'new', type: 'ping', data: {} });
  expect((await app.get('?id=old')).words).toMatch(/No deliveries match.*stops early/);
  expect((await app.get('?id=old&tenant=acme')).events).toHaveLength(1);
});

it('answers while a long replay goes on, and logs it if it then fails', async () => {
  const { receiver, deliver } = await startInbox();
  await deliver({ id: 'e1' });
  const { opened, open } = gate();
  const replayDead = () => opened.then(() => Promise.reject(new Error('connection lost')));
  const slow = { on: receiver.on, log: { ...receiver.log, replayDead } };
  const logger = recordingLogger();
  const app = await startDashboard({ slow }, { logger });

  const { headers } = await app.change('?', 'replay-dead');
  expect((await app.get(headers.location)).words).toContain('still under way');
  open();
  await until(() => logger.lines.length);
  expect(logger.lines).toMatchObject([{ level: 'error', err: { message: 'connection lost' } }]);
});
