import { brotliDecompressSync, unzipSync } from 'node:zlib';
import { MAX_INPUT_BYTES } from '../io/input.js';

type Headers = Record<string, string>;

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
export function framed(headers: Headers, rest: Buffer): Buffer {
  if (/chunked/i.test(headers['transfer-encoding'] ?? '')) return unchunked(rest);
  const length = headers['content-length'] ?? '';
  const ends = /^\d+$/.test(length) && rest.toString('latin1', Number(length)).trim() === '';
  return ends ? rest.subarray(0, Number(length)) : rest;
}

/** A receiver verifies the bytes that are left after `Content-Encoding` is undone. */
export function decompressed(headers: Headers, body: Buffer): Buffer {
  const encoding = headers['content-encoding']?.toLowerCase();
  if (!encoding) return body;
  try {
    const undo = encoding === 'br' ? brotliDecompressSync : unzipSync;
    return undo(body, { maxOutputLength: MAX_INPUT_BYTES });
  } catch {
    return body;
  }
}
