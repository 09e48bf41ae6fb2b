import {
  newToken,
  type Backend,
  type Backlog,
  type Entry,
  type Inserted,
  type Label,
} from '@tmailr-webhook/core/internal';
import { masterOf, type Client } from './client.js';
import { isReply } from './errors.js';
import type { Keyspace } from './keyspace.js';
import type { Settings } from './options.js';
import type { Replicas } from './replicas.js';
import type { Safety } from './safety.js';
import { SCRIPTS } from './scripts.js';
import { decodeRow, decodeTaken, encodeEntries, splitContents, type RowReply } from './wire.js';

/** What a full Redis first frees for a batch. It doubles for as long as that is not enough. */
const ROOM_BYTES = 1024 * 1024;

const isClaim = ({ content, finished }: Entry) => !content && !finished;

/** Whether the sender's 200 promises that it will run. Route mode makes no such entry. */
const isPromised = (entry: Entry) => !isClaim(entry) && entry.finished?.retentionMs === undefined;

interface Parts {
  client: Client;
  keyspace: Keyspace;
  replicas: Replicas;
  safety: Safety;
}

export function redisQueue(parts: Parts, settings: Settings): Backend['queue'] {
  const { client, keyspace, replicas, safety } = parts;
  const { maxKeptBytes } = settings;

  /** Drops kept payloads, first the scope's own and then those of others on its server. */
  async function makeRoom(scope: Label, bytes: number): Promise<boolean> {
    const server = await masterOf(client, keyspace.keyOf(scope));
    for (const from of new Set([scope, ...(await keyspace.scopes())])) {
      const key = keyspace.keyOf(from);
      if ((await masterOf(client, key)) !== server) continue;
      if (Number(await keyspace.runAsItIs(SCRIPTS['make-room'], key, { bytes })) > 0) return true;
    }
    return false;
  }

  return {
    async insert(scope, batch) {
      if (batch.some(isPromised)) await safety.demand();
      const [entries, contents] = encodeEntries(batch);
      // A claim that a failover loses can only let a copy run again, so by default none waits.
      const awaited = batch.every(isClaim) && replicas.onlyFixed();
      const call = { request: { entries, maxKeptBytes, ...awaited }, contents };
      for (let bytes = ROOM_BYTES; ; bytes *= 2) {
        try {
          return await replicas.write<Inserted>(SCRIPTS.insert, scope, call);
        } catch (error) {
          if (!isReply(error, 'OOM') || !(await makeRoom(scope, bytes))) throw error;
        }
      }
    },

    renew(scope, renewals) {
      const recordsStep = renewals.some(({ history }) => history !== undefined);
      const request = recordsStep ? { renewals } : { renewals, replicas: 0 };
      return replicas.write(SCRIPTS.renew, scope, { request });
    },

    settle(scope, batch) {
      const [settlements, contents] = splitContents(batch);
      return keyspace.json(SCRIPTS.settle, scope, {
        request: { settlements, maxKeptBytes },
        contents,
      });
    },

    async take(scope, request) {
      // JSON has no Infinity.
      const maxBytes = Math.min(request.maxBytes, Number.MAX_SAFE_INTEGER);
      const call = {
        request: { ...request, ...replicas.request(scope), maxBytes },
        receipt: newToken(),
      };
      return decodeTaken(await keyspace.run(SCRIPTS.take, scope, call));
    },

    async poll(scope) {
      const call = { request: replicas.request(scope) };
      // Lua's JSON has no empty array, so the script leaves one out.
      return {
        queues: [],
        ...(await keyspace.json<Pick<Backlog, 'now'>>(SCRIPTS.poll, scope, call)),
      };
    },

    async lapsed(scope, of, limit) {
      type Reply = (RowReply & { token: string })[];
      const rows = await keyspace.json<Reply>(SCRIPTS.lapsed, scope, { request: { of, limit } });
      return rows.map((row) => ({ ...decodeRow(row), token: row.token }));
    },

    async superseded(scope, key, limit) {
      const call = { request: { key, limit } };
      return (await keyspace.json<RowReply[]>(SCRIPTS.superseded, scope, call)).map(decodeRow);
    },
  };
}
