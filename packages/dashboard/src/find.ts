// Finds events for the list, the search box and an event's page. The store indexes an id only together
// with its tenant. So where the tenant is not known, the log is scanned, newest first and up to a limit.
import type {
  EventDetail,
  EventFilter,
  EventPage,
  EventRecord,
  ListOptions,
} from '@tmailr-webhook/core';
import { maySee } from './access.js';
import { isRefusal, Problem } from './reply.js';
import { type EventName, nameIn, referenceTo } from './address.js';
import type { Report } from './source.js';
import type { TenantsLog } from './tenants-log.js';
import { seesErrors, type Visit, visitOf } from './visit.js';

const PAGE_SIZE = 50;
const SCAN_PAGE_SIZE = 1000;
/** How many records one search reads, where the store has no index to answer it. */
export const SCAN_LIMIT = 10_000;

export type Found = EventPage['items'][number];

export interface Listing extends EventPage {
  /** Older records were left unsearched for an id. */
  partial?: boolean;
  /** No event at all has the type, tag and tenant that were typed. */
  mayBeMisspelt?: boolean;
}

/** What a search found in one source. There is no listing if its store did not answer. */
export interface Finding {
  visit: Visit;
  listing?: Listing;
}

async function* scan(log: TenantsLog, options: ListOptions): AsyncGenerator<EventPage> {
  let { cursor } = options;
  for (let read = 0; read < SCAN_LIMIT; read += SCAN_PAGE_SIZE) {
    const page = await log.list({ ...options, cursor, limit: SCAN_PAGE_SIZE });
    yield page;
    if (!(cursor = page.cursor)) return;
  }
}

function matches(event: EventRecord, { state, type, tag, since, until }: EventFilter): boolean {
  return (
    (!state || event.state === state) &&
    (!type || event.type === type) &&
    (!tag || event.tags.includes(tag)) &&
    (!since || event.receivedAt >= since) &&
    (!until || event.receivedAt < until)
  );
}

const distinct = (events: Found[]) => [
  ...new Map(events.map((event) => [referenceTo(event), event])).values(),
];

/** The events with these ids that the index has, if they match the rest of the filter. */
async function lookUp({ log, matching }: Visit, ids: string[]): Promise<EventRecord[]> {
  const found = await Promise.all(ids.map((id) => log.withId(id)));
  const named = found.flat().filter((event) => matches(event, matching));
  if (!matching.error) return named;
  // Only the store knows which error an event is grouped under.
  const kept = named.map(async (event) => {
    const [since, until] = [event.receivedAt, new Date(event.receivedAt.getTime() + 1)];
    const { items } = await log.list({ ...matching, since, until, limit: SCAN_PAGE_SIZE });
    return items.filter((other) => referenceTo(other) === referenceTo(event));
  });
  return (await Promise.all(kept)).flat();
}

/** Any tenant's events with these ids, for a viewer who has not chosen a tenant. */
async function acrossTenants({ log, matching }: Visit, ids: string[]): Promise<Listing> {
  const items: EventRecord[] = [];
  if (log.tenants) return { items };
  let anyTenant = false;
  let more = false;
  for await (const page of scan(log, matching)) {
    const ofTenants = page.items.filter(({ tenant }) => tenant !== undefined);
    anyTenant ||= ofTenants.length > 0;
    more = page.cursor !== undefined;
    items.push(...ofTenants.filter(({ id }) => ids.includes(id)));
    if (items.length >= PAGE_SIZE) return { items: items.slice(0, PAGE_SIZE), partial: true };
  }
  return { items, partial: anyTenant && more };
}

/** Tries the indexes of ids and tags, and reads the log only if they have nothing. */
async function search(visit: Visit, q: string): Promise<Listing> {
  const { log, matching, filter } = visit;
  const page = { ...matching, cursor: filter.cursor, limit: PAGE_SIZE };
  // Matches by id are all on the first page.
  const named = filter.cursor ? [] : await lookUp(visit, [q]);
  if (!filter.in) {
    const tagged = matching.tag ? { items: [] } : await log.list({ ...page, tag: q });
    const items = distinct([...named, ...tagged.items]);
    if (items.length > 0 || filter.cursor) return { ...tagged, items };
  }
  const [others, containing] = await Promise.all([
    filter.cursor ? undefined : acrossTenants(visit, [q]),
    log.list({ ...page, text: q }),
  ]);
  const items = distinct([...named, ...(others?.items ?? []), ...containing.items]);
  return { ...containing, items, partial: others?.partial };
}

/** The page of records that the visit's filter asks for. */
export async function listEvents({ log, matching, filter }: Visit): Promise<Listing> {
  const { type, tag, tenant, cursor } = filter;
  const page = await log.list({ ...matching, cursor, limit: PAGE_SIZE });
  if (page.items.length > 0 || (type ?? tag ?? tenant) === undefined) return page;
  const any = await log.list({ type, tag, limit: 1 });
  return { ...page, mayBeMisspelt: any.items.length === 0 && any.cursor === undefined };
}

/** Searches every source that the viewer may see. A later page goes on with one alone. */
export function searchSources(visit: Visit, report: Report): Promise<Finding[]> {
  const { viewer, source, sources, address, filter } = visit;
  const others = sources
    .filter((other) => other !== source && filter.cursor === undefined)
    .filter((other) => filter.error === undefined || seesErrors({ viewer, source: other }))
    .map((other) => visitOf(visit, other, address));
  return Promise.all(
    [visit, ...others].map(async (each) => {
      try {
        const { q, id = '' } = filter;
        return { visit: each, listing: await (q === undefined ? byId(each, id) : search(each, q)) };
      } catch (error) {
        if (others.length === 0) throw error;
        // One source's type, such as `invoice.paid`, may be one that another source cannot have.
        if (isRefusal(error)) return { visit: each, listing: { items: [] } };
        report(error);
        return { visit: each };
      }
    }),
  );
}

async function byId(visit: Visit, id: string): Promise<Listing> {
  // A pasted id often brings a space along, but a stored one may really have it.
  const ids = [...new Set([id, id.trim()])];
  const [named, others] = await Promise.all([lookUp(visit, ids), acrossTenants(visit, ids)]);
  return { ...others, items: [...named, ...others.items] };
}

/** Scans for an event whose link holds a digest: in the list that showed it, then in any state it has moved to. */
async function byDigest({ log, filter, matching, address }: Visit): Promise<EventName | undefined> {
  const { type, cursor } = filter;
  for (const place of [{ ...matching, cursor }, { type }, { type, state: 'dead' } as const]) {
    for await (const { items } of scan(log, place)) {
      const found = items.find((record) => referenceTo(record) === address.event);
      if (found) return found;
    }
  }
  return undefined;
}

/** The event that the address names. Another tenant's is answered exactly like one that is gone. */
export async function findEvent(visit: Visit): Promise<EventDetail> {
  const { viewer, source, address, log } = visit;
  const name = nameIn(address.event ?? '') ?? (await byDigest(visit));
  const allowed = name && maySee(viewer, name.tenant);
  const event = allowed && (await log.get(name));
  if (event) return event;
  const why = 'It may have been discarded, or removed at the end of its retention.';
  throw new Problem(404, `No such ${source.words.one}`, why);
}
