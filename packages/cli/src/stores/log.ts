import type { EventLog, SchemeName, Store } from '@tmailr-webhook/core';
import { createEventLog, labelOf, SCHEMES } from '@tmailr-webhook/core/internal';
import { openStore, type StoreFlags } from './open.js';

const DAY_MS = 86_400_000;

export interface LogFlags extends StoreFlags {
  scheme: string;
  name?: string;
  retentionDays?: number;
}

/** One receiver's or sender's events in an open store. */
export interface NamedLog {
  name: string;
  log: EventLog;
  store: Store;
}

/** Never sets up or upgrades the store. The app's processes find any change when they next poll. */
export async function withLog(
  flags: LogFlags,
  work: (named: NamedLog) => Promise<void>,
): Promise<void> {
  const { scheme, name = scheme, retentionDays } = flags;
  const usualMs = SCHEMES[scheme as SchemeName]?.retentionMs ?? 7 * DAY_MS;
  const retentionMs = retentionDays === undefined ? usualMs : retentionDays * DAY_MS;
  const opened = await openStore(flags, 'read');
  const { store } = opened;
  const settings = { name, scope: labelOf(name), retentionMs, log: {} };
  const log = createEventLog(
    settings,
    () => store,
    () => undefined,
  );
  await work({ name, log, store }).finally(() => opened.close());
}

/** The names that have events. One that is long or has unusual characters is stored as a digest. */
export async function namesIn(store: Store): Promise<string[]> {
  return (await store.records.scopes()).filter((scope) => scope !== '').sort();
}

/** A sentence for when nothing was found, if that may be because the events are under another name. */
export async function otherNames({ name, store }: NamedLog): Promise<string> {
  const others = (await namesIn(store)).filter((other) => other !== labelOf(name));
  return others.length > 0 ? ` This store has events under ${others.join(', ')}: use --name.` : '';
}
