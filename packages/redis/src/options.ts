import { invalidOptions } from '@tmailr-webhook/core/internal';
import type { Cluster, Redis } from 'ioredis';

/** Options of `redisStore`. */
export interface RedisStoreOptions {
  /**
   * Starts every key, after the client's own `keyPrefix`: 1 to 100 of `A-Z a-z 0-9 _ . : / -`.
   * Default `'tmailr-webhook'`.
   */
  prefix?: string;
  /** `false` refuses to work until `tmailr-webhook migrate` has set the store up. Default `true`. */
  migrate?: boolean;
}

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

export function resolveOptions(options: RedisStoreOptions): Required<RedisStoreOptions> {
  if (typeof options !== 'object' || options === null) {
    throw invalidOptions("redisStore's options must be an object, such as `{ prefix: 'hooks' }`.");
  }
  const { prefix = 'tmailr-webhook', migrate = true, ...others } = options;
  const [unknown] = Object.keys(others);
  if (unknown !== undefined) {
    throw invalidOptions(
      `redisStore has no option \`${unknown}\`, only \`prefix\` and \`migrate\`.`,
    );
  }
  if (typeof prefix !== 'string' || !/^[\w.:/-]{1,100}$/.test(prefix)) {
    throw invalidOptions('`prefix` must be 1 to 100 of the characters A-Z a-z 0-9 _ . : / -');
  }
  if (typeof migrate !== 'boolean') throw invalidOptions('`migrate` must be true or false.');
  return { prefix, migrate };
}
