// What format 2 added, under a receiver's name of its own: tags, steps, versions, a pause and
// counters. The library is passed in, since the writer uses the build and the test the source.
import { createServer } from 'node:http';
import { until } from '../support/wait.js';
import { postTo, SECRET, TEXT } from './events.js';

const TAG = 'order ✉ 17';
const OPTIONS = {
  name: 'features',
  secret: SECRET,
  logger: false,
  pollMs: 50,
  tags: () => [TAG],
  latestBy: ({ payload: { version } }) => (version ? { key: 'account ✉', version } : undefined),
};

async function deliver({ sign }, receiver, body) {
  const answer = await postTo(createServer(receiver.listener), sign({ secret: SECRET, body }));
  if (answer !== '200 accepted') throw new Error(`${body.id} got ${answer}`);
}

export async function writeFormat2(core, options) {
  const handlers = {
    async stepped(_, { step }) {
      await step('receipt', () => ({ text: TEXT }));
      throw new core.PermanentError('No such mailbox');
    },
    '*': () => {},
  };
  const receiver = core.createReceiver({ ...OPTIONS, ...options, handlers });
  await receiver.log.pause({ type: 'paused' });
  await deliver(core, receiver, { id: 'stepped', type: 'stepped' });
  await deliver(core, receiver, { id: 'newest', type: 'update', version: 2.5 });
  await deliver(core, receiver, { id: 'paused', type: 'paused' });
  await until(async () => {
    const { done, dead } = await receiver.log.counts();
    return done + dead === 2;
  });
  await receiver.close();
}

export async function expectFormat2(core, store) {
  const ran = [];
  const handlers = {
    stepped: async (_, { step }) => void ran.push(await step('receipt', () => 'run again')),
    '*': ({ id }) => void ran.push(id),
  };
  const receiver = core.createReceiver({ ...OPTIONS, store, handlers });
  const { log } = receiver;
  const doneCount = (count) => until(async () => (await log.counts()).done === count);
  try {
    const { items } = await log.list({ tag: TAG, oldestFirst: true });
    expect(items).toMatchObject([
      { id: 'stepped', state: 'dead', tags: [TAG], steps: [{ name: 'receipt' }] },
      { id: 'newest', state: 'done', tags: [TAG] },
      { id: 'paused', state: 'pending', tags: [TAG] },
    ]);
    expect(await log.paused()).toMatchObject([{ type: 'paused' }]);
    const since = new Date(items[0].receivedAt.getTime() - 4 * 3_600_000);
    const end = new Date(since.getTime() + 6 * 3_600_000);
    expect((await log.activity({ since, until: end })).totals).toMatchObject({
      accepted: 3,
      done: 1,
      dead: 1,
    });

    await deliver(core, receiver, { id: 'late', type: 'update', version: 2 });
    await log.replay('stepped');
    await doneCount(3);
    expect([ran, (await log.get('late')).superseded]).toEqual([[{ text: TEXT }], true]);
    await log.resume({ type: 'paused' });
    await doneCount(4);
    expect(ran.at(-1)).toBe('paused');
  } finally {
    await receiver.close();
  }
}
