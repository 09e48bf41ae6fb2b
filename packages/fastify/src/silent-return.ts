import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import type { FastifyInstance, FastifyReply } from 'fastify';

const HANDLER_SETTLED = 'tracing:fastify.request.handler:asyncEnd';

type Settle = (status: number) => unknown;

/**
 * An async route that returns nothing answers 200, unless the sender has hung up: then Fastify
 * sends nothing and runs no hook. Its diagnostics channel is the only word that the route is over.
 * Returns a function that asks to be told of this for one reply.
 */
export function watchSilentReturns(
  app: FastifyInstance,
): (reply: FastifyReply, settle: Settle) => void {
  const watched = new WeakMap<FastifyReply, Settle>();
  let subscribed = false;

  function onSettled(message: unknown): void {
    const trace = message as { reply: FastifyReply; error?: unknown };
    const { reply } = trace;
    if (!('error' in trace) && reply.request.socket?.destroyed)
      watched.get(reply)?.(reply.statusCode);
  }
  app.addHook('onClose', async () => void unsubscribe(HANDLER_SETTLED, onSettled));

  return (reply, settle) => {
    // Tracing has a cost for every route, so background mode never subscribes.
    if (!subscribed) subscribe(HANDLER_SETTLED, onSettled);
    subscribed = true;
    watched.set(reply, settle);

    // Once something is sent, even an error that is still with the app's hooks, that decides.
    const send = reply.send.bind(reply);
    reply.send = (payload?: unknown) => {
      watched.delete(reply);
      return send(payload);
    };
    // A route that returns `reply` will send later. A hang-up resolves that promise early.
    const then = reply.then.bind(reply);
    reply.then = (fulfilled, rejected) => {
      watched.delete(reply);
      then(fulfilled, rejected);
    };
  };
}
