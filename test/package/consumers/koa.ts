import Koa from 'koa';
import { tmailrWebhook } from 'tmailr-webhook/koa';
import { deliverTo, type Events, options } from './deliver.js';

const webhook = tmailrWebhook<Events>(options);
const app = new Koa().use(webhook).use((ctx) => {
  const { payload } = webhook.receiver.event(ctx);
  // @ts-expect-error -- the payload's type reaches the route
  void payload.absent;
  console.log('handled', payload.text);
  ctx.status = 200;
});

deliverTo(app.listen(0, '127.0.0.1'));
