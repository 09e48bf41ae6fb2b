// What an earlier version stored must still be read, deduplicated and run.
import fs from 'node:fs';
import path from 'node:path';
import { createReceiver, createWorker, sign, verify } from '@tmailr-webhook/core';
import * as core from '@tmailr-webhook/core';
import { tmailrWebhook } from '@tmailr-webhook/express';
import * as redis from '@tmailr-webhook/redis';
import { createSender } from '@tmailr-webhook/sender';
import * as sql from '@tmailr-webhook/sql';
import express from 'express';
import { serve } from '../support/http.js';
import { until } from '../support/wait.js';
import {
  bodyOf,
  deliver,
  EVENTS,
  optionsOf,
  OUTGOING,
  payloadOf,
  recordsOf,
  SECRET,
} from './events.js';
import { expectFormat2 } from './format-2.js';
import { FORMAT_3 } from './format-3.js';
import { jsonLines, STORES } from './stores.js';

const FIXTURES = fs
  .readdirSync(__dirname)
  .filter((version) => /^v\d+$/.test(version))
  .flatMap((version) => Object.keys(STORES).map((name) => [version, name]))
  .filter(([version, name]) => fs.existsSync(path.join(__dirname, version, STORES[name].file)));

it('has each version of every durable store', () => {
  for (const wanted of new Set(['v1', 'v2', 'v3', ...FIXTURES.map(([version]) => version)])) {
    expect(FIXTURES.filter(([version]) => version === wanted)).toHaveLength(4);
  }
});

for (const [version, name] of FIXTURES) {
  const kind = STORES[name];
  const format = Number(version.slice(1));
  const read = (file) => fs.readFileSync(path.join(__dirname, version, file), 'utf8');

  // The steps follow one another on one copy of the fixture.
  kind.describe()(`${name}, format ${version}`, () => {
    let server, client, store, unpruned, receiver, sender, written;
    const open = (options?) => ({ ...sql, ...redis })[kind.factory](client, options);

    beforeAll(async () => {
      server = await kind.start();
      client = kind.connect(server.url);
      await kind.load(client, read(kind.file));
      written = jsonLines(read(`${name}.records.jsonl`));
      store = open();
      // Pruning would remove the lapsed claim before it had been looked at.
      unpruned = { ...store, prune: async () => 0 };
      const quiet = { store: unpruned, concurrency: 0, logger: false };
      receiver = createReceiver({ ...quiet, secret: SECRET });
      sender = createSender({ ...quiet, endpoints: () => undefined });
    }, 120_000);

    afterAll(async () => {
      await Promise.all([receiver?.close(), sender?.close()]);
      if (client) await kind.end(client);
      await server?.stop();
    });

    it('reads every record as it was written', async () => {
      const records = await recordsOf(receiver.log, sender.log);
      expect(records).toMatchObject(written);
      for (const [id, { state, attempts, history, tenant }] of Object.entries(EVENTS)) {
        const record = records.find((one) => one.id === id);
        const content = ['done', 'claimed'].includes(id) ? [] : [bodyOf(id), payloadOf(id)];
        expect(record).toMatchObject({ id, state, attempts, history: { length: history } });
        expect([record.tenant, record.rawBody, record.payload]).toEqual([
          tenant,
          content[0],
          content[1],
        ]);
      }
      expect(records.find(({ id }) => id === 'blocked').dueAt).toBeUndefined();
      const { items } = await receiver.log.list({ oldestFirst: true });
      expect(items.map(({ id }) => id)).toEqual(Object.keys(EVENTS));
      expect(await receiver.log.counts()).toEqual({
        pending: 6,
        running: 2,
        done: 2,
        dead: 1,
        ignored: 0,
      });
      expect(await receiver.log.counts({ tenant: 'Café Ltd' })).toMatchObject({ pending: 1 });
    });

    it('knows each event again, and frees the lapsed claim', async () => {
      for (const id of Object.keys(EVENTS)) {
        const mode = id === 'claimed' ? {} : { concurrency: 0 };
        const webhook = tmailrWebhook({ ...optionsOf(id), ...mode, store: unpruned });
        const outcomes = [];
        webhook.receiver.on('duplicate', () => outcomes.push('duplicate'));
        const app = express().use(webhook, (_, res) => res.json({ status: 'routed' }));
        const answer = await deliver(sign, app, id).finally(() => webhook.receiver.close());
        // Twilio's answer is the same for a copy as for a new event.
        const said = id === 'form' ? `${answer} ${outcomes}` : answer;
        expect([id, said]).toEqual([id, id === 'claimed' ? '200 routed' : '200 duplicate']);
      }
    });

    it('runs what was unfinished, in order, and replays what was kept', async () => {
      const runs = [];
      const handler = ({ id, payload }, { attempt }) => void runs.push([id, attempt, payload]);
      const retry = { delaysMs: [1, 1, 1, 1] };
      const options = { store, retry, pollMs: 50, logger: false, handlers: { '*': handler } };
      const worker = createWorker(options);
      try {
        for (const id of ['dead', 'kept']) expect(await worker.log.replay(id)).toBe(true);
        await until(async () => (await worker.log.counts()).done === Object.keys(EVENTS).length);
      } finally {
        await worker.close();
      }
      const ids = runs.map(([id]) => id);
      expect(ids.indexOf('retrying')).toBeLessThan(ids.indexOf('blocked'));
      const expected = [
        ...['dead', 'kept', 'blocked', 'pending', 'tenanted', 'form'].map((id) => [id, 1]),
        ...['suspect', 'lapsed', 'retrying'].map((id) => [id, 2]),
      ];
      expect(runs.sort()).toEqual(expected.map(([id, n]) => [id, n, payloadOf(id)]).sort());
    });

    if (format >= 2) {
      it('keeps tags, steps, versions, pauses and counters', () => expectFormat2(core, store));
    }

    if (format >= 3) {
      it.each(Object.keys(FORMAT_3))('keeps %s', (part) => FORMAT_3[part].check(core, open));
    }

    it('delivers what was to be sent, byte for byte', async () => {
      const requests = [];
      const endpoint = await serve(async (req, res) => {
        requests.push({ headers: req.headers, body: Buffer.concat(await req.toArray()) });
        res.end();
      });
      const endpoints = { acme: { url: endpoint.origin, secret: SECRET } };
      const courier = createSender({ store, endpoints, allowPrivateAddresses: true });
      try {
        await until(async () => (await courier.log.counts()).done === 1);
      } finally {
        await Promise.all([courier.close(), endpoint.close()]);
      }
      expect(requests.map(({ body }) => `${body}`)).toEqual([written.at(-1).rawBody]);
      expect(verify({ secret: SECRET, ...requests[0] }).payload).toMatchObject(OUTGOING);
    });
  });
}
