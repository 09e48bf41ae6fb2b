// The fetch adapter, in route mode. Ids are remembered in memory, so give it a `store` in production.
import { serve } from '@hono/node-server';
import { Hono } from 'hono';
import { tmailrWebhook } from 'tmailr-webhook/fetch';
import { events } from '../events.js';

// The secret comes from TMAILR_WEBHOOK_SECRET.
const webhook = tmailrWebhook({
  events,
  // Returning nothing answers 200 and marks the event done. After a throw, the provider retries.
  route({ type, payload }) {
    if (type === 'message.received') {
      console.log('Filed %O from %O', payload.data.subject, payload.data.from);
    } else {
      console.log('Stopped mailing %O: %O', payload.data.to, payload.data.reason);
    }
  },
});

const app = new Hono();
app.post('/webhooks', (c) => webhook(c.req.raw));

const server = serve(
  { fetch: app.fetch, port: Number(process.env.PORT || 3000), hostname: '127.0.0.1' },
  ({ port }) => console.log(`Listening on http://127.0.0.1:${port}/webhooks`),
);

async function shutDown() {
  server.close();
  await webhook.receiver.close();
}
process.on('SIGINT', shutDown).on('SIGTERM', shutDown);
