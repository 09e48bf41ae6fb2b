// Order keys and their versions. Each function runs inside a write transaction.
import type { Entry, Label, QueueName } from '@tmailr-webhook/core/internal';
import { namedStatements } from '../shared/migrations.js';
import { wholeMs, type Integer, type Phase } from '../shared/records.js';
import type { Connection } from './connection.js';
import { FILES } from './files.generated.js';

const SQL = namedStatements<
  'first' | 'promote' | 'highest' | 'keepVersion' | 'expireVersion' | 'hurrySuperseded'
>(FILES.order);

export interface OrderKey {
  scope: Label;
  order: Label;
  now: number;
}

const firstOf = (db: Connection, key: OrderKey) =>
  db.all<{ seq: Integer; phase: Phase }>(SQL.first, key)[0];

/** Makes room for a record that is about to be inserted or replayed, and says where it stands. */
export function joinOrder(
  db: Connection,
  key: OrderKey,
  given?: Entry['version'],
): { blocked?: boolean; superseded?: boolean; version?: number } {
  if (key.order === '') return {};
  const first = firstOf(db, key);
  const before = db.all<{ highest: number }>(SQL.highest, key)[0]?.highest ?? -Infinity;
  const arrival = key.now > before ? key.now : before + 0.001;
  const version = given === 'arrival' ? arrival : given;
  const highest = Math.max(before, version ?? before);
  if (highest > -Infinity) db.run(SQL.keepVersion, { ...key, highest });
  if (first && highest > before) hurryIfSuperseded(db, first.seq, key.now);
  return { blocked: !!first, superseded: version !== undefined && version < highest, version };
}

/** A retry that will only be skipped has nothing to wait for. */
export function hurryIfSuperseded(db: Connection, seq: Integer, now: number): void {
  db.run(SQL.hurrySuperseded, { seq, now });
}

/** Call it after a record is done, dead, discarded or redacted. Gives the queue of one now due. */
export function leaveOrder(db: Connection, key: OrderKey, keptMs: number): QueueName | undefined {
  if (key.order === '') return undefined;
  const first = firstOf(db, key);
  if (!first) db.run(SQL.expireVersion, { ...key, expiresAt: key.now + wholeMs(keptMs) });
  if (first?.phase !== 'blocked') return undefined;
  return db.all<{ queue: QueueName }>(SQL.promote, { ...key, seq: first.seq })[0]?.queue;
}
