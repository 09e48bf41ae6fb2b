import type { Label } from '@tmailr-webhook/core/internal';
import {
  answerTo,
  Connection,
  isRefusal,
  isReply,
  keyPrefixOf,
  mastersOf,
  unavailable,
  type Call,
  type Client,
} from './connection.js';
import type { Settings } from './options.js';
import { MIGRATIONS, REVISION, SCRIPTS, type Script } from './scripts.js';
import { parse, type Parts } from './wire.js';

/**
 * The keys under one prefix: it sets them up, upgrades them and runs scripts on them.
 *
 * The store's hash and each scope's have a revision of their own, since they are in different slots.
 * A scope's is the one that every script checks. The store's says that no scope was left behind.
 */
export class Keyspace {
  readonly #client: Client;
  readonly #settings: Settings;
  readonly #connection: Connection;
  readonly #storeKey: string;
  /** Work that calls share while it is under way, by key. */
  readonly #preparing = new Map<string, Promise<void>>();
  #isReady = false;

  constructor(client: Client, settings: Settings) {
    this.#client = client;
    this.#settings = settings;
    this.#connection = new Connection(client);
    this.#storeKey = `${settings.prefix}:{store}`;
  }

  /** The braces choose the cluster slot, and count only if there is something between them. */
  keyOf(scope: Label): string {
    return `${this.#settings.prefix}:{name:${scope}}`;
  }

  async run<Reply>(script: Script, scope: Label, call: Call): Promise<Reply> {
    if (!this.#isReady) await this.ready();
    const key = this.keyOf(scope);
    try {
      return await this.#connection.run(script, key, call);
    } catch (error) {
      // A scope is behind here if a process of an older release began it after the upgrade.
      if (!isReply(error, 'UNLISTED') && !isReply(error, 'BEHIND')) throw error;
      await this.#share(key, () => this.#prepareScope(scope, this.#settings.migrate));
      return this.#connection.run(script, key, call);
    }
  }

  /** Calls a script that gives a JSON array and, unless that is the last, its next call's `after`. */
  async *pages<Item>(script: Script, scope: Label, request: object): AsyncGenerator<Item[]> {
    let after: string | undefined;
    do {
      const reply = await this.run<Parts>(script, scope, { request: { ...request, after } });
      yield parse<Item[]>(reply[0]);
      after = reply.at(1)?.toString();
    } while (after !== undefined);
  }

  /** Sets the store up once. After a failure, the next call tries again. */
  async ready(): Promise<void> {
    if (this.#isReady) return;
    await this.#share(this.#storeKey, async () => {
      const revision = await this.#revisionOf(this.#storeKey);
      if (revision >= REVISION) return;
      if (!this.#settings.migrate) throw this.#needsMigrate(revision);
      if (revision > 0) return this.migrate();
      await this.#revisionOf(this.#storeKey, { from: 0, to: REVISION });
    });
    this.#isReady = true;
  }

  /** Also lists again any scope that the store has lost track of. */
  async migrate(): Promise<void> {
    const from = await this.#revisionOf(this.#storeKey);
    if (from > 0 && from < REVISION) await this.#revisionOf(this.#storeKey, { from, to: from });
    for (const scope of await this.#scan()) await this.#prepareScope(scope, true);
    if (from < REVISION) await this.#revisionOf(this.#storeKey, { from, to: REVISION });
  }

  /** Every scope that has ever held a record. */
  async scopes(): Promise<Label[]> {
    await this.ready();
    return parse((await this.#call(SCRIPTS.scopes, this.#storeKey, {})) as Buffer);
  }

  async #prepareScope(scope: Label, mayUpgrade: boolean): Promise<void> {
    const key = this.keyOf(scope);
    await this.#call(SCRIPTS.scopes, this.#storeKey, { add: scope });
    let from = await this.#revisionOf(key, { from: 0, to: REVISION });
    while (from < REVISION) {
      if (!mayUpgrade) throw this.#needsMigrate(from);
      // From here on, the scripts of older releases refuse this scope.
      await this.#revisionOf(key, { from, to: from });
      const migration = MIGRATIONS.get(from + 1) as Script;
      while (!Number(await this.#call(migration, key, {})));
      from = await this.#revisionOf(key, { from, to: from + 1 });
    }
  }

  /** Format 1 kept no list of its scopes. If SCAN is forbidden, each is upgraded at its first use. */
  async #scan(): Promise<Set<Label>> {
    const start = keyPrefixOf(this.#client) + this.keyOf('').slice(0, -1);
    const pattern = `${start.replace(/[\\*?[\]]/g, '\\$&')}*}`;
    const scopes = new Set<Label>();
    try {
      for (const master of mastersOf(this.#client)) {
        let cursor = '0';
        do {
          const page = await answerTo(master.scan(cursor, 'MATCH', pattern, 'COUNT', 1000));
          for (const key of page[1]) scopes.add(key.slice(start.length, -1));
          cursor = page[0];
        } while (cursor !== '0');
      }
    } catch (error) {
      if (!isRefusal(error)) throw error;
    }
    return scopes;
  }

  async #revisionOf(key: string, move: { from?: number; to?: number } = {}): Promise<number> {
    return Number(await this.#call(SCRIPTS['set-up'], key, move));
  }

  #call(script: Script, key: string, request: object): Promise<unknown> {
    return this.#connection.run(script, key, { request: { ...request, migrating: true } });
  }

  #share(key: string, work: () => Promise<void>): Promise<void> {
    let shared = this.#preparing.get(key);
    if (!shared) {
      shared = work().finally(() => this.#preparing.delete(key));
      this.#preparing.set(key, shared);
    }
    return shared;
  }

  #needsMigrate(revision: number): Error {
    const found = revision === 0 ? 'no store' : `a store of format ${revision}`;
    return unavailable(
      `Redis has ${found} under the prefix "${this.#settings.prefix}". ` +
        'Run `tmailr-webhook migrate`, or leave out `migrate: false`.',
    );
  }
}
