import { existsSync } from 'node:fs';
import type { Store } from '@tmailr-webhook/core';
import { within } from '@tmailr-webhook/core/internal';
import { type Command, Option } from 'commander';
import { messageOf } from '../io/output.js';
import { parseStore, type StoreAddress, type StoreKind } from './address.js';
import { CONNECT_MS, type Connection, DRIVERS } from './drivers.js';

export interface StoreFlags {
  store: string;
  table?: string;
  prefix?: string;
  cluster?: boolean;
}

export interface OpenStore {
  store: Store;
  label: string;
  close(): Promise<void>;
}

/** `read` creates and upgrades nothing. `serve` sets the store up if need be, and alone may be in memory. */
export type Purpose = 'read' | 'migrate' | 'serve';

const CLOSE_MS = 1000;

export function addStoreOptions(command: Command): Command {
  return command
    .addOption(
      new Option('--store <url>', 'sqlite:FILE, redis://, postgres:// or mysql://')
        .env('TMAILR_WEBHOOK_STORE')
        .default('sqlite:tmailr-webhook.db'),
    )
    .option('--table <name>', "a SQL store's table option")
    .option('--prefix <prefix>', "a Redis store's prefix option")
    .option('--cluster', 'the Redis URL is one node of a cluster');
}

function addressOf(flags: StoreFlags, purpose: Purpose): StoreAddress {
  const address = parseStore(flags.store);
  const { kind } = address;
  if (kind === 'memory' && purpose !== 'serve') {
    throw new Error('A memory store lives inside one process, so only `listen` can use one.');
  }
  if (kind !== 'redis' && (flags.prefix !== undefined || flags.cluster)) {
    throw new Error('--prefix and --cluster are for Redis. A SQL store takes --table.');
  }
  if ((kind === 'redis' || kind === 'memory') && flags.table !== undefined) {
    throw new Error('--table is for SQL stores. Redis takes --prefix.');
  }
  return address;
}

async function close(connection: Connection): Promise<void> {
  // By now the work is done or has failed, and a close that hangs changes neither.
  await within(CLOSE_MS, connection.close(), () => new Error('late')).catch(() => undefined);
}

/** A store speaks of its `migrate` option, which the command's user did not set. */
function reasonOf(message: string, kind: StoreKind): string {
  if (!/`migrate` is false|`migrate: false`/.test(message)) return message;
  if (message.includes('has lost')) return message.replace(', and `migrate` is false', '');
  if (/needs an upgrade|a store of format/.test(message)) {
    return 'an earlier release wrote it. Start your upgraded app, or run `tmailr-webhook migrate`.';
  }
  return `it holds no webhook store. If yours has a ${kind === 'redis' ? '--prefix' : '--table'}, give that.`;
}

/** Resolves only once the store has answered. */
export async function openStore(flags: StoreFlags, purpose: Purpose): Promise<OpenStore> {
  const { kind, target, label } = addressOf(flags, purpose);
  if (kind === 'sqlite' && purpose === 'read' && !existsSync(target)) {
    throw new Error(`There is no SQLite file at ${target}. Name your store with --store.`);
  }
  const connection = DRIVERS[kind](target, { ...flags, migrate: purpose === 'serve' });
  const { store } = connection;
  const late = () => new Error(`no answer in ${CONNECT_MS / 1000} s`);
  try {
    await within(CONNECT_MS, connection.connect?.(), late);
    await (purpose === 'migrate' ? store.migrate() : store.queue.poll(''));
  } catch (cause) {
    await close(connection);
    throw new Error(`Cannot use ${label}: ${reasonOf(messageOf(cause), kind)}`, { cause });
  }
  return { store, label, close: () => close(connection) };
}

/** The statements that set a SQL store up. It touches no file and no server. */
export async function schemaOf(flags: StoreFlags): Promise<string> {
  const { kind, target } = addressOf(flags, 'migrate');
  if (kind === 'redis') throw new Error('Redis has no schema to print. Leave out --print.');
  const nowhere = kind === 'sqlite' ? ':memory:' : target;
  const connection = DRIVERS[kind](nowhere, { ...flags, migrate: false });
  await close(connection);
  return connection.store.schema ?? '';
}
