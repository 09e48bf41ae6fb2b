// Answers a GET, which changes nothing: reads what a page needs, and hands it to its view.
import type { Counts, GroupOptions } from '@tmailr-webhook/core';
import { BULK_CHANGES, type BulkChange, fitsAddress, isOfEvent } from './address.js';
import { changeAll, estimate, isPinned, offersAmong, reachOf } from './bulk.js';
import { typeToPause } from './changes.js';
import { findEvent, listEvents, searchSources } from './find.js';
import { shownPauses } from './pauses.js';
import { badAddress, download, isRefusal, page, Problem, type Reply } from './reply.js';
import type { Report } from './source.js';
import { startOfRange } from './views/chart.js';
import { confirmChange, confirmMany, confirmPause } from './views/confirm.js';
import { eventPage } from './views/event.js';
import { groupsPage, MAX_GROUPS, type OfferedGroup } from './views/groups.js';
import type { Html } from './views/html.js';
import { isNarrowed } from './views/list.js';
import { overviewPage, type Trends } from './views/overview.js';
import { searchPage } from './views/search.js';
import { narrowed, seesErrors, type Visit } from './visit.js';

const WORST_ERRORS = 3;
/** A SQL store reads every unfinished event to group them. Past this many, the overview only links to that. */
const MAX_GROUPED = 20_000;

export async function showPage(visit: Visit, report: Report): Promise<Reply> {
  const { address, filter } = visit;
  const { change } = address;
  if (change === 'resume' || change === 'catch-up') throw badAddress('change');
  if (change === 'pause') return page(await askAboutPause(visit));
  if (change && !isOfEvent(change)) return page(await askAboutMany(visit, change));
  if (address.event === undefined) {
    if (filter.by) return page(await showGroups(visit, filter.by));
    const isSearch = filter.q !== undefined || filter.id !== undefined;
    return page(await (isSearch ? showSearch(visit, report) : showOverview(visit)));
  }

  const event = await findEvent(visit);
  if (address.file === 'body' && !change) {
    if (event.rawBody) return download(event.rawBody);
    if (event.encrypted)
      throw new Problem(404, 'The body is encrypted', 'This server lacks its key.');
    throw new Problem(404, 'The body was not kept', 'Only its record remains.');
  }
  await nameTenants(visit, [event]);
  return page(
    change && change !== 'retry' ? confirmChange(visit, event, change) : eventPage(visit, event),
  );
}

/** Asks for the names of these things' tenants, and of those that any page shows. */
async function nameTenants(visit: Visit, things: { tenant?: string }[] = []): Promise<void> {
  const shown = [visit.filter, ...shownPauses(visit).flat(), ...things];
  const tenants = [...(visit.viewer.tenants ?? []), ...shown.flatMap(({ tenant }) => tenant || [])];
  visit.names = await visit.source.namesOf([...new Set(tenants)]);
}

async function askAboutPause(visit: Visit): Promise<Html> {
  const type = await typeToPause(visit);
  const [{ items, cursor }] = await Promise.all([
    visit.log.list({ type, limit: 1 }),
    nameTenants(visit),
  ]);
  return confirmPause(visit, type, type === undefined || items.length > 0 || cursor !== undefined);
}

async function askAboutMany(visit: Visit, change: BulkChange): Promise<Html> {
  const { items } = await visit.log.list({ ...reachOf(visit, change), limit: 50 });
  // The store's clock dates a finish, and may be ahead of this one.
  const now = Math.max(Date.now(), ...items.map(({ finishedAt }) => +(finishedAt ?? 0)));
  const asOf = isPinned(change) ? new Date(now) : undefined;
  const [counted] = await Promise.all([
    changeAll(visit, change, { dryRun: true, asOf }),
    nameTenants(visit),
  ]);
  const error = items[0]?.history.at(-1)?.error;
  return confirmMany(visit, change, { ...counted, asOf, error });
}

