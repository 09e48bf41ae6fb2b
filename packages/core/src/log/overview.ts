// What is stuck, and what has been happening, across all processes.
import type { RejectionCode } from '../base/errors.js';
import {
  activitySeries,
  type Cause,
  COUNTED,
  type Counted,
  HINTS,
  HOUR_MS,
  type LatestHint,
  RECENT_MS,
  REJECTIONS,
  startOf,
} from '../observe/series.js';
import type {
  Counter,
  CountersBackend,
  GroupQuery,
  Label,
  LogBackend,
  ValuesBackend,
} from '../store/backend/index.js';
import { isDigest } from '../store/keys.js';
import { recordOf } from './records.js';
import type { Activity, Group, OutcomeCounts, RejectionCause } from './types.js';

/** The end of a range that is to take in everything, even what a process with a fast clock has counted. */
const soon = () => Date.now() + 24 * HOUR_MS;

export async function readGroups(
  records: LogBackend,
  scope: Label,
  query: GroupQuery,
): Promise<Group[]> {
  const groups = await records.groups(scope, query);
  const keys = groups.map(({ sample }) => sample);
  const samples = keys.length > 0 ? await records.find(scope, keys, false) : [];
  return groups.flatMap(({ label, pending, running, dead, failing, dueAt, failingSince }, i) => {
    // A store knows only labels. The words come from one of the group's events, if that is still there.
    const sample = samples[i] && recordOf(samples[i]);
    const key = query.by !== 'error' && isDigest(label) ? sample?.[query.by] : label;
    if (key === undefined) return [];
    const lastError =
      failing > 0 ? sample?.history.findLast(({ error }) => error)?.error : undefined;
    return {
      key,
      pending,
      running,
      dead,
      failing,
      ...(dueAt !== undefined && { oldestDueAt: new Date(dueAt) }),
      ...(failingSince !== undefined && { failingSince: new Date(failingSince) }),
      ...(lastError !== undefined && { lastError }),
    };
  });
}

const noOutcomes = () => Object.fromEntries(COUNTED.map((name) => [name, 0])) as OutcomeCounts;

export async function readActivity(
  counters: CountersBackend,
  scope: Label,
  range: { since?: number; until?: number; tenant?: string },
): Promise<Activity> {
  const { until = soon(), since = Math.min(until, Date.now()) - HOUR_MS, tenant } = range;
  const { recent, hourly } = activitySeries(tenant);
  const { series, stepMs } = since >= Date.now() - RECENT_MS ? recent : hourly;
  const stored = await counters.read(scope, series, startOf(since, stepMs), until);

  const totals = noOutcomes();
  const periods = new Map<number, Activity['periods'][number]>();
  const ignored = new Map<string, number>();
  for (const { at, name, count, note } of stored.sort((a, b) => a.at - b.at)) {
    if (note) ignored.set(note, (ignored.get(note) ?? 0) + count);
    // A later version may count outcomes that this one does not know.
    if (!Object.hasOwn(totals, name)) continue;
    const period = periods.get(at) ?? { at: new Date(at), ...noOutcomes() };
    periods.set(at, period);
    period[name as Counted] += count;
    totals[name as Counted] += count;
  }
  const ignoredTypes = [...ignored]
    .map(([note, count]) => ({ type: JSON.parse(note) as string, count }))
    .sort((a, b) => b.count - a.count || a.type.localeCompare(b.type));
  return { stepMs, periods: [...periods.values()], totals, ignoredTypes };
}

const SET_CLOCKS =
  "Set this server's clock and the provider's by NTP. If they are right, check `scheme`, or raise `toleranceSeconds`.";
const SAME_SCHEME =
  'Check that `scheme` names this provider, that signing is on in its settings, and that no proxy changes its headers.';

