// All that may hold a provider's text is printed through here. Its control characters are escaped, so it
// cannot drive the terminal.
import { describeError, printable } from '@tmailr-webhook/core/internal';

const MAX_INDENTED_DEPTH = 20;

export function print(line = ''): void {
  process.stdout.write(`${printable(line)}\n`);
}

/** For remarks and errors, which stay out of a pipe. */
export function note(line: string): void {
  process.stderr.write(`${printable(line)}\n`);
}

/** One line. What `printable` adds are JSON's own escapes, so the value is unchanged. */
export function printJson(value: unknown): void {
  print(JSON.stringify(value));
}

/** `undefined` for a provider's payload that is nested deeper than `JSON.stringify` can go. */
export function writable(payload: unknown): unknown {
  try {
    JSON.stringify({ payload: [payload] });
    return payload;
  } catch {
    return undefined;
  }
}

function isShallow(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return levels > 0 && Object.values(value).every((inner) => isShallow(inner, levels - 1));
}

/** Indenting multiplies a payload's size by its depth, so a deep one is left compact. */
export function indented(payload: unknown, indent: string | number): string | undefined {
  return JSON.stringify(
    writable(payload),
    null,
    isShallow(payload, MAX_INDENTED_DEPTH) ? indent : 0,
  );
}

export function printTable(rows: string[][], indent = ''): void {
  const cells = rows.map((row) => row.map(printable));
  const widths: number[] = [];
  for (const row of cells) {
    row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, cell.length)));
  }
  for (const row of cells) {
    const padded = row.map((cell, column) => cell.padEnd(widths[column] ?? 0));
    print(indent + padded.join('  ').trimEnd());
  }
}

/** A table of names and values, without the names that have no value. */
export function printFacts(facts: Record<string, string | false | undefined>, indent = ''): void {
  const rows = Object.entries(facts).flatMap(([name, value]) => (value ? [[name, value]] : []));
  printTable(rows, indent);
}

/** An error's message on one line. Its causes are left out, since the command's messages quote them. */
export function messageOf(error: unknown): string {
  return describeError(error, { causes: false }).message.replace(/\s*\n\s*/g, ' ');
}

export function shortened(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export function duration(ms: number): string {
  if (ms < 1000) return `${ms.toFixed(ms < 10 ? 1 : 0)} ms`;
  return ms < 120_000 ? `${(ms / 1000).toFixed(1)} s` : `${Math.round(ms / 60_000)} min`;
}

/** The command ran, and the answer is no. */
export function markFailed(): void {
  process.exitCode = 1;
}

/** As `markFailed`, with the reason on standard error. */
export function decline(reason: string): void {
  note(`error: ${reason}`);
  markFailed();
}
