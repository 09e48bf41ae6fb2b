import { execFile } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import net from 'node:net';
import path from 'node:path';
import tls from 'node:tls';
import { inspect, promisify } from 'node:util';
import { memoryStore, verify } from '@tmailr-webhook/core';
import { RETRY_FOR_THREE_DAYS } from '@tmailr-webhook/sender';
import { recordingLogger, SECRET } from '../../../test/support/http.js';
import { describeWith, removeFolder, tempFolder } from '../../../test/support/servers/process.js';
import { until } from '../../../test/support/wait.js';
import { atEnd, consumer, PAID, sendOne, start } from './support.js';

const times = (count, act) => Promise.all(Array.from({ length: count }, (_, n) => act(n)));

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  atEnd(() => server.close().closeAllConnections());
  return server.address().port;
}

test("an endpoint's headers and scheme are used, and cannot replace the signature", async () => {
  const acme = await consumer((res, { headers }) => res.end(`Hello ${headers['x-api-key']}`));
  const headers = {
    'X-Api-Key': 'plain-words\n',
    'X-Signature': 'forged',
    'Content-Length': '1',
    Host: 'a',
  };
  const logger = recordingLogger();
  const sender = start(
    { acme: { url: acme.url, secret: SECRET, scheme: 'hmac', headers, colour: 1 } },
    { logger },
  );
  const record = await sendOne(sender);
  expect(acme.requests[0].headers['x-api-key']).toBe('plain-words');
  expect(verify({ secret: SECRET, scheme: 'hmac', ...acme.requests[0] }).payload).toMatchObject(
    PAID,
  );
  expect(inspect([record, logger.lines], { depth: 9 })).not.toContain('plain-words');
  expect(logger.text()).toMatch(/no option `colour`.*left out/);
});

test.each([{ a: 'x\r\nb: y' }, { 'a b': 'x' }, { a: 5 }, new Headers()])(
  'the headers %p are refused',
  async (headers) => {
    const acme = await consumer();
    const record = await sendOne(start(() => ({ ...acme, headers })));
    expect([record.history[0].code, acme.requests]).toEqual(['invalid_endpoint', []]);
  },
);

test.each([['{ "n": 12345678901234567890 }\r\n'], ['a=1&b=2'], [''], [Buffer.from([0, 255, 254])]])(
  'the body %p is sent and logged byte for byte, by another process too',
  async (body) => {
    const [acme, store] = [await consumer(), memoryStore()];
    await start({}, { store, concurrency: 0 }).send('acme', {
      type: 'a',
      id: 'one',
      body,
      tags: [7],
    });
    const sender = start({ acme }, { store });
    await sender.idle();
    expect(acme.requests).toMatchObject([
      { body: Buffer.from(body), headers: { 'webhook-id': 'one' } },
    ]);
    expect(await sender.log.get('one', { tenant: 'acme' })).toMatchObject({
      state: 'done',
      rawBody: Buffer.from(body),
      tags: ['7'],
    });
  },
);

test.each([
  { body: {} },
  { body: 'a', data: 1 },
  { data: 1, orderKey: {} },
  { data: 1, tags: [{}] },
])('%p is refused', async (message) => {
  await expect(start({}).send('acme', { type: 'a', ...message })).rejects.toMatchObject({
    code: 'invalid_options',
  });
});

test.each([
  [{ rateLimit: { limit: 5, windowMS: 1 } }, 'windowMS'],
  [{ secret: '' }, 'secret is missing'],
  [{ scheme: 'mandrill' }, 'sends a `body` as it is'],
])('%j is explained to the operator, and not in the history', async (slip, words) => {
  const [acme, logger] = [await consumer(), recordingLogger()];
  const record = await sendOne(
    start(() => ({ ...acme, ...slip }), { logger }),
    { type: 'a', body: '[]' } as never,
  );
  const error = "The endpoint's URL, secret or another of its settings cannot be used.";
  expect([record.history, acme.requests]).toMatchObject([[{ error }], []]);
  expect(logger.text()).toContain(words);
});

test('a slip in a message warns', async () => {
  const logger = recordingLogger();
  await start({}, { logger, concurrency: 0 }).send('acme', { ...PAID, orderkey: 'a' });
  expect(logger.text()).toContain('A message has no option `orderkey`');
});

