import { gate, until } from '../../../test/support/wait';
import { Batcher } from '../src/store/batcher';

function batcher(run = async (keys) => keys, blamesItem = () => false) {
  const batches = [];
  const plan = {
    run: (items) => (batches.push(items.map(({ key }) => key)), run(batches.at(-1))),
    bytesOf: ({ bytes = 0 }) => bytes,
    blamesItem,
  };
  const instance = new Batcher(plan);
  return {
    batches,
    add: (key, { bytes, deadline, lazy } = {}) => instance.add({ key, bytes }, { deadline, lazy }),
  };
}

it('sends the calls of one turn together, in order, with a second copy of a key in a later batch', async () => {
  const { batches, add } = batcher();
  expect(await Promise.all([...'baac'].map((key) => add(key)))).toEqual([...'baac']);
  expect(batches).toEqual([[...'bac'], ['a']]);
});

it('caps a batch at 500 items or 1 MiB, and sends a larger item alone', async () => {
  const { batches, add } = batcher();
  await Promise.all(Array.from({ length: 501 }, (_, key) => add(key)));
  await Promise.all([2 ** 19, 2 ** 19, 1, 2 ** 21, 1].map((bytes, key) => add(key, { bytes })));
  expect(batches.map(({ length }) => length)).toEqual([500, 1, 2, 1, 1, 1]);
});

it('lets one bad item fail alone, and does not split a batch for an outage', async () => {
  const run = async (keys) => (keys.includes('x') ? Promise.reject(new Error('bad')) : keys);
  const statuses = async ({ add }) =>
    (await Promise.allSettled([...'abxc'].map((key) => add(key)))).map(({ status }) => status[0]);
  expect(await statuses(batcher(run, () => true))).toEqual([...'ffrf']);
  const outage = batcher(run);
  expect([await statuses(outage), outage.batches.length]).toEqual([[...'rrrr'], 1]);
});

it('overtakes a stalled batch, up to four at once, and drops what has waited past its deadline', async () => {
  const thaw = gate();
  const { batches, add } = batcher((keys) => thaw.opened.then(() => keys));
  const calls = [];
  for (const key of 'abcd') {
    calls.push(add(key));
    await until(() => batches.length === calls.length);
  }
  const expired = add('late', { deadline: performance.now() - 1 });
  calls.push(add('e'));
  await expect(expired).rejects.toMatchObject({ code: 'store_unavailable' });
  expect(batches).toHaveLength(4);
  thaw.open();
  expect(await Promise.all(calls)).toEqual([...'abcde']);
});

it('goes back to one batch at a time once a stalled one has ended', async () => {
  const ends = [];
  const { batches, add } = batcher((keys) => new Promise((end) => ends.push(() => end(keys))));
  const stalled = add('a');
  await until(() => batches.length === 1);
  const overtaking = add('b');
  await until(() => batches.length === 2);
  for (const end of ends) end();
  await Promise.all([stalled, overtaking]);

  jest.useFakeTimers({ doNotFake: ['setImmediate'] });
  for (const key of 'cd') {
    void add(key);
    await new Promise(setImmediate);
  }
  jest.useRealTimers();
  expect(batches).toEqual([['a'], ['b'], ['c']]);
});

it('holds lazy items that follow a batch closely, until one comes that is not lazy', async () => {
  const clock = jest.spyOn(performance, 'now').mockReturnValue(1000);
  const { batches, add } = batcher();
  await add('first', { lazy: true });
  // Setting the clock back makes the gap longer than any stall of this test.
  clock.mockReturnValue(-60_000);
  const held = add('held', { lazy: true });
  await new Promise(setImmediate);
  expect(batches).toEqual([['first']]);
  await Promise.all([held, add('urgent')]);
  await add('alone', { lazy: true });
  clock.mockRestore();
  expect(batches).toEqual([['first'], ['held', 'urgent'], ['alone']]);
});
