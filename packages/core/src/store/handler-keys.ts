// Each process writes a heartbeat, here called a sighting, for each of its handler keys. From those,
// engine/known-handlers.ts tells which types still have a handler somewhere. Their JSON is part of the
// stored format.
import type { Label, ValuesBackend } from './backend/index.js';
import { digest } from './keys.js';
import { parseValue, readSet, updateValues } from './values.js';

const SET = 'handlers';
const DAY_MS = 86_400_000;
/** Keys outlast the longest retention that a receiver has by default, which may exceed its worker's. */
const MIN_KEPT_MS = 31 * DAY_MS;

/** @internal A key that no process has renewed for this long has no process. */
export const PRESENT_MS: number = 5 * 60_000;

/** @internal A key of `handlers`. `.background` has the key `'*'`. */
export interface HandlerKey {
  key: string;
  /** Where `events` narrows a pattern: the only types that it takes. */
  types?: string[];
}

/** @internal Times are Unix milliseconds on the store's clock. */
export interface Sighting extends HandlerKey {
  seenAt: number;
  /** When it was first seen, or first seen again after an absence. */
  since: number;
  /** A host that freezes is seen only when it drains. This is its longest sleep so far. */
  sleepMs?: number;
}

/** @internal When its process last counts as alive. A host that freezes is allowed twice its longest sleep. */
export const awakeUntil = ({ seenAt, sleepMs = 0 }: Sighting): number => seenAt + 2 * sleepMs;

/** @internal */
export const isPresent = (sighting: Sighting, now: number): boolean =>
  now - awakeUntil(sighting) < PRESENT_MS;

/** @internal Records that this process has these keys now. */
export function writeSightings(
  values: ValuesBackend,
  process: { scope: Label; resident: boolean; retentionMs: number },
  keys: readonly HandlerKey[],
): Promise<void> {
  const byLabel = new Map(keys.map((key) => [digest([key.key, key.types]), key]));
  return updateValues(values, [process.scope, SET], [...byLabel.keys()], (label, stored, now) => {
    const last = parseValue<Sighting>(stored);
    const sighting: Sighting = {
      ...(byLabel.get(label) as HandlerKey),
      seenAt: now,
      since: last && isPresent(last, now) ? Math.min(last.since, now) : now,
    };
    if (last && !process.resident) {
      sighting.sleepMs = Math.min(Math.max(last.sleepMs ?? 0, now - last.seenAt), DAY_MS);
    }
    return { to: JSON.stringify(sighting), ttlMs: Math.max(process.retentionMs, MIN_KEPT_MS) };
  });
}

/** @internal */
export async function readSightings(
  values: ValuesBackend,
  scope: Label,
): Promise<{ now: number; sightings: Sighting[] }> {
  const { now, all } = await readSet<Sighting>(values, [scope, SET]);
  return { now, sightings: all };
}

/** @internal Each key once, in alphabetical order, with when a process last had it. */
export async function readHandlerKeys(
  values: ValuesBackend,
  scope: Label,
): Promise<{ key: string; seenAt: number }[]> {
  const latest = new Map<string, number>();
  for (const { key, seenAt } of (await readSightings(values, scope)).sightings) {
    latest.set(key, Math.max(seenAt, latest.get(key) ?? 0));
  }
  return [...latest.keys()].sort().map((key) => ({ key, seenAt: latest.get(key) as number }));
}
