import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { messageOf } from '../io/output.js';

export const LOOPBACK = '127.0.0.1';

export interface Bound {
  server: Server;
  port: number;
  url: string;
}

export async function bind(host: string, wanted: number, flag: string): Promise<Bound> {
  const server = createServer();
  try {
    await once(server.listen(wanted, host), 'listening');
  } catch (cause) {
    const message =
      (cause as NodeJS.ErrnoException).code === 'EADDRINUSE'
        ? `Port ${wanted} is in use. Choose another with ${flag}; 0 takes any free one.`
        : `Cannot listen on ${host} port ${wanted}: ${messageOf(cause)}`;
    throw new Error(message, { cause });
  }
  const { address, port } = server.address() as AddressInfo;
  return { server, port, url: `http://${isIPv6(address) ? `[${address}]` : address}:${port}` };
}

/** Unless a port was chosen, it is the one after the receiver's, or else any that is free. */
export function bindDashboard(chosen: number | undefined, receiverPort: number): Promise<Bound> {
  const on = (port: number) => bind(LOOPBACK, port, '--dashboard-port');
  if (chosen !== undefined) return on(chosen);
  return on(receiverPort && receiverPort + 1).catch(() => on(0));
}

/** A web page can point a name of its own at loopback, but cannot then send this `Host`. */
export function hasLoopbackHost({ headers }: IncomingMessage): boolean {
  return /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i.test(headers.host ?? '');
}
