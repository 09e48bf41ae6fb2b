// Pauses are shared values, one for each. Their keys and JSON are part of the stored format.
import type { Label, ValuesBackend } from './backend/index.js';
import { digest } from './keys.js';
import { parseValue, readSet, updateValues } from './values.js';

const SET = 'pauses';

/** @internal What is paused, and by whom. With neither `type` nor `tenant`, everything is. */
export interface PauseTarget {
  type?: string;
  tenant?: string;
  /** Default: an operator. A `hold` is an endpoint's own `Retry-After`. */
  by?: 'tenant' | 'hold';
}

/** @internal Times are Unix milliseconds on the store's clock. */
export interface StoredPause extends PauseTarget {
  at: number;
  until?: number;
}

const pauseKey = ({ type, tenant, by }: PauseTarget): Label => digest([type, tenant, by]);

/** @internal With no `forMs`, it lasts until it is lifted. */
export interface TimedPause {
  target: PauseTarget;
  forMs?: number;
}

/** @internal Pausing again changes nothing, unless it makes a timed pause last longer. */
export function addPauses(
  values: ValuesBackend,
  scope: Label,
  pauses: TimedPause[],
): Promise<void> {
  const byKey = new Map(pauses.map((pause) => [pauseKey(pause.target), pause]));
  return updateValues(values, [scope, SET], [...byKey.keys()], (key, stored, now) => {
    const { target, forMs } = byKey.get(key) as TimedPause;
    const until = forMs === undefined ? undefined : now + forMs;
    const known = parseValue<StoredPause>(stored);
    if (known && (known.until ?? Infinity) >= (until ?? Infinity)) return undefined;
    return { to: JSON.stringify({ ...target, at: known?.at ?? now, until }), ttlMs: forMs };
  });
}

/** @internal False if there was no such pause. */
export async function liftPause(
  values: ValuesBackend,
  scope: Label,
  target: PauseTarget,
): Promise<boolean> {
  let found = false;
  await updateValues(values, [scope, SET], [pauseKey(target)], (_, stored) => {
    found ||= stored !== undefined;
    return {};
  });
  return found;
}

/** @internal */
export async function readPauses(
  values: ValuesBackend,
  scope: Label,
): Promise<{ now: number; pauses: StoredPause[] }> {
  const { now, all } = await readSet<StoredPause>(values, [scope, SET]);
  return { now, pauses: all };
}
