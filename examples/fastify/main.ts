// Route mode: your route answers. A 2xx marks the event done; after anything else, the provider's
// retry runs the route again. Ids are remembered in memory, so give it a `store` in production.
import Fastify from 'fastify';
import { tmailrWebhook } from 'tmailr-webhook/fastify';
import { events } from '../events.js';

const app = Fastify();
// The secret comes from TMAILR_WEBHOOK_SECRET.
const webhook = tmailrWebhook({ events });

// The plugin guards the routes of the scope that it is registered in, and no others.
app.register(async (scope) => {
  await scope.register(webhook);

  scope.post('/webhooks', async (request) => {
    const { type, payload } = webhook.receiver.event(request);
    if (type === 'message.received') {
      console.log('Filed %O from %O', payload.data.subject, payload.data.from);
    } else {
      console.log('Stopped mailing %O: %O', payload.data.to, payload.data.reason);
    }
    return { status: 'accepted' };
  });
});

const origin = await app.listen({ port: Number(process.env.PORT || 3000), host: '127.0.0.1' });
console.log(`Listening on ${origin}/webhooks`);

// Closing the app closes the receiver too.
const shutDown = () => app.close();
process.on('SIGINT', shutDown).on('SIGTERM', shutDown);
