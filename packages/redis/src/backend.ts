import { randomUUID } from 'node:crypto';
import type { Backend, Tag, TakeRequest } from '@tmailr-webhook/core/internal';
import type { Cluster, Redis } from 'ioredis';
import { Connection } from './connection.js';
import { COUNT } from './lua/count.js';
import { DISCARD } from './lua/discard.js';
import { DUE_LANES } from './lua/due-lanes.js';
import { FIND } from './lua/find.js';
import { INSERT } from './lua/insert.js';
import { LIST } from './lua/list.js';
import { PRUNE } from './lua/prune.js';
import { RECLAIM } from './lua/reclaim.js';
import { RENEW } from './lua/renew.js';
import { REPAIR } from './lua/repair.js';
import { REPLAY } from './lua/replay.js';
import { SETTLE } from './lua/settle.js';
import { MAX_REPLY_BYTES } from './lua/shared/due.js';
import { TAKE } from './lua/take.js';
import type { RedisStoreOptions } from './options.js';
import type { Script } from './script.js';
import { evictionWarnings } from './warnings.js';
import {
  contentBytes,
  packBatch,
  unpackRow,
  unpackTaken,
  type Integer,
  type RowReply,
} from './wire.js';

/** Each operation is one script, and so is atomic for its whole batch. */
export function redisBackend(
  client: Redis | Cluster,
  options: Required<RedisStoreOptions>,
): Backend {
  const redis = new Connection(client, options);

  async function json<T>(lua: Script, scope: Tag, request: object, contents?: Buffer[]) {
    return JSON.parse(String(await redis.run<Buffer>(lua, scope, request, contents))) as T;
  }
  const integer = async (lua: Script, scope: Tag, request: object) =>
    Number(await redis.run<Integer>(lua, scope, request));

  /** Goes on for as long as it is the size of a reply that cuts it short. */
  async function take(scope: Tag, lane: Tag, request: TakeRequest): Promise<RowReply[]> {
    const rows = await redis.run<RowReply[]>(TAKE, scope, { ...request, lane, call: randomUUID() });
    const limit = request.limit - rows.length;
    if (limit === 0 || contentBytes(rows) < MAX_REPLY_BYTES) return rows;
    // The rows in hand are leased, so they must reach the caller whatever becomes of the rest.
    return rows.concat(await take(scope, lane, { ...request, limit }).catch(() => []));
  }

  return {
    insert: (scope, entries) => json(INSERT, scope, ...packBatch(entries)),
    renew: (scope, renewals) => json(RENEW, scope, renewals),
    settle: (scope, settlements) => json(SETTLE, scope, ...packBatch(settlements)),

    take: async (scope, lane, request) => (await take(scope, lane, request)).map(unpackTaken),
    reclaim: async (scope, request) =>
      (await redis.run<RowReply[]>(RECLAIM, scope, request)).map(unpackTaken),
    dueLanes: async (scope) => (await redis.run<Buffer[]>(DUE_LANES, scope, {})).map(String),
    async prune(scope, limit) {
      const deleted = await integer(PRUNE, scope, { limit });
      if (deleted < limit) await redis.run(REPAIR, scope, {});
      return deleted;
    },

    find: async (scope, key) =>
      (await redis.run<RowReply[]>(FIND, scope, { key })).map(unpackRow)[0],
    async list(scope, query) {
      const [found, cursor] = await redis.run<[RowReply[], Buffer?]>(LIST, scope, query);
      const rows = found.map(unpackRow);
      return cursor ? { rows, cursor: cursor.toString() } : { rows };
    },
    count: (scope, tenant) => json(COUNT, scope, { tenant }),
    replay: async (scope, key, lane) => (await integer(REPLAY, scope, { key, lane })) === 1,
    discard: async (scope, key) => (await integer(DISCARD, scope, { key })) === 1,

    migrate: () => redis.setUp(true),
    async warnings() {
      await redis.ready();
      return evictionWarnings(client);
    },
  };
}
