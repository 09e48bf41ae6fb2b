// The subcommands that only look: list, show and status.
import type { EventPage } from '@tmailr-webhook/core';
import { mergePages } from '@tmailr-webhook/core/internal';
import { decline, note, plural, print, printJson, writable } from '../io/output.js';
import { type Action, type ActionOn, filterOf, type Flags } from './flags.js';
import {
  digestAdvice,
  logsToSearch,
  type NamedLog,
  namesIn,
  otherNames,
  PAGE_SIZE,
  recordsIn,
} from './log.js';
import { NEEDS_KEY, printDetail, printRecords, printStatus } from './print.js';

/** Without its tenant, an event is found by id only by reading the log. This many pages are read. */
const SCANNED_PAGES = 10;

const under = (logs: NamedLog[]) =>
  `under the name${logs.length > 1 ? 's' : ''} ${logs.map(({ name }) => name).join(', ')}`;

/** Says how far a search in payloads looked, and what it could not see. */
function noteReach({ scanned, cursor }: EventPage, { since }: Flags): void {
  if (!scanned) return;
  const { events, payloads, encrypted = 0 } = scanned;
  const stop = cursor ? scanned.to : since;
  const reach = stop ? `back to ${stop.toISOString()}` : 'as far back as the log goes';
  note(`Looked in the payloads of ${plural(events, 'event')}, ${reach}.`);
  if (encrypted > 0) note(`${encrypted} could not be read, being ${NEEDS_KEY}`);
  const unread = events - payloads - encrypted;
  if (unread > 0) note(`${unread} had no payload. Events keep their tags, so try --tag.`);
}

export const list: Action = async (named, flags) => {
  const { text, limit = 50, json } = flags;
  const query = { ...filterOf(flags), ...(text !== undefined && { text }), limit };
  const logs = await logsToSearch(named, flags);
  const pages = logs.map(async ({ name, log }) => {
    const page = await log.list({ ...query, cursor: flags.cursor });
    return { ...page, items: page.items.map((item) => ({ name, ...item })) };
  });
  const page = mergePages(await Promise.all(pages), limit);
  const { items, cursor } = page;
  const others = items.length === 0 && logs.includes(named) ? await otherNames(named) : '';
  if (others || (items.length === 0 && !json)) {
    note(`No events match ${under(logs)}${cursor ? ' so far' : ''}.${others}`);
  }
  if (json) return printJson(page);
  const isUsual = logs.length === 1 && logs[0]?.name === named.name;
  if (items.length > 0) printRecords(items, { withNames: !isUsual });
  noteReach(page, flags);
  if (cursor) note(`For more, add --cursor ${cursor}`);
};

/** The events with this id under one name. With no tenant given, any tenant's may be meant. */
async function withId({ name, log }: NamedLog, id: string, tenant: string | undefined) {
  const direct = await log.get(id, { tenant });
  if (direct || tenant !== undefined) return direct ? [{ name, ...direct }] : [];
  const found = [];
  for await (const record of recordsIn(log, {}, SCANNED_PAGES)) {
    const event = record.id === id && (await log.get(id, { tenant: record.tenant }));
    if (event) found.push({ name, ...event });
  }
  return found;
}

/** Declines unless exactly one event has the id. */
async function findAnywhere(named: NamedLog, flags: Flags, id: string) {
  const logs = await logsToSearch(named, flags);
  const found = (await Promise.all(logs.map((it) => withId(it, id, flags.tenant)))).flat();
  if (found.length === 1) return found[0];
  if (found.length > 1) {
    const choices = found
      .slice(0, 10)
      .map(({ name, tenant }) => `--name ${name}${tenant ? ` --tenant ${tenant}` : ''}`);
    decline(`${found.length} events have the id ${id}. Choose one, with ${choices.join(', or ')}.`);
  } else {
    const advice = `A tenant's event that is not among the newest ${SCANNED_PAGES * PAGE_SIZE} needs --tenant.`;
    const others = logs.includes(named)
      ? await otherNames(named)
      : digestAdvice(logs.map(({ name }) => name));
    decline(`There is no event ${id} ${under(logs)}. ${advice}${others}`);
  }
  return undefined;
}

export const show: ActionOn = async (named, flags, id) => {
  const event = await findAnywhere(named, flags, id);
  if (!event) return;
  const { rawBody } = event;
  const payload = writable(event.payload);
  if (flags.json) return printJson({ ...event, payload, rawBody: rawBody?.toString() });
  if (!flags.raw) return printDetail(event);
  if (event.encrypted) return decline(`The payload of ${id} is ${NEEDS_KEY}`);
  if (!rawBody)
    return decline(`The payload of ${id} was ${event.redacted ? 'redacted' : 'not kept'}.`);
  // Exact bytes are for a file or a pipe. A terminal would obey what a provider put in them.
  if (process.stdout.isTTY) print(rawBody.toString());
  else process.stdout.write(rawBody);
};

export const status: Action = async ({ name, log, store }, flags) => {
  const { tenant, by = 'type', limit, since: start = new Date(Date.now() - 3_600_000) } = flags;
  const whose = tenant === undefined ? {} : { tenant };
  const { totals, ignoredTypes, stepMs } = await log.activity({ ...whose, since: start });
  // Outcomes are counted in whole periods, so the figures begin where the first one does.
  const since = new Date(+start - (+start % stepMs));
  const [names, counts, paused, groups, causes, handlers, catchUp] = await Promise.all([
    namesIn(store),
    log.counts(whose),
    log.paused(),
    log.groups({ ...whose, by, limit }),
    log.rejections({ since }),
    log.handlers(),
    log.catchUpStatus(),
  ]);
  const rejections = causes.filter((cause) => tenant === undefined || cause.tenant === tenant);
  const now = { name, names, counts, paused, by, groups, handlers, ...catchUp };
  const found = { ...now, since, totals, ignoredTypes, rejections };
  if (flags.json) printJson(found);
  else printStatus(found);
};