test('equal order keys go one at a time to each endpoint, and a dead delivery frees its key', async () => {
  const stuck = await consumer(() => {});
  const acme = await consumer((res, { body }) =>
    res.writeHead(JSON.parse(body).data === 0 ? 500 : 200).end(),
  );
  const sender = start({ acme, stuck }, { retry: { delaysMs: [20] } });
  for (const data of [0, 1, 2])
    await sender.send(['stuck', 'acme'], { type: `t${data}`, data, orderKey: 'k' });
  await until(() => sender.seen.done.length === 2);
  expect(acme.requests.map(({ body }) => JSON.parse(body).data)).toEqual([0, 0, 1, 2]);
  expect(stuck.requests).toHaveLength(1);
});

test("an endpoint's rate limit binds every sender, uses no attempt and holds up no other", async () => {
  const [acme, other, store] = [await consumer(), await consumer(), memoryStore()];
  const rateLimit = { limit: 3, windowMs: 600_000 };
  const endpoints = async (id) => (id === 'acme' ? { ...acme, rateLimit } : other);
  const senders = [start(endpoints, { store }), start(endpoints, { store })];
  await times(10, (n) => senders[n % 2].send(['acme', 'other'], PAID));
  const { log } = senders[0];
  await until(async () =>
    (({ done, pending }) => done === 13 && pending === 7)(await log.counts()),
  );
  expect([acme.requests.length, other.requests.length]).toEqual([3, 10]);
  expect(senders.flatMap(({ seen }) => seen.retry)).toEqual([]);
  expect((await log.list({ state: 'pending' })).items.map(({ attempts }) => attempts)).toEqual(
    Array(7).fill(0),
  );
});

test.each([429, 503])(
  'a %i with Retry-After holds the endpoint everywhere, until runNow',
  async (status) => {
    const acme = await consumer((res, { count }) =>
      res.writeHead(count === 1 ? status : 200, { 'retry-after': '60' }).end(),
    );
    const [other, store] = [await consumer(), memoryStore()];
    const options = { store, endpointConcurrency: 1, retry: {} };
    const first = start({ acme, other }, options);
    await times(5, () => first.send('acme', PAID));
    await first.idle();
    const second = start({ acme, other }, options);
    await second.send(['acme', 'other'], PAID);
    await Promise.all([first.idle(), second.idle()]);
    await until(() => other.requests.length);
    expect(acme.requests).toHaveLength(1);

    expect(await second.log.runNow({ tenant: 'acme' })).toBe(1);
    await until(async () => (await first.log.counts()).done === 7);
  },
);

test('the long schedule lasts about three days', () => {
  const hours = RETRY_FOR_THREE_DAYS.delaysMs.reduce((sum, ms) => sum + ms) / 3600e3;
  expect(Math.round(hours / 24)).toBe(3);
});

