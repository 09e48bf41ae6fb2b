// A load generator on bare sockets. It shares two cores with the server, so requests are signed
// beforehand, and an answer is only measured and checked.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import net from 'node:net';
import { sign } from 'tmailr-webhook';
import { now } from './numbers';

export const SECRET = 'whsec_benchmark';
const CONNECTIONS = 64;
const MAILBOXES = 500;
const SILENCE_MS = 60_000;

/** A mail event with a new id, whose JSON is `bytes` long. */
export function eventOf(bytes = 1024, index = 0) {
  const data = {
    mailbox: `box-${index % MAILBOXES}`,
    from: { name: 'Sender', address: 'sender@example.com' },
    to: ['one@example.com', 'two@example.com'],
    subject: 'Your order has shipped',
    attachments: [{ name: 'invoice.pdf', size: 48_211 }],
    text: '',
  };
  const event = { id: randomUUID(), type: 'message.received', data };
  data.text = ''.padEnd(bytes - JSON.stringify(event).length, 'It is on its way to you. ');
  return event;
}

/** `kindOf(index)` can give an event another `type`, and a `tenant`. */
export function requestsOf(count: number, bytes?: number, kindOf = (_index: number) => ({})) {
  return Array.from({ length: count }, (_, index) => {
    const { tenant, ...type } = kindOf(index);
    const event = { ...eventOf(bytes, index), ...type };
    const { headers, body } = sign({ secret: SECRET, body: event });
    const all = {
      host: '127.0.0.1',
      ...(tenant && { 'x-tenant': tenant }),
      'user-agent': 'bench',
      ...headers,
      'content-length': body.length,
    };
    const lines = Object.entries(all).map(([name, value]) => `${name}: ${value}\r\n`);
    return Buffer.concat([Buffer.from(`POST /webhooks HTTP/1.1\r\n${lines.join('')}\r\n`), body]);
  });
}

/** Calls `onMessage` with the text of each HTTP message, which must declare its length. */
export function readMessages(socket: net.Socket, onMessage: (text: string) => void) {
  let text = '';
  socket.setNoDelay().on('data', (chunk) => {
    text += chunk.toString('latin1');
    const headEnd = text.indexOf('\r\n\r\n');
    const length = Number(/content-length: (\d+)/i.exec(text)?.[1]);
    if (headEnd === -1 || !(text.length >= headEnd + 4 + length)) return;
    const message = text;
    text = '';
    onMessage(message);
  });
}

function checkAccepted(answer: string) {
  if (answer.startsWith('HTTP/1.1 200') && answer.endsWith('{"status":"accepted"}')) return;
  throw new Error(`Wrong answer:\n${answer}`);
}

/** Sends each request once, over loopback, and gives the time that each answer took. */
export async function load(
  port: number,
  requests: Buffer[],
  { connections = CONNECTIONS, check = checkAccepted } = {},
) {
  const sockets = Array.from({ length: connections }, () => net.connect(port, '127.0.0.1'));
  await Promise.all(sockets.map((socket) => once(socket, 'connect')));
  const latencies: number[] = [];
  let next = 0;

  const drive = (socket: net.Socket) =>
    new Promise<void>((resolve, reject) => {
      let sentAt = 0;
      function send() {
        if (next === requests.length) return resolve();
        sentAt = now();
        socket.write(requests[next++]);
      }
      socket.on('error', reject).on('close', () => reject(new Error('The server hung up')));
      socket.setTimeout(SILENCE_MS, () => reject(new Error('The server went silent')));
      readMessages(socket, (answer) => {
        latencies.push(now() - sentAt);
        try {
          check(answer);
        } catch (error) {
          return reject(error);
        }
        send();
      });
      send();
    });

  const startedAt = now();
  await Promise.all(sockets.map(drive)).finally(() =>
    sockets.forEach((socket) => socket.destroy()),
  );
  return { startedAt, answeredAt: now(), latencies };
}
