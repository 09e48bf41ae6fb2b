import type {
  Backend,
  Backlog,
  Content,
  Counter,
  CountersBackend,
  Label,
  LogBackend,
  QueueReads,
  ValuesBackend,
} from '@tmailr-webhook/core/internal';
import { poolWarnings } from '../shared/pool.js';
import {
  countsOf,
  groupOf,
  pageOf,
  phasesOf,
  rangeOf,
  rowOf,
  takenOf,
  wholeMs,
  type StoredGroup,
  type StoredRow,
  type StoredTaken,
  type Tally,
} from '../shared/records.js';
import { queueWrites } from './batches.js';
import { INSPECT, type Server } from './server.js';
import { blamesItem } from './session.js';
import { signalsOn } from './signals.js';
import { transactionsOn } from './transaction.js';

interface StoredContent {
  meta: string;
  body: string;
}

const contentOf = ({ meta, body }: StoredContent): Content => ({
  meta,
  body: Buffer.from(body, 'base64'),
});

function queueReads(server: Server): QueueReads {
  return {
    async take(scope, { queues, token, leaseMs, maxBytes }) {
      const wanted = [queues.map(({ queue }) => queue), queues.map(({ limit }) => limit)];
      const values = [scope, ...wanted, token, wholeMs(leaseMs), maxBytes];
      const rows = await server.call<StoredTaken & StoredContent>('take', ...values);
      return rows.map((row) => takenOf(row, contentOf(row)));
    },
    poll: async (scope) => (await server.call('poll', scope))[0] as Backlog,
    async lapsed(scope, of, limit) {
      const state = of === 'jobs' ? 'running' : 'claimed';
      const rows = await server.call<StoredRow & { token: string }>('lapsed', scope, state, limit);
      return rows.map((row) => ({ ...rowOf(row), token: row.token }));
    },
  };
}

function recordsOn(server: Server): LogBackend {
  return {
    async find(scope, keys, withContent) {
      const rows = await server.call<StoredRow & StoredContent>('find', scope, keys, withContent);
      const found = new Map(rows.map((row) => [row.event_key, row]));
      return keys.map((key) => {
        const row = found.get(key);
        return row && { ...rowOf(row), ...(row.meta !== null && { content: contentOf(row) }) };
      });
    },
    async list(scope, query) {
      const { state, type, tenant, tag, error, oldestFirst, limit } = query;
      const { above, below } = rangeOf(query);
      const filters = [phasesOf(state), type, tenant, tag, error];
      const range = [above.receivedAt, above.seq, below.receivedAt, below.seq].map(bounded);
      const values = [scope, ...filters, ...range, oldestFirst, limit + 1];
      return pageOf(await server.call<StoredRow>('list', ...values), query);
    },
    count: async (scope, tenant) => countsOf(await server.call<Tally>('count', scope, tenant)),
    groups: async (scope, { by, tenant, limit }) =>
      (await server.call<StoredGroup>('groups', scope, by, tenant, limit)).map(groupOf),
    change(scope, changes) {
      const rows = changes.map((change) => ({
        ...change,
        states: phasesOf(change.state),
        retention: 'retentionMs' in change ? wholeMs(change.retentionMs) : undefined,
      }));
      return server.call<boolean>('change', scope, JSON.stringify(rows));
    },
    scopes: () => server.call<Label>('scopes'),
  };
}

/** A bound on whole milliseconds, as a `bigint` can hold it. */
const bounded = (ms: number): number => Math.max(Math.min(Math.ceil(ms), 2 ** 53), -(2 ** 53));

function valuesOn(server: Server): ValuesBackend {
  return {
    async read(scope, set, keys) {
      const rows = await server.call('read_values', scope, set, keys);
      const [{ now, values }] = rows as [{ now: number; values: [Label, string][] }];
      return { now, values: new Map(values) };
    },
    async swap(scope, set, swaps) {
      const rows = swaps.map(({ ttlMs, ...swap }) => ({ ...swap, ttl: ttlMs && wholeMs(ttlMs) }));
      const applied = new Set(await server.call<Label>('swap', scope, set, JSON.stringify(rows)));
      return swaps.map(({ key }) => applied.has(key));
    },
  };
}

function countersOn(server: Server): CountersBackend {
  return {
    async add(scope, counters, retentionMs) {
      await server.call('add_counters', scope, JSON.stringify(counters), wholeMs(retentionMs));
    },
    read: (scope, series, since, until) =>
      server.call<Counter>('read_counters', scope, series, bounded(since), bounded(until)),
  };
}

async function warningsOf(server: Server): Promise<string[]> {
  const values = [(await server.ready()).schema, server.schema.tables];
  const exposed = await server.json<{ tables: string; roles: string }>(INSPECT.exposed, values);
  return [
    ...(await server.json<string>(INSPECT.risks)),
    ...exposed.map(
      ({ tables, roles }) =>
        `The store's tables are open to ${roles}, which could read payloads or insert an event ` +
        `that runs as verified. Unless that is meant, run: REVOKE ALL ON ${tables} FROM ${roles};`,
    ),
    ...poolWarnings(server.pool.options.max),
  ];
}

/** A client works out where it would connect to when it is made. */
function locationOf({ pool, options }: Server): string | undefined {
  try {
    const { host, port, database, connectionParameters } = new pool.Client(pool.options);
    const path = /search_path=\S+/.exec(connectionParameters?.options ?? '')?.[0] ?? '';
    return `postgres ${host}:${port}/${database} ${path} ${options.table.replace(/^public\./, '')}`;
  } catch {
    // The first call will report what is wrong with the pool's options.
    return undefined;
  }
}

export function postgresBackend(server: Server): Backend {
  return {
    queue: { ...queueWrites(server), ...queueReads(server) },
    records: recordsOn(server),
    values: valuesOn(server),
    counters: countersOn(server),
    signals: signalsOn(server),
    transactions: transactionsOn(server),
    location: locationOf(server),
    prune: async (scope, limit) => (await server.call('prune', scope, limit))[0] as number,
    blamesItem,
    migrate: () => server.migrate(),
    warnings: () => warningsOf(server),
  };
}
