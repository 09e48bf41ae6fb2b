import type { Socket } from 'node:net';
import { Agent, buildConnector, type Dispatcher } from 'undici';
import { timedOut } from '../failures.js';
import { createLookup } from './lookup.js';
import type { Request } from './request.js';

export interface Reply {
  status: number;
  retryAfter?: string;
  /** The start of the body. */
  text: string;
}

/** Past this, dropping the connection is cheaper than reading on in order to reuse it. */
const MAX_READ_BYTES = 64 * 1024;
const MAX_TEXT_BYTES = 4096;

type Controller = Dispatcher.DispatchController;

/** One request and its answer. Once a status has come it stands, whatever becomes of the body. */
class Exchange implements Dispatcher.DispatchHandler {
  readonly #resolve: (reply: Reply) => void;
  readonly #reject: (error?: Error) => void;
  readonly #timer: NodeJS.Timeout;
  readonly #chunks: Buffer[] = [];
  #bytes = 0;
  #status = 0;
  #retryAfter?: string;
  #controller?: Controller;
  #abandoned?: Error;

  constructor(timeoutMs: number, resolve: (reply: Reply) => void, reject: (error?: Error) => void) {
    this.#resolve = resolve;
    this.#reject = reject;
    this.#timer = setTimeout(() => this.#abandon(timedOut()), timeoutMs).unref();
  }

  onRequestStart(controller: Controller): void {
    this.#controller = controller;
    // The connection came after the deadline, and the attempt is already on record as failed.
    if (this.#abandoned) controller.abort(this.#abandoned);
  }

  onResponseStart(
    _: Controller,
    status: number,
    headers: Record<string, string | string[] | undefined>,
  ): void {
    if (status < 200) return;
    const retryAfter = headers['retry-after'];
    this.#status = status;
    this.#retryAfter = Array.isArray(retryAfter) ? retryAfter[0] : retryAfter;
  }

  onResponseData(_: Controller, chunk: Buffer): void {
    if (this.#bytes < MAX_TEXT_BYTES) this.#chunks.push(chunk);
    this.#bytes += chunk.length;
    if (this.#bytes > MAX_READ_BYTES) this.#abandon(new Error('The answer is too long.'));
  }

  onResponseEnd(): void {
    this.#finish();
  }

  onResponseError(_: Controller, error: Error): void {
    this.#finish(error);
  }

  #abandon(reason: Error): void {
    this.#abandoned = reason;
    this.#finish(reason);
    this.#controller?.abort(reason);
  }

  #finish(error?: Error): void {
    clearTimeout(this.#timer);
    if (this.#status === 0) return this.#reject(error);
    const text = Buffer.concat(this.#chunks, Math.min(this.#bytes, MAX_TEXT_BYTES)).toString();
    this.#resolve({ status: this.#status, retryAfter: this.#retryAfter, text });
  }
}

/** Posts over kept-alive connections. It follows no redirect and uses no proxy. */
export class HttpClient {
  readonly #agent: Agent;
  /** Destroying the agent does not reach the sockets that are still connecting. */
  readonly #sockets = new Set<Socket>();

  constructor(settings: { timeoutMs: number; allowPrivateAddresses: boolean }) {
    const connect = buildConnector({
      // This only clears away the socket, and its coarse timer can fire half a second early.
      timeout: settings.timeoutMs + 1000,
      autoSelectFamily: true,
      lookup: createLookup(settings.allowPrivateAddresses),
    });
    this.#agent = new Agent({
      // Each exchange has one deadline of its own.
      headersTimeout: 0,
      bodyTimeout: 0,
      keepAliveMaxTimeout: 60_000,
      connect: (options, callback) => {
        // The connector returns its socket, though its type does not say so.
        const socket = connect(options, callback) as unknown as Socket;
        this.#sockets.add(socket.once('close', () => this.#sockets.delete(socket)));
      },
    });
  }

  post({ url, headers, body }: Request, timeoutMs: number): Promise<Reply> {
    return new Promise((resolve, reject) => {
      this.#agent.dispatch(
        { origin: url.origin, path: url.pathname + url.search, method: 'POST', headers, body },
        new Exchange(timeoutMs, resolve, reject),
      );
    });
  }

  async close(): Promise<void> {
    const destroyed = this.#agent.destroy();
    for (const socket of this.#sockets) socket.destroy(new Error('The sender has been closed.'));
    await destroyed;
  }
}
