// Pauses are shared values, one for each. Their keys and JSON are part of the stored format.
import type { Label, QueueName, ValuesBackend } from './backend/index.js';
import { digest, labelOf, queueParts } from './keys.js';
import { updateValues } from './values.js';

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

const keyOf = ({ type, tenant, by }: PauseTarget): Label => digest([type, tenant, by]);

/** @internal Pausing again changes nothing, unless it makes a timed pause last longer. */
export function addPause(
  values: ValuesBackend,
  scope: Label,
  target: PauseTarget,
  forMs?: number,
): Promise<void> {
  return updateValues(values, [scope, SET], [keyOf(target)], (_, stored, now) => {
    const until = forMs === undefined ? undefined : now + forMs;
    const known = stored === undefined ? undefined : (JSON.parse(stored) as StoredPause);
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
  await updateValues(values, [scope, SET], [keyOf(target)], (_, stored) => {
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
  const { now, values: stored } = await values.read(scope, SET);
  return { now, pauses: [...stored.values()].map((text) => JSON.parse(text) as StoredPause) };
}

/** @internal Gives a test of whether any of these pauses covers a queue. */
export function pausedBy(pauses: PauseTarget[]): (queue: QueueName) => boolean {
  if (pauses.length === 0) return () => false;
  const part = (text?: string) => (text === undefined ? '*' : labelOf(text));
  const paused = new Set(pauses.map(({ type, tenant }) => `${part(type)}|${part(tenant)}`));
  return (queue) => {
    const { type, tenant } = queueParts(queue);
    return ['*|*', `${type}|*`, `*|${tenant}`, `${type}|${tenant}`].some((pair) =>
      paused.has(pair),
    );
  };
}
