import net from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import zlib from 'node:zlib';
import { sign } from 'tmailr-webhook';
import { withApp } from '../app';
import { withDatabase } from '../databases';
import { load, requestsOf } from '../load';
import { mebibytes, percentile, whole } from '../numbers';

const MIB = 2 ** 20;
const MAX_RESIDENT = 450e6;
/** Uploads being connected and written at one time. Each then stays open until the server ends it. */
const WRITERS = 100;

function forged(headers: object, body: Buffer | string, signed = true) {
  const signature = signed && sign({ secret: 'not the secret', body: {} }).headers;
  const lines = Object.entries({ host: '127.0.0.1', ...signature, ...headers }).map(
    ([name, value]) => `${name}: ${value}\r\n`,
  );
  return Buffer.concat([
    Buffer.from(`POST /webhooks HTTP/1.1\r\n${lines.join('')}\r\n`),
    Buffer.from(body),
  ]);
}

/** How many of each kind are sent, and its bytes. */
function badUploads(): [number, Buffer][] {
  const params = { [zlib.constants.BROTLI_PARAM_LGWIN]: 24 };
  const brotli = zlib.brotliCompressSync(Buffer.alloc(16 * MIB), { params });
  const gzip = zlib.gzipSync(Buffer.alloc(5 * MIB - 1024));
  return [
    [10, forged({ 'transfer-encoding': 'chunked' }, `${'1\r\nx\r\n'.repeat(2 * MIB)}0\r\n\r\n`)],
    [2000, forged({ 'content-encoding': 'br', 'content-length': brotli.length }, brotli)],
    [
      260,
      forged({ 'content-encoding': 'gzip', 'content-length': gzip.length }, gzip.subarray(0, -8)),
    ],
    [50_000, forged({ 'content-length': MIB }, Buffer.alloc(64 * 1024))],
    [5000, forged({ 'content-length': MIB }, '{', false)],
  ];
}

/** Sends every bad upload, and resolves when the server has answered or dropped them all. */
async function attack(port: number) {
  const open = new Set<net.Socket>();
  const outcomes: Promise<unknown>[] = [];
  const upload = (bytes: Buffer) =>
    new Promise((written) => {
      const socket = net.connect(port, '127.0.0.1').on('error', written);
      open.add(socket.on('close', () => open.delete(socket)));
      outcomes.push(new Promise((resolve) => socket.on('data', resolve).on('close', resolve)));
      socket.write(bytes, written);
    });
  const sendAll = ([count, bytes]: [number, Buffer]) =>
    Array.from({ length: WRITERS }, async () => {
      while (count-- > 0) await upload(bytes);
    });

  await Promise.all(badUploads().flatMap(sendAll));
  const { length } = await Promise.all(outcomes);
  for (const socket of open) socket.destroy();
  return length;
}

/** Sends a good event on a new connection, again and again. Anything but a 200 throws. */
async function deliverWhile(going: () => boolean, port: number, bytes: number) {
  const times = [];
  while (going()) {
    const startedAt = performance.now();
    await load(port, requestsOf(1, bytes), { connections: 1 });
    times.push(performance.now() - startedAt);
    await sleep(100);
  }
  return times;
}

/** Every kind of bad upload at once, on default limits and a 128 MB heap, beside good events. */
export async function hostile({ table }) {
  const row = table(
    'app',
    'bad uploads',
    'good events, all 200',
    'median wait',
    'longest wait',
    'peak resident',
  );
  const app = 'express';
  await withDatabase('sqlite', (database) => {
    const options = {
      store: database.fresh(),
      logger: false,
      // `--max-old-space-size` would leave out the young generation, which is up to 192 MB more.
      nodeOptions: ['--max-heap-size=128'],
    };
    return withApp(`product.${app}`, options, async ({ port, ask }) => {
      let going = true;
      const [bad, ...good] = await Promise.all([
        attack(port).finally(() => (going = false)),
        deliverWhile(() => going, port, 1024),
        deliverWhile(() => going, port, 200_000),
      ]);
      const times = good.flat();
      const peak = await ask('maxRss');
      row(
        app,
        whole(bad),
        whole(times.length),
        `${whole(percentile(times, 0.5))} ms`,
        `${whole(percentile(times, 1))} ms`,
        mebibytes(peak),
      );
      if (peak > MAX_RESIDENT) throw new Error(`Over ${mebibytes(MAX_RESIDENT)} was resident`);
    });
  });
}
