import type { EngineSettings } from '../options/engine-settings.js';
import { alertCounter } from './alerts.js';
import { Listeners } from './listeners.js';
import { logLines, type LogLines } from './log-lines.js';
import type { AlertKind, On, Outcomes } from './outcomes.js';
import { Telemetry } from './telemetry.js';

const ALERT_KINDS: Partial<Record<keyof Outcomes, AlertKind>> = {
  rejected: 'rejections',
  retry: 'handler_failures',
  dead: 'handler_failures',
  storeError: 'store_errors',
};

/** @internal Takes each outcome to the log, the metrics, the listeners and the alerts. */
export class Reporter {
  readonly telemetry: Telemetry;
  readonly on: On;
  readonly #settings: EngineSettings;
  readonly #lines: LogLines;
  readonly #listeners: Listeners<Outcomes>;
  readonly #raisesAlert?: (kind: AlertKind) => boolean;
  readonly #warned = new Set<string>();

  constructor(settings: EngineSettings) {
    this.#settings = settings;
    this.telemetry = new Telemetry(settings.name);
    this.#lines = logLines(settings.log, settings.name);
    this.#listeners = new Listeners(Object.keys(this.#lines) as (keyof Outcomes)[], settings.log);
    this.on = this.#listeners.on;
    if (settings.alert) this.#raisesAlert = alertCounter(settings.alert);
  }

  report<Name extends keyof Outcomes>(name: Name, outcome: Outcomes[Name]): void {
    const { code, durationMs, error } = outcome as {
      code?: string;
      durationMs?: number;
      error?: Error;
    };
    this.#lines[name](outcome);
    this.telemetry.count(name, code);
    if (durationMs !== undefined) this.telemetry.handled(durationMs, name);
    this.#listeners.emit(name, outcome);

    // A 503 that a store error caused is already counted as that.
    const kind = code === 'store_unavailable' && error?.cause ? undefined : ALERT_KINDS[name];
    const { alert } = this.#settings;
    if (alert && kind && this.#raisesAlert?.(kind)) this.report('alert', { kind, ...alert });
  }

  readonly storeError = (error: unknown): void => this.report('storeError', { error });

  /** For a mistake in the set-up. `message` names the fix. */
  warnOnce(message: string): void {
    if (this.#warned.has(message)) return;
    this.#warned.add(message);
    this.#settings.log.warn?.({ receiver: this.#settings.name }, message);
  }
}
