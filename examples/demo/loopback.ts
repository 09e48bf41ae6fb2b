import { once } from 'node:events';
import { createServer, type IncomingMessage, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';

const HOST = '127.0.0.1';

/** Listens on loopback, on a free port if the wanted one cannot be had. */
export async function listen(listener: RequestListener, port: number) {
  const server = createServer(listener);
  try {
    await once(server.listen(port, HOST), 'listening');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== 'EADDRINUSE' && code !== 'EACCES') throw error;
    console.log(`Port ${port} is ${code === 'EACCES' ? 'reserved' : 'busy'}; using a free one.`);
    await once(server.listen(0, HOST), 'listening');
  }
  return { server, origin: `http://${HOST}:${(server.address() as AddressInfo).port}` };
}

/**
 * Listening on loopback is not enough: a web page can point its own host name at 127.0.0.1, and a
 * tunnel opened for the webhooks forwards every path. The first shows in Host, the second in Host
 * or in the headers that a proxy adds.
 */
export function isLocal({ headers }: IncomingMessage): boolean {
  const proxied = Object.keys(headers).some((name) => /^(forwarded$|x-forwarded-)/.test(name));
  return !proxied && /^(localhost|127\.0\.0\.1)(:\d+)?$/i.test(headers.host ?? '');
}
