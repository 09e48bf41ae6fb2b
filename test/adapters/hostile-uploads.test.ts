import { fork } from 'node:child_process';
import { once } from 'node:events';
import net from 'node:net';
import path from 'node:path';
import zlib from 'node:zlib';
import { closing } from '../support/cleanup';
import { FRAMEWORKS } from '../support/frameworks';
import { open, post, signed } from '../support/http';
import { listening } from '../support/receiver';
import { gate, until } from '../support/wait';

const KIB = 1024;
const MIB = 1024 * KIB;
const sized = (id, size) => signed(`{"id":"${id}"}`.padEnd(size));
const forged = (headers = {}) => ({ ...signed({}, { secret: 'wrong' }).headers, ...headers });

/** Starts an upload that never ends. `said` is set if it is answered. */
async function stall(url, bytes, headers = forged()) {
  const { request, answer } = open(url, { headers: { ...headers, connection: 'keep-alive' } });
  const upload = closing({ request, said: undefined, close: () => request.destroy() });
  answer.then(({ said }) => (upload.said = said)).catch(() => {});
  await new Promise((resolve) => request.write(bytes, resolve));
  return upload;
}

describe.each(FRAMEWORKS)('$name: stalled uploads', ({ start }) => {
  const limits = { maxBodyBytes: MIB, maxBufferedBytes: MIB };

  it('give way to a live one, oldest first', async () => {
    const { url } = await closing(start(limits));
    const stalled = [];
    for (let n = 0; n < 24; n++) stalled.push(await stall(url, Buffer.alloc(60 * KIB)));
    await until(() => stalled[0].said);
    expect((await post(url, sized('live', 200 * KIB))).said).toBe('200 route');
    expect([stalled[0].said, stalled[23].said]).toEqual(['503 store_unavailable', undefined]);
  });

  it('cost only what they have sent, however far that would expand', async () => {
    const { url } = await closing(start(limits));
    const endless = zlib.gzipSync(Buffer.alloc(MIB - KIB)).subarray(0, -8);
    const stalled = [];
    for (const id of 'abcdefgh') {
      stalled.push(await stall(url, endless, forged({ 'content-encoding': 'gzip' })));
      expect((await post(url, sized(id, 100 * KIB))).said).toBe('200 route');
    }
    expect(stalled.filter(({ said }) => said)).toEqual([]);
  });
});

it('keeps a slow upload that makes progress, and drops newer ones that only drip', async () => {
  const { origin, send } = await listening({
    concurrency: 0,
    maxBodyBytes: MIB,
    maxBufferedBytes: MIB,
  });
  const { headers, body } = sized('slow', 400 * KIB);
  const slow = open(origin, { headers: { ...headers, 'content-length': body.length } });
  const dripping = [];
  for (let at = 0; at < body.length; at += 20 * KIB) {
    slow.request.write(body.subarray(at, at + 20 * KIB));
    dripping.push(
      await stall(origin, Buffer.alloc(60 * KIB), forged({ 'content-length': 61 * KIB })),
    );
    for (const { request } of dripping) request.write(' ');
    await send({ id: at });
  }
  slow.request.end();
  expect((await slow.answer).said).toBe('200 accepted');
  expect(dripping[0].said).toBe('503 store_unavailable');
});

it('takes a burst of honest compressed bodies, though few decoders run at once', async () => {
  const { origin } = await listening({ concurrency: 0 });
  const send = (encoding, compress) => async (_, n) => {
    const { headers, body } = signed({ id: `${encoding}${n}` });
    const delivery = {
      headers: { ...headers, 'content-encoding': encoding },
      body: compress(body),
    };
    return (await post(origin, delivery)).said;
  };
  const answers = await Promise.all([
    ...Array.from({ length: 20 }, send('br', zlib.brotliCompressSync)),
    ...Array.from({ length: 20 }, send('gzip', zlib.gzipSync)),
  ]);
  expect(new Set(answers)).toEqual(new Set(['200 accepted']));
});

it('bounds even small bodies while they wait for their secret', async () => {
  const lookup = gate();
  const { origin, outcomes } = await listening({
    concurrency: 0,
    maxBodyBytes: 64 * KIB,
    maxBufferedBytes: 64 * KIB,
    storeTimeoutMs: 60_000,
    secret: () => (waiting++, lookup.opened),
  });
  let waiting = 0;
  const delivery = {
    headers: forged({ 'content-encoding': 'gzip' }),
    body: zlib.gzipSync(Buffer.alloc(64 * KIB)),
  };
  const answers = [];
  while (outcomes.rejected.length === 0 && answers.length < 600) {
    answers.push(post(origin, delivery));
    while (waiting + outcomes.rejected.length < answers.length) await new Promise(setImmediate);
  }
  lookup.open();
  expect((await Promise.all(answers)).at(-1).said).toBe('503 store_unavailable');
  expect(waiting).toBe(1 + (32 * MIB) / (64 * KIB));
});

describe('a process with a 64 MB heap', () => {
  async function started() {
    const child = fork(path.join(__dirname, '../fixtures/plain-receiver.cjs'), {
      execArgv: ['--max-old-space-size=64'],
    });
    closing({ close: () => child.kill('SIGKILL') });
    const [port] = await once(child, 'message');
    const peakMiB = async () => (child.send('peak'), (await once(child, 'message'))[0]);
    return { port, url: `http://127.0.0.1:${port}`, peakMiB };
  }

  /** Sends a body in chunks of one byte, and gives the answer. */
  function drip(port, { headers, body }) {
    const all = { ...headers, host: 'a', 'transfer-encoding': 'chunked' };
    const head = Object.entries(all).map(([name, value]) => `${name}: ${value}\r\n`);
    const socket = net.connect(port, '127.0.0.1').on('error', () => {});
    const chunks = String(body).replace(/./g, '1\r\n$&\r\n');
    socket.write(`POST / HTTP/1.1\r\n${head.join('')}\r\n${chunks}0\r\n\r\n`);
    return new Promise((resolve) => socket.on('data', resolve).on('close', resolve))
      .then(String)
      .finally(() => socket.destroy());
  }

  it('takes 100 kB in chunks of one byte, and refuses a megabyte', async () => {
    const { port, url } = await started();
    expect(await drip(port, { headers: forged(), body: 'x'.repeat(MIB) })).toMatch('HTTP/1.1 413');
    const answers = await Promise.all([...'abcdef'].map((id) => drip(port, sized(id, 100_000))));
    for (const answer of answers) expect(answer).toMatch('HTTP/1.1 200');
    expect((await post(url, signed({ id: 'g' }))).said).toBe('200 accepted');
  });

  it('does not give each brotli body a 16 MiB window at once', async () => {
    const { url, peakMiB } = await started();
    const { BROTLI_PARAM_LGWIN, BROTLI_PARAM_QUALITY } = zlib.constants;
    const params = { [BROTLI_PARAM_LGWIN]: 24, [BROTLI_PARAM_QUALITY]: 5 };
    const bomb = {
      headers: forged({ 'content-encoding': 'br' }),
      body: zlib.brotliCompressSync(Buffer.alloc(16 * MIB), { params }),
    };
    const answers = await Promise.all(Array.from({ length: 50 }, () => post(url, bomb)));
    expect(answers.filter(({ status }) => status !== 413 && status !== 503)).toEqual([]);
    expect(await peakMiB()).toBeLessThan(350);
  });
});
