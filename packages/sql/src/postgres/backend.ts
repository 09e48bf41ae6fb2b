import type { Backend, Content, Tag, TakeRequest } from '@tmailr-webhook/core/internal';
import { poolWarnings } from '../shared/pool.js';
import {
  countsOf,
  pageOf,
  phasesOf,
  rangeOf,
  rowOf,
  takenOf,
  wholeMs,
  type Phase,
  type StoredRow,
  type Tally,
} from '../shared/records.js';
import { insert, settleValues, type Settled } from './batches.js';
import { ofTenant, ROW } from './read-functions.js';
import type { Server } from './server.js';
import { blamesItem } from './session.js';

type FullRow = StoredRow & { meta: string; body: string };

const contentOf = ({ meta, body }: FullRow): Content => ({
  meta,
  body: Buffer.from(body, 'base64'),
});

const RISKS = `
  SELECT to_json(risk)::text FROM (VALUES
    (current_setting('synchronous_commit') = 'off',
      'PostgreSQL has synchronous_commit=off: a crash can lose acknowledged events.'),
    (current_setting('fsync') = 'off',
      'PostgreSQL has fsync=off: a power cut can lose acknowledged events.'),
    (current_setting('autovacuum') = 'off',
      'PostgreSQL has autovacuum=off: the events table will grow and slow down.'),
    (current_setting('server_encoding') NOT IN ('UTF8', 'SQL_ASCII'),
      'The database is not UTF8: an event whose id or headers it cannot encode is refused.')
  ) AS risks (applies, risk) WHERE applies`;

export function postgresBackend(server: Server): Backend {
  const { events, prefix } = server.names;

  function call<Row>(name: string, ...values: unknown[]): Promise<Row[]> {
    const parameters = values.map((_, index) => `$${index + 1}`).join(', ');
    return server.json<Row>(`SELECT ${prefix}_${name}(${parameters})`, values);
  }

  async function lease(scope: Tag, phase: Phase, lane: Tag, request: TakeRequest) {
    const { token, leaseMs, limit } = request;
    const rows = await call<FullRow>('lease', scope, phase, lane, token, wholeMs(leaseMs), limit);
    return rows.map((row) => takenOf(row, contentOf(row)));
  }

  return {
    insert: (scope, entries) => insert(server, prefix, scope, entries),
    async settle(scope, settlements) {
      const [answer] = await call<Settled>('settle', ...settleValues(scope, settlements));
      const settled = new Set(answer?.applied.concat(answer.done));
      return settlements.map(({ key }) => settled.has(key));
    },
    renew(scope, renewals) {
      const rows = renewals.map(({ key, token, leaseMs }) => ({
        key,
        token,
        lease: wholeMs(leaseMs),
      }));
      return call<boolean>('renew', scope, JSON.stringify(rows));
    },
    blamesItem,

    take: (scope, lane, request) => lease(scope, 'ready', lane, request),
    reclaim: (scope, request) => lease(scope, 'running', '', request),
    dueLanes: (scope) => call<Tag>('due_lanes', scope),
    prune: async (scope, limit) => (await call<number>('prune', scope, limit))[0] as number,

    async find(scope, key) {
      const [row] = await server.json<FullRow>(
        `SELECT to_json(found)::text FROM (
          SELECT ${ROW}, meta, encode(body, 'base64') AS body FROM ${events}
          WHERE scope = $1 AND event_key = $2
        ) found`,
        [scope, key],
      );
      return row && { ...rowOf(row), ...(row.has_content && { content: contentOf(row) }) };
    },
    async list(scope, query) {
      const { state, tenant, type, oldestFirst, limit } = query;
      const { above, below } = rangeOf(query);
      const values = [scope, phasesOf(state), tenant, type, above, below, limit + 1];
      return pageOf(await call<StoredRow>(oldestFirst ? 'oldest' : 'newest', ...values), limit);
    },
    count: async (scope, tenant) =>
      countsOf(
        await server.json<Tally>(
          `SELECT json_build_object('phase', phase, 'total', count(*))::text FROM ${events}
          WHERE scope = $1 AND ${ofTenant('$2::text')} GROUP BY phase`,
          [scope, tenant],
        ),
      ),
    replay: async (scope, key, lane) => (await call('replay', scope, key, lane))[0] === true,
    discard: async (scope, key) => (await call('discard', scope, key))[0] === true,

    migrate: () => server.setUp(true),
    warnings: async () => [
      ...(await server.json<string>(RISKS)),
      ...poolWarnings(server.pool.options.max),
    ],
  };
}
