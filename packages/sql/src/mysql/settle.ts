// Ending leases.
import {
  isRepeat,
  settled,
  type Label,
  type Settled,
  type Settlement,
} from '@tmailr-webhook/core/internal';
import { FILES } from './files.generated.js';
import { leaseParts, statementsOf } from './literals.js';
import { withOrdersOf } from './order.js';
import { lockKeys, write, type Write } from './records.js';
import type { Session } from './session.js';

const SQL = statementsOf<'finish'>(FILES.settle);

const isPlainDone = (one: Settlement): one is Settlement & { to: 'done' } =>
  one.to === 'done' && one.keep && !one.content && !one.ifLapsed;

export async function settle(
  session: Session,
  scope: Label,
  settlements: Settlement[],
): Promise<Settled[]> {
  if (settlements.length === 0) return [];
  // Under default options nearly every batch is like this, and takes one statement in place of eight,
  // which made receiving 15% quicker in interleaved runs.
  // Going on after a shortfall is safe, because `done` counts as applied again.
  if (settlements.every(isPlainDone)) {
    const parts = leaseParts(scope, settlements, ({ retentionMs }) => retentionMs);
    const finished = await session.run(SQL.finish, parts);
    if (finished === settlements.length) return settlements.map(() => ({ applied: true }));
  }
  return withOrdersOf(session, scope, settlements, async (keys) => {
    const records = await lockKeys(session, scope, settlements);
    const writes = new Map<Settlement, Write>();
    for (const settlement of settlements) {
      const before = records.get(settlement.key);
      const versions = keys.versionsOf(before?.order ?? '');
      const transition = before && settled(before, settlement, versions, before.now);
      if (!transition) continue;
      const content = settlement.to === 'done' ? settlement.content : undefined;
      const { history } = settlement;
      writes.set(settlement, { before, record: transition.record, history, content });
      keys.note(before.order, transition);
    }
    await write(session, scope, [...writes.values()]);
    const queues = await keys.moveOn();

    return settlements.map((settlement) => {
      const before = writes.get(settlement)?.before;
      if (!before) return { applied: isRepeat(records.get(settlement.key), settlement) };
      const next = queues.get(before.order);
      return next === undefined ? { applied: true } : { applied: true, next };
    });
  });
}
