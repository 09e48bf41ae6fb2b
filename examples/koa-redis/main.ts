// The web process verifies, stores and answers. worker.ts runs the handlers.
import type { AddressInfo } from 'node:net';
import Koa from 'koa';
import { tmailrWebhook } from 'tmailr-webhook/koa';
import { events } from '../events.js';
import { name, redis, store } from './store.js';

// The secret comes from TMAILR_WEBHOOK_SECRET.
const webhook = tmailrWebhook({ path: '/webhooks', name, store, events, concurrency: 0 });

const app = new Koa().use(webhook);

const server = app.listen(Number(process.env.PORT || 3000), '127.0.0.1', () => {
  const { port } = server.address() as AddressInfo;
  console.log(`Listening on http://127.0.0.1:${port}/webhooks`);
});

async function shutDown() {
  server.close();
  await webhook.receiver.close();
  redis.disconnect();
}
process.on('SIGINT', shutDown).on('SIGTERM', shutDown);
