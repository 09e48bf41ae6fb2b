// Puts one event through a receiver over HTTP, in either mode, and says what became of it.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { leaseOf } from '@tmailr-webhook/core/internal';
import express from 'express';
import { tmailrWebhook } from 'tmailr-webhook/express';
import { post, SECRET, serve, signed } from '../support/http.js';
import { until } from '../support/wait.js';

export const MODES = ['route', 'background'];

const ATTEMPTS = 3;

export function fail(message): never {
  throw new Error(message);
}

async function listen(mode, handler, options) {
  const webhook = tmailrWebhook({
    secret: SECRET,
    logger: false,
    storeTimeoutMs: 9000,
    ...(mode === 'background' && { retry: { delaysMs: Array(ATTEMPTS - 1).fill(1) } }),
    ...options,
  });
  const route = async (req, res) =>
    res.sendStatus(
      await handler(req.webhook).then(
        () => 200,
        () => 500,
      ),
    );
  const stack = mode === 'route' ? [webhook, route] : [webhook.background(handler)];
  const server = await serve(express().post('/', ...stack));
  return {
    receiver: webhook.receiver,
    send: async (id) => (await post(server.origin, signed({ id }))).said,
    close: () => Promise.all([server.close(), webhook.receiver.close()]),
  };
}

/**
 * Gives the outcomes that were reported, what each run threw, and the payments that committed. In
 * route mode it retries as a sender would.
 */
export async function deliver(db, mode, handler, store = db.store) {
  const [id, name] = [randomUUID(), randomUUID()];
  const [outcomes, errors] = [[], []];
  let runs = 0;

  async function open(options?) {
    const app = await listen(mode, run, { store, name, ...options });
    for (const outcome of ['done', 'retry', 'dead']) {
      app.receiver.on(outcome, () => outcomes.push(outcome));
    }
    return app;
  }

  /** Lets the lease lapse, as in a stall, and has a second receiver run the event to its end. */
  async function loseLease(event) {
    const { scope, key, token } = leaseOf(event);
    // A store of its own, as another process has: one store leaves its live routes their claims.
    const rival = await open({ resident: false, store: db.storeOn(db.pool) });
    await until(async () => {
      // The first receiver is not really stalled, and renews a lease of its own that it finds lapsed.
      await store.queue.renew(scope, { key, token, leaseMs: 1 });
      await sleep(2);
      await (mode === 'route' ? rival.send(id) : rival.receiver.drain({ timeoutMs: 15_000 }));
      return (await rival.receiver.log.counts()).done === 1;
    }).finally(rival.close);
  }

  async function run(event) {
    const context = {
      isFirst: ++runs === 1,
      renew: () => store.queue.renew(leaseOf(event).scope, { ...leaseOf(event), leaseMs: 60_000 }),
      sendCopy: () => app.send(id),
      loseLease: () => loseLease(event),
    };
    try {
      await handler(event, context);
    } catch (error) {
      errors.push(error.code === 'lease_lost' ? error.code : error.message);
      throw error;
    }
  }

  const app = await open();
  try {
    const isOver = () => outcomes.includes('done') || outcomes.includes('dead');
    for (let sent = 0; sent < (mode === 'route' ? ATTEMPTS : 1) && !isOver(); sent++) {
      await app.send(id);
      if (mode === 'background') await until(isOver);
      await app.receiver.idle();
    }
    const copy = outcomes.includes('done') && (await app.send(id));
    return { runs, outcomes, errors, copy, payments: await db.payments(id) };
  } finally {
    await app.close();
  }
}

/** What `deliver` gives for an event that took effect once. */
export const once = (changes?) => ({
  runs: 1,
  outcomes: ['done'],
  errors: [],
  copy: '200 duplicate',
  payments: 1,
  ...changes,
});
