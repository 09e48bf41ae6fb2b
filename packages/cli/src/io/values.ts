import { InvalidArgumentError } from 'commander';

// Readers of command-line values. Commander adds the option's name to their errors.

const UNIT_MS: Record<string, number> = { ms: 1, s: 1e3, m: 60e3, h: 3600e3 };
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

export function milliseconds(text: string): number {
  const [, amount, unit = ''] = /^(\d*\.?\d+) ?(ms|s|m|h)$/.exec(text.trim()) ?? [];
  const ms = Math.round(Number(amount) * (UNIT_MS[unit] ?? NaN));
  if (ms >= 1 && ms <= MAX_DURATION_MS) return ms;
  throw new InvalidArgumentError('Give 1ms to 168h with its unit, such as 500ms, 5s or 2m.');
}

export function schedule(text: string): number[] {
  return text === 'none' ? [] : text.split(',').map(milliseconds);
}

/** Unix milliseconds. A time with no zone is refused, as it could be any of 24. */
export function instant(text: string): number {
  if (/^\d{1,14}$/.test(text)) return Number(text) * (Number(text) < FIRST_MILLISECONDS ? 1000 : 1);
  const time = /\d:\d\d.*(Z|GMT|UTC|[+-]\d\d:?\d\d)$/i.test(text) ? Date.parse(text) : NaN;
  if (time >= 0) return time;
  throw new InvalidArgumentError(
    'Give Unix seconds, or a time with its zone, such as 2025-01-31T09:30:00Z.',
  );
}

/** Kept as it was typed, since Twilio signs the address letter for letter. */
export function httpUrl(text: string): string {
  if (/^https?:\/\/\S+$/i.test(text) && URL.canParse(text)) return text;
  throw new InvalidArgumentError('Give a whole address, such as http://localhost:3000/webhooks.');
}

export function repeated(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}
