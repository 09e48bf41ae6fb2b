// A store may hold the events of several receivers and senders, each under its name. This opens their logs.
import type {
  EventFilter,
  EventLog,
  EventRecord,
  ListOptions,
  Scheme,
  SchemeName,
  Store,
} from '@tmailr-webhook/core';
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
  /** The one that `--scheme` names, or else the built-in one of this name. */
  scheme?: Scheme;
  /** Whether the name is from `--name` or `--scheme`. */
  isGiven: boolean;
}

const isDigest = (name: string) => name.startsWith('#');

function logOf(store: Store, name: string, scope: string, flags: LogFlags): NamedLog {
  const { scheme: schemeName = name, retentionDays } = flags;
  const scheme = Object.hasOwn(SCHEMES, schemeName) ? SCHEMES[schemeName as SchemeName] : undefined;
  const usualMs = scheme?.retentionMs ?? 7 * DAY_MS;
  const retentionMs = retentionDays === undefined ? usualMs : retentionDays * DAY_MS;
  // The app's processes find any change when they next poll, so there is nobody to tell.
  const log = createEventLog(
    { name, scope, retentionMs, scheme },
    () => store,
    () => undefined,
  );
  return {
    name,
    log,
    store,
    scheme,
    isGiven: flags.name !== undefined || flags.scheme !== undefined,
  };
}

/** Opens the log of the name that was given, or of the default. It never sets up or upgrades the store. */
export async function withLog(
  flags: LogFlags,
  work: (named: NamedLog) => Promise<void>,
): Promise<void> {
  const { scheme = DEFAULT_SCHEME, name = scheme } = flags;
  const opened = await openStore(flags, 'read');
  await work(logOf(opened.store, name, labelOf(name), flags)).finally(() => opened.close());
}

/** As `withLog`. If no name was given and the store does not know the default, it takes the store's only one. */
export function withOneLog(
  flags: LogFlags,
  work: (named: NamedLog) => Promise<void>,
): Promise<void> {
  return withLog(flags, async (named) => {
    if (named.isGiven || (await isKnown(named))) return work(named);
    const names = await namesIn(named.store);
    const [name] = names;
    if (name === undefined) return work(named);
    if (names.length === 1 && !isDigest(name)) return work(logOf(named.store, name, name, flags));
    throw new Error(
      `This store has events under ${names.join(', ')}. Choose one with --name.${digestAdvice(names)}`,
    );
  });
}

/** A name whose events have all expired is still known by its handlers. */
async function isKnown({ name, log, store }: NamedLog): Promise<boolean> {
  return (await namesIn(store)).includes(labelOf(name)) || (await log.handlers()).length > 0;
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
  if (!names.some(isDigest)) return '';
  return ' A name that begins with # is a digest. In its place, give --name as your app spells it.';
}

/** The names that have events, as they are stored. */
export async function namesIn(store: Store): Promise<string[]> {
  return (await store.records.scopes()).filter((scope) => scope !== '').sort();
}

/** Where to look for an event: under the name that was chosen, or else under every name. */
export async function logsToSearch(
  named: NamedLog,
  flags: LogFlags & EventFilter,
): Promise<NamedLog[]> {
  if (named.isGiven) return [named];
  const names = await namesIn(named.store);
  const logs = names.map((name) => logOf(named.store, name, name, flags));
  // GitHub's log refuses a type with a dot, which is a fair thing to look for under the other names.
  const fitting = logs.filter(
    ({ scheme }) => !(scheme?.dotMeansAction && flags.type?.includes('.')),
  );
  if (fitting.length > 0) return fitting;
  return logs.length > 0 ? logs : [named];
}

/** A sentence for when nothing was found, if that may be because the events are under another name. */
export async function otherNames(named: NamedLog): Promise<string> {
  const { name, store, isGiven } = named;
  if (isGiven && (await isKnown(named))) return '';
  const others = (await namesIn(store)).filter((other) => other !== labelOf(name));
  if (others.length === 0) return '';
  return ` This store has events under ${others.join(', ')}: ${isGiven ? 'check' : 'use'} --name.${digestAdvice(others)}`;
}
