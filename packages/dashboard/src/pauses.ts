// A viewer with several tenants pauses them with one click, which the store keeps as a pause for
// each. So the pages show and lift pauses in sets, and one Resume undoes one Pause.
import type { EventRecord, Pause } from '@tmailr-webhook/core';
import { keyOf } from '@tmailr-webhook/core/internal';
import { may, type Visit } from './visit.js';

/** Pauses that differ only in their tenant. */
export type PauseSet = [Pause, ...Pause[]];

const MAX_SHOWN = 20;

/** Names a set in a URL, whatever its type and tenants. */
export const pauseReference = (set: PauseSet): string =>
  keyOf('', undefined, JSON.stringify(set.map(({ type, tenant, by }) => [type, tenant, by])));

/** A tenant may lift only a pause that was made in its name. */
export const mayLift = (visit: Visit, [{ by }]: PauseSet): boolean =>
  may(visit, 'resume') && (visit.viewer.tenants === undefined || by === 'tenant');

/** The pauses that this viewer's Pause button would make for a type and these tenants, if all are in force. */
export function ownPauses(
  { pauses, viewer }: Visit,
  type: string | undefined,
  tenants: (string | undefined)[] = [undefined],
): PauseSet | undefined {
  const by = viewer.tenants && 'tenant';
  const ofType = pauses.filter((it) => it.type === type && it.by === by);
  const byTenant = new Map(ofType.map((it) => [it.tenant, it]));
  const own = tenants.flatMap((tenant) => byTenant.get(tenant) ?? []);
  return own.length === tenants.length ? (own as PauseSet) : undefined;
}

/** Whether to offer a Pause of this type, or of everything. */
export const canPause = (visit: Visit, type?: string): boolean =>
  may(visit, 'pause') && visit.hasWorkers && !ownPauses(visit, type, visit.log.tenants);

/** Each pause that concerns the page, in exactly one set. */
export function pauseSets(visit: Visit): PauseSet[] {
  const { pauses, log, filter } = visit;
  const isSeveral = (log.tenants?.length ?? 0) > 1;
  return pauses
    .filter(({ tenant }) => tenant === undefined || tenant === (filter.tenant ?? tenant))
    .flatMap((pause): PauseSet[] => {
      const set = isSeveral && pause.by === 'tenant' && ownPauses(visit, pause.type, log.tenants);
      if (!set || !set.includes(pause)) return [[pause]];
      return set[0] === pause ? [set] : [];
    });
}

/** For the top of a page. Holds come last, since many endpoints may have one. */
export const shownPauses = (visit: Visit): PauseSet[] =>
  pauseSets(visit)
    .sort(([a], [b]) => Number(a.by === 'hold') - Number(b.by === 'hold'))
    .slice(0, MAX_SHOWN);

/** The pauses that keep an event from starting. */
export const pausesOver = ({ pauses }: Visit, event: Partial<EventRecord>): Pause[] =>
  pauses.filter(
    ({ type = event.type, tenant = event.tenant }) =>
      type === event.type && tenant === event.tenant,
  );

/** Whether only a Resume lets the event run. A hold ends by itself, or with "Retry now". */
export const isPaused = (visit: Visit, event: Partial<EventRecord>): boolean =>
  pausesOver(visit, event).some(({ by }) => by !== 'hold');
