// The product, on default options.
import { setTimeout as sleep } from 'node:timers/promises';
import { fill } from './fill.mjs';
import { listen, listenFastify, openStore, SECRET } from './shared.mjs';

async function optionsFor({ store, ordered, handlerMs, logger }, handled) {
  const handler = handlerMs ? () => (handled(), sleep(handlerMs)) : handled;
  return {
    secret: SECRET,
    logger,
    store: await openStore(store),
    orderBy: ordered ? (event) => event.payload.data.mailbox : undefined,
    handlers: { '*': handler },
  };
}

export async function fastify(options, handled) {
  const { tmailrWebhook } = await import('tmailr-webhook/fastify');
  const settings = await optionsFor(options, handled);
  const webhook = tmailrWebhook({ ...settings, path: '/webhooks' });
  const { log } = webhook.receiver;
  const app = (await import('fastify')).default().register(webhook);
  return {
    ...(await listenFastify(app)),
    fill: (state, count) => fill(settings.store, state, count),
    counts: () => log.counts(),
    async timeLog(method, query) {
      const startedAt = performance.now();
      await log[method](query);
      return performance.now() - startedAt;
    },
  };
}

export async function express(options, handled) {
  const { tmailrWebhook } = await import('tmailr-webhook/express');
  const app = (await import('express')).default();
  return listen(app.post('/webhooks', tmailrWebhook(await optionsFor(options, handled))));
}

export async function expressRoute(options, handled) {
  const { tmailrWebhook } = await import('tmailr-webhook/express');
  const app = (await import('express')).default();
  app.post('/webhooks', tmailrWebhook({ secret: SECRET }), (req, res) => {
    handled();
    res.json({ status: 'accepted' });
  });
  return listen(app);
}

export async function koa(options, handled) {
  const { tmailrWebhook } = await import('tmailr-webhook/koa');
  const app = new (await import('koa')).default();
  return listen(app.use(tmailrWebhook(await optionsFor(options, handled))));
}
