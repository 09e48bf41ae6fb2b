// The keys under one prefix: it sets them up, upgrades them and runs scripts on them.
//
// The store's hash and each scope's have a revision of their own, since they are in different cluster
// slots. A scope's is the one that every script checks. The store's says that no scope was left behind.
//
// An upgrade shuts the old version out. On an unsafe server this version would refuse events too, and
// then nobody could take them, so there the keys stay as they are. Route mode works on any server, so
// it upgrades its own scope all the same.
import type { Label } from '@tmailr-webhook/core/internal';
import { keyPrefixOf, mastersOf } from './client.js';
import type { Call, Connection } from './connection.js';
import { answerIfAllowed, isReply, unavailable } from './errors.js';
import type { Settings } from './options.js';
import type { Safety } from './safety.js';
import { MIGRATIONS, REVISION, SCRIPTS, type Script } from './scripts.js';
import { parse, type Parts } from './wire.js';

export class Keyspace {
  readonly storeKey: string;
  /** The scopes that this process has used. */
  readonly used: Set<Label> = new Set();
  /** Those that it serves in route mode. */
  readonly routeScopes: Set<Label> = new Set();
  readonly #connection: Connection;
  readonly #safety: Safety;
  readonly #settings: Settings;
  /** Work that calls share while it is under way. */
  readonly #preparing = new Map<string, Promise<void>>();
  #isReady = false;
  /** Whether the store was left in an older format, because its server is unsafe. */
  #isLeftBehind = false;

  constructor(connection: Connection, safety: Safety, settings: Settings) {
    this.#connection = connection;
    this.#safety = safety;
    this.#settings = settings;
    this.storeKey = `${settings.prefix}:{store}`;
  }

  /** The braces choose the cluster slot, and count only if there is something between them. */
  keyOf(scope: Label): string {
    return `${this.#settings.prefix}:{name:${scope}}`;
  }

  async run<Reply>(script: Script, scope: Label, call: Call): Promise<Reply> {
    if (!this.#isReady) await this.#setUp();
    this.used.add(scope);
    const key = this.keyOf(scope);
    try {
      return await this.#connection.run(script, key, call);
    } catch (error) {
      // A scope is also behind if a process of an older release began it after the upgrade.
      const isBehind = isReply(error, 'BEHIND');
      if (!isBehind && !isReply(error, 'UNLISTED')) throw error;
      if ((isBehind || this.#isLeftBehind) && !this.routeScopes.has(scope))
        await this.#safety.demand();
      await this.#share(key, () => this.#prepareScope(scope, this.#settings.migrate));
      return this.#connection.run(script, key, call);
    }
  }

  /** Calls a script whose reply is JSON. */
  async json<Reply>(script: Script, scope: Label, call: Call): Promise<Reply> {
    return parse(await this.run(script, scope, call));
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

  /** Calls a script on a key in whatever revision it is, and sets nothing up. */
  runAsItIs(script: Script, key: string, request: object): Promise<unknown> {
    return this.#connection.run(script, key, { request: { ...request, anyRevision: true } });
  }

  /** Also lists again any scope that the store has lost track of. */
  async migrate(): Promise<void> {
    await this.#safety.demand();
    const from = await this.#revisionOf(this.storeKey);
    if (from > 0 && from < REVISION) await this.#shutOutOlder(this.storeKey, from);
    for (const scope of await this.#scan()) await this.#prepareScope(scope, true);
    if (from < REVISION) await this.#advance(this.storeKey, from, REVISION);
  }

  /** Every scope that has ever held a record. */
  async scopes(): Promise<Label[]> {
    if (!this.#isReady) await this.#setUp();
    return parse((await this.runAsItIs(SCRIPTS.scopes, this.storeKey, {})) as Buffer);
  }

  /** After a failure, the next call tries again. */
  async #setUp(): Promise<void> {
    await this.#share(this.storeKey, async () => {
      const revision = await this.#revisionOf(this.storeKey);
      if (revision >= REVISION) return;
      if (!this.#settings.migrate) throw this.#needsMigrate(revision);
      if (revision === 0) await this.#advance(this.storeKey, 0, REVISION);
      else if (await this.#safety.risk()) this.#isLeftBehind = true;
      else await this.migrate();
    });
    this.#isReady = true;
  }

  async #prepareScope(scope: Label, mayUpgrade: boolean): Promise<void> {
    const key = this.keyOf(scope);
    await this.runAsItIs(SCRIPTS.scopes, this.storeKey, { add: scope });
    // A scope with no revision is new, and starts at the latest.
    let from = await this.#advance(key, 0, REVISION);
    while (from < REVISION) {
      if (!mayUpgrade) throw this.#needsMigrate(from);
      await this.#shutOutOlder(key, from);
      const migration = MIGRATIONS.get(from + 1) as Script;
      // Each call moves a few records, and says whether that was the last of them.
      while (!Number(await this.runAsItIs(migration, key, {})));
      from = await this.#advance(key, from, from + 1);
    }
  }

  /** Format 1 kept no list of its scopes. If SCAN is forbidden, each is upgraded at its first use. */
  async #scan(): Promise<Set<Label>> {
    const { client } = this.#connection;
    const start = keyPrefixOf(client) + this.keyOf('').slice(0, -1);
    const pattern = `${start.replace(/[\\*?[\]]/g, '\\$&')}*}`;
    const scopes = new Set<Label>();
    for (const master of mastersOf(client)) {
      let cursor = '0';
      do {
        const page = await answerIfAllowed(master.scan(cursor, 'MATCH', pattern, 'COUNT', 1000));
        for (const key of page?.[1] ?? []) scopes.add(key.slice(start.length, -1));
        cursor = page?.[0] ?? '0';
      } while (cursor !== '0');
    }
    return scopes;
  }

  /** 0 if it has none. */
  async #revisionOf(key: string): Promise<number> {
    return Number(await this.runAsItIs(SCRIPTS['set-up'], key, {}));
  }

  /** Moves the revision on, unless another process has, and gives what it now is. */
  async #advance(key: string, from: number, to: number): Promise<number> {
    return Number(await this.runAsItIs(SCRIPTS['set-up'], key, { from, to }));
  }

  /** Comes before any record moves, since an older release would take a copy of that for a new event. */
  async #shutOutOlder(key: string, revision: number): Promise<void> {
    await this.#advance(key, revision, revision);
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
