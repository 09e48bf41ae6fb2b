// Carries out a POST, and leads to a page that says what became of it.
import { setTimeout as sleep } from 'node:timers/promises';
import {
  type Address,
  type BulkChange,
  type Change,
  type EventChange,
  isOfEvent,
  link,
} from './address.js';
import { BULK, changeAll, isPinned } from './bulk.js';
import { findEvent } from './find.js';
import { type Notice, noticeFor } from './notices.js';
import { mayLift, type PauseSet, pauseReference, pauseSets } from './pauses.js';
import { badAddress, forbidden, noWorker, Problem, redirect, type Reply } from './reply.js';
import { type Report, STORE_TIMEOUT_MS } from './source.js';
import type { Visit } from './visit.js';

const BULK_NOTICES = {
  replayAll: { some: 'replayed-many', none: 'none-replayed' },
  discardAll: { some: 'discarded-many', none: 'none-discarded' },
  runNow: { some: 'made-due', none: 'none-waiting' },
  redact: { some: 'redacted', none: 'not-redacted' },
} as const;

/** A try by hand must not use up the schedule, or a few clicks would leave an event dead. */
const EXTRA_TRY = { countsAsAttempt: false };

const tell = (address: Address, notice: Notice, ...counts: number[]): Reply =>
  redirect(link({ ...address, notice: noticeFor(notice, counts) }));

/** The page to go back to. From the page of groups, that drops the filter that chose one group. */
export function backFrom({ filter, here }: Visit): Address {
  const { source, by, tenant } = filter;
  if (here.event !== undefined) return here;
  if (by) return { source, by, tenant: by === 'tenant' ? undefined : tenant };
  return { ...filter, cursor: undefined };
}

/** `report` hears of a failure that comes after the answer. */
export function applyChange(visit: Visit, change: Change, report: Report): Promise<Reply> {
  if (change === 'pause') return pause(visit);
  if (change === 'resume') return resume(visit);
  if (change === 'catch-up') return catchUp(visit, report);
  return isOfEvent(change) ? changeEvent(visit, change) : changeMany(visit, change, report);
}

/** The work's result, or `undefined` if it is too slow to keep a browser waiting. It then goes on. */
async function ifQuick<T>(work: Promise<T>, report: Report): Promise<T | undefined> {
  const result = await Promise.race([work, sleep(STORE_TIMEOUT_MS, undefined, { ref: false })]);
  if (result === undefined) work.catch(report);
  return result;
}

async function changeEvent(visit: Visit, change: EventChange): Promise<Reply> {
  const { source, filter, here, address, viewer } = visit;
  const { log } = source;
  const { id, tenant, state, revision } = await findEvent(visit);
  // A second click, or a stale page, must not act on an event that has changed since.
  const seen = { tenant, revision: address.revision ?? revision, actor: viewer.actor };
  if (change === 'discard') {
    return (await log.discard(id, seen)) ? tell(filter, 'discarded') : tell(here, 'not-discarded');
  }
  if (change === 'redact') {
    return tell(here, (await log.redactEvent(id, seen)) ? 'redacted' : 'not-redacted', 1);
  }
  if (change === 'retry') {
    const isDue = await log.runEventNow(id, { ...seen, ...EXTRA_TRY });
    return tell(here, isDue ? 'retried' : 'not-retried');
  }
  if (!visit.hasWorkers) throw noWorker();
  // `replay` is the button of a dead event, which asks no question. Any other's is `rerun`, which does.
  const isAsShown = (change === 'replay') === (state === 'dead');
  return tell(here, isAsShown && (await log.replay(id, seen)) ? 'replayed' : 'not-replayed');
}

async function changeMany(visit: Visit, change: BulkChange, report: Report): Promise<Reply> {
  const { address, viewer } = visit;
  const asOf = isPinned(change) && address.asOf && new Date(Number(address.asOf));
  const how = {
    actor: viewer.actor,
    ...(asOf && { asOf }),
    ...(change === 'run-now' && EXTRA_TRY),
  };
  const result = await ifQuick(changeAll(visit, change, how), report);
  const back = backFrom(visit);
  if (!result) return tell(back, 'under-way');
  const { changed, skipped } = result;
  if (skipped > 0) return tell(back, 'partly-redacted', changed, skipped);
  const { some, none } = BULK_NOTICES[BULK[change].method];
  if (changed > 0) return tell(back, some, changed);
  return tell(back, change === 'run-now' && (await hasEndedHold(visit)) ? 'hold-ended' : none);
}

/** "Retry now" also lifts an endpoint's Retry-After hold, which the log does not count as a change. */
async function hasEndedHold({ pauses, source }: Visit): Promise<boolean> {
  const before = pauses.filter(({ by }) => by === 'hold');
  if (before.length === 0) return false;
  const after = (await source.log.paused()).filter(({ by }) => by === 'hold');
  return before.some(({ tenant }) => !after.some((it) => it.tenant === tenant));
}

/** The filter's type or, on an event's page, that event's. So a type that no URL can hold can be paused. */
export async function typeToPause(visit: Visit): Promise<string | undefined> {
  const { address, filter } = visit;
  const type = address.event === undefined ? filter.type : (await findEvent(visit)).type;
  if (!/(^|\.)\*$/.test(type ?? '')) return type;
  const advice = 'A pause names one whole type. Pause each of the types, or everything.';
  throw new Problem(400, 'A pattern cannot be paused', advice);
}

async function pause(visit: Visit): Promise<Reply> {
  const { log, viewer } = visit;
  const type = await typeToPause(visit);
  await log.pause({ type, by: viewer.tenants && 'tenant', actor: viewer.actor });
  return tell(backFrom(visit), 'paused');
}

async function resume(visit: Visit): Promise<Reply> {
  const { source, pauses, here, address, viewer } = visit;
  const sets = [...pauseSets(visit), ...pauses.map((pause): PauseSet => [pause])];
  const set = sets.find((it) => pauseReference(it) === address.pause);
  if (set && !mayLift(visit, set)) throw forbidden();
  const { actor } = viewer;
  const lifted = await Promise.all(set?.map((it) => source.log.resume({ ...it, actor })) ?? []);
  return tell(here, lifted.includes(true) ? 'resumed' : 'not-paused');
}

async function catchUp({ source, filter }: Visit, report: Report): Promise<Reply> {
  if (!source.catchUp) throw badAddress('change');
  const swept = await ifQuick(source.catchUp(), report);
  return swept ? tell(filter, 'caught-up', swept.found, swept.missed) : tell(filter, 'under-way');
}
