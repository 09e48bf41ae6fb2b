// `node:http` takes several times the CPU for each request, and undici fails on a `100 Continue` that it
// did not ask for. A sender makes only one kind of request, so it writes that to the socket itself.
import { once } from 'node:events';
import { validateHeaderName, validateHeaderValue } from 'node:http';
import { isIP, type Socket } from 'node:net';
// Not the global, which a user's test may have replaced with a fake.
import { setImmediate } from 'node:timers';
import tls from 'node:tls';
import { remove } from '@tmailr-webhook/core/internal';
import { hungUp, timedOut } from '../failures.js';
import { hostOf } from './address.js';
import { connectDirectly, connectThrough } from './connect.js';
import type { Request } from './request.js';
import { type Reply, ResponseReader } from './response.js';

export interface ClientSettings {
  timeoutMs: number;
  allowPrivateAddresses: boolean;
  proxy?: URL;
}

/** One request, from the search for a connection until it has no more use for one. */
interface Exchange {
  request: Request;
  head: string;
  reader: ResponseReader;
  connecting?: AbortController;
  connection?: Connection;
  /** Gives the reply if there is one, and otherwise the error. Only the first call counts. */
  settle(error?: unknown): void;
  deadline: NodeJS.Timeout;
}

interface Connection {
  socket: Socket;
  origin: string;
  /** Absent while it is idle. */
  exchange?: Exchange;
}

const MAX_TLS_SESSIONS = 100;

function headOf({ url, headers, body }: Request): string {
  let head = `POST ${url.pathname}${url.search} HTTP/1.1\r\nhost: ${url.host}\r\nconnection: keep-alive\r\n`;
  // A scheme can put an event's type in a header, and that may hold a line break.
  for (const [name, value] of Object.entries(headers)) {
    validateHeaderName(name);
    validateHeaderValue(name, value);
    head += `${name}: ${value}\r\n`;
  }
  return `${head}content-length: ${body.length}\r\n\r\n`;
}

/** Posts over kept-alive connections, one request at a time on each, and follows no redirect. */
export class HttpClient {
  readonly #settings: ClientSettings;
  readonly #exchanges: Exchange[] = [];
  /** Posted in this turn of the event loop. */
  readonly #unsent: Exchange[] = [];
  /** By origin, the last used last. */
  readonly #idle = new Map<string, Connection[]>();
  /** By origin, the oldest first. They spare a new connection most of its handshake. */
  readonly #tlsSessions = new Map<string, Buffer>();
  #closed = false;

  constructor(settings: ClientSettings) {
    this.#settings = settings;
  }