async function groupsOf(visit: Visit, by: GroupOptions['by'], limit: number) {
  const groups = await visit.log.groups(by, limit);
  return Promise.all(
    groups.map(async (group): Promise<OfferedGroup> => {
      // A key that an address would change must offer nothing, or the change would reach other events.
      if (!fitsAddress(group.key)) return { ...group, offers: {} };
      const changes: BulkChange[] = [];
      if (group.dead > 0) changes.push('replay-dead');
      if (group.pending > 0) changes.push('run-now');
      try {
        const offers = await offersAmong(narrowed(visit, { [by]: group.key }), changes);
        return { ...group, offers };
      } catch (error) {
        // An event may come with a type such as `a.*`, which no filter takes.
        if (isRefusal(error)) return { ...group, offers: {} };
        throw error;
      }
    }),
  );
}

async function showGroups(visit: Visit, by: GroupOptions['by']): Promise<Html> {
  const groups = await groupsOf(visit, by, MAX_GROUPS + 1);
  await nameTenants(visit, by === 'tenant' ? groups.map(({ key }) => ({ tenant: key })) : []);
  return groupsPage(visit, by, groups);
}

async function showSearch(visit: Visit, report: Report): Promise<Html> {
  const findings = await searchSources(visit, report);
  await Promise.all(findings.map((it) => nameTenants(it.visit, it.listing?.items)));
  return searchPage(visit, findings);
}

async function showOverview(visit: Visit): Promise<Html> {
  const { log, filter } = visit;
  const counting = log.counts();
  // "Retry now" is for someone who is looking at what waits.
  const changes = BULK_CHANGES.filter((it) => it !== 'run-now' || filter.state === 'pending');
  const [counts, oldestPending, replayable, listing, offers, trends] = await Promise.all([
    counting,
    log.oldestPending(),
    estimate(narrowed(visit, {}), 'replay-dead'),
    listEvents(visit),
    offersAmong(visit, changes),
    // Someone who is filtering or paging wants the list, not the charts, at the top.
    isNarrowed({ ...filter, tenant: undefined }) ? undefined : trendsFor(visit, counting),
  ]);
  await nameTenants(visit, [...listing.items, ...(trends?.rejections?.causes ?? [])]);
  const canReplay = replayable !== 0 && visit.hasWorkers;
  return overviewPage(visit, { counts, oldestPending, canReplay, listing, offers, trends });
}

async function trendsFor(visit: Visit, counting: Promise<Counts>): Promise<Trends> {
  const { log, source, viewer, filter } = visit;
  const worstErrors = async () => {
    const { pending, dead } = await counting;
    return pending + dead > MAX_GROUPED ? undefined : groupsOf(visit, 'error', WORST_ERRORS);
  };
  const start = startOfRange(filter.range);
  const [activity, errors] = await Promise.all([
    log.activity(start),
    seesErrors(visit) ? worstErrors() : [],
  ]);
  // The chart is made of whole periods, and all that stands beside it must cover the same time.
  const since = new Date(+start - (+start % activity.stepMs));
  // The rest tells of the receiver's secrets and set-up, which are not a tenant's business.
  if (viewer.tenants || source.sends) return { since, activity, errors };

  const [rejections, handlers, catchUp] = await Promise.all([
    rejectionsFor(visit, since),
    source.log.handlers(),
    source.log.catchUpStatus(),
  ]);
  return { since, activity, errors, rejections, handlers, catchUp };
}

async function rejectionsFor(
  { source, filter }: Visit,
  since: Date,
): Promise<Trends['rejections']> {
  const causesSince = async (since: Date) =>
    (await source.log.rejections({ since })).filter(
      ({ tenant }) => tenant === (filter.tenant ?? tenant),
    );
  const causes = await causesSince(since);
  const earlier = causes.length === 0 && (await causesSince(startOfRange('week'))).length > 0;
  return { causes, earlier };
}
