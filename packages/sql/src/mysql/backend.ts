import type { Backend, Label } from '@tmailr-webhook/core/internal';
import { ignoreError } from '../shared/pool.js';
import { borrow, oneAtATime } from './borrowed.js';
import { change } from './change.js';
import { insert, insertPooled, showCopies } from './insert.js';
import { count, find, groups, list, scopes } from './log.js';
import { fence } from './marks.js';
import { prune, TOTAL_EVERY, updateTotals } from './prune.js';
import { lapsed, poll, renew, superseded, take } from './queue.js';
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
  async function keepTotalsUp(scope: Label, finished: number): Promise<void> {
    const sum = (untotalled.get(scope) ?? 0) + finished;
    untotalled.set(scope, sum % TOTAL_EVERY);
    if (sum >= TOTAL_EVERY) await pooled(updateTotals)(scope).catch(ignoreError);
  }

  return {
    queue: {
      async insert(scope, entries) {
        const results = await server.use((session) => insertPooled(session, scope, entries), true);
        await keepTotalsUp(scope, entries.filter(({ finished }) => finished).length);
        return results;
      },
      renew: pooled(renew),
      async settle(scope, settlements) {
        const results = await pooled(settle)(scope, settlements);
        await keepTotalsUp(scope, settlements.length);
        return results;
      },
      take: pooled(take),
      poll: (scope) => pooled(poll)(scope),
      lapsed: pooled(lapsed),
      superseded: pooled(superseded),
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
      insert: (tx, scope, entries, onDuplicate) =>
        oneAtATime(tx, async () => {
          const sql = await borrow(server, tx, false);
          const results = await insert(sql, scope, entries);
          const copies = entries.filter((_, index) => results[index] === 'duplicate');
          if (onDuplicate) await showCopies(sql, scope, copies, onDuplicate);
          return results;
        }),
    },
    prune: pooled(prune),
    blamesItem,
    location: server.location,
    migrate: () => server.migrate(),
    warnings: () => server.warnings(),
    check: () => server.check(),
    close: () => server.close(),
  };
}
