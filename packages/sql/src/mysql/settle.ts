import type { Label, Settled, Settlement } from '@tmailr-webhook/core/internal';
import { isLeased, outcomeOf, sizeOf, type Outcome, type Phase } from '../shared/records.js';
import { FILES } from './files.generated.js';
import {
  after,
  bytes,
  each,
  historyOf,
  keyList,
  NOW,
  orNull,
  owned,
  statementsOf,
  text,
} from './literals.js';
import { expireHighest, superseded, unblock, withOrdersOf } from './order.js';
import type { Session } from './session.js';

const SQL = statementsOf<'lock' | 'done' | 'unfinished' | 'released'>(FILES.settle);

type Ending = Outcome & Pick<Settlement, 'key' | 'token' | 'history' | 'ifLapsed'>;

/** A record that has the settlement's token. */
interface Found {
  event_key: string;
  phase: Phase;
  passed: string | null;
  order_key: Label | null;
  superseded: string;
}

function applies({ phase, ifLapsed }: Ending, found: Found): boolean {
  if (!isLeased(found.phase) || (ifLapsed && found.passed !== '1')) return false;
  return phase === 'done' || found.phase === (phase === 'released' ? 'claimed' : 'running');
}

/** Gives the number that it finished. Unless `ordersLocked`, it leaves ordered records alone. */
async function finish(session: Session, scope: Label, endings: Ending[], ordersLocked: boolean) {
  if (endings.length === 0) return 0;
  return session.run(SQL.done, {
    owned: owned(scope, endings),
    ordersLocked: String(ordersLocked),
    due: each(endings, ({ afterMs }) => after(afterMs)),
    history: historyOf(endings),
    keep: each(endings, ({ keep }) => keep),
    size: each(endings, ({ content }) => sizeOf(content) || 'NULL'),
    meta: each(endings, ({ content }) => orNull(content?.meta, text)),
    body: each(endings, ({ content }) => orNull(content?.body, bytes)),
  });
}

async function leaveUnfinished(session: Session, scope: Label, endings: Ending[]): Promise<void> {
  if (endings.length === 0) return;
  await session.run(SQL.unfinished, {
    owned: owned(scope, endings),
    phase: each(endings, ({ phase }) => `'${phase}'`),
    due: each(endings, ({ phase, afterMs }) => (phase === 'dead' ? 'NULL' : after(afterMs))),
    finishedAt: each(endings, ({ phase }) => (phase === 'dead' ? NOW : 'NULL')),
    queue: each(endings, ({ queue }) => text(queue)),
    history: historyOf(endings),
    refund: each(endings, ({ refund }) => refund),
    error: each(endings, ({ error }) => orNull(error, text)),
    failedAt: each(endings, ({ error }) => orNull(error, () => NOW)),
  });
}

/** In a transaction that has locked the order keys. */
async function settleLocked(session: Session, scope: Label, endings: Ending[]): Promise<Settled[]> {
  const rows = await session.rows<Found>(SQL.lock, {
    owned: owned(scope, endings),
    superseded: superseded(session),
  });
  const found = new Map(rows.map((row) => [row.event_key, row]));
  const applied = endings.flatMap((ending) => {
    const row = found.get(ending.key);
    if (!row || !applies(ending, row)) return [];
    const afterMs = ending.phase === 'ready' && row.superseded === '1' ? 0 : ending.afterMs;
    return { ...ending, afterMs, order: row.order_key ?? '' };
  });
  const to = (...phases: Ending['phase'][]) => applied.filter((one) => phases.includes(one.phase));

  await finish(session, scope, to('done'), true);
  await leaveUnfinished(session, scope, to('ready', 'dead'));
  const keys = keyList(to('released'));
  if (keys) await session.run(SQL.released, { scope: text(scope), keys });

  const ahead = to('done', 'dead').filter(({ order }) => order);
  const orders = ahead.map(({ order }) => order);
  const queues = await unblock(session, scope, orders);
  const leavers = ahead.flatMap(({ phase, order, afterMs }) =>
    phase === 'done' && !queues.has(order) ? { order, retentionMs: afterMs } : [],
  );
  await expireHighest(session, scope, leavers);

  const results = new Map<string, Settled>();
  for (const { key, order } of applied) {
    const next = queues.get(order);
    results.set(key, next === undefined ? { applied: true } : { applied: true, next });
  }
  return endings.map(
    ({ key, phase }) =>
      results.get(key) ?? { applied: phase === 'done' && found.get(key)?.phase === 'done' },
  );
}

export async function settle(
  session: Session,
  scope: Label,
  settlements: Settlement[],
): Promise<Settled[]> {
  const endings = settlements.map((settlement): Ending => {
    const { key, token, history, ifLapsed } = settlement;
    return { key, token, history, ifLapsed, ...outcomeOf(settlement) };
  });
  // The usual batch is all done and has no order keys: one statement. Going on after a shortfall
  // is safe, because `done` counts as applied again.
  if (endings.every(({ phase, ifLapsed }) => phase === 'done' && !ifLapsed)) {
    const finished = await finish(session, scope, endings, false);
    if (finished === endings.length) return endings.map(() => ({ applied: true }));
  }
  return withOrdersOf(session, scope, endings, () => settleLocked(session, scope, endings));
}
