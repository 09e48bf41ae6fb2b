// A sweep stores whatever the store does not know. So it must never look back to where ids have been
// forgotten, or those events would run again. That is `retentionMs` ago, unless some process has had a
// shorter retention, or the memory store has had to make room.
import type { Chore } from '../../engine/policy.js';
import { readableSummary } from '../../store/codec.js';
import type { Store } from '../../store/contract.js';
import { CATCH_UP } from '../../store/sweep-state.js';
import { parseValue, readValue, updateValues } from '../../store/values.js';
import type { ReceiverSettings } from '../settings.js';

const KEY = 'retention';
/** The default of the releases whose records do not say their own. */
const FORMER_RETENTION_MS = 7 * 86_400_000;
/** Each process records its retention this often, and is taken to have gone after twice as long. */
const NOTE_EVERY_MS = 30 * 60_000;
const NOTE_RETRY_MS = 60_000;

type Settings = Pick<ReceiverSettings, 'scope' | 'retentionMs' | 'now'>;

/** A shared value, and part of the stored format. */
interface Retentions {
  retentionMs: number;
  /** Ids that were stored before `until` are kept only this long. */
  shorter?: { retentionMs: number; until: number };
}

/** Records this process's retention, and gives what is known of shorter ones. */
async function noteRetention(
  { scope, retentionMs, now }: Settings,
  { values, records }: Store,
): Promise<Retentions> {
  let noted = await readValue<Retentions>(values, [scope, CATCH_UP], KEY);
  if (noted?.retentionMs === retentionMs) return noted;

  // If no retention has been noted yet, the oldest record says what it was.
  const [oldest] = (await records.list(scope, { oldestFirst: true, limit: 1 })).rows;
  const found = oldest && (readableSummary(oldest).retentionMs ?? FORMER_RETENTION_MS);
  await updateValues(values, [scope, CATCH_UP], [KEY], (_, stored) => {
    const { retentionMs: before = found ?? retentionMs, shorter } =
      parseValue<Retentions>(stored) ?? {};
    noted = { retentionMs, shorter };
    if (before < retentionMs) {
      const shortest = Math.min(before, shorter?.retentionMs ?? before);
      noted.shorter = { retentionMs: shortest, until: now() + 2 * NOTE_EVERY_MS };
    }
    return { to: JSON.stringify(noted) };
  });
  return noted as Retentions;
}

/**
 * Keeps this process's retention on record. It runs even where there is no source, since catch-up may be
 * in another process, or be turned on after the records that had a shorter retention have expired.
 */
export function retentionChore(settings: Settings, store: Store): Chore {
  let notedAt = -Infinity;
  return async () => {
    const now = settings.now();
    // Each drain runs every chore, however recently it last ran.
    const ageMs = Math.abs(now - notedAt);
    if (ageMs < NOTE_EVERY_MS) return NOTE_EVERY_MS - ageMs;
    // A store that is down is reported by those who need it.
    if (!(await noteRetention(settings, store).then(Boolean, () => false))) return NOTE_RETRY_MS;
    notedAt = now;
    return NOTE_EVERY_MS;
  };
}

/** Gives the earliest time from which the store still knows every id at the time `at`. */
export type Horizon = (at: number) => number;

export async function readHorizon(settings: Settings, store: Store): Promise<Horizon> {
  const { shorter } = await noteRetention(settings, store);
  const evictedUntil = await store.records.forgottenUntil?.(settings.scope);
  return (at) =>
    Math.max(
      at - settings.retentionMs,
      shorter ? Math.min(at - shorter.retentionMs, shorter.until) : -Infinity,
      (evictedUntil ?? -Infinity) + 1,
    );
}
