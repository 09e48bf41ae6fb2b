import type { Backend } from '@tmailr-webhook/core/internal';
import { poolWarnings } from '../shared/pool.js';
import { insert } from './insert.js';
import { discard, lease, prune, renew, replay } from './queue.js';
import { count, dueLanes, find, list, warnings } from './reads.js';
import type { Server } from './server.js';
import { blamesItem, type Session } from './session.js';
import { settle } from './settle.js';

export function mysqlBackend(server: Server): Backend {
  const pooled =
    <Args extends unknown[], Result>(work: (session: Session, ...args: Args) => Promise<Result>) =>
    (...args: Args): Promise<Result> =>
      server.use((session) => work(session, ...args));

  return {
    insert: pooled(insert),
    renew: pooled(renew),
    settle: pooled(settle),
    blamesItem,

    take: (scope, lane, request) => pooled(lease)([scope, 'ready', lane], request),
    reclaim: (scope, request) => pooled(lease)([scope, 'running', ''], request),
    dueLanes: pooled(dueLanes),
    prune: pooled(prune),

    find: pooled(find),
    list: pooled(list),
    count: pooled(count),
    replay: pooled(replay),
    discard: pooled(discard),

    migrate: () => server.setUp(true),
    warnings: async () => [...(await server.use(warnings)), ...poolWarnings(server.poolSize)],
  };
}