describeWith(['openssl'], 'apt-get install openssl')('over TLS', () => {
  let key, cert;
  beforeAll(async () => {
    const cwd = tempFolder('tls');
    const args =
      'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert -subj /CN=test -addext subjectAltName=DNS:acme.test,DNS:localhost';
    await promisify(execFile)('openssl', args.split(' '), { cwd });
    [key, cert] = ['key', 'cert'].map((file) => fs.readFileSync(path.join(cwd, file)));
    removeFolder(cwd);
  });
  afterEach(() => jest.restoreAllMocks());
  function trustOwnCertificate() {
    const connect = tls.connect;
    jest.spyOn(tls, 'connect').mockImplementation((options) => connect({ ...options, ca: cert }));
  }
  const secureConsumer = () =>
    listen(https.createServer({ key, cert }, (req, res) => res.end(req.headers.host)));

  /** Sends every tunnel to `port`, whatever its name. */
  async function proxyTo(port, answer = '200 OK', server = http.createServer()) {
    const seen = [];
    const note = ({ method, url, headers }) =>
      seen.push([method, url, headers['proxy-authorization']]);
    server.on('connect', (req, socket) => {
      note(req);
      socket.on('error', () => {}).write(`HTTP/1.1 ${answer}\r\n\r\n`);
      const onward = net.connect(port, '127.0.0.1').on('error', () => {});
      socket.pipe(onward).pipe(socket);
      atEnd(() => (socket.destroy(), onward.destroy()));
    });
    return { seen, proxy: `http://me:s%40fe@127.0.0.1:${await listen(server)}` };
  }
  const AUTH = `Basic ${btoa('me:s@fe')}`;

  test('the certificate is checked', async () => {
    const acme = { url: `https://localhost:${await secureConsumer()}`, secret: SECRET };
    expect((await sendOne(start({ acme }))).history[0].code).toBe('DEPTH_ZERO_SELF_SIGNED_CERT');
    trustOwnCertificate();
    expect(await sendOne(start({ acme }))).toMatchObject({ state: 'done' });
  });

  test('a connection is kept, and a new one resumes its session', async () => {
    const seen = [];
    const server = https.createServer({ key, cert }, ({ socket }, res) => {
      const count = seen.push(socket);
      res.setHeader('connection', count === 1 ? 'keep-alive' : 'close');
      res.end(`${(socket as tls.TLSSocket).isSessionReused()}`);
    });
    trustOwnCertificate();
    const sender = start({
      acme: { url: `https://localhost:${await listen(server)}`, secret: SECRET },
    });
    const records = [await sendOne(sender), await sendOne(sender), await sendOne(sender)];
    expect(records.map(({ history }) => history[0].response)).toEqual(['false', 'false', 'true']);
    expect(new Set(seen).size).toBe(2);
  });

  test('a proxy gets the name, and the certificate must still match that', async () => {
    const { seen, proxy } = await proxyTo(await secureConsumer());
    trustOwnCertificate();
    const to = (host) =>
      sendOne(
        start(
          { acme: { url: `https://${host}/`, secret: SECRET } },
          { proxy, allowPrivateAddresses: false },
        ),
      );
    expect(await to('acme.test')).toMatchObject({
      state: 'done',
      history: [{ response: 'acme.test' }],
    });
    expect((await to('other.test')).history[0].code).toBe('ERR_TLS_CERT_ALTNAME_INVALID');
    expect((await to('127.0.0.1')).history[0].code).toBe('address_refused');
    expect(seen).toEqual(
      ['acme.test:443', 'other.test:443'].map((host) => ['CONNECT', host, AUTH]),
    );
  });

  test("a proxy's refusal is not taken for the endpoint's answer", async () => {
    const { proxy } = await proxyTo(await secureConsumer(), '410 Gone');
    const sender = start(
      { acme: { url: 'https://acme.test/', secret: SECRET } },
      { proxy, retry: {} },
    );
    expect(await sendOne(sender)).toMatchObject({
      state: 'pending',
      history: [{ code: 'proxy_refused' }],
    });
  });

  test('plain HTTP is tunnelled too, so the endpoint never sees the password', async () => {
    const acme = await consumer();
    const { seen, proxy } = await proxyTo(new URL(acme.url).port);
    await sendOne(start({ acme: { url: 'http://acme.test/a?b', secret: SECRET } }, { proxy }));
    expect(seen).toEqual([['CONNECT', 'acme.test:80', AUTH]]);
    expect(acme.requests).toMatchObject([{ url: '/a?b', headers: { host: 'acme.test' } }]);
    expect(acme.requests[0].headers).not.toHaveProperty('proxy-authorization');
  });

  test("an HTTPS proxy's certificate is checked against its own name", async () => {
    const port = new URL((await consumer()).url).port;
    const { proxy } = await proxyTo(port, '200 OK', https.createServer({ key, cert }));
    trustOwnCertificate();
    const via = (origin, host) => {
      const acme = { url: `http://${host}/`, secret: SECRET };
      return sendOne(start({ acme }, { proxy: `${origin}:${new URL(proxy).port}` }));
    };
    expect(await via('https://localhost', 'other.test')).toMatchObject({ state: 'done' });
    expect((await via('https://127.0.0.1', 'acme.test')).history[0].code).toBe('proxy_failed');
  });

  test('a proxy that hangs up is named to the operator alone, and never with its password', async () => {
    const port = await listen(http.createServer().on('connect', (_, socket) => socket.destroy()));
    const logger = recordingLogger();
    const acme = { url: 'https://acme.test/', secret: SECRET };
    const record = await sendOne(
      start({ acme }, { proxy: `http://me:hunter22@127.0.0.1:${port}`, logger }),
    );
    expect(record.history).toMatchObject([{ error: 'The outgoing proxy could not be used.' }]);
    expect(logger.text()).toContain('webhook proxy failed');
    expect(inspect([record, logger.lines], { depth: 9 })).not.toMatch(/hunter22|bWU6/);
  });

  test('HTTPS to a server that speaks none is told in words', async () => {
    const acme = await consumer();
    const { history } = await sendOne(
      start({ acme: { ...acme, url: acme.url.replace('http', 'https') } }),
    );
    expect(history[0].error).toBe('No secure connection could be agreed with the endpoint.');
  });
});
