import { WebhookError } from '@tmailr-webhook/core';
import type { Tag } from '@tmailr-webhook/core/internal';
import type { Cluster, Redis } from 'ioredis';
import { SET_UP } from './lua/set-up.js';
import { FORMAT } from './lua/shared/prelude.js';
import type { RedisStoreOptions } from './options.js';
import { script, type Script } from './script.js';

/** On its own, ioredis waits for a frozen server for ever. */
const GIVE_UP_MS = 10_000;
const PING = script();

type Command = (...args: (string | number | Buffer)[]) => Promise<unknown>;

/**
 * Adds nothing to the client, unlike `defineCommand`. It also skips auto-pipelining, which in
 * ioredis 5 routes a cluster's script by its first argument instead of its key.
 */
function commandOn(client: Redis | Cluster, name: string): Command {
  return (client.createBuiltinCommand(name).buffer as Command).bind(client);
}

/** The driver's error is not kept as a cause: it holds the command, with payloads or a password. */
function explain(error: unknown): WebhookError {
  if (error instanceof WebhookError) return error;
  const { message } = error as Error;
  const found = /^FORMAT (.*)/.exec(message)?.[1];
  if (found === undefined) return new WebhookError('store_unavailable', `Redis: ${message}`);
  return new WebhookError(
    'unsupported_format',
    `Redis holds events in format ${found}, and this version reads format ${FORMAT}. ` +
      'Upgrade tmailr-webhook, or choose another `prefix`.',
  );
}

/** Waits a bounded time for an answer from Redis. */
export function answerTo<T>(call: Promise<T>, onSilence?: () => void): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      onSilence?.();
      reject(new WebhookError('store_unavailable', `Redis gave no answer in ${GIVE_UP_MS} ms`));
    }, GIVE_UP_MS).unref();
    call.then(resolve, (error) => reject(explain(error))).finally(() => clearTimeout(timer));
  });
}

/** Runs scripts on the user's client. Strings in a reply come back as Buffers. */
export class Connection {
  readonly #options: Required<RedisStoreOptions>;
  readonly #eval: Command;
  readonly #evalsha: Command;
  /** Scopes whose server has left a call unanswered. */
  readonly #silent = new Set<string>();
  #ready?: Promise<void>;

  constructor(client: Redis | Cluster, options: Required<RedisStoreOptions>) {
    this.#options = options;
    this.#eval = commandOn(client, 'eval');
    this.#evalsha = commandOn(client, 'evalsha');
  }

  async run<Reply>(lua: Script, scope: Tag, request: object, contents?: Buffer[]): Promise<Reply> {
    await this.ready();
    // The braces choose the cluster slot, and count only if there is something between them.
    const key = `${this.#options.prefix}:{name:${scope}}`;
    // The driver keeps every unanswered call, so a silent server is sent no more payloads.
    if (this.#silent.has(key)) {
      await this.#call(PING, key, {});
      this.#silent.delete(key);
    }
    return (await this.#call(lua, key, request, contents)) as Reply;
  }

  /** Sets the store up once. After a failure, the next call tries again. */
  ready(): Promise<void> {
    return (this.#ready ??= this.setUp(this.#options.migrate).catch((error: unknown) => {
      this.#ready = undefined;
      throw error;
    }));
  }

  async setUp(create: boolean): Promise<void> {
    const { prefix } = this.#options;
    if (Number(await this.#call(SET_UP, `${prefix}:{store}`, { create }))) return;
    throw new WebhookError(
      'store_unavailable',
      `Redis has no store under the prefix "${prefix}". ` +
        'Run `tmailr-webhook migrate`, or leave out `migrate: false`.',
    );
  }

  #call(lua: Script, key: string, request: object, contents: Buffer[] = []): Promise<unknown> {
    // The second key never exists. While a slot moves between nodes, a cluster refuses any call
    // that names a missing key beside another, so no script can see half of a scope.
    const args = [2, key, `${key}:absent`, JSON.stringify(request), ...contents];
    const call = this.#evalsha(lua.sha, ...args).catch((error: Error) => {
      if (!error.message.startsWith('NOSCRIPT')) throw error;
      return this.#eval(lua.source, ...args);
    });
    return answerTo(call, () => this.#silent.add(key));
  }
}
