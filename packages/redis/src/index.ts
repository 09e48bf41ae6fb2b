import type { Store } from '@tmailr-webhook/core';
import { storeOn } from '@tmailr-webhook/core/internal';
import type { Cluster, Redis } from 'ioredis';
import { redisBackend } from './backend.js';
import { checkClient, resolveOptions, type RedisStoreOptions } from './options.js';

export type { RedisStoreOptions } from './options.js';

/**
 * A store on your ioredis `Redis` or `Cluster`. It sends nothing until its first use, and leaves
 * the client for you to close.
 *
 * @example
 * const webhook = tmailrWebhook({ store: redisStore(new Redis(process.env.REDIS_URL)) });
 */
export function redisStore(client: Redis | Cluster, options: RedisStoreOptions = {}): Store {
  checkClient(client);
  return storeOn(redisBackend(client, resolveOptions(options)));
}
