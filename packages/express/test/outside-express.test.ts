import { tmailrWebhook } from '@tmailr-webhook/express';
import { closing } from '../../../test/support/cleanup';
import { post, SECRET, serve } from '../../../test/support/http';

it('guards every request when there is no Express to say what its path is', async () => {
  const webhook = tmailrWebhook({ secret: SECRET, logger: false, path: '/webhooks' });
  closing(webhook.receiver);
  const { origin } = await closing(serve((req, res) => webhook(req, res, () => res.end('route'))));
  expect((await post(`${origin}/webhooks`, {})).said).toBe('401 missing_signature');
});
