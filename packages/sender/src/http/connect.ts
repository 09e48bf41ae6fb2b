import http from 'node:http';
import https from 'node:https';
import { connect, isIP, isIPv6, type Socket } from 'node:net';
import { unescape } from 'node:querystring';
import { temporary } from '../failures.js';
import { checkAddresses, hostOf } from './address.js';
import { addressesOf } from './lookup.js';

const NEXT_ADDRESS_MS = 250;

/**
 * Tries the addresses a moment apart, and keeps the first to connect. Node's own `autoSelectFamily`
 * drops each try as it starts the next, and so cannot reach a host with a slow handshake.
 */
export function connectToFirst(
  addresses: string[],
  port: number,
  signal: AbortSignal,
): Promise<Socket> {
  return new Promise((resolve, reject) => {
    const untried = [...addresses];
    const trying = new Set<Socket>();
    let timer: NodeJS.Timeout | undefined;
    let firstError: Error | undefined;

    function finish(winner?: Socket): void {
      clearTimeout(timer);
      signal.removeEventListener('abort', giveUp);
      for (const socket of trying) if (socket !== winner) socket.destroy();
      if (winner) resolve(winner);
      else reject(firstError ?? (signal.reason as Error));
    }
    const giveUp = (): void => finish();

    function tryNext(): void {
      clearTimeout(timer);
      const host = untried.shift();
      if (host === undefined) return trying.size === 0 ? finish() : undefined;
      const socket = connect({ host, port, noDelay: true }, () =>
        finish(socket.off('error', failed)),
      );
      function failed(error: Error): void {
        firstError ??= error;
        trying.delete(socket);
        tryNext();
      }
      trying.add(socket.on('error', failed));
      timer = setTimeout(tryNext, NEXT_ADDRESS_MS);
    }
    signal.throwIfAborted();
    signal.addEventListener('abort', giveUp);
    tryNext();
  });
}

/** The addresses that are judged are the ones connected to, so a name cannot resolve one way for each. */
export async function connectDirectly(
  host: string,
  port: number,
  allowPrivateAddresses: boolean,
  signal: AbortSignal,
): Promise<Socket> {
  const addresses = await addressesOf(host, allowPrivateAddresses);
  if (!allowPrivateAddresses) checkAddresses(addresses);
  return connectToFirst(addresses, port, signal);
}

export function basicToken({ username, password }: URL): string | undefined {
  if (username === '' && password === '') return undefined;
  return Buffer.from(`${unescape(username)}:${unescape(password)}`).toString('base64');
}

// The proxy is the operator's, so the words that customers read say nothing of where it is.
const proxyFailed = (cause: unknown): Error =>
  temporary('proxy_failed', 'The outgoing proxy could not be used.', { cause });

/** A tunnel to the host, whose name the proxy looks up and judges. */
export function connectThrough(
  proxy: URL,
  host: string,
  port: number,
  signal: AbortSignal,
): Promise<Socket> {
  const path = `${isIPv6(host) ? `[${host}]` : host}:${port}`;
  const token = basicToken(proxy);
  const headers = { host: path, ...(token && { 'proxy-authorization': `Basic ${token}` }) };
  // Otherwise Node would check the proxy's certificate against the name in the Host header.
  const servername = isIP(hostOf(proxy)) ? '' : proxy.hostname;
  return new Promise((resolve, reject) => {
    (proxy.protocol === 'https:' ? https : http)
      .request(proxy.origin, { method: 'CONNECT', path, headers, servername, agent: false, signal })
      .on('connect', ({ statusCode }, socket) => {
        if (statusCode === 200) return resolve(socket);
        socket.destroy();
        reject(
          temporary(
            'proxy_refused',
            `The outgoing proxy answered ${statusCode} for this endpoint.`,
          ),
        );
      })
      .on('error', (error) => reject(proxyFailed(error)))
      .end();
  });
}
