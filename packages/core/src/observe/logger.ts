import { demand, hasMethods } from '../base/checks.js';

type Write = (fields: object, message: string) => void;

/** pino's shape. Outcomes are logged at `info`, headers and payloads at `debug`. */
export interface Logger {
  debug?: Write;
  info?: Write;
  warn: Write;
  error: Write;
}

/** @internal A level that is absent is off, so its fields need not be built. Nothing throws. */
export type Log = Partial<Logger>;

const LINES_PER_WINDOW = 5;
const WINDOW_MS = 60_000;

/** @internal Escapes what could move the cursor, forge a line or reorder text in a terminal. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/**
 * Writes each message a few times a minute at most, and then says how many lines were suppressed. Messages
 * come from a fixed set, so the map stays small.
 */
function consoleLogger(): Logger {
  const windows = new Map<string, { endsAt: number; lines: number }>();
  const at =
    (level: 'warn' | 'error'): Write =>
    (fields, message) => {
      let window = windows.get(message);
      let suppressed: number | undefined;
      if (!window || window.endsAt <= Date.now()) {
        if (window && window.lines > LINES_PER_WINDOW) suppressed = window.lines - LINES_PER_WINDOW;
        windows.set(message, (window = { endsAt: Date.now() + WINDOW_MS, lines: 0 }));
      }
      if (++window.lines > LINES_PER_WINDOW) return;
      console[level](
        printable(`[tmailr-webhook] ${message} ${JSON.stringify({ ...fields, suppressed })}`),
      );
    };
  return { warn: at('warn'), error: at('error') };
}

export function resolveLogger(logger: Logger | false = consoleLogger()): Log {
  if (logger === false) return {};
  demand(hasMethods(logger, 'warn', 'error'), 'logger', "false, or an object of pino's shape");
  const log: Log = {};
  for (const level of ['debug', 'info', 'warn', 'error'] as const) {
    if (!logger[level]) continue;
    log[level] = (fields, message) => {
      // A broken logger has nowhere to be reported, and must not change an answer.
      (async () => logger[level]?.(fields, message))().catch(() => undefined);
    };
  }
  return log;
}
