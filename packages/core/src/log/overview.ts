// What is stuck, and what has been happening, across all processes.
import {
  activitySeries,
  type Cause,
  COUNTED,
  type Counted,
  HOUR_MS,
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
} from '../store/backend/index.js';
import { isDigest } from '../store/keys.js';
import { recordOf } from './records.js';
import type { Activity, Group, OutcomeCounts, RejectionCause } from './types.js';

/** Later than any process's clock is likely to be. */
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

export async function readRejections(
  counters: CountersBackend,
  scope: Label,
  since = 0,
): Promise<RejectionCause[]> {
  const { series, stepMs } = REJECTIONS;
  const stored = await counters.read(scope, series, startOf(since, stepMs), soon());
  const causes = new Map<Label, Counter>();
  for (const hour of stored.sort((a, b) => a.at - b.at)) {
    if (hour.lastAt < since) continue;
    const { count = 0, firstAt = hour.firstAt } = causes.get(hour.name) ?? {};
    causes.set(hour.name, { ...hour, count: count + hour.count, firstAt });
  }
  return [...causes.values()]
    .sort((a, b) => b.count - a.count || a.firstAt - b.firstAt)
    .map(({ note, count, firstAt, lastAt }) => ({
      ...(JSON.parse(note) as Cause),
      count,
      firstAt: new Date(firstAt),
      lastAt: new Date(lastAt),
    }));
}
