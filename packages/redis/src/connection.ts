import { WebhookError } from '@tmailr-webhook/core';
import { within } from '@tmailr-webhook/core/internal';
import type { Cluster, Redis } from 'ioredis';
import { REVISION, SCRIPTS, type Script } from './scripts.js';

export type Client = Redis | Cluster;

/** What a script is given, beside its key. */
export interface Call {
  request: object;
  /** Names the key in which the script notes that it has run. */
  receipt?: string;
  contents?: Buffer[];
}

/** On its own, ioredis waits for a frozen server for ever. */
const GIVE_UP_MS = 10_000;
const RECONNECT_EVERY_MS = 1000;

type Command = (...args: (string | number | Buffer)[]) => Promise<unknown>;

/**
 * Adds nothing to the client, unlike `defineCommand`. It also skips auto-pipelining, which in
 * ioredis 5 routes a cluster's script by its first argument instead of its key.
 */
export function commandOn(client: Client, name: string): Command {
  return (client.createBuiltinCommand(name).buffer as Command).bind(client);
}

export const mastersOf = (client: Client): Redis[] =>
  client.isCluster ? (client as Cluster).nodes('master') : [client as Redis];

export const keyPrefixOf = (client: Client): string => String(client.options.keyPrefix ?? '');

export const unavailable = (message: string): WebhookError =>
  new WebhookError('store_unavailable', message);

/** Whether Redis, or a script, answered with the error that starts with `word`. */
export const isReply = (error: unknown, word: string): boolean =>
  (error as Error).message.startsWith(`Redis: ${word} `);

/** Whether the server forbids a command, or lacks it. */
export const isRefusal = (error: unknown): boolean =>
  isReply(error, 'NOPERM') || isReply(error, 'ERR unknown command');

/** The driver's error is not kept as a cause: it holds the command, with payloads or a password. */
function explain({ message }: Error): never {
  const found = /^FORMAT (.*)/.exec(message)?.[1];
  if (found === undefined) throw unavailable(`Redis: ${message}`);
  throw new WebhookError(
    'unsupported_format',
    `Redis holds events in format ${found}, and this version reads format ${REVISION}. ` +
      'Upgrade tmailr-webhook, or choose another `prefix`.',
  );
}

/** Waits a bounded time for an answer from Redis. */
export function answerTo<T>(call: Promise<T>, onSilence?: () => void): Promise<T> {
  const late = () => unavailable(`Redis gave no answer in ${GIVE_UP_MS} ms`);
  return within(GIVE_UP_MS, call.catch(explain), late, onSilence);
}

/** Runs scripts on the user's client. Strings in a reply come back as Buffers. */
export class Connection {
  readonly #client: Client;
  readonly #eval: Command;
  readonly #evalsha: Command;
  /** Keys whose server has left a call unanswered. */
  readonly #silent = new Set<string>();
  #reconnectedAt = -Infinity;

  constructor(client: Client) {
    this.#client = client;
    this.#eval = commandOn(client, 'eval');
    this.#evalsha = commandOn(client, 'evalsha');
  }

  async run<Reply>(script: Script, key: string, call: Call): Promise<Reply> {
    // The driver keeps every unanswered call, so a silent server is sent no more payloads.
    if (this.#silent.has(key)) {
      await this.#send(SCRIPTS.ping, key, { request: { migrating: true } });
      this.#silent.delete(key);
    }
    return (await this.#send(script, key, call)) as Reply;
  }

  #send(script: Script, key: string, { request, receipt = '', contents = [] }: Call) {
    // The second key never exists. While a slot moves between nodes, a cluster refuses any call
    // that names a missing key beside another, so no script can see half of a scope.
    const args = [2, key, `${key}:absent`, JSON.stringify(request), receipt, ...contents];
    const answer = this.#evalsha(script.sha, ...args)
      .catch((error: Error) => {
        if (!error.message.startsWith('NOSCRIPT')) throw error;
        return this.#eval(script.source, ...args);
      })
      .catch((error: Error) => {
        if (/\b(READONLY|MASTERDOWN) /.test(error.message)) this.#leaveReplica();
        throw error;
      });
    return answerTo(answer, () => this.#silent.add(key));
  }

  /**
   * A master that is demoted keeps its connections, while its address may move to the new master.
   * A cluster redirects by itself, and a client with no `retryStrategy` would never come back.
   */
  #leaveReplica(): void {
    const client = this.#client as Redis;
    if (client.isCluster || client.status !== 'ready' || !client.options.retryStrategy) return;
    if (performance.now() - this.#reconnectedAt < RECONNECT_EVERY_MS) return;
    this.#reconnectedAt = performance.now();
    client.disconnect(true);
  }
}
