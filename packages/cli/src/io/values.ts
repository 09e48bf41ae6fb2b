// Parsers of command-line values. Commander adds the option's name to their errors.
import { urlToHttpOptions } from 'node:url';
import { safely } from '@tmailr-webhook/core/internal';
import { InvalidArgumentError } from 'commander';

const UNIT_MS: Record<string, number> = { ms: 1, s: 1e3, m: 60e3, h: 3600e3, d: 86_400e3 };
const MAX_DURATION_MS = 7 * 24 * 3600e3;
/** As seconds this is the year 5138, and as milliseconds 1973. */
const FIRST_MILLISECONDS = 1e11;

export function integer(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}

export function rate(text: string): number {
  if (/^\d*\.?\d+$/.test(text) && Number(text) >= 0.001) return Number(text);
  throw new InvalidArgumentError('Give a number of events a second, such as 50 or 0.5.');
}

/** NaN unless it is a number with a unit. */
function durationMs(text: string): number {
  const [, amount, unit = ''] = /^(\d*\.?\d+) ?(ms|s|m|h|d)$/.exec(text.trim()) ?? [];
  return Math.round(Number(amount) * (UNIT_MS[unit] ?? NaN));
}

export function milliseconds(text: string): number {
  const ms = durationMs(text);
  if (ms >= 1 && ms <= MAX_DURATION_MS) return ms;
  throw new InvalidArgumentError('Give 1ms to 168h with its unit, such as 500ms, 5s or 2m.');
}

export function schedule(text: string): number[] {
  return text === 'none' ? [] : text.split(',').map(milliseconds);
}

/** NaN unless it is a Unix time or has a zone. A time with no zone could be any of 24. */
function unixMs(text: string): number {
  if (/^\d{1,14}$/.test(text)) return Number(text) * (Number(text) < FIRST_MILLISECONDS ? 1000 : 1);
  return /\d:\d\d.*(Z|GMT|UTC|[+-]\d\d:?\d\d)$/i.test(text) ? Date.parse(text) : NaN;
}

/** Unix milliseconds. */
export function instant(text: string): number {
  const ms = unixMs(text);
  if (ms >= 0) return ms;
  throw new InvalidArgumentError(
    'Give Unix seconds, or a time with its zone, such as 2025-01-31T09:30:00Z.',
  );
}

/** A time, or how long ago. */
export function time(text: string): Date {
  const ago = durationMs(text);
  const ms = Number.isNaN(ago) ? unixMs(text) : Math.max(0, Date.now() - ago);
  if (ms >= 0) return new Date(ms);
  throw new InvalidArgumentError(
    'Give how long ago, such as 30m or 2d, or a time with its zone, such as 2025-01-31T09:30:00Z.',
  );
}

/** Kept as it was typed, since Twilio signs the address letter for letter. */
export function httpUrl(text: string): string {
  if (!/^https?:\/\/\S+$/i.test(text) || !URL.canParse(text)) {
    throw new InvalidArgumentError('Give a whole address, such as http://localhost:3000/webhooks.');
  }
  // Node decodes the user and password for each request, and throws if it cannot.
  if (safely(() => urlToHttpOptions(new URL(text)))) return text;
  throw new InvalidArgumentError('Write each % in its user or password as %25.');
}

export function repeated(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}
