import type { Redis } from 'ioredis';
import { answerTo, mastersOf, type Client } from './connection.js';
import type { Settings } from './options.js';

const FAILOVER_LOSES =
  'A Redis failover loses the events that had not reached the promoted replica, though their ' +
  'senders had a 200. Give redisStore the option `replicas: 1` to wait for a replica.';

/** Asks with INFO, which hosts that forbid CONFIG tend to allow. What is not known is not warned of. */
async function settingsOf(master: Redis): Promise<Record<string, string | undefined>> {
  const [info, fsync] = await Promise.all([
    answerTo(master.info()).catch(() => ''),
    answerTo(master.config('GET', 'appendfsync')).catch(() => []),
  ]);
  const fields = info.split('\r\n').map((line) => line.split(':', 2) as [string, string]);
  // RESP2 gives the setting as a pair, and RESP3 as a map.
  return { ...Object.fromEntries(fields), appendfsync: Object.values(fsync as string[]).at(-1) };
}

function* risksOf(server: Record<string, string | undefined>, wanted: number, sentinel: boolean) {
  // The `volatile-*` policies evict only keys with an expiry, which no event has.
  if (server.maxmemory_policy?.startsWith('allkeys-')) {
    yield (
      `Redis has maxmemory-policy ${server.maxmemory_policy}, so it deletes events when it is ` +
      'full. Set it to noeviction to keep accepted events safe.'
    );
  }
  if (server.aof_enabled === '0') {
    yield (
      'Redis has no append-only file, so a crash loses every event since its last snapshot, or ' +
      'all of them if it takes none. Set appendonly to yes.'
    );
  } else if (server.appendfsync === 'no') {
    yield (
      'Redis has appendfsync no, so a power cut loses every event that the system had not yet ' +
      'written to disk. Set it to everysec or always.'
    );
  }

  const connected = Number(server.connected_slaves);
  if (wanted === 0 && (sentinel || connected > 0)) {
    yield FAILOVER_LOSES;
  } else if (connected < wanted) {
    yield (
      `\`replicas\` is ${wanted}, and a Redis master has ${connected} connected. ` +
      'Events get 503 until it has enough.'
    );
  } else if (sentinel && connected > wanted) {
    yield (
      `\`replicas\` is ${wanted}, and the Redis master has ${connected}. Sentinel may promote ` +
      `one that lacks an accepted event. Set \`replicas\` to ${connected} to lose none.`
    );
  }
}

/** Each risk that any master of a connected client runs, once. */
export async function warningsFor(client: Client, { replicas }: Settings): Promise<string[]> {
  const sentinel = Boolean((client as Redis).options.sentinels);
  const servers = await Promise.all(mastersOf(client).map(settingsOf));
  return [...new Set(servers.flatMap((server) => [...risksOf(server, replicas, sentinel)]))];
}
