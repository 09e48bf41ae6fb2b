import { setTimeout as sleep } from 'node:timers/promises';
import { type Address, link } from './address.js';
import { findEvent } from './find.js';
import { badAddress } from './problem.js';
import { redirect, type Reply } from './reply.js';
import { STORE_TIMEOUT_MS } from './source.js';
import type { Notice } from './views/notices.js';
import type { Visit } from './visit.js';

const tell = (notice: Notice, address: Address): Reply => redirect(link({ ...address, notice }));

/** Carries out a POST. `report` hears of a failure that comes after the answer. */
export async function applyChange(visit: Visit, report: (error: unknown) => void): Promise<Reply> {
  const { source, filter, address } = visit;
  if (!address.change) throw badAddress('change');
  if (address.change === 'replay-dead') {
    return tell(await replayDead(visit, report), { ...filter, cursor: undefined });
  }

  const { id, tenant, state } = await findEvent(visit);
  const here = { ...filter, event: address.event };
  if (address.change === 'discard') {
    const discarded = await source.log.discard(id, { tenant });
    return discarded ? tell('discarded', filter) : tell('not-discarded', here);
  }
  // A second click, or a stale page, must not run again an event that has succeeded since.
  const expected = address.change === 'replay' ? 'dead' : 'done';
  const replayed = state === expected && (await source.log.replay(id, { tenant }));
  return tell(replayed ? 'replayed' : 'not-replayed', here);
}

async function replayDead(visit: Visit, report: (error: unknown) => void): Promise<Notice> {
  const { log } = visit.source;
  const scope = { type: visit.filter.type, tenant: visit.tenant };
  // Asking first tells a store that hangs from a backlog that only takes long.
  const { items } = await log.list({ ...scope, state: 'dead', limit: 1 });
  if (items.length === 0) return 'none-dead';

  const replaying = log.replayDead(scope);
  const count = await Promise.race([replaying, sleep(STORE_TIMEOUT_MS, undefined, { ref: false })]);
  if (count !== undefined) return count > 0 ? 'replayed-dead' : 'none-dead';
  replaying.catch(report);
  return 'replaying-dead';
}
