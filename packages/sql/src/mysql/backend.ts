import type { Backend, Label } from '@tmailr-webhook/core/internal';
import { ignoreError } from '../shared/pool.js';
import { orderOf } from '../shared/records.js';
import { borrow } from './borrowed.js';
import { change } from './change.js';
import { insert } from './insert.js';
import { count, find, groups, list, scopes } from './log.js';
import { fence } from './marks.js';
import { prune, TOTAL_EVERY, updateTotals } from './prune.js';
import { lapsed, poll, renew, take } from './queue.js';
import type { Server } from './server.js';
import { blamesItem, type Session } from './session.js';
import { settle } from './settle.js';
import { addCounters, readCounters, readValues, swap } from './values.js';

export function mysqlBackend(server: Server): Backend {
  const pooled =
    <Args extends unknown[], Result>(work: (session: Session, ...args: Args) => Promise<Result>) =>
    (...args: Args): Promise<Result> =>
      server.use((session) => work(session, ...args));

  const untotalled = new Map<Label, number>();

  /** Nothing depends on it but the cost of `count`, and `prune` reports the same errors. */
  async function keepTotalsUp(scope: Label, settled: number): Promise<void> {
    const sum = (untotalled.get(scope) ?? 0) + settled;
    untotalled.set(scope, sum % TOTAL_EVERY);
    if (sum >= TOTAL_EVERY) await pooled(updateTotals)(scope).catch(ignoreError);
  }

  return {
    queue: {
      insert: pooled(insert),
      renew: pooled(renew),
      async settle(scope, settlements) {
        const results = await pooled(settle)(scope, settlements);
        await keepTotalsUp(scope, settlements.length);
        return results;
      },
      take: pooled(take),
      poll: pooled(poll),
      lapsed: pooled(lapsed),
    },
    records: {
      find: pooled(find),
      list: pooled(list),
      count: pooled(count),
      groups: pooled(groups),
      change: pooled(change),
      scopes: pooled(scopes),
    },
    values: { read: pooled(readValues), swap: pooled(swap) },
    counters: { add: pooled(addCounters), read: pooled(readCounters) },
    transactions: {
      fence: pooled(fence),
      async insert(tx, scope, entries) {
        // Placing an event in its order takes several statements, under a lock.
        return insert(await borrow(server, tx, entries.some(orderOf)), scope, entries);
      },
    },
    prune: pooled(prune),
    blamesItem,
    location: server.location,
    migrate: () => server.migrate(),
    warnings: () => server.warnings(),
  };
}
