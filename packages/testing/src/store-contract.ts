import type { IdempotencyStore, Store } from '@tmailr-webhook/core';
import { invalidOptions } from '@tmailr-webhook/core/internal';
import { Claims } from './contract/claims.js';
import type { Group } from './contract/group.js';
import { insert } from './contract/groups/insert.js';
import { lease } from './contract/groups/lease.js';
import { log } from './contract/groups/log.js';
import { order } from './contract/groups/order.js';
import { repeat } from './contract/groups/repeat.js';
import { retention } from './contract/groups/retention.js';
import { settle } from './contract/groups/settle.js';
import { take } from './contract/groups/take.js';
import { text } from './contract/groups/text.js';
import { Records } from './contract/records.js';

const GROUPS = [insert, repeat, lease, settle, take, order, retention, log, text];
const TIMEOUT_MS = 60_000;

export interface StoreContractOptions<Made extends IdempotencyStore = IdempotencyStore> {
  /** Default: the global `describe`. */
  describe?: (name: string, body: () => void) => unknown;
  /** Default: the global `it`. */
  it?: (name: string, test: () => Promise<void>) => unknown;
  /** Called with each store after its test, pass or fail. Default: nothing. */
  close?: (store: Made) => unknown;
}

const isBuiltIn = (store: IdempotencyStore): store is Store =>
  typeof (store as Partial<Store>).queue?.lapsed === 'function';

/** Runs every check, so that one failure names all the promises that were broken. */
async function check(store: IdempotencyStore, { everyStore, builtIn }: Group): Promise<void> {
  const broken: string[] = [];
  async function run<Tools>(
    checks: Record<string, (tools: Tools) => Promise<void>>,
    make: () => Tools,
  ) {
    for (const [promise, holds] of Object.entries(checks)) {
      try {
        await holds(make());
      } catch (cause) {
        const detail = (cause as Error | undefined)?.stack ?? String(cause);
        broken.push(`Broken: ${promise}\n${detail}`);
      }
    }
  }
  await run(everyStore, () => new Claims(store));
  if (isBuiltIn(store)) await run(builtIn, () => new Records(store));
  if (broken.length > 0) throw new Error(broken.join('\n\n'));
}

/**
 * Registers tests that hold a store to its contract. `makeStore` is called once per test, and its
 * stores may share a database, since every test uses random keys.
 *
 * @example
 * storeContract('my store', () => myStore(client)); // jest
 * storeContract('my store', () => myStore(client), { describe, it }); // node:test, vitest
 */
export function storeContract<Made extends IdempotencyStore>(
  name: string,
  makeStore: () => Made | Promise<Made>,
  options: StoreContractOptions<Made> = {},
): void {
  const globals = globalThis as StoreContractOptions;
  const { describe = globals.describe, it = globals.it, close } = options;
  if (typeof makeStore !== 'function') {
    throw invalidOptions('storeContract takes a name, then a function that makes the store.');
  }
  if (!describe || !it) {
    throw invalidOptions(
      "There is no global describe or it. Pass your test runner's as { describe, it }.",
    );
  }
  // jest and vitest take a time limit here. node:test has none, and ignores it.
  const register: (name: string, test: () => Promise<void>, timeoutMs: number) => unknown = it;

  describe(`${name} keeps the store contract`, () => {
    for (const group of GROUPS) {
      const test = async () => {
        const store = await makeStore();
        await check(store, group).finally(() => close?.(store));
      };
      register(group.title, test, TIMEOUT_MS);
    }
  });
}
