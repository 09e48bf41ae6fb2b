import type { Cluster, Redis } from 'ioredis';
import { answerTo } from './connection.js';

/** Asks with INFO, which hosts that forbid CONFIG tend to allow. No answer is no warning. */
async function policyOf(node: Redis): Promise<string | undefined> {
  const info = await answerTo(node.info('memory')).catch(() => '');
  return /^maxmemory_policy:(\S+)/m.exec(info)?.[1];
}

/** One warning for each eviction policy in use on the masters of a connected client. */
export async function evictionWarnings(client: Redis | Cluster): Promise<string[]> {
  const masters = client.isCluster ? (client as Cluster).nodes('master') : [client as Redis];
  const policies = new Set(await Promise.all(masters.map(policyOf)));
  return [...policies]
    .filter((policy) => policy !== undefined && policy !== 'noeviction')
    .map(
      (policy) =>
        `Redis has maxmemory-policy ${policy}, so it deletes keys when it is full. ` +
        'Set it to noeviction to keep accepted events safe.',
    );
}
