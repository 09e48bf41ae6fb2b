import type { Redis } from 'ioredis';

/**
 * Opens a second connection like `node`'s, for commands that would hold up the user's. It closes when
 * `node`'s does, never reconnects, and neither keeps the process alive nor prints anything. So all the
 * commands that it answers were run on one socket. It emits `end` when it is over.
 */
export function sideConnection(node: Redis): Redis {
  const side = node.duplicate({
    lazyConnect: false,
    enableOfflineQueue: true,
    enableAutoPipelining: false,
    // Its INFO is forbidden by some ACLs, and ioredis then writes to the console.
    enableReadyCheck: false,
    retryStrategy: null,
    sentinelRetryStrategy: () => null,
    reconnectOnError: null,
    failoverDetector: false,
    disconnectTimeout: 0,
  });
  const close = () => side.disconnect();
  node.once('close', close);
  return side
    .on('error', () => {})
    .on('connect', () => side.stream.unref())
    .once('end', () => node.off('close', close));
}
