import http from 'node:http';
import https from 'node:https';
import type { Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { timedOut } from '../failures.js';
import { hostOf } from './address.js';
import { connectDirectly, connectThrough, proxyFailed, proxyHeaders } from './connect.js';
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
      clearTimeout(timer);
      if (!response?.statusCode) return reject(error ?? new Error('The connection closed.'));
      const text = Buffer.concat(chunks, Math.min(bytes, MAX_TEXT_BYTES)).toString();
      resolve({ status: response.statusCode, retryAfter: response.headers['retry-after'], text });
    }
    function abandon(reason?: Error): void {
      finish(reason);
      request.destroy();
    }
    const timer = setTimeout(() => abandon(late()), leftMs).unref();

    request.on('error', finish).on('close', finish);
    request.on('response', (answer) => {
      response = answer;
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
  /** For plain HTTP, which a proxy takes as a whole request and not through a tunnel. */
  readonly #toProxy?: http.Agent;
  /** Destroying an agent does not reach the connections that are still being made. */
  readonly #connecting = new Set<AbortController>();

  constructor(settings: ClientSettings) {
    const options = { keepAlive: true, timeout: IDLE_MS };
    const { proxy } = settings;
    this.#settings = settings;
    this.#plain = this.#connectWith(new http.Agent(options), false);
    this.#secure = this.#connectWith(new https.Agent(options), true);
    if (proxy) this.#toProxy = new (proxy.protocol === 'https:' ? https : http).Agent(options);
  }

  async post({ url, headers, body }: Request, leftMs: number): Promise<Reply> {
    const { proxy, timeoutMs } = this.#settings;
    const path = url.pathname + url.search;
    const viaProxy = url.protocol === 'http:' ? proxy : undefined;
    const to = viaProxy ?? url;
    const secure = to.protocol === 'https:';
    const request = (secure ? https : http).request({
      method: 'POST',
      host: hostOf(to),
      port: to.port,
      path: viaProxy ? url.origin + path : path,
      headers: viaProxy ? { ...headers, host: url.host, ...proxyHeaders(viaProxy) } : headers,
      agent: viaProxy ? this.#toProxy : secure ? this.#secure : this.#plain,
      maxHeaderSize: MAX_HEADER_BYTES,
    });
    const reply = exchange(request, body, leftMs, () => timedOut(timeoutMs));
    if (!viaProxy) return reply;
    return reply.catch((error: NodeJS.ErrnoException) => {
      throw error.code === 'timeout' ? error : proxyFailed(error);
    });
  }

  close(): void {
    for (const connecting of this.#connecting) connecting.abort();
    for (const agent of [this.#plain, this.#secure, this.#toProxy]) agent?.destroy();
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
