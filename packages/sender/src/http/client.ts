import http from 'node:http';
import https from 'node:https';
import type { Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { hungUp, timedOut } from '../failures.js';
import { hostOf } from './address.js';
import { connectDirectly, connectThrough } from './connect.js';
import type { Request } from './request.js';

export interface Reply {
  status: number;
  retryAfter?: string;
  /** The start of the body. */
  text: string;
}

export interface ClientSettings {
  timeoutMs: number;
  allowPrivateAddresses: boolean;
  proxy?: URL;
}

/** Past this, dropping the connection is cheaper than reading on in order to reuse it. */
const MAX_READ_BYTES = 64 * 1024;
const MAX_TEXT_BYTES = 4096;
const MAX_HEADER_BYTES = 256 * 1024;
/** Under the 5 s after which many servers drop an idle connection. */
const IDLE_MS = 4000;
const KEEP_ALIVE_HINT = /\btimeout=(\d+)/;

/** A second short of what the server says that it allows, so that no request meets its hang-up. */
function idleMsAfter(response: http.IncomingMessage): number {
  const seconds = KEEP_ALIVE_HINT.exec(headerOf(response, 'keep-alive') ?? '')?.[1];
  return seconds ? Math.min(IDLE_MS, Math.max(1, Number(seconds) * 1000 - 1000)) : IDLE_MS;
}

/** The first with this name. Reading `headers` would make an object of them all. */
function headerOf({ rawHeaders }: http.IncomingMessage, name: string): string | undefined {
  for (let at = 0; at < rawHeaders.length; at += 2) {
    if (rawHeaders[at]?.toLowerCase() === name) return rawHeaders[at + 1];
  }
  return undefined;
}

/** One request and its answer. Once a status has come it stands, whatever becomes of the body. */
function exchange(
  request: http.ClientRequest,
  body: Buffer,
  leftMs: number,
  late: () => Error,
): Promise<Reply> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let bytes = 0;
    let response: http.IncomingMessage | undefined;

    function finish(error?: Error): void {
      if (!response?.statusCode) return reject(error ?? hungUp());
      const text =
        bytes > 0 ? Buffer.concat(chunks, Math.min(bytes, MAX_TEXT_BYTES)).toString() : '';
      resolve({ status: response.statusCode, retryAfter: headerOf(response, 'retry-after'), text });
    }
    function abandon(reason?: Error): void {
      finish(reason);
      request.destroy();
    }
    // It outlasts the answer, since an endpoint may give that and never read the rest of the body.
    const timer = setTimeout(() => abandon(late()), leftMs).unref();

    request.on('error', finish).on('close', () => {
      clearTimeout(timer);
      if (!response?.readableEnded) finish();
    });
    request.on('response', (answer) => {
      response = answer;
      const idleMs = idleMsAfter(answer);
      if (answer.socket.timeout !== idleMs) answer.socket.setTimeout(idleMs);
      answer.on('error', finish).on('end', finish);
      answer.on('data', (chunk: Buffer) => {
        if (bytes < MAX_TEXT_BYTES) chunks.push(chunk);
        bytes += chunk.length;
        if (bytes > MAX_READ_BYTES) abandon();
      });
    });
    request.end(body);
  });
}

/** Posts over kept-alive connections, and follows no redirect. */
export class HttpClient {
  readonly #settings: ClientSettings;
  readonly #plain: http.Agent;
  readonly #secure: https.Agent;
  /** Destroying an agent does not reach the connections that are still being made. */
  readonly #connecting = new Set<AbortController>();
  #closed = false;

  constructor(settings: ClientSettings) {
    this.#settings = settings;
    this.#plain = this.#connectWith(new http.Agent({ keepAlive: true }), false);
    this.#secure = this.#connectWith(new https.Agent({ keepAlive: true }), true);
  }

  post({ url, headers, body }: Request, leftMs: number): Promise<Reply> {
    if (this.#closed) throw new Error('The sender has been closed.');
    const secure = url.protocol === 'https:';
    // Node writes a list as it is, where it would copy an object header by header.
    const list = ['host', url.host, 'content-length', String(body.length)];
    for (const [name, value] of Object.entries(headers)) list.push(name, value);
    const request = (secure ? https : http).request({
      method: 'POST',
      host: hostOf(url),
      port: url.port,
      path: url.pathname + url.search,
      headers: list,
      agent: secure ? this.#secure : this.#plain,
      maxHeaderSize: MAX_HEADER_BYTES,
    });
    return exchange(request, body, leftMs, () => timedOut(this.#settings.timeoutMs));
  }

  close(): void {
    this.#closed = true;
    for (const connecting of this.#connecting) connecting.abort();
    this.#plain.destroy();
    this.#secure.destroy();
  }

  /** Has an agent use our own connections. Its own method then only adds TLS to them. */
  #connectWith<Agent extends http.Agent>(agent: Agent, secure: boolean): Agent {
    const addTls = agent.createConnection.bind(agent);
    agent.createConnection = (options, callback) => {
      this.#connect(options.host ?? '', Number(options.port))
        .then((socket) => (secure ? addTls({ ...options, socket } as typeof options) : socket))
        .then(
          (stream) => callback?.(null, stream as Duplex),
          (error: Error) => callback?.(error, undefined as never),
        );
      return undefined;
    };
    // The agent drops a socket that times out while idle. Its own method would make a new timer each time.
    agent.keepSocketAlive = (socket) => {
      (socket as Socket).unref();
      return true;
    };
    return agent;
  }

  async #connect(host: string, port: number): Promise<Socket> {
    const { proxy, timeoutMs, allowPrivateAddresses } = this.#settings;
    const connecting = new AbortController();
    // This only clears away the socket: its request has timed out by then.
    const timer = setTimeout(() => connecting.abort(), timeoutMs + 100).unref();
    this.#connecting.add(connecting);
    try {
      return await (proxy
        ? connectThrough(proxy, host, port, connecting.signal)
        : connectDirectly(host, port, allowPrivateAddresses, connecting.signal));
    } finally {
      clearTimeout(timer);
      this.#connecting.delete(connecting);
    }
  }
}
