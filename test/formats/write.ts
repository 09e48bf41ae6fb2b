// Writes the fixtures of a format version with the built library, and never replaces one:
//   npm run build && FAKETIME=-1000d LD_PRELOAD="$(ls /usr/lib/*/faketime/libfaketime.so.1) libc.so.6" \
//     npx tsx test/formats/write.ts VERSION [sqlite postgres mysql redis]
// The clock is put back so that the leases have lapsed and the retries are due on any machine. libc
// is preloaded because Redis's own allocator does not start under libfaketime.
import fs from 'node:fs';
import path from 'node:path';
import express from 'express';
import * as core from 'tmailr-webhook';
import { tmailrWebhook } from 'tmailr-webhook/express';
import * as redis from 'tmailr-webhook/redis';
import { createSender } from 'tmailr-webhook/sender';
import * as sql from 'tmailr-webhook/sql';
import { withQueue } from '../support/spies.js';
import { gate, until } from '../support/wait.js';
import { deliver, optionsOf, OUTGOING, recordsOf, RETENTION_MS, SECRET, STACK } from './events.js';
import { writeFormat2 } from './format-2.js';
import { FORMAT_3 } from './format-3.js';
import { STORES } from './stores.js';

const { createReceiver, createWorker, PermanentError, sign } = core;

Error.prepareStackTrace = (error) => `${error}${STACK}`;

const SOON = { leaseMs: 1000, retry: { delaysMs: [1] }, retentionMs: RETENTION_MS };

const none = async () => [];
const nothingDue = async () => ({ now: Date.now(), queues: [] });
/** A process that leaves alone what the earlier ones stored. */
const aloofOn = (store, operations = {}) => ({
  ...withQueue(store, { poll: nothingDue, take: none, lapsed: none, ...operations }),
  prune: async () => 0,
});
/** A process that dies once it has stored its event. */
const dyingOn = (store) => ({
  ...aloofOn(store, { renew: async () => false, settle: async () => ({ applied: false }) }),
  renew: async () => false,
  release: async () => false,
});

async function receive(store, id: string, handler?: () => void) {
  const ran = gate();
  const mode = handler ? { handlers: { '*': () => (ran.open(), handler()) } } : { concurrency: 0 };
  const webhook = tmailrWebhook({ ...optionsOf(id), ...SOON, ...mode, store });
  if (handler) await webhook.receiver.idle();
  await deliver(sign, express().use(webhook), id);
  if (handler) await ran.opened;
  await webhook.receiver.close();
}

const throwing = (error: Error) => () => Promise.reject(error);

async function fill(open) {
  const store = open();
  const [aloof, dying] = [aloofOn(store), dyingOn(store)];
  await receive(aloof, 'done', () => {});
  await receive(aloof, 'kept', () => {});
  await receive(aloof, 'dead', throwing(new PermanentError('No such mailbox')));

  await receive(dying, 'suspect', () => {});
  const rescuer = createWorker({
    ...SOON,
    store: aloofOn(store, { poll: store.queue.poll, lapsed: store.queue.lapsed }),
    logger: false,
    handlers: { '*': () => {} },
  });
  await until(async () => (await store.queue.poll('tmailr')).queues[0]?.queue.startsWith('!'));
  await rescuer.close();

  await receive(dying, 'lapsed', () => {});
  await receive(aloof, 'retrying', throwing(new Error('The mailbox is busy')));
  for (const id of ['blocked', 'pending', 'tenanted', 'form']) await receive(aloof, id);

  const route = tmailrWebhook({ ...optionsOf('claimed'), leaseMs: 1000, store: dying });
  const app = express().use(route, (_, res) => res.sendStatus(500));
  await deliver(sign, app, 'claimed');
  await route.receiver.close();

  const quiet = { store: aloof, concurrency: 0, logger: false };
  const receiver = createReceiver({ ...quiet, secret: SECRET });
  const sender = createSender({ ...quiet, endpoints: () => undefined });
  await sender.send('acme', OUTGOING);
  const records = await recordsOf(receiver.log, sender.log);
  await Promise.all([receiver.close(), sender.close()]);
  await writeFormat2(core, { store, retentionMs: RETENTION_MS });
  for (const { write } of Object.values(FORMAT_3)) await write(core, open);
  return records;
}

async function main([version, ...names]: string[]) {
  if (!/^\d+$/.test(version)) throw new Error('Give the format version, such as 3.');
  const folder = path.join(__dirname, `v${version}`);
  if (names.length === 0) names = Object.keys(STORES);
  const existing = names.find((name) => fs.existsSync(path.join(folder, STORES[name].file)));
  if (existing) throw new Error(`Version ${version} has its ${existing} fixture, which is final.`);
  fs.mkdirSync(folder, { recursive: true });

  for (const name of names) {
    const { start, connect, end, dump, factory, file } = STORES[name];
    const server = await start();
    const client = connect(server.url);
    try {
      const open = (options?) => ({ ...sql, ...redis })[factory](client, options);
      const records = (await fill(open)).map((record) => `${JSON.stringify(record)}\n`);
      fs.writeFileSync(path.join(folder, file), await dump(client), { flag: 'wx' });
      fs.writeFileSync(path.join(folder, `${name}.records.jsonl`), records.join(''));
    } finally {
      await end(client);
      await server.stop();
    }
  }
}

// The library's own timers do not keep a process alive.
const keepAlive = setInterval(() => {}, 1000);
void main(process.argv.slice(2)).finally(() => clearInterval(keepAlive));
