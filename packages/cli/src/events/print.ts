// The text that `events list`, `show` and `status` print.
import type {
  Activity,
  Attempt,
  CatchUpStatus,
  Counts,
  EventDetail,
  EventRecord,
  Group,
  HandlerKey,
  Pause,
  PauseOptions,
  RejectionCause,
} from '@tmailr-webhook/core';
import { indented, print, printFacts, printTable, shortened } from '../io/output.js';

export const NEEDS_KEY = 'encrypted: set TMAILR_WEBHOOK_ENCRYPTION_KEY to its key.';

const EXPLANATIONS = {
  conflict:
    'Its id came before with other content, so it was kept without running. Replay it if it is new, and discard it if it is a copy. If ids are not unique, set `eventId`.',
  ignored: 'No handler took its type, so it was kept without running. Add one, then replay it.',
};
const ORIGINS = { fetched: 'fetched by a sweep', ingested: 'ingested by the app' };

const outcomeOf = ({ error, errorClass, status }: Attempt) =>
  error === undefined
    ? `succeeded ${status ?? ''}`
    : [errorClass, error].filter(Boolean).join(': ');

type Listed = EventRecord & { name?: string; match?: string };

function lastError({ state, history, conflict }: Listed): string {
  if (state === 'done') return '';
  return conflict ? 'conflict: its id came before' : shortened(history.at(-1)?.error ?? '', 60);
}

/** Ids are never shortened, since they are what `show` and `replay` take. */
export function printRecords(records: Listed[], { withNames }: { withNames: boolean }): void {
  const columns: [heading: string, cell: (record: Listed) => string | undefined][] = [
    ['RECEIVED', ({ receivedAt }) => receivedAt.toISOString()],
    ['NAME', ({ name }) => (withNames ? name : undefined)],
    ['STATE', ({ state }) => state],
    ['ATTEMPTS', ({ attempts }) => String(attempts)],
    ['TYPE', ({ type }) => shortened(type, 40)],
    ['TENANT', ({ tenant }) => tenant],
    ['ID', ({ id }) => id],
    ['MATCH', ({ match }) => match],
    ['LAST ERROR', lastError],
  ];
  const used = columns.filter(([, cell]) => records.some((record) => cell(record) !== undefined));
  const rows = records.map((record) => used.map(([, cell]) => cell(record) ?? ''));
  printTable([used.map(([heading]) => heading), ...rows]);
}

/** A titled table, or nothing if there are no rows. */
function section(title: string, rows: string[][], heading?: string[]): void {
  if (rows.length === 0) return;
  print();
  print(title);
  printTable(heading ? [heading, ...rows] : rows, '  ');
}

export function printDetail(event: EventDetail & { name: string }): void {
  const { name, id, type, tenant, state, origin, history, headers = {}, payload } = event;
  printFacts({
    name,
    id,
    type,
    tenant,
    tags: event.tags.join(', '),
    state: event.superseded ? 'done, superseded' : state,
    why:
      event.conflict && state === 'dead'
        ? EXPLANATIONS.conflict
        : state === 'ignored' && EXPLANATIONS.ignored,
    origin: origin && ORIGINS[origin],
    attempts: String(event.attempts),
    received: event.receivedAt.toISOString(),
    signed: event.signedAt?.toISOString(),
    due: event.dueAt?.toISOString(),
    finished: event.finishedAt?.toISOString(),
    replayed: event.replays
      .map(({ at, actor }) => at.toISOString() + (actor ? ` by ${actor}` : ''))
      .join(', '),
    payload: event.redacted
      ? 'redacted'
      : payload === undefined && (event.encrypted ? NEEDS_KEY : 'not kept'),
  });
  section(
    'Attempts',
    history.map((attempt) => [`${attempt.attempt}`, attempt.at.toISOString(), outcomeOf(attempt)]),
  );
  const stack = history.at(-1)?.stack?.split('\n') ?? [];
  section(
    'Last stack',
    stack.map((line) => [line]),
  );
  section(
    'Steps',
    event.steps.map(({ name, at }) => [at.toISOString(), name]),
  );
  section('Headers', Object.entries(headers));
  if (payload === undefined) return;
  print();
  print('Payload');
  const text = indented(payload, 2) ?? 'Nested too deeply. Use --raw.';
  for (const line of text.split('\n')) print(`  ${line}`);
}

export const describePause = ({ type, tenant }: PauseOptions): string =>
  `${type ?? 'all'} events${tenant === undefined ? '' : ` for ${tenant}`}`;

interface Status extends CatchUpStatus, Pick<Activity, 'totals' | 'ignoredTypes'> {
  name: string;
  names: string[];
  counts: Counts;
  paused: Pause[];
  by: string;
  groups: Group[];
  handlers: HandlerKey[];
  since: Date;
  rejections: RejectionCause[];
}

const figures = (counts: [name: string, count: number][]) =>
  counts.map(([name, count]) => `${count} ${name}`).join(', ') || 'none';

function describeSweep({ at, until, found, missed, error }: NonNullable<Status['sweep']>): string {
  const result =
    error === undefined ? `found ${found}, ${missed} of them missed` : `failed: ${error}`;
  return `${at.toISOString()}, checked up to ${until.toISOString()}, ${result}`;
}

export function printStatus(status: Status): void {
  const { name, names, counts, paused, by, groups, totals, ignoredTypes, rejections } = status;
  const outcomes = Object.entries(totals).filter(([, count]) => count > 0);
  printTable([
    ['name', name],
    ['names in the store', names.join(', ') || 'none'],
    ['events', figures(Object.entries(counts))],
    [`since ${status.since.toISOString()}`, figures(outcomes)],
    ['ignored types', figures(ignoredTypes.map(({ type, count }) => [shortened(type, 40), count]))],
    ['last accepted', status.lastAcceptedAt?.toISOString() ?? 'none known'],
    ...(status.sweep ? [['last sweep', describeSweep(status.sweep)]] : []),
  ]);
  section(
    'Handlers',
    status.handlers.map(({ key, seenAt }) => [key, seenAt.toISOString()]),
    ['KEY', 'LAST SEEN'],
  );
  section(
    'Paused',
    paused.map((pause) => [
      describePause(pause),
      pause.until ? `until ${pause.until.toISOString()}` : `since ${pause.since.toISOString()}`,
      pause.by
        ? { hold: 'by its Retry-After', tenant: 'the tenant may resume it' }[pause.by]
        : 'by an operator',
    ]),
  );
  section(
    'Unfinished and dead',
    groups.map(({ key, pending, running, dead, oldestDueAt, failingSince, lastError = '' }) => [
      key,
      ...[pending, running, dead].map(String),
      ...[oldestDueAt, failingSince].map((time) => time?.toISOString() ?? ''),
      shortened(lastError, 60),
    ]),
    [by.toUpperCase(), 'PENDING', 'RUNNING', 'DEAD', 'DUE', 'FAILING SINCE', 'LAST ERROR'],
  );
  section(
    'Rejected',
    rejections.map(({ code, count, tenant = '', runStartedAt, lastAt, hint = '' }) => [
      code,
      String(count),
      tenant,
      runStartedAt.toISOString(),
      lastAt.toISOString(),
      hint,
    ]),
    ['CODE', 'COUNT', 'TENANT', 'RUN BEGAN', 'LAST', 'HINT'],
  );
  const fixes = new Map(rejections.flatMap(({ code, fix }) => (fix ? [[code, fix]] : [])));
  section('What to do', [...fixes]);
}
