// A store's rows as the log shows them, and the changes that can be made to each. A row that cannot
// be decoded is shown with what remains, since the log is where someone goes to look at it.
import { safely } from '../base/describe-error.js';
import type { Change, Content, Row } from '../store/backend/index.js';
import { decodeEvent, encodeHeader, readableSummary, type Summary } from '../store/codec.js';
import {
  encodeHistory,
  readableHistory,
  replayedHistory,
  withoutResults,
} from '../store/history.js';
import { queueName } from '../store/keys.js';
import type { EventDetail, EventRecord } from './types.js';

export const isFinished = ({ state }: Row): boolean => state !== 'pending' && state !== 'running';

/** Why a record was put aside when it came, unless someone has chosen to run it since. */
export const doubtOf = (row: Row): Summary['doubt'] =>
  isFinished(row) && row.attempts === 0 ? readableSummary(row).doubt : undefined;

/** When its last failed attempt ended. */
export function failedAt(row: Row): number | undefined {
  const last = recordOf(row).history.findLast(({ error }) => error !== undefined);
  return last && last.at.getTime() + (last.durationMs ?? 0);
}

export const revisionOf = ({ seq, state }: Row): string => `${seq}-${state}`;

/** An attempt that this process has no key for still carries its ciphertext, which is of no use to show. */
const withoutCiphertext = <Entry>({ encrypted: _, ...entry }: Entry & { encrypted?: string }) =>
  entry;

export function recordOf(row: Row): EventRecord {
  const { state, attempts, dueAt, finishedAt } = row;
  const { id, type, tenant, receivedAt, tags = [], origin } = readableSummary(row);
  const record: EventRecord = {
    id,
    type,
    ...(tenant !== undefined && { tenant }),
    ...(origin !== undefined && { origin }),
    ...(doubtOf(row) === 'id_conflict' && { conflict: true }),
    tags,
    state,
    attempts,
    receivedAt,
    ...(dueAt !== undefined && { dueAt: new Date(dueAt) }),
    ...(finishedAt !== undefined && { finishedAt: new Date(finishedAt) }),
    history: [],
    steps: [],
    replays: [],
    superseded: false,
    redacted: false,
    replayable: row.size > 0 && isFinished(row),
    revision: revisionOf(row),
  };
  for (const entry of readableHistory(row.history)) {
    const at = new Date(entry.at);
    if (entry.kind === undefined) record.history.push({ ...withoutCiphertext(entry), at });
    else if (entry.kind === 'step')
      record.steps.push({ name: entry.name, at, result: entry.result });
    else if (entry.kind === 'replay') {
      record.replays.push({ at, ...(entry.actor !== undefined && { actor: entry.actor }) });
      record.superseded = false;
    } else record[entry.kind] = true;
  }
  return record;
}

export function detailOf(row: Row & { content?: Content }): EventDetail {
  const { content } = row;
  if (!content) return { ...recordOf(row), ...(row.size > 0 && { encrypted: true }) };
  const event = safely(() => decodeEvent(row, content).event) ?? { rawBody: content.body };
  return { ...recordOf(row), ...event };
}

/** A change applies only to the record as it was seen. */
const seen = ({ key, seq, state }: Row) => ({ key, seq, state });

export function toReplayed(row: Row, actor?: string): Change | undefined {
  if (row.size === 0 || !isFinished(row)) return undefined;
  const history = replayedHistory(readableHistory(row.history), row.state, actor);
  return { ...seen(row), to: 'replayed', queue: queueName(readableSummary(row)), history };
}

export const toDiscarded = (row: Row, retentionMs: number): Change | undefined =>
  row.state === 'running'
    ? undefined
    : { ...seen(row), to: 'discarded', ran: row.attempts > 0, retentionMs };

export const toDue = (row: Row, now: number, refund: boolean): Change | undefined =>
  (row.dueAt ?? now) > now ? { ...seen(row), to: 'due', refund } : undefined;

export function toRedacted(row: Row, retentionMs: number): Change | undefined {
  const entries = withoutResults(readableHistory(row.history));
  if (!isFinished(row) || entries.some(({ kind }) => kind === 'redacted')) return undefined;
  const history = encodeHistory([
    ...entries.map((entry) =>
      // An attempt with no error is a success, so a failure keeps a word in place of its own.
      entry.kind
        ? entry
        : { ...entry, response: undefined, stack: undefined, error: entry.error && '[redacted]' },
    ),
    { kind: 'redacted', at: new Date().toISOString() },
  ]);
  const { summary } = encodeHeader(row.key, {
    ...readableSummary(row),
    tags: undefined,
    hash: undefined,
  });
  return { ...seen(row), to: 'redacted', summary, history, retentionMs };
}
