import { invalidOptions, refuseUnknown } from '@tmailr-webhook/core/internal';
import type { Cluster, Redis } from 'ioredis';

/** Options of `redisStore`. */
export interface RedisStoreOptions {
  /**
   * Starts every key, after the client's own `keyPrefix`: 1 to 100 of `A-Z a-z 0-9 _ . : / -`.
   * Default `'tmailr-webhook'`.
   */
  prefix?: string;
  /** `false` refuses to work until `tmailr-webhook migrate` has set up or upgraded the store. Default `true`. */
  migrate?: boolean;
  /**
   * How many replicas must have an event before it is acknowledged, so that a failover cannot lose
   * it. While fewer answer, senders get 503. Default `0`.
   */
  replicas?: number;
}

export type Settings = Required<RedisStoreOptions>;

export function checkClient(client: Redis | Cluster): void {
  if (typeof client?.createBuiltinCommand !== 'function' || typeof client.status !== 'string') {
    throw invalidOptions(
      'redisStore needs an ioredis `Redis` or `Cluster`, as in `redisStore(new Redis(url))`. ' +
        'A URL or a node-redis client will not do.',
    );
  }
  if (client.isCluster && /^[^{]*\{\}/.test(String(client.options.keyPrefix))) {
    throw invalidOptions("Remove `{}` from the cluster's `keyPrefix`: it turns hash tags off.");
  }
}

export function resolveOptions(options: RedisStoreOptions): Settings {
  if (typeof options !== 'object' || options === null) {
    throw invalidOptions("redisStore's options must be an object, such as `{ prefix: 'hooks' }`.");
  }
  refuseUnknown(options, ['prefix', 'migrate', 'replicas'], 'redisStore');
  const { prefix = 'tmailr-webhook', migrate = true, replicas = 0 } = options;
  if (typeof prefix !== 'string' || !/^[\w.:/-]{1,100}$/.test(prefix)) {
    throw invalidOptions('`prefix` must be 1 to 100 of the characters A-Z a-z 0-9 _ . : / -');
  }
  if (typeof migrate !== 'boolean') throw invalidOptions('`migrate` must be true or false.');
  if (!Number.isSafeInteger(replicas) || replicas < 0) {
    throw invalidOptions('`replicas` must be a whole number, 0 or more.');
  }
  return { prefix, migrate, replicas };
}
