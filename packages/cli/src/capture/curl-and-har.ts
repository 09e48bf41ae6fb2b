// The forms in which browsers, proxies and request bins export a request.
import { parseArgs } from 'node:util';
import { field, listOf, valueAt } from '@tmailr-webhook/core/internal';
import { split } from 'shlex';
import { parseHeaders } from '../io/input.js';
import type { Capture } from './read.js';

const TEXTS = { type: 'string', multiple: true } as const;
const CURL_OPTIONS = {
  url: { type: 'string' },
  user: { type: 'string', short: 'u' },
  header: { ...TEXTS, short: 'H' },
  data: { ...TEXTS, short: 'd' },
  'data-ascii': TEXTS,
  'data-binary': TEXTS,
  'data-raw': TEXTS,
  json: TEXTS,
  // Listed so that their values are not taken for the address.
  referer: { type: 'string', short: 'e' },
  proxy: { type: 'string', short: 'x' },
  request: { type: 'string', short: 'X' },
  cookie: { type: 'string', short: 'b' },
  'user-agent': { type: 'string', short: 'A' },
} as const;

const texts = (values: unknown) => [values].flat().filter((value) => typeof value === 'string');

function wordsOf(command: string): string[] {
  try {
    // Saving the command with CRLF leaves a CR after each backslash that continues a line.
    return split(command.replaceAll('\\\r\n', '\\\n').trim());
  } catch (cause) {
    throw new Error('The curl command has a quotation mark that is not closed.', { cause });
  }
}

/** Reads a command for a POSIX shell. Nothing is run, expanded or opened. */
export function curlRequest(command: string): Capture {
  if (/^\s*\S+ +\^"|\^\r?\n +-/.test(command)) {
    throw new Error("The curl command is for Windows' cmd. Copy it as cURL for bash.");
  }
  const args = wordsOf(command).slice(1);
  const { values, positionals } = parseArgs({ args, options: CURL_OPTIONS, strict: false });
  const data = texts(
    [values.data, values['data-ascii'], values['data-binary'], values.json].flat(),
  );
  if (data.some((text) => text.startsWith('@'))) {
    throw new Error('The curl command takes its body from a file. Give that file, with --header.');
  }
  const parts = [...data, ...texts(values['data-raw'])];
  if (parts.length === 0) throw new Error('The curl command has no body (--data-raw).');

  // `-H 'Name;'` is how curl spells an empty header.
  const lines = texts(values.header).map((line) => line.replace(/^([\w-]+);$/, '$1:'));
  for (const user of texts(values.user)) {
    lines.push(`authorization: Basic ${Buffer.from(user).toString('base64')}`);
  }
  return {
    url: texts([values.url, ...positionals]).find((text) => /^https?:\/\//i.test(text)),
    headers: parseHeaders(lines, "the curl command's headers"),
    body: Buffer.from(parts.join('&')),
  };
}

/** Reads a HAR file's one request that has a body, or the `chosen` of them, counted from 1. */
export function harRequest(entries: unknown[], chosen?: number): Capture {
  const requests = entries
    .map((entry) => field(entry, 'request'))
    .filter((request) => typeof valueAt(request, 'postData.text') === 'string');
  if (requests.length === 0) throw new Error("No request in the HAR file has its body's text.");
  const request = requests[(chosen ?? 1) - 1];
  if (!request || (requests.length > 1 && chosen === undefined)) {
    const count = requests.length;
    throw new Error(`Choose among the HAR file's requests with a body: --entry 1 to ${count}.`);
  }

  const lines = (listOf(field(request, 'headers')) ?? [])
    .map((header) => texts([field(header, 'name'), field(header, 'value')]).join(': '))
    // HTTP/2 writes its request line as headers such as `:path`.
    .filter((line) => !line.startsWith(':'));
  const encoding = valueAt(request, 'postData.encoding') === 'base64' ? 'base64' : 'utf8';
  return {
    url: texts(field(request, 'url'))[0],
    headers: parseHeaders(lines, "the HAR request's headers"),
    body: Buffer.from(valueAt(request, 'postData.text') as string, encoding),
  };
}
