// The file that `events export` writes and `send --events` reads: one event on each line, as JSON.
import { isRecord, isText, tryParseJson } from '@tmailr-webhook/core/internal';
import { jsonFault, nameOf, parseHeaders, readLines } from '../io/input.js';
import type { StoredEvent } from '../wire/events.js';
import { asJson } from './write.js';

/** The whole file is checked before anything is sent, so it must fit in memory. */
const MAX_MIB = 256;
const BASE64 = /^[A-Za-z\d+/]*={0,2}$/;

export function lineOf(event: StoredEvent & { tenant?: string; receivedAt: Date }): object {
  const { id, type, tenant, receivedAt, headers, rawBody: body, payload } = event;
  // An event that came as a GET has fields, and no body to read them from.
  const fields = body.length === 0 && { payload };
  return { id, type, tenant, receivedAt, ...asJson({ headers, body }), ...fields };
}

function eventOf(line: string, place: string): StoredEvent {
  const refuse = (fault: string) =>
    new Error(`${place} ${fault}. Give one event on each line, as \`events export\` writes them.`);
  const fields = tryParseJson(Buffer.from(line));
  if (line.trimStart().startsWith('[')) throw refuse('begins a JSON array');
  if (!isRecord(fields)) throw refuse(jsonFault(line) ?? 'is not a JSON object');
  const { id, type, headers, body, isBase64Encoded = false } = fields;
  if (!isText(id)) throw refuse('needs `id`, as text');
  if (typeof type !== 'string') throw refuse('needs `type`, as text');
  if (typeof body !== 'string') throw refuse('needs `body`, as text');
  if (!isRecord(headers) || Object.values(headers).some((value) => typeof value !== 'string')) {
    throw refuse('needs `headers`, as an object with text for values');
  }
  if (typeof isBase64Encoded !== 'boolean')
    throw refuse('needs true or false in `isBase64Encoded`');
  if (isBase64Encoded && !BASE64.test(body)) throw refuse('has a `body` that is not base64');

  const lines = Object.entries(headers).map(([name, value]) => `${name}: ${String(value)}`);
  const rawBody = Buffer.from(body, isBase64Encoded ? 'base64' : 'utf8');
  const payload = tryParseJson(rawBody) ?? fields.payload;
  return { id, type, headers: parseHeaders(lines, `the headers of ${id}`), rawBody, payload };
}

export async function readEventLines(file: string): Promise<StoredEvent[]> {
  const name = nameOf(file);
  const events = (await readLines(file, MAX_MIB)).flatMap((line, index) =>
    line.trim() ? eventOf(line, `Line ${index + 1} of ${name}`) : [],
  );
  if (events.length === 0) throw new Error(`There are no events in ${name}.`);
  return events;
}
