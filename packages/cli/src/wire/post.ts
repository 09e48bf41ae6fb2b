import http from 'node:http';
import https from 'node:https';
import type { SignedMessage } from '@tmailr-webhook/core';
import { messageOf, shortened } from '../io/output.js';
import { withoutSecrets } from '../io/secret.js';

export interface Reply {
  /** Absent if there was no answer. */
  status?: number;
  /** Names and values in turn. */
  headers: string[];
  /** The start of the answer's body, or why there was no answer. */
  text: string;
  ms: number;
}

interface PostOptions {
  timeoutMs: number;
  signal?: AbortSignal;
}

const MAX_ANSWER_BYTES = 256 * 1024;

export const isSuccess = ({ status = 0 }: Reply): boolean => status >= 200 && status < 300;

/** 429 says nothing about the request itself. */
export const isRefusal = ({ status = 0 }: Reply): boolean =>
  status >= 400 && status < 500 && status !== 429;

/** A reply in a few words, fit to print and to store. */
export function summary({ status, text }: Reply, ...secrets: string[]): string {
  const start = shortened(withoutSecrets(text, secrets).replace(/\s+/g, ' ').trim(), 200);
  return status === undefined ? `no answer: ${start}` : `${status} ${start}`.trim();
}

/** Sends exactly these bytes, and follows no redirect. A network failure is a reply too. */
export function post(url: string, message: SignedMessage, options: PostOptions): Promise<Reply> {
  const { timeoutMs, signal } = options;
  const headers = {
    'user-agent': 'tmailr-webhook',
    ...message.headers,
    'content-length': message.body.length,
  };
  const startedAt = performance.now();

  return new Promise((resolve) => {
    const client = /^https:/i.test(url) ? https : http;
    const request = client.request(url, { method: 'POST', headers, signal });
    const finish = (reply: Omit<Reply, 'ms'>) => {
      clearTimeout(timer);
      resolve({ ...reply, ms: performance.now() - startedAt });
    };
    const fail = (error: unknown) => finish({ headers: [], text: messageOf(error) });
    const late = () => request.destroy(new Error(`timed out after ${timeoutMs} ms`));
    const timer = setTimeout(late, timeoutMs);

    request.on('upgrade', (response, socket) => {
      socket.destroy();
      finish({ status: response.statusCode, headers: response.rawHeaders, text: '' });
    });
    request.on('error', fail).on('response', (response) => {
      const chunks: Buffer[] = [];
      let size = 0;
      // The status is the answer, even if the body that follows it is endless or cut off.
      request.off('error', fail).on('error', () => undefined);
      response.on('data', (chunk: Buffer) => {
        chunks.push(chunk);
        if ((size += chunk.length) > MAX_ANSWER_BYTES) response.destroy();
      });
      response.on('close', () => {
        const text = Buffer.concat(chunks).toString();
        finish({ status: response.statusCode, headers: response.rawHeaders, text });
      });
    });
    request.end(message.body);
  });
}
