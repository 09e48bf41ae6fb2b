import fs from 'node:fs';
import path from 'node:path';
import { createReceiver, memoryStore } from '@tmailr-webhook/core';
import { SCHEMES } from '@tmailr-webhook/core/internal';
import { sqliteStore } from '@tmailr-webhook/sql';
import { describeBrowser, launchBrowser } from '../../../test/support/browser.js';
import { closing } from '../../../test/support/cleanup.js';
import { post, SECRET, serve, signed } from '../../../test/support/http.js';
import { gate, until } from '../../../test/support/wait.js';
import { forwarder } from '../src/listen/forward.js';
import { recordOnly } from '../src/listen/servers.js';
import { eventSource } from '../src/wire/events.js';
import { endpointWith } from './endpoints.js';
import { expectError, file, json, listen, ROOT, run, start } from './support.js';
import { keysFor, PROVIDERS } from './endpoints.js';

const get = (url, headers = {}) => post(url, { method: 'GET', headers });

describeBrowser('from a failure to its repair', () => {
  test('a forwarded event goes dead, is replayed from the browser, and is done', async () => {
    let failures = 0;
    let route = (_req, res) => res.writeHead(500).end(`crash number ${++failures}`);
    const app = await closing(serve((req, res) => route(req, res)));
    const listener = await listen(['--forward', `${app.origin}/webhooks`, '--retry', '10ms,10ms']);

    await json(['send', `${listener.listening}/any/path`, '--type', 'message.received']);
    const { id } = await listener.outcome('dead');
    expect(failures).toBe(3);
    expect((await json(['events', 'list'])).items).toMatchObject([{ id, state: 'dead' }]);

    route = endpointWith('no mistake');
    const page = await (await closing(launchBrowser())).newPage();
    await page.goto(listener.dashboard);
    await page.getByRole('link', { name: id }).click();
    await page.getByText('500 crash number 3').first().waitFor();
    await Promise.all([
      page.waitForEvent('load'),
      page.getByRole('button', { name: 'Replay', exact: true }).click(),
    ]);

    expect(await listener.outcome('done')).toMatchObject({ id, type: 'message.received' });
    await page.reload();
    expect(await page.locator('.title').innerText()).toMatch(/done/i);
    expect(await json(['events', 'show', id])).toMatchObject({ state: 'done', payload: { id } });
    expect(await listener.stop('SIGINT')).toMatchObject({ code: 0, stderr: '' });
  }, 90_000);
});

