import { isUtf8 } from 'node:buffer';
import type { SignedMessage } from '@tmailr-webhook/core';
import { textOf } from '../io/input.js';

const linesOf = ({ headers }: SignedMessage) =>
  Object.entries(headers).map(([name, value]) => `${name}: ${value}`);

const quoted = (text: string) => `'${text.replaceAll("'", "'\\''")}'`;

/** For `curl -H @FILE` and `verify --header @FILE`. */
export function asHeaders(message: SignedMessage): string {
  return `${linesOf(message).join('\n')}\n`;
}

export function asRequest(message: SignedMessage, url = 'http://localhost/'): Buffer {
  const { host, pathname, search } = new URL(url);
  const head = [
    `POST ${pathname}${search} HTTP/1.1`,
    `host: ${host}`,
    ...linesOf(message),
    `content-length: ${message.body.length}`,
  ];
  return Buffer.concat([Buffer.from(`${head.join('\r\n')}\r\n\r\n`), message.body]);
}

/** A command for a POSIX shell. */
export function asCurl(message: SignedMessage, url: string): string {
  // Only text can be an argument.
  textOf(message.body, 'the body');
  const parts = [
    `curl --globoff ${quoted(url)}`,
    ...linesOf(message).map((line) => `-H ${quoted(line)}`),
    `--data-raw ${quoted(message.body.toString())}`,
  ];
  return `${parts.join(' \\\n  ')}\n`;
}

export function asJson({ headers, body }: SignedMessage): object {
  if (isUtf8(body)) return { headers, body: body.toString() };
  return { headers, body: body.toString('base64'), isBase64Encoded: true };
}
