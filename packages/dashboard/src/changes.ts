import { setTimeout as sleep } from 'node:timers/promises';
import {
  type Address,
  type BulkChange,
  type Change,
  type EventChange,
  isOfEvent,
  link,
} from './address.js';
import { findEvent } from './find.js';
import { type Notice, noticeFor } from './notices.js';
import { badAddress, forbidden } from './problem.js';
import { pauseReference } from './reference.js';
import { redirect, type Reply } from './reply.js';
import { STORE_TIMEOUT_MS } from './source.js';
import { mayLift, type Visit } from './visit.js';

type Report = (error: unknown) => void;

const BULK = {
  'replay-dead': { method: 'replayDead', some: 'replayed-dead', none: 'none-dead' },
  'run-now': { method: 'runNow', some: 'made-due', none: 'none-waiting' },
  'redact-all': { method: 'redact', some: 'redacted', none: 'not-redacted' },
} as const;

const tell = (address: Address, notice: Notice, count?: number): Reply =>
  redirect(link({ ...address, notice: noticeFor(notice, count) }));

/** Where a change to many leads. On the page of groups, the filter only named one of the groups. */
export function backFrom({ filter }: Visit): Address {
  const { source, by, tenant } = filter;
  if (by) return { source, by, tenant: by === 'tenant' ? undefined : tenant };
  return { ...filter, cursor: undefined };
}

/** The events that a change to many goes through. A replay or a retry has a state of its own. */
export function reachOf({ matching }: Visit, change: BulkChange): Visit['matching'] {
  if (change === 'redact-all') return matching;
  return { ...matching, state: change === 'replay-dead' ? 'dead' : 'pending' };
}

/** Carries out a POST. `report` hears of a failure that comes after the answer. */
export function applyChange(visit: Visit, change: Change, report: Report): Promise<Reply> {
  if (change === 'pause') return pause(visit);
  if (change === 'resume') return resume(visit);
  return isOfEvent(change) ? changeEvent(visit, change) : changeMany(visit, change, report);
}

async function changeEvent(visit: Visit, change: EventChange): Promise<Reply> {
  const { source, filter, address } = visit;
  const { id, tenant, state, revision } = await findEvent(visit);
  // A second click, or a stale page, must not act on an event that has changed since.
  const seen = { tenant, revision: address.revision ?? revision };
  const here = { ...filter, event: address.event };
  if (change === 'discard') {
    const discarded = await source.log.discard(id, seen);
    return discarded ? tell(filter, 'discarded') : tell(here, 'not-discarded');
  }
  if (change === 'redact') {
    return tell(here, (await source.log.redactEvent(id, seen)) ? 'redacted' : 'not-redacted');
  }
  const expected = change === 'replay' ? 'dead' : 'done';
  if (state !== expected || !(await source.log.replay(id, seen))) return tell(here, 'not-replayed');
  return tell(here, source.routes() ? 'queued' : 'replayed');
}

async function changeMany(visit: Visit, change: BulkChange, report: Report): Promise<Reply> {
  const { log, matching, source, filter } = visit;
  const { method, some, none } = BULK[change];
  if (change === 'redact-all' && matching.tag === undefined) throw badAddress('tag');
  if (filter.q !== undefined) throw badAddress('q');
  if (filter.id !== undefined) throw badAddress('id');
  const changing = log.change(method, reachOf(visit, change));
  const count = await Promise.race([changing, sleep(STORE_TIMEOUT_MS, undefined, { ref: false })]);
  if (count === undefined) {
    changing.catch(report);
    return tell(backFrom(visit), 'under-way');
  }
  const changed = change === 'replay-dead' && source.routes() ? 'queued' : some;
  return tell(backFrom(visit), count > 0 ? changed : none, count);
}

async function pause(visit: Visit): Promise<Reply> {
  const { log, viewer, filter } = visit;
  await log.pause({ type: filter.type, by: viewer.tenants && 'tenant' });
  return tell(backFrom(visit), 'paused');
}

async function resume(visit: Visit): Promise<Reply> {
  const { source, pauses, filter, address } = visit;
  const pause = pauses.find((it) => pauseReference(it) === address.pause);
  if (pause && !mayLift(visit, pause)) throw forbidden();
  const lifted = pause !== undefined && (await source.log.resume(pause));
  return tell({ ...filter, event: address.event }, lifted ? 'resumed' : 'not-paused');
}
