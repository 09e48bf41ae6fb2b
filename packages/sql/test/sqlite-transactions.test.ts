import { createReceiver } from '@tmailr-webhook/core';
import { sqliteStore } from '@tmailr-webhook/sql';
import { closing } from '../../../test/support/cleanup.js';
import { post, SECRET, serve, signed } from '../../../test/support/http.js';
import { until } from '../../../test/support/wait.js';
import { sqliteFiles } from './sqlite.js';

const { connect } = sqliteFiles();
const WRITE = 'INSERT INTO effects VALUES (1)';
let database, store;

beforeEach(() => {
  database = connect();
  database.exec('CREATE TABLE effects (n int)');
  store = sqliteStore(database);
});

/** Delivers one event, allows it three attempts, and says how it ended. */
async function outcomeOf(handler) {
  let runs = 0;
  const errors = [];
  const run = async (event) => handler(event, ++runs);
  const receiver = createReceiver({
    store,
    secret: SECRET,
    logger: false,
    pollMs: 20,
    retry: { delaysMs: [1, 1] },
    handlers: {
      '*': (event) => run(event).catch((e) => (errors.push(e.message), Promise.reject(e))),
    },
  });
  const server = await closing(serve(closing(receiver).listener));
  await post(server.origin, signed({ id: 'a' }));
  const state = await until(async () => {
    const counts = await receiver.log.counts();
    return ['done', 'dead'].find((name) => counts[name]);
  });
  await receiver.idle();
  return { state, runs, rows: database.prepare('SELECT * FROM effects').all().length, errors };
}

function fail() {
  throw new Error('failed');
}

describe('markDone', () => {
  const writeAndMark = (event, then = () => {}, tx = database) =>
    tx.transaction(() => (tx.exec(WRITE), store.markDone(event, tx), then()))();

  it.each([
    ['its own handle', () => database],
    ['another handle', () => connect()],
  ])('makes the event done on %s, whatever is thrown after the commit', async (_, handle) => {
    const outcome = await outcomeOf((event) => (writeAndMark(event, undefined, handle()), fail()));
    expect(outcome).toMatchObject({ state: 'done', runs: 1, rows: 1 });
  });

  it('leaves the event to be retried after a rollback', async () => {
    const outcome = await outcomeOf((event, run) => writeAndMark(event, () => run < 2 && fail()));
    expect(outcome).toMatchObject({ state: 'done', runs: 2, rows: 1 });
  });

  it.each([
    ['has been taken over', "UPDATE tmailr_webhook_events SET token = 'other'"],
    [
      'has been fenced',
      'INSERT INTO tmailr_webhook_events_marks SELECT scope, event_key, token, 1 FROM tmailr_webhook_events',
    ],
  ])('throws at once if the lease %s', async (_, lose) => {
    let thrown;
    await outcomeOf((event) => {
      database.exec(`BEGIN; ${lose}`);
      try {
        store.markDone(event, database);
      } catch (error) {
        thrown = error;
      }
      database.exec('ROLLBACK');
    });
    expect(thrown).toMatchObject({ code: 'lease_lost' });
  });

  it('refuses a handle with no transaction open', async () => {
    const { state, errors } = await outcomeOf((event) => store.markDone(event, database));
    expect([state, errors[0]]).toEqual(['dead', expect.stringContaining('not in a transaction')]);
  });

  it('is waited for while its transaction is open', async () => {
    const other = connect();
    const outcome = await outcomeOf((event) => {
      other.exec(`BEGIN; ${WRITE}`);
      store.markDone(event, other);
      setTimeout(() => other.exec('COMMIT'), 700);
      fail();
    });
    expect(outcome).toMatchObject({ state: 'done', runs: 1, rows: 1 });
  });
});

it.each([
  ['commits', (tx) => tx.exec(`${WRITE}; COMMIT`), { state: 'done', runs: 1, rows: 1 }],
  [
    'commits and then throws',
    (tx) => (tx.exec(`${WRITE}; COMMIT`), fail()),
    { state: 'done', runs: 1, rows: 1 },
  ],
  [
    'rolls back and then writes',
    (tx) => tx.exec(`ROLLBACK; ${WRITE}`),
    { state: 'dead', runs: 1, rows: 1 },
  ],
  [
    'uses a savepoint',
    (tx) => tx.exec(`SAVEPOINT a; ${WRITE}; RELEASE a`),
    { state: 'done', runs: 1, rows: 1 },
  ],
  [
    'begins another transaction',
    (tx) => (tx.exec(WRITE), tx.transaction(() => tx.exec(WRITE))()),
    { state: 'dead', rows: 0 },
  ],
])('repeats no committed write if the callback of a transaction %s', async (_, work, expected) => {
  expect(await outcomeOf((event) => store.transaction(event, work))).toMatchObject(expected);
});
