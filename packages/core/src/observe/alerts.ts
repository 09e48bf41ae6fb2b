import type { AlertOptions } from '../options/types.js';
import type { AlertKind } from './outcomes.js';

/** Returns a function that counts one failure, and says whether it raises its kind's alert. */
export function alertCounter({
  failures,
  windowMs,
}: Required<AlertOptions>): (kind: AlertKind) => boolean {
  const kinds: Partial<Record<AlertKind, { times: number[]; alertedAt: number }>> = {};
  return (kind) => {
    const now = performance.now();
    const seen = (kinds[kind] ??= { times: [], alertedAt: -Infinity });
    seen.times.push(now);
    while (seen.times.length > failures || now - (seen.times[0] ?? now) > windowMs)
      seen.times.shift();
    if (seen.times.length < failures || now - seen.alertedAt < windowMs) return false;
    seen.alertedAt = now;
    return true;
  };
}
