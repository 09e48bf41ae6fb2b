// `events export`, which writes what `send --events` delivers again.
import { once } from 'node:events';
import type { EventLog, EventRecord } from '@tmailr-webhook/core';
import { lineOf } from '../capture/event-lines.js';
import { decline, note, plural, printJson } from '../io/output.js';
import { filterOf, type Flags } from './flags.js';
import { digestAdvice, logsToSearch, type NamedLog, otherNames, recordsIn } from './log.js';

/** Oldest first, which is the order to send them in. */
async function* matching(log: EventLog, flags: Flags, id?: string): AsyncGenerator<EventRecord> {
  if (id === undefined) {
    yield* recordsIn(log, { ...filterOf(flags), oldestFirst: true });
  } else {
    const event = await log.get(id, { tenant: flags.tenant });
    if (event) yield event;
  }
}

/** The one name that has a match. A file is sent under one scheme, so it must not mix providers. */
async function logToExport(named: NamedLog, flags: Flags, id?: string): Promise<NamedLog> {
  const found: NamedLog[] = [];
  for (const each of await logsToSearch(named, flags)) {
    if (!(await matching(each.log, flags, id).next()).done) found.push(each);
  }
  if (found.length <= 1) return found[0] ?? named;
  const names = found.map(({ name }) => name);
  throw new Error(
    `Events match under several names: ${names.join(', ')}. Choose one with --name.${digestAdvice(names)}`,
  );
}

/** With no id, it exports all that the filters match. */
export async function exportEvents(given: NamedLog, flags: Flags, id?: string): Promise<void> {
  const named = await logToExport(given, flags, id);
  const counts = { exported: 0, encrypted: 0, notKept: 0 };
  for await (const record of matching(named.log, flags, id)) {
    const event = await named.log.get(record.id, { tenant: record.tenant });
    // It may have expired since it was listed.
    if (!event) continue;
    const { rawBody, headers = {}, payload } = event;
    if (!rawBody) {
      counts[event.encrypted ? 'encrypted' : 'notKept']++;
      continue;
    }
    printJson(lineOf({ ...event, rawBody, headers, payload }));
    if (++counts.exported === flags.limit) break;
    if (process.stdout.writableNeedDrain) await once(process.stdout, 'drain');
  }

  const { exported, encrypted, notKept } = counts;
  const leftOut = (count: number) => `Left out ${plural(count, 'event')}`;
  if (notKept > 0) note(`${leftOut(notKept)} whose payload was redacted or not kept.`);
  if (encrypted > 0) {
    decline(`${leftOut(encrypted)} for lack of their key. Set TMAILR_WEBHOOK_ENCRYPTION_KEY.`);
  } else if (exported === 0) {
    decline(
      `There is nothing to export. Check --name, --tenant and the filters.${await otherNames(named)}`,
    );
  }
}