test('it prints its addresses and a safe line for each request, and SIGTERM ends it', async () => {
  const command = start(['listen', '--port', '0']);
  const pattern =
    /^listening +(http:\/\/127\.0\.0\.1:\d+)\ndashboard +(http:\/\/127\.0\.0\.1:\d+)\n/;
  const [, url, dashboard] = await until(() => pattern.exec(command.stdout));
  const event = signed({ id: 'a\nb', type: '\x1b[2J' });
  expect((await post(`${url}/x?y`, event)).said).toBe('200 accepted');
  expect((await post(url, event)).said).toBe('200 duplicate');
  expect((await post(url, { body: '{}' })).said).toBe('401 missing_signature');

  expect((await get(dashboard)).status).toBe(200);
  expect((await get(dashboard, { host: 'localhost:1' })).status).toBe(200);
  for (const host of ['rebound.example', 'localhost.example', '127.0.0.1.example:80']) {
    expect((await get(dashboard, { host })).status).toBe(403);
  }
  expect((await get(url)).status).toBe(405);

  expect(await command.stop('SIGTERM')).toMatchObject({ code: 0, stderr: '' });
  expect(command.stdout.split('\n').slice(3, -1)).toEqual([
    expect.stringMatching(/Z {2}accepted +\\u001b\[2J {2}a\\u000ab$/),
    expect.stringMatching(/Z {2}duplicate /),
    expect.stringMatching(/Z {2}rejected +401 missing_signature/),
  ]);
  expect(fs.existsSync(file('tmailr-webhook.db'))).toBe(true);
});

test('without --forward it leaves waiting events alone; with it, a signal lets a forward finish', async () => {
  const store = closing(sqliteStore(file('tmailr-webhook.db')));
  const earlier = closing(createReceiver({ secret: SECRET, store, concurrency: 0 }));
  await post((await closing(serve(earlier.listener))).origin, signed({ id: 'waiting' }));

  const idle = await listen();
  await post(idle.listening, signed({ id: 'new' }));
  await idle.stop('SIGINT');
  expect(await earlier.log.get('new')).toMatchObject({ state: 'done', payload: { id: 'new' } });
  expect(await earlier.log.get('waiting')).toMatchObject({ state: 'pending', attempts: 0 });

  const arrived = gate();
  const app = await closing(serve((_req, res) => arrived.open(res)));
  const forwarding = await listen(['--forward', app.origin]);
  const res = await arrived.opened;
  const stopped = forwarding.stop('SIGTERM');
  await until(() =>
    get(forwarding.listening).then(
      () => false,
      () => true,
    ),
  );
  res.end();
  expect(await stopped).toMatchObject({ code: 0 });
  expect(await earlier.log.get('waiting')).toMatchObject({ state: 'done' });
});

test.each(['--port', '--dashboard-port'])('a busy %s is one line', async (flag) => {
  const { port } = new URL((await closing(serve(() => {}))).origin);
  const command = await run(['listen', '--store', 'memory', '--port', '0', flag, port]);
  expectError(command, `Port ${port} is in use. Choose another with ${flag};`);
});

test('forwarding a public-key scheme asks for a private key', async () => {
  const env = { TMAILR_WEBHOOK_SECRET: keysFor(SCHEMES.discord).publicKey };
  const { origin } = await closing(serve(() => {}));
  const command = await run(['listen', '--port', '0', '--scheme', 'discord', '--forward', origin], {
    env,
  });
  expectError(command, /--forward-secret-file, with a private key/);
});

test('with no driver installed, each is named, and --store memory works', async () => {
  fs.cpSync(path.join(ROOT, 'dist'), file('dist'), { recursive: true });
  fs.mkdirSync(file('node_modules'));
  const { dependencies } = JSON.parse(fs.readFileSync(path.join(ROOT, 'package.json'), 'utf8'));
  for (const name of Object.keys(dependencies)) {
    const link = file(`node_modules/${name}`);
    fs.mkdirSync(path.dirname(link), { recursive: true });
    fs.symlinkSync(path.join(ROOT, 'node_modules', name), link);
  }
  const bin = file('dist/cli/bin.js');
  const { host } = new URL((await closing(serve(() => {}))).origin);

  if (process.getBuiltinModule('node:sqlite')) {
    expect((await run(['migrate'], { bin })).stdout).toContain('is up to date');
  } else {
    const listen = await run(['listen', '--port', '0'], { bin });
    expectError(listen, /npm install libsql .*--store memory/);
  }
  for (const [kind, driver] of Object.entries({
    redis: 'ioredis',
    postgres: 'pg',
    mysql: 'mysql2',
  })) {
    const command = await run(['migrate', '--store', `${kind}://${host}`], { bin });
    expectError(command, `npm install ${driver}\n`);
  }
  const { listening } = await listen(['--store', 'memory'], { bin });
  expect((await post(listening, signed({}))).said).toBe('200 accepted');
});

test.each(PROVIDERS)('as $name, a forward keeps the event and is signed now', async (scheme) => {
  const { privateKey, publicKey } = keysFor(scheme);
  async function hop(handler, clock = Date.now) {
    const url = `${(await closing(serve((req, res) => receiver.listener(req, res)))).origin}/`;
    const options = { scheme, url, secret: publicKey, store: memoryStore(), now: clock };
    const receiver = closing(createReceiver({ ...options, handlers: { '*': handler } }));
    return { url, receiver };
  }
  const arrived = gate();
  const app = await hop(arrived.open);
  const weekAgo = Date.now() - 7 * 86_400_000;
  const signer = { scheme, secret: privateKey };
  const relay = await hop(forwarder(app.url, signer, 10_000), () => weekAgo);

  const { body, headers, ...names } = (await eventSource({ scheme, type: 'paid' })).unique();
  const message = signed(body, { ...signer, ...names, url: relay.url, now: weekAgo });
  await post(relay.url, {
    ...message,
    headers: { ...headers, ...message.headers, 'x-extra': 'kept' },
  });

  const [{ id }] = (await relay.receiver.log.list()).items;
  expect(await arrived.opened).toMatchObject({
    id,
    type: ['qstash', 'googlePubSub'].includes(scheme.name) ? '' : 'paid',
    headers: { 'x-extra': 'kept' },
  });
});

test('without --forward, an event is acknowledged only once its payload is stored', async () => {
  const store = memoryStore();
  const { complete } = store;
  const storeIsBack = gate();
  store.complete = (...args) => storeIsBack.opened.then(() => complete.apply(store, args));
  const options = { secret: SECRET, store, keepPayloads: true, storeTimeoutMs: 200, logger: false };
  const receiver = closing(createReceiver(options));
  const { origin } = await closing(serve(recordOnly(receiver, SCHEMES.tmailr)));

  const { said } = await post(origin, signed({ id: 'evt_1' }));
  storeIsBack.open();
  expect(said).toBe('503 store_unavailable');
  expect((await post(origin, signed({ id: 'evt_2' }))).said).toBe('200 accepted');
});

test("a failed forward's error holds no signature or credential that the app echoes", async () => {
  const app = await closing(
    serve(({ headers, url }, res) => {
      res.writeHead(400).end(`${url} ${headers['x-tmailr-signature']} ${headers.authorization}`);
    }),
  );
  const url = `${app.origin.replace('//', '//user:hunter2@')}/hooks?token=91827364`;
  const forward = forwarder(url, { scheme: SCHEMES.tmailr, secret: SECRET }, 10_000);
  const event = { id: 'evt_1', type: 'a', rawBody: Buffer.from('{}'), headers: {} };
  await expect(forward(event, {})).rejects.toThrow(
    /^Forwarding got 400 \/hooks\?\*{3} t=\d+,v1=\*{3} Basic \*{3}$/,
  );
});
