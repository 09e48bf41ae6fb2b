import { newToken, type Backend, type Counter } from '@tmailr-webhook/core/internal';
import type { Redis } from 'ioredis';
import { keyPrefixOf, type Client } from './connection.js';
import { Keyspace } from './keyspace.js';
import { redisLog } from './log.js';
import type { Settings } from './options.js';
import { redisQueue } from './queue.js';
import { Replicas } from './replicas.js';
import { SCRIPTS } from './scripts.js';
import { redisSignals } from './signals.js';
import { warningsFor } from './warnings.js';
import { parse } from './wire.js';

/** A script deletes no more than this, since it holds up the whole server. */
const PRUNE_BATCH = 1000;

function addressOf(client: Client): string {
  const { host, port, path, db, sentinels, name } = (client as Redis).options;
  // ioredis keeps a cluster's first nodes only in this field, as objects, ports or URLs.
  const nodes = sentinels ?? (client as { startupNodes?: unknown[] }).startupNodes;
  if (!nodes) return `${path ?? `${host}:${port}`}/${db}`;
  const addresses = (nodes as ({ host?: string; port?: number } | string | number)[]).map((node) =>
    typeof node === 'object'
      ? `${node.host}:${node.port}`
      : `${node}`.replace(/^.*[@/](?=.+:)|\?.*/g, ''),
  );
  return `${addresses.sort().join()}/${name ?? ''}/${db ?? 0}`;
}

/** Each operation is one script, and so is atomic for its whole batch. */
export function redisBackend(client: Client, settings: Settings): Backend {
  const keyspace = new Keyspace(client, settings);
  const replicas = settings.replicas > 0 ? new Replicas(client, settings.replicas) : undefined;

  return {
    queue: redisQueue(keyspace, replicas),
    records: redisLog(keyspace),
    signals: redisSignals(client, (scope) => keyspace.keyOf(scope)),

    values: {
      async read(scope, set, keys) {
        const call = { request: { set, keys } };
        const [now, pairs] = await keyspace.run<[Buffer, Buffer]>(
          SCRIPTS['read-values'],
          scope,
          call,
        );
        return { now: parse(now), values: new Map(parse<[string, string][]>(pairs)) };
      },
      async swap(scope, set, swaps) {
        const call = { request: { set, swaps }, receipt: newToken() };
        return parse(await keyspace.run(SCRIPTS['swap-values'], scope, call));
      },
    },

    counters: {
      async add(scope, counters, retentionMs) {
        const call = { request: { counters, retentionMs }, receipt: newToken() };
        await keyspace.run(SCRIPTS['add-counters'], scope, call);
      },
      async read(scope, series, since, until) {
        const counters: Counter[] = [];
        const request = { series, since, until };
        for await (const page of keyspace.pages<Counter>(
          SCRIPTS['read-counters'],
          scope,
          request,
        )) {
          counters.push(...page);
        }
        return counters;
      },
    },

    async prune(scope, limit) {
      let deleted = 0;
      while (deleted < limit) {
        const request = { limit: Math.min(limit - deleted, PRUNE_BATCH) };
        const most = Number(await keyspace.run(SCRIPTS.prune, scope, { request }));
        deleted += most;
        if (most < request.limit) {
          await keyspace.run(SCRIPTS.repair, scope, { request: {} });
          break;
        }
      }
      return deleted;
    },

    location: `redis:${addressOf(client)}/${keyPrefixOf(client)}${settings.prefix}`,
    migrate: () => keyspace.migrate(),
    async warnings() {
      await keyspace.ready();
      return warningsFor(client, settings);
    },
  };
}
