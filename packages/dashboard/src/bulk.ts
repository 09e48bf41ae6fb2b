// Changes to many events: which events each reaches, when it is allowed, and when its button is offered.
// A count by state cannot tell whether a change would do anything, since a dead event may have been
// redacted and a pending one may be due already. So an offer rests on a sample of the events.
import type { BulkOptions, EventRecord, EventState } from '@tmailr-webhook/core';
import type { BulkChange } from './address.js';
import { isPaused, pausesOver } from './pauses.js';
import { badAddress, noWorker, type Problem } from './reply.js';
import type { BulkMethod, Changed } from './tenants-log.js';
import { may, type Visit } from './visit.js';

const SAMPLE_SIZE = 100;

/** The log's method for each change, and the states that it takes. Redaction takes any, or none. */
export const BULK: Record<BulkChange, { method: BulkMethod; states?: EventState[] }> = {
  'replay-dead': { method: 'replayAll', states: ['dead'] },
  'replay-all': { method: 'replayAll', states: ['done', 'ignored'] },
  'discard-all': { method: 'discardAll', states: ['pending', 'done', 'dead', 'ignored'] },
  'run-now': { method: 'runNow', states: ['pending'] },
  'redact-all': { method: 'redact' },
};

/** For each change that would do something: to how many events, or `true` if there are many. */
export type Offers = Partial<Record<BulkChange, number | true>>;

/** Whether the change takes only the events that were there when the viewer was asked to confirm it. */
export const isPinned = (change: BulkChange): boolean =>
  change !== 'run-now' && change !== 'redact-all';

/** The filter that a change applies to. A change that takes only one state needs none to be chosen. */
export function reachOf({ matching }: Visit, change: BulkChange): Visit['matching'] {
  const { states } = BULK[change];
  return states?.length === 1 ? { ...matching, state: states[0] } : matching;
}

/** Why the change cannot be made with this visit's filter, if it cannot. */
function problemWith(visit: Visit, change: BulkChange): Problem | undefined {
  const { method, states } = BULK[change];
  const { state, tag } = reachOf(visit, change);
  if (method === 'replayAll' && !visit.hasWorkers) return noWorker();
  if (states && !states.some((it) => it === state)) return badAddress('state');
  // Erasing in bulk is for one customer's data, which a tag or a tenant marks out.
  const namesCustomer = tag !== undefined || visit.log.tenants?.length === 1;
  return method === 'redact' && !namesCustomer ? badAddress('tag') : undefined;
}

/** Makes the change or, with `dryRun`, counts it. A search is no filter, so it is refused. */
export function changeAll(visit: Visit, change: BulkChange, how: BulkOptions): Promise<Changed> {
  if (visit.filter.q !== undefined) throw badAddress('q');
  if (visit.filter.id !== undefined) throw badAddress('id');
  const problem = problemWith(visit, change);
  if (problem) throw problem;
  return visit.log.change(BULK[change].method, reachOf(visit, change), how);
}

export const canRedact = ({ state, redacted }: EventRecord): boolean =>
  state !== 'pending' && state !== 'running' && !redacted;

export function canRetry(visit: Visit, event: EventRecord): boolean {
  const { state, dueAt } = event;
  if (state !== 'pending' || dueAt === undefined || isPaused(visit, event)) return false;
  return +dueAt > Date.now() || pausesOver(visit, event).length > 0;
}

/** A conflict, or an event fetched in the wrong API version. A replay of many takes it only by its error. */
const isInDoubt = ({ conflict, attempts, history }: EventRecord): boolean =>
  conflict ?? (attempts === 0 && history.at(-1)?.code === 'api_version_mismatch');

/** How many events the change would apply to, or `true` if there are more than the sample. */
export async function estimate(visit: Visit, change: BulkChange): Promise<number | true> {
  const reach = reachOf(visit, change);
  const appliesTo: Record<BulkMethod, (event: EventRecord) => boolean> = {
    replayAll: (event) => event.replayable && (reach.error !== undefined || !isInDoubt(event)),
    discardAll: () => true,
    runNow: (event) => canRetry(visit, event),
    redact: canRedact,
  };
  const { items, cursor } = await visit.log.list({ ...reach, limit: SAMPLE_SIZE });
  return cursor !== undefined || items.filter(appliesTo[BULK[change].method]).length;
}

/** Those of the changes that the viewer may make, and that would do something to the events shown. */
export async function offersAmong(visit: Visit, changes: BulkChange[]): Promise<Offers> {
  const { state } = visit.matching;
  const possible = changes
    .filter((change) => may(visit, change) && !problemWith(visit, change))
    .filter((change) => state === undefined || state === reachOf(visit, change).state);
  const counts = await Promise.all(possible.map((change) => estimate(visit, change)));
  return Object.fromEntries(
    possible.flatMap((change, index) => (counts[index] ? [[change, counts[index]]] : [])),
  );
}