/** A hint gives the likely cause of one refusal, and this the way out for its whole code. */
const FIXES: Partial<Record<string, string>> = {
  missing_signature: SAME_SCHEME,
  malformed_signature: SAME_SCHEME,
  signature_mismatch:
    "Copy the signing secret from the provider's settings into `secret`. If it is right, give a captured request to `tmailr-webhook verify --explain`.",
  timestamp_too_old: SET_CLOCKS,
  timestamp_too_new: SET_CLOCKS,
  invalid_payload: 'Check that the provider posts the format that `scheme` expects, usually JSON.',
  body_timeout: 'Look for a slow network or proxy between the provider and this server.',
  body_too_large: 'Raise `maxBodyBytes` if the provider is genuine.',
  unsupported_encoding: 'Have the provider, or the proxy, send the body uncompressed or with gzip.',
  schema_mismatch: 'Change the schema to fit what is sent, then have the provider resend.',
  raw_body_unavailable: 'Mount the webhook middleware before any body parser.',
  internal_error: "Find the error in this server's log.",
  in_progress: 'Nothing, if it is rare: the provider retries. Otherwise make the route quicker.',
  store_unavailable: "See what `health()` and this server's log say about the store.",
  secret_unavailable: "Find the `secret` resolver's error, or the key's, in this server's log.",
  shutting_down: 'Nothing, if the provider retries. Otherwise stop traffic before `close()`.',
} satisfies Record<RejectionCode, string>;

/** Each name's counters, oldest first. */
function byName(counters: Counter[]): Map<Label, Counter[]> {
  const named = new Map<Label, Counter[]>();
  for (const counter of counters.sort((a, b) => a.at - b.at)) {
    if (!named.get(counter.name)?.push(counter)) named.set(counter.name, [counter]);
  }
  return named;
}

/** When the latest unbroken run of refusals began. A gap of over an hour breaks one. */
function startOfLastRun(hours: Counter[]): number {
  const first = hours.findLast(
    ({ firstAt }, index) => firstAt - (hours[index - 1]?.lastAt ?? -Infinity) > HOUR_MS,
  );
  return (first as Counter).firstAt;
}

/**
 * Counts from the start of the minute that `since` is in or, once minutes are no longer kept, of its
 * hour. `readActivity` does the same, so the two agree.
 */
export async function readRejections(
  { counters, values }: { counters: CountersBackend; values: ValuesBackend },
  scope: Label,
  since = 0,
): Promise<RejectionCause[]> {
  const { recent, hourly } = REJECTIONS;
  const from = startOf(since, since >= Date.now() - RECENT_MS ? recent.stepMs : hourly.stepMs);
  const [allHours, firstMinutes, hints] = await Promise.all([
    counters.read(scope, hourly.series, 0, soon()).then(byName),
    counters.read(scope, recent.series, from, startOf(from, HOUR_MS) + HOUR_MS).then(byName),
    values.read(scope, HINTS),
  ]);

  const causes = [...allHours].flatMap(([name, hours]): RejectionCause[] => {
    // An hour that began before the period is counted by its minutes.
    const periods = hours
      .filter(({ lastAt }) => lastAt >= from)
      .flatMap((hour) => (hour.firstAt >= from ? hour : (firstMinutes.get(name) ?? [])));
    const [first, last] = [periods[0], hours.at(-1)];
    if (!first || !last) return [];
    const cause = JSON.parse(last.note) as Cause;
    const latest = JSON.parse(hints.values.get(name) ?? 'null') as LatestHint | null;
    return [
      {
        ...cause,
        ...(latest && latest.at >= last.firstAt && { hint: latest.hint }),
        fix: FIXES[cause.code],
        count: periods.reduce((sum, { count }) => sum + count, 0),
        firstAt: new Date(first.firstAt),
        lastAt: new Date(last.lastAt),
        runStartedAt: new Date(startOfLastRun(hours)),
      },
    ];
  });
  return causes.sort((a, b) => b.count - a.count || +a.firstAt - +b.firstAt);
}
