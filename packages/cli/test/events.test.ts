import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import { createReceiver, createWorker, PermanentError } from '@tmailr-webhook/core';
import { tmailrWebhook } from '@tmailr-webhook/fetch';
import { createSender } from '@tmailr-webhook/sender';
import { sqliteStore } from '@tmailr-webhook/sql';
import Database from 'libsql';
import { closing } from '../../../test/support/cleanup.js';
import { post, SECRET, serve, signed } from '../../../test/support/http.js';
import { listening } from '../../../test/support/receiver.js';
import { releasedEntry } from '../../../test/support/released.js';
import { describeWith } from '../../../test/support/servers/process.js';
import { until } from '../../../test/support/wait.js';
import { expectError, file, json, ROOT, run } from './support.js';

const DEFAULT_FILE = 'tmailr-webhook.db';

/** A store with these events dead in it, and nothing running on it. */
async function withDead(bodies, options = {}) {
  const store = closing(sqliteStore(file(DEFAULT_FILE)));
  const handlers = { '*': () => Promise.reject(new PermanentError('no \x1b[2J way')) };
  const receiver = createReceiver({ secret: SECRET, store, handlers, logger: false, ...options });
  const { origin } = await closing(serve(receiver.listener));
  for (const body of bodies) await post(origin, signed(body));
  await until(async () => (await receiver.log.counts()).dead === bodies.length);
  await receiver.close();
  return { store, log: receiver.log };
}

