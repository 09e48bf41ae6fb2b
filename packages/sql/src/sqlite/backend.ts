import type { Counts } from '@tmailr-webhook/core';
import type { Backend, RowPage, RowQuery, Tag } from '@tmailr-webhook/core/internal';
import {
  countsOf,
  pageOf,
  phasesOf,
  rangeOf,
  rowOf,
  wholeMs,
  type Phase,
  type StoredRow,
  type Tally,
} from '../shared/records.js';
import { codeOf } from '../shared/retry.js';
import type { Connection } from './connection.js';
import { pragma, type SqliteDatabase } from './database.js';
import { discard, insert, lease, replay, settle, type StoredContent } from './writes.js';

function list(db: Connection, scope: Tag, query: RowQuery): RowPage {
  const { type = null, tenant = null, oldestFirst, limit } = query;
  const filter = { scope, type, tenant, ...rangeOf(query), limit: limit + 1 };
  const statement = `${oldestFirst ? 'oldest' : 'newest'}${tenant ? 'OfTenant' : ''}` as const;
  const rows = phasesOf(query.state)
    .flatMap((phase) => db.all<StoredRow>(statement, { ...filter, phase }))
    .sort((a, b) => (Number(a.seq) - Number(b.seq)) * (oldestFirst ? 1 : -1));
  return pageOf(rows, limit);
}

function count(db: Connection, scope: Tag, tenant?: Tag): Counts {
  const filter = { scope, tenant: tenant ?? null };
  const totalOf = (phase: Phase): Tally[] =>
    phase === 'done'
      ? db.all('countDone', filter)
      : db.all(tenant ? 'countOfTenant' : 'count', { ...filter, phase });
  return countsOf(
    phasesOf(undefined).map((phase) => ({ phase, total: totalOf(phase)[0]?.total ?? 0 })),
  );
}

function warningsOf(database: SqliteDatabase): string[] {
  const journal = pragma(database, 'journal_mode');
  if (journal === 'memory' || journal === 'off') {
    return ['The SQLite database or its journal is in memory: events do not survive a crash.'];
  }
  return Number(pragma(database, 'synchronous')) < 2
    ? ["SQLite's synchronous is below FULL: a power cut can lose acknowledged events."]
    : [];
}

export function sqliteBackend(db: Connection): Backend {
  return {
    insert: (scope, entries) => db.write(() => entries.map((entry) => insert(db, scope, entry))),
    settle: (scope, settlements) => db.write(() => settlements.map((s) => settle(db, scope, s))),
    renew: (scope, renewals) =>
      db.write(() =>
        renewals.map(
          ({ key, token, leaseMs }) =>
            db.run('renew', [Date.now() + wholeMs(leaseMs), scope, key, token]) > 0,
        ),
      ),
    blamesItem: (error) => /^SQLITE_(TOOBIG|CONSTRAINT|MISMATCH|FULL)/.test(codeOf(error)),

    take: (scope, lane, request) => db.write(() => lease(db, [scope, 'ready', lane], request)),
    reclaim: (scope, request) => db.write(() => lease(db, [scope, 'running', ''], request)),
    dueLanes: (scope) =>
      db.read(() =>
        db.all<{ name: Tag }>('dueLanes', { scope, now: Date.now() }).map(({ name }) => name),
      ),
    prune: (scope, limit) => db.write(() => db.run('prune', [scope, Date.now(), limit])),

    async find(scope, key) {
      const [found] = await db.read(() => db.all<StoredRow & StoredContent>('find', [scope, key]));
      if (!found) return undefined;
      const row = rowOf(found);
      if (!row.hasContent) return row;
      return { ...row, content: { meta: found.meta, body: Buffer.from(found.body) } };
    },
    list: (scope, query) => db.read(() => list(db, scope, query)),
    count: (scope, tenant) => db.read(() => count(db, scope, tenant)),
    replay: (scope, key, lane) => db.write(() => replay(db, scope, key, lane)),
    discard: (scope, key) => db.write(() => discard(db, scope, key)),

    migrate: () => db.write(() => {}, true),
    warnings: () => db.read(() => warningsOf(db.database)),
  };
}
