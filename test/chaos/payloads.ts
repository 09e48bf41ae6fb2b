import { keyOf } from '@tmailr-webhook/core/internal';
import * as redis from 'tmailr-webhook/redis';
import * as sql from 'tmailr-webhook/sql';
import type { Payloads } from './audit.js';

const BATCH_SIZE = 200;

async function bytesKeptIn(store) {
  let [bytes, after] = [0, undefined];
  do {
    const { rows, next } = await store.records.list('chaos', { state: 'done', limit: 1000, after });
    for (const { size } of rows) bytes += size;
    after = next;
  } while (after);
  return bytes;
}

/** Compares each body that was acknowledged with what the store has under its id. */
export async function readPayloads(connection, bodies: Map<string, string>): Promise<Payloads> {
  const store = connection.store((part) => ({ redis, sql })[part]);
  const found = { intact: 0, dropped: 0, damaged: 0, maxKeptBytes: connection.maxKeptBytes };
  const all = [...bodies];
  for (let from = 0; from < all.length; from += BATCH_SIZE) {
    const batch = all.slice(from, from + BATCH_SIZE);
    const keys = batch.map(([id]) => keyOf('chaos', undefined, id));
    const records = await store.records.find('chaos', keys, true);
    batch.forEach(([, body], index) => {
      const record = records[index];
      if (record && !record.content) found.dropped++;
      else found[record?.content.body.equals(Buffer.from(body)) ? 'intact' : 'damaged']++;
    });
  }
  return { ...found, keptBytes: await bytesKeptIn(store) };
}
