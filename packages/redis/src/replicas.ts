import type { Cluster, Redis } from 'ioredis';
import { answerTo, keyPrefixOf, unavailable, type Client } from './connection.js';
import { sideConnection } from './side-connection.js';

const WAIT_MS = 2000;

/** For each master, the connection that waits. Stores on one client share it. */
const waiters = new WeakMap<Redis, Redis>();

function waiterFor(master: Redis): Redis {
  let waiter = waiters.get(master);
  if (!waiter || waiter.status === 'end') waiters.set(master, (waiter = sideConnection(master)));
  return waiter;
}

/**
 * Waits until replicas have a write.
 *
 * WAIT blocks its connection, and covers only what was written up to that connection's last write.
 * So a side connection deletes the receipt that the write left, and then waits. Finding the receipt
 * proves that it has reached the server that made the write, whatever reconnected or failed over
 * meanwhile. Deleting it is a later write, and replicas receive writes in order.
 */
export class Replicas {
  readonly #client: Client;
  readonly #wanted: number;
  readonly #slots = new Map<string, number>();

  constructor(client: Client, wanted: number) {
    this.#client = client;
    this.#wanted = wanted;
  }

  /** Rejects unless enough replicas have all that was written up to the receipt. */
  async confirm(scopeKey: string, receipt: string): Promise<void> {
    const master = await this.#masterOf(scopeKey);
    if (master?.status !== 'ready') throw unavailable('Redis went away before it had replicated.');
    const waiter = waiterFor(master);
    // Unlike a plain client, a cluster's node does not add the `keyPrefix`.
    const prefix = master.options.keyPrefix ? '' : keyPrefixOf(this.#client);
    try {
      const found = waiter.del(`${prefix}${scopeKey}:receipt:${receipt}`);
      const replies = await answerTo(Promise.all([found, waiter.wait(this.#wanted, WAIT_MS)]));
      const [deleted, replicas = 0] = replies.map(Number);
      if (deleted !== 1) throw unavailable('Redis failed over before it had replicated.');
      if (replicas < this.#wanted) {
        throw unavailable(
          `${replicas} of the ${this.#wanted} Redis replicas that \`replicas\` asks for ` +
            `confirmed a write within ${WAIT_MS} ms.`,
        );
      }
    } catch (error) {
      // It may be on a former master, and the waits behind this one would each take as long.
      if (waiters.get(master) === waiter) waiters.delete(master);
      waiter.disconnect();
      throw error;
    }
  }

  async #masterOf(key: string): Promise<Redis | undefined> {
    if (!this.#client.isCluster) return this.#client as Redis;
    const cluster = this.#client as Cluster;
    let slot = this.#slots.get(key);
    if (slot === undefined) {
      slot = Number(await answerTo(cluster.cluster('KEYSLOT', keyPrefixOf(cluster) + key)));
      this.#slots.set(key, slot);
    }
    const address = cluster.slots.at(slot)?.[0];
    return cluster.nodes().find(({ options }) => `${options.host}:${options.port}` === address);
  }
}
