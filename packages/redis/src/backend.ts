import { newToken, type Backend, type Counter } from '@tmailr-webhook/core/internal';
import { addressOf, keyPrefixOf } from './client.js';
import type { Connection } from './connection.js';
import { Keyspace } from './keyspace.js';
import { redisLog } from './log.js';
import type { Settings } from './options.js';
import { redisQueue } from './queue.js';
import { Replicas } from './replicas.js';
import { Safety } from './safety.js';
import { SCRIPTS } from './scripts.js';
import { redisSignals } from './signals.js';
import { parse } from './wire.js';

/** A script deletes no more than this, since it holds up the whole server. */
const PRUNE_BATCH = 1000;

/** Each operation is one script, and so is atomic for its whole batch. */
export function redisBackend(connection: Connection, settings: Settings): Backend {
  const { client } = connection;
  const safety = new Safety(connection, settings);
  const keyspace = new Keyspace(connection, safety, settings);
  const replicas = new Replicas(client, keyspace, settings.replicas);

  return {
    queue: redisQueue({ client, keyspace, replicas, safety }, settings),
    records: redisLog(keyspace, replicas, settings.maxKeptBytes),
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
      swap(scope, set, swaps) {
        // A route's requests wait for no replica, so that they can go on through a failover.
        const isForRoute = keyspace.routeScopes.has(scope) && swaps.every((it) => it.isForRequest);
        const awaited = isForRoute && replicas.onlyFixed();
        return replicas.write(SCRIPTS['swap-values'], scope, {
          request: { set, swaps, ...awaited },
        });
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

    /** It neither sets the store up nor upgrades it, so it can be run before a deploy. */
    async check() {
      await safety.demand();
      const checks = [...keyspace.used].map((scope) =>
        keyspace.runAsItIs(SCRIPTS.check, keyspace.keyOf(scope), replicas.request(scope)),
      );
      if (checks.length > 0) await Promise.all(checks);
      else await keyspace.runAsItIs(SCRIPTS.check, keyspace.storeKey, replicas.onlyFixed());
    },

    // So a claim that shares a batch with refused events still goes through.
    blamesItem: (error) => safety.isRefusal(error),
    location: `redis:${addressOf(client)}/${keyPrefixOf(client)}${settings.prefix}`,
    migrate: () => keyspace.migrate(),
    servesRoutes: (scope) => void keyspace.routeScopes.add(scope),
    warnings: () => Promise.resolve([]),
    close: () => connection.close(),
  };
}
