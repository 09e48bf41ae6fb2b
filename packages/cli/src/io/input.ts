import { isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { getSystemErrorMap } from 'node:util';

const MIB = 1024 * 1024;
export const MAX_INPUT_BYTES: number = 32 * MIB;
const LINE_END = /\r\n?|\n/;

export const nameOf = (file: string): string => (file === '-' ? 'standard input' : file);

/** The exact bytes of a file, or of standard input for `-`. Errors call it `label`. */
export async function readInput(
  file: string,
  label: string = nameOf(file),
  maxMiB: number = MAX_INPUT_BYTES / MIB,
): Promise<Buffer> {
  if (file === '-' && process.stdin.isTTY) {
    throw new Error('There is nothing to read. Name a file, or pipe one in.');
  }
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    const stream: AsyncIterable<Buffer> = file === '-' ? process.stdin : createReadStream(file);
    for await (const chunk of stream) {
      if ((size += chunk.length) > maxMiB * MIB) throw new Error(`it is over ${maxMiB} MiB`);
      chunks.push(chunk);
    }
  } catch (cause) {
    const { errno = 0, message } = cause as NodeJS.ErrnoException;
    const reason = getSystemErrorMap().get(errno)?.[1] ?? message;
    throw new Error(`Cannot read ${label}: ${reason}.`, { cause });
  }
  return Buffer.concat(chunks);
}

/** Decodes UTF-8, and drops a byte order mark. Any other encoding would be misread, so it is refused. */
export function textOf(bytes: Buffer, label: string): string {
  if (isUtf8(bytes) && !bytes.includes(0)) return new TextDecoder().decode(bytes);
  throw new Error(`Cannot read ${label}: it is not UTF-8 text. Save it as UTF-8.`);
}

/** The lines of a text file, whichever line ending it has. */
export async function readLines(file: string, maxMiB?: number): Promise<string[]> {
  const name = nameOf(file);
  return textOf(await readInput(file, name, maxMiB), name).split(LINE_END);
}

const JSON_SLIPS: [form: RegExp, slip: string][] = [
  [/^\s*```/, 'a Markdown code fence'],
  [/\/[/*]|^\s*#/m, 'a comment'],
  [/,\s*([}\]]|$)/, 'a trailing comma'],
];

/** Why a text is not JSON, as the end of a sentence. It quotes nothing, since a file may hold secrets. */
export function jsonFault(text: string): string | undefined {
  if (text.trim() === '') return 'is empty';
  try {
    JSON.parse(text);
    return undefined;
  } catch (error) {
    const bare = text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"/g, '""');
    const slip =
      JSON_SLIPS.find(([form]) => form.test(bare))?.[1] ??
      /\b(NaN|Infinity|undefined)\b/.exec(bare)?.[0];
    if (slip) return `is not valid JSON: it has ${slip}`;
    const place = / at position \d+/.exec((error as Error).message)?.[0] ?? '';
    return `is not valid JSON${place}`;
  }
}

const HEADER_LINE = /^([\w!#$%&'*+.^`|~-]+)[ \t]*:(.*)$/s;

/** Lower-cases names and joins repeated headers, as node:http does. Blank lines are skipped. */
export function parseHeaders(lines: string[], source: string): Record<string, string> {
  const headers = new Map<string, string>();
  lines.forEach((line, index) => {
    if (line.trim() === '') return;
    const [, name, value = ''] = HEADER_LINE.exec(line.trim()) ?? [];
    // The line is not quoted, since it may be a credential.
    if (!name) throw new Error(`Line ${index + 1} of ${source} is not a header (Name: value).`);
    const earlier = headers.get(name.toLowerCase());
    headers.set(name.toLowerCase(), earlier ? `${earlier}, ${value.trim()}` : value.trim());
  });
  return Object.fromEntries(headers);
}

async function readHeaderFile(file: string): Promise<string[]> {
  const lines = await readLines(file);
  if (lines.some((line) => line.trim() !== '')) return lines;
  throw new Error(`There are no headers in ${nameOf(file)}.`);
}

/** Each value is a header, or `@FILE` as curl takes it. */
export async function readHeaderFlags(values: string[] = []): Promise<Record<string, string>> {
  const parts: string[][] = [];
  for (const value of values) {
    parts.push(
      value.startsWith('@') ? await readHeaderFile(value.slice(1)) : value.split(LINE_END),
    );
  }
  return parseHeaders(parts.flat(), '--header');
}
