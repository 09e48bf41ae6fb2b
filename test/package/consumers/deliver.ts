import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { generateSecret } from 'tmailr-webhook';
import { signedRequest } from 'tmailr-webhook/testing';

export interface Events {
  greeting: { text: string };
}

export const options = { secret: generateSecret(), logger: false } as const;

/** Sends a valid request and a forged one, and prints their statuses. */
export async function deliver(send: (request: Request) => Promise<Response>, port = 80) {
  const payload = { id: 'evt_1', type: 'greeting', text: 'Hello' };
  const statuses = [];
  for (const secret of [options.secret, generateSecret()]) {
    const init = { method: 'POST', ...signedRequest({ secret, payload }) };
    statuses.push((await send(new Request(`http://127.0.0.1:${port}/webhooks`, init))).status);
  }
  console.log(statuses.join(' '));
}

export function deliverTo(server: Server) {
  server.on('listening', async () => {
    await deliver(fetch, (server.address() as AddressInfo).port);
    server.close().closeAllConnections();
  });
}
