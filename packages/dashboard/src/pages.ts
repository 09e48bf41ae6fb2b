import type { Counts } from '@tmailr-webhook/core';
import { type BulkChange, isOfEvent } from './address.js';
import { reachOf } from './changes.js';
import { findEvent, findEvents } from './find.js';
import { badAddress, Problem } from './problem.js';
import { download, page, type Reply } from './reply.js';
import { startOfRange } from './views/chart.js';
import { confirmChange, confirmMany, confirmPause } from './views/confirm.js';
import { eventPage } from './views/event.js';
import { groupsPage, MAX_GROUPS } from './views/groups.js';
import { isNarrowed } from './views/list.js';
import { overviewPage, type Trends } from './views/overview.js';
import type { Visit } from './visit.js';

const WORST_ERRORS = 3;
/** A SQL store reads every unfinished event to group them. Past this many, the overview only links to that. */
const MAX_GROUPED = 20_000;

/** Answers a GET, which changes nothing. */
export async function showPage(visit: Visit): Promise<Reply> {
  const { address, filter, log } = visit;
  const { change } = address;
  if (change === 'resume') throw badAddress('change');
  if (change === 'pause') return page(confirmPause(visit));
  if (change && !isOfEvent(change)) return askAboutMany(visit, change);
  if (address.event === undefined) {
    if (filter.by)
      return page(groupsPage(visit, filter.by, await log.groups(filter.by, MAX_GROUPS + 1)));
    const counting = log.counts();
    const [counts, oldestPending, listing, trends] = await Promise.all([
      counting,
      log.oldestPending(),
      findEvents(visit),
      // Someone who is searching or paging wants the list, not the charts, at the top.
      isNarrowed({ ...filter, tenant: undefined }) ? undefined : trendsFor(visit, counting),
    ]);
    return page(overviewPage(visit, { counts, oldestPending, listing, trends }));
  }

  const event = await findEvent(visit);
  if (change) return page(confirmChange(visit, event, change));
  if (address.file !== 'body') return page(eventPage(visit, event));
  if (event.rawBody) return download(event.rawBody);
  throw new Problem(404, 'The body was not kept', 'Only its record remains.');
}

async function askAboutMany(visit: Visit, change: BulkChange): Promise<Reply> {
  const reach = reachOf(visit, change);
  const [counts, sample] = await Promise.all([
    // Waiting retries are not counted, since that would read every pending event.
    change === 'run-now' ? undefined : visit.log.counts(reach),
    reach.error === undefined ? undefined : visit.log.list({ ...reach, limit: 1 }),
  ]);
  const count = counts && counts.done + counts.dead;
  return page(confirmMany(visit, change, count, sample?.items[0]?.history.at(-1)?.error));
}

async function trendsFor(
  { log, source, viewer, filter }: Visit,
  counting: Promise<Counts>,
): Promise<Trends> {
  // A hint can tell of the receiver's secrets and set-up, which are not a tenant's business.
  const showsRejections = viewer.tenants === undefined && !source.sends;
  const [activity, errors, rejections] = await Promise.all([
    log.activity(startOfRange(filter.range)),
    counting.then(({ pending, dead }) =>
      pending + dead > MAX_GROUPED ? undefined : log.groups('error', WORST_ERRORS),
    ),
    showsRejections ? source.log.rejections({ since: startOfRange('week') }) : undefined,
  ]);
  const { tenant } = filter;
  return {
    activity,
    errors,
    rejections: rejections?.filter((it) => tenant === undefined || it.tenant === tenant),
  };
}
