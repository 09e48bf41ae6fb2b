// A store may hold the events of several receivers and senders, each under its name. This opens their logs.
import type { EventLog, EventRecord, ListOptions, SchemeName, Store } from '@tmailr-webhook/core';
import { createEventLog, labelOf, SCHEMES } from '@tmailr-webhook/core/internal';
import { openStore, type StoreFlags } from '../stores/open.js';

const DAY_MS = 86_400_000;
const DEFAULT_SCHEME = 'tmailr';
export const PAGE_SIZE = 1000;

export interface LogFlags extends StoreFlags {
  scheme?: string;
  name?: string;
  retentionDays?: number;
}

/** One receiver's or sender's events in an open store. */
export interface NamedLog {
  name: string;
  log: EventLog;
  store: Store;
}

function logOf(store: Store, name: string, scope: string, flags: LogFlags): NamedLog {
  const { scheme = name, retentionDays } = flags;
  const usualMs =
    (Object.hasOwn(SCHEMES, scheme) && SCHEMES[scheme as SchemeName].retentionMs) || 7 * DAY_MS;
  const retentionMs = retentionDays === undefined ? usualMs : retentionDays * DAY_MS;
  // The app's processes find any change when they next poll, so there is nobody to tell.
  const log = createEventLog(
    { name, scope, retentionMs },
    () => store,
    () => undefined,
  );
  return { name, log, store };
}

/** Never sets up or upgrades the store. */
export async function withLog(
  flags: LogFlags,
  work: (named: NamedLog) => Promise<void>,
): Promise<void> {
  const { scheme = DEFAULT_SCHEME, name = scheme } = flags;
  const opened = await openStore(flags, 'read');
  await work(logOf(opened.store, name, labelOf(name), flags)).finally(() => opened.close());
}

/** The records that match, read a page at a time. */
export async function* recordsIn(
  log: EventLog,
  options: ListOptions,
  maxPages: number = Infinity,
): AsyncGenerator<EventRecord> {
  let cursor: string | undefined;
  for (let read = 0; read < maxPages; read++) {
    const page = await log.list({ ...options, limit: PAGE_SIZE, cursor });
    yield* page.items;
    cursor = page.cursor;
    if (!cursor) return;
  }
}

/**
 * A name that is long or has unusual characters is stored as a digest. Its events can be listed by that,
 * but an event's key is made from the name itself. This gives a sentence if any of `names` is a digest.
 */
export function digestAdvice(names: string[]): string {
  if (!names.some((name) => name.startsWith('#'))) return '';
  return ' A name that begins with # is a digest. In its place, give --name as your app spells it.';
}

/** The names that have events, as they are stored. */
export async function namesIn(store: Store): Promise<string[]> {
  return (await store.records.scopes()).filter((scope) => scope !== '').sort();
}

/** Where to look for an event: under the name that was chosen, or else under every name. */
export async function logsToSearch(named: NamedLog, flags: LogFlags): Promise<NamedLog[]> {
  if (flags.name !== undefined || flags.scheme !== undefined) return [named];
  const names = await namesIn(named.store);
  return names.length > 0 ? names.map((name) => logOf(named.store, name, name, flags)) : [named];
}

/** A sentence for when nothing was found, if that may be because the events are under another name. */
export async function otherNames({ name, store }: NamedLog): Promise<string> {
  const others = (await namesIn(store)).filter((other) => other !== labelOf(name));
  if (others.length === 0) return '';
  return ` This store has events under ${others.join(', ')}: use --name.${digestAdvice(others)}`;
}
