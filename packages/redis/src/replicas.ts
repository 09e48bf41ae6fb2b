// Redis acknowledges a write before its replicas have it, and a failover may promote any of them. So an
// event is acknowledged only once all of them have it. So is a step, a change by hand or a shared value,
// since losing one would repeat work, undo a redaction or a pause, or grant a rate limit's starts twice.
//
// "All" includes one that has only just left. Sentinel promotes a replica first and demotes the master
// some seconds later, and whatever the master takes meanwhile is thrown away. The script that writes
// says how many to wait for (lua/shared/replicas.lua), from a count that all processes share.
//
// WAIT blocks its connection, and covers only what was written up to that connection's last write. So a
// side connection deletes the receipt that the write left, and then waits. Finding the receipt proves
// that it has reached the server that made the write, whatever reconnected or failed over meanwhile.
// Deleting it is a later write, and replicas receive writes in order.
import { newToken, type Label } from '@tmailr-webhook/core/internal';
import type { Redis } from 'ioredis';
import { keyPrefixOf, masterOf, sideConnection, type Client } from './client.js';
import type { Call } from './connection.js';
import { answerIfAllowed, answerTo, isReply, tooFewReplicas, unavailable } from './errors.js';
import type { Keyspace } from './keyspace.js';
import type { Script } from './scripts.js';

const WAIT_MS = 2000;
/** For a server that hides its replicas: how long they have to be counted, and how often. */
const COUNT_MS = 250;
const RECOUNT_MS = 10_000;

export const CANNOT_WAIT =
  'let this user run WAIT, since a failover loses what the replicas lack, or give redisStore `replicas: 0` if the host has no WAIT';

/** For each master, the connection that waits. Stores on one client share it. */
const waiters = new WeakMap<Redis, Redis>();

function waiterFor(master: Redis): Redis {
  let waiter = waiters.get(master);
  if (!waiter || waiter.status === 'end') waiters.set(master, (waiter = sideConnection(master)));
  return waiter;
}

/** Needs no INFO: a wait for more replicas than there can be gives the number that answered. */
export async function countReplicas(master: Redis): Promise<number> {
  const side = sideConnection(master);
  const count = await answerIfAllowed(side.wait(1000, COUNT_MS)).finally(() => side.disconnect());
  return Number(count ?? 0);
}

export class Replicas {
  readonly #client: Client;
  readonly #keyspace: Keyspace;
  /** The option `replicas`. */
  readonly #fixed?: number;
  /** Only for the scopes whose server hides its replicas from scripts. */
  readonly #counts = new Map<Label, { counted: number; at: number }>();

  constructor(client: Client, keyspace: Keyspace, fixed?: number) {
    this.#client = client;
    this.#keyspace = keyspace;
    this.#fixed = fixed;
  }

  /** The part of a request that lua/shared/replicas.lua reads. */
  request(scope: Label): { replicas?: number; counted?: number } {
    const count = this.#counts.get(scope);
    if (count && performance.now() - count.at > RECOUNT_MS) {
      count.at = performance.now();
      this.#count(scope).catch(() => {});
    }
    return { replicas: this.#fixed, counted: count?.counted };
  }

  /** In place of `request`, for a call that needs no replica unless the option asks for some. */
  onlyFixed(): { replicas: number } {
    return { replicas: this.#fixed ?? 0 };
  }

  /** Runs a script that writes, and gives its answers once the replicas have the write. */
  async write<Answer>(script: Script, scope: Label, call: Call): Promise<Answer[]> {
    const receipt = newToken();
    const run = () =>
      this.#keyspace.json<{ answers: Answer[]; wanted: number }>(script, scope, {
        ...call,
        receipt,
        request: { ...this.request(scope), ...call.request },
      });
    const { answers, wanted } = await run().catch(async (error) => {
      if (!isReply(error, 'UNCOUNTED')) throw error;
      await this.#count(scope);
      return run();
    });
    if (wanted > 0) await this.#confirm(scope, receipt, wanted);
    return answers;
  }

  async #count(scope: Label): Promise<void> {
    const counted = await countReplicas(await this.#masterOf(scope));
    this.#counts.set(scope, { counted, at: performance.now() });
  }

  async #confirm(scope: Label, receipt: string, wanted: number): Promise<void> {
    const master = await this.#masterOf(scope);
    const waiter = waiterFor(master);
    // Unlike a plain client, a cluster's node does not add the `keyPrefix`.
    const prefix = master.options.keyPrefix ? '' : keyPrefixOf(this.#client);
    try {
      const [deleted, confirmed] = await Promise.all([
        answerTo(waiter.del(`${prefix}${this.#keyspace.keyOf(scope)}:receipt:${receipt}`)),
        answerIfAllowed(waiter.wait(wanted, WAIT_MS)),
      ]);
      if (Number(deleted) !== 1) throw unavailable('Redis failed over before it had replicated.');
      if (confirmed === undefined)
        throw unavailable('Redis refused WAIT.', `On Redis, ${CANNOT_WAIT}.`);
      if (Number(confirmed) < wanted) throw tooFewReplicas(Number(confirmed), wanted);
    } catch (error) {
      // It may be on a former master, and the waits behind this one would each take as long.
      if (waiters.get(master) === waiter) waiters.delete(master);
      waiter.disconnect();
      throw error;
    }
  }

  async #masterOf(scope: Label): Promise<Redis> {
    const master = await masterOf(this.#client, this.#keyspace.keyOf(scope));
    if (master?.status !== 'ready') throw unavailable('Redis went away before it had replicated.');
    return master;
  }
}
