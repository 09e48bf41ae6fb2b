import type { QueueOperations, Taken, TakeRequest } from '../backend.js';
import type { Heap } from './heap.js';
import { rowOf, unpack, type MemoryRecord, type Packed } from './record.js';
import type { Space } from './space.js';
import { isAbsent, type Table } from './table.js';

function lease(table: Table, from: Heap | undefined, request: TakeRequest): Taken[] {
  const now = Date.now();
  const records: MemoryRecord[] = [];
  for (let record; records.length < request.limit && (record = from?.ripe(now));) {
    table.lift(record);
    records.push(record);
  }
  return records.map((record) => {
    if (record.state === 'pending') record.attempts++;
    record.token = request.token;
    table.place(record, 'running', now, request.leaseMs);
    const { key, summary, attempts, history } = record;
    return { key, summary, attempts, history, content: unpack(record.content as Packed) };
  });
}

export function queueOperations(space: Space): QueueOperations {
  return {
    async take(scope, lane, request) {
      const table = space.table(scope);
      return lease(table, table.lanes.get(lane), request);
    },

    async reclaim(scope, request) {
      const table = space.table(scope);
      return lease(table, table.leases, request);
    },

    async dueLanes(scope) {
      const now = Date.now();
      return [...space.table(scope).lanes].filter(([, due]) => due.ripe(now)).map(([lane]) => lane);
    },

    async prune(scope, limit) {
      const now = Date.now();
      const table = space.table(scope);
      let pruned = 0;
      for (let record; pruned < limit && (record = table.anyAbsent(now)); pruned++) {
        table.delete(record);
      }
      return pruned;
    },

    async find(scope, key) {
      const record = space.table(scope).records.get(key);
      return record && { ...rowOf(record), content: record.content && unpack(record.content) };
    },

    list: async (scope, query) => space.table(scope).journal.page(query),

    count: async (scope, tenant) => space.table(scope).count(tenant),

    async replay(scope, key, lane) {
      const now = Date.now();
      const table = space.table(scope);
      const record = table.records.get(key);
      const finished = record?.state === 'dead' || record?.state === 'done';
      if (!finished || !record.content || isAbsent(record, now)) return false;
      table.delete(record);
      Object.assign(record, { lane, attempts: 0, token: undefined });
      table.add(record);
      table.place(record, 'pending', now, 0);
      return true;
    },

    async discard(scope, key) {
      const table = space.table(scope);
      const record = table.records.get(key);
      if (!record || record.state === 'running') return false;
      table.delete(record);
      return true;
    },

    migrate: async () => {},
    warnings: async () => [],
  };
}