test("list pages and filters, show gives everything, and a sender's text stays text", async () => {
  const body = '{ "id": "evt_1", "type": "a\\u001b[2J", "note": "\u009b31m\u202e" }\n';
  await withDead([body, { id: 'evt_2', type: 'b' }]);

  const first = await json(['events', 'list', '--state', 'dead', '--limit', '1']);
  expect(first.items).toMatchObject([{ id: 'evt_2' }]);
  const list = await run(['events', 'list', '--cursor', first.cursor]);
  expect(list.stdout).toMatch(
    /^RECEIVED .*\n\S+Z +dead +1 +a\\u001b\[2J +evt_1 +no \\u001b\[2J way\n$/,
  );

  const { stdout } = await run(['events', 'show', 'evt_1']);
  expect(stdout).toMatch(
    /state +dead[^]*Attempts[^]*way[^]*content-type[^]*"note": "\\u009b31m\\u202e"/,
  );
  expect(stdout).not.toMatch(/[^\n -~]/);
  expect((await run(['events', 'show', 'evt_1', '--raw'])).stdout).toBe(body);
});

test('replay and discard change only what they are asked to', async () => {
  const { log } = await withDead(['a1', 'a2', 'b1', 'b2'].map((id) => ({ id, type: id[0] })));
  expectError(await run(['events', 'replay']), /either the id .* or --dead/);
  expect(await json(['events', 'replay', '--dead', '--type', 'a'])).toEqual({ replayed: 2 });
  expectError(await run(['events', 'replay', 'a1']), /a1 is pending/, 1);
  expect(await json(['events', 'discard', 'b1'])).toEqual({ discarded: 1 });
  expectError(await run(['events', 'discard', 'b1']), /no event b1/, 1);
  expect(await log.counts()).toEqual({ pending: 2, running: 0, done: 0, dead: 1, ignored: 0 });
});

test('a name that is stored as a digest must be spelt out, and the command says so', async () => {
  const name = 'Mail (EU)';
  await withDead([{ id: 'evt_1' }], { name });
  const advice = /is a digest.*--name as your app spells it/;
  for (const command of [['show', 'evt_1'], ['export', 'evt_1'], ['export']]) {
    expectError(await run(['events', ...command]), advice, 1);
  }
  expectError(await run(['events', 'replay', 'evt_1']), advice);
  expect((await json(['events', 'show', 'evt_1', '--name', name])).payload).toEqual({
    id: 'evt_1',
  });

  await withDead([{ id: 'evt_2' }]);
  expectError(await run(['events', 'export']), advice);
  expect((await run(['events', 'export', '--name', name])).lines()).toMatchObject([
    { id: 'evt_1' },
  ]);
});

test("with no --name, it takes the store's only name, and refuses to choose among several", async () => {
  const { log } = await withDead([{ id: 'a' }], { name: 'shop' });
  expect(await json(['events', 'status'])).toMatchObject({ name: 'shop', counts: { dead: 1 } });
  expect(await json(['events', 'replay', '--dead'])).toEqual({ replayed: 1 });
  await json(['events', 'pause', '--all']);
  expect(await log.paused()).toHaveLength(1);

  await withDead([{ id: 'b' }], { name: 'mail' });
  for (const command of [['status'], ['replay', '--dead'], ['discard', 'b'], ['pause', '--all']]) {
    expectError(await run(['events', ...command]), /under mail, shop\. Choose one with --name/);
  }
  const replayUnder = async (name) =>
    (await run(['events', 'replay', '--dead', '--name', name])).stdout;
  expect(await replayUnder('shop')).toMatch(/^Replayed 0 .* name shop\.(?!.*--name)/);
  expect(await replayUnder('shpo')).toContain('under mail, shop: check --name');
});

test("another name does not stand in for a default that has handlers, or for remember's", async () => {
  const { store, log } = await withDead([{ id: 'a' }], { name: 'shop' });
  const { stdout, stderr } = await run(['events', 'remember', '-'], { input: 'x' });
  expect([stdout, stderr]).toEqual([
    expect.stringContaining('under the name tmailr'),
    expect.stringContaining('has events under shop'),
  ]);
  await json(['events', 'discard', 'x']);

  const worker = closing(createWorker({ name: 'tmailr', store, handlers: { '*': () => {} } }));
  await until(async () => (await worker.log.handlers()).length > 0);
  expect(await json(['events', 'discard', '--state', 'dead', '--yes'])).toEqual({ discarded: 0 });
  expect(await log.counts()).toMatchObject({ dead: 1 });
});

test("a handler's key is refused as a type", async () => {
  await withDead([{ id: 'a' }], { name: 'github' });
  expectError(await run(['events', 'pause', '--type', 'issues.opened']), /Give 'issues'/);
  expectError(await run(['events', 'list', '--type', 'issues.*']), /not a pattern/);
  expectError(await run(['events', 'list', '--type', 'issues.opened']), /Give 'issues'/);

  await withDead([{ id: 'b', type: 'invoice.paid' }], { name: 'shop' });
  const { items } = await json(['events', 'list', '--type', 'invoice.paid']);
  expect(items).toMatchObject([{ name: 'shop', id: 'b' }]);
});

test('an empty id, as from an unset shell variable, exports nothing', async () => {
  await withDead([{ id: 'evt_1' }]);
  expectError(await run(['events', 'export', '']), /nothing to export/, 1);
});

test("a receiver's worker runs a tenant's replayed event", async () => {
  const secret = () => ({ tenant: 'acme', secret: SECRET });
  const { store, log } = await withDead([{ id: 'evt_1' }], { name: 'mail', secret });
  closing(createWorker({ name: 'mail', store, pollMs: 20, handlers: { '*': () => {} } }));
  await json(['events', 'replay', 'evt_1', '--name', 'mail', '--tenant', 'acme']);
  await until(async () => (await log.counts()).done === 1);
});

test("a sender's deliveries go back to their endpoints' own queues", async () => {
  const store = closing(sqliteStore(file('out.db'), { table: 'outbox' }));
  const sender = createSender({ store, endpoints: () => undefined, logger: false });
  await sender.send(['acme', 'globex'], { type: 'invoice.paid', data: {} });
  await until(async () => (await sender.log.counts()).dead === 2);
  await sender.close();

  const where = ['--store', 'sqlite:out.db', '--table', 'outbox', '--name', 'outgoing'];
  expect(await json(['events', 'replay', '--dead', ...where])).toEqual({ replayed: 2 });
  const { queues } = await store.queue.poll('outgoing');
  expect(queues.map(({ queue }) => queue).sort()).toEqual([
    'invoice.paid||acme',
    'invoice.paid||globex',
  ]);

  const { stderr } = await run(['events', 'list', ...where.slice(0, 4), '--name', 'outgoin']);
  expect(stderr).toContain('This store has events under outgoing');
});

/** A receiver on the default file, which has handled these orders, and ignored any other type. */
async function withOrders(bodies, options = {}) {
  const store = closing(sqliteStore(file(DEFAULT_FILE)));
  const runs = [];
  const handlers = { paid: ({ id }) => void runs.push(id) };
  const app = await listening({ store, handlers, pollMs: 20, ...options });
  for (const body of bodies) await app.send({ type: 'paid', ...body });
  await app.receiver.idle();
  return { ...app, store, runs };
}

test('a replay of done events, and any discard of many, gives the count and needs a yes', async () => {
  const { log, runs } = await withOrders([{ id: 'a' }, { id: 'b' }]);
  const [replay, discard] = ['replay', 'discard'].map((it) => ['events', it, '--state', 'done']);
  expectError(await run(replay), /Replay 2 done events .* happen again.*--yes/, 1);
  expectError(await run(discard), /Discard 2 done events .* cannot be undone.*--yes/, 1);
  expectError(await run(['events', 'discard', '--type', 'paid']), /either the id .* or --state/);
  expectError(await run(['events', 'discard', 'a', '--dry-run']), /go with --state/);
  expect(await json([...discard, '--dry-run', '--yes'])).toEqual({ discarded: 2, dryRun: true });
  expect(runs).toEqual(['a', 'b']);

  expect(await json([...replay, '--yes', '--actor', 'ann'])).toEqual({ replayed: 2 });
  await until(async () => runs.length === 4 && (await log.counts()).done === 2);
  expect((await run(['events', 'show', 'a'])).stdout).toMatch(/replayed +\S+Z by ann/);
  expect(await json([...discard, '--yes'])).toEqual({ discarded: 2 });
  expect((await log.list()).items).toEqual([]);
});

describeWith(['script'], 'apt-get install bsdutils')('on a terminal', () => {
  test.each([
    ['y', ['later']],
    ['', ['later', 'a']],
  ])('the answer %j to a discard leaves %j', async (answer, left) => {
    const { log, send, receiver } = await withOrders([{ id: 'a' }]);
    const line = `'${process.execPath}' '${ROOT}/dist/cli/bin.js' events discard --state done`;
    const isLinux = process.platform === 'linux';
    const args = isLinux ? ['-qec', line, '/dev/null'] : ['-q', '/dev/null', 'sh', '-c', line];
    const terminal = spawn('script', args, { cwd: file('') });
    closing({ close: () => terminal.kill() });
    let shown = '';
    terminal.stdout.on('data', (text) => (shown += text));
    await until(() => /Discard 1 done event .*\[y\/N\]/.test(shown));
    await send({ id: 'later', type: 'paid' });
    await receiver.idle();
    terminal.stdin.write(`${answer}\n`);
    expect(await once(terminal, 'exit')).toEqual([answer ? 0 : 1, null]);
    expect((await log.list()).items.map(({ id }) => id)).toEqual(left);
  });
});

test('list and show look under every name and tenant, and list shows what matched', async () => {
  const { store } = await withOrders([{ id: 'e1', note: 'for order A-7' }], { name: 'shop' });
  const sender = closing(createSender({ store, endpoints: () => undefined, concurrency: 0 }));
  await sender.send('acme', { id: 'm1', type: 'shipped', data: { order: 'a-7' } });
  await sender.send('acme', { id: 'e1', type: 'shipped', data: {} });

  const { stdout, stderr } = await run(['events', 'list', '--text', 'A-7']);
  expect(stdout).toMatch(
    /outgoing +pending .* m1 .*"order":"a-7".*\n.* shop +done .* e1 .*for order A-7/,
  );
  expect(stderr).toContain('Looked in the payloads of 3 events, as far back as the log goes.');
  const first = await json(['events', 'list', '--limit', '2']);
  const second = await json(['events', 'list', '--cursor', first.cursor]);
  expect([...first.items, ...second.items].map(({ name, id }) => `${name} ${id}`)).toEqual([
    'outgoing e1',
    'outgoing m1',
    'shop e1',
  ]);
  expect(await json(['events', 'show', 'm1'])).toMatchObject({ name: 'outgoing', tenant: 'acme' });
  expectError(
    await run(['events', 'show', 'e1']),
    /--name outgoing --tenant acme, or --name shop/,
    1,
  );
  expect(await json(['events', 'show', 'e1', '--name', 'shop'])).toMatchObject({ state: 'done' });
});

test('ignored events and conflicts are explained, and status gives the handlers', async () => {
  const { send, receiver, log } = await withOrders([{ id: 'a' }, { id: 'v', type: 'viewed' }]);
  await send({ id: 'a', type: 'paid', total: 2 });
  await receiver.close();
  const [conflict] = (await json(['events', 'list', '--state', 'dead'])).items;
  expect((await run(['events', 'show', conflict.id])).stdout).toMatch(/why +Its id came before/);
  expect((await run(['events', 'show', 'v'])).stdout).toMatch(/why +No handler took its type/);
  expect((await run(['events', 'status'])).stdout).toMatch(
    /1 ignored[^]*last accepted +\d{4}[^]*Handlers\n.*\n +paid +\d{4}/,
  );
  expect(await json(['events', 'replay', '--dead'])).toEqual({ replayed: 0 });
  expect(await json(['events', 'replay', '--state', 'ignored'])).toEqual({ replayed: 1 });
  expect((await log.get('v')).replays).toMatchObject([{ actor: os.userInfo().username }]);
});

test('a replay is refused where only routes have served the name', async () => {
  const store = closing(sqliteStore(file(DEFAULT_FILE)));
  const receiver = closing(createReceiver({ secret: SECRET, store, logger: false }));
  const route = tmailrWebhook({ receiver, route: () => new Response() });
  await route(new Request('http://localhost', { method: 'POST', ...signed({ id: 'a' }) }));
  await receiver.idle();
  for (const what of [['a'], ['--state', 'done']]) {
    expectError(await run(['events', 'replay', ...what]), /needs a worker/);
  }
});

test('an encrypted store is read with the key in the environment, and says so without it', async () => {
  const key = 'c2VjcmV0LWtleS1mb3ItdGhlLWNvbW1hbmQtdGVzdHM';
  const store = closing(sqliteStore(file(DEFAULT_FILE), { encryptionKey: key }));
  await withOrders([{ id: 'a', note: 'private' }], { store });
  const withKey = (value) => ({ env: { TMAILR_WEBHOOK_ENCRYPTION_KEY: value } });
  const show = ['events', 'show', 'a', '--raw'];
  expect((await run(show, withKey(key))).stdout).toContain('private');
  expectError(await run(show), /encrypted: set TMAILR_WEBHOOK_ENCRYPTION_KEY/, 1);
  expectError(await run(show, withKey('short')), /TMAILR_WEBHOOK_ENCRYPTION_KEY must/);
  expect((await run(['events', 'list', '--text', 'private'])).stderr).toContain(
    '1 could not be read',
  );
});

test('status says what is stuck, and its keys and the other filters choose events', async () => {
  const bodies = ['a1', 'a2', 'b1'].map((id) => ({ id, type: id[0], note: `about ${id}` }));
  const { log } = await withDead(bodies, { tags: ({ id }) => [`order-${id[1]}`] });
  const listed = async (...flags) =>
    (await json(['events', 'list', ...flags])).items.map(({ id }) => id);
  const { groups, totals } = await json(['events', 'status', '--by', 'error']);
  expect([groups, totals]).toMatchObject([[{ dead: 3 }], { accepted: 3, dead: 3 }]);
  expect(await listed('--error', groups[0].key, '--tag', 'order-1', '--since', '1d')).toEqual([
    'b1',
    'a1',
  ]);
  expect(await listed('--text', 'ABOUT A2')).toEqual(['a2']);
  expect(await listed('--until', '1h')).toEqual([]);

  expectError(await run(['events', 'pause']), /--all for everything/);
  await json(['events', 'pause', '--type', 'a']);
  const { stdout } = await run(['events', 'status']);
  expect(stdout).toMatch(/3 dead[^]*Paused\n +a events +since[^]* a +0 +0 +2 .*no \\u001b/);
  expectError(await run(['events', 'resume', '--all']), /no pause of exactly all events/, 1);
  await json(['events', 'resume', '--type', 'a']);
  expect(await log.paused()).toEqual([]);
});

test('redact, remember and run-now change what they name, and refuse a blank', async () => {
  const handlers = {
    '*': () => Promise.reject(new PermanentError('no')),
    later: () => Promise.reject(new Error('no')),
  };
  const { store, log } = await withDead([
    { id: 'a', type: 'a' },
    { id: 'b', type: 'b' },
  ]);
  const { send, receiver } = await listening({ store, handlers });
  await send({ id: 'c', type: 'later' });
  await receiver.idle();
  await receiver.close();

  expectError(await run(['events', 'redact']), /either the id .* or a filter/);
  expectError(await run(['events', 'redact', '--tenant', '']), /not blank/);
  expect(await json(['events', 'redact', '--type', 'a'])).toEqual({ redacted: 1, skipped: 0 });
  expectError(await run(['events', 'replay', 'a']), /a was redacted/, 1);
  expect(await json(['events', 'run-now'])).toEqual({ due: 1 });
  const input = 'b\r\nold-1\r\n\r\nold-2';
  expect(await json(['events', 'remember', '-'], { input })).toEqual({ remembered: 2 });
  expect(await log.get('old-1')).toMatchObject({ state: 'done' });
  expect(await log.get('b')).toMatchObject({ state: 'dead', redacted: false });
});

test('remember takes any line ends, and remembers nothing if an id may be misread', async () => {
  const { log } = await withDead([{ id: 'a', type: 'a' }]);
  for (const input of ['x\ny \n', 'x\n"y"\n']) {
    expectError(await run(['events', 'remember', '-'], { input }), /Line 2 has spaces or quot/);
  }
  expect(await json(['events', 'remember', '-'], { input: 'x\ry\r' })).toEqual({ remembered: 2 });
  expect(await log.get('y')).toMatchObject({ state: 'done' });
});

test('events leaves a store from the last release as it is, and says how to upgrade it', async () => {
  const database = closing(new Database(file(DEFAULT_FILE)));
  await require(releasedEntry('0.1.0', 'sql')).sqliteStore(database).migrate();
  const schema = () => database.prepare('SELECT sql FROM sqlite_master').all();
  const before = schema();
  for (const subcommand of ['list', 'status']) {
    expectError(await run(['events', subcommand]), /earlier release.*tmailr-webhook migrate/);
  }
  expect(schema()).toEqual(before);
});

test('events creates neither a file nor a table, and migrate --print is enough to make both', async () => {
  expectError(await run(['events', 'list']), /no SQLite file at tmailr-webhook\.db/);
  const { stdout: schema } = await run(['migrate', '--print', '--table', 'hooks']);
  expect(fs.readdirSync(file(''))).toEqual([]);

  closing(new Database(file(DEFAULT_FILE))).exec(schema);
  expect(await json(['events', 'list', '--table', 'hooks'])).toEqual({ items: [] });
  expectError(await run(['events', 'list']), /holds no webhook store.*--table/);
});

test('a server that never answers is given up on, without the password', async () => {
  const server = net.createServer((socket) => socket.on('error', () => {}).resume());
  closing({ close: () => server.close() });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const place = `127.0.0.1:${server.address().port}/0`;
  const attempts = ['redis', 'postgres', 'mysql'].map(async (kind) => {
    const command = await run(['events', 'list', '--store', `${kind}://app:hunter2@${place}`]);
    expectError(command, `Cannot use ${kind}://${place}: `);
    expect(command.stderr).not.toContain('hunter2');
  });
  await Promise.all(attempts);
});

test("remember keeps ids for as long as the scheme's receiver would", async () => {
  await withDead([{ id: 'a', type: 'a' }]);
  await json(['events', 'remember', '-', '--scheme', 'adyen'], { input: 'x\n' });
  const database = closing(new Database(file(DEFAULT_FILE)));
  const { due } = database
    .prepare("SELECT due FROM tmailr_webhook_events WHERE scope = 'adyen'")
    .get();
  expect(Math.round((due - Date.now()) / 86_400_000)).toBe(31);
});
