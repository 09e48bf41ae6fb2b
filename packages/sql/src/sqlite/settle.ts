import {
  isRepeat,
  type Label,
  type Settled,
  settled,
  type Settlement,
} from '@tmailr-webhook/core/internal';
import { namedStatements } from '../shared/migrations.js';
import { sizeOf, wholeMs } from '../shared/records.js';
import type { Connection } from './connection.js';
import { FILES } from './files.generated.js';
import { advance, versionsOf } from './order.js';
import { addContent, type Found, read, write } from './record.js';

const SQL = namedStatements<'finish'>(FILES.settle);

type Done = Extract<Settlement, { to: 'done' }>;

const isPlainSuccess = (one: Settlement): one is Done =>
  one.to === 'done' && one.history === undefined && !one.content && !one.ifLapsed;

/**
 * Most events succeed at once, have no order key and end alike. One statement finishes those, unread,
 * and this gives their keys. Without it, receiving was 6% slower in interleaved runs.
 */
function finishAlike(db: Connection, scope: Label, settlements: Settlement[]): Set<string> {
  const first = settlements.find(isPlainSuccess);
  if (!first) return new Set();
  const { retentionMs, keep } = first;
  const leases = settlements
    .filter((one) => isPlainSuccess(one) && one.retentionMs === retentionMs && one.keep === keep)
    .map(({ key, token }) => `${JSON.stringify(key)}:${JSON.stringify(token)}`);
  const now = Date.now();
  const due = now + wholeMs(retentionMs);
  const values = { scope, leases: `{${leases.join()}}`, due, now, keep: Number(keep) };
  return new Set(db.all<{ event_key: string }>(SQL.finish, values).map((row) => row.event_key));
}

function settleOne(db: Connection, scope: Label, found: Found, settlement: Settlement): Settled {
  const now = Date.now();
  const key = { scope, order: found.order, now };
  const transition = settled(found, settlement, versionsOf(db, key), now);
  if (!transition) return { applied: isRepeat(found, settlement) };

  const { record, versions } = transition;
  const { seq } = found;
  const isGained = settlement.to === 'done' && !found.hasContent && record?.hasContent;
  const content = isGained ? settlement.content : undefined;
  write(db, record, { seq, size: found.size || sizeOf(content), history: settlement.history }, now);
  if (content) addContent(db, seq, content);
  const next = advance(db, key, versions);
  return next === undefined ? { applied: true } : { applied: true, next };
}

/** One read serves the rest of the batch, since no settlement changes another running record. */
export function settle(db: Connection, scope: Label, settlements: Settlement[]): Settled[] {
  const finished = finishAlike(db, scope, settlements);
  const rest = settlements.map(({ key }) => key).filter((key) => !finished.has(key));
  const records = rest.length > 0 ? read(db, scope, rest) : [];
  let next = 0;
  return settlements.map((settlement) => {
    if (finished.has(settlement.key)) return { applied: true };
    const found = records[next++];
    return found ? settleOne(db, scope, found, settlement) : { applied: false };
  });
}
