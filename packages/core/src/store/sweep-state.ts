// What catch-up keeps among a store's shared values. The keys and JSON are part of the stored format.
import type { Label, LogBackend, Row, ValuesBackend } from './backend/index.js';
import { readableSummary } from './codec.js';
import { readValue } from './values.js';

export const CATCH_UP: Label = 'catch-up';
const ERASED = 'erased';

/** @internal Times are Unix milliseconds. */
export interface SweepState {
  /** When catch-up was first used. No routine sweep reaches back before it. */
  startedAt: number;
  /** Everything that the provider sent before this has been checked. */
  cursor: number;
  /** The last sweep that finished or failed. */
  last?: { at: number; found: number; missed: number };
  /** Why it failed, if it did. */
  error?: string;
  /** Sweeps that have failed in a row. */
  failures?: number;
  /** Sweeps since `last` that ran out of time with nothing to show, in a row. */
  stalls?: number;
  /** The provider asked not to be called before this. */
  notBefore?: number;
}

/** @internal */
export function readSweepState(
  values: ValuesBackend,
  scope: Label,
): Promise<SweepState | undefined> {
  return readValue(values, [scope, CATCH_UP], 'state');
}

/**
 * @internal Marks records that are about to be discarded or redacted, so that no sweep brings them back.
 * A sweep looks no further back than its receiver's retention, so a marker need last no longer.
 */
export async function markErased(
  values: ValuesBackend,
  scope: Label,
  rows: Row[],
  retentionMs: number,
): Promise<void> {
  const markers = rows.map((row) => {
    const ttlMs = Math.max(retentionMs, readableSummary(row).retentionMs ?? 0);
    return { key: row.key, to: 'true', ttlMs };
  });
  if (markers.length > 0) await values.swap(scope, ERASED, markers);
}

/** @internal Those of up to 500 keys that have a marker. */
export async function erasedAmong(
  values: ValuesBackend,
  scope: Label,
  keys: string[],
): Promise<Set<string>> {
  return new Set((await values.read(scope, ERASED, keys)).values.keys());
}

/** @internal When the latest event that was not ignored arrived. */
export async function lastAcceptedAt(
  records: LogBackend,
  scope: Label,
): Promise<number | undefined> {
  const times: number[] = [];
  for (const state of ['pending', 'running', 'done', 'dead'] as const) {
    const { rows } = await records.list(scope, { state, limit: 1 });
    times.push(...rows.map(({ receivedAt }) => receivedAt));
  }
  return times.length > 0 ? Math.max(...times) : undefined;
}
