import Fastify from 'fastify';
import { tmailrWebhook } from 'tmailr-webhook/fastify';
import { deliverTo, type Events, options } from './deliver.js';

const app = Fastify();
app.register(tmailrWebhook, options);
app.post<{ Body: Events['greeting'] }>('/webhooks', async (request) => {
  // @ts-expect-error -- the event's type reaches the route
  void request.webhook?.absent;
  console.log('handled', request.body.text);
  return { id: request.webhook?.id };
});

deliverTo(app.server);
app.listen({ port: 0, host: '127.0.0.1' });
