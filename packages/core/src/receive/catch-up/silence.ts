import type { Engine } from '../../engine/engine.js';
import { CATCH_UP, lastAcceptedAt } from '../../store/sweep-state.js';
import { parseValue, updateValues } from '../../store/values.js';

const MAX_CHECK_MS = 60_000;

/** A shared value, so that one process raises each alert, even where processes last one request. */
interface Silence {
  since: number;
  alerted?: boolean;
}

/** Raises the alert `silence`, once for each time that no process has accepted an event for too long. */
export function watchForSilence(engine: Engine): void {
  const { settings, store, reporter } = engine;
  const silenceMs = settings.alert && settings.alert.silenceMs;
  if (!silenceMs) return;

  engine.every(async () => {
    const acceptedAt = await lastAcceptedAt(store.records, settings.scope);
    let raised: Silence | undefined;
    await updateValues(store.values, [settings.scope, CATCH_UP], ['silence'], (_, stored, now) => {
      const known = parseValue<Silence>(stored);
      // If no event has ever come, the silence counts from the first check.
      const since = Math.max(acceptedAt ?? 0, known?.since ?? 0) || now;
      const wasAlerted = known?.since === since && known.alerted === true;
      const silence = { since, alerted: wasAlerted || now - since >= silenceMs };
      raised = silence.alerted && !wasAlerted ? silence : undefined;
      return { to: JSON.stringify(silence) };
    });
    if (raised) {
      const message = `No event has been accepted since ${new Date(raised.since).toISOString()}. Check the endpoint in the provider's settings.`;
      reporter.report('alert', { kind: 'silence', failures: 0, windowMs: silenceMs, message });
    }
    return Math.min(Math.ceil(silenceMs / 4), MAX_CHECK_MS);
  });
}
