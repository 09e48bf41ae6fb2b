import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Answer } from '../../base/answers.js';
import type { Admission } from './delivery.js';
import { holdAnswer } from './hold-answer.js';

/** How long a refused provider may go on sending before its socket is closed. */
const LINGER_MS = 5_000;
/** In tiny chunks, even a body that is thrown away would keep the event loop busy. */
const LINGER_CHUNKS = 2 ** 15;
/** Each one keeps a socket and a request in memory. */
const MAX_LINGERING = 1024;

/** For each refused request that is still sending, oldest first, the function that hangs up on it. */
const lingering = new Set<() => void>();

/**
 * @internal Throws away the rest of a body that was answered early. Closing at once would reset the
 * connection, and a provider that is still writing would never see the answer.
 */
export function discardBody(req: IncomingMessage): void {
  if (req.readableEnded || req.destroyed) return;
  const forget = (): void => {
    clearTimeout(timer);
    lingering.delete(hangUp);
  };
  const hangUp = (): void => {
    forget();
    try {
      // On HTTP/2, `socket` stands for the one stream.
      if (!req.complete) req.socket.destroy();
    } catch {
      // `inject` and serverless hosts have a stand-in for the socket, with nothing to close.
    }
  };
  const timer = setTimeout(hangUp, LINGER_MS).unref();
  lingering.add(hangUp);
  if (lingering.size > MAX_LINGERING) lingering.values().next().value?.();
  let chunks = 0;
  req.on('data', () => ++chunks === LINGER_CHUNKS && hangUp());
  req.on('end', forget).on('close', forget).resume();
}

/** @internal */
export function writeAnswer(res: ServerResponse, { status, headers, body }: Answer): void {
  // Something else, such as a timeout middleware, may have answered meanwhile.
  if (!res.headersSent) {
    res.statusCode = status;
    for (const name in headers) res.setHeader(name, headers[name] as string);
    res.end(body);
  }
  discardBody(res.req);
}

/**
 * @internal Reports the status that the app answers. `end` is the one signal that survives a
 * provider's hang-up: after that, `finish` never comes and `close` comes too early.
 */
export function onAnswer(res: ServerResponse, admission: Admission): void {
  const { settle } = admission;
  if (admission.holdsAnswer) holdAnswer(res, () => admission.recorded());
  const end = res.end.bind(res) as (...args: unknown[]) => ServerResponse;
  res.end = (...args: unknown[]) => {
    const result = end(...args);
    settle(res.statusCode);
    return result;
  };
  res.once('close', () => {
    // An answer that was begun and then broken off, as Express does on a late error.
    if (res.headersSent && !res.writableEnded) settle(500);
  });
}
