// An event whose lease has lapsed may be what killed its process. So its attempt is counted from the
// record alone, and its body is loaded only afterwards, one at a time, to report it.
import { WebhookError } from '../errors.js';
import type { WebhookEvent } from '../event.js';
import { safely } from '../observe/describe-error.js';
import type { Ending, Lease, Row } from '../store/backend/index.js';
import { fence } from '../store/claims.js';
import { decodeEvent, decodeSummary } from '../store/codec.js';
import {
  decodeHistory,
  encodeHistory,
  type HistoryEntry,
  withoutResults,
} from '../store/history.js';
import { queueName, queueParts } from '../store/keys.js';
import { bareEvent, type JobContext } from './job.js';
import { afterFailure, isSuspect } from './retry.js';

const STEP = 500;

/** A damaged record is still recovered. It goes dead when it is next taken. */
const historyOf = (row: Row): HistoryEntry[] => safely(() => [...decodeHistory(row.history)]) ?? [];

async function eventOf({ store, settings }: JobContext, row: Row): Promise<WebhookEvent> {
  const [found] = await store.records.find(settings.scope, [row.key], true).catch(() => []);
  const content = found?.content;
  return (content && safely(() => decodeEvent(row, content).event)) ?? bareEvent(row);
}

/** Ends the lease, and says whether this process was the one to. */
async function settle(
  context: JobContext,
  { key, token }: Lease,
  ending: Ending & { history: string; ifLapsed?: boolean },
): Promise<boolean> {
  const { store, settings } = context;
  const { applied, next } = await store.queue.settle(settings.scope, { key, token, ...ending });
  if (next !== undefined) context.wake(next);
  return applied;
}

/** Its transaction committed before its process died. */
async function finish(context: JobContext, row: Row & Lease): Promise<void> {
  const { retentionMs, keepPayloads: keep } = context.settings;
  const event = await eventOf(context, row);
  const entries = historyOf(row);
  const history = encodeHistory(keep ? entries : withoutResults(entries));
  if (await settle(context, row, { to: 'done', retentionMs, keep, history })) {
    context.reporter.report('done', { event, attempt: row.attempts });
  }
}

/** Counts the attempt as failed. Gives a function that reports it, unless another process came first. */
async function fail(context: JobContext, row: Row & Lease): Promise<(() => Promise<void>) | void> {
  const { work, reporter } = context;
  const { attempts: attempt } = row;
  const summary = safely(() => decodeSummary(row)) ?? bareEvent(row);
  const parts = queueParts(queueName(summary));
  const { retry } = work.policyOf(parts, summary.type);
  const queue = queueName(summary, work.isolatesSuspects && isSuspect(retry, attempt));
  const error = new WebhookError('lease_lost', 'The process died or stalled during the attempt.');
  const { ending, entry } = afterFailure(retry, { queue, attempt }, error);
  if (ending.to === 'pending') ending.delayMs = 0;
  const history = encodeHistory(historyOf(row).concat(entry ?? []));
  if (!(await settle(context, row, { ...ending, history, ifLapsed: true }))) return;

  return async () => {
    const outcome = { event: await eventOf(context, row), attempt, error };
    if (ending.to === 'dead') return reporter.report('dead', outcome);
    reporter.report('retry', { ...outcome, delayMs: 0 });
    context.wake(queue);
  };
}

/** Ends the attempts whose lease has lapsed, so that each is done, rerun or dead. Gives their number. */
export async function recoverLapsed(context: JobContext): Promise<number> {
  const { store, settings, leases } = context;
  await leases.catchUp();
  let recovered = 0;
  for (let more = true; more && !leases.closed;) {
    const rows = await store.queue.lapsed(settings.scope, 'jobs', STEP);
    const fenced = await fence(store, settings.scope, rows);
    const revoked = rows.filter((_, index) => fenced[index] === 'revoked');
    const committed = rows.filter((_, index) => fenced[index] === 'committed');
    for (const report of await Promise.all(revoked.map((row) => fail(context, row)))) {
      await report?.();
    }
    for (const row of committed) await finish(context, row);
    recovered += revoked.length + committed.length;
    more = rows.length === STEP && revoked.length + committed.length > 0;
  }
  return recovered;
}
