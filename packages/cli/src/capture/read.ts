// Reads a captured request for `verify`, and recovers the bytes that were signed. It may be raw HTTP, a
// curl command, a HAR file, JSON with headers and a body, or a bare body.
import { brotliDecompressSync, unzipSync } from 'node:zlib';
import type { SignedMessage } from '@tmailr-webhook/core';
import { isRecord, listOf, tryParseJson, valueAt } from '@tmailr-webhook/core/internal';
import { jsonFault, MAX_INPUT_BYTES, parseHeaders, textOf } from '../io/input.js';
import { curlRequest, harRequest } from './curl-and-har.js';

type HeaderValues = Record<string, string>;

// Tools differ in whether they undo chunking and compression before they save a request, and
// they keep the headers either way. So a body that is not in the stated form is left as it is.

function unchunked(body: Buffer): Buffer {
  const text = body.toString('latin1');
  const sizeLine = /(?:\r?\n)?([\da-f]+)(?:;.*)?(?:\r?\n|$)/iy;
  const chunks: Buffer[] = [];
  for (let match = sizeLine.exec(text); match; match = sizeLine.exec(text)) {
    const size = parseInt(match[1] ?? '', 16);
    if (size === 0) return Buffer.concat(chunks);
    chunks.push(body.subarray(sizeLine.lastIndex, (sizeLine.lastIndex += size)));
  }
  return body;
}

/** The body that the headers of a raw request mark out. Editors add a newline after it. */
function framed(headers: HeaderValues, rest: Buffer): Buffer {
  if (/chunked/i.test(headers['transfer-encoding'] ?? '')) return unchunked(rest);
  const length = headers['content-length'] ?? '';
  const ends = /^\d+$/.test(length) && rest.toString('latin1', Number(length)).trim() === '';
  return ends ? rest.subarray(0, Number(length)) : rest;
}

/** A receiver verifies the bytes that are left after `Content-Encoding` is undone. */
function decompressed(headers: HeaderValues, body: Buffer): Buffer {
  const encoding = headers['content-encoding']?.toLowerCase();
  if (!encoding) return body;
  try {
    const undo = encoding === 'br' ? brotliDecompressSync : unzipSync;
    return undo(body, { maxOutputLength: MAX_INPUT_BYTES });
  } catch {
    return body;
  }
}

export interface Capture extends SignedMessage {
  /** The address that was called, in the forms that have all of it. */
  url?: string;
}

// These match bytes, read as Latin-1. The optional start is a byte order mark and blank lines.
const START = /^(?:\xEF\xBB\xBF)?[ \t\r\n]*/;
const REQUEST_LINE = /^[A-Z]+[ \t]+(?:\/|https?:).*/;
const CURL = /^curl(?:\.exe)?\s/;
const FIRST_HEADER = /^[\w-]+[ \t]*:/;
const BLANK_LINE = /\r?\n[ \t]*\r?\n/;

function rawRequest(bytes: Buffer, text: string): SignedMessage {
  const [start = ''] = START.exec(text) ?? [];
  const blank = BLANK_LINE.exec(text.slice(start.length));
  if (!blank && text.includes('\r\r')) {
    throw new Error('The lines of the request end in CR alone. Save it with LF or CRLF.');
  }
  if (!blank) {
    throw new Error('The request has no body. A blank line must come between headers and body.');
  }
  const headEnd = start.length + blank.index;
  const head = text.slice(start.length, headEnd).replace(REQUEST_LINE, '');
  const headers = parseHeaders(head.split('\n'), 'the request');
  return { headers, body: framed(headers, bytes.subarray(headEnd + blank[0].length)) };
}

/** What `sign --json` prints, the shape of an AWS Lambda event, or a HAR file. */
function jsonRequest(bytes: Buffer, entry?: number): Capture | undefined {
  const text = textOf(bytes, 'the request');
  if (text.trim() === '') throw new Error('The request is empty.');
  const json = tryParseJson(bytes);
  if (json === undefined && text.includes('"postData"')) {
    throw new Error('The HAR file is not valid JSON. Export it again, and do not edit it.');
  }
  if (json === undefined && text.includes('"headers"')) {
    throw new Error(`The request ${jsonFault(text)}.`);
  }
  const entries = listOf(valueAt(json, 'log.entries'));
  if (entries) return harRequest(entries, entry);
  if (!isRecord(json) || !isRecord(json.headers) || typeof json.body !== 'string') return undefined;
  const lines = Object.entries(json.headers).flatMap(([name, values]) =>
    [values]
      .flat()
      .filter((value) => typeof value === 'string' || typeof value === 'number')
      .map((value) => `${name}: ${value}`),
  );
  return {
    headers: parseHeaders(lines, 'its headers'),
    body: Buffer.from(json.body, json.isBase64Encoded === true ? 'base64' : 'utf8'),
  };
}

/** Reads a request in any of its forms, or a bare body to which `given` are the headers. */
export function readCapture(bytes: Buffer, given: Record<string, string>, entry?: number): Capture {
  const text = bytes.toString('latin1');
  const start = text.replace(START, '');
  let request: Capture | undefined;
  if (REQUEST_LINE.test(start)) {
    request = rawRequest(bytes, text);
  } else if (CURL.test(start)) {
    request = curlRequest(textOf(bytes, 'the curl command'));
  } else if (Object.keys(given).length === 0) {
    request = FIRST_HEADER.test(start) ? rawRequest(bytes, text) : jsonRequest(bytes, entry);
  }
  const headers = { ...request?.headers, ...given };
  return { url: request?.url, headers, body: decompressed(headers, request?.body ?? bytes) };
}
