import {
  type Counts,
  type GroupQuery,
  type GroupRow,
  type Label,
  type LogBackend,
} from '@tmailr-webhook/core/internal';
import type { Keyspace } from './keyspace.js';
import type { Replicas } from './replicas.js';
import { SCRIPTS } from './scripts.js';
import { decodeContent, decodeRow, parse, type Parts, type RowReply } from './wire.js';

/** The records of one state that share `TENANT TYPE ERROR`. The error is `!` if they have none. */
type Tally = [
  labels: string,
  count: number,
  sample: string,
  dueAt: number | false,
  firstFailedAt?: number,
  lastFailedAt?: number,
];

const INDEXED = ['pending', 'dead'] as const;
type NotDone = (typeof INDEXED)[number] | 'running';

const worstFirst = (a: GroupRow, b: GroupRow) =>
  b.failing - a.failing || b.pending - a.pending || (a.label < b.label ? -1 : 1);

/** Redis tallies a page at a time, and serves other clients while the sums are made here. */
async function sumTallies(
  keyspace: Keyspace,
  scope: Label,
  query: GroupQuery,
  running: Tally[],
  countsOnly?: true,
): Promise<GroupRow[]> {
  const rows = new Map<Label, GroupRow>();
  const lastFailures = new Map<Label, number>();

  function add(state: NotDone, tally: Tally) {
    const [labels, count, sample, dueAt, firstFailedAt, lastFailedAt = -1] = tally;
    const [tenant, type, error] = labels.split(' ') as [Label, Label, Label];
    const label = { tenant, type, error }[query.by];
    if (label === '!' || label === '*') return;
    let row = rows.get(label);
    if (!row)
      rows.set(label, (row = { label, pending: 0, running: 0, dead: 0, failing: 0, sample }));
    row[state] += count;
    if (error !== '!') row.failing += count;
    if (dueAt !== false) row.dueAt = Math.min(dueAt, row.dueAt ?? Infinity);
    if (firstFailedAt === undefined) return;
    row.failingSince = Math.min(firstFailedAt, row.failingSince ?? Infinity);
    if (lastFailedAt > (lastFailures.get(label) ?? -1)) {
      lastFailures.set(label, lastFailedAt);
      row.sample = sample;
    }
  }

  async function read(state: NotDone, tenant?: Label) {
    const request = { state, tenant, countsOnly };
    for await (const page of keyspace.pages<Tally>(SCRIPTS.groups, scope, request)) {
      for (const tally of page) add(state, tally);
    }
  }

  // `*` sums all the tenants, so only a question about them has to read each.
  const tenants = query.tenant !== undefined || query.by === 'tenant' ? [query.tenant] : ['', '*'];
  await Promise.all(INDEXED.flatMap((state) => tenants.map((tenant) => read(state, tenant))));
  const prefix = query.tenant === undefined ? '' : `${query.tenant} `;
  for (const tally of running) if (tally[0].startsWith(prefix)) add('running', tally);
  return [...rows.values()].sort(worstFirst).slice(0, query.limit);
}

/** Tenants may be many, so they are ranked by their counts, and only the worst are read in full. */
async function groups(keyspace: Keyspace, scope: Label, query: GroupQuery): Promise<GroupRow[]> {
  const request = { state: 'running', tenant: query.tenant };
  const [found] = await keyspace.run<Parts>(SCRIPTS.groups, scope, { request });
  const running = parse<Tally[]>(found);
  if (query.by !== 'tenant' || query.tenant !== undefined)
    return sumTallies(keyspace, scope, query, running);
  const worst = await sumTallies(keyspace, scope, query, running, true);
  const rows = worst.map(({ label: tenant }) =>
    sumTallies(keyspace, scope, { ...query, tenant }, running),
  );
  return (await Promise.all(rows)).flat().sort(worstFirst);
}

export function redisLog(
  keyspace: Keyspace,
  replicas: Replicas,
  maxKeptBytes?: number,
): LogBackend {
  const count = (scope: Label, tenant?: Label) =>
    keyspace.json<Counts>(SCRIPTS.count, scope, { request: { tenant } });

  return {
    async find(scope, keys, withContent) {
      const found: Awaited<ReturnType<LogBackend['find']>> = [];
      // A script stops early once its reply is large.
      while (found.length < keys.length) {
        const request = { keys: keys.slice(found.length), withContent };
        const [rows, ...contents] = await keyspace.run<Parts>(SCRIPTS.find, scope, { request });
        for (const [i, reply] of parse<(RowReply | false)[]>(rows).entries()) {
          const row = reply ? decodeRow(reply) : undefined;
          const content = contents[i];
          found.push(row && content?.length ? { ...row, content: decodeContent(content) } : row);
        }
      }
      return found;
    },

    async list(scope, query) {
      const after = query.after && { receivedAt: query.after.receivedAt, seq: query.after.seq };
      const request = { ...query, after };
      const [found, time, seq] = await keyspace.run<Parts>(SCRIPTS.list, scope, { request });
      const rows = parse<RowReply[]>(found).map(decodeRow);
      return time && seq ? { rows, next: { receivedAt: parse(time), seq: parse(seq) } } : { rows };
    },

    count,
    groups: (scope, query) => groups(keyspace, scope, query),

    change: (scope, changes) =>
      replicas.write(SCRIPTS.change, scope, { request: { changes, maxKeptBytes } }),

    async scopes() {
      const listed = await keyspace.scopes();
      const counts = await Promise.all(listed.map((scope) => count(scope)));
      return listed.filter((_, i) => Object.values(counts[i]!).some(Boolean)).sort();
    },
  };
}
