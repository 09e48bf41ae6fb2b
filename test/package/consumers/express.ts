import express from 'express';
import { tmailrWebhook } from 'tmailr-webhook/express';
import { deliverTo, type Events, options } from './deliver.js';

const webhook = tmailrWebhook<Events>(options);
const app = express();
app.use(webhook);
app.post('/webhooks', (req, res) => {
  const { payload } = webhook.receiver.event(req);
  // @ts-expect-error -- the payload's type reaches the route
  void payload.absent;
  console.log('handled', payload.text);
  res.json({ id: req.webhook?.id });
});

deliverTo(app.listen(0, '127.0.0.1'));
