// Only an answer's status decides anything. So this reads leniently, and wherever it is not certain
// where the answer ends, it gives up the connection rather than the answer.
import { temporary } from '../failures.js';

export interface Reply {
  status: number;
  retryAfter?: string;
  /** The start of the body. */
  text: string;
}

const MAX_HEAD_BYTES = 256 * 1024;
/** Past this, dropping the connection is cheaper than reading on in order to reuse it. */
const MAX_BODY_BYTES = 64 * 1024;
const MAX_TEXT_BYTES = 4096;
/** Under the 5 s after which many servers drop an idle connection. */
const IDLE_MS = 4000;

const STATUS_LINE = /^HTTP\/1\.([01]) ([1-9]\d\d)(?: |$)/;
const HEADER = /^(content-length|transfer-encoding|connection|keep-alive|retry-after):(.*)/is;
const CHUNK_SIZE = /^([\da-f]{1,8})(?:;|$)/i;

const invalid = (why: string): Error =>
  temporary('invalid_response', `The endpoint's answer ${why}.`);

/** Reads one HTTP/1.1 answer to a POST, from bytes that are split anywhere. */
export class ResponseReader {
  #state: 'status' | 'headers' | 'body' | 'chunk' | 'chunk end' | 'trailers' | 'done' = 'status';
  #status = 0;
  #headers: Record<string, string | undefined> = {};
  #idleMs = 0;
  /** The start of a line whose end has not come. */
  #line = '';
  /** Bytes to come of the body, or of one chunk of it. */
  #left = 0;
  /** Bytes that may still be read: of the head, and then of the body. */
  #allowance = MAX_HEAD_BYTES;
  /** One character for each byte. */
  #body = '';

  get isDone(): boolean {
    return this.#state === 'done';
  }

  /** How long its connection may wait for another request. 0 if it must not be used again. */
  get idleMs(): number {
    return this.isDone ? this.#idleMs : 0;
  }

  /** Once the final head has come it stands, whatever becomes of the body. */
  get reply(): Reply | undefined {
    if (this.#state === 'status' || this.#state === 'headers') return undefined;
    const text = this.#body && Buffer.from(this.#body, 'latin1').toString();
    return { status: this.#status, retryAfter: this.#headers['retry-after'], text };
  }

  /** Throws if the bytes cannot be HTTP, or are too many. */
  push(chunk: Buffer): void {
    const bytes = chunk.toString('latin1');
    let at = 0;
    while (at < bytes.length && !this.isDone) {
      const to = this.#left > 0 ? at + this.#left : bytes.indexOf('\n', at) + 1 || Infinity;
      const piece = bytes.slice(at, to);
      at += piece.length;
      this.#allowance -= piece.length;
      if (this.#left > 0) this.#readBody(piece);
      else this.#line += piece;
      if (this.#allowance < 0) throw invalid('has over 256 KiB of headers');
      if (this.#line !== '' && at === to) this.#readLine();
    }
    if (at < bytes.length) this.#idleMs = 0;
  }

  #readBody(piece: string): void {
    this.#body += piece.slice(0, MAX_TEXT_BYTES - this.#body.length);
    this.#left -= piece.length;
    if (this.#left === 0) this.#state = this.#state === 'chunk' ? 'chunk end' : 'done';
  }

  #readLine(): void {
    const line = this.#line.trimEnd();
    this.#line = '';
    if (this.#state === 'status') this.#readStatus(line);
    else if (this.#state === 'headers') this.#readHeader(line);
    else if (this.#state === 'chunk') this.#readChunkSize(line);
    else if (line === '') this.#state = this.#state === 'chunk end' ? 'chunk' : 'done';
    else if (this.#state === 'chunk end') throw invalid('is not valid HTTP');
  }

  #readStatus(line: string): void {
    if (line === '') return;
    const [, minorVersion, status] = STATUS_LINE.exec(line) ?? [];
    if (status === undefined) throw invalid('is not valid HTTP');
    this.#state = 'headers';
    this.#status = Number(status);
    this.#headers = {};
    this.#idleMs = minorVersion === '1' ? IDLE_MS : 0;
  }

  #readHeader(line: string): void {
    if (line === '') return this.#endHead();
    const [, given, value = ''] = HEADER.exec(line) ?? [];
    if (given === undefined) return;
    const name = given.toLowerCase();
    const earlier = this.#headers[name];
    if (earlier === undefined) this.#headers[name] = value.trim();
    else if (name !== 'retry-after') this.#headers[name] = `${earlier},${value}`;
  }

  /** Decides where the body ends, as RFC 9112 section 6.3 does. */
  #endHead(): void {
    const status = this.#status;
    if (status < 200 && status !== 101) {
      this.#state = 'status';
      return;
    }
    const { 'content-length': length, 'transfer-encoding': coding } = this.#headers;
    const { connection = '', 'keep-alive': keepAlive = '' } = this.#headers;
    const isEmpty = status === 101 || status === 204 || status === 304;
    const isChunked = !isEmpty && /(^|[ ,])chunked$/i.test(coding ?? '');
    const isSized = coding === undefined && /^\d+$/.test(length ?? '');
    const isUnframed = length === undefined && coding === undefined;

    // With no framing, the body runs until the connection closes. With doubtful framing, it is not read.
    if (!isEmpty) this.#left = isSized ? Number(length) : isUnframed ? Infinity : 0;
    this.#state = isChunked ? 'chunk' : this.#left > 0 ? 'body' : 'done';
    this.#allowance = MAX_BODY_BYTES;

    const isCertain = isEmpty
      ? status !== 101 && (isUnframed || (isSized && length === '0'))
      : isSized || (isChunked && length === undefined);
    // A second short of what the server allows, so that no request meets its hang-up.
    const allowedMs = Number(/\btimeout=(\d+)/.exec(keepAlive)?.[1] ?? Infinity) * 1000 - 1000;
    const isKept = isCertain && !/\bclose\b/i.test(connection);
    this.#idleMs = isKept ? Math.max(0, Math.min(this.#idleMs, allowedMs)) : 0;
  }

  #readChunkSize(line: string): void {
    const [, size] = CHUNK_SIZE.exec(line) ?? [];
    if (size === undefined) throw invalid('is not valid HTTP');
    this.#left = parseInt(size, 16);
    if (this.#left === 0) this.#state = 'trailers';
  }
}
