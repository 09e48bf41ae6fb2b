// Opens the store that `--store` names, and rewords its errors for someone who gave flags, not options.
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { memoryStore, type Store } from '@tmailr-webhook/core';
import { within } from '@tmailr-webhook/core/internal';
import { redisStore, type RedisStoreOptions } from '@tmailr-webhook/redis';
import { mysqlStore, postgresStore, sqliteStore } from '@tmailr-webhook/sql';
import { type Command, Option } from 'commander';
import type * as ioredis from 'ioredis';
import { messageOf } from '../io/output.js';
import { parseStore, type StoreAddress, type StoreKind } from './address.js';

export interface StoreFlags {
  store: string;
  table?: string;
  prefix?: string;
  cluster?: boolean;
  acceptLoss?: boolean;
}

interface OpenStore {
  store: Store;
  label: string;
  close(): Promise<void>;
}

/**
 * `read` and `check` create and upgrade nothing. `serve` sets the store up if need be, and alone may be
 * in memory.
 */
type Purpose = 'read' | 'check' | 'migrate' | 'serve';

const CLOSE_MS = 1000;
const FIRST_READ_MS = 10_000;
/** How the SQL stores, and Redis, say that an earlier release wrote them. */
const NEEDS_UPGRADE = /needs an upgrade|a store of format/;

export function addStoreOptions(command: Command): Command {
  return command
    .addOption(
      new Option('--store <url>', 'sqlite:FILE, redis://, postgres:// or mysql://')
        .env('TMAILR_WEBHOOK_STORE')
        .default('sqlite:tmailr-webhook.db'),
    )
    .option('--table <name>', "a SQL store's table option")
    .option('--prefix <prefix>', "a Redis store's prefix option")
    .option('--cluster', 'the Redis URL is one node of a cluster')
    .option('--accept-loss', 'use a Redis that could lose events, as its acceptLoss option does');
}

function addressOf(flags: StoreFlags, purpose: Purpose): StoreAddress {
  const address = parseStore(flags.store);
  const { kind } = address;
  if (kind === 'memory' && purpose !== 'serve') {
    throw new Error('A memory store lives inside one process, so only `listen` can use one.');
  }
  if (kind !== 'redis' && (flags.prefix !== undefined || flags.cluster || flags.acceptLoss)) {
    throw new Error(
      '--prefix, --cluster and --accept-loss are for Redis. A SQL store takes --table.',
    );
  }
  if ((kind === 'redis' || kind === 'memory') && flags.table !== undefined) {
    throw new Error('--table is for SQL stores. Redis takes --prefix.');
  }
  return address;
}

/** `redisStore` opens only a single server from a URL, so a cluster's client is made here. */
function clusterStore(url: string, options: RedisStoreOptions): Store {
  const { Cluster, Redis } = createRequire(__filename)('ioredis') as typeof ioredis;
  const { host, port, username, password, tls, keyPrefix } = new Redis(url, { lazyConnect: true })
    .options;
  const redisOptions = { username, password, tls };
  const client = new Cluster([{ host, port }], { lazyConnect: true, keyPrefix, redisOptions });
  // The store's own calls fail too, and are what is reported.
  client.on('error', () => undefined);
  return { ...redisStore(client, options), close: async () => client.disconnect() };
}

/** Nothing is sent to a server before the store's first use. */
function storeAt({ kind, target }: StoreAddress, flags: StoreFlags, purpose: Purpose): Store {
  const { table, prefix, cluster, acceptLoss } = flags;
  const encryptionKey = process.env.TMAILR_WEBHOOK_ENCRYPTION_KEY;
  const common = {
    migrate: purpose === 'serve',
    ...(encryptionKey !== undefined && { encryptionKey }),
  };
  const makers = {
    memory: () => memoryStore(),
    sqlite: () => sqliteStore(target, { ...common, table }),
    postgres: () => postgresStore(target, { ...common, table }),
    mysql: () => mysqlStore(target, { ...common, table }),
    redis: () => (cluster ? clusterStore : redisStore)(target, { ...common, prefix, acceptLoss }),
  };
  try {
    return makers[kind]();
  } catch (cause) {
    const message = messageOf(cause).replace('`encryptionKey`', 'TMAILR_WEBHOOK_ENCRYPTION_KEY');
    const driver = /(?:npm install |Cannot find module ')(\w+)/.exec(message)?.[1];
    if (!driver) throw new Error(message, { cause });
    const wayOut =
      purpose === 'serve' ? ' (or use --store memory, which keeps nothing on exit)' : '';
    throw new Error(`This store needs the ${driver} package: npm install ${driver}${wayOut}`, {
      cause,
    });
  }
}

async function close(store: Store): Promise<void> {
  // By now the work is done or has failed, and a close that hangs changes neither.
  await within(CLOSE_MS, store.close(), () => new Error('late')).catch(() => undefined);
}

/** A store's errors name its options. This puts them in terms of the command's flags. */
function reasonOf(message: string, kind: StoreKind): string {
  if (message.includes('acceptLoss')) return `${message} For this command, that is --accept-loss.`;
  if (!/`migrate` is false|`migrate: false`/.test(message)) return message;
  if (message.includes('has lost')) return message.replace(', and `migrate` is false', '');
  if (NEEDS_UPGRADE.test(message)) {
    return 'an earlier release wrote it. Start your upgraded app, or run `tmailr-webhook migrate`.';
  }
  return `it holds no webhook store. If yours has a ${kind === 'redis' ? '--prefix' : '--table'}, give that.`;
}

/** A store's first call, which for all but `read` also asks whether it would take a new event. */
async function firstUse(store: Store, purpose: Purpose): Promise<void> {
  const late = () => new Error(`no answer in ${FIRST_READ_MS / 1000} s`);
  // Only these two may upgrade a store, which takes as long as it takes.
  if (purpose === 'migrate') await store.migrate();
  else if (purpose === 'serve') await store.queue.poll('');
  const asked = purpose === 'read' ? store.queue.poll('') : store.check?.();
  await within<unknown>(FIRST_READ_MS, asked, late);
  if (purpose !== 'check') return;
  // Redis's check is only of its settings, so a read has to find the format. An empty Redis still passes.
  await within(FIRST_READ_MS, store.queue.poll(''), late).catch((error: unknown) => {
    if (NEEDS_UPGRADE.test(messageOf(error))) throw error;
  });
}

/** Resolves only once the store has answered. */
export async function openStore(flags: StoreFlags, purpose: Purpose): Promise<OpenStore> {
  const address = addressOf(flags, purpose);
  const { kind, target, label } = address;
  if (kind === 'sqlite' && (purpose === 'read' || purpose === 'check') && !existsSync(target)) {
    throw new Error(`There is no SQLite file at ${target}. Name your store with --store.`);
  }
  const store = storeAt(address, flags, purpose);
  try {
    await firstUse(store, purpose);
  } catch (cause) {
    await close(store);
    throw new Error(`Cannot use ${label}: ${reasonOf(messageOf(cause), kind)}`, { cause });
  }
  return { store, label, close: () => close(store) };
}

/** The statements that set a SQL store up. It touches no file and no server. */
export async function schemaOf(flags: StoreFlags): Promise<string> {
  const address = addressOf(flags, 'migrate');
  const { kind, target } = address;
  if (kind === 'redis') throw new Error('Redis has no schema to print. Leave out --print.');
  const nowhere = { ...address, target: kind === 'sqlite' ? ':memory:' : target };
  const store = storeAt(nowhere, flags, 'check');
  await close(store);
  return store.schema ?? '';
}
