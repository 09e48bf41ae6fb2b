// Route mode: your route answers. A 2xx marks the event done; after anything else, the provider's
// retry runs the route again. Ids are remembered in memory, so give it a `store` in production.
import type { AddressInfo } from 'node:net';
import Router from '@koa/router';
import Koa from 'koa';
import { tmailrWebhook } from 'tmailr-webhook/koa';
import { events } from '../events.js';

// The secret comes from TMAILR_WEBHOOK_SECRET.
const webhook = tmailrWebhook({ events });

const router = new Router();
router.post('/webhooks', webhook, (ctx) => {
  const { type, payload } = webhook.receiver.event(ctx);
  if (type === 'message.received') {
    console.log('Filed %O from %O', payload.data.subject, payload.data.from);
  } else {
    console.log('Stopped mailing %O: %O', payload.data.to, payload.data.reason);
  }
  ctx.body = { status: 'accepted' };
});

const app = new Koa().use(router.routes());

const server = app.listen(Number(process.env.PORT || 3000), '127.0.0.1', () => {
  const { port } = server.address() as AddressInfo;
  console.log(`Listening on http://127.0.0.1:${port}/webhooks`);
});

async function shutDown() {
  server.close();
  await webhook.receiver.close();
}
process.on('SIGINT', shutDown).on('SIGTERM', shutDown);