  post(request: Request, leftMs: number): Promise<Reply> {
    return new Promise((resolve, reject) => {
      if (this.#closed) throw new Error('The sender has been closed.');
      const reader = new ResponseReader();
      const late = () => this.#abandon(exchange, timedOut(this.#settings.timeoutMs));
      const exchange: Exchange = {
        request,
        head: headOf(request),
        reader,
        deadline: setTimeout(late, leftMs).unref(),
        settle(error) {
          const { reply } = reader;
          if (reply) resolve(reply);
          else reject((error as Error | undefined) ?? hungUp());
        },
      };
      this.#exchanges.push(exchange);
      if (this.#unsent.push(exchange) === 1) setImmediate(() => this.#sendAll());
    });
  }

  close(): void {
    this.#closed = true;
    for (const exchange of [...this.#exchanges]) this.#abandon(exchange);
    for (const { socket } of [...this.#idle.values()].flat()) socket.destroy();
  }

  /** Under load, writing a turn's requests together is far cheaper than signing and writing in turn. */
  #sendAll(): void {
    for (const exchange of this.#unsent.splice(0)) {
      if (!this.#exchanges.includes(exchange)) continue;
      const { url } = exchange.request;
      const idle = this.#idle.get(url.origin)?.pop();
      if (idle?.socket.writable) {
        this.#write(exchange, idle);
        continue;
      }
      exchange.connecting = new AbortController();
      this.#connect(url, exchange.connecting.signal)
        .then((connection) => this.#write(exchange, connection))
        .catch((error) => this.#abandon(exchange, error));
    }
  }

  #write(exchange: Exchange, connection: Connection): void {
    const { socket } = connection;
    if (!this.#exchanges.includes(exchange)) return void socket.destroy();
    connection.exchange = exchange;
    exchange.connection = connection;
    socket.ref();
    socket.cork();
    socket.write(exchange.head, 'latin1');
    socket.write(exchange.request.body);
    socket.uncork();
  }

  #abandon(exchange: Exchange, error?: unknown): void {
    if (!this.#exchanges.includes(exchange)) return;
    remove(this.#exchanges, exchange);
    clearTimeout(exchange.deadline);
    exchange.settle(error);
    if (exchange.connection) exchange.connection.socket.destroy();
    else exchange.connecting?.abort();
  }

  #read(connection: Connection, chunk: Buffer): void {
    const { socket, origin, exchange } = connection;
    // Bytes that nobody asked for would be taken for the next request's answer.
    if (!exchange) return this.#drop(connection);
    const { reader } = exchange;
    try {
      reader.push(chunk);
    } catch (error) {
      return this.#abandon(exchange, error);
    }
    if (!reader.isDone) return;
    exchange.settle();
    // An endpoint may answer before it has read the body, which then has until the deadline to go out.
    if (socket.writableLength > 0) return void socket.end();
    if (reader.idleMs === 0) return this.#abandon(exchange);

    remove(this.#exchanges, exchange);
    clearTimeout(exchange.deadline);
    connection.exchange = undefined;
    if (socket.timeout !== reader.idleMs) socket.setTimeout(reader.idleMs);
    socket.unref();
    if (!socket.writable) return void socket.destroy();
    if (!this.#idle.get(origin)?.push(connection)) this.#idle.set(origin, [connection]);
  }

  #drop(connection: Connection, error?: Error): void {
    const { socket, origin, exchange } = connection;
    if (exchange) this.#abandon(exchange, error);
    socket.destroy();
    const others = this.#idle.get(origin)?.filter((other) => other !== connection) ?? [];
    if (others.length > 0) this.#idle.set(origin, others);
    else this.#idle.delete(origin);
  }

  async #connect(url: URL, signal: AbortSignal): Promise<Connection> {
    const { proxy, allowPrivateAddresses } = this.#settings;
    const secure = url.protocol === 'https:';
    const port = Number(url.port || (secure ? 443 : 80));
    const plain = await (proxy
      ? connectThrough(proxy, hostOf(url), port, signal)
      : connectDirectly(hostOf(url), port, allowPrivateAddresses, signal));
    const socket = secure ? await this.#addTls(plain, url, signal) : plain;

    const connection: Connection = { socket, origin: url.origin };
    const drop = () => this.#drop(connection);
    socket.on('data', (chunk: Buffer) => this.#read(connection, chunk));
    socket.on('error', (error) => this.#drop(connection, error));
    socket.on('timeout', () => connection.exchange ?? drop());
    socket.on('end', drop).on('close', drop);
    return connection;
  }

  /** Resolves only once the certificate has been checked, so nothing is sent before that. */
  async #addTls(plain: Socket, url: URL, signal: AbortSignal): Promise<Socket> {
    const [host, sessions] = [hostOf(url), this.#tlsSessions];
    const session = sessions.get(url.origin);
    const servername = isIP(host) ? undefined : host;
    const socket = tls.connect({ socket: plain, host, servername, session });
    socket.on('error', () => sessions.delete(url.origin));
    socket.on('session', (ticket: Buffer) => {
      if (!socket.authorized) return;
      sessions.set(url.origin, ticket);
      if (sessions.size > MAX_TLS_SESSIONS) sessions.delete(sessions.keys().next().value as string);
    });
    try {
      await once(socket, 'secureConnect', { signal });
      return socket;
    } catch (error) {
      socket.destroy();
      throw error;
    }
  }
}
