import type { AlertKind, Outcomes } from './outcomes.js';

export interface AlertOptions {
  /** Default 10. */
  failures?: number;
  /** Default 60 000. */
  windowMs?: number;
  /** Raises `silence` when no process has accepted an event for this long. Default: never. */
  silenceMs?: number;
}

/** @internal */
export interface AlertSettings extends AlertOptions {
  failures: number;
  windowMs: number;
}

type Subject = Pick<Outcomes['alert'], 'type' | 'tenant'>;
type Failure = Subject & { at: number };

/** The value that more than half of the failures have, as a field to spread. */
function majority(failures: Failure[], name: keyof Subject): Subject {
  const counts = new Map<string | undefined, number>();
  for (const { [name]: value } of failures) counts.set(value, (counts.get(value) ?? 0) + 1);
  const [value] = [...counts].find(([, count]) => count > failures.length / 2) ?? [];
  return value ? { [name]: value } : {};
}

/**
 * A sliding window for each kind of failure. The function that is returned counts one failure, and gives an
 * alert if the window then holds `failures` of them, at most once in each `windowMs`.
 */
export function alertCounter(
  options: AlertSettings,
): (kind: AlertKind, subject?: Subject) => Outcomes['alert'] | undefined {
  const { failures, windowMs } = options;
  const kinds: Partial<Record<AlertKind, { recent: Failure[]; alertedAt: number }>> = {};
  return (kind, { type, tenant } = {}) => {
    const now = performance.now();
    const seen = (kinds[kind] ??= { recent: [], alertedAt: -Infinity });
    const { recent } = seen;
    recent.push({ at: now, type, tenant });
    while (recent.length > failures || now - (recent[0]?.at ?? now) > windowMs) recent.shift();
    if (recent.length < failures || now - seen.alertedAt < windowMs) return undefined;
    seen.alertedAt = now;
    return { kind, failures, windowMs, ...majority(recent, 'type'), ...majority(recent, 'tenant') };
  };
}
