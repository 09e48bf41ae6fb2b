import { WebhookError } from '../../errors.js';
import type { BatchOperations, Entry, Inserted, Lease, Renewal, Settlement } from '../backend.js';
import { bytesOf, pack, recordOf, type MemoryRecord } from './record.js';
import type { Space } from './space.js';
import { isAbsent, type Table } from './table.js';

function answerFor({ state, token, content }: MemoryRecord, bidder: string): Inserted {
  if (token === bidder && state === 'running') return 'leased';
  if (token === bidder && state === 'pending') return 'stored';
  return state === 'running' && !content ? 'in_progress' : 'duplicate';
}

const runsUnder = (record: MemoryRecord | undefined, { token }: Lease): record is MemoryRecord =>
  record?.state === 'running' && record.token === token;

const full = (): WebhookError =>
  new WebhookError('store_unavailable', 'The memory store has no room for this event', {
    hint: 'Only done events are evicted. Replay or discard dead ones, raise maxEvents or maxBytes, or use a durable store.',
  });

function insert(space: Space, table: Table, entry: Entry): Inserted {
  const now = Date.now();
  const known = table.records.get(entry.key);
  if (known && !isAbsent(known, now)) return answerFor(known, entry.token);
  if (known) table.delete(known);
  if (!space.makeRoom(1, bytesOf(entry), now)) throw full();

  const record = recordOf(entry);
  table.add(record);
  if (entry.content && (entry.leaseMs <= 0 || record.previous)) {
    table.place(record, 'pending', now, 0);
    return 'stored';
  }
  record.attempts = 1;
  table.place(record, 'running', now, entry.leaseMs);
  return 'leased';
}

function renew(table: Table, renewal: Renewal): boolean {
  const record = table.records.get(renewal.key);
  if (!runsUnder(record, renewal)) return false;
  table.lift(record);
  table.place(record, 'running', Date.now(), renewal.leaseMs);
  return true;
}

/** Never refused for want of room, since the event would then run again. */
function settle(space: Space, table: Table, settlement: Settlement): boolean {
  const record = table.records.get(settlement.key);
  if (record?.state === 'done') {
    return settlement.to === 'done' && record.token === settlement.token;
  }
  if (!runsUnder(record, settlement)) return false;
  if (settlement.to === 'released') {
    if (!record.content) table.delete(record);
    return !record.content;
  }
  if (settlement.to !== 'done' && !record.content) return false;

  const now = Date.now();
  table.lift(record);
  record.history = settlement.history ?? record.history;
  if (settlement.to === 'done') {
    const { keep, content } = settlement;
    if (!keep) record.content = undefined;
    else if (content && !record.content) record.content = pack(content);
    if (!space.makeRoom(0, bytesOf(record), now)) record.content = undefined;
    table.place(record, 'done', now, settlement.retentionMs);
    return true;
  }
  record.token = undefined;
  if (settlement.to === 'pending') {
    record.lane = settlement.lane;
    if (settlement.refund) record.attempts--;
  }
  table.place(record, settlement.to, now, settlement.to === 'pending' ? settlement.delayMs : 0);
  space.makeRoom(0, 0, now);
  return true;
}

/** Batches save no round trip here, but they let a turn's answers go out together, which is cheaper. */
export function batchOperations(space: Space): BatchOperations {
  return {
    insert: async (scope, entries) =>
      entries.map((entry) => insert(space, space.table(scope), entry)),
    renew: async (scope, renewals) => renewals.map((renewal) => renew(space.table(scope), renewal)),
    settle: async (scope, settlements) =>
      settlements.map((settlement) => settle(space, space.table(scope), settlement)),
    // One event found no room. Those before it are in, and repeating them changes nothing.
    blamesItem: () => true,
  };
}
