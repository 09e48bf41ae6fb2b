import type { EventDetail, EventLog, EventRecord, ListOptions } from '@tmailr-webhook/core';
import { Problem } from './problem.js';
import { type EventName, nameIn, referenceTo } from './reference.js';
import type { Visit } from './visit.js';

const PAGE_SIZE = 50;
const SCAN_PAGE_SIZE = 500;
/** How many records one search reads, where the store has no index to answer it. */
export const SCAN_LIMIT = 10_000;

export interface Listing {
  items: EventRecord[];
  cursor?: string;
  /** Older records were left unsearched. */
  partial?: boolean;
}

async function* scan(log: EventLog, options: ListOptions): AsyncGenerator<EventRecord> {
  let { cursor } = options;
  for (let read = 0; read < SCAN_LIMIT; read += SCAN_PAGE_SIZE) {
    const page = await log.list({ ...options, cursor, limit: SCAN_PAGE_SIZE });
    yield* page.items;
    if (!(cursor = page.cursor)) return;
  }
}

/** The page of records that the visit's filter asks for. */
export async function findEvents({ source: { log }, filter, tenant }: Visit): Promise<Listing> {
  const { state, type, id, cursor } = filter;
  if (id === undefined) return log.list({ state, type, tenant, cursor, limit: PAGE_SIZE });

  // A pasted id often brings a space along, but a stored one may really have it.
  const ids = [...new Set([id, id.trim()])];
  const exact = await Promise.all(ids.map((each) => log.get(each, { tenant })));
  const items: EventRecord[] = exact
    .filter((record) => record !== undefined)
    .filter((record) => (!state || record.state === state) && (!type || record.type === type));
  if (tenant !== undefined) return { items };

  // Ids are scoped by tenant, so without one the only way to the rest is to read the log.
  let read = 0;
  for await (const record of scan(log, { state, type })) {
    read++;
    if (record.tenant !== undefined && ids.includes(record.id)) items.push(record);
    if (items.length === PAGE_SIZE) return { items, partial: true };
  }
  return { items, partial: read === SCAN_LIMIT };
}

/** Looks where the link was shown, then where a change of state would have moved the event. */
async function search({ source, filter, tenant, address }: Visit): Promise<EventName | undefined> {
  const { state, type, cursor } = filter;
  for (const place of [{ state, cursor }, {}, { state: 'dead' } as const]) {
    for await (const record of scan(source.log, { ...place, type, tenant })) {
      if (referenceTo(record) === address.event) return record;
    }
  }
  return undefined;
}

/** The event that the address names. Another tenant's is answered exactly like one that is gone. */
export async function findEvent(visit: Visit): Promise<EventDetail> {
  const { viewer, source, address } = visit;
  const name = nameIn(address.event ?? '') ?? (await search(visit));
  const allowed = name && (viewer.tenant === undefined || viewer.tenant === name.tenant);
  const event = allowed && (await source.log.get(name.id, { tenant: name.tenant }));
  if (event) return event;
  const why = 'It may have been discarded, or removed at the end of its retention.';
  throw new Problem(404, `No such ${source.words.one}`, why);
}
